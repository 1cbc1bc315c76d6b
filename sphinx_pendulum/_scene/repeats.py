"""Chooses the number of even keyframes with which a periodic motion repeats its numbers.

Such repeats compress to nearly nothing, which is worth some more keyframes.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array

_FEWEST_CYCLES = 4
_MOST_GROWTH = 1.35
"""The number of keyframes may grow by this factor."""
_CYCLES_PER_REPEAT = np.arange(1, 5)[:, None]
_SLIP_THAT_SPOILS = 0.03
"""Keyframes that slip by this share of a step from one repeat to the next hardly ever match."""


def repeating_steps(times: Array, values: Array, tolerance: float, least: int) -> int:
    """Returns the number of steps, from ``least`` on, that is likely to compress best."""
    cycles = _count_cycles(times, values, tolerance)
    if cycles < _FEWEST_CYCLES:
        return least
    steps = np.arange(least, int(_MOST_GROWTH * least) + 1)
    steps_per_repeat = _CYCLES_PER_REPEAT * steps / cycles
    slips = np.abs(steps_per_repeat - np.rint(steps_per_repeat))
    new_share = np.minimum(_CYCLES_PER_REPEAT / cycles + slips / _SLIP_THAT_SPOILS, 1)
    return int(steps[(steps * new_share.min(axis=0)).argmin()])


def _count_cycles(times: Array, values: Array, tolerance: float) -> float:
    """Returns the run's duration in periods, or 0 unless its second half repeats."""
    half = len(times) // 2
    later_times = times[half:]
    excess = values[half:] - (values[half:].min() + values[half:].max()) / 2
    rises = np.flatnonzero((excess[:-1] < 0) & (excess[1:] >= 0))
    if len(rises) < 2:
        return 0
    shares = excess[rises] / (excess[rises] - excess[rises + 1])
    crossings = later_times[rises] + shares * (later_times[rises + 1] - later_times[rises])
    period = (crossings[-1] - crossings[0]) / (len(crossings) - 1)
    drift = np.interp(later_times - period, times, values) - values[half:]
    return float(times[-1] / period) if np.abs(drift).max() < 2 * tolerance else 0
