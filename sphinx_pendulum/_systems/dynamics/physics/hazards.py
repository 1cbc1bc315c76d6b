"""Finds the place in a law's formulas at which a motion fails: a division, a root or a switch."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Node,
    Number,
    Operation,
    Pi,
    difference,
    walk,
)
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.physics.symmetries import trial_states

_CLOSE = 1e-3
"""A motion has reached a hazard when it is within this share of its usual distance from it."""


class HazardKind(Enum):
    """What happens to a formula at a hazard."""

    POLE = auto()
    """A divisor goes to 0."""
    DOMAIN_EDGE = auto()
    """A function such as a root has no value beyond it."""
    JUMP = auto()
    """The value jumps, so that the motion may switch back and forth there."""


@dataclass(frozen=True)
class Hazard:
    """A place where a formula is not smooth."""

    kind: HazardKind
    distance: Node
    """A formula that is 0 there."""
    line: Line
    culprit: str = ""
    """What a message calls the function or the operation, such as "sqrt" or "a power"."""


def reached_hazard(values: Evaluation) -> Hazard | None:
    """Returns the hazard that one state has come closest to, if it has reached any."""
    physics = values.physics
    trials = trial_states(physics.start)
    trial_times = np.linspace(0.1, 1, trials.shape[1]) * (values.times or 1)
    around_start = physics.at(trial_times, trials)
    formulas = physics.way.law_formulas
    definitions = physics.law.definitions_used_by(*(formula.tree for formula in formulas))
    relative_distances: dict[Hazard, float] = {}
    for formula in (*formulas, *definitions.values()):
        for hazard in _hazards_in(formula.tree, formula.line):
            distances = np.abs(around_start.over_time(hazard.distance))
            finite = distances[np.isfinite(distances)]
            usual = np.median(finite) if finite.size else 0
            if usual:
                relative_distances[hazard] = abs(float(values.of(hazard.distance))) / usual
    reached = [hazard for hazard, distance in relative_distances.items() if distance < _CLOSE]
    # Poles come first, because a root under a fraction bar fails as a divisor.
    poles = [hazard for hazard in reached if hazard.kind is HazardKind.POLE]
    return min(poles or reached, key=lambda hazard: relative_distances[hazard], default=None)


def _hazards_in(tree: Node, line: Line) -> Iterator[Hazard]:
    """Yields each division, root and switch in a formula, with the distance from its failure."""
    for node in walk(tree):
        match node:
            case Call("sqrt" | "ln" | "log" as function, (argument,)):
                yield Hazard(HazardKind.DOMAIN_EDGE, argument, line, function)
            case Call("asin" | "acos" as function, arguments):
                beyond_one = difference(Call("abs", arguments), Number(1))
                yield Hazard(HazardKind.DOMAIN_EDGE, beyond_one, line, function)
            case Call("tan", arguments):
                yield Hazard(HazardKind.POLE, Call("cos", arguments), line)
            case Call("sign", (argument,)):
                yield Hazard(HazardKind.JUMP, argument, line, "sign")
            case Call("mod", (dividend, divisor)):
                # The sine is 0 at each multiple of the divisor, from either side.
                angle = Operation(("*", "/"), (Pi(), dividend, divisor))
                yield Hazard(HazardKind.JUMP, Call("sin", (angle,)), line, "mod")
            case Comparison(_, (first, *others)):
                for other in others:
                    yield Hazard(HazardKind.JUMP, difference(first, other), line, "a comparison")
            case Operation(("^",), (base, exponent)):
                if not (isinstance(exponent, Number) and exponent.value.is_integer()):
                    yield Hazard(HazardKind.DOMAIN_EDGE, base, line, "a power")
            case Operation(operators, (_, *later)):
                for operator, operand in zip(operators, later, strict=True):
                    if operator == "/":
                        yield _hazard_of_divisor(operand, line)


def _hazard_of_divisor(divisor: Node, line: Line) -> Hazard:
    # Authors write v/abs(v) for the sign of v.
    if isinstance(divisor, Call) and divisor.function == "abs":
        return Hazard(HazardKind.JUMP, divisor, line, "a quotient")
    return Hazard(HazardKind.POLE, divisor, line)
