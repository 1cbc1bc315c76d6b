"""Compiles smooth formulas of one name together with their first two derivatives by it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, Number, Pi
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.terms import Operand, Recorder, Term, is_constant

_Apply = Callable[..., Term]
_SLOPES: dict[str, Callable[[_Apply, Term, Term], Operand]] = {
    "negative": lambda apply, x, value: -1,
    "sin": lambda apply, x, value: apply("cos", x),
    "cos": lambda apply, x, value: -apply("sin", x),
    "tan": lambda apply, x, value: 1 + value * value,
    "asin": lambda apply, x, value: 1 / apply("sqrt", 1 - x * x),
    "acos": lambda apply, x, value: -1 / apply("sqrt", 1 - x * x),
    "atan": lambda apply, x, value: 1 / (1 + x * x),
    "sinh": lambda apply, x, value: apply("cosh", x),
    "cosh": lambda apply, x, value: apply("sinh", x),
    "tanh": lambda apply, x, value: 1 - value * value,
    "exp": lambda apply, x, value: value,
    "ln": lambda apply, x, value: 1 / x,
    "log": lambda apply, x, value: 1 / x,
    "sqrt": lambda apply, x, value: 0.5 / value,
}
"""The derivative of each function of one argument, from that argument and the function's value."""


def compiled(trees: Sequence[Node], derivatives: int = 0) -> Program:
    """Returns the program that gives the formulas, then their first derivatives, and so on.

    Its one argument stands for any name in the formulas. They must be smooth, as those are that
    ``pieces`` gives.
    """
    recorder = Recorder()
    argument = recorder.input("argument")
    latest = [_recorded(tree, argument) for tree in trees]
    outputs = [*latest]
    slopes: list[Operand] = []
    for _ in range(derivatives):
        numbers = [recorder.number_of(term) for term in latest]
        # Differentiating records further steps, which only the next round needs.
        for number in range(len(slopes), max(numbers) + 1):
            slopes.append(_slope(Term(recorder, number), slopes))
        latest = [slopes[number] for number in numbers]
        outputs += latest
    output_numbers = [recorder.number_of(term) for term in outputs]
    return Program(recorder.steps, ["argument"], output_numbers)


def _recorded(tree: Node, argument: Term) -> Operand:
    """Returns the term of a formula in which every name is the argument."""
    if isinstance(tree, Number):
        return tree.value
    if isinstance(tree, Pi):
        return math.pi
    if isinstance(tree, Name):
        return argument
    if isinstance(tree, Negation):
        return -_recorded(tree.operand, argument)
    apply = argument.recorder.apply
    operands = [_recorded(operand, argument) for operand in tree.operands]
    if isinstance(tree, Call):
        return apply(tree.function, *operands)
    result = operands[0]
    for symbol, operand in zip(tree.operators, operands[1:], strict=True):
        result = apply(symbol, result, operand)
    return result


def _slope(term: Term, slopes: Sequence[Operand]) -> Operand:
    """Returns the derivative of a recorded step, given those of all earlier steps."""
    recorder = term.recorder
    operation, *numbers = recorder.steps[term.number]
    if operation in ("input", "number"):
        return float(operation == "input")
    operands = [Term(recorder, number) for number in numbers]
    rates = [slopes[number] for number in numbers]
    if all(is_constant(rate, 0) for rate in rates):
        return 0.0
    if operation in _SLOPES:
        return _SLOPES[operation](recorder.apply, operands[0], term) * rates[0]
    return _slope_of_two(operation, term, operands, rates)


def _slope_of_two(
    operation: str, value: Term, operands: Sequence[Term], rates: Sequence[Operand]
) -> Operand:
    """Returns the derivative of an operation on two operands, which have those derivatives."""
    apply = value.recorder.apply
    a, b = operands
    da, db = rates
    if operation == "+":
        return da + db
    if operation == "-":
        return da - db
    if operation == "*":
        return da * b + a * db
    if operation == "/":
        return (da - value * db) / b
    if operation == "^":
        # An exponent of 0 is left as it is, since 0 · 0^−1 is not defined.
        lowered = apply("if", b, b - 1, 0) if is_constant(db, 0) else b - 1
        return b * apply("^", a, lowered) * da + value * apply("ln", a) * db
    # What remains is atan2.
    return (b * da - a * db) / (a * a + b * b)
