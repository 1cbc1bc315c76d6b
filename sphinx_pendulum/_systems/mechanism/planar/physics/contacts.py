"""Lists the contacts that a planar mechanism can have.

A *round* part is a wheel, a mass or a block on a track. It can touch every surface and every other
round part. Any other block, and a wedge, never turns. It touches what it is on, the walls, and the
faces that are parallel to its own. For the rest, see ``endings``.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR, Barrier, Body, Layout
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import State
from sphinx_pendulum._systems.mechanism.planar.physics.surfaces import (
    Patch,
    Rail,
    Touch,
    bounded_face,
)
from sphinx_pendulum._systems.mechanism.planar.plane import Vector, dot, edges, extent, outward

ROUNDING = 1e-9
"""Two parts touch if they are this share of the mechanism's size apart, or overlap by as much."""
_EDGE = 1e-7
"""A side ends this share of the mechanism's size below its top, so that a point mass passes."""


@dataclass(frozen=True, eq=False)
class Contact:
    """One piece of a surface that a part can touch."""

    body: Body
    other: str
    """The name of the body, the track or the barrier that has the surface."""
    surface: Patch | Rail
    is_support: bool
    """Whether the part can lie on it. Only then does the part's friction act."""

    @property
    def owner(self) -> str:
        """What stands before ``.normal`` in its name: the part's name, or that of the pair."""
        if self.is_support and self.other == (self.body.surface or FLOOR):
            return self.body.name
        return f"{self.body.name}-{self.other}"

    @property
    def is_flat(self) -> bool:
        """Whether the surface is a face, whose normal never changes."""
        return isinstance(self.surface, Patch) and bool(self.surface.normal)

    @property
    def never_slips(self) -> bool:
        """Whether the part is a wheel that rolls here, however hard that is."""
        return self.is_support and self.body.kind == "wheel" and not self.body.friction

    @property
    def has_friction(self) -> bool:
        return self.never_slips or (self.is_support and any(self.body.friction or ()))

    def touch(self, state: State, is_closed: bool) -> Touch:
        """Returns how the part stands to the surface."""
        apart = state.centres[self.body.name] - state.centres[self.other]
        if not isinstance(self.surface, Rail):
            return self.surface.touch(apart)
        seat = state.seats[self.surface.number]
        if is_closed:
            return self.surface.touch_near(apart, seat)
        return self.surface.touch_in_flight(apart, seat)

    def point(self, state: State) -> Vector:
        """Returns the place at which the force acts while the contact is closed."""
        centre = state.centres[self.body.name]
        if isinstance(self.surface, Rail):
            return centre - self.surface.radius * self.touch(state, is_closed=True).normal
        return centre + self.surface.lever(centre - state.centres[self.other])


def is_round(body: Body, layout: Layout) -> bool:
    """Returns whether a body meets others as a circle or a point does."""
    return body.kind in ("wheel", "mass") or (
        body.kind == "block" and body.surface in layout.tracks
    )


def polygons(layout: Layout) -> list[Body]:
    """Returns the inclines, and the blocks that never turn."""
    return [body for body in layout.bodies.values() if body.corners and not is_round(body, layout)]


def girth(body: Body) -> float:
    """Returns how far a round part reaches ahead of its centre."""
    return body.radius or body.size[0] / 2


def find_contacts(layout: Layout) -> list[Contact]:
    """Returns all contacts that can occur."""
    rounds = [body for body in layout.bodies.values() if is_round(body, layout)]
    solids = polygons(layout)
    contacts: list[Contact] = []
    for body in solids:
        if body.is_free:
            contacts += _of_polygon(body, layout)
    for first, second in combinations(solids, 2):
        contacts += _between_polygons(first, second, layout)
    rails = 0
    for body in rounds:
        contacts += (_with_barrier(body, barrier, layout) for barrier in layout.barriers)
        for solid in solids:
            contacts += _round_on_polygon(body, solid, layout)
        for name, track in layout.tracks.items():
            rail = Rail(curve=track.curve, radius=body.clearance, number=rails)
            contacts.append(Contact(body, name, rail, is_support=True))
            rails += 1
    for first, second in combinations(rounds, 2):
        contacts += _between_rounds(first, second, layout)
    return contacts


def _with_barrier(body: Body, barrier: Barrier, layout: Layout) -> Contact:
    """Returns the contact with the floor, or with the side of a wall on which the body starts."""
    normal, height = barrier.facing(body.centre)
    if is_round(body, layout):
        foot = -normal * (body.clearance if barrier.axis else girth(body))
    else:
        foot = _foremost(body, -normal)
    face = Patch(normal=normal, distance=height - dot(normal, foot), foot=foot)
    # A part that is placed against a wall, and on nothing, has its friction there.
    is_against = abs(face.touch(body.centre).gap) <= ROUNDING * layout.size
    rubs = is_against and bool(body.friction) and not body.surface
    return Contact(body, barrier.name, face, is_support=barrier.name == FLOOR or rubs)


def _foremost(body: Body, direction: complex) -> complex:
    """Returns where a polygon touches a plane that lies in that direction from its centre."""
    farthest = extent(body.corners, direction)
    corners = [each for each in body.corners if dot(direction, each) > farthest * (1 - ROUNDING)]
    return farthest * direction if corners[1:] else corners[0]


def _of_polygon(body: Body, layout: Layout) -> Iterator[Contact]:
    """Yields the contacts of a block or a wedge with what it is on, and with the barriers."""
    support = layout.bodies.get(body.surface)
    if support:
        normal = 1j * support.tangent
        height = dot(normal, support.origin) + body.clearance
        face = Patch(normal=normal, distance=height, foot=-normal * body.clearance)
        yield Contact(body, support.name, face, is_support=True)
    # A block on a body reaches the end of that, which ends the run, before it reaches the floor.
    for barrier in layout.walls if support else layout.barriers:
        yield _with_barrier(body, barrier, layout)


def _between_polygons(first: Body, second: Body, layout: Layout) -> Iterator[Contact]:
    """Yields the contacts between those parallel faces of two polygons that face each other."""
    if first.name == second.surface or second.name == first.surface:
        return
    if not (first.is_free or second.is_free) or _is_between(first, second, layout):
        return
    for body, other in ((first, second), (second, first)):
        for start, end in edges(other.corners):
            face = _parallel_face(body, start, end)
            if not face:
                continue
            touch = face.touch(body.centre - other.centre)
            if touch.gap < -ROUNDING * layout.size:
                continue
            if (start, end) == other.corners[-2:]:
                if body.kind == "block" and not body.surface:
                    yield Contact(body, other.name, face, is_support=True)
                continue
            is_side = abs(dot(face.normal, other.tangent)) > 0.5
            is_level = touch.reach > ROUNDING * layout.size or not (body.surface and other.surface)
            # A pair of sides is found from both polygons, and counts once.
            if is_side and is_level and body is (first if first.is_free else second):
                yield Contact(body, other.name, face, is_support=False)


def _is_between(first: Body, second: Body, layout: Layout) -> bool:
    """Returns whether a third block on their common surface keeps two polygons apart."""
    low, high = sorted((first.along, second.along))
    return bool(first.surface) and any(
        first.surface == second.surface == third.surface and low < third.along < high
        for third in polygons(layout)
    )


def _parallel_face(body: Body, start: complex, end: complex) -> Patch | None:
    """Returns another polygon's edge as a surface for a body, if that has an opposite edge."""
    normal = outward(start, end)
    tangent = -1j * normal
    for own_start, own_end in edges(body.corners):
        if abs(outward(own_start, own_end) + normal) < ROUNDING:
            foot = (own_start + own_end) / 2
            half_width = abs(own_end - own_start) / 2
            low = dot(tangent, end - foot) - half_width
            high = dot(tangent, start - foot) + half_width
            face = bounded_face(normal, dot(normal, start - foot), low, high)
            return replace(face, foot=foot, half_width=half_width)
    return None


def _round_on_polygon(body: Body, solid: Body, layout: Layout) -> Iterator[Contact]:
    """Yields the contacts of a round part with each face and each corner that it can get at."""
    radius = body.clearance
    corners = solid.corners
    is_buried = [_is_on_ground(corner, solid, layout) for corner in corners]
    for index, (start, end) in enumerate(edges(corners)):
        following = (index + 1) % len(corners)
        is_top = index == len(corners) - 2
        normal = outward(start, end)
        if not (is_buried[index] and is_buried[following]):
            margin = 0 if is_top or radius else _EDGE * layout.size
            # A face goes on into the ground, so that a part cannot slip under its end.
            low = -math.inf if is_buried[following] else dot(-1j * normal, end) + margin
            high = math.inf if is_buried[index] else dot(-1j * normal, start) - margin
            face = bounded_face(normal, dot(normal, start) + radius, low, high)
            yield Contact(body, solid.name, replace(face, radius=radius), is_support=is_top)
        if radius and not is_buried[index]:
            sides = (start - corners[index - 1], start - end)
            directions = (sides[0] / abs(sides[0]), sides[1] / abs(sides[1]))
            rim = Patch(
                point=start, distance=radius, sides=directions, limits=(0, 0), radius=radius
            )
            yield Contact(body, solid.name, rim, is_support=index >= len(corners) - 2)


def _is_on_ground(corner: complex, solid: Body, layout: Layout) -> bool:
    """Returns whether a polygon's corner lies on the floor, and stays there."""
    if not layout.floor or (solid.is_free and solid.kind == "block"):
        return False
    return (solid.centre + corner).imag <= layout.floor.position + ROUNDING * layout.size


def _between_rounds(first: Body, second: Body, layout: Layout) -> Iterator[Contact]:
    """Yields the contact of two round parts, unless both are points or a rod holds them apart."""
    distance = girth(first) + girth(second)
    is_braced = any(
        link.kind == "rod" and {first.name, second.name} == set(link.names) for link in layout.links
    )
    if distance and not is_braced:
        rim = Patch(distance=distance, radius=girth(first))
        yield Contact(first, second.name, rim, is_support=False)
