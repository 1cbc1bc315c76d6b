"""Looks at a motion: straight on if it is flat, or else in perspective over a grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.place import Place

OBLIQUE = (math.radians(30), math.radians(22))
"""The azimuth and elevation from which a motion in space is seen by default."""

_X, _Y, _Z = range(3)
_ANGLES_ALONG = {_Z: (0.0, 0.0), _X: (math.pi / 2, 0.0), _Y: (0.0, math.pi / 2)}
"""The azimuth and elevation that look along each axis, in order of preference."""
_DISTANCE = 2.6
"""The distance from the eye to the middle of the motion, in diagonals of the motion."""
_FAR_DISTANCE = 1e5
"""The same distance for a view that must have no perspective to speak of."""
_GRID_CELLS = 6
"""The number of cells along each side of the grid on the ground."""


@dataclass(frozen=True, eq=False)
class Camera:
    """Projects places onto the plane of the picture, as x + iy in metres."""

    axes: Array
    """Its rows are the unit vectors that point right, up, and towards the eye."""
    middle: Array
    """The point that the camera looks at. For a flat view it is the origin."""
    distance: float = math.inf
    """The distance from the eye to that point. It is infinite for a flat view."""
    ground: float = 0
    """The height of the grid, on which shadows fall."""
    grid_size: float = 0
    """The length of the grid's sides."""

    @property
    def is_flat(self) -> bool:
        """Whether the motion lies in one plane, which is seen straight on and to scale."""
        return math.isinf(self.distance)

    def magnification(self, place: Place) -> Array:
        """Returns how many times larger a thing looks at that place than at the middle."""
        return self._magnification(place.columns - self.middle[:, None])

    def project(self, place: Place) -> Points:
        """Returns where the place is seen, indexed as its coordinates are."""
        if self._is_front_view:
            return place.xy
        offsets = place.columns - self.middle[:, None]
        seen = self.project_vectors(offsets)
        if not self.is_flat:
            seen = seen * self._magnification(offsets)
        return seen.reshape(place.xyz.shape[1:])

    def project_vectors(self, vectors: Array) -> Points:
        """Returns how vectors, with a row for each axis, would look at the middle."""
        right, up, _ = self.axes
        return np.asarray(right @ vectors + 1j * (up @ vectors))

    def shadow(self, place: Place) -> Points:
        """Returns where the point of the ground under that place is seen."""
        on_ground = place.xyz.copy()
        on_ground[_Y] = self.ground
        return self.project(Place(on_ground))

    def grid(self) -> Points:
        """Returns where the two ends of each line on the ground are seen."""
        half = self.grid_size / 2
        centre = np.array([self.middle[_X], self.ground, self.middle[_Z]])
        ticks = np.linspace(-half, half, _GRID_CELLS + 1)
        along_z = np.array([[[x, x], [0, 0], [-half, half]] for x in ticks])
        along_x = along_z[:, ::-1]
        ends = centre[:, None] + np.concatenate([along_z, along_x])
        return self.project(Place(ends.swapaxes(0, 1)))

    @cached_property
    def _is_front_view(self) -> bool:
        """Whether it sees x and y as they are, which is the usual case and needs no arithmetic."""
        return self.is_flat and np.array_equal(self.axes, np.eye(3))

    def _magnification(self, offsets: Array) -> Array:
        towards_eye = self.axes[2] @ offsets
        return np.asarray(1 / (1 - towards_eye / self.distance))


FRONT = Camera(np.eye(3), np.zeros(3))
"""The camera of a drawing that is made in the x–y plane and gives nothing to aim at."""


def aim(
    places: Sequence[Place],
    angles: tuple[float, float] | None,
    floor: float | None,
    radius: float,
    has_perspective: bool = True,
) -> Camera:
    """Returns a camera that sees balls of up to ``radius`` at all the ``places``.

    ``angles`` are the azimuth and elevation that the author chose, and ``floor`` is its height.
    """
    lowest = np.min([place.columns.min(axis=1) for place in places], axis=0)
    highest = np.max([place.columns.max(axis=1) for place in places], axis=0)
    extent: Array = np.asarray(highest - lowest)
    middle = (lowest + highest) / 2
    diagonal = float(np.linalg.norm(extent)) + 2 * radius or 1.0

    if not angles:
        for axis, angles_along in _ANGLES_ALONG.items():
            is_thin = extent[axis] < 1e-9 * diagonal
            # A floor cannot be seen from straight above.
            hides_floor = axis == _Y and floor is not None
            if is_thin and not hides_floor:
                return Camera(_axes(*angles_along).round(), np.zeros(3))

    ground = lowest[_Y] - radius - 0.12 * diagonal if floor is None else floor
    grid_size = 1.1 * max(extent[_X], extent[_Z], 0.3 * diagonal) + 2 * radius
    diagonals_away = _DISTANCE if has_perspective else _FAR_DISTANCE
    distance = diagonals_away * max(diagonal, 2 * (middle[_Y] - ground))
    return Camera(_axes(*(angles or OBLIQUE)), middle, distance, ground, grid_size)


def _axes(azimuth: float, elevation: float) -> Array:
    """Returns the unit vectors that point right, up, and towards an eye in that direction."""
    right = np.array([math.cos(azimuth), 0, -math.sin(azimuth)])
    level = np.array([math.sin(azimuth), 0, math.cos(azimuth)])
    eye = math.cos(elevation) * level + [0, math.sin(elevation), 0]
    return np.array([right, np.cross(eye, right), eye])
