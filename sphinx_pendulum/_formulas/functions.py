"""The functions that a formula may call.

Each also takes numbers with a tiny imaginary part, and carries that along as a derivative, which is
known as complex-step differentiation. numpy orders such numbers by their real parts first, so at a
kink the result is the derivative on one side.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array

Value = float | Array
"""The value of a formula at one instant, or at many."""
_RealOrComplex = Any
"""A ``Value`` that may have an imaginary part, which numpy's types cannot follow."""


@dataclass(frozen=True)
class Function:
    """One function that a formula may call."""

    compute: Callable[..., Value]
    """Returns the function's value, for numbers or for arrays."""
    arguments: tuple[str, ...] = ("x",)
    """The names that messages give the arguments. A call needs one argument for each."""
    takes_more: bool = False
    """Whether a call may have further arguments."""


def _choose(condition: Value, then: Value, otherwise: Value) -> Value:
    """Returns ``then`` where the condition holds, else ``otherwise``, and nan where it is nan."""
    return np.where(np.isnan(condition), np.nan, np.where(condition != 0, then, otherwise))


def _absolute(x: _RealOrComplex) -> _RealOrComplex:
    """Returns x or -x. The modulus of a complex number would lose the derivative."""
    if np.iscomplexobj(x):
        return np.where(np.less(x, 0), -x, x)
    return np.abs(x)


def _sign(x: _RealOrComplex) -> _RealOrComplex:
    """Returns the sign of x, and at 0 the sign of the direction in which x moves."""
    return np.sign(np.where(np.real(x) == 0, np.imag(x), np.real(x)))


def _atan2(y: _RealOrComplex, x: _RealOrComplex) -> _RealOrComplex:
    """Returns the angle of the point (x, y). numpy's own function takes no complex numbers."""
    angle = np.arctan2(np.real(y), np.real(x))
    if not (np.iscomplexobj(x) or np.iscomplexobj(y)):
        return angle
    return angle + 1j * np.imag(np.conj(x) * y) / np.real(x * x + y * y)


def _remainder(a: _RealOrComplex, b: _RealOrComplex) -> _RealOrComplex:
    """Returns a − b floor(a/b), which has the sign of b."""
    remainder = np.mod(np.real(a), np.real(b))
    if not (np.iscomplexobj(a) or np.iscomplexobj(b)):
        return remainder
    return remainder + 1j * (np.imag(a) - np.floor_divide(np.real(a), np.real(b)) * np.imag(b))


FUNCTIONS = {
    "sin": Function(np.sin),
    "cos": Function(np.cos),
    "tan": Function(np.tan),
    "asin": Function(np.arcsin),
    "acos": Function(np.arccos),
    "atan": Function(np.arctan),
    "atan2": Function(_atan2, ("y", "x")),
    "sinh": Function(np.sinh),
    "cosh": Function(np.cosh),
    "tanh": Function(np.tanh),
    "exp": Function(np.exp),
    "ln": Function(np.log),
    "log": Function(np.log),
    "sqrt": Function(np.sqrt),
    "abs": Function(_absolute),
    "sign": Function(_sign),
    "mod": Function(_remainder, ("a", "b")),
    "min": Function(lambda *values: reduce(np.minimum, values), ("a", "b"), takes_more=True),
    "max": Function(lambda *values: reduce(np.maximum, values), ("a", "b"), takes_more=True),
    "if": Function(_choose, ("condition", "a", "b")),
}
"""The functions, by the names that authors type."""
RESERVED_FUNCTIONS = FUNCTIONS.keys() - {"mod"}
"""The functions whose names an author cannot declare. Any other gives way to such a name."""
