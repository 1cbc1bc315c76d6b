"""Checks a finished integration for what it has missed, and repeats it with stricter settings.

There are three checks. First, an event is missed if its condition becomes true and false again
within one step.

The other two are for equations that an author wrote, whose magnitudes and time scales are not known
beforehand (``unknown_scales``). A component of the state that is far smaller than the largest may
have been integrated with too large an error scale, which is the magnitude to which the tolerance is
relative. And a long step may have passed over a brief force.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sphinx_pendulum._numerics.error_norms import SMALLEST_SHARE
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, UnknownScales
from sphinx_pendulum._numerics.noise import least_scales
from sphinx_pendulum._numerics.solution import BATCH_SIZE, Solution
from sphinx_pendulum._numerics.tableaux import DOP853

_MOST_REPEATS = 5
"""The integration is repeated at most this many times."""
_EVENT_LOOKS = 20_000
"""Each event's condition is tried at this many instants of the finished run."""
_TOO_COARSE = 100
"""A component's error scale is too coarse if it is more than this many times its peak magnitude."""
_OVERLOOKED = 1e-6
"""Something was missed if a short step disagrees with the solution by this fraction of a
component's error scale, which is far beyond the tolerance."""


def solve_carefully(
    problem: InitialValueProblem, solver: Callable[[InitialValueProblem], Solution]
) -> Solution:
    """Returns the solver's solution, repeated with stricter settings while a check fails."""
    solution = solver(problem)
    for _ in range(_MOST_REPEATS):
        if not (mended := _mended(solution)):
            break
        solution = solver(mended)
    return solution


def _mended(solution: Solution) -> InitialValueProblem | None:
    """Returns the problem with stricter settings, or None if the solution passes all checks."""
    if not solution.times[-1]:
        return None
    unknown = solution.problem.unknown_scales
    mended = None
    # DOP853 is the only adaptive method. A fixed step depends on neither of these two settings.
    if unknown and solution.method is DOP853:
        mended = _with_finer_scales(solution, unknown) or _with_shorter_steps(solution, unknown)
    return mended or _with_more_checks(solution)


def _with_finer_scales(solution: Solution, unknown: UnknownScales) -> InitialValueProblem | None:
    """Returns the problem with lower floors for its error scales, or None if none is too coarse.

    The integrator uses a component's peak so far as its error scale, but not less than a floor. The
    floor is ``SMALLEST_SHARE`` of the largest component, or the component's entry in
    ``unknown.least`` if that is lower. A component far below its floor gets too little accuracy.
    """
    problem = solution.problem
    peaks = np.abs(solution.states[: problem.dimension]).max(axis=1)
    # For a state that starts at 0, the integrator takes the largest component to be at least 1.
    largest = peaks.max() if any(problem.start) else max(peaks.max(), 1)
    floors_used = np.minimum(unknown.least or np.inf, SMALLEST_SHARE * largest)
    if not ((peaks > 0) & (floors_used > _TOO_COARSE * peaks)).any():
        return None
    # A component that is mostly rounding noise needs a high floor, and is no reason to repeat.
    floors_needed = least_scales(problem, solution.times, solution.states)
    if not (floors_used > _TOO_COARSE * np.maximum(peaks, floors_needed)).any():
        return None
    return replace(problem, unknown_scales=replace(unknown, least=floors_needed.tolist()))


def _with_shorter_steps(solution: Solution, unknown: UnknownScales) -> InitialValueProblem | None:
    """Returns the problem with a limit on the step, or None if no step has missed anything.

    It lays a fine, even grid over the run, and takes a short step across each interval that lies
    within one of the solution's steps. If that ends away from the solution, the long step has
    passed over something, and the grid's spacing becomes the longest step.
    """
    problem = solution.problem
    times = np.linspace(0, solution.times[-1], min(BATCH_SIZE, problem.step_limit // 4))
    step_numbers = np.searchsorted(solution.times, times, "right")
    inside = np.flatnonzero(np.diff(step_numbers) == 0)
    # times[1] is the grid's spacing. If steps are limited to about that already, nothing is gained.
    if not len(inside) or problem.control.longest_step <= 1.1 * times[1]:
        return None
    states = solution.at(times)
    with np.errstate(all="ignore"):
        ends = solution.advance(times[inside], np.diff(times)[inside], states[:, inside])
    errors = np.abs(ends - states[:, inside + 1])[: problem.dimension].max(axis=1)
    peaks = np.abs(solution.states[: problem.dimension]).max(axis=1)
    floors = np.minimum(unknown.least or np.inf, SMALLEST_SHARE * peaks.max())
    if not (errors > _OVERLOOKED * np.maximum(peaks, floors)).any():
        return None
    return problem.with_longest_step(float(times[1]))


def _with_more_checks(solution: Solution) -> InitialValueProblem | None:
    """Returns the problem with extra times at which to check events, or None if none was missed.

    An event's condition holds where its ``excess`` is 0 or more. Handling an event either ends the
    run or makes the excess negative again, so a condition that holds inside the run was missed.
    """
    problem = solution.problem
    if all(event.guards for event in problem.events):
        return None
    times = np.linspace(0, solution.times[-1], _EVENT_LOOKS + 1)[1:-1]
    states = solution.at(times)
    events = []
    has_missed = False
    for event in problem.events:
        if event.guards:
            events.append(event)
            continue
        excess = event.excess(times, *problem.as_arguments(states))
        holds = np.broadcast_to(excess >= 0, times.shape)
        begins_to_hold = holds & ~np.append(False, holds[:-1])
        missed = np.setdiff1d(times[begins_to_hold], event.checked_at)
        has_missed = has_missed or bool(len(missed))
        events.append(replace(event, checked_at=np.union1d(event.checked_at, missed).tolist()))
    return replace(problem, events=events) if has_missed else None
