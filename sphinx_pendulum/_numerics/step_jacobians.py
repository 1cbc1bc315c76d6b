"""Finds how each step of a solution carries a nudge, which is a tiny change of its state.

A step's Jacobian is the matrix that turns the nudge before the step into the nudge after it. In
these matrices, each component of a nudge is divided by that component's scale, which is its typical
magnitude. A jump is a discontinuous change of the state at an event.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.differences import IMAGINARY_STEP
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.matrix_chain import block_products, images
from sphinx_pendulum._numerics.solution import Solution

_JUMP_NUDGE = 1e-6
"""The finite-difference step for a jump, as a fraction of each scale and of the run's duration."""


def step_jacobians(solution: Solution, size: int) -> Array:
    """Returns the Jacobian of each step, for the first ``size`` components.

    It uses the complex-step derivative: every step is taken again, all at once, from states with an
    imaginary nudge. Unlike a finite difference, that is exact to rounding, even where the motion is
    very sensitive.
    """
    step_count = len(solution.times) - 1
    scales = solution.problem.sizes[:size]
    # The indices are the component, the component that is nudged, and the step.
    nudged = np.repeat(solution.states[:, None, :-1], size, axis=1).astype(complex)
    nudged[range(size), range(size)] += 1j * IMAGINARY_STEP * scales[:, None]
    times = np.tile(solution.times[:-1], size)
    steps = np.tile(np.diff(solution.times), size)
    with np.errstate(all="ignore"):
        ends = solution.advance(times, steps, nudged.reshape(-1, size * step_count))[:size]
        change = np.imag(ends).reshape(size, size, step_count)
    jacobians: Array = change.transpose(2, 0, 1) / (IMAGINARY_STEP * scales[:, None])
    for time, event in solution.log:
        number = int(np.searchsorted(solution.times, time)) - 1
        if event.jump and number >= 0:
            saltation = _saltation_matrix(solution, event, number)[:size, :size]
            jacobians[number] = saltation * scales / scales[:, None]
    return jacobians


def _saltation_matrix(solution: Solution, event: Event, number: int) -> Array:
    """Returns how the jump from sample ``number`` to the next carries a nudge.

    A nudged motion meets the event a little earlier or later. With the jump G(t, x), the excess
    g(t, x) that is 0 at the event, and the rates f⁻ before and f⁺ after it, the matrix
    is::

        ∂G/∂x + (f⁺ − dG/dt) (∂g/∂x)ᵀ / (dg/dt),   where d/dt = ∂/∂t + f⁻ · ∂/∂x
    """
    problem = solution.problem
    time = float(solution.times[number + 1])
    before, after = solution.states[:, number : number + 2].T

    def jump_and_excess(time_and_state: Array) -> Array:
        t, *state = time_and_state.tolist()
        arguments = [np.array(state)] if problem.is_vector else state
        jumped = event.jump(t, *arguments) if event.jump else state
        return np.append(jumped, event.excess(t, *arguments))

    # The rows of the slopes are G and then g, and their columns are t and then x.
    point = np.append(time, before)
    nudges = _JUMP_NUDGE * np.append(solution.times[-1], problem.sizes)
    differences = [
        jump_and_excess(point + nudge) - jump_and_excess(point - nudge) for nudge in np.diag(nudges)
    ]
    slopes = np.transpose(differences) / (2 * nudges)
    by_time = slopes @ np.append(1, problem.rates_at(time, before))
    with np.errstate(all="ignore"):
        delay = slopes[-1, 1:] / by_time[-1]
        matrix = slopes[:-1, 1:] + np.outer(problem.rates_at(time, after) - by_time[:-1], delay)
    return np.asarray(matrix)


def finer_states(solution: Solution, jacobians: Array) -> Array:
    """Returns where a run with steps half as long would be, for as long as the two are close.

    Each step's own error is carried through the later steps' Jacobians. That takes a third of
    the time of a second run, since the half steps can all be taken at once.
    """
    size = jacobians.shape[1]
    scales = solution.problem.sizes[:size, None]
    begins = solution.times[:-1]
    half_steps = np.diff(solution.times) / 2
    middles = solution.advance(begins, half_steps, solution.states[:, :-1])
    ends = solution.advance(begins + half_steps, half_steps, middles)
    # A last component of 1 lets one matrix both carry the error and add the step's own.
    matrices = np.zeros((len(jacobians), size + 1, size + 1))
    matrices[:, :size, :size] = jacobians
    matrices[:, size, size] = 1
    with np.errstate(all="ignore"):
        matrices[:, :size, size] = ((ends - solution.states[:, 1:])[:size] / scales).T
        products = block_products(matrices)
        starts = [np.eye(size + 1)[size]]
        for product in products[:-1, -1]:
            starts.append(product.dot(starts[-1]))
        after_steps = images(products, np.array(starts)).reshape(-1, size + 1)
        global_errors = np.vstack([starts[0], after_steps[: len(jacobians)]])[:, :size]
        return np.asarray(solution.states[:size] + scales * global_errors.T)
