"""Defines events, and finds the times at which they happen.

An event either changes the state discontinuously, which is called a jump, or ends the motion. Its
event function is called ``excess``: it is negative before the event, and reaches 0 at it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.stepper import State

EventKind = Literal[
    "jumps", "snaps", "stops", "leaves", "lands", "sticks", "slips", "reverses", "when"
]
"""What an event does: the state jumps, a link of a mechanism snaps, or the motion stops. A contact
leaves or lands, a friction sticks, slips or reverses, or an author's ``when`` is carried out."""

PILE_UP = "events pile up"
"""The name of the event that stops a motion whose ``when`` fires ever more often."""

_PRECISION = 1e-11
"""The search for an event's time ends when the bracket has shrunk to this fraction of its first
width, or the excess to this fraction of its change across the first bracket."""
_MOST_TRIES = 60
"""The search evaluates the excess at most this many times inside the bracket."""


@dataclass(frozen=True, eq=False)
class Event:
    """Something that happens each time that a function of the state reaches zero."""

    name: str
    """The name under which the event is logged, such as "stop when". It may be empty."""
    kind: EventKind
    excess: Callable[..., Any]
    """``excess(t, *state)`` is negative until the event happens. It takes a batch of states if the
    rates do. A condition that is only true or false may give 1 and −1."""
    jump: Callable[..., State] | None = None
    """``jump(t, *state)`` returns the state after the event, in which the excess is negative again.
    An event without it ends the motion."""
    place: str = ""
    """The line on which the author asked for the event, if there is one."""
    checked_at: Sequence[float] = ()
    """The excess is checked at the end of each step, and also at these rising times."""
    guards: Callable[[Array, Array], Array] | None = None
    """If the excess is the largest of many functions of a vector state, ``guards(times, states)``
    returns a row for each. They are then checked all along each step."""
    report: Callable[..., Sequence[Occurrence]] | None = None
    """``report(t, *state)`` returns what the jump from that state logs, in place of this event."""


@dataclass(frozen=True)
class Occurrence:
    """One entry of a run's log: an event that has happened."""

    time: float
    name: str
    kind: EventKind
    is_bounce: bool = False
    """Whether a contact that lands springs back at once."""


Log = list[tuple[float, Event]]
"""An integration adds the time of each event to such a list as it goes."""


def occurrences(log: Log) -> tuple[Occurrence, ...]:
    """Returns the log as plain records, which can be cached."""
    return tuple(Occurrence(time, event.name, event.kind) for time, event in log)


def bracket_zero(
    excess_at: Callable[[float], float], early: float, late: float
) -> tuple[float, float]:
    """Returns a time before the excess reaches zero, and one just after it has.

    The zero must lie between ``early`` and ``late``. The method is the Illinois form of false
    position. If the excess is only ever 1 or −1, that becomes bisection, and both times end up
    close to the zero. Otherwise only the second is sure to be close.
    """
    low = excess_at(early)
    high = excess_at(late)
    if not low < 0:
        # A condition may hold at the very start, as y <= 0 does for a throw from the ground.
        low = -high
    shortest = _PRECISION * (late - early)
    smallest = _PRECISION * (high - low)
    value = high
    was_late = None
    for _ in range(_MOST_TRIES):
        if late - early <= shortest or 0 <= value <= smallest:
            break
        time = late - high * (late - early) / (high - low)
        time = min(max(time, early + shortest / 2), late)
        value = excess_at(time)
        is_late = value >= 0
        keeps_same_end = is_late == was_late and value != (high if is_late else low)
        if is_late:
            late = time
            high = value
            if keeps_same_end:
                low /= 2
        else:
            early = time
            low = value
            if keeps_same_end:
                high /= 2
        was_late = is_late
    return early, late


def just_before(time: float) -> float:
    """Returns the time of the sample that holds the state before a jump at ``time``."""
    return math.nextafter(time, 0)
