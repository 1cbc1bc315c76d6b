"""Turns the bytes of an author's file into text. charset-normalizer chooses the encoding."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sphinx_pendulum._errors import Problem

_LEGACY_NAMES = {"cp1252": "Windows-1252", "latin_1": "ISO-8859-1"}
"""The encodings that are not Unicode, with the names that editors give them.

Windows-1252 leaves five bytes undefined. Latin-1 reads the files that have one of those.
"""

ARGUMENT_ENCODINGS = ("utf_8", *_LEGACY_NAMES)
"""The encodings that an argument of a command can have."""

FILE_ENCODINGS = (*ARGUMENT_ENCODINGS, "utf_16", "utf_16_le", "utf_16_be")
"""The encodings that a file may have. Given a free choice, a lab file can pass for Japanese."""


@dataclass(frozen=True)
class DecodedText:
    """The text of a file, and how it was read."""

    text: str
    """The text without a byte order mark, and with a line feed as every line end."""
    encoding: str
    """Python's name for the encoding that was chosen."""

    @property
    def is_unicode(self) -> bool:
        """Whether the file was UTF-8 or UTF-16, so that its letters are certain."""
        return self.encoding not in _LEGACY_NAMES

    def advice(self, file: str) -> tuple[Problem, ...]:
        """Returns advice that names ``file`` if its encoding had to be assumed, or else none."""
        if self.is_unicode:
            return ()
        text = (
            f"{file} is not Unicode, so it was read as {_LEGACY_NAMES[self.encoding]}, which"
            " garbles all but Western European letters. Save it as UTF-8."
        )
        return (Problem(text, kind="advice"),)


def decode(content: bytes, encodings: Sequence[str] = FILE_ENCODINGS) -> DecodedText:
    """Returns the text in the likeliest of the encodings. Raises ``ValueError`` if none fits."""
    # Most figures read no file.
    from charset_normalizer import from_bytes

    # Formulas and tables look like noise beside prose, so no reading is too messy to count.
    # Nor is a charset believed that the text names: editors change the one and not the other.
    matches = from_bytes(
        content, cp_isolation=list(encodings), threshold=math.inf, preemptive_behaviour=False
    )
    # The matches come best first. But the library finds "3 Ω" messier than its garbled reading,
    # although other encodings next to never give valid UTF-8 with a letter of several bytes.
    match = max(
        matches,
        key=lambda match: match.encoding == "utf_8" and match.multi_byte_usage > 0,
        default=None,
    )
    if match is None:
        raise ValueError("it is not text")
    text = str(match).replace("\r\n", "\n").replace("\r", "\n")
    return DecodedText(text, match.encoding)
