"""The conditions that end a run, because it would go on in a way that its parts cannot follow."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._formulas.tree import Number, names_in
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.language.ropes import wraps
from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR, Body, Layout, Meeting, Track
from sphinx_pendulum._systems.mechanism.planar.physics.contacts import (
    ROUNDING,
    Contact,
    girth,
    is_round,
    polygons,
)
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import State
from sphinx_pendulum._systems.mechanism.planar.physics.surfaces import Rail
from sphinx_pendulum._systems.mechanism.planar.physics.ties import Stretch, Tie
from sphinx_pendulum._systems.mechanism.planar.plane import (
    Real,
    Vector,
    dot,
    edges,
    extent,
    outward,
)

_WIDEST_SWING = math.radians(170)
"""A stretch that has swung so far round its pulley is about to wind itself up."""
_FARTHEST_PUSH = 5
"""A steady push is followed for this many lengths of the shortest part, or the size of all."""

_Excess = Callable[[State], Real]


class Stop(NamedTuple):
    """One way in which a run can end."""

    meeting: Meeting
    excess: _Excess
    """It is negative until the run ends."""


def find_stops(setup: Setup, contacts: Sequence[Contact], ties: Sequence[Tie]) -> list[Stop]:
    """Returns each way in which the run can end, once."""
    layout = setup.layout
    excesses: dict[Meeting, list[_Excess]] = {}
    for meeting, excess in (
        *_at_ends(layout, contacts),
        *_at_pulleys(layout),
        *_of_ropes(layout, ties),
        *_of_overlaps(layout),
        *(() if setup.may_go_far else _of_departures(setup)),
    ):
        excesses.setdefault(meeting, []).append(excess)
    return [Stop(meeting, partial(_greatest, each)) for meeting, each in excesses.items()]


def _greatest(excesses: Sequence[_Excess], state: State) -> Real:
    return reduce(np.maximum, (excess(state) for excess in excesses))


def along(body: Body, support: Body, state: State) -> Real:
    """Returns the place of a body on the upper face of another."""
    apart = state.centres[body.name] - state.centres[support.name]
    return dot(support.tangent, apart - support.origin)


def _at_ends(layout: Layout, contacts: Sequence[Contact]) -> Iterator[Stop]:
    """Yields a stop for each block on a surface that ends."""
    for contact in contacts:
        body = contact.body
        if body.kind != "block" or contact.other != body.surface or not contact.is_support:
            continue
        meeting = Meeting("end", body.name, body.surface)
        if isinstance(contact.surface, Rail) and not contact.surface.curve.is_closed:
            yield Stop(meeting, partial(_beyond_track, contact.surface))
        elif body.surface in layout.bodies:
            yield Stop(meeting, partial(_beyond_face, body, layout.bodies[body.surface]))


def _beyond_track(rail: Rail, state: State) -> Real:
    """Returns how far the s of a part's seat is beyond the nearer end of its track."""
    s = state.seats[rail.number].s
    curve = rail.curve
    # The margin is narrower than that at which the solver lets a contact go.
    return np.maximum(curve.first - s, s - curve.last) - 1e-12 * (curve.last - curve.first)


def _beyond_face(block: Body, support: Body, state: State) -> Real:
    """Returns how far a block's middle is over an edge, or its front past the foot of a slope."""
    low, high = support.span
    half_length = block.size[0] / 2
    if support.kind == "incline" and support.angle > 0 and block.along >= half_length:
        low = half_length
    if support.kind == "incline" and support.angle < 0 and block.along <= high - half_length:
        high -= half_length
    place = along(block, support, state)
    return np.maximum(low - place, place - high) - 1e-12 * (high - low)


def _move_apart(first: Body, second: Body) -> bool:
    """Returns whether forces can change how two bodies stand to each other."""
    owners = {body.carrier or (body.name if body.is_free else "") for body in (first, second)}
    return len(owners) > 1


def _at_pulleys(layout: Layout) -> Iterator[Stop]:
    """Yields a stop for each body that can reach a pulley, and for each pulley that can fall."""
    bodies = [body for body in layout.bodies.values() if body.kind != "anchor"]
    for pair in combinations(bodies, 2):
        # The second of the pair is a pulley, and of two pulleys it is the fixed one.
        body, pulley = sorted(pair, key=lambda each: (each.kind == "pulley", not each.moves))
        if pulley.kind == "pulley" and _move_apart(body, pulley):
            is_polygon = bool(body.corners) and not is_round(body, layout)
            excess = partial(_polygon_in_pulley if is_polygon else _circle_in_pulley, body, pulley)
            yield Stop(Meeting("pulley", body.name, pulley.name), excess)
    for pulley in bodies:
        if pulley.kind == "pulley" and pulley.moves:
            for barrier in layout.barriers:
                normal, height = barrier.facing(pulley.centre)
                excess = partial(_below_height, pulley.name, normal, height + pulley.radius)
                yield Stop(Meeting("hit", pulley.name, barrier.name), excess)


def _of_departures(setup: Setup) -> Iterator[Stop]:
    """Yields the stops for parts that leave the scene, after which there is nothing new to see."""
    yield from _at_feet(setup.layout)
    yield from _of_falls(setup.layout)
    if not setup.drag:
        yield from _of_steady_pushes(setup.layout)


def _at_feet(layout: Layout) -> Iterator[Stop]:
    """Yields a stop for each wheel or mass that can come down a slope with nothing beyond it."""
    solids = polygons(layout)
    if layout.barriers or layout.tracks or len(solids) != 1 or not solids[0].angle:
        return
    slope = solids[0]
    margin = 100 * ROUNDING * layout.size
    foot = margin if slope.angle > 0 else slope.span[1] - margin
    for body in layout.free_bodies:
        is_above_foot = (body.along - foot) * slope.angle > 0
        if body.surface == slope.name and is_above_foot and not body.part.has("v"):
            excess = partial(_past_foot, body, slope, foot)
            yield Stop(Meeting("end", body.name, slope.name), excess)


def _past_foot(body: Body, slope: Body, foot: float, state: State) -> Real:
    return math.copysign(1, slope.angle) * (foot - along(body, slope, state))


def _of_steady_pushes(layout: Layout) -> Iterator[Stop]:
    """Yields a stop for parts that constant forces push from rest along an empty floor."""
    bodies = list(layout.bodies.values())
    trees = [tree for push in layout.pushes for tree in push.trees["force"]]
    if not trees or any(any(names_in(tree)) for tree in trees):
        return
    if layout.walls or layout.tracks or any(link.kind != "rod" for link in layout.links):
        return
    starts = ("v", "speed", "omega")
    if any(not body.is_free or any(map(body.part.has, starts)) for body in bodies):
        return
    pushed = layout.bodies[layout.pushes[0].names[0]]
    shortest = min(2 * girth(body) or layout.size for body in bodies)
    reach = max(_FARTHEST_PUSH * shortest, layout.size)
    if pushed.surface:
        yield Stop(
            Meeting("far", pushed.name, FLOOR), partial(_far_together, pushed, bodies, reach)
        )


def _far_together(pushed: Body, bodies: Sequence[Body], reach: float, state: State) -> Real:
    """Returns how far a part is beyond that reach, or less than 0 unless all move as one."""
    velocity = state.velocities[pushed.name]
    slip = sum(abs(state.velocities[body.name] - velocity) for body in bodies)
    beyond = abs(state.centres[pushed.name] - pushed.centre) - reach
    return np.where(slip <= 1e-6 * abs(velocity), beyond, -reach)


def _of_falls(layout: Layout) -> Iterator[Stop]:
    """Yields a stop for each loose part that can fall past all surfaces, and never come back."""
    heights = [track.curve.points.imag.min() for track in layout.tracks.values()]
    for body in layout.bodies.values():
        heights += [(body.centre + corner).imag for corner in body.corners if not body.moves]
    if layout.ropes and not heights:
        heights = [body.centre.imag for body in layout.bodies.values()]
    if not heights or any(barrier.axis for barrier in layout.barriers):
        return
    holders = [*layout.pushes, *(rope.part for rope in layout.ropes)]
    holders += [link.part for link in layout.links]
    held = {name for holder in holders for name in holder.names}
    for body in layout.free_bodies:
        is_hooked = any(other.carrier == body.name for other in layout.bodies.values())
        if body.name not in held and not is_hooked:
            height = min(*heights, body.centre.imag) - layout.size / 4
            excess = partial(_below_height, body.name, 1j, height)
            yield Stop(Meeting("falls", body.name, body.name), excess)


def _below_height(name: str, normal: complex, height: float, state: State) -> Real:
    return height - dot(normal, state.centres[name])


def _circle_in_pulley(body: Body, pulley: Body, state: State) -> Real:
    distance = abs(state.centres[body.name] - state.centres[pulley.name])
    return (girth(body) + pulley.radius) * (1 - ROUNDING) - distance


def _polygon_in_pulley(body: Body, pulley: Body, state: State) -> Real:
    axle = state.centres[pulley.name] - state.centres[body.name]
    return pulley.radius * (1 - ROUNDING) - distance_from(body.corners, axle)


def distance_from(corners: Sequence[complex], point: Vector) -> Real:
    """Returns the distance of a point from a convex polygon, which is negative inside."""
    starts = np.array(corners)
    sides = np.roll(starts, -1) - starts
    # Each edge in turn runs from 0 to 1 along the real axis, with the inside above it.
    relative = np.subtract.outer(point, starts) / sides
    distance = (np.abs(relative - relative.real.clip(0, 1)) * np.abs(sides)).min(axis=-1)
    return np.where((relative.imag > 0).all(axis=-1), -distance, distance)


def _of_ropes(layout: Layout, ties: Sequence[Tie]) -> Iterator[Stop]:
    """Yields the stops at which a stretch runs out, comes off its pulley or winds round it."""
    for rope in layout.ropes:
        stretches = [each for tie in ties if tie.part is rope.part for each in tie.stretches]
        path = [layout.bodies[name] for name in rope.names]
        for stretch, pair in zip(stretches, pairwise(path), strict=True):
            if any(stretch.radii) and _move_apart(*pair):
                body, pulley = pair if stretch.radii[1] else pair[::-1]
                if pulley.moves and not body.moves and body.kind == "pulley":
                    body, pulley = pulley, body
                yield Stop(Meeting("pulley", body.name, pulley.name), partial(_run_out, stretch))
        for (before, after), wrap in zip(pairwise(stretches), wraps(path, rope.radii), strict=True):
            meeting = Meeting("off", before.first, before.second)
            yield Stop(meeting, partial(_unwrapped, before, after, wrap))


def _run_out(stretch: Stretch, state: State) -> Real:
    """Returns by how much a stretch is shorter than the radius of its pulley."""
    shortest = min(max(map(abs, stretch.radii)), stretch.start_length / 2)
    return shortest - stretch.line(state)[1]


def _unwrapped(before: Stretch, after: Stretch, wrap: float, state: State) -> Real:
    """Returns the angle by which a rope has left the pulley between two stretches, or wound on."""
    swings = [stretch.swing(stretch.line(state)[0]) for stretch in (before, after)]
    present_wrap = wrap + math.copysign(1, after.radii[0]) * (swings[1] - swings[0])
    return np.maximum(-present_wrap, np.maximum(abs(swings[0]), abs(swings[1])) - _WIDEST_SWING)


def _of_overlaps(layout: Layout) -> Iterator[Stop]:
    """Yields a stop for each block or wedge that can run into a polygon or a track."""
    solids = polygons(layout)
    # Parts that are in contact overlap by no more than rounding.
    depth = 10 * ROUNDING * layout.size
    for pair in combinations(solids, 2):
        body, other = sorted(pair, key=lambda each: (not each.is_free, each.kind != "block"))
        is_stacked = body.surface == other.name or other.surface == body.name
        if body.is_free and not is_stacked and not _stay_in_line(body, other, layout):
            normals = [outward(*edge) for edge in edges(other.corners)]
            normals += [-outward(*edge) for edge in edges(body.corners)]
            limits = [extent(other.corners, each) + extent(body.corners, -each) for each in normals]
            names = (body.name, other.name)
            excess = partial(_overlap, names, np.conj(normals), np.array(limits) - depth)
            yield Stop(Meeting("hit", *names), excess)
    for body in solids:
        for track in layout.tracks.values():
            if body.is_free:
                excess = partial(_track_inside, body, track, depth)
                yield Stop(Meeting("hit", body.name, track.name), excess)


def _stay_in_line(first: Body, second: Body, layout: Layout) -> bool:
    """Returns whether two blocks keep to one surface, where they can only meet side to side."""
    if not (first.kind == second.kind == "block" and first.surface == second.surface != ""):
        return False
    support = layout.bodies.get(first.surface)
    if first.part.has("v") or second.part.has("v") or (support and support.moves):
        return False
    lifting = [*(rope.part for rope in layout.ropes), *(link.part for link in layout.links)]
    lifting += [
        push for push in layout.pushes if first.angle or push.trees["force"][1] != Number(0)
    ]
    return all({first.name, second.name}.isdisjoint(part.names) for part in lifting)


def _overlap(names: tuple[str, str], axes: Vector, limits: Real, state: State) -> Real:
    """Returns how deep two polygons overlap: the least overlap along the normal of any edge."""
    apart = state.centres[names[0]] - state.centres[names[1]]
    return (limits - np.multiply.outer(apart, axes).real).min(axis=-1)


def _track_inside(body: Body, track: Track, depth: float, state: State) -> Real:
    """Returns how deep the deepest point of a track lies in a polygon, beyond ``depth``."""
    centre = state.centres[body.name]
    distance = abs(centre - track.curve.points[track.curve.closest(centre)])
    farthest_corner = max(map(abs, body.corners))
    if (distance > farthest_corner).all():
        return farthest_corner - distance
    points = -np.subtract.outer(centre, track.curve.points)
    depths = [dot(outward(start, end), start - points) for start, end in edges(body.corners)]
    return np.min(depths, axis=0).max(axis=-1) - depth
