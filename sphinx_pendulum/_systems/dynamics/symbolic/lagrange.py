"""Derives the mass matrix, the forcing and the energies from Lagrange's equations.

    d/dt ∂L/∂q′ − ∂L/∂q = Q,    where    L = Σ ½ m x′² + R

The q are the coordinates, and Q the generalised forces. Each x is a position or an angle that
depends on q and t, and m is its inertia. R is the remainder. The equations are linear in q″:

    mass_matrix · q″ = forcing

R, each inertia, each damper and each force add their share. An inertia's share is written with
the Jacobian of its x, which takes far fewer steps than differentiating ½ m x′².
"""

from __future__ import annotations

import copy
from collections.abc import Sequence

import sympy

from sphinx_pendulum._formulas.tree import Call
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.symbolic import records
from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation, Recorded
from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, derivative
from sphinx_pendulum._systems.dynamics.symbolic.rows import SignRows, record_multipliers
from sphinx_pendulum._systems.dynamics.symbolic.tops import turning_of


def derive_lagrange_equations(
    derivation: Derivation, lagrangian: records.Lagrangian, signs: Sequence[Call]
) -> None:
    """Records the accelerations or the terms that give them, the momenta and the energies."""
    convert = derivation.expressions.convert
    equations = _LagrangeEquations(derivation, lagrangian)
    for inertia, position in lagrangian.inertias:
        equations.add_inertia(convert(inertia), convert(position))
    for top in lagrangian.tops:
        turning = turning_of(top, derivation.expressions, {})
        for component in turning.direction:
            equations.add_inertia(turning.transverse_inertia, component)
        equations.add_spin(turning.axial_inertia, turning.axial_rate)
    for damping, length in lagrangian.dampers:
        equations.add_damper(convert(damping), convert(length))
    if signs or derivation.law.has_events:
        equations.copy().record_constrained(signs)
    for force in derivation.law.statements_of(Force):
        equations.add_force(force.coordinate, convert(force.value))
    equations.record_momenta_and_energies()
    if derivation.law.has_events:
        derivation.add_mass_matrix(equations.mass_matrix)
        return
    # A sum of m JᵀJ is positive definite, but what an author has typed need not be.
    derivation.solve(equations.mass_matrix, equations.forcing, equations.is_from_inertias_only)


class _LagrangeEquations:
    """The two sides of the equations, and the energies, while their shares are added up.

    They are recorded with q″ = 0, so a time derivative here lacks its terms in q″. Those are the
    terms that the mass matrix holds.
    """

    def __init__(self, derivation: Derivation, lagrangian: records.Lagrangian) -> None:
        """Starts with the share of the remainder R."""
        expressions = derivation.expressions
        record = derivation.record
        self.derivation = derivation
        self.coordinates = expressions.coordinates(primes=0)
        self.velocities = expressions.coordinates(primes=1)
        self.remainder = expressions.convert(lagrangian.remainder)
        momenta = [derivative(self.remainder, velocity) for velocity in self.velocities]
        self.is_from_inertias_only = all(momentum == 0 for momentum in momenta)

        # mass_matrix = ∂²R/∂q′∂q′
        self.mass_matrix = [
            [record(derivative(momentum, velocity)) for velocity in self.velocities]
            for momentum in momenta
        ]
        # forcing = ∂R/∂q − d/dt ∂R/∂q′
        self.forcing = [
            record(derivative(self.remainder, coordinate))
            - record(expressions.time_derivative(momentum))
            for coordinate, momentum in zip(self.coordinates, momenta, strict=True)
        ]
        self.momenta = [record(momentum) for momentum in momenta]
        # energy = Σ q′ ∂R/∂q′ − R
        pairs = zip(self.momenta, self.velocities, strict=True)
        products = sum(momentum * record(velocity) for momentum, velocity in pairs)
        self.energy_of_remainder = products - record(self.remainder)
        self.kinetic_energy: Recorded = 0.0
        self.carried_energy: Recorded = 0.0
        # Jacobi's integral changes at the rate power_in − power_out = −∂L/∂t + Σ Q q′.
        self.power_in = -record(derivative(self.remainder, expressions.time))
        self.power_out: Recorded = 0.0

    def add_inertia(self, inertia: Expr, position: Expr) -> None:
        """Adds the share of one term ½ m v², where v = x′ and the Jacobian J is ∂x/∂q.

        mass_matrix += m JᵀJ
        forcing     += ½ v² ∂m/∂q − Jᵀ d(m v)/dt
        momenta     += Jᵀ m v
        """
        record = self.derivation.record
        time = self.derivation.expressions.time
        time_derivative = self.derivation.expressions.time_derivative
        velocity = time_derivative(position)
        m = record(inertia)
        v = record(velocity)
        jacobian = [record(derivative(position, coordinate)) for coordinate in self.coordinates]
        momentum_rate = m * record(time_derivative(velocity)) + record(time_derivative(inertia)) * v
        for row, coordinate in enumerate(self.coordinates):
            from_changing_inertia = v * v * record(derivative(inertia, coordinate)) * 0.5
            self.forcing[row] += from_changing_inertia - momentum_rate * jacobian[row]
            self.momenta[row] += m * v * jacobian[row]
            for column in range(row + 1):
                self.mass_matrix[row][column] += m * jacobian[row] * jacobian[column]
                self.mass_matrix[column][row] = self.mass_matrix[row][column]
        self.kinetic_energy += m * v * v * 0.5
        self.carried_energy += m * v * record(derivative(position, time))
        # ∂(½ m v²)/∂t = m v ∂v/∂t + ½ v² ∂m/∂t
        from_moving_guide = m * v * record(derivative(velocity, time))
        self.power_in -= from_moving_guide + record(derivative(inertia, time)) * v * v * 0.5

    def add_spin(self, inertia: Expr, rate: Expr) -> None:
        """Adds one term ½ I ω², where ω is linear in q′ but is the rate of no angle. J is ∂ω/∂q′.

        mass_matrix += I JᵀJ
        forcing     += ∂(½ I ω²)/∂q − d(Jᵀ I ω)/dt
        momenta     += Jᵀ I ω
        """
        record = self.derivation.record
        expressions = self.derivation.expressions
        energy = inertia * rate**2 / 2
        jacobian = [derivative(rate, velocity) for velocity in self.velocities]
        for row, coordinate in enumerate(self.coordinates):
            momentum = inertia * rate * jacobian[row]
            momentum_rate = record(expressions.time_derivative(momentum))
            self.forcing[row] += record(derivative(energy, coordinate)) - momentum_rate
            self.momenta[row] += record(momentum)
            for column in range(row + 1):
                self.mass_matrix[row][column] += record(inertia * jacobian[row] * jacobian[column])
                self.mass_matrix[column][row] = self.mass_matrix[row][column]
        self.kinetic_energy += record(energy)
        driven_rate = self.derivation.record_with(rate, dict.fromkeys(self.velocities, 0.0))
        self.carried_energy += record(inertia * rate) * driven_rate
        self.power_in -= record(derivative(energy, expressions.time))

    def add_damper(self, damping: Expr, length: Expr) -> None:
        """Adds a damper of the length l, whose tension is T = c l′.

        forcing −= T ∂l/∂q
        """
        record = self.derivation.record
        expressions = self.derivation.expressions
        rate = record(expressions.time_derivative(length))
        tension = record(damping) * rate
        for row, coordinate in enumerate(self.coordinates):
            self.forcing[row] -= tension * record(derivative(length, coordinate))
        self.power_out += tension * rate
        # An end that is driven does work against the tension.
        self.power_in += tension * record(derivative(length, expressions.time))

    def add_force(self, coordinate: str, force: Expr) -> None:
        """Adds a generalised force. Its terms that depend on a velocity count as friction."""
        record = self.derivation.record
        row = list(self.derivation.law.coordinates).index(coordinate)
        for term in sympy.Add.make_args(force):
            self.forcing[row] += record(term)
            power = record(term) * record(self.velocities[row])
            if term.has(*self.velocities):
                self.power_out -= power
            else:
                self.power_in += power

    def copy(self) -> _LagrangeEquations:
        """Returns the equations so far. Forces that are added to one leave the other as it is."""
        other = copy.copy(self)
        other.forcing = list(self.forcing)
        return other

    def record_constrained(self, signs: Sequence[Call]) -> None:
        """Adds the forces, and records the terms that the solver for constraints takes."""
        derivation = self.derivation
        law = derivation.law
        record_multipliers(derivation)
        rows = SignRows(derivation, signs)
        forces = dict.fromkeys(law.coordinates, sympy.S.Zero)
        for force in law.statements_of(Force):
            forces[force.coordinate] += derivation.expressions.convert(force.value)
        for coordinate, total in forces.items():
            self.add_force(coordinate, rows.without_signs(total))
        for row in rows.calls:
            factors = [derivation.record(rows.coefficient(each, row)) for each in forces.values()]
            for index, remainder in enumerate(rows.add(row, factors)):
                self.forcing[index] += remainder
                self.power_out -= remainder * derivation.record(self.velocities[index])
        for index, entry in enumerate(self.forcing):
            derivation.outputs[records.term_name("forcing", index)] = entry
        derivation.outputs[records.SMOOTH_POWER_IN] = self.power_in
        derivation.outputs[records.SMOOTH_POWER_OUT] = self.power_out

    def record_momenta_and_energies(self) -> None:
        """Makes the sums so far results of the derivation."""
        derivation = self.derivation
        outputs = derivation.outputs
        for coordinate, momentum in zip(derivation.law.coordinates, self.momenta, strict=True):
            outputs[records.momentum_name(coordinate)] = momentum
        at_rest = dict.fromkeys(self.velocities, 0.0)
        outputs[records.LAGRANGIAN] = self.kinetic_energy + derivation.record(self.remainder)
        outputs[records.TOTAL_ENERGY] = self.kinetic_energy + self.energy_of_remainder
        outputs[records.POTENTIAL_ENERGY] = -derivation.record_with(self.remainder, at_rest)
        outputs[records.CARRIED_ENERGY] = self.carried_energy
        outputs[records.POWER_IN] = self.power_in
        outputs[records.POWER_OUT] = self.power_out
