"""Carries out one event: an author's triggers, constraints that engage, and changes of contact."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints import failures
from sphinx_pendulum._constraints.contact_change import change_contacts, occurrences_of
from sphinx_pendulum._constraints.equations import Equations, Mechanics
from sphinx_pendulum._constraints.law import Instant, Status
from sphinx_pendulum._constraints.mode import Mode
from sphinx_pendulum._constraints.state import StateLayout
from sphinx_pendulum._constraints.status_search import NoSolution
from sphinx_pendulum._constraints.tolerances import BROKEN, GUARD_FORCE
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics.events import Occurrence

MOST_EVENTS = 3000
"""A run may have this many events."""
_PILED_UP = 1e-6
"""A trigger has piled up if it fires twice within this share of the duration."""
_AT_ONCE = 1e-9
"""Two events within this share of the duration follow each other at once."""
_MOST_AT_ONCE = 100
"""So many events at once are chatter, which would never end."""


class Transition:
    """The jump of a state at one instant. It is worked out as it is made."""

    def __init__(self, mechanics: Mechanics, layout: StateLayout, time: float, before: Array):
        """Raises ``SetupError`` if the motion cannot go on. At a time of 0 it starts the motion."""
        self.state = before.copy()
        """The state after the event."""
        self.occurrences: list[Occurrence] = []
        self._mechanics = mechanics
        self._law = mechanics.law
        self._layout = layout
        self._time = time
        previous = layout.mode(before)
        equations = Equations(mechanics, layout.instant(time, before))
        multipliers = equations.multipliers(previous)
        is_loaded = multipliers > GUARD_FORCE * equations.force_scale * equations.root_masses
        instant = replace(equations.instant, multipliers=multipliers)
        if self._law.refreshed_extras:
            instant = replace(instant, extras=self._law.refreshed_extras(instant))
        instant = self._after_triggers(instant)
        if instant.extras.size or self.occurrences:
            equations = Equations(mechanics, replace(instant, multipliers=None))
        mode = self._with_engaged(equations, instant, previous)
        self._check_gaps(equations, mode)
        try:
            change = change_contacts(equations, mode, np.flatnonzero(is_loaded).tolist())
        except NoSolution as error:
            raise SetupError(failures.no_solution(self._law, time, error.rows)) from None
        self.occurrences += occurrences_of(change, previous)
        self._store(change.equations.instant)
        layout.store_mode(self.state, change.mode)
        self.state[layout.impact_loss] += change.loss
        self.state[layout.work] += change.work
        self._arm_triggers(change.equations, change.mode)
        self._count(previous, change.mode)

    def _store(self, instant: Instant) -> None:
        self.state[self._layout.positions] = instant.positions
        self.state[self._layout.velocities] = instant.velocities
        self.state[self._layout.extras] = instant.extras

    def _after_triggers(self, before: Instant) -> Instant:
        """Applies each armed trigger whose condition holds, and returns the instant after them."""
        layout = self._layout
        is_armed = self.state[layout.is_armed]
        last_fired = self.state[layout.last_fired]
        instant = before
        for number, trigger in enumerate(self._law.triggers):
            if not (is_armed[number] and trigger.condition(before) >= 0):
                continue
            instant = trigger.apply(instant)
            if trigger.name:
                self.occurrences.append(Occurrence(self._time, trigger.name, "when"))
            if self._time - last_fired[number] < _PILED_UP * self._mechanics.duration:
                self.state[layout.has_piled_up] = True
            is_armed[number] = False
            last_fired[number] = self._time
        if self._law.energy and self.occurrences:
            gain = self._law.energy(instant) - self._law.energy(before)
            self.state[layout.work if gain > 0 else layout.impact_loss] += abs(gain)
        return instant

    def _arm_triggers(self, equations: Equations, mode: Mode) -> None:
        """Arms each trigger whose condition is false after the event."""
        if not self._law.triggers:
            return
        multipliers = equations.multipliers(mode)
        instant = replace(equations.instant, statuses=mode.statuses, multipliers=multipliers)
        is_armed = self.state[self._layout.is_armed]
        for number, trigger in enumerate(self._law.triggers):
            if trigger.condition(instant) < 0:
                is_armed[number] = True

    def _with_engaged(self, equations: Equations, instant: Instant, mode: Mode) -> Mode:
        """Returns the mode with each constraint holding whose condition is now true."""
        for row, constraint in enumerate(self._law.constraints):
            is_waiting = mode.statuses[row] is Status.OPEN
            if not (constraint.engages and is_waiting and constraint.engages(instant) >= 0):
                continue
            if abs(equations.gaps[row]) > BROKEN * equations.gap_scales[row]:
                cause = (
                    "when it is to engage, and no body can jump. Let it engage where its two sides"
                    " are equal, or write it for the velocities."
                )
                raise SetupError(failures.broken(constraint, self._time, cause))
            mode = mode.with_statuses({row: Status.HOLDS})
        return mode

    def _check_gaps(self, equations: Equations, mode: Mode) -> None:
        """Raises ``SetupError`` if the start or a trigger has put a body where it cannot be."""
        if self._time and not self.occurrences:
            return
        gaps = equations.gaps / equations.gap_scales
        for row, constraint in enumerate(self._law.constraints):
            if constraint.kind == "one-sided":
                is_broken = equations.terms.reaches is None and gaps[row] < -BROKEN
            else:
                is_broken = mode.statuses[row] is Status.HOLDS and abs(gaps[row]) > BROKEN
            if is_broken:
                cause = "any more. Let when set only values that keep it."
                if not self._time:
                    cause = "for these values. Change the start."
                raise SetupError(failures.broken(constraint, self._time, cause))

    def _count(self, previous: Mode, mode: Mode) -> None:
        """Counts this event, and raises ``SetupError`` if there are too many."""
        layout = self._layout
        state = self.state
        if self._time - state[layout.last_event_time] > _AT_ONCE * self._mechanics.duration:
            state[layout.events_in_a_row] = 0
        state[layout.events_in_a_row] += 1
        state[layout.event_count] += 1
        state[layout.last_event_time] = self._time
        if state[layout.events_in_a_row] > _MOST_AT_ONCE:
            changed = np.flatnonzero(np.array(previous.statuses) != np.array(mode.statuses))
            rows = changed if len(changed) else mode.carrying
            raise SetupError(failures.chatter(self._law, self._time, rows.tolist()))
        if state[layout.event_count] > MOST_EVENTS:
            raise SetupError(failures.too_many_events(self._time, MOST_EVENTS))
