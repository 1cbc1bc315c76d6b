"""The Lagrangian and the equations of motion as a textbook would print them.

This is for the eye only: the motion is computed from the untidied derivation.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sympy
from sympy.simplify.fu import TR8

from sphinx_pendulum._formulas.tex import tex_terms
from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, names_in, spelled, walk
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.physics import mechanics
from sphinx_pendulum._systems.dynamics.symbolic.expressions import (
    Expr,
    Expressions,
    as_float,
    number,
)
from sphinx_pendulum._systems.dynamics.symbolic.trees import as_tree

MOST_TERMS = 900
"""That all multiplying out for one figure may give."""
MOST_SHOWN = 400
"""Symbols and operations in one formula."""
Form = Callable[[Node], object]
_TRIG = (sympy.sin, sympy.cos)


class _TooLong(Exception):
    pass


def textbook(
    law: Law, constants: Mapping[str, float], start: Mapping[str, float], form: Form = tex_terms
) -> dict[str, Any]:
    """Each formula in that ``form``. What would be too long is left out.

    ``constants`` are shown as numbers. The values at the ``start`` tell the sign of √(r²).
    """
    found: dict[str, Any] = {}
    try:
        _Textbook(law, constants, start).write(found, form)
    except _TooLong:
        found.pop("equations", None)
    return found


class _Textbook:
    def __init__(
        self, law: Law, constants: Mapping[str, float], start: Mapping[str, float]
    ) -> None:
        self.start = start
        self.law, self.expressions, self.allowance = law, Expressions(law), float(MOST_TERMS)
        of = self.expressions.of
        self.numbers = {of(Name(name)): number(value) for name, value in constants.items()}
        self.places, self.speeds = self.expressions.coordinates(0), self.expressions.coordinates(1)
        self.rates = {*self.speeds, *self.expressions.coordinates(2)}
        self.varying = {*self.places, *self.rates, self.expressions.time}
        self.kept: dict[Expr, Expr] = {}
        """Pieces that are not multiplied out, by the symbols that stand in for them."""

    def write(self, found: dict[str, Any], form: Form) -> None:
        law, of, rate = self.law, self.expressions.of, self.expressions.rate
        kinetic = sympy.Add(*(of(m) * rate(of(x)) ** 2 / 2 for m, x in mechanics.inertias(law)))
        rest = of(law.special("lagrangian") or Negation(mechanics.potential(law)))
        if law.way == "parts":
            # Weights are multiplied out, so that their constant parts drop out.
            weights, others = sympy.sift(
                sympy.Add.make_args(rest), lambda one: one.has(of(Name("g"))), binary=True
            )
            rest = sympy.Add(
                *(sympy.expand_mul(one) if _term_count(one) < 20 else one for one in weights),
                *others,
            )
        lagrangian = self._tidy((kinetic + rest).xreplace(self.numbers))
        lagrangian = lagrangian.as_independent(*self.varying, as_Add=True)[1]
        tree = self._tree(lagrangian)
        found["lagrangian"] = form(tree)
        found["roots"] = [used.name for used in names_in(tree) if used.name in law.definitions]
        found["momenta"], found["equations"] = {}, []
        for name, place, speed in zip(law.coordinates, self.places, self.speeds, strict=True):
            momentum = self._tidy(lagrangian.diff(speed))
            found["momenta"][name] = form(self._tree(momentum))
            left = self._tidy(rate(momentum) - lagrangian.diff(place))
            right = sympy.Add(*(of(force.tree) for own, force in law.forces if own == name))
            found["equations"].append([form(self._tree(side)) for side in (left, right)])

    def _tree(self, expr: Expr) -> Node:
        tree = as_tree(self._with_named_roots(expr), self.expressions.names, self.law)
        if sum(1 for _ in walk(tree)) > MOST_SHOWN:
            raise _TooLong
        return tree

    def _with_named_roots(self, expr: Expr) -> Expr:
        """Where the author wrote r = sqrt(…), its powers are shown as those of r."""
        roots: dict[Expr, Expr] = {}
        for name, one in self.law.definitions.items():
            if isinstance(one.tree, Call) and one.tree.function == "sqrt" and name in self._used():
                self.expressions.names[symbol := sympy.Symbol(f"root {len(roots)} {name}")] = Name(
                    name
                )
                roots[self.expressions.of(one.tree.operands[0])] = symbol
        powers = (one for one in expr.atoms(sympy.Pow) if one.base in roots)
        return expr.xreplace({one: roots[one.base] ** (2 * one.exp) for one in powers})

    def _used(self) -> set[str]:
        return self.law.used_by(*(tree for tree, _ in self.law.law_trees()))

    def _tidy(self, expr: Expr) -> Expr:
        """A sum of terms, each a constant times something that varies."""
        if sympy.count_ops(expr) > 20 * MOST_SHOWN:
            raise _TooLong
        expanded = self._expand(sympy.Add(*map(self._with_pieces_kept, sympy.Add.make_args(expr))))
        groups = {
            key: self._shortest(one) for key, one in self._grouped(expanded, self.rates).items()
        }
        moving = self.varying | {s for s, piece in self.kept.items() if piece.has(*self.varying)}
        groups |= self._grouped(groups.pop(sympy.S.One, sympy.S.Zero), moving)
        return sympy.Add(
            *((_factored(one) * key).xreplace(self.kept) for key, one in groups.items())
        )

    def _grouped(self, expr: Expr, symbols: set[Expr]) -> dict[Expr, Expr]:
        groups: dict[Expr, Expr] = {}
        for term in sympy.Add.make_args(expr):
            factor, key = term.as_independent(*symbols, as_Add=False)
            groups[key] = groups.get(key, 0) + factor
        return groups

    def _with_pieces_kept(self, expr: Expr) -> Expr:
        """A bracket such as (l + x) stays whole unless it holds a rate, a sine or a cosine."""
        if expr.is_Atom or isinstance(expr, _TRIG):
            return expr
        if expr.is_Mul or expr.is_Add or (expr.is_Pow and expr.exp.is_Integer and expr.exp > 0):
            inner = expr.func(*map(self._with_pieces_kept, expr.args))
            if not expr.is_Add or inner.has(*self.rates, *_TRIG):
                return inner
            return self._bracket(inner.xreplace(self.kept))
        if expr.is_Pow and expr.base.is_Add and expr.base.has(*_TRIG):
            base = self._tidy(expr.base)
            if base.is_Pow and base.exp == 2 and (sign := self._sign(base.base)):
                return self._with_pieces_kept((sign * base.base) ** (2 * expr.exp))
            piece = base**expr.exp
        elif expr.is_Pow and expr.base.is_Atom:
            return expr
        else:
            piece = expr
        return self._stand_in(piece)

    def _bracket(self, piece: Expr) -> Expr:
        """With a shared factor or sign in front, so that (2a − 2R) becomes −2 (R − a)."""
        moving = piece.as_independent(*self.varying, as_Add=True)[1]
        declared, names = [*self.law.parameters], self.expressions.names

        def place(term: Expr) -> int:
            own = (names[symbol].name for symbol in term.free_symbols)
            return min(
                (declared.index(name) for name in own if name in declared), default=len(declared)
            )

        terms = sympy.Add.make_args(moving) if moving != 0 else sorted(piece.args, key=place)[:1]
        factors = [term.as_coeff_Mul()[0] for term in terms]
        factor = abs(factors[0]) if moving != 0 and len({*map(abs, factors)}) == 1 else 1
        factor *= -1 if all(one.is_negative for one in factors) else 1
        return factor * self._stand_in(piece / factor)

    def _sign(self, expr: Expr) -> int:
        """At the start, or 0 if that is not known."""
        names = {symbol: spelled(name) for symbol, name in self.expressions.names.items()}
        known = {
            s: sympy.Float(self.start[name]) for s, name in names.items() if name in self.start
        }
        value = as_float(expr.xreplace(known)) if expr.is_polynomial() else 0
        return (value > 0) - (value < 0)

    def _stand_in(self, piece: Expr) -> Expr:
        for sign in (1, -1):
            if known := [s for s, other in self.kept.items() if other == sign * piece]:
                return sign * known[0]
        self.kept[symbol := sympy.Symbol(f"kept {len(self.kept):04}")] = piece
        return symbol

    def _expand(self, expr: Expr) -> Expr:
        self.allowance -= _term_count(expr)
        if self.allowance < 0:
            raise _TooLong
        # Without this, the sum within a sine would be multiplied out too.
        calls = {one: sympy.Dummy() for one in expr.atoms(*_TRIG)}
        return sympy.expand(expr.xreplace(calls)).xreplace({b: a for a, b in calls.items()})

    def _shortest(self, expr: Expr) -> Expr:
        """By sin² + cos² = 1, and by the sums of angles."""
        if not expr.is_Add or not expr.has(*_TRIG):
            return expr
        forms = [
            expr,
            *(self._expand(_without_squares(expr, *pair)) for pair in (_TRIG, _TRIG[::-1])),
        ]
        best = min(forms, key=_length)
        if best.is_Add and len(best.args) <= 12 and max(map(_trig_degree, best.args)) <= 3:
            summed = self._expand(TR8(best))
            best = summed if _length(summed)[0] < _length(best)[0] else best
        return best


def _factored(expr: Expr) -> Expr:
    """With what all terms share in front."""
    content, rest = expr.primitive() if expr.is_Add else (1, expr)
    return sympy.Mul(content, sympy.factor_terms(rest), evaluate=content == 1 or not rest.is_Add)


def _length(expr: Expr) -> tuple[int, int]:
    return len(sympy.Add.make_args(expr)), sympy.count_ops(expr)


def _without_squares(expr: Expr, gone: Any, other: Any) -> Expr:
    powers = (one for one in expr.atoms(sympy.Pow) if isinstance(one.base, gone))
    return expr.xreplace(
        {
            one: (1 - other(one.base.args[0]) ** 2) ** (one.exp // 2) * one.base ** (one.exp % 2)
            for one in powers
            if one.exp.is_Integer and one.exp > 1
        }
    )


def _trig_degree(term: Expr) -> int:
    powers = term.as_powers_dict().items()
    return sum(abs(exponent) for base, exponent in powers if isinstance(base, _TRIG))


def _term_count(expr: Expr) -> float:
    """At most, once it is multiplied out."""
    counts: Sequence[float] = [_term_count(one) for one in expr.args if not isinstance(expr, _TRIG)]
    if expr.is_Pow and expr.exp.is_Integer and expr.exp > 0:
        return min(math.comb(int(counts[0]) + int(expr.exp) - 1, int(expr.exp)), 1e9)
    return min(sum(counts) if expr.is_Add else math.prod(counts), 1e9)
