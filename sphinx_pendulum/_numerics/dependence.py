"""Finds whether a program's outputs are periodic in one input, by reading its steps.

A program is a recorded calculation, and each of its steps is one arithmetic operation. For the
equations of motion, this tells whether a coordinate is an angle, and with which frequencies the
system is driven in time.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._numerics.program import Program

_CYCLES_IN_A_TURN = {"sin": 1, "cos": 1, "tan": 2}
"""Each periodic function repeats this many times while its argument grows by 2π."""


@dataclass(frozen=True)
class _Dependence:
    """How a step depends on the input: as ``slope`` × input, plus a periodic function of it."""

    slope: float = 0
    """It is nan for a step that depends on the input in any other way."""
    frequencies: frozenset[float] = frozenset()
    """These are the angular frequencies of the periodic function."""


def frequencies_in(
    program: Program, constants: Mapping[str, float], name: str
) -> frozenset[float] | None:
    """Returns the angular frequencies with which the outputs repeat as the input ``name`` grows.

    The set is empty if they do not depend on that input, as when it is multiplied by 0. The result
    is None unless the input appears only in terms like sin(a × input + b), with sin, cos or tan and
    a constant a.
    """
    known = {number: float(value) for number, value in program.constant_steps(constants).items()}
    dependences: dict[int, _Dependence] = {}
    for number, (operation, *operands) in program.steps.items():
        if number in known or operation == "input":
            is_the_input = operands == [name]
            dependences[number] = _Dependence(slope=1.0 if is_the_input else 0.0)
            continue
        values = [known.get(operand) for operand in operands]
        is_zero = (operation == "*" and 0 in values) or (operation == "/" and values[0] == 0)
        if is_zero:
            known[number] = 0
            dependences[number] = _Dependence()
        elif operation == "if" and values[0] is not None:
            taken_branch = operands[1] if values[0] else operands[2]
            dependences[number] = dependences[taken_branch]
        else:
            of_operands = [dependences[operand] for operand in operands]
            dependences[number] = _combined(operation, of_operands, values)
    outputs = [dependences[number] for number in program.outputs]
    if any(output.slope for output in outputs):
        return None
    return frozenset().union(*(output.frequencies for output in outputs))


def _combined(
    operation: str, operands: Sequence[_Dependence], values: Sequence[float | None]
) -> _Dependence:
    """Returns the dependence of a step. ``values`` has a number for each constant operand."""
    frequencies = frozenset[float]().union(*(operand.frequencies for operand in operands))
    slopes = [operand.slope for operand in operands]
    if not any(slopes):
        return _Dependence(0, frequencies)
    slope = math.nan
    if operation in _CYCLES_IN_A_TURN and math.isfinite(slopes[0]):
        slope = 0
        frequencies |= {abs(slopes[0]) * _CYCLES_IN_A_TURN[operation]}
    elif operation == "+":
        slope = slopes[0] + slopes[1]
    elif operation == "-":
        slope = slopes[0] - slopes[1]
    elif operation == "negative":
        slope = -slopes[0]
    elif operation == "*" and values[0]:
        slope = values[0] * slopes[1]
    elif operation == "*" and values[1]:
        slope = slopes[0] * values[1]
    elif operation == "/" and values[1]:
        slope = slopes[0] / values[1]
    return _Dependence(slope, frequencies)
