"""Looks at a mechanism: straight on if it is flat, or else in perspective over a ground grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import FOOTER, PANEL, Frame, frame_around
from sphinx_pendulum._scene.parts import hatching
from sphinx_pendulum._scene.shapes import Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.system import Case

_OBLIQUE = (math.radians(30), math.radians(22))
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
    frame: Frame
    height: float

    @property
    def is_flat(self) -> bool:
        return math.isinf(self.distance)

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
    motions = [case.run.series["positions"] for case in cases]
    radii = [case.setup.assembly.points["radius"] for case in cases]
    lowest = np.min([motion.min(axis=(0, 2)) for motion in motions], axis=0)
    highest = np.max([motion.max(axis=(0, 2)) for motion in motions], axis=0)
    floor = min((f for case in cases if (f := case.setup.assembly.floor) is not None), default=None)
    diagonal = max(
        float(np.linalg.norm(highest - lowest)), *(case.setup.assembly.size for case in cases)
    )
    thin = np.asarray(highest - lowest < 1e-9 * diagonal)
    straight = {2: (0.0, 0.0), 0: (math.pi / 2, 0.0)} | (
        {1: (0.0, math.pi / 2)} if floor is None else {}
    )
    flat = None if angles else next((view for axis, view in straight.items() if thin[axis]), None)
    azimuth, elevation = angles or flat or _OBLIQUE
    right = np.array([math.cos(azimuth), 0, -math.sin(azimuth)])
    level = np.array([math.sin(azimuth), 0, math.cos(azimuth)])
    eye = math.cos(elevation) * level + [0, math.sin(elevation), 0]
    middle, ground = (lowest + highest) / 2, floor
    grid: Array = np.empty((0, 3, 2))
    if not flat:
        biggest = max(radius.max() for radius in radii)
        ground = lowest[1] - biggest - 0.12 * diagonal if floor is None else floor
        half = 0.55 * max(highest[0] - lowest[0], highest[2] - lowest[2], 0.3 * diagonal) + biggest
        grid = _grid(np.array([middle[0], ground, middle[2]]), half)
        diagonal = max(diagonal, 2 * (middle[1] - ground))
    distance = math.inf if flat else _DISTANCE * diagonal
    camera = Camera(
        np.array([right, np.cross(eye, right), eye]), middle, distance, ground, Frame(1, 0), 0
    )

    # With this frame, projections are in metres, and y runs down.
    seen: list[Points] = [camera.project(grid).ravel()]
    for motion, radius in zip(motions, radii, strict=True):
        places, reach = camera.project(motion), radius * camera.nearness(motion)
        low = complex((places.real - reach).min(), (places.imag - reach).min())
        high = complex((places.real + reach).max(), (places.imag + reach).max())
        seen.append(np.array([low, high]))
    if flat and floor is not None:
        seen.append(camera.project(np.array([[middle[0]], [floor], [middle[2]]])))
    points = np.conj(np.concatenate(seen))
    aspect = np.ptp(points.imag) / max(np.ptp(points.real), 1e-300)
    height = float(
        np.clip(round(aspect * (PANEL - 2 * _MARGIN) + 2 * _MARGIN), _LOWEST_PANEL, PANEL - FOOTER)
    )
    camera = Camera(
        camera.axes, middle, distance, ground, frame_around(points, PANEL, height, _MARGIN), height
    )
    if not flat:
        return camera, [Lines(list(camera.project(grid)), Style("ground"))]
    if floor is None:
        return camera, []
    y = 1j * camera.shadows(middle[:, None])[0].imag
    return camera, [hatching(8 + y, PANEL - 4 + y)]


def _grid(centre: Array, half: float) -> Array:
    """Indexed by line, then x, y, z, then end."""
    ticks = np.linspace(-half, half, _GRID_CELLS + 1)
    along_z = np.array([[[x, x], [0, 0], [-half, half]] for x in ticks])
    return np.asarray(centre[:, None] + np.concatenate([along_z, along_z[:, ::-1]]))
