"""Measures the error of an adaptive step, as one number that the integrator keeps below 1.

The Runge-Kutta method DOP853 gives two estimates of the error in each component of the state, of
fifth and of third order. A norm divides these by the tolerance and by the component's error scale,
which is its typical magnitude. It is called in every step, so it works on lists of floats, which
for a few components is faster than numpy.
"""

from __future__ import annotations

import math
from math import hypot, inf, isfinite
from operator import gt, mul

import numpy as np

from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.stepper import State

SMALLEST_SHARE = 1e-4
"""By default, no error scale is below this fraction of the largest component. A component that is
still near 0, or holds only rounding noise, could not meet a tolerance relative to itself."""
_SMALLEST_SCALE = 1e-280
"""With a smaller scale, a component's weight could overflow."""


def combined_error(fifth: float, third: float, is_rough: bool) -> float:
    """Returns one estimate of a step's error, from the sizes of the method's two estimates."""
    if is_rough or not fifth:
        # The combination trusts the motion to be smooth, and would overlook a kink.
        return fifth / 30
    # This behaves as an estimate of order 8.
    return fifth * fifth / hypot(fifth, 0.1 * third)


def step_factor(error: float) -> float:
    """Returns the factor from a step's length to the next one's. An error of 1 is just allowed."""
    # The error grows as h⁸, hence the power −1/8. The safety factor is 0.9, and a step shrinks at
    # most to a fifth. The 1e-6 limits its growth to about five times.
    return max(0.2, 0.9 * math.pow(error + 1e-6, -0.125))


class ErrorNorm:
    """Divides the error of each component by the fixed error scale that the problem states."""

    def __init__(self, problem: InitialValueProblem, tolerance: float) -> None:
        self.problem = problem
        self.tolerance = tolerance
        self._weight_array = 1 / (tolerance * problem.sizes)
        self._weights: list[float] = self._weight_array.tolist()

    def __call__(self, following: State, fifth: State, third: State) -> float:
        """Returns the step's error over its length, as a multiple of the tolerance.

        ``following`` is the state after the step, and the other two are the error estimates.
        """
        if self.problem.is_vector:
            fifth_norm = float(np.linalg.norm(self._weight_array * fifth[0]))
            third_norm = float(np.linalg.norm(self._weight_array * third[0]))
        else:
            fifth_norm = hypot(*map(mul, self._weights, fifth))
            third_norm = hypot(*map(mul, self._weights, third))
        return combined_error(fifth_norm, third_norm, self.problem.control.is_rough)

    def accept(self) -> None:
        """Notes that the step measured last was taken. Fixed scales do not depend on that."""


class WideningErrorNorm(ErrorNorm):
    """Raises each stated error scale of a vector to the largest magnitude that it has had."""

    def __init__(self, problem: InitialValueProblem, tolerance: float) -> None:
        super().__init__(problem, tolerance)
        self._scales = problem.sizes
        self._scales_if_accepted = self._scales

    def __call__(self, following: State, fifth: State, third: State) -> float:
        """Returns the same as ``ErrorNorm``, with scales that include the state after the step."""
        self._scales_if_accepted = np.maximum(self._scales, np.abs(following[0]))
        self._weight_array = 1 / (self.tolerance * self._scales_if_accepted)
        return super().__call__(following, fifth, third)

    def accept(self) -> None:
        """Keeps the scales of the step measured last."""
        self._scales = self._scales_if_accepted


class GrowingErrorNorm(ErrorNorm):
    """Uses as each component's error scale the largest magnitude that it has had so far.

    Each scale has a floor, which is ``SMALLEST_SHARE`` of the largest component. The problem may
    state a lower floor for a component, in ``unknown_scales.least``.
    """

    def __init__(self, problem: InitialValueProblem, tolerance: float) -> None:
        super().__init__(problem, tolerance)
        self._peaks = [*map(abs, problem.start[: problem.dimension])]
        self._peaks_if_accepted = self._peaks
        self._peaks_of_weights: list[float] = []
        # If the whole state starts at 0, the floor is set as if the largest component were at least
        # 1.
        self._least_shared_floor = 0 if any(self._peaks) else SMALLEST_SHARE
        stated_floors = problem.unknown_scales.least if problem.unknown_scales else ()
        self._own_floors = stated_floors or [inf] * problem.dimension

    def __call__(self, following: State, fifth: State, third: State) -> float:
        """Returns the same as ``ErrorNorm``, with scales that include the state after the step."""
        peaks = self._peaks
        # Most steps reach no new peak, and keep their weights.
        if any(map(gt, map(abs, following), peaks)):
            peaks = [*map(max, peaks, map(abs, following))]
        self._peaks_if_accepted = peaks
        if peaks is not self._peaks_of_weights:
            self._weigh_by(peaks)
        error = super().__call__(following, fifth, third)
        return error if isfinite(sum(following)) else inf

    def _weigh_by(self, peaks: list[float]) -> None:
        """Sets the weights for components that have reached those peaks."""
        shared_floor = max(SMALLEST_SHARE * max(peaks), self._least_shared_floor)
        self._weights = [
            1 / (self.tolerance * max(peak, min(shared_floor, own_floor), _SMALLEST_SCALE))
            for peak, own_floor in zip(peaks, self._own_floors, strict=True)
        ]
        self._peaks_of_weights = peaks

    def accept(self) -> None:
        """Keeps the peaks of the step measured last. A rejected step must not raise the scales."""
        self._peaks = self._peaks_if_accepted


def error_norm(problem: InitialValueProblem, tolerance: float) -> ErrorNorm:
    """Returns the norm that suits what the problem knows of its scales."""
    if problem.unknown_scales:
        return GrowingErrorNorm(problem, tolerance)
    if problem.control.scales_may_grow:
        return WideningErrorNorm(problem, tolerance)
    return ErrorNorm(problem, tolerance)
