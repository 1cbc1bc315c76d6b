"""Tells the core of the forces on each part of a planar mechanism."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.forces import FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.labels import slope_symbols
from sphinx_pendulum._systems.mechanism.planar.layout import Body
from sphinx_pendulum._systems.mechanism.planar.physics.forces import all_forces
from sphinx_pendulum._systems.mechanism.planar.physics.model import samples_of
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples


def free_bodies(result: Result[Setup]) -> list[FreeBody]:
    """Returns each body that has a mass, and each hanging pulley, with the forces on it."""
    samples = samples_of(result)
    forces = all_forces(samples)
    return [
        FreeBody(
            name=name,
            mass=body.mass,
            centre=samples.in_space(samples.state.centres[name]),
            acceleration=samples.in_space(samples.acceleration(name)),
            forces=[force for target, force in forces if target == name],
            axis_angle=_axis_angle(samples, body),
            slope_symbol=_slope_symbol(samples, body),
            label=body.part.label,
            symbol=_mass_symbol(samples, body),
        )
        for name, body in samples.layout.bodies.items()
        if body.mass or (body.kind == "pulley" and body.moves and not body.surface)
    ]


def _mass_symbol(samples: Samples, body: Body) -> str:
    """Returns M for the only heavy pulley or wedge, so that the other masses count from 1."""
    bodies = samples.layout.bodies.values()
    apparatus = [each for each in bodies if each.mass and each.kind in ("pulley", "incline")]
    is_taken = any(each.part.label.strip("$") == "M" for each in bodies)
    return "$M$" if apparatus == [body] and not is_taken else ""


def _axis_angle(samples: Samples, body: Body) -> Array | float:
    """Returns the direction in which a body's ``along`` grows."""
    angle = np.angle(samples.tangent(body))
    return np.unwrap(angle) if np.ndim(angle) else float(angle)


def _slope_symbol(samples: Samples, body: Body) -> str:
    """Returns the symbol of the slope on which a body lies, or "" if it lies on none."""
    bodies = samples.layout.bodies
    symbols = slope_symbols(samples.layout)
    while body.surface in bodies and body.kind != "pulley":
        body = bodies[body.surface]
        if body.name in symbols:
            return symbols[body.name]
    return ""
