"""States a small, smooth mechanism so that many runs of it can be integrated at once.

The studies of chaos need that. The reduced state holds only what can change: the masses' positions
and velocities, along the axes on which anything happens. The last mass comes first, since the plots
of chaos follow it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Chaos, Model
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.contacts import top_speed
from sphinx_pendulum._systems.mechanism.physics.unrolled import UnrolledLaw, moving_components
from sphinx_pendulum._systems.mechanism.physics.variables import component_variable

_MOST_MASSES = 8


def why_not_reducible(law: ArrayLaw) -> str:
    """Returns why a mechanism has no reduced model, or "" if it has one.

    The text follows the name of what needs that model, such as a plot.
    """
    count = len(law.assembly.masses)
    if count > _MOST_MASSES:
        return f"takes up to {_MOST_MASSES} masses, and this mechanism has {count}. Use fewer."
    if law.contacts.exist or law.elastic.can_snap:
        return "needs a motion without collisions or snaps. Remove floor, wall, radius and snap."
    if law.rods.self_stresses.size:
        return "needs rods that are all needed to hold the shape. Remove the spare one."
    return ""


def drive_period(law: ArrayLaw) -> float | None:
    """Returns the common period of the shaken anchors, or None if none is shaken."""
    frequencies = law.frequency[law.shake.any(axis=0)]
    return common_period(frequencies.tolist()) or None


def reduced_model(setup: Setup, law: ArrayLaw) -> Model:
    """Returns the model whose rates take a batch of states, or raises ``SetupError``."""
    if reason := why_not_reducible(law):
        raise SetupError(reason)
    assembly = setup.assembly
    axes = law.active_axes()
    typical_frequency = _typical_frequency(setup, law)
    program, _ = _record_rates([setup], axes, typical_frequency)
    moving = moving_components(law, axes)
    coordinates = len(moving) // 2
    control = StepControl(
        longest_step=1 / typical_frequency, cost=program.cost, is_rough=law.elastic.has_strings
    )
    problem = InitialValueProblem(
        start=law.start()[moving].tolist(),
        rates=program.on_arrays({}),
        float_rates=program.on_floats({}),
        coordinates=coordinates,
        scales=[assembly.size] * coordinates + [top_speed(setup)] * coordinates,
        control=control,
    )
    nudge = assembly.size * _allowed_direction(law, moving[:coordinates])
    last_mass = assembly.names[assembly.masses[-1]]
    axis_name = "xyz"[axes[0]]
    return Model(
        law=problem,
        variables=partial(_variables, assembly, axis_name, coordinates),
        drive_period=drive_period(law),
        portrait=(f"{last_mass}.{axis_name}", f"{last_mass}.v{axis_name}"),
        chaos=Chaos(typical_frequency=typical_frequency, nudge=nudge.tolist()),
    )


def batch(setups: Sequence[Setup]) -> InitialValueProblem:
    """Returns one problem that runs all the setups, which may differ only in their numbers."""
    laws = [ArrayLaw(setup) for setup in setups]
    axes = sorted({axis for law in laws for axis in law.active_axes()})
    typical_frequency = max(map(_typical_frequency, setups, laws))
    program, constants = _record_rates(setups, axes, typical_frequency)
    starts = [law.start()[moving_components(law, axes)] for law in laws]
    return InitialValueProblem(start=[*np.transpose(starts)], rates=program.on_arrays(constants))


def _typical_frequency(setup: Setup, law: ArrayLaw) -> float:
    """Returns the highest angular frequency of the springs, the swinging rods and free flight."""
    of_shortest_rod = math.sqrt(setup.g / law.rods.length.min(initial=math.inf))
    of_flight = top_speed(setup) / setup.assembly.size / 2
    return max(law.highest_frequency(), of_shortest_rod, of_flight)


def _allowed_direction(law: ArrayLaw, coordinates: Sequence[int]) -> Array:
    """Returns a unit vector in those coordinates along which the rods let the masses move."""
    # The direction stands in for the velocities, from which the rods remove what they forbid.
    positions, direction = law.split(law.start())
    direction[:] = 0
    direction.ravel()[coordinates] = np.cos(np.arange(len(coordinates)))
    if law.rods.count:
        law.rods.project(positions, direction)
    allowed = direction.ravel()[coordinates]
    return np.asarray(allowed / (np.linalg.norm(allowed) or 1))


def _variables(
    assembly: Assembly, axis_name: str, coordinates: int, times: Array, states: Array
) -> Iterator[Variable]:
    """Yields the last mass's position and velocity along the first active axis."""
    last_mass = assembly.masses[-1]
    yield component_variable(assembly, last_mass, axis_name, states[0])
    yield component_variable(assembly, last_mass, f"v{axis_name}", states[coordinates])


def _record_rates(
    setups: Sequence[Setup], axes: Sequence[int], typical_frequency: float
) -> tuple[Program, dict[str, Array]]:
    """Returns the program for the rates, and those of its constants that differ by setup."""
    unrolled = UnrolledLaw(setups, axes)
    unrolled.add_elastic_links()
    # A batch is not projected after each step, so the law itself must keep the rods' lengths.
    unrolled.add_rods(stabilising_rate=typical_frequency)
    return unrolled.program(unrolled.rates(), unrolled.arguments), unrolled.recorder.arrays
