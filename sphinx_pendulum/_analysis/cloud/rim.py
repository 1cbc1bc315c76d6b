"""Chooses places along a closed curve, closer where it bends, and measures the area inside it.

The curve is cut into *panels* of four equal steps of its parameter. A panel's five points give two
estimates of its shape and of its area, and their difference tells whether it must be split.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._numerics.sample_times import subdivided

_STEPS = 4
_MOST_PIECES = 8
"""A panel is split into at most this many at once, since a coarse estimate is not to be trusted."""


def first_places(panels_per_side: int) -> Array:
    """Returns evenly spaced places round a rectangle, from 0 to 4."""
    return np.linspace(0, 4, 4 * _STEPS * panels_per_side + 1)


def _panels(points: Points) -> list[Points]:
    """Returns the first, the second and so on to the fifth point of all panels."""
    return [points[offset : len(points) - _STEPS + offset : _STEPS] for offset in range(_STEPS + 1)]


def bends(points: Points) -> Array:
    """Returns for each panel about how far the curve strays from the lines between its points."""
    a, b, c, d, e = _panels(points)
    second_differences = np.abs([a - 2 * b + c, b - 2 * c + d, c - 2 * d + e])
    return np.asarray(second_differences.max(axis=0) / 8)


def _triangles(first: Points, second: Points, third: Points) -> Array:
    """Returns the areas of triangles, which are positive for those that run anticlockwise."""
    return np.asarray((np.conj(second - first) * (third - first)).imag / 2)


def enclosed_area(points: Points) -> tuple[float, Array]:
    """Returns the area inside the curve, and an estimate of the error from each panel.

    The curve is taken as parabolas, each of which encloses 4/3 of its inscribed triangle.
    """
    a, b, c, d, e = _panels(points)
    whole = _triangles(a, c, e)
    fine = whole + 4 / 3 * (_triangles(a, b, c) + _triangles(c, d, e))
    coarse = 4 / 3 * whole
    area = _triangles(points[:1], a, e).sum() + fine.sum()
    return float(area), np.abs(fine - coarse)


def refined(places: Array, pieces: Array) -> Array:
    """Returns the places with each panel split into at least that many."""
    counts = _STEPS * np.ceil(pieces).clip(1, _MOST_PIECES)
    return subdivided(places[::_STEPS], counts)
