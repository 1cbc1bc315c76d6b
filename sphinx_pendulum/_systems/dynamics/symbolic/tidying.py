"""Tidies an expression for print, with a bounded amount of work.

SymPy's own ``simplify`` has no such bound. Here an expression is multiplied out, shortened by the
identities of sines and cosines, and collected by its rates.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping

import sympy
from sympy.simplify.fu import TR8 as products_to_sums_of_angles

from sphinx_pendulum._formulas.tree import spelled
from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, Expressions, as_float

LONGEST_SHOWN = 400
"""The most symbols and operations in a formula that is printed."""
LARGEST_DENOMINATOR = 96
"""A fraction with a larger one is printed as a decimal."""
_MOST_TERMS = 900
"""The most terms that all multiplying out for one figure may give."""
_TRIG = (sympy.sin, sympy.cos)


class TooLong(Exception):
    """A formula is too long to tidy or to print."""


class Tidier:
    """Tidies the expressions of one law, which share an allowance of work."""

    def __init__(self, expressions: Expressions, start: Mapping[str, float]) -> None:
        self._expressions = expressions
        self._start = start
        coordinates = expressions.coordinates(primes=0)
        self._rates = {*expressions.coordinates(primes=1), *expressions.coordinates(primes=2)}
        self._varying = {*coordinates, *self._rates, expressions.time}
        self._terms_left = float(_MOST_TERMS)
        self._kept_whole: dict[Expr, Expr] = {}
        """The pieces that are not multiplied out, by the symbols that stand in for them."""

    def varying_terms(self, expr: Expr) -> Expr:
        """Returns a sum without its constant terms."""
        _, varying = expr.as_independent(*self._varying, as_Add=True)
        return varying

    def tidy(self, expr: Expr) -> Expr:
        """Returns a sum of terms, each a constant times something that varies.

        Raises ``TooLong`` if that would take too much work.
        """
        if sympy.count_ops(expr) > 20 * LONGEST_SHOWN:
            raise TooLong
        terms = [self._with_stand_ins(term) for term in sympy.Add.make_args(expr)]
        by_rates = _collected(self._expand(sympy.Add(*terms)), self._rates)
        coefficients = {rates: self._shortest(factor) for rates, factor in by_rates.items()}
        # The terms that have no rate are collected by whatever else varies in them.
        without_rates = coefficients.pop(sympy.S.One, sympy.S.Zero)
        varying_pieces = {
            symbol for symbol, piece in self._kept_whole.items() if piece.has(*self._varying)
        }
        coefficients |= _collected(without_rates, self._varying | varying_pieces)
        products = [_factored(factor) * varying for varying, factor in coefficients.items()]
        return sympy.Add(*(product.xreplace(self._kept_whole) for product in products))

    def _with_stand_ins(self, expr: Expr) -> Expr:
        """Returns the expression with a symbol for each piece that is not to be multiplied out.

        A bracket such as (l + x) stays whole unless it holds a rate, a sine or a cosine. So do
        roots, divisors and functions.
        """
        if expr.is_Atom or isinstance(expr, _TRIG):
            return expr
        if expr.is_Mul or expr.is_Add or _is_whole_power(expr):
            inner = expr.func(*map(self._with_stand_ins, expr.args))
            if not expr.is_Add or inner.has(*self._rates, *_TRIG):
                return inner
            return self._stand_in_for_bracket(inner.xreplace(self._kept_whole))
        if expr.is_Pow and expr.base.is_Add and expr.base.has(*_TRIG):
            return self._tidied_power(self.tidy(expr.base), expr.exp)
        if expr.is_Pow and expr.base.is_Atom:
            return expr
        return self._stand_in(expr)

    def _tidied_power(self, base: Expr, exponent: Expr) -> Expr:
        """Returns a stand-in for a root or a divisor. √(r²) becomes ±r if its sign is known."""
        is_square = base.is_Pow and base.exp == 2
        sign = self._sign_at_start(base.base) if is_square else 0
        if sign:
            return self._with_stand_ins((sign * base.base) ** (2 * exponent))
        return self._stand_in(base**exponent)

    def _sign_at_start(self, expr: Expr) -> int:
        """Returns the sign of an expression at the start, or 0 if that is not known."""
        if not expr.is_polynomial():
            return 0
        values = {
            symbol: sympy.Float(self._start[spelled(name)])
            for symbol, name in self._expressions.names.items()
            if spelled(name) in self._start
        }
        value = as_float(expr.xreplace(values))
        return (value > 0) - (value < 0)

    def _stand_in_for_bracket(self, bracket: Expr) -> Expr:
        """Returns a stand-in with any shared factor or sign in front: (2a − 2x) is −2 (x − a)."""
        varying = self.varying_terms(bracket)
        if varying == 0:
            coefficient, _ = min(bracket.args, key=self._first_declared).as_coeff_Mul()
            factor = -1 if coefficient.is_negative else 1
        else:
            coefficients = [term.as_coeff_Mul()[0] for term in sympy.Add.make_args(varying)]
            sizes = {abs(coefficient) for coefficient in coefficients}
            least = min(sizes)
            factor = least if all(size == least or size % least == 0 for size in sizes) else 1
            if all(coefficient.is_negative for coefficient in coefficients):
                factor = -factor
        return factor * self._stand_in(bracket / factor)

    def _first_declared(self, term: Expr) -> int:
        """Returns the index of the first parameter that a term uses, or else their number."""
        parameters = list(self._expressions.law.parameters)
        names = [self._expressions.names[symbol].name for symbol in term.free_symbols]
        indices = [parameters.index(name) for name in names if name in parameters]
        return min(indices, default=len(parameters))

    def _stand_in(self, piece: Expr) -> Expr:
        """Returns the symbol that stands for a piece, or minus that of its negative."""
        for sign in (1, -1):
            for symbol, kept in self._kept_whole.items():
                if kept == sign * piece:
                    return sign * symbol
        symbol = sympy.Symbol(f"kept {len(self._kept_whole):04}")
        self._kept_whole[symbol] = piece
        return symbol

    def _expand(self, expr: Expr) -> Expr:
        """Returns the expression multiplied out, and charges its terms to the allowance."""
        self._terms_left -= terms_when_expanded(expr)
        if self._terms_left < 0:
            raise TooLong
        # Without dummies, the sum within a sine would be multiplied out too.
        dummies = {call: sympy.Dummy() for call in expr.atoms(*_TRIG)}
        calls = {dummy: call for call, dummy in dummies.items()}
        # Each further kind of expansion would pass over the whole expression, and change nothing.
        others = dict.fromkeys(("power_base", "power_exp", "log", "basic"), False)
        return sympy.expand(expr.xreplace(dummies), **others).xreplace(calls)

    def _shortest(self, expr: Expr) -> Expr:
        """Returns the shortest form that sin² + cos² = 1 and the sums of angles give."""
        if not expr.is_Add or not expr.has(*_TRIG):
            return expr
        in_cosines = self._expand(_without_squares(expr, sympy.sin, sympy.cos))
        in_sines = self._expand(_without_squares(expr, sympy.cos, sympy.sin))
        best = min(expr, in_cosines, in_sines, key=_length)
        is_small_sum = best.is_Add and len(best.args) <= 12
        if is_small_sum and max(map(_trig_degree, best.args)) <= 3:
            with_sums = self._expand(products_to_sums_of_angles(best))
            if _term_count(with_sums) < _term_count(best):
                return with_sums
        return best


def terms_when_expanded(expr: Expr) -> float:
    """Returns an upper bound on the number of terms once an expression is multiplied out."""
    if isinstance(expr, _TRIG):
        return 1
    counts = [terms_when_expanded(operand) for operand in expr.args]
    if _is_whole_power(expr):
        exponent = int(expr.exp)
        return min(math.comb(int(counts[0]) + exponent - 1, exponent), 1e9)
    return min(sum(counts) if expr.is_Add else math.prod(counts), 1e9)


def _is_whole_power(expr: Expr) -> bool:
    return bool(expr.is_Pow and expr.exp.is_Integer and expr.exp > 0)


def _collected(expr: Expr, symbols: Collection[Expr]) -> dict[Expr, Expr]:
    """Returns the coefficient of each product of those symbols in a sum."""
    coefficients: dict[Expr, Expr] = {}
    for term in sympy.Add.make_args(expr):
        coefficient, product = term.as_independent(*symbols, as_Add=False)
        coefficients[product] = coefficients.get(product, 0) + coefficient
    return coefficients


def _factored(expr: Expr) -> Expr:
    """Returns the expression with what all its terms share in front."""
    number, rest = expr.primitive() if expr.is_Add else (1, expr)
    if sympy.denom(number) > LARGEST_DENOMINATOR:
        # Or 0.0608333 + a² would become 0.000833333 (73 + 1200 a²).
        shared, bracket = sympy.factor_terms(rest).as_independent(sympy.Add, as_Add=False)
        if bracket.is_Add:
            return shared * sympy.Add(*(number * term for term in bracket.args))
    # SymPy would multiply the number back into a sum.
    return sympy.Mul(number, sympy.factor_terms(rest), evaluate=number == 1 or not rest.is_Add)


def _term_count(expr: Expr) -> int:
    return len(sympy.Add.make_args(expr))


def _length(expr: Expr) -> tuple[int, int]:
    """Returns the numbers of terms and of operations, by which two forms are compared."""
    return _term_count(expr), sympy.count_ops(expr)


def _without_squares(expr: Expr, removed: type, other: Callable[[Expr], Expr]) -> Expr:
    """Returns the expression with each sin² replaced by 1 − cos², or the other way round."""
    replacements = {}
    for power in expr.atoms(sympy.Pow):
        base, exponent = power.args
        if isinstance(base, removed) and exponent.is_Integer and exponent > 1:
            square = 1 - other(*power.base.args) ** 2
            replacements[power] = square ** (exponent // 2) * base ** (exponent % 2)
    return expr.xreplace(replacements)


def _trig_degree(term: Expr) -> int:
    """Returns how many sines and cosines are multiplied in a term."""
    powers = term.as_powers_dict().items()
    return sum(abs(exponent) for base, exponent in powers if isinstance(base, _TRIG))
