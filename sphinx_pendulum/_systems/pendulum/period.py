"""The exact period of a pendulum without damping or drive, from the elliptic integral K.

A swing with the amplitude θ₀ takes T = T₀ · 2 K(k)/π, where k = sin(θ₀/2) and T₀ is the period of
small swings. In general, k² is the energy divided by the energy that it takes to reach the top.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._systems.pendulum.options import Setup

_SEPARATRIX_TOLERANCE = 1e-14
"""An energy deficit below this is rounding error."""
_ITERATIONS = 12
"""The arithmetic-geometric mean reaches full precision within this many steps."""


def period_factor(complementary_modulus: float | Array) -> Array:
    """Returns T/T₀ = 2 K(k)/π, given √(1 − k²). It uses Gauss's arithmetic-geometric mean."""
    arithmetic = np.asarray(1.0)
    geometric = np.asarray(complementary_modulus)
    for _ in range(_ITERATIONS):
        product = arithmetic * geometric
        arithmetic = (arithmetic + geometric) / 2
        geometric = np.sqrt(product)
    return np.asarray(1 / arithmetic)


def energy_deficit(setup: Setup) -> float:
    """Returns 1 − k²: the share of the energy for reaching the top that the pendulum lacks.

    It is negative for a pendulum that goes over the top.
    """
    return math.cos(setup.theta / 2) ** 2 - (setup.omega / (2 * setup.natural)) ** 2


def is_on_separatrix(setup: Setup) -> bool:
    """Returns whether the pendulum has just enough energy to reach the top, which takes forever."""
    return abs(energy_deficit(setup)) < _SEPARATRIX_TOLERANCE


def amplitude(setup: Setup) -> float | None:
    """Returns the widest angle of the free swing in radians, or None if it reaches the top."""
    deficit = energy_deficit(setup)
    return 2 * math.acos(math.sqrt(deficit)) if deficit > 0 else None


def free_period(setup: Setup) -> float | None:
    """Returns the time of one swing to and fro, or of one full turn, or None on the separatrix."""
    if is_on_separatrix(setup):
        return None
    deficit = energy_deficit(setup)
    small_angle_period = math.tau / setup.natural
    if deficit > 0:
        return float(small_angle_period * period_factor(math.sqrt(deficit)))
    # A full turn takes T₀ K(1/k) / (π k).
    modulus = math.sqrt(1 - deficit)
    factor = period_factor(math.sqrt(deficit / (deficit - 1)))
    return float(small_angle_period * factor / modulus / 2)
