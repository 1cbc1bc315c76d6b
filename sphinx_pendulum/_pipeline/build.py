"""Carries a request through: integrate, draw, explain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.compose import compose
from sphinx_pendulum._pipeline.findings import json_record, summarise
from sphinx_pendulum._pipeline.fitting import fitted
from sphinx_pendulum._pipeline.request import Request, read_request
from sphinx_pendulum._pipeline.simulate import Store, no_store, results
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._render.content import Picker
from sphinx_pendulum._scene.shapes import in_language
from sphinx_pendulum._systems import find_system


def render(system: str, options: Mapping[str, object] | None = None, body: str = "") -> Figure:
    """Simulates and draws ``system``, such as ``"double-pendulum"``.

    ``options`` takes the directive's names and values, as text or as Python numbers, booleans
    and lists. Bad input raises :class:`SetupError`.
    """
    return build(read_alone(Source(system, tuple((options or {}).items()), body)))


def read_alone(source: Source) -> Request:
    """Reads a figure that belongs to no site, with the files that it names."""
    if find_system(source.system).takes_body:
        source = source.with_file_read()
    request = read_request(source.with_data_read(), SiteConfig())
    if not request.view.download:
        return request
    idle = FigureWarning("download has no effect outside Sphinx; save each format.")
    return replace(request, warnings=[*request.warnings, idle])


def build(request: Request, store: Store = no_store) -> Figure:
    view, found = request.view, results([fitted(spec, store) for spec in request.specs], store)
    summaries = [summarise(result) for result in found]
    choices, draw_whole = compose(request, found, summaries)
    records = [json_record(*pair) for pair in zip(found, summaries, strict=True)]
    if request.rows:
        labels = (in_language(spec.label, request.say.languages[0]) for spec in request.specs)
        records[0]["runs"] = [{"label": a} | b for a, b in zip(labels, records, strict=True)]
    pickers = [Picker(row.title, row.choices, row.option == "seed") for row in request.rows]
    warnings = (warning for summary in summaries for warning in summary.warnings)
    return Figure(
        choices=choices,
        draw_whole=draw_whole,
        view=view,
        say=request.say,
        time_unit=found[0].units.time,
        pickers=pickers if view.layout == "picker" else [],
        record=records[0],
        tables=[one.columns for result in found for one in (result, *result.fan_members())],
        role_texts=[{name: one.text for name, one in s.values.items()} for s in summaries],
        warnings=[*dict.fromkeys([*request.warnings, *warnings])],
    )
