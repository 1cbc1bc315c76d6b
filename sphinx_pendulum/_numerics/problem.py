"""An initial value problem, as the integrators need it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import (
    Method,
    Rates,
    State,
    Stepper,
    second_order_stepper,
    stepper,
    vector_stepper,
)
from sphinx_pendulum._numerics.tableaux import Tableau

EVALUATIONS_PER_STEP = 13
HUGE = 1e100
"""A number beyond this has blown up."""


class Breakdown(ArithmeticError):
    """The motion cannot go on. The text says why, and follows "after 2 s"."""


@dataclass(frozen=True)
class Event:
    """A sudden change of the state. Both functions take ``(t, *state)``."""

    excess: Callable[..., float]
    """Negative before the event, and zero at it."""
    apply: Callable[..., State]
    """The state just after the event, in which ``excess`` is negative again."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """A starting state and the law by which it changes."""

    start: Sequence[float]
    rates: Rates
    """``rates(t, *state)`` gives the time derivative of each component. Written with numpy, it
    serves one state of floats as well as a batch of arrays."""
    float_rates: Rates | None = None
    """The same for floats only, where ``math`` makes that faster."""
    coordinates: int = 0
    """For a second-order law: the state begins with that many positions, then their rates."""
    scales: Sequence[float] = ()
    """A typical size of each component, to measure errors by. Default: its start, or 1."""
    finds_scales: bool = False
    """For a law of which nothing is known: errors are measured by the largest values so far."""
    accounts: int = 0
    """For a first-order law: how many components at the end only add up energies."""
    longest_step: float = math.inf
    cost: float = 0
    """Of one evaluation of the rates, in about microseconds, if that may be more than a few."""
    is_vector: bool = False
    """For a long state: all functions take it as one array, and return one in a tuple."""
    is_rough: bool = False
    """Whether the rates have kinks, as at a contact."""
    event: Event | None = None
    correct: Callable[..., State | None] | None = None
    """``correct(t, *state)`` puts a state back on its constraints after each step. It returns the
    new state, or changes a vector in place."""
    safe_step: Callable[..., float] | None = None
    """``safe_step(*state)`` is the longest step that cannot jump over a contact."""
    diagnose: Callable[..., str] | None = None
    """``diagnose(t, *state)`` says why the adaptive step has collapsed there."""

    @property
    def dimension(self) -> int:
        """How many components describe the motion. Any others only add up energies."""
        return 2 * self.coordinates or len(self.start) - self.accounts

    @cached_property
    def sizes(self) -> Array:
        """``scales``, with the default filled in."""
        return np.array(self.scales) if len(self.scales) else np.maximum(np.abs(self.start), 1.0)

    @property
    def step_limit(self) -> int:
        """The most adaptive steps that a run may take."""
        most = budget.VECTOR_STEPS if self.is_vector else budget.ADAPTIVE_STEPS
        return budget.affordable(most, EVALUATIONS_PER_STEP * self.cost)

    def begin(self, method: Method) -> tuple[Stepper, State]:
        """The function that takes a step, and the start in the form that it takes."""
        if not isinstance(method, Tableau):
            step = second_order_stepper(method, self.coordinates, self.is_vector)
        else:
            step = vector_stepper(method) if self.is_vector else stepper(method, len(self.start))
        return step, (np.array(self.start),) if self.is_vector else tuple(self.start)

    def rates_at(self, times: Array | float, states: Array) -> Array:
        """For an array with a row for each component."""
        if self.is_vector:
            return np.asarray(self.rates(times, states)[0])
        return np.array(np.broadcast_arrays(states[0], *self.rates(times, *states))[1:])
