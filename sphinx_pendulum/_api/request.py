"""Turns what an author typed into a checked request, or into all that is wrong with it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from sphinx_pendulum._api.presets import recognise
from sphinx_pendulum._api.site import Site, find_system
from sphinx_pendulum._api.variants import Row, doubtful_commas, read_rows
from sphinx_pendulum._errors import Caution, SetupError, quoted
from sphinx_pendulum._numerics.budget import SIMULATED_SECONDS, check_fixed_steps
from sphinx_pendulum._options.fields import Values, fill, read_options
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._options.spelling import keyword
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._systems.system import System
from sphinx_pendulum._text.catalog import Chorus


@dataclass(frozen=True)
class Variant:
    """One run that is asked for."""

    setup: Any
    timing: Timing
    view: View
    preset: str | None
    label: Label
    picks: tuple[int, ...]
    """Its place in each row."""


@dataclass(frozen=True)
class Request:
    source: Source
    site: Site
    system: System
    variants: Sequence[Variant]
    rows: Sequence[Row]
    view: View
    say: Chorus
    cautions: Sequence[Caution]


def read_request(source: Source, site: Site) -> Request:
    system = find_system(source.system)
    known = site.options(system)
    given, problems = read_options(source.options, known)
    unreadable = {keyword(str(name)) for name, _ in source.options} - set(given)
    if source.body.strip() and not system.takes_body:
        problems.append(f"{system.name} takes no body, but got {quoted(source.body)}. Use options.")
    defaults, presets = site.default_values(system), site.presets(system)
    view = fill(
        system.view, defaults | presets.get((defaults | given).get("preset", ""), {}) | given
    )
    say, cautions = site.voices(view.language)
    rows: list[Row] = []
    if "vary" not in unreadable:
        with _noting(problems):
            rows = read_rows(system, known, view, given, say)

    variants = []
    for picks in itertools.product(*(range(len(row.values)) for row in rows)):
        chosen = {"preset": defaults["preset"]} if "preset" in defaults else {}
        chosen |= given
        for row, pick in zip(rows, picks, strict=True):
            chosen |= row.values[pick]
        preset = presets.get(chosen.get("preset", ""), {})
        values, setup = defaults | preset | chosen, None
        with _noting(problems):
            own_source = source.choosing(chosen.pop("file", None))
            setup = system.make_setup(preset, chosen, own_source)
        name = setup and recognise(system, setup, presets, chosen.get("preset"))
        label = say.join(", ", *(row.labels[pick] for row, pick in zip(rows, picks, strict=True)))
        timing, own_view = fill(system.timing, values), fill(system.view, values)
        variants.append(Variant(setup, timing, own_view, name, label, picks))

    # Runs share one clock, though their presets may not.
    duration = max(variant.timing.duration for variant in variants)
    variants = [replace(one, timing=replace(one.timing, duration=duration)) for one in variants]
    varied = {row.option: row for row in rows}
    if not unreadable & {"integrator", "duration", "vary"}:
        problems += _timing_problems([one.timing for one in variants], view, given | varied)
    for variant in variants:
        if variant.setup and not unreadable:
            with _noting(problems):
                system.check(variant.setup, variant.timing, variant.view)
    if problems:
        raise SetupError(*dict.fromkeys(problems))
    cautions += doubtful_commas(source, known, view, duration)
    return Request(source, site, system, variants, rows, variants[0].view, say, cautions)


def _timing_problems(timings: Sequence[Timing], view: View, given: Values) -> list[str]:
    problems: list[str] = []
    duration, fixed = timings[0].duration, [one for one in timings if one.integrator != "auto"]
    for timing in fixed:
        with _noting(problems):
            check_fixed_steps(duration, timing.step)
    if "step" in given and not fixed:
        problems.append(
            f"step: {timings[0].step:g} s has no effect, because the integrator auto chooses its"
            " own steps. Set integrator to rk4 or euler, or remove step."
        )
    if view.still and max(view.still) > duration:
        problems.append(
            f"still: {max(view.still):g} s lies after the end of the run. Allowed: times up to the"
            f" duration, which is {duration:g} s."
        )
    if len(timings) * duration > SIMULATED_SECONDS:
        problems.append(
            f"vary: {len(timings)} runs of {duration:g} s would take too long. Allowed:"
            f" {SIMULATED_SECONDS} s in all. Use fewer values or a shorter duration."
        )
    return problems


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        problems.extend(error.problems)
