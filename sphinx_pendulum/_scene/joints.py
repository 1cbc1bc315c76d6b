"""Rounds the angles of a chain of rods, and measures how far that moves its joints.

An error in the angle of one rod moves all the joints after it. A rod's *lever* is the vector by
which an error of one degree moves its end, up to a quarter turn that all rods have in common.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate, product

import numpy as np

from sphinx_pendulum._arrays import Array, Points


def rod_levers(angles: Sequence[Array], rod_lengths: Sequence[float]) -> list[Points]:
    """Returns each rod's lever at each sample, from its absolute angle in degrees."""
    return [
        np.asarray(math.radians(length) * np.exp(1j * np.radians(angle)))
        for length, angle in zip(rod_lengths, angles, strict=True)
    ]


def worst_joint_error(angle_errors: Sequence[Array], levers: Sequence[Points | Array]) -> Array:
    """Returns how far the worst joint is off at each sample, given the error of each angle."""
    rod_errors = (lever * error for lever, error in zip(levers, angle_errors, strict=True))
    distances = (np.abs(joint_error) for joint_error in accumulate(rod_errors))
    return np.asarray(reduce(np.maximum, distances))


def joint_keyframes(
    times: Array,
    angles: Sequence[Array],
    levers: Sequence[Points],
    knots: Array,
    midpoints: Array,
    rounded: Callable[[Array], Array],
) -> tuple[list[Array], Array]:
    """Returns each rod's rounded angle at each knot, and how far the worst joint is off there.

    ``knots`` are the times of the keyframes, and ``midpoints`` lie half-way between them.
    """
    nearest_samples = np.minimum(np.searchsorted(times, knots), len(times) - 1)
    knot_levers = [lever[nearest_samples] for lever in levers]
    keyframes = []
    angle_errors = []
    displacement = np.zeros(len(knots), complex)
    for angle, lever in zip(angles, knot_levers, strict=True):
        exact = np.interp(knots, times, angle)
        sag = np.interp(midpoints, times, angle) - (exact[:-1] + exact[1:]) / 2
        # Moving keyframes half-way into the bend halves the worst error.
        ideal = exact + np.concatenate([[0], (sag[:-1] + sag[1:]) / 4, [0]])
        # Each rod makes up for the rounding of those before it, as far as it can.
        correction = (displacement * lever.conj()).real / (abs(lever[0]) ** 2 + 1e-12)
        values = rounded(ideal - correction)
        displacement += lever * (values - ideal)
        keyframes.append(values)
        angle_errors.append(values - exact)
    return keyframes, worst_joint_error(angle_errors, knot_levers)


def made_rounder(
    phases: Array,
    angles: Sequence[Array],
    rods: Sequence[float],
    knots: Array,
    keyframes: Sequence[Array],
    grain: float,
    tolerance: float,
) -> list[Array]:
    """Returns the keyframes as multiples of that grain wherever the tolerance leaves room.

    ``knots`` are the phases of the keyframes. Rounder numbers compress better.
    """
    checked = np.sort(np.concatenate([phases, knots]))
    first_checked = np.searchsorted(checked, knots[:-1])
    exact = np.array([np.interp(checked, phases, angle) for angle in angles])
    levers = rod_levers(list(exact), rods)
    values = np.array(keyframes)
    # Every second keyframe moves at a time, so that each step has one end that stays.
    for first in (1, 2):
        is_open = np.zeros(len(knots), bool)
        is_open[first:-1:2] = True
        below = np.floor(values / grain + 1e-9)
        above = np.ceil(values / grain - 1e-9)
        for multiples in product(*zip(below, above, strict=True)):
            trial = np.where(is_open, np.round(grain * np.array(multiples), 9), values)
            shown = np.array([np.interp(checked, knots, row) for row in trial])
            errors = worst_joint_error(list(shown - exact), levers)
            is_bad = np.maximum.reduceat(errors, first_checked) > tolerance
            fits = is_open & ~np.append(is_bad, False) & ~np.append(False, is_bad)
            values[:, fits] = trial[:, fits]
            is_open &= ~fits
    return list(values)
