"""Derives the law of motion, and records it as steps.

Every law comes to A x = b, where x holds the highest derivatives. For parts, A is the sum of
m JᵀJ over the masses, where J is how a position changes with the coordinates. Nothing is
simplified, and A is solved only with numbers.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

import sympy

from sphinx_pendulum._formulas.tree import Name, Negation, names_in, spelled
from sphinx_pendulum._numerics.linear import solve_any, solve_definite
from sphinx_pendulum._numerics.terms import Recorder, Term
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.physics import mechanics
from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, Expressions, as_float


def derive(law: Law) -> str:
    """As JSON: the ``steps``, and the number of the step that gives each of the ``outputs``."""
    derivation = _Derivation(law)
    if law.way == "equations":
        derivation.from_equations()
    elif law.way != "time":
        derivation.from_lagrangian()
    derivation.add_rates_of_formulas()
    numbers = {name: derivation.recorder.number_of(one) for name, one in derivation.outputs.items()}
    return json.dumps({"steps": derivation.recorder.steps, "outputs": numbers})


class _Terms:
    """Records expressions. ``known`` symbols are replaced, and the others are inputs."""

    def __init__(
        self, recorder: Recorder, names: Mapping[Expr, Name], known: Mapping[Expr, Any]
    ) -> None:
        self.recorder, self.names, self.known = recorder, names, dict(known)

    def __call__(self, expr: Expr) -> Any:
        if expr not in self.known:
            self.known[expr] = self._record(expr)
        return self.known[expr]

    def _record(self, expr: Expr) -> Any:
        if expr.is_Symbol:
            return self.recorder.input(spelled(self.names[expr]))
        if expr.is_Atom:
            return as_float(expr)
        if expr.is_Add:
            return sum(map(self, expr.args))
        if not (expr.is_Mul or expr.is_Pow):
            operation = getattr(expr, "operation", type(expr).__name__)
            return self.recorder.apply(operation, *map(self, expr.args))
        above: Any = 1.0
        below: Any = 1.0
        for base, exponent in (
            one.as_base_exp() if one.is_Pow else (one, 1) for one in sympy.Mul.make_args(expr)
        ):
            factor = self._power(self(base), abs(as_float(exponent)))
            above, below = (above * factor, below) if exponent > 0 else (above, below * factor)
        is_plain = isinstance(below, Term) or below
        return above / below if is_plain else self.recorder.apply("/", above, below)

    def _power(self, base: Any, exponent: float) -> Any:
        if exponent == 0.5:
            return self.recorder.apply("sqrt", base)
        if exponent in (1, 2, 3, 4):
            return base if exponent == 1 else base * self._power(base, exponent - 1)
        return self.recorder.apply("^", base, exponent)


class _Derivation:
    def __init__(self, law: Law) -> None:
        self.law, self.expressions, self.recorder = law, Expressions(law), Recorder()
        self.outputs: dict[str, Any] = {}
        self.highest = [Name(name, order) for name, order in law.orders.items()]
        self.unknowns = [*map(self.expressions.of, self.highest)]
        self.terms = self._terms(dict.fromkeys(self.unknowns, 0.0))
        """With the highest derivatives at 0 until they are solved for."""

    def _terms(self, known: Mapping[Expr, Any]) -> _Terms:
        return _Terms(self.recorder, self.expressions.names, known)

    def _solve(
        self, matrix: Sequence[Sequence[Any]], right: Sequence[Any], is_definite: bool
    ) -> None:
        solved = (solve_definite if is_definite else solve_any)(self.recorder, matrix, right)
        self.outputs |= dict(zip(map(spelled, self.highest), solved, strict=True))
        for row, entries in enumerate(matrix):
            self.outputs |= {f"matrix {row} {column}": one for column, one in enumerate(entries)}
        self.terms = self._terms(dict(zip(self.unknowns, solved, strict=True)))

    def from_equations(self) -> None:
        of = self.expressions.of
        residuals = [of(one.left) - of(one.right) for one in self.law.equations]
        matrix = [[self.terms(one.diff(unknown)) for unknown in self.unknowns] for one in residuals]
        self._solve(matrix, [-self.terms(one) for one in residuals], is_definite=False)
        if energy := self.law.special("energy"):
            self.outputs["total energy"] = self.terms(of(energy))
            self.outputs["power in"] = self.terms(self.expressions.rate(of(energy)))

    def from_lagrangian(self) -> None:
        """L is the parts' kinetic energy, if there is any, plus the ``rest``."""
        law, expressions, terms = self.law, self.expressions, self.terms
        places = expressions.coordinates(0)
        speeds = expressions.coordinates(1)
        time = expressions.time
        own = law.special("lagrangian") or Negation(mechanics.potential(law))
        rest = expressions.of(own)
        by_speed = [rest.diff(speed) for speed in speeds]
        matrix = [[terms(one.diff(speed)) for speed in speeds] for one in by_speed]
        right = [
            terms(rest.diff(q)) - terms(expressions.rate(p))
            for q, p in zip(places, by_speed, strict=True)
        ]
        momenta = [*map(terms, by_speed)]
        energy = sum(p * terms(v) for p, v in zip(momenta, speeds, strict=True)) - terms(rest)
        kinetic, carried, power = 0.0, 0.0, -terms(rest.diff(time))
        for inertia, position in ([*map(expressions.of, pair)] for pair in mechanics.inertias(law)):
            velocity = expressions.rate(position)
            m = terms(inertia)
            v = terms(velocity)
            levers = [terms(position.diff(q)) for q in places]
            push = m * terms(expressions.rate(velocity)) + terms(expressions.rate(inertia)) * v
            for j, lever in enumerate(levers):
                right[j] += v * v * terms(inertia.diff(places[j])) * 0.5 - push * lever
                momenta[j] += m * v * lever
                for k in range(j + 1):
                    matrix[j][k] = matrix[k][j] = matrix[j][k] + m * lever * levers[k]
            kinetic += m * v * v * 0.5
            carried += m * v * terms(position.diff(time))
            power -= m * v * terms(velocity.diff(time)) + terms(inertia.diff(time)) * v * v * 0.5
        lost = 0.0
        for name, force in law.forces:
            j = [*law.coordinates].index(name)
            for term in sympy.Add.make_args(expressions.of(force.tree)):
                right[j] += terms(term)
                if term.has(*speeds):
                    lost -= terms(term) * terms(speeds[j])
                else:
                    power += terms(term) * terms(speeds[j])
        self.outputs |= {f"momentum {n}": p for n, p in zip(law.coordinates, momenta, strict=True)}
        self.outputs |= {
            "the lagrangian": kinetic + terms(rest),
            "total energy": kinetic + energy,
            "potential energy": -self._terms(dict.fromkeys(speeds, 0.0))(rest),
            # The powers change Jacobi's integral. Moving guides put the total above it by this.
            "carried energy": carried,
            "power in": power,
            "power out": lost,
        }
        self._solve(matrix, right, is_definite=not any(one != 0 for one in by_speed))

    def add_rates_of_formulas(self) -> None:
        """Such as r′, which an evaluation of the trees cannot give."""
        for tree, _ in self.law.trees():
            for used in names_in(tree):
                if used.primes and used.name in self.law.definitions:
                    self.outputs[spelled(used)] = self.terms(self.expressions.of(used))
