"""Fitting a motion into a box."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.tracks import Array


@dataclass(frozen=True)
class Frame:
    """Maps metres, y up, to units of the picture, y down."""

    scale: float
    origin: complex

    def __call__(self, points: Any) -> Any:
        return self.origin + self.scale * np.conj(points)


def frame_around(points: Points, width: float, height: float, margin: float) -> Frame:
    """The largest centred view that holds all ``points`` with ``margin`` to spare."""
    low = complex(points.real.min(), points.imag.min())
    high = complex(points.real.max(), points.imag.max())
    size = high - low
    metres_per_unit = max(size.real / (width - 2 * margin), size.imag / (height - 2 * margin))
    scale = 1 / metres_per_unit if metres_per_unit > 1e-12 else 100
    return Frame(scale, complex(width, height) / 2 - scale * ((low + high) / 2).conjugate())


def room_ahead(points: Points, directions: Points, corner: complex, margin: float) -> Array:
    """How far each point can go in its unit direction, in the box from 0 to ``corner``."""
    half = corner / 2 - margin * (1 + 1j)
    rooms = [
        (part(half) - part(points - corner / 2) * np.sign(part(directions)))
        / (np.abs(part(directions)) + 1e-9)
        for part in (np.real, np.imag)
    ]
    return np.asarray(np.minimum(*rooms).clip(0))
