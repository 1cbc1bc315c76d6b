"""What a site sets for all of its figures: defaults, presets and a language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import dedent

from sphinx_pendulum._errors import Caution, LanguageCaution, SetupError, did_you_mean, quoted
from sphinx_pendulum._options.fields import Option, Values, declared, read_options
from sphinx_pendulum._options.kinds import Choice
from sphinx_pendulum._options.spelling import as_typed, keyword
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._systems.system import System
from sphinx_pendulum._text.catalog import (
    FALLBACK,
    Chorus,
    Messages,
    available_languages,
    find_voice,
)

Typed = Mapping[str, str]
"""Options that have been checked, still as text."""


@dataclass(frozen=True)
class Site:
    language: str = FALLBACK
    defaults: Mapping[str, Typed] = field(default_factory=dict)
    """By system."""
    own_presets: Mapping[str, Mapping[str, Typed]] = field(default_factory=dict)
    """By system, then by name."""
    catalogs: Mapping[str, Messages] = field(default_factory=dict)
    """The author's own messages, by language."""

    def speaking(self, language: str) -> Site:
        return replace(self, language=language)

    def voices(self, asked_for: Sequence[str] | None) -> tuple[Chorus, list[Caution]]:
        """Falls back to English: with a caution for a figure's language, quietly for the site's."""
        voices, cautions = {}, []
        for code in asked_for or [self.language]:
            voice = find_voice(code, self.catalogs)
            if voice is None and asked_for:
                known = sorted({*available_languages(), *self.catalogs})
                cautions.append(
                    LanguageCaution(
                        f"language: there is no catalog for {quoted(code)}, so English is used."
                        f"{did_you_mean(code, known)} Available: {', '.join(known)}."
                    )
                )
            voice = voice or find_voice(FALLBACK, self.catalogs)
            assert voice
            voices[voice.language] = voice
        return Chorus(list(voices.values())), list(cautions)

    def default_values(self, system: System) -> Values:
        return read_options(self.defaults.get(system.name, {}).items(), self.options(system))[0]

    def typed_presets(self, system: System) -> dict[str, Typed]:
        return {**system.presets, **self.own_presets.get(system.name, {})}

    def presets(self, system: System) -> dict[str, Values]:
        presets = self.typed_presets(system).items()
        return {name: read_options(typed.items(), system.options)[0] for name, typed in presets}

    def options(self, system: System) -> dict[str, Option]:
        names = tuple(self.typed_presets(system))
        help = "A named setup; also the directive's argument. Options override its numbers."
        return {"preset": Option(Choice(names), "", help)} | system.options


def find_system(name: str) -> System:
    if keyword(name) not in SYSTEMS:
        raise SetupError(
            f"{quoted(name)} is not a system.{did_you_mean(keyword(name), SYSTEMS)}"
            f" Allowed: {', '.join(SYSTEMS)}."
        )
    return SYSTEMS[keyword(name)]


def read_site(language: str, defaults: object, presets: object) -> tuple[Site, list[str]]:
    """Reads ``pendulum_defaults`` and ``pendulum_presets``, leaving out what is wrong."""
    problems: list[str] = []
    site = Site(language, own_presets=_read_presets(presets, problems))
    by_system: dict[str, dict[str, str]] = {name: {} for name in SYSTEMS}
    for entry in _entries(defaults, "pendulum_defaults", problems):
        # An entry such as a plot may suit only some systems. It is wrong if it suits none.
        readings = [read_options([entry], _defaultable(site, s)) for s in SYSTEMS.values()]
        for values, (read, _) in zip(by_system.values(), readings, strict=True):
            values |= dict.fromkeys(read, as_typed(entry[1]))
        if not any(read for read, _ in readings):
            problems.append(f"pendulum_defaults: {readings[0][1][0]}")
    return replace(site, defaults=by_system), problems


def _defaultable(site: Site, system: System) -> dict[str, Option]:
    names = {"preset", *declared(system.timing), *declared(system.view)} - {"name"}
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
            so_far = Site(own_presets=found)
            values, faults = read_options(_entries(typed, place, problems), so_far.options(system))
            if keyword(name) in system.presets:
                faults.append("a preset of that name is built in. Choose another name.")
            faults += _contradictions(values, system)
            problems.extend(f"{place}: {fault}" for fault in faults)
            if not faults and isinstance(typed, Mapping):
                texts = {keyword(str(key)): as_typed(value) for key, value in typed.items()}
                texts.pop("preset", None)
                base = so_far.typed_presets(system).get(values.get("preset", ""), {})
                own[keyword(name)] = _laid_over(base, texts, system)
    return found


def _contradictions(values: Values, system: System) -> list[str]:
    replaces = {name: system.options[name].replaces for name in values if name != "preset"}
    return [
        f"{name} and {other} set the same thing. Keep one of the two."
        for name, others in replaces.items()
        for other in others
        if name < other and name in replaces.get(other, ())
    ]


def _laid_over(base: Typed, own: Typed, system: System) -> Typed:
    """One preset that does what a directive with the preset ``base`` and options ``own`` does."""
    replaced = {other for name in own for other in system.options[name].replaces}
    merged = {name: text for name, text in base.items() if name not in replaced} | dict(own)
    if "body" in base and "body" in own:
        merged["body"] = f"{dedent(base['body'])}\n{dedent(own['body'])}"
    return merged


def _entries(value: object, place: str, problems: list[str]) -> list[tuple[str, object]]:
    if isinstance(value, Mapping):
        return [(str(key), item) for key, item in value.items()]
    problems.append(f"{place}: {quoted(repr(value))} is not a dict. Write {{name: value, ...}}.")
    return []
