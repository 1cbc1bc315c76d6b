"""The geometry of one contact: a part against a flat face, a circle or a corner, or a track."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._systems.mechanism.planar.curve import Curve
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, Real, Vector, clipped, dot


class Touch(NamedTuple):
    """How a part stands to a surface."""

    gap: Real
    normal: Vector
    """The unit vector from the surface to the part. A quarter turn clockwise gives the tangent."""
    bend: Real = 0.0
    """How far the normal turns anticlockwise for each metre that the part slides."""
    reach: Real = math.inf
    """How far the part is inside the ends of the surface."""


@dataclass(frozen=True, kw_only=True)
class Patch:
    """A flat face, or else a circle or a corner, as the surface that one part can touch.

    Its methods take the vector from the centre of its body to that of the part. The fields may be
    arrays, for many patches at once.
    """

    normal: Vector = 0j
    """The normal of a face. It is 0 for a circle or a corner."""
    point: Vector = 0j
    """The corner, measured from the centre of its body. The part's *spoke* leads from here."""
    distance: Real
    """The component of the spoke along the normal when the two touch."""
    sides: Vector = (0j, 0j)
    limits: Real = (-math.inf, -math.inf)
    """It acts where the spoke's component along each of the ``sides`` is at least its limit."""
    foot: Vector = 0j
    """The part touches at this vector from its centre, less ``radius`` times the normal."""
    radius: Real = 0.0
    half_width: Real = 0.0
    """Half the length of a polygon's own face, if the patch has ends."""

    @classmethod
    def stacked(cls, patches: Sequence[Patch]) -> Patch:
        """Returns the patch whose fields have a last axis with an entry for each of these."""
        names = [field.name for field in fields(cls)]
        if not patches:
            return cls(distance=0.0)
        return cls(
            **{name: np.array([getattr(each, name) for each in patches]).T for name in names}
        )

    def touch(self, apart: Vector) -> Touch:
        """Returns how the part stands to it."""
        spoke = apart - self.point
        curvature = (self.normal == 0) / (abs(spoke) + 1e-15 * abs(self.distance) + TINY)
        normal = self.normal + curvature * spoke
        gap = dot(normal, spoke) - self.distance
        return Touch(gap, normal, -curvature, np.minimum(*self._margins(spoke)))

    def _margins(self, spoke: Vector) -> tuple[Real, Real]:
        """Returns how far the part is inside each of the two ends."""
        first, second = self.sides
        return dot(first, spoke) - self.limits[0], dot(second, spoke) - self.limits[1]

    def lever(self, apart: Vector) -> Vector:
        """Returns the vector from the part's centre to the middle of the area of contact."""
        if not self.half_width:
            return self.foot - self.radius * self.touch(apart).normal
        behind, ahead = np.minimum(self._margins(apart), 2 * self.half_width)
        return self.foot + self.sides[0] * (ahead - behind) / 2


def bounded_face(normal: complex, distance: float, low: float, high: float) -> Patch:
    """Returns a face that acts while the spoke's component along the tangent is in that range."""
    tangent = -1j * normal
    return Patch(normal=normal, distance=distance, sides=(tangent, -tangent), limits=(low, -high))


class Seat(NamedTuple):
    """The place at which a part rides on a track, or last rode."""

    s: Real
    piece: Real
    """The number of the curve's piece. It changes only at an event, so each step is smooth."""


@dataclass(frozen=True, kw_only=True)
class Rail:
    """The left side of a track."""

    curve: Curve
    radius: float
    """The distance of the part's centre from the track while it rides on it."""
    number: int
    """Its index among the contacts with tracks."""

    def touch_near(self, centre: Vector, seat: Seat) -> Touch:
        """Returns how a part stands to the track near its seat, whatever else crosses there."""
        curve = self.curve
        s = curve.foot(centre, seat.s, seat.piece, rounds=1)
        frame = curve.frame(s, seat.piece)
        normal = 1j * frame.tangent
        gap = dot(normal, centre - frame.point) - self.radius
        first, last = curve.bounds(seat.piece)
        reach = np.minimum(s - first, last - s) * frame.stretch
        return Touch(gap, normal, self._bend(frame.curvature), reach)

    def touch_in_flight(self, centre: Vector, seat: Seat) -> Touch:
        """Returns how a part stands to the stretch of the track that it may land on."""
        curve = self.curve
        index = curve.closest(centre)
        apart = centre - curve.points[index]
        # Far from the track, one of its points will do.
        if (abs(apart) > self.radius + 4 * curve.spacing).all():
            return self._beside(apart, curve.tangents[index], 0.0)
        frame = curve.frame(*self.seat_in_flight(centre, seat))
        return self._beside(centre - frame.point, frame.tangent, frame.curvature)

    def _beside(self, apart: Vector, tangent: Vector, curvature: Real) -> Touch:
        # This is 0 between the ends. Beyond them it keeps the gap open, so that a part that comes
        # along a floor which the track starts from meets the track when it gets there.
        beyond = abs(dot(tangent, apart))
        gap = dot(1j * tangent, apart) - self.radius + beyond
        return Touch(gap, 1j * tangent, self._bend(curvature), -beyond)

    def seat_in_flight(self, centre: Vector, seat: Seat) -> Seat:
        """Returns the place that a part in flight is nearest to."""
        curve = self.curve
        s = curve.nearest(centre)
        # At a crossing, a part that is still at the seat that it has left keeps to that.
        distance = abs(centre - curve.frame(*seat).point)
        is_still_there = abs(distance - self.radius) < 1e-7 * curve.length
        is_still_there &= curve.is_closed | (curve.first <= seat.s) & (seat.s <= curve.last)
        if not np.any(is_still_there):
            return Seat(s, curve.piece_of(s))
        own_s = curve.foot(centre, *seat)
        if not curve.is_closed:
            own_s = clipped(own_s, curve.first, curve.last)
        s = s + is_still_there * (own_s - s)
        return Seat(s, curve.piece_of(s))

    def _bend(self, curvature: Real) -> Real:
        """Returns the curvature of the path of the part's centre."""
        return curvature / (1 - curvature * self.radius + TINY)

    def rate(self, velocity: Vector, seat: Seat) -> Real:
        """Returns how fast s grows under a part that rides there with that velocity."""
        frame = self.curve.frame(*seat)
        return dot(frame.tangent, velocity) / (frame.stretch * (1 - frame.curvature * self.radius))
