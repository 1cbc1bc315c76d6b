"""Finishes each step of an integration: handles any event in it, and restores the constraints.

An event happens when its function ``excess`` rises to 0. It either ends the motion or makes a jump,
which is a discontinuous change of the state.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.events import Event, Log, bracket_zero, just_before
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.stepper import State, Stepper

Sample = tuple[float, State]
"""A time, and the state at that time."""


class StepEnd:
    """Finishes the steps of one integration, and writes its events into a log."""

    def __init__(self, problem: InitialValueProblem, step: Stepper, log: Log | None) -> None:
        self.has_stopped = False
        """Whether an event has ended the motion."""
        self._problem = problem
        self._rates = problem.float_rates or problem.rates
        self._step = step
        self._log: Log = [] if log is None else log

    def finish(self, begin: Sample, end: Sample, slopes: State = ()) -> list[Sample]:
        """Returns the samples that a step from ``begin`` to ``end`` adds to the solution.

        Without an event, that is its end. Otherwise the step is cut short at its first event, and
        gives the states before and after the jump, or the state at which the motion stops. A sample
        that would repeat the time of ``begin`` is left out. An adaptive step of a vector state
        passes the ``slopes`` of its stages.
        """
        happenings = [
            (bracket, event)
            for event in self._problem.events
            if not event.guards and (bracket := self._bracket(event, begin, end))
        ]
        if self._problem.has_guards:
            happenings += self._guarded_happenings(begin, end, slopes)
        if not happenings:
            return [self._corrected(*end)]
        (early, late), event = min(happenings, key=lambda happening: happening[0][1])
        if not event.jump:
            # The equations may be undefined beyond the event, so the motion ends just before it.
            self.has_stopped = True
            self._log.append((early, event))
            if early == begin[0]:
                return []
            return [self._corrected(early, self._state_at(early, begin))]
        self._log.append((late, event))
        before = self._state_at(late, begin)
        after = self._corrected(late, event.jump(late, *before))
        if just_before(late) <= begin[0]:
            return [after]
        return [(just_before(late), before), after]

    def _bracket(self, event: Event, begin: Sample, end: Sample) -> tuple[float, float] | None:
        """Returns two times around the event's first instant in a step, if it has one there."""

        def excess_at(time: float) -> float:
            try:
                state = self._state_at(time, begin)
            except (ArithmeticError, ValueError):
                return 1.0  # A state that the law cannot reach lies beyond the event.
            return 1.0 if np.isnan(state).any() else float(event.excess(time, *state))

        checks = event.checked_at
        for time in checks[bisect_right(checks, begin[0]) : bisect_left(checks, end[0])]:
            if excess_at(time) >= 0:
                return bracket_zero(excess_at, begin[0], time)
        if event.excess(end[0], *end[1]) >= 0:
            return bracket_zero(excess_at, begin[0], end[0])
        return None

    def _guarded_happenings(
        self, begin: Sample, end: Sample, slopes: State
    ) -> Iterator[tuple[tuple[float, float], Event]]:
        """Yields the same bracket for the first event with guards that happens in a step."""
        # Only motions with constraints have guards, and others should not pay for loading this.
        from sphinx_pendulum._numerics.event_search import Crossing, first_crossing
        from sphinx_pendulum._numerics.step_polynomials import (
            Advance,
            StepPolynomials,
            dense_output,
        )

        t, (state,) = begin
        end_time, (end_state,) = end
        ends = np.array([t, end_time])
        event_of_row: list[Event] = []

        def advance(times: Array, lengths: Array, states: Array) -> Array:
            return np.asarray(self._step(self._problem.rates, times, lengths, (states,))[0][0])

        def guards_at(polynomial: StepPolynomials, times: Array) -> Array:
            states = polynomial.at(times)
            events = self._problem.events
            rows = {event: event.guards(times, states) for event in events if event.guards}
            event_of_row[:] = [event for event, values in rows.items() for _ in values]
            return np.vstack([*rows.values()])

        def crossing_along(advance: Advance) -> Crossing | None:
            polynomial = StepPolynomials(ends, state[:, None], advance)
            return first_crossing(partial(guards_at, polynomial), t, end_time)

        # Most steps have no event, which the far cheaper dense output is exact enough to show.
        cheaply = slopes and dense_output(self._rates, t, end_time - t, state, end_state, *slopes)
        if cheaply and not crossing_along(cheaply):
            return
        if crossing := crossing_along(advance):
            yield (crossing.early, crossing.late), event_of_row[crossing.guard]

    def _state_at(self, time: float, begin: Sample) -> State:
        """Returns the state at a time within the step, by a shorter step from its beginning."""
        t, state = begin
        return self._step(self._rates, t, time - t, state)[0]

    def _corrected(self, time: float, state: State) -> Sample:
        """Returns the sample with its state put back on the problem's constraints, if it has
        any."""
        if self._problem.correct:
            state = self._problem.correct(time, *state) or state
        return time, state
