"""Reads a value of ``let``, ``start`` or a part: a number with a unit, or else a formula."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from dataclasses import dataclass

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import canonical
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Negation, Node, Number
from sphinx_pendulum._options.base_units import SI, BaseUnits


@dataclass(frozen=True)
class Measure:
    """The unit that a number was typed with."""

    text: str
    base: str
    """The SI unit of the same quantity."""
    factor: float = 1


_DEGREE = math.pi / 180
DEGREES = Measure("°", "rad", _DEGREE)
UNITS: dict[str, dict[str, float]] = {
    "m": {"cm": 1e-2, "mm": 1e-3, "km": 1e3, "μm": 1e-6, "nm": 1e-9},
    "kg": {"g": 1e-3, "mg": 1e-6},
    "s": {"ms": 1e-3, "μs": 1e-6, "min": 60, "h": 3600},
    "rad": {"°": _DEGREE, "deg": _DEGREE},
    "m/s": {"cm/s": 1e-2, "mm/s": 1e-3, "km/s": 1e3, "km/h": 1 / 3.6},
    "rad/s": {"°/s": _DEGREE, "deg/s": _DEGREE, "rpm": math.tau / 60},
    "1/s": {"/s": 1, "Hz": 1, "kHz": 1e3},
    "m/s²": {"cm/s²": 1e-2, "N/kg": 1},
    "N": {"kN": 1e3, "mN": 1e-3},
    "N/m": {"kN/m": 1e3, "N/cm": 1e2, "N/mm": 1e3},
    "N·s/m": {"kg/s": 1},
    "J": {"kJ": 1e3, "mJ": 1e-3},
    "m²": {"cm²": 1e-4},
    "V": {"mV": 1e-3, "kV": 1e3},
    "A": {"mA": 1e-3},
    "Ω": {"ohm": 1, "kΩ": 1e3},
    "F": {"mF": 1e-3, "μF": 1e-6, "nF": 1e-9},
    "H": {"mH": 1e-3, "μH": 1e-6},
    "C": {"mC": 1e-3, "μC": 1e-6, "nC": 1e-9},
    "V/m": {"N/C": 1, "kV/m": 1e3},
    "N·m": {"N·m/rad": 1},
    "T": {"mT": 1e-3},
    "": {"%": 1e-2},
    **{base: {} for base in ("rad/s²", "N·m·s", "kg·m²", "kg/m", "kg/m³", "m³", "m³/s²")},
    **{base: {} for base in ("W", "Pa", "K")},
}
"""By SI unit: the others, with their sizes."""
_USUAL_NAMES = {
    "m": r"[abdhlrswxyzABDHLRSWXYZ]|lambda|at|size|radius|length|height|width|amplitude|shake|snap",
    "m²": r"[AS]",
    "kg": r"[mM]|mu|mass",
    "s": r"[tT]|tau",
    "m/s": r"[cuvVw]|speed|.*'",
    "m/s²": r"[ag]",
    "N": r"[fFNTW]",
    "N/m": r"[kK]|kappa",
    "J": r"[EUW]",
    "V": r"[UV]|emf",
    "A": r"[iI]",
    "Ω": r"[rR]",
    "F": r"C",
    "H": r"L",
    "C": r"[qQ]",
    "T": r"B",
}
"""By unit: the names whose values are taken to be in it, even if its letter is also a name."""
_VALUE = re.compile(
    r"([-+(. ]*(?:[0-9½¼¾]|pi|π)(?:[-+*/^×·(). 0-9⁰-⁹¹²³⁻]|pi|π|(?<=[0-9.])[eE](?=[-+0-9]))*)(.+)"
)
_HAS_LENGTH_OR_TIME = re.compile(r"\b[msNJWVAΩFHT]\b|Pa")


def _plain(unit: str) -> str:
    unit = re.sub(r"\^?2$", "²", re.sub(r"\^?3(?=$|/)", "³", unit.strip()))
    return re.sub(r"[ *·]", "", re.sub(r"^s(\^-1|⁻¹)$", "/s", unit))


_MEASURES = {
    _plain(text): Measure(text.replace("deg", "°").replace("ohm", "Ω"), base, factor)
    for base, others in UNITS.items()
    for text, factor in {base: 1, **others}.items()
    if text
} | {"/s": Measure("s⁻¹", "1/s"), "Nm": Measure("N·m", "N·m")}


def measure_named(unit: str) -> Measure | None:
    return _MEASURES.get(_plain(unit))


def read_value(
    text: str, target: str, names: Collection[str], units: BaseUnits
) -> tuple[Node, Measure | None]:
    """``target`` is the name or the key that gets it, and ``names`` are all of the figure."""
    number, unit = _number_and_unit(text.strip())
    measure = _own_units(units).get(_plain(unit)) or measure_named(unit)
    if not measure or (" " in unit and _is_formula(unit, names)):
        return _formula(text, unit, names), None
    amount = float(
        evaluate(parse(text[: text.index(number) + len(number)], ()), lambda _: math.nan)
    )
    if _is_formula(unit, names) and not is_usual(target, unit):
        raise SetupError(
            f"{quoted(text.strip())} can be read in two ways, since {unit} is a unit and also a"
            f" name here. Write {quoted(f'{number}*{unit}')} for the product, or"
            f' "{amount * measure.factor:.12g}" with no unit for the measured amount.'
        )
    is_foreign = units != SI and measure not in _own_units(units).values()
    if is_foreign and _HAS_LENGTH_OR_TIME.search(re.sub("[²³]", "", measure.base)):
        raise SetupError(
            f"{quoted(text.strip())} does not fit the option units, and nothing is converted."
            " Write the number in those units."
        )
    return number_node(amount * measure.factor), measure


def _formula(text: str, unit: str, names: Collection[str]) -> Node:
    try:
        return parse(text, names)
    except SetupError as error:
        words = re.findall(r"[^\W\d²³]+", unit)
        is_unit = words and all(word in _MEASURES or word[1:] in _MEASURES for word in words)
        if not is_unit or _is_formula(unit, names) or re.search(r"[-+]", unit.replace("^-", "")):
            raise
        hint = f"If {quoted(unit.strip())} is a unit, it is unknown: give the bare number in SI."
        raise SetupError(f"{str(error).partition('. ')[0]}. {hint}") from None


def number_node(value: float) -> Node:
    if not math.isfinite(value):
        raise SetupError("this number is not finite. Look for a division by zero.")
    return Negation(Number(-value)) if value < 0 else Number(value)


def _number_and_unit(text: str) -> tuple[str, str]:
    if not (match := _VALUE.fullmatch(text)):
        return "", ""
    number, unit = match[1].rstrip(), match[2]
    if per := re.fullmatch(r"(.*?[^ ])(?: +1)? ?/", number):
        number, unit = per[1], f"/{unit}"
    return ("", "") if number[-1] in "-+*/^×·(" else (number, unit)


def _own_units(units: BaseUnits) -> dict[str, Measure]:
    if units == SI or not units.time:
        return {}
    length, time = units.length, units.time
    plain = [length, time, f"{length}/{time}", f"{length}/{time}²", f"{length}³/{time}²"]
    found = [*(Measure(text, text) for text in plain), Measure(f"rad/{time}", f"rad/{time}")]
    found.append(Measure(f"°/{time}", f"rad/{time}", _DEGREE))
    return {_plain(one.text): one for one in found} | {f"/{time}": Measure(units.rate, f"1/{time}")}


def _is_formula(unit: str, names: Collection[str]) -> bool:
    words = re.findall(r"[^\W\d²³]+", unit)
    return bool(words) and "°" not in unit and all(canonical(word) in names for word in words)


def is_usual(target: str, unit: str) -> bool:
    """As in ``l = 2 m`` and ``m = 250 g``, but not in ``M = 2 m`` or ``a = 0.5 g``."""
    stem = re.sub(r"(?<=.)[\d_]\w*", "", target)
    if target == unit or stem == unit:
        # Nothing is a multiple of itself, but m2 may well be one of m.
        return target == unit and target not in ("m", "s")
    base = _MEASURES[_plain(unit)].base if _plain(unit) in _MEASURES else "m"
    return bool(re.fullmatch(_USUAL_NAMES.get(base, r"(?!)"), stem))
