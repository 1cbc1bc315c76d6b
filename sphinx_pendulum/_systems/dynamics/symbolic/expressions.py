"""Builds SymPy's expressions from our trees, with symbols whose names are our own.

SymPy simplifies as it builds, and with large numbers that has no bound: 9^9^9 would never end. So
all but sums, products, sines, cosines and modest powers are functions of which it knows only the
derivative.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise
from typing import Any

import sympy

from sphinx_pendulum._formulas.evaluate import OPERATORS, evaluate
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
)
from sphinx_pendulum._systems.dynamics.language.law import Law

Expr = Any
_EXACT_UP_TO = 10**6
_HALF = sympy.Rational(1, 2)
_PARTIALS: dict[str, Callable[..., Sequence[Expr]]] = {
    "tan": lambda x: [sympy.cos(x) ** -2],
    "asin": lambda x: [power(1 - x * x, -_HALF)],
    "acos": lambda x: [-power(1 - x * x, -_HALF)],
    "atan": lambda x: [1 / (1 + x * x)],
    "atan2": lambda y, x: [x / (x * x + y * y), -y / (x * x + y * y)],
    "sinh": lambda x: [call("cosh", x)],
    "cosh": lambda x: [call("sinh", x)],
    "tanh": lambda x: [1 - call("tanh", x) ** 2],
    "exp": lambda x: [call("exp", x)],
    "ln": lambda x: [1 / x],
    "abs": lambda x: [call("sign", x)],
    "^": lambda a, b: [b * power(a, b - 1), power(a, b) * call("ln", a)],
}


@cache
def _opaque(operation: str) -> Any:
    def derivative(self: Expr, symbol: Expr) -> Expr:
        rates = [operand.diff(symbol) for operand in self.args]
        if operation == "if":
            return call("if", self.args[0], *rates[1:])
        if operation in ("min", "max"):
            return call("if", call("<" if operation == "min" else ">", *self.args), *rates)
        partials = _PARTIALS[operation](*self.args) if operation in _PARTIALS else ()
        return sympy.Add(*(a * b for a, b in zip(partials, rates, strict=False) if b != 0))

    members = {"operation": operation, "_eval_derivative": derivative}
    return type(sympy.Function)(f"opaque {operation}", (sympy.Function,), members)


def number(value: float) -> Expr:
    """Exact if it is short, so that 0.3 cos² + 0.3 sin² comes to 0.3."""
    if not math.isfinite(value):
        return sympy.nan
    exact = Fraction(repr(value))
    is_short = max(abs(exact.numerator), exact.denominator) <= _EXACT_UP_TO
    return sympy.Rational(*exact.as_integer_ratio()) if is_short else sympy.Float(value)


def as_float(expr: Expr) -> float:
    try:
        return float(expr)
    except (TypeError, OverflowError):
        return math.nan


def call(operation: str, *operands: Expr) -> Expr:
    if operation == "if" and operands[1] == operands[2]:
        return operands[1]
    is_round_angle = (operands[0] / sympy.pi).is_Rational if operands[0].is_number else True
    if operation in ("sin", "cos") and is_round_angle:
        return getattr(sympy, operation)(operands[0])
    if not all(operand.is_number for operand in operands):
        return _opaque(operation)(*operands)
    leaves = tuple(Name(str(place)) for place in range(len(operands)))
    tree: Node = Call(operation, leaves)
    if operation in OPERATORS:
        tree = Operation(("^",), leaves) if operation == "^" else Comparison((operation,), leaves)
    return number(float(evaluate(tree, lambda leaf: as_float(operands[int(leaf.name)]))))


def power(base: Expr, exponent: Expr) -> Expr:
    if not (exponent.is_Rational and abs(exponent.p) <= 12 and exponent.q <= 4):
        return call("^", base, exponent)
    factor, factors = base.as_coeff_Mul()[0], base.as_powers_dict()
    is_modest = factor.is_Rational and max(abs(factor.p), factor.q) <= _EXACT_UP_TO
    is_modest = is_modest and all(one.is_Rational and abs(one) <= 24 for one in factors.values())
    is_real = not base.is_number or exponent.is_Integer or as_float(base) > 0
    return base**exponent if is_modest and is_real else call("^", base, exponent)


class Expressions:
    """Those of one law."""

    def __init__(self, law: Law) -> None:
        self.law = law
        self.names: dict[Expr, Name] = {}
        """What each symbol stands for."""
        self._of_name: dict[Name, Expr] = {}
        self.time = self.of(Name("t"))

    def of(self, node: Node) -> Expr:
        match node:
            case Number(value):
                return number(value)
            case Pi():
                return sympy.pi
            case Name():
                if node not in self._of_name:
                    self._of_name[node] = self._named(node)
                return self._of_name[node]
            case Negation(operand):
                return -self.of(operand)
        operands = [*map(self.of, node.operands)]
        if isinstance(node, Comparison):
            pairs = zip(node.operators, pairwise(operands), strict=True)
            return sympy.Mul(*(call(sign, *pair) for sign, pair in pairs))
        if isinstance(node, Call):
            if node.function in ("min", "max"):
                return reduce(lambda a, b: call(node.function, a, b), operands)
            if node.function == "sqrt":
                return power(operands[0], _HALF)
            return call(node.function.replace("log", "ln"), *operands)
        if node.operators == ("^",):
            return power(*operands)
        signed = [*zip(["", *node.operators], operands, strict=True)]
        if node.operators[0] in ("+", "-"):
            return sympy.Add(*(-one if sign == "-" else one for sign, one in signed))
        return sympy.Mul(*(1 / one if sign == "/" else one for sign, one in signed))

    def rate(self, expr: Expr) -> Expr:
        """The total derivative by time."""
        terms = []
        for symbol in sorted(expr.free_symbols, key=str):
            name = self.names[symbol]
            if name.name in self.law.coordinates:
                terms.append(expr.diff(symbol) * self.of(Name(name.name, name.primes + 1)))
        return sympy.Add(*terms, expr.diff(self.time))

    def coordinates(self, primes: int) -> list[Expr]:
        return [self.of(Name(name, primes)) for name in self.law.coordinates]

    def _named(self, name: Name) -> Expr:
        if name.name not in self.law.definitions:
            self.names[symbol := sympy.Symbol(f"s{len(self.names):03}")] = name
            return symbol
        if name.primes:
            return self.rate(self.of(Name(name.name, name.primes - 1)))
        return self.of(self.law.definitions[name.name].tree)
