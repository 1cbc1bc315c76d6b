"""Gives each body a colour of its own, which its trail and its line in a plot share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of

DISTINCT_COLOURS = ("bob1", "bob2", "run2", "run3", "run4", "run5", "run6", "run7")
"""The colours of bodies and of lines, in the order in which they are given out."""
FIXED = "axis"
"""The colour of a body that never moves."""
UNPLOTTED = "ghost"
"""The colour of a crowd of bodies that have no line, so that none is taken for one that has."""

_SIMILAR_COLOURS = {
    "kinetic": "bob2",
    "potential": "bob1",
    "total": "run5",
    "blue": "bob1",
    "orange": "bob2",
    "red": "bob2",
    "green": "run2",
    "teal": "run2",
    "pink": "run3",
    "purple": "run3",
    "yellow": "run4",
    "black": "run5",
    "brown": "run7",
}
"""The one of ``DISTINCT_COLOURS`` that could be mistaken for each of these colours."""


def free_colours(taken: Iterable[str]) -> list[str]:
    """Returns the ``DISTINCT_COLOURS`` that look like none of those that are taken."""
    alike = {_SIMILAR_COLOURS.get(colour, colour) for colour in taken}
    return [colour for colour in DISTINCT_COLOURS if colour not in alike]


def assign_colours(result: Result[Any], bodies: Bodies) -> dict[str, str]:
    """Returns the colour of each body by its name, with the author's wishes applied.

    Bodies that are too many for a colour each are a crowd of one colour. Only those with a plotted
    line or a trail then stand out from it.
    """
    colours = {}
    for member in bodies.members:
        if colour := _chosen_for(member, result) or member.usual_colour:
            colours[member.name] = colour
    free = free_colours(colours.values()) or list(DISTINCT_COLOURS)
    others = {member.name: member for member in bodies.members if member.name not in colours}
    plotted = [name for name in _plotted(result, bodies) if name in others]

    major = [name for name, member in others.items() if not member.is_minor]
    if len(major) == len(others) <= len(free):
        order = [*plotted, *others] if len(plotted) > 1 else list(others)
        return colours | dict(zip(dict.fromkeys(order), free, strict=False))

    trailed = [name for name, member in others.items() if member.has_trail]
    standing_out = dict.fromkeys([*plotted, *trailed])
    if len(standing_out.keys() | major) < len(free):
        standing_out |= dict.fromkeys(major)
    crowd_colour = UNPLOTTED if len(plotted) > 1 else free.pop(0)
    colours |= dict.fromkeys(others, crowd_colour)
    return colours | dict(zip(standing_out, free, strict=False))


def chosen_colour(result: Result[Any], variable: str) -> str:
    """Returns the colour that the author gave the body which a variable describes, or ""."""
    bodies = bodies_of(result)
    name = bodies.described_by(variable)
    return next((_chosen_for(body, result) for body in bodies.members if body.name == name), "")


def bodies_of(result: Result[Any]) -> Bodies:
    """Returns the bodies of a run. A system that does not tell of any has none."""
    list_bodies = result.spec.system.bodies
    return list_bodies(result) if list_bodies else Bodies([], lambda variable: None)


def _chosen_for(member: Member, result: Result[Any]) -> str:
    """Returns the colour that the author gave a body, by ``style`` or on its part, or ""."""
    return look_of(member.known_as, result.view.style).colour or member.typed_colour


def _plotted(result: Result[Any], bodies: Bodies) -> list[str]:
    """Returns the names of the bodies that have a line in a plot, in the order of those lines."""
    names = []
    for plot in result.view.plots:
        for line in plot.lines:
            try:
                variable = result.spec.known_variables.find(line)
            except SetupError:
                # The check of the plots reports that.
                continue
            names.append(bodies.described_by(variable.name))
    return [name for name in dict.fromkeys(names) if name is not None]
