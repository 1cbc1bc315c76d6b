"""Checks the dimensions in every line of a law, whichever way it is stated in."""

from __future__ import annotations

from collections.abc import Iterator

from sphinx_pendulum._advice.formulas import parameter_advice
from sphinx_pendulum._advice.parts import annotation_advice, part_advice
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._dimensions.familiar import unit_text
from sphinx_pendulum._dimensions.inferred import ENERGY, LENGTH, MASS, PURE, Certainty
from sphinx_pendulum._dimensions.mismatches import Checker
from sphinx_pendulum._dimensions.names import Names
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Name, Node, Number, spelled, terms
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, Friction
from sphinx_pendulum._systems.dynamics.language.law import Statement
from sphinx_pendulum._systems.dynamics.language.parts import DIALECT
from sphinx_pendulum._systems.dynamics.language.statements import Force, When
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.dimensions import law_names
from sphinx_pendulum._units.exponents import Exponents


def dimension_advice(spec: RunSpec) -> Iterator[Problem]:
    """Yields advice for each term of the body whose dimension does not fit."""
    setup: Setup = spec.setup
    if setup.units != SI:
        return
    law = setup.law
    names = law_names(setup)
    checker = Checker(names, law.parameters)
    may_lack_mass = _has_bare_mass(setup, names)
    values = {name: formula for name, formula in setup.formulas.items() if "'" not in name}
    yield from parameter_advice(spec, values, checker)
    yield from _starting_rates(setup, names, checker)
    yield from _momenta(setup, names)
    yield from _named_formulas(setup, checker, may_lack_mass)
    for equation in law.equations:
        yield from map(equation.line.advice, checker.alike(equation.left, equation.right))
    yield from _statements(setup, names, checker, may_lack_mass)
    yield from part_advice(law.parts, DIALECT, checker, may_lack_mass)
    yield from annotation_advice(spec)


def _has_bare_mass(setup: Setup, names: Names) -> bool:
    """Returns whether a part's mass is 1 or has no unit, so that the law may be per kilogram."""
    for part in setup.law.of_kind("mass", "body"):
        mass = part.tree("m", 1)
        inferred = names.rule.of(mass)
        if mass == Number(1) or inferred is None:
            return True
        if not inferred.is_number and inferred.dimension != MASS:
            return True
    return False


def _starting_rates(setup: Setup, names: Names, checker: Checker) -> Iterator[Problem]:
    """Yields advice for a starting velocity that does not fit the unit of its coordinate."""
    for name, formula in setup.formulas.items():
        if not name.endswith("'"):
            continue
        of_coordinate = names.certain(Name(name[:-1]))
        if of_coordinate is None:
            yield from map(formula.line.advice, checker.alike(formula.tree))
            continue
        wanted = of_coordinate.times(Exponents(time=-1))
        yield from map(formula.line.advice, checker.against(formula.tree, name, wanted))
        typed = formula.measure
        if typed and typed.exponents is not None and typed.exponents.without_angle() != wanted:
            fitting = "rad/s" if of_coordinate == PURE else unit_text(wanted)
            yield formula.line.advice(
                f"{name} is given in {typed.text}, but the rate of {name[:-1]} is in {fitting}."
                " Check the units of both."
            )


def _momenta(setup: Setup, names: Names) -> Iterator[Problem]:
    """Yields advice for a momentum that is not the Hamiltonian divided by its coordinate's rate."""
    energy = _lagrangian_dimension(setup, names)
    for coordinate, momentum in setup.law.momenta.items():
        of_rate = names.certain(Name(coordinate, 1))
        typed = names.certain(Name(momentum))
        if energy is None or of_rate is None or typed is None:
            continue
        wanted = energy.times(of_rate, -1)
        if typed != wanted:
            yield setup.formulas[momentum].line.advice(
                f"{momentum} is in {unit_text(typed) or 'plain numbers'}, but with a Hamiltonian in"
                f" {unit_text(energy) or 'plain numbers'} the momentum of {coordinate} is in"
                f" {unit_text(wanted) or 'plain numbers'}. Check the units, and whether a mass is"
                " missing."
            )


def _named_formulas(setup: Setup, checker: Checker, may_lack_mass: bool) -> Iterator[Problem]:
    """Yields advice on the named formulas. A potential is added to the energies of the parts."""
    potential = setup.way.generating_function if setup.way.parts_act else None
    for name, formula in setup.law.named_formulas.items():
        if Name(name) == potential and not formula.unit:
            texts = checker.against(formula.tree, "a potential energy", ENERGY, may_lack_mass)
        else:
            texts = checker.definition(name, formula.unit, formula.tree)
        yield from map(formula.line.advice, texts)


def _statements(
    setup: Setup, names: Names, checker: Checker, may_lack_mass: bool
) -> Iterator[Problem]:
    """Yields advice on the statements. A force times its coordinate must be an energy."""
    energy = _lagrangian_dimension(setup, names)
    for statement in setup.law.statements:
        if isinstance(statement, Force) and energy is not None:
            of_coordinate = names.certain(Name(statement.coordinate))
            if of_coordinate is not None:
                texts = checker.against(
                    statement.value,
                    f"a force on {statement.coordinate}",
                    energy.times(of_coordinate, -1),
                    may_lack_mass and setup.way.parts_act,
                )
                yield from map(statement.line.advice, texts)
                continue
        yield from map(statement.line.advice, _keys_and_sides(statement, names, checker))
    for friction in setup.law.statements_of(Friction):
        has_multipliers = setup.law.used_by(friction.normal) & setup.law.multipliers.keys()
        if energy is not None and not has_multipliers:
            texts = _normal(friction, names, checker, energy, may_lack_mass and setup.way.parts_act)
            yield from map(friction.line.advice, texts)


def _keys_and_sides(statement: Statement, names: Names, checker: Checker) -> Iterator[str]:
    """Yields advice on what a statement compares or sets, and within each of its formulas."""
    if isinstance(statement, Constraint):
        yield from _like_sides(statement.left, statement.right, names, checker)
        if statement.bounce:
            yield from checker.against(statement.bounce, "bounce", PURE)
    if isinstance(statement, Friction):
        yield from _like_sides(statement.slip, Number(0), names, checker)
        for coefficient in (statement.static, statement.kinetic):
            yield from checker.against(coefficient, "a coefficient of friction", PURE)
    if isinstance(statement, When):
        for name, value in statement.assignments:
            yield from _assignment(name, value, names, checker)
    for formula in statement.formulas:
        yield from checker.alike(formula.tree)


def _like_sides(left: Node, right: Node, names: Names, checker: Checker) -> Iterator[str]:
    """Yields advice on the sides of a relation, in which a lone coordinate or rate counts too."""
    lone = [term for side in (left, right) for term in terms(side) if isinstance(term, Name)]
    for name in lone:
        wanted = names.certain(name)
        if wanted is not None and not names.rule.counted(name):
            for side in (left, right):
                yield from checker.against(side, f"a term beside {spelled(name)}", wanted)
            return
    yield from checker.alike(left, right)


def _assignment(name: Name, value: Formula, names: Names, checker: Checker) -> Iterator[str]:
    """Yields advice if an event gives a name a value of another dimension."""
    wanted = names.certain(name)
    if wanted is None:
        return
    yield from checker.against(value.tree, spelled(name), wanted)
    typed = value.measure
    if typed and typed.exponents is not None and typed.exponents.without_angle() != wanted:
        fitting = unit_text(wanted) or "a plain number"
        yield f"{spelled(name)} is set in {typed.text}, which does not fit. Use {fitting}."


def _normal(
    friction: Friction, names: Names, checker: Checker, energy: Exponents, may_lack_mass: bool
) -> Iterator[str]:
    """Yields advice on a normal force without multipliers. Those have a warning of their own."""
    slip = names.rule.of(friction.slip)
    if (
        slip is not None
        and slip.certainty == Certainty.CERTAIN
        and slip.rate(-1).dimension == LENGTH
    ):
        yield from checker.against(
            friction.normal, "normal", energy.times(LENGTH, -1), may_lack_mass
        )


def _lagrangian_dimension(setup: Setup, names: Names) -> Exponents | None:
    """Returns the dimension of the Lagrangian if it is certain. It need not be an energy."""
    way = setup.way
    if way.parts_act:
        return ENERGY
    counted = names.rule.counted(way.generating_function) if way.generating_function else None
    return counted.dimension if counted else None
