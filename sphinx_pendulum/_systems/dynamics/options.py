"""What an author can say about a dynamics figure."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tree import Name, Negation, Node, Number, names_in
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._options.base_units import SI, BaseUnits, BaseUnitsKind
from sphinx_pendulum._options.fields import Option, Values
from sphinx_pendulum._options.lines import Line, read_lines
from sphinx_pendulum._options.measures import Measure, number_node
from sphinx_pendulum._options.parameters import Formula, ParameterKind, in_order
from sphinx_pendulum._options.points import BODY_OPTIONS
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._systems.dynamics.language.checks import check_law
from sphinx_pendulum._systems.dynamics.language.law import Law, spelled
from sphinx_pendulum._systems.dynamics.language.limits import check_work
from sphinx_pendulum._systems.dynamics.language.statements import USUAL_GRAVITY, read_statements

SHORTCUTS = {
    "g": Option(GRAVITY, "9.81", "Gravity, towards −y, and the name g in formulas.", "g"),
    "units": Option(BaseUnitsKind(), "", "The length and the time in which bare numbers count."),
    **BODY_OPTIONS,
}
_NUMERIC_OPTIONS = ("duration", "step", "speed")


@dataclass(frozen=True)
class Setup:
    """The text is read when it is first needed, since a figure is compared with every preset."""

    lines: tuple[Line, ...]
    changes: tuple[tuple[str, float | Node], ...]
    """What options give to parameters and starts."""
    units: BaseUnits
    has_units: bool
    """Whether the author named them."""

    @property
    def law(self) -> Law:
        return _law(self.lines, self.units)

    @property
    def law_key(self) -> Hashable:
        """Equal for runs that differ only in their starts."""
        return self.lines, tuple(self.parameters[name] for name in self.law.parameters)

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """Of each parameter and each start."""
        found = _declared(self.law)
        for name, value in self.changes:
            if name in found:
                tree = number_node(value) if isinstance(value, float) else value
                found[name] = Formula(tree, found[name].line, getattr(value, "measure", None))
        return found

    @cached_property
    def parameters(self) -> dict[str, float]:
        """Their values, and that of each named formula that a start needs."""
        law, found = self.law, {"t": 0.0}
        needed = law.used_by(*(one.tree for one in self.formulas.values()))
        formulas = self.formulas | {n: one for n, one in law.definitions.items() if n in needed}
        for name in in_order(formulas, lambda tree: map(spelled, names_in(tree))):
            one = formulas[name]
            if late := [u for u in map(spelled, names_in(one.tree)) if u not in found]:
                raise one.line.mistake(
                    f"{late[0]} is not known before the motion starts. Give a number."
                )
            found[name] = float(evaluate(one.tree, lambda used: found[spelled(used)]))
            if not abs(found[name]) < HUGE:
                raise one.line.mistake(
                    f"{name} has no finite value. Look for a division by zero, or a root or"
                    " logarithm of a negative number."
                )
        return found

    def measure(self, name: str) -> Measure | None:
        """The unit that a parameter or a start was typed with."""
        return _measure(name, _declared(self.law), self.units == SI) or self.formulas[name].measure

    def as_json(self) -> dict[str, object]:
        law = self.law
        return {
            "lines": [line.text for line in self.lines],
            "parameters": {
                n: self.parameters[n] for n in law.parameters if n != "g" or law.uses_gravity
            },
            "start": {name: self.parameters[name] for name in law.state},
            "units": {"length": self.units.length, "time": self.units.time},
        }

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


def _law(lines: tuple[Line, ...], units: BaseUnits) -> Law:
    return _read(tuple((line, line.place) for line in lines), units)


@lru_cache(64)
def _read(placed: tuple[tuple[Line, str], ...], units: BaseUnits) -> Law:
    law = read_statements([line for line, _ in placed], units)
    check_work(law)
    check_law(law)
    return law


def _declared(law: Law) -> dict[str, Formula]:
    """A start that is left out is 0."""
    zeros = {name: Formula(Number(0), law.coordinates[name.rstrip("'")]) for name in law.state}
    return {**law.parameters, **zeros, **law.starts}


def _measure(name: str, declared: Mapping[str, Formula], is_si: bool) -> Measure | None:
    """A value that is just another parameter has its unit."""
    tree = declared[name].tree
    tree = tree.operand if isinstance(tree, Negation) else tree
    other = declared.get(tree.name) if isinstance(tree, Name) and not tree.primes else None
    place = declared.get(name[:-1]) if name.endswith("'") else None
    if (
        is_si
        and place
        and (own := place.measure)
        and tree == Number(0)
        and own.base in ("m", "rad")
    ):
        # A rate that starts at 0 is shown in its coordinate's unit.
        return declared[name].measure or Measure(f"{own.text}/s", f"{own.base}/s", own.factor)
    return declared[name].measure or (other.measure if other else None)


@lru_cache(64)
def _lines(preset: str, body: str, file: str, first: int) -> tuple[Line, ...]:
    """The author's lines are added to those of the preset."""
    return (*read_lines(preset, is_of_preset=True), *read_lines(body, file, first))


def parameters(values: Values, source: Source) -> dict[str, Option]:
    lines = _lines(values.get("body", ""), source.body, source.body_file, source.body_line)
    if not lines:
        return {}
    law = _law(lines, units := values.get("units", SI))
    declared, options = _declared(law), {}
    for name in declared:
        if name != "g" or law.uses_gravity:
            kind = ParameterKind(
                name, _measure(name, declared, units == SI), (*law.parameters,), law.names, units
            )
            stated = (
                None if name in law.parameters or name in law.starts else partial(_is_set, name)
            )
            options[name] = Option(
                kind, "", "", symbol(name), stated=stated, place=declared[name].line.place
            )
    return options


def _is_set(name: str, setup: Setup) -> bool:
    return bool(setup.parameters[name])


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    if "file" in values:
        raise SetupError("file: a preset cannot name one. Put the lines into its key body.")
    lines = _lines(values.get("body", ""), source.body, source.body_file, source.body_line)
    if not lines:
        raise SetupError("body: there is no law of motion. Write one, or name a preset or a file.")
    changes = tuple((n, v) for n, v in sorted(values.items()) if _is_value(v, n))
    return Setup(lines, changes, values.get("units", SI), "units" in values)


def _is_value(value: object, name: str) -> bool:
    """Of a parameter, as opposed to that of an option."""
    return isinstance(value, Node | float) and name not in _NUMERIC_OPTIONS


def check_gravity(setup: Setup) -> None:
    law, is_given = setup.law, any(name == "g" for name, _ in setup.changes)
    if is_given and not (law.uses_gravity and "g" in law.parameters):
        raise SetupError("g has no effect, because no formula uses that parameter. Remove it.")
    is_usual = "g" in law.parameters and law.parameters["g"].line is USUAL_GRAVITY
    if is_given or not is_usual or not law.uses_gravity:
        return
    if law.way == "parts" and (potential := law.special("potential")):
        raise law.definitions[potential.name].line.mistake(
            'with a potential, g must be given, since it acts as well. Add "let g = 0" for no'
            ' weight, or "let g = 9.81".'
        )
    if setup.units != SI:
        raise SetupError('g: 9.81 does not fit the option units. Give g, as in "let g = 1".')
