"""The loops that integrate: with an adaptive step, with given steps, and for a batch of runs.

A jump is a discontinuous change of the state at an event. A problem is "rough" if its rates, the
time derivatives of the state, have kinks or discontinuities.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.error_norms import error_norm, step_factor
from sphinx_pendulum._numerics.events import Log
from sphinx_pendulum._numerics.initial_value_problem import HUGE, InitialValueProblem
from sphinx_pendulum._numerics.step_end import Sample, StepEnd
from sphinx_pendulum._numerics.stepper import Method, State
from sphinx_pendulum._numerics.tableaux import DOP853
from sphinx_pendulum._units.time_scale import time_scale

Steps = Iterator[Sample]
"""An integration yields its start, the end of each step, and both sides of each jump."""

_FIRST_STEP_TO_A_LANDING = 1e-4
"""The length that is tried for the first step, in seconds, if steps must end at given times."""
_SHORTEST_STEP = 1e-14
"""A step that is shorter than this fraction of the current time has collapsed: it is close to the
rounding error of the time."""
_JUMP_ERROR = 1e5
"""A step of nearly the shortest length, across a discontinuity of the rates, is accepted if it
exceeds the tolerance by less than this factor."""
_STALL_STEPS = 512
"""The run is checked for a stall each time that this many steps have been attempted."""
_STALL_BUDGETS = 100
"""A run has stalled if, at its recent pace, it would need this many times the allowed steps."""
_STEADY_WITHIN = 10
"""A run has kept its pace if its steps were on average no more than this many times as long."""


def adaptive_steps(
    problem: InitialValueProblem,
    duration: float,
    tolerance: float,
    allowed: int | None = None,
    landings: Sequence[float] = (),
    log: Log | None = None,
) -> Steps:
    """Yields the steps of Dormand and Prince's method of order 8.

    ``landings`` are rising times at each of which a step must end. Events are added to the ``log``.
    Raises ``SetupError`` if the run heads for more than ``allowed`` steps, or if its step
    collapses.
    """
    allowed = allowed or problem.step_limit
    # These are read in every step, and a local name is the quickest to read.
    longest = problem.control.longest_step
    safe_step = problem.control.safe_step
    diagnose = problem.control.diagnose
    is_rough = problem.control.is_rough
    rates = problem.float_rates or problem.rates

    step, state = problem.begin(DOP853)
    with stiffness_named(problem, 0, state, longest):
        budget.check_steps(duration, duration / longest, allowed)
    second = time_scale(duration)
    error_of = error_norm(problem, tolerance)
    step_end = StepEnd(problem, step, log) if problem.events or problem.correct else None
    measure_error: Callable[..., float] = error_of
    if problem.is_vector:
        # A step that is too long may overflow. It is rejected, so numpy need not warn the author.
        quietly = np.errstate(over="ignore", invalid="ignore")
        step = quietly(step)
        measure_error = quietly(error_of.__call__)
    checked_every = 16 if problem.is_vector else 512
    least_progress = _STALL_STEPS * duration / allowed / _STALL_BUDGETS
    time_at_last_stall_check = 0.0
    attempts = 0
    t = 0.0
    h = _FIRST_STEP_TO_A_LANDING * second if landings else min(longest, duration) / 16
    last_proposed = h
    yield t, state
    for landing in landings or [duration]:
        while t < landing:
            attempts += 1
            if diagnose:
                is_stalled = False
                if not attempts % _STALL_STEPS:
                    is_stalled = t - time_at_last_stall_check < least_progress
                    time_at_last_stall_check = t
                has_collapsed = h < _SHORTEST_STEP * (t or _SHORTEST_STEP * second)
                if is_stalled and not has_collapsed:
                    _check_stall(problem, (t, state), h, attempts, duration, allowed)
                if is_stalled or has_collapsed or _is_huge(state):
                    raise SetupError(diagnose(t, *state))
            if not attempts % checked_every:
                with stiffness_named(problem, t, state, h):
                    budget.check_projected_steps(attempts, t, duration, allowed)
                progress.report(t, duration)
            if safe_step:
                h = min(h, safe_step(*state))
            if landings:
                # The steps are made equal, or the last one before a landing would be a sliver.
                h = (landing - t) / math.ceil((landing - t) / max(h, _SHORTEST_STEP * second))
            reached = landing if h >= landing - t else t + h
            h = reached - t
            try:
                following, fifth, third, *slopes = step(rates, t, h, state)
                error = h * measure_error(following, fifth, third)
            except (OverflowError, ValueError, ZeroDivisionError):
                error = math.inf
            if is_rough and h < 100 * _SHORTEST_STEP * t and error < _JUMP_ERROR:
                # The step is near the resolution of the time, so it cannot shrink further to locate
                # a discontinuity of the rates. Accept it.
                error = 0.1
            proposed = h * step_factor(error)
            if error <= 1:
                error_of.accept()
                if step_end:
                    samples = step_end.finish((t, state), (reached, following), *slopes)
                    yield from samples
                    if step_end.has_stopped:
                        return
                    t, state = samples[-1]
                else:
                    t = reached
                    state = following
                    yield t, state
                if not landings:
                    # Shrinking steps tend to go on shrinking, and foreseeing that saves rejections.
                    trend = min(1, max(0.6, proposed / last_proposed))
                    last_proposed = proposed
                    proposed *= trend
            h = min(longest, proposed)


@contextmanager
def stiffness_named(
    problem: InitialValueProblem, t: float, state: State, step: float
) -> Iterator[None]:
    """Adds to a refusal that is raised inside that the equations are stiff there, if they are."""
    try:
        yield
    except SetupError as error:
        # Only a run that is refused pays for loading this.
        from sphinx_pendulum._numerics.stiffness import stiffness

        cause = stiffness(problem, t, np.ravel(state), step)
        faults = (replace(fault, text=f"{fault.text} {cause}".rstrip()) for fault in error.records)
        raise SetupError(*faults) from None


def _check_stall(
    problem: InitialValueProblem,
    reached: Sample,
    step: float,
    attempts: int,
    duration: float,
    allowed: int,
) -> None:
    """Raises ``SetupError`` if a run that has stalled is only too stiff or too long.

    Any other has met something in its law, such as a singularity.
    """
    from sphinx_pendulum._numerics.stiffness import stiffness

    t, state = reached
    was_always_so_slow = t < _STEADY_WITHIN * step * attempts and not problem.control.is_rough
    if was_always_so_slow or stiffness(problem, t, np.ravel(state), step):
        with stiffness_named(problem, t, state, step):
            budget.check_steps(duration, attempts + (duration - t) / step, allowed)


def _is_huge(state: State) -> bool:
    return not isinstance(state[0], np.ndarray) and max(map(abs, state)) > HUGE


def fixed_steps(
    problem: InitialValueProblem, method: Method, times: Array, log: Log | None = None
) -> Steps:
    """Yields one step from each of ``times`` to the next, or more where an event falls between."""
    rates = problem.float_rates or problem.rates
    step, state = problem.begin(method)
    step_end = StepEnd(problem, step, log) if problem.events or problem.correct else None
    reported_every = 16 * (len(times) // 2000 + 1)
    yield 0.0, state
    for number, (t, end) in enumerate(pairwise(times.tolist()), 1):
        if not number % reported_every:
            progress.report(t, float(times[-1]))
        while t < end:
            following = step(rates, t, end - t, state)[0]
            if step_end:
                samples = step_end.finish((t, state), (end, following))
                yield from samples
                if step_end.has_stopped:
                    return
                t, state = samples[-1]
            else:
                t = end
                state = following
                yield t, state


def rk4_steps(
    batch: InitialValueProblem, states: Array, length: Any, count: int
) -> Iterator[Array]:
    """Yields many states after each of ``count`` steps of RK4 from t = 0, with no events.

    ``length`` is that of a step. It is a number, or has one for each run along the last axis.
    """
    rates_at = batch.rates_at
    half_length = length / 2
    # A product of two arrays of one shape takes half as long as one that must broadcast.
    whole = np.full(states.shape, length)
    half = whole / 2
    sixth = whole / 6
    end = 0 * length
    for number in range(1, count + 1):
        begin = end
        middle = begin + half_length
        end = number * length
        k1 = rates_at(begin, states)
        k2 = rates_at(middle, states + half * k1)
        k3 = rates_at(middle, states + half * k2)
        k4 = rates_at(end, states + whole * k3)
        inner = k2 + k3
        states = states + sixth * (k1 + inner + inner + k4)
        yield states
