"""Finds what does not fit together in a law whose lines could each be read.

The checks here hold for every way of stating a law. Each way and each statement adds its own.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Name, names_in, spelled
from sphinx_pendulum._systems.dynamics.language.constraints import Friction
from sphinx_pendulum._systems.dynamics.language.law import Faults, Law
from sphinx_pendulum._systems.dynamics.language.limits import check_work
from sphinx_pendulum._systems.dynamics.language.reader import raise_if_any
from sphinx_pendulum._systems.dynamics.ways.way import Way

_CONSTANT_KEYS = ("radius", "size", "com", "x", "y", "s")
"""The keys of parts whose values cannot change during the motion."""


def check_consistency(way: Way) -> None:
    """Raises ``SetupError`` with the faults of the first round of checks that finds any.

    Each round may rely on those before it. Faults that rely on none are reported with any round.
    """
    law = way.law
    check_work(law, way.law_formulas, way.differentiations)
    independent = list(_wrong_keys(way))
    for statement in law.statements:
        if not statement.enters_law:
            independent += statement.faults(law)
    _report(_misplaced_multipliers(way), later=independent)
    _report(
        _parameters_that_vary(law),
        _rates_of_constants(law),
        _idle_parts(law),
        way.conflicts() if law.coordinates else _lines_that_need_coordinates(way),
        later=independent,
    )
    _report(way.gaps(), later=independent)
    _report(
        _starts_beyond_state(way),
        _assigned_beyond_state(way),
        _derivatives_beyond_limits(way),
        independent,
    )


def _report(*checks: Iterable[tuple[Line, str]], later: Iterable[tuple[Line, str]] = ()) -> None:
    """Raises ``SetupError`` if the checks find faults. Those of ``later`` are then added."""
    faults = [fault for check in checks for fault in check]
    if faults:
        raise_if_any([Problem(text, place=line.place) for line, text in (*faults, *later)])


def _misplaced_multipliers(way: Way) -> Faults:
    """Yields the formulas that use a multiplier, but are needed to find it."""
    law = way.law
    if not law.multipliers:
        return
    normals = [Formula(each.normal, each.line) for each in law.statements_of(Friction)]
    of_parts = [formula for part in law.parts for formula in part.formulas]
    for formula in (*way.law_formulas, *of_parts):
        used = law.used_by(formula.tree) & law.multipliers.keys()
        if used and formula not in normals:
            yield (
                formula.line,
                f"{min(used)} follows from the motion, so neither the law nor a part can use it."
                " Only the key normal of a friction can.",
            )
    for formula in law.formulas:
        for name in names_in(formula.tree):
            if name.primes and law.used_by(name) & law.multipliers.keys():
                remedy = "The option define can compute it."
                yield formula.line, f"{spelled(name)} is the rate of a force. {remedy}"


def _parameters_that_vary(law: Law) -> Faults:
    for name, formula in law.parameters.items():
        others = [used.name for used in names_in(formula.tree) if used.name not in law.parameters]
        if others:
            yield (
                formula.line,
                f"{name} uses {others[0]}, which is not a parameter. Leave out let, so that {name}"
                f" is a formula, or declare {others[0]} with let.",
            )


def _rates_of_constants(law: Law) -> Faults:
    for formula in law.all_formulas:
        for used in names_in(formula.tree):
            is_constant = used.name in law.parameters or not law.depends_on(Name(used.name))
            if used.primes and is_constant:
                yield (
                    formula.line,
                    f"{spelled(used)} is the rate of {used.name}, which does not change. For a"
                    f" coordinate, write start {used.name} = …; for another constant, use"
                    f" another name, such as {used.name}2.",
                )


def _idle_parts(law: Law) -> Faults:
    for floor in law.of_kind("floor")[1:]:
        yield floor.line, "there is a floor already. Keep one."
    if law.parts and not law.points and not law.of_kind("curve") and not law.annotation:
        first = law.parts[0]
        yield first.line, f"a {first.kind} alone shows nothing. Add a mass, or remove it."


def _lines_that_need_coordinates(way: Way) -> Faults:
    names = map(way.law.reserved_name, ("lagrangian", "potential"))
    lines = [way.law.line_of(name) for name in names if name]
    lines += [statement.line for statement in way.statements_in_law]
    for line in lines:
        yield line, "this needs a coordinate. Declare one, as in: start x = 1"


def _starts_beyond_state(way: Way) -> Faults:
    """Yields the starting values of derivatives that the law determines."""
    for name, start in way.law.starts.items():
        if name not in way.state:
            coordinate = name.rstrip("'")
            order = "first" if way.orders[coordinate] == 1 else "second"
            yield (
                start.line,
                f"{name} follows from the law, which is of {order} order in {coordinate}."
                " Remove it.",
            )


def _assigned_beyond_state(way: Way) -> Faults:
    """Yields the events that set a derivative which the law determines."""
    for statement in way.law.statements:
        for name in statement.assigned:
            if name.name in way.orders and spelled(name) not in way.state:
                allowed = ", ".join(way.state)
                remedy = f"Set a parameter, or one of {allowed}."
                yield statement.line, f"{spelled(name)} follows from the law. {remedy}"


def _derivatives_beyond_limits(way: Way) -> Faults:
    law = way.law
    for formula in law.formulas:
        yield from _too_high(law, formula, way.orders, "The option define can compute it.")
    for formula, limits in way.derivative_limits():
        yield from _too_high(law, formula, limits, "Write it without that.")


def _too_high(law: Law, formula: Formula, limits: Mapping[str, int], remedy: str) -> Faults:
    """Yields a fault for each coordinate of which the formula uses too high a derivative."""
    for name, order in law.depends_on(formula.tree).items():
        if order > limits.get(name, 0):
            used = spelled(Name(name, order))
            allowed = spelled(Name(name, limits[name]))
            message = f"this depends on {used}, but can use no more than {allowed}. {remedy}"
            yield formula.line, message


def _wrong_keys(way: Way) -> Faults:
    for part in way.law.parts:
        yield from way.part_faults(part)
        for key, trees in part.trees.items():
            varying = way.law.depends_on(*trees)
            if varying and _is_constant_key(part, key):
                is_parameter = min(varying) in way.law.parameters
                remedy = "Use a parameter that no when sets." if is_parameter else "Use parameters."
                message = f"{key} depends on {min(varying)}, but cannot change. {remedy}"
                yield part.line, message


def _is_constant_key(part: Part, key: str) -> bool:
    return key in _CONSTANT_KEYS or (part.kind == "string" and key == "length")
