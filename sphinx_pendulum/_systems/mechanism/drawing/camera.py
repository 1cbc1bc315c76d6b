"""Looks at a mechanism: straight on if it is flat, or else in perspective over a ground grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import FOOTER, PANEL, Frame, frame_around
from sphinx_pendulum._scene.parts import hatching
from sphinx_pendulum._scene.shapes import Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.system import Case

_OBLIQUE = (math.radians(30), math.radians(22))
_ALONG = {2: (0.0, 0.0), 0: (math.pi / 2, 0.0), 1: (0.0, math.pi / 2)}
"""The azimuth and elevation that look along z, x and y."""
_METRES = Frame(1, 0)
_DISTANCE = 2.6
"""From the eye to the middle, in diagonals of the motion."""
_GRID_CELLS = 6
_MARGIN = 24
_LOWEST_PANEL = 170


@dataclass(frozen=True, eq=False)
class Camera:
    axes: Array
    """Rows: right, up, and towards the eye."""
    middle: Array
    distance: float
    """Infinite for a flat view."""
    ground: float | None
    frame: Frame = _METRES
    height: float = 0

    @property
    def is_flat(self) -> bool:
        return math.isinf(self.distance)

    @property
    def floor_line(self) -> float | None:
        """Its y in the picture, if a floor is seen edge on."""
        if not self.is_flat or self.ground is None:
            return None
        return float(self.shadows(self.middle[:, None])[0].imag)

    def nearness(self, positions: Array) -> Array:
        """How much larger things look there. The last index but one of ``positions`` is x, y, z."""
        return 1 / (1 - self.axes[2] @ (positions - self.middle[:, None]) / self.distance)  # type: ignore[no-any-return]

    def project(self, positions: Array) -> Points:
        plane = (self.axes[0] + 1j * self.axes[1]) @ (positions - self.middle[:, None])
        return self.frame(plane * self.nearness(positions))  # type: ignore[no-any-return]

    def shadows(self, positions: Array) -> Points:
        flattened = positions.copy()
        flattened[..., 1, :] = self.ground
        return self.project(flattened)


def set_up(
    cases: Sequence[Case[Setup]], angles: tuple[float, float] | None
) -> tuple[Camera, list[Shape]]:
    """A camera that holds all ``cases``, and the ground or the floor as it sees them."""
    camera, grid = _aim(cases, angles)
    camera = _fitted(camera, cases, grid)
    if not camera.is_flat:
        return camera, [Lines(list(camera.project(grid)), Style("ground"))]
    y = camera.floor_line
    return camera, [] if y is None else [hatching(complex(8, y), complex(PANEL - 4, y))]


def _aim(cases: Sequence[Case[Setup]], angles: tuple[float, float] | None) -> tuple[Camera, Array]:
    """A camera that projects to metres, and the lines of the ground grid."""
    motions = [case.run.series["positions"] for case in cases]
    assemblies = [case.setup.assembly for case in cases]
    lowest = np.min([motion.min(axis=(0, 2)) for motion in motions], axis=0)
    highest = np.max([motion.max(axis=(0, 2)) for motion in motions], axis=0)
    extent: Array = np.asarray(highest - lowest)
    middle = (lowest + highest) / 2
    floor = min((one.floor for one in assemblies if one.floor is not None), default=None)
    diagonal = max(float(np.linalg.norm(extent)), *(one.size for one in assemblies))
    # A floor cannot be seen from straight above.
    thin = [a for a in _ALONG if extent[a] < 1e-9 * diagonal and (a != 1 or floor is None)]
    if thin and not angles:
        return Camera(_axes(*_ALONG[thin[0]]), middle, math.inf, floor), np.empty((0, 3, 2))
    biggest = max(one.points["radius"].max() for one in assemblies)
    ground = lowest[1] - biggest - 0.12 * diagonal if floor is None else floor
    half = 0.55 * max(extent[0], extent[2], 0.3 * diagonal) + biggest
    distance = _DISTANCE * max(diagonal, 2 * (middle[1] - ground))
    camera = Camera(_axes(*(angles or _OBLIQUE)), middle, distance, ground)
    return camera, _grid(np.array([middle[0], ground, middle[2]]), half)


def _axes(azimuth: float, elevation: float) -> Array:
    right = np.array([math.cos(azimuth), 0, -math.sin(azimuth)])
    level = np.array([math.sin(azimuth), 0, math.cos(azimuth)])
    eye = math.cos(elevation) * level + [0, math.sin(elevation), 0]
    return np.array([right, np.cross(eye, right), eye])


def _fitted(camera: Camera, cases: Sequence[Case[Setup]], grid: Array) -> Camera:
    """With the frame and the height that hold all it sees."""
    seen: list[Points] = [camera.project(grid).ravel()]
    for case in cases:
        motion = case.run.series["positions"]
        places = camera.project(motion)
        reach = case.setup.assembly.points["radius"] * camera.nearness(motion)
        low = complex((places.real - reach).min(), (places.imag - reach).min())
        high = complex((places.real + reach).max(), (places.imag + reach).max())
        seen.append(np.array([low, high]))
    if camera.is_flat and camera.ground is not None:
        seen.append(camera.shadows(camera.middle[:, None]))
    points = np.conj(np.concatenate(seen))  # back to y up
    aspect = np.ptp(points.imag) / max(np.ptp(points.real), 1e-300)
    wanted = round(aspect * (PANEL - 2 * _MARGIN) + 2 * _MARGIN)
    height = float(min(max(wanted, _LOWEST_PANEL), PANEL - FOOTER))
    return replace(camera, frame=frame_around(points, PANEL, height, _MARGIN), height=height)


def _grid(centre: Array, half: float) -> Array:
    """Indexed by line, then x, y, z, then end."""
    ticks = np.linspace(-half, half, _GRID_CELLS + 1)
    along_z = np.array([[[x, x], [0, 0], [-half, half]] for x in ticks])
    return np.asarray(centre[:, None] + np.concatenate([along_z, along_z[:, ::-1]]))
