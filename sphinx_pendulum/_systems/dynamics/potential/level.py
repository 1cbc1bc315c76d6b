"""Judges a well's level, and whether the law that gives it stays the same during a run."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.potential import Height
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.variables import velocity_coordinates

CHANGES_IN_TIME = (
    "needs a potential that stays the same, and this one changes with t. A drive that is the same"
    " force everywhere may stand in a line force, or as a periodic term in an equation. Otherwise"
    " plot energy."
)
"""The message for a law whose potential depends on the time."""

_CONSERVED_WITHIN = 1e-4
"""A level stays if it moves by less than this share of the largest kinetic energy."""

Quantity = Callable[[Evaluation], Array]
"""Returns some values, or rows of them, at the times and states of an evaluation."""


def is_conserved(levels: Array, height: Height, places: Array) -> bool:
    """Returns whether the level moves too little to be seen."""
    kinetic = np.nanmax(np.abs(levels - height(places)))
    return bool(np.ptp(levels) <= _CONSERVED_WITHIN * kinetic + 1e-9 * np.abs(levels).max())


def agree(first: Array, second: Array) -> bool:
    """Returns whether two arrays are equal apart from rounding, wherever both have values."""
    is_finite = np.isfinite(first) & np.isfinite(second)
    size = np.abs(first[is_finite]).max(initial=0)
    return bool(np.abs(first - second)[is_finite].max(initial=0) <= 1e-8 * size)


def check_events(result: Result[Setup], physics: Physics, quantity: Quantity) -> None:
    """Raises ``SetupError`` if a ``when`` changes a parameter that shapes the quantity."""
    if not physics.law.varying_parameters:
        return
    states = result.run.states.copy()
    if len(physics.start) == 2:
        # The mass or a friction may change, as long as the curve does not.
        states[0 if physics.way.state[0] in velocity_coordinates(physics.law) else 1] = 0
    with_first_values = quantity(physics.at(result.times, states[: len(physics.start)]))
    if not agree(quantity(physics.at(result.times, states)), with_first_values):
        raise SetupError(
            "needs a potential that stays the same, and a when changes this one, through"
            f" {' or '.join(physics.law.varying_parameters)}. Plot energy instead."
        )
