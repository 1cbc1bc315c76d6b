"""Finds the runs of a figure and their studies, in the cache or by computing them."""

from __future__ import annotations

import functools
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sphinx_pendulum._analysis import studies
from sphinx_pendulum._errors import TIME_UNIT, Problem, SetupError, errors_in_time_unit
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Cache, Studies, Study, remembering
from sphinx_pendulum._numerics.budget import check_together
from sphinx_pendulum._numerics.sample_times import shown_until
from sphinx_pendulum._simulation.driver import simulate, solver_for
from sphinx_pendulum._simulation.scales import with_scales


def results(specs: Sequence[RunSpec], cache: Cache) -> list[Result[Any]]:
    """Returns the result of each run of one figure."""
    # The choices of a picker may share a survey, even where nothing is kept on disk.
    shared = remembering(cache)
    with errors_in_time_unit(specs[0].model.units.time):
        try:
            runs = _runs(specs, cache)
        except SetupError as error:
            if not specs[0].timing.skip:
                raise
            hint = f"skip: its {specs[0].timing.skip:g}{TIME_UNIT} count towards the duration."
            raise SetupError(*error.records, Problem(hint)) from None
        ends = (shown_until(run.stop_time) if run.stop_time else math.inf for run in runs)
        # The figure lasts until its last run stops.
        duration = min(max(ends), specs[0].timing.duration)
        return [_result(spec, run, duration, shared) for spec, run in zip(specs, runs, strict=True)]


def _runs(specs: Sequence[RunSpec], cache: Cache) -> list[Run]:
    @functools.cache
    def check_work() -> None:
        """Checks the budget of all runs before the first begins, unless all are cached."""
        first = specs[0]
        if len(specs) == 1 and first.model.law.ending and first.timing.integrator == "auto":
            # The trial of a motion that may end is the whole run, which checks its own budget.
            return
        check_together(solver_for(spec.model, spec.timing).workload() for spec in specs)

    def integrate(spec: RunSpec) -> Run:
        check_work()
        return simulate(spec.model, spec.timing)

    return [cache(_run_key(spec), partial(integrate, spec)) for spec in specs]


def _run_key(spec: RunSpec) -> tuple[object, ...]:
    return spec.system.name, spec.setup, spec.timing


def _result(spec: RunSpec, run: Run, duration: float, cache: Cache) -> Result[Any]:
    result = Result[Any](spec, with_scales(spec.model, run.times, run.states), run, duration)
    if spec.timing.skip:
        from sphinx_pendulum._pipeline.skipping import with_rows_after_skip

        result = replace(result, run=with_rows_after_skip(result))
    if spec.has_formulas:
        from sphinx_pendulum._simulation.resampling import following_definitions

        result = replace(result, run=following_definitions(result))
    return replace(
        result,
        run=result.run.held_until(duration) if run.stop_time else result.run,
        studies=Studies(study for study in _studies(result, cache) if study),
    )


def _studies(result: Result[Any], cache: Cache) -> Iterator[Study | None]:
    spec = result.spec
    # Some studies share the run's samples, which also depend on the formulas that are plotted.
    samples = zlib.crc32(result.times.tobytes())
    for make in studies.needed(result.model, result.run, spec.wanted):
        key = (*_run_key(spec), make.__name__, samples)
        yield cache(key, partial(make, result.model, spec.timing, result.run))
    if spec.view.cloud:
        from sphinx_pendulum._analysis.cloud.study import cloud_of

        yield cloud_of(result, cache)
    if spec.has_response:
        from sphinx_pendulum._analysis import response

        depends_on, measure = response.survey(spec)
        yield cache((spec.system.name, "response", depends_on), measure)
    asked_for = [plot.name for plot in spec.view.plots]
    if spec.view.explanation == "full":
        asked_for.append("lesson")
    for name in asked_for:
        if survey := spec.system.surveys.get(name):
            depends_on, compute = survey(spec)
            yield cache((spec.system.name, name, depends_on), compute)
