"""Finds the effective potential of a law that has a Lagrangian or a Hamiltonian.

The level is Jacobi's integral h, which is the total energy unless a guide moves. The potential is
the value of h where the free coordinate stands still and the others keep their momenta.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError, first_few
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._model.potential import Potential
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import symmetries_of, trial_states
from sphinx_pendulum._systems.dynamics.potential.level import (
    CHANGES_IN_TIME,
    agree,
    check_events,
    is_conserved,
)
from sphinx_pendulum._systems.dynamics.potential.of_equation import integrated_potential
from sphinx_pendulum._systems.dynamics.symbolic.records import (
    CARRIED_ENERGY,
    POTENTIAL_ENERGY,
    TOTAL_ENERGY,
    momentum_name,
)
from sphinx_pendulum._text.phrases import Phrase

_MOST_ITERATIONS = 60
_MOST_STATES = 300
"""About this many states of the run are tried for a symmetry."""


@dataclass(frozen=True, eq=False)
class _Reduction:
    """How a law comes down to one coordinate."""

    coordinate: Variable
    free: int
    """The index of the component of the state that takes the coordinate's values."""
    positions: Sequence[float]
    """The values of all coordinates of the law, of which only the free one is changed."""
    momenta: Callable[[Array], Sequence[Array | float]]
    """From the coordinate's values, this returns the momenta of the others, in their order."""
    is_distance: bool = False
    """Whether the coordinate is the distance from the origin, which is never negative."""
    origin: Phrase | None = None
    """The sentence on what was eliminated."""


def effective_potential(result: Result[Setup], physics: Physics) -> Potential:
    """Returns the potential, or raises ``SetupError`` with the reason why there is none."""
    check_events(result, physics, _jacobi)
    if _depends_on_time(result, physics):
        if len(physics.start) == 2 and not result.model.drive_period:
            # The time drops out of the equation, as on a cart that accelerates steadily.
            return integrated_potential(result, physics)
        raise SetupError(CHANGES_IN_TIME)
    reduction = _reduction(result, physics)
    height = partial(_height, physics, reduction)
    levels = _jacobi(physics.at(result.times, result.run.states))
    total = result.variables.energy("total")
    places = reduction.coordinate.values
    potential = Potential(
        coordinate=reduction.coordinate,
        height=height,
        energy=replace(total, source=levels),
        is_conserved=is_conserved(levels, height, places),
    )
    if reduction.origin:
        potential = replace(potential, origin=[reduction.origin], curve_name="well.effective")
    if not agree(total.values, levels):
        origin = [*potential.origin, Phrase("well.jacobi.reading")]
        return replace(
            potential, origin=origin, curve_name="well.effective", level_name="well.jacobi"
        )
    return potential


def _coordinates(physics: Physics) -> list[str]:
    """Returns the coordinates, without the momenta that a Hamiltonian counts among them."""
    return physics.way.state[: len(physics.start) // 2]


def _jacobi(values: Evaluation) -> Array:
    """Returns Jacobi's integral."""
    if values.physics.programs.is_zero(CARRIED_ENERGY):
        return values.output(TOTAL_ENERGY)
    return values.output(TOTAL_ENERGY) - values.output(CARRIED_ENERGY)


def _momenta(values: Evaluation) -> Array:
    """Returns a row for the momentum of each coordinate."""
    return np.array([values.output(momentum_name(name)) for name in _coordinates(values.physics)])


def _tried_states(result: Result[Setup], physics: Physics) -> Array:
    """Returns states around the start, and some of the run's."""
    of_run = result.run.states[: len(physics.start), :: len(result.times) // _MOST_STATES + 1]
    return np.hstack([trial_states(physics.start, np.abs(of_run).max(axis=1)), of_run])


def _depends_on_time(result: Result[Setup], physics: Physics) -> bool:
    """Returns whether Jacobi's integral or a momentum differs between times, in the same state."""
    states = _tried_states(result, physics)
    count = states.shape[1]
    first = physics.at(np.zeros(count), states)
    later = physics.at(result.duration * (np.arange(1, count + 1) * 0.618034 % 1), states)
    return not (agree(_jacobi(first), _jacobi(later)) and agree(_momenta(first), _momenta(later)))


def _reduction(result: Result[Setup], physics: Physics) -> _Reduction:
    """Returns the law's one free coordinate, or raises ``SetupError`` if it has more or none."""
    names = _coordinates(physics)
    run = (result.moving.times, result.moving.states)
    cyclic = symmetries_of(physics, run).cyclic if len(names) > 1 else []
    momenta = _momenta(physics.at(result.times, result.run.states))
    if result.model.switching:
        # An event may set a velocity.
        kept = np.ptp(momenta, axis=1) <= 1e-6 * np.abs(momenta).max(axis=1)
        cyclic = [name for name in cyclic if kept[names.index(name)]]
    free = [name for name in names if name not in cyclic]
    if len(free) > 1 and (radial := _radial_reduction(result, physics, momenta)):
        return radial
    if len(free) != 1:
        raise SetupError(_why_not_one(physics, free))
    index = names.index(free[0])
    others = np.delete(momenta[:, 0], index).tolist()
    symbols = Phrase.joined(", ", *(result.variables[name].symbol for name in cyclic))
    origin = Phrase("well.cyclic", count=len(cyclic), names=symbols) if cyclic else None
    positions = physics.start[: len(names)]
    return _Reduction(result.variables[free[0]], index, positions, lambda _: others, origin=origin)


def _why_not_one(physics: Physics, free: Sequence[str]) -> str:
    """Returns the message for a law with those free coordinates."""
    if not free:
        return "needs a coordinate on which the energy depends, and all are cyclic. Remove it."
    reason = "Only a cyclic one, which the energy lacks and no force acts on, is eliminated."
    remedy = "Plot energy instead."
    if physics.law.multipliers:
        reason = "A constraint eliminates none."
        remedy = "Place the parts by one coordinate, such as an angle, or plot energy."
    elif len(free) == 2 and POTENTIAL_ENERGY in physics.programs.outputs:
        remedy = "Plot contours of potential instead."
    return (
        f"needs one free coordinate, and this law has {len(free)}: {first_few([*free], 8)}."
        f" {reason} {remedy}"
    )


def _radial_reduction(result: Result[Setup], physics: Physics, momenta: Array) -> _Reduction | None:
    """Returns the reduction to the distance from the origin, if the law is the same all around.

    The potential is then found on the first axis, with the motion along the second.
    """
    count = len(momenta)
    if count > 3 or physics.way.forced_coordinates or result.model.switching:
        return None
    states = _tried_states(result, physics)
    times = np.zeros(states.shape[1])
    usual = physics.at(times, states)
    for axis in range(count - 1):
        turn = np.eye(count)
        turn[axis : axis + 2, axis : axis + 2] = [[0.6, -0.8], [0.8, 0.6]]
        turned = physics.at(times, np.kron(np.eye(2), turn) @ states)
        has_same_energy = agree(_jacobi(usual), _jacobi(turned))
        if not has_same_energy or not agree(turn @ _momenta(usual), _momenta(turned)):
            return None
    moment = np.outer(result.run.states[:count, 0], momenta[:, 0])
    moment -= moment.T.copy()
    angular = moment[0, 1] if count == 2 else np.linalg.norm(moment) / np.sqrt(2)
    radius = _radius(result, physics, np.linalg.norm(result.run.states[:count], axis=0))
    return _Reduction(
        radius,
        free=0,
        positions=[0.0] * count,
        momenta=lambda distance: [angular / distance, 0.0][: count - 1],
        is_distance=True,
        origin=Phrase("well.central", r=radius.symbol),
    )


def _radius(result: Result[Setup], physics: Physics, distances: Array) -> Variable:
    """Returns the author's variable for the distance from the origin, or else a new one."""
    first = result.variables[physics.way.state[0]]
    for name in (*physics.law.named_formulas, *result.spec.defined_variables):
        if name in result.variables and agree(distances, result[name]):
            variable = result.variables[name]
            return variable if variable.unit.text else replace(variable, unit=first.unit)
    name = "rho" if "r" in result.variables else "r"
    return Variable(name, math_symbol(name), first.unit, distances)


def _height(physics: Physics, reduction: _Reduction, places: Array) -> Array:
    """Returns the potential at those values of the free coordinate."""
    count = len(reduction.positions)
    states = np.zeros((2 * count, len(places)))
    states[:count] = np.reshape(reduction.positions, (-1, 1))
    states[reduction.free] = places
    others = [index for index in range(count) if index != reduction.free]
    wanted = np.zeros((len(others), len(places)))
    for row, momentum in zip(wanted, reduction.momenta(places), strict=True):
        row[:] = momentum
    times = np.zeros(len(places))
    if physics.way.orders[physics.way.state[0]] == 1:
        states[count:][others] = wanted
        _stop(physics, times, states, reduction.free)
    elif others:
        _give_momenta(physics, times, states, others, wanted)
    heights = _jacobi(physics.at(times, states))
    return np.where(reduction.is_distance & (places < 0), np.nan, heights)


def _give_momenta(
    physics: Physics, times: Array, states: Array, others: list[int], wanted: Array
) -> None:
    """Sets the velocities of those coordinates so that they have the wanted momenta.

    One step of Newton's method does it, unless the Lagrangian is not quadratic in the velocities.
    """
    velocities = states[len(states) // 2 :]
    steps = np.zeros_like(wanted)
    least: Array = np.full(len(times), np.inf)
    for _ in range(_MOST_ITERATIONS):
        values = physics.at(times, states)
        missing = wanted - _momenta(values)[others]
        matrices = np.moveaxis(values.mass_matrix()[np.ix_(others, others)], -1, 0)
        is_regular = np.abs(np.linalg.det(matrices)) > 0
        error = np.where(is_regular, np.linalg.norm(missing, axis=0), np.nan)
        is_better = error < least
        least = np.where(is_better, error, least)
        matrices[~is_better] = np.eye(len(others))
        newton = np.linalg.solve(matrices, missing.T[..., None])[..., 0].T
        # A step that went too far, as beyond the speed of light, is taken back by half.
        velocities[others] += np.where(is_better, newton, -steps / 2)
        steps = np.where(is_better, newton, steps / 2)
        is_open = np.abs(steps) > 1e-11 * np.abs(velocities[others]).max(axis=0)
        if not is_open.any():
            break
    is_unsolved = is_open.any(axis=0) | (np.isinf(least) & wanted.any(axis=0))
    velocities[:, is_unsolved] = np.nan


def _stop(physics: Physics, times: Array, states: Array, free: int) -> None:
    """Sets the free coordinate's momentum so that it stands still, by the secant method."""
    rate = f"{physics.way.state[free]}'"
    momenta = states[len(states) // 2 + free]
    speeds = physics.at(times, states).output(rate).copy()
    steps = np.where(speeds, np.abs(physics.start[len(states) // 2 :]).max() or 1.0, 0.0)
    for _ in range(_MOST_ITERATIONS):
        if not (np.abs(steps) > 1e-11 * np.abs(momenta)).any():
            break
        momenta += steps
        earlier = speeds
        speeds = physics.at(times, states).output(rate).copy()
        steps = np.where(speeds == earlier, 0, steps * speeds / (earlier - speeds))
