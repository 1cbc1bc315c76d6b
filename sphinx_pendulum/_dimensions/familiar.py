"""Writes a dimension as the SI unit that a physicist would expect, such as J or N/s."""

from __future__ import annotations

from functools import lru_cache

from sphinx_pendulum._units.exponents import BASE_SYMBOLS, Exponents, product_text
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.unit import Unit

_FAMILIAR_UNITS = (
    *("N", "J", "W", "N/m", "kg·m/s", "kg·m²/s", "Pa"),
    *("A", "V", "V/m", "Ω", "S", "F", "H", "Wb", "T"),
)
_STEMS = ("N", "J", "W", "V")
"""The units that are joined with a base unit, as in N/s, where base units alone are a jumble."""

_NOUNS = {
    "kg": "a mass",
    "m": "a length",
    "s": "a time",
    "m/s": "a speed",
    "m/s²": "an acceleration",
    "m²": "an area",
    "kg·m²": "a moment of inertia",
    "N": "a force",
    "N/m": "a stiffness",
    "C": "a charge",
    "K": "a temperature",
    "Ω": "a resistance",
    "F": "a capacitance",
    "H": "an inductance",
}


def si_unit(exponents: Exponents) -> Unit:
    """Returns the SI unit of a dimension. That of a pure number is no unit at all."""
    text = unit_text(exponents)
    return Unit(text, exponents=exponents, base=text) if text else Unit()


@lru_cache(256)
def unit_text(exponents: Exponents) -> str:
    """Returns the SI unit of a dimension, or "" for a pure number.

    The radian is kept only in an angle and its rates, since a length times an angle is a length.
    """
    if any(exponents._replace(angle=0, time=0)):
        exponents = exponents.without_angle()
    for text in _FAMILIAR_UNITS:
        if known_unit(text).exponents == exponents:
            return text
    powers = [
        (symbol, power) for symbol, power in zip(BASE_SYMBOLS, exponents, strict=True) if power
    ]
    if len(powers) > 2 and (joined := _with_stem(exponents)):
        return joined
    if powers and all(power < 0 for _, power in powers):
        below = product_text((symbol, -power) for symbol, power in powers)
        return f"1/{below}" if len(powers) == 1 else f"1/({below})"
    return product_text(powers)


def _with_stem(exponents: Exponents) -> str:
    """Returns the simplest unit of the form N/s or V·s², or "" if there is none."""
    options = []
    for stem in _STEMS:
        rest = exponents.times(known_unit(stem).exponents or Exponents(), -1)
        powers = [pair for pair in zip(BASE_SYMBOLS, rest, strict=True) if pair[1]]
        if len(powers) == 1:
            options.append((abs(float(powers[0][1])), product_text([(stem, 1), *powers])))
    return min(options, key=lambda option: option[0], default=(0, ""))[1]


def noun(exponents: Exponents) -> str:
    """Returns what a quantity of that dimension is, such as "a mass", or "" if it has no name."""
    return _NOUNS.get(unit_text(exponents), "")
