"""A small, smooth mechanism as a model whose rates take a batch.

Its state holds only what can change: the masses' positions and velocities, along the axes on
which anything happens. The last mass comes first, since plots of chaos follow it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import top_speed
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.unrolled import UnrolledLaw, components
from sphinx_pendulum._systems.mechanism.physics.variables import component

MOST_MASSES = 8


def obstacle(dynamics: Dynamics) -> str:
    """Why a mechanism has no reduced model, or nothing if it has one."""
    if (count := len(dynamics.assembly.masses)) > MOST_MASSES:
        return f"takes up to {MOST_MASSES} masses, and this mechanism has {count}. Use fewer."
    if dynamics.contacts.exist or dynamics.can_snap:
        return "needs a motion without collisions or snaps. Remove floor, wall, radius and snap."
    if dynamics.rods.self_stresses.size:
        return "needs rods that are all needed to hold the shape. Remove the spare one."
    return ""


def drive_period(dynamics: Dynamics) -> float:
    return common_period(dynamics.frequency[dynamics.shake.any(axis=0)].tolist())


def reduced(setup: Setup, dynamics: Dynamics) -> Model:
    if reason := obstacle(dynamics):
        raise SetupError(reason)
    assembly, axes, pace = setup.assembly, dynamics.active_axes(), _pace(setup, dynamics)
    program, _ = _recorded([setup], axes, pace)
    chosen, last = components(dynamics, axes), assembly.names[assembly.masses[-1]]
    count, axis = len(chosen) // 2, "xyz"[axes[0]]
    return Model(
        start=dynamics.start()[chosen].tolist(),
        rates=program.on_arrays({}),
        float_rates=program.on_floats({}),
        coordinates=count,
        cost=program.cost,
        scales=[assembly.size] * count + [top_speed(setup)] * count,
        longest_step=1 / pace,
        is_rough=dynamics.has_strings,
        variables=partial(_variables, assembly, axis, count),
        drive_period=drive_period(dynamics),
        pace=pace,
        nudge=(assembly.size * _free_direction(dynamics, chosen[:count])).tolist(),
        portrait=(f"{last}.{axis}", f"{last}.v{axis}"),
    )


def batch(setups: Sequence[Setup]) -> Problem:
    each = [Dynamics(setup) for setup in setups]
    axes = sorted({axis for dynamics in each for axis in dynamics.active_axes()})
    program, arrays = _recorded(setups, axes, max(map(_pace, setups, each)))
    starts = [dynamics.start()[components(dynamics, axes)] for dynamics in each]
    return Problem(start=[*np.transpose(starts)], rates=program.on_arrays(arrays))


def _pace(setup: Setup, dynamics: Dynamics) -> float:
    swinging = math.sqrt(setup.g / dynamics.rods.length.min(initial=math.inf))
    return max(dynamics.fastest_rate(), swinging, top_speed(setup) / setup.assembly.size / 2)


def _free_direction(dynamics: Dynamics, positions: Sequence[int]) -> Array:
    """A way to move that the rods allow, of length 1."""
    state = dynamics.start()
    places, direction = dynamics.split(state)
    direction[:] = 0
    direction.ravel()[positions] = np.cos(np.arange(len(positions)))
    if dynamics.rods.count:
        dynamics.rods.project(places, direction)
    found = direction.ravel()[positions]
    return np.asarray(found / (np.linalg.norm(found) or 1))


def _variables(
    assembly: Assembly, axis: str, count: int, times: Array, states: Array
) -> Iterator[Variable]:
    yield component(assembly, assembly.masses[-1], axis, states[0])
    yield component(assembly, assembly.masses[-1], f"v{axis}", states[count])


def _recorded(
    setups: Sequence[Setup], axes: Sequence[int], pace: float
) -> tuple[Program, dict[str, Any]]:
    law = UnrolledLaw(setups, axes)
    law.add_elastic_links()
    law.add_rods(pace)
    return law.program(law.rates(), law.arguments), law.recorder.arrays
