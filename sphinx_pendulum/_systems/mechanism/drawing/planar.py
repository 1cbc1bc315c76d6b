"""Draws a mechanism with inclines, tracks, blocks, wheels, pulleys or ropes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from sphinx_pendulum._annotation.forces import force_arrows
from sphinx_pendulum._annotation.marks import annotation_marks, end_of_sweeps
from sphinx_pendulum._annotation.part_labels import link_label
from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, thinly_labelled
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks import bodies as body_marks
from sphinx_pendulum._drawing.marks.apparatus import Pulley, Wheel
from sphinx_pendulum._drawing.marks.arc import Arc
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.force import ForceArrow
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.link import Link, LinkKind
from sphinx_pendulum._drawing.marks.points import Anchor, Bob, Point
from sphinx_pendulum._drawing.marks.trail import Trail, TrailOwner
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._plots.body_colours import FIXED, assign_colours
from sphinx_pendulum._scene.obstacles import MovingBody
from sphinx_pendulum._systems.mechanism.drawing.apparatus import brackets, ropes, surfaces
from sphinx_pendulum._systems.mechanism.drawing.bodies import mass_described_by
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.labels import part_label
from sphinx_pendulum._systems.mechanism.planar.layout import Body, Layout
from sphinx_pendulum._systems.mechanism.planar.poses import Poses, poses

_LARGEST_ARROW_FACTOR = 1.3
_WEIGHT_FACTOR = 0.68
"""Weights reach below an incline or a pulley, which arrows of the usual length would dwarf."""
_HOOK_FACTOR = 0.6
"""The hook under a hanging pulley has an arrow from each end, which should not reach the other."""
_MOST_TRAILS = 4
"""With more flying bodies than this, none has a trail by default."""


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    """Returns the picture of one run. It does not depend on the figure's other runs."""
    layout = result.setup.layout
    view = result.view
    if view.camera:
        raise SetupError("camera: blocks, wheels and pulleys are seen face on only. Remove it.")
    motion = poses(result)
    places = {name: Place.in_plane(centre) for name, centre in motion.centres.items()}
    colours = assign_colours(result, bodies(result))
    solids = {
        name: _solid(body, places[name], motion, colours.get(name, "rod"))
        for name, body in layout.bodies.items()
        if body.kind != "incline" or body.is_free
    }
    annotation = annotation_marks(result, peers, places)

    marks = surfaces(layout, places, has_ground="ground" not in view.hide)
    marks += [Trail(places[name]) for name in _trailed(result)]
    marks += ropes(layout, motion, places)
    marks += _links(layout, motion, places)
    marks += brackets(layout, motion, places)
    # A wedge lies behind what is on it.
    marks += sorted(solids.values(), key=lambda solid: "incline" not in solid.known_as)
    marks += annotation
    bobs = [name for name, solid in solids.items() if isinstance(solid, Bob)]
    if "forces" in view.show:
        marks += force_arrows(result, places, bobs)
    elif layout.pushes and any(result is peer for peer in peers):
        marks += force_arrows(result, places, bobs, only="push")
    if "velocity" in view.show:
        marks += _velocity_arrows(layout, motion, places)
    if "angles" in view.show:
        marks += _angle_arcs(layout, places)
    marks += _names(result, solids)
    floor = layout.floor.position if layout.floor else None
    return Drawing(
        marks,
        floor,
        has_scale=True,
        arrow_factor=_arrow_factor(layout, marks),
        family=tuple(layout.bodies),
        is_best_midway=True,
        particles=[
            Particle(name, places[name], body.mass, part_label(layout, name))
            for name, body in layout.bodies.items()
        ],
        poster_time=end_of_sweeps(annotation),
    )


def bodies(result: Result[Setup]) -> Bodies:
    """Returns the parts that have a mass, in the order in which the author lists them."""
    members = [
        Member(
            body.name,
            _names_of(body),
            body.part.look.colour,
            FIXED if body.kind == "pulley" else "",
        )
        for body in result.setup.layout.bodies.values()
        if body.mass
    ]
    return Bodies(members, partial(mass_described_by, {member.name for member in members}))


def _arrow_factor(layout: Layout, marks: Sequence[Mark]) -> float | None:
    """Returns the factor for arrows that suits the weights to the inclines and pulleys."""
    arrows = [mark for mark in marks if isinstance(mark, ForceArrow)]
    weights = [float(arrow.size) for arrow in arrows if arrow.is_weight]
    is_tall = any(body.kind in ("incline", "pulley") for body in layout.bodies.values())
    if not (is_tall and any(weights)):
        return None
    if any(body.is_hooked for body in layout.bodies.values()):
        return _HOOK_FACTOR
    largest = max(np.abs(arrow.size).max() for arrow in arrows)
    return float(min(_WEIGHT_FACTOR * largest / np.mean(weights), _LARGEST_ARROW_FACTOR))


def _names_of(body: Body) -> tuple[str, ...]:
    """Returns the names by which ``style`` reaches a body."""
    return (body.name, body.kind)


def _solid(body: Body, at: Place, motion: Poses, colour: str) -> TrailOwner:
    """Returns the mark of any body but a fixed incline."""
    turn = motion.turns[body.name]
    diameter = (2 + 2j) * body.radius
    mark: TrailOwner
    if body.kind == "anchor":
        mark = Anchor(at, is_pulley=bool(body.surface))
    elif body.kind == "mass":
        mark = Bob(at, body.mass, body.radius, colour)
    elif body.kind == "pulley":
        mark = Pulley(at, turn, "disc", diameter, colour)
    elif body.kind == "wheel":
        shape: body_marks.BodyShape = "hoop" if body.shape == "hoop" else "disc"
        mark = Wheel(at, turn, shape, diameter, colour)
    elif body.kind == "block":
        size = complex(*body.size)
        mark = body_marks.Body(at, body.angle + turn, "box", size, colour, has_centre_mark=False)
    else:
        corners = np.array(body.corners)
        width = np.ptp(corners.real)
        size = complex(-width if body.angle < 0 else width, np.ptp(corners.imag))
        mark = body_marks.Body(at, 0, "wedge" if len(corners) == 3 else "box", size, colour)
    return replace(mark, known_as=_names_of(body), look=body.part.look)


def _trailed(result: Result[Setup]) -> list[str]:
    """Returns the bodies that have a trail. By default those are the masses and wheels that fly."""
    layout = result.setup.layout
    wanted = result.view.trail
    if wanted == ("auto",) and "auto" not in layout.bodies:
        on_ropes = {name for rope in layout.ropes for name in rope.names}
        flying = [
            body.name
            for body in layout.free_bodies
            if body.kind in ("mass", "wheel")
            and body.name not in on_ropes
            and not (body.surface and result[f"{body.name}.normal"].all())
        ]
        return flying if len(flying) <= _MOST_TRAILS else []
    for name in wanted:
        if name not in layout.bodies:
            raise SetupError(
                f"trail: {quoted(name)} is not a part.{did_you_mean(name, layout.bodies)}"
                f" Allowed: {first_few([*layout.bodies], 24)}."
            )
    return list(wanted)


def _links(layout: Layout, motion: Poses, places: Mapping[str, Place]) -> Iterator[Mark]:
    """Yields each rod, spring, string and damper, and its label."""
    parts = [link.part for link in layout.links]
    for link in layout.links:
        start, end = (places[name] for name in link.names)
        part = link.part
        kind = cast(LinkKind, link.kind)
        length: Number = link.length
        if kind in ("rod", "string"):
            # A spring or a damper finds the edges of its bodies by itself.
            span = end.xy - start.xy
            first, second = (layout.bodies[name] for name in link.names)
            start = _at_edge(first, start, span, motion)
            end = _at_edge(second, end, -span, motion)
            length = link.length - np.abs(span) + np.abs(end.xy - start.xy)
        yield Link(start, end, kind, length, known_as=part.known_as, look=part.look)
        yield link_label(part, parts, places)


def _at_edge(body: Body, centre: Place, direction: Points, motion: Poses) -> Place:
    """Returns where a line from a block's centre leaves the block, or any other body's centre."""
    if body.kind != "block":
        return centre
    heading = np.exp(1j * np.angle(direction))
    # A MovingBody has y running down.
    angle = -body.angle - motion.turns[body.name]
    box = MovingBody(centre.xy, complex(*body.size) / 2, angle=angle)
    return centre.moved_by(heading * box.distance_to_edge(centre.xy, heading))


def _velocity_arrows(layout: Layout, motion: Poses, places: Mapping[str, Place]) -> list[Arrow]:
    """Returns the velocity of each free body that has a mass."""
    massive = [name for name, body in layout.bodies.items() if body.mass]
    arrows = []
    for number, name in enumerate(massive, 1):
        if layout.bodies[name].is_free:
            vector = Place.in_plane(motion.velocities[name]).xyz
            index = str(number) if len(massive) > 1 else ""
            arrows.append(VELOCITY.of_vector(places[name], vector, index, [f"{name}.velocity"]))
    return thinly_labelled(arrows)


def _angle_arcs(layout: Layout, places: Mapping[str, Place]) -> Iterator[Arc]:
    """Yields an arc at the first end of each link, or at its anchor. θ is left to the inclines."""
    for number, link in enumerate(layout.links, 1):
        first, second = link.names
        pivot, end = (first, second) if layout.bodies[second].is_free else (second, first)
        way = places[end].xy - places[pivot].xy
        yield Arc(
            places[pivot],
            np.unwrap(np.angle(1j * way)),
            rod_length=float(np.abs(way).mean()),
            name=rf"$\varphi_{{{number}}}$" if len(layout.links) > 1 else r"$\varphi$",
            colour="text",
            known_as=(f"{first}-{second}.angle", "angle"),
        )


def _side_for_name(body: Body, layout: Layout) -> complex:
    """Returns where a name stands if it does not fit inside: above, or away from a pulley."""
    if body.surface or body.kind == "anchor":
        return 1j
    pulley = layout.bodies.get(body.part.constants.get("below", ""))
    return -1 if pulley and body.centre.real < pulley.centre.real else 1


def _names(result: Result[Setup], solids: Mapping[str, TrailOwner]) -> Iterator[Label]:
    """Yields each body's label. Of several, each shows its mass's symbol or its name by default."""
    view = result.view
    layout = result.setup.layout
    massive = [body.name for body in layout.bodies.values() if body.mass]
    texts = {}
    if "names" in view.show:
        texts = {name: math_symbol(name) for name in solids}
    elif view.shows_forces:
        texts = {body.name: body.symbol for body in result.free_bodies if len(massive) > 1}
    elif len(massive) > 1:
        texts = {name: math_symbol(name) for name in massive}
    for name, solid in solids.items():
        body = layout.bodies[name]
        yield Label(
            solid.at,
            texts.get(name, ""),
            _side_for_name(body, layout),
            point=solid if isinstance(solid, Point) else None,
            known_as=solid.known_as,
            look=solid.look,
        )
