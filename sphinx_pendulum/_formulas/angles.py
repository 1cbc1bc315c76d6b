"""Notices angles that were probably meant in degrees."""

from __future__ import annotations

import math
from collections.abc import Iterator

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._formulas.tree import Call, Negation, Node, Number, Operation, walk


def angle_warnings(node: Node) -> list[FigureWarning]:
    """A warning for each bare angle above π, as in ``sin(30)`` or ``cos(omega t - 90)``."""
    angles = dict.fromkeys(
        term.value
        for call in walk(node)
        if isinstance(call, Call) and call.function in ("sin", "cos", "tan")
        for term in terms(call.operands[0])
        if isinstance(term, Number) and term.value > math.pi
    )
    return [
        FigureWarning(
            f'the angle {angle:g} is read in radians. Write "{angle:g}°" for degrees,'
            " or a multiple of pi for radians."
        )
        for angle in angles
    ]


def terms(node: Node) -> Iterator[Node]:
    if isinstance(node, Negation):
        yield from terms(node.operand)
    elif isinstance(node, Operation) and node.operators[0] in ("+", "-"):
        for operand in node.operands:
            yield from terms(operand)
    else:
        yield node
