"""Finds the turning points in a potential, and the ranges of the axes that show its shape."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.potential import Height, Potential
from sphinx_pendulum._model.study import Study

_DISTANCES = np.append(0, np.geomspace(1e-4, 1e4, 2400))
"""How far beyond the run the potential is sampled, in typical sizes of the coordinate."""
_FINE_DISTANCES = np.concatenate([[0], np.geomspace(1e-10, 1e-2, 600), _DISTANCES[601:]])
"""The same beside a steep wall, whose pole the first of those steps could jump."""
_NEAR = 30
"""A barrier or a dip is shown if it lies within this many typical sizes of the run."""
_MOST_EXTREMA = 2
"""The number of them that are shown on each side: a barrier, and the dip behind it."""
_TALLEST_BARRIER = 10
"""A barrier is shown up to this many times as high as a plateau on the other side."""
_MOST_EXAMINED = 6
_ZOOMS = 9
"""How often an interval is narrowed, each time to at most a sixteenth."""
_PLATEAU_SHARE = 0.64
"""A potential that levels off is shown until it has come this share of the way."""


@dataclass(frozen=True, eq=False)
class Well(Study):
    """A potential with what a plot shows of it. All numbers are in SI."""

    potential: Potential
    turning_points: tuple[float, ...]
    """Where a level that stays meets the potential, next to the run."""
    is_at_rest: bool
    """Whether the coordinate stays where it is, as the radius of a circular orbit does."""
    domain: tuple[float, float]
    """The nearest places on both sides at which the potential ends or is infinite."""
    across: tuple[float, float]
    """The range of the coordinate that shows the potential's shape."""
    up: tuple[float, float]
    """The range of the energy that does."""


@dataclass(frozen=True, eq=False)
class _Side:
    """The potential from one end of the run outwards."""

    places: Array
    heights: Array
    extrema: list[int]
    """The indices of the nearest barriers and dips."""
    end: float
    """Where the potential ends or has a pole. It is infinite if it goes on."""

    @property
    def plateau(self) -> float | None:
        """The height at which the potential levels off far away, if it does."""
        if math.isfinite(self.end):
            return None
        last_change = abs(self.heights[-1] - self.heights[-300])
        return float(self.heights[-1]) if last_change < 0.01 * np.ptp(self.heights) else None


def examined(potential: Potential, has_obstacles: bool) -> Well:
    """Returns the well of a run. With obstacles, it may turn back before its level is reached."""
    height = potential.height
    places = potential.coordinate.values
    low = float(places.min())
    high = float(places.max())
    wraps = potential.coordinate.wraps and _repeats_each_turn(height, low)
    size = 1.0 if wraps else max(abs(low), abs(high), high - low) or 1.0
    is_at_rest = high - low <= 1e-7 * size
    visited = np.linspace(low, high, 400)
    heights = height(visited)
    # Beside a tiny motion every wall is steep, and finer steps would find only rounding errors.
    depth = float(np.ptp(heights)) if high - low > 0.01 * size else math.inf
    sides = [_side(height, low, -size, depth), _side(height, high, size, depth)]

    turning_points = []
    if potential.is_conserved and not is_at_rest and not potential.averaged:
        lowest = float(visited[np.nanargmin(heights)])
        level = float(potential.energy.values[0])
        for side in sides:
            point = _turning_point(height, level, lowest, side)
            is_reached = abs(point - side.places[0]) <= 1e-3 * (high - low)
            if math.isfinite(point) and (is_reached or not has_obstacles):
                # The search leaves an error in the last digits, which would show at 0.
                turning_points.append(0.0 if abs(point) < 1e-13 * size else point)

    domain = (sides[0].end, sides[1].end)
    if wraps and all(map(math.isinf, domain)):
        across = (-math.pi, math.pi)
        whole_turn = height(np.linspace(-math.pi, math.pi, 360))
        up = (float(np.nanmin(whole_turn)), float(np.nanmax(whole_turn)))
    else:
        potential = replace(potential, coordinate=replace(potential.coordinate, wraps=False))
        allowed = np.linspace(min([low, *turning_points]), max([high, *turning_points]), 400)
        across, up = _ranges(potential, allowed, sides, size)
    return Well(potential, tuple(turning_points), is_at_rest, domain, across, up)


def _repeats_each_turn(height: Height, place: float) -> bool:
    """Returns whether the potential is periodic. Under a steady torque only the force is."""
    angles = place + np.linspace(0.05, 6, 24)
    first = height(angles)
    change = np.nan_to_num(np.abs(height(angles + math.tau) - first))
    return bool(np.median(change) <= 1e-6 * np.median(np.nan_to_num(np.abs(first))))


def _side(height: Height, start: float, size: float, depth: float) -> _Side:
    """Returns the potential from ``start`` on, in the direction of the sign of ``size``.

    ``depth`` is how much it varies within the run.
    """
    is_steep = np.ptp(height(start + size * _DISTANCES[:100])) > 0.1 * depth > 0
    places = start + size * (_FINE_DISTANCES if is_steep else _DISTANCES)
    heights = height(places).copy()
    end = math.copysign(math.inf, size)
    count = len(places)
    is_finite = np.abs(heights) < 1e150
    if not is_finite.all():
        count = max(int(is_finite.argmin()), 1)
        # Far away, an exponential only overflows.
        if _DISTANCES[count] < _NEAR:
            end = float(places[count])
    steps = np.diff(heights[:count])
    moving = np.flatnonzero(np.abs(steps) > 1e-11 * np.abs(heights[1:count]))
    turns = np.flatnonzero(np.diff(np.sign(steps[moving])))
    extrema: list[int] = []
    for turn in turns[:_MOST_EXAMINED]:
        before = moving[turn]
        index = moving[turn + 1]
        if _DISTANCES[index] > _NEAR:
            break
        place, is_pole = _extremum(height, places[before], places[index + 1], steps[before] > 0)
        if is_pole:
            return _Side(places[: before + 1], heights[: before + 1], extrema, place)
        places[index] = place
        heights[index] = height(np.array([place]))[0]
        extrema.append(int(index))
    return _Side(places[:count], heights[:count], extrema, end)


def _extremum(height: Height, first: float, last: float, is_maximum: bool) -> tuple[float, bool]:
    """Returns the place of the extremum between two others, and whether it is a pole."""
    spreads = []
    for _ in range(_ZOOMS):
        places = np.linspace(first, last, 33)
        heights = height(places)
        if not np.isfinite(heights).all():
            return float(places[np.isfinite(heights).argmin()]), True
        spreads.append(np.ptp(heights))
        best = int(heights.argmax() if is_maximum else heights.argmin())
        if spreads[-1] <= max(1e-6 * spreads[0], 1e-12 * abs(heights[best])):
            return float(places[best]), False
        first = places[max(best - 1, 0)]
        last = places[min(best + 1, 32)]
    return float(places[best]), bool(spreads[-1] > 1e-2 * spreads[0])


def _turning_point(height: Height, level: float, inside: float, side: _Side) -> float:
    """Returns where the potential first rises to the level on that side, or NaN if it does not."""
    is_above = side.heights > level
    if not is_above.any():
        return math.nan
    index = int(is_above.argmax())
    outside = side.places[index]
    if index:
        inside = side.places[index - 1]
    for _ in range(_ZOOMS):
        places = np.linspace(inside, outside, 33)
        index = int(np.append(height(places[1:-1]) > level, True).argmax())
        inside = places[index]
        outside = places[index + 1]
    return float(inside)


def _ranges(
    potential: Potential, allowed: Array, sides: list[_Side], size: float
) -> tuple[tuple[float, float], tuple[float, float]]:
    """Returns the ranges of both axes. They hold the motion, and the barriers and dips nearby."""
    places = [allowed[0], allowed[-1]]
    levels = potential.energy.values
    within = potential.height(allowed)
    heights = [np.nanmin(within), levels.min(), levels.max()]
    floor = heights[0]
    for side, other in zip(sides, reversed(sides), strict=True):
        shown = side.extrema[:_MOST_EXTREMA]
        if shown and (escape := other.plateau) is not None and escape > floor:
            # Such a barrier, as that of a nearly Newtonian orbit, would press the well flat.
            tallest = floor + _TALLEST_BARRIER * (max(escape, levels.max()) - floor)
            shown = shown if side.heights[shown[0]] <= tallest else []
        places += [*side.places[shown]]
        heights += [*side.heights[shown]]
        if (plateau := side.plateau) is not None:
            last = shown[-1] if shown else 0
            rest = np.abs(side.heights[last:] - plateau)
            way = max(rest[0], abs(plateau - min(heights)))
            index = last + int((rest <= (1 - _PLATEAU_SHARE) * way).argmax())
            if _DISTANCES[index] < _NEAR:
                places.append(side.places[index])
                heights.append(plateau)
    width = max(places) - min(places)
    depth = max(heights) - min(heights)
    if width <= 1e-7 * size or not depth:
        # Nothing moves and nothing is near, so the typical size is all that there is to go by.
        width = size
        nearby = potential.height(places[0] + size * np.linspace(-0.3, 0.3, 20))
        depth = float(np.median(np.nan_to_num(np.abs(nearby - heights[0])))) or 1.0
    bottom = min(heights) - 0.08 * depth
    # Where there is nothing but the one dip, its walls are what there is to see.
    is_one_dip = len(places) == 2 and np.count_nonzero(np.diff(np.diff(within) > 0)) == 1
    top = max(heights) + (1.5 if is_one_dip else 0.4) * depth
    left = _reach(sides[0], min(places), -width, bottom, top)
    right = _reach(sides[1], max(places), width, bottom, top)
    return (left, right), (float(bottom), float(top))


def _reach(side: _Side, start: float, width: float, bottom: float, top: float) -> float:
    """Returns where the axis ends on one side: a little after the curve has left the plot."""
    if (side.end - start) / width < 0.75:
        return side.end
    distances = (side.places - start) / width
    has_left = (distances > 0) & ((side.heights > top) | (side.heights < bottom))
    distance = float(distances[has_left].min(initial=0.6)) if side.plateau is None else 0.15
    return float(start + width * (distance + 0.05))
