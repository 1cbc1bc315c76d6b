from sphinx_pendulum._model.driven import Bifurcation
from sphinx_pendulum._model.system import System
from sphinx_pendulum._systems.spring_mass import drawing, explanation, model, options, plots

SYSTEM = System(
    name="spring-mass",
    setup=options.Setup,
    presets=options.PRESETS,
    model=model.model,
    draw=drawing.draw,
    topic="spring",
    defaults={"plots": "position phase", "show": "forces velocity energy"},
    plots=plots.PLOTS,
    surveys={"bifurcation": Bifurcation(model.batch)},
    shows=("forces", "velocity", "energy", "envelope"),
    shortcuts=options.SHORTCUTS,
    make_setup=options.make_setup,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
