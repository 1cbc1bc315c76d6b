"""Makes the marks of the masses, bodies, anchors, links, walls and curves, with their colours."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._body.place_keys import unknown_point
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.bodies import Body, BodyShape
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.marks.link import Link, LinkKind
from sphinx_pendulum._drawing.marks.points import Bob
from sphinx_pendulum._drawing.marks.walls import Floor, wall_marks
from sphinx_pendulum._drawing.place import ORIGIN, Place
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import canonical
from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.initial_value_problem import HUGE
from sphinx_pendulum._plots.body_colours import FIXED, assign_colours
from sphinx_pendulum._scene.stock_shapes import Fill
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics

if TYPE_CHECKING:
    from sphinx_pendulum._drawing.marks.top import Top

_MOST_MASSES_FOR_A_TRAIL = 4
"""With more moving masses than this, none has a trail by default."""


def places_of(result: Result[Setup], name: str) -> Array:
    """Returns the coordinates of a mass, a body or an anchor, indexed by axis and sample."""
    return np.array([result[f"{name}.{axis}"] for axis in "xyz"])


def trailed(law: Law, wanted: Sequence[str]) -> list[str]:
    """Returns the names of the points that have a trail, or raises ``SetupError``.

    By default those are all the masses if they fly free, or else the last one.
    """
    known = {name.lower(): name for name in law.points}
    if tuple(wanted) == ("auto",) and "auto" not in known:
        moving = [part.names[0] for part in law.of_kind("mass") if _moves(law, part)]
        if len(moving) > _MOST_MASSES_FOR_A_TRAIL:
            return []
        fly_free = not law.of_kind(*LINK_KINDS, "curve", "body")
        return moving if fly_free else moving[-1:]
    for name in wanted:
        if canonical(name) not in known:
            raise SetupError(f"trail: {unknown_point(name, law.points)}")
    return [known[canonical(name)] for name in wanted]


def _moves(law: Law, part: Part) -> bool:
    """Returns whether the part's place depends on a coordinate or on the time."""
    return bool(law.depends_on(*part.trees["at"]))


def held_after_end(result: Result[Setup], times: Array) -> Array:
    """Returns the times, but none later than the instant at which the motion stops."""
    return np.minimum(times, result.run.stop_time or np.inf)


def bodies(result: Result[Setup]) -> Bodies:
    """Returns the masses and the rigid bodies, in the order in which the author lists them."""
    law = result.setup.law
    return _bodies(law, trailed(law, result.view.trail))


def colours_of(result: Result[Setup], trailed_names: Collection[str]) -> dict[str, str]:
    """Returns the colour of each mass and body."""
    return assign_colours(result, _bodies(result.setup.law, trailed_names))


def _bodies(law: Law, trailed_names: Collection[str]) -> Bodies:
    members = []
    for part in law.of_kind("mass", "body"):
        moves = law.depends_on(*part.pose)
        usual_colour = "" if moves else FIXED
        has_trail = part.name in trailed_names
        members.append(
            Member(part.name, part.known_as, part.look.colour, usual_colour, has_trail=has_trail)
        )
    return Bodies(members, partial(_point_described_by, law))


def _point_described_by(law: Law, variable: str) -> str | None:
    """Returns the name of the mass or body that a variable describes, if there is just one.

    A coordinate that moves several belongs to the one that has the fewest others, as x belongs to
    a cart and not to the pendulum that hangs from it.
    """
    name = variable.rstrip("'")
    if "." in name:
        return name.rpartition(".")[0]
    coordinate_counts = {}
    for part in law.of_kind("mass", "body"):
        coordinates = law.depends_on(*part.pose)
        if name in coordinates:
            coordinate_counts[part.names[0]] = len(coordinates)
    fewest = min(coordinate_counts.values(), default=0)
    simplest = [point for point, count in coordinate_counts.items() if count == fewest]
    return simplest[0] if len(simplest) == 1 else None


def is_pulley(anchor: Part, at: Place, physics: Physics) -> bool:
    """Returns whether an anchor can have no wall: strings pass it, it is on a disc, or it moves."""
    law = physics.law
    strings = [part for part in law.of_kind("string") if anchor.names[0] in part.names]
    discs = [part for part in law.of_kind("body") if part.words.get("shape") == "disc"]
    starts_on_a_disc = any(_starts_within(at, disc, physics.at_start) for disc in discs)
    follows_a_coordinate = not law.used_by(*anchor.trees["at"]).isdisjoint(law.coordinates)
    return len(strings) > 1 or starts_on_a_disc or follows_a_coordinate


def _starts_within(at: Place, disc: Part, start: Evaluation) -> bool:
    """Returns whether the place lies within the disc, or on its rim, at the start."""
    centre = [start.of(formula) for formula in disc.trees["at"][:2]]
    distance = np.hypot(*(at.xyz[:2, 0] - centre))
    return bool(distance <= 1.01 * start.of(disc.tree("size")))


def body_mark(
    part: Part, values: Evaluation, places: Mapping[str, Place], colours: Mapping[str, str]
) -> Body | Top:
    """Returns the mark of a rigid body, which is a solid one if the body has an axis."""
    if part.is_top:
        # Most laws have no top, and start sooner without this import.
        from sphinx_pendulum._systems.dynamics.drawing.tops import top_mark

        return top_mark(part, values, places[part.name], colours[part.name])
    shape = cast(BodyShape, part.words.get("shape", "bar"))
    typed_sizes = [float(values.physics.at_start.of(formula)) for formula in part.trees["size"]]
    # The author gives a bar's length, a radius, or one or both sides of a box or a wedge.
    sizes = {
        "bar": 1j * typed_sizes[0],
        "disc": (2 + 2j) * typed_sizes[0],
        "hoop": (2 + 2j) * typed_sizes[0],
        "box": complex(typed_sizes[0], typed_sizes[-1]),
        "wedge": complex(typed_sizes[0], abs(typed_sizes[-1])),
    }
    com = [float(values.physics.at_start.of(formula)) for formula in part.trees.get("com", ())]
    return Body(
        places[part.name],
        values.over_time(part.tree("angle")),
        shape,
        sizes[shape],
        colours[part.name],
        complex(*com[:2]),
        known_as=part.known_as,
        look=part.look,
    )


def bob_mark(part: Part, physics: Physics, at: Place, colour: str) -> Bob:
    """Returns the mark of a point mass, whose size is that at the start."""
    start = physics.at_start
    mass = float(start.of(part.tree("m", 1)))
    radius = float(start.of(part.tree("radius")))
    return Bob(at, mass, radius, colour, known_as=part.known_as, look=part.look)


def walls(values: Evaluation, reached: Sequence[Place], floor: float | None) -> list[Mark]:
    """Returns the marks of the floor and the walls."""
    law = values.physics.law
    floors = [Floor(known_as=part.known_as, look=part.look) for part in law.of_kind("floor")]
    parts = [(part, axis) for part in law.of_kind("wall") for axis in "xy" if axis in part.trees]
    if not parts:
        return [*floors]
    planes = [("xy".index(axis), float(values.of(part.tree(axis)))) for part, axis in parts]
    marks = wall_marks(planes, np.hstack([place.columns for place in reached or [ORIGIN]]), floor)
    named = zip(marks, parts, strict=True)
    return [
        *floors,
        *(replace(mark, known_as=part.known_as, look=part.look) for mark, (part, _) in named),
    ]


def links(values: Evaluation, places: Mapping[str, Place]) -> Iterator[Link]:
    """Yields the mark of each rod, spring, string and damper."""
    for part in values.physics.law.of_kind(*LINK_KINDS):
        start, end = (places[name] for name in part.names)
        length = float(values.of(part.tree("length"))) if part.kind == "string" else 0
        yield Link(
            start, end, cast(LinkKind, part.kind), length, known_as=part.known_as, look=part.look
        )


def curve_mark(result: Result[Setup], physics: Physics, part: Part) -> Curve:
    """Returns a curve that raises ``SetupError`` when it is asked for a point that has no value."""

    def points(shares: Array, times: Array) -> Place:
        states = [np.interp(times, result.times, row) for row in result.run.states]
        held_times = held_after_end(result, times)
        xyz = physics.at(held_times, states).curve_places(part, shares)
        is_finite = (np.abs(xyz) < HUGE).all(axis=0)
        if not is_finite.all():
            point, sample = np.argwhere(~is_finite)[0]
            first, last = (float(physics.at_start.of(end)) for end in part.trees["s"])
            raise part.line.mistake(
                f"{at_time(physics, held_times[sample])} the curve has no finite place for"
                f" {part.words['along']} = {first + (last - first) * shares[point]:.4g}. Use a"
                " range within which its formulas have values."
            )
        return Place(xyz)

    fill = cast(Fill, part.words.get("fill", "none"))
    return Curve(points, _moves(physics.law, part), fill, known_as=part.known_as, look=part.look)
