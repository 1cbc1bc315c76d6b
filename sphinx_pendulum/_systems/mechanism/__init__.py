from sphinx_pendulum._model.driven import Bifurcation
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.parts import BODY_OPTIONS, View
from sphinx_pendulum._plots.chaos import CHAOS_PLOTS
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._systems.mechanism import checks, drawing, explanation, options, presets
from sphinx_pendulum._systems.mechanism.physics import model, reduced

SYSTEM = System(
    name="mechanism",
    setup=options.Setup,
    presets=presets.PRESETS,
    model=model.model,
    draw=drawing.draw,
    topic="mechanism",
    defaults={"plots": "energy"},
    plots={"energy": EnergyPlot("mechanism.energy.reading"), **CHAOS_PLOTS},
    surveys={"bifurcation": Bifurcation(reduced.batch)},
    shows=("names", "energy", "forces", "velocity", "angles"),
    view=View,
    shortcuts=BODY_OPTIONS,
    parameters=options.parameters,
    texts=options.labels,
    later_presets=("coupled-pendulums", "four-bar", "gas"),
    check=checks.check,
    make_setup=options.make_setup,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
