"""Turns recorded steps of arithmetic into a Python function, for floats or for arrays.

Steps are numbered in order. Each is a tuple: an operation followed by the numbers of the steps that
are its operands, or ``("input", name)``, or ``("number", value)``. Only the operations in this
file's tables and names of our own enter the generated source. In it, ``a0`` is an argument, ``c0``
a constant, ``f0`` a function and ``v0`` a local variable.
"""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.evaluate import OPERATORS
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._numerics.terms import Step

_MICROSECONDS_PER_STEP = 0.04
"""The estimated time of one operation on floats."""
_LONGEST_INLINED = 120
"""An expression with this many characters gets a variable, which limits how deeply they nest."""
_DISTURBANCE = 1e-11
"""To imitate rounding, each step is changed by up to this share of its value."""
_DISTURBANCE_PATTERNS = np.arange(1.0, 5.0)[:, None]
"""Each of these numbers seeds one pattern of disturbances over the steps."""
_INFIX = ("+", "-", "*", "/")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    **{name: function.compute for name, function in FUNCTIONS.items()},
    **OPERATORS,
    "negative": operator.neg,
}
"""This holds numpy's form of every operation."""
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in FUNCTIONS if hasattr(math, name)},
    "ln": math.log,
    "^": math.pow,
    "abs": abs,
    "mod": operator.mod,
    "min": min,
    "max": max,
    "sign": lambda x: 1.0 * (x > 0) - (x < 0) + 0 * x,  # The last term passes a nan on.
    "if": lambda condition, then, otherwise: then if condition else otherwise,
}
"""This holds the faster form, for floats only, of each operation that is written as a call."""
_NAMES_IN_SOURCE = {operation: f"f{number}" for number, operation in enumerate(_ON_ARRAYS)}


class Program:
    """The steps that compute some outputs, compiled once and usable with any constants.

    ``arguments`` names the inputs that the function takes, in order, and all other inputs are
    constants. ``outputs`` holds the numbers of the steps whose values it returns.
    """

    def __init__(
        self, steps: Sequence[Step], arguments: Sequence[str], outputs: Sequence[int]
    ) -> None:
        self.steps = _needed_steps(steps, outputs)
        """These are the steps on which the outputs depend, in order and by their numbers."""
        self.outputs = outputs
        self.inputs = {step[1] for step in self.steps.values() if step[0] == "input"}
        """These are the names of the arguments and constants on which the outputs depend."""
        self._arguments = arguments
        self._varying = _varying_steps(self.steps, arguments)
        self._code = compile(self._source(), "<program>", "exec")

    @property
    def cost(self) -> float:
        """One call on floats takes about this many microseconds."""
        return _MICROSECONDS_PER_STEP * len(self._varying)

    def uses(self, *operations: str) -> bool:
        """Returns whether any of these operations is applied to what depends on the arguments."""
        return any(self.steps[number][0] in operations for number in self._varying)

    def on_arrays(self, constants: Mapping[str, Any]) -> Rates:
        """Returns the function for arrays. What is undefined comes out as nan or inf."""
        function = self._function(_ON_ARRAYS, self.constant_steps(constants))

        @np.errstate(all="ignore")
        def without_warnings(first: Any, *others: Any) -> State:
            if not isinstance(first, np.ndarray):
                # The time may come as a plain float, which would raise on a division by 0.
                first = np.multiply(first, 1.0)
            return function(first, *others)

        return without_warnings

    def on_floats(self, constants: Mapping[str, float]) -> Rates:
        """Returns the function for floats, which is several times as fast.

        What is undefined may raise, as it does in ``math``.
        """
        known = {number: float(value) for number, value in self.constant_steps(constants).items()}
        function = self._function(_ON_FLOATS, known)
        if not self.uses("if"):
            return function
        on_arrays = self.on_arrays(constants)

        def with_fallback(*arguments: float) -> State:
            try:
                return function(*arguments)
            except (ArithmeticError, ValueError):
                # Both branches of an "if" are computed, and the one not taken may be undefined.
                return [*map(float, on_arrays(*map(np.float64, arguments)))]

        return with_fallback

    def rounding_errors(self, constants: Mapping[str, float], *arguments: Array) -> Array:
        """Returns how large rounding may make the error of each output, at each set of arguments.

        Every step is disturbed by a small share of its value, in a few patterns. The outputs'
        spread, scaled down to the precision of a float, is the estimate.
        """
        values = self.constant_steps(constants)
        numbers = np.array([*self.steps])[:, None, None]
        pseudo_random = np.sin((numbers + 1) ** 2 * _DISTURBANCE_PATTERNS)
        factors = dict(zip(self.steps, 1 + _DISTURBANCE * pseudo_random, strict=True))
        with np.errstate(all="ignore"):
            for number, (operation, *operands) in self.steps.items():
                if number in values:
                    value = values[number]
                elif operation == "input":
                    value = arguments[self._arguments.index(operands[0])]
                else:
                    value = _ON_ARRAYS[operation](*(values[operand] for operand in operands))
                values[number] = value * factors[number]
            outputs = [values[number] for number in self.outputs]
            broadcast_outputs = np.broadcast_arrays(arguments[0], *outputs)[1:]
            spreads = np.ptp(broadcast_outputs, axis=1) * np.finfo(float).eps / _DISTURBANCE
        return np.asarray(np.nan_to_num(spreads, posinf=0))

    def constant_steps(self, constants: Mapping[str, Any]) -> dict[int, Any]:
        """Returns the value of each step that does not depend on the arguments, by its number."""
        known: dict[int, Any] = {}
        with np.errstate(all="ignore"):
            for number, (operation, *operands) in self.steps.items():
                if number in self._varying:
                    continue
                if operation == "input":
                    value = constants[operands[0]]
                elif operation == "number":
                    value = operands[0]
                else:
                    value = _ON_ARRAYS[operation](*(known[operand] for operand in operands))
                known[number] = np.float64(value)
        return known

    def _function(
        self, operations: Mapping[str, Callable[..., Any]], known: Mapping[int, Any]
    ) -> Rates:
        """Returns the compiled function, with these operations and values of the constant steps."""
        namespace = {_NAMES_IN_SOURCE[name]: function for name, function in operations.items()}
        namespace |= {f"c{number}": value for number, value in known.items()}
        exec(self._code, namespace)
        return namespace["compute"]

    def _source(self) -> str:
        """Returns the source of the function ``compute``.

        A step that is used once is inlined where it is used, which is a third faster. Any other
        gets a variable. After its last use that variable is reused for another step, which frees
        the large array that it may hold.
        """
        uses_left = Counter(self.outputs)
        uses_left.update(operand for step in self.steps.values() for operand in _operands(step))
        texts = {number: f"c{number}" for number in self.steps}
        free_variables: list[str] = []
        # For each inlined step, these are the steps with names of their own that its text reads.
        read_by_inlined: dict[int, list[int]] = {}
        parameters = [f"a{index}" for index in range(len(self._arguments))]
        lines = [f"def compute({', '.join(parameters)}):"]
        for number in sorted(self._varying):
            operation, *operands = self.steps[number]
            if operation == "input":
                texts[number] = parameters[self._arguments.index(operands[0])]
                continue
            expression = _expression(operation, [texts[operand] for operand in operands])
            read_steps: list[int] = []
            for operand in operands:
                read_steps += read_by_inlined.get(operand, [operand])
            if uses_left[number] == 1 and len(expression) < _LONGEST_INLINED:
                texts[number] = f"({expression})"
                read_by_inlined[number] = read_steps
                continue
            uses_left.subtract(read_steps)
            for read_step in dict.fromkeys(read_steps):
                if not uses_left[read_step] and texts[read_step].startswith("v"):
                    free_variables.append(texts[read_step])
            texts[number] = free_variables.pop() if free_variables else f"v{number}"
            lines.append(f"{texts[number]} = {expression}")
        results = "".join(f"{texts[number]}, " for number in self.outputs)
        lines.append(f"return ({results})")
        return "\n    ".join(lines)


def _needed_steps(steps: Sequence[Step], outputs: Sequence[int]) -> dict[int, Step]:
    """Returns the outputs and the steps on which they depend, in order and by their numbers."""
    needed = set(outputs)
    for number in reversed(range(len(steps))):
        if number in needed:
            needed.update(_operands(steps[number]))
    return {number: steps[number] for number in sorted(needed)}


def _varying_steps(steps: Mapping[int, Step], arguments: Sequence[str]) -> set[int]:
    """Returns the numbers of the steps that depend on any of the arguments."""
    varying: set[int] = set()
    for number, step in steps.items():
        is_argument = step[0] == "input" and step[1] in arguments
        if is_argument or varying.intersection(_operands(step)):
            varying.add(number)
    return varying


def _operands(step: Step) -> Sequence[int]:
    """Returns the numbers of the steps that a step reads."""
    return () if step[0] in ("input", "number") else step[1:]


def _expression(operation: str, operands: Sequence[str]) -> str:
    """Returns the source of an operation, from the source of its operands."""
    if operation in _INFIX:
        return f" {operation} ".join(operands)
    if operation in _COMPARISONS:
        return f"1.0 * ({operands[0]} {operation} {operands[1]})"
    if operation == "negative":
        return f"-{operands[0]}"
    return f"{_NAMES_IN_SOURCE[operation]}({', '.join(operands)})"
