"""Gives the state anywhere within steps at almost no cost, for laws whose rates are expensive.

Each step gets a polynomial through a few true states, which lie at Chebyshev's points.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.polynomial import chebyshev

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.stepper import Rates
from sphinx_pendulum._numerics.tableaux import DOP853_DENSE_STAGES, DOP853_DENSE_WEIGHTS

Advance = Callable[[Array, Array, Array], Array]
"""``advance(times, lengths, states)`` takes a step from each of many states."""

_DEGREE = 8
"""A polynomial of this degree follows a step more closely than the step follows the motion."""
_NODES = chebyshev.chebpts2(_DEGREE + 1)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_NODES, _DEGREE))[:, 1:]
"""The first node is left out, since the state has not changed there."""
_TERMS_AT_THE_START = chebyshev.chebvander(-1.0, _DEGREE)


class StepPolynomials:
    """The polynomials of consecutive steps."""

    def __init__(self, times: Array, states: Array, advance: Advance) -> None:
        """``times`` are the ends of the steps, and ``states`` has a column for each start."""
        self._times = times
        self._states = states
        self._lengths = np.diff(times)
        lengths = np.outer(self._lengths, (_NODES[1:] + 1) / 2).ravel()
        starts = np.repeat(states, _DEGREE, axis=1)
        # Fitting the changes keeps a constant component exactly as it is.
        changes = advance(np.repeat(times[:-1], _DEGREE), lengths, starts) - starts
        self._coefficients = changes.reshape(len(states), -1, _DEGREE) @ _TO_COEFFICIENTS.T

    def at(self, times: Array) -> Array:
        """Returns the states at these times, as columns."""
        steps = np.searchsorted(self._times[1:-1], times, side="right")
        places = 2 * (times - self._times[steps]) / self._lengths[steps] - 1
        terms = chebyshev.chebvander(places, _DEGREE) - _TERMS_AT_THE_START
        changes = np.einsum("cst,st->cs", self._coefficients[:, steps], terms)
        return np.asarray(self._states[:, steps] + changes)


def dense_output(
    rates: Rates, t: float, h: float, start: Array, end: Array, slopes: Array
) -> Advance | None:
    """Returns an ``Advance`` from the start of one step of DOP853, made from that step's slopes.

    It is of order 7, and evaluates the rates of only four states. It is None if those have none.
    """
    slopes = np.vstack([slopes, rates(t + h, end)[0]])
    for row in DOP853_DENSE_STAGES:
        slopes = np.vstack([slopes, rates(t + sum(row) * h, start + h * np.dot(row, slopes))[0]])
    if not np.isfinite(slopes).all():
        return None
    change = end - start
    first_slope, last_slope = h * slopes[[0, -4]]
    lowest = [change, first_slope - change, 2 * change - first_slope - last_slope]
    coefficients = np.vstack([lowest, h * np.dot(DOP853_DENSE_WEIGHTS, slopes)])

    def advance(times: Array, lengths: Array, states: Array) -> Array:
        shares = lengths / h
        # The coefficients belong to s, s (1 − s), s² (1 − s), s² (1 − s)² and so on.
        terms = np.cumprod([shares, 1 - shares] * 3 + [shares], axis=0)
        return np.asarray(states + coefficients.T @ terms)

    return advance
