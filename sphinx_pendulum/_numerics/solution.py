"""Whole integrations, and their dense output: the state at times between the steps."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.loops import Steps, adaptive_steps, fixed_steps
from sphinx_pendulum._numerics.problem import HUGE, Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Method
from sphinx_pendulum._numerics.tableaux import DOP853, EULER, RK4

TOLERANCE = 1e-11
CHECK_TOLERANCE = 1e-12
"""Of the second run that tells how long a path with fixed steps is reliable."""
FIXED_STEP_METHODS: dict[str, Method] = {
    "rk4": RK4,
    "euler": EULER,
    "verlet": "verlet",
    "euler-cromer": "euler-cromer",
}
_RUNAWAY = 1e6
_BATCH = 8192


@dataclass(frozen=True)
class Solution:
    """Every step of an integration, for a problem whose rates take a batch."""

    problem: Problem
    method: Method
    times: Array
    states: Array
    """One row for each component, one column for each step."""

    def advance(self, times: Array, steps: Array, states: Array) -> Array:
        """Takes many independent steps at once."""
        step, _ = self.problem.begin(self.method)
        if self.problem.is_vector:
            return np.asarray(step(self.problem.rates, times, steps, (states,))[0][0])
        return np.array(step(self.problem.rates, times, steps, list(states))[0])

    def at(self, times: Array) -> Array:
        """The state at any times, by a partial step of full order. After the end it holds."""
        parts = [self.states[:, :0]]
        for first in range(0, len(times), _BATCH):
            wanted = np.minimum(times[first : first + _BATCH], self.times[-1])
            before = np.searchsorted(self.times, wanted, side="right") - 1
            begins = self.times[before]
            with np.errstate(all="ignore"):
                parts.append(self.advance(begins, wanted - begins, self.states[:, before]))
        return np.concatenate(parts, axis=1)

    def crossings(self, count: Callable[[Array], Array]) -> Array:
        """The times at which ``count(states)``, a whole number, goes up. By bisection."""
        counts = count(self.states)
        before = np.flatnonzero(np.diff(counts) > 0)
        early, late = self.times[before], self.times[before + 1]
        for _ in range(40):
            middle = (early + late) / 2
            passed = count(self.at(middle)) > counts[before]
            early, late = np.where(passed, early, middle), np.where(passed, middle, late)
        return late


def solve(problem: Problem, duration: float, integrator: str, step: float) -> Solution:
    if integrator == "auto":
        return solve_adaptive(problem, duration, TOLERANCE)
    budget.check_fixed_steps(
        duration, step, budget.affordable(budget.FIXED_STEPS, 5 * problem.cost)
    )
    budget.check_steps(duration, duration / problem.longest_step, problem.step_limit)
    return solve_fixed(problem, duration, FIXED_STEP_METHODS[integrator], step)


def solve_adaptive(
    problem: Problem, duration: float, tolerance: float, allowed: int = 0
) -> Solution:
    return _collected(problem, DOP853, [*adaptive_steps(problem, duration, tolerance, allowed)])


def solve_fixed(problem: Problem, duration: float, method: Method, step: float) -> Solution:
    solution = _while_bounded(problem, method, step_times(duration, step))
    if solution.times[-1] < duration:
        if problem.diagnose:
            # The law itself may be to blame, and not the step.
            solve_adaptive(problem, duration, TOLERANCE)
        raise budget.blown_up(step, min(solution.times[-1] + step, duration))
    return solution


def solve_check(first: Solution) -> Solution:
    """The finer second run, with about a tenth of the error that ``auto`` makes."""
    problem, steps = first.problem, np.arange(len(first.times))
    if first.method is not DOP853 or problem.is_rough:
        return solve_adaptive(
            problem, first.times[-1].item(), CHECK_TOLERANCE, 2 * problem.step_limit
        )
    # Four steps for three. Once the paths have parted these no longer fit, and it may stop early.
    places = np.linspace(0, steps[-1], math.ceil(steps[-1] * 4 / 3) + 1)
    return _while_bounded(problem, DOP853, np.interp(places, steps, first.times))


def solve_start(problem: Problem, duration: float) -> Solution:
    """The first steps of an adaptive run, by which its cost is judged."""
    steps = until(adaptive_steps(problem, duration, TOLERANCE), budget.TRIAL * duration)
    return _collected(problem, DOP853, [*steps])


def solve_until(
    problem: Problem, duration: float, integrator: str, step: float, stop: Callable[..., Any]
) -> Solution:
    """Up to the first step after which ``stop(t, *state)`` holds."""
    method = FIXED_STEP_METHODS.get(integrator, DOP853)
    steps = adaptive_steps(problem, duration, TOLERANCE)
    if method is not DOP853:
        steps = fixed_steps(problem, method, step_times(duration, step))
    taken: list[tuple[float, object]] = []
    try:
        for t, state in steps:
            taken.append((t, state))
            if t and stop(t, *map(np.float64, state)):
                break
    except SetupError:
        raise
    except (ArithmeticError, ValueError):
        pass  # A fixed step has blown up, which the run itself will report.
    return _collected(problem, method, taken)


def until(steps: Steps, end: float) -> Steps:
    """Up to the first step that reaches ``end``."""
    for t, state in steps:
        yield t, state
        if t >= end:
            return


def step_times(duration: float, step: float) -> Array:
    return np.append(np.arange(math.ceil(duration / step - 1e-9)) * step, duration)


def sampled(problem: Problem, method: Method, steps: Steps, times: Array) -> Steps:
    """Dense output as the steps come, for a problem that is too large to keep them all.

    Yields the state at each of ``times``, and that after each adaptive step.
    """
    partial_step, earlier = problem.begin(method)
    wanted, before = iter(times.tolist()), 0.0
    time = next(wanted)
    for t, state in steps:
        while time < t - 1e-9 * (t - before):
            between = partial_step(problem.rates, before, time - before, earlier)[0]
            if problem.correct:
                problem.correct(time, *between)
            yield time, between
            time = next(wanted, math.inf)
        if time <= t + 1e-9 * (t - before):
            yield time, state
            time = next(wanted, math.inf)
        elif method is DOP853:
            yield t, state
        before, earlier = t, state


def _collected(problem: Problem, method: Method, steps: list[tuple[float, object]]) -> Solution:
    times, states = zip(*steps, strict=True)
    table = np.array(states, dtype=float).reshape(len(times), -1)
    return Solution(problem, method, np.array(times), table.T)


def _while_bounded(problem: Problem, method: Method, times: Array) -> Solution:
    steps: list[tuple[float, object]] = []
    with suppress(ArithmeticError, ValueError), np.errstate(over="raise", invalid="raise"):
        steps.extend(fixed_steps(problem, method, times))
    whole = _collected(problem, method, steps)
    limit = HUGE if problem.finds_scales else _RUNAWAY * problem.sizes
    bounded = (np.abs(whole.states.T - whole.states[:, 0]) < limit).all(axis=1)
    count = np.append(bounded, False).argmin()
    return Solution(problem, method, whole.times[:count], whole.states[:, :count])
