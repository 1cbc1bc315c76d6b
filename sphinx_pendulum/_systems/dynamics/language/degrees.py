"""Tells whether a formula is linear in some quantities, such as the velocities."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cache

from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, Number, Operation, Pi, is_sum
from sphinx_pendulum._systems.dynamics.language.law import Law

IsUnknown = Callable[[Node], bool]
"""Returns whether a name or a call is one of the quantities whose powers are counted."""


def degree(law: Law, tree: Node, is_unknown: IsUnknown) -> float:
    """Returns a formula's degree as a polynomial in the unknowns, or infinity if it is none."""

    @cache
    def degree_of(node: Node) -> float:
        if isinstance(node, Number | Pi):
            return 0
        if isinstance(node, Name) and node.name in law.definitions and not node.primes:
            return degree_of(law.definitions[node.name].tree)
        if is_unknown(node):
            return 1
        if isinstance(node, Name):
            return 0
        if isinstance(node, Negation):
            return degree_of(node.operand)
        degrees = [degree_of(operand) for operand in node.operands]
        if isinstance(node, Call) and node.function == "if" and not degrees[0]:
            return max(degrees)
        if is_sum(node):
            return max(degrees)
        if isinstance(node, Operation) and node.operators[0] in ("*", "/"):
            later = zip(node.operators, degrees[1:], strict=True)
            divides_by_unknown = any(operator == "/" and inner for operator, inner in later)
            return math.inf if divides_by_unknown else sum(degrees)
        return math.inf if any(degrees) else 0

    return degree_of(tree)


def derivatives(law: Law, orders: Mapping[str, int]) -> IsUnknown:
    """Returns the test for a name that depends on one of those derivatives of the coordinates."""
    return lambda node: (
        isinstance(node, Name) and bool(law.depends_on(node).items() & orders.items())
    )
