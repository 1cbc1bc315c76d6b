"""How fast neighbouring motions part."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._numerics.integrate import Solution
from sphinx_pendulum._numerics.run import Array

_NUDGE = 1e-7
_SATURATED = 0.3
_CLEARLY_EXPONENTIAL = math.log(100)
_HARDLY_MORE_THAN_LINEAR = math.log(5)
_FEWEST_PERIODS = 5


def lyapunov_exponent(solution: Solution, size: int) -> float:
    """The finite-time exponent of the first ``size`` components, each relative to its scale.

    Every step is taken again from nudged states, all at once, which gives its Jacobian. The
    largest singular value of their product is the most that any small nudge has grown.
    """
    times, steps = solution.times[:-1], np.diff(solution.times)
    scales = np.array(solution.problem.scales[:size])
    jacobians = np.empty((len(steps), size, size))
    for column in range(size):
        nudged = solution.states[:, :-1].copy()
        nudged[column] += _NUDGE * scales[column]
        change = solution.advance(times, steps, nudged) - solution.states[:, 1:]
        jacobians[:, :, column] = change[:size].T / (_NUDGE * scales)
    growth = 0.0
    while len(jacobians) > 1:
        paired = len(jacobians) // 2 * 2
        products = jacobians[1:paired:2] @ jacobians[:paired:2]
        # Scaled down as they go, or a long chaotic run would overflow.
        sizes = np.abs(products).max(axis=(1, 2))
        growth += float(np.log(sizes).sum())
        jacobians = np.concatenate([products / sizes[:, None, None], jacobians[paired:]])
    return (growth + math.log(np.linalg.norm(jacobians[0], 2))) / float(solution.times[-1])


def classify(exponent: float, duration: float, pace: float) -> str:
    """``chaotic``, ``regular`` or ``undecided``. ``pace`` is a typical angular frequency.

    Regular neighbours drift apart too, in proportion to time, so only growth far beyond that
    is chaos, and only a run of several periods can rule it out.
    """
    excess = exponent * duration - math.log(1 + pace * duration)
    if excess > _CLEARLY_EXPONENTIAL:
        return "chaotic"
    long_enough = pace * duration >= _FEWEST_PERIODS * math.tau
    return "regular" if long_enough and excess < _HARDLY_MORE_THAN_LINEAR else "undecided"


def exponential_fit(
    times: Array, separation: Array, pace: float
) -> tuple[float, float, float] | None:
    """The rate, the starting value and the end of the exponential part, if there is one."""
    saturated = np.flatnonzero(separation > _SATURATED)
    end = float(times[saturated[0]] if len(saturated) else times[-1])
    if not end:
        return None
    even = np.linspace(0, end, 500)
    logarithm = np.log(np.interp(even, times, separation))
    if classify((logarithm[-1] - logarithm[0]) / end, end, pace) != "chaotic":
        return None
    rate, offset = np.polyfit(even, logarithm, 1)
    return float(rate), math.exp(offset), end
