"""The plot of any variables, over time or against other variables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.linearised import LinearisedMotion
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import labelled, look_of, typed_name
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.variables import METRES, Variable, whole_turns
from sphinx_pendulum._plots.axis_ranges import reaches_past_half_turn, scale_of
from sphinx_pendulum._plots.body_colours import assign_colours, bodies_of, chosen_colour
from sphinx_pendulum._plots.events import event_marks, events_note
from sphinx_pendulum._plots.line_styles import ENERGY_STYLES, line_styles
from sphinx_pendulum._plots.measured_dots import (
    dot_colours,
    measured_points,
    measured_series,
    with_measured,
)
from sphinx_pendulum._plots.shared_axis import SharedAxis, axis_for
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._scene.tangles import is_tangled
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_END_MARK_RADIUS = 6.5
"""The radius of the mark where a line ends before the run does."""
_COLOURED_BY_TIME = Style("time", width=1.2)
"""The style of a path whose colour changes with the time."""
_SMALL_ANGLE = Style("ghost", width=1.2, still_dash=(4, 3))
"""The style of the small-angle approximation."""


@dataclass(frozen=True)
class Graph:
    """The plot of some variables. A system may offer one under a name, with its own texts."""

    lines: Sequence[str]
    """The names of the variables on the y axis."""
    against: Sequence[str] = ()
    """The variables on the x axis: one for all lines, one for each line, or none for the time."""
    description: Phrase | None = None
    """The text alternative of the plot. By default it names the two axes."""
    reading: Remark | None = None
    """The paragraph on how to read the plot. By default it has the notes of the variables."""
    compared_line: str = ""
    """If set, runs that share the plot show only this variable. A note must then say so."""
    wrap_note: Phrase | None = None
    """What it means when the line leaves at one side and returns at the other."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns a line for each variable, and its measurements if there are any."""
        x_variables = self._x_variables(result)
        y_variables = self._y_variables(result)
        x_axis = axis_for(x_variables, say)
        y_axis = axis_for(y_variables, say)

        series = self._lines(result, x_axis, y_axis, say)
        if result.studies.get(LinearisedMotion) and not self.against and y_axis.is_in_degrees:
            series = [*_small_angle_lines(result, y_variables, y_axis, say), *series]

        x_scale = scale_of(result, x_axis, x_variables, wraps=True)
        x_scale = replace(x_scale, noise=x_axis.noise(result, x_variables))
        y_scale = scale_of(result, y_axis, y_variables)
        y_scale = replace(y_scale, noise=y_axis.noise(result, y_variables))
        if not self.against:
            x_scale = replace(x_scale, kind="tight", holds=(float(result.times[-1]),))

        compared = [variable for variable in y_variables if variable.name == self.compared_line]
        usual_description = Phrase("mechanism.plot.alt", y=y_axis.title, x=x_axis.title)
        plot = Plot(
            x_scale,
            y_scale,
            series,
            say.of(self.description or usual_description),
            compared_title=axis_for(compared, say).title if compared else "",
            is_square=bool(self.against),
            equal_lengths=self._equal_lengths(result, x_axis, y_axis),
            events=() if self.against else event_marks(result, x_axis.factor(x_variables[0]), say),
        )
        return with_measured(plot, self._measured_dots(result, x_axis, y_axis, say), say)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read the plot: its colours, a line that wraps, and one that ends early."""
        x_variables = self._x_variables(result)
        variables = [*self._y_variables(result), *x_variables]
        reading = self.reading or Remark("mechanism.plots", ())
        sentences = [*reading.sentences]
        if self._is_coloured_by_time and is_alone and not self._colour_of_path(result):
            sentences.append(Phrase("phase.colours"))
        if (
            self.against
            and _wraps_around(x_variables)
            and not reaches_past_half_turn(result, x_variables)
        ):
            sentences.append(self.wrap_note or Phrase("plot.wraps"))
        for variable in variables:
            if variable.end and not result.run.stop_time:
                _, reason = variable.end
                sentences.append(Phrase(f"{reason.key}.reading"))
        if not self.reading:
            sentences += [variable.note for variable in variables]
        if not self.against:
            sentences.append(events_note(result))
        return Remark(reading.lead, sentences)

    @property
    def _is_coloured_by_time(self) -> bool:
        """Whether the plot is a single path in a plane, where only colour can show the time."""
        return bool(self.against) and len(self.lines) == 1

    def _colour_of_path(self, result: Result[Any]) -> str:
        """Returns the one colour of a lone path, or "" if it is coloured by time.

        The author's wish comes first. The path of a body in space has that body's colour, as its
        trail does, unless it is tangled.
        """
        ((x, y),) = self._pairs(result)
        own = look_of([typed_name(y), typed_name(x)], result.view.style).colour
        if chosen := own or chosen_colour(result, y.name) or chosen_colour(result, x.name):
            return chosen
        if not (_is_position(x, result) and _is_position(y, result)):
            return ""
        bodies = bodies_of(result)
        body = bodies.described_by(x.name)
        if not body or body != bodies.described_by(y.name) or is_tangled(x.values + 1j * y.values):
            return ""
        return assign_colours(result, bodies).get(body, "")

    def _x_variables(self, result: Result[Any]) -> list[Variable]:
        """Returns the variables on the x axis, which is the time unless others are named."""
        return [_variable(result, name) for name in self.against or ["t"]]

    def _y_variables(self, result: Result[Any]) -> list[Variable]:
        """Returns the variable of each line."""
        variables = [_variable(result, name) for name in self.lines]
        if sum(variable.name in ENERGY_STYLES for variable in variables) < 2:
            return variables
        # Energies side by side must add up, whatever else an author has given such a name.
        return [
            result.variables.energy(variable.name) if variable.name in ENERGY_STYLES else variable
            for variable in variables
        ]

    def _equal_lengths(
        self, result: Result[Any], x_axis: SharedAxis, y_axis: SharedAxis
    ) -> tuple[float, float] | None:
        """Returns one length in the units of both axes, if both show positions."""
        pairs = self._pairs(result)
        if not all(_is_position(variable, result) for pair in pairs for variable in pair):
            return None
        x, y = pairs[0]
        return x_axis.factor(x), y_axis.factor(y)

    def _pairs(self, result: Result[Any]) -> list[tuple[Variable, Variable]]:
        """Returns the variables (x, y) of each line."""
        x_variables = self._x_variables(result)
        y_variables = self._y_variables(result)
        if len(x_variables) == 1:
            return [(x_variables[0], y) for y in y_variables]
        return list(zip(x_variables, y_variables, strict=True))

    def _lines(
        self, result: Result[Any], x_axis: SharedAxis, y_axis: SharedAxis, say: Translators
    ) -> list[Series]:
        """Returns each line of the run, followed by a mark if it ends before the run does."""
        pairs = self._pairs(result)
        styles = line_styles([y for _, y in pairs], result)
        if self._is_coloured_by_time:
            styles = [replace(_COLOURED_BY_TIME, stroke=self._colour_of_path(result) or "time")]
        series: list[Series] = []
        is_mark_in_legend = False
        for (x, y), style in zip(pairs, styles, strict=True):
            label = y_axis.legend_label(y, say) if len(pairs) > 1 else ""
            line = Series(x_axis.values_of(x), y_axis.values_of(y), style, label, result.times)
            # A lone path is as much that of x as that of y.
            owners = (y, x) if self._is_coloured_by_time else (y,)
            line = replace(line, known_as=tuple(map(typed_name, owners)))
            line, end_mark = _cut_at_end(line, result.times, x, y, say)
            series.append(self._flag_for_comparison(line, y))
            if end_mark:
                if is_mark_in_legend:
                    end_mark = replace(end_mark, label="")
                series.append(self._flag_for_comparison(end_mark, y))
                is_mark_in_legend = True
        return series

    def _measured_dots(
        self, result: Result[Any], x_axis: SharedAxis, y_axis: SharedAxis, say: Translators
    ) -> list[Series]:
        """Returns dots for each line whose variables were both measured."""
        pairs = self._pairs(result)
        styles = line_styles([y for _, y in pairs], result)
        colours = dot_colours([style.stroke for style in styles])
        series = []
        for x, y in pairs:
            points = measured_points(result, x, y)
            if points is None:
                continue
            x_values, y_values = points
            label = say("data.measured-of" if len(pairs) > 1 else "data.measured", name=y.symbol)
            dots = measured_series(
                x_values * x_axis.factor(x), y_values * y_axis.factor(y), next(colours), label
            )
            series.append(self._flag_for_comparison(dots, y))
        return series

    def _flag_for_comparison(self, series: Series, variable: Variable) -> Series:
        """Returns the variable's series, flagged if runs that share the plot leave it out."""
        is_left_out = bool(self.compared_line) and variable.name != self.compared_line
        return replace(series, is_only_for_one_run=is_left_out)


def _variable(result: Result[Any], name: str) -> Variable:
    """Returns the variable or the rate that the author has typed, with its label from ``style``."""
    return labelled(result.variables.find(name), result.view.style)


def _is_position(variable: Variable, result: Result[Any]) -> bool:
    """Returns whether the variable is a length, or has no unit but is a coordinate of a point."""
    if variable.unit.text or variable.unit.quantity:
        return variable.unit.quantity == "position" or variable.unit.converts_to(METRES)
    return any(
        np.array_equal(other.values, variable.values)
        for other in result.variables.values()
        if other.unit.quantity == "position"
    )


def _wraps_around(x_variables: Sequence[Variable]) -> bool:
    """Returns whether the variables are angles, of which the first passes ±180° in the run."""
    if not all(variable.wraps for variable in x_variables):
        return False
    return bool(np.ptp(whole_turns(x_variables[0].values)))


def _small_angle_lines(
    result: Result[Any], variables: Sequence[Variable], axis: SharedAxis, say: Translators
) -> list[Series]:
    """Returns each angle as the small-angle approximation gives it. They share one label."""
    linear = result.along(result.studies[LinearisedMotion].trajectory)
    lines = []
    for number, variable in enumerate(variables):
        angle = axis.values_of(linear.variables[variable.name])
        label = say("pendulum.linear") if number == 0 else ""
        line = Series(linear.times, angle, _SMALL_ANGLE, label, linear.times, compared=False)
        lines.append(replace(line, known_as=("small-angle",)))
    return lines


def _cut_at_end(
    line: Series, times: Array, x: Variable, y: Variable, say: Translators
) -> tuple[Series, Series | None]:
    """Returns the line up to where x or y loses its meaning, and the mark for that point if any.

    The length of a link, for example, ends when the link snaps.
    """
    ends = [variable.end for variable in (x, y) if variable.end]
    if not ends:
        return line, None
    end_time, reason = min(ends, key=lambda end: end[0])
    if reason.key == "plot.stop":
        # A stopped run stands still, so only a line over time needs cutting.
        held_samples = np.minimum(np.arange(len(times)), np.searchsorted(times, end_time))
        return replace(line, x=line.x[held_samples]), None
    last = max(int(np.searchsorted(times, end_time, side="right")) - 1, 1)

    def up_to_end(values: Array) -> Array:
        """Returns the values extrapolated to the end, since the last sample may be a step early."""
        slope = (values[last] - values[last - 1]) / (times[last] - times[last - 1])
        return np.append(values[: last + 1], values[last] + slope * (end_time - times[last]))

    line = replace(line, x=up_to_end(line.x), y=up_to_end(line.y), times=up_to_end(times))
    mark = Series(line.x[-1:], line.y[-1:], Style("rod"), say.of(reason), dots=_END_MARK_RADIUS)
    return line, mark
