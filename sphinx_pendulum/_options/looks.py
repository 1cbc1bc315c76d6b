"""What an author may say of how one thing looks: its label, its colour and its kind of line."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import SetupError, allowed_words, did_you_mean, quoted

COLOUR_NAMES = (
    "red",
    "orange",
    "yellow",
    "green",
    "teal",
    "blue",
    "purple",
    "pink",
    "brown",
    "grey",
    "black",
)
"""Each of these is a role of the palette, and so follows dark mode."""
LINE_KINDS = ("solid", "dashed", "dotted")
LONGEST_LABEL = 40
"""The most characters that an author's label may show."""

_OTHER_SPELLINGS = {"gray": "grey", "violet": "purple", "cyan": "teal", "magenta": "pink"}


@dataclass(frozen=True)
class Look:
    """An author's wishes for one part, arrow or plotted line. An empty field leaves the default."""

    label: str = ""
    colour: str = ""
    """This is one of ``COLOUR_NAMES``, or ``#rrggbb`` in lower case."""
    line: str = ""
    """This is one of ``LINE_KINDS``."""

    def under(self, other: Look) -> Look:
        """Returns this look with each field replaced that the other one sets."""
        return Look(other.label or self.label, other.colour or self.colour, other.line or self.line)

    def dash(self, width: float, default: tuple[float, ...] = ()) -> tuple[float, ...]:
        """Returns the lengths of the dashes and gaps of a line of that width."""
        size = max(width, 1.2)
        patterns = {"solid": (), "dashed": (2 + 2 * size, 2 + size), "dotted": (size, 1 + size)}
        return patterns.get(self.line, default)


def read_colour(typed: str) -> str:
    """Returns the colour that an author has typed, or raises ``SetupError``."""
    word = typed.strip().strip("\"'").lower()
    word = _OTHER_SPELLINGS.get(word, word)
    if re.fullmatch(r"#[0-9a-f]{3}", word):
        return "#" + "".join(2 * digit for digit in word[1:])
    if word in COLOUR_NAMES or re.fullmatch(r"#[0-9a-f]{6}", word):
        return word
    raise SetupError(
        f"color: {quoted(word)} is not a colour.{did_you_mean(word, COLOUR_NAMES)} Allowed:"
        f" {', '.join(COLOUR_NAMES)}, or #rrggbb."
    )


def read_line_kind(typed: str) -> str:
    """Returns the kind of line that an author has typed, or raises ``SetupError``."""
    word = typed.strip().strip("\"'").lower()
    if word not in LINE_KINDS:
        raise SetupError(f"line: {quoted(word)} is not known.{allowed_words(word, LINE_KINDS)}")
    return word
