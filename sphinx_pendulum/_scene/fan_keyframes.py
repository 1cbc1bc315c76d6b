"""Finds keyframes for a fan: many pendulums with nearly the same start, which fill most of a page.

The run is cut into blocks, and each gets as many even steps as it needs. A whip then costs
keyframes only while it lasts. And while neighbours move alike they get the same keyframes,
which compress to nearly nothing.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.joints import (
    joint_keyframes,
    made_rounder,
    rod_levers,
    worst_joint_error,
)
from sphinx_pendulum._scene.tracks import Track
from sphinx_pendulum._units.time_scale import nominal_seconds

_BLOCK_SECONDS = 0.2
"""About how long a block lasts."""
_BLOCK_COUNTS = (5, 10, 20, 25, 50, 100, 200, 250, 500)
"""The numbers of blocks whose ends are shares of the run with few digits."""
_STEPS_BY_LEVEL = np.array([1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 32, 50])
"""The number of steps in a block, at each level of refinement."""
_GRAINS = (1, 0.5, 0.2, 0.1)
"""The possible steps between the angles that are written, in degrees."""
_COARSEST_STEP = 0.85
"""How far such a step may move the end of a rod, in tolerances."""


def fit_in_blocks(
    times: Array,
    angles: Sequence[Array],
    rods: Sequence[float],
    tolerance: float,
    has_short_phases: bool = False,
) -> list[Track] | None:
    """Returns a track for each rod of a chain, such that no joint is off by over ``tolerance``.

    ``angles`` are absolute and in degrees, and ``rods`` are the lengths. It returns None if the
    motion is too quick or too large for blocks. ``has_short_phases`` suits SMIL, which writes every
    phase, while CSS leaves out those that are evenly spaced.
    """
    fine_grains = [
        grain for grain in _GRAINS if math.radians(grain) * max(rods) <= _COARSEST_STEP * tolerance
    ]
    if not fine_grains:
        return None
    grain = fine_grains[0]

    def rounded(values: Array) -> Array:
        return np.round(grain * np.rint(values / grain), 1)

    phases = times / times[-1]
    levers = rod_levers(angles, rods)
    blocks = _block_count(float(times[-1]))
    first_samples = np.searchsorted(phases, np.arange(blocks) / blocks)
    levels = np.zeros(blocks, int)
    fewest_decimals = math.ceil(math.log10(blocks * _STEPS_BY_LEVEL[-1]))
    decimals = fewest_decimals if has_short_phases else PHASE_DECIMALS
    while levels.max() < len(_STEPS_BY_LEVEL):
        steps = _STEPS_BY_LEVEL[levels]
        step_ends = np.cumsum(np.repeat(1 / steps, steps)) / blocks
        knots = np.append(0, step_ends).round(decimals)
        midpoints = (knots[:-1] + knots[1:]) / 2
        keyframes, knot_errors = joint_keyframes(phases, angles, levers, knots, midpoints, rounded)
        angle_errors = [
            np.interp(phases, knots, values) - angle
            for values, angle in zip(keyframes, angles, strict=True)
        ]
        sample_errors = worst_joint_error(angle_errors, levers)

        step_errors = np.maximum(knot_errors[:-1], knot_errors[1:])
        worst_knots = np.maximum.reduceat(step_errors, np.cumsum(steps) - steps)
        worst_samples = np.maximum.reduceat(sample_errors, first_samples)
        block_errors = np.maximum(worst_knots, worst_samples) / tolerance
        if block_errors.max() <= 1:
            rounder = made_rounder(phases, angles, rods, knots, keyframes, 2 * grain, tolerance)
            return [Track(values, 1, knots) for values in rounder]
        # A block that just misses may only suffer from the keyframe it shares with a worse one.
        neighbours = np.maximum(np.append(0, block_errors[:-1]), np.append(block_errors[1:], 0))
        needs_more_steps = (block_errors > 1) & (block_errors >= np.minimum(neighbours, 2))
        levels[needs_more_steps] += 1
    return None


def _block_count(duration: float) -> int:
    """Returns the round number of blocks that gives them the length nearest to the usual one."""
    seconds = nominal_seconds(duration)
    return min(_BLOCK_COUNTS, key=lambda count: abs(math.log(count * _BLOCK_SECONDS / seconds)))
