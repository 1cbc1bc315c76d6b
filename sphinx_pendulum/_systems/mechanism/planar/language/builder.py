"""Puts the parts of a planar mechanism together into a ``Layout``."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._systems.mechanism.language.assembly import STRING_STIFFNESS
from sphinx_pendulum._systems.mechanism.planar.curve import Curve
from sphinx_pendulum._systems.mechanism.planar.language.checks import is_hanging, named_parts
from sphinx_pendulum._systems.mechanism.planar.language.placing import Placer, number
from sphinx_pendulum._systems.mechanism.planar.language.ropes import led_rope
from sphinx_pendulum._systems.mechanism.planar.layout import (
    FLOOR,
    Barrier,
    Body,
    Layout,
    Link,
    Track,
)


def lay_out(parts: Sequence[Part]) -> Layout:
    """Returns the layout of those parts, or raises ``SetupError`` with what does not fit."""
    named = named_parts(parts)
    tracks = _tracks(parts)
    floor = _floor(parts)
    walls = list(_walls(parts, named))
    placer = Placer(parts, tracks, floor.position if floor else None)
    bodies = placer.bodies()
    loads = [body for body in bodies.values() if placer.hangs_from_axle(body.part)]
    rods_from_axles = _hook(loads, bodies)

    rope_parts = [part for part in parts if part.kind == "rope"]
    rope_ends = {part.names[index] for part in rope_parts for index in (0, -1)}
    ropes = []
    links = []
    problems: list[Problem] = []
    for part in (*parts, *rods_from_axles):
        with part.line.collect_errors(problems):
            if part.kind == "rope":
                ropes.append(led_rope(part, bodies, rope_ends))
            elif part.kind in LINK_KINDS:
                links.append(_link(part, bodies))
            elif is_hanging(part):
                _check_hanging(bodies[part.name], parts)
    if problems:
        raise SetupError(*problems)
    return Layout(
        bodies=bodies,
        tracks=tracks,
        floor=floor,
        walls=walls,
        ropes=ropes,
        links=links,
        pushes=[part for part in parts if part.kind == "push"],
        size=_size(bodies, tracks, [floor, *walls] if floor else walls),
    )


def _tracks(parts: Sequence[Part]) -> dict[str, Track]:
    """Returns the tracks by their names."""
    tracks = {}
    problems: list[Problem] = []
    for part in (part for part in parts if part.kind == "track"):
        with part.line.collect_errors(problems):
            letter = part.words["along"]
            first, last = map(number, part.trees["s"])
            if not -math.inf < first < last < math.inf:
                raise SetupError(
                    f"{letter}: the range runs from {first:g} to {last:g}, but it must rise. To"
                    f" turn the track round, write -{letter} for {letter} in at."
                )
            tracks[part.name] = Track(part, Curve(part.trees["at"], first, last, letter))
    if problems:
        raise SetupError(*problems)
    return tracks


def _floor(parts: Sequence[Part]) -> Barrier | None:
    """Returns the floor, if one is listed or something is on it."""
    for part in parts:
        if part.kind == "floor":
            return Barrier(FLOOR, 1, part.constants.get("y", 0.0), part)
    for part in parts:
        if part.constants.get("on") == FLOOR or (part.kind == "incline" and part.has("m")):
            return Barrier(FLOOR, 1, 0.0, None)
    return None


def _walls(parts: Sequence[Part], named: Collection[str]) -> Iterator[Barrier]:
    """Yields the walls, each with a name that no other part has."""
    taken = {FLOOR, *named}
    for part in (part for part in parts if part.kind == "wall"):
        usual = (f"wall{count}" if count > 1 else "wall" for count in itertools.count(1))
        name = part.constants.get("name") or next(name for name in usual if name not in taken)
        if name in taken:
            raise part.line.mistake(f"the name {quoted(name)} is used twice. Rename one of them.")
        taken.add(name)
        key = "x" if part.has("x") else "y"
        yield Barrier(name, "xy".index(key), part.constants[key], part)


def _hook(loads: Sequence[Body], bodies: dict[str, Body]) -> list[Part]:
    """Joins each load to the axle above it, and returns the rods that this takes.

    A hanging pulley and its load move as one, so that the pulley needs no mass of its own.
    """
    rods = []
    for load in loads:
        pulley = bodies[load.part.constants["below"]]
        if load.kind == "anchor":
            raise load.part.line.mistake(
                f"below: no rope leads from {load.name} to {pulley.name}. Name both in a rope, or"
                " place the anchor by at."
            )
        if is_hanging(pulley.part) and pulley.carrier:
            raise load.part.line.mistake(
                f"below: {pulley.carrier} hangs from the axle of {pulley.name} already. Keep one"
                " of them, or name this one in a rope."
            )
        if is_hanging(pulley.part):
            bodies[pulley.name] = replace(pulley, is_free=False, carrier=load.name)
        else:
            rods.append(Part("rod", (pulley.name, load.name), load.part.line))
    return rods


def _check_hanging(pulley: Body, parts: Sequence[Part]) -> None:
    """Refuses a hanging pulley that nothing carries, or that has no inertia."""
    holders = [part for part in parts if part.kind in (*LINK_KINDS, "rope")]
    if not pulley.part.has("below") and all(pulley.name not in part.names for part in holders):
        raise SetupError(f"no rope carries {pulley.name}. Name it in one, or remove hanging.")
    if pulley.is_free and not pulley.mass:
        raise SetupError(
            f"{pulley.name} hangs, but has neither a mass nor a load on its axle. Give it an m, or"
            f" add: block load below={pulley.name}"
        )


def _link(part: Part, bodies: Mapping[str, Body]) -> Link:
    """Returns a rod, a spring, a string or a damper."""
    first, second = (bodies[name] for name in part.names)
    distance = abs(second.centre - first.centre)
    if distance <= 1e-9 * abs(first.centre):
        raise SetupError(
            f"the {part.kind} has zero length: its ends are in one place. Move one of them."
        )
    if part.kind == "rod" and not (first.moves or second.moves):
        raise SetupError("a rod between two fixed parts holds nothing. Remove it.")
    keys = part.constants
    stiffness = keys.get("k", STRING_STIFFNESS if part.kind == "string" else 0)
    return Link(part, keys.get("length", distance), stiffness, keys.get("damping", 0))


def _size(
    bodies: Mapping[str, Body], tracks: Mapping[str, Track], barriers: Sequence[Barrier]
) -> float:
    """Returns the diagonal of the box around all parts. A lone point has 1 m."""
    points = [point for track in tracks.values() for point in track.curve.points]
    for body in bodies.values():
        corners = body.corners or (body.radius * (1 + 1j), body.radius * (-1 - 1j))
        points += [body.centre + corner for corner in corners]
    if diagonal := math.hypot(np.ptp(np.real(points)), np.ptp(np.imag(points))):
        return diagonal
    place = (points[0].real, points[0].imag)
    return max((abs(place[each.axis] - each.position) for each in barriers), default=0) or 1.0
