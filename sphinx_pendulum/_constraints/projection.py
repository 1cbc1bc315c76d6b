"""Puts a state back on its constraints, from which the error of each step moves it a little."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.equations import Equations
from sphinx_pendulum._constraints.mode import Rows

_ROUNDING = 4e-16
"""A gap or a speed below this share of its typical size cannot be made smaller."""
_MOST_ITERATIONS = 8
_CONVERGES_IN_ONE = 1e-8
"""Newton's method squares the error, so from this one a single iteration reaches rounding."""


def without_gaps(equations: Equations, rows: Rows) -> Equations:
    """Returns the equations at the nearest positions at which those rows have no gap."""
    rows = rows[rows < len(equations.gaps)]
    for _ in range(_MOST_ITERATIONS):
        error = np.abs(equations.gaps / equations.gap_scales)[rows].max(initial=0)
        if not error > _ROUNDING:
            break
        instant = equations.instant
        positions = instant.positions + equations.responses @ equations.cancelling(
            rows, equations.gaps
        )
        equations = Equations(equations.mechanics, replace(instant, positions=positions))
        if error < _CONVERGES_IN_ONE:
            break
    return equations


def stilling_impulses(equations: Equations, rows: Rows, speeds: Array) -> Array:
    """Returns the smallest impulses that take these speeds away from those rows."""
    if np.abs(speeds / equations.speed_scales)[rows].max(initial=0) > _ROUNDING:
        return equations.cancelling(rows, speeds)
    return np.zeros_like(speeds)


def velocities_after(equations: Equations, impulses: Array) -> Array:
    """Returns the velocities after impulses. One that is only rounding becomes exactly 0."""
    velocities = equations.instant.velocities + equations.responses @ impulses
    is_rounding = np.abs(velocities) < 10 * _ROUNDING * equations.mechanics.velocity_sizes
    return np.where(is_rounding, 0.0, velocities)
