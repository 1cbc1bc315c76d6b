"""Finds the instant at which a model's ``stop`` ends its motion."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._errors import SetupError, located
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.run import Array, Run, even_times
from sphinx_pendulum._numerics.solution import solve_until
from sphinx_pendulum._options.shared import Timing

_LOOKS = 20_000
"""Instants at which the condition is tried, since it may hold only between two steps."""
_SOONEST = 1e-4
"""In units of time. A shorter motion could not be shown."""


def find_stop(model: Model, timing: Timing) -> Run:
    """A run whose only time is that instant, or an empty run if the motion never stops."""
    stop = model.stop
    assert stop
    solution = solve_until(model, timing.duration, timing.integrator, timing.step, stop.holds)

    def holds(times: Array) -> Array:
        return np.broadcast_to(stop.holds(times, *solution.at(times)), times.shape)

    reached = float(solution.times[-1]) or timing.duration
    times = np.union1d(solution.times, even_times(reached, _LOOKS / reached))
    if not (later := holds(times[1:])).any():
        return Run(np.empty(0), np.empty((0, 0)))
    early, late = times[later.argmax() :][:2]
    for _ in range(8):
        between = np.linspace(early, late, 65)
        early, late = between[np.append(holds(between[1:-1]), True).argmax() :][:2]
    if early < _SOONEST:
        text = "this holds from the start, so nothing would move. Change it, or the start."
        raise SetupError(located(stop.place, text))
    # Just before, since the law may have no value beyond.
    return Run(np.array([early]), np.empty((0, 1)))
