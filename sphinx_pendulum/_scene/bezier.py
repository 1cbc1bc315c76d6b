"""Fits few cubic Bézier curves to a sampled path.

A *cubic* is a row of three points: its two control points and its end, relative to its own start.
Its parameter u runs from 0 to 1. A *knot* is a sample at which two cubics meet, and a *span* is the
samples from one knot to the next. All spans are fitted at once, as the rows of arrays.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphinx_pendulum._arrays import Array, Flags, Indices, Points
from sphinx_pendulum._units.time_scale import time_scale

_FEWEST_STEPS = 4
"""A cubic over fewer steps could do anything between the samples, so it is made straight."""
_SHORT_CHORD = 6
"""A cubic shorter than this shows its error as a wiggle, where a line shows none."""
_WEIGHT_ALONG_PATH = 0.1
"""How much an error along the path counts, where one across it counts 1."""
_CHORDS_PER_CUBIC = 7
"""About how many straight lines one cubic replaces."""
_STRAIGHT_CUBIC = np.array([1 / 3, 2 / 3, 1])
"""The straight line from 0 to 1, as a cubic."""
_ROUNDINGS = np.array([*product((0, 1), repeat=4)])
"""All ways to round the four coordinates of two control points down (0) or up (1)."""
_FITTED_SHARES = np.linspace(0, 1, 18)[1:-1]
"""The shares of its span at which a cubic is fitted. It is checked at every sample."""
_INNER_PARAMETERS = np.linspace(0, 1, 130, dtype=np.float64)[1:-1]
"""The parameters at which a cubic is tested for leaving the box around the path."""


@dataclass(frozen=True, eq=False)
class Curve:
    """Joined cubics that stand for a stretch of a path."""

    start: complex
    cubics: Points
    """A row for each cubic: two control points and the end, relative to the cubic's own start."""

    @property
    def straight(self) -> list[bool]:
        """For each cubic, whether it is a plain line."""
        is_straight = (self.cubics == self.cubics[:, 2:] * _STRAIGHT_CUBIC).all(axis=1)
        return [*is_straight.tolist()]


@dataclass(frozen=True, eq=False)
class FittedPath:
    """The cubics for a whole path, rounded as they will be written.

    A *place* on it is the number of a cubic plus a parameter: 2.5 is the middle of the third.
    """

    knots: Indices
    """The samples at which the cubics meet, with the first and the last."""
    starts: Points
    """The point at which each cubic starts."""
    cubics: Points
    places: Array
    """The place that is nearest to each sample."""

    def curve(self, first: int, last: int) -> Curve:
        """Returns the cubics between the knots that have those numbers."""
        return Curve(complex(self.starts[first]), self.cubics[first:last])

    def at(self, places: Array) -> Points:
        """Returns the points at those places."""
        rows = np.minimum(places.astype(np.intp), len(self.cubics) - 1)
        relative = _evaluate(self._polynomials.take(rows, axis=1), places - rows)
        return np.asarray(self.starts[rows] + relative)

    @cached_property
    def _polynomials(self) -> Points:
        """The coefficients of u, u² and u³, with a column for each cubic."""
        return _as_polynomials(self.cubics)


def union(*index_lists: ArrayLike) -> Indices:
    """Returns each index that is in any of the lists once, in order.

    ``np.unique`` would import NumPy's masked arrays, which takes longer than a whole fit.
    """
    arrays = [np.asarray(indices, dtype=np.intp) for indices in index_lists]
    ordered = np.sort(np.concatenate(arrays))
    is_new = ordered[1:] != ordered[:-1]
    return np.concatenate([ordered[:1], ordered[1:][is_new]])


def fit_path(times: Array, points: Points, cuts: Indices, tolerance: float) -> FittedPath:
    """Returns cubics that stay within ``tolerance`` of the path, and inside the box around it.

    There is a knot at each of the ``cuts``, which must include the first and the last index.
    """
    path = _SampledPath(times, points, tolerance)
    knots = _choose_knots(path, union(cuts, path.corners()))

    # Each cubic is kept in the row of its first sample. A span that fails is halved and tried anew.
    cubics = np.empty((len(points), 3), complex)
    places = np.ones(len(points))
    firsts = knots[:-1]
    lasts = knots[1:]
    while len(firsts):
        attempt = path.fit_spans(firsts, lasts)
        cubics[firsts] = attempt.cubics
        places[attempt.samples] = attempt.parameters
        is_halved = attempt.has_failed & (lasts - firsts > 1)
        middles = (firsts + lasts)[is_halved] // 2
        firsts = union(firsts[is_halved], middles)
        lasts = union(middles, lasts[is_halved])
        knots = union(knots, middles)

    cubic_count = len(knots) - 1
    places[:-1] += np.arange(cubic_count).repeat(np.diff(knots))
    places[-1] = cubic_count
    return FittedPath(knots, path.rounded_points[knots[:-1]], cubics[knots[:-1]], places)


def _choose_knots(path: _SampledPath, fixed_knots: Indices) -> Indices:
    """Returns the fixed knots, and others between them that give all cubics a similar error."""
    knots = _spread_knots(fixed_knots, path.cubics_needed(), np.arange(len(path.points)))
    for _ in range(2):
        # The error grows with about the fifth power of the span. A third is kept for rounding.
        needed = np.maximum(1.5 * path.rough_errors(knots) / path.tolerance, 0.02) ** 0.2
        knots = _spread_knots(fixed_knots, np.append(0, np.cumsum(needed)), knots)
    return knots


def _spread_knots(fixed_knots: Indices, needed: Array, samples: Indices) -> Indices:
    """Returns knots that share out the need for cubics evenly between each two fixed knots.

    ``needed`` is the number of cubics that the path needs up to each of those ``samples``.
    """
    # The need must rise strictly, so that it can be inverted.
    needed = needed + 1e-9 * samples
    needed_at_fixed = np.interp(fixed_knots, samples, needed)
    numbers_of_fixed = np.append(0, np.cumsum(np.ceil(needed_at_fixed[1:] - needed_at_fixed[:-1])))
    all_numbers = np.arange(numbers_of_fixed[-1] + 1)
    needed_at_knots = np.interp(all_numbers, numbers_of_fixed, needed_at_fixed)
    return union(fixed_knots, np.rint(np.interp(needed_at_knots, needed, samples)))


class _Attempt(NamedTuple):
    """A cubic for each of some spans, and whether it will do."""

    cubics: Points
    samples: Indices
    """The samples of all those spans, each span without its last."""
    parameters: Array
    """The parameter at which its cubic is nearest to each of those samples."""
    has_failed: Flags


class _LeastSquares(NamedTuple):
    """The best cubic for each of some spans, before it is rounded."""

    cubics: Points
    matrices: Array
    """The matrix of each span's normal equations, which gives the cost of moving a control."""
    residuals: Array


class _SampledPath:
    """A path to be fitted. ``firsts`` and ``lasts`` are always the samples at the ends of spans."""

    def __init__(self, times: Array, points: Points, tolerance: float) -> None:
        self.times = times
        self.points = points
        self.tolerance = tolerance
        self.steps = points[1:] - points[:-1]
        self.rounded_points = np.round(points.view(float), 1).view(complex)
        # Control points are written as whole numbers, or in tenths if the tolerance is small.
        self.grid_lines_per_unit = 1 if tolerance >= 0.3 else 10
        x = self.rounded_points.real
        y = self.rounded_points.imag
        self.bounding_box = np.array([[x.min(), y.min()], [x.max(), y.max()]])

    def corners(self) -> Indices:
        """Returns the samples at which the velocity changes far more than it does nearby."""
        second = time_scale(float(np.ptp(self.times)) or 1)
        intervals = np.maximum(np.diff(self.times), 1e-12 * second)
        acceleration = np.abs(np.diff(self.steps / intervals)) / (intervals[:-1] + intervals[1:])
        padded = np.concatenate([[np.inf] * 2, acceleration, [np.inf] * 2])
        is_sudden = acceleration > 8 * np.minimum(padded[:-4], padded[4:])
        is_visible = acceleration * intervals[:-1] * intervals[1:] > self.tolerance / 2
        return np.flatnonzero(is_sudden & is_visible) + 1

    def cubics_needed(self) -> Array:
        """Returns a first guess, from how the path bends, at the cubics up to each sample."""
        turns = np.abs(np.angle(self.steps[1:] * self.steps[:-1].conj()))
        lengths = np.abs(self.steps)
        chords = np.sqrt(turns * np.minimum(lengths[1:], lengths[:-1]) / (8 * self.tolerance))
        return np.cumsum(np.concatenate([[0], chords / _CHORDS_PER_CUBIC, [0]]))

    def rough_errors(self, knots: Indices) -> Array:
        """Returns about how far the best cubic between each two knots is off."""
        residuals = self._least_squares(knots[:-1], knots[1:]).residuals
        return np.asarray(np.abs(residuals).max(axis=1))

    def fit_spans(self, firsts: Indices, lasts: Indices) -> _Attempt:
        """Returns a rounded cubic for each span, checked against all of the span's samples."""
        # The samples of all spans stand in one flat array, in which each span has an offset.
        sizes = lasts - firsts
        offsets = np.cumsum(sizes) - sizes
        span_of = np.arange(len(sizes)).repeat(sizes)
        samples = np.arange(len(span_of)) + (firsts - offsets)[span_of]
        starts = self.rounded_points[firsts]
        targets = self.points[samples] - starts[span_of]
        cubics = self._rounded_cubics(firsts, lasts)
        leaves_box = self._pull_into_box(starts, cubics)

        def in_order(u: Array) -> Array:
            """Returns the parameters so that, in each span, they start at 0 and never fall."""
            u[offsets] = 0
            return np.asarray(np.maximum.accumulate(u + span_of) - span_of)

        # Lines come first, since they are short to write and every browser measures them alike.
        chords = cubics[:, 2]
        inverse_chords = chords.conj() / (np.abs(chords) ** 2 + 1e-12)
        u_on_chord = in_order((targets * inverse_chords[span_of]).real.clip(0, 1))
        chord_errors = np.maximum.reduceat(np.abs(u_on_chord * chords[span_of] - targets), offsets)
        allowed = np.where(np.abs(chords) < _SHORT_CHORD, self.tolerance, self.tolerance / 2)
        is_straight = (chord_errors < allowed) | (sizes < _FEWEST_STEPS)
        cubics[is_straight] = cubics[is_straight, 2:] * _STRAIGHT_CUBIC

        polynomials = _as_polynomials(cubics).repeat(sizes, axis=1)
        durations = np.maximum(self.times[lasts] - self.times[firsts], 1e-300)
        u_by_time = (self.times[samples] - self.times[firsts][span_of]) / durations[span_of]
        u_on_cubic = _nearest_parameters(polynomials, u_by_time, targets)
        u = in_order(np.where(is_straight[span_of], u_on_chord, u_on_cubic))

        # The error counts half-way to the next sample too, or a cubic could make a detour there.
        next_u = np.append(u[1:], 1)
        next_u[offsets[1:] - 1] = 1
        off_at_samples = _evaluate(polynomials, u) - targets
        off_halfway = _evaluate(polynomials, (u + next_u) / 2) - targets - self.steps[samples] / 2
        errors = np.maximum(np.abs(off_at_samples), np.abs(off_halfway))
        is_too_far = np.maximum.reduceat(errors, offsets) > self.tolerance
        is_misshapen = (leaves_box | _doubles_back(cubics)) & ~is_straight
        return _Attempt(cubics, samples, u, is_too_far | is_misshapen)

    def _least_squares(self, firsts: Indices, lasts: Indices) -> _LeastSquares:
        """Returns the best cubic for each span.

        The unknowns are how far the control points lie from those of a straight line: x and y of
        the first, then of the second. Mostly the error across the path counts, since only it shows.
        """
        times = self.times
        span_count = len(firsts)
        firsts = firsts[:, None]
        lasts = lasts[:, None]
        samples = (firsts + (lasts - firsts) * _FITTED_SHARES).astype(np.intp)
        u = (times[samples] - times[firsts]) / np.maximum(times[lasts] - times[firsts], 1e-300)
        chords = self.rounded_points[lasts] - self.rounded_points[firsts]
        off_chord = self.points[samples] - self.rounded_points[firsts] - u * chords

        # Each sample gives two equations: one across the path, and a weaker one along it.
        tangents = self.steps[samples] + self.steps[np.maximum(samples - 1, firsts)]
        normals = 1j * tangents / (np.abs(tangents) + 1e-12)
        directions = np.stack([normals, _WEIGHT_ALONG_PATH * 1j * normals], axis=1)
        bernstein = 3 * (u * (1 - u))[..., None] * np.stack([1 - u, u], axis=2)
        design = (directions[..., None] * bernstein[:, None]).view(float).reshape(span_count, -1, 4)
        wanted = (off_chord[:, None] * directions.conj()).real.reshape(span_count, -1, 1)

        transposed = design.transpose(0, 2, 1)
        # The small extra term keeps a cubic straight where it has too few samples to say more.
        matrices = transposed @ design + 1e-5 * np.eye(4)
        moves = np.linalg.solve(matrices, transposed @ wanted)
        cubics = chords * _STRAIGHT_CUBIC
        cubics.view(float)[:, :4] += moves[..., 0]
        return _LeastSquares(cubics, matrices, (design @ moves - wanted)[..., 0])

    def _rounded_cubics(self, firsts: Indices, lasts: Indices) -> Points:
        """Returns the best cubics, with each coordinate rounded up or down as costs least.

        That beats rounding to the nearest, since some roundings mostly slide along the path.
        """
        cubics, matrices, _ = self._least_squares(firsts, lasts)
        grid = self.grid_lines_per_unit
        # This is a view, so that setting it changes the cubics.
        controls = cubics.view(float)[:, None, :4]
        candidates = (np.floor(controls * grid) + _ROUNDINGS) / grid
        moves = candidates - controls
        costs = ((moves @ matrices) * moves).sum(axis=2)
        controls[:, 0] = candidates[np.arange(len(cubics)), costs.argmin(axis=1)]
        return cubics

    def _pull_into_box(self, starts: Points, cubics: Points) -> Flags:
        """Moves the control points of cubics that leave the box, and returns which still do."""
        grid = self.grid_lines_per_unit
        # This view of the cubics is indexed by cubic, point and axis.
        coordinates = cubics.view(float).reshape(-1, 3, 2)
        low, high = self.bounding_box[:, None] - starts.view(float).reshape(-1, 2)
        rows, axes = np.nonzero((coordinates.min(axis=1) < low) | (coordinates.max(axis=1) > high))
        u = _INNER_PARAMETERS
        values = _evaluate(_as_polynomials(coordinates[rows, :, axes])[..., None], u)
        # Moving both control points by one step of the grid moves the curve by this much.
        effect = 3 * u * (1 - u) / grid
        least_steps = np.ceil(((low[rows, axes, None] - 0.01 - values) / effect).max(axis=1))
        most_steps = np.floor(((high[rows, axes, None] + 0.01 - values) / effect).min(axis=1))
        steps = np.minimum(np.maximum(least_steps, 0), most_steps)
        coordinates[rows, :2, axes] += steps[:, None] / grid
        leaves_box = np.zeros(len(cubics), dtype=bool)
        leaves_box[rows[least_steps > most_steps]] = True
        return leaves_box


def _doubles_back(cubics: Points) -> Flags:
    """Returns which cubics go out and back along one line. Firefox misreports their length."""
    farthest = np.take_along_axis(cubics, np.abs(cubics).argmax(axis=1)[:, None], axis=1)
    # The cubic is turned and scaled so that its farthest point is at 1.
    normalised = cubics / (farthest + 1e-12)
    is_thin = np.abs(normalised.imag).max(axis=1) < 0.05
    goes_back = (np.diff(normalised.real, prepend=0) < -0.2).any(axis=1)
    return np.asarray(is_thin & goes_back)


def _as_polynomials(cubics: NDArray[Any]) -> NDArray[Any]:
    """Returns the coefficients of u, u² and u³ as rows, for cubics of points or of coordinates."""
    first, second, end = cubics.T
    return np.array([3 * first, 3 * second - 6 * first, end + 3 * (first - second)])


def _evaluate(polynomials: NDArray[Any], u: Array) -> NDArray[Any]:
    """Returns the value of each polynomial at its parameter."""
    linear, quadratic, cubic = polynomials
    u = u.astype(polynomials.dtype)
    return np.asarray(u * (linear + u * (quadratic + u * cubic)))


def _nearest_parameters(polynomials: Points, u: Array, targets: Points) -> Array:
    """Returns the parameters at which the cubics pass their targets, from the guesses ``u``.

    It takes two Gauss–Newton steps, which are damped where a cubic turns back.
    """
    linear, quadratic, cubic = polynomials
    for _ in range(2):
        miss = targets - _evaluate(polynomials, u)
        half_acceleration = quadratic + 3 * u * cubic
        velocity = linear + u * (quadratic + half_acceleration)
        damped_norm = (
            velocity.real**2 + velocity.imag**2 + 2 * np.abs(miss * half_acceleration) + 1e-9
        )
        u = (u + (miss * velocity.conj()).real / damped_norm).clip(0, 1)
    return u
