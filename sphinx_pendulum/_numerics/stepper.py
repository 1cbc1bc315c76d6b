"""Turns a tableau into a function that takes one step.

The stages are written out for the size of the state, because in Python a loop over four
floats costs more than their arithmetic. Only our own constants enter the generated source.
A component of the state may also be a numpy array, to take many steps at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.tableaux import Row, Tableau

State = Sequence[Any]
Rates = Callable[..., State]
"""``rates(t, *state)`` gives the time derivative of each component."""
Stepper = Callable[[Rates, Any, Any, State], tuple[State, ...]]
"""``step(rates, t, h, state)`` gives the next state, then each error estimate over h."""


@cache
def stepper(tableau: Tableau, size: int) -> Stepper:
    def each(template: Callable[[int], str]) -> str:
        return "".join(f"{template(i)}, " for i in range(size))

    def slope(row: Row, i: int) -> str:
        return " + ".join(f"{a!r} * k{stage}_{i}" for stage, a in enumerate(row) if a)

    def advanced(row: Row) -> str:
        return each(lambda i: f"y{i} + h * ({slope(row, i)})" if row else f"y{i}")

    def stage(number: int, row: Row) -> str:
        slopes = each(lambda i: f"k{number}_{i}")
        return f"{slopes}= rates(t + {sum(row)!r} * h, {advanced(row)})"

    def estimate(row: Row) -> str:
        return each(lambda i: slope(row, i))

    results = [advanced(tableau.weights), *map(estimate, tableau.errors)]
    lines = [
        "def step(rates, t, h, state):",
        each(lambda i: f"y{i}") + "= state",
        *(stage(number, row) for number, row in enumerate(((), *tableau.stages))),
        "return " + "".join(f"({result}), " for result in results),
    ]
    namespace: dict[str, Stepper] = {}
    exec("\n    ".join(lines), namespace)
    return namespace["step"]


@cache
def vector_stepper(tableau: Tableau) -> Stepper:
    """The same for a state that is one array, where each sum is best one matrix product."""
    stages = [(np.array(row), sum(row)) for row in tableau.stages]
    results = np.array([tableau.weights, *tableau.errors])

    def step(rates: Rates, t: Any, h: Any, state: State) -> tuple[State, ...]:
        (y,) = state
        slopes = np.empty((len(stages) + 1, y.size))
        slopes[0] = rates(t, y)[0].ravel()
        for number, (row, share) in enumerate(stages, 1):
            moved = y + h * np.dot(row, slopes[:number]).reshape(y.shape)
            slopes[number] = rates(t + share * h, moved)[0].ravel()
        change, *estimates = np.dot(results, slopes).reshape(-1, *y.shape)
        return ((y + h * change,), *((estimate,) for estimate in estimates))

    return step
