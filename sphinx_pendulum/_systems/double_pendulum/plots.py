"""The named plots of the double pendulum. The code of each is loaded when a figure asks for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._text.numbers import subscript
from sphinx_pendulum._text.phrases import Phrase


def _phase_portrait(arm: int, reading_key: str) -> NamedPlot:
    """Returns the plot of angular speed against angle, for arm 1 or 2."""
    from sphinx_pendulum._plots.graph import Graph

    symbols = {"theta": f"θ{subscript(arm)}", "omega": f"ω{subscript(arm)}"}
    return Graph(
        lines=[f"omega{arm}"],
        against=[f"theta{arm}"],
        description=Phrase("pendulum.phase.alt", **symbols),
        reading=Remark("phase", [Phrase(reading_key, **symbols)]),
        wrap_note=Phrase("pendulum.phase.wraps"),
    )


def _angles() -> NamedPlot:
    from sphinx_pendulum._plots.graph import Graph

    return Graph(
        lines=["theta1", "theta2"],
        description=Phrase("pendulum.angles.alt"),
        reading=Remark("pendulum.angles", [Phrase("pendulum.angles.reading")]),
    )


def _energy() -> NamedPlot:
    from sphinx_pendulum._plots.energy import EnergyPlot

    return EnergyPlot("pendulum.energy.reading")


def _divergence() -> NamedPlot:
    from sphinx_pendulum._plots.chaos import DivergencePlot

    return DivergencePlot("pendulum.divergence.reading", "rad")


def _flips() -> NamedPlot:
    from sphinx_pendulum._systems.double_pendulum.flips import FlipsPlot

    return FlipsPlot()


PLOTS: dict[str, Callable[[], NamedPlot]] = {
    "phase": partial(_phase_portrait, 1, "pendulum.phase.reading"),
    "phase2": partial(_phase_portrait, 2, "pendulum.phase2.reading"),
    "angles": _angles,
    "energy": _energy,
    # Nothing drives a double pendulum, so it has no attractor whose bifurcations could be drawn.
    "divergence": _divergence,
    "poincare": COMMON_PLOTS["poincare"],
    "flips": _flips,
}
"""The function that makes each plot, by the word that asks for it in the option ``plots``."""
