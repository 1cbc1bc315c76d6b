"""The named plots of the double pendulum."""

from __future__ import annotations

from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.chaos import DivergencePlot
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._systems.double_pendulum.flips import FlipsPlot
from sphinx_pendulum._text.numbers import subscript
from sphinx_pendulum._text.phrases import Phrase


def _phase_portrait(arm: int, reading_key: str) -> Graph:
    """Returns the plot of angular speed against angle, for arm 1 or 2."""
    symbols = {"theta": f"θ{subscript(arm)}", "omega": f"ω{subscript(arm)}"}
    return Graph(
        lines=[f"omega{arm}"],
        against=[f"theta{arm}"],
        description=Phrase("pendulum.phase.alt", **symbols),
        reading=Remark("phase", [Phrase(reading_key, **symbols)]),
        wrap_note=Phrase("pendulum.phase.wraps"),
    )


PLOTS: dict[str, NamedPlot] = {
    "phase": _phase_portrait(1, "pendulum.phase.reading"),
    "phase2": _phase_portrait(2, "pendulum.phase2.reading"),
    "angles": Graph(
        lines=["theta1", "theta2"],
        description=Phrase("pendulum.angles.alt"),
        reading=Remark("pendulum.angles", [Phrase("pendulum.angles.reading")]),
    ),
    "energy": EnergyPlot("pendulum.energy.reading"),
    # Nothing drives a double pendulum, so it has no attractor whose bifurcations could be drawn.
    **{name: plot for name, plot in COMMON_PLOTS.items() if name != "bifurcation"},
    "divergence": DivergencePlot("pendulum.divergence.reading", "rad"),
    "flips": FlipsPlot(),
}
"""The plots of this system, by the words that ask for them in the option ``plots``."""
