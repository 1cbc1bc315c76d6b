"""Text whose language is chosen later, when a translator turns it into a string."""

from __future__ import annotations

from typing import Any

AUTHORED = "authored"
"""The key of a phrase that holds the author's own words."""

JOINED = ""
"""The key of a phrase that joins other phrases."""


class Phrase:
    """The key of a message and the values of its placeholders, which may be phrases too."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values: dict[str, Any] = values

    @staticmethod
    def joined(separator: str, *parts: object) -> Phrase:
        """Returns a phrase made of the parts, with a separator between them."""
        return Phrase(JOINED, separator=separator, parts=parts)

    @staticmethod
    def authored(text: str, usual: Phrase | None = None) -> Phrase:
        """Returns an author's own words. If their site does not translate them, ``usual`` shows.

        A lone symbol, such as ``F_N``, gets the dollars that make it mathematics.
        """
        return Phrase(AUTHORED, text=text, usual=usual)


Words = str | Phrase
"""A phrase, or a string that is the same in every language."""
