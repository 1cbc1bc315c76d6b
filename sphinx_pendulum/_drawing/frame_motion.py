"""How a frame of reference moves in the lab, and how places and vectors look from it.

A vector is indexed by axis and sample. With the origin R and the angle φ of the frame, the place r
of the lab is seen at r − R, turned by −φ about z.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.place import Place


@dataclass(frozen=True, eq=False)
class FrameMotion:
    """A frame whose origin may move in any way, and which may turn steadily about z."""

    times: Array
    origin: Array
    velocity: Array
    """That of the origin, in the lab."""
    acceleration: Array
    """That of the origin, in the lab."""
    angle: Array
    """How far its axes have turned anticlockwise at each sample, in radians."""
    rate: float = 0
    """How fast they turn, in radians for each unit of time."""

    @property
    def is_lab(self) -> bool:
        """Whether it coincides with the lab throughout."""
        return not self.rate and not self.origin.any()

    def at_times(self, times: Array) -> FrameMotion:
        """Returns the same motion, sampled at other times."""
        if np.array_equal(times, self.times):
            return self

        def resampled(vector: Array) -> Array:
            return np.array([np.interp(times, self.times, row) for row in vector])

        return FrameMotion(
            times,
            resampled(self.origin),
            resampled(self.velocity),
            resampled(self.acceleration),
            np.interp(times, self.times, self.angle),
            self.rate,
        )

    def turned(self, vector: Array) -> Array:
        """Returns the components that a vector of the lab has along the frame's axes."""
        if not self.rate:
            return vector
        x, y, z = vector
        in_plane = (x + 1j * y) * np.exp(-1j * self.angle)
        return np.array(np.broadcast_arrays(in_plane.real, in_plane.imag, z))

    def place(self, in_lab: Place) -> Place:
        """Returns the place in the frame's coordinates."""
        origin = self.origin if in_lab.xyz.ndim == 2 else self.origin[:, None]
        return Place(self.turned(in_lab.xyz - origin))

    def velocity_of(self, position: Array, velocity: Array) -> Array:
        """Returns v′ = v − V − Ω × r′ for a point with that position and velocity in the lab."""
        seen_at = self.turned(position - self.origin)
        return self.turned(velocity - self.velocity) - self._omega_cross(seen_at)

    def inertial_accelerations(self, position: Array, velocity: Array) -> dict[str, Array]:
        """Returns what the frame adds to the acceleration of such a point, by the kind of force.

        These are −A, −Ω × (Ω × r′) and −2 Ω × v′.
        """
        seen_at = self.turned(position - self.origin)
        return {
            "translational": -self.turned(self.acceleration),
            "centrifugal": -self._omega_cross(self._omega_cross(seen_at)),
            "coriolis": -2 * self._omega_cross(self.velocity_of(position, velocity)),
        }

    def acceleration_of(self, position: Array, velocity: Array, acceleration: Array) -> Array:
        """Returns the acceleration that the frame sees for a point which moves so in the lab."""
        added = self.inertial_accelerations(position, velocity)
        return np.asarray(sum(added.values(), self.turned(acceleration)))

    def _omega_cross(self, vector: Array) -> Array:
        """Returns Ω × vector."""
        x, y, z = vector
        return np.array([-self.rate * y, self.rate * x, np.zeros_like(z)])
