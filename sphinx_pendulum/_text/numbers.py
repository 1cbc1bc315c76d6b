"""Writes numbers in prose, with a decimal point and no thousands separator in every language."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context

from sphinx_pendulum._units.readable import ShownUnit, readable_unit
from sphinx_pendulum._units.time_scale import LONGEST_USUAL, is_usual_duration

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NO_BREAK_SPACE = "\u00a0"

_PLAIN_POWERS = range(-3, 7)
"""The orders of magnitude that are written without a power of ten."""

_LEAST_ERROR = 1e-7
"""The smallest relative error that is stated. The runs of a fit are no more exact."""


def number(
    value: float, digits: int = 6, *, down: bool = False, most_plain_power: int = _PLAIN_POWERS[-1]
) -> str:
    """Returns the value to at most that many significant digits.

    ``down`` rounds towards zero, so that a reliable time is never overstated. A number of a
    higher order of magnitude than ``most_plain_power`` is written with a power of ten.
    """
    context = Context(prec=digits, rounding=ROUND_DOWN if down else ROUND_HALF_EVEN)
    # Adding zero turns −0 into 0.
    rounded = context.create_decimal(repr(float(value) + 0.0)).normalize()
    power = rounded.adjusted()
    if _PLAIN_POWERS[0] <= power <= most_plain_power:
        text = f"{rounded:f}"
    else:
        text = f"{rounded.scaleb(-power):f}{_times_power_of_ten(power)}"
    return text.replace("-", "−")


def power_of_ten(power: int) -> str:
    """Returns a text such as 10⁻³."""
    return "10" + str(power).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    """Returns the index in lowered digits, such as ₁₂."""
    return str(index).translate(_SUBSCRIPTS)


def quantity(value: float, unit: str, digits: int = 6, *, down: bool = False) -> str:
    """Returns the ``number`` with its unit or a more readable one, such as "30°" or "20 μs"."""
    shown = readable_unit(value, unit)
    # Zeros in place of digits that were rounded away are hard to count.
    most_plain_power = min(max(digits, 4), _PLAIN_POWERS[-1])
    amount = number(_converted(value, shown), digits, down=down, most_plain_power=most_plain_power)
    return amount + _unit_suffix(shown.text)


def quantity_in(value: float, unit: str, digits: int = 6, *, down: bool = False) -> str:
    """Returns the ``number`` with exactly that unit, as an author has chosen it."""
    return number(value, digits, down=down) + _unit_suffix(unit)


def time_in_run(time: float, unit: str, duration: float) -> str:
    """Returns a time in the unit that suits the whole run, unless its own is shorter to write."""
    shown = readable_unit(duration, unit)
    like_the_run = quantity_in(_converted(time, shown), shown.text)
    by_itself = quantity(time, unit)
    is_much_shorter = len(by_itself) + 3 < len(like_the_run)
    return by_itself if is_much_shorter else like_the_run


def _converted(value: float, shown: ShownUnit) -> float:
    """Returns a value in the unit that is shown, without the rounding error of the division."""
    return value if shown.size == 1 else float(f"{value / shown.size:.14g}")


def degrees(radians: float, digits: int = 6) -> str:
    """Returns an angle in degrees, with the sign °."""
    return quantity(math.degrees(radians), "°", digits)


def equals(symbol: str, value: str) -> str:
    """Returns "symbol = value", with spaces at which no line breaks."""
    return f"{symbol}{_NO_BREAK_SPACE}={_NO_BREAK_SPACE}{value}"


def instant(seconds: float) -> str:
    """Returns a time in the run, never coarser than the player's clock, which shows tenths."""
    return quantity(seconds, "s", 4 if 100 <= seconds <= LONGEST_USUAL else 3)


@dataclass(frozen=True)
class Value:
    """A result of a run, for both the JSON file and the role ``pendulum``."""

    si: float | Sequence[float] | None
    """The number or numbers that the JSON holds, in SI and radians."""
    text: str
    """The text for the reader, in a readable unit."""
    plain_unit_text: str = ""
    """The text in the unit that the figure counts in, if that may differ."""

    def role_text(self, duration: float) -> str:
        """Returns what the role prints. For an everyday run, that keeps the unit it always had."""
        return (self.plain_unit_text or self.text) if is_usual_duration(duration) else self.text


def value(si: float | Sequence[float], unit: str, digits: int = 6) -> Value:
    """Returns the ``Value`` of one or more numbers. A unit of degrees converts from radians."""
    amounts = si if isinstance(si, Sequence) else [si]
    if unit.startswith("°"):
        amounts = [math.degrees(amount) for amount in amounts]
    # Each number has the unit, since "5, 6 m" reads as one number with a decimal comma.
    readable = ", ".join(quantity(amount, unit, digits) for amount in amounts)
    return Value(si, readable, ", ".join(quantity_in(amount, unit, digits) for amount in amounts))


def with_error(amount: float, error: float, unit: str) -> tuple[str, str, str]:
    """Returns the amount, its error to two digits, and "(amount ± error)", each with the unit.

    The two numbers end at the same decimal place, and share any power of ten.
    """
    size = max(abs(amount), error) or 1
    error = float(f"{max(error, _LEAST_ERROR * size):.2g}")
    power = math.floor(math.log10(size))
    has_too_many_zeros = power == _PLAIN_POWERS[0] and error < 1e-5
    if power in _PLAIN_POWERS and not has_too_many_zeros:
        power = 0
    decimals = 1 - math.floor(math.log10(error)) + power
    amount_text = _fixed_point(amount / 10**power, decimals)
    error_text = _fixed_point(error / 10**power, decimals)

    suffix = _unit_suffix(unit)
    if power:
        suffix = _times_power_of_ten(power) + suffix
    both = f"{amount_text}{_NO_BREAK_SPACE}±{_NO_BREAK_SPACE}{error_text}"
    if suffix:
        both = f"({both}){suffix}"
    return amount_text + suffix, error_text + suffix, both


def _fixed_point(amount: float, decimals: int) -> str:
    """Returns the amount to that many decimals. Negative ones round to tens, hundreds and so on."""
    rounded = round(amount, decimals) + 0.0
    return f"{rounded:.{max(decimals, 0)}f}".replace("-", "−")


def _times_power_of_ten(power: int) -> str:
    return f"{_NO_BREAK_SPACE}×{_NO_BREAK_SPACE}{power_of_ten(power)}"


def _unit_suffix(unit: str) -> str:
    """Returns the unit as it follows a number: after a space, unless it begins with ° or ×."""
    if not unit or unit.startswith(("°", "×")):
        return unit
    return _NO_BREAK_SPACE + unit
