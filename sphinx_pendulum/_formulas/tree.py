"""A formula as a tree. Sums and products are flat, so only nesting makes it deep."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Number:
    """A number without a sign. A negative one is a ``Negation`` of it."""

    value: float
    """The value, which is finite and not negative."""


@dataclass(frozen=True)
class Pi:
    """The number π, kept apart so that it can be shown as π. ``30°`` is ``30 * pi / 180``."""


@dataclass(frozen=True)
class Name:
    """A parameter or a variable, or a time derivative of one."""

    name: str
    """The name as it was declared, however the formula spells it."""
    primes: int = 0
    """How often it is differentiated with respect to time."""


@dataclass(frozen=True)
class Operation:
    """Operands with an operator between each two, applied from left to right.

    The operators of one node are all of ``+ -``, or all of ``* /``, or a single ``^``.
    """

    operators: tuple[str, ...]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Series(Operation):
    """A ``sum`` that is written out, and that remembers how it was typed.

    Zeros fill it up to two operands. Only printing needs to tell it from any other sum.
    """

    index: str
    limits: tuple[Node, Node]
    general_term: Node | None
    """The term as a formula of the index. It is None if that cannot be written out."""


@dataclass(frozen=True)
class Comparison:
    """A chain such as ``a < b <= c``, which is 1 if each of its comparisons holds, and else 0.

    The operators are of ``< <= > >= == !=``.
    """

    operators: tuple[str, ...]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Negation:
    """A minus sign in front of a value."""

    operand: Node


@dataclass(frozen=True)
class Call:
    """A call of a function. ``e^x`` is a call of ``exp``, and ``√x`` is one of ``sqrt``."""

    function: str
    """The function's key in ``functions.FUNCTIONS``."""
    operands: tuple[Node, ...]


Node = Number | Pi | Name | Operation | Comparison | Negation | Call
"""A formula, or any piece of one."""
Factor = tuple[Node, int]
"""A factor of a product, with 1 if it multiplies and −1 if it divides."""
SignedTerm = tuple[int, Node]
"""A term of a sum, with 1 if it is added and −1 if it is subtracted."""


def operands_of(node: Node) -> tuple[Node, ...]:
    """Returns the nodes directly below this one. A number or a name has none."""
    if isinstance(node, Number | Pi | Name):
        return ()
    return (node.operand,) if isinstance(node, Negation) else node.operands


def walk(node: Node) -> Iterator[Node]:
    """Yields the node and all nodes below it, in the order of the text."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(operands_of(node))
        if isinstance(node, Series):
            pending += reversed(node.limits)


def names_in(node: Node) -> list[Name]:
    """Returns the names in a formula, in the order of the text and without repeats.

    ``x`` and ``x'`` count as two names.
    """
    return list(dict.fromkeys(part for part in walk(node) if isinstance(part, Name)))


def substituted(node: Node, replacements: Mapping[Node, Node]) -> Node:
    """Returns the formula with other nodes in place of some of its names or calls."""
    if isinstance(node, Name | Call) and node in replacements:
        return replacements[node]
    if isinstance(node, Number | Pi | Name):
        return node
    if isinstance(node, Negation):
        return Negation(substituted(node.operand, replacements))
    return replace(node, operands=tuple(substituted(each, replacements) for each in node.operands))


def spelled(name: Name) -> str:
    """Returns a name with its primes, such as ``x''``."""
    return name.name + "'" * name.primes


def is_sum(node: Node) -> bool:
    """Returns whether a node adds or subtracts."""
    return isinstance(node, Operation) and node.operators[0] in ("+", "-")


def without_sign(node: Node) -> Node:
    """Returns a formula without the minus sign in front of it, if it has one."""
    return node.operand if isinstance(node, Negation) else node


def signed_terms(node: Node, sign: int = 1) -> Iterator[SignedTerm]:
    """Yields the terms of a sum, also from within brackets. Anything else is its own only term."""
    match node:
        case Negation(operand):
            yield from signed_terms(operand, -sign)
        case Operation(("+" | "-", *_) as operators, operands):
            for operator, operand in zip(("+", *operators), operands, strict=True):
                yield from signed_terms(operand, sign if operator == "+" else -sign)
        case _:
            yield sign, node


def terms(node: Node) -> Iterator[Node]:
    """Yields the terms of a sum without their signs."""
    return (term for _, term in signed_terms(node))


def factors_of(node: Node, power: int = 1) -> Iterator[Factor]:
    """Yields the factors of a product, without brackets and signs. Anything else is its own."""
    match node:
        case Negation(operand):
            yield from factors_of(operand, power)
        case Operation(("*" | "/", *_) as operators, operands):
            for operator, operand in zip(("*", *operators), operands, strict=True):
                yield from factors_of(operand, power if operator == "*" else -power)
        case _:
            yield node, power


def sum_of(summands: Sequence[Node]) -> Node:
    """Returns the sum of any number of formulas. That of none is 0."""
    if len(summands) > 1:
        return Operation(("+",) * (len(summands) - 1), tuple(summands))
    return summands[0] if summands else Number(0)


def difference(first: Node, second: Node) -> Node:
    """Returns the first formula minus the second."""
    return Operation(("-",), (first, second))


def product_of(*factors: Node) -> Node:
    """Returns the product of two or more formulas."""
    return Operation(("*",) * (len(factors) - 1), factors)
