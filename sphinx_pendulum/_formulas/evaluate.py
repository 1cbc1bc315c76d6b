"""Computes the value of a formula, for one instant or for arrays of them."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from sphinx_pendulum._formulas.functions import FUNCTIONS, Value
from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, Number, Operation, Pi

OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}
"""The function that each operator of a tree stands for."""


def evaluate(node: Node, value_of: Callable[[Name], Value]) -> Value:
    """Returns the formula's value: a float, or an array if the value of any name is one.

    What is undefined, such as a division by zero, comes out as nan or inf and raises nothing.
    """
    with np.errstate(all="ignore"):
        value = _value(node, value_of)
    if np.ndim(value) or np.iscomplexobj(value):
        return value
    return float(value)


def _value(node: Node, value_of: Callable[[Name], Value]) -> Value:
    """Returns the value of one node, from those of the nodes below it."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Pi):
        return math.pi
    if isinstance(node, Name):
        # Integers would wrap around, and refuse negative powers.
        value = np.asarray(value_of(node))
        return value if np.iscomplexobj(value) else value.astype(np.float64, copy=False)
    if isinstance(node, Negation):
        return -_value(node.operand, value_of)
    values = (_value(operand, value_of) for operand in node.operands)
    if isinstance(node, Call):
        return FUNCTIONS[node.function].compute(*values)
    left = next(values)
    if isinstance(node, Operation):
        for operator, right in zip(node.operators, values, strict=True):
            left = OPERATORS[operator](left, right)
        return left
    # What remains is a chain of comparisons. It is undefined if any of its sides is.
    holds: Value = 1.0
    for operator, right in zip(node.operators, values, strict=True):
        undefined = np.isnan(left) | np.isnan(right)
        holds = np.where(undefined, np.nan, holds * OPERATORS[operator](left, right))
        left = right
    return holds
