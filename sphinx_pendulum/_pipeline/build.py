"""Makes a figure from a request, by calling each stage in turn: fit, run, summarise, compose."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.study import Cache, Studies, no_cache
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._options.frames import CENTRE_OF_MASS
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.compose import compose
from sphinx_pendulum._pipeline.findings import json_record, summarise
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._render.content import Picker
from sphinx_pendulum._request.request import Request, read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._scene.shapes import in_language
from sphinx_pendulum._simulation.fan import fan_members
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._systems import find_system
from sphinx_pendulum._tex.plain import plain_text


def render(system: str, options: Mapping[str, object] | None = None, body: str = "") -> Figure:
    """Simulates and draws ``system``, such as ``"double-pendulum"``.

    ``options`` takes the directive's names and values, as text or as Python numbers, booleans
    and lists. Bad input raises :class:`SetupError`.
    """
    return build(read_alone(Source(system, tuple((options or {}).items()), body)))


def from_directive(
    text: str,
    folder: str | os.PathLike[str] = ".",
    cache: str | os.PathLike[str] | None = None,
) -> Figure:
    """Simulates and draws one directive, typed in reStructuredText or MyST.

    The files that it names are looked for in ``folder``. Its runs are kept in the folder ``cache``,
    if one is given. Bad input raises :class:`SetupError`.
    """
    # The command should not load the code for these.
    from sphinx_pendulum._pipeline.cache import FolderCache
    from sphinx_pendulum._request.directive_parser import parse_directive

    typed = parse_directive(text)
    caption = " ".join(" ".join(typed.caption_and_legend()).split())
    if caption:
        others = [option for option in typed.options if keyword(option[0]) != "caption"]
        typed = replace(typed, options=[*others, ("caption", caption)])
    source = typed.source("", Path(folder).joinpath)
    records = no_cache if cache is None else FolderCache(Path(cache))
    return build(read_outside_sphinx(source, SiteConfig(), records), records)


def read_alone(source: Source, cache: Cache = no_cache) -> Request:
    """Reads a figure that belongs to no site, with the files that it names."""
    if find_system(source.system).takes_body:
        source = source.with_file_read()
    return read_outside_sphinx(source.with_data_read(), SiteConfig(), cache)


def read_outside_sphinx(source: Source, site: SiteConfig, cache: Cache) -> Request:
    """Returns the request, with a warning for what only Sphinx can do."""
    request = read_request(source, site, cache)
    if not request.view.download:
        return request
    warning = Problem("download has no effect outside Sphinx; save each format.")
    return replace(request, warnings=[*request.warnings, warning])


def build(request: Request, cache: Cache = no_cache) -> Figure:
    """Returns the figure for a request, with its runs from the cache where that has them."""
    whole_results = results_of(request, cache)
    run_results = _as_shown(request, whole_results, cache)
    summaries = []
    records = []
    for whole, shown in zip(whole_results, run_results, strict=True):
        # The summary is of the whole run, and also has the studies of the part that is shown.
        studies = Studies([*shown.studies, *whole.studies])
        result = whole if shown is whole else replace(whole, studies=studies)
        summary, record = _summary_and_record(result)
        summaries.append(summary)
        records.append(record)
    composition = compose(request, run_results, summaries)

    pickers = []
    if request.view.layout == "picker":
        pickers = [
            Picker(option.title, option.choices, option.name == "seed") for option in request.varied
        ]
    tables = [run.columns for result in run_results for run in (result, *fan_members(result))]
    duration = run_results[0].duration
    role_texts = [
        {name: value.role_text(duration) for name, value in summary.values.items()}
        for summary in summaries
    ]
    run_warnings = [warning for summary in summaries for warning in summary.warnings]
    return Figure(
        choices=composition.choices,
        draw_whole=composition.draw_whole,
        draw_for_paper=composition.draw_for_paper,
        view=request.view,
        say=request.say,
        time_unit=run_results[0].units.time,
        pickers=pickers,
        record=_figure_record(request, records),
        tables=tables,
        role_texts=role_texts,
        problems=list(dict.fromkeys([*request.warnings, *run_warnings])),
    )


def _as_shown(request: Request, run_results: list[Result[Any]], cache: Cache) -> list[Result[Any]]:
    """Returns the results without what ``skip`` leaves out, and with their wells and contours."""
    # Most figures have neither, and the command should not load the code for them.
    if request.view.skip:
        from sphinx_pendulum._pipeline.skipping import after_skip

        run_results = [*map(after_skip, run_results)]
    if any(spec.has_potentials for spec in request.specs):
        from sphinx_pendulum._analysis.potentials.studies import with_potentials

        run_results = [with_potentials(result, run_results, cache) for result in run_results]
    return run_results


def _summary_and_record(result: Result[Any]) -> tuple[Summary, dict[str, Any]]:
    """Returns what the text and the JSON say of one run, and of its measurements if it has any."""
    summary = summarise(result)
    if result.view.frame or CENTRE_OF_MASS in result.view.aids:
        # Most figures have neither, and the command should not load the code for them.
        from sphinx_pendulum._pipeline.frame_findings import with_frame_findings

        summary = with_frame_findings(result, summary)
    if result.spec.timing.skip:
        from sphinx_pendulum._pipeline.skipping import with_skip_said

        summary = with_skip_said(summary, result)
    of_response = {}
    if result.spec.has_response:
        # Most figures have no such plot, and the command should not load the code for it.
        from sphinx_pendulum._plots.response import response_record, with_response

        summary = with_response(summary, result)
        of_response["response"] = response_record(result)
    if not result.measured:
        return summary, json_record(result, summary) | of_response
    # Most figures have no data, and the command should not load the code for them.
    from sphinx_pendulum._data.comparison_report import data_record, with_data_findings

    summary = with_data_findings(result, summary)
    return summary, json_record(result, summary) | of_response | data_record(result)


def _figure_record(request: Request, records: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Returns the figure's JSON: the first run's record and, with ``vary``, a list of them all."""
    if not request.varied:
        return records[0]
    language = request.say.languages[0]
    runs = [
        {"label": plain_text(in_language(spec.label, language))} | record
        for spec, record in zip(request.specs, records, strict=True)
    ]
    return records[0] | {"runs": runs}


def results_of(request: Request, cache: Cache) -> list[Result[Any]]:
    """Returns the result of each run, with the numbers that a fit finds if one is asked for."""
    if not request.view.fit:
        return results(request.specs, cache)
    # Most figures have no fit, and the command should not load the code for it.
    from sphinx_pendulum._pipeline.fitting import fitted

    specs, fits = zip(*(fitted(spec, cache) for spec in request.specs), strict=True)
    return [
        replace(result, fit=fit) for result, fit in zip(results(specs, cache), fits, strict=True)
    ]
