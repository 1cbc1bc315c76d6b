"""Checks the conditions of ``stop when``, ``when`` and a constraint's key ``when``."""

from __future__ import annotations

from sphinx_pendulum._formulas.tree import Comparison, Node, walk
from sphinx_pendulum._systems.dynamics.language.law import Law


def is_inequality(law: Law, condition: Node) -> bool:
    """Returns whether a condition compares something, and never with ``==``.

    An equality holds for an instant, which the integrator would step over.
    """
    definitions = law.definitions_used_by(condition).values()
    operators: set[str] = set()
    for tree in (condition, *(formula.tree for formula in definitions)):
        for node in walk(tree):
            if isinstance(node, Comparison):
                operators.update(node.operators)
    return bool(operators) and "==" not in operators
