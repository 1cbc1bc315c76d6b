"""Leaves out the transient that the option ``skip`` names.

The whole run is computed and explained as any other. Only the picture, the plots and the CSV take
the part after the transient. That part keeps its true times, so formulas of t stay right.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.linearised import LinearisedMotion
from sphinx_pendulum._analysis.neighbours import Twin
from sphinx_pendulum._analysis.potentials.well import Well
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import TIME_UNIT, SetupError, errors_in_time_unit
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Studies, Study
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._numerics.sample_times import even_rate, even_times
from sphinx_pendulum._numerics.solving import solve
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._simulation.fan import Fan
from sphinx_pendulum._text.numbers import value
from sphinx_pendulum._text.phrases import Phrase

_SAME_TIME = 1e-13
"""Two times count as one if they differ by less than this share of the run."""


def with_rows_after_skip(result: Result[Any]) -> Run:
    """Returns the whole run, with a sample at each time that the part shown needs for itself."""
    run = result.run
    timing = result.spec.timing
    end = float(run.times[-1])
    if end <= timing.skip * (1 + 1e-9):
        with errors_in_time_unit(result.units.time):
            raise SetupError(
                f"skip: the motion stops at {end:.4g}{TIME_UNIT}, so nothing is left after"
                f" {timing.skip:g}{TIME_UNIT}. Skip less."
            )
    wanted = timing.skip + even_times(end - timing.skip, even_rate(end - timing.skip))[:-1]
    following = run.times[np.searchsorted(run.times, wanted - _SAME_TIME * end)]
    missing = wanted[following > wanted + _SAME_TIME * end]
    if not missing.size:
        return run
    model = result.model
    if model.streaming:
        # Such a run keeps only its samples, and a curve through them is wrong at a collision.
        stencil = 2 if model.law.control.is_rough or model.law.events else 6
        added = np.array([*map(interpolator(run.times, missing, stencil), run.states)])
    else:
        law = result.spec.model.law if run.stop_time else result.spec.model.law.without_ending()
        added = solve(law, timing.duration, timing.integrator, timing.step).at(missing)
    places = np.searchsorted(run.times, missing)
    times = np.insert(run.times, places, missing)
    return replace(run, times=times, states=np.insert(run.states, places, added, axis=1))


def after_skip(whole: Result[Any]) -> Result[Any]:
    """Returns the part of a result that the figure shows."""
    _check_plotted(whole)
    start = whole.spec.timing.skip
    shown = _since(whole.run, start)
    events = tuple(event for event in whole.run.events if event.time >= start)
    return replace(
        whole,
        run=replace(whole.run, times=shown.times, states=shown.states, events=events),
        duration=float(f"{whole.duration - start:.12g}"),
        studies=Studies(_study_since(study, shown.times) for study in whole.studies),
        whole=whole,
    )


def with_skip_said(summary: Summary, whole: Result[Any]) -> Summary:
    """Returns the summary of a whole run, which also says where the figure begins."""
    skip = whole.spec.timing.skip
    sentence = Phrase("skip", time=whole.span(skip, 9))
    values = {
        "skip": value(skip, whole.units.time),
        **summary.values,
        "duration": value(float(f"{whole.duration - skip:.12g}"), whole.units.time),
    }
    return replace(
        summary,
        note=[sentence, *summary.note],
        description=Phrase.joined(" ", summary.description, sentence),
        values=values,
    )


def _check_plotted(whole: Result[Any]) -> None:
    """Raises ``SetupError`` for a plotted variable that has ended before the figure begins."""
    skip = whole.spec.timing.skip
    for name in (name for plot in whole.view.plots for name in (*plot.lines, *plot.against)):
        end = whole.variables.find(name).end
        if end and end[0] <= skip:
            with errors_in_time_unit(whole.units.time):
                raise SetupError(
                    f"plots: {name} has no value after {end[0]:.4g}{TIME_UNIT}, and the figure"
                    f" begins at {skip:g}{TIME_UNIT}. Skip less, or remove it."
                )


def _study_since(study: Study, times: Array) -> Study:
    """Returns a study without the transient, if it moves beside a run with those times."""
    start = float(times[0])
    if isinstance(study, Well):
        potential = study.potential
        (coordinate,) = Variables([potential.coordinate]).last(times).values()
        (energy,) = Variables([potential.energy]).last(times).values()
        return replace(study, potential=replace(potential, coordinate=coordinate, energy=energy))
    if isinstance(study, Twin):
        separation = _since(Trajectory(study.trajectory.times, study.separation), start).states
        return replace(study, trajectory=_since(study.trajectory, start), separation=separation)
    if isinstance(study, Fan | LinearisedMotion):
        return replace(study, trajectory=_since(study.trajectory, start))
    return study


def _since(trajectory: Trajectory, start: float) -> Trajectory:
    """Returns the samples from that time on. If none lies at it, one is interpolated."""
    times = trajectory.times
    margin = _SAME_TIME * times[-1]
    # Of the two sides of a jump at the start, the later one is kept.
    first = int(np.searchsorted(times, start + margin, "right")) - 1
    states: Array = trajectory.states[..., first:].copy()
    if times[first] < start - margin:
        share = (start - times[first]) / (times[first + 1] - times[first])
        states[..., 0] += share * (states[..., 1] - states[..., 0])
    return Trajectory(np.append(start, times[first + 1 :]), states)
