"""Looks at a motion in space: straight on if it is flat, or else in perspective over a grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.tracks import Array

OBLIQUE = (math.radians(30), math.radians(22))
_ALONG = {2: (0.0, 0.0), 0: (math.pi / 2, 0.0), 1: (0.0, math.pi / 2)}
"""The azimuth and elevation that look along z, x and y."""
_DISTANCE = 2.6
"""From the eye to the middle, in diagonals of the motion."""
_GRID_CELLS = 6


@dataclass(frozen=True, eq=False)
class Camera:
    """Projects positions, whose last index but one is x, y, z, to metres in the picture."""

    axes: Array
    """Rows: right, up, and towards the eye."""
    middle: Array
    distance: float = math.inf
    """Infinite for a flat view."""
    ground: float = 0
    """The height of the grid, on which shadows fall."""
    grid_size: float = 0

    @property
    def is_flat(self) -> bool:
        return math.isinf(self.distance)

    def nearness(self, positions: Array) -> Array:
        """How much larger things look there."""
        towards = self.axes[2] @ (positions - self.middle[:, None])
        return np.asarray(1 / (1 - towards / self.distance))

    def project(self, positions: Array) -> Points:
        across, up = (axis @ (positions - self.middle[:, None]) for axis in self.axes[:2])
        plane = across + 1j * up
        return np.asarray(plane if self.is_flat else plane * self.nearness(positions))

    def direction(self, vectors: Array) -> Points:
        """As they would look at the middle."""
        return np.asarray(self.axes[0] @ vectors + 1j * (self.axes[1] @ vectors))

    def shadows(self, positions: Array) -> Points:
        flattened = positions.copy()
        flattened[..., 1, :] = self.ground
        return self.project(flattened)

    def grid(self) -> Points:
        """The two ends of each line on the ground."""
        half, centre = self.grid_size / 2, np.array([self.middle[0], self.ground, self.middle[2]])
        ticks = np.linspace(-half, half, _GRID_CELLS + 1)
        along_z = np.array([[[x, x], [0, 0], [-half, half]] for x in ticks])
        return self.project(centre[:, None] + np.concatenate([along_z, along_z[:, ::-1]]))


FRONT = Camera(np.eye(3), np.zeros(3))


def aim(
    paths: Sequence[Array],
    angles: tuple[float, float] | None,
    floor: float | None,
    radius: float,
    is_far: bool = False,
) -> Camera:
    """A camera that sees all ``paths`` of balls up to ``radius``. A far one has no perspective."""
    lowest = np.min([path.min(axis=1) for path in paths], axis=0)
    highest = np.max([path.max(axis=1) for path in paths], axis=0)
    extent: Array = np.asarray(highest - lowest)
    middle, diagonal = (lowest + highest) / 2, float(np.linalg.norm(extent)) + 2 * radius or 1.0
    # A floor cannot be seen from straight above.
    thin = [a for a in _ALONG if extent[a] < 1e-9 * diagonal and (a != 1 or floor is None)]
    if thin and not angles:
        return Camera(_axes(*_ALONG[thin[0]]).round(), np.zeros(3))
    ground = lowest[1] - radius - 0.12 * diagonal if floor is None else floor
    size = 1.1 * max(extent[0], extent[2], 0.3 * diagonal) + 2 * radius
    distance = (1e5 if is_far else _DISTANCE) * max(diagonal, 2 * (middle[1] - ground))
    return Camera(_axes(*(angles or OBLIQUE)), middle, distance, ground, size)


def _axes(azimuth: float, elevation: float) -> Array:
    right = np.array([math.cos(azimuth), 0, -math.sin(azimuth)])
    level = np.array([math.sin(azimuth), 0, math.cos(azimuth)])
    eye = math.cos(elevation) * level + [0, math.sin(elevation), 0]
    return np.array([right, np.cross(eye, right), eye])
