"""Finds the first instant in a step at which any of many functions, the guards, reaches zero.

A guard may rise above zero and fall again within one step, as the depth of a ball that grazes a
dome does. So the guards are tried all along the step.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array

GuardsAt = Callable[[Array], Array]
"""From times within a step, this returns a row of values for each guard."""

_EVEN_SHARES = np.linspace(0, 1, 33)
_SMALL_SHARES = np.logspace(-10, -2, 17)
"""Just after an event, the next may follow far sooner than a step ends, as a low bounce does."""
_AROUND_AN_ESTIMATE = np.append(-np.logspace(-12, -2, 11), np.logspace(-12, -2, 11))
_PRECISION = 1e-12
"""An event is located to this share of its step."""


class Crossing(NamedTuple):
    """Two close times, between which the guard of that number reaches zero."""

    early: float
    late: float
    guard: int


def first_crossing(guards_at: GuardsAt, begin: float, end: float) -> Crossing | None:
    """Returns the first instant at which a guard is 0 or more, if there is one."""
    length = end - begin
    times = begin + length * np.append(_EVEN_SHARES, _SMALL_SHARES)
    values = guards_at(times)
    peaks = begin + length * _suspect_peaks(values[:, : len(_EVEN_SHARES)])
    if len(peaks):
        times = np.append(times, peaks)
        values = np.hstack([values, guards_at(peaks)])
    has_fired = (values >= 0).any(axis=0) & (times > begin)
    if not has_fired.any():
        return None
    precision = max(_PRECISION * length, 4 * math.ulp(end))
    early = begin
    late = end
    guard = 0
    while has_fired.any():
        first = np.flatnonzero(has_fired)[times[has_fired].argmin()]
        last_quiet = np.where(times < times[first], times, -np.inf).argmax()
        early = float(times[last_quiet])
        late = float(times[first])
        guard = int(np.argmax(values[:, first] >= 0))
        if late - early <= precision:
            break
        times = early + (late - early) * _shares_to_try(values[:, last_quiet], values[:, first])
        values = guards_at(times)
        has_fired = (values >= 0).any(axis=0) & (times > early)
    # The margin ensures that the guard has also fired on the true step, which rounds differently.
    return Crossing(early, min(max(late, early + precision), end), guard)


def _suspect_peaks(values: Array) -> Array:
    """Returns the shares of the step at which a guard may reach 0 between its evenly spaced values.

    These are the peaks of the parabolas through each three values, where those come close to 0.
    """
    with np.errstate(all="ignore"):
        middle = values[:, 1:-1]
        slope = (values[:, 2:] - values[:, :-2]) / 2
        bend = 2 * middle - values[:, 2:] - values[:, :-2]
        offset = slope / bend
        is_suspect = (bend > 0) & (np.abs(offset) < 1) & (middle + slope * offset / 2 > -bend / 10)
    shares = _EVEN_SHARES[1:-1] + offset * _EVEN_SHARES[1]
    return np.asarray(shares[is_suspect])


def _shares_to_try(quiet: Array, fired: Array) -> Array:
    """Returns shares of a bracket: even ones, and many near where a straight line crosses zero."""
    crosses = (quiet < 0) & (fired >= 0)
    with np.errstate(all="ignore"):
        estimates = quiet[crosses] / (quiet[crosses] - fired[crosses])
    near = np.nan_to_num(estimates.min(initial=1)) + _AROUND_AN_ESTIMATE
    return np.append(_EVEN_SHARES, near[(near > 0) & (near < 1)])
