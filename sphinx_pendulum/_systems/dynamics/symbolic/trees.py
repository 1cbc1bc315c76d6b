"""Turns SymPy's expressions back into our trees, in the order that a physicist would write."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

import sympy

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
from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, as_float


def as_tree(expr: Expr, names: Mapping[Expr, Name], law: Law) -> Node:
    """Terms with higher derivatives come first. Factors run from constants to rates and sines."""
    declared = [*law.parameters, *law.coordinates, *law.definitions, "t"]

    def rank(symbol: Expr) -> tuple[int, int]:
        name = names[symbol]
        is_mass = name.name[0] in "mM" and name.name in law.parameters
        kind = 0 if is_mass else 1 if name.name == "g" else 2 if name.name in law.parameters else 3
        return kind + name.primes, declared.index(name.name)

    def term_order(term: Expr) -> tuple[object, ...]:
        ranks = sorted(map(rank, term.free_symbols), reverse=True)
        moving = [place for kind, place in ranks if kind > 3] or [place for _, place in ranks]
        return (
            -max([3, *(kind for kind, _ in ranks)]),
            term.could_extract_minus_sign(),
            moving,
            str(term),
        )

    def factor_order(factor: Expr) -> tuple[object, ...]:
        base = factor.base if factor.is_Pow else factor
        if base.is_Symbol:
            return rank(base)
        kinds = [rank(symbol)[0] for symbol in base.free_symbols]
        if base.is_Add and not (factor.is_Pow and not factor.exp.is_Integer):
            return (-1 if max(kinds, default=0) < 3 else max(kinds) + 0.5), 0
        return (
            (-2 if not kinds else 9),
            min(map(rank, base.free_symbols), default=0),
            str(base)[0] != "s",
        )

    def product(factors: Sequence[Expr]) -> list[Node]:
        return [of(one) for one in sorted(factors, key=factor_order)]

    @cache
    def of(expr: Expr) -> Node:
        if expr.is_Symbol:
            return names[expr]
        if expr is sympy.pi:
            return Pi()
        if expr.is_Add:
            first, *others = sorted(expr.args, key=term_order)
            signs = tuple("-" if one.could_extract_minus_sign() else "+" for one in others)
            later = (
                of(_negated(one) if sign == "-" else one)
                for sign, one in zip(signs, others, strict=True)
            )
            return Operation(signs, (of(first), *later))
        if isinstance(expr, sympy.Function):
            return _call(getattr(expr, "operation", type(expr).__name__), tuple(map(of, expr.args)))
        if expr.is_Pow and expr.exp > 0:
            is_root = expr.exp == sympy.Rational(1, 2)
            return (
                Call("sqrt", (of(expr.base),))
                if is_root
                else _call("^", (of(expr.base), of(expr.exp)))
            )
        coefficient, rest = expr.as_coeff_Mul()
        factors = [one for one in sympy.Mul.make_args(rest) if one != 1]
        if expr.is_Atom and not expr.is_Number:
            return Name("?")
        above = product([one for one in factors if not (one.is_Pow and one.exp < 0)])
        below = product([1 / one for one in factors if one.is_Pow and one.exp < 0])
        tree = _quotient(abs(coefficient), above, below)
        return Negation(tree) if as_float(coefficient) < 0 else tree

    return of(expr)


def _negated(term: Expr) -> Expr:
    """Without multiplying the sign into a bracket."""
    coefficient, rest = term.as_coeff_Mul()
    return (
        rest
        if coefficient == -1
        else -term
        if rest == 1
        else sympy.Mul(-coefficient, *sympy.Mul.make_args(rest), evaluate=False)
    )


def _call(operation: str, operands: tuple[Node, ...]) -> Node:
    if operation.isalnum():
        return Call(operation, operands)
    return Operation(("^",), operands) if operation == "^" else Comparison((operation,), operands)


def _quotient(coefficient: Expr, above: list[Node], below: list[Node]) -> Node:
    """A simple fraction stands in front, as in ½ m v². Any other number is a decimal."""
    is_fraction = (
        coefficient.is_Rational
        and (coefficient.q % 5 or coefficient.q == 5)
        and coefficient.q <= 96
    )
    is_fraction = is_fraction and (above or below or 1000 % coefficient.q)
    top, bottom = map(as_float, coefficient.as_numer_denom() if is_fraction else (coefficient, 1))
    signed = [("*", Number(top))] if top != 1 or not above or (bottom != 1 and not below) else []
    divisors = [("/", one) for one in ([Number(bottom)] if bottom != 1 else []) + below]
    factors = [("*", one) for one in above]
    ordered = [*signed, *factors, *divisors] if below else [*signed, *divisors, *factors]
    signs, operands = zip(*ordered, strict=True)
    return Operation(signs[1:], operands) if signs[1:] else operands[0]
