"""The blocks that an explanation is made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """A few words in bold before the text."""


@dataclass(frozen=True)
class Equation:
    """In TeX. A narrow screen may break the line between parts."""

    parts: Sequence[str]


@dataclass(frozen=True)
class Diagrams:
    """Stands for the system's still drawings."""


@dataclass(frozen=True)
class Listing:
    text: str


Block = Paragraph | Equation | Diagrams | Listing


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Explanation:
    summary: Sequence[Paragraph] = ()
    """The note and the main numbers."""
    details: Sequence[Paragraph] = ()
    """The setup, the accuracy and how to read the figure. A page folds them away."""
    sections: Sequence[Section] = ()
