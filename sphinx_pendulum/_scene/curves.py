"""Fits cubic Bézier curves to a sampled path."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphinx_pendulum._scene.tracks import Array

Points = NDArray[np.complex128]
"""Points as x + iy."""
Indices = NDArray[np.intp]

_FEWEST_STEPS = 4
"""A cubic over fewer steps could do anything between the samples, so it is made straight."""
_SHORT = 6
"""A cubic shorter than this shows its error as a wiggle, where a line shows none."""
_SLIDING = 0.1
"""How much an error along the path counts, where one across it counts 1."""
_CHORDS_PER_CUBIC = 7
_THIRDS = np.array([1 / 3, 2 / 3, 1])
_ROUNDINGS = np.array([*product((0, 1), repeat=4)])
_PROBES = np.linspace(0, 1, 18)[1:-1]
"""Where in its span a cubic is fitted. It is checked at every sample."""
_INSIDE = np.linspace(0, 1, 130, dtype=np.float64)[1:-1]


@dataclass(frozen=True, eq=False)
class Curve:
    """Joined cubics that stand for a stretch of a path."""

    start: complex
    cubics: Points
    """One row each: two control points and the end, relative to the cubic's own start."""

    @property
    def straight(self) -> list[bool]:
        """Which cubics are plain lines."""
        return [*(self.cubics == self.cubics[:, 2:] * _THIRDS).all(axis=1).tolist()]


@dataclass(frozen=True, eq=False)
class Fit:
    """Cubics for a whole path, rounded as they will be written."""

    knots: Indices
    """The samples at which they meet."""
    starts: Points
    cubics: Points
    places: Array
    """For each sample, the number of its cubic plus the parameter of the nearest point there."""

    def curve(self, first: int, last: int) -> Curve:
        """From one knot to another."""
        return Curve(complex(self.starts[first]), self.cubics[first:last])

    def at(self, places: Array) -> Points:
        rows = np.minimum(places.astype(np.intp), len(self.cubics) - 1)
        relative = _at(self._coefficients.take(rows, axis=1), places - rows)
        return np.asarray(self.starts[rows] + relative)

    @cached_property
    def _coefficients(self) -> Points:
        return _powers(self.cubics)


def union(*indices: ArrayLike) -> Indices:
    """In order. ``np.unique`` would load masked arrays, which takes longer than a whole fit."""
    ordered = np.sort(np.concatenate([np.asarray(some, dtype=np.intp) for some in indices]))
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def fit_path(times: Array, points: Points, cuts: Indices, tolerance: float) -> Fit:
    """Stays within ``tolerance`` of the path, and inside the box around it.

    There is a knot at each of the ``cuts``, which include the first and the last index.
    """
    path = _Path(times, points, tolerance)
    fixed = union(cuts, path.corners())
    knots = _spread(fixed, path.bending(), np.arange(len(points)))
    for _ in range(2):
        # The error grows with about the fifth power of the span. A third is kept for rounding.
        need = np.maximum(1.5 * path.rough_errors(knots) / tolerance, 0.02) ** 0.2
        knots = _spread(fixed, np.append(0, np.cumsum(need)), knots)
    cubics, places = np.empty((len(points), 3), complex), np.ones(len(points))
    firsts, lasts = knots[:-1], knots[1:]
    while len(firsts):
        cubics[firsts], samples, parameters, failed = path.fit(firsts, lasts)
        places[samples] = parameters
        split = failed & (lasts - firsts > 1)
        middles = (firsts + lasts)[split] // 2
        firsts, lasts = union(firsts[split], middles), union(middles, lasts[split])
        knots = union(knots, middles)
    places[:-1] += np.arange(len(knots) - 1).repeat(np.diff(knots))
    places[-1] = len(knots) - 1
    return Fit(knots, path.rounded[knots[:-1]], cubics[knots[:-1]], places)


def _spread(fixed: Indices, need: Array, at: Indices) -> Indices:
    """Knots that share the need for cubics evenly. ``need`` is its running sum ``at`` samples."""
    need = need + 1e-9 * at
    shares = np.interp(fixed, at, need)
    counts = np.append(0, np.cumsum(np.ceil(shares[1:] - shares[:-1])))
    wanted = np.interp(np.arange(counts[-1] + 1), counts, shares)
    return union(fixed, np.rint(np.interp(wanted, need, at)))


class _Path:
    def __init__(self, times: Array, points: Points, tolerance: float) -> None:
        self.times, self.points, self.tolerance = times, points, tolerance
        self.rounded = np.round(points.view(float), 1).view(complex)
        self.grid = 1 if tolerance >= 0.3 else 10
        """Control points are whole numbers when multiplied by this."""
        self.steps = points[1:] - points[:-1]
        parts = self.rounded.real, self.rounded.imag
        self.box = np.array([[part.min() for part in parts], [part.max() for part in parts]])

    def corners(self) -> Indices:
        """The samples at which the velocity changes far more than it does nearby."""
        spans = np.maximum(np.diff(self.times), 1e-12)
        change = np.abs(np.diff(self.steps / spans)) / (spans[:-1] + spans[1:])
        around = np.concatenate([[np.inf] * 2, change, [np.inf] * 2])
        sudden = change > 8 * np.minimum(around[:-4], around[4:])
        return np.flatnonzero(sudden & (change * spans[:-1] * spans[1:] > self.tolerance / 2)) + 1

    def bending(self) -> Array:
        """A first guess at the number of cubics up to each sample."""
        turns = np.abs(np.angle(self.steps[1:] * self.steps[:-1].conj()))
        sizes = np.abs(self.steps)
        chords = np.sqrt(turns * np.minimum(sizes[1:], sizes[:-1]) / (8 * self.tolerance))
        return np.cumsum(np.concatenate([[0], chords / _CHORDS_PER_CUBIC, [0]]))

    def rough_errors(self, knots: Indices) -> Array:
        """About how far the best cubic between each pair of knots is off."""
        return np.asarray(np.abs(self._least_squares(knots[:-1], knots[1:])[2]).max(axis=1))

    def fit(
        self, firsts: Indices, lasts: Indices
    ) -> tuple[Points, Indices, Array, NDArray[np.bool_]]:
        """A cubic for each span, all their samples with their parameters, and which ones fail."""
        sizes = lasts - firsts
        heads, rows = np.cumsum(sizes) - sizes, np.arange(len(sizes)).repeat(sizes)
        samples = np.arange(len(rows)) + (firsts - heads)[rows]
        times, origins = self.times, self.rounded[firsts]
        targets = self.points[samples] - origins[rows]
        cubics = self._rounded_cubics(firsts, lasts)
        outside = self._pull_in(origins, cubics)

        def in_order(u: Array) -> Array:
            u[heads] = 0
            return np.asarray(np.maximum.accumulate(u + rows) - rows)

        # Lines come first, since they are short to write and every browser measures them alike.
        chords = cubics[:, 2]
        inverses = chords.conj() / (np.abs(chords) ** 2 + 1e-12)
        shares = in_order((targets * inverses[rows]).real.clip(0, 1))
        off_line = np.maximum.reduceat(np.abs(shares * chords[rows] - targets), heads)
        allowed = np.where(np.abs(chords) < _SHORT, self.tolerance, self.tolerance / 2)
        straight = (off_line < allowed) | (sizes < _FEWEST_STEPS)
        cubics[straight] = cubics[straight, 2:] * _THIRDS
        powers = _powers(cubics).repeat(sizes, axis=1)
        spans = np.maximum(times[lasts] - times[firsts], 1e-300)
        u = (times[samples] - times[firsts][rows]) / spans[rows]
        u = in_order(np.where(straight[rows], shares, _nearest(powers, u, targets)))

        # Half-way to the next sample too, or a cubic could make a detour between two.
        following = np.append(u[1:], 1)
        following[heads[1:] - 1] = 1
        halfway = _at(powers, (u + following) / 2) - targets - self.steps[samples] / 2
        errors = np.maximum(np.abs(_at(powers, u) - targets), np.abs(halfway))
        unfit = (outside | _doubles_back(cubics)) & ~straight
        failed = (np.maximum.reduceat(errors, heads) > self.tolerance) | unfit
        return cubics, samples, u, failed

    def _least_squares(self, firsts: Indices, lasts: Indices) -> tuple[Points, Array, Array]:
        """The best cubic for each span, the normal equations' matrix, and the errors left.

        Mostly the error across the path counts, since only that shows. The unknowns are x and y
        of the first control point, then of the second.
        """
        firsts, lasts, times = firsts[:, None], lasts[:, None], self.times
        samples = (firsts + (lasts - firsts) * _PROBES).astype(np.intp)
        u = (times[samples] - times[firsts]) / np.maximum(times[lasts] - times[firsts], 1e-300)
        chords = self.rounded[lasts] - self.rounded[firsts]
        bulges = self.points[samples] - self.rounded[firsts] - u * chords
        headings = self.steps[samples] + self.steps[np.maximum(samples - 1, firsts)]
        across = 1j * headings / (np.abs(headings) + 1e-12)
        directions = np.stack([across, _SLIDING * 1j * across], axis=1)
        weights = 3 * (u * (1 - u))[..., None] * np.stack([1 - u, u], axis=2)
        terms = (directions[..., None] * weights[:, None]).view(float).reshape(len(u), -1, 4)
        wanted = (bulges[:, None] * directions.conj()).real.reshape(len(u), -1, 1)
        transposed = terms.transpose(0, 2, 1)
        # The small extra term keeps a cubic straight where it has too few samples to say more.
        matrix = transposed @ terms + 1e-5 * np.eye(4)
        moves = np.linalg.solve(matrix, transposed @ wanted)
        cubics = chords * _THIRDS
        cubics.view(float)[:, :4] += moves[..., 0]
        return cubics, matrix, (terms @ moves - wanted)[..., 0]

    def _rounded_cubics(self, firsts: Indices, lasts: Indices) -> Points:
        """Of the ways to round each number up or down, some mostly slide along the path."""
        cubics, matrix, _ = self._least_squares(firsts, lasts)
        best = cubics.view(float)[:, None, :4]
        choices = (np.floor(best * self.grid) + _ROUNDINGS) / self.grid
        off = choices - best
        chosen = ((off @ matrix) * off).sum(axis=2).argmin(axis=1)
        best[:, 0] = choices[np.arange(len(best)), chosen]
        return cubics

    def _pull_in(self, origins: Points, cubics: Points) -> NDArray[np.bool_]:
        """Moves the control points of cubics that leave the box, and tells which still do."""
        parts = cubics.view(float).reshape(-1, 3, 2)
        low, high = self.box[:, None] - origins.view(float).reshape(-1, 2)
        rows, axes = np.nonzero((parts.min(axis=1) < low) | (parts.max(axis=1) > high))
        values = _at(_powers(parts[rows, :, axes])[..., None], _INSIDE)
        # Moving both control points by one step of the grid moves the curve by this much.
        step = 3 * _INSIDE * (1 - _INSIDE) / self.grid
        least = np.ceil(((low[rows, axes, None] - 0.01 - values) / step).max(axis=1))
        most = np.floor(((high[rows, axes, None] + 0.01 - values) / step).min(axis=1))
        parts[rows, :2, axes] += np.minimum(np.maximum(least, 0), most)[:, None] / self.grid
        outside = np.zeros(len(cubics), dtype=bool)
        outside[rows[least > most]] = True
        return outside


def _doubles_back(cubics: Points) -> NDArray[np.bool_]:
    """Which cubics go out and back along one line. Firefox misreports their length."""
    farthest = np.take_along_axis(cubics, np.abs(cubics).argmax(axis=1)[:, None], axis=1)
    shares = cubics / (farthest + 1e-12)
    is_thin = np.abs(shares.imag).max(axis=1) < 0.05
    return np.asarray(is_thin & (np.diff(shares.real, prepend=0) < -0.2).any(axis=1))


def _powers(cubics: NDArray[Any]) -> NDArray[Any]:
    """The coefficients of u, u² and u³."""
    first, second, end = cubics.T
    return np.array([3 * first, 3 * second - 6 * first, end + 3 * (first - second)])


def _at(powers: NDArray[Any], u: Array) -> NDArray[Any]:
    u = u.astype(powers.dtype)
    return np.asarray(u * (powers[0] + u * (powers[1] + u * powers[2])))


def _nearest(powers: Points, u: Array, targets: Points) -> Array:
    """Improves the parameters ``u`` by Gauss–Newton steps, damped for where a cubic turns back."""
    for _ in range(2):
        off, bend = targets - _at(powers, u), powers[1] + 3 * u * powers[2]
        slope = powers[0] + u * (powers[1] + bend)
        stiffness = slope.real**2 + slope.imag**2 + 2 * np.abs(off * bend) + 1e-9
        u = (u + (off * slope.conj()).real / stiffness).clip(0, 1)
    return u
