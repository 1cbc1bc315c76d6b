"""Derives the rows that constraints, frictions and signs add to the equations of motion.

    mass_matrix · u = forcing + Σ multiplier · jacobian,    speed′ = jacobian · u + bias

The u are the highest derivatives. The rows are recorded while those still count as 0, so the time
derivative of a speed is its bias.
"""

from __future__ import annotations

from collections.abc import Sequence

import sympy

from sphinx_pendulum._formulas.tree import Call, Name
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, Friction
from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation, Recorded
from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, derivative
from sphinx_pendulum._systems.dynamics.symbolic.records import term_name


def record_multipliers(derivation: Derivation) -> None:
    """Records the row of each constraint, and then that of each friction."""
    law = derivation.law
    expressions = derivation.expressions
    convert = expressions.convert
    constraints = law.statements_of(Constraint)
    for row, constraint in enumerate(constraints):
        gap = convert(constraint.gap)
        if law.has_rates(constraint.gap):
            _record_row(derivation, row, gap)
        else:
            _record_row(derivation, row, expressions.time_derivative(gap))
            derivation.outputs[term_name("gap", row)] = derivation.record(gap)
    multipliers = [convert(Name(constraint.name)) for constraint in constraints]
    for row, friction in enumerate(law.statements_of(Friction), len(constraints)):
        _record_row(derivation, row, convert(friction.slip))
        normal = convert(friction.normal)
        constant_term = normal.xreplace(dict.fromkeys(multipliers, sympy.S.Zero))
        factors = [derivative(normal, multiplier) for multiplier in multipliers]
        for index, factor in enumerate([constant_term, *factors]):
            derivation.outputs[term_name("normal", row, index)] = derivation.record(factor)
        derivation.outputs[term_name("static", row)] = derivation.record(convert(friction.static))
        derivation.outputs[term_name("kinetic", row)] = derivation.record(convert(friction.kinetic))


def _record_row(derivation: Derivation, row: int, speed: Expr) -> list[Recorded]:
    """Records a row's speed, its bias and its Jacobian, and returns the last."""
    record = derivation.record
    outputs = derivation.outputs
    jacobian = [record(derivative(speed, velocity)) for velocity in derivation.velocities]
    for column, entry in enumerate(jacobian):
        outputs[term_name("jacobian", row, column)] = entry
    outputs[term_name("speed", row)] = record(speed)
    outputs[term_name("bias", row)] = record(derivation.expressions.time_derivative(speed))
    at_rest = dict.fromkeys(derivation.velocities, 0.0)
    outputs[term_name("speed at rest", row)] = derivation.record_with(speed, at_rest)
    return jacobian


class SignRows:
    """Turns each term ``factor · sign(slip)`` of a law into a friction with a coefficient of 1.

    Its normal force is the part of the factor that opposes the slip. Where the factor does not
    oppose the slip, the normal force is 0 and the term stays in the forcing.
    """

    def __init__(self, derivation: Derivation, signs: Sequence[Call]) -> None:
        self._derivation = derivation
        convert = derivation.expressions.convert
        first_row = len(derivation.law.multipliers)
        self.calls: dict[int, Expr] = dict(enumerate(map(convert, signs), first_row))
        """The expression of each sign, by its row."""
        self._stand_ins = {call: sympy.Dummy() for call in self.calls.values() if call.args}

    def coefficient(self, expr: Expr, row: int) -> Expr:
        """Returns the factor of a row's sign in an expression."""
        call = self.calls[row]
        if call not in self._stand_ins:
            return sympy.S.Zero
        return derivative(expr.xreplace({call: self._stand_ins[call]}), self._stand_ins[call])

    def without_signs(self, expr: Expr) -> Expr:
        """Returns an expression in which the signs of the rows are 0."""
        return expr.xreplace(dict.fromkeys(self.calls.values(), sympy.S.Zero))

    def add(self, row: int, factors: Sequence[Recorded]) -> list[Recorded]:
        """Records a row, and returns what remains of its term for each entry of the forcing.

        ``factors`` has the sign's factor in each entry. A sign whose term can never oppose its slip
        gets no row, and remains as a whole.
        """
        derivation = self._derivation
        call = self.calls[row]
        sign = derivation.record(call)
        slip = call.args[0] if call.args else sympy.S.Zero
        jacobian = [
            derivation.record(derivative(slip, velocity)) for velocity in derivation.velocities
        ]
        along = sum(entry * factor for entry, factor in zip(jacobian, factors, strict=True))
        if isinstance(along, int | float) and along >= 0:
            return [factor * sign for factor in factors]
        _record_row(derivation, row, slip)
        resistance = derivation.apply("/", -along, sum(entry * entry for entry in jacobian))
        resists = derivation.apply(">", resistance, 0.0)
        outputs = derivation.outputs
        outputs[term_name("normal", row, 0)] = derivation.apply("if", resists, resistance, 0.0)
        outputs[term_name("static", row)] = 1.0
        outputs[term_name("kinetic", row)] = 1.0
        divisor = derivation.apply("if", resists, resistance, 1.0)
        for column, (entry, factor) in enumerate(zip(jacobian, factors, strict=True)):
            direction = derivation.apply("if", resists, -factor / divisor, entry)
            outputs[term_name("direction", row, column)] = direction
        return [factor * sign * (1 - resists) for factor in factors]


def record_accelerations(
    derivation: Derivation, residuals: Sequence[Expr], signs: Sequence[Call]
) -> None:
    """Records equations as highest derivatives without the signs, and a row for each sign."""
    record = derivation.record
    mass_matrix = derivation.coefficients(residuals)
    rows = SignRows(derivation, signs)
    smooth = [-record(rows.without_signs(residual)) for residual in residuals]
    rates = derivation.solution(mass_matrix, smooth)
    for row in rows.calls:
        coefficients = [-record(rows.coefficient(residual, row)) for residual in residuals]
        remainder = rows.add(row, derivation.solution(mass_matrix, coefficients))
        rates = [rate + part for rate, part in zip(rates, remainder, strict=True)]
    for index, rate in enumerate(rates):
        derivation.outputs[term_name("forcing", index)] = rate
