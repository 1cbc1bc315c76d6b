"""The result of an integration: numbers only."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._numerics import budget

Array = NDArray[np.float64]

ROWS_PER_SECOND = 100
FEWEST_SAMPLES = 400
_SAMPLING_ERROR = 2e-4
_REFINEMENTS, _MOST_PARTS, _OFF_MIDDLE = 3, 12, 0.414


@dataclass(frozen=True, eq=False)
class Run:
    """The samples of an integration, and what was measured on them. The cache keeps these."""

    times: Array
    """At least every hundredth of a second, for a run that is shown."""
    states: Array
    """One row for each component, one column for each time."""
    energy_drift: float | None = None
    """None for a model without an energy."""
    reliable_until: float | None = None
    """None if the whole run holds."""
    facts: Mapping[str, float] = field(default_factory=dict)
    """Other measurements, by name."""


def even_times(duration: float, rate: float) -> Array:
    """``rate`` times a second, and the end."""
    return np.append(np.arange(math.ceil(duration * rate - 1e-6)) / rate, duration)


def sample_times(steps: Array, acceleration: Array, duration: float) -> Array:
    """Every hundredth of a second and the end, with more times where the motion is violent.

    Straight lines between the samples stray a small fraction of a pixel from a motion that
    has that ``acceleration``, in picture radii per s², at the integrator's ``steps``.
    These may stop short of the ``duration``, for a trial.
    """
    edges = even_times(float(steps[-1]), ROWS_PER_SECOND)
    at_edges = np.interp(edges, steps, acceleration)
    peaks = np.maximum(at_edges[:-1], at_edges[1:])
    np.maximum.at(peaks, np.searchsorted(edges[1:], steps), acceleration)
    rates = np.maximum(np.sqrt(peaks / (8 * _SAMPLING_ERROR)), FEWEST_SAMPLES / duration)
    parts = np.ceil(rates * np.diff(edges))
    budget.check_steps(duration, parts.sum() * duration / steps[-1], budget.SAMPLES, "samples")
    ends = np.append(0, np.cumsum(parts))
    return np.asarray(np.interp(np.arange(ends[-1] + 1), ends, edges))


def refined_times(duration: float, rows_at: Callable[[Array], Array], allowed: int) -> Array:
    """As ``sample_times``, for any quantities that ``rows_at`` gives at times.

    Each gap is probed off its middle, where a wave that fits the gap would hide.
    """
    rate = ROWS_PER_SECOND * math.ceil(FEWEST_SAMPLES / ROWS_PER_SECOND / duration)
    times = even_times(duration, min(rate, 1e6))
    for _ in range(_REFINEMENTS):
        rows, probed = rows_at(times), rows_at(times[:-1] + _OFF_MIDDLE * np.diff(times))
        with np.errstate(all="ignore"):
            rows, probed = (np.where(np.isfinite(part), part, 0) for part in (rows, probed))
            ranges = np.ptp(np.hstack([rows, probed]), axis=1, keepdims=True)
            # A row that holds only noise must not count.
            ranges = ranges.clip(1e-6 * ranges.max() + 1e-11) + 1e-6 * np.abs(rows[:, :1])
            off = np.abs(rows[:, :-1] + _OFF_MIDDLE * np.diff(rows) - probed) / ranges
        parts = np.ceil(np.sqrt(2 * off.max(axis=0) / _SAMPLING_ERROR)).clip(1, _MOST_PARTS)
        budget.check_steps(duration, parts.sum(), allowed, "samples")
        ends = np.append(0, np.cumsum(parts))
        times = np.interp(np.arange(ends[-1] + 1), ends, times)
        if parts.max() < _MOST_PARTS:
            break
    return times


def shown_until(end: float) -> float:
    """The next hundredth, so that the clock and the last row of the CSV have a round time."""
    rate = ROWS_PER_SECOND if end > 0.1 else 10 ** (1 - math.floor(math.log10(end)))
    return math.ceil(end * rate - 1e-9) / rate


def held_until(duration: float, run: Run) -> Run:
    """A run that ends early, with its last state kept until ``duration``."""
    later = even_times(duration, ROWS_PER_SECOND)
    later = later[later > run.times[-1] * (1 + 1e-9)]
    states = np.pad(run.states, ((0, 0), (0, len(later))), "edge")
    return replace(run, times=np.append(run.times, later), states=states)
