"""Chooses a colour and a dash for each of the variables that share a plot."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import SHADOWED, Variable
from sphinx_pendulum._plots.body_colours import (
    DISTINCT_COLOURS,
    assign_colours,
    bodies_of,
    free_colours,
)
from sphinx_pendulum._scene.shapes import Style

_DASH_DOT = (7, 2, 1.5, 2)

LINE_STYLES = (
    Style("bob1", width=1.5),
    Style("bob2", width=1.5, still_dash=(4, 2)),
    Style("run2", width=1.3, still_dash=(1.5, 2)),
    Style("run3", width=1.3, still_dash=_DASH_DOT),
    Style("run4", width=1.3),
    Style("run5", width=1.3, still_dash=_DASH_DOT),
    Style("run6", width=1.3),
    Style("run7", width=1.3, still_dash=_DASH_DOT),
)
"""The styles of a plot's lines, in the order in which they are given out."""

ENERGY_STYLES = {
    "kinetic": Style("kinetic", width=1.3, still_dash=(4, 2)),
    "potential": Style("potential", width=1.3),
    "total": Style("total", width=2),
}
"""The style of each energy, which has the colour of its bar beside the motion."""


def line_styles(variables: Sequence[Variable], result: Result[Any]) -> list[Style]:
    """Returns a style for each variable.

    Energies keep their own, and the first line of each body in ``result`` has that body's colour.
    The rest take turns with the colours that are left.
    """
    names = [variable.name.removesuffix(SHADOWED) for variable in variables]
    colours = {index: name for index, name in enumerate(names) if name in ENERGY_STYLES}
    bodies = bodies_of(result)
    colours_of_bodies = assign_colours(result, bodies)
    for index, variable in enumerate(variables):
        colour = colours_of_bodies.get(bodies.described_by(variable.name) or "")
        if colour and index not in colours and _is_distinct(colour, colours.values()):
            colours[index] = colour

    # Among several bodies, a line that belongs to none should not look like one of theirs.
    misleading = colours_of_bodies.values() if len(colours_of_bodies) > 1 else ()
    preferred = free_colours([*colours.values(), *misleading])
    spare = iter(dict.fromkeys([*preferred, *free_colours(colours.values()), *DISTINCT_COLOURS]))
    styles = []
    # The place in the plot decides the width and the dash, so a lone line is always solid.
    for index, name in enumerate(names):
        in_turn = LINE_STYLES[index % len(LINE_STYLES)]
        styles.append(
            ENERGY_STYLES.get(name) or replace(in_turn, stroke=colours.get(index) or next(spare))
        )
    return styles


def _is_distinct(colour: str, taken: Collection[str]) -> bool:
    """Returns whether a line of that colour can be told from lines of the ``taken`` ones."""
    looks_taken = colour in DISTINCT_COLOURS and colour not in free_colours(taken)
    return colour not in taken and not looks_taken
