"""Holds every step of an integration, and gives the state at any time between them.

A state between two steps is found by a partial step: one step of the same method, from the earlier
state to the wanted time. A jump is a discontinuous change of the state at an event.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.events import Event, Log, Occurrence, just_before, occurrences
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.loops import Steps
from sphinx_pendulum._numerics.step_end import Sample
from sphinx_pendulum._numerics.stepper import Method, State
from sphinx_pendulum._numerics.tableaux import DOP853

if TYPE_CHECKING:
    from sphinx_pendulum._numerics.step_polynomials import StepPolynomials

BATCH_SIZE = 8192
"""At most this many partial steps are taken at once, which keeps their arrays small."""
_STRAIGHT_BETWEEN_STEPS = ("euler-cromer",)
"""These methods are interpolated linearly. Their partial step curves twice as much as the true
motion, and would draw an arch between each two steps."""
_BISECTIONS = 40
"""The time of a crossing is found by halving its step this many times."""


@dataclass(frozen=True, eq=False)
class Solution:
    """Every step of an integration. The problem's rates must accept arrays of many states."""

    problem: InitialValueProblem
    method: Method
    times: Array
    """The start, and the time at which each step ends."""
    states: Array
    """The array has a row for each component, and a column for each step."""
    log: Log = field(default_factory=list)
    """The time and the event, for each event that has happened."""

    @classmethod
    def of_steps(
        cls, problem: InitialValueProblem, method: Method, steps: Sequence[Sample], log: Log
    ) -> Solution:
        """Returns the solution that consists of these times and states."""
        times, states = zip(*steps, strict=True)
        table = np.array(states, dtype=float).reshape(len(times), -1)
        return cls(problem, method, np.array(times), table.T, log)

    @property
    def has_stopped(self) -> bool:
        """Whether an event has ended the motion."""
        return bool(self.log) and not self.log[-1][1].jump

    @property
    def jump_times(self) -> Array:
        """The times just before and just after each jump."""
        jumps = (time for time, event in self.log if event.jump)
        return np.array([side for time in jumps for side in (just_before(time), time)])

    def occurrences(self) -> tuple[Occurrence, ...]:
        """Returns the log as plain records, with what each event reports of its jump."""
        records: list[Occurrence] = []
        for time, event in self.log:
            if event.report:
                before = self.states[:, np.searchsorted(self.times, time) - 1]
                records += event.report(time, *self.problem.as_arguments(before))
            else:
                records += occurrences([(time, event)])
        # Bounces that pile up report their rest ahead of time.
        reached = (record for record in records if record.time <= self.times[-1])
        return tuple(sorted(reached, key=lambda record: record.time))

    def advance(self, times: Array, steps: Array, states: Array) -> Array:
        """Returns where each of many states is after its own step, with no regard to events."""
        step, _ = self.problem.begin(self.method)
        ends = step(self.problem.rates, times, steps, self.problem.as_arguments(states))[0]
        return np.asarray(ends[0] if self.problem.is_vector else ends)

    def at(self, times: Array) -> Array:
        """Returns the states at any times, by partial steps. After the end, the last one holds."""
        if self.method in _STRAIGHT_BETWEEN_STEPS:
            return np.array([np.interp(times, self.times, row) for row in self.states])
        batches = [self.states[:, :0]]
        for first in range(0, len(times), BATCH_SIZE):
            wanted = np.minimum(times[first : first + BATCH_SIZE], self.times[-1])
            with np.errstate(all="ignore"):
                batches.append(self._within_steps(wanted))
        return np.concatenate(batches, axis=1)

    def _within_steps(self, times: Array) -> Array:
        if self._polynomials:
            return self._polynomials.at(times)
        before = np.searchsorted(self.times, times, side="right") - 1
        begins = self.times[before]
        return self.advance(begins, times - begins, self.states[:, before])

    @cached_property
    def _polynomials(self) -> StepPolynomials | None:
        """The cheaper way to the states between adaptive steps, for a law with guards."""
        if not self.problem.has_guards or self.method is not DOP853:
            return None
        from sphinx_pendulum._numerics.step_polynomials import StepPolynomials

        # The last state gets a step of its own, too short to move it, so that it stays exact.
        ends = np.append(self.times, np.nextafter(self.times[-1], np.inf))
        return StepPolynomials(ends, self.states, self.advance)

    def crossings(self, count: Callable[[Array], Array]) -> Array:
        """Returns the times at which ``count(states)``, a whole number, goes up."""
        counts = count(self.states)
        before = np.flatnonzero(np.diff(counts) > 0)
        early = self.times[before]
        late = self.times[before + 1]
        for _ in range(_BISECTIONS):
            middle = (early + late) / 2
            has_passed = count(self.at(middle)) > counts[before]
            early = np.where(has_passed, early, middle)
            late = np.where(has_passed, middle, late)
        return late

    def stopped_at(self, time: float, ending: Event) -> Solution:
        """Returns the solution up to ``time``, with the event that ends it there in its log."""
        count = int(np.searchsorted(self.times, time))
        return replace(
            self,
            times=np.append(self.times[:count], time),
            states=np.hstack([self.states[:, :count], self.at(np.array([time]))]),
            log=[*(entry for entry in self.log if entry[0] < time), (time, ending)],
        )


def sampled(problem: InitialValueProblem, method: Method, steps: Steps, times: Array) -> Steps:
    """Yields the state at each of ``times`` as the steps come, so that they need not be kept.

    It also yields both sides of each jump, and every step of the adaptive method.
    """
    partial_step, earlier_state = problem.begin(method)
    wanted = iter(times.tolist())
    time = next(wanted)
    earlier = 0.0
    was_yielded = True
    for t, state in steps:
        is_jump = t > 0 and earlier == just_before(t)
        if is_jump and not was_yielded:
            yield earlier, earlier_state
        slack = 1e-9 * (t - earlier)
        while time < t - slack:
            between: State
            if method in _STRAIGHT_BETWEEN_STEPS:
                share = (time - earlier) / (t - earlier)
                between = [a + share * (b - a) for a, b in zip(earlier_state, state, strict=True)]
            else:
                between = partial_step(problem.rates, earlier, time - earlier, earlier_state)[0]
            if problem.correct:
                problem.correct(time, *between)
            yield time, between
            time = next(wanted, math.inf)
        is_wanted = time <= t + slack
        was_yielded = is_wanted or is_jump or method is DOP853
        if is_wanted:
            yield time, state
            time = next(wanted, math.inf)
        elif was_yielded:
            yield t, state
        earlier = t
        earlier_state = state
