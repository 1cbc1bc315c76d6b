"""Tells which variables describe the pendulum's bob, and so share its colour."""

from __future__ import annotations

from sphinx_pendulum._drawing.marks.arms import arm_colour, mass_names
from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.pendulum.options import Setup

_VARIABLES_OF_THE_BOB = ("theta", "omega", "x", "y")


def bodies(result: Result[Setup]) -> Bodies:
    """Returns the one bob or bar."""
    bob = Member("bob", mass_names(0, 1), usual_colour=arm_colour(0))
    return Bodies([bob], lambda name: "bob" if name.rstrip("'") in _VARIABLES_OF_THE_BOB else None)
