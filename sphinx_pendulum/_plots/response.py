"""The plot ``response``, and what the text, the role and the JSON say of it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.response import Curve, Response, VariableResponse, responding_names
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._plots.line_styles import line_styles
from sphinx_pendulum._plots.scanned_option import ScannedOption, scanned_option
from sphinx_pendulum._plots.shared_axis import axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import Value, quantity, quantity_in, value
from sphinx_pendulum._text.phrases import Phrase

_DOWNWARD_DASH = (5, 3)
_SHARP_PEAK = 0.9
"""A peak may lie well above its highest sample if its neighbours average below this share of it."""
_LEAST_JUMP = 0.1
"""A sweep jumps where it leaves a branch and its amplitude changes by this share."""


@dataclass(frozen=True)
class ResponsePlot:
    """The steady amplitude of some variables over the option ``scan``, above their phase lag."""

    names: Sequence[str] = ()
    """The variables as typed. The default is the first coordinate."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns both curves of each variable, with a dot for this run."""
        response = result.studies[Response]
        scanned = scanned_option(result)
        variables = self._variables(result)
        y_axis = axis_for(variables, say)
        x = np.array([*map(scanned.to_bare, response.values)])
        amplitudes = []
        lags = []
        dots = []
        colours = [style.stroke or "bob1" for style in line_styles(variables, result)]
        for variable, colour in zip(variables, colours, strict=True):
            own = response.of_variables[variable.name]
            factor = y_axis.factor(variable)
            name = y_axis.legend_label(variable, say) if len(variables) > 1 else ""
            for curve, style, label in _sweeps(own, colour, name, say):
                line = Series(x, factor * curve.amplitude, style, label, known_as=(variable.name,))
                amplitudes += _with_gaps(line)
                lags += _with_gaps(replace(line, y=np.degrees(curve.lag), label=""))
            dots.append((factor * own.own_amplitude, math.degrees(own.own_lag)))
        own_amplitudes, own_lags = np.transpose(dots)
        has_curves = bool(amplitudes)
        has_lags = bool(lags)
        dot_style = Style("rod" if "bob2" in colours else "bob2")
        amplitudes += _own_dots(scanned, own_amplitudes, dot_style, say("plot.this-run"))
        lags += _own_dots(scanned, own_lags, dot_style, "")

        symbols = Phrase.joined(", ", *(variable.symbol for variable in variables))
        description = say("response.alt", y=symbols, x=with_dollars(scanned.symbol))
        ends = (scanned.values[0], scanned.values[-1])
        x_scale = Scale(scanned.title, "tight", ends, unit=scanned.unit)
        title = y_axis.title_from(Phrase("response.axis", symbol=symbols), say)
        y_scale = Scale(title, "from-zero", (0,) if has_curves else (0, 1), unit=y_axis.unit_text)
        lag_scale = Scale(say("axis.lag"), "degrees", holds=(0, 180))
        lower = Plot(x_scale, lag_scale, lags, description) if has_lags else None
        has_gaps = any(np.isnan(own.highest).any() for own in response.of_variables.values())
        remark = say("response.gaps-brief" if has_curves else "response.none-brief")
        return Plot(
            x_scale,
            y_scale,
            amplitudes,
            description,
            lower=lower,
            remark=remark if has_gaps else "",
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns what the curves mean, and what they show."""
        response = result.studies[Response]
        sentences = [Phrase("response.reading"), _about_lag(response)]
        for variable in self._variables(result):
            sentences += _findings(result, variable)
        if len(response.values) < len(scanned_option(result).values):
            sentences.append(Phrase("response.left-out"))
        return Remark("response", sentences)

    def _variables(self, result: Result[Any]) -> list[Variable]:
        return [result.variables.find(name) for name in responding_names(result.spec, self.names)]


def _sweeps(
    own: VariableResponse, colour: str, name: Label, say: Translators
) -> Iterator[tuple[Curve, Style, Label]]:
    """Yields each curve with its style and label. The sweep down shows only if it differs."""
    style = Style(colour, width=1.8)
    if not own.is_two_valued.any():
        yield own.up, style, name
        return
    up, down = (
        say.join(", ", name, Phrase(key)) if name else say(key)
        for key in ("response.up", "response.down")
    )
    yield own.up, style, up
    yield own.down, Style(colour if name else "run3", width=1.8, dash=_DOWNWARD_DASH), down


def _with_gaps(line: Series) -> list[Series]:
    """Returns the stretches of a line that have values. A lone value is a dot."""
    known = np.flatnonzero(np.isfinite(line.y))
    if not known.size:
        return []
    stretches = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    longest = max(stretches, key=len)
    series = []
    for stretch in stretches:
        piece = replace(line, x=line.x[stretch], y=line.y[stretch])
        if len(stretch) == 1:
            piece = replace(piece, style=Style(line.style.stroke), dots=1.2)
        series.append(piece if stretch is longest else replace(piece, label=""))
    return series


def _own_dots(scanned: ScannedOption, heights: Array, style: Style, label: Label) -> list[Series]:
    """Returns the dots of this run, if it settles and lies within the scan."""
    heights = heights[np.isfinite(heights)]
    if not heights.size or not scanned.holds_own_value:
        return []
    x = np.full(len(heights), scanned.own_value)
    return [Series(x, heights, style, label, dots=5)]


def _about_lag(response: Response) -> Phrase:
    """Returns the sentence on what the lag is counted from, or on why there is none."""
    if not response.wave:
        return Phrase("response.no-wave")
    lags = (own.up.lag for own in response.of_variables.values())
    has_lag = any(np.isfinite(lag).any() for lag in lags)
    return Phrase("response.lag" if has_lag else "response.no-lag", wave=response.wave)


def _findings(result: Result[Any], variable: Variable) -> list[Phrase]:
    """Returns the sentences on a variable's peak, jumps and gaps, and on this run."""
    response = result.studies[Response]
    own = response.of_variables[variable.name]
    if np.isnan(own.highest).all():
        return [Phrase("response.none")]
    scanned = scanned_option(result)
    sentences = []
    peak = _peak(own)
    if peak is not None:
        amplitude = _amplitude(float(own.highest[peak]), variable).text
        place = scanned.stated(response.values[peak])
        sentences.append(Phrase("response.peak", y=variable.symbol, amplitude=amplitude, at=place))
    if own.is_two_valued.any():
        sentences.append(Phrase("response.branches"))
    for direction, places in _jumps(response, own).items():
        if places:
            at = Phrase.joined("; ", *map(scanned.stated, places))
            sentences.append(Phrase(f"response.jump-{direction}", at=at))
    if np.isnan(own.highest).any():
        sentences.append(Phrase("response.gaps"))
    if response.is_own_measured:
        sentences.append(_about_own_run(own, variable))
    return sentences


def _about_own_run(own: VariableResponse, variable: Variable) -> Phrase:
    """Returns the sentence on what this run settles to."""
    if math.isnan(own.own_amplitude):
        return Phrase("response.own-unsettled")
    amplitude = _amplitude(own.own_amplitude, variable).text
    if math.isnan(own.own_lag):
        return Phrase("response.own", y=variable.symbol, amplitude=amplitude)
    lag = value(own.own_lag, "°", 3).text
    return Phrase("response.own-lag", y=variable.symbol, amplitude=amplitude, lag=lag)


def _peak(own: VariableResponse) -> int | None:
    """Returns the index of the largest amplitude, unless that is at an end or beside a gap."""
    heights = own.highest
    if np.isnan(heights).all():
        return None
    index = int(np.nanargmax(heights))
    is_inside = 0 < index < len(heights) - 1 and np.isfinite(heights[index - 1 : index + 2]).all()
    return index if is_inside else None


def _jumps(response: Response, own: VariableResponse) -> dict[str, list[float]]:
    """Returns the scanned values at which each sweep leaves its branch for the other's."""
    middles = (response.values[1:] + response.values[:-1]) / 2
    changes = np.diff(own.is_two_valued.astype(int))
    jumps = {}
    for direction, curve, change in (("up", own.up, -1), ("down", own.down, 1)):
        larger = np.maximum(curve.amplitude[1:], curve.amplitude[:-1])
        is_sudden = np.abs(np.diff(curve.amplitude)) > _LEAST_JUMP * larger
        jumps[direction] = middles[is_sudden & (changes == change)].tolist()
    return jumps


def _amplitude(amount: float, variable: Variable) -> Value:
    """Returns an amplitude in the variable's unit."""
    shown = amount * variable.unit.per_si
    unit = variable.unit.text
    return Value(amount, quantity(shown, unit, 3), quantity_in(shown, unit, 3))


def with_response(summary: Summary, result: Result[Any]) -> Summary:
    """Returns the summary with the first variable's numbers for the role, and with any advice."""
    response = result.studies[Response]
    name, own = next(iter(response.of_variables.items()))
    variable = result.variables.find(name)
    scanned = scanned_option(result)
    values = {}
    warnings = list(summary.warnings)
    if not math.isnan(own.own_amplitude):
        values["response-amplitude"] = _amplitude(own.own_amplitude, variable)
    if not math.isnan(own.own_lag):
        values["response-lag"] = value(own.own_lag, "°", 3)
    peak = _peak(own)
    if peak is not None:
        values["response-peak"] = _amplitude(float(own.highest[peak]), variable)
        values["response-peak-at"] = scanned.value(response.values[peak])
        beside = own.highest[[peak - 1, peak + 1]].mean()
        if beside < _SHARP_PEAK * own.highest[peak] and not own.is_two_valued[peak]:
            text = (
                f"scan: the peak near {scanned.value(response.values[peak]).text} is so narrow that"
                " its top may be missed. Scan a narrower range around it."
            )
            warnings.append(Problem(text, kind="advice"))
    for direction, places in _jumps(response, own).items():
        if places:
            values[f"response-jump-{direction}"] = scanned.value(places[0])
    return replace(summary, values={**values, **summary.values}, warnings=warnings)


def response_record(result: Result[Any]) -> dict[str, Any]:
    """Returns the JSON's field ``response``. Variables after the first are under ``others``."""
    response = result.studies[Response]
    first, *others = (
        {
            "variable": name,
            "amplitude": _listed(own.up.amplitude),
            "phase_lag": _listed(own.up.lag),
            "amplitude_down": _listed(own.down.amplitude),
            "phase_lag_down": _listed(own.down.lag),
        }
        for name, own in response.of_variables.items()
    )
    scanned = {"parameter": scanned_option(result).name, "values": response.values.tolist()}
    return {**scanned, **first, "others": others}


def _listed(numbers: Array) -> list[float | None]:
    """Returns the numbers for the JSON, which has null for a gap."""
    return [None if math.isnan(number) else number for number in numbers.tolist()]
