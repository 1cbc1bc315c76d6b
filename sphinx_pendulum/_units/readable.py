"""Chooses the unit in which an amount is easiest to read, such as μs for 0.00002 s.

An amount of everyday size keeps its SI unit. So does one that no familiar unit suits, which is then
written with a power of ten.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from sphinx_pendulum._units.parser import find_unit, known_unit
from sphinx_pendulum._units.time_scale import is_usual_duration

DAY = "d"
"""The symbol that is shown for a day in every language. Authors type ``day``."""

_TAKE_PREFIXES = ("m", "m/s", "N", "J", "W", "Hz", "Pa", "V", "A", "C", "T")
"""The units, besides the second, for which a readable one is chosen."""
_PREFIXES = {-15: "f", -12: "p", -9: "n", -6: "μ", -3: "m", 3: "k", 6: "M", 9: "G", 12: "T"}
_SMALLEST_PLAIN = 1e-3
_LARGEST_PLAIN = 1e4
_LONG_TIMES = (("yr", 2), ("day", 3), ("h", 3), ("min", 10))
"""Each unit of time, with the number of them from which on it is used."""
_LEAST_AU = 0.1
_LARGEST_IN_EV = 1e-15
"""A smaller energy, in joules, is given in electronvolts."""
_ROUNDING = 1 + 1e-9
"""An amount that rounding has left just below a limit is raised to it by this factor."""


class ShownUnit(NamedTuple):
    """A unit for the reader."""

    text: str
    size: float = 1.0
    """How many of the original unit make one of it."""


def readable_unit(amount: float, unit: str) -> ShownUnit:
    """Returns the unit in which to show an amount that is given in ``unit``."""
    size = abs(amount)
    if not 0 < size < math.inf:
        return ShownUnit(unit)
    if unit == "s":
        return ShownUnit(unit) if is_usual_duration(size) else unit_of_time(size)
    if unit not in _TAKE_PREFIXES or _is_plain(size):
        return ShownUnit(unit)
    if unit == "m" and size >= _LEAST_AU * known_unit("AU").factor:
        return _shown("AU")
    if unit in ("m", "m/s") and size > 1:
        return _shown(f"k{unit}")
    if unit == "J" and size < _LARGEST_IN_EV:
        in_ev = size / known_unit("eV").factor
        return _shown(f"{_prefix(in_ev)}eV" if _is_plain(in_ev) else unit)
    return _shown(_prefix(size) + unit)


def readable_axis_unit(amount: float, unit: str) -> ShownUnit:
    """Returns the same as ``readable_unit``, but also mends a rate such as nm/s or °/s.

    A rate takes its unit from its coordinate and the second, which need not suit its size.
    """
    size = abs(amount)
    if unit in _TAKE_PREFIXES and _SMALLEST_PLAIN <= size < 10 * _SMALLEST_PLAIN:
        # Each tick would begin with 0.00.
        return _shown(f"m{unit}")
    known = find_unit(unit) if unit.endswith("/s") else None
    if known is None or not 0 < size < math.inf or _is_plain(size):
        return readable_unit(amount, unit)
    if known.base in _TAKE_PREFIXES:
        in_si = readable_unit(size * known.factor, known.base)
        return ShownUnit(in_si.text, in_si.size / known.factor)
    if unit == "°/s":
        # Some tens or hundreds of degrees then pass in that time.
        time = unit_of_time(1000 / size)
        return ShownUnit(f"°/{time.text}", 1 / time.size)
    return ShownUnit(unit)


def unit_of_time(seconds: float) -> ShownUnit:
    """Returns the unit in which a clock counts up to that time."""
    if seconds < 1 or is_usual_duration(seconds):
        return _shown(f"{_prefix(seconds)}s")
    for symbol, least_count in _LONG_TIMES:
        length = known_unit(symbol).factor
        if seconds * _ROUNDING >= least_count * length:
            return ShownUnit(DAY if symbol == "day" else symbol, length)
    return ShownUnit("s")


def _is_plain(size: float) -> bool:
    return _SMALLEST_PLAIN <= size * _ROUNDING < _LARGEST_PLAIN


def _prefix(size: float) -> str:
    """Returns the prefix that leaves a number from 1 to 1000, or "" if that is no familiar one."""
    return _PREFIXES.get(3 * math.floor(math.log10(size * _ROUNDING) / 3), "")


def _shown(text: str) -> ShownUnit:
    return ShownUnit(text, known_unit(text).factor)
