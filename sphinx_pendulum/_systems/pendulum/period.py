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


def spare_share(setup: Setup) -> float:
    """The share of the barrier that the release's energy lacks. Negative over the top."""
    return math.cos(setup.theta / 2) ** 2 - (setup.omega / (2 * setup.natural)) ** 2


def amplitude(setup: Setup) -> float | None:
    """Of a free swing from the release. None if it goes over the top."""
    spare = spare_share(setup)
    return 2 * math.acos(math.sqrt(spare)) if spare > 0 else None


def free_period(setup: Setup) -> float | None:
    """Of one swing to and fro, or of one turn. None on the separatrix, where it has no end."""
    spare, small = spare_share(setup), math.tau / setup.natural
    if abs(spare) < 1e-14:
        return None
    if spare > 0:
        return float(small * period_factor(math.sqrt(spare)))
    return float(small * period_factor(math.sqrt(spare / (spare - 1))) / math.sqrt(1 - spare) / 2)
