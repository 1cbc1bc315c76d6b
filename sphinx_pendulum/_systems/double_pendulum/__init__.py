"""The directive ``double-pendulum``: two rigid arms, of which the second hangs from the first.

This file joins its options, equations, drawing, plots and explanation into one ``System``.
``flips.py`` maps how long each pair of starting angles takes to flip over.
"""

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.angular_momentum import AngularMomentum
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.system import System
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._systems.double_pendulum import (
    bodies,
    drawing,
    explanation,
    flip_map,
    model,
    options,
    plots,
)


def _angular_momentum(spec: RunSpec, variables: Variables, states: Array) -> AngularMomentum:
    """Returns the sum of the momenta of θ₁ and θ₂, which is that about the pivot."""
    theta1, theta2, omega1, omega2 = states[:4]
    a, b, c = spec.setup.inertias
    coupling = b * np.cos(theta1 - theta2)
    return AngularMomentum.about_pivot((a + coupling) * omega1 + (c + coupling) * omega2)


SYSTEM = System(
    name="double-pendulum",
    setup=options.Setup,
    presets=options.PRESETS,
    model=model.model,
    draw=drawing.draw,
    bodies=bodies.bodies,
    angular_momentum=_angular_momentum,
    topic="pendulum",
    defaults={"duration": "20 s", "plots": "phase"},
    plots=plots.PLOTS,
    surveys={"flips": flip_map.survey},
    shows=("angles", "forces", "energy", "small-angle"),
    view=options.View,
    shortcuts=options.SHORTCUTS,
    make_setup=options.make_setup,
    random_start=options.random_start,
    check=options.check,
    summary=explanation.summary,
    lesson=explanation.lesson,
)
