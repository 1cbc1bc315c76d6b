"""Converts a column from the unit in its heading."""

from __future__ import annotations

import re

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._model.variables import Unit
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.measures import UNITS, measure_named

_SPELLINGS = {
    r"(?i:deg(ree|ré)?s?|grados?)|Grad": "deg",
    r"(?i:rad(ian|iant|iane)?s?)": "rad",
    r"(?i:sec(ond|onde)?s?|sek(unden)?|seg(undos)?)": "s",
    r"(?i:msec|millis(econds)?)": "ms",
    r"us": "μs",
    r"(?i:met(er|re)s?)": "m",
}
_BASES = {"time": "s", "angle": "rad", "angular-speed": "rad/s", "position": "m"}
_BASES |= {"velocity": "m/s", "force": "N", "energy": "J"}


def si_factor(typed: str, wanted: Unit, units: BaseUnits) -> float:
    """What a number in the unit ``typed`` is multiplied by. With no unit it is SI already."""
    unit = re.sub(r"[ *·]s(\^-1|⁻¹|-1)$", "/s", typed)
    for pattern, usual in _SPELLINGS.items():
        unit = re.sub(rf"\b(?:{pattern})\b", usual, unit)
    if unit in ("", "-", "1"):
        return 1
    if wanted.text in (typed, unit):
        return 1 / wanted.per_si
    measure, own = measure_named(unit) or measure_named(unit.lower()), measure_named(wanted.text)
    base = own.base if own else _BASES.get(wanted.quantity, "")
    if units != SI and not (measure and measure.base == "rad"):
        measure = None
    if measure and (measure.base == base or not (base or wanted.text)):
        return measure.factor
    if unit in ("1/s", "/s", "s^-1", "s⁻¹") and base == "rad/s":
        return 1
    if not (base or wanted.text):
        return 1
    known = [base, *UNITS.get(base, ())] if base and units == SI else [wanted.text or "no unit"]
    raise SetupError(f"has the unit {quoted(typed)}. Allowed: {', '.join(known)}.")
