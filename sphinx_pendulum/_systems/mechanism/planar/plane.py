"""Arithmetic on points and vectors of the plane, at one instant or at an array of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Vector: TypeAlias = Any
"""A complex number x + iy, or an array of them."""
Real: TypeAlias = Any
"""A float, or an array of them."""

TINY = 1e-300
"""This is added to a length that is divided by, and may be 0."""


def dot(first: Vector, second: Vector) -> Real:
    """Returns the scalar product."""
    return first.real * second.real + first.imag * second.imag


def as_vector(components: Sequence[float]) -> complex:
    """Returns the vector with the first two components, or 0 if there are none."""
    return complex(*components[:2])


def edges(corners: Sequence[complex]) -> list[tuple[complex, complex]]:
    """Returns the two ends of each edge of a polygon."""
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def outward(start: complex, end: complex) -> complex:
    """Returns the unit normal of an edge, for a polygon whose corners go anticlockwise."""
    return -1j * (end - start) / abs(end - start)


def extent(corners: Sequence[complex], direction: complex) -> float:
    """Returns how far a polygon reaches in the direction of a unit vector."""
    return float(max(dot(direction, corner) for corner in corners))


def tangent_line(apart: Vector, first_radius: float, second_radius: float) -> tuple[Vector, Real]:
    """Returns the direction and the length of a rope between two circles.

    ``apart`` leads from the first centre to the second. A radius is positive if its circle lies to
    the left of the rope, which touches it at ``centre − i · radius · direction``.
    """
    offset = second_radius - first_radius
    # A step that overshoots the end of a run may bring the circles closer than a rope allows.
    length = abs(dot(apart, apart) - offset**2) ** 0.5 + TINY
    direction = apart / (length + 1j * offset)
    return direction / (abs(direction) + TINY), length


def clipped(value: Real, low: float, high: float) -> Real:
    """Returns the nearest value between those limits. A float stays plain, which is faster."""
    if isinstance(value, float):
        return min(max(float(value), low), high)
    return np.minimum(np.maximum(value, low), high)
