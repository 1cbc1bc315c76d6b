"""The result of an integration: numbers only."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._numerics import budget

Array = NDArray[np.float64]

ROWS_PER_SECOND = 100
RELIABLE_WITHIN = 0.01
"""A path is reliable while a finer run stays this close, relative to the system's size."""

_SAMPLING_ERROR = 1.5e-4
FEWEST_SAMPLES = 400


@dataclass(frozen=True, eq=False)
class Run:
    times: Array
    """From ``sample_times``."""
    series: Mapping[str, Array]
    """Named quantities in SI."""
    energy_drift: float
    reliable_until: float | None
    """None if the whole run holds."""
    facts: Mapping[str, float] = field(default_factory=dict)
    """Other measurements of the run."""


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
    if (needed := parts.sum() * duration / steps[-1]) > budget.SAMPLES:
        raise budget.too_much_work(duration, needed, budget.SAMPLES, "samples")
    ends = np.append(0, np.cumsum(parts))
    return np.asarray(np.interp(np.arange(ends[-1] + 1), ends, edges))


def first_parting(times: Array, distance: Array) -> float | None:
    """When ``distance``, relative to the system's size, first passes ``RELIABLE_WITHIN``."""
    apart = np.flatnonzero(distance > RELIABLE_WITHIN)
    if not len(apart):
        return None
    around = slice(max(apart[0] - 1, 0), apart[0] + 1)
    return float(np.interp(RELIABLE_WITHIN, distance[around], times[around]))
