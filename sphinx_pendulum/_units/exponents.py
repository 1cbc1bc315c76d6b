"""The dimension of a quantity, as a power of each base unit."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

Power = int | Fraction

BASE_SYMBOLS = ("kg", "m", "rad", "C", "K", "mol", "cd", "s")
"""The base units, in the order of the fields of ``Exponents``."""

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Exponents(NamedTuple):
    """The power of each base unit. A newton is ``Exponents(mass=1, length=1, time=-2)``.

    This differs from SI in two ways. The angle counts, so that rad/s is not mistaken for Hz. The
    charge stands in place of the current, so that a figure with its own unit of time rescales
    amperes and leaves coulombs alone.
    """

    mass: Power = 0
    length: Power = 0
    angle: Power = 0
    charge: Power = 0
    temperature: Power = 0
    substance: Power = 0
    luminous_intensity: Power = 0
    time: Power = 0

    def times(self, other: Exponents, power: Power = 1) -> Exponents:
        """Returns the exponents of this quantity times a power of another. −1 divides."""
        return Exponents(*(own + power * added for own, added in zip(self, other, strict=True)))

    def without_angle(self) -> Exponents:
        """Returns the exponents as SI counts them, with the radian as a plain number."""
        return self._replace(angle=0)

    def matches(self, other: Exponents) -> bool:
        """Returns whether a quantity of this dimension can be given in a unit of the other.

        The angle is ignored where there is a mass, since N·m/rad is commonly written as N·m.
        """
        if self.mass:
            return self.without_angle() == other.without_angle()
        return self == other


def product_text(powers: Iterable[tuple[str, Power]]) -> str:
    """Returns the usual way to write a product of powers of symbols, such as ``J/(kg·K)``."""
    factors = [(symbol, power) for symbol, power in powers if power]
    above = [_power_text(symbol, power) for symbol, power in factors if power > 0]
    below = [_power_text(symbol, -power) for symbol, power in factors if power < 0]
    if not above or not below:
        return "·".join(_power_text(symbol, power) for symbol, power in factors)
    denominator = below[0] if len(below) == 1 else f"({'·'.join(below)})"
    return f"{'·'.join(above)}/{denominator}"


def _power_text(symbol: str, power: Power) -> str:
    if power == 1:
        return symbol
    if power.denominator == 1:
        return symbol + str(power).translate(_SUPERSCRIPTS)
    return f"{symbol}^({power})"
