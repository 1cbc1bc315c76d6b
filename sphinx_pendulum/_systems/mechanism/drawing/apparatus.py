"""Makes the marks of what carries and guides a planar mechanism: surfaces, brackets and ropes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._annotation.part_labels import barrier_label
from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.angle import Angle
from sphinx_pendulum._drawing.marks.apparatus import Bend, Bracket, Rail, Stretch, Support
from sphinx_pendulum._drawing.marks.guide import Guide
from sphinx_pendulum._drawing.marks.segment import SideLabel
from sphinx_pendulum._drawing.marks.walls import Floor, wall_marks
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._systems.mechanism.planar.labels import slope_symbols
from sphinx_pendulum._systems.mechanism.planar.layout import Body, Layout, Track
from sphinx_pendulum._systems.mechanism.planar.poses import Poses, StretchPath

_GROUND_OVERHANG = 0.06
"""How far the ground under an incline reaches beyond it, as a share of its width."""
_TABLE_THICKNESS = 0.045
"""The thickness of a table's top and legs, as a share of its length."""
_BRACKET_LENGTH = 1.7
"""The length of a bracket on a ceiling, in radii of its pulley."""


def surfaces(layout: Layout, places: Mapping[str, Place], has_ground: bool) -> list[Mark]:
    """Returns the floor, the walls, the tracks and the fixed inclines, and each slope's angle."""
    marks = _barriers(layout, places)
    for track in layout.tracks.values():
        marks += _track(track, layout)
    for body in layout.bodies.values():
        if body.kind == "incline" and not body.is_free:
            marks += _fixed_incline(body, layout, has_ground)
    for name, symbol in slope_symbols(layout).items():
        marks.append(_angle(layout.bodies[name], places[name], symbol))
    return marks


def _barriers(layout: Layout, places: Mapping[str, Place]) -> list[Mark]:
    """Returns the marks of the floor and the walls, and their labels."""
    reached = [*places.values()]
    for name, body in layout.bodies.items():
        reached += [places[name].moved_by(corner) for corner in body.corners]
    marks: list[Mark] = []
    floor = layout.floor
    if floor:
        part = floor.part
        names = part.known_as if part else ("floor",)
        marks.append(Floor(known_as=names, look=part.look if part else Look()))
    if layout.walls:
        planes = [(wall.axis, wall.position) for wall in layout.walls]
        columns = np.hstack([place.columns for place in reached])
        radius = max(body.radius for body in layout.bodies.values())
        unnamed = wall_marks(planes, columns, floor.position if floor else None, radius)
        for mark, wall in zip(unnamed, layout.walls, strict=True):
            part = wall.part
            marks.append(replace(mark, known_as=part.known_as, look=part.look) if part else mark)
    for barrier in layout.barriers:
        if barrier.part:
            marks.append(barrier_label(barrier.part, barrier.axis, barrier.position, reached))
    return marks


def _track(track: Track, layout: Layout) -> list[Mark]:
    """Returns a track, and its label near its beginning."""
    # A track that meets nothing but point masses can make room for the size that they are drawn at.
    are_points = all(body.kind == "mass" and not body.radius for body in layout.bodies.values())
    is_set_back = are_points and not layout.barriers
    points = track.curve.points
    names = (track.name, "track")
    look = track.part.look
    key = points.tobytes()
    start, end = (Place.in_plane(points[round(share * len(points))]) for share in (0.1, 0.12))
    return [
        Rail(Place.in_plane(points[:, None]), is_set_back, fixed_as=key, known_as=names, look=look),
        SideLabel(start, end, clearance=8, side=-1, fixed_as=key, known_as=names, look=look),
    ]


def _fixed_incline(incline: Body, layout: Layout, has_ground: bool) -> Iterator[Mark]:
    """Yields an incline or a table, and a piece of ground under it if it is not on the floor."""
    corners = incline.centre + np.array(incline.corners)
    mounted = (body.kind for body in layout.bodies.values() if body.surface == incline.name)
    has_pulley = "pulley" in mounted
    outline = corners if incline.angle else _table(corners, has_pulley)
    yield Support(
        Place.in_plane(outline[:, None]),
        fixed_as=corners.tobytes(),
        known_as=(incline.name, "incline"),
        look=incline.part.look,
    )
    base = corners.imag.min()
    if has_ground and not (layout.floor and base <= layout.floor.position + 1e-9 * layout.size):
        overhang = _GROUND_OVERHANG * np.ptp(corners.real)
        # What hangs from a pulley at its top must be seen to pass the ground.
        at_back = 0 if has_pulley or _has_ridge(incline, layout) else overhang
        on_left, on_right = (at_back, overhang) if incline.angle < 0 else (overhang, at_back)
        left = Place.in_plane(complex(corners.real.min() - on_left, base))
        right = Place.in_plane(complex(corners.real.max() + on_right, base))
        yield Guide([(left, right)], "wall")


def _has_ridge(incline: Body, layout: Layout) -> bool:
    """Returns whether another incline has its top at the same place."""
    others = (body for body in layout.bodies.values() if body.kind == "incline")
    tops = [other.centre + other.top for other in others if other is not incline]
    return any(abs(incline.centre + incline.top - top) <= 1e-9 * layout.size for top in tops)


def _table(corners: Points, has_pulley: bool) -> Points:
    """Returns the outline of a top on two legs, within that rectangle. A low table is solid."""
    left = corners.real.min()
    right = corners.real.max()
    bottom = corners.imag.min()
    top = corners.imag.max()
    thickness = _TABLE_THICKNESS * (right - left)
    if top - bottom < 3 * thickness:
        return corners
    # The legs stand back from what hangs over the edge. Otherwise things may hit them.
    leg = left + 1.5 * thickness if has_pulley else left
    under = top - thickness
    x = np.array([left, left, leg, leg, leg + thickness, leg + thickness])
    y = np.array([top, under, under, bottom, bottom, under])
    return np.append(x + 1j * y, (left + right - x + 1j * y)[::-1])


def _angle(incline: Body, centre: Place, symbol: str) -> Angle:
    """Returns the mark of an incline's angle, at its lower end."""
    lower, upper = sorted(incline.corners[-2:], key=lambda corner: corner.imag)
    sides = (complex(upper.real, lower.imag), upper)
    first, second = (centre.moved_by(side) for side in sides)
    return Angle(
        centre.moved_by(lower),
        first,
        second,
        fixed_as=None if incline.is_free else (incline.centre, incline.corners),
        known_as=(f"{incline.name}.angle", "angle"),
        look=Look(symbol),
    )


def brackets(layout: Layout, motion: Poses, places: Mapping[str, Place]) -> Iterator[Bracket]:
    """Yields what holds each pulley, and each anchor that stands on a surface."""
    for name, body in layout.bodies.items():
        holder = layout.bodies.get(body.surface or body.carrier)
        if body.kind == "anchor" and body.surface:
            yield Bracket(places[name], _way_to_surface(body, layout))
        elif body.kind != "pulley":
            continue
        elif holder and body.surface:
            yield Bracket(places[name], holder.centre + holder.top - body.centre)
        elif holder:
            way = holder.centre - body.centre
            yield Bracket(places[name], way * max(1 - holder.clearance / abs(way), 0.01))
        elif body.moves:
            yield Bracket(places[name], 0)
        else:
            foot = _BRACKET_LENGTH * body.radius * _away_from_ropes(name, layout, motion)
            yield Bracket(places[name], foot, has_wall=True)


def _way_to_surface(anchor: Body, layout: Layout) -> complex:
    """Returns the shortest way from an anchor to the surface on which it stands."""
    if track := layout.tracks.get(anchor.surface):
        ways = track.curve.points - anchor.centre
        return complex(ways[np.abs(ways).argmin()])
    if holder := layout.bodies.get(anchor.surface):
        return holder.centre + holder.origin + anchor.along * holder.tangent - anchor.centre
    return 1j * (layout.floor.position - anchor.centre.imag) if layout.floor else 0


def _away_from_ropes(pulley: str, layout: Layout, motion: Poses) -> complex:
    """Returns the one of up, left, right and down that is most opposite to the pull on a pulley."""
    pull = 0j
    for rope, stretches in zip(layout.ropes, motion.ropes, strict=True):
        for (first, second), stretch in zip(pairwise(rope.names), stretches, strict=True):
            heading = np.exp(1j * np.angle(stretch.end[0] - stretch.start[0]))
            pull += heading * ((first == pulley) - (second == pulley))
    # A ceiling is preferred to a wall that suits the ropes only a little better.
    return min((1j, -1, 1, -1j), key=lambda way: (pull / way).real - 0.5 * (way == 1j))


def ropes(layout: Layout, motion: Poses, places: Mapping[str, Place]) -> Iterator[Mark]:
    """Yields the stretches of each rope, its bends over the pulleys, and its label."""
    for rope, stretches in zip(layout.ropes, motion.ropes, strict=True):
        part = rope.part
        names = (*part.known_as[:-1], "-".join(rope.names), "rope")
        marks = [
            _stretch(stretch, layout.bodies[first], layout.bodies[second], places)
            for (first, second), stretch in zip(pairwise(rope.names), stretches, strict=True)
        ]
        yield from (replace(mark, known_as=names, look=part.look) for mark in marks)
        yield SideLabel(marks[0].start, marks[0].end, known_as=names, look=part.look)
        for index, (before, after) in enumerate(pairwise(stretches), 1):
            pulley = rope.names[index]
            axle = motion.centres[pulley]
            rim = _lasting_bend(before.end - axle, after.start - axle, rope.radii[index])
            yield Bend(places[pulley], rim, known_as=names, look=part.look)


def _stretch(path: StretchPath, first: Body, second: Body, places: Mapping[str, Place]) -> Stretch:
    """Returns the mark of a stretch between two bodies."""
    # An anchor turns its wall away from the links that share its place.
    start, end = (
        places[body.name] if body.kind == "anchor" else Place.in_plane(points)
        for body, points in ((first, path.start), (second, path.end))
    )
    heights = [body.clearance for body in (first, second) if body.is_free and body.surface]
    length = np.abs(path.end - path.start) + path.slack
    ends = ((first, path.start[0]), (second, path.end[0]))
    outwards = [(point - body.centre).real for body, point in ends if body.kind == "pulley"]
    return Stretch(
        start,
        end,
        "string",
        length,
        deepest_sag=0.85 * min(heights, default=math.inf),
        outwards=float(np.sign(outwards[0])) if outwards else 0,
    )


def _lasting_bend(arrives: Points, leaves: Points, radius: float) -> list[complex]:
    """Returns the points of a pulley's rim that the rope never leaves, measured from the axle.

    The rope turns anticlockwise if ``radius`` is positive.
    """
    sense = math.copysign(1, radius)
    first = sense * np.unwrap(np.angle(arrives))
    last = sense * np.unwrap(np.angle(leaves))
    last -= math.tau * math.floor((last[0] - first[0]) / math.tau + 1e-9)
    angles = np.linspace(first.max(), max(last.min(), first.max()), 19)
    return list(abs(radius) * np.exp(1j * sense * angles))
