"""Reads the lines of a body into a ``Law``, in three passes.

``SortedLines`` sorts them by their kind, ``Declarations`` finds the names that they declare, and
this module parses their formulas. The mistakes of all three are reported together. What a faulty
line seems to declare counts as known, so that one mistake gives one message.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from sphinx_pendulum._body.annotation import certain_mistakes
from sphinx_pendulum._body.forms import ANNOTATION_FORMS
from sphinx_pendulum._body.keys import Scope
from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Changes, Formula, changed, evaluated, read_assigned
from sphinx_pendulum._body.part_reader import read_part
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._formulas.namespace import Namespace
from sphinx_pendulum._formulas.own_functions import with_functions
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Number, Series, names_in, walk
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.body_values import read_value
from sphinx_pendulum._systems.dynamics.language import limits
from sphinx_pendulum._systems.dynamics.language.declarations import Declarations
from sphinx_pendulum._systems.dynamics.language.first_words import (
    likely_declared_names,
    yielding_kind,
)
from sphinx_pendulum._systems.dynamics.language.law import POINTS, Equation, Law, Statement
from sphinx_pendulum._systems.dynamics.language.parts import DIALECT, link_faults
from sphinx_pendulum._systems.dynamics.language.sorted_lines import SortedLines
from sphinx_pendulum._systems.dynamics.language.statements import STATEMENTS
from sphinx_pendulum._units.parser import known_unit

DEFAULT_GRAVITY = Line("let g = 9.81", "g")
"""The line that stands for ``g`` in a body that does not declare it."""

_MOST_PROBLEMS = 10


def read_law(lines: Sequence[Line], units: BaseUnits, changes: Changes = ()) -> Law:
    """Returns what the lines say. Raises ``SetupError`` if any of them cannot be read.

    The ``changes`` that options make to parameters matter only for the limits of sums.
    """
    limits.check_lines(lines)
    body = SortedLines(lines, units)
    law = _FormulaReader(body, Declarations(body)).law(changes)
    order = {line.place: number for number, line in enumerate(lines)}
    raise_if_any(sorted(body.problems, key=lambda problem: order.get(problem.place, 0)))
    return law


def without_annotation(lines: Sequence[Line]) -> tuple[Line, ...]:
    """Returns the lines that are not annotation, without reading any."""
    if not any(line.text.split()[0].lower() in ANNOTATION_FORMS for line in lines):
        return tuple(lines)
    declared = likely_declared_names(lines)
    return tuple(line for line in lines if yielding_kind(line, declared) not in ANNOTATION_FORMS)


def raise_if_any(problems: Sequence[Problem]) -> None:
    """Raises ``SetupError`` with the first few problems, each of them once."""
    if problems:
        distinct = list(dict.fromkeys(problems))
        raise SetupError(*distinct[:_MOST_PROBLEMS])


class _FormulaReader:
    """Parses the formulas of a body whose names are known."""

    def __init__(self, body: SortedLines, declared: Declarations) -> None:
        self.body = body
        self.declared = declared

    def law(self, changes: Changes) -> Law:
        """Returns the law with the formulas of all lines parsed."""
        names = self._namespace()
        parameters = read_assigned(
            self.body.lets, self._without_multipliers(names), self.body.units, self.body.problems
        )
        if "g" not in {*self.body.lets, *self.declared.definitions, *self.declared.coordinates}:
            measure = known_unit("m/s²") if self.body.units == SI else None
            parameters["g"] = Formula(Number(9.81), DEFAULT_GRAVITY, measure)
        has_sums = any("sum" in line.text for line in self.body.lines)
        if has_sums:
            names = replace(names, constants=_known_values(changed(parameters, changes)))
        of_starts = self._without_multipliers(names)
        starts = read_assigned(
            self.body.starts, of_starts, self.body.units, self.body.problems, are_starts=True
        )
        definitions = self._parse_definitions(names)
        equations = self._parse_equations(names)
        points = sorted({*self.body.kind_of_point, *self.body.doubtful_names})
        scope = Scope(names, self.body.units, points, DIALECT.spell_name)
        statements = self._parse_statements(scope)
        parts = self._parse_parts(names)
        if self.body.problems:
            self.body.problems += certain_mistakes(self.body.annotation, DIALECT, scope)
        law = Law(
            lines=tuple(self.body.lines),
            names=frozenset(names),
            parameters=parameters,
            starts=starts,
            coordinates=self.declared.coordinates,
            definitions=definitions | _positions(parts),
            equations=equations,
            statements=statements,
            parts=parts,
            annotation=tuple(self.body.annotation),
            functions=names.functions,
            multipliers=self.declared.multipliers,
            hamiltonian=self.declared.hamiltonian,
            momenta=self.declared.momenta,
        )
        return replace(law, limits_of_sums=_limits_of_sums(law, names)) if has_sums else law

    def _namespace(self) -> Namespace:
        """Returns all that the formulas may use, and parses the author's functions for that."""
        varying = {
            *self.declared.definitions,
            *self.declared.coordinates,
            *self.declared.multipliers,
        }
        names = {
            "t",
            "g",
            *self.body.lets,
            *varying,
            *self._names_of_positions(),
            *self.body.doubtful_names,
        }
        namespace, errors = with_functions(
            Namespace(names, varying=varying), self.declared.functions
        )
        for name, error in errors.items():
            with self.declared.line_of_function[name].collect_errors(self.body.problems):
                raise error
        return namespace

    def _without_multipliers(self, names: Namespace) -> Namespace:
        """Returns the names for a value that cannot use a multiplier. In it, N is the newton."""
        return replace(names, names={*names} - self.declared.multipliers.keys())

    def _names_of_positions(self) -> list[str]:
        """Returns ``NAME.x`` and so on for each point, and ``NAME.angle`` for each body."""
        names = []
        for point, kind in self.body.kind_of_point.items():
            names += [f"{point}.{axis}" for axis in "xyz"]
            if kind == "body":
                names.append(f"{point}.angle")
        return names

    def _parse_definitions(self, names: Namespace) -> dict[str, Formula]:
        definitions = {}
        for name, (line, text) in self.declared.definitions.items():
            with line.collect_errors(self.body.problems):
                self._refuse_quantity(name, text, names)
                unit = self.declared.unit_of_definition[name]
                definitions[name] = Formula(parse(text, names.for_line(line.text)), line, unit=unit)
        return definitions

    def _refuse_quantity(self, name: str, text: str, names: Collection[str]) -> None:
        """Refuses ``m = 2 kg`` without ``let``, and ``M = 500 g``, which would be a product."""
        try:
            _, measure = read_value(text, name, names, self.body.units)
        except SetupError:
            return
        if measure and measure.text != "°":
            raise SetupError(
                f"{quoted(text.strip())} looks like a quantity, but here letters are names. Begin"
                ' the line with let, or write "*" for a product.'
            )

    def _parse_equations(self, names: Namespace) -> list[Equation]:
        equations = []
        for line, left, right, _ in self.declared.equations:
            sides = []
            for side in (left, right):
                with line.collect_errors(self.body.problems):
                    sides.append(parse(side, names.for_line(line.text)))
            if len(sides) == 2:
                equations.append(Equation(sides[0], sides[1], line))
        return equations

    def _parse_statements(self, scope: Scope) -> list[Statement]:
        statements = []
        for word, lines in self.body.statement_lines.items():
            kind = STATEMENTS[word]
            for line in lines:
                with line.collect_errors(self.body.problems):
                    statements.append(kind.read(line, scope))
            if kind.if_repeated and len(lines) > 1:
                self.body.add_problem(lines[1], kind.if_repeated)
        return statements

    def _parse_part(self, line: Line, names: Namespace) -> Part:
        """Returns a part. A multiplier in it is read as a unit if it can be, as in k=40 N/m."""
        if self.declared.multipliers:
            with suppress(SetupError):
                return read_part(
                    line, DIALECT, Scope(self._without_multipliers(names), self.body.units)
                )
        return read_part(line, DIALECT, Scope(names, self.body.units))

    def _parse_parts(self, names: Namespace) -> list[Part]:
        parts = []
        for line in self.body.part_lines:
            with line.collect_errors(self.body.problems):
                parts.append(self._parse_part(line, names))
        for part in parts:
            if self.body.doubtful_names.isdisjoint(part.names):
                for fault in link_faults(part, self.body.kind_of_point):
                    self.body.add_problem(part.line, fault)
        return parts


def _known_values(parameters: Mapping[str, Formula]) -> dict[str, float]:
    """Returns the value of each parameter that has one. Other checks report those that do not."""
    usable = dict(parameters)
    while usable:
        try:
            return evaluated(usable, {})
        except SetupError as error:
            place = error.records[0].place
            usable = {name: each for name, each in usable.items() if each.line.place != place}
    return {}


def _limits_of_sums(law: Law, names: Namespace) -> tuple[tuple[str, float], ...]:
    """Returns each parameter that a limit of a sum uses, with its value."""
    nodes = (node for formula in law.all_formulas for node in walk(formula.tree))
    limits = (limit for node in nodes if isinstance(node, Series) for limit in node.limits)
    used = {name.name for limit in limits for name in names_in(limit)}
    return tuple((name, names.constants[name]) for name in sorted(used))


def _positions(parts: Sequence[Part]) -> dict[str, Formula]:
    """Returns the formulas of each point's ``NAME.x`` and so on, and of a body's ``NAME.angle``."""
    formulas = {}
    for part in parts:
        if part.kind in POINTS:
            for axis, tree in zip("xyz", part.vector("at"), strict=True):
                formulas[f"{part.names[0]}.{axis}"] = Formula(tree, part.line)
        if part.kind == "body":
            formulas[f"{part.names[0]}.angle"] = Formula(part.turn, part.line)
    return formulas
