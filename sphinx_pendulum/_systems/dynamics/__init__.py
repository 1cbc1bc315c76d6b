"""Any system whose law the author states: by equations, a Lagrangian, its parts, or in time."""

from sphinx_pendulum._model.driven import Bifurcation
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.parts import View
from sphinx_pendulum._plots.chaos import CHAOS_PLOTS
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.phase import PhasePlot
from sphinx_pendulum._systems.dynamics import checks, drawing, explanation, lesson, options, presets
from sphinx_pendulum._systems.dynamics.physics import model

SYSTEM = System(
    name="dynamics",
    setup=options.Setup,
    presets=presets.PRESETS,
    model=model.model,
    draw=drawing.draw,
    topic="dynamics",
    defaults={"plots": "phase"},
    plots={"phase": PhasePlot(), "energy": EnergyPlot(), **CHAOS_PLOTS},
    usual_plots=options.usual_plots,
    surveys={"bifurcation": Bifurcation(model.batch)},
    shows=("names", "velocity", "energy"),
    view=View,
    shortcuts=options.SHORTCUTS,
    parameters=options.parameters,
    make_setup=options.make_setup,
    texts=options.labels,
    check=checks.check,
    summary=explanation.summary,
    lesson=lesson.lesson,
)
