"""Tells the author when a run takes too many steps because its equations are stiff.

Equations are stiff if they have a fast mode that hardly shows in the motion, but still sets the
step of an explicit integrator. The modes are the eigenvalues of the rates' Jacobian.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import TIME_UNIT, roughly
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem

_MOST_COMPONENTS = 200
"""A longer state is not examined, since a refusal must be quick."""
_NUDGE = 1e-6
_AT_STABILITY_LIMIT = 0.7
"""A step that follows a mode accurately is shorter than this over its eigenvalue."""
_BEYOND_STABILITY = 30
"""No step is this long over an eigenvalue, so a mode that is so fast is an artefact."""
_HARDLY_SHOWS = 1e-3
"""A vibration hardly shows if its amplitude is below this share of the starting positions."""
_FAR_SOFTER = 1e-3
"""A direction is slow if its stiffness is below this share of the fastest mode's."""


def stiffness(problem: InitialValueProblem, t: float, state: Array, step: float) -> str:
    """Returns the sentences that say how the equations are stiff there, or "" if they are not.

    ``step`` is the length of the integrator's steps around that time.
    """
    if problem.dimension > _MOST_COMPONENTS:
        return ""
    try:
        with np.errstate(all="ignore"):
            return _stiffness(problem, t, state, step)
    except (ArithmeticError, ValueError):
        # The law has no finite slope there, so something else is wrong.
        return ""


def _stiffness(problem: InitialValueProblem, t: float, state: Array, step: float) -> str:
    jacobian = _jacobian(problem, t, state, step, _NUDGE)
    mode = _fastest_mode(jacobian)
    # At a kink, the slope depends on the size of the nudge.
    other_estimate = _fastest_mode(_jacobian(problem, t, state, step, _NUDGE / 7))
    is_real = math.isclose(abs(mode), abs(other_estimate), rel_tol=0.1)
    if not is_real or not 0 < abs(mode) * step < _BEYOND_STABILITY:
        return ""
    if -mode.real > abs(mode.imag):
        if -mode.real * step < _AT_STABILITY_LIMIT:
            return ""
        fast_part = f"dies away within {roughly(-1 / mode.real)}{TIME_UNIT}"
        remedy = "Weaken the term that is so fast, or put its steady value in its place."
    elif abs(mode.imag) > mode.real and _hides_in_slow_motion(problem, t, state, jacobian):
        fast_part = f"vibrates with a period of {roughly(math.tau / abs(mode.imag))}{TIME_UNIT}"
        remedy = "Soften what vibrates, or make it rigid."
    else:
        return ""
    return (
        f"The equations are stiff: one part of the motion {fast_part}, and the steps must stay that"
        f" short however slow the rest is. {remedy}"
    )


def _jacobian(
    problem: InitialValueProblem, t: float, state: Array, step: float, nudge: float
) -> Array:
    """Returns the rates' Jacobian, by differences over that share of each component's size."""
    count = problem.dimension
    sizes = np.maximum(np.abs(state), step * np.abs(problem.rates_at(t, state.copy())))[:count]
    sizes = np.where(sizes > 0, sizes, sizes.max() or 1)
    changes = [
        problem.rates_at(t, state + move) - problem.rates_at(t, state - move)
        for move in nudge * sizes[:, None] * np.eye(count, len(state))
    ]
    return np.asarray(np.transpose(changes)[:count] / (2 * nudge * sizes))


def _fastest_mode(jacobian: Array) -> complex:
    modes = np.linalg.eigvals(jacobian)
    return complex(modes[np.abs(modes).argmax()])


def _hides_in_slow_motion(
    problem: InitialValueProblem, t: float, state: Array, jacobian: Array
) -> bool:
    """Returns whether the fastest vibration is tiny, and a force drives a far slower motion."""
    count = problem.coordinates
    if not count:
        return False
    frequency = abs(_fastest_mode(jacobian))
    rates = problem.rates_at(t, state.copy())
    accelerations = rates[count : 2 * count]
    amplitude = np.hypot(rates[:count], accelerations / frequency).max() / frequency
    if amplitude >= _HARDLY_SHOWS * np.abs(problem.start[:count]).max():
        return False
    # This matrix keeps what lies along the fastest mode, and removes what lies along a slow one.
    fast_part = -jacobian[count : 2 * count, :count] / frequency**2
    slow = accelerations - fast_part @ accelerations
    size = np.abs(slow).max()
    is_driven = size > _FAR_SOFTER * np.abs(accelerations).max()
    return bool(is_driven and np.abs(fast_part @ slow).max() < _FAR_SOFTER * size)
