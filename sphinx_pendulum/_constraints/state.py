"""Says where each quantity stands in the vector that is integrated.

The vector also holds what changes only at events, such as the statuses, with rates of 0. So any
sample of a run is enough to go on from, or to find the forces again.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.law import ConstrainedLaw, Instant, Status
from sphinx_pendulum._constraints.mode import Mode, Rows

_MOST_ENTRIES = 1_000_000
"""A batch is split so that its Jacobians have at most this many entries together."""


class StateLayout:
    """The index, or the slice, of each part of a law's state vector."""

    def __init__(self, law: ConstrainedLaw) -> None:
        self.size = 0
        self.positions = self._next(len(law.positions))
        self.velocities = self._next(len(law.velocities))
        self.extras = self._next(len(law.extras))
        self.energies = self._next(4)
        self.work, self.damping_loss, self.friction_loss, self.impact_loss = range(
            self.energies.start, self.energies.stop
        )
        self.statuses = self._next(len(law.rows))
        self.sides = self._next(len(law.frictions))
        self.is_redundant = self._next(1).start
        self.has_piled_up = self._next(1).start
        self.is_armed = self._next(len(law.triggers))
        """A trigger is armed while its condition is false."""
        self.last_fired = self._next(len(law.triggers))
        self.event_count = self._next(1).start
        self.last_event_time = self._next(1).start
        self.events_in_a_row = self._next(1).start
        """So many events have followed each other with almost no time between them."""
        self._of_mode = slice(self.statuses.start, self.is_redundant + 1)
        self._of_group = slice(self.statuses.start, self.has_piled_up + 1)
        self._modes: dict[bytes, Mode] = {}
        entries = (len(law.rows) + len(law.velocities)) ** 2
        self._largest_batch = max(_MOST_ENTRIES // max(entries, 1), 64)

    def _next(self, count: int) -> slice:
        self.size += count
        return slice(self.size - count, self.size)

    def mode(self, state: Array) -> Mode:
        """Returns the mode of a state, or of a batch in which all states have the same."""
        first = state if state.ndim == 1 else state[:, 0]
        key = first[self._of_mode].tobytes()
        if key not in self._modes:
            self._modes[key] = Mode(
                tuple(Status(round(status)) for status in first[self.statuses]),
                tuple(round(side) for side in first[self.sides]),
                bool(first[self.is_redundant]),
            )
        return self._modes[key]

    def store_mode(self, state: Array, mode: Mode) -> None:
        """Writes a mode into a state."""
        state[self._of_mode] = [*mode.statuses, *mode.sides, mode.is_redundant]

    def instant(self, time: Any, state: Array) -> Instant:
        """Returns what a system sees of a state, or of a batch with one mode."""
        return Instant(
            time,
            state[self.positions],
            state[self.velocities],
            state[self.extras],
            self.mode(state).statuses,
        )

    def groups(self, states: Array) -> Iterator[Rows]:
        """Yields the columns of a batch, in groups that have one mode and a bounded size."""
        keys = states[self._of_group]
        firsts = np.flatnonzero((keys[:, 1:] != keys[:, :-1]).any(axis=0)) + 1
        if not len(firsts) and 0 < states.shape[1] <= self._largest_batch:
            # This is the case in every step of an integration, so it is kept quick.
            yield np.arange(states.shape[1])
            return
        stretches: dict[bytes, list[Rows]] = {}
        for columns in np.split(np.arange(states.shape[1]), firsts):
            if len(columns):
                stretches.setdefault(keys[:, columns[0]].tobytes(), []).append(columns)
        for pieces in stretches.values():
            columns = np.concatenate(pieces)
            for first in range(0, len(columns), self._largest_batch):
                yield columns[first : first + self._largest_batch]
