"""Cuts a line that was pasted from a document in LaTeX into its equations."""

from __future__ import annotations

import re

from sphinx_pendulum._body.lines import EQUALS, masked, piece, split
from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.latex.cursor import undecorated

_GAP = r"(?:\\\\|\\q?quad(?![a-zA-Z])|(?<!\\)[,;]|\\(?:text|mathrm)\{\s*and\s*\})\s*"
_MAY_SEPARATE = r"\\[;: ]|[~&]|\\hspace|(?<![_^{])\\text|arrow|\\implies|\\iff"


def equations_in(text: str) -> list[list[str]]:
    """Returns the sides of each equation, which keep their columns.

    A line break, a wide space, a comma or "and" separates two equations if each has its own ``=``.
    """
    bare = undecorated(text)
    outside_brackets = masked(bare)
    equations = []
    start = 0
    for gap in re.finditer(f"(?:{_GAP})+", text[: len(bare)]):
        before = piece(bare, start, gap.start())
        after = bare[gap.end() :]
        is_between = outside_brackets[gap.start()] != "?" and not after.lstrip().startswith("=")
        if is_between and _is_equation(before) and _is_equation(after):
            equations.append(before)
            start = gap.end()
    equations.append(piece(bare, start))
    all_sides = [split(equation, EQUALS) for equation in equations if equation.strip()]
    for sides in all_sides:
        for middle in sides[1:-1]:
            typed = text[len(middle) - len(middle.lstrip()) : len(middle)]
            if re.search(_MAY_SEPARATE, typed):
                raise SetupError(
                    f"{quoted(typed)} may end one equation and begin another. Put each equation on"
                    " its own line."
                )
    return all_sides


def _is_equation(text: str) -> bool:
    return len(split(text, EQUALS)) > 1
