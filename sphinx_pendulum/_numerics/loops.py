"""The two loops that integrate every system: one with an adaptive step, one with given steps."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.error_norms import ErrorNorm, GrowingErrorNorm
from sphinx_pendulum._numerics.problem import HUGE, Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Method, State, Stepper
from sphinx_pendulum._numerics.tableaux import DOP853

Steps = Iterator[tuple[float, State]]
"""The start, then the time and the state after each step."""

_FIRST_STEP_TO_A_STOP = 1e-4
_SHORTEST_STEP = 1e-14
_JUMP_ERROR = 1e5
_STALL, _STALLED_PACE = 512, 100
"""A run has stalled if that many steps went at a pace that would take that many budgets."""
_EVENT_PRECISION = 1e-11
"""As a share of a step, and of how much the event's function changes over it."""


def adaptive_steps(
    problem: Problem,
    duration: float,
    tolerance: float,
    allowed: int = 0,
    stops: Sequence[float] = (),
) -> Steps:
    """Dormand and Prince's method of order 8. A step ends at each of ``stops``.

    Raises ``SetupError`` if the run heads for more than ``allowed`` steps.
    """
    allowed, longest = allowed or problem.step_limit, problem.longest_step
    budget.check_steps(duration, duration / longest, allowed)
    rates, safe_step = problem.float_rates or problem.rates, problem.safe_step
    step, state = problem.begin(DOP853)
    error_of = (GrowingErrorNorm if problem.finds_scales else ErrorNorm)(problem, tolerance)
    has_more_to_do = problem.event or problem.correct
    t, attempts, checked_every = 0.0, 0, 16 if problem.is_vector else 512
    earlier, stalled_below = 0.0, _STALL * duration / allowed / _STALLED_PACE
    h = before = _FIRST_STEP_TO_A_STOP if stops else min(longest, duration) / 16
    yield t, state
    for stop in stops or [duration]:
        while t < stop:
            attempts += 1
            if problem.diagnose:
                is_stalled = not attempts % _STALL and t - earlier < stalled_below
                earlier = earlier if attempts % _STALL else t
                if is_stalled or h < _SHORTEST_STEP * (t or _SHORTEST_STEP) or _is_huge(state):
                    raise SetupError(problem.diagnose(t, *state))
            if not attempts % checked_every:
                budget.check_pace(attempts, t, duration, allowed)
                progress.report(t, duration)
            if safe_step:
                h = min(h, safe_step(*state))
            if stops:
                # Equal steps, or the last one before each stop would be a sliver.
                h = (stop - t) / math.ceil((stop - t) / max(h, _SHORTEST_STEP))
            reached = stop if h >= stop - t else t + h
            h = reached - t
            try:
                following, fifth, third = step(rates, t, h, state)
                error = h * error_of(following, fifth, third)
            except (OverflowError, ValueError, ZeroDivisionError):
                error = math.inf
            if problem.is_rough and h < 100 * _SHORTEST_STEP * t and error < _JUMP_ERROR:
                # The time has no more digits with which to find a jump in the rates.
                error = 0.1
            proposed = h * max(0.2, 0.9 * math.pow(error + 1e-6, -0.125))
            if error <= 1:
                if has_more_to_do:
                    reached, following = _finish_step(problem, step, t, state, reached, following)
                t, state = reached, following
                error_of.accept()
                yield t, state
            if error <= 1 and not stops:
                # Shrinking steps tend to go on shrinking, and foreseeing that saves rejections.
                proposed, before = proposed * min(1, max(0.6, proposed / before)), proposed
            h = min(longest, proposed)


def _is_huge(state: State) -> bool:
    return not isinstance(state[0], np.ndarray) and max(map(abs, state)) > HUGE


def fixed_steps(problem: Problem, method: Method, times: Array) -> Steps:
    """One step from each of ``times`` to the next, or more where an event falls between."""
    rates, duration = problem.float_rates or problem.rates, float(times[-1])
    step, state = problem.begin(method)
    has_more_to_do, reported_every = problem.event or problem.correct, 16 * (len(times) // 2000 + 1)
    yield 0.0, state
    for number, (t, end) in enumerate(pairwise(times.tolist()), 1):
        if not number % reported_every:
            progress.report(t, duration)
        while t < end:
            following = step(rates, t, end - t, state)[0]
            if has_more_to_do:
                t, state = _finish_step(problem, step, t, state, end, following)
            else:
                t, state = end, following
            yield t, state


def _finish_step(
    problem: Problem, step: Stepper, t: float, state: State, reached: float, following: State
) -> tuple[float, State]:
    """Cuts a step short at an event, and corrects where it ends."""
    if (event := problem.event) and event.excess(reached, *following) >= 0:
        rates = problem.float_rates or problem.rates

        def excess_at(time: float) -> float:
            return event.excess(time, *step(rates, t, time - t, state)[0])

        reached = _first_zero(excess_at, t, reached)
        following = event.apply(reached, *step(rates, t, reached - t, state)[0])
    if problem.correct:
        following = problem.correct(reached, *following) or following
    return reached, following


def _first_zero(function: Callable[[float], float], early: float, late: float) -> float:
    """A time just after ``function`` has become 0, by the Illinois form of false position."""
    low, high = function(early), function(late)
    close, small = _EVENT_PRECISION * (late - early), _EVENT_PRECISION * (high - low)
    value, moved_late = high, None
    for _ in range(60):
        if late - early <= close or 0 <= value <= small or low >= 0:
            break
        time = min(max(late - high * (late - early) / (high - low), early + close / 2), late)
        if (value := function(time)) >= 0:
            late, high, low = time, value, low / 2 if moved_late else low
        else:
            early, low, high = time, value, high / 2 if moved_late is False else high
        moved_late = value >= 0
    return late
