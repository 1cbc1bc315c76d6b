"""Lets whatever moves with a body reuse that body's keyframes.

They are then fitted once, and their repeats compress to nearly nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.mark import LEVELS_OF_BODIES
from sphinx_pendulum._drawing.paint_context import PaintContext, once_per_context
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.shapes import Group, Shape

_SAME_PLACE = 1e-3
"""Points that are closer than this, in units of the picture, count as one."""


@dataclass(frozen=True, eq=False)
class _Carrier:
    """The path of a place that carries a body."""

    times: Array
    path: Points
    tolerance: float
    rough_tolerance: float

    @cached_property
    def group(self) -> Group:
        """An empty group that moves along the path."""
        return stock_shapes.follow(self.times, self.path, [], self.tolerance, self.rough_tolerance)


def follow(
    context: PaintContext, points: Points, shapes: Sequence[Shape], tolerance: float
) -> Group:
    """Returns a group that carries the shapes along the points, with a body if one moves so."""
    shared = with_a_body(context, points, shapes)
    return shared or stock_shapes.follow(context.times, points, shapes, tolerance)


def with_a_body(context: PaintContext, points: Points, shapes: Sequence[Shape]) -> Group | None:
    """Returns the same, or None unless the points keep a fixed offset from a body that moves."""
    middle = len(points) // 2
    for carrier in _carriers(context):
        offset = complex(points[0] - carrier.path[0])
        # One sample rules out most bodies quickly.
        if abs(points[middle] - carrier.path[middle] - offset) > _SAME_PLACE:
            continue
        if np.abs(points - carrier.path - offset).max() <= _SAME_PLACE:
            if abs(offset) > _SAME_PLACE:
                shapes = [Group(shapes, x=offset.real, y=offset.imag)]
            return replace(carrier.group, children=shapes)
    return None


@once_per_context
def _carriers(context: PaintContext) -> list[_Carrier]:
    """Returns the carriers of the layer's bodies that move."""
    marks = (mark for mark in context.layer.marks if mark.level in LEVELS_OF_BODIES)
    places = dict.fromkeys(mark.carrier(context) for mark in marks)
    paths = (context.path(place) for place in places if place is not None)
    return [
        _Carrier(context.times, path, context.tolerance, context.rough_tolerance)
        for path in paths
        if np.abs(path - path[0]).max() > _SAME_PLACE
    ]
