"""The plot of a spectrum, with its peaks marked and named by their frequencies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.spectrum import Spectrum, spectrum
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._plots.line_styles import line_styles
from sphinx_pendulum._plots.measured_dots import (
    dot_colours,
    measured_series,
    measured_variables,
    with_measured,
)
from sphinx_pendulum._plots.noise_floor import noise_floor
from sphinx_pendulum._plots.shared_axis import SharedAxis, axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import number, quantity, value
from sphinx_pendulum._text.phrases import Phrase

_FEWEST_SAMPLES = 8
"""Fewer samples than this have no spectrum to speak of."""
_HEADROOM = 1.08
"""The y axis reaches this many times the highest peak, to make room for the peak's frequency."""


@dataclass(frozen=True)
class SpectrumPlot:
    """The amplitude of variables against angular frequency."""

    lines: Sequence[str] = ()
    """The names of the variables. By default it shows the first variable that changes."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the spectrum of each variable, and that of its measurements if there are any."""
        variables = self._variables(result)
        y_axis = axis_for(variables, say)
        series = []
        for variable, style in zip(variables, line_styles(variables, result), strict=True):
            simulated = _spectrum_of(variable, result)
            factor = y_axis.factor(variable)
            label = y_axis.legend_label(variable, say) if len(variables) > 1 else ""
            curve = Series(simulated.frequencies, factor * simulated.amplitudes, style, label)
            for drawn in (curve, _peak_marks(simulated, factor, style)):
                series.append(replace(drawn, known_as=(variable.name,)))
        measured = _measured_spectra(result, variables, y_axis, series, say)

        symbols = Phrase.joined(", ", *(variable.symbol for variable in variables))
        y_title = y_axis.title_from(Phrase("axis.spectrum", name=symbols), say)
        highest_peak = max(drawn.y.max(initial=0) for drawn in (*series, *measured))
        x = Scale(_frequency_title(result.units.frequency, say), "tight")
        y = Scale(y_title, "from-zero", holds=(_HEADROOM * highest_peak,), unit=y_axis.unit_text)
        return with_measured(Plot(x, y, series, say("spectrum.alt", name=symbols)), measured, say)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns the resolution and, for a single run, where the first variable has peaks."""
        variable = self._variables(result)[0]
        simulated = _spectrum_of(variable, result)
        unit = result.units.frequency
        sentences = [Phrase("spectrum.reading", resolution=quantity(simulated.resolution, unit, 2))]
        frequencies = [frequency for frequency, _ in simulated.peaks]
        if is_alone and frequencies:
            listed = value(frequencies, unit, 3).text
            sentences.append(
                Phrase("spectrum.peaks", count=len(frequencies), name=variable.symbol, peaks=listed)
            )
        elif is_alone:
            sentences.append(Phrase("spectrum.no-peak", name=variable.symbol))
        return Remark("spectrum", sentences)

    def _variables(self, result: Result[Any]) -> list[Variable]:
        """Returns the variables that are named, or else the first that is not constant."""
        if self.lines:
            return [result.variables.find(name) for name in self.lines]
        candidates = [variable for name, variable in result.variables.items() if name != "t"]
        for variable in candidates:
            # A force that is worked out only on demand may turn out not to be known.
            if variable.unit.quantity == "force" and not variable.is_column:
                continue
            if np.ptp(variable.values) > noise_floor(result, variable):
                return [variable]
        return candidates[:1]


def _spectrum_of(variable: Variable, result: Result[Any]) -> Spectrum:
    """Returns the spectrum of a variable over the time in which it has a meaning."""
    count = len(result.times)
    if variable.end:
        end_time, _ = variable.end
        count = max(int(np.searchsorted(result.times, end_time)), _FEWEST_SAMPLES)
    times = result.times[:count] - result.start
    return spectrum(times, variable.values[:count], noise_floor(result, variable))


def _peak_marks(simulated: Spectrum, factor: float, line_style: Style) -> Series:
    """Returns a dot on each peak, under its frequency. ``factor`` converts amplitudes from SI."""
    frequencies, amplitudes = np.reshape(simulated.peaks, (-1, 2)).T
    names = [number(frequency, 3) for frequency in frequencies]
    return Series(frequencies, factor * amplitudes, Style(line_style.stroke), dots=3.5, names=names)


def _frequency_title(unit: str, say: Translators) -> Label:
    """Returns the title of the x axis, for a figure that has that unit of frequency or none."""
    if unit == "rad/s":
        return say("axis.frequency")
    if unit:
        return say("axis.frequency-in", unit=unit)
    return say("axis.w")


def _measured_spectra(
    result: Result[Any],
    variables: Sequence[Variable],
    y_axis: SharedAxis,
    model_series: Sequence[Series],
    say: Translators,
) -> list[Series]:
    """Returns the spectra of those variables that were measured without a gap, as dots.

    Noise has every frequency, so each ends with the model's spectrum or just past its first peak.
    """
    colours = dot_colours([series.style.stroke for series in model_series])
    end_of_model = max(series.x.max(initial=0) for series in model_series)
    label_key = "data.measured-of" if len(variables) > 1 else "data.measured"
    spectra = []
    for variable in variables:
        data = measured_variables(result).get(variable.name)
        if not data or not _has_no_gap(data.times):
            continue
        measured = spectrum(data.times - data.times[0], data.values)
        highest_frequency = end_of_model
        if measured.peaks:
            first_peak, _ = measured.peaks[0]
            highest_frequency = max(highest_frequency, 1.3 * first_peak)
        is_shown = measured.frequencies <= highest_frequency
        frequencies = measured.frequencies[is_shown]
        amplitudes = y_axis.factor(variable) * measured.amplitudes[is_shown]
        label = say(label_key, name=variable.symbol)
        spectra.append(measured_series(frequencies, amplitudes, next(colours), label))
    return spectra


def _has_no_gap(times: Array) -> bool:
    """Returns whether there are enough times, with no long gap between any two.

    A line across a gap would add frequencies that the motion does not have.
    """
    steps = np.diff(times)
    if len(steps) <= _FEWEST_SAMPLES:
        return False
    longest_allowed = max(4 * float(np.median(steps)), times[-1] / 500)
    return bool(0 < steps.max() <= longest_allowed)
