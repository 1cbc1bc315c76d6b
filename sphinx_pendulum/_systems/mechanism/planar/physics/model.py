"""Makes the ``Model`` of a planar mechanism."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import cast
from weakref import WeakKeyDictionary

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.motion import ConstrainedMotion
from sphinx_pendulum._model.model import Equilibrium, ErrorScales, Model, Switching
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.physics import start
from sphinx_pendulum._systems.mechanism.planar.physics.law import PlanarLaw
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples
from sphinx_pendulum._systems.mechanism.planar.physics.variables import variables

_LEAST_RANGE = 1e-6
"""The samples need not follow a change that is below this share of a quantity's typical size."""

_samples: WeakKeyDictionary[Result[Setup], Samples] = WeakKeyDictionary()
"""The picture, the arrows and the text all need the forces of a run, which take a while to find."""


@dataclass(frozen=True, eq=False)
class _Reader:
    """Makes a model's variables, and keeps what it takes to read anything else from its runs."""

    law: PlanarLaw
    motion: ConstrainedMotion

    def __call__(self, times: Array, states: Array) -> Iterator[Variable]:
        return variables(Samples(self.law, self.motion, times, states))


def model(setup: Setup, duration: float) -> Model:
    """Returns the model of a planar mechanism, or raises ``SetupError`` if it cannot start."""
    law = PlanarLaw(setup, duration)
    start.check_places(law)
    velocities = start.starting_velocities(law)
    motion = ConstrainedMotion(law.for_solver(velocities, start.extras(law)), duration)
    problem = motion.problem
    start.check_room(law, problem)
    centres = 2 * len(law.layout.free_bodies)
    mass = sum(body.mass for body in law.layout.bodies.values() if body.moves)
    return Model(
        law=problem,
        variables=_Reader(law, motion),
        drive_period=_drive_period(law),
        sampled_rows=partial(_sampled_rows, problem, duration),
        error_scales=ErrorScales(
            points=lambda states: states[:centres].reshape(centres // 2, 2, -1).swapaxes(0, 1),
            size=law.layout.size,
            least_energy=1e-6 * mass * law.typical_speed(velocities) ** 2,
        ),
        equilibrium=Equilibrium(free=()),
        switching=Switching(),
    )


def _sampled_rows(
    problem: InitialValueProblem, duration: float, times: Array, states: Array
) -> Array:
    """Returns the positions and the velocities, each with a slight, steady rise added.

    That needs no samples, and gives a range to a component in which there is only rounding.
    """
    scales = np.array(problem.scales)[: problem.dimension, None]
    return np.asarray(states[: problem.dimension] + _LEAST_RANGE * scales * times / duration)


def _drive_period(law: PlanarLaw) -> float | None:
    """Returns the period of the shaking, infinity for any other drive, or None without one."""
    frequencies = {shake.frequency for shake in law.coordinates.shakes.values()} - {0}
    if any(push.changes for push in law.pushes) or len(frequencies) > 1:
        return math.inf
    return math.tau / frequencies.pop() if frequencies else None


def samples_of(result: Result[Setup]) -> Samples:
    """Returns the mechanism at each of the result's times. After a stop, everything is held."""
    if result not in _samples:
        reader = cast(_Reader, result.model.variables)
        times = result.times.clip(max=result.run.stop_time or math.inf)
        _samples[result] = Samples(reader.law, reader.motion, times, result.run.states)
    return _samples[result]
