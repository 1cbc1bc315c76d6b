"""Integrates equations of motion, with an adaptive or a fixed step."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates, State, stepper
from sphinx_pendulum._numerics.tableaux import DOP853, EULER, RK4, Tableau

TOLERANCE = 1e-11
CHECK_TOLERANCE = 1e-13
"""Of the finer second run that tells how long a path is reliable."""

FIXED_STEP_METHODS = {"rk4": RK4, "euler": EULER}
_RUNAWAY = 1e6
_BATCH = 8192


@dataclass(frozen=True)
class Problem:
    rates: Rates
    """For floats."""
    array_rates: Rates
    """The same for numpy arrays."""
    start: State
    scales: Sequence[float]
    """A typical size of each component. Errors are measured against it."""
    duration: float
    longest_step: float


@dataclass(frozen=True)
class Solution:
    problem: Problem
    tableau: Tableau
    times: Array
    states: Array
    """One row for each component, one column for each step."""

    def advance(self, times: Array | float, steps: Array | float, states: Array) -> Array:
        """Takes many independent steps at once."""
        step = stepper(self.tableau, len(states))
        return np.array(step(self.problem.array_rates, times, steps, states)[0])  # type: ignore[arg-type]

    def at(self, times: Array) -> Array:
        """The state at any times, by a partial step, which keeps the method's full order."""
        parts = []
        for first in range(0, len(times), _BATCH):
            wanted = times[first : first + _BATCH]
            before = np.searchsorted(self.times, wanted, side="right") - 1
            begins = self.times[before]
            parts.append(self.advance(begins, wanted - begins, self.states[:, before]))
        return np.concatenate(parts, axis=1)


def solve(problem: Problem, integrator: str, step: float) -> Solution:
    if integrator == "auto":
        return solve_adaptive(problem, TOLERANCE)
    budget.check_fixed_steps(problem.duration, step)
    _check_longest_step(problem, budget.ADAPTIVE_STEPS)
    return solve_fixed(problem, FIXED_STEP_METHODS[integrator], step)


def solve_check(problem: Problem) -> Solution:
    """The finer second run. It takes under twice the steps of the first."""
    return solve_adaptive(problem, CHECK_TOLERANCE, 2 * budget.ADAPTIVE_STEPS)


def solve_adaptive(
    problem: Problem, tolerance: float, allowed: int = budget.ADAPTIVE_STEPS
) -> Solution:
    _check_longest_step(problem, allowed)
    rates, end, longest = problem.rates, problem.duration, problem.longest_step
    step = stepper(DOP853, len(problem.start))
    weights = [1 / (tolerance * scale) for scale in problem.scales]
    t, h, state = 0.0, min(longest, end) / 16, problem.start
    times, states = [t], [state]
    attempts = 0
    while t < end:
        attempts += 1
        if not attempts % 512:
            budget.check_pace(attempts, t, end, allowed)
            progress.report(t, end)
        reached = min(t + h, end)
        h = reached - t
        try:
            following, fifth, third = step(rates, t, h, state)
            high = low = 0.0
            for weight, a, b in zip(weights, fifth, third, strict=True):
                high += (weight * a) ** 2
                low += (weight * b) ** 2
            error = h * high / math.sqrt(high + 0.01 * low) if high else 0.0
        except (OverflowError, ValueError):
            error = math.inf
        if error <= 1:
            t, state = reached, following
            times.append(t)
            states.append(state)
            h = min(longest, h * 0.85 * (error + 1e-6) ** -0.125)
        else:
            h *= max(0.2, 0.85 * error**-0.125)
    return Solution(problem, DOP853, np.array(times), np.array(states).T)


def solve_fixed(problem: Problem, tableau: Tableau, h: float) -> Solution:
    step = stepper(tableau, len(problem.start))
    times = np.append(np.arange(math.ceil(problem.duration / h - 1e-9)) * h, problem.duration)
    states = [problem.start]
    try:
        for t, length in zip(times[:-1].tolist(), np.diff(times).tolist(), strict=True):
            states.append(step(problem.rates, t, length, states[-1])[0])
    except (OverflowError, ValueError):
        states.append([math.inf] * len(problem.start))
    table: Array = np.array(states)
    bounded = (np.abs(table - table[0]) < _RUNAWAY * np.array(problem.scales)).all(axis=1)
    if not bounded.all():
        raise SetupError(
            f"step: with a fixed step of {h:g} s this run blows up after"
            f" {times[bounded.argmin()]:.3g} s. Use a smaller step, a shorter duration or the"
            " integrator auto."
        )
    return Solution(problem, tableau, times, table.T)


def _check_longest_step(problem: Problem, allowed: int) -> None:
    needed = problem.duration / problem.longest_step
    if needed > allowed:
        raise budget.too_much_work(problem.duration, needed, allowed, "steps")
