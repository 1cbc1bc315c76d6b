"""Chooses the mode in which a motion goes on after an event, once any impact is over."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from sphinx_pendulum._constraints.equations import Equations
from sphinx_pendulum._constraints.law import Status
from sphinx_pendulum._constraints.mode import Mode
from sphinx_pendulum._constraints.status_search import StatusSearch, Trial, limit_status
from sphinx_pendulum._constraints.tolerances import ACCEPTED_FORCE


def next_mode(equations: Equations, previous: Mode, resting: Collection[int]) -> tuple[Mode, Trial]:
    """Returns the mode and its solution, or raises ``NoSolution``.

    The ``resting`` rows are the contacts and frictions that have neither gap nor speed. A friction
    among them is first allowed its static limit. If it slips even so, it gets the kinetic one.
    """
    law = equations.mechanics.law
    undecided = [
        row
        for row in resting
        if row in law.one_sided_rows
        or (row in law.friction_rows and not law.friction_rows[row].never_slips)
    ]
    tolerance = ACCEPTED_FORCE * equations.force_scale.max(initial=0)
    search = StatusSearch(equations, equations.load, tolerance, undecided)
    guess = _first_guess(equations, previous, resting)
    while True:
        trial = _holding_where_possible(search, search.solve(guess))
        straining = trial.mode.rows_with(Status.STRAINS_FORWARD, Status.STRAINS_BACKWARD)
        breaking = [row for row in straining.tolist() if not _is_held_by_others(search, trial, row)]
        if not breaking:
            break
        search = replace(search, kinetic=[*search.kinetic, *breaking])
        statuses = trial.mode.statuses
        guess = trial.tried.with_statuses(
            {row: limit_status(statuses[row].direction, slips=True) for row in breaking}
        )
    touching = {
        row: Status.TOUCHES
        for row in undecided
        if row in law.one_sided_rows
        and trial.mode.statuses[row] is Status.OPEN
        and _is_held_by_others(search, trial, row)
    }
    held = trial.mode.held
    mode = trial.mode.with_statuses(touching)
    return replace(mode, is_redundant=equations.rank(held) < len(held)), trial


def _first_guess(equations: Equations, previous: Mode, resting: Collection[int]) -> Mode:
    """Returns the previous mode as far as that is possible, so that forces change no more than they
    must. A contact that was not closed is closed only when the search finds that it is needed."""
    law = equations.mechanics.law
    changes = {
        row: Status.OPEN
        for row in law.one_sided_rows
        if previous.statuses[row] is not Status.BEHIND
        and (row not in resting or previous.statuses[row] is not Status.HOLDS)
    }
    for row, friction in law.friction_rows.items():
        if row not in resting and not friction.never_slips:
            changes[row] = limit_status(equations.speeds[row], slips=True)
        elif not previous.statuses[row].is_still:
            changes[row] = Status.HOLDS
    return replace(previous.with_statuses(changes), is_redundant=False)


def _holding_where_possible(search: StatusSearch, trial: Trial) -> Trial:
    """Returns the solution in which each row holds that may as well hold as not.

    Two blocks that slide side by side are then in contact, and ready for a force between them.
    """
    for row in search.undecided:
        if trial.tried.statuses[row] is Status.HOLDS or not _stays_still(search, trial, row):
            continue
        if not _depends_on_held(search.equations, trial.mode, row):
            holding = search.attempt(trial.tried.with_statuses({row: Status.HOLDS}))
            if holding.is_right:
                trial = holding
    return trial


def _is_held_by_others(search: StatusSearch, trial: Trial, row: int) -> bool:
    """Returns whether the rows that hold keep this one still as well."""
    return _stays_still(search, trial, row) and _depends_on_held(search.equations, trial.mode, row)


def _stays_still(search: StatusSearch, trial: Trial, row: int) -> bool:
    """Returns whether a row has no acceleration."""
    return bool(abs(trial.answers[row]) * search.equations.root_masses[row] <= search.tolerance)


def _depends_on_held(equations: Equations, mode: Mode, row: int) -> bool:
    """Returns whether a row of the Jacobian is a combination of those that hold."""
    return equations.rank(np.append(mode.held, row)) == equations.rank(mode.held)
