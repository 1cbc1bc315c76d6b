"""Tells which variables describe each bob of the double pendulum, and so share its colour."""

from __future__ import annotations

from sphinx_pendulum._drawing.marks.arms import arm_colour, mass_names
from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.double_pendulum.options import Setup

_BOB_OF = {
    f"{name}{number}": f"bob{number}" for name in ("theta", "omega", "x", "y") for number in (1, 2)
}


def bodies(result: Result[Setup]) -> Bodies:
    """Returns the upper and the lower bob or bar."""
    bobs = [
        Member(f"bob{index + 1}", mass_names(index, 2), usual_colour=arm_colour(index))
        for index in range(2)
    ]
    return Bodies(bobs, lambda name: _BOB_OF.get(name.rstrip("'")))
