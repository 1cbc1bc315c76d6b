"""Relates the solver's coordinates to the motion of each body.

A free body has x and y. A wheel or a heavy pulley also has the angle through which it has turned.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._systems.mechanism.planar.layout import Layout
from sphinx_pendulum._systems.mechanism.planar.physics.surfaces import Seat
from sphinx_pendulum._systems.mechanism.planar.plane import Real, Vector, as_vector

_NO_EXTRAS = np.zeros(1)


class Shake(NamedTuple):
    """The motion amplitude · sin(frequency · t) of an anchor."""

    amplitude: complex
    frequency: float


@dataclass(frozen=True, eq=False)
class State:
    """The motion of the parts at an instant or at a batch of them, by the parts' names.

    The centre of a track or a barrier is the origin. What is fixed has no array, even in a batch.
    """

    time: Real
    centres: dict[str, Vector]
    velocities: dict[str, Vector]
    turns: dict[str, Real]
    """The angle through which each spinning body has turned."""
    spins: dict[str, Real]
    """The rate of that angle."""
    seats: Sequence[Seat]
    """The seat of each contact with a track. Their numbers are the first of the solver's extras."""
    stage: Real
    """How often the pushes have switched so far. That is the last extra."""


class Coordinates:
    """The index of each body's coordinates, and their inertias."""

    def __init__(self, layout: Layout) -> None:
        bodies = layout.bodies
        self.owners = {name: body.carrier or name for name, body in bodies.items() if body.moves}
        """For each body that moves, the free body whose coordinates it has."""
        self.of_centres = {body.name: 2 * index for index, body in enumerate(layout.free_bodies)}
        """The index of the x of each body that moves. Its y follows."""
        spinning = [body for body in bodies.values() if body.inertia]
        first_turn = 2 * len(self.of_centres)
        self.of_turns = {body.name: first_turn + index for index, body in enumerate(spinning)}
        self.count = first_turn + len(spinning)
        self.of_centres = {name: self.of_centres[owner] for name, owner in self.owners.items()}
        self.inertias = np.zeros(self.count)
        self.start = np.zeros(self.count)
        for name, index in self.of_centres.items():
            self.inertias[index : index + 2] += bodies[name].mass
            origin = bodies[self.owners[name]].centre
            self.start[index : index + 2] = (origin.real, origin.imag)
        for name, index in self.of_turns.items():
            self.inertias[index] = bodies[name].inertia
        self.shakes = {
            name: Shake(as_vector(body.part.constants["shake"]), body.part.constants["frequency"])
            for name, body in bodies.items()
            if body.part.has("shake")
        }
        self._offsets = {
            name: bodies[name].centre - bodies[owner].centre for name, owner in self.owners.items()
        }
        at_origin = [*layout.tracks, *(barrier.name for barrier in layout.barriers)]
        self._centres = dict.fromkeys(at_origin, 0j) | {
            name: body.centre for name, body in bodies.items()
        }
        self._at_rest = dict.fromkeys(self._centres, 0j)

    def state(
        self, time: Real, positions: Array, velocities: Array, extras: Array = _NO_EXTRAS
    ) -> State:
        """Returns the motion of the parts. Without ``extras``, it has no seats."""
        places = _rows(positions)
        rates = _rows(velocities)
        centres = self._centres.copy()
        speeds = self._at_rest.copy()
        for name, index in self.of_centres.items():
            centres[name] = places[index] + 1j * places[index + 1] + self._offsets[name]
            speeds[name] = rates[index] + 1j * rates[index + 1]
        for name, (amplitude, frequency) in self.shakes.items():
            centres[name] = centres[name] + amplitude * np.sin(frequency * time)
            speeds[name] = speeds[name] + amplitude * frequency * np.cos(frequency * time)
        turns = {name: places[index] for name, index in self.of_turns.items()}
        spins = {name: rates[index] for name, index in self.of_turns.items()}
        *numbers, stage = _rows(extras)
        seats = list(map(Seat, numbers[::2], numbers[1::2]))
        return State(time, centres, speeds, turns, spins, seats, stage)

    def shaking(self, name: str, time: Real) -> Vector:
        """Returns the acceleration that shaking gives a part, which is 0 for most."""
        if name not in self.shakes:
            return 0j
        amplitude, frequency = self.shakes[name]
        return -amplitude * frequency**2 * np.sin(frequency * time)

    def add(self, components: Array, name: str, vector: Vector) -> None:
        """Adds a vector that acts on a body to an array with a row for each coordinate."""
        index = self.of_centres.get(name)
        if index is not None:
            components[index] += vector.real
            components[index + 1] += vector.imag


def _rows(values: Array) -> list[Real]:
    """Returns the rows of a batch, or else plain floats, whose arithmetic is faster."""
    return list(values) if values.ndim > 1 else list(values.tolist())
