"""The period that several drives share."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

_MOST_CYCLES = 12
"""Of the slowest drive."""


def common_period(frequencies: Iterable[float]) -> float:
    """From angular frequencies. 0 if none drives, and infinite if they do not fit together."""
    if not (moving := [abs(frequency) for frequency in frequencies if frequency]):
        return 0
    if not all(map(math.isfinite, moving)):
        return math.inf
    ratios = [frequency / min(moving) for frequency in moving]
    fractions = [Fraction(min(ratio, 1e9)).limit_denominator(_MOST_CYCLES) for ratio in ratios]
    cycles = math.lcm(*(fraction.denominator for fraction in fractions))
    fits = all(math.isclose(a, b, rel_tol=1e-12) for a, b in zip(ratios, fractions, strict=True))
    return cycles * math.tau / min(moving) if fits and cycles <= _MOST_CYCLES else math.inf
