"""Finds what is wrong or doubtful about a request, before anything is integrated."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np

from sphinx_pendulum._drawing.flipbook import count_frames, is_flipbook
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._errors import FigureWarning, SetupError, quoted
from sphinx_pendulum._model import simulate, studies
from sphinx_pendulum._model.model import LargeModel
from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._numerics.budget import SIMULATED_SECONDS, check_fixed_steps
from sphinx_pendulum._numerics.run import Run
from sphinx_pendulum._options.fields import Option, known_name, read_options
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._spelling import keyword, tidy


@contextmanager
def noting(problems: list[str], option: str = "") -> Iterator[None]:
    """Adds a ``SetupError`` to ``problems``, so that all mistakes are reported together."""
    try:
        yield
    except SetupError as error:
        problems.extend(f"{option}: {one}" if option else one for one in error.problems)


def run_problems(spec: RunSpec) -> list[str]:
    problems: list[str] = []
    with noting(problems):
        model = spec.model
    if problems:
        return problems
    with noting(problems):
        simulate.check(model, spec.timing)
    with noting(problems):
        studies.check(model, spec.wanted)
    with noting(problems):
        if spec.system.check:
            spec.system.check(spec)
    with noting(problems):
        if isinstance(model, LargeModel):
            _check_drawing(spec)
    with noting(problems):
        assert spec.formulas is not None  # Reading them raises what is wrong with them.
    return problems + plot_problems(spec)


def plot_problems(spec: RunSpec) -> list[str]:
    if not spec.view.data and any(plot.name == "residuals" for plot in spec.view.plots):
        return ["plots: residuals needs the option data. Add it, or remove the plot."]
    names = [name for plot in spec.view.plots for name in (*plot.lines, *plot.against)]
    if not names:
        return []
    known, problems = spec.known_variables, list[str]()
    for name in dict.fromkeys(names):
        with noting(problems, "plots"):
            if name not in known and keyword(name) == "residuals":
                raise SetupError("residuals is a whole plot, and needs the option data.")
            known.find(name, [*spec.system.plots, "spectrum"])
    return problems


def timing_problems(timings: Sequence[Timing], view: View, has_step: bool) -> list[str]:
    problems: list[str] = []
    duration, fixed = timings[0].duration, [one for one in timings if one.integrator != "auto"]
    for timing in fixed:
        with noting(problems):
            check_fixed_steps(duration, timing.step)
    if has_step and not fixed:
        problems.append(
            f"step: {timings[0].step:g} s has no effect, because the integrator auto chooses its"
            " own steps. Set another integrator, such as rk4, or remove step."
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


def comma_warnings(
    source: Source, known: Mapping[str, Option], view: View, duration: float
) -> list[FigureWarning]:
    """Warns where one value such as ``10,20`` may as well be a list of two."""
    varied = (one for one in view.vary or () if not one.values[1:])
    lone = [("vary", known_name(one.option, known), one.values[0]) for one in varied]
    lone += [("still", "still", tidy(source.typed["still"]))] if "still" in source.typed else []
    found = []
    for place, name, text in lone:
        if not re.fullmatch(r"[^,;]*\d,(?!0\d)\d[^,;]*", text) or name == "file":
            continue
        readings = [read_options([(name, part)], known)[0] for part in text.split(",")]
        if all(readings) and (name != "still" or readings[1][name][0] <= duration):
            decimal, listed = text.replace(",", "."), text.replace(",", "; ")
            found.append(
                FigureWarning(
                    f"{place}: {quoted(text)} is read as the one value {decimal}. Write {decimal}"
                    f" if you mean that, or {listed} for two values."
                )
            )
    return found


def _check_drawing(spec: RunSpec) -> None:
    """Draws the start, since a large model takes long to integrate and may be too large to show."""
    run = Run(np.zeros(1), spec.model.start_as_sample())
    start = Result[object](spec, run).viewed(define=None)
    layer = Layer(spec.system.draw(start, [start]), start.times)
    if is_flipbook(layer):
        count_frames(layer, spec.timing.duration / spec.view.speed)
