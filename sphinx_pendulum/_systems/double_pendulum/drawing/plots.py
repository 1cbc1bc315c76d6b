"""Plots of the double pendulum."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.energy import energy_plot, time_scale
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import quantity, subscript


def plot(name: str, case: Case[Setup], say: Chorus) -> Plot:
    if name in ("phase", "phase2"):
        rod = 2 if name == "phase2" else 1
        angle, speed = (np.degrees(case.quantities[f"{part}{rod}"]) for part in ("theta", "omega"))
        series = Series(angle, speed, Style("time", width=1.1), times=case.run.times)
        return _phase_plane(rod, series, "pendulum.phase.alt", say)
    plots = {
        "angles": _angles,
        "energy": energy_plot,
        "divergence": _divergence,
        "poincare": _section,
    }
    return plots[name](case, say)


def _phase_plane(rod: int, series: Series, description: str, say: Chorus) -> Plot:
    symbols = {"theta": f"θ{subscript(rod)}", "omega": f"ω{subscript(rod)}"}
    x, y = Scale(say("axis.theta", **symbols), "turn"), Scale(say("axis.omega", **symbols))
    return Plot(x, y, [series], say(description, **symbols))


def _section(case: Case[Setup], say: Chorus) -> Plot:
    angle, speed = (np.degrees(case.run.series[f"section_{part}"]) for part in ("theta2", "omega2"))
    return _phase_plane(
        2, Series(angle, speed, Style("midway"), dots=1.2), "pendulum.poincare.alt", say
    )


def _angles(case: Case[Setup], say: Chorus) -> Plot:
    times = case.run.times
    upper, lower = (np.degrees(case.quantities[name]) for name in ("theta1", "theta2"))
    series = [
        Series(times, upper, Style("bob1", width=1.5), "θ₁", times, compared=False),
        Series(times, lower, Style("bob2", width=1.5, still_dash=(4, 2)), "θ₂", times),
    ]
    y, compared = Scale(say("axis.angle"), "degrees"), say("axis.theta", theta="θ₂")
    return Plot(time_scale(say), y, series, say("pendulum.angles.alt"), compared)


def _divergence(case: Case[Setup], say: Chorus) -> Plot:
    times, facts = case.run.times, case.run.facts
    series = [
        Series(
            times, np.log10(case.run.series["separation"]), Style("time", width=1.5), times=times
        )
    ]
    if "growth_rate" in facts:
        ends = np.array([0, facts["growth_end"]])
        line = math.log10(facts["growth_start"]) + facts["growth_rate"] * ends / math.log(10)
        label = say("pendulum.divergence.key", rate=quantity(facts["growth_rate"], "s⁻¹", 2))
        series.insert(
            0, Series(ends, line, Style("axis", width=1.5, dash=(5, 3)), label, compared=False)
        )
    y = Scale(say("axis.separation"), "powers")
    return Plot(time_scale(say), y, series, say("pendulum.divergence.alt"))
