"""Finds what a driven motion settles into: rest, a cycle of some drive periods, or chaos.

It integrates a long run and examines the second half. A component's scale is its typical magnitude,
and the model's ``law`` is its equations of motion.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._analysis.long_runs import FEWEST_PERIODS, adaptive_steps_in_a_period
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.sensitivity import (
    classify,
    finite_time_lyapunov,
    keeps_growing,
    nudge_growth,
    twin_growth,
)
from sphinx_pendulum._numerics.solution import Solution
from sphinx_pendulum._numerics.solving import solve_adaptive
from sphinx_pendulum._numerics.step_jacobians import step_jacobians
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.accuracy import is_bounded

_MOST_PERIODS = 400
"""The long run lasts at most this many periods of the drive."""
_MOST_STEPS = 25_000
"""It is planned to take at most this many steps."""
_MOST_WORK = 60_000
"""It is also limited to this product of its steps and the microseconds that one evaluation of the
law takes."""
_TOLERANCE = 1e-9
"""The integrator's tolerance in the long run."""
_LONGEST_CYCLE = 32
"""A cycle of up to this many periods of the drive is recognised."""
_REPEATS_WITHIN = 1e-5
"""States count as the same within this share of each component's scale."""


@dataclass(frozen=True)
class Settling(Study):
    """What the second half of a long, driven run does."""

    periods: int
    """The whole run lasts this many periods of the drive."""
    repeats_every: int | None = None
    """The motion repeats after this many periods, if it does and is not at rest."""
    is_at_rest: bool = False
    has_moved: bool = True
    """It is false for a motion that never left its equilibrium, and so cannot be said to come to
    rest."""
    lyapunov_exponent: float | None = None
    """The exponent over the second half, or None if it could not be computed."""
    is_chaotic: bool = False

    def facts(self) -> dict[str, float]:
        facts = {
            "settling_periods": float(self.periods),
            "repeats_every": float(self.repeats_every or 0),
            "is_chaotic": float(self.is_chaotic),
        }
        if self.is_at_rest:
            facts["comes_to_rest"] = float(self.has_moved)
        if self.lyapunov_exponent is not None:
            facts["settled_lyapunov"] = self.lyapunov_exponent
        return facts


def settling(model: Model, timing: Timing, run: Run) -> Settling | None:
    """Returns what the motion settles into, or None if it grows or would take too long."""
    if not (period := model.repeating_drive_period):
        return None
    if model.streaming:
        model = model.for_batches()
        steps = adaptive_steps_in_a_period(model.law, period)
    else:
        steps = run.adaptive_steps.count * period / timing.duration
    allowed = budget.affordable(_MOST_STEPS, model.law.control.cost, _MOST_WORK)
    count = min(int(allowed / (steps + 1)), _MOST_PERIODS)
    if count < FEWEST_PERIODS:
        return None
    try:
        solution = solve_adaptive(model.law, period * count, _TOLERANCE, 6 * allowed)
        if not is_bounded(model, solution.times, solution.states):
            return None
        return _judged(model, solution, period, count)
    except SetupError:
        return None


def _judged(model: Model, solution: Solution, period: float, count: int) -> Settling:
    """Returns what the second half of a solution that lasts ``count`` periods does."""
    times = period * np.arange(count // 2, count + 1, dtype=float)
    once_a_period = Trajectory(times, solution.at(times))
    first = int(np.searchsorted(solution.times, times[0]))
    late = replace(solution, times=solution.times[first:], states=solution.states[:, first:])
    exponent, is_chaotic = _sensitivity(model, late, once_a_period, period)
    settled = Settling(count, lyapunov_exponent=exponent, is_chaotic=is_chaotic)
    if not _comes_to_rest(model, late):
        return replace(settled, repeats_every=_cycle_length(model, once_a_period.states))
    has_moved = (np.ptp(solution.states, axis=1) > _REPEATS_WITHIN * model.law.sizes).any()
    return replace(settled, is_at_rest=True, has_moved=bool(has_moved))


def _sensitivity(
    model: Model, late: Solution, once_a_period: Trajectory, period: float
) -> tuple[float | None, bool]:
    """Returns the Lyapunov exponent of a settled run, if it has one, and whether it is chaotic."""
    law = model.law
    span = float(once_a_period.times[-1] - once_a_period.times[0])
    frequency = model.chaos.typical_frequency or math.tau / period
    if law.control.is_rough:
        # The law may have discontinuities, whose effect the steps' Jacobians would miss. So the
        # growth of a perturbation is measured with a second, nearby run.
        growth = twin_growth(law, period, once_a_period.states, _TOLERANCE)
        exponent = float(growth[-1]) / span
        is_fast = classify(exponent, span, frequency) == "chaotic"
        return exponent, is_fast and keeps_growing(once_a_period.times, growth)
    jacobians = step_jacobians(late, law.dimension)
    if not np.isfinite(jacobians).all():
        return None, False
    exponent = finite_time_lyapunov(late, jacobians).exponent
    is_fast = classify(exponent, span, frequency) == "chaotic"
    return exponent, is_fast and keeps_growing(late.times, nudge_growth(jacobians))


def _comes_to_rest(model: Model, late: Solution) -> bool:
    """Returns whether next to no motion is left, and that little is still dying away."""
    count = model.law.dimension
    motion = late.states[:count].T / model.law.sizes[:count]
    earlier, later = (np.ptp(half, axis=0).max() for half in np.array_split(motion, 2))
    return bool(later < _REPEATS_WITHIN and (later < earlier / 2 or later < _TOLERANCE))


def _cycle_length(model: Model, states: Array) -> int | None:
    """Returns after how many of these states the last ones repeat, if they do."""
    last = states[:, -2 * _LONGEST_CYCLE :]
    sizes = model.law.sizes[: model.law.dimension].copy()
    # The integrator's error is relative to a component's value, however little that varies.
    not_angles = [number for number in range(len(sizes)) if number not in model.angles]
    sizes[not_angles] = np.maximum(sizes[not_angles], 1e-3 * np.abs(last[not_angles]).max(axis=1))
    closest = math.inf
    for count in range(1, last.shape[1] // 2 + 1):
        apart = model.difference(last[:, count:], last[:, :-count])
        miss = float(np.abs(apart.T / sizes).max())
        if miss < _REPEATS_WITHIN:
            # If a shorter cycle nearly closes, the motion may still be on its way to that one.
            return count if closest > 100 * _REPEATS_WITHIN else None
        closest = min(closest, miss)
    return None
