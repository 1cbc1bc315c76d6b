"""The setup of a ``dynamics`` figure, and the options that make it.

Apart from a few fixed ones, the options come from the body: every parameter and every starting
value can be set and varied as an option.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache, partial

from sphinx_pendulum._analysis.studies import CHAOS_PLOTS
from sphinx_pendulum._body.annotation import Annotation, typed_texts
from sphinx_pendulum._body.lines import Line, body_lines
from sphinx_pendulum._body.options import BODY_OPTIONS
from sphinx_pendulum._body.parameter_kind import ParameterKind
from sphinx_pendulum._body.parameters import (
    Changes,
    Formula,
    changed,
    changes_in,
    evaluated,
    measure_of,
)
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.namespace import OwnFunction
from sphinx_pendulum._formulas.tree import Name, Number
from sphinx_pendulum._options.base_units import SI, BaseUnits, BaseUnitsKind
from sphinx_pendulum._options.fields import Option, Values
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.language.parts import DIALECT
from sphinx_pendulum._systems.dynamics.language.reader import (
    DEFAULT_GRAVITY,
    read_law,
    without_annotation,
)
from sphinx_pendulum._systems.dynamics.ways import way_of
from sphinx_pendulum._systems.dynamics.ways.consistency import check_consistency
from sphinx_pendulum._systems.dynamics.ways.way import Way
from sphinx_pendulum._units.parser import find_unit
from sphinx_pendulum._units.unit import Unit

SHORTCUTS = {
    "g": Option(GRAVITY, "9.81", "Gravity, towards −y, and the name g in formulas.", "g"),
    "units": Option(
        BaseUnitsKind(), "", "The units of length and time for numbers without a unit."
    ),
    **BODY_OPTIONS,
}
"""The options that every body has."""

_MOST_PLOTTED_BY_DEFAULT = 8


@dataclass(frozen=True)
class Setup:
    """A body's lines, with the values that options give to its names.

    The lines are read only when they are needed, since a figure is compared with every preset.
    """

    lines: tuple[Line, ...] = field(compare=False)
    law_lines: tuple[Line, ...]
    """The lines without annotation. A preset that an author annotates is still that preset."""
    changes: Changes
    """The values that options give to parameters and starts."""
    units: BaseUnits
    """The units of length and time for numbers that have none."""
    has_units: bool
    """Whether the author has set the option units."""
    lets_signs_stick: bool = field(default=True, compare=False)
    """Whether ``sign(x')`` may stick. It does not in a figure with a plot of chaos."""
    derivation: str = field(default="", compare=False, repr=False)
    """The equations that follow from the lines, as JSON, once they have been derived."""
    solved_starts: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)
    """The starting state that keeps the constraints, if there are any, once it has been found."""

    @cached_property
    def way(self) -> Way:
        """The way in which the law is stated."""
        way = _read(self.lines, self.units)
        if way.law.limits_of_sums and self.changes:
            # An option may change the number of terms, and so the law itself.
            return _read(self.lines, self.units, self.changes)
        return way

    @property
    def functions(self) -> Mapping[str, OwnFunction]:
        """The functions that the body defines."""
        return self.law.functions

    @property
    def law(self) -> Law:
        """What the lines say."""
        return self.way.law

    @property
    def law_key(self) -> Hashable:
        """A key that is equal for runs that differ only in their starts."""
        return self.law.motion_key, tuple(self.parameters[name] for name in self.law.parameters)

    @property
    def annotation(self) -> Annotation:
        """The lines that are only drawn, with the names that they may use."""
        law = self.law
        constants = [name for name in law.parameters if name not in law.varying_parameters]
        parameters = {name: self.parameters[name] for name in constants}
        return Annotation(
            law.annotation, DIALECT, law.points, parameters, self.units, law.functions
        )

    @cached_property
    def _declared(self) -> dict[str, Formula]:
        return _declared(self.way, self.units)

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """The formula of each parameter and each start, after the options have changed them."""
        return changed(self._declared, self.changes)

    @cached_property
    def parameters(self) -> dict[str, float]:
        """The value of each parameter and start, and of each named formula that a start needs."""
        needed = self.law.definitions_used_by(*(formula.tree for formula in self.formulas.values()))
        return evaluated(self.formulas | needed, {"t": 0.0})

    def starting_value(self, name: str) -> float:
        """Returns a component of the starting state, which a constraint may have given."""
        return self.solved_starts.get(name, self.parameters[name])

    def measure(self, name: str) -> Unit | None:
        """Returns the unit that a parameter or a start was typed with, in the body or an option."""
        return _measure(name, self._declared, self.units) or self.formulas[name].measure

    def as_json(self) -> dict[str, object]:
        """Returns the setup as the figure's JSON gives it."""
        way = self.way
        names = [name for name in way.law.parameters if name != "g" or way.uses_gravity]
        return {
            "lines": [line.text for line in self.lines],
            "parameters": {name: self.parameters[name] for name in names},
            "start": {name: self.starting_value(name) for name in way.state},
            "units": {"length": self.units.length, "time": self.units.time},
        }

    def __repr__(self) -> str:
        """Returns all that a run depends on, since the cache knows a setup by this text."""
        settings = self.units, self.has_units, self.lets_signs_stick
        return f"Setup{(self.law.motion_key, self.changes, *settings)!r}"

    def __getstate__(self) -> dict[str, object]:
        """Leaves the cached properties out of a pickle."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


def _read(lines: tuple[Line, ...], units: BaseUnits, changes: Changes = ()) -> Way:
    """Returns the checked law of those lines, in its way. Raises ``SetupError`` if it is wrong."""
    # Lines are equal wherever they stand, but messages name their places. So those join the key.
    return _read_cached(lines, tuple(line.place for line in lines), units, changes)


@lru_cache(64)
def _read_cached(
    lines: tuple[Line, ...], places: tuple[str, ...], units: BaseUnits, changes: Changes
) -> Way:
    way = way_of(read_law(lines, units, changes))
    check_consistency(way)
    return way


def _declared(way: Way, units: BaseUnits) -> dict[str, Formula]:
    """Returns the body's formula for each parameter and start. A start that is left out is 0."""
    law = way.law
    zeros = {name: Formula(Number(0), law.coordinates[name.rstrip("'")]) for name in way.state}
    if law.multipliers:
        zeros |= _with_units_of_places(law, zeros, units)
    return {**law.parameters, **zeros, **law.starts}


def _with_units_of_places(
    law: Law, zeros: Mapping[str, Formula], units: BaseUnits
) -> dict[str, Formula]:
    """Returns those starts that are a part's x, y, z or angle, each with a unit to be shown in.

    That is the unit of a start that was typed for the same key, if there is one.
    """
    starts = {}
    for part in law.of_kind("mass", "body"):
        for key, usual in (("at", "m"), ("angle", "rad"), ("spin", "rad")):
            names = [tree.name for tree in part.trees.get(key, ()) if isinstance(tree, Name)]
            typed = [law.starts[name] for name in names if name in law.starts]
            measures = [measure_of(start, law.parameters) for start in typed]
            measures.append(find_unit(usual) if units == SI else None)
            for name in zeros.keys() & names:
                starts[name] = replace(zeros[name], measure=measures[0])
    return starts


def _measure(name: str, declared: Mapping[str, Formula], units: BaseUnits) -> Unit | None:
    """Returns the unit of a name in the body. A rate that starts at 0 follows its coordinate."""
    formula = declared[name]
    if name.endswith("'") and formula.tree == Number(0) and units == SI:
        coordinate = measure_of(declared[name[:-1]], declared)
        if coordinate and coordinate.base in ("m", "rad"):
            per_second = find_unit(f"{coordinate.text}/s")
            return formula.measure or per_second
    return measure_of(formula, declared)


def parameters(values: Values, source: Source) -> dict[str, Option]:
    """Returns an option for each parameter and each starting value of the body."""
    lines = body_lines(values, source)
    if not lines:
        return {}
    units = values.get("units", SI)
    way = _read(lines, units)
    law = way.law
    declared = _declared(way, units)
    options = {}
    for name, formula in declared.items():
        if name == "g" and not way.uses_gravity:
            continue
        measure = _measure(name, declared, units)
        kind = ParameterKind(
            name, measure, tuple(law.parameters), law.names - law.multipliers.keys(), units
        )
        # A start that the body leaves out is stated in the text only if an option has changed it.
        is_typed = name in law.parameters or name in law.starts
        stated = None if is_typed else partial(_is_not_zero, name)
        options[name] = Option(kind, "", "", symbol(name), stated=stated, place=formula.line.place)
    return options


def _is_not_zero(name: str, setup: Setup) -> bool:
    return setup.starting_value(name) != 0


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    """Returns the setup for the values of the options. Raises ``SetupError`` without a body."""
    lines = body_lines(values, source)
    if not lines:
        raise SetupError("body: there is no law of motion. Write one, or name a preset or a file.")
    return Setup(
        lines,
        without_annotation(lines),
        changes_in(values),
        values.get("units", SI),
        has_units="units" in values,
        lets_signs_stick=_lets_signs_stick(values),
    )


def _lets_signs_stick(values: Values) -> bool:
    return not any(plot.name in CHAOS_PLOTS for plot in values.get("plots", ()))


def check_gravity(setup: Setup) -> None:
    """Raises ``SetupError`` if the option g has no effect, or its default is likely not meant."""
    way = setup.way
    gravity = way.law.parameters.get("g") if way.uses_gravity else None
    if "g" in dict(setup.changes):
        if not gravity:
            raise SetupError("g has no effect, because no formula uses that parameter. Remove it.")
        return
    if not gravity or gravity.line is not DEFAULT_GRAVITY:
        return
    potential = way.law.reserved_name("potential")
    if potential and way.parts_act:
        raise way.law.line_of(potential).mistake(
            'with a potential, g must be given, since it acts as well. Add "let g = 0" for no'
            ' weight, or "let g = 9.81".'
        )
    if setup.units != SI:
        raise SetupError('g: 9.81 does not fit the option units. Give g, as in "let g = 1".')


def labels(setup: Setup) -> list[str]:
    """Returns the labels that the author has typed, which may need a translation."""
    typed = [part for part in setup.law.parts if not part.line.is_of_preset]
    annotation = [line for line in setup.law.annotation if not line.is_of_preset]
    return [*(part.label for part in typed if part.label), *typed_texts(annotation)]


def usual_plots(setup: Setup) -> str:
    """Returns the default of the option plots.

    Without a coordinate there is no phase plot. Then the parts show the motion, or else a plot of
    the formulas does.
    """
    law = setup.law
    if law.coordinates:
        return "phase"
    varying = [name for name, formula in law.definitions.items() if law.depends_on(formula.tree)]
    if law.has_picture or not varying:
        return "none"
    return " and ".join(varying[:_MOST_PLOTTED_BY_DEFAULT])
