"""Numbers that change with time, as few keyframes as a given error allows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
_Levers = Sequence[NDArray[Any]]
"""For each column and sample, how far and which way an error of 1 moves the picture."""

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
    return _fit(times, [values], [np.ones(len(times))], tolerance, grain=1)[0]


def fit_jointed(
    times: Array, angles: Sequence[Array], rods: Sequence[float], tolerance: float, grain: int = 1
) -> list[Track]:
    """The absolute ``angles``, in degrees, of a chain of rods, so that each joint stays true.

    A ``grain`` of 2 allows only even last digits, which compresses better.
    """
    levers = [
        math.radians(rod) * np.exp(1j * np.radians(angle))
        for rod, angle in zip(rods, angles, strict=True)
    ]
    return _fit(times, angles, levers, tolerance, grain)


def _fit(
    times: Array, columns: Sequence[Array], levers: _Levers, tolerance: float, grain: int
) -> list[Track]:
    """Tracks with the same keyframes.

    These are even unless the motion is spiky, since a list of times costs more than the values.
    """
    duration, reach = float(times[-1]), sum(abs(lever[0]) for lever in levers)
    decimals = max(0, math.ceil(math.log10(grain * max(reach, 1e-9) / (1.1 * tolerance))))
    count, uneven = 1, None
    while True:
        knots = np.linspace(0, duration, count + 1)
        keyframes, at_samples, at_knots = [], [], []
        for column in columns:
            exact = np.interp(knots, times, column)
            sag = np.interp(knots[1:] - duration / count / 2, times, column)
            sag -= (exact[:-1] + exact[1:]) / 2
            # Moving keyframes half-way into the bend halves the worst error.
            values = exact + np.concatenate([[0], (sag[:-1] + sag[1:]) / 4, [0]])
            keyframes.append(values := grain * np.round(values / grain, decimals))
            at_samples.append(np.interp(times, knots, values) - column)
            at_knots.append(values - exact)
        nearest = np.searchsorted(times, knots).clip(0, len(times) - 1)
        errors = _error(at_samples, levers), _error(at_knots, [lever[nearest] for lever in levers])
        if (excess := max(error.max() for error in errors) / tolerance) <= 1:
            return [Track(values, decimals) for values in keyframes]
        count = math.ceil(count * min(max(excess**0.4, 1.02), 16))
        if count > max(_SPIKY * duration, 2000):
            uneven = uneven or _fit_unevenly(times, columns, levers, tolerance, decimals)
            if count > min(_COST_OF_A_TIME * len(uneven[0].values), _MOST_EVEN):
                return uneven


def _error(deviations: Sequence[Array], levers: _Levers) -> Array:
    """At each sample, how far the worst joint is off."""
    joints = accumulate(lever * off for lever, off in zip(levers, deviations, strict=True))
    return np.asarray(reduce(np.maximum, map(np.abs, joints)))


def _fit_unevenly(
    times: Array, columns: Sequence[Array], levers: _Levers, tolerance: float, decimals: int
) -> list[Track]:
    """Makes the worst sample of each stretch a keyframe, until all are close enough."""
    phases = np.round(times / times[-1], PHASE_DECIMALS)
    rounded = [np.round(column, decimals) for column in columns]
    chosen = np.array([0, len(times) - 1])
    while True:
        shown = (np.interp(phases, phases[chosen], values[chosen]) for values in rounded)
        error = _error([a - b for a, b in zip(shown, columns, strict=True)], levers)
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
