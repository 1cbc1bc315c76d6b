"""Reads the motion and the forces of a planar mechanism from the samples of a run."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._constraints.history import ForceHistory
from sphinx_pendulum._constraints.motion import ConstrainedMotion
from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR, Body
from sphinx_pendulum._systems.mechanism.planar.physics.applied import Push, strain
from sphinx_pendulum._systems.mechanism.planar.physics.endings import along
from sphinx_pendulum._systems.mechanism.planar.physics.law import PlanarLaw
from sphinx_pendulum._systems.mechanism.planar.physics.ties import Stretch, Tie
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, Real, Vector, dot, edges, outward


class Strand(NamedTuple):
    """A stretch of a rope, or a rod, with the row that holds it."""

    stretch: Stretch
    tie: Tie
    row: int


class Samples:
    """A planar mechanism at the samples of a run. Each array has a value for each sample."""

    def __init__(
        self, law: PlanarLaw, motion: ConstrainedMotion, times: Array, states: Array
    ) -> None:
        self.law = law
        self.layout = law.layout
        self.times = times
        self.motion = motion
        self._states = states
        self.state = law.state_in(times, states)

    @cached_property
    def history(self) -> ForceHistory:
        """The multipliers, the accelerations and the energies, which take a while to find."""
        return self.motion.along(self.times, self._states)

    def filled(self, value: Real) -> Array:
        """Returns an array, also for a value that never changes."""
        return np.asarray(value + np.zeros(len(self.times)))

    def points(self, value: Vector) -> Points:
        """Returns an array, also for a point or a vector that never changes."""
        return np.asarray(value + np.zeros(len(self.times), dtype=complex))

    def in_space(self, value: Vector) -> Array:
        """Returns a point or a vector as the core takes it, by axis and sample."""
        points = self.points(value)
        return np.array([points.real, points.imag, np.zeros(len(points))])

    def acceleration(self, name: str) -> Points:
        """Returns the acceleration of a body's centre."""
        coordinates = self.law.coordinates
        acceleration = self.points(coordinates.shaking(name, self.times))
        if name in coordinates.of_centres:
            index = coordinates.of_centres[name]
            x, y = self.history.accelerations[index : index + 2]
            acceleration += x + 1j * y
        return acceleration

    def along(self, body: Body) -> Array:
        """Returns a body's place on its surface. Off a track, that is where it last rode."""
        if body.surface == FLOOR:
            return self.filled(self.state.centres[body.name].real)
        if body.surface in self.layout.bodies:
            return self.filled(along(body, self.layout.bodies[body.surface], self.state))
        for row, rail in self.law.rails:
            contact = self.law.contacts[row]
            if contact.body is body and contact.other == body.surface:
                return self.filled(self.state.seats[rail.number].s)
        return self.filled(body.along)

    def tangent(self, body: Body) -> Vector:
        """Returns the direction in which a body's ``along`` grows, or else that of x."""
        return self.layout.tangent(body, self.along(body))

    def turn(self, body: Body) -> Array:
        """Returns how far a body has turned anticlockwise since the start."""
        if body.kind == "block" and body.surface in self.layout.tracks:
            return np.asarray(np.unwrap(np.angle(self.tangent(body) / body.tangent)))
        return self.filled(self.state.turns.get(body.name, 0))

    def outline_point(self, name: str, direction: Vector) -> Points:
        """Returns where a ray from the centre of a block or an incline leaves it.

        For any other body, that is its centre.
        """
        body = self.layout.bodies[name]
        centre = self.points(self.state.centres[name])
        if not body.corners:
            return centre
        own_direction = self.points(direction) * np.exp(-1j * self.turn(body))
        nearness = [
            dot(outward(start, end), own_direction) / dot(outward(start, end), start)
            for start, end in edges(body.corners)
        ]
        return np.asarray(centre + direction / (np.max(nearness, axis=0) + TINY))

    def ends(self, stretch: Stretch) -> tuple[Points, Points]:
        """Returns the places at which a stretch meets its two bodies."""
        direction, _ = stretch.line(self.state)

        def end(name: str, radius: float, sign: int) -> Points:
            if radius:
                return self.points(self.state.centres[name] - 1j * radius * direction)
            return self.outline_point(name, sign * direction)

        return end(stretch.first, stretch.radii[0], 1), end(stretch.second, stretch.radii[1], -1)

    def strands(self) -> Iterator[Strand]:
        """Yields each stretch of each rope, and then each rod."""
        for row, tie in enumerate(self.law.ties, len(self.law.contacts)):
            for stretch in tie.stretches:
                yield Strand(stretch, tie, row)

    def friction_rows(self) -> dict[int, int]:
        """Returns the row of each friction, by the row of its contact."""
        first = self.law.constraint_count
        return {contact: row for row, contact in enumerate(self.law.rubbing, first)}

    def pushes(self) -> dict[str, Push]:
        """Returns the pushes by the names of their variables: ``a.push``, ``a.push2`` and so on."""
        by_name: dict[str, Push] = {}
        for push in self.law.pushes:
            count = 1 + sum(other.target == push.target for other in by_name.values())
            by_name[f"{push.target}.push{count if count > 1 else ''}"] = push
        return by_name

    def kinetic_energy(self, body: Body) -> Array:
        """Returns the energy of a body's motion, with that of its spin."""
        velocity = self.state.velocities[body.name]
        spin = self.state.spins.get(body.name, 0)
        return self.filled(body.mass * dot(velocity, velocity) + body.inertia * spin**2) / 2

    def weight_energy(self, body: Body) -> Array:
        """Returns the potential energy of a body above the place at which it starts."""
        rise = (self.state.centres[body.name] - body.centre).imag
        return self.filled(body.mass * self.law.setup.g * rise)

    def elastic_energy(self) -> Array:
        """Returns the energy in all springs and strings."""
        return self.filled(sum(strain(link, self.state).energy for link in self.law.elastic_links))
