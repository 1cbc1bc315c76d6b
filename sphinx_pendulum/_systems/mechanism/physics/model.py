"""Makes the ``Model`` of a mechanism, and chooses the way in which it is best integrated."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Chaos, Equilibrium, ErrorScales, Model, Streaming
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ACCOUNTS, ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.breakdowns import diagnose, hold_rods
from sphinx_pendulum._systems.mechanism.physics.contacts import top_speed
from sphinx_pendulum._systems.mechanism.physics.hard_balls import exact_motion, is_hard_gas
from sphinx_pendulum._systems.mechanism.physics.reduced import (
    drive_period,
    reduced_model,
    why_not_reducible,
)
from sphinx_pendulum._systems.mechanism.physics.resting import preload
from sphinx_pendulum._systems.mechanism.physics.scalar_law import scalar_law
from sphinx_pendulum._systems.mechanism.physics.start_checks import check_start
from sphinx_pendulum._systems.mechanism.physics.variables import variables
from sphinx_pendulum._units.time_scale import time_scale

_FEW_MASSES = 8
"""Up to this many masses get an adaptive step, a law on single numbers, and normal modes."""


def model(setup: Setup, duration: float) -> Model:
    """Returns the model of a mechanism, or raises ``SetupError`` if its start is impossible."""
    if setup.is_planar:
        from sphinx_pendulum._systems.mechanism.planar.physics.model import model as planar_model

        return planar_model(setup, duration)
    law = ArrayLaw(setup)
    check_start(law)
    is_hard = is_hard_gas(setup, law)
    if law.contacts.exist and not is_hard:
        preload(law)
    problem = _initial_value_problem(setup, law)
    has_friction = bool(setup.drag or law.elastic.are_damped)
    return Model(
        law=problem,
        variables=partial(variables, law),
        drive_period=drive_period(law),
        error_scales=_error_scales(law, np.array(problem.start)),
        equilibrium=Equilibrium(free=_coordinates_of_modes(law)),
        chaos=Chaos(settles=has_friction and not why_not_reducible(law)),
        streaming=_streaming(setup, law, problem, is_hard, duration),
    )


def _is_adaptive(law: ArrayLaw) -> bool:
    """Returns whether an adaptive step suits the mechanism better than Verlet's fixed one."""
    # Rare, brief collisions favour an adaptive step for longer.
    most_masses = 2 * _FEW_MASSES if law.contacts.exist else _FEW_MASSES
    return law.rods.count > 0 or len(law.assembly.masses) <= most_masses


def _initial_value_problem(setup: Setup, law: ArrayLaw) -> InitialValueProblem:
    """Returns the law on arrays in the form that the integrators take."""
    correct: Callable[[float, Array], None] | None = None
    if law.rods.count:
        correct = partial(hold_rods, law)
    elif law.is_shaken and not _is_adaptive(law):
        # Verlet's method would let a shaken anchor wander off.
        correct = law.place_anchors

    cost = 25 + 0.04 * (law.point_count + law.elastic.count) + 0.15 * len(law.contacts.balls)
    control = StepControl(
        cost=cost + law.rods.cost,
        most_steps=sys.maxsize,  # The cost alone limits the steps.
        is_rough=law.contacts.exist or law.elastic.has_strings,
        safe_step=law.safe_step if law.contacts.exist else None,
        diagnose=partial(diagnose, law),
    )
    snapping = Event("", "snaps", law.max_overstretch, law.snap)
    return InitialValueProblem(
        start=law.start().tolist(),
        rates=law.rates,
        is_vector=True,
        coordinates=3 * law.point_count,
        events=[snapping] if law.elastic.can_snap else [],
        correct=correct,
        scales=_typical_sizes(setup, law).tolist(),
        control=control,
    )


def _typical_sizes(setup: Setup, law: ArrayLaw) -> Array:
    """Returns the size by which the error of each component of the state is measured."""
    speed = top_speed(setup)
    sizes = np.ones(law.state_size)
    positions, velocities = law.split(sizes)
    positions[:] = law.assembly.size
    velocities[:] = speed
    sizes[law.first_account : law.first_account + len(ACCOUNTS)] = speed**2 * law.mass.sum()
    return sizes


def _streaming(
    setup: Setup, law: ArrayLaw, problem: InitialValueProblem, is_hard: bool, duration: float
) -> Streaming:
    """Returns what the streaming solver needs, with each faster way that suits this mechanism."""
    highest_frequency = law.highest_frequency()
    collision_time = law.contacts.collision_time if law.contacts.exist else math.inf
    verlet_step = None
    if not _is_adaptive(law):
        least_frequency = 120 / time_scale(duration)
        verlet_step = min(0.3 / max(highest_frequency, least_frequency), collision_time / 12)
    # Only the law on arrays gets through a singular pose, which a loop of rods may reach.
    suits_scalars = len(law.assembly.masses) <= _FEW_MASSES and not (
        law.rods.loop_closers or is_hard
    )
    return Streaming(
        highest_frequency=highest_frequency,
        reduced=cache(partial(reduced_model, setup, law)),
        verlet_step=verlet_step,
        collision_time=collision_time,
        observe=law.observe if law.rods.count or law.contacts.exist else None,
        scalar_law=cache(partial(scalar_law, setup, law, problem)) if suits_scalars else None,
        exact=partial(exact_motion, setup, law) if is_hard else None,
    )


def _error_scales(law: ArrayLaw, start: Array) -> ErrorScales:
    """Returns what the errors of a run are measured by."""
    count = law.point_count
    size = law.assembly.size
    # The weights point down, so subtracting them adds the energy of a fall through that size.
    typical_energy = abs(law.potential(start[:, None])[0]) - law.weight.sum() * size
    noise_share = 1e-6 if law.contacts.exist else 1e-9
    return ErrorScales(
        points=lambda states: states[: 3 * count].reshape(3, count, -1),
        size=size if count > 1 else None,
        least_energy=noise_share * typical_energy,
    )


def _coordinates_of_modes(law: ArrayLaw) -> list[int]:
    """Returns the indices in the state of the coordinates that take part in the normal modes.

    There are none if the mechanism is large, or has contacts or links that can snap.
    """
    masses = law.assembly.masses
    if len(masses) > _FEW_MASSES or law.contacts.exist or law.elastic.can_snap:
        return []
    return [axis * law.point_count + mass for axis in law.active_axes() for mass in masses]
