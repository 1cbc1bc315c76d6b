"""Draws the parts that an author lists beside a law of motion."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from sphinx_pendulum._annotation.marks import (
    annotation_marks,
    end_of_sweeps,
    shown_forces,
    with_areas_first,
)
from sphinx_pendulum._annotation.part_labels import barrier_label, curve_label, link_label
from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._drawing.camera import OBLIQUE
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.points import Anchor, Point
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.dynamics.drawing.arrows import name_labels, velocity_arrows
from sphinx_pendulum._systems.dynamics.drawing.bodies import (
    bob_mark,
    body_mark,
    colours_of,
    curve_mark,
    held_after_end,
    is_pulley,
    links,
    places_of,
    trailed,
    walls,
)
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._text.phrases import Phrase


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    """Returns the picture of one run. Only its annotation depends on the figure's other runs."""
    law = result.setup.law
    if not law.has_picture:
        return Drawing([])
    physics = Physics.of(result)
    values = physics.at(held_after_end(result, result.times), result.run.states)
    places = {name: Place(places_of(result, name)) for name in law.points}
    trailed_names = trailed(law, result.view.trail)
    colours = colours_of(result, trailed_names)

    bodies = [body_mark(part, values, places, colours) for part in law.of_kind("body")]
    points: dict[str, Point] = {}
    for part in law.of_kind("anchor"):
        at = places[part.names[0]]
        points[part.names[0]] = Anchor(
            at, is_pulley=is_pulley(part, at, physics), known_as=part.known_as, look=part.look
        )
    for part in law.of_kind("mass"):
        name = part.names[0]
        points[name] = bob_mark(part, physics, places[name], colours[name])
    exact_rates = {name: values.over_time(name) for name in physics.way.annotated_rates}
    annotation = annotation_marks(result, peers, places, exact_rates)
    reached = [*places.values(), *(body.outline() for body in bodies)]
    floor = next((float(values.of(part.tree("y"))) for part in law.of_kind("floor")), None)

    marks: list[Mark] = [curve_mark(result, physics, part) for part in law.of_kind("curve")]
    marks += walls(values, reached, floor)
    for name in trailed_names:
        # What is at rest in the lab may move in another frame.
        if np.ptp(places[name].xyz, axis=1).any() or result.view.frame:
            marks.append(Trail(places[name]))
    marks += bodies
    marks += links(values, places)
    marks += points.values()
    marks += annotation
    marks += shown_forces(result, places, points)
    marks += velocity_arrows(result, places)
    marks += name_labels(result, places, points)
    marks += _other_labels(values, places, reached)

    an_arrow_leaves_plane = any(np.any(arrow.rise) for arrow in marks if isinstance(arrow, Arrow))
    return Drawing(
        with_areas_first(marks),
        floor,
        has_scale=True,
        length_unit=result.units.length,
        camera=result.view.camera or (OBLIQUE if an_arrow_leaves_plane else None),
        family=tuple(law.points),
        particles=[_particle(part, places[name], values) for name, part in law.points.items()],
        is_best_midway=bool(law.multipliers),
        poster_time=end_of_sweeps(annotation),
    )


def _particle(part: Part, at: Place, values: Evaluation) -> Particle:
    """Returns a mass, a body or an anchor with its mass, as far as the law tells that."""
    law = values.physics.law
    mass: Number | None = 0
    if part.has("m"):
        mass = values.over_time(part.tree("m"))
    elif part.kind != "anchor" and not law.used_by(*part.trees["at"]).isdisjoint(law.coordinates):
        # A law that follows from the parts takes a missing mass to be 1.
        mass = 1 if values.physics.way.parts_act else None
    label = Phrase.authored(part.label) if part.label else point_name(part)
    return Particle(part.name, at, mass, label)


def _other_labels(
    values: Evaluation, places: Mapping[str, Place], reached: Sequence[Place]
) -> Iterator[Mark]:
    """Yields a mark for the label of each link, curve, floor and wall, which ``style`` may give."""
    law = values.physics.law
    all_links = law.of_kind(*LINK_KINDS)
    for link in all_links:
        yield link_label(link, all_links, places)
    for curve in law.of_kind("curve"):
        yield curve_label(curve, partial(values.curve_places, curve))
    for barrier in law.of_kind("floor", "wall"):
        key = "x" if barrier.has("x") else "y"
        yield barrier_label(barrier, "xy".index(key), float(values.of(barrier.tree(key))), reached)
