"""Converts our trees to SymPy's expressions, with symbols whose names are our own.

SymPy simplifies as it builds, and with large numbers that has no bound: 9^9^9 would never end. So
all but sums, products, sines, cosines and modest powers are opaque functions, which it leaves
alone.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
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
"""An expression of SymPy's, which has no type annotations."""

_EXACT_UP_TO = 10**6
"""The largest numerator or denominator of a number that is kept as an exact fraction."""
_HALF = sympy.Rational(1, 2)
_PARTIAL_DERIVATIVES: dict[str, Callable[..., Sequence[Expr]]] = {
    "sin": lambda x: [sympy.cos(x)],
    "cos": lambda x: [-sympy.sin(x)],
    "tan": lambda x: [sympy.cos(x) ** -2],
    "asin": lambda x: [_power(1 - x * x, -_HALF)],
    "acos": lambda x: [-_power(1 - x * x, -_HALF)],
    "atan": lambda x: [1 / (1 + x * x)],
    "atan2": lambda y, x: [x / (x * x + y * y), -y / (x * x + y * y)],
    "sinh": lambda x: [_call("cosh", x)],
    "cosh": lambda x: [_call("sinh", x)],
    "tanh": lambda x: [1 - _call("tanh", x) ** 2],
    "exp": lambda x: [_call("exp", x)],
    "ln": lambda x: [1 / x],
    "abs": lambda x: [_call("sign", x)],
    "mod": lambda a, b: [1, (_call("mod", a, b) - a) / b],
    "^": lambda a, b: [b * _power(a, b - 1), _power(a, b) * _call("ln", a)],
}
"""The derivative of each function by each of its operands."""


class Expressions:
    """Converts a law's formulas to SymPy expressions, with its definitions written out."""

    def __init__(self, law: Law) -> None:
        self.law = law
        self.names: dict[Expr, Name] = {}
        """What each symbol stands for."""
        self._converted_names: dict[Name, Expr] = {}
        self.time = self.convert(Name("t"))
        """The symbol of the time."""

    def convert(self, node: Node) -> Expr:
        """Returns the expression of a formula."""
        match node:
            case Number(value):
                return as_number(value)
            case Pi():
                return sympy.pi
            case Name():
                if node not in self._converted_names:
                    self._converted_names[node] = self._convert_name(node)
                return self._converted_names[node]
            case Negation(operand):
                return -self.convert(operand)
        operands = [self.convert(operand) for operand in node.operands]
        if isinstance(node, Comparison):
            pairs = zip(node.operators, pairwise(operands), strict=True)
            return sympy.Mul(*(_call(operator, *pair) for operator, pair in pairs))
        if isinstance(node, Call):
            return _function(node.function, operands)
        return _arithmetic(node.operators, operands)

    def _convert_name(self, name: Name) -> Expr:
        if name.name not in self.law.definitions:
            symbol = sympy.Symbol(f"s{len(self.names):03}")
            self.names[symbol] = name
            return symbol
        if name.primes:
            return self.time_derivative(self.convert(Name(name.name, name.primes - 1)))
        return self.convert(self.law.definitions[name.name].tree)

    def time_derivative(self, expr: Expr) -> Expr:
        """Returns the total derivative by time, df/dt = Σ q′ ∂f/∂q + Σ q″ ∂f/∂q′ + ∂f/∂t."""
        terms = []
        for symbol in sorted(expr.free_symbols, key=lambda symbol: symbol.name):
            name = self.names[symbol]
            if name.name in self.law.coordinates:
                terms.append(
                    derivative(expr, symbol) * self.convert(Name(name.name, name.primes + 1))
                )
        return sympy.Add(*terms, derivative(expr, self.time))

    def coordinates(self, primes: int) -> list[Expr]:
        """Returns the symbols of the coordinates, or of one of their derivatives."""
        return [self.convert(Name(name, primes)) for name in self.law.coordinates]


@lru_cache(4096)
def derivative(expr: Expr, symbol: Expr) -> Expr:
    """Returns the partial derivative of an expression.

    SymPy's own ``diff`` gives the same, but spends most of its time on trying to prove that each
    intermediate result is 0.
    """
    if not expr.args:
        return sympy.S.One if expr == symbol else sympy.S.Zero
    operands = expr.args
    inner = [derivative(operand, symbol) for operand in operands]
    varying = [index for index, rate in enumerate(inner) if rate != 0]
    if not varying:
        return sympy.S.Zero
    if expr.is_Add:
        return sympy.Add(*inner)
    if expr.is_Mul:
        return sympy.Add(*(sympy.Mul(*operands[:i], inner[i], *operands[i + 1 :]) for i in varying))
    if expr.is_Pow:
        # The exponent is a fraction, since any other power is opaque.
        return sympy.Mul(expr.exp, expr.base ** (expr.exp - 1), inner[0])
    operation = operation_of(expr)
    if operation == "if":
        return _call("if", operands[0], *inner[1:])
    if operation in ("min", "max"):
        first_is_chosen = _call("<" if operation == "min" else ">", *operands)
        return _call("if", first_is_chosen, *inner)
    if operation not in _PARTIAL_DERIVATIVES:
        # A sign or a comparison is constant but for its jumps.
        return sympy.S.Zero
    outer = _PARTIAL_DERIVATIVES[operation](*operands)
    return sympy.Add(*(outer[index] * inner[index] for index in varying))


def as_number(value: float) -> Expr:
    """Returns a float as an expression: exact if it is short, so 0.3 cos² + 0.3 sin² is 0.3."""
    if not math.isfinite(value):
        return sympy.nan
    exact = Fraction(repr(value))
    is_short = max(abs(exact.numerator), exact.denominator) <= _EXACT_UP_TO
    return sympy.Rational(*exact.as_integer_ratio()) if is_short else sympy.Float(value)


def as_float(expr: Expr) -> float:
    """Returns the value of an expression, or nan if it is no real number."""
    try:
        return float(expr)
    except (TypeError, OverflowError):
        return math.nan


def operation_of(call: Expr) -> str:
    """Returns our name of the function that an expression calls, such as ``sin`` or ``<``."""
    return getattr(call, "operation", type(call).__name__)


def as_node(operation: str, operands: tuple[Node, ...]) -> Node:
    """Returns the tree that applies a function, a power or a comparison to its operands."""
    if operation == "^":
        return Operation(("^",), operands)
    if operation in OPERATORS:
        return Comparison((operation,), operands)
    return Call(operation, operands)


def _arithmetic(operators: Sequence[str], operands: Sequence[Expr]) -> Expr:
    """Returns the power, the sum or the product that has those operators between its operands."""
    if operators[0] == "^":
        return _power(*operands)
    later = list(zip(operators, operands[1:], strict=True))
    if operators[0] in ("+", "-"):
        terms = [-term if operator == "-" else term for operator, term in later]
        return sympy.Add(operands[0], *terms)
    factors = [1 / factor if operator == "/" else factor for operator, factor in later]
    return sympy.Mul(operands[0], *factors)


def _function(name: str, operands: Sequence[Expr]) -> Expr:
    """Returns the call of a function under the name that an author may type."""
    if name in ("min", "max"):
        return reduce(partial(_call, name), operands)
    if name == "sqrt":
        return _power(operands[0], _HALF)
    return _call("ln" if name == "log" else name, *operands)


def _call(operation: str, *operands: Expr) -> Expr:
    """Returns an operation on expressions. On plain numbers it is computed at once, in floats."""
    if operation == "if" and operands[1] == operands[2]:
        return operands[1]
    if operation in ("sin", "cos"):
        angle = operands[0]
        if not angle.is_number or (angle / sympy.pi).is_Rational:
            return getattr(sympy, operation)(angle)
    if not all(operand.is_number for operand in operands):
        return _opaque_function(operation)(*operands)
    values = {Name(str(index)): as_float(operand) for index, operand in enumerate(operands)}
    tree = as_node(operation, tuple(values))
    return as_number(float(evaluate(tree, lambda leaf: values[leaf])))


def _power(base: Expr, exponent: Expr) -> Expr:
    """Returns a power, which is opaque unless SymPy can work with it quickly and in reals."""
    is_simple_exponent = exponent.is_Rational and abs(exponent.p) <= 12 and exponent.q <= 4
    if is_simple_exponent and _is_modest(base):
        is_real = not base.is_number or exponent.is_Integer or as_float(base) > 0
        if is_real:
            return base**exponent
    return _call("^", base, exponent)


def _is_modest(base: Expr) -> bool:
    """Returns whether an expression's coefficient and its own exponents are small fractions."""
    coefficient, _ = base.as_coeff_Mul()
    if not coefficient.is_Rational or max(abs(coefficient.p), coefficient.q) > _EXACT_UP_TO:
        return False
    exponents = base.as_powers_dict().values()
    return all(exponent.is_Rational and abs(exponent) <= 24 for exponent in exponents)


@cache
def _opaque_function(operation: str) -> Callable[..., Expr]:
    """Returns a SymPy function that is never evaluated."""
    return type(f"opaque {operation}", (sympy.Function,), {"operation": operation})
