"""Finds the terms of a formula whose dimensions do not fit, and words the advice about each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sphinx_pendulum._dimensions.declared import declared_unit
from sphinx_pendulum._dimensions.familiar import unit_text
from sphinx_pendulum._dimensions.inferred import ENERGY, LENGTH, MASS, PURE, Certainty
from sphinx_pendulum._dimensions.names import TIME, Names, of_unit
from sphinx_pendulum._dimensions.remedies import remedy
from sphinx_pendulum._dimensions.rule import (
    INVERSE_TRIGONOMETRIC,
    OF_LIKE_QUANTITIES,
    OF_PURE_NUMBERS,
)
from sphinx_pendulum._formulas.term_text import quoted_term
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Node,
    Operation,
    factors_of,
    names_in,
    spelled,
    terms,
    walk,
)
from sphinx_pendulum._units.exponents import Exponents

_LOGARITHMS = ("ln", "log")

_Term = tuple[Node, Exponents]
"""A term that counts, with its dimension."""


class Checker:
    """Yields a message for each mismatch in formulas of some names.

    ``parameters`` are the names that a message may offer as the missing factor.
    """

    def __init__(self, names: Names, parameters: Iterable[str]) -> None:
        self._names = names
        self._rule = names.rule
        self._parameters = {
            name: dimension
            for name in parameters
            if (dimension := names.certain(Name(name))) and dimension != PURE
        }

    def alike(self, *trees: Node, usual: Exponents = ENERGY) -> Iterator[str]:
        """Checks formulas whose terms must all have one dimension, such as an equation's sides.

        Where it is open which terms are wrong, those of the ``usual`` dimension are taken as right.
        """
        yield from self._odd_terms(trees, usual)
        yield from self._inside(trees)

    def against(
        self, tree: Node, subject: str, wanted: Exponents, may_lack_mass: bool = False
    ) -> Iterator[str]:
        """Checks a formula that must have a given dimension. ``subject`` is what it stands for.

        ``may_lack_mass`` also accepts it per kilogram, for a mass of 1 that was left out.
        """
        wanted = wanted.without_angle()
        counting = self._counting_terms([tree])
        if may_lack_mass and counting and counting[0][1].times(MASS) == wanted:
            yield from self.alike(tree, usual=wanted)
            return
        for term, dimension in _first_of_each_dimension(counting):
            if dimension != wanted:
                yield (
                    f"{quoted_term(term)} is {_in(dimension)}, but {subject} must be {_in(wanted)}."
                    f" {self._remedy(term, dimension, wanted)}"
                )
        yield from self._inside([tree])

    def definition(self, name: str, unit: str, tree: Node) -> Iterator[str]:
        """Checks a named formula, and the unit in square brackets that it may have."""
        declared = of_unit(unit)
        inferred = self._rule.of(tree)
        if declared is None or self._may_convert_by_hand(unit, tree):
            yield from self.alike(tree)
            return
        wanted = declared.dimension
        # A lone name is only renamed, so no factor of 1 can hide in it.
        is_certain_name = isinstance(tree, Name) and inferred
        found = inferred if is_certain_name else self._rule.counted(tree)
        if found and found.certainty == Certainty.CERTAIN and found.dimension != wanted:
            fitting = unit_text(found.exponents)
            other_unit = f"Write {name} [{fitting}]" if fitting else "Leave the unit out"
            yield (
                f"{quoted_term(tree)} is {_in(found.dimension)}, but {name} is declared in {unit}."
                f" {self._remedy(tree, found.dimension, wanted)} {other_unit} if the formula is"
                " right."
            )
        yield from self.alike(tree, usual=wanted)

    def _may_convert_by_hand(self, unit: str, tree: Node) -> bool:
        """Returns whether a formula may be divided by its own unit, as ``a [g] = x''/g`` is."""
        inferred = self._rule.of(tree)
        if Name(unit) in names_in(tree):
            return inferred is None or inferred.dimension == PURE
        is_label = declared_unit(unit, inferred).exponents is None
        # An energy divided by the elementary charge is in volts, and counts electronvolts.
        return is_label and (inferred is None or inferred.dimension == PURE or "eV" in unit)

    def _counting_terms(self, trees: Sequence[Node]) -> list[_Term]:
        return [
            (term, inferred.dimension)
            for tree in trees
            for term in terms(tree)
            if (inferred := self._rule.counted(term))
        ]

    def _odd_terms(self, trees: Sequence[Node], usual: Exponents = ENERGY) -> Iterator[str]:
        """Yields a message for each dimension among the terms, but for the one that seems right.

        That is the dimension of the most terms. In a tie it is the ``usual`` one, or the first.
        """
        counting = self._counting_terms(trees)
        counts = Counter(dimension for _, dimension in counting)
        if len(counts) < 2:
            return
        right = max(counts, key=lambda dimension: (counts[dimension], dimension == usual))
        examples = _first_of_each_dimension(counting)
        model = next(example for example in examples if example[1] == right)
        for odd in examples:
            if odd is not model:
                first, second = (example for example in examples if example in (odd, model))
                yield (
                    f"{quoted_term(first[0])} is {_in(first[1])}, but {quoted_term(second[0])} is"
                    f" {_in(second[1])}. {self._remedy(*odd, right)}"
                )

    def _inside(self, trees: Sequence[Node]) -> Iterator[str]:
        """Checks the sums, comparisons and arguments within the terms of those formulas."""
        nodes = [node for tree in trees for term in terms(tree) for node in walk(term)]
        logarithms = Counter(
            inferred.dimension
            for node in nodes
            if isinstance(node, Call) and node.function in _LOGARITHMS
            if (inferred := self._rule.of(node.operands[0]))
        )
        # Both ln(a) - ln(b) and a potential ln(r) are customary, and right but for a constant.
        allowed = [LENGTH, *(dimension for dimension, count in logarithms.items() if count > 1)]
        for node in nodes:
            match node:
                case Operation(("+" | "-", *_), operands) | Comparison(_, operands):
                    yield from self._odd_terms(operands)
                case Operation(("^",), (_, exponent)):
                    yield from self._pure(exponent, "an exponent")
                case Call("if", (_, *branches)):
                    yield from self._odd_terms(branches)
                case Call(function, operands) if function in (*OF_LIKE_QUANTITIES, "atan2"):
                    yield from self._odd_terms(operands)
                case Call(function, (argument,)) if function in _LOGARITHMS:
                    yield from self._pure(argument, f"the argument of {function}", allowed)
                case Call(function, (argument,)):
                    if function in (*OF_PURE_NUMBERS, *INVERSE_TRIGONOMETRIC):
                        yield from self._pure(argument, f"the argument of {function}")

    def _pure(self, tree: Node, subject: str, allowed: Sequence[Exponents] = ()) -> Iterator[str]:
        """Checks a formula that must be a pure number. Terms that differ have their own message."""
        counting = _first_of_each_dimension(self._counting_terms([tree]))
        if len(counting) != 1 or counting[0][1] in (PURE, *allowed):
            return
        dimension = counting[0][1]
        # The time is the likeliest factor to be left out of an argument.
        variables = {} if Name("t") in names_in(tree) else {"t": TIME.exponents}
        mend = remedy(tree, PURE.times(dimension, -1), self._parameters, variables)
        found = f"{quoted_term(tree)} is {_in(dimension)}"
        yield f"{found}, but {subject} must be a pure number. {mend}"

    def _remedy(self, term: Node, dimension: Exponents, wanted: Exponents) -> str:
        """Returns what would mend a term. One of its own variables may have the wrong power."""
        variables = {
            spelled(factor): own
            for factor, _ in factors_of(term)
            if isinstance(factor, Name) and factor != term
            if (own := self._names.certain(factor)) and own != PURE
        }
        return remedy(term, wanted.times(dimension, -1), self._parameters, variables)


def _first_of_each_dimension(counting: Sequence[_Term]) -> list[_Term]:
    firsts: dict[Exponents, _Term] = {}
    for term in counting:
        firsts.setdefault(term[1], term)
    return [*firsts.values()]


def _in(dimension: Exponents) -> str:
    """Returns the words that follow "is", such as "in m/s²"."""
    return "a pure number" if dimension == PURE else f"in {unit_text(dimension)}"
