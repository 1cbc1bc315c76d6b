"""Makes variables of a run's energies: those that are stored, the work and the losses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._dimensions.inferred import Inferred
from sphinx_pendulum._formulas.tree import Call, Comparison, Name, Negation, Node, Operation
from sphinx_pendulum._model.carried_units import with_dimension
from sphinx_pendulum._model.variables import JOULES, SHADOWED, Variable
from sphinx_pendulum._numerics.initial_value_problem import HUGE
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, FloatOrArray, Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import JUMPS
from sphinx_pendulum._systems.dynamics.symbolic.records import (
    CARRIED_ENERGY,
    POTENTIAL_ENERGY,
    POWER_IN,
    POWER_OUT,
    TOTAL_ENERGY,
    momentum_name,
)
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.unit import Unit


def energies(values: Evaluation, states: Array, dimension: Inferred | None) -> Iterator[Variable]:
    """Yields the stored energies, the losses and the work, as far as the law has them."""
    physics = values.physics
    if TOTAL_ENERGY not in physics.programs.outputs:
        return
    stored = _stored_energies(values)
    flows = _flows(values, states, stored["total"])
    largest = max(energy_scale(physics, values.times, states), np.abs([*stored.values()]).max())
    for name, flow in flows.items():
        # A power that is 0 by the law leaves only its rounding.
        if np.abs(flow).max() <= 1e-9 * largest:
            flows[name] = flow * 0
    for name, energy in (stored | flows).items():
        is_column = not name.startswith("lost")
        variable = replace(_variable(name, energy, dimension), is_column=is_column)
        yield _beside_authors_names(values, variable)


def _stored_energies(values: Evaluation) -> dict[str, Array]:
    """Returns the total energy, after the kinetic and the potential one if it splits into those."""
    physics = values.physics
    total = values.output(TOTAL_ENERGY)
    is_finite = np.abs(total) < HUGE
    if not is_finite.all():
        moment = at_time(physics, values.times[is_finite.argmin()])
        line = physics.way.law_formulas[-1].line
        raise line.mistake(f"{moment} the energy has no finite value. Check it.")
    if POTENTIAL_ENERGY in physics.programs.outputs:
        potential = values.output(POTENTIAL_ENERGY)
        if np.isfinite(potential).all():
            return {"kinetic": total - potential, "potential": potential, "total": total}
    return {"total": total}


def _flows(values: Evaluation, states: Array, total: Array) -> dict[str, Array]:
    """Returns the energy that was dissipated and the work that was done since the start, if any."""
    physics = values.physics
    flows = _accounts(values, states, total)
    if not physics.programs.is_zero(CARRIED_ENERGY):
        # The powers add up to the change of Jacobi's integral, which lacks this part of the total.
        carried = values.output(CARRIED_ENERGY) - physics.at_start.output(CARRIED_ENERGY)
        flows["work"] = flows.get("work", 0) + carried
    is_switched = _switches_in_time(values)
    if is_switched.any():
        # The power of a sudden change is infinite, so its work is not in the account.
        work = flows.get("work", 0)
        unexplained = np.diff(total + flows.get("dissipated", 0) - work)
        flows["work"] = work + np.append(0, np.cumsum(np.where(is_switched, unexplained, 0)))
    return flows


def _accounts(values: Evaluation, states: Array, total: Array) -> dict[str, Array]:
    """Returns those of the losses and the work that were integrated along with the motion."""
    physics = values.physics
    if physics.constrained:
        # Most laws have no constraints, and start sooner without this import.
        from sphinx_pendulum._systems.dynamics.physics.constrained.variables import energy_flows

        return energy_flows(values, total)
    accounts = dict(zip(physics.programs.powers, states[len(physics.start) :], strict=True))
    names = {POWER_OUT: "dissipated", POWER_IN: "work"}
    return {name: accounts[power] for power, name in names.items() if power in accounts}


def _switches_in_time(values: Evaluation) -> Array:
    """Returns for each gap between two samples whether the time switches the potential in it."""
    physics = values.physics
    law = physics.law
    is_switched = np.full(len(values.times) - 1, False)
    function = physics.way.generating_function
    if not function:
        return is_switched
    momenta = physics.programs.computing([momentum_name(name) for name in law.coordinates])
    if momenta.uses(*JUMPS):
        # A mass that jumps would change the velocity, which is not integrated.
        return is_switched
    for node in filter(_is_switch, law.nodes_in(function)):
        if law.depends_on(node).keys() == {"t"}:
            is_switched[np.diff(_levels(node, values)) != 0] = True
    return is_switched


def _is_switch(node: Node) -> bool:
    is_step = isinstance(node, Call) and node.function in ("sign", "mod")
    return is_step or isinstance(node, Comparison)


def _levels(switch: Node, values: Evaluation) -> Array:
    """Returns a number for each sample, which changes only where the switch jumps."""
    if isinstance(switch, Call) and switch.function == "mod":
        dividend, divisor = map(values.over_time, switch.operands)
        return np.floor_divide(dividend, divisor)
    return values.over_time(switch)


def _variable(name: str, energy: Array, dimension: Inferred | None) -> Variable:
    """Returns an energy's variable. A Lagrangian per unit mass gives it in m²/s², not in joules."""
    symbol = Phrase(f"energy.{name}")
    plain = Variable(name, symbol, Unit("", "energy"), energy, Phrase(f"axis.{name}-energy-plain"))
    variable = with_dimension(plain, dimension)
    if variable.unit.text == "J":
        title = Phrase(f"axis.{name}-energy")
        return replace(variable, unit=JOULES, title=title, is_unit_inferred=False)
    if variable.unit.text:
        title = Phrase.joined(" ", Phrase(f"axis.{name}-energy-plain"), f"({variable.unit.text})")
        return replace(variable, title=title)
    return variable


def _beside_authors_names(values: Evaluation, energy: Variable) -> Variable:
    """Returns the energy, under another name if the author's own name means something else.

    Beside parts, for instance, the line ``potential`` is only one term of the potential energy.
    """
    law = values.physics.law
    if energy.name not in law.names:
        return energy
    if energy.name in law.definitions and not law.definitions[energy.name].unit:
        difference = np.abs(values.over_time(Name(energy.name)) - energy.values).max()
        if difference <= 1e-12 * np.abs(energy.values).max():
            return energy
    return replace(energy, name=energy.name + SHADOWED, is_column=False)


def energy_scale(physics: Physics, times: Array, states: Array) -> float:
    """Returns the most that the sizes of the terms of an author's ``energy`` add up to, or else 0.

    The energy itself is no measure for its drift, since its terms may cancel.
    """
    energy = physics.way.typed_energy
    if not energy:
        return 0
    values = physics.at(times, states)
    definitions = physics.law.definitions

    @cache
    def size(tree: Node) -> FloatOrArray:
        match tree:
            case Name(name, primes=0) if name in definitions:
                return size(definitions[name].tree)
            case Negation(operand):
                return size(operand)
            case Operation(("+" | "-", *_), terms):
                return sum(map(size, terms))
            case Operation(("*" | "/", *_) as operators, (first, *others)):
                product = size(first)
                for operator, operand in zip(operators, others, strict=True):
                    factor = size(operand) if operator == "*" else 1 / np.abs(values.of(operand))
                    product = product * factor
                return product
        return np.abs(values.of(tree))

    return float(np.max(size(energy)))
