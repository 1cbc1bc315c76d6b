"""The moving things that labels keep clear of: lines and bodies.

Lengths are in units of the picture, and points are x + iy with y running down. A field that varies
has one value for each sample of the run.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._scene.geometry import distance_to_box


@dataclass(frozen=True, eq=False)
class MovingSegment:
    """A straight line with round ends, such as a rod, a spring, an edge or an arrow."""

    starts: Points
    ends: Points
    radius: float = 1
    """Half its width. That of a spring is the radius of its coil."""
    kind: Literal["solid", "faint", "floor", "arrow"] = "solid"
    """A label may cross a faint line or the floor if it must. An arrow shows on top of a body."""
    is_there: Flags | bool = True
    """Whether it is drawn at each sample."""


@dataclass(frozen=True, eq=False)
class MovingBody:
    """A filled rectangle with a round rim, which may turn. With no ``half`` it is a disc.

    An arrow that starts in it can begin at its edge, and its name can stand inside it.
    """

    centres: Points
    half: complex = 0
    """Half the width and half the height of the rectangle before it turns, as x + iy."""
    radius: float | Array = 0
    """How far the body reaches beyond the rectangle on all sides."""
    angle: float | Array = 0
    """How far it has turned anticlockwise on the page, in radians."""

    @cached_property
    def own_x(self) -> Points:
        """The unit vector along the rectangle's width, at each sample."""
        return np.broadcast_to(np.exp(-1j * self.angle), self.centres.shape)

    @property
    def least_reach(self) -> float:
        """The distance from its centre to the nearest edge."""
        return min(abs(self.half.real), abs(self.half.imag)) + float(np.max(self.radius))

    def depth(self, points: Points) -> Array:
        """Returns how far inside the body each point lies. It is negative outside."""
        own = (points - self.centres) * self.own_x.conj()
        return self.radius - distance_to_box(own, abs(self.half.real), abs(self.half.imag))

    def distance_to_edge(self, points: Points, headings: Points) -> Array:
        """Returns how far it is from points inside to the edge, along those unit vectors."""
        own = (points - self.centres) * self.own_x.conj()
        heading = headings * self.own_x.conj()
        if not self.half:
            relative = own * heading.conj()
            return np.asarray(np.sqrt((self.radius**2 - relative.imag**2).clip(0)) - relative.real)
        room_x = abs(self.half.real) + self.radius - own.real * np.sign(heading.real)
        room_y = abs(self.half.imag) + self.radius - own.imag * np.sign(heading.imag)
        along_x = room_x / (np.abs(heading.real) + 1e-9)
        along_y = room_y / (np.abs(heading.imag) + 1e-9)
        return np.asarray(np.minimum(along_x, along_y))


Obstacle = MovingSegment | MovingBody
