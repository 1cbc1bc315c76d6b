"""The functions that are negative while a mode is right, and reach zero when it must change."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.equations import Equations
from sphinx_pendulum._constraints.law import Status
from sphinx_pendulum._constraints.mode import Mode
from sphinx_pendulum._constraints.tolerances import GUARD_FORCE, GUARD_MOTION, NIL_MOTION


def row_guards(equations: Equations, mode: Mode, multipliers: Array) -> Iterator[Array]:
    """Yields the guards of all constraints and frictions, each with a value for each instant."""
    law = equations.mechanics.law
    if not law.rows:
        return
    force_units = (equations.root_masses * equations.force_scale).T
    forces = multipliers.T / force_units
    answered = equations.answered(equations.load, multipliers)
    accelerations = (answered * equations.root_masses / equations.force_scale).T
    speeds = (equations.speeds / equations.speed_scales).T
    gaps = (equations.gaps / equations.gap_scales).T
    reaches = (equations.reaches / equations.gap_scales).T
    for row in law.one_sided_rows:
        status = mode.statuses[row]
        if status is Status.OPEN:
            # A gap that is closing fires at exactly 0, since the times of low bounces need that.
            closing = np.minimum(-gaps[row], -speeds[row] - GUARD_MOTION)
            yield np.maximum(closing, -gaps[row] - GUARD_MOTION)
        elif status is Status.BEHIND:
            yield gaps[row] - GUARD_MOTION
        else:
            yield -reaches[row] - 2 * NIL_MOTION
            excess = -forces[row] if status is Status.HOLDS else np.abs(accelerations[row])
            yield excess - GUARD_FORCE
    normals = (equations.normal_forces(equations.load, multipliers) * mode.sides).T
    for number, (row, friction) in enumerate(law.friction_rows.items()):
        status = mode.statuses[row]
        if status is Status.OPEN or friction.never_slips:
            continue
        normal = normals[number] / force_units[row]
        if law.may_be_pulled(friction):
            yield -normal - GUARD_FORCE
        if status is Status.HOLDS:
            limit = equations.static[..., number] * np.maximum(normal, 0)
            yield np.abs(forces[row]) - limit - GUARD_FORCE
        elif status.slips:
            yield -status.direction * speeds[row] - GUARD_MOTION
        else:
            yield np.abs(accelerations[row]) - GUARD_FORCE
