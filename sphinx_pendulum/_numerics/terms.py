"""Records arithmetic, so that equations can be written with loops and still run without them.

Adding or multiplying terms computes nothing. It adds a step to their ``Recorder``, unless the
result is known or that step is there already. program.py turns the steps into a function. A batch
is several runs that are computed at once, with an array in place of each number.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

Step = tuple[Any, ...]
"""A step is an operation followed by the numbers of the earlier steps that are its operands. The
two kinds without operands are ``("input", name)`` and ``("number", value)``."""
Operand: TypeAlias = Any
"""An operand is a ``Term``, a plain number, or an array with a value for each run of a batch."""


class Recorder:
    """Collects the steps of a calculation, each only once. A step's number is its index."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.arrays: dict[str, Any] = {}
        """These constants have a value for each run of a batch. The keys name their inputs."""
        self._numbers: dict[Step, int] = {}

    def input(self, name: str) -> Term:
        """Returns the term for a value that is supplied later under that name."""
        return self._record(("input", name))

    def apply(self, operation: str, *operands: Operand) -> Term:
        """Returns the term for an operator or a function, such as ``sqrt``, of the operands."""
        return self._record((operation, *map(self.number_of, operands)))

    def number_of(self, value: Operand) -> int:
        """Returns the number of the step that gives the value, and records one if need be."""
        if isinstance(value, Term):
            return value.number
        if not np.ndim(value):
            return self._record(("number", float(value))).number
        name = f"array {len(self.arrays)}"
        self.arrays[name] = value
        return self.input(name).number

    def _record(self, step: Step) -> Term:
        """Returns the term for a step, which is added unless it is there already."""
        if step not in self._numbers:
            self._numbers[step] = len(self.steps)
            self.steps.append(step)
        return Term(self, self._numbers[step])


def is_constant(value: Operand, constant: float) -> bool:
    """Returns whether the value is a plain number, and equal to ``constant``."""
    return isinstance(value, int | float) and value == constant


@dataclass(frozen=True)
class Term:
    """The result of a recorded step. Its operators record further steps, except trivial ones."""

    recorder: Recorder
    number: int
    """This is the step's index in the recorder."""

    __array_ufunc__ = None  # This makes numpy leave "array * term" to the term.

    def __add__(self, other: Operand) -> Operand:
        return self if is_constant(other, 0) else self.recorder.apply("+", self, other)

    def __mul__(self, other: Operand) -> Operand:
        if is_constant(other, 0):
            return 0.0
        if is_constant(other, -1):
            return -self
        return self if is_constant(other, 1) else self.recorder.apply("*", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Operand) -> Operand:
        return self if is_constant(other, 0) else self.recorder.apply("-", self, other)

    def __rsub__(self, other: Operand) -> Operand:
        return -self if is_constant(other, 0) else self.recorder.apply("-", other, self)

    def __neg__(self) -> Term:
        return self.recorder.apply("negative", self)

    def __truediv__(self, other: Operand) -> Operand:
        return self if is_constant(other, 1) else self.recorder.apply("/", self, other)

    def __rtruediv__(self, other: Operand) -> Operand:
        return 0.0 if is_constant(other, 0) else self.recorder.apply("/", other, self)
