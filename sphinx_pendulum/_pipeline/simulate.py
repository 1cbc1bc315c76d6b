"""Finds or computes the runs of a request."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Protocol

from sphinx_pendulum._errors import Located, SetupError
from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.scales import with_scales
from sphinx_pendulum._model.simulate import simulate, workload
from sphinx_pendulum._model.stopping import find_stop
from sphinx_pendulum._model.studies import STUDIES, needed
from sphinx_pendulum._numerics.budget import check_together
from sphinx_pendulum._numerics.run import Run, held_until, shown_until
from sphinx_pendulum._options.shared import Timing


class Store(Protocol):
    def __call__(self, key: object, compute: Callable[[], Run]) -> Run:
        """``key`` is all that the run depends on."""


def no_store(key: object, compute: Callable[[], Run]) -> Run:
    return compute()


def results(specs: Sequence[RunSpec], store: Store) -> list[Result[Any]]:
    try:
        return _results(_with_ends(specs, store), store)
    except SetupError as error:
        units = specs[0].model.units
        problems = (p if isinstance(p, Located) else units.reworded(p) for p in error.problems)
        raise SetupError(*problems) from None


def _with_ends(specs: Sequence[RunSpec], store: Store) -> Sequence[RunSpec]:
    """The figure lasts until its last run stops."""
    if not any(spec.model.stop for spec in specs):
        return specs
    ends: list[float | None] = []
    for spec in specs:
        key = spec.system.name, spec.setup, spec.timing, "stop"
        stop = spec.model.stop and store(key, partial(find_stop, spec.model, spec.timing))
        ends.append(float(stop.times[0]) if stop and len(stop.times) else None)
    duration = min(
        max(shown_until(end) if end else math.inf for end in ends), specs[0].timing.duration
    )
    return [
        spec.with_model(spec.model, end=end, timing=replace(spec.timing, duration=duration))
        for spec, end in zip(specs, ends, strict=True)
    ]


def _own_timing(spec: RunSpec) -> Timing:
    return replace(spec.timing, duration=spec.end) if spec.end else spec.timing


def _results(specs: Sequence[RunSpec], store: Store) -> list[Result[Any]]:
    @cache
    def check_work() -> None:
        """Checks the budget of all runs before the first begins, unless all are cached."""
        check_together(workload(spec.model, _own_timing(spec)) for spec in specs)

    def integrate(spec: RunSpec) -> Run:
        check_work()
        return simulate(spec.model, _own_timing(spec))

    found: list[Result[Any]] = []
    surveyed: dict[Hashable, Run] = {}
    for spec in specs:
        timing = _own_timing(spec)
        key = spec.system.name, spec.setup, timing
        run = store(key, partial(integrate, spec))
        spec = spec.with_model(model := with_scales(spec.model, run.times, run.states))
        studies = {
            name: store((*key, name), partial(STUDIES[name], model, timing, run))
            for name in needed(model, spec.wanted)
        }
        if spec.end:
            run = held_until(spec.timing.duration, run)
            studies = {name: held_until(spec.timing.duration, one) for name, one in studies.items()}
        for name in (plot.name for plot in spec.view.plots if plot.name in spec.system.surveys):
            about, compute = spec.system.surveys[name](spec)
            if (shared := (spec.system.name, name, about)) not in surveyed:
                surveyed[shared] = store(shared, compute)
            studies[name] = surveyed[shared]
        found.append(Result(spec, run, studies))
    return found
