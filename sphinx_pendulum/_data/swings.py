"""Estimates how long a swing takes, and how many measured rows fall within one.

A swing is one full oscillation, there and back. A fit needs its length to choose how much of the
data to begin with, and to notice rows that are too far apart to show the motion.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from sphinx_pendulum._analysis.spectrum import spectrum
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._data.comparison import Comparison
from sphinx_pendulum._model.measurements import Column
from sphinx_pendulum._model.variables import Variables

FEWEST_ROWS = 3
"""A swing needs this many rows. With fewer, a swing up to twice as fast fits them too
(aliasing)."""
_FEWEST_ROWS_FOR_A_SPECTRUM = 9
"""With fewer rows than this, no period is sought in the data."""
_LEAST_SWING = 0.1
"""A wiggle that covers less than this share of the whole range is not counted as a swing."""


def measured_period(data: Comparison) -> float:
    """Returns the period of the strongest swing in the data, or half their time if none shows."""
    has_enough_rows = len(data.times) >= _FEWEST_ROWS_FOR_A_SPECTRUM
    peaks = spectrum(data.times, data.values).peaks if has_enough_rows else []
    if not peaks:
        return float(data.times[-1]) / 2
    strongest_frequency, _amplitude = max(peaks, key=lambda peak: peak[1])
    return math.tau / strongest_frequency


def rows_per_swing(columns: Mapping[str, Column], variables: Variables) -> float:
    """Returns how many rows fall within a swing of the model, in the column that has the most.

    The result is infinite if nothing swings.
    """
    counts = []
    for name, column in columns.items():
        time_steps = np.diff(np.unique(column.times))
        period = _period_from_turning_points(variables["t"].values, variables.find(name).values)
        if period and len(time_steps):
            counts.append(period / float(np.median(time_steps)))
    return max(counts, default=math.inf)


def _period_from_turning_points(times: Array, values: Array) -> float | None:
    """Returns twice the median time between turning points, or None for under two swings."""
    changes = np.diff(values)
    moving_samples = np.flatnonzero(changes)
    is_rising = changes[moving_samples] > 0
    turning_points = moving_samples[1:][is_rising[1:] != is_rising[:-1]]
    is_wide = np.abs(np.diff(values[turning_points])) > _LEAST_SWING * np.ptp(values)
    half_periods = np.diff(times[turning_points])[is_wide]
    return 2 * float(np.median(half_periods)) if len(half_periods) >= 3 else None
