"""The "released" units: those that version 0.2.0 knew in a directive's body or a data heading.

This list never grows. A document that was written for that version must keep its meaning. So where
a word could be either a unit or a name that the author has defined, it may still be read as one of
these units. For any other unit, the author's name wins.
"""

from __future__ import annotations

import re

from sphinx_pendulum._units.parser import find_unit, known_unit, read_powers
from sphinx_pendulum._units.unit import Unit

RELEASED_UNITS = (
    *("m", "cm", "mm", "km", "μm", "nm", "m²", "cm²", "m³", "kg", "g", "mg"),
    *("s", "ms", "μs", "min", "h", "1/s", "/s", "Hz", "kHz"),
    *("rad", "°", "deg", "rad/s", "°/s", "deg/s", "rpm", "rad/s²"),
    *("m/s", "cm/s", "mm/s", "km/s", "km/h", "m/s²", "cm/s²", "N/kg", "m³/s²"),
    *("N", "kN", "mN", "N/m", "kN/m", "N/cm", "N/mm", "N·s/m", "kg/s", "N·m", "N·m/rad", "N·m·s"),
    *("J", "kJ", "mJ", "W", "Pa", "K", "kg·m²", "kg/m", "kg/m³", "%"),
    *("V", "mV", "kV", "A", "mA", "Ω", "ohm", "kΩ", "F", "mF", "μF", "nF", "H", "mH", "μH"),
    *("C", "mC", "μC", "nC", "V/m", "N/C", "kV/m", "T", "mT"),
)

_UNITS_WITH_NAMES = ("°", "rad", "s", "ms", "μs", "m")
"""The units whose written-out names, such as "seconds", that version knew in a heading."""
_BY_SQUEEZED_TEXT = {text.replace("·", ""): text for text in RELEASED_UNITS}


def released_unit(typed: str) -> Unit | None:
    """Returns the unit if version 0.2.0 knew it in this spelling, and otherwise None.

    That version ignored spaces, so ``Ns/m`` is N·s/m and ``k m`` is km.
    """
    text = _BY_SQUEEZED_TEXT.get(squeezed(typed))
    if text is None:
        return None
    # It ignored the signs of multiplication too, but m·s is plainly no millisecond.
    if re.search(r"[*·]", typed.replace("**", "^")) and "·" not in text:
        return None
    return known_unit(text)


def is_released_heading(typed: str) -> bool:
    """Returns whether version 0.2.0 knew the unit of a data heading.

    There it also took capitals, and the names of a few units, such as "degrees".
    """
    if released_unit(typed) or released_unit(typed.lower()):
        return True
    unit = find_unit(typed)
    if unit is None or released_unit(unit.text) is None:
        return False
    return all(
        released_unit(word) or known_unit(word).text in _UNITS_WITH_NAMES
        for word in read_powers(typed) or ()
    )


def typed_unit(typed: str) -> Unit | None:
    """Returns the unit that an author typed, in a released spelling or in any other."""
    return released_unit(typed) or find_unit(typed)


def squeezed(typed: str) -> str:
    """Returns a unit's text without spaces and multiplication signs, and with ² for ^2."""
    text = typed.strip().replace("**", "^")
    text = re.sub(r"\^?2$", "²", text)
    text = re.sub(r"\^?3(?=$|/)", "³", text)
    text = re.sub(r"^s(\^-1|⁻¹)$", "/s", text)
    return re.sub(r"[ *·]", "", text)
