"""Runs any model: chooses its solver, and finds until when the run is reliable.

A run is reliable while it agrees with a finer run, which is a more accurate second integration, and
while its energy balance holds.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._numerics.solving import FIXED_STEP_METHODS
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.accuracy import (
    ENERGY_HOLDS_WITHIN,
    energy_errors,
    with_energy_checked,
)
from sphinx_pendulum._simulation.dense import DenseSolver
from sphinx_pendulum._simulation.fan import check_fan

if TYPE_CHECKING:
    from sphinx_pendulum._simulation.streaming import StreamingSolver


def solver_for(model: Model, timing: Timing) -> DenseSolver | StreamingSolver:
    """Returns the solver that suits the model. Both kinds have the same public methods."""
    if not model.streaming:
        return DenseSolver(model, timing)
    # Only mechanisms use this solver, and other figures should not pay for importing it.
    from sphinx_pendulum._simulation.streaming import StreamingSolver

    return StreamingSolver(model, model.streaming, timing)


def check(model: Model, timing: Timing) -> None:
    """Raises ``SetupError`` for what can be refused without integrating."""
    # Methods that need positions and velocities are given by name, and the others as tableaux.
    is_for_second_order = isinstance(FIXED_STEP_METHODS.get(timing.integrator), str)
    canonical = model.law.canonical
    if is_for_second_order and canonical and canonical.coupling:
        raise SetupError(
            f"integrator: {timing.integrator} needs a Hamiltonian of the form T(p) + V(q), without"
            f" friction, but here {canonical.coupling}. Use auto, rk4 or euler."
        )
    if is_for_second_order and model.is_integrated and not (model.law.coordinates or canonical):
        raise SetupError(
            f"integrator: {timing.integrator} needs a law of second order, with positions and"
            " their accelerations. Use auto, rk4 or euler."
        )
    if timing.integrator != "auto" and not model.is_integrated:
        raise SetupError(
            f"integrator: {timing.integrator} has no effect, because this motion is given and"
            " nothing is integrated. Remove it."
        )
    check_fan(model, timing.duration)
    solver_for(model, timing).check()


def simulate(model: Model, timing: Timing) -> Run:
    """Returns the model's run, checked against a finer run and against its energy."""
    first = solver_for(model, timing).first_run()
    run = replace(first.run, reliable_until=first.find_parting())
    if (run.energy_drift or 0) <= ENERGY_HOLDS_WITHIN:
        return run
    if timing.integrator == "auto":
        states = run.states
    elif first.finer_states:
        # The energy of a fixed step is expected to drift, so the finer run's energy is checked
        # instead.
        states = first.finer_states()
    else:
        return run
    return with_energy_checked(run, energy_errors(first.model, run.times, states))
