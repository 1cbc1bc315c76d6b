"""Reads the value of an option that is a number, with or without a unit."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._options.dimensions import Dimension
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._spelling import tidy
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import find_unit, known_unit
from sphinx_pendulum._units.unit import Unit

_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?"
_QUANTITY = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<number>{_DECIMAL})?"
    rf"(?: ?/ ?(?P<below>{_DECIMAL}))?"
    rf"(?P<pi> ?[*·×]? ?(?:pi|π)(?: ?/ ?(?P<below_pi>{_DECIMAL}))?)?"
    r" ?(?P<unit>[^0-9.,+-].*)?",
    re.IGNORECASE,
)
_LONGEST_TEXT = 80
_LARGEST_AMOUNT = 10**100


def read_quantity(text: str, dimension: Dimension) -> float:
    """Returns the value of a text such as ``30 cm`` or ``pi/2``, as a figure keeps it.

    That is in SI units and radians, unless the dimension counts in a figure's own unit.
    """
    match = _match_quantity(tidy(text))
    amount = _amount(match)
    unit = _fitting_unit(match["unit"], dimension) if match["unit"] else None
    is_in_radians = dimension.is_in_degrees and unit is not None and unit.exact_factor == 1
    if match["pi"]:
        if not dimension.is_in_degrees or (unit and not is_in_radians):
            raise Unreadable("is a multiple of pi, which is read in radians only.")
        return math.radians(amount * 180)
    if unit and not is_in_radians:
        # By way of the bare unit, so that 30° and 30 give the very same float.
        amount *= Fraction(unit.exact_factor / _bare_unit(dimension).exact_factor)
    return float(amount) if is_in_radians else dimension.to_si(float(amount))


def _match_quantity(text: str) -> re.Match[str]:
    if re.match(r"[+-]?\.?(nan|inf(inity)?|∞)(\W|$)", text, re.IGNORECASE):
        raise Unreadable("is not a finite number.")
    match = _QUANTITY.fullmatch(text) if len(text) <= _LONGEST_TEXT else None
    if match and (match["number"] or match["pi"]):
        return match
    if re.match(r"[+-]?[0-9]+([., '][0-9]{3})+", text):
        raise Unreadable("is not a number. Leave out thousands separators.")
    raise Unreadable("is not a number.")


def _amount(match: re.Match[str]) -> Fraction:
    """Returns the exact number of a quantity, without its pi and its unit."""
    amount = _decimal(match["number"] or "1")
    for digits in filter(None, (match["below"], match["below_pi"])):
        divisor = _decimal(digits)
        if not divisor:
            raise Unreadable("divides by zero.")
        amount /= divisor
    if amount > _LARGEST_AMOUNT or 0 < amount * _LARGEST_AMOUNT < 1:
        raise Unreadable("is out of range.")
    return -amount if match["sign"] == "-" else amount


def _decimal(digits: str) -> Fraction:
    """Returns the number, whose decimal mark may be a comma unless it could mark the thousands."""
    with_point = digits.replace(",", ".")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
        large = digits.replace(",", "")
        small = with_point.rstrip("0").rstrip(".")
        raise Unreadable(f"can mean {large} or {small}. Write the one you mean.")
    return Fraction(with_point)


def _fitting_unit(typed: str, dimension: Dimension) -> Unit:
    """Returns the unit that was typed, or raises ``Unreadable`` if it measures something else."""
    bare = _bare_unit(dimension)
    # Letter case is forgiven, except where that would turn mega into milli.
    is_mega = re.fullmatch(r"M[a-z]|MN.*|MHz", typed)
    for usual in () if is_mega else dimension.usual_units:
        if _loosely(usual) == _loosely(typed):
            is_bare = usual in (dimension.unit, "x")
            return bare if is_bare else _with_turns(known_unit(usual), dimension)
    unit = find_unit(typed)
    if unit and _with_turns(unit, dimension).converts_to(bare):
        return _with_turns(unit, dimension)
    suggested = ", ".join(dimension.usual_units) or "it takes none"
    hint = did_you_mean(typed, dimension.usual_units)
    if typed == "d" and dimension.unit == "s":
        # Figures show a day as d, but that letter is too common a name to be read as a unit.
        hint = ' Write "day" for a day.'
    raise Unreadable(
        f"has the unit {quoted(typed)}, which is not one for {dimension.noun} ({suggested}).{hint}"
    )


def _bare_unit(dimension: Dimension) -> Unit:
    """Returns the unit of a number that is typed without one."""
    if not dimension.has_known_unit:
        return Unit(dimension.unit)
    return find_unit(dimension.unit) or Unit(dimension.unit, exponents=Exponents())


def _with_turns(unit: Unit, dimension: Dimension) -> Unit:
    """Returns the unit, with Hz read as turns per second if the dimension counts cycles.

    1/s stays as it is and is then refused, since it is written for both Hz and rad/s.
    """
    if dimension.counts_cycles and re.fullmatch(r"\w*Hz", unit.text):
        return known_unit(f"rev·{unit.text}")
    return unit


def _loosely(unit: str) -> str:
    """Returns a unit's text in small letters, without spaces and multiplication signs."""
    return re.sub(r"[ *·]", "", unit).lower()
