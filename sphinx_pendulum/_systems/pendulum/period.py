"""The exact period of a free pendulum, from the elliptic integral."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from sphinx_pendulum._systems.pendulum.options import Setup


def period_factor(complement: Any) -> Any:
    """2 K(k)/π from √(1 − k²), by Gauss's arithmetic-geometric mean.

    With k = sin(θ₀/2), it is the period at the amplitude θ₀ over that of small swings.
    """
    a, b = 1.0, complement
    for _ in range(12):
        a, b = (a + b) / 2, np.sqrt(a * b)
    return 1 / a


def energy_deficit(setup: Setup) -> float:
    """The energy that it lacks to reach the top, as a share of the barrier. It may be negative."""
    return math.cos(setup.theta / 2) ** 2 - (setup.omega / (2 * setup.natural)) ** 2


def amplitude(setup: Setup) -> float | None:
    """Of a free swing from the release. None if it goes over the top."""
    deficit = energy_deficit(setup)
    return 2 * math.acos(math.sqrt(deficit)) if deficit > 0 else None


def free_period(setup: Setup) -> float | None:
    """Of one swing to and fro, or of one turn. None on the separatrix, where it has no end."""
    deficit, small = energy_deficit(setup), math.tau / setup.natural
    if abs(deficit) < 1e-14:
        return None
    if deficit > 0:
        return float(small * period_factor(math.sqrt(deficit)))
    return float(
        small * period_factor(math.sqrt(deficit / (deficit - 1))) / math.sqrt(1 - deficit) / 2
    )
