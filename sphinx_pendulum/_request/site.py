"""Reads and holds what a site sets for all of its figures: defaults, presets and a language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import dedent

from sphinx_pendulum._errors import Problem, SetupError, did_you_mean, quoted
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.system import System, Typed
from sphinx_pendulum._options.by_name import entries_text, stacked
from sphinx_pendulum._options.fields import (
    Option,
    Values,
    contradictions,
    declared,
    fill,
    laid_over,
    read_options,
)
from sphinx_pendulum._options.kinds import Choice
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.later_options import LISTS_BY_NAME
from sphinx_pendulum._request.plots_option import plot_problems, with_plot_words
from sphinx_pendulum._request.presets import preset_values
from sphinx_pendulum._spelling import as_typed, keyword
from sphinx_pendulum._systems import SYSTEMS, find_system
from sphinx_pendulum._text.catalog import (
    FALLBACK,
    Messages,
    Translators,
    available_languages,
    find_translator,
)


@dataclass(frozen=True)
class SiteConfig:
    """What ``conf.py`` says about all figures."""

    language: str = FALLBACK
    """The language of any figure that names none."""
    defaults: Mapping[str, Typed] = field(default_factory=dict)
    """The site's default options, by the name of the system."""
    own_presets: Mapping[str, Mapping[str, Typed]] = field(default_factory=dict)
    """The site's presets, by the name of the system and then by their own."""
    catalogs: Mapping[str, Messages] = field(default_factory=dict)
    """The author's own messages, by language."""

    def translators(self, asked_for: Sequence[str] | None) -> tuple[Translators, list[Problem]]:
        """Returns the translators for a figure's languages, or else the site's, and any warnings.

        English replaces a language that has no catalog. Only a figure's own gets a warning.
        """
        by_language = {}
        warnings = []
        for code in asked_for or [self.language]:
            translator = find_translator(code, self.catalogs)
            if translator is None and asked_for:
                known = sorted({*available_languages(), *self.catalogs})
                warnings.append(
                    Problem(
                        f"language: there is no catalog for {quoted(code)}, so English is used."
                        f"{did_you_mean(code, known)} Available: {', '.join(known)}.",
                        kind="language",
                    )
                )
            translator = translator or find_translator(FALLBACK, self.catalogs)
            if translator:
                by_language[translator.language] = translator
        return Translators(list(by_language.values())), warnings

    def typed_defaults(self, system: System) -> Typed:
        """Returns the site's defaults for that system, as typed."""
        return self.defaults.get(system.name, {})

    def default_values(self, system: System) -> Values:
        """Returns the values of the system's defaults, with the site's laid over them."""
        typed = {**system.defaults, **self.typed_defaults(system)}
        values, _ = read_options(typed.items(), self.options(system))
        return values

    def typed_presets(self, system: System) -> dict[str, Typed]:
        """Returns the system's presets and the site's own, as typed."""
        return {**system.presets, **self.own_presets.get(system.name, {})}

    def presets(self, system: System) -> dict[str, Values]:
        """Returns the values of the system's presets and of the site's own."""
        presets = self.typed_presets(system).items()
        return {name: preset_values(system, tuple(typed.items())) for name, typed in presets}

    def options(self, system: System) -> dict[str, Option]:
        """Returns all options of the directive, with ``preset``, whose words depend on the site."""
        names = tuple(self.typed_presets(system))
        help_text = "A ready-made example, also written after the directive. Options override it."
        return {"preset": Option(Choice(names), "", help_text)} | system.options


def read_site(language: str, defaults: object, presets: object) -> tuple[SiteConfig, list[Problem]]:
    """Reads ``pendulum_defaults`` and ``pendulum_presets``.

    Returns the settings without the entries that are wrong, and the problems of those entries.
    """
    problems: list[Problem] = []
    site = SiteConfig(language, own_presets=_read_presets(presets, problems))
    site = replace(site, defaults=_read_defaults(defaults, site, problems))
    return site, problems


def _read_defaults(
    defaults: object, site: SiteConfig, problems: list[Problem]
) -> Mapping[str, Typed]:
    """Returns the defaults that suit each system. One that suits none is added to ``problems``."""
    by_system: dict[str, dict[str, str]] = {name: {} for name in SYSTEMS}
    entries = _entries(defaults, "pendulum_defaults", problems)
    # The plots come last, since they may name what ``define`` makes.
    for name, value in sorted(entries, key=lambda entry: keyword(entry[0]) == "plots"):
        refusals = []
        for system_name, typed in by_system.items():
            system = SYSTEMS[system_name]
            values, faults = read_options([(name, value)], _options_with_defaults(site, system))
            if "plots" in values:
                faults = _default_plot_problems(system, typed | {"plots": as_typed(value)})
            if faults:
                refusals.append(faults[0])
            else:
                typed.update(dict.fromkeys(values, as_typed(value)))
        if len(refusals) == len(by_system):
            problems.append(refusals[0].about("pendulum_defaults"))
    return by_system


def _default_plot_problems(system: System, typed: Typed) -> list[Problem]:
    """Returns the problems that the default plots have with the system's first preset."""
    preset = next(iter(system.presets.values()), {})
    values, _ = read_options({**preset, **typed}.items(), system.options)
    view = fill(system.view, values)
    if system.takes_body:
        # A variable of a part, such as bob.x, may exist in other bodies than this preset's.
        plots = [plot for plot in view.plots if "." not in "".join([*plot.lines, *plot.against])]
        view = replace(view, plots=tuple(plots))
    setup = system.setup_from(values, (), Source(system.name))
    spec = RunSpec(system, setup, Timing(), view)
    return plot_problems(with_plot_words(spec))


def _options_with_defaults(site: SiteConfig, system: System) -> dict[str, Option]:
    """Returns the options for which a site may set a default."""
    names = {"preset", *declared(Timing), *declared(system.view)} - {"name", "set", "data"}
    return {name: option for name, option in site.options(system).items() if name in names}


def _read_presets(presets: object, problems: list[Problem]) -> dict[str, dict[str, Typed]]:
    """Returns the site's sound presets by system and name, and adds to ``problems`` for others."""
    by_system: dict[str, dict[str, Typed]] = {}
    for system_name, of_system in _entries(presets, "pendulum_presets", problems):
        try:
            system = find_system(system_name)
        except SetupError as error:
            problems.extend(problem.about("pendulum_presets") for problem in error.records)
            continue
        by_name = by_system.setdefault(system.name, {})
        for name, options in _entries(of_system, f"pendulum_presets[{system_name!r}]", problems):
            subject = f"pendulum_presets[{system_name!r}][{name!r}]"
            # A preset may build on one that stands before it.
            site_so_far = SiteConfig(own_presets=by_system)
            entries = _entries(options, subject, problems)
            values, faults = read_options(entries, site_so_far.options(system))
            if keyword(name) in system.presets and keyword(name) not in system.later_presets:
                faults.append(Problem("a preset of that name is built in. Choose another name."))
            faults += contradictions(values, system.options)
            problems.extend(fault.about(subject) for fault in faults)
            if not faults and isinstance(options, Mapping):
                typed = {keyword(option): as_typed(value) for option, value in entries}
                typed.pop("preset", None)
                base = site_so_far.typed_presets(system).get(values.get("preset", ""), {})
                by_name[keyword(name)] = _merged_preset(base, typed, system)
    return by_system


def _merged_preset(base: Typed, options: Typed, system: System) -> Typed:
    """Returns one preset that does what a directive with that base preset and options does."""
    merged = laid_over(base, options, system.options)
    if "body" in base and "body" in options:
        merged["body"] = f"{dedent(base['body'])}\n{dedent(options['body'])}"
    for name in LISTS_BY_NAME:
        if name in base and name in options:
            read = system.options[name].kind.read
            merged[name] = entries_text(stacked(read(base[name]), read(options[name])))
    return merged


def _entries(setting: object, subject: str, problems: list[Problem]) -> list[tuple[str, object]]:
    """Returns the items of a setting that should be a dict. If it is none, that is a problem."""
    if isinstance(setting, Mapping):
        return [(str(key), value) for key, value in setting.items()]
    problem = Problem(f"{quoted(repr(setting))} is not a dict. Write {{name: value, ...}}.")
    problems.append(problem.about(subject))
    return []
