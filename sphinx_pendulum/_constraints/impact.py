"""Finds the impulses of an impact, by Poisson's law of restitution with Coulomb's friction.

First the impulses stop every contact from closing further. Then each contact that was struck pushes
again, with its ``bounce`` times its first impulse. In both phases a friction's impulse is at most
its kinetic coefficient times the normal one.

Bodies that merely touch are struck one after another, as the balls of Newton's cradle are. A
contact that carries a load is a support instead: it takes part at once, and does not bounce.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.equations import Equations, Load
from sphinx_pendulum._constraints.law import Status
from sphinx_pendulum._constraints.mode import Mode
from sphinx_pendulum._constraints.status_search import StatusSearch
from sphinx_pendulum._constraints.tolerances import GUARD_MOTION, NIL_MOTION

_MOST_ROUNDS = 200
"""If an impact has gone back and forth so often, it is dying away, and the rest is inelastic."""


@dataclass(frozen=True, eq=False)
class Impact:
    """The outcome of an impact. If nothing collides, all its impulses are 0."""

    impulses: Array
    speeds: Array
    """The speed of each row afterwards."""
    struck: set[int]
    """The contacts that were closing."""


def impact(
    equations: Equations, mode: Mode, bounces: Mapping[int, float], loaded: Collection[int]
) -> Impact:
    """Returns the impact at an instant, or raises ``NoSolution``.

    ``bounces`` has the restitution of each contact that has no gap, and ``loaded`` names those that
    carry a force. The mode says which of the other constraints are engaged.
    """
    law = equations.mechanics.law
    engaged = [
        row
        for row in mode.held.tolist()
        if row not in law.friction_rows and row not in law.one_sided_rows
    ]
    nil = NIL_MOTION * equations.speed_scales
    speeds = equations.speeds
    impulses = np.zeros_like(speeds)
    struck: set[int] = set()
    for number in range(_MOST_ROUNDS + 1):
        if number == _MOST_ROUNDS:
            bounces = dict.fromkeys(bounces, 0)
        closing = [row for row in bounces if speeds[row] < -nil[row]]
        contacts = [row for row in bounces if row in closing or row in loaded or not bounces[row]]
        closed = [*engaged, *(row for row in contacts if speeds[row] <= nil[row])]
        gripping = _gripping(equations, closed)
        if not closing and all(abs(speeds[row]) <= nil[row] for row in [*engaged, *gripping]):
            break
        struck.update(closing)
        phase = _Phase(equations, mode, engaged, contacts)
        gripping = _keeping_grip(phase, speeds, gripping, closing)
        compression, speeds = phase.solve(speeds, np.zeros_like(speeds), gripping)
        impulses += compression
        rebound = np.zeros_like(speeds)
        rebound[closing] = [bounces[row] * compression[row] for row in closing]
        if rebound.any():
            supports = [row for row in closed if not rebound[row]]
            expansion, speeds = phase.solve(speeds, rebound, _gripping(equations, supports))
            impulses += expansion
    return Impact(impulses, speeds, struck)


def _gripping(equations: Equations, contacts: Collection[int]) -> list[int]:
    """Returns the rows of the frictions that never slip on those contacts."""
    frictions = equations.mechanics.law.friction_rows
    return [row for row, each in frictions.items() if each.never_slips and each.contact in contacts]


def _keeping_grip(
    phase: _Phase, speeds: Array, gripping: list[int], closing: Collection[int]
) -> list[int]:
    """Returns the gripping frictions, without those whose contact the impact opens.

    A wheel that rolls from a slope onto the floor would jam if the slope kept its grip.
    """
    equations = phase.equations
    struck = _gripping(equations, closing)
    if not closing or len(struck) == len(gripping):
        return gripping
    _, after = phase.solve(speeds, np.zeros_like(speeds), struck)
    opening = np.flatnonzero(after > NIL_MOTION * equations.speed_scales).tolist()
    released = _gripping(equations, opening)
    return [row for row in gripping if row not in released]


@dataclass(frozen=True, eq=False)
class _Phase:
    """The rows that take part in the compression or the expansion of an impact."""

    equations: Equations
    mode: Mode
    engaged: list[int]
    contacts: list[int]

    def solve(self, speeds: Array, given: Array, gripping: list[int]) -> tuple[Array, Array]:
        """Returns the impulses, which include the ``given`` ones, and the speeds after them."""
        equations = self.equations
        law = equations.mechanics.law
        # A finite force gives no impulse, so only the multipliers press on the frictions.
        normals = equations.load.normals.copy()
        normals[:, 0] = normals[:, 1:] @ given
        load = Load(equations.answered(Load(speeds, normals), given), normals)
        frictions = [
            row
            for number, (row, friction) in enumerate(law.friction_rows.items())
            if not friction.never_slips
            and normals[number, 1:][[*self.engaged, *self.contacts]].any()
        ]
        tolerance = GUARD_MOTION * (equations.speed_scales * equations.root_masses).max()
        search = StatusSearch(
            equations, load, tolerance, [*self.contacts, *frictions], frictions, gripping
        )
        holding = [*self.engaged, *frictions, *gripping]
        guess = Mode(Mode.holding(holding, len(speeds)).statuses, self.mode.sides)
        closing = {row: Status.HOLDS for row in self.contacts if load.unchecked[row] < 0}
        trial = search.solve(guess.with_statuses(closing))
        return given + trial.multipliers, trial.answers
