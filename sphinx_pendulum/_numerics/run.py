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
FEWEST_SAMPLES = 400
_SAMPLING_ERROR = 2e-4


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
