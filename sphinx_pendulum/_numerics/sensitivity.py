"""Measures how fast nearby motions diverge, and judges from that whether a motion is chaotic.

A nudge is a tiny perturbation of the state, and a step's Jacobian is the matrix that carries it
through that step. A twin is a second run from a nudged start. A growth is the natural logarithm of
the factor by which a nudge has grown. A component's scale is its typical magnitude. A regular
motion is one that is not chaotic.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.matrix_chain import block_products, images
from sphinx_pendulum._numerics.solution import Solution
from sphinx_pendulum._numerics.solving import solve_adaptive

_SATURATED = 0.3
"""Beyond this share of the system's size, a twin's separation no longer grows exponentially."""
_UNDER_WAY = 1.0
"""A motion counts as under way once a component differs from its start by this many times its
scale."""
_CLEARLY_EXPONENTIAL = math.log(100)
"""A growth that exceeds a regular motion's by this much is chaos."""
_HARDLY_MORE_THAN_LINEAR = math.log(5)
"""A growth that exceeds a regular motion's by less than this is still regular."""
_FEWEST_PERIODS = 5
"""A run must last this many typical periods to be called regular."""
_LINE_AGAINST_ENDS = 1.5
"""The growth of a twin's separation from first to last sample is capped at this many times the rise
of the line fitted to its logarithm."""
_TWIN_APART = 1e-6
"""A twin starts this far away, relative to each component's scale."""

Verdict = Literal["chaotic", "regular", "undecided"]
"""A run that is too short, or whose growth is neither slow nor fast, is undecided."""


@dataclass(frozen=True)
class Lyapunov:
    """How fast a small nudge to the start of a run has grown."""

    exponent: float
    """This is the finite-time Lyapunov exponent: the logarithm of the growth, over the duration."""
    under_way: tuple[float, float] | None = None
    """This holds the time at which the motion has left its start, and the growth from then on.
    A nudge also grows while a system tips out of an unstable balance, which is not chaos."""
    grows_steadily: bool | None = None
    """Whether the nudge still grows late in the run. It is None if that was not examined."""


@dataclass(frozen=True)
class ExponentialGrowth:
    """The curve ``start · exp(rate · t)``, which a separation follows until the time ``end``."""

    rate: float
    start: float
    end: float


def finite_time_lyapunov(solution: Solution, jacobians: Array) -> Lyapunov:
    """Returns how fast a nudge grows in a run, from the Jacobians of its steps.

    The largest singular value of the Jacobians' product is the most that any nudge has grown.
    """
    size = jacobians.shape[1]
    times = solution.times
    scales = solution.problem.sizes[:size]
    moved = np.abs(solution.states[:size, :-1].T - solution.states[:size, 0]) / scales
    first_under_way = int(np.argmax(moved.max(axis=1) > _UNDER_WAY))
    early_log_factor, early_matrix = _scaled_product(jacobians[:first_under_way])
    late_log_factor, late_matrix = _scaled_product(jacobians[first_under_way:])
    whole_norm = np.linalg.norm(late_matrix @ early_matrix, 2)
    whole_growth = early_log_factor + late_log_factor + math.log(whole_norm)
    exponent = whole_growth / float(times[-1] - times[0])
    if not first_under_way:
        return Lyapunov(exponent)
    late_growth = late_log_factor + math.log(np.linalg.norm(late_matrix, 2))
    return Lyapunov(exponent, under_way=(float(times[first_under_way]), late_growth))


def _scaled_product(jacobians: Array) -> tuple[float, Array]:
    """Returns the Jacobians' product as the logarithm of a factor, and the matrix that is left."""
    if not len(jacobians):
        return 0.0, np.eye(jacobians.shape[1])
    log_factor = 0.0
    # Multiplying neighbours in pairs lets numpy do each round at once.
    while len(jacobians) > 1:
        paired = len(jacobians) // 2 * 2
        products = jacobians[1:paired:2] @ jacobians[:paired:2]
        # They are scaled down as they go, or a long chaotic run would overflow.
        sizes = np.abs(products).max(axis=(1, 2))
        log_factor += float(np.log(sizes).sum())
        jacobians = np.concatenate([products / sizes[:, None, None], jacobians[paired:]])
    return log_factor, jacobians[0]


def nudge_growth(jacobians: Array) -> Array:
    """Returns the logarithm of how much one nudge has grown, at the start and after each step."""
    nudge = generic_direction(jacobians.shape[1])
    products = block_products(jacobians)
    starts = np.empty(products.shape[::2])
    for number, product in enumerate(products[:, -1]):
        starts[number] = nudge
        nudge = product.dot(nudge)
        nudge /= math.sqrt(nudge.dot(nudge)) or 1
    within_blocks = np.log(np.linalg.norm(images(products, starts), axis=2).clip(1e-300))
    before_blocks = np.cumsum(within_blocks[:, -1]) - within_blocks[:, -1]
    return np.append(0, before_blocks[:, None] + within_blocks)[: len(jacobians) + 1]


def twin_growth(
    problem: InitialValueProblem, period: float, states: Array, tolerance: float
) -> Array:
    """Returns the growth of one nudge at each of the ``states``, which are a drive period apart.

    A twin is integrated through each period, and its offset is then scaled back to the starting
    distance. Unlike the steps' Jacobians, this accounts for the twin meeting a discontinuity of the
    equations a little earlier or later.
    """
    size = problem.dimension
    scales = _TWIN_APART * problem.sizes[:size]
    nudge = generic_direction(size)
    factors = [1.0]
    for state, following in zip(states.T[:-1], states.T[1:], strict=True):
        start = [*(state[:size] + scales * nudge).tolist(), *state[size:].tolist()]
        twin = solve_adaptive(replace(problem, start=start), period, tolerance).states[:size, -1]
        nudge = (twin - following[:size]) / scales
        factors.append(math.sqrt(nudge.dot(nudge)) or 1e-300)
        nudge /= factors[-1]
    return np.asarray(np.cumsum(np.log(factors)))


def generic_direction(size: int) -> Array:
    """Returns a vector of length 1 that favours no component, and is the same in every build."""
    direction = np.sin(np.arange(1.0, size + 1) ** 2)
    return np.asarray(direction / np.linalg.norm(direction))


def keeps_growing(times: Array, growth: Array) -> bool:
    """Returns whether a nudge goes on growing exponentially late in the run.

    ``growth`` is the logarithm of its size. Its running maximum must grow a hundredfold in each of
    the run's last two thirds. In a regular motion the maximum less than doubles there, since a
    close encounter, or a pass near an unstable equilibrium, stretches a nudge by the same factor
    each time.
    """
    ends = np.linspace(times[0], times[-1], 4)
    running_maxima = np.interp(ends, times, np.maximum.accumulate(growth))
    return bool(np.diff(running_maxima)[1:].min() > _CLEARLY_EXPONENTIAL)


def classify(exponent: float, duration: float, typical_frequency: float) -> Verdict:
    """Returns what an exponent says of a motion with that typical angular frequency.

    Regular neighbours drift apart too, in proportion to time, so only growth far beyond that
    is chaos, and only a run of several periods can rule it out.
    """
    regular_growth = math.log(1 + typical_frequency * duration)
    excess = exponent * duration - regular_growth
    if excess > _CLEARLY_EXPONENTIAL:
        return "chaotic"
    is_long_enough = typical_frequency * duration >= _FEWEST_PERIODS * math.tau
    return "regular" if is_long_enough and excess < _HARDLY_MORE_THAN_LINEAR else "undecided"


def verdict(lyapunov: Lyapunov, duration: float, typical_frequency: float) -> Verdict:
    """Returns what a run's exponent says of it. Chaos counts only if it goes on once under way."""
    kind = classify(lyapunov.exponent, duration, typical_frequency)
    if kind != "chaotic":
        return kind
    if not lyapunov.under_way:
        return "undecided"
    since, growth = lyapunov.under_way
    span = duration - since
    is_sustained = classify(growth / span, span, typical_frequency) == "chaotic"
    return kind if is_sustained else "undecided"


def exponential_fit(
    times: Array, separation: Array, typical_frequency: float
) -> ExponentialGrowth | None:
    """Returns the exponential part of a twin's separation, if there is one."""
    saturated = np.flatnonzero(separation > _SATURATED)
    end = float(times[saturated[0]] if len(saturated) else times[-1])
    if not end:
        return None
    even_times = np.linspace(0, end, 500)
    log_separation = np.log(np.interp(even_times, times, separation))
    rate, log_start = np.polyfit(even_times, log_separation, 1)
    # The end points alone would mistake a single sudden rise for steady exponential growth.
    rise = min(log_separation[-1] - log_separation[0], _LINE_AGAINST_ENDS * rate * end)
    if classify(rise / end, end, typical_frequency) != "chaotic":
        return None
    return ExponentialGrowth(float(rate), math.exp(log_start), end)
