"""Tells a small motion from rounding noise, where magnitudes are not known beforehand.

The integrator's tolerance is relative to an error scale for each component of the state. A
component that really moves needs a scale near its own magnitude, however small that is. A component
that holds only rounding noise needs a larger scale, because noise can never meet a tolerance
relative to itself. A component's rate is its time derivative.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._numerics.error_norms import SMALLEST_SHARE
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem

_ABOVE_NOISE = 30
"""A component really moves if its peak rate is more than this many times the rate's rounding
error."""
_MOST_STATES = 300
"""The noise of a run is estimated from about this many of its states."""
_NOISE_TO_SCALE = 1e13
"""An error scale is at least this many times the noise, so that even the finest tolerance can be
met."""


def moving_components(problem: InitialValueProblem, times: Array, states: Array) -> Flags:
    """Returns for each component whether the law moves it in this run, and not only rounding."""
    return _relative_noise(problem, times, states) < 1 / _ABOVE_NOISE


def least_scales(problem: InitialValueProblem, times: Array, states: Array) -> Array:
    """Returns a floor for each component's error scale, in proportion to its peak in this run.

    The floor is infinite for a component that does not move, which leaves the integrator's default
    floor in force.
    """
    noise = _relative_noise(problem, times, states)
    peaks = np.abs(states[: problem.dimension]).max(axis=1)
    moves = (noise < 1 / _ABOVE_NOISE) & (peaks > 0)
    # Noise spreads between components through the equations, so the noisiest one sets the fraction.
    share = max(SMALLEST_SHARE, _NOISE_TO_SCALE * noise[moves].max(initial=0))
    return np.where(moves, share * peaks, np.inf)


def starting_scales(problem: InitialValueProblem, duration: float) -> list[float]:
    """Returns the ``least_scales`` that can be estimated before a run, from three Euler steps.

    The entry is infinite for a component that starts at 0. The list is empty if no component starts
    far smaller than the largest, since the default floor will then do.
    """
    start = np.array(problem.start, dtype=float)
    starts_tiny = (start != 0) & (np.abs(start) < SMALLEST_SHARE * np.abs(start).max())
    if not starts_tiny.any():
        return []
    step = 1e-6 * duration
    states = [start]
    with np.errstate(all="ignore"):
        # A velocity that starts at 0 moves its position from the second of Euler's steps on.
        for number in range(3):
            states.append(states[-1] + step * problem.rates_at(step * number, states[-1]))
    times = np.linspace(0, 3 * step, 4)
    scales = least_scales(problem, times, np.nan_to_num(np.transpose(states)))
    return [*map(float, np.where(start[: problem.dimension] != 0, scales, np.inf))]


def _relative_noise(problem: InitialValueProblem, times: Array, states: Array) -> Array:
    """Returns the rounding error of each component's rate, as a share of that rate's peak.

    A component counts as staying at its start until its rate has been found to be real.
    Otherwise a position would seem to move with a velocity that is nothing but noise.
    """
    count = problem.dimension
    columns = _representative_columns(states[:count])
    times = times[columns]
    trusted = np.repeat(states[:, :1], len(times), axis=1)
    moves = np.zeros(count, dtype=bool)
    while True:
        rates = np.nan_to_num(problem.rates_at(times, trusted)[:count], posinf=0, neginf=0)
        peaks = np.abs(rates).max(axis=1)
        errors = np.zeros(count)
        if problem.unknown_scales:
            errors = np.median(problem.unknown_scales.rounding(times, *trusted)[:count], axis=1)
        noise = np.divide(errors, peaks, out=np.full(count, np.inf), where=peaks > 0)
        newly_moving = np.flatnonzero((noise < 1 / _ABOVE_NOISE) & ~moves)
        if not len(newly_moving):
            return np.asarray(noise)
        moves[newly_moving] = True
        trusted[newly_moving] = states[newly_moving][:, columns]


def _representative_columns(states: Array) -> NDArray[np.intp]:
    """Returns the indices of evenly spread states, and of those around each largest change."""
    count = states.shape[1]
    columns = np.arange(0, count, count // _MOST_STATES + 1)
    if count <= 1:
        return columns
    # A brief force may act between the evenly spread states, but it shows as a large change.
    before_largest = np.abs(np.diff(states)).argmax(axis=1)
    return np.union1d(columns, [*before_largest, *(before_largest + 1)]).astype(np.intp)
