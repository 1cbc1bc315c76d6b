"""Finds which contacts press and which frictions stick, so that no row acts the wrong way.

This is a complementarity problem. A contact either pushes and stays closed, or has no force and
does not close further. A friction either holds within its limit, or is at its limit against the
slip. The search starts from a likely mode, and changes the rows that break these rules. With
friction there may be no such mode, or several, of which it takes the first that it meets.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.equations import Equations, Load
from sphinx_pendulum._constraints.law import Status
from sphinx_pendulum._constraints.mode import Mode

_MOST_TRIES = 2000
"""The search follows the faults through at most this many modes. Then it tries every mode, if there
are no more than this."""
_CONFLICT = 1000
"""A mode's equations contradict each other if they are missed by this many times the tolerance."""
_CONFLICT_FORCE = 1e15
"""Rows that contradict each other get this many times the error as a force, as stiff springs would.
The sign of that force shows which of them must yield."""


class NoSolution(Exception):
    """No mode lets all these rows act as they must."""

    def __init__(self, rows: Collection[int]) -> None:
        super().__init__()
        self.rows = rows


def limit_status(direction: float, slips: bool) -> Status:
    """Returns the status of a friction that slips, or only strains, in that direction."""
    if slips:
        return Status.SLIPS_FORWARD if direction > 0 else Status.SLIPS_BACKWARD
    return Status.STRAINS_FORWARD if direction > 0 else Status.STRAINS_BACKWARD


@dataclass(frozen=True, eq=False)
class Trial:
    """A mode, its solution, and what is wrong with it."""

    tried: Mode
    """The mode as it was tried. A friction has a status here even while its contact is open."""
    mode: Mode
    """The same, with every friction open that has no contact."""
    multipliers: Array
    answers: Array
    """Each row's acceleration, or its speed after an impact."""
    status_changes: dict[int, Status]
    """For each row that acts the wrong way, the status that might mend it."""
    wrong_sides: list[int]
    """The frictions whose normal force has the other sign than was assumed."""
    has_conflict: bool

    @property
    def is_right(self) -> bool:
        """Whether every row acts as it must."""
        return not (self.status_changes or self.wrong_sides or self.has_conflict)


@dataclass(frozen=True, eq=False)
class StatusSearch:
    """One complementarity problem, at a single instant."""

    equations: Equations
    load: Load
    tolerance: float
    """A rule may be broken by this much, in the unit that the ``root_masses`` give."""
    undecided: Collection[int]
    """The rows whose status is sought. The others keep theirs."""
    kinetic: Collection[int] = ()
    """The rows of the frictions whose limit is the kinetic one."""
    gripping: Collection[int] = ()
    """The rows of the frictions that hold even if their contact has no force."""

    def solve(self, guess: Mode) -> Trial:
        """Returns a right mode near the guess. Raises ``NoSolution`` if it finds none."""
        seen: set[Mode] = set()
        waiting = [guess]
        faulty: set[int] = set()
        while waiting and len(seen) < _MOST_TRIES:
            mode = waiting.pop()
            if mode in seen:
                continue
            seen.add(mode)
            trial = self.attempt(mode)
            if trial.is_right:
                return trial
            faulty.update(trial.status_changes, trial.mode.carrying.tolist())
            waiting += reversed(list(_mended(trial)))
        for mode in self._all_modes(guess):
            if mode not in seen and (trial := self.attempt(mode)).is_right:
                return trial
        raise NoSolution(sorted(faulty))

    def attempt(self, tried: Mode) -> Trial:
        """Returns the solution of a mode, and its faults."""
        equations = self.equations
        law = equations.mechanics.law
        mode = self._without_idle_frictions(tried)
        multipliers, missed = equations.least_multipliers(mode, self.load)
        answers = equations.answered(self.load, multipliers)
        largest = np.abs(multipliers / equations.root_masses).max(initial=0)
        scale = max(self.tolerance, 1e-15 * largest)
        is_missed = ~(np.abs(missed) <= _CONFLICT * scale)
        forces = multipliers + _CONFLICT_FORCE * equations.root_masses * missed * is_missed
        normals = equations.normal_forces(self.load, forces) * mode.sides
        slack = self.tolerance * equations.root_masses
        scaled_answers = answers * equations.root_masses
        changes: dict[int, Status] = {}
        for row in self.undecided:
            status = mode.statuses[row]
            if row not in law.friction_rows:
                if status is Status.HOLDS and forces[row] < -slack[row]:
                    changes[row] = Status.OPEN
                elif status is Status.OPEN and scaled_answers[row] < -self.tolerance:
                    changes[row] = Status.HOLDS
            elif status is Status.HOLDS:
                number = row - len(law.constraints)
                coefficients = equations.kinetic if row in self.kinetic else equations.static
                if abs(forces[row]) > coefficients[number] * max(normals[number], 0) + slack[row]:
                    changes[row] = limit_status(-forces[row], row in self.kinetic)
            elif status.direction * scaled_answers[row] < -self.tolerance:
                changes[row] = Status.HOLDS
        wrong_sides = [
            number
            for number, (row, friction) in enumerate(law.friction_rows.items())
            if law.may_be_pulled(friction) and normals[number] < -slack[row]
        ]
        return Trial(tried, mode, multipliers, answers, changes, wrong_sides, bool(is_missed.any()))

    def _without_idle_frictions(self, mode: Mode) -> Mode:
        """Returns the mode with each friction open that nothing presses."""
        frictions = self.equations.mechanics.law.friction_rows
        idle = {
            row: Status.OPEN
            for number, (row, friction) in enumerate(frictions.items())
            if friction.contact is not None
            and mode.statuses[friction.contact] is not Status.HOLDS
            and (friction.never_slips or not self.load.normals[number, 0])
            and row not in self.gripping
        }
        return mode.with_statuses(idle)

    def _all_modes(self, guess: Mode) -> Iterator[Mode]:
        """Yields every mode that the undecided rows can make, or none if there are too many."""
        law = self.equations.mechanics.law
        choices = [
            (Status.HOLDS, *(limit_status(sign, row in self.kinetic) for sign in (1, -1)))
            if row in law.friction_rows
            else (Status.HOLDS, Status.OPEN)
            for row in self.undecided
        ]
        sides = [(1, -1) if law.may_be_pulled(friction) else (1,) for friction in law.frictions]
        if math.prod(map(len, [*choices, *sides])) > _MOST_TRIES:
            return
        for statuses in itertools.product(*choices):
            mode = guess.with_statuses(dict(zip(self.undecided, statuses, strict=True)))
            for signs in itertools.product(*sides):
                yield replace(mode, sides=signs)


def _mended(trial: Trial) -> Iterator[Mode]:
    """Yields the mode with all its faults changed at once, and then with each one alone."""

    def with_other_sides(mode: Mode, numbers: Collection[int]) -> Mode:
        sides = (-side if number in numbers else side for number, side in enumerate(mode.sides))
        return replace(mode, sides=tuple(sides))

    tried = trial.tried
    if trial.wrong_sides:
        # A friction's limit means nothing until the sign of its normal force is right.
        yield with_other_sides(tried, trial.wrong_sides)
    yield tried.with_statuses(trial.status_changes)
    for row, status in trial.status_changes.items():
        yield tried.with_statuses({row: status})
    for number in trial.wrong_sides:
        yield with_other_sides(tried, [number])
