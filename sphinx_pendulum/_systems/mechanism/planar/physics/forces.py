"""Tells the core of the forces on each part of a planar mechanism."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._model.forces import Force, FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.trajectory import Array
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.layout import Body
from sphinx_pendulum._systems.mechanism.planar.physics.loads import Load, all_loads
from sphinx_pendulum._systems.mechanism.planar.physics.model import samples_of
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples
from sphinx_pendulum._systems.mechanism.planar.pose_records import Points


def free_bodies(result: Result[Setup]) -> list[FreeBody]:
    """Returns each body that has a mass, and each hanging pulley, with the forces on it."""
    samples = samples_of(result)
    loads = all_loads(samples)
    return [
        FreeBody(
            name=name,
            mass=body.mass,
            centre=_in_space(samples.points(samples.state.centres[name])),
            acceleration=_in_space(samples.acceleration(name)),
            forces=[_force(samples, load) for load in loads if load.target == name],
            axis_angle=_axis_angle(samples, body),
            slope_symbol=_slope_symbol(samples, body),
            label=body.part.label,
            symbol=_mass_symbol(samples, body),
        )
        for name, body in samples.layout.bodies.items()
        if body.mass or (body.kind == "pulley" and body.moves and not body.surface)
    ]


def _in_space(points: Points) -> Array:
    return np.array([points.real, points.imag, np.zeros(len(points))])


def _force(samples: Samples, load: Load) -> Force:
    is_shared = np.asarray(samples.history.is_shared[[*load.rows]].any(axis=0))
    return Force(
        name=load.name,
        kind=load.kind,
        vector=_in_space(load.vector),
        at=_in_space(load.at),
        source=load.source,
        is_shared=is_shared,
        also_known_as=load.also_known_as,
    )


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
    slopes = [name for name, each in bodies.items() if each.kind == "incline" and each.angle]
    while body.surface in bodies and body.kind != "pulley":
        body = bodies[body.surface]
        if body.name in slopes:
            return rf"$\theta_{{{slopes.index(body.name) + 1}}}$" if slopes[1:] else r"$\theta$"
    return ""
