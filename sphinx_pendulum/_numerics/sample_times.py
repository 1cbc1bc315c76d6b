"""Chooses the times at which a motion is sampled, so that linear interpolation is accurate.

A gap is the interval between two samples, and a chord is the straight line across it. A row holds
the values of one quantity over time. A jump is a discontinuity, which has a sample on each side.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.trajectory import jump_gaps
from sphinx_pendulum._units.time_scale import LONGEST_USUAL, nominal_seconds, time_scale

ROWS_PER_SECOND = 100
"""A run of a usual duration is sampled at least this often, which gives its table round times."""
FEWEST_SAMPLES = 400
"""Even a short run has this many samples."""
OFF_MIDDLE = 0.414
"""A chord's error is measured at this fraction of its gap. The middle would not do, since a sine
wave with whole periods in the gap can cross the chord there."""
_SAMPLING_ERROR = 2e-4
"""A straight line between two samples may stray by this share of the motion's size."""
_MOST_REFINEMENTS = 3
"""The gaps are measured and subdivided at most this many times."""
_MOST_PARTS = 12
"""One refinement divides a gap between samples into at most this many parts."""


def row_rate(duration: float) -> float:
    """Returns how many rows of its table a run of that duration has in each unit of time."""
    return ROWS_PER_SECOND / time_scale(duration)


def row_count(duration: float) -> int:
    """Returns how many rows the table of such a run has after its first."""
    return round(ROWS_PER_SECOND * nominal_seconds(duration))


def even_rate(duration: float) -> float:
    """Returns the least multiple of the ``row_rate`` that gives a run ``FEWEST_SAMPLES``."""
    multiple = math.ceil(FEWEST_SAMPLES / ROWS_PER_SECOND / nominal_seconds(duration))
    return row_rate(duration) * multiple


def even_times(duration: float, rate: float) -> Array:
    """Returns ``rate`` times for each unit of time from 0 on, and then the duration itself."""
    return np.append(np.arange(math.ceil(duration * rate - 1e-6)) / rate, duration)


def sample_times(steps: Array, acceleration: Array, duration: float) -> Array:
    """Returns the time of each row and the end, with more times where the motion bends.

    ``acceleration`` is the motion's acceleration over its size, in 1/s², at the times of the
    integrator's ``steps``. Chords between the samples then stray a small fraction of a pixel. The
    steps may end before the ``duration``, when only the start of a run is integrated to estimate
    its cost. Raises ``SetupError`` if the whole duration would need too many samples.
    """
    edges = even_times(float(steps[-1]), row_rate(duration))
    at_edges = np.interp(edges, steps, acceleration)
    peaks = np.maximum(at_edges[:-1], at_edges[1:])
    np.maximum.at(peaks, np.searchsorted(edges[1:], steps), acceleration)
    # A chord over the time h strays by a·h²/8 from a motion with the acceleration a.
    rates = np.maximum(np.sqrt(peaks / (8 * _SAMPLING_ERROR)), FEWEST_SAMPLES / duration)
    parts = np.ceil(rates * np.diff(edges))
    budget.check_steps(duration, parts.sum() * duration / steps[-1], budget.SAMPLES, "samples")
    return subdivided(edges, parts)


def refined_times(
    duration: float, rows_at: Callable[[Array], Array], allowed: int, jump_times: Array
) -> Array:
    """Returns sample times for the rows that ``rows_at`` gives, including the ``jump_times``."""
    times = np.union1d(even_times(duration, even_rate(duration)), jump_times)
    return refined(times, rows_at, allowed)


def refined(
    times: Array, rows_at: Callable[[Array], Array], allowed: int, error: float = _SAMPLING_ERROR
) -> Array:
    """Returns the times with more between them, until straight lines follow the rows.

    ``rows_at`` returns a row of values for each quantity, and ``error`` is relative to each row's
    range. Raises ``SetupError`` if that needs more than ``allowed`` samples.
    """
    duration = float(times[-1])

    def finite_rows_at(wanted: Array) -> Array:
        return np.asarray(np.nan_to_num(rows_at(wanted), posinf=0, neginf=0))

    noise = _rounding_noise(finite_rows_at, duration)
    for _ in range(_MOST_REFINEMENTS):
        chord_errors = _chord_errors(finite_rows_at, times, noise)
        # A chord's error falls with the square of its length.
        parts = np.ceil(np.sqrt(2 * chord_errors / error)).clip(1, _MOST_PARTS)
        parts[jump_gaps(times)] = 1
        budget.check_steps(duration, parts.sum(), allowed, "samples")
        times = subdivided(times, parts)
        if parts.max() < _MOST_PARTS:
            break
    return times


def _rounding_noise(rows_at: Callable[[Array], Array], duration: float) -> Array:
    """Returns a column that says how much each row changes through rounding alone."""
    times = np.linspace(0.01, 0.99, 64) * duration
    # So slight a change of the time shows nothing but the noise.
    just_later = times + 1e-14 * duration
    before, after = np.hsplit(rows_at(np.append(times, just_later)), 2)
    return np.asarray(np.abs(after - before).max(axis=1, keepdims=True))


def _chord_errors(rows_at: Callable[[Array], Array], times: Array, noise: Array) -> Array:
    """Returns for each gap the most that a row strays from a straight line, over its range."""
    rows = rows_at(times)
    probed = rows_at(times[:-1] + OFF_MIDDLE * np.diff(times))
    with np.errstate(all="ignore"):
        ranges = np.ptp(np.hstack([rows, probed]), axis=1, keepdims=True)
        # Each range has a floor, so that a row of pure rounding noise does not ask for more
        # samples.
        least_range = 1e-6 * ranges.max() + 1e-11
        least_range = np.where(noise > 0, np.minimum(least_range, 1e10 * noise), least_range)
        ranges = np.maximum(ranges, least_range) + 1e-6 * np.abs(rows[:, :1])
        on_chords = rows[:, :-1] + OFF_MIDDLE * np.diff(rows)
        errors = np.abs(on_chords - probed) / ranges
    return np.asarray(errors.max(axis=0))


def subdivided(times: Array, parts: Array) -> Array:
    """Returns the times with each gap divided evenly into its number of ``parts``."""
    new_numbers = np.append(0, np.cumsum(parts))
    return np.asarray(np.interp(np.arange(new_numbers[-1] + 1), new_numbers, times))


def shown_until(end: float) -> float:
    """Returns the end of a run rounded up, so that the clock stops at a round time.

    That is the next hundredth of a second, or a time with two digits for a very short run and with
    three for a very long one.
    """
    if end > LONGEST_USUAL:
        step = 10.0 ** (math.floor(math.log10(end)) - 2)
        return math.ceil(end / step - 1e-9) * step
    rate = ROWS_PER_SECOND if end > 0.1 else 10 ** (1 - math.floor(math.log10(end)))
    return math.ceil(end * rate - 1e-9) / rate


def held_until(duration: float, times: Array, values: Array) -> tuple[Array, Array]:
    """Returns times up to ``duration``, and the values with their last ones kept until then."""
    later = even_times(duration, row_rate(duration))
    later = later[later > times[-1] * (1 + 1e-9)]
    padding = [(0, 0)] * (values.ndim - 1) + [(0, len(later))]
    return np.append(times, later), np.pad(values, padding, "edge")
