"""Writes out sums and the author's own functions, so that no other code needs to know them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.namespace import Namespace
from sphinx_pendulum._formulas.tree import (
    Call,
    Name,
    Negation,
    Node,
    Number,
    Pi,
    Series,
    names_in,
    operands_of,
    spelled,
)

MOST_TERMS = 200
"""The most terms that one sum may have."""
LARGEST_EXPANSION = 10_000
"""The most numbers, names and operations that a formula may have once it is written out."""
DEEPEST_EXPANSION = 100
"""How deeply operations and calls may lie within each other once a formula is written out."""
SUM = "sum of terms"
"""The function of the call that the parser makes of a sum. No name can be spelled so."""
OWN = "own "
"""Stands before the name in the call that the parser makes of an author's function."""

_Bindings = Mapping[str, Node]
"""The formula that each argument of a function, or each index of a sum, stands for."""


def expanded(tree: Node, namespace: Namespace) -> Node:
    """Returns the formula written out. Raises ``SetupError`` as soon as that gets too large."""
    return _Expander(namespace).expand(tree, {}, 0)


class _Expander:
    """Writes out one formula, and counts the nodes that it makes."""

    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.size = 0

    def count(self, depth: int) -> None:
        """Counts one more node at that depth."""
        self.size += 1
        if self.size > LARGEST_EXPANSION:
            raise SetupError(
                "with its sums and functions written out, the formula has more than"
                f" {LARGEST_EXPANSION} numbers, names and operations. Use fewer terms or calls."
            )
        if depth > DEEPEST_EXPANSION:
            raise SetupError(
                "with its functions written out, the formula is nested more than"
                f" {DEEPEST_EXPANSION} deep. Use fewer steps."
            )

    def count_copy(self, node: Node, depth: int) -> None:
        """Counts all nodes of a formula that is used once more."""
        self.count(depth)
        for operand in operands_of(node):
            self.count_copy(operand, depth + 1)

    def expand(self, node: Node, bindings: _Bindings, depth: int) -> Node:
        """Returns one node written out."""
        if isinstance(node, Name):
            value = self.value_of(node, bindings)
            self.count_copy(value, depth)
            return value
        self.count(depth)
        if isinstance(node, Number | Pi):
            return node
        if isinstance(node, Negation):
            return Negation(self.expand(node.operand, bindings, depth + 1))
        if isinstance(node, Call) and node.function == SUM:
            return self.series(node, bindings, depth + 1)
        operands = tuple(self.expand(operand, bindings, depth + 1) for operand in node.operands)
        if isinstance(node, Call) and node.function.startswith(OWN):
            function = self.namespace.functions[node.function.removeprefix(OWN)]
            arguments = dict(zip(function.arguments, operands, strict=True))
            return self.expand(function.body, arguments, depth + 1)
        return replace(node, operands=operands)

    def value_of(self, name: Name, bindings: _Bindings) -> Node:
        """Returns what a name stands for, which is itself unless it is an argument or an index."""
        if name.name not in bindings:
            if name.name not in self.namespace:
                raise SetupError(
                    f"{name.name} has no value here. The index of a sum has one only in the sum's"
                    " term, and a function can use only names that are known where it is called."
                )
            return name
        value = bindings[name.name]
        if not name.primes:
            return value
        if not isinstance(value, Name):
            raise SetupError(
                f"{spelled(name)} is the rate of an argument or an index that stands for no"
                " variable. Pass a variable's name, or remove the prime."
            )
        return Name(value.name, value.primes + name.primes)

    def series(self, call: Call, bindings: _Bindings, depth: int) -> Series:
        """Returns a sum with a term for each value of its index."""
        term, index, *typed_limits = call.operands
        letter = names_in(index)[0].name
        lower, upper = (self.expand(limit, bindings, depth) for limit in typed_limits)
        first = self.whole_number(lower)
        last = self.whole_number(upper)
        count = last - first + 1
        if count < 0:
            raise SetupError(
                f"the sum over {letter} runs from {first} down to {last}. Put the lower limit"
                " first."
            )
        if count > MOST_TERMS:
            raise SetupError(
                f"the sum over {letter} has {count:g} terms, and the limit is {MOST_TERMS}."
                " Use fewer."
            )
        terms = []
        for number in range(first, last + 1):
            value = Negation(Number(-float(number))) if number < 0 else Number(float(number))
            terms.append(self.expand(term, {**bindings, letter: value}, depth))
        while len(terms) < 2:
            terms.append(Number(0.0))
        general_term = self.general_term(term, {**bindings, letter: index}, depth)
        operators = ("+",) * (len(terms) - 1)
        return Series(operators, tuple(terms), letter, (lower, upper), general_term)

    def general_term(self, term: Node, bindings: _Bindings, depth: int) -> Node | None:
        """Returns the term with its index left in, unless an inner sum needs that as a limit."""
        try:
            return self.expand(term, bindings, depth)
        except SetupError:
            if self.size > LARGEST_EXPANSION:
                raise
            return None

    def whole_number(self, limit: Node) -> int:
        """Returns the value of a sum's limit."""
        constants = self.namespace.constants
        for used in names_in(limit):
            if used.primes or used.name not in constants:
                raise SetupError(
                    f"a limit of the sum uses {spelled(used)}, whose value is not known here. Use a"
                    " whole number, or, outside let, a parameter."
                )
        value = float(evaluate(limit, lambda used: constants[used.name]))
        if not value.is_integer():
            raise SetupError(f"a limit of the sum is {value:g}. Use a whole number.")
        return int(value)
