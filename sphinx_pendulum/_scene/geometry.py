"""Plane geometry on arrays of points, each as x + iy."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points


def bounding_corners(points: Points) -> Points:
    """Returns two corners of the upright box around the points: the least x and y, and the most."""
    low = complex(points.real.min(), points.imag.min())
    high = complex(points.real.max(), points.imag.max())
    return np.array([low, high])


def is_in_box(points: Points, low: complex, high: complex) -> Flags:
    """Returns whether each point lies in the upright box with those corners, or on its edge."""
    is_within_x = (low.real <= points.real) & (points.real <= high.real)
    is_within_y = (low.imag <= points.imag) & (points.imag <= high.imag)
    return np.asarray(is_within_x & is_within_y)


def nearest_in_box(points: Points, low: complex, high: complex) -> Points:
    """Returns the nearest place to each point in the upright box with those corners."""
    x = points.real.clip(low.real, high.real)
    y = points.imag.clip(low.imag, high.imag)
    return np.asarray(x + 1j * y)


def gap_to_box(offsets: Points, half: complex) -> Array:
    """Returns the wider of each point's gaps to an upright box in x and y. It is negative inside.

    ``offsets`` count from the centre of the box, and ``half`` is half its size.
    """
    beyond_x = np.abs(offsets.real) - half.real
    beyond_y = np.abs(offsets.imag) - half.imag
    return np.asarray(np.maximum(beyond_x, beyond_y))


def distance_to_box(offsets: Points, half_width: Array | float, half_height: float) -> Array:
    """Returns each point's distance from the edge of an upright box. It is negative inside.

    ``offsets`` count from the centre of the box.
    """
    beyond_x = np.abs(offsets.real) - half_width
    beyond_y = np.abs(offsets.imag) - half_height
    outside = np.sqrt(np.maximum(beyond_x, 0) ** 2 + np.maximum(beyond_y, 0) ** 2)
    return np.asarray(outside + np.minimum(np.maximum(beyond_x, beyond_y), 0))


def distances_along(points: Points) -> Array:
    """Returns the length of the line through the points, from its start up to each of them."""
    return np.append(0, np.cumsum(np.abs(np.diff(points))))


def directions(vectors: Points, period: float = 2 * np.pi, nil_share: float = 1e-6) -> Array:
    """Returns the angles of successive vectors in radians, without jumps by the ``period``.

    A vector shorter than ``nil_share`` of the longest takes the direction of its neighbours.
    """
    lengths = np.abs(vectors)
    samples = np.arange(len(vectors))
    clear = samples[lengths > nil_share * lengths.max()] if lengths.any() else samples[:1]
    return np.interp(samples, clear, np.unwrap(np.angle(vectors[clear]), period=period))


def shorter_way(turns: Array) -> Array:
    """Returns the turns in radians as ones of −π to π."""
    return np.asarray(np.angle(np.exp(1j * turns)))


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
