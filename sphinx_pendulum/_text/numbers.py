"""Numbers in prose: a decimal point and no thousands separator, in every language."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LEAST_ERROR = 1e-7
"""The smallest relative error that is stated. The runs of a fit are no more exact."""


def number(value: float, digits: int = 6, *, down: bool = False) -> str:
    """``down`` rounds towards zero, so that a reliable time is never overstated."""
    context = Context(prec=digits, rounding=ROUND_DOWN if down else ROUND_HALF_EVEN)
    rounded = context.create_decimal(repr(float(value) + 0.0)).normalize()
    power = rounded.adjusted()
    if -4 < power < 7:
        text = f"{rounded:f}"
    else:
        text = f"{rounded.scaleb(-power):f}\u00a0×\u00a0{power_of_ten(power)}"
    return text.replace("-", "−")


def power_of_ten(power: int) -> str:
    return "10" + str(power).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def quantity(value: float, unit: str, digits: int = 6, *, down: bool = False) -> str:
    space = "" if unit[:1] in "°×" else "\u00a0"
    return f"{number(value, digits, down=down)}{space}{unit}"


def degrees(radians: float, digits: int = 6) -> str:
    return quantity(math.degrees(radians), "°", digits)


def equals(symbol: str, value: str) -> str:
    return f"{symbol}\u00a0=\u00a0{value}"


def instant(seconds: float) -> str:
    """A time in the run, never coarser than the player's clock, which shows tenths."""
    return quantity(seconds, "s", 4 if seconds >= 100 else 3)


@dataclass(frozen=True)
class Value:
    """A number that the role prints as ``text``, and that the JSON holds in SI and radians."""

    si: float | Sequence[float] | None
    text: str


def value(si: float | Sequence[float], unit: str, digits: int = 6) -> Value:
    """Each number of a list has the unit, since "5, 6 m" reads as one with a decimal comma."""
    amounts = si if isinstance(si, Sequence) else [si]
    shown = map(math.degrees, amounts) if unit.startswith("°") else amounts
    return Value(si, ", ".join(quantity(amount, unit, digits) for amount in shown))


def with_error(amount: float, error: float, unit: str) -> tuple[str, str, str]:
    """The value, its error to two digits, and both together. They end at the same decimal."""
    size = max(abs(amount), error) or 1
    error = float(f"{max(error, _LEAST_ERROR * size):.2g}")
    power = math.floor(math.log10(size))
    power = 0 if (-3 if error < 1e-5 else -4) < power < 7 else power
    decimals = 1 - math.floor(math.log10(error)) + power
    first, second = (
        f"{round(one / 10**power, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", "−")
        for one in (amount, error)
    )
    end = f"\u00a0×\u00a0{power_of_ten(power)}" * bool(power) + quantity(0, unit)[1:] * bool(unit)
    both = f"{first}\u00a0±\u00a0{second}"
    return first + end, second + end, f"({both}){end}" if end else both
