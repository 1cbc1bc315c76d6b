"""Defines the initial value problem that the integrators solve.

The state is a sequence of numbers, called its components. The law is the system of differential
equations, and the rates are its right-hand side: the time derivative of each component. A batch is
many states at once, with an array for each component.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.stepper import (
    Method,
    Rates,
    State,
    Stepper,
    canonical_stepper,
    second_order_stepper,
    stacked,
    stepper,
    vector_stepper,
)
from sphinx_pendulum._numerics.tableaux import Tableau

EVALUATIONS_PER_STEP = 13
"""One adaptive step evaluates the rates about this many times."""
HUGE = 1e100
"""A number beyond this has blown up."""


class Breakdown(ArithmeticError):
    """The motion cannot go on. The message says why, and is shown after words like "after 2 s"."""


@dataclass(frozen=True, kw_only=True, eq=False)
class StepControl:
    """What an integrator should know of a law, to choose its steps and to count its work."""

    longest_step: float = math.inf
    """No adaptive step is longer than this."""
    cost: float = 0
    """One evaluation of the rates takes about this many microseconds. It may be left at 0 if it
    takes only a few."""
    most_steps: int | None = None
    """This replaces the usual limit on the number of adaptive steps."""
    is_rough: bool = False
    """Whether the rates have kinks, as at a contact."""
    scales_may_grow: bool = False
    """Whether a component of a vector that outgrows its error scale takes its peak as that."""
    safe_step: Callable[..., float] | None = None
    """``safe_step(*state)`` returns the longest step that cannot jump over a contact."""
    diagnose: Callable[..., Problem | str] | None = None
    """``diagnose(t, *state)`` returns the message for a run that cannot get past that state,
    because its adaptive step has shrunk to almost nothing or the state has blown up."""


@dataclass(frozen=True, eq=False)
class UnknownScales:
    """Marks a law that an author wrote, whose typical magnitudes are not known beforehand.

    The error scale of each component is then the largest magnitude that it has had so far.
    """

    rounding: Callable[..., Array]
    """``rounding(times, *states)`` estimates the rounding error of each rate, for a batch."""
    least: Sequence[float] = ()
    """A floor for the error scale of each component. The default floor is a fixed fraction of the
    largest component, and an entry here counts only where it is lower than that."""


@dataclass(frozen=True)
class Canonical:
    """Marks a law of first order whose state begins with positions and then their momenta."""

    pairs: int
    """The number of the positions."""
    coupling: str = ""
    """A clause that says why the Hamiltonian is not T(p) + V(q). It is empty if it is."""


@dataclass(frozen=True, kw_only=True, eq=False)
class InitialValueProblem:
    """A starting state and the law by which it changes."""

    start: Sequence[float]
    """The state at t = 0."""
    rates: Rates
    """``rates(t, *state)`` returns the time derivative of each component. Written with numpy, it
    serves one state of floats as well as a batch of arrays."""
    float_rates: Rates | None = None
    """This is the same function for floats only, where ``math`` makes that faster."""
    is_vector: bool = False
    """Whether the state is so long that all functions take it as one array, and return one in a
    tuple."""
    coordinates: int = 0
    """In a law of second order, the state begins with this many positions and then their rates."""
    canonical: Canonical | None = None
    accounts: int = 0
    """In a law of first order, this many components at the end are not part of the motion. Each
    integrates a power over time, to give an energy such as the work done."""
    events: Sequence[Event] = ()
    """The events that change the state discontinuously, or end the motion."""
    correct: Callable[..., State | None] | None = None
    """``correct(t, *state)`` puts a state back on its constraints after each step. It returns the
    new state, or changes a vector in place."""
    scales: Sequence[float] = ()
    """The error scale of each component: the typical magnitude to which the tolerance is relative.
    The default is the magnitude of its starting value, but at least 1."""
    unknown_scales: UnknownScales | None = None
    """If this is set, the adaptive integrator finds the error scales as it goes, and ignores
    ``scales``."""
    control: StepControl = StepControl()

    @property
    def dimension(self) -> int:
        """How many components describe the motion. Any after those only accumulate energies."""
        return 2 * self.coordinates or len(self.start) - self.accounts

    @cached_property
    def sizes(self) -> Array:
        """The ``scales``, with the default filled in."""
        if len(self.scales):
            return np.array(self.scales)
        return np.maximum(np.abs(self.start), 1.0)

    @property
    def step_limit(self) -> int:
        """The most adaptive steps that a run may take."""
        usual = budget.VECTOR_STEPS if self.is_vector else budget.ADAPTIVE_STEPS
        most = self.control.most_steps or usual
        return budget.affordable(most, EVALUATIONS_PER_STEP * self.control.cost)

    @property
    def ending(self) -> Event | None:
        """The event that ends the motion, if there is one."""
        return next((event for event in self.events if not event.jump), None)

    @property
    def may_jump(self) -> bool:
        """Whether any event changes the state suddenly."""
        return any(event.jump for event in self.events)

    @cached_property
    def has_guards(self) -> bool:
        """Whether any event is watched by guards, as those of a law with constraints are."""
        return any(event.guards for event in self.events)

    def without_ending(self) -> InitialValueProblem:
        """Returns the same problem without the events that would end the motion."""
        return replace(self, events=[event for event in self.events if event.jump])

    def with_longest_step(self, longest_step: float) -> InitialValueProblem:
        """Returns the same problem with another limit on the length of a step."""
        return replace(self, control=replace(self.control, longest_step=longest_step))

    def begin(self, method: Method) -> tuple[Stepper, State]:
        """Returns the function that takes a step, and the start in the form that it takes."""
        if not isinstance(method, Tableau) and self.canonical:
            step = canonical_stepper(method, self.canonical.pairs, self.is_vector)
        elif not isinstance(method, Tableau):
            step = second_order_stepper(method, self.coordinates, self.is_vector)
        elif self.is_vector:
            step = vector_stepper(method)
        else:
            step = stepper(method, len(self.start))
        if self.is_vector:
            return step, (np.array(self.start),)
        return step, tuple(self.start)

    def rates_at(self, times: Array | float, states: Array) -> Array:
        """Returns the rates as an array, for states that have a row for each component."""
        if self.is_vector:
            return np.asarray(self.rates(times, states)[0])
        return stacked(self.rates(times, *states), states)

    def as_arguments(self, states: Any) -> State:
        """Returns an array of states in the form in which the law's functions take it."""
        return (states,) if self.is_vector else tuple(states)
