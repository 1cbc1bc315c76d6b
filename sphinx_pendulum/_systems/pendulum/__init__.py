from sphinx_pendulum._model.driven import Bifurcation
from sphinx_pendulum._model.system import System
from sphinx_pendulum._systems.pendulum import drawing, explanation, model, options, plots

SYSTEM = System(
    name="pendulum",
    setup=options.Setup,
    presets=options.PRESETS,
    model=model.model,
    draw=drawing.draw,
    topic="simple",
    defaults={"plots": "phase"},
    plots=plots.PLOTS,
    surveys={"bifurcation": Bifurcation(model.batch)},
    shows=("angles", "forces", "velocity", "energy", "small-angle"),
    shortcuts=options.SHORTCUTS,
    make_setup=options.make_setup,
    check=options.check,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
