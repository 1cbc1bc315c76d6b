"""The statuses of all rows together, which decide the form of the equations between two events."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._constraints.law import Status

Rows = NDArray[np.intp]
"""The numbers of some rows."""


@dataclass(frozen=True)
class Mode:
    """What each constraint and each friction does."""

    statuses: tuple[Status, ...]
    sides: tuple[int, ...]
    """The sign of each friction's normal force, which is 1 or −1."""
    is_redundant: bool = False
    """Whether the rows that hold depend on each other, so that their multipliers are not unique."""

    @classmethod
    def holding(cls, rows: Collection[int], count: int) -> Mode:
        """Returns the mode of ``count`` rows in which these hold, and no other exerts a force."""
        return cls(tuple(Status.HOLDS if row in rows else Status.OPEN for row in range(count)), ())

    def with_statuses(self, changes: dict[int, Status]) -> Mode:
        """Returns the mode in which the rows of those numbers have other statuses."""
        statuses = tuple(changes.get(row, status) for row, status in enumerate(self.statuses))
        return replace(self, statuses=statuses)

    def rows_with(self, *statuses: Status) -> Rows:
        """Returns the rows that have one of these statuses."""
        return np.flatnonzero([status in statuses for status in self.statuses])

    @cached_property
    def held(self) -> Rows:
        """The rows whose multiplier keeps their speed at 0."""
        return self.rows_with(Status.HOLDS)

    @cached_property
    def limited(self) -> Rows:
        """The rows of the frictions whose multiplier is a coefficient times the normal force."""
        return np.flatnonzero([status.direction for status in self.statuses])

    @cached_property
    def carrying(self) -> Rows:
        """The rows that may exert a force: the ``held`` ones, and then the ``limited`` ones."""
        return np.append(self.held, self.limited)

    @cached_property
    def still(self) -> Rows:
        """The rows whose speed stays 0."""
        return np.flatnonzero([status.is_still for status in self.statuses])

    @cached_property
    def limited_frictions(self) -> Rows:
        """The ``limited`` rows, counted among the frictions alone."""
        return self.limited - (len(self.statuses) - len(self.sides))

    @cached_property
    def limited_signs(self) -> Array:
        """For each ``limited`` row, its direction times the sign of its normal force."""
        directions = np.array([self.statuses[row].direction for row in self.limited], dtype=float)
        return np.asarray(directions * np.array(self.sides)[self.limited_frictions])

    @cached_property
    def limited_slip(self) -> Flags:
        """For each ``limited`` row, whether it slips."""
        return np.array([self.statuses[row].slips for row in self.limited], dtype=bool)

    @cached_property
    def slipping(self) -> Rows:
        """The rows of the frictions that slip."""
        return np.flatnonzero([status.slips for status in self.statuses])
