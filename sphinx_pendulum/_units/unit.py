"""The one type for a unit, whether an author typed it or an axis shows it."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from sphinx_pendulum._units.exponents import Exponents


@dataclass(frozen=True)
class Unit:
    """A unit of measurement. ``Unit("px")`` is only a label, and ``Unit()`` is no unit at all.

    A figure keeps its values in SI units and radians, unless its option ``units`` replaces the
    metre and the second. A ``Unit`` converts to and from those values.
    """

    text: str = ""
    """The unit as it is printed."""
    quantity: str = ""
    """What a variable in this unit measures, such as "position", if that is known. Variables of
    one quantity can share an axis. The exponents cannot say this: a torque is no energy."""
    exact_factor: Fraction | float = Fraction(1)
    """The size of the unit in ``base``. For a known unit it is a fraction, so that 70 cm can be
    the very same float as 0.7."""
    exponents: Exponents | None = field(default=None, compare=False)
    """The dimension, or None for a label that is not a known unit."""
    base: str = field(default="", compare=False)
    """The text of the unit in which a figure keeps such values, such as m/s for km/h."""

    @property
    def factor(self) -> float:
        """The number that turns a value in this unit into the value that a figure keeps."""
        return float(self.exact_factor)

    @property
    def per_si(self) -> float:
        """The number that turns a value that a figure keeps into a value in this unit."""
        return float(1 / self.exact_factor)

    def converts_to(self, other: Unit) -> bool:
        """Returns whether both units are known, and measure the same kind of quantity."""
        if self.exponents is None or other.exponents is None:
            return False
        return self.exponents.matches(other.exponents)
