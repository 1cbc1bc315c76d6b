"""Reads a number with its unit into SI."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._spelling import tidy


class Unreadable(ValueError):
    """Says why one value cannot be used. The caller adds the place and what is allowed."""


@dataclass(frozen=True)
class Dimension:
    noun: str
    unit: str
    """The unit of a bare number."""
    factors: Mapping[str, str]
    """Exact multiples of ``unit``, so that ``30 cm`` and ``0.3`` are the same float."""
    radian_units: tuple[str, ...] = ()
    """Set where ``unit`` is in degrees; the SI value is then in radians."""

    def to_si(self, bare: float) -> float:
        return math.radians(bare) if self.radian_units else bare

    def to_bare(self, si: float) -> float:
        return math.degrees(si) if self.radian_units else si


def _same(factor: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), factor)


ANGLE = Dimension("an angle", "°", _same("1", "° deg degree degrees"), ("rad", "radian", "radians"))
ANGULAR_SPEED = Dimension(
    "an angular speed",
    "°/s",
    _same("1", "°/s deg/s degrees/s") | {"rpm": "6", "rev/s": "360"},
    ("rad/s",),
)
LENGTH = Dimension("a length", "m", {"m": "1", "cm": "1e-2", "mm": "1e-3", "km": "1e3"})
MASS = Dimension("a mass", "kg", {"kg": "1", "g": "1e-3", "mg": "1e-6"})
TIME = Dimension(
    "a time",
    "s",
    _same("1", "s sec second seconds")
    | _same("60", "min minute minutes")
    | {"ms": "1e-3", "μs": "1e-6", "us": "1e-6", "h": "3600"},
)
ACCELERATION = Dimension("an acceleration", "m/s²", _same("1", "m/s² m/s^2 m/s2 m/s/s N/kg"))
JOINT_FRICTION = Dimension("a joint friction", "N·m·s", _same("1", "N·m·s N·m·s/rad"))
TORQUE = Dimension("a torque", "N·m", {"N·m": "1", "mN·m": "1e-3", "N·cm": "1e-2"})
INERTIA = Dimension(
    "a moment of inertia",
    "kg·m²",
    _same("1", "kg·m² kg·m^2 kg·m2") | _same("1e-7", "g·cm² g·cm^2 g·cm2"),
)
SPEED = Dimension("a speed", "m/s", {"m/s": "1", "cm/s": "1e-2", "mm/s": "1e-3", "km/h": "5/18"})
FORCE = Dimension("a force", "N", {"N": "1", "kN": "1e3", "mN": "1e-3"})
ENERGY = Dimension("an energy", "J", {"J": "1", "kJ": "1e3", "mJ": "1e-3"})
STIFFNESS = Dimension(
    "a stiffness", "N/m", {"N/m": "1", "kN/m": "1e3", "N/cm": "1e2", "N/mm": "1e3"}
)
DAMPING = Dimension("a damping", "N·s/m", _same("1", "N·s/m kg/s"))
FREQUENCY = Dimension(
    "a frequency",
    "°/s",
    {"Hz": "360", "kHz": "360000", "mHz": "0.36", "rpm": "6", "°/s": "1"},
    ("rad/s",),
)
RATIO = Dimension("a number", "", {"%": "1e-2"})
FACTOR = Dimension("a factor", "×", _same("1", "× x") | {"%": "1e-2"})

_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?"
_QUANTITY = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<number>{_DECIMAL})?"
    rf"(?: ?/ ?(?P<below>{_DECIMAL}))?"
    rf"(?P<pi> ?[*·×]? ?(?:pi|π)(?: ?/ ?(?P<below_pi>{_DECIMAL}))?)?"
    r" ?(?P<unit>[^0-9.,+-].*)?",
    re.IGNORECASE,
)
_LONGEST = 80


def read_quantity(text: str, dimension: Dimension) -> float:
    text = tidy(text)
    if re.match(r"[+-]?\.?(nan|inf(inity)?|∞)(\W|$)", text, re.IGNORECASE):
        raise Unreadable("is not a finite number.")
    match = _QUANTITY.fullmatch(text) if len(text) <= _LONGEST else None
    if not match or not (match["number"] or match["pi"]):
        grouped = re.match(r"[+-]?[0-9]+([., '][0-9]{3})+", text)
        hint = " Leave out thousands separators." if grouped else ""
        raise Unreadable(f"is not a number.{hint}")
    amount = _decimal(match["number"] or "1") * (-1 if match["sign"] == "-" else 1)
    for divisor in filter(None, (match["below"], match["below_pi"])):
        if not _decimal(divisor):
            raise Unreadable("divides by zero.")
        amount /= _decimal(divisor)
    if abs(amount) > 10**100 or 0 < abs(amount) * 10**100 < 1:
        raise Unreadable("is out of range.")
    unit = _find_unit(match["unit"], dimension) if match["unit"] else None
    if match["pi"]:
        if not dimension.radian_units or unit not in (None, *dimension.radian_units):
            raise Unreadable("is a multiple of pi, which is read in radians only.")
        return math.radians(amount * 180)
    if unit in dimension.radian_units:
        return float(amount)
    return dimension.to_si(float(amount * Fraction(dimension.factors[unit] if unit else 1)))


def _decimal(digits: str) -> Fraction:
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
        small = digits.replace(",", ".").rstrip("0").rstrip(".")
        raise Unreadable(f"can mean {digits.replace(',', '')} or {small}. Write the one you mean.")
    return Fraction(digits.replace(",", "."))


def _find_unit(typed: str, dimension: Dimension) -> str:
    def plain(unit: str) -> str:
        return re.sub(r"[ *·]", "", unit).lower()

    known = [*dimension.factors, *dimension.radian_units]
    # Letter case is forgiven, except where it turns milli into mega.
    if not re.fullmatch(r"M[a-z]|MN.*|MHz", typed):
        for unit in known:
            if plain(unit) == plain(typed):
                return unit
    raise Unreadable(
        f"has the unit {quoted(typed)}, which is not one for {dimension.noun}"
        f" ({', '.join(known) or 'it takes none'}).{did_you_mean(typed, known)}"
    )
