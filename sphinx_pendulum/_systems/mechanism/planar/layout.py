"""The records of a planar mechanism's parts, placed as they are at the start."""

from __future__ import annotations

import cmath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._systems.mechanism.planar.plane import Real, Vector, dot

if TYPE_CHECKING:
    from sphinx_pendulum._systems.mechanism.planar.curve import Curve

FLOOR = "floor"
"""The name of the floor, as the key ``on`` takes it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Body:
    """A block, a wheel, a mass, an anchor, a pulley or an incline."""

    part: Part
    centre: complex
    """Its centre of mass, or a pulley's axle."""
    mass: float = 0
    """It is 0 for an anchor, a fixed incline and a light pulley."""
    inertia: float = 0
    """The moment of inertia of a wheel or a heavy pulley. Nothing else spins."""
    radius: float = 0
    """The radius of a wheel, a pulley or a mass, which may be a point."""
    size: tuple[float, float] = (0, 0)
    """A block's length along its surface, and its height."""
    angle: float = 0
    """The slope of an incline or of a block's base, anticlockwise from the horizontal."""
    corners: tuple[complex, ...] = ()
    """The outline of a block or an incline, anticlockwise and measured from the centre. The last
    two are the right and the left end of its upper face. A table is a rectangle."""
    is_free: bool = False
    """Whether its centre has coordinates of its own. Otherwise it is fixed, shaken or carried."""
    carrier: str = ""
    """The free body with which it moves: the wedge or block that a pulley or an anchor is on, or
    the load that hangs from a hanging pulley's axle on a rigid hook."""
    surface: str = ""
    """The name of the floor, incline, track or block on which it is placed, if any."""
    along: float = 0
    """Its place on that surface."""

    @property
    def name(self) -> str:
        return self.part.names[0]

    @property
    def kind(self) -> str:
        """The word that begins its line."""
        return self.part.kind

    @property
    def moves(self) -> bool:
        """Whether forces move its centre."""
        return self.is_free or bool(self.carrier)

    @property
    def is_hooked(self) -> bool:
        """Whether it is a hanging pulley that moves as one with the load on its axle."""
        return bool(self.carrier) and not self.surface

    @property
    def tangent(self) -> complex:
        """The direction in which ``along`` grows on its upper face."""
        return cmath.rect(1, self.angle)

    @property
    def origin(self) -> complex:
        """The point of its upper face at which ``along`` is 0, measured from the centre."""
        right, left = self.corners[-2:]
        return left if self.kind == "incline" else (left + right) / 2

    @property
    def top(self) -> complex:
        """The higher end of an incline, or the right end of a table, measured from the centre."""
        return self.corners[-1 if self.angle < 0 else -2]

    @property
    def span(self) -> tuple[float, float]:
        """The least and the greatest ``along`` on its upper face."""
        length = abs(self.corners[-2] - self.corners[-1])
        return (0, length) if self.kind == "incline" else (-length / 2, length / 2)

    @property
    def clearance(self) -> float:
        """How far the centre of a block, a wheel or a mass is from a surface that it lies on."""
        return self.radius or self.size[1] / 2

    @property
    def shape(self) -> str:
        """A wheel's ``disc``, ``hoop`` or ``ball``."""
        return str(self.part.constants.get("shape", "disc"))

    @property
    def friction(self) -> tuple[float, float] | None:
        """Its static and kinetic coefficients, if any was given. One alone sets both."""
        keys = self.part.constants
        given = [keys[key] for key in ("static", "mu", "kinetic") if key in keys]
        return (given[0], given[-1]) if given else None


@dataclass(frozen=True, eq=False)
class Track:
    """A fixed curve. Things ride on its left side as its parameter grows."""

    part: Part
    curve: Curve
    """Its ``points`` are close enough to be drawn with straight lines between them."""

    @property
    def name(self) -> str:
        return self.part.names[0]


@dataclass(frozen=True, eq=False)
class Barrier:
    """The floor or a wall."""

    name: str
    """It is ``floor``, or a wall's own name, or ``wall``, ``wall2`` and so on."""
    axis: int
    """The axis that it stands across: 0 for x, and 1 for y."""
    position: float
    part: Part | None
    """A floor that is there only because something is on it has no part."""

    def facing(self, point: complex) -> tuple[complex, float]:
        """Returns the normal on the side of that point, and the barrier's place along that normal.

        The floor always faces up.
        """
        axis = 1j if self.axis else 1 + 0j
        if self.name == FLOOR or dot(axis, point) >= self.position:
            return axis, self.position
        return -axis, -self.position


@dataclass(frozen=True, eq=False)
class Rope:
    """A rope from one body over pulleys to another. Its ends aim at the centres of their bodies."""

    part: Part
    radii: tuple[float, ...]
    """For each of its names, the radius on which it bends: positive if it turns anticlockwise on
    its way, negative if clockwise, and 0 at its two ends."""

    @property
    def names(self) -> tuple[str, ...]:
        """The bodies that it runs between. A *stretch* is the straight piece between two."""
        return self.part.names


@dataclass(frozen=True, eq=False)
class Link:
    """A rod, a spring, a string or a damper between the centres of two bodies."""

    part: Part
    """A part that hangs from a fixed axle has a rod that no line lists."""
    length: float
    """Its length without tension."""
    stiffness: float = 0
    damping: float = 0

    @property
    def kind(self) -> str:
        return self.part.kind

    @property
    def names(self) -> tuple[str, ...]:
        return self.part.names


@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    """All parts of a planar mechanism."""

    bodies: Mapping[str, Body]
    """The bodies by their names, in the order of their lines."""
    tracks: Mapping[str, Track]
    floor: Barrier | None
    walls: Sequence[Barrier]
    ropes: Sequence[Rope]
    links: Sequence[Link]
    pushes: Sequence[Part]
    size: float
    """The diagonal of the box around all parts."""

    @property
    def barriers(self) -> list[Barrier]:
        """The floor, if there is one, and the walls."""
        return [self.floor, *self.walls] if self.floor else [*self.walls]

    @property
    def free_bodies(self) -> list[Body]:
        """The bodies whose centres have coordinates of their own."""
        return [body for body in self.bodies.values() if body.is_free]

    def tangent(self, body: Body, along: Real) -> Vector:
        """Returns the direction of a body's surface at that place on it, or else that of x."""
        if body.surface in self.tracks:
            return self.tracks[body.surface].curve.frame(along).tangent
        support = self.bodies.get(body.surface)
        return support.tangent if support and body.kind != "pulley" else 1 + 0j


@dataclass(frozen=True)
class Meeting:
    """What a name in the log of events stands for."""

    kind: Literal["surface", "side", "rope", "rod", "end", "pulley", "hit", "off", "falls", "far"]
    """These have events during the run, with ``part`` and ``other`` as they are named here:

    - ``surface``: the part lies on the other, and may have friction there under the same name.
    - ``side``: the part pushes against the side of the other, or against a wall.
    - ``rope`` and ``rod``: it runs between the part and the other.

    These stop the run:

    - ``end``: the part reaches the end of the other, which is its surface.
    - ``pulley``: the part reaches the other, which is a pulley.
    - ``hit``: the part runs into the other, in a way that would make it tip.
    - ``off``: the rope from the part comes off the other, which is a pulley, or winds round it.
    - ``falls``: the part has fallen past all others. It is also named as the other.
    - ``far``: a steady push has moved the part far along the other, which is the floor.
    """
    part: str
    other: str
    """The name of a body, a track or a barrier."""
