"""How fast neighbouring motions part."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.solution import Solution

_NUDGE = 1e-7
_SATURATED = 0.3
_UNDER_WAY = 1.0
"""How far a state must get from its start, relative to its scale."""
_CLEARLY_EXPONENTIAL = math.log(100)
_HARDLY_MORE_THAN_LINEAR = math.log(5)
_FEWEST_PERIODS = 5


def step_jacobians(solution: Solution, size: int) -> Array:
    """How each step carries a nudge to the first ``size`` components, each relative to its scale.

    Every step is taken again from nudged states, all at once.
    """
    count, scales = len(solution.times) - 1, solution.problem.sizes[:size]
    nudged = np.repeat(solution.states[:, None, :-1], size, axis=1)
    nudged[range(size), range(size)] += _NUDGE * scales[:, None]
    times, steps = (np.tile(part, size) for part in (solution.times[:-1], np.diff(solution.times)))
    with np.errstate(all="ignore"):
        ends = solution.advance(times, steps, nudged.reshape(-1, size * count))[:size]
        change = ends.reshape(size, size, count) - solution.states[:size, None, 1:]
    return np.asarray(change.transpose(2, 0, 1) / (_NUDGE * scales[:, None]))


def finer_states(solution: Solution, jacobians: Array) -> Array:
    """Where a run with half the steps would be, for as long as the two are close.

    Each step's own error is carried through the later steps' Jacobians. That takes a third of
    the time of a second run, since the half steps can all be taken at once.
    """
    size, halves = jacobians.shape[1], np.diff(solution.times) / 2
    scales, begins = solution.problem.sizes[:size, None], solution.times[:-1]
    middles = solution.advance(begins, halves, solution.states[:, :-1])
    ends = solution.advance(begins + halves, halves, middles)
    errors = [np.zeros(size)]
    with np.errstate(all="ignore"):
        own_errors = ((ends - solution.states[:, 1:])[:size] / scales).T
        for jacobian, own in zip(jacobians, own_errors, strict=True):
            errors.append(jacobian.dot(errors[-1]) + own)
        return np.asarray(solution.states[:size] + scales * np.transpose(errors))


def growth_of_nudges(solution: Solution, jacobians: Array) -> dict[str, float]:
    """The finite-time Lyapunov exponent.

    The largest singular value of the Jacobians' product is the most that any nudge has grown.
    A nudge also grows while a system slowly tips out of an unstable balance, which is not chaos.
    So ``growth_under_way``, a logarithm, counts only from the time ``under_way`` on.
    """
    size, times = jacobians.shape[1], solution.times
    scales = solution.problem.sizes[:size]
    moved = np.abs(solution.states[:size, :-1].T - solution.states[:size, 0]) / scales
    first = int(np.argmax(moved.max(axis=1) > _UNDER_WAY))
    early, late = _product(jacobians[:first]), _product(jacobians[first:])
    whole = early[0] + late[0] + math.log(np.linalg.norm(late[1] @ early[1], 2))
    facts = {"lyapunov": whole / float(solution.times[-1])}
    if first:
        growth = late[0] + math.log(np.linalg.norm(late[1], 2))
        facts |= {"under_way": float(times[first]), "growth_under_way": growth}
    return facts


def _product(jacobians: Array) -> tuple[float, Array]:
    """As the logarithm of a factor, and the matrix that is left."""
    if not len(jacobians):
        return 0.0, np.eye(jacobians.shape[1])
    growth = 0.0
    while len(jacobians) > 1:
        paired = len(jacobians) // 2 * 2
        products = jacobians[1:paired:2] @ jacobians[:paired:2]
        # Scaled down as they go, or a long chaotic run would overflow.
        sizes = np.abs(products).max(axis=(1, 2))
        growth += float(np.log(sizes).sum())
        jacobians = np.concatenate([products / sizes[:, None, None], jacobians[paired:]])
    return growth, jacobians[0]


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


def verdict(facts: Mapping[str, float], duration: float, pace: float) -> str:
    """As ``classify``, from the facts of ``growth_of_nudges``."""
    kind = classify(facts["lyapunov"], duration, pace)
    if kind != "chaotic":
        return kind
    if "under_way" not in facts:
        return "undecided"
    moving = duration - facts["under_way"]
    is_sustained = classify(facts["growth_under_way"] / moving, moving, pace) == "chaotic"
    return kind if is_sustained else "undecided"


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
