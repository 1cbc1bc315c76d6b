"""Makes the contour map of a function of two variables: its region, its levels and its lines."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._analysis.potentials.level_lines import count_crossings, level_lines
from sphinx_pendulum._analysis.potentials.stationary_points import (
    Box,
    StationaryPoint,
    stationary_points,
    unit_grid,
)
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.progress import report_share
from sphinx_pendulum._scene.thinning import needed_points

Function = Callable[[Array, Array], Array]

_GRID = 300
"""The number of samples along each side. It is even, so that none lies on a pole in the middle."""
_LEVELS = 11
_MOST_SADDLE_LEVELS = 6
_MOST_CROSSINGS = 60_000
"""The most edges of the grid that all contours together may cross."""
_MOST_POINTS = 60
"""The most stationary points that a map may have."""
_MOST_SOUGHT = 9
"""A region that is not chosen by the author reaches out to at most this many of them."""
_SEARCH_REACHES = (3.1, 12.3)
"""How far they are sought, in typical sizes of the path, until more than one is found."""
_TOLERANCE = 0.12
"""A contour may lie off its samples by this share of a cell."""


@dataclass(frozen=True, eq=False)
class Contour:
    """One unbroken line on which the function is constant."""

    level: float
    is_through_saddle: bool
    """Whether its level is that of a saddle."""
    x: Array
    y: Array


@dataclass(frozen=True, eq=False)
class ContourMap:
    """The contours and the stationary points within a rectangle. All numbers are in SI."""

    coordinates: tuple[str, str]
    """The names of the variables across and up."""
    box: Box
    contours: Sequence[Contour]
    points: Sequence[StationaryPoint]


@dataclass(frozen=True, eq=False)
class ContourMaps(Study):
    """The map of each variable whose contours a figure shows, by the variable's name."""

    by_name: Mapping[str, ContourMap]


@dataclass(frozen=True)
class Extent:
    """What decides the range of one axis of a map."""

    name: str
    visited: tuple[float, float]
    """The least and the greatest value in any run of the figure."""
    chosen: tuple[float, float] | None
    """The range that the author has given."""
    wraps: bool
    """Whether it is an angle that means the same after a full turn."""

    @property
    def fixed(self) -> tuple[float, float] | None:
        """The range, unless it depends on the function."""
        return self.chosen or ((-math.pi, math.pi) if self.wraps else None)

    @property
    def size(self) -> float:
        """A typical size of the variable, which is 0 if it stays at 0."""
        return max(*map(abs, self.visited))


def contour_map(function: Function, x: Extent, y: Extent, is_plane: bool) -> ContourMap:
    """Returns the map, or raises ``SetupError``. In a plane, both axes are of the same kind."""
    report_share(0, "seeking stationary points")
    box = _region(function, x, y, is_plane)
    heights = function(*box.at(unit_grid(_GRID)))
    finite = heights[np.isfinite(heights)]
    if not len(finite) or np.ptp(finite) <= 1e-12 * np.abs(finite).max():
        fault = "the same value" if len(finite) else "no value"
        raise SetupError(f"it has {fault} all over the plot. Check its formula, or the range.")
    _check_detail(heights, np.quantile(finite, np.linspace(0.05, 0.95, _LEVELS)).tolist())
    points = stationary_points(function, box)
    levels = _levels(np.sort(finite), points)
    _check_detail(heights, [*levels], len(points))
    contours = []
    for number, (level, is_through_saddle) in enumerate(levels.items()):
        report_share(number / len(levels), "tracing contours")
        for line in level_lines(heights, level):
            needed = line[needed_points(line, _TOLERANCE)]
            contours.append(Contour(level, is_through_saddle, *box.at(needed / (_GRID - 1))))
    return ContourMap((x.name, y.name), box, contours, points)


def _check_detail(heights: Array, levels: Sequence[float], point_count: int = 0) -> None:
    """Raises ``SetupError`` if the map would have more lines or marks than can be told apart."""
    crossings = sum(count_crossings(heights, level) for level in levels)
    if crossings > _MOST_CROSSINGS or point_count > _MOST_POINTS:
        raise SetupError(
            "it rises and falls too often within the plot to be drawn. Give both coordinates a"
            " smaller range."
        )


def _region(function: Function, x: Extent, y: Extent, is_plane: bool) -> Box:
    """Returns a rectangle that holds the paths and the stationary points near them."""
    if x.fixed and y.fixed:
        return Box(x.fixed, y.fixed)
    largest = max(x.size, y.size) or 1.0
    sizes = [largest if is_plane else extent.size or largest for extent in (x, y)]
    points: list[StationaryPoint] = []
    for reach in _SEARCH_REACHES:
        ranges = [
            extent.fixed or (-reach * size, 1.01 * reach * size)
            for extent, size in zip((x, y), sizes, strict=True)
        ]
        points = max(points, stationary_points(function, Box(*ranges)), key=len)
        if len(points) > 1:
            break

    def distance(point: StationaryPoint) -> float:
        across = (point.x - sum(x.visited) / 2) / sizes[0]
        return math.hypot(across, (point.y - sum(y.visited) / 2) / sizes[1])

    points = sorted(points, key=distance)[:_MOST_SOUGHT]
    held = [
        [*x.visited, *(point.x for point in points)],
        [*y.visited, *(point.y for point in points)],
    ]
    widths = [max(values) - min(values) for values in held]
    ranges = []
    for extent, values, width, size in zip((x, y), held, widths, sizes, strict=True):
        margin = 0.22 * ((max(widths) if is_plane else width) or 2 * size)
        if is_plane:
            # A thin strip would show little.
            margin += max(0.75 * max(widths) - width, 0) / 2
        ranges.append(extent.fixed or (min(values) - margin, max(values) + margin))
    return Box(*ranges)


def _levels(heights: Array, points: Sequence[StationaryPoint]) -> dict[float, bool]:
    """Returns each level, and whether it is that of a saddle. ``heights`` are all samples, sorted.

    Neighbouring levels enclose about equal areas. In equal steps, all would crowd around a pole.
    """

    def rank(level: float) -> float:
        return float(np.searchsorted(heights, level)) / len(heights)

    levels: dict[float, bool] = {}

    def add(level: float, least_gap: float, is_through_saddle: bool = False) -> None:
        if all(abs(rank(level) - rank(other)) > least_gap for other in levels):
            levels[level] = is_through_saddle

    for point in points:
        if point.kind == "saddle" and len(levels) < _MOST_SADDLE_LEVELS:
            add(point.height, 1e-4, is_through_saddle=True)
    saddles = [*levels]
    for point in points:
        # A shallow dip or hill would have no line around it.
        sign = {"minimum": 1, "maximum": -1, "saddle": 0}[point.kind]
        if rims := [level for level in saddles if sign * (level - point.height) > 0]:
            rim = min(rims, key=lambda level: abs(level - point.height))
            add((point.height + rim) / 2, 0.02)
    for share in (np.arange(_LEVELS) + 0.4) / _LEVELS:
        add(float(heights[int(share * len(heights))]), 0.45 / _LEVELS)
    return levels
