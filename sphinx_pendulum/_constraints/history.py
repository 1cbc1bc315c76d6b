"""The forces, the accelerations and the energies along a run with constraints."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._constraints.equations import DEPENDENT, Equations, Mechanics
from sphinx_pendulum._constraints.law import SLIPPING
from sphinx_pendulum._constraints.mode import Mode, Rows
from sphinx_pendulum._constraints.state import StateLayout
from sphinx_pendulum._constraints.tolerances import GUARD_FORCE

_TAKES_PART = 1e-8
"""A row takes part in a self-balanced set of forces if it has this share of one, squared."""


class ForceHistory:
    """Arrays whose last axis is time. The total energy + ``dissipated`` − ``work`` is constant."""

    def __init__(self, mechanics: Mechanics, layout: StateLayout, times: Array, states: Array):
        self._mechanics = mechanics
        self._layout = layout
        self._times = times
        self._states = states
        self.positions = states[layout.positions]
        self.velocities = states[layout.velocities]
        self.extras = states[layout.extras]
        self.statuses = np.rint(states[layout.statuses]).astype(int)
        """The ``Status`` of each row."""
        self.work = states[layout.work]
        self.damping_loss = states[layout.damping_loss]
        self.friction_loss = states[layout.friction_loss]
        self.impact_loss = states[layout.impact_loss]
        self.dissipated = self.damping_loss + self.friction_loss + self.impact_loss
        law = mechanics.law
        self.accelerations = np.empty_like(self.velocities)
        self.multipliers = np.empty((len(law.rows), len(times)))
        self.speeds = np.empty_like(self.multipliers)
        self.gaps = np.empty((len(law.constraints), len(times)))
        self.limits = np.empty((len(law.frictions), len(times)))
        """The most that each friction could hold at rest. It is infinite if it never slips."""
        for columns, equations, mode in self._groups():
            multipliers = equations.multipliers(mode)
            self.accelerations[:, columns] = equations.accelerations(multipliers).T
            # A force below the solver's tolerance is rounding, and might have the wrong sign.
            is_nil = np.abs(multipliers) < (
                1e-3 * GUARD_FORCE * equations.force_scale * equations.root_masses
            )
            multipliers[is_nil] = 0
            multipliers[:, law.one_sided_rows] = multipliers[:, law.one_sided_rows].clip(min=0)
            self.multipliers[:, columns] = multipliers.T
            self.speeds[:, columns] = equations.speeds.T
            self.gaps[:, columns] = equations.gaps.T
            normals = equations.normal_forces(equations.load, multipliers)
            self.limits[:, columns] = (equations.static * np.abs(normals)).T
        self.limits[np.flatnonzero([each.never_slips for each in law.frictions])] = np.inf

    def _groups(self) -> Iterator[tuple[Rows, Equations, Mode]]:
        for columns in self._layout.groups(self._states):
            states = self._states[:, columns]
            instant = self._layout.instant(self._times[columns], states)
            yield columns, Equations(self._mechanics, instant), self._layout.mode(states)

    @cached_property
    def is_shared(self) -> Flags:
        """For each row, whether other values of its force would give the same motion.

        That is so if it is one of some still rows whose forces can balance each other.
        """
        law = self._mechanics.law
        is_shared = np.zeros(self.multipliers.shape, dtype=bool)
        can_carry = np.vstack([np.ones_like(self.gaps), self.limits > 0])
        for columns, equations, mode in self._groups():
            rows = mode.still
            if not mode.is_redundant and len(rows) == len(mode.held):
                continue
            weights = can_carry[np.ix_(rows, columns)].T
            unit_rows = equations.unit_rows(rows) * weights[..., None]
            projector = unit_rows @ np.linalg.pinv(unit_rows, DEPENDENT**0.5)
            self_balanced = 1 - np.diagonal(projector, axis1=-2, axis2=-1)
            is_shared[np.ix_(rows, columns)] = (weights * self_balanced > _TAKES_PART).T
        for row, friction in law.friction_rows.items():
            if friction.contact is not None:
                slips = np.isin(self.statuses[row], SLIPPING)
                is_shared[row] |= slips & is_shared[friction.contact]
        return is_shared
