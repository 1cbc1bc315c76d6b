"""The phase plot of any model, with the flow behind it where two numbers are the whole state."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sphinx_pendulum._model.fixed_points import fixed_points, flow
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._scene.axes import Axis
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_STILL = 1e-9
_ARROWS = 14, 12
_ROOM = 0.12
"""Around the run, as a share of its range, in which the flow shows."""
_FIXED_POINTS = {
    "stable": Style("weight", "weight", 1.5),
    "centre": Style("weight", "ground", 1.5),
    "unstable": Style("weight", "paper", 1.5),
}


@dataclass(frozen=True)
class PhasePlot:
    """The model's ``portrait``. The setup's ``law_key`` tells which runs share their flow."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        plot, model = self._graph(result).plot(result, say), result.spec.model
        x, y = (result.variables[name] for name in model.portrait)
        if np.ptp(x.values) < _STILL * np.abs(result.run.states).max():
            # Its rounding errors would be magnified into a tangle.
            across, up = (
                one.unit.per_si * (one.values[0] + np.array([-0.1, 0.1]) * model.sizes[0])
                for one in (x, y)
            )
            plot = replace(
                plot, x=replace(plot.x, holds=(*across,)), y=replace(plot.y, holds=(*up,))
            )
        if not _has_flow(model):
            return plot
        factors = np.array([x.unit.per_si, y.unit.per_si])
        return replace(
            plot,
            x=plot.x
            if x.wraps
            else replace(plot.x, holds=(*plot.x.holds, *_with_room(factors[0] * x.values))),
            y=replace(plot.y, holds=(*plot.y.holds, *_with_room(factors[1] * y.values))),
            series=[replace(one, style=replace(one.style, width=1.8)) for one in plot.series],
            field=_Flow(result.setup.law_key, model, factors, say),
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        path = self._graph(result).note(result, is_alone)
        shown = Phrase("phase.flow") if _has_flow(result.spec.model) and is_alone else None
        return replace(path, sentences=[*path.sentences, shown])

    def _graph(self, result: Result[Any]) -> Graph:
        x, y = (result.variables.find(name) for name in result.spec.model.portrait)
        reading = Remark("phase", [Phrase("phase.reading", x=x.symbol, y=y.symbol)])
        return Graph([y.name], [x.name], reading=reading)


def _has_flow(model: Model) -> bool:
    return model.dimension == 2 and not model.drive_period


def _with_room(values: Array) -> tuple[float, float]:
    room = _ROOM * np.ptp(values)
    return float(values.min() - room), float(values.max() + room)


@dataclass(frozen=True)
class _Flow:
    law_key: Hashable
    model: Model = field(compare=False)
    factors: Array = field(compare=False)
    """From the state to the units of the axes."""
    say: Translators = field(compare=False)

    def __call__(self, x: Axis, y: Axis) -> Sequence[Series]:
        low, high = np.array([[x.low, y.low], [x.high, y.high]]) / self.factors
        shares = np.reshape(np.meshgrid(*((np.arange(n) + 0.5) / n for n in _ARROWS)), (2, -1))
        points = low[:, None] + (high - low)[:, None] * shares
        rates = self.factors[:, None] * flow(self.model, points)
        moves = np.isfinite(rates).all(axis=0) & rates.any(axis=0)
        across, up = self.factors[:, None] * points[:, moves]
        directions = rates[0, moves] + 1j * rates[1, moves]
        series = [Series(across, up, Style("ground"), directions=directions)]
        fixed = fixed_points(self.model, low, high)
        for kind, style in _FIXED_POINTS.items():
            if found := [self.factors * at for at, own in fixed if own == kind]:
                across, up = np.transpose(found)
                series.append(Series(across, up, style, self.say(f"phase.{kind}"), dots=4.5))
        return series
