"""Integrates many starts of one law as a batch, with the figure's own integrator.

All starts take the same steps, so their errors vary smoothly and hardly change the area.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics import progress
from sphinx_pendulum._numerics.error_norms import combined_error, step_factor
from sphinx_pendulum._numerics.initial_value_problem import HUGE, InitialValueProblem
from sphinx_pendulum._numerics.solving import FIXED_STEP_METHODS, step_times
from sphinx_pendulum._numerics.stepper import Method, State, stepper
from sphinx_pendulum._numerics.tableaux import DOP853, Tableau
from sphinx_pendulum._options.shared import Timing

_TOLERANCE = 1e-9
_SHORTEST_STEP = 1e-11
"""A step has collapsed if it is shorter than this share of the time."""
_MOST_WORK = 45_000_000
"""The allowance for one cloud, in evaluations of a simple law for one start. It takes about 2 s."""
_OVERHEAD = 600
"""An evaluation of a batch costs as much as this many further starts."""
_SIMPLE_COST = 2
"""A simple law takes this many microseconds for one state of floats."""


class OutOfWork(Exception):
    """The allowance is spent, or some start has no motion beyond the time reached so far."""


class Flow:
    """Moves batches of starts by one law. All batches share one allowance of work."""

    def __init__(self, law: InitialValueProblem, timing: Timing) -> None:
        self.law = law
        self.reached = 0.0
        """The time up to which the latest batch has been followed."""
        self.has_blown_up = False
        """Whether the latest batch has grown without bound, or left the domain of the law."""
        self._timing = timing
        self._work_left = float(_MOST_WORK)
        self._weight = max(law.control.cost / _SIMPLE_COST, law.dimension / 2)

    def rates(self, time: float, states: Array) -> Array:
        """Returns the rates of a batch. Raises ``OutOfWork`` if the allowance is spent."""
        self._work_left -= self._weight * (states.shape[1] + _OVERHEAD)
        if self._work_left < 0:
            raise OutOfWork
        return self.law.rates_at(time, states)

    def states_at(self, times: Array, starts: Array) -> Iterator[Array]:
        """Yields the batch at each of those rising times, of which the first is 0."""
        self.reached = 0
        is_adaptive = self._timing.integrator == "auto"
        batches = self._adaptive(times, starts) if is_adaptive else self._fixed(times, starts)
        for time, states in zip(times.tolist(), batches, strict=False):
            if not (np.abs(states[: self.law.dimension]) < HUGE).all():
                self.has_blown_up = True
                raise OutOfWork
            self.reached = time
            progress.report(time, float(times[-1]), "moving the cloud")
            yield states

    def _adaptive(self, times: Array, starts: Array) -> Iterator[Array]:
        """Yields the batch at each time, with steps that suit its most demanding start."""
        control = self.law.control
        count = self.law.dimension
        # Each start meets a kink at its own time, and none of the steps could be long.
        tolerance = _TOLERANCE * (1000 if control.is_rough else 1)
        sizes = self.law.sizes[:count]
        states = starts
        time = 0.0
        length = min(control.longest_step, float(times[-1]) / 100)
        for landing in times.tolist():
            while time < landing:
                if length < _SHORTEST_STEP * landing:
                    self.has_blown_up = True
                    raise OutOfWork
                pieces = math.ceil((landing - time) / length)
                taken = (landing - time) / pieces
                (following,), (fifth,), (third,) = self._step(DOP853, states, time, taken)
                sizes = np.maximum(sizes, np.abs(states[:count]).max(axis=1))
                error = taken * _error(fifth, third, sizes, control.is_rough) / tolerance
                if error <= 1:
                    states = following
                    time = landing if pieces == 1 else time + taken
                length = min(control.longest_step, taken * step_factor(error))
            yield states

    def _step(self, method: Method, states: Array, time: float, length: float) -> Sequence[State]:
        """Returns the batch after one step, and then any estimates of its error."""
        # With the batch as one component, no matrix product is made, which would start threads.
        if isinstance(method, Tableau):
            step = stepper(method, 1)
        else:
            step, _ = replace(self.law, is_vector=True).begin(method)
        return step(lambda t, batch: (self.rates(t, batch),), time, length, (states,))

    def _fixed(self, times: Array, starts: Array) -> Iterator[Array]:
        """Yields the batch at each time, by a shorter step from the last whole one before it."""
        method = FIXED_STEP_METHODS[self._timing.integrator]
        pending = times.tolist()[::-1]
        states = starts
        for time, end in pairwise(step_times(pending[0], self._timing.step).tolist()):
            while pending[-1] < end:
                yield self._step(method, states, time, pending.pop() - time)[0][0]
            states = self._step(method, states, time, end - time)[0][0]
        yield states


def _error(fifth: Array, third: Array, sizes: Array, is_rough: bool) -> float:
    """Returns the largest relative error in a batch, from Dormand and Prince's two estimates."""
    of_fifth, of_third = (
        float((np.abs(estimate[: len(sizes)]).max(axis=1) / sizes).max())
        for estimate in (fifth, third)
    )
    if not math.isfinite(of_fifth + of_third):
        return math.inf
    return combined_error(of_fifth, of_third, is_rough)
