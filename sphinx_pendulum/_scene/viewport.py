"""Maps the metres of a motion to the units of its picture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._scene.arrays import Array, Points

_SCALE_OF_A_POINT = 100
"""The units per metre for a motion that has no extent, and so fits at any scale."""


@dataclass(frozen=True)
class Viewport:
    """Maps metres, with y up, to units of the picture, with y down. Points are x + iy."""

    scale: float
    """The number of units in a metre."""
    origin: complex
    """Where the origin of the motion lies in the picture."""

    def __call__(self, points: Any) -> Any:
        """Returns where one point, or an array of any shape, lies in the picture."""
        return self.origin + self.scale * np.conj(points)


def viewport_around(points: Points, width: float, height: float, margin: float) -> Viewport:
    """Returns the largest centred view of that size that holds the points and a margin."""
    low = complex(points.real.min(), points.imag.min())
    high = complex(points.real.max(), points.imag.max())
    extent = high - low
    metres_per_unit = max(extent.real / (width - 2 * margin), extent.imag / (height - 2 * margin))
    scale = 1 / metres_per_unit if metres_per_unit > 1e-290 else _SCALE_OF_A_POINT
    centre = (low + high) / 2
    return Viewport(scale, complex(width, height) / 2 - scale * centre.conjugate())


def room_ahead(points: Points, directions: Points, corner: complex, margin: float) -> Array:
    """Returns how far each point can go in its direction before it is ``margin`` from an edge.

    The directions are unit vectors, and the picture reaches from 0 to ``corner``.
    """
    half_size = corner / 2 - margin * (1 + 1j)
    from_centre = points - corner / 2

    def room_by(coordinate: Callable[[Any], Any]) -> Any:
        """Returns the distance to whichever edge lies ahead in x, or in y."""
        speed = coordinate(directions)
        gap = coordinate(half_size) - coordinate(from_centre) * np.sign(speed)
        return gap / (np.abs(speed) + 1e-9)

    return np.asarray(np.minimum(room_by(np.real), room_by(np.imag)).clip(0))
