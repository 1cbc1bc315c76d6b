"""Finds the drive in an author's law, for the plot ``response``."""

from __future__ import annotations

from functools import lru_cache

from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, Number, Operation, Pi, walk
from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._numerics.trajectory import Array
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.model import batch
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._systems.dynamics.ways.way import Way
from sphinx_pendulum._text.numbers import number


def _wave(setup: Setup) -> Wave | None:
    """Returns the sine or cosine of the time in the law, if it has exactly one."""
    sinusoid = _only_sinusoid(setup.way)
    if not sinusoid:
        return None

    def at(times: Array) -> Array:
        physics = Physics(setup)
        return physics.at(times, physics.start).over_time(sinusoid)

    return Wave(_written(sinusoid), at)


def _period(setup: Setup, duration: float) -> float:
    """Returns the time after which the law repeats."""
    return Symmetries(Physics(setup, duration), duration=duration).drive_period


@lru_cache(8)
def _only_sinusoid(way: Way) -> Call | None:
    """Returns the one sine or cosine through which the time enters the law, or None."""
    law = way.law
    trees = [formula.tree for formula in way.law_formulas]
    trees += [formula.tree for formula in law.definitions_used_by(*trees).values()]
    calls = {
        node
        for tree in trees
        for node in walk(tree)
        if isinstance(node, Call) and node.function in ("sin", "cos")
        if "t" in law.depends_on(node)
    }
    if len(calls) != 1:
        return None
    call = calls.pop()
    return call if law.depends_on(call).keys() == {"t"} else None


def _written(node: Node) -> str:
    """Returns a formula as it stands in a sentence, such as cos(ω t)."""
    if isinstance(node, Name):
        return math_symbol(node.name)
    if isinstance(node, Number):
        return number(node.value, 6)
    if isinstance(node, Pi):
        return "π"
    if isinstance(node, Negation):
        return f"−{_bracketed(node.operand)}"
    if isinstance(node, Call):
        return f"{node.function}({', '.join(map(_written, node.operands))})"
    is_sum = node.operators[0] in ("+", "-")
    first, *others = (
        _written(operand) if is_sum and _is_product(operand) else _bracketed(operand)
        for operand in node.operands
    )
    for operator, operand in zip(node.operators, others, strict=True):
        # After a division, or before a number, a mere space would be misread.
        times = " · " if "/" in first or operand[0].isdigit() else "\u202f"
        first += {"*": times, "+": " + ", "-": " − "}.get(operator, operator) + operand
    return first


def _is_product(node: Node) -> bool:
    return isinstance(node, Operation) and node.operators[0] in ("*", "/")


def _bracketed(node: Node) -> str:
    """Returns a formula in brackets, unless it is a single name, number or call."""
    text = _written(node)
    return text if isinstance(node, Name | Number | Pi | Call) else f"({text})"


DRIVING = Driving(batch=batch, wave=_wave, period=_period)
