"""The rule that gives a formula its dimension, from those of its names.

Nothing is inferred backwards, from an equation to a name in it. A bare number may hide a unit, as
in ``x'' = -4 x``. So a term *counts* only if all its names have dimensions, it has no numeric
factor but a leading ½, and it has a parameter as a factor or is a lone second derivative.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from sphinx_pendulum._dimensions.inferred import ANGLE, PURE, Certainty, Factors, Inferred
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Factor,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
    factors_of,
    terms,
)
from sphinx_pendulum._units.exponents import Exponents

OF_PURE_NUMBERS = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "ln", "log")
"""The functions that take a pure number and give one."""
INVERSE_TRIGONOMETRIC = ("asin", "acos", "atan")
"""The functions that take a pure number and give an angle."""
OF_LIKE_QUANTITIES = ("abs", "min", "max", "mod")
"""The functions whose arguments and whose value all have one dimension."""

_LARGEST_SMALL_FACTOR = 9
"""A larger factor, or one below its reciprocal, may be a conversion to any unit."""
_USUAL_WHOLE_NUMBERS = (1, 2, 3, 4, 5, 6, 7, 8, 12)
"""The numbers in fractions such as 2/5 and 1/12. A 10 or a 60 is more likely a conversion."""
_HIGHEST_POWER = 24
"""A formula in which a base unit has a higher power than this is given no dimension."""
_LARGEST_DENOMINATOR = 12
"""Nor is one in which such a power is a fraction with a larger denominator."""


class Rule:
    """Gives the dimensions of formulas whose names ``of_name`` knows."""

    def __init__(self, of_name: Callable[[Name], Inferred | None]) -> None:
        self._of_name = of_name
        # Hashing a tree would visit all of it. An entry holds its node, so the id stays in use.
        self._by_id: dict[int, tuple[Node, Inferred | None]] = {}

    def of(self, tree: Node) -> Inferred | None:
        """Returns what is known of a formula's dimension, or None if nothing is."""
        if id(tree) not in self._by_id:
            inferred = self._infer(tree)
            is_usable = inferred is not None and _is_moderate(inferred.exponents)
            self._by_id[id(tree)] = (tree, inferred if is_usable else None)
        return self._by_id[id(tree)][1]

    def counted(self, term: Node) -> Inferred | None:
        """Returns the dimension of a term that counts, and None for any other."""
        inferred = self.of(term)
        if inferred is None or inferred.certainty < Certainty.CERTAIN:
            return None
        match [*terms(term)]:
            case [Name(primes=2)]:
                return inferred
        return inferred if inferred.has_parameter else None

    def _infer(self, tree: Node) -> Inferred | None:
        match tree:
            case Name():
                return self._of_name(tree)
            case Number() | Pi():
                return _of_number(tree)
            case Negation(operand):
                return self.of(operand)
            case Comparison(_, operands):
                return self._of_pure_function(operands)
            case Call(function, operands):
                return self._of_call(function, operands)
            case Operation(("+" | "-", *_)):
                return self._of_sum([*terms(tree)])
            case Operation(("^",), (base, exponent)):
                return self._of_power(base, exponent)
        return self._of_product([*factors_of(tree)])

    def _of_call(self, function: str, operands: Sequence[Node]) -> Inferred | None:
        if function == "sqrt":
            return self._of_root(operands[0])
        if function == "if":
            return self._shared_by(operands[1:])
        if function in OF_LIKE_QUANTITIES:
            return self._shared_by(operands)
        if function in (*INVERSE_TRIGONOMETRIC, "atan2"):
            return self._of_pure_function(operands).times(ANGLE)
        if function in (*OF_PURE_NUMBERS, "sign"):
            return self._of_pure_function(operands)
        return None

    def _of_pure_function(self, operands: Sequence[Node]) -> Inferred:
        """Returns the dimension of a function such as the sine, whatever its arguments are.

        A parameter among them is no factor: ``cos(omega t)`` may have a hidden amplitude of 1 m.
        """
        are_known = all(self.of(operand) for operand in operands)
        return Inferred(PURE, Certainty.CERTAIN if are_known else Certainty.LIKELY)

    def _of_sum(self, summands: Sequence[Node]) -> Inferred | None:
        shared = self._shared_by(summands)
        if shared and shared.dimension != PURE and Number(1) in summands:
            # In 1 - x^2, it is more likely the x that is divided by a hidden 1 m.
            return shared.at_most(Certainty.DOUBTFUL)
        return shared

    def _shared_by(self, operands: Sequence[Node]) -> Inferred | None:
        """Returns the dimension of quantities that must all have the same one."""
        known = [inferred for operand in operands if (inferred := self.of(operand))]
        named = [inferred for inferred in known if not inferred.is_number]
        unknown = [operand for operand in operands if not self.of(operand)]
        if not named:
            return None if unknown else replace(known[0], factors=Factors.LARGE)
        deciding = [inferred for operand in operands if (inferred := self.counted(operand))]
        deciding = deciding or [
            inferred
            for inferred in named
            if inferred.has_parameter and inferred.certainty == Certainty.LIKELY
        ]
        if not deciding and not all(isinstance(operand, Name) for operand in unknown):
            return None
        deciding = deciding or named
        if len({inferred.dimension for inferred in deciding}) > 1:
            return None
        is_unanimous = not unknown and len({inferred.dimension for inferred in named}) == 1
        shared = Inferred(
            # A sum of an angle and a ratio is an angle.
            max(deciding, key=lambda inferred: inferred.exponents.angle != 0).exponents,
            min(inferred.certainty for inferred in deciding),
            any(inferred.has_parameter for inferred in deciding),
            max(inferred.factors for inferred in named) if is_unanimous else Factors.LARGE,
        )
        return shared.at_most(Certainty.LIKELY) if unknown else shared

    def _of_power(self, base: Node, exponent: Node) -> Inferred | None:
        """Returns the dimension of a power. That of a quantity needs a constant exponent."""
        of_base = self.of(base)
        of_exponent = self.of(exponent)
        if of_base is None:
            return None
        if of_base.is_number:
            # A power of a number, such as 2^9, may be a conversion.
            is_number = of_exponent is not None and of_exponent.is_number
            return replace(of_base, factors=Factors.LARGE, is_number=is_number)
        power = _constant_fraction(exponent) if of_exponent and of_exponent.is_number else None
        if power is not None:
            return replace(of_base, exponents=PURE.times(of_base.exponents, power))
        if of_base.dimension != PURE:
            return None
        pure = self._of_pure_function([exponent]).at_most(of_base.certainty)
        return replace(pure, factors=of_base.factors)

    def _of_root(self, operand: Node) -> Inferred | None:
        """Returns the dimension of the square root of a formula."""
        square = self.of(operand)
        if square is None:
            return None
        root = replace(square, exponents=PURE.times(square.exponents, Fraction(1, 2)))
        is_whole = all(power.denominator == 1 for power in root.exponents)
        numbers = [node for node, _ in factors_of(operand) if isinstance(node, Number)]
        # The 2 of sqrt(2 g h) is pure, or the root would hardly come out in whole powers.
        if numbers and is_whole and root.has_parameter and all(map(_is_usual, numbers)):
            others = [factor for factor in factors_of(operand) if factor[0] not in numbers]
            rest = self._of_product(others)
            if rest and rest.certainty > Certainty.DOUBTFUL:
                return replace(root, certainty=max(root.certainty, Certainty.LIKELY))
        return root

    def _of_product(self, factors: Sequence[Factor]) -> Inferred | None:
        """Returns the dimension of a product, which its numeric factors make less certain."""
        if [*factors[:2]] == [(Number(1), 1), (Number(2), -1)] and len(factors) > 2:
            factors = factors[2:]
        exponents = PURE
        named = []
        numbers = []
        largest = Factors.NONE
        for node, power in factors:
            inferred = self.of(node)
            if inferred is None:
                return None
            exponents = exponents.times(inferred.exponents, power)
            largest = max(largest, inferred.factors)
            if inferred.is_number:
                numbers.append((node, power))
            else:
                named.append(inferred)
        if not named:
            return Inferred(PURE, Certainty.DOUBTFUL, factors=largest, is_number=True)
        has_parameter = any(inferred.has_parameter for inferred in named)
        certainty = min(inferred.certainty for inferred in named)
        product = Inferred(exponents, certainty, has_parameter, largest)
        return product.at_most(_certainty_despite(numbers, has_parameter))


def _of_number(number: Number | Pi) -> Inferred:
    value = number.value if isinstance(number, Number) else math.pi
    is_small = 1 / _LARGEST_SMALL_FACTOR <= value <= _LARGEST_SMALL_FACTOR
    factors = Factors.SMALL if is_small else Factors.LARGE
    return Inferred(PURE, Certainty.DOUBTFUL, factors=factors, is_number=True)


def _certainty_despite(numbers: Sequence[Factor], has_parameter: bool) -> Certainty:
    """Returns how sure the dimension of a product is, given its numeric factors."""
    if not numbers:
        return Certainty.CERTAIN
    numbers = [factor for factor in numbers if factor != (Number(1), 1)]
    if numbers == [(Number(2), -1)]:
        return Certainty.LIKELY
    is_full_turn = numbers == [(Number(2), 1), (Pi(), 1)]
    is_fraction = all(_is_usual(node) for node, _ in numbers) and (
        not numbers or any(power < 0 for _, power in numbers)
    )
    if has_parameter and (is_full_turn or is_fraction):
        return Certainty.LIKELY
    return Certainty.DOUBTFUL


def _is_usual(node: Node) -> bool:
    """Returns whether a factor is one of the whole numbers that geometry gives."""
    return isinstance(node, Number) and node.value in _USUAL_WHOLE_NUMBERS


def _constant_fraction(tree: Node) -> Fraction | None:
    """Returns the value of a formula without names, if that is a simple fraction."""
    value = float(evaluate(tree, lambda _: math.nan))
    if not abs(value) <= _HIGHEST_POWER:
        return None
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return fraction if math.isclose(fraction, value, rel_tol=1e-12) else None


def _is_moderate(exponents: Exponents) -> bool:
    return all(
        -_HIGHEST_POWER <= power <= _HIGHEST_POWER and power.denominator <= _LARGEST_DENOMINATOR
        for power in exponents
    )
