"""The records with which a system states a motion that has constraints or friction.

    mass_matrix · v′ = forcing + jacobianᵀ · multipliers

Each constraint and each friction is one *row* of the Jacobian, and has one multiplier. The rows of
the constraints come first. A row's *speed* is how fast its gap opens, or how fast it slips:

    speed = jacobian · v + (a part that does not depend on v),    speed′ = jacobian · v′ + bias

A function here takes one instant or a batch of them. For a batch, each array has one more axis at
its end, which is written as ``...`` below.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal

from sphinx_pendulum._arrays import Array


class Status(IntEnum):
    """What a row does between two events."""

    OPEN = 0
    """A constraint has let go or is not yet engaged, or a friction has no contact."""
    HOLDS = 1
    """A constraint is closed, or a friction sticks."""
    TOUCHES = 2
    """A one-sided constraint has no gap and no force, since other rows carry the load."""
    BEHIND = 3
    """A body has passed a surface beyond its end, and is on the side where it does not act."""
    SLIPS_FORWARD = 4
    SLIPS_BACKWARD = 5
    STRAINS_FORWARD = 6
    """A friction is at its static limit, and other rows keep it from slipping forward."""
    STRAINS_BACKWARD = 7

    @property
    def direction(self) -> int:
        """1 or −1 for a friction that slips or strains in that direction, and otherwise 0."""
        if self < Status.SLIPS_FORWARD:
            return 0
        return 1 if self in (Status.SLIPS_FORWARD, Status.STRAINS_FORWARD) else -1

    @property
    def slips(self) -> bool:
        """Whether this is a friction that slips."""
        return self in SLIPPING

    @property
    def is_still(self) -> bool:
        """Whether the row's speed stays 0: a constraint is closed, or a friction does not slip."""
        return not self.slips and self not in (Status.OPEN, Status.BEHIND)


SLIPPING = (Status.SLIPS_FORWARD, Status.SLIPS_BACKWARD)
STICKING = (Status.HOLDS, Status.STRAINS_FORWARD, Status.STRAINS_BACKWARD)
"""The statuses of a friction that has a contact and does not slip."""


@dataclass(frozen=True, eq=False)
class Instant:
    """A time and the state then, or a batch of them in which the statuses are the same."""

    time: Any
    positions: Array
    velocities: Array
    extras: Array
    """The system's further components of the state, such as parameters that events change."""
    statuses: tuple[Status, ...]
    """The status of each row."""
    multipliers: Array | None = None
    """The multiplier of each row. Only conditions and triggers are given these."""

    @property
    def batch_shape(self) -> tuple[int, ...]:
        """The shape of the batch, which is empty for a single instant."""
        return self.velocities.shape[1:]


@dataclass(frozen=True, kw_only=True, eq=False)
class Terms:
    """The terms of the equations at an instant. There are n velocities."""

    forcing: Array
    """The generalised forces apart from those of the rows, with the shape (n, ...)."""
    mass_matrix: Array | None = None
    """Its shape is (n, n, ...). It is left out if the law has constant ``inertias``."""
    jacobian: Array
    """Its shape is (rows, n, ...)."""
    speeds: Array
    """Its shape is (rows, ...)."""
    biases: Array
    """Its shape is (rows, ...)."""
    gaps: Array
    """Left minus right of each constraint, with the shape (constraints, ...). It is 0 for one on
    the velocities."""
    reaches: Array | None = None
    """How far each one-sided constraint is inside the ends of its surface, in the unit and shape of
    the gaps. Where that is negative, it does not act. By default, no surface ends."""
    static: Any = ()
    """The coefficient of each friction at rest, with the shape (frictions,) or (frictions, ...)."""
    kinetic: Any = ()
    """The same while it slips. It must not be larger."""
    normals: Array | None = None
    """Each friction's normal force, as a constant term and then a factor for each constraint's
    multiplier. The shape is (frictions, 1 + constraints, ...). By default, the normal force is the
    multiplier of the friction's ``contact``."""
    directions: Array | None = None
    """If the rows do not push along the Jacobian, this replaces it in the equation of motion."""
    power_in: Any = 0.0
    """The rate at which the forcing adds energy."""
    power_out: Any = 0.0
    """The rate at which the forcing takes energy away, as a damper does."""
    extra_rates: Array | None = None
    """The time derivative of each of the extras. By default they change only at events."""


Condition = Callable[[Instant], Any]
"""Returns 0 or more where a condition holds, and a negative number elsewhere. It may be ±1."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Constraint:
    """An equation or an inequality that the motion keeps."""

    name: str
    """The name in the log of events and in messages. The pieces of one surface may share it, and
    then nothing is logged when a body passes from one to the next."""
    kind: Literal["two-sided", "one-sided", "velocity"]
    """It keeps gap = 0, or gap ≥ 0, or speed = 0."""
    bounce: float = 0
    """The coefficient of restitution of a one-sided constraint."""
    engages: Condition | None = None
    """With this, a constraint that is not one-sided holds only from when it is first true."""
    place: str = ""
    """The line on which the author asked for it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Friction:
    """Coulomb's friction against a slip."""

    name: str
    contact: int | None = None
    """The number of the constraint whose multiplier is the normal force, if it is just that."""
    never_slips: bool = False
    """Whether it holds with any force while its contact is closed. Its coefficients are ignored."""
    place: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Trigger:
    """A change of the state each time that a condition becomes true, but never at the start."""

    name: str
    """The name in the log. A trigger without one is not logged, and may change only extras."""
    condition: Condition
    apply: Callable[[Instant], Instant]
    """From a single instant, this returns it with other positions, velocities or extras."""
    place: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Ending:
    """A condition that ends the motion."""

    name: str
    condition: Condition
    place: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class ConstrainedLaw:
    """A law of motion with its constraints, its friction and its events."""

    positions: Sequence[float]
    """The start, which must keep the constraints. A law of first order has no positions: its whole
    state is given as ``velocities``, with ``inertias`` of 1."""
    velocities: Sequence[float]
    extras: Sequence[float] = ()
    sizes: Sequence[float]
    """A typical magnitude, above 0, for each position, velocity and extra. Errors are relative to
    these. They need to be right only within a factor of about 100."""
    terms: Callable[[Instant], Terms]
    inertias: Sequence[float] | None = None
    """The diagonal of the mass matrix, if that is diagonal and constant. In either form, a velocity
    may lack inertia if constraints that always hold tie it to the others."""
    constraints: Sequence[Constraint] = ()
    frictions: Sequence[Friction] = ()
    triggers: Sequence[Trigger] = ()
    """Those that fire at the same instant are applied in this order."""
    endings: Sequence[Ending] = ()
    energy: Callable[[Instant], float] | None = None
    """This returns the total energy. What a trigger changes of it counts as work or as a loss."""
    refreshed_extras: Callable[[Instant], Array] | None = None
    """At each event, before the statuses change, this returns the extras anew. A track can so note
    the place at which a body lands."""
    has_constant_forces: Callable[[Sequence[Status]], bool] = lambda statuses: False
    """This returns whether the accelerations and the multipliers are always the same with those
    statuses, and each power is linear in the velocities. Such a motion is many times cheaper."""
    cost: float = 50
    """One evaluation of the terms takes about this many microseconds."""
    is_rough: bool = False
    """Whether the terms have kinks or steps of their own."""

    @cached_property
    def rows(self) -> list[Constraint | Friction]:
        """The constraints, and then the frictions."""
        return [*self.constraints, *self.frictions]

    @cached_property
    def one_sided_rows(self) -> list[int]:
        """The numbers of the one-sided constraints."""
        return [row for row, each in enumerate(self.constraints) if each.kind == "one-sided"]

    @cached_property
    def friction_rows(self) -> dict[int, Friction]:
        """Each friction by the number of its row."""
        return dict(enumerate(self.frictions, len(self.constraints)))

    def may_be_pulled(self, friction: Friction) -> bool:
        """Returns whether a friction's normal force can have either sign."""
        return friction.contact not in self.one_sided_rows
