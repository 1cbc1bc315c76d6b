"""Carries a request through: integrate, draw, explain."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping

from sphinx_pendulum._api.request import Request, read_request
from sphinx_pendulum._api.site import Site
from sphinx_pendulum._api.source import Source
from sphinx_pendulum._errors import Caution
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._numerics.run import Run
from sphinx_pendulum._render.data import csv_text
from sphinx_pendulum._render.exhibit import Exhibit, Stage
from sphinx_pendulum._systems.accuracy import cautions
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.prose import Explanation


def render(system: str, options: Mapping[str, object] | None = None, body: str = "") -> Figure:
    """Simulates and draws ``system``, such as ``"double-pendulum"``.

    ``options`` takes the directive's names and values, as text or as Python numbers, booleans
    and lists. Bad input raises :class:`SetupError`.
    """
    return build_alone(Source(system, tuple((options or {}).items()), body))


def build_alone(source: Source) -> Figure:
    """For a figure that belongs to no site."""
    request = read_request(source, Site())
    figure = build(request)
    if request.view.download:
        figure.warnings.append(Caution("download has no effect outside Sphinx; save each format."))
    return figure


Store = Callable[[object, Callable[[], Run]], Run]
"""Given all that a run depends on and a way to compute it, finds or computes the run."""


def build(request: Request, store: Store = lambda job, compute: compute()) -> Figure:
    system, view, setup, timing = request.system, request.view, request.setup, request.timing
    run = store((system.name, setup, timing), lambda: system.simulate(setup, timing))
    case = Case(setup, timing, run, system.quantities(setup, run), request.preset)
    explanations = {
        voice.language: Explanation(
            [] if view.explanation == "none" else system.explain(case, view, voice)
        )
        for voice in request.say.voices
    }
    stage = Stage(system.draw(case, view, request.say), explanations, run.reliable_until)
    record = {
        "system": system.name,
        "setup": dataclasses.asdict(setup),
        "preset": case.preset,
        "duration": timing.duration,
        "integrator": timing.integrator,
        "step": None if timing.integrator == "auto" else timing.step,
        "energy_drift": run.energy_drift,
        "reliable_until": run.reliable_until,
    }
    return Figure(
        Exhibit(stage, view, request.say),
        record,
        lambda: csv_text(run, case.quantities),
        [*request.cautions, *cautions(case)],
    )
