"""Finds the calls of ``sign`` in a law that may be dry friction, and so may stick."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sphinx_pendulum._formulas.tree import Call, Node
from sphinx_pendulum._systems.dynamics.language.degrees import degree, derivatives
from sphinx_pendulum._systems.dynamics.language.law import Law

_MOST_SIGNS = 32
"""Any further ones are plain functions."""


def signs_of_velocities(law: Law, trees: Sequence[Node], orders: Mapping[str, int]) -> list[Call]:
    """Returns each ``sign(u)`` in which those formulas are linear, and whose u is a velocity.

    A velocity here is linear in the rates of the coordinates of second order, and in the
    coordinates of first order themselves.
    """
    nodes = law.nodes_in(*trees)
    calls = [node for node in nodes if isinstance(node, Call) and node.function == "sign"]
    is_velocity = derivatives(law, {name: order - 1 for name, order in orders.items()})
    is_highest = derivatives(law, orders)
    signs: list[Call] = []

    def is_unknown(node: Node) -> bool:
        return node in signs or is_highest(node)

    for call in list(dict.fromkeys(calls))[:_MOST_SIGNS]:
        (slip,) = call.operands
        if degree(law, slip, is_velocity) == 1 and not degree(law, slip, is_highest):
            signs.append(call)
            if any(degree(law, tree, is_unknown) > 1 for tree in trees):
                signs.pop()
    return signs
