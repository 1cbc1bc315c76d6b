"""The plot of variables against one with a chosen range, over all of which formulas are drawn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.potentials.relations import Relations
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.potential import Height
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import range_of, typed_name
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._plots.shared_axis import axis_for
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_SAMPLES = 600
_STEEP = 6
"""A curve whose extremes lie this many times further apart than most of it has a pole or a wall."""


@dataclass(frozen=True)
class FormulaGraph:
    """A graph against one variable. Lines that are no formulas of it alone stay as they are."""

    graph: Graph

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the graph, with the whole curve of each formula behind its run."""
        plot = self.graph.plot(result, say)
        functions = self._functions(result)
        if not functions or not plot.x.limits:
            return plot
        x = result.variables.find(self.graph.against[0])
        variables = [*map(result.variables.find, self.graph.lines)]
        y_axis = axis_for(variables, say)
        across = np.linspace(*plot.x.limits, _SAMPLES)
        series = [*plot.series]
        curves = []
        holds: list[float] = []
        for variable in (each for each in variables if each.name in functions):
            name = typed_name(variable)
            index = next(n for n, line in enumerate(series) if line.known_as[:1] == (name,))
            line = series[index]
            colour = "potential" if line.style.stroke == "time" else line.style.stroke
            series[index] = replace(line, style=replace(line.style, stroke=colour, width=2.5))
            factors = (x.unit.per_si, y_axis.factor(variable))
            function: Height = partial(_on_axes, functions[variable.name], *factors)
            heights = function(across)
            is_finite = np.isfinite(heights)
            curve = Series(across[is_finite], heights[is_finite], Style(colour), function=function)
            curves.append(replace(curve, known_as=(name,)))
            holds += _telling_heights(curve.y)
        y = replace(plot.y, holds=tuple(holds))
        return replace(plot, y=y, series=series, backdrop=curves)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read the graph, and which of its lines are drawn beyond the run."""
        note = self.graph.note(result, is_alone)
        functions = self._functions(result)
        if not functions:
            return note
        names = Phrase.joined(", ", *(result.variables[name].symbol for name in functions))
        x = result.variables.find(self.graph.against[0])
        reading = Phrase("plot.formula", count=len(functions), names=names, x=x.symbol)
        # No line is coloured by time any more.
        others = [
            sentence
            for sentence in note.sentences
            if not (isinstance(sentence, Phrase) and sentence.key == "phase.colours")
        ]
        return replace(note, sentences=[reading, *others])

    def _functions(self, result: Result[Any]) -> dict[str, Callable[[Array], Array]]:
        """Returns the function of each line that is a formula of the variable across alone."""
        x = result.variables.find(self.graph.against[0])
        if not range_of(x, result.view.range):
            return {}
        relations = Relations(result)
        names = [result.variables.find(name).name for name in self.graph.lines]
        functions = {name: relations.function_of_one(name, x.name) for name in names}
        return {name: function for name, function in functions.items() if function}


def _on_axes(function: Height, per_x: float, per_y: float, across: Array) -> Array:
    """Returns the values of a function of SI units, from and in the units of the axes."""
    return per_y * function(across / per_x)


def _telling_heights(heights: Array) -> list[float]:
    """Returns the heights that an axis must hold: all, unless a pole would flatten the rest."""
    if len(heights) < 3:
        return []
    low, high = np.quantile(heights, [0.2, 0.8])
    steps = np.diff(heights)
    # The samples beside a pole are extrema too, but unlike true ones they stand out sharply.
    turns = np.flatnonzero(np.sign(steps[1:]) != np.sign(steps[:-1])) + 1
    smooth = [
        heights[turn]
        for turn in turns
        if np.ptp(heights[turn - 1 : turn + 2]) < 0.3 * np.ptp(heights[max(turn - 5, 0) : turn + 6])
    ]
    low = min([low, *smooth])
    high = max([high, *smooth])
    spread = high - low
    if not spread:
        return [float(heights.min()), float(heights.max())]
    bottom = heights.min() if low - heights.min() < _STEEP * spread else low - spread
    top = heights.max() if heights.max() - high < _STEEP * spread else high + spread
    return [float(bottom), float(top)]
