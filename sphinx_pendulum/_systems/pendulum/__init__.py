"""The directive ``pendulum``: one rigid body on a pivot, which may be damped, driven or shaken.

This file joins its options, equations, drawing, plots and explanation into one ``System``.
``period.py`` gives the exact period of its free motion.
"""

from __future__ import annotations

from sphinx_pendulum._analysis.bifurcation import BifurcationSurvey
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.angular_momentum import AngularMomentum
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.system import System
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._systems.pendulum import bodies, drawing, explanation, model, options, plots


def _angular_momentum(spec: RunSpec, variables: Variables, states: Array) -> AngularMomentum:
    """Returns I ω, about the pivot."""
    heights = model.pivot_motion(spec.setup, variables["t"].values)
    return AngularMomentum.about_pivot(spec.setup.arm.joint_inertia * states[1], heights)


SYSTEM = System(
    name="pendulum",
    setup=options.Setup,
    presets=options.PRESETS,
    model=model.model,
    draw=drawing.draw,
    bodies=bodies.bodies,
    potential=plots.potential_of,
    angular_momentum=_angular_momentum,
    topic="simple",
    defaults={"plots": "phase"},
    plots=plots.PLOTS,
    surveys={"bifurcation": BifurcationSurvey(model.batch)},
    driving=model.driving,
    shows=("angles", "forces", "velocity", "energy", "small-angle"),
    shortcuts=options.SHORTCUTS,
    make_setup=options.make_setup,
    check=options.check,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
