"""Measurements as dots in a plot."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._data.comparison import comparisons
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._text.catalog import Translators

_COLOURS = ("measured", "weight", "tension", "friction", "rod", "run7", "run6", "bob2", "bob1")
"""Grey first, on which a line of any colour stands out."""
_SAME_HUE = {"tension": "run3", "friction": "run4", "rod": "run5"}


def dot_colours(taken: Collection[str | None]) -> Iterator[str]:
    """Those that differ from the lines' colours come first."""
    return iter(sorted(_COLOURS, key=lambda one: bool({one, _SAME_HUE.get(one, one)} & {*taken})))


def measured_points(result: Result[Any], x: Variable, y: Variable) -> tuple[Array, Array] | None:
    """In SI, for the rows that have both."""
    found = comparisons(result)
    if y.name not in found or (x.name != "t" and x.name not in found):
        return None
    up = found[y.name]
    if x.name == "t":
        return up.times, up.values
    across = found[x.name]
    if np.array_equal(across.times, up.times):
        return across.values, up.values
    _, in_x, in_y = np.intersect1d(across.times, up.times, return_indices=True)
    return across.values[in_x], up.values[in_y]


def dots(x: Array, y: Array, colour: str, label: Label) -> Series:
    """The more there are, the smaller each is."""
    radius = float(np.interp(np.log10(len(x) + 1), [1.5, 2.3, 3], [3.2, 2.3, 1.7]).round(1))
    return Series(x, y, Style(colour), label, dots=radius, is_thinned=True)


def with_measured(plot: Plot, measured: Sequence[Series], say: Translators) -> Plot:
    """A line that had no name now needs one."""
    if not measured:
        return plot
    series = [
        replace(one, label=one.label or say("data.model")) if one.compared and not one.dots else one
        for one in plot.series
    ]
    is_lone = sum(one.compared and not one.dots for one in plot.series) == 1
    is_lone &= not any(one.label for one in plot.series if one.compared)
    return replace(plot, series=series if is_lone else plot.series, measured=measured)
