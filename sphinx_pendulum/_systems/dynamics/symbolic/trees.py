"""Converts SymPy's expressions back to our trees, in the order that a physicist would write.

Terms with higher derivatives come first. The factors of a term run from masses and other
constants, through coordinates and their rates, to sines: m g l θ′ sin θ.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import sympy

from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, Number, Operation, Pi, walk
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.symbolic.expressions import (
    Expr,
    Expressions,
    as_float,
    as_node,
    operation_of,
)
from sphinx_pendulum._systems.dynamics.symbolic.tidying import (
    LARGEST_DENOMINATOR,
    LONGEST_SHOWN,
    TooLong,
)

# The ranks of factors, from the left of a term to its right. Each prime adds 1 to a symbol's rank.
_CONSTANT_FUNCTION = -2
_CONSTANT_BRACKET = -1
_MASS = 0
_GRAVITY = 1
_PARAMETER = 2
_VARIABLE = 3
_VARYING_FUNCTION = 9


def as_tree(expr: Expr, expressions: Expressions) -> Node:
    """Returns the tree to print for an expression. Raises ``TooLong`` if that is too large."""
    tree = _TreeBuilder(expressions.names, expressions.law).tree(expr)
    if len(list(walk(tree))) > LONGEST_SHOWN:
        raise TooLong
    return tree


class _TreeBuilder:
    """Builds trees, and knows the order in which the author declared the names."""

    def __init__(self, names: Mapping[Expr, Name], law: Law) -> None:
        self._names = names
        self._parameters = law.parameters
        self._multipliers = law.multipliers
        self._declared = [
            *law.parameters,
            *law.coordinates,
            *law.definitions,
            *law.multipliers,
            "t",
        ]
        self._trees: dict[Expr, Node] = {}

    def tree(self, expr: Expr) -> Node:
        """Returns the tree of an expression, which is built only once."""
        if expr not in self._trees:
            self._trees[expr] = self._build(expr)
        return self._trees[expr]

    def _build(self, expr: Expr) -> Node:
        if expr.is_Symbol:
            return self._names[expr]
        if expr is sympy.pi:
            return Pi()
        if expr.is_Add:
            return self._sum(expr)
        if isinstance(expr, sympy.Function):
            return as_node(operation_of(expr), tuple(map(self.tree, expr.args)))
        if expr.is_Pow and expr.exp == sympy.Rational(1, 2):
            return Call("sqrt", (self.tree(expr.base),))
        if expr.is_Pow and expr.exp > 0:
            above, below = map(self.tree, expr.exp.as_numer_denom())
            exponent = above if expr.exp.is_Integer else Operation(("/",), (above, below))
            return Operation(("^",), (self.tree(expr.base), exponent))
        if expr.is_Atom and not expr.is_Number:
            # Our formulas have no name for such a constant as complex infinity.
            return Name("?")
        return self._product(expr)

    def _sum(self, expr: Expr) -> Node:
        first, *others = sorted(expr.args, key=self._term_order)
        if len(others) == 1 and others[0].is_Number and others[0] > 0 > first.as_coeff_Mul()[0]:
            # As in 1 − v²/c².
            first, others = others[0], [first]
        operators = []
        operands = [self.tree(first)]
        for term in others:
            is_negative = term.could_extract_minus_sign()
            operators.append("-" if is_negative else "+")
            operands.append(self.tree(_negated(term) if is_negative else term))
        return Operation(tuple(operators), tuple(operands))

    def _product(self, expr: Expr) -> Node:
        coefficient, rest = expr.as_coeff_Mul()
        above = []
        below = []
        for factor in sympy.Mul.make_args(rest):
            if factor.is_Pow and factor.exp < 0:
                below.append(1 / factor)
            elif factor != 1:
                above.append(factor)
        tree = _quotient(abs(coefficient), self._in_order(above), self._in_order(below))
        return Negation(tree) if as_float(coefficient) < 0 else tree

    def _in_order(self, factors: Iterable[Expr]) -> list[Node]:
        return [self.tree(factor) for factor in sorted(factors, key=self._factor_order)]

    def _symbol_order(self, symbol: Expr) -> tuple[int, int]:
        """Returns a symbol's rank as a factor, and its index among the declared names."""
        name = self._names[symbol]
        if name.name in self._parameters and name.name[0] in "mM":
            rank = _MASS
        elif name.name == "g":
            rank = _GRAVITY
        elif name.name in self._parameters or name.name in self._multipliers:
            rank = _PARAMETER
        else:
            rank = _VARIABLE
        return rank + name.primes, self._declared.index(name.name)

    def _term_order(self, term: Expr) -> tuple[object, ...]:
        """Returns the key that sorts terms: by derivative, then by sign, then by their names."""
        symbols = sorted(map(self._symbol_order, term.free_symbols), reverse=True)
        highest_rank = max([_VARIABLE, *(rank for rank, _ in symbols)])
        indices_of_rates = [index for rank, index in symbols if rank > _VARIABLE]
        indices = indices_of_rates or [index for _, index in symbols]
        return -highest_rank, term.could_extract_minus_sign(), indices, str(term)

    def _factor_order(self, factor: Expr) -> tuple[object, ...]:
        """Returns the key that sorts the factors of a term."""
        base = factor.base if factor.is_Pow else factor
        if base.is_Symbol:
            return self._symbol_order(base)
        symbols = [self._symbol_order(symbol) for symbol in base.free_symbols]
        is_root = factor.is_Pow and not factor.exp.is_Integer
        if base.is_Add and not is_root:
            highest_rank = max((rank for rank, _ in symbols), default=0)
            # A bracket that varies follows the symbols of its own rank.
            return (_CONSTANT_BRACKET if highest_rank < _VARIABLE else highest_rank + 0.5), 0
        rank = _VARYING_FUNCTION if symbols else _CONSTANT_FUNCTION
        # Of two functions of the same symbol, the sine comes first.
        return rank, min(symbols, default=0), not str(base).startswith("s")


def _negated(term: Expr) -> Expr:
    """Returns minus a term, without multiplying the sign into a bracket."""
    coefficient, rest = term.as_coeff_Mul()
    if coefficient == -1:
        return rest
    if rest == 1:
        return -term
    return sympy.Mul(-coefficient, *sympy.Mul.make_args(rest), evaluate=False)


def _quotient(coefficient: Expr, above: list[Node], below: list[Node]) -> Node:
    """Returns coefficient · above / below. With no divisors a fraction leads, as in ½ m v²."""
    if _is_shown_as_fraction(coefficient, stands_alone=not above and not below):
        numerator, denominator = map(as_float, coefficient.as_numer_denom())
    else:
        numerator = as_float(coefficient)
        denominator = 1.0
    factors = [("*", factor) for factor in above]
    divisors = [("/", divisor) for divisor in below]
    if denominator != 1:
        divisors.insert(0, ("/", Number(denominator)))
    steps = [*factors, *divisors] if below else [*divisors, *factors]
    starts_with_factor = bool(steps) and steps[0][0] == "*"
    if numerator != 1 or not starts_with_factor:
        steps.insert(0, ("*", Number(numerator)))
    operators, operands = zip(*steps, strict=True)
    return Operation(operators[1:], operands) if len(operands) > 1 else operands[0]


def _is_shown_as_fraction(number: Expr, stands_alone: bool) -> bool:
    """Returns whether a number reads better as a fraction (2/3) than as a decimal (0.3)."""
    if not number.is_Rational or number.q > LARGEST_DENOMINATOR:
        return False
    looks_decimal = number.q % 5 == 0 and number.q != 5
    is_short_decimal = 1000 % number.q == 0
    return not looks_decimal and not (stands_alone and is_short_decimal)
