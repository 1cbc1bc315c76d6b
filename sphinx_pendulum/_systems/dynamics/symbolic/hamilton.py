"""Derives Hamilton's equations, for computing and for print.

    q′ = ∂H/∂p,    p′ = −∂H/∂q + Q

Q is the sum of the statements ``force`` on the coordinate q.
"""

from __future__ import annotations

from collections.abc import Mapping

import sympy

from sphinx_pendulum._formulas.tree import Name, Node
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.symbolic import records
from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation
from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, Expressions, derivative
from sphinx_pendulum._systems.dynamics.symbolic.records import Textbook
from sphinx_pendulum._systems.dynamics.symbolic.tidying import Tidier, TooLong
from sphinx_pendulum._systems.dynamics.symbolic.trees import as_tree


class _Equations:
    """Hamilton's equations of one law, as SymPy's expressions."""

    def __init__(self, expressions: Expressions, hamiltonian: Name) -> None:
        law = expressions.law
        convert = expressions.convert
        self.hamiltonian = convert(hamiltonian)
        self.momenta = [convert(Name(name)) for name in law.momenta.values()]
        self.velocities = [derivative(self.hamiltonian, momentum) for momentum in self.momenta]
        primed = [convert(Name(name, 1)) for name in law.momenta]
        in_momenta = dict(zip(primed, self.velocities, strict=True))
        forces = dict.fromkeys(law.momenta, sympy.S.Zero)
        for force in law.statements_of(Force):
            forces[force.coordinate] += convert(force.value).xreplace(in_momenta)
        self.forces = list(forces.values())
        """The force on each coordinate, with the velocities in it written in the momenta."""
        self.momentum_rates = [
            force - derivative(self.hamiltonian, convert(Name(name)))
            for name, force in forces.items()
        ]


def derive_hamilton_equations(derivation: Derivation, hamiltonian: Name) -> None:
    """Records the rates of the coordinates and the momenta, the energies and the powers."""
    equations = _Equations(derivation.expressions, hamiltonian)
    record = derivation.record
    outputs = derivation.outputs
    rates = [record(rate) for rate in (*equations.velocities, *equations.momentum_rates)]
    indices = range(len(rates))
    identity = [[float(row == column) for column in indices] for row in indices]
    derivation.solve(identity, rates, is_positive_definite=True)
    for index, rate in enumerate(rates):
        outputs[records.term_name("forcing", index)] = rate
    for coordinate, momentum in zip(derivation.law.momenta, equations.momenta, strict=True):
        outputs[records.momentum_name(coordinate)] = record(momentum)
    outputs[records.TOTAL_ENERGY] = record(equations.hamiltonian)
    at_rest = dict.fromkeys(equations.momenta, sympy.S.Zero)
    # In a magnetic field or a turning frame, p = 0 is not rest, and H there is no potential energy.
    if all(velocity.xreplace(at_rest) == 0 for velocity in equations.velocities):
        no_momenta = dict.fromkeys(equations.momenta, 0.0)
        potential = derivation.record_with(equations.hamiltonian, no_momenta)
        outputs[records.POTENTIAL_ENERGY] = potential
    _record_powers(derivation, equations)


def _record_powers(derivation: Derivation, equations: _Equations) -> None:
    """Records dH/dt = ∂H/∂t + Σ Q q′. A force's terms with a momentum count as friction."""
    record = derivation.record
    power_in = record(derivative(equations.hamiltonian, derivation.expressions.time))
    power_out = 0.0
    for force, velocity in zip(equations.forces, equations.velocities, strict=True):
        if force == 0:
            continue
        for term in sympy.Add.make_args(force):
            power = record(term) * record(velocity)
            if term.has(*equations.momenta):
                power_out -= power
            else:
                power_in += power
    for name in (records.POWER_IN, records.SMOOTH_POWER_IN):
        derivation.outputs[name] = power_in
    for name in (records.POWER_OUT, records.SMOOTH_POWER_OUT):
        derivation.outputs[name] = power_out


def hamilton_textbook(law: Law, hamiltonian: Name, start: Mapping[str, float]) -> Textbook[Node]:
    """Returns the tidied equation of each coordinate and then of its momentum, or none."""
    expressions = Expressions(law)
    equations = _Equations(expressions, hamiltonian)
    tidier = Tidier(expressions, start)

    def shown(expr: Expr) -> Node:
        return as_tree(tidier.tidy(expr), expressions)

    textbook: Textbook[Node] = Textbook()
    try:
        for index, (coordinate, momentum) in enumerate(law.momenta.items()):
            textbook.equations.append((Name(coordinate, 1), shown(equations.velocities[index])))
            textbook.equations.append((Name(momentum, 1), shown(equations.momentum_rates[index])))
    except TooLong:
        return Textbook()
    return textbook
