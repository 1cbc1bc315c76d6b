"""Refuses what fits the grammar, but what a physicist may have meant otherwise.

``g/2 l``, for example, is (g/2) l to the parser and g/(2 l) to many readers. The message offers a
way to write each. All positions in this file are indices into a formula's tokens.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas.namespace import find
from sphinx_pendulum._formulas.tokens import Token, mistake, two_readings, typed
from sphinx_pendulum._formulas.tree import Name, Number

_TIME = Name("t")
_NUMBERS = ("number", "fraction")
_SIGNS = ("+", "-")


def refuse_decimal_comma(tokens: Sequence[Token], at: int, *, may_separate: bool) -> None:
    """Raises ``SetupError`` if the comma at that index stands between digits, as in ``0,5``.

    ``may_separate`` says whether a comma there could also separate two arguments.
    """
    excerpt = tokens[at - 1 : at + 2]
    left, _, right = excerpt
    if not (left.kind == right.kind == "number" and left.text.isdigit()):
        return
    if "." in right.text or " " in typed(excerpt):
        return
    with_point = f"{left.text}.{right.text}"
    as_decimal = (with_point, "for a decimal number")
    if may_separate:
        raise two_readings(excerpt, (f"{left.text}, {right.text}", "for two arguments"), as_decimal)
    if len(right.text) == 3 and right.text.isdigit() and left.text[0] != "0":
        raise two_readings(excerpt, (left.text + right.text, "for thousands"), as_decimal)
    raise mistake(excerpt, "has a decimal comma.", f"In a formula, write {quoted(with_point)}.")


def refuse_ambiguity(
    tokens: Sequence[Token], factor_ends: Mapping[int, int], names: Collection[str]
) -> None:
    """Raises ``SetupError`` for the first piece of a parsed formula that has two readings.

    ``factor_ends`` gives the index after each factor, by the index of the factor's first token.
    """
    formula = _ParsedFormula(tokens, factor_ends, names)
    checks_by_kind = {
        "/": [formula.check_divisor],
        "^": [formula.check_declared_e, formula.check_exponent],
        "√": [formula.check_root],
        "[": [formula.check_square_bracket],
        "name": [formula.check_primed_time, formula.check_argument],
        "number": [formula.check_number_after_factor, formula.check_power_of_ten],
        "fraction": [formula.check_number_after_factor],
    }
    for at, token in enumerate(tokens):
        for check in checks_by_kind.get(token.kind, ()):
            check(at)


@dataclass(frozen=True)
class _ParsedFormula:
    """A formula that fits the grammar. Each check takes the index of the token that it is about."""

    tokens: Sequence[Token]
    factor_ends: Mapping[int, int]
    names: Collection[str]

    def text(self, first: int, end: int) -> str:
        """Returns those tokens as they were typed."""
        return typed(self.tokens[first:end])

    def touches(self, at: int) -> bool:
        """Returns whether no space comes before that token."""
        return self.tokens[at - 1].end == self.tokens[at].start

    def follows_factor(self, at: int) -> bool:
        """Returns whether a factor ends just before that token."""
        return at in self.factor_ends.values()

    def start_of_factor(self, end: int) -> int:
        """Returns the start of the longest factor that ends there."""
        return min(first for first, after in self.factor_ends.items() if after == end)

    def end_of_run(self, at: int) -> int:
        """Returns the end of the factors that stand side by side from there on."""
        while at in self.factor_ends:
            at = self.factor_ends[at]
        return at

    def end_with_divisor(self, at: int) -> int:
        """Returns the end of such a run of factors, or of the run that it is divided by."""
        end = self.end_of_run(at)
        return self.end_of_run(end + 1) if self.tokens[end].kind == "/" else end

    def check_divisor(self, at: int) -> None:
        """Refuses ``g/2 l``, ``1/2pi`` and ``1/2°``, but not ``1/2 m`` or ``g/l sin(x)``."""
        first = self.start_of_factor(at)
        after_divisor = self.factor_ends[at + 1]
        dividend = self.text(first, at)
        divisor = self.text(at + 1, after_divisor)
        quotient = self.tokens[first:after_divisor]
        kinds = [token.kind for token in quotient if token.kind not in _SIGNS]
        if kinds == ["number", "/", "number", "°"]:
            raise two_readings(
                quotient,
                (f"{dividend}°/{divisor[:-1]}", "for a part of an angle"),
                (f"{dividend}/({divisor})", "to divide by an angle"),
            )
        is_coefficient = (
            kinds == ["number", "/", "number"]
            and after_divisor == at + 2
            and self.tokens[first - 1].kind != "/"
            and not self.touches(after_divisor)
        )
        is_before_call = (
            self.tokens[after_divisor].kind == "function"
            and self.tokens[at + 1].kind != "function"
            and not self.touches(after_divisor)
        )
        end = self.end_of_run(after_divisor)
        if end > after_divisor and not is_coefficient and not is_before_call:
            rest = self.text(after_divisor, end)
            raise two_readings(
                self.tokens[first:end],
                (f"({dividend}/{divisor}) {rest}", f"to multiply by {quoted(rest)}"),
                (f"{dividend}/({divisor} {rest})", "to divide by it"),
            )

    def check_declared_e(self, at: int) -> None:
        """Refuses ``e^(-t)`` beside an eccentricity or an energy called e, but not ``1 - e^2``."""
        if self.tokens[at - 1].node != Name("e"):
            return
        end = self.factor_ends[at + 1]
        if any(token.node == _TIME for token in self.tokens[at:end]):
            power = self.text(at + 1, end)
            bracketed = power if self.tokens[at + 1].kind == "(" else f"({power})"
            raise two_readings(
                self.tokens[at - 1 : end],
                (f"exp{bracketed}", "for Euler's number"),
                (f"(e)^{power}", "for your own e"),
            )

    def check_exponent(self, at: int) -> None:
        """Refuses ``e^-t/2``, ``e^-k t``, ``x^2y`` and ``x^1/2``.

        It accepts ``v^2/2`` and ``e^-t cos(t)``.
        """
        if self.tokens[at - 1].kind == "function" or not self.may_exponent_go_on(at):
            return
        after_power = self.factor_ends[at + 1]
        first = max(start for start, end in self.factor_ends.items() if start < at < end)
        end = self.end_with_divisor(after_power)
        base = self.text(first, at + 1)
        power = self.text(at + 1, after_power)
        gap = "" if self.tokens[after_power].kind == "/" else " "
        rest = gap + self.text(after_power, end)
        raise two_readings(
            self.tokens[first:end],
            (f"{base}({power}{rest})", "for the long exponent"),
            (f"{base}({power}){rest}", "for the short one"),
        )

    def may_exponent_go_on(self, at: int) -> bool:
        """Returns whether what follows the exponent of that ``^`` may be meant as part of it."""
        is_signed = self.tokens[at + 1].kind in _SIGNS
        head = self.tokens[at + 2] if is_signed else self.tokens[at + 1]
        if head.kind in ("(", "["):
            return False
        is_numeric = head.kind in _NUMBERS
        base_kind = self.tokens[at - 1].kind
        # Exponents like these are products and quotients more often than not.
        is_exponential = base_kind == "e" or (
            not is_numeric and (is_signed or base_kind == "number")
        )
        after_power = self.factor_ends[at + 1]
        next_kind = self.tokens[after_power].kind
        if next_kind == "/":
            return is_exponential or head.node == Number(1.0)
        if after_power not in self.factor_ends:
            return False
        if self.touches(after_power):
            return is_exponential or not is_numeric or next_kind in ("name", "pi")
        return is_exponential and next_kind != "function"

    def check_root(self, at: int) -> None:
        """Refuses ``√2 g h``, ``√g/l`` and ``√x^2``, but not ``√3/2``. A typed root has no bar."""
        head = self.tokens[at + 1]
        if not head.node:
            return
        after_head = at + 2
        start = max(first for first in self.factor_ends if first <= at)
        end = self.end_with_divisor(self.factor_ends[start])
        if end == after_head or (head.kind == "number" and self.tokens[after_head].kind == "/"):
            return
        radicand = self.text(at + 1, end)
        raise two_readings(
            self.tokens[at:end],
            (f"√({radicand})", "for the root of it all"),
            (f"√({head.text}){radicand.removeprefix(head.text)}", "for the short root"),
        )

    def check_primed_time(self, at: int) -> None:
        """Refuses ``t'``, which is more likely another frame's time than the number 1."""
        name = self.tokens[at].node
        if isinstance(name, Name) and name.name == "t" and name.primes:
            raise mistake(
                [self.tokens[at]],
                "is the rate of the time.",
                "Leave it out, or give another time its own name.",
            )

    def check_argument(self, at: int) -> None:
        """Refuses ``x(t)``, ``x(0)`` and ``x(t - 1)``, but not ``k(x - l)`` or ``w (t - 1)``."""
        name = self.tokens[at]
        if name.node == _TIME or self.tokens[at + 1].kind != "(":
            return
        first, second = self.tokens[at + 2 : at + 4]
        holds_one_token = second.kind == ")"
        if self.touches(at + 1):
            looks_like_call = holds_one_token or _TIME in (first.node, second.node)
        else:
            looks_like_call = holds_one_token and first.node in (_TIME, Number(0.0))
        if looks_like_call:
            end = self.factor_ends[at + 1]
            factor = first.text if end == at + 4 else self.text(at + 1, end)
            raise two_readings(
                self.tokens[at:end],
                (f"{name.text} * {factor}", "for a product"),
                (name.text, "alone for its present value, as a name takes no argument"),
            )

    def check_square_bracket(self, at: int) -> None:
        """Refuses ``x[0]`` and ``2 [m]``."""
        if self.tokens[at + 2].kind == "]" and self.follows_factor(at):
            raise mistake(
                self.tokens[at : at + 3],
                "looks like an index or a unit, and formulas have neither.",
                f"Leave it out, or write {quoted('* ' + self.tokens[at + 1].text)} for a product.",
            )

    def check_number_after_factor(self, at: int) -> None:
        """Refuses ``1 000``, ``1½``, ``(x)2``, ``theta 1`` and ``3 x 10^8``.

        It accepts ``2 pi 50 t``.
        """
        if not self.follows_factor(at):
            return
        before, number = self.tokens[at - 1 : at + 1]
        if before.kind in (*_NUMBERS, "°"):
            raise mistake(
                [before, number],
                "is two numbers in a row.",
                'Put "*" or "+" between them, or write one number with no spaces and at most one'
                " point.",
            )
        if self.touches(at):
            first = self.start_of_factor(at)
            left = self.text(first, at)
            raise two_readings(
                self.tokens[first : at + 1],
                (f"{left} * {number.text}", "for a product"),
                (f"{left}^{number.text}", "for a power"),
            )
        if before.kind == "name" and find(before.text + number.text, self.names):
            raise two_readings(
                [before, number],
                (f"{before.text} * {number.text}", "for a product"),
                (before.text + number.text, "for the one name"),
            )
        if before.text == "x" and self.tokens[at - 2].kind == "number":
            end = self.factor_ends[at]
            left = self.tokens[at - 2].text
            right = self.text(at, end)
            raise two_readings(
                self.tokens[at - 2 : end],
                (f"{left} * {right}", "if x is a times sign"),
                (f"{left} x * {right}", "if it is the variable"),
            )

    def check_power_of_ten(self, at: int) -> None:
        """Refuses ``2E1`` beside an energy called E1."""
        match = re.fullmatch(r"(.+)([eE])([0-9]+)", self.tokens[at].text)
        if not match:
            return
        mantissa, letter, power = match.groups()
        if letter + power in self.names:
            raise two_readings(
                [self.tokens[at]],
                (f"{mantissa} {letter}{power}", "for a product"),
                (f"{mantissa}{letter}+{power}", "for a power of ten"),
            )
