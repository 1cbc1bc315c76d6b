"""The blocks that a figure's explanation is made of, in one language and in no file format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sphinx_pendulum._tex.plain import plain_text


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of plain text. A formula in a label that it quotes becomes plain Unicode."""

    text: str
    """The sentences of the paragraph."""
    lead: str = ""
    """A few words in bold before the text."""
    needs_motion: bool = False
    """Whether it speaks of the animation, and so is left out beside a still picture."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", plain_text(self.text))
        object.__setattr__(self, "lead", plain_text(self.lead))


@dataclass(frozen=True)
class Equation:
    """An equation on a line of its own."""

    parts: Sequence[str]
    """The equation in TeX, in pieces between which a narrow screen may break the line."""


@dataclass(frozen=True)
class Diagrams:
    """The place where the system's still drawings go."""


@dataclass(frozen=True)
class Listing:
    """A block of code, such as the directive that makes the figure."""

    text: str
    """The lines of code."""


Block = Paragraph | Equation | Diagrams | Listing
"""Anything that can stand in a section."""


@dataclass(frozen=True)
class Section:
    """A titled part of a full explanation."""

    title: str
    """The heading of the section."""
    blocks: Sequence[Block]
    """The content, from top to bottom."""


@dataclass(frozen=True)
class Explanation:
    """All the text under a figure."""

    summary: Sequence[Paragraph] = ()
    """The note and the main numbers."""
    details: Sequence[Paragraph] = ()
    """The setup, the accuracy and how to read the figure. A page folds them away."""
    sections: Sequence[Section] = ()
    """The sections that only a full explanation has."""
