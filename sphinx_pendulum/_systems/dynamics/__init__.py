"""The directive ``dynamics``: any system whose law of motion the author states in its body.

``language`` reads the body into a ``Law``. ``ways`` has a class for each way of stating one: by
equations, by a Lagrangian or a Hamiltonian, by its parts, or as a function of time. ``symbolic``
derives the equations of motion, and ``physics`` makes a ``Model`` of them. ``advice`` finds likely
slips in a law. The modules here hold the options, the picture and the text.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from sphinx_pendulum._analysis.bifurcation import BifurcationSurvey
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.options import View
from sphinx_pendulum._model.angular_momentum import AngularMomentum
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.system import System
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.phase import PhasePlot
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._systems.dynamics import checks, drawing, explanation, lesson, options, presets
from sphinx_pendulum._systems.dynamics.drawing.bodies import bodies
from sphinx_pendulum._systems.dynamics.free_bodies import free_bodies
from sphinx_pendulum._systems.dynamics.physics import model
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.potential import potential_of, relations

if TYPE_CHECKING:
    from sphinx_pendulum._model.driving import Driving


def _driving() -> Driving:
    """Returns how the system is driven. Only the plot ``response`` needs that module."""
    from sphinx_pendulum._systems.dynamics.driving import DRIVING

    return DRIVING


def _angular_momentum(spec: RunSpec, variables: Variables, states: Array) -> AngularMomentum:
    # Most figures do not ask for it, and start sooner without this import.
    from sphinx_pendulum._systems.dynamics.physics.angular_momentum import of_parts

    return of_parts(Physics(spec.setup, spec.timing.duration).at(variables["t"].values, states))


SYSTEM = System(
    name="dynamics",
    setup=options.Setup,
    presets=presets.PRESETS,
    later_presets=presets.LATER_PRESETS,
    model=model.model,
    draw=drawing.draw,
    bodies=bodies,
    forces=free_bodies,
    potential=potential_of,
    relations=relations,
    angular_momentum=_angular_momentum,
    topic="dynamics",
    defaults={"plots": "phase"},
    plots={"phase": PhasePlot, "energy": EnergyPlot, **COMMON_PLOTS},
    usual_plots=options.usual_plots,
    surveys={"bifurcation": BifurcationSurvey(model.batch), "lesson": lesson.survey},
    driving=_driving,
    shows=("names", "velocity", "energy", "forces"),
    view=View,
    shortcuts=options.SHORTCUTS,
    parameters=options.parameters,
    make_setup=options.make_setup,
    derive=model.derived,
    texts=options.labels,
    check=checks.check,
    summary=explanation.summary,
    lesson=lesson.lesson,
)
