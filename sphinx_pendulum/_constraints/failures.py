"""The errors of a motion that cannot go on. Each names the time and the parts."""

from __future__ import annotations

from collections.abc import Iterable

from sphinx_pendulum._constraints.law import ConstrainedLaw, Constraint, Friction
from sphinx_pendulum._errors import TIME_UNIT, Problem, first_few, listed, quoted

_MOST_NAMED = 6


def no_solution(law: ConstrainedLaw, time: float, rows: Iterable[int]) -> Problem:
    """Returns the error for rows that cannot all act as they must."""
    parts = [law.rows[row] for row in rows]
    if any(isinstance(part, Friction) for part in parts):
        text = (
            "Coulomb's friction allows no motion: no finite forces were found with which {} all"
            " act the right way. Rigid bodies can jam like this (Painlevé's paradox). Use less"
            " friction, another start or a shorter duration."
        )
    else:
        text = "{} contradict each other. Remove one, or change the start or the duration."
    return _at(time, text, parts)


def breakdown(law: ConstrainedLaw, time: float, rows: Iterable[int]) -> Problem:
    """Returns the error for a motion whose steps have shrunk to nothing, with those rows acting."""
    parts = [law.rows[row] for row in rows]
    acting = " while {} act" if len(parts) > 1 else " while {} acts" if parts else ""
    text = (
        f"the accelerations grow without bound or have no value{acting}. Change the start, or use a"
        " shorter duration."
    )
    return _at(time, text, parts)


def broken(constraint: Constraint, time: float, cause: str) -> Problem:
    """Returns the error for a constraint that does not hold, where ``cause`` says when."""
    return _at(time, f"the constraint {{}} does not hold {cause}", [constraint])


def chatter(law: ConstrainedLaw, time: float, rows: Iterable[int]) -> Problem:
    """Returns the error for events that follow each other with no time between them."""
    text = (
        "the contacts change back and forth without end, at {}. Use less friction, another start or"
        " a shorter duration."
    )
    return _at(time, text, [law.rows[row] for row in rows])


def too_many_events(time: float, limit: int) -> Problem:
    """Returns the error for a run with more events than are allowed."""
    return Problem(
        f"duration: this motion reaches the limit of {limit} events after {time:.3g}{TIME_UNIT}."
        " Use a shorter duration than that."
    )


def _at(time: float, text: str, parts: list[Constraint | Friction]) -> Problem:
    """Returns a problem that begins with the time, and has the parts' names for its ``{}``."""
    names = list(dict.fromkeys(quoted(part.name) for part in parts)) or ["the constraints"]
    named = listed(names) if len(names) <= _MOST_NAMED else first_few(names, _MOST_NAMED)
    when = f"after {time:.4g}{TIME_UNIT}" if time else "at the start"
    frictions_first = sorted(parts, key=lambda part: not isinstance(part, Friction))
    place = next((part.place for part in frictions_first if part.place), "")
    return Problem(f"{when} {text.replace('{}', named)}", place=place)
