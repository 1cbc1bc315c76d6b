"""The potential over the one free coordinate, with the energy level and the turning points."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.potentials.studies import shown_value
from sphinx_pendulum._analysis.potentials.well import Well
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.potential import Height
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.axis_ranges import scale_of
from sphinx_pendulum._plots.shared_axis import axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_SAMPLES = 49
"""The number of points by which the curves of two runs are compared."""


@dataclass(frozen=True)
class WellPlot:
    """The plot of a run's ``Well``."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the curve, with the run's place on it and its level."""
        well = result.studies[Well]
        potential = well.potential
        coordinate = potential.coordinate
        x, y = _scales(result, well, say)
        per_x = coordinate.unit.per_si
        per_y = potential.energy.unit.per_si

        curve = _curve(well, potential.height, x, Style("potential"))
        curves = [replace(curve, known_as=("potential",))]
        with np.errstate(all="ignore"):
            heights = potential.height(coordinate.values)
        place = Series(
            per_x * coordinate.values,
            per_y * np.where(np.isfinite(heights), heights, potential.energy.values),
            Style("potential", width=2.5),
            say(potential.curve_name),
            result.times,
            known_as=("potential",),
        )
        series = [place]
        if potential.averaged:
            averaged = _curve(well, potential.averaged, x, Style("run2", dash=(5, 3)))
            curves.append(replace(averaged, label=say("simple.average")))
            y = replace(y, holds=(*y.holds, float(averaged.y.max())))
        else:
            series.append(_level(result, well, say))
        if well.turning_points:
            points = per_x * np.array(well.turning_points)
            level = np.full(len(points), per_y * potential.energy.values[0])
            style = Style("total", "paper", 1.5)
            label = say("well.turning-point")
            series.append(Series(points, level, style, label, dots=3, known_as=("turning-points",)))
        description = say("well.alt", x=coordinate.symbol)
        return Plot(x, y, series, description, backdrop=curves)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns what the curve and the level are, and where the motion turns back."""
        well = result.studies[Well]
        potential = well.potential
        reading = Phrase("well.reading", x=potential.coordinate.symbol)
        return Remark("simple.well", [*potential.origin, reading, _on_turning(result, well)])


def _scales(result: Result[Any], well: Well, say: Translators) -> tuple[Scale, Scale]:
    """Returns the scales across and up."""
    coordinate = well.potential.coordinate
    energy = well.potential.energy
    x = scale_of(result, axis_for([coordinate], say), [coordinate], wraps=True)
    if x.kind != "turn":
        x = replace(x, kind="tight-degrees" if x.kind == "degrees" else "tight")
    # The rounding keeps a pole at 0, or half a turn, from adding a tick beyond it.
    width = well.across[1] - well.across[0]
    ends = [end if abs(end) > 1e-3 * width else 0 for end in well.across]
    x = replace(x, holds=tuple(float(f"{end * coordinate.unit.per_si:.6g}") for end in ends))

    energies = [replace(energy, name=name) for name in ("potential", "total")]
    axis = axis_for(energies, say)
    y = replace(
        scale_of(result, axis, energies),
        title=axis.title_from(Phrase(well.potential.axis_name), say),
        holds=tuple(end * energy.unit.per_si for end in well.up),
        noise=0,
    )
    return x, y


def _curve(well: Well, height: Height, x: Scale, style: Style) -> Series:
    """Returns a potential as a line. It ends at the nearest poles, unless a range is chosen."""
    per_x = well.potential.coordinate.unit.per_si
    per_y = well.potential.energy.unit.per_si
    low, high = (-math.inf, math.inf) if x.limits else well.domain

    def function(shown: Array) -> Array:
        places = shown / per_x
        with np.errstate(all="ignore"):
            return np.where((low < places) & (places < high), per_y * height(places), np.nan)

    first, last = x.limits or x.holds
    across = np.linspace(first, last, _SAMPLES)
    heights = function(across)
    is_finite = np.isfinite(heights)
    return Series(across[is_finite], heights[is_finite], style, function=function)


def _level(result: Result[Any], well: Well, say: Translators) -> Series:
    """Returns the energy over the coordinate: a level line if it stays, or else a growing one."""
    potential = well.potential
    per_x = potential.coordinate.unit.per_si
    levels = potential.energy.unit.per_si * potential.energy.values
    line = Series(
        per_x * potential.coordinate.values,
        levels,
        Style("total", width=1.3),
        say(potential.level_name),
        result.times,
        known_as=("total",),
    )
    if not potential.is_conserved:
        return line
    ends = np.array([line.x.min(), line.x.max()])
    if potential.coordinate.wraps:
        ends = per_x * np.array(well.across)
    function = partial(np.full_like, fill_value=levels[0])
    return replace(line, x=ends, y=np.full(2, levels[0]), times=None, function=function)


def _on_turning(result: Result[Any], well: Well) -> Phrase | None:
    """Returns the sentence on how the level moves, or on where it meets the curve."""
    coordinate = well.potential.coordinate
    if well.is_at_rest:
        return Phrase("well.rests", x=coordinate.symbol)
    if not well.potential.is_conserved:
        levels = well.potential.energy.values
        rise = (levels - np.minimum.accumulate(levels)).max()
        return Phrase("well.sinks" if rise <= 1e-4 * np.ptp(levels) else "well.moves")
    texts = [shown_value(point, coordinate).text for point in well.turning_points]
    if len(texts) == 2:
        return Phrase("well.between", x=coordinate.symbol, low=texts[0], high=texts[1])
    if texts:
        return Phrase("well.one-side", x=coordinate.symbol, place=texts[0])
    return None if result.model.switching else Phrase("well.free")
