"""Every unit that an author can type. To add one, add a ``Row`` to ``TABLE``."""

from __future__ import annotations

import math
from typing import NamedTuple


class Row(NamedTuple):
    """The definition of one unit: ``symbol`` is ``factor`` times ``meaning``."""

    symbol: str
    """The unit as it is printed. Its letter case matters."""
    factor: str | float = 1
    """A decimal is given as a text, which keeps it exact."""
    meaning: str = ""
    """A product of other units, as an author would type it. It is empty for a base unit."""
    takes_prefixes: bool = False
    """Whether the ``PREFIXES`` may stand before it."""
    names: str = ""
    """Other ways to type it, separated by spaces. Those in small letters may have capitals too,
    if they have three letters or more."""


TABLE = (
    Row("m", takes_prefixes=True, names="metre metres meter meters"),
    Row("kg"),
    Row("s", takes_prefixes=True, names="sec secs second seconds"),
    Row("rad", takes_prefixes=True, names="radian radians"),
    Row("C", takes_prefixes=True),
    Row("K", takes_prefixes=True),
    Row("mol", takes_prefixes=True),
    Row("cd", takes_prefixes=True),
    Row("g", "0.001", "kg", takes_prefixes=True),
    Row("Hz", 1, "1/s", takes_prefixes=True),
    Row("N", 1, "kg·m/s²", takes_prefixes=True, names="newton newtons"),
    Row("Pa", 1, "N/m²", takes_prefixes=True),
    Row("J", 1, "N·m", takes_prefixes=True),
    Row("W", 1, "J/s", takes_prefixes=True),
    Row("A", 1, "C/s", takes_prefixes=True),
    Row("V", 1, "J/C", takes_prefixes=True),
    Row("Ω", 1, "V/A", takes_prefixes=True, names="ohm ohms"),
    Row("S", 1, "A/V", takes_prefixes=True),
    Row("F", 1, "C/V", takes_prefixes=True),
    Row("Wb", 1, "V·s", takes_prefixes=True),
    Row("H", 1, "Wb/A", takes_prefixes=True),
    Row("T", 1, "Wb/m²", takes_prefixes=True),
    Row("sr", 1, "rad²", takes_prefixes=True),
    Row("lm", 1, "cd·sr", takes_prefixes=True),
    Row("lx", 1, "lm/m²", takes_prefixes=True),
    Row("Bq", 1, "1/s", takes_prefixes=True),
    Row("Gy", 1, "J/kg", takes_prefixes=True),
    Row("Sv", 1, "J/kg", takes_prefixes=True),
    Row("kat", 1, "mol/s", takes_prefixes=True),
    Row("eV", "1.602176634e-19", "J", takes_prefixes=True),
    Row("°", math.pi / 180, "rad", names="deg degree degrees"),
    Row("rev", 360, "°"),
    Row("rpm", 1, "rev/min"),
    Row("min", 60, "s", names="minute minutes"),
    Row("h", 60, "min", names="hour hours"),
    Row("day", 24, "h", names="days"),
    Row("yr", "365.25", "day", names="year years"),
    Row("AU", 149_597_870_700, "m"),
    Row("in", "0.0254", "m", names="inch inches"),
    Row("ft", 12, "in", names="foot feet"),
    Row("lb", "0.45359237", "kg"),
    Row("%", "0.01", "1"),
)

PREFIXES = {
    **{"q": -30, "r": -27, "y": -24, "z": -21, "a": -18, "f": -15, "p": -12, "n": -9, "μ": -6},
    **{"m": -3, "c": -2, "d": -1, "da": 1, "h": 2, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15},
    **{"E": 18, "Z": 21, "Y": 24, "R": 27, "Q": 30},
}
"""The power of ten that each prefix stands for. A ``u`` may be typed for ``μ``."""

LAB_NAMES = {
    "°": "degs degré degrés Grad grado grados",
    "rad": "rads radiant radiants radiane radianes",
    "s": "seconde secondes sek sekunden seg segundos",
    "ms": "msec millis milliseconds",
}
"""More ``names``, which come from the headings of lab files. The manual does not list them."""

USUAL_SI_UNITS = (
    *("rad/s", "m/s", "N", "J", "m/s²", "N/m", "N·s/m", "N·m·s", "1/s", "rad/s²", "kg·m²"),
    *("m²", "m³", "m³/s²", "kg/m", "kg/m³", "kg·m/s", "W", "Pa"),
    *("A", "V", "V/m", "Ω", "S", "F", "H", "Wb", "T"),
)
"""How the SI unit of a dimension is written. Any other is written in the base units.

They are read in turn until one fits, so the commonest come first.
"""
