"""Finds the potential of one equation of second order, by integrating the force at rest.

For M(x) x″ = F(x) + terms with x′ + a drive, the potential is −∫ F dx and the level is ½ M x′²
above it. Both are divided by M at the start, since an equation may be multiplied by anything.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError, first_few
from sphinx_pendulum._model.potential import Potential
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.variables import velocity_coordinates
from sphinx_pendulum._systems.dynamics.potential.integral import PotentialOfForce
from sphinx_pendulum._systems.dynamics.potential.level import (
    CHANGES_IN_TIME,
    agree,
    check_events,
    is_conserved,
)
from sphinx_pendulum._systems.dynamics.symbolic.records import TOTAL_ENERGY
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.unit import Unit

_DRIVE_SAMPLES = 720


def integrated_potential(result: Result[Setup], physics: Physics) -> Potential:
    """Returns the potential, or raises ``SetupError`` with the reason why there is none."""
    equation = _Equation(result, physics)
    coordinate = result.variables[equation.position]
    places = coordinate.values
    if physics.way.claimed_energy:
        return _claimed_potential(result, physics, equation)
    check_events(result, physics, equation.acceleration)
    height = PotentialOfForce(equation.force, places)
    levels = height(places) + equation.mass(places) * result[equation.velocity] ** 2 / 2
    origin = [Phrase("well.equation")]
    if result.model.drive_period:
        origin.append(Phrase("well.undriven"))
    unit = _energy_unit(result, coordinate)
    return Potential(
        coordinate=coordinate,
        height=height,
        energy=Variable("total", Phrase("energy.total"), unit, levels),
        is_conserved=is_conserved(levels, height, places),
        origin=origin,
        axis_name="well.per-mass",
    )


def _claimed_potential(result: Result[Setup], physics: Physics, equation: _Equation) -> Potential:
    """Returns the potential as the value at rest of what the author calls the energy."""

    def energy(values: Evaluation) -> Array:
        return values.output(TOTAL_ENERGY)

    def height(places: Array) -> Array:
        return energy(equation.at_rest(places))

    check_events(result, physics, energy)
    coordinate = result.variables[equation.position]
    places = coordinate.values
    if not agree(height(places), energy(equation.at_rest(places, result.times))):
        raise SetupError(CHANGES_IN_TIME)
    total = result.variables.energy("total")
    return Potential(
        coordinate=coordinate,
        height=height,
        energy=replace(total, source=energy(physics.at(result.times, result.run.states))),
        is_conserved=is_conserved(total.values, height, places),
        origin=[Phrase("well.claimed")],
    )


def _energy_unit(result: Result[Setup], coordinate: Variable) -> Unit:
    """Returns the unit of a squared velocity, or none if the coordinate's is no length or angle."""
    time = result.units.time
    if time and coordinate.unit.quantity == "position" and result.units.length:
        return Unit(f"{result.units.length}²/{time}²", "energy")
    if time and coordinate.unit.quantity == "angle":
        return Unit(f"1/{time}²", "energy")
    return Unit("", "energy")


class _Equation:
    """A law of one coordinate, as x″ = … or as the pair x′ = v and v′ = …"""

    def __init__(self, result: Result[Setup], physics: Physics) -> None:
        """Raises ``SetupError`` if the law has another form."""
        state = physics.way.state
        pairs = {f"{name}'": name for name in state if f"{name}'" in state}
        pairs |= velocity_coordinates(physics.law)
        if len(state) != 2 or not pairs:
            free = [name for name in physics.law.coordinates if name not in pairs]
            if len(pairs) < 2:
                raise SetupError(
                    "needs one equation of second order, such as x'' = x - x^3, and this law has"
                    f" the state {first_few(state, 8)}. Plot phase instead."
                )
            raise SetupError(
                f"needs one free coordinate, and this law has {len(free)}: {first_few(free, 8)}."
                " Only from a Lagrangian, a Hamiltonian or parts is a cyclic one eliminated."
                " Give one of those, or plot contours of a formula."
            )
        self.velocity, self.position = next(iter(pairs.items()))
        self._result = result
        self._physics = physics
        self._is_position_first = state[0] == self.position
        places = result[self.position]
        self._start = places[:1]
        self._has_own_mass = len(physics.law.coordinates) == 1 and agree(
            self.at_rest(places).mass_matrix(),
            physics.at(result.times, result.run.states).mass_matrix(),
        )
        self._drive = 0.0 if physics.way.claimed_energy else self._drive_at_start()

    def at_rest(self, places: Array, times: Array | float = 0.0) -> Evaluation:
        """Returns the law's values where the coordinate stands still at those places."""
        places, times, zeros = np.broadcast_arrays(places, times, 0.0)
        states = [places, zeros] if self._is_position_first else [zeros, places]
        return self._physics.at(times, states)

    def acceleration(self, values: Evaluation) -> Array:
        """Returns the acceleration that the equation gives in those states."""
        return values.output(f"{self.velocity}'")

    def mass(self, places: Array) -> Array:
        """Returns M relative to the start. It is 1 if M depends on more than the place."""
        if not self._has_own_mass:
            return np.ones_like(places)
        masses = self.at_rest(places).mass_matrix()[0, 0]
        return np.asarray(masses / self.at_rest(self._start).mass_matrix()[0, 0])

    def _driven_force(self, places: Array, times: Array | float = 0.0) -> Array:
        return self.mass(places) * self.acceleration(self.at_rest(places, times))

    def force(self, places: Array) -> Array:
        """Returns the force on the coordinate at rest, without the drive."""
        return self._driven_force(places) - self._drive

    def _drive_at_start(self) -> float:
        """Returns what a drive adds to the force at t = 0, or raises if it changes its shape."""
        period = self._result.model.drive_period
        if not period:
            return 0.0
        times = self._result.times
        visited = self._result[self.position]
        # Shuffled and widened, so that a run at rest or in step with the drive hides nothing.
        places = visited + (np.abs(visited).max() or 1) * 0.3 * np.sin(np.arange(len(times)))
        start = np.full_like(places, self._start[0])
        drive = self._driven_force(start, times) - self._driven_force(start)
        if not agree(self._driven_force(places, times), self._driven_force(places) + drive):
            raise SetupError(CHANGES_IN_TIME)
        if math.isinf(period):
            # It has no mean, so the force at the start is taken as the undriven one.
            return 0.0
        cycle = period * (np.arange(_DRIVE_SAMPLES) + 0.5) / _DRIVE_SAMPLES
        mean = self._driven_force(np.full_like(cycle, self._start[0]), cycle).mean()
        return float(self._driven_force(self._start)[0] - mean)
