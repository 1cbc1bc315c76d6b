"""The named plots of a pendulum."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.chaos import CHAOS_PLOTS, DivergencePlot
from sphinx_pendulum._plots.energy import EnergyPlot, energy_flows
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._systems.pendulum.model import potential
from sphinx_pendulum._systems.pendulum.options import Setup
from sphinx_pendulum._systems.pendulum.period import amplitude, period_factor
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_TURN = np.linspace(-math.pi, math.pi, 49)
_SWINGS = (0.2, 0.4, 0.6, 0.8)
_TURNS = (1.2, 1.4, 1.6, 1.8, 2)
"""The speeds at the bottom that have a contour, relative to that on the separatrix."""
_WIDEST = 178
"""In degrees. At 180° the period has no end."""
_PATH = Graph(
    ["omega"],
    ["theta"],
    Phrase("pendulum.phase.alt", theta="θ", omega="ω"),
    Remark("phase", [Phrase("simple.phase.reading")]),
    wrap_note=Phrase("pendulum.phase.wraps"),
)


class Portrait:
    """The run over the lines of constant energy of a free pendulum."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        plot, top = _PATH.plot(result, say), math.degrees(2 * result.setup.natural)
        if not top:
            return plot
        lines = [replace(one, style=replace(one.style, width=1.8)) for one in plot.series]
        x = replace(plot.x, holds=(-180, 180))
        y = replace(plot.y, holds=(-1.25 * top, 1.25 * top))
        return replace(plot, series=lines, x=x, y=y, backdrop=_contours(top, say))

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        path = _PATH.note(result, is_alone)
        contours = Phrase("simple.phase.contours") if result.setup.g else None
        return replace(path, sentences=[*path.sentences, contours])


def _contours(top: float, say: Translators) -> list[Series]:
    """``top`` is the separatrix's angular speed at the bottom."""

    def swing(k: float, style: Style, label: Label = "") -> Series:
        angles = 2 * np.arcsin(k * np.sin(_TURN))
        return Series(np.degrees(angles), k * top * np.cos(_TURN), style, label)

    series = [swing(1, Style(fill="grid"), say("simple.swings"))]
    series += [swing(k, Style("ground")) for k in _SWINGS]
    series.append(swing(1, Style("axis", width=1.3), say("simple.separatrix")))
    for k in _TURNS:
        speed = top * np.sqrt(k * k - np.sin(_TURN[::2] / 2) ** 2)
        for sign in (1, -1):
            label = say("simple.turns") if sign * k == _TURNS[0] else ""
            style = Style("ghost", width=0.7, dash=(3, 3))
            series.append(Series(np.degrees(_TURN[::2]), sign * speed, style, label))
    return series


class Well:
    """The potential energy over the angle, with the run's total and its place on the curve."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        setup, angle, turn = result.setup, np.degrees(result["theta"]), np.degrees(_TURN)
        heights = potential(setup, _TURN)
        curves = [Series(turn, heights, Style("axis", width=1.5), say("energy.potential"))]
        total = Series(angle, result["total"], Style("bob2", width=1.3), say("energy.total"))
        if setup.shake:
            # What the slow part of the motion feels, by Kapitza's average over the shaking.
            push = setup.m * setup.com * setup.shake * setup.drive_frequency
            average = heights + (push * np.sin(_TURN)) ** 2 / (4 * setup.arm.joint_inertia)
            curves.append(
                Series(turn, average, Style("weight", dash=(5, 3)), say("simple.average"))
            )
        if energy_flows(result):
            total = replace(total, times=result.times)
        else:
            total = replace(total, x=turn[[0, -1]], y=result["total"][[0, 0]])
        place = Series(angle, result["potential"], Style("bob1", width=2), times=result.times)
        x = Scale(say("axis.theta", theta="θ"), "turn", (-180, 180))
        y = Scale(say("axis.energy"), holds=(0, max(float(one.y.max()) for one in curves)))
        series = [place] if setup.shake else [total, place]
        return Plot(x, y, series, say("simple.well.alt"), backdrop=curves)

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        key = "simple.well.shaken" if result.setup.shake else "simple.well.reading"
        return Remark("simple.well", [Phrase(key)])


class Periods:
    """The period of a free swing over its amplitude."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        setup, small = result.setup, math.tau / result.setup.natural
        angles = 180 - np.geomspace(180, 180 - _WIDEST, 70)
        exact = small * period_factor(np.cos(np.radians(angles) / 2))
        ends, level = np.array([0.0, 180]), np.full(2, small)
        curves = [
            Series(angles, exact, Style("axis", width=1.5)),
            Series(ends, level, Style("ghost", width=1.3, dash=(4, 3)), say("pendulum.linear")),
        ]
        marks = []
        if (widest := amplitude(setup)) is not None and widest < math.pi - 1e-7:
            own = np.array([small * period_factor(math.cos(widest / 2))])
            marks = [
                Series(np.degrees([widest]), own, Style("bob2"), say("plot.this-run"), dots=4.5)
            ]
        x = Scale(say("simple.axis-amplitude"), "tight-degrees", (0, 180))
        y = Scale(say("simple.axis-period"), "from-zero", (float(exact[-1]) / 1.08,))
        return Plot(x, y, marks, say("simple.period.alt"), backdrop=curves)

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        return Remark("simple.period", [Phrase("simple.period.reading")])


PLOTS: dict[str, NamedPlot] = {
    "phase": Portrait(),
    "angle": Graph(["theta"], reading=Remark("simple.angle", [Phrase("simple.angle.reading")])),
    "energy": EnergyPlot("pendulum.energy.reading"),
    "well": Well(),
    "period": Periods(),
    **CHAOS_PLOTS,
    "divergence": DivergencePlot("simple.divergence.reading", "rad"),
}
