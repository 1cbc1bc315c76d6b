"""A formula as a tree. Sums and products are flat, so only nesting makes it deep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Number:
    value: float
    """Finite and not negative."""


@dataclass(frozen=True)
class Pi:
    """Kept apart from numbers, so that it can be shown as π. ``30°`` is ``30 * pi / 180``."""


@dataclass(frozen=True)
class Name:
    name: str
    """As it was declared, however the formula spells it."""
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
class Comparison:
    """1 if each operator (``< <= > >= == !=``) holds between its two neighbours, else 0."""

    operators: tuple[str, ...]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Negation:
    operand: Node


@dataclass(frozen=True)
class Call:
    function: str
    """A key of ``functions.FUNCTIONS``. ``e^x`` is a call of ``exp``, and ``√x`` of ``sqrt``."""
    operands: tuple[Node, ...]


Node = Number | Pi | Name | Operation | Comparison | Negation | Call


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order of the text."""
    yield node
    if isinstance(node, Negation):
        yield from walk(node.operand)
    elif isinstance(node, Operation | Comparison | Call):
        for operand in node.operands:
            yield from walk(operand)


def names_in(node: Node) -> list[Name]:
    """Each name with its primes once, in the order of the text."""
    return list(dict.fromkeys(part for part in walk(node) if isinstance(part, Name)))


def spelled(name: Name) -> str:
    return name.name + "'" * name.primes


def terms(node: Node) -> Iterator[Node]:
    """Of a sum, without their signs."""
    if isinstance(node, Negation):
        yield from terms(node.operand)
    elif isinstance(node, Operation) and node.operators[0] in ("+", "-"):
        for operand in node.operands:
            yield from terms(operand)
    else:
        yield node
