"""What an author can say about a dynamics figure."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tree import Number
from sphinx_pendulum._options.base_units import SI, BaseUnits, BaseUnitsKind
from sphinx_pendulum._options.fields import Option, Values
from sphinx_pendulum._options.lines import Line, body_lines
from sphinx_pendulum._options.measures import Measure
from sphinx_pendulum._options.parameters import (
    Changes,
    Formula,
    ParameterKind,
    changed,
    changes_in,
    evaluated,
    measure_of,
)
from sphinx_pendulum._options.parts import BODY_OPTIONS
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._systems.dynamics.language.checks import check_law
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.language.limits import check_work
from sphinx_pendulum._systems.dynamics.language.statements import USUAL_GRAVITY, read_statements

SHORTCUTS = {
    "g": Option(GRAVITY, "9.81", "Gravity, towards −y, and the name g in formulas.", "g"),
    "units": Option(
        BaseUnitsKind(), "", "The units of length and time for numbers without a unit."
    ),
    **BODY_OPTIONS,
}


@dataclass(frozen=True)
class Setup:
    """The text is read when it is first needed, since a figure is compared with every preset."""

    lines: tuple[Line, ...]
    changes: Changes
    """What options give to parameters and starts."""
    units: BaseUnits
    has_units: bool
    """Whether the author has set the option units."""

    @property
    def law(self) -> Law:
        return _law(self.lines, self.units)

    @property
    def law_key(self) -> Hashable:
        """Equal for runs that differ only in their starts."""
        return self.lines, tuple(self.parameters[name] for name in self.law.parameters)

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """The formula of each parameter and each start."""
        return changed(_declared(self.law), self.changes)

    @cached_property
    def parameters(self) -> dict[str, float]:
        """The value of each parameter and start, and of each named formula that a start needs."""
        needed = self.law.used_by(*(one.tree for one in self.formulas.values()))
        named = {name: one for name, one in self.law.definitions.items() if name in needed}
        return evaluated(self.formulas | named, {"t": 0.0})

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
    """A rate that starts at 0 is shown in its coordinate's unit."""
    own, place = declared[name], declared.get(name[:-1]) if name.endswith("'") else None
    measure = place and measure_of(place, declared)
    if is_si and measure and measure.base in ("m", "rad") and own.tree == Number(0):
        return own.measure or Measure(f"{measure.text}/s", f"{measure.base}/s", measure.factor)
    return measure_of(own, declared)


def parameters(values: Values, source: Source) -> dict[str, Option]:
    if not (lines := body_lines(values, source)):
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
    if not (lines := body_lines(values, source)):
        raise SetupError("body: there is no law of motion. Write one, or name a preset or a file.")
    return Setup(lines, changes_in(values), values.get("units", SI), "units" in values)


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


def labels(setup: Setup) -> list[str]:
    own = (part for part in setup.law.parts if not part.line.is_of_preset)
    return [part.words["label"] for part in own if "label" in part.words]


def usual_plots(setup: Setup) -> str:
    """Without a coordinate there is no phase plot. The parts, or else the formulas, show it all."""
    law = setup.law
    if law.coordinates:
        return "phase"
    named = [name for name in law.definitions if law.depends_on(law.definitions[name].tree)]
    return "none" if law.parts else " and ".join(named[:8]) or "none"
