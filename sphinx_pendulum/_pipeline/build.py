"""Makes a figure from a request, by calling each stage in turn: fit, run, summarise, compose."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.study import Cache, Studies, no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.compose import compose
from sphinx_pendulum._pipeline.findings import summarise
from sphinx_pendulum._pipeline.json_record import figure_record, run_record
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._render.content import Picker
from sphinx_pendulum._request.request import Request, read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._simulation.fan import fan_members
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._systems import find_system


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
    figure = rebuild(request, cache)
    _ = figure.composition  # Drawing raises what is wrong with the picture.
    return figure


def rebuild(request: Request, cache: Cache) -> Figure:
    """Returns a figure that is known to be sound. It is drawn only if an output has a picture."""
    whole_results = results_of(request, cache)
    run_results = _as_shown(request, whole_results, cache)
    summaries = []
    records = []
    for whole, shown in zip(whole_results, run_results, strict=True):
        # The summary is of the whole run, and also has the studies of the part that is shown.
        studies = Studies([*shown.studies, *whole.studies])
        result = whole if shown is whole else replace(whole, studies=studies)
        summaries.append(summarise(result))
        records.append(run_record(result, summaries[-1]))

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
        compose=partial(compose, request, run_results, summaries),
        duration=duration,
        view=request.view,
        say=request.say,
        time_unit=run_results[0].units.time,
        pickers=pickers,
        record=figure_record(request, records),
        tables=tables,
        role_texts=role_texts,
        problems=list(dict.fromkeys([*request.warnings, *run_warnings])),
    )


def _as_shown(request: Request, run_results: list[Result[Any]], cache: Cache) -> list[Result[Any]]:
    """Returns the results without what ``skip`` leaves out, and with their wells and contours."""
    if request.view.skip:
        from sphinx_pendulum._pipeline.skipping import after_skip

        run_results = [*map(after_skip, run_results)]
    if any(spec.has_potentials for spec in request.specs):
        from sphinx_pendulum._analysis.potentials.studies import with_potentials

        run_results = [with_potentials(result, run_results, cache) for result in run_results]
    return run_results


def results_of(request: Request, cache: Cache) -> list[Result[Any]]:
    """Returns the result of each run, with the numbers that a fit finds if one is asked for."""
    if not request.view.fit:
        return results(request.specs, cache)
    from sphinx_pendulum._pipeline.fitting import fitted

    specs, fits = zip(*(fitted(spec, cache) for spec in request.specs), strict=True)
    return [
        replace(result, fit=fit) for result, fit in zip(results(specs, cache), fits, strict=True)
    ]
