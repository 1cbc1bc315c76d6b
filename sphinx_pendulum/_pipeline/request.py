"""Turns what an author typed into a checked request, or into all that is wrong with it."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import FigureWarning, SetupError, located, quoted
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.base_units import SI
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
from sphinx_pendulum._pipeline.checks import noting, run_problems, timing_problems
from sphinx_pendulum._pipeline.directive_text import directive_text
from sphinx_pendulum._pipeline.fitting import read_fit
from sphinx_pendulum._pipeline.measured import first_row, with_data
from sphinx_pendulum._pipeline.presets import recognise
from sphinx_pendulum._pipeline.scan import read_scan
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._pipeline.vary import (
    Row,
    doubtful_commas,
    read_rows,
    run_label,
    with_labels,
)
from sphinx_pendulum._spelling import keyword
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
    """That of the first run, which decides for the figure as a whole."""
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
    system = find_system(source.system)
    known, defaults, presets = (
        site.options(system),
        site.default_values(system),
        site.presets(system),
    )
    given, problems = read_options(source.options, known)
    values = defaults | presets.get((defaults | given).get("preset", ""), {}) | given
    if (units := values.get("units", SI)) != SI:
        known = units.applied_to(known)
        given, problems = read_options(source.options, known)
    if "units" in known:
        hint = " For other times, count in their unit with the option units."
        problems = [one + hint * ("duration:" in one and "range" in one) for one in problems]
    unreadable = {keyword(str(name)) for name, _ in source.options} - set(given)
    if source.body.strip() and not system.takes_body:
        problems.append(f"{system.name} takes no body, but got {quoted(source.body)}. Use options.")
    values = defaults | presets.get((defaults | given).get("preset", ""), {}) | given
    view = fill(system.view, values)
    say, warnings = site.translators(view.language)
    parameters = _parameters(system, source, values, given, problems)
    if parameters is None:
        raise SetupError(*problems)
    rows: list[Row] = []
    if "vary" not in unreadable:
        with noting(problems):
            rows = read_rows(system, known, parameters, view, given, say)

    specs, random_start = [], dict[str, str]()
    for picks in itertools.product(*(range(len(row.values)) for row in rows)):
        chosen = {"preset": defaults["preset"]} if "preset" in defaults else {}
        chosen |= given
        for row, pick in zip(rows, picks, strict=True):
            chosen |= row.values[pick]
        if system.random_start and "preset" not in chosen:
            random_start = dict(system.random_start(chosen, source.place))
            chosen |= read_options(random_start.items(), known)[0]
        values, setup = laid_over(presets.get(chosen.get("preset", ""), {}), chosen, known), None
        problems += contradictions(chosen, known)
        own_parameters: Mapping[str, Option] = {}
        with noting(problems):
            own_source = source.choosing(values.pop("file") if "file" in chosen else None)
            own_parameters = system.parameters(values, own_source) if system.parameters else {}
            setup = system.setup_from(values, chosen, own_source)
        preset = setup and recognise(system, setup, presets, chosen.get("preset"))
        timing, own_view = fill(Timing, defaults | values), fill(system.view, defaults | values)
        if system.usual_plots and setup and not {*values, *site.typed_defaults(system)} & {"plots"}:
            own_view = replace(own_view, plots=known["plots"].kind.read(system.usual_plots(setup)))
        label = run_label(rows, picks, say)
        spec = RunSpec(system, setup, timing, own_view, preset, label, picks, own_parameters)
        is_own = preset in site.own_presets.get(system.name, {})
        spec = replace(spec, is_preset_shipped=bool(preset) and not is_own)
        if setup and not unreadable:
            with noting(problems):
                spec = replace(spec, scan=read_scan(spec, values, chosen, own_source))
            with noting(problems):
                spec = replace(spec, fit=read_fit(spec, values, chosen, own_source))
        specs.append(spec)

    if len({getattr(spec.setup, "units", SI).time for spec in specs if spec.setup}) > 1:
        problems.append("vary: these runs count time in different units. Use separate figures.")
    if all(spec.setup for spec in specs) and not unreadable:
        try:
            specs = with_data(specs, source.data_file, given)
        except SetupError as error:
            raise SetupError(*dict.fromkeys([*problems, *error.problems])) from None
        if random_start and (start := first_row(specs[0])):
            return read_request(replace(source, options=(*source.options, *start.items())), site)
    # Runs share one clock, though their presets may not.
    duration = max(spec.timing.duration for spec in specs)
    specs = [replace(spec, timing=replace(spec.timing, duration=duration)) for spec in specs]
    if not unreadable & {"integrator", "duration", "vary"}:
        has_step = "step" in given or any(row.option == "step" for row in rows)
        faults = timing_problems([spec.timing for spec in specs], view, has_step)
        problems += map(units.reworded, faults)
    for spec in specs:
        problems += run_problems(spec) if spec.setup and not unreadable else []
    if problems:
        raise SetupError(*dict.fromkeys(problems))
    warnings += doubtful_commas(source, known | parameters, view, duration)
    for definition, tree in specs[0].formulas:
        warnings += [FigureWarning(f"define: {definition.name}: {w}") for w in angle_warnings(tree)]
    text = directive_text(system, source, site, random_start)
    return Request(specs, rows, specs[0].view, say, text, warnings)


def _parameters(
    system: System, source: Source, values: Values, given: Values, problems: list[str]
) -> dict[str, Option] | None:
    """The options that the body declares, or None if it cannot be read.

    Adds to ``given`` the values that ``set`` gives them.
    """
    if not system.parameters:
        return {}
    found, first_file = None, next((name for name, _, _ in source.varied_files), None)
    with noting(problems):
        found = dict(system.parameters(values, source.choosing(first_file)))
    if found is None:
        return None
    if taken := [name for name in found if name in {*system.options, "preset"} - {"g"}]:
        text = f"{quoted(taken[0])} is the name of an option. Choose another."
        problems.append(located(found[taken[0]].place, text))
        return None
    read, faults = read_options([(one.name, one.formula) for one in values.get("set") or ()], found)
    # What a preset sets gives way to what the author varies.
    varied = {known_name(one.option, found) for one in values.get("vary") or ()}
    given |= {name: one for name, one in read.items() if "set" in given or name not in varied}
    problems += [
        f"set: {fault}".replace("is not an option", "is not a parameter") for fault in faults
    ]
    return found
