"""Makes the mark of a body with an axis."""

from __future__ import annotations

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._drawing.marks.top import Top
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.physics.tops import TopMotion

_DISC_THICKNESS = 0.2
"""The thickness with which a disc is drawn, in radii."""
_BAR_RADIUS = 0.04
"""The radius with which a bar is drawn, in lengths."""


def top_mark(part: Part, values: Evaluation, at: Place, colour: str) -> Top:
    """Returns the solid disc or bar at that place."""
    motion = TopMotion(values, part)
    size = float(values.physics.at_start.of(part.tree("size")))
    is_disc = part.words.get("shape") == "disc"
    return Top(
        at,
        on_axis=Place(at.xyz + size * motion.direction),
        on_nodes=Place(at.xyz + size * motion.line_of_nodes),
        radius=size if is_disc else _BAR_RADIUS * size,
        half_length=(_DISC_THICKNESS if is_disc else 1) * size / 2,
        spin=values.over_time(part.turn),
        axial_rate=motion.axial_rate,
        colour=colour,
        known_as=part.known_as,
        look=part.look,
    )
