"""Tells the core the forces on the parts of a run, and advises where those cannot be right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.forces.variables import (
    MASSES_UNKNOWN,
    balance_of,
    why_no_forces,
)

if TYPE_CHECKING:
    from sphinx_pendulum._model.forces import FreeBody
    from sphinx_pendulum._systems.dynamics.physics.forces.balance import Balance
    from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import Point

_MOST_SAMPLES_FOR_ADVICE = 1500
_CLEAR_PUSH = 100
"""A string pushes if its tension is below 0 by this many times the noise."""

_balances: WeakKeyDictionary[Result[Setup], Balance] = WeakKeyDictionary()
"""The picture, the text and the advice all need the forces of a run."""


def balance(result: Result[Setup]) -> Balance | None:
    """Returns the forces at the samples of the motion, or None if the law has none to work out."""
    if result not in _balances:
        physics = Physics.of(result)
        if why_no_forces(physics):
            return None
        _balances[result] = balance_of(physics.at(result.moving.times, result.moving.states))
    return _balances[result]


def free_bodies(result: Result[Setup]) -> list[FreeBody]:
    """Returns each part that moves, with the forces on it that are certain."""
    from sphinx_pendulum._model.forces import FreeBody

    found = balance(result)
    if not found:
        return []
    # After a stop, the last sample of the motion is held.
    held = np.minimum(np.arange(len(result.times)), found.kinematics.count - 1)
    bodies = []
    for part in found.kinematics.parts:
        forces = [
            replace(
                load,
                vector=load.vector[:, held],
                at=load.at[:, held],
                is_shared=np.broadcast_to(load.is_shared, found.kinematics.count)[held],
            )
            for load in found.loads_on(part)
        ]
        inertia = found.inertias.get(part)
        if inertia or forces:
            axis_angle = _axis_angle(found, part)
            body = FreeBody(
                name=part.name,
                mass=float(inertia.mass[0]) if inertia else 0,
                centre=part.place[held].T,
                acceleration=part.acceleration[held, :3].T,
                forces=forces,
                axis_angle=axis_angle[held],
                slope_symbol=_name_of_angle(found, axis_angle),
                label=part.part.label,
                is_complete=bool(inertia),
            )
            bodies.append(body)
    return bodies


def _axis_angle(found: Balance, part: Point) -> Array:
    """Returns the direction across the one force that keeps a part on its path, or else 0."""
    level = np.zeros(found.kinematics.count)
    guides = [load for load in found.loads_on(part) if load.kind in ("normal", "rod", "string")]
    if len(guides) != 1 or part.place[:, 2].any():
        return level
    across, up, _ = guides[0].vector
    acting = np.flatnonzero(np.hypot(across, up) > found.noise)
    angles = np.unwrap(np.arctan2(-across, up)[acting], period=np.pi)
    # The axis points to the right at the start.
    angles -= np.pi * np.round(angles[0] / np.pi)
    return np.asarray(np.interp(np.arange(len(level)), acting, angles))


def _name_of_angle(found: Balance, angles: Array) -> str:
    """Returns the symbol of the coordinate or the parameter that is this angle, if one is."""
    values = found.kinematics.values
    law = values.physics.law
    for name in (*law.coordinates, *law.parameters) if angles.any() else ():
        if np.allclose(np.abs(values.over_time(Name(name))), np.abs(angles), rtol=0, atol=1e-6):
            return math_symbol(name)
    return ""


def force_advice(result: Result[Setup]) -> Iterator[Problem]:
    """Yields advice on forces that were asked for but are not drawn, and on strings that push."""
    physics = Physics.of(result)
    if result.view.shows_forces:
        found = balance(result)
        reason = why_no_forces(physics) or ("" if found and found.inertias else MASSES_UNKNOWN)
        if reason:
            yield Problem(f"some forces are not drawn, since {reason}", kind="advice")
    if physics.law.of_kind("string") and not why_no_forces(physics):
        yield from _pushing_strings(result, physics)


def _pushing_strings(result: Result[Setup], physics: Physics) -> Iterator[Problem]:
    run = result.moving.until(result.run.reliable_until or np.inf)
    stride = len(run.times) // _MOST_SAMPLES_FOR_ADVICE + 1
    times = run.times[::stride]
    found = balance_of(physics.at(times, run.states[:, ::stride]))
    for string in physics.law.of_kind("string"):
        tension = found.amounts.get(f"{'-'.join(string.names)}.tension", np.zeros(1))
        if not (tension < -_CLEAR_PUSH * found.noise).any():
            continue
        pushing = int(np.argmax(tension < -_CLEAR_PUSH * found.noise))
        pulling = np.flatnonzero(tension[:pushing] >= 0)
        time = 0.0
        if len(pulling):
            around = [pulling[-1] + 1, pulling[-1]]
            time = float(np.interp(0, tension[around], times[around]))
        yield string.line.advice(
            f"{at_time(physics, time)} this string would have to push, so a real one would go"
            " slack. Draw a rod, or let it go slack with a line such as: constraint T: r <= l"
        )
