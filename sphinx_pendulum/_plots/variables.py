"""Plots of any variables: over time, against another, and several on shared axes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.variables import Unit, Variable
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._plots.measured import dot_colours, dots, measured_points, with_measured
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase, Words

LINE_STYLES = (
    Style("bob1", width=1.5),
    Style("bob2", width=1.5, still_dash=(4, 2)),
    Style("weight", width=1.3, still_dash=(1.5, 2)),
    *(Style(f"run{n}", width=1.3, still_dash=(7, 2, 1.5, 2) * (n % 2)) for n in range(3, 8)),
)
_ENERGY_STYLES = {
    "kinetic": Style("kinetic", width=1.3, still_dash=(4, 2)),
    "potential": Style("potential", width=1.3),
    "total": Style("total", width=2),
}
_USUAL_TITLES = {
    ("angle", "°"): "axis.angle",
    ("energy", "J"): "axis.energy",
}
_END_MARK = 6.5
_MEASURED = Phrase("data.measured")
_SMALL_ANGLE = Style("ghost", width=1.2, still_dash=(4, 3))


@dataclass(frozen=True)
class Graph:
    """The plot of some variables. A system may offer one under a name, with its own texts."""

    lines: Sequence[str]
    against: Sequence[str] = ()
    """One variable, or one for each line. Empty for time."""
    description: Phrase | None = None
    reading: Remark | None = None
    """How to read it. Default: the notes of its variables."""
    compared: str = ""
    """The one line that is kept where several runs share the plot. Default: all."""
    wrap_note: Phrase | None = None
    """What it means when the line leaves at one side and returns at the other."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        ys, xs = self._variables(result)
        x, y = axis_for(xs, say), axis_for(ys, say)
        series: list[Series] = []
        for one, across, style in zip(ys, xs * len(ys), line_styles(ys), strict=False):
            style = Style("time", width=1.2) if self.against and len(ys) == 1 else style
            label = y.legend(one, say) if len(ys) > 1 else ""
            line = Series(x.shown(across), y.shown(one), style, label, result.times)
            parts = _until_its_end(line, across, one, say)
            if any(other.dots for other in series):
                parts[1:] = [replace(mark, label="") for mark in parts[1:]]
            series += [replace(part, compared=self.compared in ("", one.name)) for part in parts]
        if "small-angle" in result.studies and not self.against and y.unit and y.unit.text == "°":
            series = [*_small_angle_lines(result, ys, y, say), *series]
        x_scale = x.wrapping_scale
        if not self.against:
            x_scale = replace(x.scale, kind="tight", holds=(float(result.times[-1]),))
        kept = [one for one in ys if one.name == self.compared]
        description = self.description or Phrase("mechanism.plot.alt", y=y.title, x=x.title)
        compared_title = axis_for(kept, say).title if kept else ""
        is_square = bool(self.against)
        plot = Plot(
            x_scale, y.scale, series, say.of(description), compared_title, is_square=is_square
        )
        return with_measured(plot, [*self._measured(result, x, y, say)], say)

    def _measured(
        self, result: Result[Any], x: SharedAxis, y: SharedAxis, say: Translators
    ) -> Iterator[Series]:
        ys, xs = self._variables(result)
        colours = dot_colours([style.stroke for style in line_styles(ys)])
        for one, across in zip(ys, xs * len(ys), strict=False):
            if points := measured_points(result, across, one):
                label = Phrase("data.measured-of", name=one.symbol) if ys[1:] else _MEASURED
                shown = (
                    x.shown(replace(across, source=points[0])),
                    y.shown(replace(one, source=points[1])),
                )
                series = dots(*shown, next(colours), say.of(label))
                yield replace(series, compared=self.compared in ("", one.name))

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        ys, xs = self._variables(result)
        reading = self.reading or Remark("mechanism.plots", ())
        is_coloured = self.against and len(ys) == 1 and is_alone
        turns = np.ptp(np.floor(xs[0].values / (2 * np.pi) + 0.5))
        wraps = turns and self.against and all(one.wraps for one in xs)
        more = [
            Phrase("phase.colours") if is_coloured else None,
            (self.wrap_note or Phrase("plot.wraps")) if wraps else None,
            *(
                Phrase(f"{one.end[1].key}.reading")
                for one in (*ys, *xs)
                if one.end and not result.spec.end
            ),
            *(one.note for one in (*ys, *xs) if not self.reading),
        ]
        return Remark(reading.lead, [*reading.sentences, *more])

    def _variables(self, result: Result[Any]) -> tuple[list[Variable], list[Variable]]:
        find = result.variables.find
        return [*map(find, self.lines)], [*map(find, self.against or ["t"])]


@dataclass(frozen=True)
class SharedAxis:
    """An axis that one or more variables are drawn on."""

    title: Label
    unit: Unit | None
    """None if they measure different things, so that each keeps its own."""
    turn: float
    """A whole one in its unit, if it shows angles that wrap; else 0."""

    @property
    def wrapping_scale(self) -> Scale:
        return replace(self.scale, kind="turn", turn=self.turn) if self.turn else self.scale

    @property
    def scale(self) -> Scale:
        return Scale(self.title, "degrees" if self.unit and self.unit.text == "°" else "linear")

    def factor(self, variable: Variable) -> float:
        """From SI to the unit in which this axis shows that variable."""
        return (self.unit or variable.unit).per_si

    def shown(self, variable: Variable) -> Array:
        return variable.values * self.factor(variable)

    def titled(self, words: Words, say: Translators) -> Label:
        """Another title, with this axis's unit."""
        return _with_unit(words, self.unit or Unit(), say)

    def legend(self, variable: Variable, say: Translators) -> Label:
        return (
            say.of(variable.symbol)
            if self.unit
            else _with_unit(variable.symbol, variable.unit, say)
        )


def axis_for(variables: Sequence[Variable], say: Translators) -> SharedAxis:
    """A variable with no unit takes that of the others."""
    first, units = variables[0], [one.unit for one in variables if one.unit.text]
    if len({unit.quantity or unit.text for unit in units}) > 1:
        titles = (_with_unit(one.symbol, one.unit, say) for one in variables)
        return SharedAxis(say.join(", ", *titles), None, 0)
    unit = units[0] if units else first.unit
    turn = round(math.tau * unit.per_si, 12) if all(one.wraps for one in variables) else 0
    if len(variables) == 1:
        title = say.of(first.title) if first.title else _with_unit(first.symbol, unit, say)
    elif usual := _USUAL_TITLES.get((unit.quantity, unit.text)):
        title = say(usual)
    elif say.knows(name := f"quantity.{unit.quantity}"):
        title = _with_unit(Phrase(name), unit, say)
    else:
        title = _with_unit(Phrase.joined(", ", *(one.symbol for one in variables)), unit, say)
    return SharedAxis(title, unit, turn)


def line_styles(variables: Sequence[Variable]) -> list[Style]:
    """Energies have the colours of their bars. Other lines take the colours that are left."""
    own = [_ENERGY_STYLES.get(one.name) for one in variables]
    taken = {"kinetic": "bob2", "potential": "bob1", "total": "run5"}
    used = {taken.get(one.name) for one in variables}
    free = iter(style for style in LINE_STYLES if style.stroke not in used)
    return [style or next(free) for style in own]


def _small_angle_lines(
    result: Result[Any], variables: Sequence[Variable], axis: SharedAxis, say: Translators
) -> Iterator[Series]:
    linear = result.of_study("small-angle")
    for number, one in enumerate(variables):
        angle, label = axis.shown(linear.variables[one.name]), say("pendulum.linear")
        yield Series(
            linear.times, angle, _SMALL_ANGLE, "" if number else label, linear.times, compared=False
        )


def _with_unit(words: Words, unit: Unit, say: Translators) -> Label:
    return say.join(" ", words, f"({unit.text})") if unit.text else say.of(words)


def _until_its_end(line: Series, x: Variable, y: Variable, say: Translators) -> list[Series]:
    """The line; if one of its variables ends, then only up to there, and a mark at that point."""
    ends = [one.end for one in (x, y) if one.end]
    if not ends or line.times is None:
        return [line]
    (end, reason), times = min(ends, key=lambda end: end[0]), line.times
    if reason.key == "plot.stop":
        # A stopped run stands still, so only a line over time needs cutting.
        held = np.minimum(np.arange(len(times)), np.searchsorted(times, end))
        return [replace(line, x=line.x[held])]
    count = max(int(np.searchsorted(times, end, side="right")), 2)

    def up_to_end(values: Array) -> Array:
        """The last sample before it may be a step early."""
        slope = (values[count - 1] - values[count - 2]) / (times[count - 1] - times[count - 2])
        return np.append(values[:count], values[count - 1] + slope * (end - times[count - 1]))

    line = replace(line, x=up_to_end(line.x), y=up_to_end(line.y), times=up_to_end(times))
    return [line, Series(line.x[-1:], line.y[-1:], Style("rod"), say.of(reason), dots=_END_MARK)]
