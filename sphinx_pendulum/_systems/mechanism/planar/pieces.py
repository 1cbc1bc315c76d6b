"""Splits formulas of one name at their kinks and steps, into pieces that are smooth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Call, Comparison, Negation, Node, Operation, walk
from sphinx_pendulum._options.body_values import number_node
from sphinx_pendulum._systems.mechanism.planar.plane import Real

_CHOOSING = ("if", "abs", "sign", "mod", "min", "max")
"""The functions that choose among smooth formulas."""
_INTERVALS = 997
"""So many values are tried. It is a prime, so that they miss the round values of joints."""
_HALVINGS = 45


def joints(trees: Sequence[Node], first: float, last: float) -> list[float]:
    """Returns the values between those two at which any formula passes to another piece."""
    choosers = [node for tree in trees for node in walk(tree) if _is_chooser(node)]
    if not choosers:
        return []

    def choices(values: Array) -> Array:
        return np.array([_choice(node, values) + 0 * values for node in dict.fromkeys(choosers)])

    margin = 1e-9 * (last - first)
    values = np.linspace(first + margin, last - margin, _INTERVALS + 1)
    made = choices(values)
    changes = np.flatnonzero((made[:, 1:] != made[:, :-1]).any(axis=0))
    low = values[changes]
    high = values[changes + 1]
    for _ in range(_HALVINGS if len(changes) else 0):
        middle = (low + high) / 2
        is_same = (choices(middle) == made[:, changes]).all(axis=0)
        low = np.where(is_same, middle, low)
        high = np.where(is_same, high, middle)
    return [float(joint) for joint in high[np.diff(high, prepend=first) > margin]]


def piece_at(tree: Node, value: float) -> Node:
    """Returns the smooth formula that equals this one around that value."""
    if isinstance(tree, Negation):
        return Negation(piece_at(tree.operand, value))
    if not isinstance(tree, Call | Operation | Comparison):
        return tree
    operands = tuple(piece_at(operand, value) for operand in tree.operands)
    if not _is_chooser(tree):
        return replace(tree, operands=operands)
    choice = number_node(float(_choice(tree, value)))
    function = tree.function if isinstance(tree, Call) else ""
    if function in ("if", "min", "max"):
        return operands[int(_choice(tree, value))]
    if function == "abs":
        return Operation(("*",), (choice, operands[0]))
    if function == "mod":
        return Operation(("-",), (operands[0], Operation(("*",), (choice, operands[1]))))
    return choice


def _is_chooser(node: Node) -> bool:
    return isinstance(node, Comparison) or (isinstance(node, Call) and node.function in _CHOOSING)


def _choice(node: Node, at: Real) -> Real:
    """Returns what a function chooses: the index of an operand, a sign, a quotient or a truth."""
    with np.errstate(all="ignore"):
        if not isinstance(node, Call) or node.function == "sign":
            return np.nan_to_num(evaluate(node, lambda _: at))
        needed = node.operands[:1] if node.function == "if" else node.operands
        operands = np.broadcast_arrays(*(evaluate(each, lambda _: at) for each in needed))
        if node.function == "if":
            return np.where(operands[0] != 0, 1, 2)
        if node.function == "abs":
            return np.where(operands[0] < 0, -1, 1)
        if node.function == "mod":
            return np.nan_to_num(np.floor(operands[0] / operands[1]))
        return (np.argmin if node.function == "min" else np.argmax)(operands, axis=0)
