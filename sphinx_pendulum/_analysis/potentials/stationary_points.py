"""Finds the minima, maxima and saddles of a function of two variables within a rectangle.

Newton's method runs from many starts at once. Its points are x + iy in shares of the rectangle's
sides, and its heights are shares of the function's typical variation, so no unit matters.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Points

Kind = Literal["minimum", "saddle", "maximum"]
Surface = Callable[[Points], Array]
"""Returns the height at each point of the unit square."""

_GRID = 121
_MOST_CELLS = 400
"""The search starts around at most this many cells in which both slopes change their sign."""
_ITERATIONS = 70
_LONGEST_STEP = 0.03
_SLOPE_STEP = 2e-5
_CURVATURE_STEP = 2e-5
_LEVEL_SLOPE = 1e-8
"""A slope below this counts as none."""
_LEAST_CURVATURE = 2e-5
"""A curvature below this cannot be told from rounding, and so gives no kind."""
_SAME_PLACE = 2e-4
_RING = 0.02 * np.exp(2j * np.pi * (np.arange(72) + 0.3) / 72)
"""The offsets at which a point without curvature is compared with its surroundings."""


@dataclass(frozen=True)
class StationaryPoint:
    """A place at which a function of two variables has no slope."""

    x: float
    y: float
    height: float
    kind: Kind


@dataclass(frozen=True)
class Box:
    """A rectangle, by the ends of its two ranges."""

    x: tuple[float, float]
    y: tuple[float, float]

    def at(self, shares: Points) -> tuple[Array, Array]:
        """Returns x and y of points that are given in shares of the sides."""
        x = self.x[0] + (self.x[1] - self.x[0]) * shares.real
        y = self.y[0] + (self.y[1] - self.y[0]) * shares.imag
        return x, y


def unit_grid(count: int) -> Points:
    """Returns that many points along each side of the unit square, indexed by x and then y."""
    shares = np.linspace(0, 1, count)
    return np.asarray(shares[:, None] + 1j * shares)


def stationary_points(function: Callable[[Array, Array], Array], box: Box) -> list[StationaryPoint]:
    """Returns the isolated stationary points, from left to right and then upwards."""
    grid = unit_grid(_GRID)
    heights = function(*box.at(grid))
    if not np.isfinite(heights).any():
        return []
    low, high = np.nanquantile(heights, [0.1, 0.9])
    variation = high - low or np.nanmax(heights) - np.nanmin(heights)
    if variation <= 1e-12 * abs(high):
        return []
    # A large constant in the function makes its differences coarser.
    noise = max(1, 0.1 * min(abs(low), abs(high)) / variation)

    def surface(points: Points) -> Array:
        return np.asarray(function(*box.at(points)) / variation)

    found = []
    with np.errstate(all="ignore"):
        points = _converged(surface, _starts(grid, heights), noise)
        for point, kind in _classified(surface, points, noise):
            x, y = (float(value[0]) for value in box.at(np.array([point])))
            # What is left of 0 after the search is only its error.
            x = x if abs(x) > 1e-7 * (box.x[1] - box.x[0]) else 0.0
            y = y if abs(y) > 1e-7 * (box.y[1] - box.y[0]) else 0.0
            height = float(function(np.array([x]), np.array([y]))[0])
            order = (round(point.real, 5), point.imag)
            found.append((order, StationaryPoint(x, y, height, kind)))
    return [point for _, point in sorted(found, key=lambda pair: pair[0])]


def _starts(grid: Points, heights: Array) -> Points:
    """Returns a coarse grid, and a fine one around each cell in which both slopes change sign."""
    is_candidate = np.full((_GRID - 1, _GRID - 1), True)
    for slope in np.gradient(heights):
        signs = np.sign(slope)
        corners = np.array([signs[:-1, :-1], signs[1:, :-1], signs[:-1, 1:], signs[1:, 1:]])
        is_candidate &= np.ptp(corners, axis=0) > 0
    middles = grid[:-1, :-1][is_candidate] + (0.5 + 0.5j) / (_GRID - 1)
    middles = middles[:: len(middles) // _MOST_CELLS + 1]
    around = (unit_grid(4).ravel() - 0.5 - 0.5j) * 1.7 / _GRID
    return np.append(grid[3::6, 3::6], middles[:, None] + around)


def _slope(surface: Surface, points: Points) -> Points:
    """Returns the gradient as x + iy, from differences of the fourth order."""
    offsets = _SLOPE_STEP * np.array([[1, -1, 2, -2], [1j, -1j, 2j, -2j]])
    heights = surface(points[..., None, None] + offsets)
    slopes = (8 * (heights[..., 0] - heights[..., 1]) - (heights[..., 2] - heights[..., 3])) / 12
    return np.asarray((slopes[..., 0] + 1j * slopes[..., 1]) / _SLOPE_STEP)


def _curvatures(surface: Surface, points: Points) -> tuple[Array, Points]:
    """Returns the two principal curvatures at each point, and the direction of each."""
    slopes = _slope(surface, points[:, None] + _CURVATURE_STEP * np.array([1, -1, 1j, -1j]))
    along_x = (slopes[:, 0] - slopes[:, 1]) / (2 * _CURVATURE_STEP)
    along_y = (slopes[:, 2] - slopes[:, 3]) / (2 * _CURVATURE_STEP)
    mean = (along_x.real + along_y.imag) / 2
    skew = (along_x.real - along_y.imag + 1j * (along_x.imag + along_y.real)) / 2
    direction = np.exp(0.5j * np.angle(skew))
    return np.array([mean + abs(skew), mean - abs(skew)]), np.array([direction, 1j * direction])


def _converged(surface: Surface, points: Points, noise: float) -> Points:
    """Returns the stationary points within the square that are reached from those starts."""
    settled = []
    for _ in range(_ITERATIONS):
        curvatures, directions = _curvatures(surface, points)
        slopes = (_slope(surface, points) / directions).real
        damped = curvatures**2 + (0.1 * _LEAST_CURVATURE * noise) ** 2
        steps = -(slopes * curvatures / damped * directions).sum(axis=0)
        points = points + steps / np.maximum(abs(steps) / _LONGEST_STEP, 1)
        is_inside = np.maximum(abs(points.real - 0.5), abs(points.imag - 0.5)) < 0.55
        is_settled = abs(steps) < 1e-10
        settled.append(points[is_inside & is_settled])
        # Starts that have met need not both go on.
        points = points[is_inside & ~is_settled]
        points = points[np.unique(np.round(points, 6), return_index=True)[1]]
        if not len(points):
            break
    points = np.concatenate([*settled, points])
    is_inside = np.maximum(abs(points.real - 0.5), abs(points.imag - 0.5)) <= 0.5 + 1e-7
    is_level = abs(_slope(surface, points)) < _LEVEL_SLOPE * noise
    # The slopes around a pole may cancel, too.
    is_smooth = abs(surface(points) - surface(points + _SLOPE_STEP)) < 1e-3
    return np.asarray(points[is_inside & is_level & is_smooth])


def _classified(surface: Surface, points: Points, noise: float) -> list[tuple[complex, Kind]]:
    """Returns each point once with its kind, without those on a level line or in a level region."""
    curvatures, _ = _curvatures(surface, points)
    least = np.maximum(_LEAST_CURVATURE * noise, 1e-6 * abs(curvatures).max(axis=0, initial=0))
    is_curved = abs(curvatures).min(axis=0, initial=np.inf) > least
    kinds: tuple[Kind, ...] = ("maximum", "saddle", "minimum")
    rising = (curvatures > 0).sum(axis=0)
    flat = points[~is_curved]
    classified: list[tuple[complex, Kind]] = []
    pending = np.flatnonzero(is_curved)
    while len(pending):
        point = complex(points[pending[0]])
        if not (abs(flat - point) < abs(_RING[0])).any():
            classified.append((point, kinds[rising[pending[0]]]))
        pending = pending[abs(points[pending] - point) > _SAME_PLACE]
    # The search ends all around a lone point without curvature, such as that of x⁴ + y⁴.
    while len(flat):
        distances = abs(flat - flat[0])
        point = complex(flat[distances < abs(_RING[0])].mean())
        is_near = distances < 6 * abs(_RING[0])
        if (distances[is_near] < abs(_RING[0]) / 2).all():
            rises = surface(np.asarray(point + _RING)) - surface(np.array([point]))
            if np.isfinite(rises).all() and abs(rises).min() > 0:
                classified.append((point, kinds[int((rises > 0).any()) + int((rises > 0).all())]))
        elif not is_near.all():
            # A stationary line or region has been met, to which all the others may belong.
            break
        flat = flat[~is_near]
    return classified
