"""Refuses a double pendulum that cannot be drawn as asked, before any work is done."""

from __future__ import annotations

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.double_pendulum.options import Setup, View
from sphinx_pendulum._systems.double_pendulum.physics.chaos import check_fan

_MOST_FADES = 500


def check(setup: Setup, timing: Timing, view: View) -> None:
    duration, problems = timing.duration, list[str]()
    try:
        check_fan(setup, duration)
    except SetupError as error:
        problems += error.problems
    has_neighbours = setup.fan > 1 or "divergence" in view.plots
    if setup.spread != Setup.spread and not (has_neighbours or view.vary):
        problems.append("spread has no effect here. Set fan, plot divergence, or remove spread.")
    if view.trail and setup.fan == 1 and duration > _MOST_FADES * view.trail:
        problems.append(
            f"trail: {view.trail:g} s is too short for a duration of {duration:g} s."
            f" Allowed here: {duration / _MOST_FADES:g} s or more, grow or none."
        )
    if problems:
        raise SetupError(*problems)
