"""The option ``units``: the length and the time in which a figure counts, in place of m and s."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sphinx_pendulum._options.dimensions import ACCELERATION, FACTOR, LENGTH, TIME, Dimension
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.fields import Option
from sphinx_pendulum._options.kinds import Kind, ListOf, Quantity
from sphinx_pendulum._options.region import Region
from sphinx_pendulum._spelling import keyword, means_none, split_words
from sphinx_pendulum._units.exponents import BASE_SYMBOLS, Exponents, product_text
from sphinx_pendulum._units.parser import Powers, find_unit, known_unit, multiplied, read_powers
from sphinx_pendulum._units.unit import Unit


@dataclass(frozen=True)
class BaseUnits:
    """The units in which a figure keeps lengths and times. Masses always stay in kilograms.

    They may be any words. Both are empty for a problem without dimensions.
    """

    length: str = "m"
    time: str = "s"

    @property
    def rate(self) -> str:
        """The unit of a rate of growth, such as s⁻¹."""
        return f"{self.time}⁻¹" if self.time else ""

    @property
    def frequency(self) -> str:
        """The unit of an angular frequency, such as rad/s."""
        return self.per_time("rad")

    @property
    def length_dimension(self) -> Dimension:
        """What an option that is a length measures in this figure."""
        return _counted_in(self.length, LENGTH)

    @property
    def time_dimension(self) -> Dimension:
        """What an option that is a time measures in this figure."""
        return _counted_in(self.time, TIME)

    def per_time(self, unit: str, order: int = 1) -> str:
        """Returns the unit of the first or second derivative of a quantity in ``unit``."""
        if not unit or not self.time:
            return ""
        return f"{unit}/{self.time}²" if order == 2 else f"{unit}/{self.time}"

    def applied_to(self, options: Mapping[str, Option]) -> dict[str, Option]:
        """Returns the options, with their times, regions and gravity counted in these units."""
        return {
            name: replace(option, kind=self._applied_to_kind(option.kind))
            for name, option in options.items()
        }

    def converted(self, unit: Unit) -> Unit | None:
        """Returns a unit with a factor that leads to these units, and no longer to SI.

        Returns None if that needs the size of a length or a time that is not a known unit.
        """
        if self == SI or unit.exponents is None:
            return unit
        factors = {"unit": unit}
        powers: Powers = {"unit": 1}
        for dimension, power in (
            (self.length_dimension, unit.exponents.length),
            (self.time_dimension, unit.exponents.time),
        ):
            if not power:
                continue
            if not dimension.has_known_unit:
                return None
            factors[dimension.unit] = known_unit(dimension.unit)
            powers[dimension.unit] = -power
        ratio = multiplied(factors, powers)
        if ratio is None:
            return None
        return replace(unit, exact_factor=ratio.exact_factor, base=self._base_text(unit.exponents))

    def own_unit(self, text: str) -> Unit | None:
        """Returns the unit if it names this length or this time, as in ``AU³/yr²`` or ``°/yr``.

        Those two words need not be known units. Returns None for any other text.
        """
        own = {
            self.length: Unit(self.length, exponents=Exponents(length=1)),
            self.time: Unit(self.time, exponents=Exponents(time=1)),
        }
        powers = read_powers(text)
        if self == SI or not powers or not powers.keys() & own.keys():
            return None
        units = {}
        for word in powers:
            unit = own.get(word) or self.converted(find_unit(word) or Unit(word))
            if unit is None:
                return None
            units[word] = unit
        product = multiplied(units, powers)
        if product is None or product.exponents is None:
            return None
        return replace(product, base=self._base_text(product.exponents))

    def _applied_to_kind(self, kind: Kind) -> Kind:
        if isinstance(kind, ListOf):
            return replace(kind, item=self._applied_to_kind(kind.item))
        if isinstance(kind, Quantity) and kind.dimension is TIME:
            return replace(kind, dimension=self.time_dimension)
        if isinstance(kind, Quantity) and kind.dimension is FACTOR and self.time != "s":
            # A speed such as 2 min/s would be read as a number of seconds, not of this unit.
            return replace(kind, dimension=replace(FACTOR, has_known_unit=False))
        if isinstance(kind, Quantity) and kind.dimension is ACCELERATION:
            return self._applied_to_gravity(kind)
        if isinstance(kind, Region):
            return Region(self.length_dimension)
        return kind

    def _applied_to_gravity(self, kind: Quantity) -> Quantity:
        """Returns the kind with its units and its named worlds converted, if that is possible."""
        si_unit = self.converted(known_unit(ACCELERATION.unit))
        if si_unit is None:
            return kind
        dimension = replace(ACCELERATION, unit=self.per_time(self.length, 2))
        words = {word: value * si_unit.factor for word, value in kind.words.items()}
        return replace(kind, dimension=dimension, words=words)

    def _base_text(self, exponents: Exponents) -> str:
        """Returns the text of the unit in which this figure keeps values of that dimension."""
        if exponents == Exponents(time=-1):
            return f"1/{self.time}"
        own = {"m": self.length, "s": self.time}
        symbols = [own.get(symbol, symbol) for symbol in BASE_SYMBOLS]
        return product_text(zip(symbols, exponents, strict=True))


SI = BaseUnits()


def _counted_in(word: str, dimension: Dimension) -> Dimension:
    """Returns a dimension whose bare numbers count in the unit ``word``."""
    if word == dimension.unit:
        return dimension
    unit = find_unit(word)
    is_known = unit is not None and unit.converts_to(known_unit(dimension.unit))
    return Dimension(dimension.noun, word, (word,) if word else (), has_known_unit=is_known)


class BaseUnitsKind:
    """Reads the option ``units``."""

    allowed = "a length and a time, such as AU yr; or none"

    def read(self, text: str) -> BaseUnits:
        if means_none(text):
            return BaseUnits("", "")
        if keyword(text) == "si":
            return SI
        words = split_words(text)
        if len(words) != 2 or not all(re.fullmatch(r"[^\W\d_]\w{0,11}", word) for word in words):
            raise Unreadable("is not two units of up to 12 letters each.")
        length, time = words
        if length in (*TIME.usual_units, "yr", "day") or time in (*LENGTH.usual_units, "AU"):
            raise Unreadable("does not give the length first and then the time.")
        return BaseUnits(length, time)
