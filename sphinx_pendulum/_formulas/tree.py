"""A formula as a tree. Sums and products are flat, so only nesting makes it deep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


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


def walk(node: Node) -> Iterator[Node]:
    """Yields the node and all nodes below it, in the order of the text."""
    yield node
    if isinstance(node, Series):
        for limit in node.limits:
            yield from walk(limit)
    if isinstance(node, Negation):
        yield from walk(node.operand)
    elif isinstance(node, Operation | Comparison | Call):
        for operand in node.operands:
            yield from walk(operand)


def names_in(node: Node) -> list[Name]:
    """Returns the names in a formula, in the order of the text and without repeats.

    ``x`` and ``x'`` count as two names.
    """
    return list(dict.fromkeys(part for part in walk(node) if isinstance(part, Name)))


def spelled(name: Name) -> str:
    """Returns a name with its primes, such as ``x''``."""
    return name.name + "'" * name.primes


def terms(node: Node) -> Iterator[Node]:
    """Yields the terms of a sum without their signs. Anything else is its own only term."""
    if isinstance(node, Negation):
        yield from terms(node.operand)
    elif isinstance(node, Operation) and node.operators[0] in ("+", "-"):
        for operand in node.operands:
            yield from terms(operand)
    else:
        yield node
