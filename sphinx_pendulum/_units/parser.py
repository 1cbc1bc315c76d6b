"""Reads the text of a unit, such as ``km/h`` or ``N m^2/kg^2``, into a ``Unit``.

    unit     = [product] {"/" factor}
    product  = factor {["*" | "·"] factor}
    factor   = "1" | (word | "(" unit ")") [exponent]
    exponent = "^2" | "**2" | "^-1" | "^1.5" | "^(3/2)" | "²" | "⁻¹" | "2" | "-1"

``J/kg K`` does not fit this grammar, on purpose: it can be read in two ways.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache

from sphinx_pendulum._units.exponents import BASE_SYMBOLS, Exponents, Power, product_text
from sphinx_pendulum._units.table import LAB_NAMES, PREFIXES, TABLE, USUAL_SI_UNITS
from sphinx_pendulum._units.unit import Unit

Powers = dict[str, Power]
"""The power of each word in a unit. Those of ``km/h`` are ``{"km": 1, "h": -1}``."""

_LONGEST_TEXT = 60
"""A text with more characters than this is not read as a unit."""
_HIGHEST_POWER = 9
"""Nor is one in which a word has a higher power than this, positive or negative."""
_MOST_DIGITS = 100
"""The largest power of ten that a unit's factor may have, up or down."""

_ROWS = {row.symbol: row for row in TABLE}
_SYMBOL_OF_NAME = {name: row.symbol for row in TABLE for name in row.names.split()} | {
    name: symbol for symbol, names in LAB_NAMES.items() for name in names.split()
}

_WORD = r"[°%]|[^\W\d_⁰¹²³⁴-⁹]+"
_EXPONENT = (
    r" ?(?:\^|\*\*) ?(?:(?P<plain>-?[0-9](?:\.[0-9]{1,2})?)|\((?P<bracketed>-?[0-9](?:/[1-9])?)\))"
    r"|(?P<attached>⁻?[¹²³⁴-⁹]|-[1-9]|[2-9])"
)


def find_unit(text: str) -> Unit | None:
    """Returns the unit that a text names, or None if it names none. Letter case matters."""
    return _find_unit(text) if len(text) <= _LONGEST_TEXT else None


def known_unit(text: str) -> Unit:
    """Returns the unit that the package's own code names. A mistake there is a ``KeyError``."""
    unit = find_unit(text)
    if unit is None:
        raise KeyError(text)
    return unit


def read_powers(text: str) -> Powers | None:
    """Returns the power of each word in a text, or None if it does not have the form of a unit.

    The words are not looked up, so they may be any.
    """
    if len(text) > _LONGEST_TEXT:
        return None
    # Unicode has a second ohm sign and a second μ.
    parser = _Parser(" ".join(unicodedata.normalize("NFC", text).replace("µ", "μ").split()))
    try:
        powers = parser.unit()
    except _NotAUnit:
        return None
    if parser.rest or any(abs(float(power)) > _HIGHEST_POWER for power in powers.values()):
        return None
    return powers


def multiplied(units: Mapping[str, Unit], powers: Powers) -> Unit | None:
    """Returns the product of the ``units`` of some words, each to its power.

    The result's ``base``, the text of its SI unit, is left empty. Returns None if one of the units
    is only a label, with no known dimension, or if the product is absurdly large or small.
    """
    factor = Fraction(1)
    exponents = Exponents()
    printed: Powers = {}
    for word, power in powers.items():
        unit = units[word]
        if unit.exponents is None or abs(power * math.log10(unit.factor)) > _MOST_DIGITS:
            return None
        factor *= Fraction(unit.exact_factor**power)
        if abs(math.log10(factor)) > _MOST_DIGITS:
            return None
        exponents = exponents.times(unit.exponents, power)
        printed[unit.text] = printed.get(unit.text, 0) + power
    return Unit(product_text(printed.items()), exact_factor=factor, exponents=exponents)


def has_usual_si_unit(exponents: Exponents) -> bool:
    """Returns whether the dimension is a familiar one, such as a mass, a speed or a force."""
    is_base_unit = [power for power in exponents if power] == [1]
    return is_base_unit or _usual_si_unit(exponents) is not None


@lru_cache(1024)
def _find_unit(text: str) -> Unit | None:
    unit = _product(text)
    if unit is None or unit.exponents is None or not unit.text:
        return None
    base = _si_text(unit.exponents)
    if base == "J" and "N" in unit.text:
        # Whoever writes newtons means a torque.
        base = "N·m"
    return Unit(unit.text, exact_factor=unit.exact_factor, exponents=unit.exponents, base=base)


@lru_cache(1024)
def _product(text: str) -> Unit | None:
    """Returns the unit that a text names, without its ``base``."""
    powers = read_powers(text)
    if powers is None:
        return None
    return multiplied({word: _unit_of_word(word) for word in powers}, powers)


def _unit_of_word(word: str) -> Unit:
    """Returns the unit of a symbol or a name, with any prefix. Another word is only a label."""
    symbol = _SYMBOL_OF_NAME.get(word, word)
    if symbol in _ROWS:
        return _unit_of_row(symbol)
    symbol = re.sub("^u", "μ", symbol)
    for prefix in (symbol[:1], symbol[:2]):
        stem = symbol.removeprefix(prefix)
        row = _ROWS.get(_SYMBOL_OF_NAME.get(stem, stem))
        if prefix in PREFIXES and row and row.takes_prefixes:
            plain = _unit_of_row(row.symbol)
            factor = plain.exact_factor * Fraction(10) ** PREFIXES[prefix]
            return Unit(prefix + row.symbol, exact_factor=factor, exponents=plain.exponents)
    lower = word.lower()
    if len(word) > 2 and lower != word and (lower in _SYMBOL_OF_NAME or lower in _ROWS):
        return _unit_of_word(lower)
    return Unit(word)


@cache
def _unit_of_row(symbol: str) -> Unit:
    """Returns the unit that a row of the table defines. Rows are worked out when first used."""
    row = _ROWS[symbol]
    if not row.meaning:
        powers = [0] * len(BASE_SYMBOLS)
        powers[BASE_SYMBOLS.index(symbol)] = 1
        return Unit(symbol, exponents=Exponents(*powers))
    meaning = _product(row.meaning)
    if meaning is None:
        raise KeyError(row.meaning)
    factor = Fraction(row.factor) * meaning.exact_factor
    return Unit(symbol, exact_factor=factor, exponents=meaning.exponents)


def _si_text(exponents: Exponents) -> str:
    """Returns how the SI unit of a dimension is written."""
    if exponents.mass:
        exponents = exponents.without_angle()
    in_base_units = product_text(zip(BASE_SYMBOLS, exponents, strict=True))
    if in_base_units in BASE_SYMBOLS:
        return in_base_units
    return _usual_si_unit(exponents) or in_base_units


def _usual_si_unit(exponents: Exponents) -> str | None:
    """Returns the one of ``USUAL_SI_UNITS`` that has this dimension, if there is one."""
    for text in USUAL_SI_UNITS:
        unit = _product(text)
        if unit and unit.exponents == exponents:
            return text
    return None


class _NotAUnit(Exception):
    """The text does not fit the grammar."""


class _Parser:
    """Reads the grammar from the front of a text, with a method for each of its rules."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, pattern: str) -> re.Match[str] | None:
        """Removes a match of the pattern from the front, and returns it."""
        match = re.match(pattern, self.rest)
        if match:
            self.rest = self.rest[match.end() :]
        return match

    def unit(self) -> Powers:
        powers: Powers = {}
        if not self.rest.startswith("/"):
            _add(powers, self.factor(), 1)
            while self.take(r" ?[*·⋅] ?| (?![/)])"):
                _add(powers, self.factor(), 1)
        while self.take(r" ?/ ?"):
            _add(powers, self.factor(), -1)
        return powers

    def factor(self) -> Powers:
        if self.take("1"):
            return {}
        word = self.take(_WORD)
        if word:
            return {word[0]: self.exponent()}
        if not self.take(r"\( ?"):
            raise _NotAUnit
        inner = self.unit()
        if not self.take(r" ?\)"):
            raise _NotAUnit
        exponent = self.exponent()
        return {symbol: power * exponent for symbol, power in inner.items()}

    def exponent(self) -> Power:
        match = self.take(_EXPONENT)
        if not match:
            return 1
        typed = match["plain"] or match["bracketed"] or match["attached"]
        # This form turns superscripts into digits and a true minus sign.
        exponent = Fraction(unicodedata.normalize("NFKC", typed).replace("−", "-"))
        return exponent.numerator if exponent.denominator == 1 else exponent


def _add(powers: Powers, more: Powers, sign: int) -> None:
    """Multiplies ``powers`` by more of them, or divides if the sign is −1."""
    for word, power in more.items():
        powers[word] = powers.get(word, 0) + sign * power
