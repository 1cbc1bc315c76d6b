"""Records arithmetic, so that a law can be written with loops and still run without them.

Adding or multiplying terms computes nothing. It adds a step to their ``Recorder``, unless the
result is known or that step is there already. program.py turns the steps into a function.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

Step = tuple[Any, ...]
"""An operation and the numbers of earlier steps, or ``("input", name)`` or ``("number", x)``."""


class Recorder:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.arrays: dict[str, Any] = {}
        """Constants that have a value for each run of a batch, by the names of their inputs."""
        self._numbers: dict[Step, int] = {}

    def input(self, name: str) -> Term:
        return self._add(("input", name))

    def apply(self, operation: str, *operands: Any) -> Term:
        return self._add((operation, *map(self.number_of, operands)))

    def number_of(self, value: Any) -> int:
        """Of the step that gives a term, a float or an array."""
        if isinstance(value, Term):
            return value.number
        if not np.ndim(value):
            return self._add(("number", float(value))).number
        self.arrays[name := f"array {len(self.arrays)}"] = value
        return self.input(name).number

    def _add(self, step: Step) -> Term:
        if step not in self._numbers:
            self._numbers[step] = len(self.steps)
            self.steps.append(step)
        return Term(self, self._numbers[step])


def is_constant(value: Any, constant: float) -> bool:
    return isinstance(value, int | float) and value == constant


@dataclass(frozen=True)
class Term:
    recorder: Recorder
    number: int

    __array_ufunc__ = None  # Makes numpy leave "array * term" to the term.

    def __add__(self, other: Any) -> Any:
        return self if is_constant(other, 0) else self.recorder.apply("+", self, other)

    def __mul__(self, other: Any) -> Any:
        if is_constant(other, 0):
            return 0.0
        if is_constant(other, -1):
            return -self
        return self if is_constant(other, 1) else self.recorder.apply("*", self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> Any:
        return self if is_constant(other, 0) else self.recorder.apply("-", self, other)

    def __rsub__(self, other: Any) -> Any:
        return -self if is_constant(other, 0) else self.recorder.apply("-", other, self)

    def __neg__(self) -> Term:
        return self.recorder.apply("negative", self)

    def __truediv__(self, other: Any) -> Any:
        return self if is_constant(other, 1) else self.recorder.apply("/", self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return 0.0 if is_constant(other, 0) else self.recorder.apply("/", other, self)
