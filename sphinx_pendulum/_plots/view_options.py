"""Applies the options that work alike on every plot: ``style``, ``strobe``, steps and ``hide``."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sphinx_pendulum._model.instants import step_times, strobe_times
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase


def with_view_options(plot: Plot, result: Result[Any], say: Translators) -> Plot:
    """Returns one run's plot with the author's looks, and with dots at the marked instants."""
    series = [
        replace(line, strobe_times=strobe_times(result), step_times=step_times(result))
        if line.compared
        else line
        for line in _styled(plot.series, result, say)
    ]
    series = [
        line if line.times is None else replace(line, times=result.on_screen(line.times))
        for line in series
    ]
    return replace(
        plot,
        series=series,
        backdrop=_styled(plot.backdrop, result, say),
        lower=with_view_options(plot.lower, result, say) if plot.lower else None,
        has_legend="legend" not in result.view.hide,
    )


def _styled(all_series: Sequence[Series], result: Result[Any], say: Translators) -> list[Series]:
    """Returns the series, each with the look that ``style`` gives to its names."""
    styled = []
    labelled_names = set()
    for series in all_series:
        look = look_of(series.known_as, result.view.style)
        style = replace(series.style, stroke=look.colour or series.style.stroke)
        if look.line and not series.dots:
            style = replace(style, dash=look.dash(style.width), still_dash=())
        label = series.label
        # A variable's label is its symbol already. A guide, which may have two lines, gets a key.
        if look.label and not series.compared and series.known_as not in labelled_names:
            label = say.of(Phrase.authored(look.label))
            labelled_names.add(series.known_as)
        styled.append(replace(series, style=style, label=label, has_chosen_dash=bool(look.line)))
    return styled
