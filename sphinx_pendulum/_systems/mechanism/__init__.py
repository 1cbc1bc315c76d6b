"""The directive ``mechanism``: masses and anchors, joined by rods, springs and strings.

``language`` reads the directive's body into an assembly of points and links, and ``physics`` makes
the model that moves it. ``planar`` does both for a mechanism with blocks, ropes or the like.
The other modules hold the options, presets, checks, variables, drawing and text of both kinds.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from sphinx_pendulum._analysis.bifurcation import BifurcationSurvey
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.options import BODY_OPTIONS, View
from sphinx_pendulum._model.angular_momentum import AngularMomentum
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.system import System
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._systems.mechanism import checks, drawing, explanation, options, presets
from sphinx_pendulum._systems.mechanism.drawing.bodies import bodies
from sphinx_pendulum._systems.mechanism.physics import model, reduced

if TYPE_CHECKING:
    from sphinx_pendulum._model.driving import Driving


def _driving() -> Driving:
    """Returns how the system is driven. Only the plot ``response`` needs that module."""
    from sphinx_pendulum._systems.mechanism.driving import DRIVING

    return DRIVING


def _angular_momentum(spec: RunSpec, variables: Variables, states: Array) -> AngularMomentum:
    # Most figures do not ask for it, and start sooner without this import.
    from sphinx_pendulum._systems.mechanism.angular_momentum import of_mechanism

    return of_mechanism(spec.setup, variables)


SYSTEM = System(
    name="mechanism",
    setup=options.Setup,
    presets=presets.PRESETS,
    model=model.model,
    draw=drawing.draw,
    bodies=bodies,
    forces=drawing.free_bodies,
    angular_momentum=_angular_momentum,
    topic="mechanism",
    defaults={"plots": "energy"},
    usual_plots=options.usual_plots,
    usual_duration=options.usual_duration,
    plots={"energy": lambda: EnergyPlot("mechanism.energy.reading"), **COMMON_PLOTS},
    surveys={"bifurcation": BifurcationSurvey(reduced.batch)},
    driving=_driving,
    shows=("names", "energy", "forces", "velocity", "angles"),
    view=View,
    shortcuts=BODY_OPTIONS,
    parameters=options.parameters,
    texts=options.labels,
    later_presets=("coupled-pendulums", "four-bar", "gas", *presets.PLANAR_PRESETS),
    check=checks.check,
    make_setup=options.make_setup,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
