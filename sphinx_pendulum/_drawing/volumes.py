"""The room that a solid body fills, which tells what the body hides and what lies in front of it.

Points are in metres, indexed by axis, point and sample. ``eye`` is the unit vector towards a
reader who is so far away that all lines of sight are parallel.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points

_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Cylinder:
    """A disc or a round bar."""

    centre: Array
    """Its middle, indexed by axis and sample."""
    axis: Array
    """The unit vector along it, indexed in the same way."""
    radius: float
    half_length: float

    @property
    def reach(self) -> float:
        """The radius of a ball around the centre that holds it."""
        return float(np.hypot(self.radius, self.half_length))

    def way_to_surface(self, points: Array, eye: Array) -> Array:
        """Returns how much nearer than each point its visible surface is, or NaN beside it."""
        along, across = self._split(points - self.centre[:, None])
        eye_along, eye_across = self._split(eye[:, None, None])
        eye_along = np.where(np.abs(eye_along) < _TINY, _TINY, eye_along)
        between_faces = -along / eye_along
        half_between = self.half_length / np.abs(eye_along)

        slant = np.maximum((eye_across**2).sum(axis=0), _TINY**2)
        closest = -(across * eye_across).sum(axis=0) / slant
        room = self.radius**2 - ((across + closest * eye_across) ** 2).sum(axis=0)
        half_chord = np.sqrt(np.maximum(room, 0) / slant)

        nearest = np.minimum(between_faces + half_between, closest + half_chord)
        furthest = np.maximum(between_faces - half_between, closest - half_chord)
        return np.where((room >= 0) & (nearest >= furthest), nearest, np.nan)

    def is_behind(self, points: Array, eye: Array) -> Flags:
        """Returns whether a small ball at each point would cover it, were they seen to overlap."""
        along, across = self._split(points - self.centre[:, None])
        beyond_face = along - along.clip(-self.half_length, self.half_length)
        distance = np.linalg.norm(across, axis=0)
        beyond_rim = 1 - self.radius / np.maximum(distance, self.radius)
        outwards = beyond_face * self.axis[:, None] + beyond_rim * across
        return np.asarray(np.tensordot(eye, outwards, 1) >= -1e-6 * self.reach)

    def _split(self, vectors: Array) -> tuple[Array, Array]:
        """Returns each vector's component along the axis, and the rest of the vector."""
        axis = self.axis[:, None]
        along = (vectors * axis).sum(axis=0)
        return along, vectors - along * axis


@dataclass(frozen=True, eq=False)
class Plate:
    """A convex polygon that is parallel to the x–y plane."""

    centre: Array
    """A point in its plane, indexed by axis and sample."""
    corners: Points
    """Its corners as x + iy, indexed by corner and sample. The last is the first again."""

    @property
    def reach(self) -> float:
        """The radius of a ball around the centre that holds it."""
        return float(np.abs(self.corners - self.centre[0] - 1j * self.centre[1]).max())

    def way_to_surface(self, points: Array, eye: Array) -> Array:
        """Returns how much nearer than each point it is, or NaN beside it."""
        way = (self.centre[2] - points[2]) / (eye[2] or _TINY)
        crossing = points[0] + 1j * points[1] + way * complex(eye[0], eye[1])
        edges = np.diff(self.corners, axis=0)[:, None]
        sides = ((crossing - self.corners[:-1, None]) * edges.conj()).imag
        return np.where((sides >= 0).all(axis=0) | (sides <= 0).all(axis=0), way, np.nan)

    def is_behind(self, points: Array, eye: Array) -> Flags:
        """Returns whether a small ball at each point would cover it, were they seen to overlap."""
        return np.asarray((points[2] - self.centre[2]) * eye[2] >= -1e-6 * self.reach)


Volume = Cylinder | Plate
