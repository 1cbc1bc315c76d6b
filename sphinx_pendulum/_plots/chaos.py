"""Plots that show chaos: the divergence of a twin, a Poincaré section and a bifurcation diagram.

None of them plots the figure's own run. Each shows a study, which is a further computation that
is made because the plot was asked for.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.bifurcation import BifurcationDiagram
from sphinx_pendulum._analysis.neighbours import Twin
from sphinx_pendulum._analysis.poincare import PoincareSection
from sphinx_pendulum._analysis.settling import Settling
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._numerics.sample_times import held_until
from sphinx_pendulum._numerics.sensitivity import ExponentialGrowth
from sphinx_pendulum._plots.axis_ranges import scale_of, scale_of_time
from sphinx_pendulum._plots.scanned_option import scanned_option
from sphinx_pendulum._plots.shared_axis import axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase

_STUDY_ERROR = 1e-4
"""The error of a long and coarse study, relative to how far a variable moves in the run."""


@dataclass(frozen=True)
class DivergencePlot:
    """The distance between the run and a twin that starts nearby, on a logarithmic axis."""

    note_key: str = "divergence.reading"
    """The key of the sentence that says how the twin's start differs."""
    unit: str = ""
    """The unit of the spread and the separation: ``rad``, or none where they are relative."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the separation over time, with the exponential that fits it if it grows."""
        twin = result.studies[Twin]
        times, separation = held_until(result.end, twin.trajectory.times, twin.separation)
        series = [Series(times, np.log10(separation), Style("time", width=1.5), times=times)]
        if twin.growth and twin.growth.end > result.start:
            series.insert(0, _exponential_fit(twin.growth, result, say))
        x = scale_of_time(result, say)
        y = Scale(say("axis.separation" if self.unit else "axis.relative-separation"), "powers")
        return Plot(x, y, series, say("pendulum.divergence.alt"))

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how the twin starts and, for a single run, how soon the separation doubles."""
        spread = quantity(result.model.chaos.spread, self.unit, 3)
        sentences = [Phrase(self.note_key, spread=spread)]
        growth = result.studies[Twin].growth
        if is_alone and growth:
            doubling_time = result.span(math.log(2) / growth.rate, 2)
            sentences.append(Phrase("pendulum.divergence.fit", time=doubling_time))
        elif is_alone:
            sentences.append(Phrase("pendulum.divergence.no-fit"))
        return Remark("pendulum.divergence", sentences)


def _exponential_fit(growth: ExponentialGrowth, result: Result[Any], say: Translators) -> Series:
    """Returns the fitted growth of the separation, which is straight in exponents of ten."""
    rate = growth.rate
    times = np.array([result.start, growth.end])
    exponents = math.log10(growth.start) + rate * times / math.log(10)
    label = say("pendulum.divergence.key", rate=quantity(rate, result.units.rate, 2))
    return Series(times, exponents, Style("axis", width=1.5, dash=(5, 3)), label, compared=False)


@dataclass(frozen=True)
class SectionPlot:
    """A Poincaré section, in the plane of the two variables of the model's ``portrait``."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns a dot for each time that the study passes through the section."""
        section = result.studies[PoincareSection]
        crossings = result.viewed(define=None).along(section.points, result.model.for_batches())
        x, y = (crossings.variables[name] for name in crossings.model.portrait)
        x_axis = axis_for([x], say)
        y_axis = axis_for([y], say)
        settled = result.studies.get(Settling)
        is_periodic = bool(settled and settled.repeats_every)
        is_driven = section.skipped_periods is not None

        # A cycle has only a few points, and the section of a driven system has very many.
        if is_periodic:
            radius = 3.0
        elif is_driven:
            radius = 0.55
        else:
            radius = 1.2
        dots = Series(x_axis.values_of(x), y_axis.values_of(y), Style("midway"), dots=radius)
        dots = replace(dots, known_as=(y.name, x.name))

        x_in_run = x_axis.values_of(result.variables[x.name])
        y_in_run = y_axis.values_of(result.variables[y.name])
        x_scale = _with_noise_of_study(scale_of(result, x_axis, [x], wraps=True), x_in_run)
        y_scale = _with_noise_of_study(scale_of(result, y_axis, [y]), y_in_run)
        if is_periodic:
            # A few points would otherwise be magnified until their rounding shows.
            x_scale = replace(x_scale, holds=_extremes(x_in_run))
            y_scale = replace(y_scale, holds=_extremes(y_in_run))

        if y.unit.quantity == "angular-speed":
            description = say("pendulum.poincare.alt", theta=x.symbol, omega=y.symbol)
        else:
            description = say("poincare.alt", x=x.symbol, y=y.symbol)
        if is_driven:
            remark = say("plot.separate-runs")
        else:
            remark = say("plot.separate-run", time=result.span(section.duration, 3))
        return Plot(x_scale, y_scale, [dots], description, remark=remark, is_square=True)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns when a dot is drawn and, for a single run, how many there are."""
        section = result.studies[PoincareSection]
        if skipped_periods := section.skipped_periods:
            reading = Phrase("driven.section", count=skipped_periods, skipped=skipped_periods)
            return Remark("pendulum.poincare", [reading])

        surface = result.model.chaos.section
        if surface and surface.level:
            component, level = surface.level
            # The variables begin with the time, and then follow the components of the state.
            variable = [*result.variables.values()][1 + component]
            level_text = quantity(level * variable.unit.per_si, variable.unit.text, 3)
            reading = Phrase("poincare.level", name=variable.symbol, level=level_text)
            outcome = Phrase("poincare.empty")
        else:
            reading = Phrase("pendulum.poincare.reading")
            outcome = Phrase("pendulum.poincare.empty")
        dot_count = len(section.points.times)
        if dot_count:
            duration = result.span(section.duration, 3)
            outcome = Phrase("pendulum.poincare.size", count=dot_count, time=duration)
        return Remark("pendulum.poincare", [reading, outcome if is_alone else None])


@dataclass(frozen=True)
class BifurcationPlot:
    """The values that the first coordinate settles on, over the range of the option ``scan``.

    They are taken once in each period of the drive, or at each maximum if there is no drive.
    """

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the diagram as a backdrop, with a line at the value that this run has."""
        scanned = scanned_option(result)
        variable = result.variables[result.model.for_batches().portrait[0]]
        y_axis = axis_for([variable], say)
        # There is a column for each scanned value.
        settled = result.studies[BifurcationDiagram].values * variable.unit.per_si
        if y_axis.full_turn:
            half_turn = y_axis.full_turn / 2
            settled = (settled + half_turn) % y_axis.full_turn - half_turn
        x_range = (scanned.values[0], scanned.values[-1])
        y_range = _extremes(settled)
        dots = Series(
            np.tile(scanned.values, len(settled)),
            settled.ravel(),
            Style("bob1"),
            dots=0.6,
            known_as=(variable.name,),
        )

        marks = []
        if scanned.holds_own_value:
            x_values = np.full(2, scanned.own_value)
            style = Style("bob2", width=1.5)
            marks.append(Series(x_values, np.array(y_range), style, say("plot.this-run")))
        y_scale = scale_of(result, y_axis, [variable])
        y_scale = _with_noise_of_study(y_scale, y_axis.values_of(variable))
        return Plot(
            Scale(scanned.title, "tight", x_range, unit=scanned.unit),
            replace(y_scale, holds=y_range),
            marks,
            say("bifurcation.alt", y=variable.symbol, x=scanned.symbol),
            remark=say("plot.separate-runs"),
            backdrop=[dots],
            needs_backdrop=True,
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns when the dots are taken."""
        diagram = result.studies[BifurcationDiagram]
        if diagram.skipped_time:
            duration = result.span(diagram.skipped_time, 2)
            return Remark("bifurcation", [Phrase("bifurcation.maxima", time=duration)])
        skipped_periods = diagram.skipped_periods or 0
        reading = Phrase("bifurcation.reading", count=skipped_periods, skipped=skipped_periods)
        return Remark("bifurcation", [reading])


def _with_noise_of_study(scale: Scale, values_in_run: Array) -> Scale:
    """Returns the scale for a study of a variable that takes those values in the figure's run."""
    return replace(scale, noise=_STUDY_ERROR * float(np.ptp(values_in_run)))


def _extremes(values: Array) -> tuple[float, float]:
    """Returns the least and the greatest value."""
    return float(values.min()), float(values.max())
