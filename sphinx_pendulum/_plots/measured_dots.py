"""Adds an author's measurements to a plot, as dots under the model's lines."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._text.catalog import Translators

if TYPE_CHECKING:
    from sphinx_pendulum._data.comparison import Comparison

_COLOURS = ("measured", "run2", "run3", "run4", "rod", "run7", "run6", "bob2", "bob1")
"""The colours of the dots. The first is a grey, on which a line of any colour stands out."""
_SAME_HUE = {"rod": "run5"}
"""The colours of lines that look like some of those, although their names differ."""


def measured_variables(result: Result[Any]) -> dict[str, Comparison]:
    """Returns the measurements of each variable, compared with the run. There may be none."""
    if not result.measured:
        return {}
    # Most figures have no data, and the command should not load the code for them.
    from sphinx_pendulum._data.comparison import comparisons

    return comparisons(result)


def dot_colours(line_colours: Collection[str | None]) -> Iterator[str]:
    """Returns the colours for sets of dots, beginning with those that no line has."""

    def is_taken(colour: str) -> bool:
        return colour in line_colours or _SAME_HUE.get(colour, colour) in line_colours

    return iter(sorted(_COLOURS, key=is_taken))


def measured_points(result: Result[Any], x: Variable, y: Variable) -> tuple[Array, Array] | None:
    """Returns x and y in SI at each time at which both were measured, or None if one never was."""
    measured = measured_variables(result)
    if y.name not in measured:
        return None
    y_data = measured[y.name]
    if x.name == "t":
        return y_data.times, y_data.values
    if x.name not in measured:
        return None
    x_data = measured[x.name]
    if np.array_equal(x_data.times, y_data.times):
        return x_data.values, y_data.values
    _, x_rows, y_rows = np.intersect1d(x_data.times, y_data.times, return_indices=True)
    return x_data.values[x_rows], y_data.values[y_rows]


def measured_series(x: Array, y: Array, colour: str, label: Label) -> Series:
    """Returns the points as dots, which shrink as their number grows from about 30 to 1000."""
    radius = np.interp(np.log10(len(x) + 1), [1.5, 2.3, 3], [3.2, 2.3, 1.7])
    return Series(x, y, Style(colour), label, dots=float(radius.round(1)), is_thinned=True)


def with_measured(plot: Plot, measured: Sequence[Series], say: Translators) -> Plot:
    """Returns the plot with those dots. A lone line that had no label is now called the model."""
    if not measured:
        return plot
    own_series = [series for series in plot.series if series.compared]
    lines = [series for series in own_series if not series.dots]
    if len(lines) != 1 or any(series.label for series in own_series):
        return replace(plot, measured=measured)
    labelled_line = replace(lines[0], label=say("data.model"))
    all_series = [labelled_line if series is lines[0] else series for series in plot.series]
    return replace(plot, series=all_series, measured=measured)
