"""Finds or computes the runs of a request."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, Protocol

from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.simulate import simulate, workload
from sphinx_pendulum._model.studies import STUDIES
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
    for spec in specs:
        key = spec.system.name, spec.setup, spec.timing
        run = store(key, partial(integrate, spec))
        studies = {
            name: store((*key, name), partial(STUDIES[name], spec.model, spec.timing, run))
            for name in _studies_needed(spec)
        }
        found.append(Result(spec, run, studies))
    return found


def _studies_needed(spec: RunSpec) -> list[str]:
    wanted = {*spec.view.show, *(plot.name for plot in spec.view.plots)}
    return [name for name in STUDIES if name in wanted or (name == "fan" and spec.model.fan > 1)]
