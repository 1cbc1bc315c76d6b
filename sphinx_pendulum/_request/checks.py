"""Finds what is wrong or doubtful about a request, before anything is integrated."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress

import numpy as np

from sphinx_pendulum._analysis import studies
from sphinx_pendulum._drawing.flipbook import count_frames, is_flipbook
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._errors import TIME_UNIT, Problem, SetupError, collect_errors, quoted, roughly
from sphinx_pendulum._model.instants import too_many_instants
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._numerics.budget import ROWS_OF_ALL_RUNS, check_fixed_steps
from sphinx_pendulum._numerics.sample_times import row_count
from sphinx_pendulum._options.fields import Option, Values, known_name, read_options
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.plots_option import plot_problems, well_problems
from sphinx_pendulum._simulation import driver
from sphinx_pendulum._spelling import tidy

_SHORTEST_PLAY = 1e-4
"""A figure plays for at least this many seconds on the screen."""
_LONGEST_PLAY = 600_000
"""It plays for at most this many."""
_MOST_SKIPPED = 1000
"""The transient may be this many times as long as what is shown."""


def run_problems(spec: RunSpec) -> list[Problem]:
    """Returns the mistakes in one run: in its model, its studies, its formulas and its plots."""
    problems: list[Problem] = []
    with collect_errors(problems):
        model = spec.model
    if problems:
        return problems
    with collect_errors(problems):
        driver.check(model, spec.timing)
    with collect_errors(problems):
        studies.check(model, spec.wanted)
    if spec.view.cloud:
        from sphinx_pendulum._analysis.cloud.region import region_of

        with collect_errors(problems):
            region_of(spec)
    with collect_errors(problems):
        if spec.system.check:
            spec.system.check(spec)
    with collect_errors(problems):
        if model.streaming:
            _check_drawing(spec)
    for frame in spec.view.frame:
        if frame.kind == "turning":
            from sphinx_pendulum._annotation.frames import turning_rate

            with collect_errors(problems):
                turning_rate(frame.argument, spec)
    with collect_errors(problems):
        _ = spec.formulas  # Reading them raises what is wrong with them.
    return problems + plot_problems(spec) + well_problems(spec)


def _check_drawing(spec: RunSpec) -> None:
    """Draws the start, since a large model takes long to integrate and may be too large to show."""
    run = Run(np.zeros(1), spec.model.start_as_sample())
    start = Result[object](spec, spec.model, run, spec.timing.duration).viewed(define=None)
    layer = Layer(spec.system.draw(start, [start]), start.times)
    if is_flipbook(layer):
        count_frames(layer, spec.timing.shown / start.speed)


def timing_problems(timings: Sequence[Timing], view: View, has_step: bool) -> list[Problem]:
    """Returns the mistakes in the steps, the stills and the total duration of a figure's runs.

    ``has_step`` says whether the author has set or varied the option ``step``.
    """
    problems = _skip_problems(timings[0], view)
    if problems:
        return problems
    duration = timings[0].duration
    with_fixed_steps = [timing for timing in timings if timing.integrator != "auto"]
    for timing in with_fixed_steps:
        with collect_errors(problems):
            check_fixed_steps(duration, timing.step)
    if has_step and not with_fixed_steps:
        problems.append(
            Problem(
                f"step: {timings[0].step:g}{TIME_UNIT} has no effect, because the integrator auto"
                " chooses its own steps. Set another integrator, such as rk4, or remove step."
            )
        )
    if view.still and max(view.still) > duration:
        end = "skip plus the duration" if view.skip else "the duration"
        problems.append(
            Problem(
                f"still: {max(view.still):g}{TIME_UNIT} lies after the end of the run. Allowed:"
                f" times up to {end}, which is {duration:g}{TIME_UNIT}."
            )
        )
    rows = len(timings) * row_count(duration)
    if rows > ROWS_OF_ALL_RUNS:
        problems.append(
            Problem(
                f"vary: {len(timings)} runs of {duration:g}{TIME_UNIT} would take too long:"
                f" they have {rows} rows in all, and the limit is {ROWS_OF_ALL_RUNS}. Use fewer"
                " values or a shorter duration."
            )
        )
    return problems + _speed_problems(timings[0].shown, view)


def _skip_problems(timing: Timing, view: View) -> list[Problem]:
    """Returns what does not go with the option ``skip``."""
    if not timing.skip:
        return []
    skip = f"{timing.skip:g}{TIME_UNIT}"
    texts = []
    if view.data:
        texts.append(
            "skip does not go with data, since the model starts where the measurements do. Remove"
            " skip, and choose their later part with window."
        )
    if timing.skip > _MOST_SKIPPED * timing.shown:
        texts.append(
            f"skip: {skip} is more than {_MOST_SKIPPED} times the duration. Skip less, or use a"
            " longer duration."
        )
    if view.still and min(view.still) < timing.skip:
        texts.append(
            f"still: {min(view.still):g}{TIME_UNIT} lies before the figure begins. Times count from"
            f" the start of the run, so use {skip} to {timing.duration:g}{TIME_UNIT}."
        )
    return [*map(Problem, texts)]


def _speed_problems(duration: float, view: View) -> list[Problem]:
    """Returns a problem if the run would be over at once on the screen, or play for weeks."""
    speed = view.speed_for(duration)
    seconds = duration / speed
    if _SHORTEST_PLAY <= float(roughly(seconds, 9)) <= _LONGEST_PLAY:
        return []
    text = (
        f"speed: at {speed:g}, a duration of {duration:g}{TIME_UNIT} would play for"
        f" {roughly(seconds)} s. Allowed: {_SHORTEST_PLAY:g} s to {_LONGEST_PLAY:g} s. Remove"
        f" speed, or use {roughly(duration / 10)} to play it in 10 s."
    )
    return [Problem(text, "range")]


def instant_problems(specs: Sequence[RunSpec], has_steps_asked_for: bool) -> list[Problem]:
    """Returns the mistakes in ``strobe`` and ``show: steps`` that show before a run is made.

    ``has_steps_asked_for`` says whether the directive itself has set ``show``.
    """
    has_fixed_step = any(spec.timing.integrator != "auto" for spec in specs)
    if "steps" in specs[0].view.aids and has_steps_asked_for and not has_fixed_step:
        return [
            Problem(
                "show: steps needs an integrator with a fixed step. Set one, as in"
                " :integrator: euler with :step: 0.1, or remove steps."
            )
        ]
    problems: list[Problem] = []
    for spec in specs:
        if spec.setup and (spec.view.strobe or "steps" in spec.view.aids):
            # A faulty model is reported by the other checks.
            with suppress(SetupError):
                # A motion that can stop may be much shorter than its duration.
                if all(event.jump for event in spec.model.law.events):
                    problems += too_many_instants(spec, spec.timing.shown)
    return problems


def check_without_data(view: View, given: Container[str]) -> None:
    """Raises ``SetupError`` if a figure with no file of measurements has options that need one."""
    if view.data is not None:
        raise SetupError("data: name the file in the directive itself, as in :data: lab.csv.")
    for name in ("columns", "window", "fit"):
        if name in given:
            raise SetupError(f"{name} has no effect without data. Add data, or remove it.")


def define_warnings(spec: RunSpec) -> list[Problem]:
    """Returns a warning for each angle in the option ``define`` that may be meant in degrees."""
    if not spec.formulas:
        return []
    from sphinx_pendulum._formulas.angles import angle_warnings

    return [
        warning.about(f"define: {definition.name}")
        for definition, formula in spec.formulas
        for warning in angle_warnings(formula)
    ]


def comma_warnings(
    source: Source, known: Mapping[str, Option], view: View, duration: float
) -> list[Problem]:
    """Returns a warning wherever one value, such as ``10,20``, may as well be a list of two."""
    warnings = []
    for variation in view.vary or ():
        name = known_name(variation.option, known)
        text = variation.values[0]
        if len(variation.values) == 1 and name != "file" and _as_two_values(name, text, known):
            warnings.append(_comma_warning(text).about("vary"))
    if "still" in source.typed:
        text = tidy(source.typed["still"])
        stills = _as_two_values("still", text, known)
        # The second number cannot have been meant as a time if it lies after the end.
        if stills and stills[1]["still"][0] <= duration:
            warnings.append(_comma_warning(text).about("still"))
    return warnings


def _as_two_values(name: str, text: str, known: Mapping[str, Option]) -> list[Values]:
    """Returns the option as read from each side of a decimal comma, or [] unless both are valid."""
    # In "0,05" the comma is surely decimal, since nobody writes 05 for 5.
    if not re.fullmatch(r"[^,;]*\d,(?!0\d)\d[^,;]*", text):
        return []
    readings = [read_options([(name, side)], known)[0] for side in text.split(",")]
    return readings if all(readings) else []


def _comma_warning(text: str) -> Problem:
    """Returns the warning that shows how to write each meaning of a text with a comma."""
    as_decimal = text.replace(",", ".")
    as_list = text.replace(",", "; ")
    return Problem(
        f"{quoted(text)} is read as the one value {as_decimal}. Write {as_decimal}"
        f" if you mean that, or {as_list} for two values."
    )
