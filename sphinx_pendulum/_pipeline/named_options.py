"""Checks the options ``style``, ``range`` and ``cloud``, whose names only a drawn figure knows."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.energy_flows import ENERGIES
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import range_of
from sphinx_pendulum._options.by_name import Entry, RangeEntry, entries_text
from sphinx_pendulum._pipeline.shared_plots import plots_of
from sphinx_pendulum._request.directive_text import Directive
from sphinx_pendulum._request.request import Request
from sphinx_pendulum._scene.plots import Plot

_MOST_LISTED = 30


def checked_directive(
    request: Request, results: Sequence[Result[Any]], drawings: Sequence[Drawing]
) -> Directive:
    """Returns the figure's directive, with only those entries of ``style`` and ``range`` that act.

    Raises ``SetupError`` if an entry that must apply names nothing that any of the runs shows.
    """
    view = request.view
    if view.cloud:
        from sphinx_pendulum._plots.cloud import check_shown

        for result in results:
            check_shown(result, plots_of(result, request.say))
    if not view.style and not view.range:
        return request.directive
    plots = [plot for result in results for plot in plots_of(result, request.say)]
    plots += [plot.lower for plot in plots if plot.lower]
    on_axes = [name for plot in plots for name in (*plot.y.variables, *plot.x.variables)]
    drawn = [name for drawing in drawings for mark in drawing.marks for name in mark.known_as]
    for plot in plots:
        drawn += [name for series in (*plot.series, *plot.backdrop) for name in series.known_as]
    if any(plot.regions for plot in plots):
        drawn.append("cloud")
    if "energy" in view.show:
        drawn += ENERGIES
    # A variable's label also names its rates.
    stems = [name.rstrip("'") for name in on_axes]
    known = {"style": dict.fromkeys([*drawn, *on_axes, *stems]), "range": dict.fromkeys(on_axes)}

    options = dict(request.directive.options)
    problems = list(_empty_ranges(plots))
    for option, names in known.items():
        entries: Sequence[Entry] = getattr(view, option)
        problems += [
            _unknown_name(option, entry.name, names, results[0])
            for entry in entries
            if entry.must_apply and entry.name not in names
        ]
        acting = [entry for entry in entries if entry.name in names and _suits(entry, results[0])]
        # The directive names a shipped preset, which brings its own entries.
        if request.directive.argument:
            acting = [entry for entry in acting if entry.origin != "preset"]
        if acting:
            options[option] = entries_text(acting)
        elif entries:
            options.pop(option, None)
    if problems:
        raise SetupError(*dict.fromkeys(problems))
    return replace(request.directive, options=options)


def _suits(entry: Entry, result: Result[Any]) -> bool:
    """Returns False for a site's or a preset's range whose unit is not one for its variable."""
    if isinstance(entry, RangeEntry) and entry.name in result.variables:
        return range_of(result.variables[entry.name], [entry]) is not None
    return True


def _unknown_name(option: str, name: str, known: Collection[str], result: Result[Any]) -> str:
    """Returns the message about a name in that option which the figure does not show."""
    if name in result.variables:
        fault = "is in no plot." if option == "range" else "is neither drawn nor plotted."
        fault += " Add it to plots, or remove it."
    else:
        fault = "is on no axis." if option == "range" else "is nothing that this figure shows."
        by_lower_case = {other.lower(): other for other in known}
        nearest = [by_lower_case[name.lower()]] if name.lower() in by_lower_case else []
        fault += f' Did you mean "{nearest[0]}"?' if nearest else did_you_mean(name, known)
    allowed = f" Allowed: {first_few([*known], _MOST_LISTED)}." if known else ""
    return f"{option}: {quoted(name)} {fault}{allowed}"


def _empty_ranges(plots: Sequence[Plot]) -> Iterator[str]:
    """Yields a message for each chosen range that misses all that the runs plot on its axis."""
    values: dict[tuple[tuple[str, ...], tuple[float, float]], list[float]] = {}
    for plot in plots:
        all_series = (*plot.series, *plot.measured, *plot.backdrop)
        for scale, side in ((plot.x, "x"), (plot.y, "y")):
            data = np.concatenate([[], *(getattr(series, side) for series in all_series)])
            if scale.limits and scale.kind != "turn" and len(data):
                ends = values.setdefault((scale.variables, scale.limits), [])
                ends += [data.min(), data.max()]
    for (names, (low, high)), ends in values.items():
        if max(ends) < low or min(ends) > high:
            yield (
                f"range: {low:g} to {high:g} would show nothing of {', '.join(names)}, which stays"
                f" within {min(ends):.3g} to {max(ends):.3g}. Choose a part of that."
            )
