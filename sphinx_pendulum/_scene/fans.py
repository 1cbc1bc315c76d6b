"""Keyframes for the many pendulums of a fan, which are most of its page.

The run is cut into blocks, and each gets as many even steps as it needs. A whip then costs
keyframes only while it lasts. And while neighbours move alike they get the same keyframes,
which compress to nearly nothing.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate

import numpy as np

from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.tracks import Array, Track

_BLOCK_SECONDS = 0.2
_BLOCKS = (5, 10, 20, 25, 50, 100, 200, 250, 500)
"""Numbers of blocks whose ends have few digits."""
_STEPS = np.array([1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 32, 50])
_GRAINS = (1, 0.5, 0.2, 0.1)
"""The steps between the angles that are written, in degrees."""
_COARSEST = 0.85
"""How far such a step may move the end of a rod, in tolerances."""


def fit_in_blocks(
    times: Array, angles: Sequence[Array], rods: Sequence[float], tolerance: float
) -> list[Track] | None:
    """As ``fit_jointed``. None if the motion is too quick or too large for blocks."""
    phases, duration = times / times[-1], float(times[-1])
    blocks = min(_BLOCKS, key=lambda count: abs(math.log(count * _BLOCK_SECONDS / duration)))
    fine = (one for one in _GRAINS if math.radians(one) * max(rods) <= _COARSEST * tolerance)
    if (grain := next(fine, None)) is None:
        return None
    levers = [
        math.radians(rod) * np.exp(1j * np.radians(angle))
        for rod, angle in zip(rods, angles, strict=True)
    ]
    heads, levels = np.searchsorted(phases, np.arange(blocks) / blocks), np.zeros(blocks, int)
    while levels.max() < len(_STEPS):
        steps = _STEPS[levels]
        knots = np.append(0, np.cumsum(np.repeat(1 / steps, steps)) / blocks).round(PHASE_DECIMALS)
        keyframes, at_knots = _keyframes(phases, angles, levers, knots, grain)
        at_samples = _worst_joint(
            lever * (np.interp(phases, knots, values) - angle)
            for lever, values, angle in zip(levers, keyframes, angles, strict=True)
        )
        at_ends = np.maximum(at_knots[:-1], at_knots[1:])
        errors = np.maximum.reduceat(at_ends, np.cumsum(steps) - steps)
        excess = np.maximum(errors, np.maximum.reduceat(at_samples, heads)) / tolerance
        if excess.max() <= 1:
            return [Track(values, 1, knots) for values in keyframes]
        # A block that just misses may only suffer from the keyframe it shares with a worse one.
        beside = np.maximum(np.append(0, excess[:-1]), np.append(excess[1:], 0))
        levels += (excess > 1) & (excess >= np.minimum(beside, 2))
    return None


def _keyframes(
    phases: Array, angles: Sequence[Array], levers: Sequence[Array], knots: Array, grain: float
) -> tuple[list[Array], Array]:
    """The values at the knots, and how far the worst joint is off there."""
    nearest, middles = np.searchsorted(phases, knots), (knots[:-1] + knots[1:]) / 2
    keyframes, moves, displaced = [], [], np.zeros(len(knots), complex)
    for angle, lever in zip(angles, levers, strict=True):
        arm, exact = lever[nearest], np.interp(knots, phases, angle)
        sag = np.interp(middles, phases, angle) - (exact[:-1] + exact[1:]) / 2
        # Moving keyframes half-way into the bend halves the worst error.
        ideal = exact + np.concatenate([[0], (sag[:-1] + sag[1:]) / 4, [0]])
        # Each rod makes up for the rounding of those before it, as far as it can.
        wanted = ideal - (displaced * arm.conj()).real / (abs(arm[0]) ** 2 + 1e-12)
        keyframes.append(values := np.round(grain * np.rint(wanted / grain), 1))
        displaced += arm * (values - ideal)
        moves.append(arm * (values - exact))
    return keyframes, _worst_joint(moves)


def _worst_joint(moves: Iterable[Array]) -> Array:
    return np.asarray(reduce(np.maximum, map(np.abs, accumulate(moves))))
