from sphinx_pendulum._model.system import System
from sphinx_pendulum._systems.double_pendulum import (
    drawing,
    explanation,
    flips,
    model,
    options,
    plots,
)

SYSTEM = System(
    name="double-pendulum",
    setup=options.Setup,
    presets=options.PRESETS,
    model=model.model,
    draw=drawing.draw,
    topic="pendulum",
    defaults={"duration": "20 s", "plots": "phase"},
    plots=plots.PLOTS,
    surveys={"flips": flips.survey},
    shows=("angles", "forces", "energy", "small-angle"),
    view=options.View,
    shortcuts=options.SHORTCUTS,
    make_setup=options.make_setup,
    random_start=options.random_start,
    check=options.check,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
