"""Turns what an author typed into a checked request, or into all that is wrong with it.

An option's value comes from the first of these that sets it: ``vary``, the directive, its preset,
the site's defaults and the system's defaults.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import Problem, SetupError, collect_errors, quoted
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Cache, no_cache, remembering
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
from sphinx_pendulum._options.shared import READING_AIDS, Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.checks import (
    check_without_data,
    comma_warnings,
    define_warnings,
    instant_problems,
    run_problems,
    timing_problems,
)
from sphinx_pendulum._request.directive_text import Directive, standalone_directive
from sphinx_pendulum._request.later_options import (
    LATER_OPTIONS,
    LaterOptions,
    without_later_options,
)
from sphinx_pendulum._request.plots_option import with_plot_words
from sphinx_pendulum._request.presets import recognise_preset
from sphinx_pendulum._request.scan import read_scan
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._request.vary import VariedOption, read_varied_options, run_label, with_labels
from sphinx_pendulum._systems import find_system
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._units.time_scale import is_usual_duration, time_scale


@dataclass(frozen=True)
class Request:
    """A figure that has been read and checked, and can be stored until it is drawn."""

    specs: Sequence[RunSpec]
    """The runs of the figure. Without ``vary`` there is one."""
    varied: Sequence[VariedOption]
    """The options that ``vary`` names."""
    view: View
    """The view of the first run, which decides for the figure as a whole."""
    say: Translators
    """The translators for the figure's languages."""
    directive: Directive
    """The directive that makes the figure again."""
    warnings: Sequence[Problem]
    """The warnings and advice that reading has given."""

    def with_labels(self, labels: Sequence[str]) -> Request:
        """Returns the request with other texts for the option ``labels``, such as translations."""
        varied = with_labels(self.varied, labels)
        specs = [
            replace(spec, label=run_label(varied, spec.picks, self.say)) for spec in self.specs
        ]
        return replace(self, varied=varied, specs=specs)


def read_request(source: Source, site: SiteConfig, cache: Cache = no_cache) -> Request:
    """Returns the request, or raises one ``SetupError`` with all mistakes that reading can find.

    The ``cache`` keeps the equations that a system derives from the author's text.
    """
    reader = _Reader(source, site, remembering(cache))
    specs = reader.with_measurements(reader.read_runs())
    if reader.random_start and specs[0].measured:
        from sphinx_pendulum._request.data_option import measured_start

        # Measured starting values replace those that were picked at random.
        start = measured_start(specs[0])
        if start:
            options = (*source.options, *start.items())
            return read_request(replace(source, options=options), site, cache)
    # Runs share one clock, though their presets may not.
    duration = max(spec.timing.duration for spec in specs)
    specs = [reader.with_duration(spec, duration) for spec in specs]
    if skip := max(spec.view.skip or 0 for spec in specs):
        specs = [_with_skip(spec, skip) for spec in specs]
        duration += skip
    reader.check(specs)

    warnings = [
        *reader.language_warnings,
        *comma_warnings(source, reader.known | reader.parameters, reader.view, duration),
        *source.advice,
        *define_warnings(specs[0]),
    ]
    directive = standalone_directive(reader.system, source, site, reader.random_start)
    return Request(specs, reader.varied, specs[0].view, reader.say, directive, warnings)


def _with_skip(spec: RunSpec, skip: float) -> RunSpec:
    """Returns the run made longer by the transient that the figure leaves out."""
    timing = replace(spec.timing, duration=skip + spec.timing.duration, skip=skip)
    return replace(spec, timing=timing, view=replace(spec.view, skip=skip))


class _Reader:
    """Reads a directive as far as it can, and collects what is wrong in ``problems``.

    ``known`` are the options that the directive takes, ``given`` the values that the author has
    set, and ``unreadable`` the names of those that could not be read. In the methods, ``picks``
    identifies a run by the index of its value of each varied option.
    """

    def __init__(self, source: Source, site: SiteConfig, cache: Cache) -> None:
        self.source = source
        self.site = site
        self.cache = cache
        self.system = find_system(source.system)
        self.defaults = site.default_values(self.system)
        self.presets = site.presets(self.system)
        self.known = site.options(self.system)
        self.given, self.problems = read_options(source.options, self.known)
        # The option units changes how times and lengths are read.
        self.units: BaseUnits = self._common_values().get("units", SI)
        if self.units != SI:
            self.known = self.units.applied_to(self.known)
            self.given, self.problems = read_options(source.options, self.known)
        self.unreadable = source.typed.keys() - self.given.keys()
        if source.body.strip() and not self.system.takes_body:
            self.problems.append(
                Problem(
                    f"{self.system.name} takes no body, but got {quoted(source.body)}. Use options."
                )
            )
        self.later = LaterOptions(self.defaults, self.given)
        self.given = without_later_options(self.given)
        self.view = self._view(self._common_values())
        self.say, self.language_warnings = site.translators(self.view.language)
        self.parameters = self._read_parameters()
        self.varied: list[VariedOption] = []
        self.random_start: Typed = {}

    def _common_values(self) -> Values:
        """Returns the values before any is varied: the directive's, its preset's, the defaults."""
        preset = (self.defaults | self.given).get("preset", "")
        return self.defaults | self.presets.get(preset, {}) | self.given

    def _view(self, values: Values) -> View:
        """Returns the view that has those values, some of which may be those of parameters."""
        of_preset = self.presets.get(values.get("preset", ""), {})
        view = fill(self.system.view, without_later_options(values) | self.later.values(of_preset))
        return replace(
            view,
            show=tuple(word for word in view.show if word not in READING_AIDS),
            aids=tuple(word for word in view.show if word in READING_AIDS),
        )

    def _read_parameters(self) -> dict[str, Option]:
        """Returns the options that the body declares, and adds what ``set`` says to ``given``."""
        system = self.system
        if not system.parameters:
            return {}
        values = self._common_values()
        first_file = next((file.name for file in self.source.varied_files), None)
        try:
            parameters = dict(system.parameters(values, self.source.with_varied_file(first_file)))
        except SetupError as error:
            raise SetupError(*self.problems, *error.records) from None
        reserved_names = {*system.options, "preset"} - {"g", *LATER_OPTIONS}
        for name, parameter in parameters.items():
            if name in reserved_names:
                text = f"{quoted(name)} is the name of an option. Choose another."
                raise SetupError(*self.problems, Problem(text, place=parameter.place))

        typed = [(setting.name, setting.formula) for setting in values.get("set") or ()]
        settings, problems = read_options(typed, parameters, noun="a parameter")
        self.problems += [problem.about("set") for problem in problems]
        if "set" not in self.given:
            # What a preset sets gives way to what the author varies.
            for variation in values.get("vary") or ():
                settings.pop(known_name(variation.option, parameters), None)
        self.given |= settings
        return parameters

    def read_runs(self) -> list[RunSpec]:
        """Returns a run for each choice among the values of ``vary``. A faulty one has no setup."""
        if "vary" not in self.unreadable:
            with collect_errors(self.problems):
                self.varied = read_varied_options(
                    self.system, self.known, self.parameters, self.view, self.given, self.say
                )
        all_picks = itertools.product(*(range(len(option.values)) for option in self.varied))
        specs = [self._read_run(picks) for picks in all_picks]
        if len({getattr(spec.setup, "units", SI).time for spec in specs if spec.setup}) > 1:
            self.problems.append(
                Problem("vary: these runs count time in different units. Use separate figures.")
            )
        return specs

    def _chosen_values(self, picks: tuple[int, ...]) -> Values:
        """Returns the options of one run that do not come from its preset."""
        chosen: Values = {}
        if "preset" in self.defaults:
            chosen["preset"] = self.defaults["preset"]
        chosen |= self.given
        for option, pick in zip(self.varied, picks, strict=True):
            chosen |= option.values[pick]
        if self.system.random_start and "preset" not in chosen:
            self.random_start = self.system.random_start(chosen, self.source.place)
            random_values, _ = read_options(self.random_start.items(), self.known)
            chosen |= random_values
        return chosen

    def _read_run(self, picks: tuple[int, ...]) -> RunSpec:
        """Returns one run. Its setup is None if that cannot be made."""
        system = self.system
        chosen = self._chosen_values(picks)
        of_preset = without_later_options(self.presets.get(chosen.get("preset", ""), {}))
        values = laid_over(of_preset, chosen, self.known)
        self.problems += contradictions(chosen, self.known)
        setup = None
        parameters: dict[str, Option] = {}
        with collect_errors(self.problems):
            source = self.source.with_varied_file(values.pop("file") if "file" in chosen else None)
            if system.parameters:
                parameters = dict(system.parameters(values, source))
            as_typed = system.setup_from(values, chosen, source)
            # Deriving is costly, and of no use to a figure that is refused anyway.
            setup = as_typed if self.unreadable else system.derived(as_typed, self.cache)
        preset = None
        if setup:
            preset = recognise_preset(
                system, setup, self.site.typed_presets(system), chosen.get("preset")
            )
        own_presets = self.site.own_presets.get(system.name, {})
        spec = RunSpec(
            system=system,
            setup=setup,
            timing=self._timing_of_run(values, setup),
            view=self._view_of_run(values, setup),
            preset=preset,
            label=run_label(self.varied, picks, self.say),
            picks=picks,
            parameters=parameters,
            is_preset_shipped=bool(preset) and preset not in own_presets,
        )
        if self._is_readable(spec):
            with collect_errors(self.problems):
                spec = with_plot_words(spec)
                spec = replace(spec, scan=read_scan(spec, values, chosen, source, self.cache))
            if spec.view.fit and spec.view.data:
                from sphinx_pendulum._request.fit_option import read_fit

                with collect_errors(self.problems):
                    spec = replace(spec, fit=read_fit(spec, values, chosen, source))
        return spec

    def _timing_of_run(self, values: Values, setup: object) -> Timing:
        """Returns the timing of one run, with a duration that suits its setup unless one is set."""
        usual: Values = {}
        if self.system.usual_duration and setup:
            usual["duration"] = self.system.usual_duration(setup)
        return fill(Timing, usual | self.defaults | values)

    def _view_of_run(self, values: Values, setup: object) -> View:
        """Returns the view of one run, with the plots that suit its setup unless any are named."""
        system = self.system
        view = self._view(self.defaults | values)
        are_plots_named = "plots" in values or "plots" in self.site.typed_defaults(system)
        if system.usual_plots and setup and not are_plots_named:
            return replace(view, plots=self.known["plots"].kind.read(system.usual_plots(setup)))
        return view

    def _is_readable(self, spec: RunSpec) -> bool:
        """Returns whether the run was read whole. If not, checks would only echo that mistake."""
        return bool(spec.setup) and not self.unreadable

    def with_measurements(self, specs: list[RunSpec]) -> list[RunSpec]:
        """Returns the runs with the measurements that the option ``data`` names, if any."""
        if not all(self._is_readable(spec) for spec in specs):
            return specs
        try:
            if not self.source.data_file:
                check_without_data(specs[0].view, self.given)
                return specs
            from sphinx_pendulum._request.data_option import with_data

            return with_data(specs, self.source.data_file, self.given)
        except SetupError as error:
            raise SetupError(*dict.fromkeys([*self.problems, *error.records])) from None

    def with_duration(self, spec: RunSpec, duration: float) -> RunSpec:
        """Returns the run with that duration, and with a step and a speed that suit it.

        What a site or a preset chose for an everyday run does not suit a very short or long one.
        """
        timing = replace(spec.timing, duration=duration)
        if is_usual_duration(duration):
            return replace(spec, timing=timing)
        chosen = self._chosen_values(spec.picks)
        for inherited in (self.defaults, self.presets.get(chosen.get("preset", ""), {})):
            if not is_usual_duration(inherited.get("duration", Timing.duration)):
                chosen = inherited | chosen
        if "step" not in chosen:
            timing = replace(timing, step=Timing.step * time_scale(duration))
        view = spec.view if "speed" in chosen else replace(spec.view, speed=None)
        return replace(spec, timing=timing, view=view)

    def check(self, specs: Sequence[RunSpec]) -> None:
        """Raises ``SetupError`` if the runs have problems, or anything before them had."""
        if self.unreadable.isdisjoint({"integrator", "duration", "vary"}):
            has_step = "step" in self.given or any(option.name == "step" for option in self.varied)
            faults = timing_problems([spec.timing for spec in specs], specs[0].view, has_step)
            faults += instant_problems(specs, has_steps_asked_for="show" in self.given)
            self.problems += [replace(fault, time_unit=self.units.time) for fault in faults]
        for spec in specs:
            if self._is_readable(spec):
                self.problems += run_problems(spec)
        if self.problems:
            raise SetupError(*dict.fromkeys(self.problems))
