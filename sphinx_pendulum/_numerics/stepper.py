"""Turns a method of integration into a function that takes one step, of length h from the time t.

A component of the state may also be a numpy array, to take many steps at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Literal

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.tableaux import Row, Tableau

State = Sequence[Any]
"""A state has a float or an array for each component. A vector state is instead a tuple of one
array, which holds all components."""
Rates = Callable[..., State]
"""``rates(t, *state)`` returns the time derivative of each component."""
Method = Tableau | Literal["verlet", "euler-cromer"]
"""A method is a Runge-Kutta tableau, or the name of a method for laws of second order."""
Stepper = Callable[[Rates, Any, Any, State], tuple[State, ...]]
"""``step(rates, t, h, state)`` returns the next state, and then each error estimate divided by
h. The Runge-Kutta step of a vector state also returns the slopes of its stages."""


@cache
def stepper(tableau: Tableau, size: int) -> Stepper:
    """Returns the Runge-Kutta step for a state of ``size`` separate components.

    The stages are written out as source, because in Python a loop over four floats costs more than
    their arithmetic. Only our own constants enter that source. In it, ``y2`` is component 2 of the
    state, and ``k1_2`` is its slope at stage 1.
    """
    components = range(size)

    def weighted_slopes(row: Row) -> list[str]:
        """Returns for each component the source of its slopes' sum, weighted by the row."""
        factors = [(stage, factor) for stage, factor in enumerate(row) if factor]
        return [
            " + ".join(f"{factor!r} * k{stage}_{component}" for stage, factor in factors)
            for component in components
        ]

    def advanced_state(row: Row) -> str:
        """Returns the source of the state after a move along the weighted slopes."""
        slopes = enumerate(weighted_slopes(row))
        return _with_commas(f"y{component} + h * ({slope})" for component, slope in slopes)

    start = _with_commas(f"y{component}" for component in components)
    lines = ["def step(rates, t, h, state):", f"{start}= state"]
    for stage, row in enumerate(((), *tableau.stages)):
        slopes = _with_commas(f"k{stage}_{component}" for component in components)
        state = advanced_state(row) if row else start
        lines.append(f"{slopes}= rates(t + {sum(row)!r} * h, {state})")
    results = [advanced_state(tableau.weights)]
    results += [_with_commas(weighted_slopes(row)) for row in tableau.errors]
    lines.append("return " + _with_commas(f"({result})" for result in results))
    namespace: dict[str, Stepper] = {}
    exec("\n    ".join(lines), namespace)
    return namespace["step"]


def _with_commas(items: Iterable[str]) -> str:
    """Returns the items with a comma after each, so that even a single one reads as a tuple."""
    return "".join(f"{item}, " for item in items)


@cache
def vector_stepper(tableau: Tableau) -> Stepper:
    """Returns the Runge-Kutta step for a vector state, in which each sum is a matrix product."""
    stages = [(np.array(row), sum(row)) for row in tableau.stages]
    result_weights = np.array([tableau.weights, *tableau.errors])

    def step(rates: Rates, t: Any, h: Any, state: State) -> tuple[State, ...]:
        (y,) = state
        slopes = np.empty((len(stages) + 1, y.size), y.dtype)
        slopes[0] = rates(t, y)[0].ravel()
        for stage, (row, share_of_step) in enumerate(stages, 1):
            moved = y + h * np.dot(row, slopes[:stage]).reshape(y.shape)
            slopes[stage] = rates(t + share_of_step * h, moved)[0].ravel()
        mean_slope, *estimates = np.dot(result_weights, slopes).reshape(-1, *y.shape)
        return ((y + h * mean_slope,), *((estimate,) for estimate in estimates), (slopes,))

    return step


def second_order_stepper(method: str, count: int, is_vector: bool) -> Stepper:
    """Returns the step of velocity Verlet or of Euler-Cromer.

    The state has ``count`` positions, then their velocities, and then any further components.
    """
    positions = slice(count)
    velocities = slice(count, 2 * count)
    all_but_positions = slice(count, None)
    is_verlet = method == "verlet"
    slope_at = _slope_of_vector if is_vector else _slope_of_components
    # A Verlet step ends with the slope at which the next begins, so each costs one evaluation.
    last_end: tuple[Array, Array] | None = None

    def step(rates: Rates, t: Any, h: Any, state: State) -> tuple[State, ...]:
        nonlocal last_end
        y = state[0] if is_vector else np.array(state, dtype=float)
        slope = last_end[1] if last_end and y is last_end[0] else slope_at(rates, t, y)
        # The array holds the step's change at first, until the state is added in place.
        following = h * slope
        following[positions] += following[velocities] * (h / 2 if is_verlet else h)
        following += y
        if is_verlet:
            # Forces that depend on speed see Euler's estimate of it, which keeps the order at 2.
            end_slope = slope_at(rates, t + h, following)
            following[all_but_positions] += (end_slope - slope)[all_but_positions] * (h / 2)
            end_slope[positions] = following[velocities]
            last_end = (following, end_slope)
        if is_vector:
            return ((following,),)
        return (following.tolist() if following.ndim == 1 else following,)

    return step


def canonical_stepper(method: str, count: int, is_vector: bool) -> Stepper:
    """Returns the step of Verlet or of Euler-Cromer for a Hamiltonian T(p) + V(q, t).

    The state has ``count`` positions, then their momenta, and then any further components.
    """
    positions = slice(count)
    all_but_positions = slice(count, None)
    is_verlet = method == "verlet"
    slope_at = _slope_of_vector if is_vector else _slope_of_components

    def step(rates: Rates, t: Any, h: Any, state: State) -> tuple[State, ...]:
        y = np.array(state[0] if is_vector else state, dtype=float)
        kick = h / 2 if is_verlet else h
        y[all_but_positions] += kick * slope_at(rates, t, y)[all_but_positions]
        y[positions] += h * slope_at(rates, t + h / 2, y)[positions]
        if is_verlet:
            y[all_but_positions] += kick * slope_at(rates, t + h, y)[all_but_positions]
        if is_vector:
            return ((y,),)
        return (y.tolist() if y.ndim == 1 else list(y),)

    return step


def _slope_of_vector(rates: Rates, time: Any, y: Array) -> Array:
    """Returns the rates as one array, for a law that takes its state as one array."""
    slope: Array = rates(time, y)[0]
    return slope


def _slope_of_components(rates: Rates, time: Any, y: Array) -> Array:
    """Returns the rates as one array, for a law that takes each component separately."""
    if y.ndim == 1:
        return np.array(rates(time, *y.tolist()))
    return stacked(rates(time, *y), y)


def stacked(rates: State, states: Array) -> Array:
    """Returns the rates of those states as one array. A constant rate fills its whole row."""
    rows = np.empty((len(rates), *states.shape[1:]))
    for number, rate in enumerate(rates):
        rows[number] = rate
    return rows
