"""What is known of the dimension of a name or a formula."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

from sphinx_pendulum._units.exponents import Exponents, Power

PURE = Exponents()
"""The dimension of a pure number."""
ANGLE = Exponents(angle=1)
LENGTH = Exponents(length=1)
MASS = Exponents(mass=1)
ENERGY = Exponents(mass=1, length=2, time=-2)


class Certainty(IntEnum):
    """How sure it is that no bare number in a formula hides a unit."""

    DOUBTFUL = 0
    """A number may well hide one, as the 4 in ``-4 x`` does."""
    LIKELY = 1
    """The numbers look pure, as in ``m l^2/12``. That is enough for an axis, but not for advice."""
    CERTAIN = 2
    """All names have dimensions, and there is no numeric factor but a leading ½."""


class Factors(IntEnum):
    """The most striking numeric factors of a formula, which may convert it to another unit."""

    NONE = 0
    SMALL = 1
    """They are near 1, as 2, π and 3.28 are."""
    LARGE = 2
    """One is far from 1, as 1e6 is, or has a size that is not known."""


@dataclass(frozen=True)
class Inferred:
    """The dimension of a formula if its numbers are pure, and how far that can be trusted."""

    exponents: Exponents
    certainty: Certainty = Certainty.CERTAIN
    has_parameter: bool = False
    """Whether a parameter is a factor. Without one, a factor of 1 may hide a unit, as in ``-x``."""
    factors: Factors = Factors.NONE
    is_number: bool = False
    """Whether the formula has no names, so that it can stand for a quantity of any dimension."""

    @property
    def dimension(self) -> Exponents:
        """The exponents that are compared. An angle is a pure number here, as in ``l theta``."""
        return self.exponents.without_angle()

    def at_most(self, certainty: Certainty) -> Inferred:
        """Returns the same dimension, with no more than that certainty."""
        return replace(self, certainty=min(self.certainty, certainty))

    def times(self, exponents: Exponents, power: Power = 1) -> Inferred:
        """Returns the dimension of this quantity times a power of another. −1 divides."""
        return replace(self, exponents=self.exponents.times(exponents, power))

    def rate(self, order: int = 1) -> Inferred:
        """Returns the dimension of a derivative by time."""
        return self.times(Exponents(time=-order))
