"""Adds samples to a run where a formula of ``define`` or of annotation is faster than the motion.

Plots and pictures join the samples with straight lines, so a formula that oscillates between them
would be drawn wrongly.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Name, Node
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._numerics.sample_times import OFF_MIDDLE, refined
from sphinx_pendulum._numerics.solving import solve
from sphinx_pendulum._numerics.trajectory import Trajectory

if TYPE_CHECKING:
    from sphinx_pendulum._body.parts import Part

_ERROR = 4e-3
"""The share of its range by which a plotted formula may stray from straight lines."""
_DRAWN_ERROR = 5e-4
"""The same for a formula of the annotation, for which that is a fraction of a pixel."""
_MOST_NUMBERS = 20_000_000
"""The added samples may hold this many numbers in all."""
_ABOVE_NOISE = 20
"""A formula is too fast only if straight lines miss it by this many times the error that comes from
interpolating the states."""
_STENCIL = 6
"""States between samples come from a polynomial through this many samples."""


_Formula = str | Node
"""The name of a defined variable, or a formula of the annotation."""


def following_definitions(result: Result[Any]) -> Run:
    """Returns the run with enough samples for the plotted definitions and for the annotation."""
    run = result.run
    if _cannot_resample(result.model):
        return run
    plotted = _too_fast(result, _plotted_definitions(result), _ERROR)
    drawn = _too_fast(result, [tree for _, tree in _drawn_formulas(result)], _DRAWN_ERROR)
    if not plotted and not drawn:
        return run
    states_at = _interpolated(run, _STENCIL)
    if not result.model.streaming:
        timing = result.spec.timing
        law = result.model.law.without_ending()
        states_at = solve(law, float(run.times[-1]), timing.integrator, timing.step).at
    allowed = min(budget.SAMPLES, _MOST_NUMBERS // len(run.states)) + len(run.times)
    rows_at = partial(_rows, result, [*plotted, *drawn], states_at=states_at)
    times = refined(run.times, rows_at, allowed, _DRAWN_ERROR if drawn else _ERROR)
    states = states_at(times)
    states[:, np.searchsorted(times, run.times)] = run.states
    return replace(run, times=times, states=states)


def aliasing_warnings(result: Result[Any]) -> list[Problem]:
    """Returns a warning for each shown formula that is too fast for a run's fixed samples."""
    if not _cannot_resample(result.model):
        return []
    remedy = "Use a shorter duration, or a slower formula."
    warnings = [
        Problem(
            f"define: {name} changes faster than this mechanism is sampled, so its plot is not"
            f" true. {remedy}",
            kind="accuracy",
        )
        for name in _too_fast(result, _plotted_definitions(result), _ERROR)
    ]
    drawn = _drawn_formulas(result)
    missed = _too_fast(result, [tree for _, tree in drawn], _ERROR)
    text = f"this changes faster than the mechanism is sampled, so it is not drawn true. {remedy}"
    places = dict.fromkeys(part.line.place for part, tree in drawn if tree in missed)
    return [*warnings, *(Problem(text, "accuracy", place) for place in places)]


def _cannot_resample(model: Model) -> bool:
    """Returns whether the states between the samples cannot be recovered.

    A streamed model keeps only its samples. A polynomial through those is wrong across a collision
    or an event.
    """
    return bool(model.streaming and (model.law.control.is_rough or model.law.events))


def _plotted_definitions(result: Result[Any]) -> list[str]:
    """Returns the names of the defined variables that are plotted."""
    spec = result.spec
    defined = {definition.name for definition, _ in spec.formulas}
    if not defined:
        return []
    typed = (name for plot in spec.view.plots for name in (*plot.lines, *plot.against))
    plotted = (spec.known_variables.find(name).name for name in typed)
    return [name for name in plotted if name.rstrip("'") in defined]


def _drawn_formulas(result: Result[Any]) -> list[tuple[Part, Node]]:
    """Returns the formulas of the annotation, but not the bare variables that samples follow."""
    if not result.spec.system.takes_body:
        return []
    # Only a figure with a body pays for loading the code that reads one.
    from sphinx_pendulum._annotation.evaluation import moving_formulas
    from sphinx_pendulum._formulas.tree import without_sign

    formulas = moving_formulas(result.spec)
    followed = {Name(name) for name in result.spec.starting_variables} if formulas else set()
    return [(part, tree) for part, tree in formulas if without_sign(tree) not in followed]


def _too_fast(result: Result[Any], formulas: Sequence[_Formula], error: float) -> list[_Formula]:
    """Returns the formulas that straight lines between the samples miss by far more than that."""
    run = result.run
    if not formulas:
        return []
    probes = run.times[:-1] + OFF_MIDDLE * np.diff(run.times)
    rows = _rows(result, formulas, run.times, _interpolated(run, 2))
    curved = _rows(result, formulas, probes, _interpolated(run, _STENCIL))
    straight = _rows(result, formulas, probes, _interpolated(run, 2))
    strays = np.abs(rows[:, :-1] + OFF_MIDDLE * np.diff(rows) - curved)
    # Error from interpolating the states does not show that the formula itself is fast.
    noise = np.quantile(np.abs(curved - straight), 0.9, axis=1) + 1e-9 * np.abs(rows).max(axis=1)
    least = np.maximum(_ABOVE_NOISE * noise, 5 * error * np.ptp(curved, axis=1))
    is_missed = np.quantile(strays, 0.9, axis=1) > least
    return [formula for formula, missed in zip(formulas, is_missed, strict=True) if missed]


def _interpolated(run: Run, stencil: int) -> Callable[[Array], Array]:
    """Returns a function that gives the states at any times, from that many samples around each."""

    def states_at(times: Array) -> Array:
        return np.array([*map(interpolator(run.times, times, stencil), run.states)])

    return states_at


def _rows(
    result: Result[Any],
    formulas: Sequence[_Formula],
    times: Array,
    states_at: Callable[[Array], Array],
) -> Array:
    """Returns a row for each formula, at times that need not rise."""
    from sphinx_pendulum._annotation.evaluation import RunValues

    rising, places = np.unique(times, return_inverse=True)
    variables = result.variables_along(Trajectory(rising, states_at(rising)))
    rows = [
        variables.find(formula).values
        if isinstance(formula, str)
        else RunValues(result.spec, variables).of(formula)
        for formula in formulas
    ]
    # A formula that is undefined is refused when it is drawn.
    return np.nan_to_num(np.array(rows)[:, places], posinf=0, neginf=0)
