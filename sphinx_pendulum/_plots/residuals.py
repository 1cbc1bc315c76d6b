"""The plot of the residuals: what is left when the model is subtracted from the measurements."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.axis_ranges import scale_of_time
from sphinx_pendulum._plots.line_styles import line_styles
from sphinx_pendulum._plots.measured_dots import measured_series, measured_variables
from sphinx_pendulum._plots.shared_axis import axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

if TYPE_CHECKING:
    from sphinx_pendulum._data.comparison import Comparison

_MOST_BY_DEFAULT = 2
"""The most variables that the plot shows if the author names none."""


@dataclass(frozen=True)
class ResidualPlot:
    """The residuals of measured variables over time."""

    lines: Sequence[str] = ()
    """The variables. By default they are the first that was measured, and one more in its unit."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns a dot for each measurement, on an axis that has zero in its middle."""
        shown = self._comparisons(result)
        variables = [comparison.variable for comparison in shown]
        y_axis = axis_for(variables, say)
        series = []
        for comparison, style in zip(shown, line_styles(variables, result), strict=True):
            residuals = comparison.residuals * y_axis.factor(comparison.variable)
            label = y_axis.legend_label(comparison.variable, say) if len(shown) > 1 else ""
            dots = measured_series(comparison.times, residuals, style.stroke or "", label)
            series.append(replace(dots, known_as=(comparison.variable.name,)))

        duration = float(result.times[-1])
        largest = max(float(np.abs(dots.y).max()) for dots in series)
        symbols = Phrase.joined(", ", *(variable.symbol for variable in variables))
        y_title = y_axis.title_from(Phrase("axis.residuals", name=symbols), say)
        zero_line = Series(np.array([0, duration]), np.zeros(2), Style("axis", width=1.3))
        return Plot(
            replace(scale_of_time(result, say), holds=(0, duration)),
            Scale(y_title, holds=(-largest, largest), unit=y_axis.unit_text),
            series,
            say("residuals.alt", name=symbols),
            measured=[zero_line],
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read residuals."""
        return Remark("residuals", [Phrase("residuals.reading")])

    def _comparisons(self, result: Result[Any]) -> list[Comparison]:
        """Returns the measured variables to show, each with its residuals."""
        measured = measured_variables(result)
        names = [result.variables.find(typed).name for typed in self.lines]
        chosen = [measured[name] for name in names if name in measured]
        if chosen:
            return chosen
        first, *others = measured.values()
        in_same_unit = [other for other in others if other.variable.unit == first.variable.unit]
        return [first, *in_same_unit][:_MOST_BY_DEFAULT]
