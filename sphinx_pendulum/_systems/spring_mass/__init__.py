"""The directive ``spring-mass``: a mass on a spring, or a row of them, with damping and a drive.

This file joins its options, equations, drawing, plots and explanation into one ``System``.
"""

from __future__ import annotations

from sphinx_pendulum._analysis.bifurcation import BifurcationSurvey
from sphinx_pendulum._model.system import System
from sphinx_pendulum._systems.spring_mass import bodies, drawing, explanation, model, options, plots

SYSTEM = System(
    name="spring-mass",
    setup=options.Setup,
    presets=options.PRESETS,
    model=model.model,
    draw=drawing.draw,
    bodies=bodies.bodies,
    potential=plots.potential_of,
    topic="spring",
    defaults={"plots": "position phase", "show": "forces velocity energy"},
    plots=plots.PLOTS,
    surveys={"bifurcation": BifurcationSurvey(model.batch)},
    driving=model.driving,
    shows=("forces", "velocity", "energy", "envelope"),
    shortcuts=options.SHORTCUTS,
    make_setup=options.make_setup,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
