"""The plot of what is left when the model is taken from the measurements."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._data.comparison import Comparison, comparisons
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.measured import dots
from sphinx_pendulum._plots.variables import axis_for, line_styles
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_MOST_BY_DEFAULT = 2


@dataclass(frozen=True)
class ResidualPlot:
    lines: Sequence[str] = ()
    """Default: the first measured variable, and one more in the same unit."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        shown, end = self._shown(result), float(result.times[-1])
        axis = axis_for([one.variable for one in shown], say)
        colours = (style.stroke or "" for style in line_styles([one.variable for one in shown]))
        series = [
            dots(
                one.times,
                one.residuals * axis.factor(one.variable),
                colour,
                axis.legend(one.variable, say) if shown[1:] else "",
            )
            for one, colour in zip(shown, colours, strict=False)
        ]
        largest = max(float(np.abs(one.y).max()) for one in series)
        names = Phrase.joined(", ", *(one.variable.symbol for one in shown))
        title = axis.titled(Phrase("axis.residuals", name=names), say)
        time = axis_for([result.variables["t"]], say).title
        return Plot(
            Scale(time, "tight", (0, end)),
            Scale(title, holds=(-largest, largest)),
            series,
            say("residuals.alt", name=names),
            measured=[Series(np.array([0, end]), np.zeros(2), Style("axis", width=1.3))],
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        return Remark("residuals", [Phrase("residuals.reading")])

    def _shown(self, result: Result[Any]) -> list[Comparison]:
        found = comparisons(result)
        names = (result.variables.find(name).name for name in self.lines)
        first = next(iter(found.values())).variable.unit
        alike = [one for one in found.values() if one.variable.unit == first]
        return [found[name] for name in names if name in found] or alike[:_MOST_BY_DEFAULT]
