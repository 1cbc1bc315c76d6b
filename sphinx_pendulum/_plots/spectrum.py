"""The plot of a spectrum, with its peaks marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._data.comparison import comparisons
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.spectrum import Spectrum, spectrum
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._plots.measured import dot_colours, dots, with_measured
from sphinx_pendulum._plots.variables import SharedAxis, axis_for, line_styles
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import number, quantity, value
from sphinx_pendulum._text.phrases import Phrase


@dataclass(frozen=True)
class SpectrumPlot:
    """The amplitude of variables against angular frequency."""

    lines: Sequence[str] = ()
    """Default: the first variable that changes."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        variables, series = self._variables(result), list[Series]()
        axis = axis_for(variables, say)
        for one, style in zip(variables, line_styles(variables), strict=True):
            found, factor = _spectrum_of(one, result), axis.factor(one)
            label = axis.legend(one, say) if variables[1:] else ""
            series.append(Series(found.frequencies, factor * found.amplitudes, style, label))
            at, height = np.reshape(found.peaks, (-1, 2)).T
            names = [number(frequency, 3) for frequency in at]
            series.append(Series(at, factor * height, Style(style.stroke), dots=3.5, names=names))
        measured = [*_measured(result, variables, axis, series, say)]
        symbols = Phrase.joined(", ", *(one.symbol for one in variables))
        title = axis.titled(Phrase("axis.spectrum", name=symbols), say)
        # Room above the highest peak for its frequency.
        top = 1.08 * max(one.y.max(initial=0) for one in (*series, *measured))
        per = result.units.frequency
        across = "axis.frequency" if per == "rad/s" else "axis.frequency-in" if per else "axis.w"
        x, y = Scale(say(across, unit=per), "tight"), Scale(title, "from-zero", (top,))
        return with_measured(Plot(x, y, series, say("spectrum.alt", name=symbols)), measured, say)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        first = self._variables(result)[0]
        found = _spectrum_of(first, result)
        peaks = Phrase("spectrum.no-peak", name=first.symbol)
        if at := [frequency for frequency, _ in found.peaks]:
            listed = value(at, result.units.frequency, 3).text
            peaks = Phrase("spectrum.peaks", count=len(at), name=first.symbol, peaks=listed)
        reading = Phrase(
            "spectrum.reading", resolution=quantity(found.resolution, result.units.frequency, 2)
        )
        return Remark("spectrum", [reading, peaks if is_alone else None])

    def _variables(self, result: Result[Any]) -> list[Variable]:
        if self.lines:
            return [result.variables.find(name) for name in self.lines]
        others = [one for name, one in result.variables.items() if name != "t"]
        return [next((one for one in others if np.ptp(one.values) > 1e-9), others[0])]


def _spectrum_of(variable: Variable, result: Result[Any]) -> Spectrum:
    count = max(np.searchsorted(result.times, variable.end[0]), 8) if variable.end else None
    return spectrum(result.times[:count], variable.values[:count])


def _measured(
    result: Result[Any],
    variables: Sequence[Variable],
    axis: SharedAxis,
    lines: Sequence[Series],
    say: Translators,
) -> Iterator[Series]:
    """As far as the model's own spectrum goes, since noise has every frequency."""
    colours = dot_colours([one.style.stroke for one in lines])
    highest = max(one.x.max(initial=0) for one in lines)
    for one in variables:
        if (data := comparisons(result).get(one.name)) and _has_no_gap(data.times):
            found = spectrum(data.times - data.times[0], data.values)
            kept = found.frequencies <= max([highest, *(1.3 * at for at, _ in found.peaks[:1])])
            heights = axis.factor(one) * found.amplitudes[kept]
            label = say("data.measured-of" if variables[1:] else "data.measured", name=one.symbol)
            yield dots(found.frequencies[kept], heights, next(colours), label)


def _has_no_gap(times: Array) -> bool:
    """A line across a gap would add frequencies that the motion does not have."""
    steps = np.diff(times)
    if len(steps) <= 8:
        return False
    return bool(0 < steps.max() <= max(4 * float(np.median(steps)), times[-1] / 500))
