"""Plots that show chaos: the divergence of a twin, a Poincaré section and a bifurcation diagram."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.variables import SharedAxis, axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase


@dataclass(frozen=True)
class DivergencePlot:
    """How far a twin is from the run, on a logarithmic axis."""

    note_key: str = "divergence.reading"
    unit: str = ""
    """The unit of the spread and the separation: ``rad``, or none where they are relative."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        times, facts = result.times, result.facts
        apart = result.studies["divergence"].states[-1]
        series = [Series(times, np.log10(apart), Style("time", width=1.5), times=times)]
        if "growth_rate" in facts:
            ends = np.array([0, facts["growth_end"]])
            line = math.log10(facts["growth_start"]) + facts["growth_rate"] * ends / math.log(10)
            label = say(
                "pendulum.divergence.key", rate=quantity(facts["growth_rate"], result.units.rate, 2)
            )
            style = Style("axis", width=1.5, dash=(5, 3))
            series.insert(0, Series(ends, line, style, label, compared=False))
        x = Scale(axis_for([result.variables["t"]], say).title, "tight")
        y = Scale(say("axis.separation" if self.unit else "axis.relative-separation"), "powers")
        return Plot(x, y, series, say("pendulum.divergence.alt"))

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        fit = Phrase("pendulum.divergence.no-fit")
        if rate := result.facts.get("growth_rate"):
            fit = Phrase("pendulum.divergence.fit", time=result.span(math.log(2) / rate, 2))
        spread = quantity(result.spec.model.spread, self.unit, 3)
        reading = Phrase(self.note_key, spread=spread)
        return Remark("pendulum.divergence", [reading, fit if is_alone else None])


@dataclass(frozen=True)
class SectionPlot:
    """The model's ``portrait`` at each point of the Poincaré section."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        crossings = result.viewed(define=None).of_study("poincare")
        angle, speed = (crossings.variables[name] for name in crossings.spec.model.portrait)
        x, y = axis_for([angle], say), axis_for([speed], say)
        cycle = result.facts.get("repeats_every")
        size = 3 if cycle else 0.55 if "section_skips" in result.facts else 1.2
        dots = Series(x.shown(angle), y.shown(speed), Style("midway"), dots=size)
        description = say("poincare.alt", x=angle.symbol, y=speed.symbol)
        if speed.unit.quantity == "angular-speed":
            description = say("pendulum.poincare.alt", theta=angle.symbol, omega=speed.symbol)
        remark = say("plot.separate-run", time=result.span(result.facts["section_time"], 3))
        remark = say("plot.separate-runs") if "section_skips" in result.facts else remark
        across = x.wrapping_scale
        up = y.scale
        if cycle:
            # A few points would otherwise be magnified until their rounding shows.
            across = _holding(across, x, result, angle.name)
            up = _holding(up, y, result, speed.name)
        return Plot(across, up, [dots], description, remark=remark, is_square=True)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        count, time = len(result.studies["poincare"].times), result.facts["section_time"]
        if skipped := round(result.facts.get("section_skips", 0)):
            return Remark("pendulum.poincare", [Phrase("driven.section", skipped=skipped)])
        size = Phrase("pendulum.poincare.size", count=count, time=result.span(time, 3))
        size = size if count else Phrase("pendulum.poincare.empty")
        reading = Phrase("pendulum.poincare.reading")
        if found := result.spec.model.section_level:
            crossing = [*result.variables.values()][1 + found[0]]
            level = quantity(found[1] * crossing.unit.per_si, crossing.unit.text, 3)
            reading = Phrase("poincare.level", name=crossing.symbol, level=level)
            size = size if count else Phrase("poincare.empty")
        return Remark("pendulum.poincare", [reading, size if is_alone else None])


def _holding(scale: Scale, axis: SharedAxis, result: Result[Any], name: str) -> Scale:
    """With room for all that the variable does in the run."""
    shown = axis.shown(result.variables[name])
    return replace(scale, holds=(float(shown.min()), float(shown.max())))


@dataclass(frozen=True)
class BifurcationPlot:
    """Where the first coordinate is once in each late drive period, over a scan."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        scan = result.spec.scan
        variable = result.variables[result.spec.model.for_batches().portrait[0]]
        assert scan
        option = {**result.spec.system.options, **result.spec.parameters}[scan.option]
        y = axis_for([variable], say)
        assert option.dimension
        shown = result.studies["bifurcation"].states * variable.unit.per_si
        shown = (shown + y.turn / 2) % y.turn - y.turn / 2 if y.turn else shown
        bare, unit = option.dimension.to_bare, option.dimension.unit
        values, ends = np.array([*map(bare, scan.values)]), (float(shown.min()), float(shown.max()))
        dots = Series(np.tile(values, len(shown)), shown.ravel(), Style("bob1"), dots=0.6)
        marks = []
        if scan.own_value is not None and values[0] <= (own := bare(scan.own_value)) <= values[-1]:
            style = Style("bob2", width=1.5)
            marks.append(Series(np.full(2, own), np.array(ends), style, say("plot.this-run")))
        title = f"{option.symbol} ({unit})" if unit else option.symbol
        return Plot(
            Scale(title, "tight", (values[0], values[-1])),
            replace(y.scale, holds=ends),
            marks,
            say("bifurcation.alt", y=variable.symbol, x=option.symbol),
            remark=say("plot.separate-runs"),
            backdrop=[dots],
            needs_backdrop=True,
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        if "scan_time" in result.facts:
            time = result.span(result.facts["scan_time"], 2)
            return Remark("bifurcation", [Phrase("bifurcation.maxima", time=time)])
        skipped = round(result.facts["scan_skips"])
        return Remark("bifurcation", [Phrase("bifurcation.reading", skipped=skipped)])


CHAOS_PLOTS: dict[str, NamedPlot] = {
    "divergence": DivergencePlot(),
    "poincare": SectionPlot(),
    "bifurcation": BifurcationPlot(),
}
