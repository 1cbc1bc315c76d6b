"""Finds the period after which several periodic drives all repeat together."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

_MOST_CYCLES = 12
"""A common period may last this many cycles of the slowest drive."""


def common_period(frequencies: Iterable[float]) -> float:
    """Returns the common period of drives with these angular frequencies.

    It is 0 if all frequencies are 0, and infinite if they are not in simple ratios.
    """
    driving = [abs(frequency) for frequency in frequencies if frequency]
    if not driving:
        return 0
    if not all(map(math.isfinite, driving)):
        return math.inf
    slowest = min(driving)
    cycles = 1
    for frequency in driving:
        ratio = frequency / slowest
        fraction = Fraction(min(ratio, 1e9)).limit_denominator(_MOST_CYCLES)
        if not math.isclose(ratio, fraction, rel_tol=1e-12):
            return math.inf
        cycles = math.lcm(cycles, fraction.denominator)
    if cycles > _MOST_CYCLES:
        return math.inf
    return cycles * math.tau / slowest
