"""Adds up the angular momentum of a law's parts about its first anchor, or else the origin."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.angular_momentum import AngularMomentum, about_point, total_of
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.physics.forces.inertia import inertias_of
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import Kinematics
from sphinx_pendulum._systems.dynamics.physics.forces.variables import MASSES_UNKNOWN, why_no_forces
from sphinx_pendulum._systems.dynamics.physics.tops import TopMotion, rates_of
from sphinx_pendulum._systems.dynamics.ways.by_parts import moment_of_inertia


def of_parts(values: Evaluation) -> AngularMomentum:
    """Returns the total of all that moves. Raises ``SetupError`` if the masses are not known."""
    anchors = values.physics.law.of_kind("anchor")
    count = len(values.times)

    def motion(part: Part) -> Array:
        trees = part.vector("at")
        return np.array([[values.over_time(tree) for tree in trees], rates_of(values, trees)])

    of_centre = motion(anchors[0]) if anchors else np.zeros((2, 3, count))
    masses = []
    spins = []
    has_top = False
    for part, mass in _masses(values):
        place, velocity = motion(part) - of_centre
        masses.append((mass, place, velocity))
        if part.is_top:
            has_top = True
            spins.append(TopMotion(values, part).angular_momentum)
        elif part.kind == "body":
            inertia = values.over_time(moment_of_inertia(part))
            spins.append(np.outer([0, 0, 1], inertia * rates_of(values, [part.turn])))
    about = about_point(point_name(anchors[0]) if anchors else None)
    return AngularMomentum(total_of(masses, spins, count), of_centre[0], about, has_top)


def _masses(values: Evaluation) -> list[tuple[Part, Array]]:
    """Returns each part that moves, with the mass that the law gives it."""
    physics = values.physics
    parts = physics.law.of_kind("mass", "body")
    if not parts:
        raise SetupError("angular momentum needs a mass or a body to belong to. Add one.")
    moving = [part for part in parts if physics.law.depends_on(*part.pose)]
    if physics.way.parts_act or not moving:
        return [(part, values.over_time(part.tree("m", 1))) for part in moving]
    if why_no_forces(physics):
        masses = [(part, values.over_time(part.tree("m"))) for part in moving if part.has("m")]
        if len(masses) == len(moving):
            return masses
    elif inertias := inertias_of(Kinematics(values)):
        return [(point.part, inertia.mass) for point, inertia in inertias.items()]
    raise SetupError(f"the angular momentum is not known, since {MASSES_UNKNOWN}")
