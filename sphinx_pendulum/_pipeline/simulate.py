"""Finds or computes the runs of a request."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import Any, Protocol

from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.simulate import simulate, workload
from sphinx_pendulum._model.studies import STUDIES, needed
from sphinx_pendulum._numerics.budget import check_together
from sphinx_pendulum._numerics.run import Run


class Store(Protocol):
    def __call__(self, key: object, compute: Callable[[], Run]) -> Run:
        """``key`` is all that the run depends on."""


def no_store(key: object, compute: Callable[[], Run]) -> Run:
    return compute()


def results(specs: Sequence[RunSpec], store: Store) -> list[Result[Any]]:
    @cache
    def check_work() -> None:
        """All runs are judged before the first begins, unless the store has them all."""
        check_together(workload(spec.model, spec.timing) for spec in specs)

    def integrate(spec: RunSpec) -> Run:
        check_work()
        return simulate(spec.model, spec.timing)

    found: list[Result[Any]] = []
    surveyed: dict[Hashable, Run] = {}
    for spec in specs:
        key = spec.system.name, spec.setup, spec.timing
        run = store(key, partial(integrate, spec))
        studies = {
            name: store((*key, name), partial(STUDIES[name], spec.model, spec.timing, run))
            for name in needed(spec.model, spec.wanted)
        }
        for name in (plot.name for plot in spec.view.plots if plot.name in spec.system.surveys):
            about, compute = spec.system.surveys[name](spec)
            if (shared := (spec.system.name, name, about)) not in surveyed:
                surveyed[shared] = store(shared, compute)
            studies[name] = surveyed[shared]
        found.append(Result(spec, run, studies))
    return found
