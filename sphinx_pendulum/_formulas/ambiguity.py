"""Refuses what fits the grammar, but what a physicist may have meant otherwise."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas.names import find
from sphinx_pendulum._formulas.tokens import Token, mistake, two_readings, typed
from sphinx_pendulum._formulas.tree import Name, Number

_TIME = Name("t")
_NUMBERS = ("number", "fraction")


def refuse_decimal_comma(tokens: Sequence[Token], at: int, *, may_separate: bool) -> None:
    """Raises if the comma at this index stands between digits, as in ``0,5``."""
    piece = left, _, right = tokens[at - 1 : at + 2]
    if not (left.kind == right.kind == "number" and left.text.isdigit()):
        return
    if "." in right.text or " " in typed(piece):
        return
    decimal = (f"{left.text}.{right.text}", "for a decimal number")
    if may_separate:
        raise two_readings(piece, (f"{left.text}, {right.text}", "for two arguments"), decimal)
    if len(right.text) == 3 and right.text.isdigit() and left.text[0] != "0":
        raise two_readings(piece, (left.text + right.text, "for thousands"), decimal)
    raise mistake(piece, f"has a decimal comma. In a formula, write {quoted(decimal[0])}.")


def refuse_ambiguity(
    tokens: Sequence[Token], factors: Mapping[int, int], names: Collection[str]
) -> None:
    """``factors`` leads from the index of each factor's first token to the index after its last."""
    formula = _Formula(tokens, factors, names)
    checks = {
        "/": [formula.divisor],
        "^": [formula.declared_e, formula.exponent],
        "√": [formula.root],
        "[": [formula.square_bracket],
        "name": [formula.primed_time, formula.argument],
        "number": [formula.late_number, formula.power_of_ten],
        "fraction": [formula.late_number],
    }
    for at, token in enumerate(tokens):
        for check in checks.get(token.kind, ()):
            check(at)


@dataclass(frozen=True)
class _Formula:
    """A formula that has parsed. Each check takes the index of a token."""

    tokens: Sequence[Token]
    factors: Mapping[int, int]
    names: Collection[str]

    def text(self, first: int, end: int) -> str:
        return typed(self.tokens[first:end])

    def kinds(self, first: int, end: int) -> list[str]:
        return [token.kind for token in self.tokens[first:end]]

    def touches(self, at: int) -> bool:
        """Whether no space comes before this token."""
        return self.tokens[at - 1].end == self.tokens[at].start

    def start_of_factor(self, end: int) -> int:
        return min(first for first, after in self.factors.items() if after == end)

    def end_of_run(self, at: int) -> int:
        """The end of the factors that stand side by side from here on."""
        while at in self.factors:
            at = self.factors[at]
        return at

    def end_with_divisor(self, at: int) -> int:
        end = self.end_of_run(at)
        return self.end_of_run(end + 1) if self.tokens[end].kind == "/" else end

    def divisor(self, at: int) -> None:
        """``g/2 l``, ``1/2pi`` and ``1/2°``, but not the coefficient in ``1/2 m``."""
        first = self.start_of_factor(at)
        after = self.factors[at + 1]
        end = self.end_of_run(after)
        above, below = self.text(first, at), self.text(at + 1, after)
        kinds = [kind for kind in self.kinds(first, after) if kind not in ("+", "-")]
        if kinds == ["number", "/", "number", "°"]:
            raise two_readings(
                self.tokens[first:after],
                (f"{above}°/{below[:-1]}", "for a part of an angle"),
                (f"{above}/({below})", "to divide by an angle"),
            )
        coefficient = (
            kinds == ["number", "/", "number"]
            and after == at + 2
            and self.tokens[first - 1].kind != "/"
            and not self.touches(after)
        )
        if end > after and not coefficient:
            rest = self.text(after, end)
            raise two_readings(
                self.tokens[first:end],
                (f"({above}/{below}) {rest}", f"to multiply by {quoted(rest)}"),
                (f"{above}/({below} {rest})", "to divide by it"),
            )

    def declared_e(self, at: int) -> None:
        """``e^(-t)`` beside an eccentricity or an energy called e, but not ``1 - e^2``."""
        if self.tokens[at - 1].node != Name("e"):
            return
        end = self.factors[at + 1]
        if any(token.node == _TIME for token in self.tokens[at:end]):
            power = self.text(at + 1, end)
            bracketed = power if self.kinds(at + 1, end)[0] == "(" else f"({power})"
            raise two_readings(
                self.tokens[at - 1 : end],
                (f"exp{bracketed}", "for Euler's number"),
                (f"(e)^{power}", "for your own e"),
            )

    def exponent(self, at: int) -> None:
        """``e^-t/2``, ``e^-k t``, ``x^2y`` and ``x^1/2``, but not ``v^2/2`` or ``e^-t cos(t)``."""
        if self.tokens[at - 1].kind == "function":
            return
        after = self.factors[at + 1]
        signed = self.tokens[at + 1].kind in ("+", "-")
        head, following = self.tokens[at + 1 + signed], self.tokens[after].kind
        if head.kind in ("(", "["):
            return
        numeric = head.kind in _NUMBERS
        # Exponents like these are products and quotients more often than not.
        base_kind = self.tokens[at - 1].kind
        exponential = base_kind == "e" or (not numeric and (signed or base_kind == "number"))
        if following == "/":
            unclear = exponential or head.node == Number(1.0)
        elif after not in self.factors:
            unclear = False
        elif self.touches(after):
            unclear = exponential or not numeric or following in ("name", "pi")
        else:
            unclear = exponential and following != "function"
        if unclear:
            first = max(start for start, end in self.factors.items() if start < at < end)
            end = self.end_with_divisor(after)
            base, power = self.text(first, at + 1), self.text(at + 1, after)
            rest = ("" if following == "/" else " ") + self.text(after, end)
            raise two_readings(
                self.tokens[first:end],
                (f"{base}({power}{rest})", "for the long exponent"),
                (f"{base}({power}){rest}", "for the short one"),
            )

    def root(self, at: int) -> None:
        """``√2 g h``, ``√g/l`` and ``√x^2``, but not ``√3/2``. Typed text has no bar."""
        head, after = self.tokens[at + 1], at + 2
        if not head.node:
            return
        whole = next(self.factors[first] for first in range(at, -1, -1) if first in self.factors)
        end = self.end_with_divisor(whole)
        if end == after or (head.kind == "number" and self.tokens[after].kind == "/"):
            return
        raise two_readings(
            self.tokens[at:end],
            (f"√({self.text(at + 1, end)})", "for the root of it all"),
            (f"√({head.text}){self.text(at + 1, end)[len(head.text) :]}", "for the short root"),
        )

    def primed_time(self, at: int) -> None:
        name = self.tokens[at].node
        if isinstance(name, Name) and name.name == "t" and name.primes:
            raise mistake(
                [self.tokens[at]],
                "is the rate of the time. Leave it out, or give another time its own name.",
            )

    def argument(self, at: int) -> None:
        """``x(t)``, ``x(0)`` and ``x(t - 1)``, but not ``k(x - l)`` or ``omega (t - 1)``."""
        name = self.tokens[at]
        if name.node == _TIME or self.tokens[at + 1].kind != "(":
            return
        first, second = self.tokens[at + 2 : at + 4]
        lone = second.kind == ")"
        if self.touches(at + 1):
            unclear = lone or _TIME in (first.node, second.node)
        else:
            unclear = lone and first.node in (_TIME, Number(0.0))
        if unclear:
            end = self.factors[at + 1]
            factor = first.text if end == at + 4 else self.text(at + 1, end)
            raise two_readings(
                self.tokens[at:end],
                (f"{name.text} * {factor}", "for a product"),
                (name.text, "alone for its present value, as a name takes no argument"),
            )

    def square_bracket(self, at: int) -> None:
        """``x[0]`` and ``2 [m]``."""
        if self.tokens[at + 2].kind == "]" and at in self.factors.values():
            raise mistake(
                self.tokens[at : at + 3],
                "looks like an index or a unit, and formulas have neither. Leave it out, or write"
                f" {quoted('* ' + self.tokens[at + 1].text)} for a product.",
            )

    def late_number(self, at: int) -> None:
        """``1 000``, ``1½``, ``(x)2``, ``theta 1`` and ``3 x 10^8``, but not ``2 pi 50 t``."""
        if at not in self.factors.values():
            return
        before, number = self.tokens[at - 1 : at + 1]
        if before.kind in (*_NUMBERS, "°"):
            raise mistake(
                [before, number],
                'is two numbers in a row. Put "*" or "+" between them, or write one number'
                " with no spaces and at most one point.",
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
            end = self.factors[at]
            left, right = self.tokens[at - 2].text, self.text(at, end)
            raise two_readings(
                self.tokens[at - 2 : end],
                (f"{left} * {right}", "if x is a times sign"),
                (f"{left} x * {right}", "if it is the variable"),
            )

    def power_of_ten(self, at: int) -> None:
        """``2E1`` beside an energy called E1."""
        match = re.fullmatch(r"(.+)([eE])([0-9]+)", self.tokens[at].text)
        if match and match[2] + match[3] in self.names:
            raise two_readings(
                [self.tokens[at]],
                (match.expand(r"\1 \2\3"), "for a product"),
                (match.expand(r"\1\2+\3"), "for a power of ten"),
            )
