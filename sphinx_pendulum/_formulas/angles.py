"""Notices angles that were probably meant in degrees."""

from __future__ import annotations

import math
from dataclasses import replace

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import (
    Call,
    Name,
    Negation,
    Node,
    Number,
    Pi,
    Series,
    terms,
    walk,
)


def angles_in(*trees: Node) -> list[Node]:
    """Returns the arguments of all sines, cosines and tangents in those formulas."""
    calls = (node for tree in trees for node in walk(tree) if isinstance(node, Call))
    return [call.operands[0] for call in calls if call.function in ("sin", "cos", "tan")]


def _as_typed(node: Node) -> Node:
    """Returns a formula with only the general term of each sum, whose index is no typed angle."""
    if isinstance(node, Number | Pi | Name):
        return node
    if isinstance(node, Negation):
        return Negation(_as_typed(node.operand))
    if isinstance(node, Series):
        return _as_typed(node.general_term or Number(0))
    return replace(node, operands=tuple(map(_as_typed, node.operands)))


def angle_warnings(node: Node) -> list[Problem]:
    """Returns a warning for each bare angle above π, as in ``sin(30)`` or ``cos(w t - 90)``."""
    large_angles = dict.fromkeys(
        term.value
        for angle in angles_in(_as_typed(node))
        for term in terms(angle)
        if isinstance(term, Number) and term.value > math.pi
    )
    return [
        Problem(
            f'the angle {angle:g} is read in radians. Write "{angle:g}°" for degrees,'
            " or a multiple of pi for radians."
        )
        for angle in large_angles
    ]
