"""The pieces of a translation, whose characters know where in the LaTeX they came from."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sphinx_pendulum._formulas.names import DOTTED_WORD
from sphinx_pendulum._formulas.tokens import NUMBER


@dataclass(frozen=True)
class Plain:
    """A text in the plain notation."""

    text: str = ""
    columns: tuple[int, ...] = ()
    """For each character, the position in the LaTeX of what it stands for."""

    @property
    def bracketed(self) -> Plain:
        """The text in round brackets."""
        return joined(self.columns[0], "(", self, ")")

    @property
    def as_factor(self) -> Plain:
        """The text, in brackets unless it is a single number or name."""
        return self if re.fullmatch(rf"{NUMBER}|{DOTTED_WORD}'*", self.text) else self.bracketed


def joined(column: int, *pieces: Plain | str) -> Plain:
    """Returns the pieces as one text. Those that are strings stand for that column."""
    text = ""
    columns: list[int] = []
    for piece in pieces:
        text += piece if isinstance(piece, str) else piece.text
        columns += [column] * len(piece) if isinstance(piece, str) else piece.columns
    return Plain(text, tuple(columns))


Kind = Literal["sign", "number", "name", "rate", "call", "brackets", "other"]


@dataclass(frozen=True)
class Element:
    """A sign, or a factor with its exponent."""

    kind: Kind
    plain: Plain
    start: int
    touches: bool = False
    """Whether no space may come between it and the element before it."""


def spaced(elements: Iterable[Element]) -> Plain:
    """Returns the elements as one text, with the spaces that the plain notation would have."""
    pieces: list[Plain] = []
    before = ""
    for element in elements:
        text = element.plain.text
        is_tight = element.touches or "/" in (before, text) or text == ","
        if pieces and not is_tight:
            pieces.append(joined(element.start, " "))
        pieces.append(element.plain)
        before = text
    return joined(0, *pieces)
