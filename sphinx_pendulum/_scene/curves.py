"""Fits cubic Bézier curves to a sampled path."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphinx_pendulum._scene.tracks import Array

Points = NDArray[np.complex128]
"""Points as x + iy."""
_Indices = NDArray[np.intp]
_LENGTH_MARKS = 40


@dataclass(frozen=True, eq=False)
class Curve:
    """Joined cubics that stand for a stretch of a path."""

    start: complex
    cubics: Points
    """One row each: two control points and the end, relative to the cubic's own start."""
    times: Array
    lengths: Array
    """The arc length from ``start`` at each of ``times``."""

    @property
    def straight(self) -> NDArray[np.bool_]:
        return np.asarray(
            np.abs(self.cubics[:, :2] - self.cubics[:, 2:] * [1 / 3, 2 / 3]) < 1e-9
        ).all(axis=1)


def arc_lengths(points: Points) -> Array:
    return np.append(0, np.cumsum(np.abs(np.diff(points))))


def union(*indices: ArrayLike) -> _Indices:
    """In order. ``np.unique`` would load masked arrays, which takes longer than a whole fit."""
    ordered = np.sort(np.concatenate([np.asarray(some, dtype=np.intp) for some in indices]))
    return np.compress(np.append(True, ordered[1:] != ordered[:-1]), ordered)


def fit_curves(times: Array, points: Points, cuts: _Indices, tolerance: float) -> list[Curve]:
    """One curve between each pair of ``cuts``, which include the first and last index."""
    knots = cuts
    while True:
        cubics, fitted = _least_squares(times, points, knots, tolerance)
        excess = np.maximum.reduceat(np.abs(fitted - points), knots[:-1]) / tolerance
        sizes = np.diff(knots)
        # The error falls as the fourth power of a cubic's span, once the span is short.
        parts = np.where(excess > 1, np.minimum(np.ceil(excess**0.25), np.minimum(sizes, 3)), 1)
        if parts.max() == 1:
            break
        ends = np.append(0, np.cumsum(parts))
        knots = np.round(np.interp(np.arange(ends[-1] + 1), ends, knots)).astype(np.intp)
    true, drawn = arc_lengths(points), arc_lengths(fitted)
    # Rounding makes the curve's own length jitter in time, which keyframes need not follow.
    marks = union(cuts, np.searchsorted(true, np.arange(0, true[-1], _LENGTH_MARKS)))
    lengths = true + np.interp(true, true[marks], (drawn - true)[marks])
    rows = np.searchsorted(knots, cuts)
    return [
        Curve(
            complex(fitted[first]),
            cubics[first_row:last_row],
            times[first : last + 1],
            lengths[first : last + 1] - lengths[first],
        )
        for (first, last), (first_row, last_row) in zip(pairwise(cuts), pairwise(rows), strict=True)
    ]


def _least_squares(
    times: Array, points: Points, knots: _Indices, tolerance: float
) -> tuple[Points, Points]:
    """The best cubic in time between each pair of knots, rounded as it will be written."""
    sizes = np.diff(knots)
    owner = np.append(np.repeat(np.arange(len(sizes)), sizes), len(sizes) - 1)
    begins = times[knots]
    u = (times - begins[owner]) / np.maximum(np.diff(begins), 1e-300)[owner]
    near, far = 3 * u * (1 - u) ** 2, 3 * u * u * (1 - u)
    ends = np.round(points[knots], 1)
    chords = np.diff(ends)
    origin, chord = ends[owner], chords[owner]
    bulge = points - origin - u * chord

    def total(values: Array | Points) -> Points:
        return np.add.reduceat(values, knots[:-1])

    # The small extra term keeps a cubic straight where it has too few samples to say more.
    a, b, c = total(near * near) + 1e-3, total(near * far), total(far * far) + 1e-3
    p, q = total(near * bulge), total(far * bulge)
    decimals = 0 if tolerance >= 0.7 else 1
    first = np.round(chords / 3 + (c * p - b * q) / (a * c - b * b), decimals)
    second = np.round(2 * chords / 3 + (a * q - b * p) / (a * c - b * b), decimals)
    fitted = origin + near * first[owner] + far * second[owner] + u**3 * chord
    return np.column_stack([first, second, chords]), fitted
