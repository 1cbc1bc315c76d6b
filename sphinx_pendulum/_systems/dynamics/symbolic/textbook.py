"""Writes a Lagrangian and its equations of motion as a textbook would print them.

This is for the eye only: the motion is computed from the untidied derivation.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

import sympy

from sphinx_pendulum._formulas.tree import Call, Name, Node, names_in
from sphinx_pendulum._systems.dynamics.language.constraints import multipliers_of
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.symbolic.expressions import (
    Expr,
    Expressions,
    as_number,
    derivative,
)
from sphinx_pendulum._systems.dynamics.symbolic.records import Lagrangian, Textbook
from sphinx_pendulum._systems.dynamics.symbolic.tidying import Tidier, TooLong, terms_when_expanded
from sphinx_pendulum._systems.dynamics.symbolic.tops import Turning, turning_of
from sphinx_pendulum._systems.dynamics.symbolic.trees import as_tree

_MOST_TERMS_OF_A_WEIGHT = 20


def textbook_of(
    law: Law,
    lagrangian: Lagrangian,
    names_in_law: Collection[str],
    numbers: Mapping[str, float],
    start: Mapping[str, float],
) -> Textbook[Node]:
    """Returns the tidied Lagrangian, momenta and equations, as far as they are short enough.

    The constants in ``numbers`` are shown as numbers, and square roots by their names if those are
    among ``names_in_law``. The values at the ``start`` tell the sign of √(r²).
    """
    writer = _Writer(law, names_in_law, numbers, start)
    with suppress(TooLong):
        writer.write(lagrangian)
    return writer.textbook


class _Writer:
    """Fills a ``Textbook``, until it is complete or a formula turns out too long."""

    def __init__(
        self,
        law: Law,
        names_in_law: Collection[str],
        numbers: Mapping[str, float],
        start: Mapping[str, float],
    ) -> None:
        self.textbook: Textbook[Node] = Textbook()
        self._law = law
        self._names_in_law = names_in_law
        self._expressions = Expressions(law)
        self._numbers = {
            self._expressions.convert(Name(name)): as_number(value)
            for name, value in numbers.items()
        }
        self._start = start
        self._tidier = Tidier(self._expressions, start)

    def write(self, untidied: Lagrangian) -> None:
        """Writes L, and p = ∂L/∂q′ and dp/dt − ∂L/∂q = Q for each coordinate q."""
        law = self._law
        convert = self._expressions.convert
        tidy = self._tidier.tidy
        tops = [turning_of(top, self._expressions, self._start) for top in untidied.tops]
        lagrangian = self._tidier.varying_terms(tidy(self._summed(untidied, tops)))
        # A top's ω₃ is not multiplied out, so that the reader can recognise it.
        spins = [(tidy(top.axial_inertia), top.axial_rate) for top in tops]
        spin_energy = sympy.Add(*(inertia * rate**2 / 2 for inertia, rate in spins))
        tree = self._tree(lagrangian + self._tidier.varying_terms(spin_energy))
        self.textbook.lagrangian = tree
        self.textbook.roots = [used.name for used in names_in(tree) if used.name in law.definitions]
        equations = []
        for name in law.coordinates:
            velocity = convert(Name(name, 1))
            momentum = tidy(derivative(lagrangian, velocity))
            of_spins = sum(
                sympy.Mul(each, derivative(rate, velocity), rate) for each, rate in spins
            )
            self.textbook.momenta[name] = self._tree(momentum + of_spins)
            momentum_rate = self._expressions.time_derivative(momentum)
            left = tidy(momentum_rate - derivative(lagrangian, convert(Name(name))))
            left += sympy.Add(*(self._spin_terms(inertia, rate, name) for inertia, rate in spins))
            forces = [force for force in law.statements_of(Force) if force.coordinate == name]
            right = sympy.Add(*(convert(force.value) for force in forces))
            if untidied.dampers:
                right += tidy(self._damping_force(untidied, convert(Name(name))))
            right += self._force_of_multipliers(name)
            equations.append((self._tree(left), self._tree(right)))
        self.textbook.equations = equations

    def _spin_terms(self, inertia: Expr, rate: Expr, name: str) -> Expr:
        """Returns the share of ½ I ω² in dp/dt − ∂L/∂q, with ω and ω′ as factors."""
        tidy = self._tidier.tidy
        time_derivative = self._expressions.time_derivative
        coordinate = self._expressions.convert(Name(name))
        spin_factor = inertia * derivative(rate, self._expressions.convert(Name(name, 1)))
        gyroscopic = tidy(time_derivative(spin_factor) - inertia * derivative(rate, coordinate))
        from_changing_inertia = rate**2 * derivative(inertia, coordinate) / 2
        from_changing_rate = spin_factor * tidy(time_derivative(rate))
        return from_changing_rate + gyroscopic * rate - from_changing_inertia

    def _force_of_multipliers(self, coordinate: str) -> Expr:
        """Returns the generalised force of all constraints and frictions on a coordinate."""
        convert = self._expressions.convert
        forces = []
        for statement in multipliers_of(self._law):
            varied = Name(coordinate, 1 if self._law.has_rates(statement.relation) else 0)
            direction = self._tidier.tidy(derivative(convert(statement.relation), convert(varied)))
            forces.append(convert(Name(statement.name)) * direction)
        return sympy.Add(*forces)

    def _damping_force(self, lagrangian: Lagrangian, coordinate: Expr) -> Expr:
        """Returns the generalised force of all dampers on a coordinate, −Σ c l′ ∂l/∂q."""
        convert = self._expressions.convert
        forces = []
        for damping, tree in lagrangian.dampers:
            length = convert(tree)
            tension = convert(damping) * self._expressions.time_derivative(length)
            forces.append(-tension * derivative(length, coordinate))
        return sympy.Add(*forces).xreplace(self._numbers)

    def _summed(self, lagrangian: Lagrangian, tops: Sequence[Turning]) -> Expr:
        """Returns L without the tops' ½ I₃ ω₃², as one expression with the numbers put in."""
        convert = self._expressions.convert
        kinetic_terms = [
            convert(inertia) * self._expressions.time_derivative(convert(position)) ** 2 / 2
            for inertia, position in lagrangian.inertias
        ]
        kinetic_terms += [
            top.transverse_inertia * self._expressions.time_derivative(component) ** 2 / 2
            for top in tops
            for component in top.direction
        ]
        remainder = convert(lagrangian.remainder)
        if lagrangian.has_weights:
            remainder = self._with_weights_expanded(remainder)
        return (sympy.Add(*kinetic_terms) + remainder).xreplace(self._numbers)

    def _with_weights_expanded(self, expr: Expr) -> Expr:
        """Returns a sum with its terms in g multiplied out, so that constant heights drop out."""
        gravity = self._expressions.convert(Name("g"))
        terms = []
        for term in sympy.Add.make_args(expr):
            if term.has(gravity) and terms_when_expanded(term) < _MOST_TERMS_OF_A_WEIGHT:
                term = sympy.expand_mul(term)
            terms.append(term)
        return sympy.Add(*terms)

    def _tree(self, expr: Expr) -> Node:
        """Returns the tree to show for an expression. Raises ``TooLong`` if it cannot be shown."""
        return as_tree(self._with_named_roots(expr), self._expressions)

    def _with_named_roots(self, expr: Expr) -> Expr:
        """Returns the expression with powers of r where the author wrote r = sqrt(…)."""
        root_of: dict[Expr, Expr] = {}
        for name, formula in self._law.definitions.items():
            match formula.tree:
                case Call("sqrt", (radicand,)) if name in self._names_in_law:
                    symbol = sympy.Symbol(f"root {len(root_of)} {name}")
                    self._expressions.names[symbol] = Name(name)
                    root_of[self._expressions.convert(radicand)] = symbol
        powers = [power for power in expr.atoms(sympy.Pow) if power.base in root_of]
        return expr.xreplace({power: root_of[power.base] ** (2 * power.exp) for power in powers})
