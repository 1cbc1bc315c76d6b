"""Integrates equations of motion, with an adaptive or a fixed step."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates, State, Stepper, stepper, vector_stepper
from sphinx_pendulum._numerics.tableaux import DOP853, EULER, RK4, Tableau

TOLERANCE = 1e-11
CHECK_TOLERANCE = 1e-12
"""Of the second run that tells how long a path with fixed steps is reliable."""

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
    is_vector: bool = False
    """For a large state: the rates take it as one array, and return one in a tuple."""

    @property
    def step_limit(self) -> int:
        return budget.VECTOR_STEPS if self.is_vector else budget.ADAPTIVE_STEPS

    def begin(self, tableau: Tableau) -> tuple[Stepper, State]:
        if self.is_vector:
            return vector_stepper(tableau), (np.array(self.start),)
        return stepper(tableau, len(self.start)), self.start

    def tabulate(self, states: Sequence[State]) -> Array:
        return np.array(states, dtype=float).reshape(len(states), -1).T


@dataclass(frozen=True)
class Solution:
    problem: Problem
    tableau: Tableau
    times: Array
    states: Array
    """One row for each component, one column for each step."""

    def advance(self, times: Array | float, steps: Array | float, states: Array) -> Array:
        """Takes many independent steps at once."""
        step, _ = self.problem.begin(self.tableau)
        if self.problem.is_vector:
            return np.asarray(step(self.problem.array_rates, times, steps, (states,))[0][0])
        return np.array(step(self.problem.array_rates, times, steps, states)[0])  # type: ignore[arg-type]

    def at(self, times: Array) -> Array:
        """The state at any times, by a partial step of full order. After the end it holds."""
        parts = []
        for first in range(0, len(times), _BATCH):
            wanted = np.minimum(times[first : first + _BATCH], self.times[-1])
            before = np.searchsorted(self.times, wanted, side="right") - 1
            begins = self.times[before]
            with np.errstate(all="ignore"):
                parts.append(self.advance(begins, wanted - begins, self.states[:, before]))
        return np.concatenate(parts, axis=1)


def solve(problem: Problem, integrator: str, step: float) -> Solution:
    if integrator == "auto":
        return solve_adaptive(problem, TOLERANCE)
    budget.check_fixed_steps(problem.duration, step)
    _check_longest_step(problem, problem.step_limit)
    return solve_fixed(problem, FIXED_STEP_METHODS[integrator], step)


def solve_check(first: Solution) -> Solution:
    """The finer second run, with about a tenth of the error that ``auto`` makes."""
    problem, steps = first.problem, np.arange(len(first.times))
    if first.tableau is not DOP853:
        return solve_adaptive(problem, CHECK_TOLERANCE, 2 * problem.step_limit)
    # Four steps for three. Once the paths have parted these no longer fit, and it may stop early.
    places = np.linspace(0, steps[-1], math.ceil(steps[-1] * 4 / 3) + 1)
    return _solve_while_bounded(problem, DOP853, np.interp(places, steps, first.times))


def try_out(problem: Problem) -> tuple[Solution, float]:
    """The start of a run, and the share of the budget that all of it will take."""
    trial = solve_adaptive(problem, TOLERANCE, until=budget.TRIAL * problem.duration)
    steps, reached = len(trial.times) - 1, float(trial.times[-1])
    return trial, budget.share_needed(steps, reached, problem.duration, problem.step_limit)


def solve_adaptive(
    problem: Problem, tolerance: float, allowed: int = 0, until: float = math.inf
) -> Solution:
    allowed = allowed or problem.step_limit
    _check_longest_step(problem, allowed)
    rates, end, longest = problem.rates, problem.duration, problem.longest_step
    step, state = problem.begin(DOP853)
    weights = 1 / (tolerance * np.array(problem.scales))
    size = _vector_size(weights) if problem.is_vector else _size(weights.tolist())
    t, h = 0.0, min(longest, end) / 16
    times, states = [t], [state]
    attempts, before = 0, h
    until = min(until, end)
    while t < until:
        attempts += 1
        if not attempts % 512:
            budget.check_pace(attempts, t, end, allowed)
            progress.report(t, end)
        reached = min(t + h, end)
        h = reached - t
        try:
            following, fifth, third = step(rates, t, h, state)
            error = h * combined_error(size(fifth), size(third))
        except (OverflowError, ValueError):
            error = math.inf
        if error <= 1:
            t, state = reached, following
            times.append(t)
            states.append(state)
        proposed = next_step(h, error)
        # While the steps are shrinking they will go on, and foreseeing that saves rejections.
        h = min(longest, proposed * min(1, max(0.6, proposed / before)) if error <= 1 else proposed)
        before = proposed if error <= 1 else before
    return Solution(problem, DOP853, np.array(times), problem.tabulate(states))


def solve_fixed(problem: Problem, tableau: Tableau, h: float) -> Solution:
    times = np.append(np.arange(math.ceil(problem.duration / h - 1e-9)) * h, problem.duration)
    solution = _solve_while_bounded(problem, tableau, times)
    if len(solution.times) < len(times):
        raise budget.blown_up(h, float(times[len(solution.times)]))
    return solution


def _solve_while_bounded(problem: Problem, tableau: Tableau, times: Array) -> Solution:
    step, start = problem.begin(tableau)
    states = [start]
    with suppress(ArithmeticError, ValueError), np.errstate(over="raise", invalid="raise"):
        for t, length in zip(times[:-1].tolist(), np.diff(times).tolist(), strict=True):
            states.append(step(problem.rates, t, length, states[-1])[0])
    table = problem.tabulate(states).T
    bounded = (np.abs(table - table[0]) < _RUNAWAY * np.array(problem.scales)).all(axis=1)
    count = np.append(bounded, False).argmin()
    return Solution(problem, tableau, times[:count], table[:count].T)


def combined_error(high: float, low: float) -> float:
    """From the squared sizes of DOP853's two estimates. Times h, it behaves as order 8."""
    return high / math.sqrt(high + 0.01 * low) if high else 0.0


def next_step(h: float, error: float) -> float:
    """``error`` is relative to the tolerance."""
    return h * max(0.2, 0.9 * math.pow(error + 1e-6, -0.125))


def _size(weights: list[float]) -> Callable[[State], float]:
    return lambda estimate: math.hypot(*map(operator.mul, weights, estimate)) ** 2


def _vector_size(weights: Array) -> Callable[[State], float]:
    return lambda estimate: float(np.square(weights * estimate[0]).sum())


def _check_longest_step(problem: Problem, allowed: int) -> None:
    needed = problem.duration / problem.longest_step
    if needed > allowed:
        raise budget.too_much_work(problem.duration, needed, allowed, "steps")
