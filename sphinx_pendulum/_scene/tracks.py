"""Numbers that change with time, as few keyframes as a given error allows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_MOST_EVEN = 200_000
PHASE_DECIMALS = 8
_SPIKY = 100
"""Keyframes a second beyond which uneven ones may be cheaper."""
_COST_OF_A_TIME = 3


@dataclass(frozen=True, eq=False)
class Track:
    """Keyframes joined by straight lines."""

    values: Array
    decimals: int
    """``values`` are already rounded to this many."""
    phases: Array | None = None
    """Each keyframe's share of the run, from 0 to 1. None means evenly spaced."""

    def at(self, phase: float) -> float:
        phases = np.linspace(0, 1, len(self.values)) if self.phases is None else self.phases
        return float(np.interp(phase, phases, self.values))


Value = float | Track


def value_at(value: Value, phase: float) -> float:
    return value.at(phase) if isinstance(value, Track) else value


def keyed(keyframes: Sequence[tuple[float, float]]) -> Track:
    """A track through (phase, value) pairs, which may reach beyond the run."""
    phases, values = np.array(keyframes).T
    inside = (phases > 0) & (phases < 1)
    first, last = np.interp((0, 1), phases, values)
    return Track(
        np.round([first, *values[inside], last], 2),
        decimals=2,
        phases=np.round([0, *phases[inside], 1], 6),
    )


def switched(times: Array, on: NDArray[np.bool_]) -> Value:
    """1 where ``on`` holds and 0 elsewhere, changing between two samples."""
    changes = np.flatnonzero(np.diff(on))
    around = np.column_stack([changes, changes + 1]).ravel()
    if not len(around):
        return float(on[0])
    return keyed(list(zip(times[around] / times[-1], on[around], strict=True)))


def fit(times: Array, values: Array, tolerance: float) -> Value:
    if np.ptp(values) < tolerance / 4:
        return float(values[0])
    return fit_together(times, [values], [1], tolerance)[0]


def fit_together(
    times: Array,
    columns: Sequence[Array],
    levers: Sequence[float],
    tolerance: float,
    grain: int = 1,
) -> list[Track]:
    """Tracks with the same keyframes, whose errors times ``levers`` sum to ``tolerance``.

    They are even unless the motion is spiky, since a list of times costs more than the values.
    A ``grain``
    of 2 or 5 allows only its multiples as the last digit, which compresses better.
    """
    duration = float(times[-1])
    decimals = max(0, math.ceil(math.log10(grain * max(sum(levers), 1e-9) / (1.1 * tolerance))))
    count, uneven = 1, None
    while True:
        knots = np.linspace(0, duration, count + 1)
        keyframes, at_samples, at_knots = [], np.zeros(len(times)), np.zeros(count + 1)
        for column, lever in zip(columns, levers, strict=True):
            exact = np.interp(knots, times, column)
            sag = np.interp(knots[1:] - duration / count / 2, times, column)
            sag -= (exact[:-1] + exact[1:]) / 2
            # Moving keyframes half-way into the bend halves the worst error.
            values = exact + np.pad((sag[:-1] + sag[1:]) / 4, 1)
            values = grain * np.round(values / grain, decimals)
            keyframes.append(values)
            at_samples += lever * np.abs(np.interp(times, knots, values) - column)
            at_knots += lever * np.abs(values - exact)
        excess = max(at_samples.max(), at_knots.max()) / tolerance
        if excess <= 1:
            return [Track(values, decimals) for values in keyframes]
        count = math.ceil(count * min(max(excess**0.5, 1.03), 16))
        if count > max(_SPIKY * duration, 2000):
            uneven = uneven or _fit_unevenly(times, columns, levers, tolerance, decimals)
            if count > min(_COST_OF_A_TIME * len(uneven[0].values), _MOST_EVEN):
                return uneven


def _fit_unevenly(
    times: Array, columns: Sequence[Array], levers: Sequence[float], tolerance: float, decimals: int
) -> list[Track]:
    """Makes the worst sample of each stretch a keyframe, until all are close enough."""
    phases = np.round(times / times[-1], PHASE_DECIMALS)
    rounded = [np.round(column, decimals) for column in columns]
    chosen = np.array([0, len(times) - 1])
    while True:
        error = np.sum(
            [
                lever * np.abs(np.interp(phases, phases[chosen], values[chosen]) - column)
                for column, values, lever in zip(columns, rounded, levers, strict=True)
            ],
            axis=0,
        )
        error[chosen] = 0
        worst = np.maximum.reduceat(error, chosen[:-1]).repeat(np.diff(chosen))
        more = np.flatnonzero((error[:-1] == worst) & (worst > tolerance))
        if not len(more):
            return [Track(values[chosen], decimals, phases[chosen]) for values in rounded]
        # Long stretches are halved too, or a repeating motion would take a round per swing.
        stretch = np.searchsorted(chosen, more)
        long = chosen[stretch] - chosen[stretch - 1] > 500
        chosen = np.unique(
            np.concatenate([chosen, more, (chosen[stretch] + chosen[stretch - 1])[long] // 2])
        )
