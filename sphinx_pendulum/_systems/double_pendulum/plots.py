"""The named plots of the double pendulum."""

from __future__ import annotations

from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.chaos import DivergencePlot, SectionPlot
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._systems.double_pendulum.flips import FlipsPlot
from sphinx_pendulum._text.numbers import subscript
from sphinx_pendulum._text.phrases import Phrase


def _portrait(rod: int, name: str) -> Graph:
    symbols = {"theta": f"θ{subscript(rod)}", "omega": f"ω{subscript(rod)}"}
    return Graph(
        [f"omega{rod}"],
        [f"theta{rod}"],
        Phrase("pendulum.phase.alt", **symbols),
        Remark("phase", [Phrase(f"pendulum.{name}.reading", **symbols)]),
        wrap_note=Phrase("pendulum.phase.wraps"),
    )


PLOTS: dict[str, NamedPlot] = {
    "phase": _portrait(1, "phase"),
    "phase2": _portrait(2, "phase2"),
    "angles": Graph(
        ["theta1", "theta2"],
        description=Phrase("pendulum.angles.alt"),
        reading=Remark("pendulum.angles", [Phrase("pendulum.angles.reading")]),
        compared="theta2",
    ),
    "energy": EnergyPlot("pendulum.energy.reading"),
    "divergence": DivergencePlot("pendulum.divergence.reading", "rad"),
    "poincare": SectionPlot(),
    "flips": FlipsPlot(),
}
