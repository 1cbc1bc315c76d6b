"""Measures the room between an obstacle and the places that a label could take."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags, Indices, Points
from sphinx_pendulum._scene.geometry import distance_to_box
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle


@dataclass(frozen=True, eq=False)
class Footprint:
    """Any obstacle at some of the samples, as a turned rectangle with a round rim."""

    centres: Points
    own_x: Points
    """The unit vector along its width."""
    half_width: Array
    half_height: float
    radius: Array
    is_there: Flags
    kind: str
    """This is the kind of a segment, or else ``body``, ``label``, or a label's ``wish``."""

    @staticmethod
    def of(obstacle: Obstacle, samples: Indices) -> Footprint:
        """Returns the footprint of an obstacle at those samples."""

        def sampled(values: object) -> NDArray[np.generic]:
            array = np.asarray(values)
            return array[samples] if array.size > 1 else np.full(len(samples), array.item())

        is_there: Flags | bool = True
        if isinstance(obstacle, MovingSegment):
            starts = sampled(obstacle.starts).astype(complex)
            span = sampled(obstacle.ends).astype(complex) - starts
            centres = starts + span / 2
            own_x = np.exp(1j * np.angle(span))
            half_width = np.abs(span) / 2
            half_height = 0.0
            radius: float | Array = obstacle.radius
            is_there = obstacle.is_there
            kind: str = obstacle.kind
        else:
            centres = sampled(obstacle.centres).astype(complex)
            own_x = np.exp(-1j * sampled(obstacle.angle).astype(float))
            half_width = np.full(len(samples), abs(obstacle.half.real))
            half_height = abs(obstacle.half.imag)
            radius = obstacle.radius
            kind = "body"
        return Footprint(
            centres,
            own_x,
            half_width,
            half_height,
            sampled(radius).astype(float),
            sampled(is_there).astype(bool),
            kind,
        )

    def samples_near(self, points: Points, reach: Array) -> Indices:
        """Returns the samples at which it may come within ``reach`` of the point."""
        own = (points - self.centres) * self.own_x.conj()
        beyond_x = np.abs(own.real) - self.half_width
        beyond_y = np.abs(own.imag) - self.half_height
        is_near = np.maximum(beyond_x, beyond_y) < reach + self.radius
        return np.flatnonzero(is_near & self.is_there)

    def gaps(self, centres: Points, half: complex, samples: Indices) -> Array:
        """Returns the room between it and upright boxes, which is negative where they overlap.

        ``centres`` has a row for each box, and a column for each of the ``samples``. The room is
        the widest gap along the sides of either rectangle, and so never more than the true one.
        """
        offsets = centres - self.centres[samples]
        own_x = self.own_x[samples]
        cosine = np.abs(own_x.real)
        sine = np.abs(own_x.imag)
        half_width = self.half_width[samples]
        gap_x = np.abs(offsets.real) - (half.real + half_width * cosine + self.half_height * sine)
        gap_y = np.abs(offsets.imag) - (half.imag + half_width * sine + self.half_height * cosine)
        gaps = np.maximum(gap_x, gap_y)
        if not self.half_height and not half_width.any():
            # A disc may come closer to a corner than a square would.
            gaps = np.where(np.minimum(gap_x, gap_y) > 0, np.sqrt(gap_x**2 + gap_y**2), gaps)
        elif sine.any():
            own = offsets * own_x.conj()
            along = np.abs(own.real) - (half_width + half.real * cosine + half.imag * sine)
            across = np.abs(own.imag) - (self.half_height + half.real * sine + half.imag * cosine)
            gaps = np.maximum(gaps, np.maximum(along, across))
        return np.asarray(gaps - self.radius[samples])

    def holds(self, centres: Points, half: complex, samples: Indices) -> Flags:
        """Returns whether each of such boxes lies wholly inside it."""
        own = (centres - self.centres[samples]) * self.own_x[samples].conj()
        distances = distance_to_box(own, self.half_width[samples], self.half_height)
        depth = self.radius[samples] - distances
        return np.asarray(depth > abs(half))
