"""Tracks: numbers that change with time, kept as the fewest keyframes that an error allows.

A keyframe is a value at a *phase*, which is a share of the run from 0 to 1. Evenly spaced keyframes
are preferred, since their phases need not be written. Uneven ones pay only for a spiky motion.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._scene.bands import PHASE_DECIMALS, Band
from sphinx_pendulum._scene.joints import (
    joint_keyframes,
    made_rounder,
    rod_levers,
    worst_joint_error,
)
from sphinx_pendulum._scene.repeats import repeating_steps
from sphinx_pendulum._units.time_scale import nominal_seconds

_MOST_EVEN_KEYFRAMES = 200_000
_SPIKY_RATE = 100
"""The number of keyframes in a second beyond which uneven ones may be cheaper."""
_UNEVEN_COST = 3
"""How many even keyframes take the room of an uneven one, once compressed."""
_ROUND_UNEVEN_COST = 2.1
"""The same for an uneven keyframe whose phase has few digits."""
_COARSEST_STEP = 1.1
"""The largest step between the values that are written, in tolerances. More would look jerky."""
_QUICK_STEP = 4
"""A coarser step does not show if the motion goes this many times as far between two keyframes."""
_LEAST_FOR_WHOLE_NUMBERS = 0.7
"""With less tolerance than this, rounding to whole numbers would leave too little of it."""
_LONG_STRETCH = 500
"""The number of samples between two uneven keyframes beyond which the stretch is also halved."""


@dataclass(frozen=True, eq=False)
class Track:
    """A number over the time of a run, as keyframes that are joined by straight lines."""

    values: Array
    decimals: int
    """The number of decimals to which the values are already rounded."""
    phases: Array | None = None
    """Each keyframe's share of the run, from 0 to 1. None means that they are evenly spaced."""
    rough: Callable[[], Value] | None = None
    """Returns a smaller and less exact form, for the SMIL copy in a page's large figure."""

    def at(self, phase: float) -> float:
        """Returns the value at that share of the run."""
        if self.phases is not None:
            return float(np.interp(phase, self.phases, self.values))
        last = len(self.values) - 1
        position = min(max(phase, 0), 1) * last
        before = int(position)
        start = self.values.item(before)
        end = self.values.item(min(before + 1, last))
        return float(start + (position - before) * (end - start))


Value = float | Track
"""A number that is constant, or that changes with time."""


def value_at(value: Value, phase: float) -> float:
    """Returns a constant as it is, and a track's value at that share of the run."""
    return value.at(phase) if isinstance(value, Track) else value


def negated(value: Value) -> Value:
    """Returns the constant or the track with the opposite sign."""
    # A subtraction from 0 never gives −0.
    return replace(value, values=0 - value.values) if isinstance(value, Track) else 0 - value


def keyed(keyframes: Sequence[tuple[float, float]]) -> Track:
    """Returns a track through (phase, value) pairs, which may reach beyond the run."""
    phases, values = np.array(keyframes).T
    is_inside = (phases > 0) & (phases < 1)
    first, last = np.interp((0, 1), phases, values)
    return Track(
        np.round([first, *values[is_inside], last], 2),
        decimals=2,
        phases=np.round([0, *phases[is_inside], 1], 6),
    )


def switched(times: Array, states: Flags | Array) -> Value:
    """Returns a value that holds each whole-numbered state, and jumps between two samples.

    True counts as 1 and false as 0.
    """
    changes = np.flatnonzero(np.diff(states))
    if not len(changes):
        return float(states[0])
    before = times[changes] / times[-1]
    after = times[changes + 1] / times[-1]
    # The phases get as few digits as keep each jump between its two samples.
    shortest_gap = (after - before).min() or 1e-9
    decimals = min(math.ceil(-math.log10(shortest_gap) + 0.01), PHASE_DECIMALS)
    jumps = np.round((before + after) / 2, decimals)
    held = np.append(states[0], states[changes + 1]).astype(float)
    return Track(held.repeat(2), 0, np.concatenate([[0], jumps.repeat(2), [1]]))


def fit_track(times: Array, values: Array, tolerance: float) -> Value:
    """Returns a track within ``tolerance`` of the values, or a constant if they hardly change."""
    if np.ptp(values) < tolerance / 4:
        return float(values[0])
    decimals, digit_steps = _precision(_COARSEST_STEP * tolerance)
    grains = [step / 10**decimals for step in digit_steps]
    first, last = np.round(values[[0, -1]], decimals)
    band = Band(times / times[-1], values - tolerance, values + tolerance, first, last)
    coarser = [step / 10**decimals for step in (10, 5, 2) if step > digit_steps[0]]
    distance = np.abs(np.diff(values)).sum()

    def fit_evenly(steps: int) -> list[Track] | float:
        unseen = [grain for grain in coarser if _QUICK_STEP * grain * steps < distance]
        keyframes_or_error = band.even_keyframes(steps, [*unseen, *grains])
        if isinstance(keyframes_or_error, float):
            return keyframes_or_error
        return [Track(np.round(keyframes_or_error, decimals), decimals)]

    def fit_unevenly() -> list[Track]:
        return _fit_unevenly(times, [values], [np.ones(len(times))], tolerance, decimals)

    (track,) = _cheapest_tracks(fit_evenly, fit_unevenly, times, values, tolerance)
    return track


def share_per_axis(points: Points, tolerance: float) -> float:
    """Returns the share of a path's tolerance that each axis may use: all, if only one changes."""
    is_along_axis = min(np.ptp(points.real), np.ptp(points.imag)) < tolerance / 100
    return 1 if is_along_axis else 1 / math.sqrt(2)


def fit_with_rough_form(times: Array, values: Array, tolerance: float, rough: float) -> Value:
    """Returns the same as ``fit_track``, with a rough form that keeps the tolerance ``rough``."""
    track = fit_track(times, values, tolerance)
    if not isinstance(track, Track) or rough <= tolerance:
        return track
    return replace(track, rough=cache(partial(fit_track, times, values, rough)))


def fit_in_band(band: Band) -> Track:
    """Returns the cheaper of an even and an uneven track within the band, with values in tenths."""
    phases, values = band.uneven_keyframes()
    best = Track(values, 1, phases)
    # The search bisects between too few even steps and as many as cost the same as that track.
    too_few_steps = len(values) - 2
    steps = math.ceil(_ROUND_UNEVEN_COST * len(values))
    for _ in range(4):
        keyframes_or_error = band.even_keyframes(steps, (1, 0.5, 0.1))
        if not isinstance(keyframes_or_error, float):
            best = Track(np.round(keyframes_or_error, 1), 1)
        elif best.phases is None:
            too_few_steps = steps
        else:
            break
        steps = max(1, (too_few_steps + len(best.values)) // 2)
    return best


def fit_loosely(times: Array, values: Array, tolerances: Array | float) -> Value:
    """Returns a small track that keeps to the tolerance of each sample, or else a constant."""
    least = float(np.min(tolerances))
    is_strict = least < _LEAST_FOR_WHOLE_NUMBERS and not np.ptp(tolerances)
    if is_strict or least < 0.1 or np.ptp(values) < least:
        return fit_track(times, values, least)
    # A band is fitted in tenths, so one that is ten times as narrow gives whole numbers.
    factor = 10 if least >= _LEAST_FOR_WHOLE_NUMBERS else 1
    first, last = np.round(values[[0, -1]] / factor, 1)
    low = (values - tolerances) / factor
    high = (values + tolerances) / factor
    track = fit_in_band(Band(times / times[-1], low, high, first, last))
    if not np.ptp(track.values):
        return factor * float(track.values[0])
    if factor == 1:
        return track
    return replace(track, values=np.round(factor * track.values), decimals=0)


def fit_jointed(
    times: Array, angles: Sequence[Array], rods: Sequence[float], tolerance: float, grain: int = 1
) -> list[Track]:
    """Returns a track for each rod of a chain, such that no joint is off by over ``tolerance``.

    ``angles`` are absolute and in degrees, and ``rods`` are the lengths. A ``grain`` of 2 allows
    only even last digits, which compresses better.
    """
    levers = rod_levers(angles, rods)
    duration = float(times[-1])
    longest_lever = max(math.radians(sum(rods)), 1e-9)
    decimals, digit_steps = _precision(_COARSEST_STEP * tolerance / longest_lever, grain)

    def rounded(values: Array) -> Array:
        return digit_steps[0] * np.round(values / digit_steps[0], decimals)

    def fit_evenly(steps: int) -> list[Track] | float:
        knots = np.arange(steps + 1, dtype=np.float64) * (duration / steps)
        midpoints = knots[1:] - duration / steps / 2
        keyframes, knot_errors = joint_keyframes(times, angles, levers, knots, midpoints, rounded)
        angle_errors = [
            np.interp(times, knots, values) - angle
            for values, angle in zip(keyframes, angles, strict=True)
        ]
        sample_errors = worst_joint_error(angle_errors, levers)
        error = float(max(sample_errors.max(), knot_errors.max()) / tolerance)
        return error if error > 1 else [Track(values, decimals) for values in keyframes]

    def fit_unevenly() -> list[Track]:
        return _fit_unevenly(times, angles, levers, tolerance, decimals)

    tracks = _cheapest_tracks(fit_evenly, fit_unevenly, times, angles[0], tolerance / longest_lever)
    keyframes = [track.values for track in tracks]
    coarser = (2 if digit_steps[0] == 1 else 10) / 10**decimals
    is_quick = _QUICK_STEP * coarser < np.abs(np.diff(keyframes)).max(axis=0).mean()
    if tracks[0].phases is not None or not is_quick:
        return tracks
    knots = np.linspace(0, 1, len(keyframes[0]))
    rounder = made_rounder(times / duration, angles, rods, knots, keyframes, coarser, tolerance)
    return [Track(values, decimals) for values in rounder]


def _precision(largest_step: float, least_digit_step: int = 1) -> tuple[int, list[int]]:
    """Returns the decimals needed, and the steps of the last digit that will do, largest first."""
    decimals = max(0, math.ceil(math.log10(least_digit_step / largest_step)))
    coarser = [step for step in (5, 2) if least_digit_step < step <= largest_step * 10**decimals]
    return decimals, [*coarser, least_digit_step]


def _cheapest_tracks(
    fit_evenly: Callable[[int], list[Track] | float],
    fit_unevenly: Callable[[], list[Track]],
    times: Array,
    values: Array,
    tolerance: float,
) -> list[Track]:
    """Returns even tracks with about the fewest steps that will do, or uneven ones if cheaper.

    ``fit_evenly`` returns tracks with a given number of steps, or their error in tolerances if that
    number is too small. The ``values`` and their ``tolerance`` tell whether the motion repeats.
    """
    duration = float(times[-1])
    steps = 1
    uneven_tracks = None
    while True:
        tracks_or_error = fit_evenly(steps)
        if not isinstance(tracks_or_error, float):
            best_steps = repeating_steps(times, values, tolerance, steps)
            repeating = fit_evenly(best_steps) if best_steps > steps else tracks_or_error
            return tracks_or_error if isinstance(repeating, float) else repeating
        # The error falls with the square of the steps. A lower power avoids overshooting.
        growth = min(max(tracks_or_error**0.45, 1.02), 16)
        steps = math.ceil(steps * growth)
        if steps > max(_SPIKY_RATE * nominal_seconds(duration), 500):
            uneven_tracks = uneven_tracks or fit_unevenly()
            uneven_cost = _UNEVEN_COST * len(uneven_tracks[0].values)
            if steps > min(uneven_cost, _MOST_EVEN_KEYFRAMES):
                return uneven_tracks


def _fit_unevenly(
    times: Array,
    columns: Sequence[Array],
    levers: Sequence[Points | Array],
    tolerance: float,
    decimals: int,
) -> list[Track]:
    """Returns a track for each column of values, with keyframes at some of the samples.

    The worst sample between each two keyframes becomes one too, until all are close enough. The
    ``levers`` say how far and which way an error of 1 in each column moves the picture.
    """
    phases = np.round(times / times[-1], PHASE_DECIMALS)
    rounded_columns = [np.round(column, decimals) for column in columns]
    chosen = np.array([0, len(times) - 1])
    while True:
        deviations = [
            np.interp(phases, phases[chosen], rounded[chosen]) - exact
            for rounded, exact in zip(rounded_columns, columns, strict=True)
        ]
        errors = worst_joint_error(deviations, levers)
        errors[chosen] = 0
        worst_in_stretch = np.maximum.reduceat(errors, chosen[:-1]).repeat(np.diff(chosen))
        added = np.flatnonzero((errors[:-1] == worst_in_stretch) & (worst_in_stretch > tolerance))
        if not len(added):
            return [Track(values[chosen], decimals, phases[chosen]) for values in rounded_columns]
        # Long stretches are halved too, or a repeating motion would take a round for each swing.
        stretches = np.searchsorted(chosen, added)
        starts = chosen[stretches - 1]
        ends = chosen[stretches]
        middles = (starts + ends)[ends - starts > _LONG_STRETCH] // 2
        chosen = np.unique(np.concatenate([chosen, added, middles]))
