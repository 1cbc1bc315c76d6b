"""Turns a method into a function that takes one step.

The stages are written out for the size of the state, because in Python a loop over four
floats costs more than their arithmetic. Only our own constants enter the generated source.
A component of the state may also be a numpy array, to take many steps at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

import numpy as np

from sphinx_pendulum._numerics.tableaux import Row, Tableau

State = Sequence[Any]
Rates = Callable[..., State]
"""``rates(t, *state)`` gives the time derivative of each component."""
Method = Tableau | Literal["verlet", "euler-cromer"]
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


def second_order_stepper(method: str, count: int, is_vector: bool) -> Stepper:
    """Velocity Verlet or Euler-Cromer, for a state of ``count`` positions, then their rates."""
    positions, velocities, others = slice(count), slice(count, 2 * count), slice(count, None)
    last: list[Any] = [None, None]

    def slope_at(rates: Rates, time: Any, y: Any) -> Any:
        if y.ndim == 1:
            return np.array(rates(time, *y.tolist()))
        return np.array(np.broadcast_arrays(y[0], *rates(time, *y))[1:])

    def step(rates: Rates, t: Any, h: Any, state: State) -> tuple[State, ...]:
        y = state[0] if is_vector else np.array(state, dtype=float)
        slope = last[1] if y is last[0] else rates(t, y)[0] if is_vector else slope_at(rates, t, y)
        new = h * slope
        new[positions] += new[velocities] * (h / 2 if method == "verlet" else h)
        new += y
        if method == "verlet":
            # Forces that depend on speed see Euler's estimate of it, which keeps the order at 2.
            after = rates(t + h, new)[0] if is_vector else slope_at(rates, t + h, new)
            new[others] += (after - slope)[others] * (h / 2)
            # The next step begins with these rates, so each step costs one evaluation.
            after[positions] = new[velocities]
            last[:] = new, after
        return ((new,) if is_vector else new.tolist() if new.ndim == 1 else new,)

    return step
