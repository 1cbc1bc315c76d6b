"""Measures the error of an adaptive step."""

from __future__ import annotations

from math import hypot, inf, isfinite
from operator import mul

import numpy as np

from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.stepper import State

_SMALLEST_SHARE = 1e-4
"""A component that holds only rounding noise is measured by this share of the largest."""


class ErrorNorm:
    """From a step's two error estimates, its error over its length, relative to ``tolerance``."""

    def __init__(self, problem: Problem, tolerance: float) -> None:
        self.problem, self.tolerance = problem, tolerance
        self._weights = 1 / (tolerance * problem.sizes)
        self._listed: list[float] = self._weights.tolist()

    def __call__(self, following: State, fifth: State, third: State) -> float:
        if self.problem.is_vector:
            high, low = (float(np.linalg.norm(self._weights * one[0])) for one in (fifth, third))
        else:
            high, low = hypot(*map(mul, self._listed, fifth)), hypot(*map(mul, self._listed, third))
        if self.problem.is_rough:
            # The combined estimate trusts the motion to be smooth, and would overlook a kink.
            return high / 30
        # Combined so that it behaves as an estimate of order 8.
        return high * high / hypot(high, 0.1 * low) if high else 0.0

    def accept(self) -> None:
        """The last step measured was taken."""


class GrowingErrorNorm(ErrorNorm):
    """Each component's scale is the largest size that it has had."""

    def __init__(self, problem: Problem, tolerance: float) -> None:
        super().__init__(problem, tolerance)
        self.peaks = self._reached = [*map(abs, problem.start[: problem.dimension])]
        self._least = 0 if any(self.peaks) else _SMALLEST_SHARE

    def __call__(self, following: State, fifth: State, third: State) -> float:
        self._reached = [*map(max, self.peaks, map(abs, following))]
        least = max(_SMALLEST_SHARE * max(self._reached), self._least, 1e-280)
        self._listed = [1 / (self.tolerance * max(peak, least)) for peak in self._reached]
        error = super().__call__(following, fifth, third)
        return error if isfinite(sum(following)) else inf

    def accept(self) -> None:
        self.peaks = self._reached
