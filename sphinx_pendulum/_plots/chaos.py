"""Plots that show chaos: the divergence of a twin, and a Poincaré section."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.studies import separation
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.variables import axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase


class DivergencePlot:
    """How far a twin is from the run, on a logarithmic axis."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        times, facts = result.times, result.facts
        apart = separation(
            result.spec.model, result.run.states, result.studies["divergence"].states
        )
        series = [Series(times, np.log10(apart), Style("time", width=1.5), times=times)]
        if "growth_rate" in facts:
            ends = np.array([0, facts["growth_end"]])
            line = math.log10(facts["growth_start"]) + facts["growth_rate"] * ends / math.log(10)
            label = say("pendulum.divergence.key", rate=quantity(facts["growth_rate"], "s⁻¹", 2))
            style = Style("axis", width=1.5, dash=(5, 3))
            series.insert(0, Series(ends, line, style, label, compared=False))
        x, y = Scale(say("axis.time"), "tight"), Scale(say("axis.separation"), "powers")
        return Plot(x, y, series, say("pendulum.divergence.alt"))

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        fit = Phrase("pendulum.divergence.no-fit")
        if rate := result.facts.get("growth_rate"):
            fit = Phrase("pendulum.divergence.fit", time=quantity(math.log(2) / rate, "s", 2))
        spread = quantity(result.spec.model.spread, "rad", 3)
        reading = Phrase("pendulum.divergence.reading", spread=spread)
        return Remark("pendulum.divergence", [reading, fit if is_alone else None])


@dataclass(frozen=True)
class SectionPlot:
    """The variable ``y`` against ``x`` at each crossing of the model's section."""

    x: str
    y: str

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        crossings = result.viewed(define=None).of_study("poincare").variables
        angle, speed = crossings[self.x], crossings[self.y]
        x, y = axis_for([angle], say), axis_for([speed], say)
        dots = Series(x.shown(angle), y.shown(speed), Style("midway"), dots=1.2)
        description = say("pendulum.poincare.alt", theta=angle.symbol, omega=speed.symbol)
        remark = say("plot.separate-run", time=quantity(result.facts["section_time"], "s", 3))
        across = replace(x.scale, kind="turn") if x.wraps else x.scale
        return Plot(across, y.scale, [dots], description, remark=remark, is_square=True)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        count, time = len(result.studies["poincare"].times), result.facts["section_time"]
        size = Phrase("pendulum.poincare.size", count=count, time=quantity(time, "s", 3))
        size = size if count else Phrase("pendulum.poincare.empty")
        reading = Phrase("pendulum.poincare.reading")
        return Remark("pendulum.poincare", [reading, size if is_alone else None])
