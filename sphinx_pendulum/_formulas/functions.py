"""The functions that a formula may call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

Value = float | NDArray[np.float64]


@dataclass(frozen=True)
class Function:
    compute: Callable[..., Value]
    arguments: tuple[str, ...] = ("x",)
    """What messages call the arguments, and so how many there are."""
    takes_more: bool = False


def _choose(condition: Value, then: Value, otherwise: Value) -> Value:
    return np.where(np.isnan(condition), np.nan, np.where(condition != 0, then, otherwise))


FUNCTIONS = {
    "sin": Function(np.sin),
    "cos": Function(np.cos),
    "tan": Function(np.tan),
    "asin": Function(np.arcsin),
    "acos": Function(np.arccos),
    "atan": Function(np.arctan),
    "atan2": Function(np.arctan2, ("y", "x")),
    "sinh": Function(np.sinh),
    "cosh": Function(np.cosh),
    "tanh": Function(np.tanh),
    "exp": Function(np.exp),
    "ln": Function(np.log),
    "log": Function(np.log),
    "sqrt": Function(np.sqrt),
    "abs": Function(np.abs),
    "sign": Function(np.sign),
    "min": Function(lambda *values: reduce(np.minimum, values), ("a", "b"), takes_more=True),
    "max": Function(lambda *values: reduce(np.maximum, values), ("a", "b"), takes_more=True),
    "if": Function(_choose, ("condition", "a", "b")),
}


def usage(function: str) -> str:
    return f"{function}({', '.join(FUNCTIONS[function].arguments)})"
