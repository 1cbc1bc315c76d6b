"""Turns recorded steps into a function, for floats or for arrays.

Only the operations of the tables here and names of our own enter the generated source.
"""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from types import CodeType
from typing import Any

import numpy as np

from sphinx_pendulum._formulas.evaluate import OPERATORS
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._numerics.terms import Step

_MICROSECONDS_PER_STEP = 0.04
_LONGEST_IN_PLACE = 120
_INFIX = ("+", "-", "*", "/")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    **{name: function.compute for name, function in FUNCTIONS.items()},
    **OPERATORS,
    "negative": operator.neg,
}
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in FUNCTIONS if hasattr(math, name)},
    "ln": math.log,
    "^": math.pow,
    "abs": abs,
    "min": min,
    "max": max,
    "sign": lambda x: (x > 0) - (x < 0) + 0 * x,
    "if": lambda condition, then, otherwise: then if condition else otherwise,
}
_SAFE_NAMES = {operation: f"f{number}" for number, operation in enumerate(_ON_ARRAYS)}


class Program:
    """Computes the steps ``outputs`` from the inputs ``arguments``. Other inputs are constants."""

    def __init__(
        self, steps: Sequence[Step], arguments: Sequence[str], outputs: Sequence[int]
    ) -> None:
        needed = set(outputs)
        for number in reversed(range(len(steps))):
            if number in needed:
                needed.update(_operands(steps[number]))
        self.steps = {number: steps[number] for number in sorted(needed)}
        self.outputs = outputs
        self.inputs = {step[1] for step in self.steps.values() if step[0] == "input"}
        self._varying: set[int] = set()
        for number, step in self.steps.items():
            is_argument = step[0] == "input" and step[1] in arguments
            if is_argument or self._varying.intersection(_operands(step)):
                self._varying.add(number)
        self._code = self._compiled(arguments, outputs)

    @property
    def cost(self) -> float:
        """Of one call on floats, in about microseconds."""
        return _MICROSECONDS_PER_STEP * len(self._varying)

    def uses(self, *operations: str) -> bool:
        return any(self.steps[number][0] in operations for number in self._varying)

    def on_arrays(self, constants: Mapping[str, Any]) -> Rates:
        """What is undefined comes out as nan or inf."""
        function = self._bound(_ON_ARRAYS, self._constant_steps(constants))

        def quietly(first: Any, *others: Any) -> State:
            with np.errstate(all="ignore"):
                return function(np.asarray(first, dtype=float)[()], *others)

        return quietly

    def on_floats(self, constants: Mapping[str, float]) -> Rates:
        """Several times as fast. What is undefined may raise, as in ``math``."""
        known = {number: float(x) for number, x in self._constant_steps(constants).items()}
        function = self._bound(_ON_FLOATS, known)
        if not self.uses("if"):
            return function
        on_arrays = self.on_arrays(constants)

        def forgiving(*arguments: float) -> State:
            """The branch that is not taken may be undefined."""
            try:
                return function(*arguments)
            except (ArithmeticError, ValueError):
                return [*map(float, on_arrays(*map(np.float64, arguments)))]

        return forgiving

    def _constant_steps(self, constants: Mapping[str, Any]) -> dict[int, Any]:
        known: dict[int, Any] = {}
        with np.errstate(all="ignore"):
            for number, (operation, *operands) in self.steps.items():
                if number in self._varying:
                    continue
                if operation in ("input", "number"):
                    value = constants[operands[0]] if operation == "input" else operands[0]
                else:
                    value = _ON_ARRAYS[operation](*(known[one] for one in operands))
                known[number] = np.float64(value)
        return known

    def _bound(self, functions: Mapping[str, Callable[..., Any]], known: dict[int, Any]) -> Rates:
        namespace = {_SAFE_NAMES[name]: function for name, function in functions.items()}
        namespace |= {f"c{number}": value for number, value in known.items()}
        exec(self._code, namespace)
        return namespace["compute"]

    def _compiled(self, arguments: Sequence[str], outputs: Sequence[int]) -> CodeType:
        """A step that is used once is written where it is used, which is a third faster.

        Any other gets a name, which is used again when it has served, to free large arrays.
        """
        uses = Counter(
            [*outputs, *(one for step in self.steps.values() for one in _operands(step))]
        )
        texts, free = {number: f"c{number}" for number in self.steps}, list[str]()
        reads: dict[int, list[int]] = {}  # The named steps within one that is written in place.
        lines = [f"def compute({', '.join(f'a{n}' for n in range(len(arguments)))}):"]
        for number in sorted(self._varying):
            operation, *operands = self.steps[number]
            if operation == "input":
                texts[number] = f"a{arguments.index(operands[0])}"
                continue
            value = _expression(operation, [texts[one] for one in operands])
            read = [inner for one in operands for inner in reads.get(one, [one])]
            if uses[number] == 1 and len(value) < _LONGEST_IN_PLACE:
                texts[number], reads[number] = f"({value})", read
                continue
            uses.subtract(read)
            free += [
                texts[one] for one in dict.fromkeys(read) if not uses[one] and texts[one][0] == "v"
            ]
            texts[number] = free.pop() if free else f"v{number}"
            lines.append(f"{texts[number]} = {value}")
        lines.append(f"return ({''.join(f'{texts[one]}, ' for one in outputs)})")
        return compile("\n    ".join(lines), "<program>", "exec")


def _operands(step: Step) -> Sequence[int]:
    return () if step[0] in ("input", "number") else step[1:]


def _expression(operation: str, operands: Sequence[str]) -> str:
    if operation in _INFIX:
        return f" {operation} ".join(operands)
    if operation in _COMPARISONS:
        return f"1.0 * ({operands[0]} {operation} {operands[1]})"
    if operation == "negative":
        return f"-{operands[0]}"
    return f"{_SAFE_NAMES[operation]}({', '.join(operands)})"
