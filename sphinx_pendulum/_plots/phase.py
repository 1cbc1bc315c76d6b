"""The phase portrait of any model.

Where two numbers are the whole state, the flow and its fixed points are drawn behind the run.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.fixed_points import fixed_points, flow
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._plots.noise_floor import noise_floor
from sphinx_pendulum._scene.axes import Axis, Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.time_scale import time_scale

_ARROW_COLUMNS = 14
_ARROW_ROWS = 12
"""The arrows of the flow stand in a grid of this many columns and rows."""
_MARGIN = 0.12
"""The room around the run in which the flow shows, as a share of the run's range."""
_FIXED_POINT_STYLES = {
    "stable": Style("run2", "run2", 1.5),
    "centre": Style("run2", "ground", 1.5),
    "unstable": Style("run2", "paper", 1.5),
}
"""The style of each kind of fixed point: filled, shaded or hollow."""


@dataclass(frozen=True)
class PhasePlot:
    """The path of the run in the plane of the two variables of the model's ``portrait``.

    The system's setup must have a ``law_key``, which is equal for runs that have the same flow.
    """

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the path, over the flow if the model has one."""
        model = result.model
        plot = _path_graph(result).plot(result, say)
        x, y = (result.variables[name] for name in model.portrait)
        if np.ptp(x.values) <= noise_floor(result, x):
            # The run is at rest, and its rounding errors would be magnified into a tangle.
            second = time_scale(result.duration) if model.law.coordinates else 1
            plot = replace(
                plot,
                x=replace(plot.x, holds=_range_around_start(x, model.law.sizes[0])),
                y=replace(plot.y, holds=_range_around_start(y, model.law.sizes[0] / second)),
            )
        if not _has_flow(model):
            return plot
        factors = np.array([x.unit.per_si, y.unit.per_si])
        return replace(
            with_bold_lines(plot),
            x=plot.x if x.wraps else _with_margin(plot.x, x),
            y=_with_margin(plot.y, y),
            field=_FlowField(result.setup.law_key, model, factors, say),
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read the path and, for a single run, the arrows."""
        note = _path_graph(result).note(result, is_alone)
        if is_alone and _has_flow(result.model):
            key = "phase.flow-only" if result.model.switching else "phase.flow"
            return replace(note, sentences=[*note.sentences, Phrase(key)])
        return note


def with_bold_lines(plot: Plot) -> Plot:
    """Returns the plot with wider lines, which stand out from a busy backdrop."""
    bold = [replace(series, style=replace(series.style, width=1.8)) for series in plot.series]
    return replace(plot, series=bold)


def _path_graph(result: Result[Any]) -> Graph:
    """Returns the graph of the run's path alone."""
    x, y = (result.variables.find(name) for name in result.model.portrait)
    reading = Remark("phase", [Phrase("phase.reading", x=x.symbol, y=y.symbol)])
    return Graph([y.name], [x.name], reading=reading)


def _has_flow(model: Model) -> bool:
    """Returns whether each point of the plane has one velocity, whatever the time."""
    if model.switching and not model.switching.free_law:
        return False
    return model.law.dimension == 2 and not model.drive_period


def _range_around_start(variable: Variable, typical_size: float) -> tuple[float, float]:
    """Returns a tenth of that size to each side of the first value, in the unit of the axis."""
    start = variable.values[0]
    reach = 0.1 * typical_size
    return variable.unit.per_si * (start - reach), variable.unit.per_si * (start + reach)


def _with_margin(scale: Scale, variable: Variable) -> Scale:
    """Returns the scale with room for the flow on both sides of the variable's values."""
    values = variable.unit.per_si * variable.values
    margin = _MARGIN * np.ptp(values)
    ends = (float(values.min() - margin), float(values.max() + margin))
    return replace(scale, holds=(*scale.holds, *ends))


@dataclass(frozen=True)
class _FlowField:
    """Fills the axes of a plot with a law's flow. Two are equal if their laws are."""

    law_key: Hashable
    model: Model = field(compare=False)
    factors: Array = field(compare=False)
    """The factors from the two components of the state to the units of the axes."""
    say: Translators = field(compare=False)

    def __call__(self, x: Axis, y: Axis) -> Sequence[Series]:
        """Returns the arrows and the fixed points that lie within those axes."""
        low = np.array([x.low, y.low]) / self.factors
        high = np.array([x.high, y.high]) / self.factors
        if self.model.switching:
            # Where friction sticks, whole stretches are at rest and no point stands out.
            return [self._arrows(low, high)]
        return [self._arrows(low, high), *self._fixed_points(low, high)]

    def _arrows(self, low: Array, high: Array) -> Series:
        """Returns an arrow in the middle of each cell of a grid between those two states."""
        columns = (np.arange(_ARROW_COLUMNS) + 0.5) / _ARROW_COLUMNS
        rows = (np.arange(_ARROW_ROWS) + 0.5) / _ARROW_ROWS
        shares = np.reshape(np.meshgrid(columns, rows), (2, -1))
        states = low[:, None] + (high - low)[:, None] * shares
        free_law = self.model.switching and self.model.switching.free_law
        model = replace(self.model, law=free_law) if free_law else self.model
        rates = self.factors[:, None] * flow(model, states)
        has_direction = np.isfinite(rates).all(axis=0) & rates.any(axis=0)
        x, y = self.factors[:, None] * states[:, has_direction]
        directions = rates[0, has_direction] + 1j * rates[1, has_direction]
        return Series(x, y, Style("ground"), directions=directions)

    def _fixed_points(self, low: Array, high: Array) -> list[Series]:
        """Returns dots for each kind of fixed point that occurs between those two states."""
        all_points = fixed_points(self.model, low, high)
        series = []
        for kind, style in _FIXED_POINT_STYLES.items():
            points = [self.factors * state for state, its_kind in all_points if its_kind == kind]
            if points:
                x, y = np.transpose(points)
                series.append(Series(x, y, style, self.say(f"phase.{kind}"), dots=4.5))
        return series
