"""Maps the metres of a motion to the units of its picture."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._scene.geometry import bounding_corners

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
    low, high = bounding_corners(points).tolist()
    extent = high - low
    metres_per_unit = max(extent.real / (width - 2 * margin), extent.imag / (height - 2 * margin))
    scale = 1 / metres_per_unit if metres_per_unit > 1e-290 else _SCALE_OF_A_POINT
    centre = (low + high) / 2
    return Viewport(scale, complex(width, height) / 2 - scale * centre.conjugate())
