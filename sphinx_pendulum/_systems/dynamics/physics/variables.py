"""The variables of a run, under the author's names."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tree import Name, Negation, Node, Operation
from sphinx_pendulum._model.definitions import unit_named
from sphinx_pendulum._model.variables import DEGREES, JOULES, Unit, Variable
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics.physics.diagnosis import check_finite, when
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._text.phrases import Phrase

_QUANTITIES = {"m": "position", "m/s": "velocity", "rad": "angle", "rad/s": "angular-speed"}
_QUANTITIES |= {"N": "force", "J": "energy"}


def variables(symmetries: Symmetries, times: Array, states: Array) -> Iterator[Variable]:
    physics, law = symmetries.physics, symmetries.law
    values, units = physics.at(times, states), _state_units(physics, symmetries.angles)
    check_finite(values)
    for name, row in zip(law.state, states, strict=False):
        yield Variable(name, symbol(name), units[name], row, wraps=name in symmetries.angles)
    for name, order in law.orders.items():
        highest, unit = name + "'" * order, _per_time(physics, units[name], order)
        yield Variable(
            highest, symbol(highest), unit, partial(values.each, Name(name, order)), is_column=False
        )
    for name in (name for name in law.definitions if "." not in name):
        label = law.definitions[name].unit
        unit = unit_named(label) if physics.setup.units == SI else Unit(label)
        yield Variable(name, symbol(name), unit, values.each(Name(name)))
    yield from _of_points(values)
    yield from (one for one in _energies(values, states) if one.name not in law.names)
    for name in (name for name in symmetries.cyclic if f"p_{name}" not in law.names):
        momentum = partial(values.derived, f"momentum {name}")
        yield Variable(f"p_{name}", f"p_{symbol(name)}", Unit(), momentum, is_column=False)


def _state_units(physics: Physics, angles: Collection[str]) -> dict[str, Unit]:
    """The unit typed with each start, or else the figure's length for what seems to be a place."""
    law, setup, found = physics.law, physics.setup, dict[str, Unit]()
    rate_of = {f"{name}'": name for name in law.coordinates}
    for one in law.equations:
        match one.left, one.right:
            case Name(place, 1), Name(rate, 0) if place in law.coordinates and place != rate:
                rate_of[rate] = place
    places = {tree for part in law.points.values() for tree in part.keys["at"]}
    for name in sorted(law.state, key=lambda name: name in rate_of):
        is_length = f"{name}'" in law.state or name in (rate_of[n] for n in rate_of if "'" not in n)
        found[name] = Unit()
        if measure := setup.measure(name):
            found[name] = Unit(
                measure.text, _QUANTITIES.get(measure.base, measure.base), 1 / measure.factor
            )
        elif name in rate_of:
            found[name] = _per_time(physics, found.get(rate_of[name], Unit()), 1)
        elif setup.has_units and name not in angles and (is_length or Name(name) in places):
            found[name] = Unit(setup.units.length, "position")
    return found


def _per_time(physics: Physics, unit: Unit, order: int) -> Unit:
    if not (text := physics.setup.units.per_time(unit.text, order)):
        return Unit()
    time = physics.setup.units.time
    quantity = {"position": "velocity", "angle": "angular-speed"}.get(unit.quantity, "")
    return Unit(text.replace(f"/{time}/{time}", f"/{time}²"), quantity * (order == 1), unit.per_si)


def _of_points(values: Evaluation) -> Iterator[Variable]:
    physics = values.physics
    length = Unit(physics.setup.units.length, "position")
    speed = _per_time(physics, length, 1)

    def velocity(place: Array) -> Array:
        return derivative(values.times, place)

    def speeds(places: list[Array]) -> Array:
        return np.asarray(np.linalg.norm([*map(velocity, places)], axis=0))

    for owner, part in physics.law.points.items():
        places = [values.each(Name(f"{owner}.{axis}")) for axis in "xyz"]
        for axis, place in zip("xyz", places, strict=True):
            name, rate = f"{owner}.{axis}", f"{owner}.v{axis}"
            yield Variable(name, name, length, place, is_column=part.kind != "anchor")
            yield Variable(rate, rate, speed, partial(velocity, place), is_column=False)
        name = f"{owner}.speed"
        yield Variable(name, name, speed, partial(speeds, places), is_column=False)
        if part.kind == "body":
            name = f"{owner}.angle"
            yield Variable(name, name, DEGREES, values.each(Name(name)))


def _energies(values: Evaluation, states: Array) -> Iterator[Variable]:
    physics, derivation = values.physics, values.physics.derivation
    if "total energy" not in derivation.outputs:
        return
    found = {"total": values.derived("total energy")}
    if not (sound := np.abs(found["total"]) < HUGE).all():
        moment = when(physics, values.times[sound.argmin()])
        raise physics.law.law_trees()[-1][1].mistake(
            f"{moment} the energy has no finite value. Check it."
        )
    is_split = "potential energy" in derivation.outputs
    if is_split and np.isfinite(potential := values.derived("potential energy")).all():
        found = {"kinetic": found["total"] - potential, "potential": potential, **found}
    accounts = dict(zip(derivation.powers, states[len(physics.law.state) :], strict=True))
    flows = {"dissipated": accounts.get("power out"), "work": accounts.get("power in")}
    if not derivation.is_zero("carried energy"):
        carried = values.derived("carried energy") - physics.at_start.derived("carried energy")
        flows["work"] = accounts.get("power in", 0) + carried
    largest = max(energy_scale(physics, values.times, states), np.abs([*found.values()]).max())
    for name, flow in flows.items():
        if flow is not None:
            # A power that is 0 by the law leaves its rounding.
            found[name] = flow * (np.abs(flow).max() > 1e-9 * largest)
    is_in_joules = physics.law.way == "parts" and physics.setup.units == SI
    for name, energy in found.items():
        title = Phrase(f"axis.{name}-energy" if is_in_joules else f"axis.{name}-energy-plain")
        unit = JOULES if is_in_joules else Unit("", "energy")
        yield Variable(name, Phrase(f"energy.{name}"), unit, energy, title)


def energy_scale(physics: Physics, times: Array, states: Array) -> float:
    """For an author's own ``energy``, whose terms may cancel: the most that their sizes come to."""
    values, law = physics.at(times, states), physics.law

    @cache
    def size(tree: Node) -> Any:
        match tree:
            case Name(name, 0) if name in law.definitions:
                return size(law.definitions[name].tree)
            case Negation(operand):
                return size(operand)
            case Operation(("+" | "-", *_), operands):
                return sum(map(size, operands))
            case Operation(("*" | "/", *_) as signs, (first, *others)):
                later = zip(signs, others, strict=True)
                factors = (
                    size(one) if sign == "*" else 1 / np.abs(values.of(one)) for sign, one in later
                )
                return math.prod(factors, start=size(first))
        return np.abs(values.of(tree))

    energy = law.special("energy") if law.way == "equations" else None
    return float(np.max(size(energy))) if energy else 0
