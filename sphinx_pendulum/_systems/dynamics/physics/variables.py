"""Makes the variables of a run, under the author's names and in the author's units."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import methodcaller

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._dimensions.declared import declared_unit
from sphinx_pendulum._dimensions.inferred import Inferred
from sphinx_pendulum._dimensions.names import Names
from sphinx_pendulum._formulas.names import math_symbol, symbol
from sphinx_pendulum._formulas.tree import Name, spelled
from sphinx_pendulum._model.carried_units import with_dimension
from sphinx_pendulum._model.variables import DEGREES, METRES, Variable, symbol_of_part
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import check_finite
from sphinx_pendulum._systems.dynamics.physics.dimensions import energy_dimension, law_names
from sphinx_pendulum._systems.dynamics.physics.energies import energies
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.physics.forces.variables import force_variables
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._systems.dynamics.symbolic.records import momentum_name
from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._units.parser import find_unit, known_unit
from sphinx_pendulum._units.unit import Unit

_QUANTITIES = {
    "m": "position",
    "m/s": "velocity",
    "rad": "angle",
    "rad/s": "angular-speed",
    "N": "force",
    "J": "energy",
}
"""What a variable in each SI unit measures. Variables of one quantity can share an axis."""
_QUANTITY_OF_RATE = {"position": "velocity", "angle": "angular-speed"}


def variables(symmetries: Symmetries, times: Array, states: Array) -> Iterator[Variable]:
    """Yields the state, its highest derivatives, named formulas, points, energies and forces.

    Raises ``SetupError`` if a formula has no finite value at one of the times.
    """
    physics = symmetries.physics
    setup = physics.setup
    values = physics.at(times, states)
    units = _units_of_state(setup, symmetries.angles)
    check_finite(values, setup.law.formulas)
    names = law_names(setup)
    for name, row in zip(setup.way.state, states, strict=False):
        dimension = names.of(Name(name.rstrip("'"), name.count("'")))
        wraps = name in symmetries.angles
        yield Variable(name, math_symbol(name), units[name], row, wraps=wraps, dimension=dimension)
    for highest in setup.way.highest_derivatives:
        unit = _per_time(setup, units[highest.name], highest.primes)
        variable = _formula_variable(values, highest, unit, is_column=False)
        yield with_dimension(variable, names.of(highest))
    if setup.law.has_events:
        # Most laws have none, and start sooner without this import.
        from sphinx_pendulum._systems.dynamics.physics.constrained.variables import own_variables

        yield from own_variables(values)
    for name in setup.law.named_formulas:
        variable = _formula_variable(values, Name(name), _declared_unit(setup, names, name))
        yield with_dimension(variable, names.of(Name(name)))
    for point in setup.law.points.values():
        for variable in _point_variables(values, names, point):
            yield _with_translated_symbol(variable, point)
    of_energy = energy_dimension(setup, names)
    yield from energies(values, states, of_energy)
    yield from _momenta(values, names, of_energy)
    yield from force_variables(values)


def _formula_variable(
    values: Evaluation, name: Name, unit: Unit, is_column: bool = True
) -> Variable:
    """Returns the variable of a name that formulas can use. It is computed only when it is read."""
    text = spelled(name)
    return Variable(
        text,
        math_symbol(text),
        unit,
        partial(values.over_time, name),
        is_column=is_column,
        rates=[_rate_of(values, name)],
    )


def _rate_of(values: Evaluation, name: Name) -> Callable[[], Array]:
    """Returns a function that computes the derivative of a name by time."""
    return partial(values.rate, methodcaller("over_time", name))


def _point_variables(values: Evaluation, names: Names, point: Part) -> Iterator[Variable]:
    """Yields a point's position, velocity and speed, and a body's angle."""
    setup = values.physics.setup
    owner = point.names[0]
    length_unit = _length_unit(setup)
    speed_unit = _per_time(setup, length_unit, 1)
    velocity = []
    for axis in "xyz":
        position = Name(f"{owner}.{axis}")
        component = _rate_of(values, position)
        velocity.append(component)
        variable = _formula_variable(values, position, length_unit, point.kind != "anchor")
        yield replace(variable, dimension=names.of(position))
        name = f"{owner}.v{axis}"
        dimension = names.of(Name(position.name, 1))
        yield Variable(name, name, speed_unit, component, is_column=False, dimension=dimension)
    name = f"{owner}.speed"
    yield Variable(name, name, speed_unit, partial(_magnitude, velocity), is_column=False)
    if point.kind == "body":
        yield _formula_variable(values, Name(f"{owner}.angle"), DEGREES)
    if point.is_top:
        name = f"{owner}.omega"
        unit = _per_time(setup, replace(known_unit("rad"), quantity="angle"), 1)
        yield Variable(name, name, unit, partial(_axial_rate, values, point), is_column=False)


def _axial_rate(values: Evaluation, top: Part) -> Array:
    # Most laws have no top, and start sooner without this import.
    from sphinx_pendulum._systems.dynamics.physics.tops import TopMotion

    return TopMotion(values, top).axial_rate


def _magnitude(components: Sequence[Callable[[], Array]]) -> Array:
    return np.asarray(np.linalg.norm([compute() for compute in components], axis=0))


def _with_translated_symbol(variable: Variable, point: Part) -> Variable:
    """Returns a point's variable with a symbol that calls the point by its translated name."""
    _, _, quantity = variable.name.partition(".")
    return replace(variable, symbol=symbol_of_part(point_name(point), quantity))


def _momenta(values: Evaluation, names: Names, of_energy: Inferred | None) -> Iterator[Variable]:
    """Yields ``p_x`` for each coordinate x that has a momentum, unless the author took the name."""
    physics = values.physics
    for coordinate in physics.law.coordinates:
        name = f"p_{coordinate}"
        if momentum_name(coordinate) in physics.programs.outputs and name not in physics.law.names:
            momentum = methodcaller("output", momentum_name(coordinate))
            variable = Variable(
                name,
                with_dollars(f"p_{symbol(coordinate)}"),
                Unit(),
                partial(momentum, values),
                is_column=False,
                rates=[partial(values.rate, momentum)],
            )
            of_rate = names.of(Name(coordinate, 1))
            yield with_dimension(variable, _momentum_dimension(of_energy, of_rate))


def _momentum_dimension(energy: Inferred | None, rate: Inferred | None) -> Inferred | None:
    """Returns the dimension of the Lagrangian divided by that of a coordinate's rate."""
    if energy is None or rate is None:
        return None
    momentum = replace(energy, exponents=energy.dimension.times(rate.dimension, -1))
    return momentum.at_most(rate.certainty)


def _length_unit(setup: Setup) -> Unit:
    """Returns the unit in which the figure counts lengths."""
    return METRES if setup.units.length == "m" else Unit(setup.units.length, "position")


def _declared_unit(setup: Setup, names: Names, name: str) -> Unit:
    """Returns the unit that stands in square brackets beside a named formula."""
    formula = setup.law.definitions[name]
    if not formula.unit or setup.units != SI:
        return Unit(formula.unit)
    return declared_unit(formula.unit, names.rule.of(formula.tree))


def _units_of_state(setup: Setup, angles: Collection[str]) -> dict[str, Unit]:
    """Returns the unit of each component of the state.

    That is the unit that its start was typed with. Without one, a rate takes it from its
    coordinate, and what seems to be a position has the length from the option ``units``.
    """
    state = setup.way.state
    velocities = velocity_coordinates(setup.law)
    coordinate_of_rate = {f"{name}'": name for name in setup.law.coordinates} | velocities
    positions = {tree for point in setup.law.points.values() for tree in point.trees["at"]}
    units: dict[str, Unit] = {}
    # Rates come last, since they may need the units of their coordinates.
    for name in sorted(state, key=lambda name: name in coordinate_of_rate):
        has_velocity = f"{name}'" in state or name in {*velocities.values(), *setup.law.momenta}
        is_position = name not in angles and (has_velocity or Name(name) in positions)
        if measure := setup.measure(name):
            quantity = _QUANTITIES.get(measure.base, measure.base)
            units[name] = replace(measure, quantity=quantity)
        elif name in coordinate_of_rate:
            units[name] = _per_time(setup, units.get(coordinate_of_rate[name], Unit()), 1)
        elif setup.has_units and is_position:
            units[name] = _length_unit(setup)
        else:
            units[name] = Unit()
    return units


def velocity_coordinates(law: Law) -> dict[str, str]:
    """Returns x by the name v, for each equation of the form ``x' = v``."""
    coordinates = {}
    for equation in law.equations:
        match equation.left, equation.right:
            case Name(position, primes=1), Name(velocity, primes=0):
                if position in law.coordinates and position != velocity:
                    coordinates[velocity] = position
    return coordinates


def _per_time(setup: Setup, unit: Unit, order: int) -> Unit:
    """Returns the unit of a first or second derivative by time."""
    text = setup.units.per_time(unit.text, order)
    if not text:
        return Unit()
    time = setup.units.time
    quantity = _QUANTITY_OF_RATE.get(unit.quantity, "") if order == 1 else ""
    text = text.replace(f"/{time}/{time}", f"/{time}²")
    known = find_unit(text) if setup.units == SI and unit.exponents is not None else None
    return replace(known or Unit(exact_factor=unit.exact_factor), text=text, quantity=quantity)
