"""Reads a value of ``let``, ``start`` or a part's key: a number with a unit, or else a formula.

The hard part is that ``2 m`` may be two metres or twice the mass m. The rules are:

- What can be read as a formula of the author's names is a formula, as in ``2 pi/T``.
- The exception is a unit that version 0.2.0 knew. It is a unit if the name on the left suggests
  so, as in ``l = 2 m``, and is otherwise refused as having two readings.
"""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from dataclasses import replace

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.hints import as_product
from sphinx_pendulum._formulas.names import canonical
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Negation, Node, Number
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._units.parser import find_unit, has_usual_si_unit, read_powers
from sphinx_pendulum._units.released import released_unit, squeezed
from sphinx_pendulum._units.unit import Unit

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
"""For an SI unit, a pattern for the names that physicists give to quantities in that unit."""

_NUMBER_AND_REST = re.compile(
    r"([-+(. ]*(?:[0-9½¼¾]|pi|π)(?:[-+*/^×·(). 0-9⁰-⁹¹²³⁻]|pi|π|(?<=[0-9.])[eE](?=[-+0-9]))*)(.+)"
)


def read_value(
    text: str, target: str, names: Collection[str], units: BaseUnits
) -> tuple[Node, Unit | None]:
    """Returns the value's formula and its unit. With a unit, the formula is the converted number.

    ``target`` is the name or the key that gets the value, and ``names`` are all of the figure.
    """
    number, typed_unit = _number_and_unit(text.strip())
    released_own_unit = _released_own_unit(typed_unit, units)
    own_unit = released_own_unit or units.own_unit(typed_unit)
    unit = released_own_unit or released_unit(typed_unit)
    if unit is None:
        try:
            return parse(text, names), None
        except SetupError as error:
            unit = own_unit or find_unit(typed_unit)
            # No formula is written like "2 1/m", even beside a mass m.
            is_plain = typed_unit.startswith("/") and text.split()[1:2] == [f"1{typed_unit}"]
            if not unit or (not is_plain and _may_be_slip(unit, number, typed_unit, target, names)):
                raise _with_hint(error, typed_unit, names, is_unit=unit is not None) from None
    elif _is_plainly_product(typed_unit, target, names):
        return parse(text, names), None
    elif _has_only_names(typed_unit, names) and not is_usual(target, typed_unit):
        raise SetupError(
            f"{quoted(text.strip())} can be read in two ways, since {typed_unit} is a unit and also"
            f" a name here. Write {quoted(f'{number}*{typed_unit}')} for the product, or"
            f' "{_amount(text, number) * unit.factor:.12g}" with no unit for the measured amount.'
        )
    converted = own_unit or units.converted(unit)
    if converted is None:
        raise SetupError(
            f"{quoted(text.strip())} does not fit the option units, and nothing is converted."
            " Write the number in those units."
        )
    return number_node(_amount(text, number) * converted.factor), converted


def number_node(value: float) -> Node:
    """Returns the formula that is just this number."""
    if not math.isfinite(value):
        raise SetupError("this number is not finite. Look for a division by zero.")
    return Negation(Number(-value)) if value < 0 else Number(value)


def is_usual(target: str, typed_unit: str) -> bool:
    """Returns whether a name suggests that its value is in this unit.

    That is so in ``l = 2 m`` and ``m = 250 g``, but not in ``M = 2 m`` or ``a = 0.5 g``.
    """
    if typed_unit in (target, _stem(target)):
        # Nothing is a multiple of itself, but m2 may well be a multiple of m.
        return target == typed_unit and target not in ("m", "s")
    unit = released_unit(typed_unit)
    # A figure's own unit goes with the names of lengths.
    return _suggests(target, unit.base if unit else "m")


def _suggests(target: str, si_unit: str) -> bool:
    """Returns whether the name is one that is commonly given to quantities in that SI unit."""
    pattern = _USUAL_NAMES.get(si_unit)
    return pattern is not None and re.fullmatch(pattern, _stem(target)) is not None


def _stem(name: str) -> str:
    """Returns a name without its index: ``m2`` and ``m_bob`` give ``m``."""
    return re.sub(r"(?<=.)[\d_]\w*", "", name)


def _number_and_unit(text: str) -> tuple[str, str]:
    """Returns a value's leading number and the rest. Both are empty if it has no such form."""
    match = _NUMBER_AND_REST.fullmatch(text)
    if not match:
        return "", ""
    number = match[1].rstrip()
    rest = match[2]
    # In "3/s" and "3 1/s" the slash belongs to the unit.
    before_slash = re.fullmatch(r"(.*?[^ ])(?: +1)? ?/", number)
    if before_slash:
        number = before_slash[1]
        rest = f"/{rest}"
    if number[-1] in "-+*/^×·(":
        return "", ""
    return number, rest


def _amount(text: str, number: str) -> float:
    """Returns the value of the number with which a text begins."""
    # The spaces in front are kept, so that a message gives the right place in the line.
    tree = parse(text[: text.index(number) + len(number)], ())
    return float(evaluate(tree, lambda _: math.nan))


def _released_own_unit(typed_unit: str, units: BaseUnits) -> Unit | None:
    """Returns the unit if version 0.2.0 made it from the figure's own length and time."""
    if units == SI:
        return None
    length = units.length
    time = units.time
    forms = (length, time, f"{length}/{time}", f"{length}/{time}²", f"{length}³/{time}²")
    for form in (*forms, f"rad/{time}", f"°/{time}", f"/{time}"):
        if squeezed(form) == squeezed(typed_unit):
            return units.own_unit(form)
    return None


def _words(typed_unit: str) -> list[str]:
    return re.findall(r"[^\W\d²³]+", typed_unit)


def _has_only_names(typed_unit: str, names: Collection[str]) -> bool:
    """Returns whether every word of a unit is also one of the figure's names."""
    words = _words(typed_unit)
    if not words or "°" in typed_unit:
        return False
    return all(canonical(word) in names for word in words)


def _is_plainly_product(typed_unit: str, target: str, names: Collection[str]) -> bool:
    """Returns whether a released unit is meant as names, as in ``2 m g`` or in ``M = 2 m2``."""
    if typed_unit[-1].isdecimal() and typed_unit in names:
        return not is_usual(target, typed_unit)
    return " " in typed_unit and _has_only_names(typed_unit, names)


def _may_be_slip(
    unit: Unit, number: str, typed_unit: str, target: str, names: Collection[str]
) -> bool:
    """Returns whether a value that reads as a quantity is as likely to be a faulty formula.

    So many short words are units that a forgotten name or space would otherwise go unnoticed.
    """
    words = [*(read_powers(typed_unit) or ())]
    undeclared = [word for word in words if canonical(word) not in names]
    if not undeclared:
        return True
    # As in "W = 2 Mg" beside a mass M.
    if all(as_product(word, names) for word in undeclared):
        return not _suggests(target, unit.base)
    if not all(len(word) == 1 and word.isalpha() for word in undeclared):
        return False
    # As in "2 pi/T" without a T.
    if re.search("pi|π", number):
        return True
    # As in "2 m g h" without an h, which would be metres times grams times hours.
    is_familiar = unit.exponents is not None and has_usual_si_unit(unit.exponents)
    return len(undeclared) < len(words) and not is_familiar and ("g" in words or "h" in words)


def _with_hint(
    error: SetupError, typed_unit: str, names: Collection[str], is_unit: bool
) -> SetupError:
    """Returns the error of a formula, with a hint if the author may have meant a unit."""
    if _has_only_names(typed_unit, names):
        return error
    if is_unit:
        hint = f"If {quoted(typed_unit)} is meant as a unit, give the bare number in SI."
        return SetupError(*(replace(fault, text=f"{fault.text} {hint}") for fault in error.records))
    above, _, below = typed_unit.partition("/")
    bracketed = f"{above}/({below.strip()})"
    if "/" not in below and find_unit(bracketed):
        return SetupError(
            f"the unit {quoted(typed_unit)} can be read in two ways. Write {quoted(bracketed)},"
            " or put before the slash all that does not divide."
        )
    return error
