"""Finds the masses of the parts, as far as the law vouches for them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import (
    TOLERANCE,
    Kinematics,
    Point,
    agree,
)
from sphinx_pendulum._systems.dynamics.physics.tops import TopMotion
from sphinx_pendulum._systems.dynamics.ways.by_parts import moment_of_inertia
from sphinx_pendulum._systems.dynamics.ways.lagrange_way import LagrangeWay


@dataclass(frozen=True, eq=False)
class Inertia:
    """A part's mass, and its moment of inertia over the square of its size, at each sample."""

    mass: Array
    turning: Array

    def times(self, acceleration: Array) -> Array:
        """Returns the wrench that gives the part that acceleration."""
        inertias = np.column_stack([self.mass, self.mass, self.mass, self.turning])
        return acceleration * inertias

    def mass_matrix(self, part: Point) -> Array:
        """Returns the part's share of the law's mass matrix."""
        weighted = self.times(np.ones((1, 4)))[..., None] * part.jacobian
        return np.asarray(part.jacobian.transpose(0, 2, 1) @ weighted)


def inertias_of(kinematics: Kinematics) -> dict[Point, Inertia]:
    """Returns the inertia of each part, or nothing if that is not certain.

    Beside equations, each part needs its key ``m``. Beside a Lagrangian, the masses must give its
    kinetic energy. They are those of the keys, or else parameters that the Lagrangian plainly uses.
    """
    way = kinematics.values.physics.way
    typed = {part: _typed(kinematics, part) for part in kinematics.parts}
    if way.parts_act or not typed:
        return typed
    if not isinstance(way, LagrangeWay):
        return typed if all(part.part.has("m") for part in typed) else {}
    matrix = kinematics.values.mass_matrix().transpose(2, 0, 1)
    of_tops = sum(_turning_matrix(kinematics, part) for part in typed if part.part.is_top)
    for inertias in (typed, _fitted(kinematics, matrix - of_tops)):
        shares = [inertia.mass_matrix(part) for part, inertia in inertias.items()]
        if shares and agree(np.sum(shares, axis=0) + of_tops, matrix):
            return inertias
    return {}


def _turning_matrix(kinematics: Kinematics, top: Point) -> Array:
    """Returns the share that a top's turning about its centre has in the law's mass matrix."""
    motion = TopMotion(kinematics.values, top.part)
    across, along = np.sqrt(motion.inertias)
    columns = []
    for name in kinematics.coordinates:
        slopes = kinematics.slopes(motion.formulas, Name(name))
        transverse, axial = motion.angular_velocity(slopes.T)
        columns.append([*(across * transverse), along * axial])
    return np.asarray(np.einsum("iat,jat->tij", columns, columns))


def _typed(kinematics: Kinematics, part: Point) -> Inertia:
    mass = kinematics.values.over_time(part.part.tree("m", 1))
    if not part.turns:
        return Inertia(mass, 0 * mass)
    return Inertia(mass, kinematics.values.over_time(moment_of_inertia(part.part)) / part.size**2)


def _fitted(kinematics: Kinematics, matrix: Array) -> dict[Point, Inertia]:
    """Returns the only constant masses that fit a mass matrix best, if each is a parameter.

    A body is taken to be uniform.
    """
    per_mass = {}
    for part in kinematics.parts:
        typed = _typed(kinematics, part)
        per_mass[part] = Inertia(np.ones(kinematics.count), typed.turning / typed.mass)
    columns = np.column_stack([each.mass_matrix(part).ravel() for part, each in per_mass.items()])
    masses, _, rank, _ = np.linalg.lstsq(columns, matrix.ravel(), rcond=TOLERANCE)
    physics = kinematics.values.physics
    used = physics.way.names_in_law & physics.law.parameters.keys()
    parameters = np.array([physics.constants[name] for name in used])
    is_parameter = np.isclose(masses[:, None], parameters, rtol=TOLERANCE, atol=0).any(axis=1)
    if rank < len(masses) or not is_parameter.all() or masses.min() <= 0:
        return {}
    return {
        part: Inertia(mass * each.mass, mass * each.turning)
        for (part, each), mass in zip(per_mass.items(), masses, strict=True)
    }
