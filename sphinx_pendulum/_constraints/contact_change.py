"""Carries out a change of contact: closes the gaps, takes any impact, and finds the new mode."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.equations import Equations
from sphinx_pendulum._constraints.impact import impact
from sphinx_pendulum._constraints.law import SLIPPING, ConstrainedLaw, Status
from sphinx_pendulum._constraints.mode import Mode
from sphinx_pendulum._constraints.next_mode import next_mode
from sphinx_pendulum._constraints.projection import (
    stilling_impulses,
    velocities_after,
    without_gaps,
)
from sphinx_pendulum._constraints.tolerances import GUARD_MOTION, LOWEST_BOUNCE, NIL_MOTION
from sphinx_pendulum._numerics.events import Occurrence


@dataclass(frozen=True, eq=False)
class ContactChange:
    """How a motion goes on after an event."""

    equations: Equations
    """The equations at the positions and velocities afterwards."""
    mode: Mode
    row_accelerations: Array
    loss: float
    """The energy that the impact has taken."""
    work: float
    """The energy that moving constraints have added in it."""
    struck: set[int]
    rest_times: Mapping[int, float]
    """For each contact whose bounces have piled up, the time at which the last would end."""


def change_contacts(equations: Equations, mode: Mode, loaded: Collection[int]) -> ContactChange:
    """Returns how the motion goes on from a mode in which ``loaded`` contacts carried a force."""
    law = equations.mechanics.law
    touching, apart = _touching_and_apart(equations)
    closed = {row: Status.OPEN for row in touching if mode.statuses[row] is Status.BEHIND}
    mode = mode.with_statuses(apart | closed)
    two_sided = [row for row in mode.held.tolist() if row not in law.one_sided_rows]
    equations = without_gaps(equations, np.array([*two_sided, *touching], dtype=np.intp))
    bounces = {row: law.constraints[row].bounce for row in touching}
    change = _after_impact(equations, mode, bounces, loaded, ())
    # A body that passes to the next piece of its surface does so a little beyond where they meet.
    carrying = {law.rows[row].name for row in loaded}
    next_pieces = [row for row in touching if law.rows[row].name in carrying]
    flights = _low_flights(change, touching if change.struck else next_pieces)
    if not flights:
        return change
    # Each bounce lasts a fixed share of the one before, so together they take a finite time.
    rest_times = {
        row: equations.instant.time + flight / (1 - bounces[row])
        for row, flight in flights.items()
        if row in change.struck and 0 < bounces[row] < 1
    }
    change = _after_impact(equations, mode, bounces | dict.fromkeys(flights, 0.0), loaded, flights)
    return replace(change, rest_times=rest_times)


def _touching_and_apart(equations: Equations) -> tuple[list[int], dict[int, Status]]:
    """Returns the one-sided rows that have no gap, and the status of each of the others."""
    gaps = equations.gaps / equations.gap_scales
    reaches = equations.reaches / equations.gap_scales
    touching = []
    apart = {}
    for row in equations.mechanics.law.one_sided_rows:
        is_endless = equations.terms.reaches is None
        if gaps[row] <= NIL_MOTION and (is_endless or min(gaps[row], reaches[row]) >= -NIL_MOTION):
            touching.append(row)
            continue
        threshold = GUARD_MOTION / 2 if equations.speeds[row] < 0 else -GUARD_MOTION / 2
        apart[row] = Status.BEHIND if gaps[row] < threshold else Status.OPEN
    return touching, apart


def _after_impact(
    equations: Equations,
    mode: Mode,
    bounces: Mapping[int, float],
    loaded: Collection[int],
    settling: Collection[int],
) -> ContactChange:
    """Returns the change for given restitutions. The ``settling`` contacts stay closed."""
    law = equations.mechanics.law
    collision = impact(equations, mode, bounces, loaded)
    is_nil = np.abs(collision.speeds) <= NIL_MOTION * equations.speed_scales
    resting = [
        row
        for row in range(len(law.constraints))
        if (row in bounces and (is_nil[row] or row in settling))
        or (row not in law.one_sided_rows and mode.statuses[row] is Status.HOLDS)
    ]
    resting += [
        row
        for row, friction in law.friction_rows.items()
        if (friction.contact is None or friction.contact in resting)
        and (is_nil[row] or friction.never_slips)
    ]
    rows = np.array(resting, dtype=np.intp)
    impulses = collision.impulses + stilling_impulses(equations, rows, collision.speeds)
    instant = equations.instant
    velocities = velocities_after(equations, impulses)
    after = Equations(equations.mechanics, replace(instant, velocities=velocities))
    following, trial = next_mode(after, mode, resting)
    speeds_of_guides = equations.speeds - equations.jacobian @ instant.velocities
    loss = -float(impulses @ (equations.speeds + after.speeds)) / 2
    work = -float(impulses @ speeds_of_guides)
    return ContactChange(after, following, trial.answers, loss, work, collision.struck, {})


def _low_flights(change: ContactChange, touching: Collection[int]) -> dict[int, float]:
    """Returns the time until it lands again, for each contact that would hardly open."""
    equations = change.equations
    flights = {}
    for row in touching:
        speed = equations.speeds[row]
        pull = -change.row_accelerations[row]
        is_opening = change.mode.statuses[row] is Status.OPEN and speed > 0
        if is_opening and speed**2 < 2 * pull * LOWEST_BOUNCE * equations.gap_scales[row]:
            flights[row] = 2 * speed / pull
    return flights


def occurrences_of(change: ContactChange, previous: Mode) -> Iterator[Occurrence]:
    """Yields what the log says of a change. Rows of the same name count as one."""
    law = change.equations.mechanics.law
    time = change.equations.instant.time
    constraints = range(len(law.constraints))
    was_closed = _names(law, constraints, previous, still=True)
    is_closed = _names(law, constraints, change.mode, still=True)
    struck = {law.rows[row].name for row in change.struck}
    # Without restitution nothing springs back, even if other forces open the contact again.
    springy = {each.name for each in law.constraints if each.bounce}
    rest_times = {law.rows[row].name: float(end) for row, end in change.rest_times.items()}
    for name in dict.fromkeys(constraint.name for constraint in law.constraints):
        if name in was_closed:
            if name not in is_closed:
                yield Occurrence(time, name, "leaves")
            continue
        if name in rest_times or name in struck - is_closed:
            yield Occurrence(time, name, "lands", is_bounce=name in springy)
        if name in is_closed:
            yield Occurrence(rest_times.get(name, time), name, "lands")
    frictions = law.friction_rows
    stuck = [_names(law, frictions, mode, still=True) for mode in (previous, change.mode)]
    slipping = [_names(law, frictions, mode, still=False) for mode in (previous, change.mode)]
    reversing = {
        friction.name
        for row, friction in frictions.items()
        if {previous.statuses[row], change.mode.statuses[row]} == {*SLIPPING}
    }
    for name in dict.fromkeys(friction.name for friction in law.frictions):
        if name in slipping[0] & stuck[1]:
            yield Occurrence(time, name, "sticks")
        elif name in stuck[0] & slipping[1]:
            yield Occurrence(time, name, "slips")
        elif name in reversing:
            yield Occurrence(time, name, "reverses")


def _names(law: ConstrainedLaw, rows: Collection[int], mode: Mode, *, still: bool) -> set[str]:
    """Returns the names of those of the rows that are still, or else of those that slip."""
    return {
        law.rows[row].name
        for row in rows
        if (mode.statuses[row].is_still if still else mode.statuses[row].slips)
    }
