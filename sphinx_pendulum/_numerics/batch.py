"""Integrates many starts of one problem at once, with a fixed step."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._numerics import progress
from sphinx_pendulum._numerics.integrate import Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import State, vector_stepper
from sphinx_pendulum._numerics.tableaux import Tableau


def solve_batch(problem: Problem, starts: Array, tableau: Tableau, h: float, times: Array) -> Array:
    """The states at ``times``, indexed by component, member and time.

    ``starts`` has a row for each component and a column for each member.
    """
    step = vector_stepper(tableau)

    def rates(t: float, states: Array) -> State:
        return (np.array(problem.array_rates(t, *states)),)

    found = np.empty((*starts.shape, len(times)))
    states: State = (starts,)
    taken = 0
    with np.errstate(all="ignore"):
        for index, time in enumerate(times.tolist()):
            while taken < math.floor(time / h + 1e-9):
                states = step(rates, taken * h, h, states)[0]
                taken += 1
            rest = time - taken * h
            found[..., index] = (
                step(rates, taken * h, rest, states)[0][0] if rest > 1e-9 * h else states[0]
            )
            progress.report(time, problem.duration)
    return found
