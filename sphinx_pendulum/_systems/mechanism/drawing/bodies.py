"""Makes the marks of the masses, anchors, links and walls, with their colours."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

from sphinx_pendulum._body.options import View
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.points import Anchor, Bob, Point
from sphinx_pendulum._drawing.marks.walls import Floor, wall_marks
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._plots.body_colours import assign_colours
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.language.patterns import PATTERN_KINDS
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.samples import Samples

_MOST_MASSES_FOR_A_TRAIL = 4
"""With more masses than this, none has a trail by default."""


def bodies(result: Result[Setup]) -> Bodies:
    """Returns the masses, in the order in which the author lists them."""
    if result.setup.is_planar:
        # A mechanism of points and links should not load the code for the other parts.
        from sphinx_pendulum._systems.mechanism.drawing import planar

        return planar.bodies(result)
    assembly = result.setup.assembly
    trailed = trailed_points(assembly, result.view)
    parts = _parts_of_points(assembly)
    members = []
    for index in assembly.masses:
        name = assembly.names[index]
        known_as, look = _names_and_look(name, parts[index])
        is_minor = parts[index][0].kind in PATTERN_KINDS
        members.append(
            Member(name, known_as, look.colour, is_minor=is_minor, has_trail=index in trailed)
        )
    return Bodies(members, partial(mass_described_by, {member.name for member in members}))


def _parts_of_points(assembly: Assembly) -> list[list[Part]]:
    """Returns for each point the part that made it, and then any ``point`` lines that name it."""
    parts = [[assembly.parts[index]] for index in assembly.points["part"].tolist()]
    for part in assembly.parts:
        if part.kind == "point":
            parts[assembly.find_point(part.name)].append(part)
    return parts


def _names_and_look(name: str, parts: Sequence[Part]) -> tuple[tuple[str, ...], Look]:
    """Returns the names by which ``style`` reaches a point, and the look that its parts give it."""
    known_as = tuple(dict.fromkeys([name, *parts[0].known_as]))
    return known_as, reduce(Look.under, (part.look for part in parts))


def mass_described_by(masses: Collection[str], variable: str) -> str | None:
    """Returns the mass that a variable names, as ``a.x`` does, if it names only one."""
    owners = [name for name in variable.rpartition(".")[0].split("-") if name in masses]
    return owners[0] if len(owners) == 1 else None


def anchors_and_bobs(
    result: Result[Setup], samples: Samples, minor: Collection[int]
) -> tuple[dict[int, Anchor], dict[int, Bob]]:
    """Returns the marks of the points without a mass and of those with one, by their indices."""
    assembly = samples.assembly
    colours = assign_colours(result, bodies(result))
    parts = _parts_of_points(assembly)
    anchors = {}
    bobs = {}
    for index, (mass, radius) in enumerate(assembly.points[["m", "radius"]].tolist()):
        at = Place(samples.positions[:, index])
        name = assembly.names[index]
        known_as, look = _names_and_look(name, parts[index])
        is_minor = index in minor
        if mass:
            bobs[index] = Bob(
                at, mass, radius, colours[name], is_minor, known_as=known_as, look=look
            )
        else:
            anchors[index] = Anchor(at, is_minor, known_as=known_as, look=look)
    return anchors, bobs


def walls(samples: Samples) -> list[Mark]:
    """Returns the marks of the floor and the walls."""
    assembly = samples.assembly
    marks: list[Mark] = [
        Floor(known_as=part.known_as, look=part.look)
        for part in assembly.parts
        if part.kind == "floor"
    ]
    planes = [wall[:2] for wall in assembly.walls]
    if not planes:
        return marks
    reached = samples.positions.reshape(3, -1)
    unnamed = wall_marks(planes, reached, assembly.floor, assembly.points["radius"].max())
    for mark, (_, _, part) in zip(unnamed, assembly.walls, strict=True):
        marks.append(replace(mark, known_as=part.known_as, look=part.look))
    return marks


def link_marks(samples: Samples, points: Mapping[int, Point]) -> Iterator[Link]:
    """Yields the mark of each rod, spring, string and damper."""
    links = samples.assembly.links[["kind", "a", "b", "length", "part"]].tolist()
    names_and_looks = [(part.known_as, part.look) for part in samples.assembly.parts]
    for (kind, a, b, length, part), snap_time in zip(
        links, samples.snap_times.tolist(), strict=True
    ):
        known_as, look = names_and_looks[part]
        yield Link(
            points[a].at, points[b].at, kind, length, snap_time, known_as=known_as, look=look
        )


def trailed_points(assembly: Assembly, view: View) -> list[int]:
    """Returns the indices of the points that have a trail. By default that is the last mass."""
    if view.trail == ("auto",) and "auto" not in assembly.names:
        return assembly.masses[-1:] if len(assembly.masses) <= _MOST_MASSES_FOR_A_TRAIL else []
    try:
        return [assembly.find_point(name) for name in view.trail]
    except SetupError as error:
        raise SetupError(*(problem.about("trail") for problem in error.records)) from None
