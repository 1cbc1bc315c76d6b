"""Carries a request through: integrate, draw, explain."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from sphinx_pendulum._api.request import Request, Variant, read_request
from sphinx_pendulum._api.site import Site, find_system
from sphinx_pendulum._api.staging import side_by_side, stages
from sphinx_pendulum._errors import Caution
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._numerics.budget import check_together
from sphinx_pendulum._numerics.run import Run
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._render.exhibit import Exhibit, Picker
from sphinx_pendulum._scene.shapes import in_language
from sphinx_pendulum._systems.accounts import cautions
from sphinx_pendulum._systems.numbers import numbers
from sphinx_pendulum._systems.system import Case, System


def render(system: str, options: Mapping[str, object] | None = None, body: str = "") -> Figure:
    """Simulates and draws ``system``, such as ``"double-pendulum"``.

    ``options`` takes the directive's names and values, as text or as Python numbers, booleans
    and lists. Bad input raises :class:`SetupError`.
    """
    return build_alone(Source(system, tuple((options or {}).items()), body))


def build_alone(source: Source) -> Figure:
    """For a figure that belongs to no site."""
    if find_system(source.system).takes_body:
        source = source.with_file_read()
    request = read_request(source, Site())
    figure = build(request)
    if request.view.download:
        figure.warnings.append(Caution("download has no effect outside Sphinx; save each format."))
    return figure


Store = Callable[[object, Callable[[], Run]], Run]
"""Given all that a run depends on and a way to compute it, finds or computes the run."""


def build(request: Request, store: Store = lambda job, compute: compute()) -> Figure:
    system, view = request.system, request.view
    cases = _cases(system, request.variants, store)
    picker = [Picker(row.title, row.choices, row.option == "seed") for row in request.rows]
    exhibit = Exhibit(
        stages(request, cases),
        view,
        request.say,
        picker if view.layout == "picker" else [],
        partial(side_by_side, request, cases),
    )
    records = [_record(system, case) for case in cases]
    if request.rows:
        labels = (in_language(case.label, exhibit.language) for case in cases)
        runs = [{"label": label} | one for label, one in zip(labels, records, strict=True)]
        records[0]["runs"] = runs
    found = [caution for case in cases for caution in (*cautions(case), *system.cautions(case))]
    return Figure(
        exhibit,
        records[0],
        lambda: [table for case in cases for table in system.tables(case)],
        [{name: value.text for name, value in numbers(system, case).items()} for case in cases],
        [*request.cautions, *dict.fromkeys(found)],
    )


def _cases(system: System, variants: Sequence[Variant], store: Store) -> list[Case[Any]]:
    @cache
    def check_work() -> None:
        """All runs are judged before the first begins, unless the store has them all."""
        check_together(system.workload(one.setup, one.timing) for one in variants)

    def simulate(setup: object, timing: Timing, extras: Sequence[str]) -> Run:
        check_work()
        return system.simulate(setup, timing, extras)

    cases = []
    for variant in variants:
        setup, timing, view = variant.setup, variant.timing, variant.view
        extras = tuple(name for name in system.extras if name in (*view.plots, *view.show))
        run = store((system.name, setup, timing, extras), partial(simulate, setup, timing, extras))
        quantities = system.quantities(setup, run)
        cases.append(Case(setup, timing, view, run, quantities, variant.preset, variant.label))
    return cases


def _record(system: System, case: Case[Any]) -> dict[str, Any]:
    timing, run = case.timing, case.run
    return {
        "system": system.name,
        "setup": system.describe_setup(case.setup),
        "preset": case.preset,
        "duration": timing.duration,
        "integrator": timing.integrator,
        "step": None if timing.integrator == "auto" else timing.step,
        "energy_drift": run.energy_drift,
        "reliable_until": run.reliable_until,
        "values": {name: value.si for name, value in numbers(system, case).items()},
        "facts": dict(run.facts),
    }
