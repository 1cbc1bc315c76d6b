"""Finds the fixed points of a system with two state components, and classifies them.

The search covers a box in the phase plane. Coordinates are measured as fractions of the box's
sides, called ``shares``, so that the units of the two components do not matter. A seed is a
starting point for Newton's method, and a nudge is the step of a finite difference.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.solving import solve_adaptive

_SEEDS_PER_SIDE = 9
"""Newton's method starts from a square grid with this many points along each side."""
_NEWTON_ROUNDS = 40
"""Newton's method takes at most this many iterations."""
_LONGEST_MOVE = 0.2
"""One round moves a point by at most this share of the box."""
_MOST_POINTS = 16
"""More fixed points than this form a line, or are too many to tell apart."""
_NUDGE = 1e-6
"""Derivatives are taken over this share of the box."""
_ORBIT_SIZES = (0.3, 0.1, 0.02, 0.003)
"""Trial orbits start these shares of the box's width away from a possible centre."""
_CLOSES_WITHIN = 1e-7
"""An orbit is closed if it misses its start by less than this share of its size."""
_RETURNS_WITHIN = 0.05
"""An orbit has come back at all if it misses its start by less than this share of its size."""
_MOST_ORBIT_STEPS = 20_000
"""A trial orbit may take this many integration steps."""


def flow(model: Model, points: Array) -> Array:
    """Returns the rates of both components at many points, which are given as columns."""
    # Any further components only accumulate energies, and are set to 0.
    energies = np.zeros((len(model.law.start) - 2, points.shape[1]))
    return model.law.rates_at(0, np.vstack([points, energies]))[:2]


def fixed_points(model: Model, low: Array, high: Array) -> list[tuple[Array, str]]:
    """Returns the fixed points in a box, each with its kind: ``stable``, ``unstable``, ``centre``.

    ``low`` and ``high`` are the box's corners. A point whose kind is not certain is left out.
    """
    sides = high - low
    seeds_along_side = np.linspace(0.02, 0.98, _SEEDS_PER_SIDE)
    shares = np.reshape(np.meshgrid(seeds_along_side, seeds_along_side), (2, -1))
    with np.errstate(all="ignore"):
        for _ in range(_NEWTON_ROUNDS):
            (f, g), above, below = _linearised(model, low, sides, shares, _NUDGE)
            jacobians = (above + below) / 2
            # Cramer's rule solves for all seeds at once, and a singular one only gives nan.
            (a, b), (c, d) = jacobians
            determinants = a * d - b * c
            move = np.array([d * f - b * g, a * g - c * f]) / determinants
            shares = shares - move.clip(-_LONGEST_MOVE, _LONGEST_MOVE)
        steepest = np.abs(jacobians).max(axis=(0, 1))
        has_converged = np.abs(move).max(axis=0) < 1e-11
        is_isolated = np.abs(determinants) > 1e-8 * steepest**2
        # At a kink, the slopes depend on the side or on the size of the nudge.
        _, closer_above, _ = _linearised(model, low, sides, shares, _NUDGE / 4)
        estimates = np.array([above, below, closer_above])
        is_smooth = np.abs(estimates - jacobians).max(axis=(0, 1, 2)) < 1e-3 * steepest
    is_in_box = (np.abs(shares - 0.5) <= 0.5 + 1e-9).all(axis=0)
    successful_seeds = np.flatnonzero(has_converged & is_isolated & is_in_box)
    seed_by_place = {tuple(shares[:, seed].round(5)): seed for seed in successful_seeds}
    if len(seed_by_place) > _MOST_POINTS:
        return []
    points: list[tuple[Array, str]] = []
    for seed in seed_by_place.values():
        point = low + sides * shares[:, seed]
        kind = _kind(model, point, sides, jacobians[:, :, seed], is_smooth[seed])
        if kind:
            points.append((point, kind))
    return points


def _linearised(
    model: Model, low: Array, sides: Array, shares: Array, nudge: float
) -> tuple[Array, Array, Array]:
    """Returns the rates at some places, and their Jacobians from above and from below.

    All are in shares of the box's sides. A Jacobian's indices are rate, component and place.
    """
    # The five columns are the place itself, and a nudge up and down in each component.
    nudges = nudge * np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]])
    around = (shares[:, None] + nudges[:, :, None]).reshape(2, -1)
    points = low[:, None] + sides[:, None] * around
    rates = (flow(model, points) / sides[:, None]).reshape(2, 5, -1)
    unnudged = rates[:, :1]
    above = (rates[:, 1::2] - unnudged) / nudge
    below = (unnudged - rates[:, 2::2]) / nudge
    return rates[:, 0], above, below


def _kind(model: Model, point: Array, sides: Array, jacobian: Array, is_smooth: bool) -> str | None:
    """Returns the kind of a fixed point, or None if that is not certain."""
    eigenvalues = np.linalg.eigvals(jacobian)
    fastest_rate = float(np.abs(eigenvalues).max())
    growth = eigenvalues.real.max() / fastest_rate
    may_circle = abs(growth) < 1e-5 and eigenvalues.imag.any()
    if may_circle and _orbits_close(model, point, sides, math.tau / fastest_rate):
        return "centre"
    if is_smooth and abs(growth) > 1e-7:
        return "stable" if growth < 0 else "unstable"
    return None


def _orbits_close(model: Model, point: Array, sides: Array, period: float) -> bool:
    """Returns whether the orbits around a point are closed, which a linearised law cannot tell.

    ``period`` is that of the linearised law. A wide orbit may leave the point's neighbourhood,
    but one that comes back must not spiral.
    """
    gaps = [_orbit_gap(model, point, sides, size, period) for size in _ORBIT_SIZES]
    gaps_on_return = [gap for gap in gaps if gap < _RETURNS_WITHIN]
    return bool(gaps_on_return) and max(gaps_on_return) < _CLOSES_WITHIN


def _orbit_gap(model: Model, point: Array, sides: Array, size: float, period: float) -> float:
    """Returns by what share of its size an orbit misses its start after one turn."""
    start = point + sides * [size, 0]
    law = model.law.without_ending().with_longest_step(period / 12)
    orbit = replace(law, start=[*start.tolist(), *law.start[2:]])
    try:
        solution = solve_adaptive(orbit, 2.5 * period, 1e-12, _MOST_ORBIT_STEPS)
    except SetupError:
        return math.inf
    offsets = (solution.states[:2].T - start) / sides
    # A turn may take between 0.5 and 1.8 periods of the linearised law.
    is_due = np.abs(solution.times - 1.15 * period) < 0.65 * period
    time = solution.times[is_due][np.linalg.norm(offsets[is_due], axis=1).argmin()]
    # From the closest step, Newton's method finds the time of the closest approach.
    with np.errstate(all="ignore"):
        for _ in range(_NEWTON_ROUNDS):
            state = solution.at(np.array([time]))
            offset = (state[:2, 0] - start) / sides
            velocity = flow(model, state[:2])[:, 0] / sides
            lateness = offset @ velocity / (velocity @ velocity)
            if abs(lateness) < 1e-10 * period:
                return float(np.linalg.norm(offset)) / size
            time -= lateness
            if not period / 4 < time < solution.times[-1]:
                break
    return math.inf
