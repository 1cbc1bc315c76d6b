"""Integrates far beyond the run that is shown, and limits how much work that may take.

``law`` is the initial value problem. A batch is many runs that are integrated at once, with an
array for each component of the state.
"""

from __future__ import annotations

import math
from collections import deque
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.loops import rk4_steps
from sphinx_pendulum._numerics.solving import solve_start

LONG_RUN_STEPS = 90_000
"""One long adaptive run is planned to take up to this many steps."""
FEWEST_PERIODS = 40
"""Fewer periods of a drive than this say nothing about what the motion settles into."""
_LONG_RUN_WORK = 250_000
"""The limit for one long adaptive run, as its steps times the microseconds that one evaluation of
the law takes."""
_BATCH_WORK = 60_000
"""The limit for a batch, in the same measure."""
_BATCH_STEPS = 20_000
"""A batch takes no more than this many steps, however cheap they are."""
_FEWEST_STEPS_IN_A_PERIOD = 48
"""RK4 takes at least this many steps in each period of the drive."""


def affordable_duration(law: InitialValueProblem, run: Run) -> float:
    """Returns how long one adaptive run may go on, judged by the steps of the run that is shown."""
    allowed = budget.affordable(LONG_RUN_STEPS, law.control.cost, _LONG_RUN_WORK)
    return allowed * float(run.times[-1]) / (run.adaptive_steps.count + 1)


def affordable_batch_steps(law: InitialValueProblem) -> int:
    """Returns how many steps of RK4 a batch of runs may take."""
    return budget.affordable(_BATCH_STEPS, law.control.cost, _BATCH_WORK)


def adaptive_steps_in_a_period(law: InitialValueProblem, period: float) -> float:
    """Returns how many steps the adaptive method takes in one of the drive's first periods."""
    trial = solve_start(law, 200 * period)
    return len(trial.times) * period / float(trial.times[-1])


def rk4_steps_in_a_period(law: InitialValueProblem, period: float) -> int:
    """Returns how many steps RK4 needs, for an error some 10⁵ times the adaptive method's."""
    return max(_FEWEST_STEPS_IN_A_PERIOD, math.ceil(1.3 * adaptive_steps_in_a_period(law, period)))


def affordable_periods(law: InitialValueProblem, wanted: int, steps: int, plot: str) -> int:
    """Returns how many of the ``wanted`` periods, of that many steps, a batch may take.

    Raises ``SetupError`` in the name of the ``plot`` if those are too few.
    """
    allowed = affordable_batch_steps(law)
    if allowed // steps < FEWEST_PERIODS:
        raise SetupError(
            f"plots: {plot} would take too long: one period of the drive needs {steps} steps, and"
            f" the limit is {allowed // FEWEST_PERIODS}. Use a faster or a weaker drive, or a"
            " smaller system."
        )
    return min(wanted, allowed // steps)


def once_a_period(
    batch: InitialValueProblem, period: Any, steps: int, count: int, components: int | None = None
) -> Array:
    """Returns a batch's states after each of ``count`` periods, by component, period and run.

    ``period`` is a number, or has one for each run. Only the first ``components`` are kept.
    """
    state = np.array(batch.start, dtype=float)
    longest = float(np.max(period))
    # One time for all runs is much faster, where they share it.
    length = (period if np.ptp(period) else longest) / steps
    states = []
    with np.errstate(all="ignore"):
        for done in range(count):
            progress.report(done * longest, count * longest)
            (state,) = deque(rk4_steps(batch, state, length, steps), maxlen=1)
            states.append(state[:components])
    if not np.isfinite(state).all():
        raise SetupError(
            "plots: the long runs of this plot blow up. Use a weaker drive or a narrower scan."
        )
    return np.swapaxes(states, 0, 1)
