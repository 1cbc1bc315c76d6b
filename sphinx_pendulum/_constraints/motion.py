"""Turns a law with constraints into an initial value problem that any integrator can run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints import failures
from sphinx_pendulum._constraints.equations import Equations, Mechanics, times_vector
from sphinx_pendulum._constraints.guards import row_guards
from sphinx_pendulum._constraints.history import ForceHistory
from sphinx_pendulum._constraints.law import Condition, ConstrainedLaw, Instant, Status
from sphinx_pendulum._constraints.mode import Mode, Rows
from sphinx_pendulum._constraints.projection import (
    stilling_impulses,
    velocities_after,
    without_gaps,
)
from sphinx_pendulum._constraints.state import StateLayout
from sphinx_pendulum._constraints.transition import Transition
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._numerics.events import PILE_UP, Event, EventKind, Occurrence
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl

_FEWEST_STEPS = 20
"""A free flight could be one step. This many keep the search for events fine enough."""
_COST_OF_SOLVING = 60
"""Solving for the multipliers takes about this many microseconds."""
_JAMMED = 1e3
"""A motion that breaks down has jammed if a slipping friction is this many times a usual force."""

_Guards = Callable[[Array, Array], Array]
_Group = tuple[Rows, Equations, Instant]
"""The columns of a batch that have one mode, their equations, and their instants with forces."""


class ConstrainedMotion:
    """The motion of one law for one duration. It raises ``SetupError`` if that cannot start."""

    def __init__(self, law: ConstrainedLaw, duration: float) -> None:
        self.law = law
        self._mechanics = Mechanics(law, duration)
        self._layout = layout = StateLayout(law)
        self._last_solved: tuple[Array, list[_Group]] | None = None
        self._reports: dict[tuple[float, bytes], list[Occurrence]] = {}
        """What the log says of each event so far, by the time and the state before it."""
        self._linear_rates: dict[Mode, tuple[Array, Array] | None] = {}
        """For each mode so far, the rates as a linear function, if its forces are constant."""
        start = self._start()
        scales = np.ones(layout.size)
        scales[: layout.extras.stop] = law.sizes
        scales[layout.energies] = self._mechanics.typical_energy
        control = StepControl(
            longest_step=duration / _FEWEST_STEPS,
            # The search for events doubles the work of a step.
            cost=2 * (law.cost + _COST_OF_SOLVING),
            is_rough=law.is_rough,
            diagnose=self._diagnose,
        )
        self.problem = InitialValueProblem(
            start=start.tolist(),
            rates=self._rates,
            is_vector=True,
            coordinates=len(law.positions),
            accounts=layout.size - layout.velocities.stop,
            events=list(self._events()),
            correct=self._correct,
            scales=scales.tolist(),
            control=control,
        )

    def along(self, times: Array, states: Array) -> ForceHistory:
        """Returns the forces at these samples."""
        with np.errstate(all="ignore"):
            return ForceHistory(self._mechanics, self._layout, np.asarray(times), states)

    def _start(self) -> Array:
        """Returns the state at t = 0, with the statuses in which the motion begins."""
        law = self.law
        layout = self._layout
        state: Array = np.zeros(layout.size)
        state[: layout.extras.stop] = [*law.positions, *law.velocities, *law.extras]
        holding = Mode.holding(self._mechanics.permanent_rows, len(law.rows))
        layout.store_mode(state, Mode(holding.statuses, (1,) * len(law.frictions), True))
        state[layout.last_fired] = -self._mechanics.duration
        with np.errstate(all="ignore"):
            self._mechanics.prepare(layout.instant(0.0, state))
        state = self._transition(0.0, state).state
        state[layout.energies] = 0
        return state

    def _transition(self, time: float, state: Array) -> Transition:
        with np.errstate(all="ignore"):
            return Transition(self._mechanics, self._layout, time, state)

    def _rates(self, time: Any, state: Array) -> tuple[Array]:
        with np.errstate(all="ignore"):
            if state.ndim == 1:
                return (self._rates_in_one_mode(time, state),)
            times, states = _as_columns(time, state)
            rates = np.empty_like(states)
            for columns in self._layout.groups(states):
                rates[:, columns] = self._rates_in_one_mode(times[columns], states[:, columns])
        return (rates.reshape(state.shape),)

    def _rates_in_one_mode(self, time: Any, state: Array) -> Array:
        layout = self._layout
        first = state if state.ndim == 1 else state[:, 0]
        if first[layout.has_piled_up]:
            # A run that ignores its endings, as a fit does, keeps the state at which they piled up.
            return np.zeros(state.shape)
        mode = layout.mode(first)
        if mode not in self._linear_rates:
            is_linear = self.law.has_constant_forces(mode.statuses)
            self._linear_rates[mode] = self._as_linear(first, mode) if is_linear else None
        if linear := self._linear_rates[mode]:
            at_rest, slopes = linear
            return np.asarray(at_rest + state[layout.velocities].T @ slopes).T
        return self._solved_rates(time, state, mode)

    def _as_linear(self, state: Array, mode: Mode) -> tuple[Array, Array]:
        """Returns the rates at rest, and a row with their change for each unit of a velocity."""
        sizes = self._mechanics.velocity_sizes
        states = np.repeat(state[:, None], 1 + len(sizes), axis=1)
        states[self._layout.velocities] = np.column_stack([0 * sizes, np.diag(sizes)])
        rates = self._solved_rates(np.zeros(1 + len(sizes)), states, mode).T
        return rates[0], (rates[1:] - rates[0]) / sizes[:, None]

    def _solved_rates(self, time: Any, state: Array, mode: Mode) -> Array:
        """Returns the rates that follow from solving the mode's equations."""
        layout = self._layout
        rates = np.zeros(state.shape)
        instant = layout.instant(time, state)
        equations = Equations(self._mechanics, instant)
        terms = equations.terms
        if len(self.law.positions):
            rates[layout.positions] = instant.velocities
        if terms.extra_rates is not None:
            rates[layout.extras] = terms.extra_rates
        rates[layout.work] = terms.power_in
        rates[layout.damping_loss] = terms.power_out
        if not len(mode.carrying):
            rates[layout.velocities] = equations.free_accelerations.T
            return rates
        multipliers = equations.multipliers(mode)
        rates[layout.velocities] = equations.accelerations(multipliers).T
        # A row's speed is that of the body, less that of whatever moves its surface.
        speeds_of_bodies = times_vector(equations.jacobian, instant.velocities.T)
        rates[layout.work] += (multipliers * (speeds_of_bodies - equations.speeds)).sum(axis=-1)
        rates[layout.friction_loss] = -(multipliers * equations.speeds).T[mode.slipping].sum(axis=0)
        return rates

    def _correct(self, time: float, state: Array) -> tuple[Array] | None:
        """Returns the state with no gap and no speed in any row that is still."""
        layout = self._layout
        rows = layout.mode(state).still
        if not len(rows):
            return None
        with np.errstate(all="ignore"):
            equations = without_gaps(Equations(self._mechanics, layout.instant(time, state)), rows)
            impulses = stilling_impulses(equations, rows, equations.speeds)
            corrected = state.copy()
            corrected[layout.positions] = equations.instant.positions
            corrected[layout.velocities] = velocities_after(equations, impulses)
        return (corrected,)

    def _events(self) -> Iterator[Event]:
        """Yields the endings, and one event for all changes of the mode and all triggers."""
        law = self.law
        for ending in law.endings:
            guards = partial(self._condition_guard, ending.condition)
            yield replace(_guarded(ending.name, "stops", guards), place=ending.place)
        if law.triggers:
            flag = self._layout.has_piled_up
            piling_up = _guarded(PILE_UP, "stops", lambda times, states: states[[flag]] - 0.5)
            yield replace(piling_up, place=law.triggers[0].place)
        if law.triggers or len(self._mechanics.permanent_rows) < len(law.rows):
            yield replace(_guarded("", "jumps", self._guards), jump=self._jump, report=self._report)

    def _jump(self, time: float, state: Array) -> tuple[Array]:
        """Returns the state after an event, and keeps what the log will say of it."""
        transition = self._transition(time, state)
        self._reports[time, state.tobytes()] = transition.occurrences
        return (transition.state,)

    def _report(self, time: float, state: Array) -> list[Occurrence]:
        """Returns what the log says of the event at that state."""
        if (time, state.tobytes()) not in self._reports:
            # After an event at the very beginning of a step, the run has not kept that state.
            self._jump(time, state)
        return self._reports[time, state.tobytes()]

    def _solved(self, times: Array, states: Array) -> list[_Group]:
        """Returns the solved groups of a batch. The guards of all events ask for the same batch."""
        if self._last_solved is None or self._last_solved[0] is not states:
            self._last_solved = states, list(self._solve_groups(times, states))
        return self._last_solved[1]

    def _solve_groups(self, times: Array, states: Array) -> Iterator[_Group]:
        for columns in self._layout.groups(states):
            instant = self._layout.instant(times[columns], states[:, columns])
            equations = Equations(self._mechanics, instant)
            multipliers = equations.multipliers(self._layout.mode(states[:, columns[0]]))
            yield columns, equations, replace(instant, multipliers=multipliers.T)

    def _condition_guard(self, condition: Condition, times: Array, states: Array) -> Array:
        values = np.empty((1, len(times)))
        with np.errstate(all="ignore"):
            for columns, _, instant in self._solved(times, states):
                values[0, columns] = condition(instant)
        return values

    def _guards(self, times: Array, states: Array) -> Array:
        """Returns a row for each guard. Modes with fewer guards leave the last rows at −1."""
        law = self.law
        layout = self._layout
        values = np.full((2 * len(law.rows) + len(law.triggers), len(times)), -1.0)
        with np.errstate(all="ignore"):
            for columns, equations, instant in self._solved(times, states):
                if states[layout.has_piled_up, columns[0]]:
                    continue
                mode = layout.mode(states[:, columns[0]])
                guards = list(row_guards(equations, mode, np.asarray(instant.multipliers).T))
                guards += [
                    constraint.engages(instant)
                    for row, constraint in enumerate(law.constraints)
                    if constraint.engages and mode.statuses[row] is Status.OPEN
                ]
                for trigger, is_armed in zip(law.triggers, states[layout.is_armed], strict=True):
                    holds = trigger.condition(instant)
                    fails = np.nextafter(-holds, -np.inf)
                    guards.append(np.where(is_armed[columns], holds, fails))
                for row, guard in enumerate(guards):
                    values[row, columns] = guard
        return values

    def _diagnose(self, time: float, state: Array) -> Problem:
        """Returns the error for a motion that cannot get past that state."""
        mode = self._layout.mode(state)
        with np.errstate(all="ignore"):
            equations = Equations(self._mechanics, self._layout.instant(time, state))
            forces = np.abs(equations.multipliers(mode)) / equations.root_masses
            is_huge = forces > _JAMMED * equations.force_scale
        if is_huge[mode.limited].any():
            return failures.no_solution(self.law, time, np.flatnonzero(is_huge).tolist())
        return failures.breakdown(self.law, time, mode.carrying.tolist())


def _as_columns(time: Any, state: Array) -> tuple[Array, Array]:
    """Returns one state, or a batch of any shape, as a row of times and a column for each."""
    return np.full(state.shape[1:], time).ravel(), state.reshape(len(state), -1)


def _guarded(name: str, kind: EventKind, guards: _Guards) -> Event:
    """Returns the event that happens when the first of these guards reaches zero."""

    def excess(time: Any, state: Array) -> Array:
        return np.asarray(guards(*_as_columns(time, state)).max(axis=0).reshape(state.shape[1:]))

    return Event(name, kind, excess, guards=guards)
