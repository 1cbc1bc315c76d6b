"""The floor, and the marks for walls that are given as endless planes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.marks.guide import Guide
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.shapes import Shape

_X, _Y, _Z = range(3)
_IS_HIGH_CORNER = [[0, 1, 1, 0, 0], [0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]
"""For each axis, which corners on the way round an upright or a level wall lie at its high end."""


@dataclass(frozen=True, eq=False)
class Floor(Mark):
    """Carries the name and the look of the drawing's floor, which a panel paints only once."""


def floor_shapes(context: PaintContext) -> list[Shape]:
    """Returns the hatched floor across a flat picture, if the drawing has one."""
    height = context.layer.drawing.floor
    if height is None:
        return []
    look = next(iter(context.layer.marks_of(Floor)), Floor()).look
    y = context.framing.viewport(1j * height).imag
    right_end = complex(context.framing.width - 4, y)
    return [
        stock_shapes.hatching(
            complex(4, y), right_end, look.colour, look.dash(stock_shapes.WALL_WIDTH)
        )
    ]


def wall_marks(
    planes: Sequence[tuple[int, float]], reached: Array, floor: float | None, radius: float = 0
) -> list[Mark]:
    """Returns a mark for each plane: a hatched line beside a flat motion, or else a rectangle.

    Each plane is the axis across it, 0 for x or 1 for y, and its position on that axis. ``reached``
    holds the places of the motion, with a row for each axis, and ``radius`` is that of its largest
    ball. A wall runs to the floor or to the next wall, or else a little beyond the motion.
    """
    middle = reached.mean(axis=1)
    gaps = [abs(reached[axis, 0] - position) for axis, position in planes]
    overhang = radius + (0.15 * max([np.ptp(reached, axis=1).max(), *gaps]) or 1)
    low = reached.min(axis=1) - overhang
    high = reached.max(axis=1) + overhang
    limits = planes if floor is None else [*planes, (_Y, floor)]
    for axis, position in limits:
        if position > middle[axis]:
            high[axis] = position
        else:
            low[axis] = position

    marks: list[Mark] = []
    for axis, position in planes:
        if np.ptp(reached[_Z]):
            corners = np.where(_IS_HIGH_CORNER, high[:, None], low[:, None])
            corners[axis] = position
            marks.append(Curve(partial(_points_along, corners)))
            continue
        if axis == _X:
            ends = [(position, low[_Y]), (position, high[_Y])]
        else:
            ends = [(high[_X], position), (low[_X], position)]
        # The direction makes it solid on the side away from the motion.
        if position <= middle[axis]:
            ends.reverse()
        start, end = (Place(np.array([[x], [y], [reached[_Z, 0]]])) for x, y in ends)
        marks.append(Guide([(start, end)], "wall"))
    return marks


def _points_along(corners: Array, shares: Array, times: Array) -> Place:
    """Returns the points at those shares of the way through the corners, alike at all times."""
    rows = [np.interp(shares, np.linspace(0, 1, len(row)), row) for row in corners]
    return Place(np.repeat(np.array(rows)[:, :, None], len(times), axis=2))
