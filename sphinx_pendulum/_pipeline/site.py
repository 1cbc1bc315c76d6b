"""What a site sets for all of its figures: defaults, presets and a language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import dedent

from sphinx_pendulum._errors import FigureWarning, LanguageWarning, SetupError, did_you_mean, quoted
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._model.system import System, Typed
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
from sphinx_pendulum._pipeline.checks import plot_problems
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
    defaults: Mapping[str, Typed] = field(default_factory=dict)
    """By system."""
    own_presets: Mapping[str, Mapping[str, Typed]] = field(default_factory=dict)
    """By system, then by name."""
    catalogs: Mapping[str, Messages] = field(default_factory=dict)
    """The author's own messages, by language."""

    def translators(
        self, asked_for: Sequence[str] | None
    ) -> tuple[Translators, list[FigureWarning]]:
        """Falls back to English: with a warning for a figure's language, quietly for the site's."""
        translators, warnings = {}, list[FigureWarning]()
        for code in asked_for or [self.language]:
            translator = find_translator(code, self.catalogs)
            if translator is None and asked_for:
                known = sorted({*available_languages(), *self.catalogs})
                warnings.append(
                    LanguageWarning(
                        f"language: there is no catalog for {quoted(code)}, so English is used."
                        f"{did_you_mean(code, known)} Available: {', '.join(known)}."
                    )
                )
            translator = translator or find_translator(FALLBACK, self.catalogs)
            assert translator
            translators[translator.language] = translator
        return Translators(list(translators.values())), warnings

    def typed_defaults(self, system: System) -> Typed:
        return self.defaults.get(system.name, {})

    def default_values(self, system: System) -> Values:
        typed = {**system.defaults, **self.typed_defaults(system)}
        return read_options(typed.items(), self.options(system))[0]

    def typed_presets(self, system: System) -> dict[str, Typed]:
        return {**system.presets, **self.own_presets.get(system.name, {})}

    def presets(self, system: System) -> dict[str, Values]:
        presets = self.typed_presets(system).items()
        return {name: read_options(typed.items(), system.options)[0] for name, typed in presets}

    def options(self, system: System) -> dict[str, Option]:
        names = tuple(self.typed_presets(system))
        help = "A ready-made example, also written after the directive. Options override it."
        return {"preset": Option(Choice(names), "", help)} | system.options


def read_site(language: str, defaults: object, presets: object) -> tuple[SiteConfig, list[str]]:
    """Reads ``pendulum_defaults`` and ``pendulum_presets``, leaving out what is wrong."""
    problems: list[str] = []
    site = SiteConfig(language, own_presets=_read_presets(presets, problems))
    by_system: dict[str, dict[str, str]] = {name: {} for name in SYSTEMS}
    # The plots come last, since they may name what ``define`` makes.
    entries = _entries(defaults, "pendulum_defaults", problems)
    for entry in sorted(entries, key=lambda entry: keyword(entry[0]) == "plots"):
        # An entry such as a plot may suit only some systems. It is wrong if it suits none.
        faults = []
        for name, typed in by_system.items():
            read, own = read_options([entry], _defaultable(site, SYSTEMS[name]))
            if "plots" in read:
                own = _plot_problems(SYSTEMS[name], typed | {"plots": as_typed(entry[1])})
            typed |= {} if own else dict.fromkeys(read, as_typed(entry[1]))
            faults.append(own)
        if all(faults):
            problems.append(f"pendulum_defaults: {faults[0][0]}")
    return replace(site, defaults=by_system), problems


def _plot_problems(system: System, typed: Typed) -> list[str]:
    """Tries default plots on the system's first preset, except those of a part, as in bob.x."""
    preset = next(iter(system.presets.values()), {})
    values = read_options({**preset, **typed}.items(), system.options)[0]
    view = fill(system.view, values)
    if system.takes_body:
        plots = [p for p in view.plots if "." not in "".join([*p.lines, *p.against])]
        view = replace(view, plots=tuple(plots))
    setup = system.setup_from(values, (), Source(system.name))
    return plot_problems(RunSpec(system, setup, Timing(), view))


def _defaultable(site: SiteConfig, system: System) -> dict[str, Option]:
    names = {"preset", *declared(Timing), *declared(system.view)} - {"name", "set", "data"}
    return {name: option for name, option in site.options(system).items() if name in names}


def _read_presets(presets: object, problems: list[str]) -> dict[str, dict[str, Typed]]:
    found: dict[str, dict[str, Typed]] = {}
    for system_name, of_system in _entries(presets, "pendulum_presets", problems):
        try:
            system = find_system(system_name)
        except SetupError as error:
            problems.append(f"pendulum_presets: {error}")
            continue
        own = found.setdefault(system.name, {})
        for name, typed in _entries(of_system, f"pendulum_presets[{system_name!r}]", problems):
            place = f"pendulum_presets[{system_name!r}][{name!r}]"
            so_far = SiteConfig(own_presets=found)
            values, faults = read_options(_entries(typed, place, problems), so_far.options(system))
            if keyword(name) in {*system.presets} - {*system.later_presets}:
                faults.append("a preset of that name is built in. Choose another name.")
            faults += contradictions(values, system.options)
            problems.extend(f"{place}: {fault}" for fault in faults)
            if not faults and isinstance(typed, Mapping):
                texts = {keyword(str(key)): as_typed(value) for key, value in typed.items()}
                texts.pop("preset", None)
                base = so_far.typed_presets(system).get(values.get("preset", ""), {})
                own[keyword(name)] = _laid_over(base, texts, system)
    return found


def _laid_over(base: Typed, own: Typed, system: System) -> Typed:
    """One preset that does what a directive with the preset ``base`` and options ``own`` does."""
    merged = laid_over(base, own, system.options)
    if "body" in base and "body" in own:
        merged["body"] = f"{dedent(base['body'])}\n{dedent(own['body'])}"
    return merged


def _entries(value: object, place: str, problems: list[str]) -> list[tuple[str, object]]:
    if isinstance(value, Mapping):
        return [(str(key), item) for key, item in value.items()]
    problems.append(f"{place}: {quoted(repr(value))} is not a dict. Write {{name: value, ...}}.")
    return []
