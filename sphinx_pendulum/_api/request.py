"""Turns what an author typed into a checked request, or into all that is wrong with it."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sphinx_pendulum._api.site import Site, find_system
from sphinx_pendulum._api.source import Source
from sphinx_pendulum._errors import Caution, LanguageCaution, SetupError, did_you_mean, quoted
from sphinx_pendulum._numerics.budget import check_fixed_steps
from sphinx_pendulum._options.fields import fill, read_options
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.spelling import keyword
from sphinx_pendulum._systems.system import System
from sphinx_pendulum._text.catalog import FALLBACK, Chorus, available_languages, find_voice


@dataclass(frozen=True)
class Request:
    system: System
    setup: Any
    timing: Timing
    preset: str | None
    view: View
    say: Chorus
    cautions: list[Caution]


def read_request(source: Source, site: Site) -> Request:
    system, typed, body = find_system(source.system), source.options, source.body
    given, problems = read_options(typed, site.options(system))
    if body.strip():
        problems.append(f"{system.name} takes no body, but got {quoted(body)}. Use options.")
    defaults = site.defaults.get(system.name, {})
    if "preset" in defaults:
        given.setdefault("preset", defaults["preset"])
    preset = site.presets(system).get(given.get("preset", ""), {})
    values = defaults | preset | given
    timing, view = fill(system.timing, values), fill(system.view, values)

    unreadable = {keyword(str(name)) for name, _ in typed} - set(given)
    if timing.integrator != "auto":
        with _noting(problems):
            check_fixed_steps(timing.duration, timing.step)
    elif "step" in given and "integrator" not in unreadable:
        problems.append(
            f"step: {timing.step:g} s has no effect, because the integrator auto chooses its own"
            " steps. Set integrator to rk4 or euler, or remove step."
        )
    if view.still and max(view.still) > timing.duration and "duration" not in unreadable:
        problems.append(
            f"still: {max(view.still):g} s lies after the end of the run. Allowed: times up to the"
            f" duration, which is {timing.duration:g} s."
        )
    with _noting(problems):
        setup = system.make_setup(preset, given, source.place)
    if problems:
        raise SetupError(*problems)
    name = _recognise(system, setup, site, given.get("preset"))
    return Request(system, setup, timing, name, view, *_voices(view, site))


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        problems.extend(error.problems)


def _recognise(system: System, setup: Any, site: Site, asked_for: str | None) -> str | None:
    """The preset with these numbers. Of several, the one that was asked for."""
    presets = site.presets(system)
    for name in sorted(presets, key=lambda name: name != asked_for):
        with _noting([]):
            if _same(setup, system.make_setup(presets[name], {"preset": name}, "")):
                return name
    return None


def _same(a: Any, b: Any) -> bool:
    if dataclasses.is_dataclass(a) and type(a) is type(b):
        return _same(tuple(vars(a).values()), tuple(vars(b).values()))
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-14)
    return bool(a == b)


def _voices(view: View, site: Site) -> tuple[Chorus, list[Caution]]:
    voices, cautions = {}, []
    for code in view.language or [site.language]:
        voice = find_voice(code)
        if voice is None and view.language:
            known = available_languages()
            cautions.append(
                LanguageCaution(
                    f"language: there is no catalog for {quoted(code)}, so English is used."
                    f"{did_you_mean(code, known)} Available: {', '.join(known)}."
                )
            )
        voice = voice or find_voice(FALLBACK)
        assert voice
        voices[voice.language] = voice
    return Chorus(list(voices.values())), list(cautions)
