"""Text whose language is chosen later."""

from __future__ import annotations

from typing import Any

AUTHORED = "authored"


class Phrase:
    """The key of a message and the values of its placeholders, which may be phrases too."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values: dict[str, Any] = values

    @staticmethod
    def joined(separator: str, *parts: object) -> Phrase:
        """The parts with a separator between them. Such a phrase has no key."""
        return Phrase("", separator=separator, parts=parts)

    @staticmethod
    def authored(text: str) -> Phrase:
        """An author's own words, which their site may translate."""
        return Phrase(AUTHORED, text=text)


Words = str | Phrase
"""A string is the same in every language."""
