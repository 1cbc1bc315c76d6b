"""Turns what an author typed into a checked request, or into all that is wrong with it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import FigureWarning, SetupError, located, quoted
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._model.system import Typed
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.fields import (
    Option,
    Values,
    contradictions,
    fill,
    known_name,
    laid_over,
    read_options,
)
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.checks import comma_warnings, noting, run_problems, timing_problems
from sphinx_pendulum._pipeline.directive_text import directive_text
from sphinx_pendulum._pipeline.fitting import read_fit
from sphinx_pendulum._pipeline.measured import first_row, with_data
from sphinx_pendulum._pipeline.presets import recognise
from sphinx_pendulum._pipeline.scan import read_scan
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._pipeline.vary import (
    Row,
    read_rows,
    run_label,
    with_labels,
)
from sphinx_pendulum._systems import find_system
from sphinx_pendulum._text.catalog import Translators


@dataclass(frozen=True)
class Request:
    """A figure that has been read and checked, and can be stored until it is drawn."""

    specs: Sequence[RunSpec]
    """One for each run."""
    rows: Sequence[Row]
    """The options that ``vary`` names."""
    view: View
    """The view of the first run, which decides for the figure as a whole."""
    say: Translators
    directive_text: str
    """The directive that makes the figure again."""
    warnings: Sequence[FigureWarning]

    def with_labels(self, labels: Sequence[str]) -> Request:
        """With other texts for the option ``labels``, such as their translations."""
        rows = with_labels(self.rows, labels)
        specs = [replace(one, label=run_label(rows, one.picks, self.say)) for one in self.specs]
        return replace(self, rows=rows, specs=specs)


def read_request(source: Source, site: SiteConfig) -> Request:
    """Raises one ``SetupError`` with all the mistakes that can be found without integrating."""
    reader = _Reader(source, site)
    specs = reader.with_measurements(reader.read_runs())
    # Measured starting values replace those that were picked at random.
    if reader.random_start and (start := first_row(specs[0])):
        return read_request(replace(source, options=(*source.options, *start.items())), site)
    # Runs share one clock, though their presets may not.
    duration = max(spec.timing.duration for spec in specs)
    specs = [replace(spec, timing=replace(spec.timing, duration=duration)) for spec in specs]
    reader.check(specs)
    warnings = reader.language_warnings
    warnings += comma_warnings(source, reader.known | reader.parameters, reader.view, duration)
    for definition, tree in specs[0].formulas:
        warnings += [FigureWarning(f"define: {definition.name}: {w}") for w in angle_warnings(tree)]
    text = directive_text(reader.system, source, site, reader.random_start)
    return Request(specs, reader.rows, specs[0].view, reader.say, text, warnings)


class _Reader:
    """Reads a directive as far as it can, and collects what is wrong in ``problems``."""

    def __init__(self, source: Source, site: SiteConfig) -> None:
        self.source, self.site, self.system = source, site, find_system(source.system)
        self.defaults, self.presets = site.default_values(self.system), site.presets(self.system)
        self.known = site.options(self.system)
        self.given, self.problems = read_options(source.options, self.known)
        # The option units changes how times and lengths are read.
        self.units: BaseUnits = self._values().get("units", SI)
        if self.units != SI:
            self.known = self.units.applied_to(self.known)
            self.given, self.problems = read_options(source.options, self.known)
        self.unreadable = source.typed.keys() - self.given.keys()
        if "units" in self.known:
            hint = " For other times, count in their unit with the option units."
            self.problems = [p + hint * ("duration:" in p and "range" in p) for p in self.problems]
        if source.body.strip() and not self.system.takes_body:
            self.problems.append(
                f"{self.system.name} takes no body, but got {quoted(source.body)}. Use options."
            )
        self.view: View = fill(self.system.view, self._values())
        self.say, self.language_warnings = site.translators(self.view.language)
        self.parameters = self._read_parameters()
        self.rows: list[Row] = []
        self.random_start: Typed = {}

    def _values(self) -> Values:
        """The directive's own options, over its preset, over the defaults."""
        preset = (self.defaults | self.given).get("preset", "")
        return self.defaults | self.presets.get(preset, {}) | self.given

    def _read_parameters(self) -> dict[str, Option]:
        """The options that the body declares. The values that ``set`` gives them join ``given``."""
        system, values = self.system, self._values()
        if not system.parameters:
            return {}
        first_file = next((name for name, _, _ in self.source.varied_files), None)
        try:
            found = dict(system.parameters(values, self.source.with_varied_file(first_file)))
        except SetupError as error:
            raise SetupError(*self.problems, *error.problems) from None
        if taken := [name for name in found if name in {*system.options, "preset"} - {"g"}]:
            text = f"{quoted(taken[0])} is the name of an option. Choose another."
            raise SetupError(*self.problems, located(found[taken[0]].place, text))
        read, faults = read_options([(s.name, s.formula) for s in values.get("set") or ()], found)
        # What a preset sets gives way to what the author varies.
        varied = {known_name(one.option, found) for one in values.get("vary") or ()}
        self.given |= {n: one for n, one in read.items() if "set" in self.given or n not in varied}
        self.problems += [
            f"set: {fault}".replace("is not an option", "is not a parameter") for fault in faults
        ]
        return found

    def read_runs(self) -> list[RunSpec]:
        """One for each choice among the values of ``vary``. A faulty one has no setup."""
        if "vary" not in self.unreadable:
            with noting(self.problems):
                self.rows = read_rows(
                    self.system, self.known, self.parameters, self.view, self.given, self.say
                )
        choices = itertools.product(*(range(len(row.values)) for row in self.rows))
        specs = [self._read_run(picks) for picks in choices]
        if len({getattr(spec.setup, "units", SI).time for spec in specs if spec.setup}) > 1:
            self.problems.append(
                "vary: these runs count time in different units. Use separate figures."
            )
        return specs

    def _chosen(self, picks: tuple[int, ...]) -> Values:
        """The options of one run that do not come from its preset."""
        chosen = {"preset": self.defaults["preset"]} if "preset" in self.defaults else {}
        chosen |= self.given
        for row, pick in zip(self.rows, picks, strict=True):
            chosen |= row.values[pick]
        if self.system.random_start and "preset" not in chosen:
            self.random_start = self.system.random_start(chosen, self.source.place)
            chosen |= read_options(self.random_start.items(), self.known)[0]
        return chosen

    def _read_run(self, picks: tuple[int, ...]) -> RunSpec:
        system, chosen = self.system, self._chosen(picks)
        values = laid_over(self.presets.get(chosen.get("preset", ""), {}), chosen, self.known)
        self.problems += contradictions(chosen, self.known)
        setup, parameters = None, dict[str, Option]()
        with noting(self.problems):
            source = self.source.with_varied_file(values.pop("file") if "file" in chosen else None)
            parameters = dict(system.parameters(values, source)) if system.parameters else {}
            setup = system.setup_from(values, chosen, source)
        preset = setup and recognise(system, setup, self.presets, chosen.get("preset"))
        is_shipped = bool(preset) and preset not in self.site.own_presets.get(system.name, {})
        timing, view = fill(Timing, self.defaults | values), self._view(values, setup)
        label = run_label(self.rows, picks, self.say)
        spec = RunSpec(
            system,
            setup,
            timing,
            view,
            preset,
            label,
            picks,
            parameters,
            is_preset_shipped=is_shipped,
        )
        if self._is_readable(spec):
            with noting(self.problems):
                spec = replace(spec, scan=read_scan(spec, values, chosen, source))
            with noting(self.problems):
                spec = replace(spec, fit=read_fit(spec, values, chosen, source))
        return spec

    def _view(self, values: Values, setup: object) -> View:
        system, view = self.system, fill(self.system.view, self.defaults | values)
        names_plots = "plots" in values or "plots" in self.site.typed_defaults(system)
        if system.usual_plots and setup and not names_plots:
            return replace(view, plots=self.known["plots"].kind.read(system.usual_plots(setup)))
        return view

    def _is_readable(self, spec: RunSpec) -> bool:
        """Otherwise further checks would only report what follows from the first mistake."""
        return bool(spec.setup) and not self.unreadable

    def with_measurements(self, specs: list[RunSpec]) -> list[RunSpec]:
        if not all(map(self._is_readable, specs)):
            return specs
        try:
            return with_data(specs, self.source.data_file, self.given)
        except SetupError as error:
            raise SetupError(*dict.fromkeys([*self.problems, *error.problems])) from None

    def check(self, specs: Sequence[RunSpec]) -> None:
        """Raises ``SetupError`` if the runs have problems, or anything before them had."""
        if not self.unreadable & {"integrator", "duration", "vary"}:
            has_step = "step" in self.given or any(row.option == "step" for row in self.rows)
            faults = timing_problems([spec.timing for spec in specs], self.view, has_step)
            self.problems += map(self.units.reworded, faults)
        for spec in filter(self._is_readable, specs):
            self.problems += run_problems(spec)
        if self.problems:
            raise SetupError(*dict.fromkeys(self.problems))
