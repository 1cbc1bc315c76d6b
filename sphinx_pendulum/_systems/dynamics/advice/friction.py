"""Finds friction with the wrong sign, which feeds energy in.

A term is reported only if its form shows that it pushes along the velocity in every state, and no
other term depends on that velocity. So the van der Pol oscillator, a belt and a magnetic force are
left alone. The term must also be written as friction is, since a law may grow on purpose.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.term_text import quoted_term
from sphinx_pendulum._formulas.tree import (
    Call,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    SignedTerm,
    factors_of,
    names_in,
    signed_terms,
    spelled,
)
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._systems.dynamics.language.law import Equation
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.variables import velocity_coordinates

_NAME_OF_FRICTION = r"(?:[bc]|gamma|Gamma|beta|zeta)(?:[\d_]\w*)?|\w*(?i:damp|drag|fric|visc)\w*"
_NAME_OF_DRY_FRICTION = r"mu(?:[\d_]\w*)?"
_UNITS_OF_FRICTION = ("N·s/m", "N·m·s")


def friction_advice(spec: RunSpec) -> Iterator[Problem]:
    """Yields advice for each force and equation whose friction certainly adds energy."""
    setup: Setup = spec.setup
    law = setup.law
    signs = _Signs(setup)
    forces = law.statements_of(Force)
    for coordinate in dict.fromkeys(force.coordinate for force in forces):
        addends = [
            (force.line, term)
            for force in forces
            if force.coordinate == coordinate
            for term in signed_terms(force.value)
        ]
        yield from signs.advice(addends, Name(coordinate, 1), takes_numbers=True)
    for equation in law.equations:
        yield from _equation_advice(equation, setup, signs)


def _equation_advice(equation: Equation, setup: Setup, signs: _Signs) -> Iterator[Problem]:
    """Yields advice for an equation of the form: a constant times an acceleration = forces."""
    way = setup.way
    summands = [*signed_terms(equation.left, -1), *signed_terms(equation.right)]
    inertial = [
        (sign, term, highest)
        for sign, term in summands
        for highest in way.highest_derivatives
        if signs.depends_on(term, highest)
    ]
    if len(inertial) != 1:
        return
    ((sign, inertia, highest),) = inertial
    if highest.primes == 1 and highest.name not in velocity_coordinates(setup.law):
        return
    factors = [node for node, _ in factors_of(inertia) if node != highest]
    if not all(signs.of_constant(factor) for factor in factors):
        return
    orientation = -sign * signs.along(inertia, highest)
    addends = [
        (equation.line, (orientation * sign, term))
        for sign, term in summands
        if term is not inertia
    ]
    yield from signs.advice(addends, Name(highest.name, highest.primes - 1), takes_numbers=False)


class _Signs:
    """Tells the sign of a law's formulas from their form. A sign of 0 means that it is open."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._law = setup.law
        self._parities: dict[tuple[str, Name], tuple[int, bool]] = {}

    def advice(
        self, addends: Sequence[tuple[Line, SignedTerm]], velocity: Name, takes_numbers: bool
    ) -> Iterator[Problem]:
        """Yields advice if all those terms that depend on the velocity push along it.

        ``takes_numbers`` lets a bare number times the velocity pass for friction.
        """
        damping = [
            (line, sign, term) for line, (sign, term) in addends if self.depends_on(term, velocity)
        ]
        if not all(sign * self.along(term, velocity) > 0 for _, sign, term in damping):
            return
        for line, _, term in damping:
            is_bare = takes_numbers and names_in(term) == [velocity]
            if (is_bare or self._is_named_as_friction(term)) and not self.is_changed(term):
                yield line.advice(
                    f"{quoted_term(term)} pushes along {spelled(velocity)}, so it feeds"
                    " energy in. If it is friction, change its sign."
                )

    def depends_on(self, tree: Node, name: Name) -> bool:
        """Returns whether a formula has that derivative of a coordinate, or a higher one."""
        return self._law.depends_on(tree).get(name.name, -1) >= name.primes

    def is_changed(self, tree: Node) -> bool:
        """Returns whether an option has made one of a formula's parameters negative."""
        changed = {name for name, _ in self._setup.changes} & self._law.parameters.keys()
        return any(self._setup.parameters[name] < 0 for name in changed & self._law.used_by(tree))

    def of_constant(self, tree: Node) -> int:
        """Returns the sign of a formula of parameters alone, and 0 for any other."""
        if any(used.primes or used.name not in self._law.parameters for used in names_in(tree)):
            return 0
        value = float(evaluate(tree, lambda used: self._setup.parameters[used.name]))
        return (value > 0) - (value < 0)

    def along(self, tree: Node, velocity: Name) -> int:
        """Returns 1 if a formula always has the velocity's sign, and −1 if always the other."""
        sign, is_odd = self._parity(tree, velocity)
        return sign if is_odd else 0

    def _parity(self, tree: Node, velocity: Name) -> tuple[int, bool]:
        """Returns a formula's sign at a positive velocity, and whether it turns with that."""
        if tree == velocity:
            return 1, True
        if constant := self.of_constant(tree):
            return constant, False
        match tree:
            case Name(name, primes=0) if name in self._law.definitions:
                if (name, velocity) not in self._parities:
                    definition = self._law.definitions[name].tree
                    self._parities[name, velocity] = self._parity(definition, velocity)
                return self._parities[name, velocity]
            case Negation(operand):
                sign, is_odd = self._parity(operand, velocity)
                return -sign, is_odd
            case Call("abs" | "sqrt" | "exp"):
                return 1, False
            case Call("sign" | "tanh" | "atan", (operand,)):
                return self._parity(operand, velocity)
            case Operation(("^",), (base, Number(power))) if power.is_integer():
                return self._parity(base, velocity) if power % 2 else (1, False)
            case Operation(("*" | "/", *_), operands):
                parities = [self._parity(operand, velocity) for operand in operands]
                odd_count = sum(is_odd for _, is_odd in parities)
                return math.prod(sign for sign, _ in parities), odd_count % 2 == 1
        return 0, False

    def _is_named_as_friction(self, term: Node) -> bool:
        """Returns whether a name in the term, or its unit, is one that friction commonly has."""
        is_dry = any(isinstance(node, Call) for node, _ in factors_of(term))
        for name in self._law.used_by(term) - self._law.coordinates.keys():
            measure = self._setup.measure(name) if name in self._law.parameters else None
            if measure and measure.base in _UNITS_OF_FRICTION:
                return True
            if re.fullmatch(_NAME_OF_FRICTION, name):
                return True
            if is_dry and re.fullmatch(_NAME_OF_DRY_FRICTION, name):
                return True
        return False
