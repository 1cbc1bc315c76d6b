"""Records the arithmetic that gives a law's highest derivatives from its state.

Every law comes to a linear system for the vector u of the highest derivatives:

    mass_matrix · u = forcing

Nothing is simplified, and the system is never solved with symbols. Instead, the steps that solve
it with numbers are recorded, and the integrator runs those.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

import sympy

from sphinx_pendulum._formulas.tree import Name, names_in, spelled
from sphinx_pendulum._numerics.linear import solve_any, solve_definite
from sphinx_pendulum._numerics.terms import Recorder, Term
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.symbolic.expressions import (
    Expr,
    Expressions,
    as_float,
    derivative,
    operation_of,
)
from sphinx_pendulum._systems.dynamics.symbolic.records import (
    POWER_IN,
    TOTAL_ENERGY,
    given_name,
    mass_matrix_name,
)

Recorded = Any
"""A ``Term``, whose arithmetic is recorded, or a float where the value is known already."""


class Derivation:
    """Collects the recorded steps of one law, and the names of their results."""

    def __init__(self, law: Law, highest_derivatives: Sequence[Name]) -> None:
        self.law = law
        self.expressions = Expressions(law)
        self.outputs: dict[str, Recorded] = {}
        """The results, by their names."""
        self._recorder = Recorder()
        self._highest_derivatives = highest_derivatives
        self._unknowns = [self.expressions.convert(name) for name in highest_derivatives]
        self._transcriber = self._transcriber_with(dict.fromkeys(self._unknowns, 0.0))

    @property
    def velocities(self) -> list[Expr]:
        """The symbols whose rates are the highest derivatives."""
        names = [Name(highest.name, highest.primes - 1) for highest in self._highest_derivatives]
        return [*map(self.expressions.convert, names)]

    def _transcriber_with(self, values: Mapping[Expr, Recorded]) -> _Transcriber:
        return _Transcriber(self._recorder, self.expressions.names, values)

    def record(self, expr: Expr) -> Recorded:
        """Records an expression. The highest derivatives count as 0 until they are solved for."""
        return self._transcriber.record(expr)

    def record_with(self, expr: Expr, values: Mapping[Expr, Recorded]) -> Recorded:
        """Records an expression in which some symbols have those values."""
        return self._transcriber_with(values).record(expr)

    def apply(self, operation: str, *operands: Recorded) -> Recorded:
        """Records an operator or a function of recorded operands."""
        return self._recorder.apply(operation, *operands)

    def solution(
        self, matrix: Sequence[Sequence[Recorded]], right: Sequence[Recorded]
    ) -> list[Recorded]:
        """Returns the recorded x with matrix · x = right."""
        return solve_any(self._recorder, matrix, right)

    def solve(
        self,
        mass_matrix: Sequence[Sequence[Recorded]],
        forcing: Sequence[Recorded],
        is_positive_definite: bool = False,
    ) -> None:
        """Records the solution of mass_matrix · u = forcing as the highest derivatives."""
        solver = solve_definite if is_positive_definite else solve_any
        solution = solver(self._recorder, mass_matrix, forcing)
        for name, value in zip(self._highest_derivatives, solution, strict=True):
            self.outputs[spelled(name)] = value
        self.add_mass_matrix(mass_matrix)
        self._transcriber = self._transcriber_with(dict(zip(self._unknowns, solution, strict=True)))

    def add_mass_matrix(self, mass_matrix: Sequence[Sequence[Recorded]]) -> None:
        """Makes each entry of the mass matrix a result."""
        for row, entries in enumerate(mass_matrix):
            for column, entry in enumerate(entries):
                self.outputs[mass_matrix_name(row, column)] = entry

    def coefficients(self, residuals: Sequence[Expr]) -> list[list[Recorded]]:
        """Returns the factor of each highest derivative in each residual."""
        return [
            [self.record(derivative(residual, unknown)) for unknown in self._unknowns]
            for residual in residuals
        ]

    def solve_residuals(self, residuals: Sequence[Expr]) -> None:
        """Records the highest derivatives u that make all residuals 0, which are linear in u."""
        # residual(u) = mass_matrix · u − forcing
        mass_matrix = self.coefficients(residuals)
        forcing = [-self.record(residual) for residual in residuals]
        self.solve(mass_matrix, forcing)

    def add_energy(self, energy: Expr) -> None:
        """Records a total energy and its rate of change. The law must be solved already."""
        self.outputs[TOTAL_ENERGY] = self.record(energy)
        self.outputs[POWER_IN] = self.record(self.expressions.time_derivative(energy))

    def add_rates_of_definitions(self, others: Sequence[Name], may_be_constrained: bool) -> None:
        """Records each rate such as r′ of a named formula r that the law uses, and ``others``.

        Under constraints the highest derivatives come from the solver, and so are inputs.
        """
        in_formulas = [used for formula in self.law.formulas for used in names_in(formula.tree)]
        for used in (*in_formulas, *others):
            if used.primes and used.name in self.law.definitions:
                rate = self.expressions.convert(used)
                self.outputs[spelled(used)] = self.record(rate)
                if may_be_constrained and rate.has(*self._unknowns):
                    self.outputs[given_name(spelled(used))] = self.record_with(rate, {})

    def as_json(self) -> str:
        """Returns the ``steps``, and the number of the step that gives each of the ``outputs``."""
        numbers = {name: self._recorder.number_of(value) for name, value in self.outputs.items()}
        return json.dumps({"steps": self._recorder.steps, "outputs": numbers})


class _Transcriber:
    """Turns SymPy's expressions into recorded steps, each expression only once.

    The symbols in ``values`` are replaced, and all others become inputs of the steps.
    """

    def __init__(
        self, recorder: Recorder, names: Mapping[Expr, Name], values: Mapping[Expr, Recorded]
    ) -> None:
        self._recorder = recorder
        self._names = names
        self._values = dict(values)

    def record(self, expr: Expr) -> Recorded:
        """Returns the term that computes an expression."""
        if expr not in self._values:
            self._values[expr] = self._record_new(expr)
        return self._values[expr]

    def _record_new(self, expr: Expr) -> Recorded:
        if expr.is_Symbol:
            return self._recorder.input(spelled(self._names[expr]))
        if expr.is_Atom:
            return as_float(expr)
        if expr.is_Add:
            return sum(map(self.record, expr.args))
        if expr.is_Mul or expr.is_Pow:
            return self._record_product(expr)
        return self._recorder.apply(operation_of(expr), *map(self.record, expr.args))

    def _record_product(self, expr: Expr) -> Recorded:
        """Records a product of powers with a single division."""
        numerator: Recorded = 1.0
        denominator: Recorded = 1.0
        for factor in sympy.Mul.make_args(expr):
            base, exponent = factor.as_base_exp() if factor.is_Pow else (factor, 1)
            power = self._record_power(self.record(base), abs(as_float(exponent)))
            if exponent > 0:
                numerator = numerator * power
            else:
                denominator = denominator * power
        if not isinstance(denominator, Term) and denominator == 0:
            # Python would raise here. The recorded division gives infinity when it is run.
            return self._recorder.apply("/", numerator, denominator)
        return numerator / denominator

    def _record_power(self, base: Recorded, exponent: float) -> Recorded:
        """Records a power. Small whole ones become products, which are faster."""
        if exponent == 0.5:
            return self._recorder.apply("sqrt", base)
        if exponent == 1:
            return base
        if exponent in (2, 3, 4):
            return base * self._record_power(base, exponent - 1)
        return self._recorder.apply("^", base, exponent)
