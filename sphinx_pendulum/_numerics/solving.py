"""Integrates a problem from its start to its end, with an adaptive or a fixed step.

A component's scale is its typical magnitude. A problem's ``ending`` is the event that stops its
motion, if it has one.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.events import Log
from sphinx_pendulum._numerics.initial_value_problem import HUGE, InitialValueProblem
from sphinx_pendulum._numerics.loops import Steps, adaptive_steps, fixed_steps
from sphinx_pendulum._numerics.oversights import solve_carefully
from sphinx_pendulum._numerics.solution import Solution
from sphinx_pendulum._numerics.step_end import Sample
from sphinx_pendulum._numerics.stepper import Method
from sphinx_pendulum._numerics.tableaux import DOP853, EULER, RK4

TOLERANCE = 1e-11
"""The integrator ``auto`` allows this error in a step, relative to each component's scale."""
CHECK_TOLERANCE = 1e-12
"""The tolerance of the check run, a more accurate second run that shows how long the first is
reliable."""
FIXED_STEP_METHODS: dict[str, Method] = {
    "rk4": RK4,
    "euler": EULER,
    "verlet": "verlet",
    "euler-cromer": "euler-cromer",
}
"""The methods by the names that the option ``integrator`` has for them."""
_RUNAWAY = 1e6
"""A run with a fixed step has blown up if a component moves this many times its scale."""
_ABOUT_TO = 2e-5
"""If the integration fails, the ending still counts as reached if it lies ahead by less than this
fraction of the elapsed time."""


def solve(
    problem: InitialValueProblem,
    duration: float,
    integrator: str,
    step: float,
    tolerance: float | None = None,
) -> Solution:
    """Returns the solution by the integrator that an author has named."""
    if integrator == "auto":
        return solve_carefully(
            problem, partial(solve_adaptive, duration=duration, tolerance=tolerance or TOLERANCE)
        )
    # A motion that may end early is not judged by the work that its whole duration would take.
    if not problem.ending:
        allowed = budget.affordable(budget.FIXED_STEPS, 5 * problem.control.cost)
        budget.check_fixed_steps(duration, step, allowed)
        budget.check_steps(duration, duration / problem.control.longest_step, problem.step_limit)
    method = FIXED_STEP_METHODS[integrator]
    return solve_carefully(
        problem, partial(solve_fixed, duration=duration, method=method, step=step)
    )


def solve_adaptive(
    problem: InitialValueProblem, duration: float, tolerance: float, allowed: int | None = None
) -> Solution:
    """Returns the solution with an adaptive step. ``allowed`` replaces the limit on its steps."""
    log: Log = []
    steps: list[Sample] = []
    try:
        steps.extend(adaptive_steps(problem, duration, tolerance, allowed, log=log))
    except SetupError:
        if steps and problem.ending:
            so_far = Solution.of_steps(problem, DOP853, steps, log)
            if stopped := _stopped_at_edge(so_far, _ABOUT_TO * so_far.times[-1]):
                return stopped
        raise
    return Solution.of_steps(problem, DOP853, steps, log)


def solve_fixed(
    problem: InitialValueProblem, duration: float, method: Method, step: float
) -> Solution:
    """Returns the solution with a fixed step. Raises ``SetupError`` if that blows up."""
    solution = _while_bounded(problem, method, step_times(duration, step))
    if solution.times[-1] >= duration or solution.has_stopped:
        return solution
    if stopped := _stopped_at_edge(solution, 2 * step):
        return stopped
    if problem.control.diagnose:
        # The law itself may be to blame and not the step, in which case this raises.
        solve_adaptive(problem, duration, TOLERANCE)
    raise budget.blow_up_error(step, min(solution.times[-1] + step, duration))


def solve_check(first: Solution) -> Solution:
    """Returns the finer second run, which has about a tenth of the error that ``auto`` makes."""
    problem = first.problem.without_ending()
    finer = partial(
        solve_adaptive,
        duration=first.times[-1].item(),
        tolerance=CHECK_TOLERANCE,
        allowed=2 * problem.step_limit,
    )
    if first.method is not DOP853:
        return solve_carefully(problem, finer)
    if problem.control.is_rough or problem.may_jump:
        return finer(problem)
    # The check run takes four steps for every three of the first, which at order 8 gives (3/4)⁸, or
    # a tenth, of the error. Once the two runs diverge, those steps no longer suit the check run's
    # motion, so it may blow up and end early.
    numbers = np.arange(len(first.times))
    finer_numbers = np.linspace(0, numbers[-1], math.ceil(numbers[-1] * 4 / 3) + 1)
    return _while_bounded(problem, DOP853, np.interp(finer_numbers, numbers, first.times))


def solve_start(problem: InitialValueProblem, duration: float) -> Solution:
    """Returns the first steps of an adaptive run, by which the cost of the whole is judged."""
    log: Log = []
    steps = until(
        adaptive_steps(problem, duration, TOLERANCE, log=log), budget.TRIAL_SHARE * duration
    )
    return Solution.of_steps(problem, DOP853, [*steps], log)


def until(steps: Steps, end: float) -> Steps:
    """Yields the steps up to the first one that reaches ``end``."""
    for t, state in steps:
        yield t, state
        if t >= end:
            return


def step_times(duration: float, step: float) -> Array:
    """Returns the multiples of ``step`` below the duration, and then the duration."""
    return np.append(np.arange(math.ceil(duration / step - 1e-9)) * step, duration)


def _while_bounded(problem: InitialValueProblem, method: Method, times: Array) -> Solution:
    """Returns the solution with steps to those times, up to where it blows up."""
    log: Log = []
    steps: list[Sample] = []
    with suppress(ArithmeticError, ValueError), np.errstate(over="raise", invalid="raise"):
        steps.extend(fixed_steps(problem, method, times, log))
    whole = Solution.of_steps(problem, method, steps, log)
    limit = HUGE if problem.unknown_scales else _RUNAWAY * problem.sizes
    is_bounded = (np.abs(whole.states.T - whole.states[:, 0]) < limit).all(axis=1)
    count = np.append(is_bounded, False).argmin()
    log = [entry for entry in log if entry[0] <= whole.times[count - 1]]
    return replace(whole, times=whole.times[:count], states=whole.states[:, :count], log=log)


def _stopped_at_edge(solution: Solution, reach: float) -> Solution | None:
    """Returns the solution as stopped, if its ending lies less than the time ``reach`` ahead.

    This is for an integration that failed just before its ending, because the equations are
    undefined beyond it, as √h is for an empty tank. The last state is extrapolated along its rates.
    Returns None if that does not meet the ending.
    """
    ending = solution.problem.ending
    if not ending or len(solution.times) < 2:
        return None
    time = solution.times[-1]
    state = solution.states[:, -1:]
    spans = reach * np.logspace(-12, 0, 25)
    with np.errstate(all="ignore"):
        ahead = state + spans * solution.problem.rates_at(time, state)
    if not np.any(ending.excess(time + spans, *solution.problem.as_arguments(ahead)) >= 0):
        return None
    # Stop a little early, so that other runs to this time, with other errors, stay where the
    # equations are defined.
    return solution.stopped_at(float(time) * (1 - _ABOUT_TO), ending)
