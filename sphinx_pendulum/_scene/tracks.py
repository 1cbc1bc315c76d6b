"""Numbers that change with time, as few keyframes as a given error allows."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._scene.bands import PHASE_DECIMALS, Band

Array = NDArray[np.float64]
_Levers = Sequence[NDArray[Any]]
"""For each column and sample, how far and which way an error of 1 moves the picture."""

_MOST_EVEN = 200_000
_SPIKY = 100
"""Keyframes a second beyond which uneven ones may be cheaper."""
_COST_OF_A_TIME = 3
_COST_OF_A_ROUND_TIME = 2.1
"""How many even keyframes take the room of an uneven one, once compressed."""
_COARSEST = 1.1
"""The largest step between the values that are written, in tolerances. More would look jerky."""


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


def switched(times: Array, on: NDArray[Any]) -> Value:
    """Holds each value of ``on``, with 1 for true, and changes between two samples."""
    changes = np.flatnonzero(np.diff(on))
    if not len(changes):
        return float(on[0])
    # As few digits as keep each change between its two samples.
    before, after = times[changes] / times[-1], times[changes + 1] / times[-1]
    decimals = min(math.ceil(-math.log10((after - before).min() or 1e-9) + 0.01), PHASE_DECIMALS)
    phases = np.round((before + after) / 2, decimals).repeat(2)
    held = np.append(on[0], on[changes + 1]).astype(float)
    return Track(held.repeat(2), 0, np.concatenate([[0], phases, [1]]))


def fit(times: Array, values: Array, tolerance: float) -> Value:
    if np.ptp(values) < tolerance / 4:
        return float(values[0])
    decimals, grains = _precision(_COARSEST * tolerance)
    first, last = np.round(values[[0, -1]], decimals)
    band = Band(times / times[-1], values - tolerance, values + tolerance, first, last)
    units = [grain / 10**decimals for grain in grains]

    def even(steps: int) -> list[Track] | float:
        found = band.even(steps, units)
        return found if isinstance(found, float) else [Track(np.round(found, decimals), decimals)]

    def uneven() -> list[Track]:
        return _fit_unevenly(times, [values], [np.ones(len(times))], tolerance, decimals)

    return _fewest(even, uneven, float(times[-1]))[0]


def fit_between(band: Band) -> Track:
    """The cheaper of even and uneven keyframes, in tenths."""
    phases, values = band.uneven()
    best = Track(values, 1, phases)
    too_few, steps = len(values) - 2, math.ceil(_COST_OF_A_ROUND_TIME * len(values))
    for _ in range(4):
        if not isinstance(even := band.even(steps, (1, 0.5, 0.1)), float):
            best = Track(np.round(even, 1), 1)
        elif best.phases is None:
            too_few = steps
        else:
            break
        steps = max(1, (too_few + len(best.values)) // 2)
    return best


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
    duration, reach = float(times[-1]), math.radians(sum(rods))
    decimals, grains = _precision(_COARSEST * tolerance / max(reach, 1e-9), grain)

    def even(steps: int) -> list[Track] | float:
        knots = np.arange(steps + 1) * (duration / steps)
        nearest = np.minimum(np.searchsorted(times, knots), len(times) - 1)
        arms = [lever[nearest] for lever in levers]
        keyframes, at_samples, at_knots, displaced = [], [], [], np.zeros(steps + 1, complex)
        for angle, arm in zip(angles, arms, strict=True):
            exact = np.interp(knots, times, angle)
            sag = np.interp(knots[1:] - duration / steps / 2, times, angle)
            sag -= (exact[:-1] + exact[1:]) / 2
            # Moving keyframes half-way into the bend halves the worst error.
            ideal = exact + np.concatenate([[0], (sag[:-1] + sag[1:]) / 4, [0]])
            # Each rod makes up for the rounding of those before it, as far as it can.
            wanted = ideal - (displaced * arm.conj()).real / (abs(arm[0]) ** 2 + 1e-12)
            keyframes.append(values := grains[0] * np.round(wanted / grains[0], decimals))
            displaced += arm * (values - ideal)
            at_samples.append(np.interp(times, knots, values) - angle)
            at_knots.append(values - exact)
        excess = max(_error(at_samples, levers).max(), _error(at_knots, arms).max()) / tolerance
        return float(excess) if excess > 1 else [Track(values, decimals) for values in keyframes]

    return _fewest(
        even, lambda: _fit_unevenly(times, angles, levers, tolerance, decimals), duration
    )


def _precision(largest_step: float, least_grain: int = 1) -> tuple[int, list[int]]:
    """The decimals needed, and the steps of the last digit that are fine enough, largest first."""
    decimals = max(0, math.ceil(math.log10(least_grain / largest_step)))
    coarser = [g for g in (5, 2) if least_grain < g <= largest_step * 10**decimals]
    return decimals, [*coarser, least_grain]


def _fewest(
    even: Callable[[int], list[Track] | float], uneven: Callable[[], list[Track]], duration: float
) -> list[Track]:
    """``even`` gives tracks with that many steps, or else their error in tolerances.

    Keyframes are even unless the motion is spiky, since a list of times costs more than the values.
    """
    steps, spiky = 1, None
    while isinstance(found := even(steps), float):
        steps = math.ceil(steps * min(max(found**0.45, 1.02), 16))
        if steps > max(_SPIKY * duration, 500):
            spiky = spiky or uneven()
            if steps > min(_COST_OF_A_TIME * len(spiky[0].values), _MOST_EVEN):
                return spiky
    return found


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
