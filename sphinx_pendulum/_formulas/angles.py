"""Notices angles that were probably meant in degrees."""

from __future__ import annotations

import math

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._formulas.tree import Call, Node, Number, terms, walk


def angles_in(*trees: Node) -> list[Node]:
    """The arguments of their sines, cosines and tangents."""
    calls = (node for tree in trees for node in walk(tree) if isinstance(node, Call))
    return [call.operands[0] for call in calls if call.function in ("sin", "cos", "tan")]


def angle_warnings(node: Node) -> list[FigureWarning]:
    """A warning for each bare angle above π, as in ``sin(30)`` or ``cos(omega t - 90)``."""
    angles = dict.fromkeys(
        term.value
        for angle in angles_in(node)
        for term in terms(angle)
        if isinstance(term, Number) and term.value > math.pi
    )
    return [
        FigureWarning(
            f'the angle {angle:g} is read in radians. Write "{angle:g}°" for degrees,'
            " or a multiple of pi for radians."
        )
        for angle in angles
    ]
