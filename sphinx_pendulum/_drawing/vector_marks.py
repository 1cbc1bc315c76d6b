"""Marks for things that are given by vectors in space, and not by a length and an angle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from sphinx_pendulum._drawing.marks import Arrow, Curve, Guide, Mark
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._text.phrases import Words

_RECTANGLE = [[0, 1, 1, 0, 0], [0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]


def vector_arrow(at: Array, vector: Array, unit: str, colour: str, name: Words) -> Arrow:
    """One that reverses along its line gets a negative size, and does not swing round."""
    level = vector[0] + 1j * vector[1]
    clear = np.flatnonzero(np.abs(level) > 1e-9 * np.abs(level).max()) if level.any() else [0]
    line = np.unwrap(np.angle(level[clear]), period=np.pi)
    direction = np.interp(np.arange(len(level)), clear, line)
    along = (level * np.exp(-1j * direction)).real
    sign = np.where(along < 0, -1, 1)
    rise = np.arctan2(sign * vector[2], np.abs(along)) if vector[2].any() else 0
    return Arrow(
        at, sign * np.linalg.norm(vector, axis=0), direction, unit, colour, name, rise=rise
    )


def walls(
    planes: Sequence[tuple[int, float]], reached: Array, floor: float | None, radius: float = 0
) -> list[Mark]:
    """Each plane is the axis across it, and its place on that. ``reached`` has a row for each axis.

    A wall runs to the floor or to the next wall, or else a little beyond the motion. It is solid on
    the side away from the motion.
    """
    middle, gaps = reached.mean(axis=1), [abs(reached[axis, 0] - at) for axis, at in planes]
    room = radius + (0.15 * max([np.ptp(reached, axis=1).max(), *gaps]) or 1)
    low, high, found = reached.min(axis=1) - room, reached.max(axis=1) + room, list[Mark]()
    for axis, at in [*planes, *([] if floor is None else [(1, floor)])]:
        (high if at > middle[axis] else low)[axis] = at
    for axis, at in planes:
        if np.ptp(reached[2]):
            corners = np.where(_RECTANGLE, high[:, None], low[:, None])
            corners[axis] = at
            found.append(Curve(partial(_along, corners)))
            continue
        first, last = complex(at, low[1]), complex(at, high[1])
        if axis:
            first, last = complex(high[0], at), complex(low[0], at)
        found.append(Guide([(first, last) if middle[axis] < at else (last, first)], "wall"))
    return found


def _along(corners: Array, shares: Array, times: Array) -> Array:
    rows = [np.interp(shares, np.linspace(0, 1, len(row)), row) for row in corners]
    return np.repeat(np.array(rows)[:, :, None], len(times), axis=2)
