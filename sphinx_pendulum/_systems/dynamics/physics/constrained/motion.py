"""Makes the solver's motion of a law, and reads the solver's results under the law's names."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints import law as solver
from sphinx_pendulum._constraints.history import ForceHistory
from sphinx_pendulum._constraints.law import ConstrainedLaw, Instant
from sphinx_pendulum._constraints.motion import ConstrainedMotion
from sphinx_pendulum._formulas.term_text import term_text
from sphinx_pendulum._formulas.tree import Call, Name, Node, spelled, substituted, walk
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, Friction
from sphinx_pendulum._systems.dynamics.language.statements import StopWhen, When
from sphinx_pendulum._systems.dynamics.physics.constrained import events
from sphinx_pendulum._systems.dynamics.physics.constrained.sizes import typical_sizes
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import LawTerms, state_of
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics, Solved
from sphinx_pendulum._systems.dynamics.physics.symmetries import JUMPS, KINKS
from sphinx_pendulum._systems.dynamics.symbolic.records import CARRIED_ENERGY, TOTAL_ENERGY

_COST_OF_ARRANGING = 12
"""Cutting the values of the steps into the terms takes about this many microseconds."""


class ConstrainedPhysics:
    """What a law with the numbers of one setup has beyond ``Physics``, if it is constrained."""

    def __init__(self, physics: Physics) -> None:
        self._physics = physics
        self._law = physics.law
        self.terms = LawTerms(physics)
        first = len(self._law.multipliers)
        self.signs = [physics.way.signs[row - first] for row in self.terms.sign_rows]
        """The calls of ``sign`` that are rows of the solver."""
        self._names_of_signs: dict[Node, Name] = {
            call: Name(f"sign {number}") for number, call in enumerate(self.signs)
        }

    @cached_property
    def motion(self) -> ConstrainedMotion:
        """The motion. Making it raises ``SetupError`` if that cannot start."""
        physics = self._physics
        count = len(self.terms.positions)
        stops = self._law.statements_of(StopWhen)
        law = ConstrainedLaw(
            positions=physics.start[:count],
            velocities=physics.start[count:],
            extras=physics.starting_extras,
            sizes=typical_sizes(physics, self.terms),
            terms=self.terms,
            inertias=self.terms.inertias,
            constraints=[self._constraint(each) for each in self._law.statements_of(Constraint)],
            frictions=list(self._frictions()),
            triggers=[
                events.trigger(self._values_at, when) for when in self._law.statements_of(When)
            ],
            endings=[
                solver.Ending(
                    name="stop when",
                    condition=events.condition(self._values_at, stop.condition),
                    place=stop.line.place,
                )
                for stop in stops
            ],
            energy=self._energy if TOTAL_ENERGY in physics.programs.outputs else None,
            has_constant_forces=lambda statuses: self.terms.has_constant_forces(),
            cost=self.terms.program.cost + _COST_OF_ARRANGING,
            is_rough=self.terms.program.uses(*JUMPS, *KINKS),
        )
        return ConstrainedMotion(law, physics.duration)

    def _constraint(self, constraint: Constraint) -> solver.Constraint:
        kind: Literal["two-sided", "one-sided", "velocity"] = "two-sided"
        if constraint.is_one_sided:
            kind = "one-sided"
        elif self._law.has_rates(constraint.gap):
            kind = "velocity"
        engages = constraint.engages
        return solver.Constraint(
            name=constraint.name,
            kind=kind,
            bounce=float(self._physics.at_start.of(constraint.bounce)) if constraint.bounce else 0,
            engages=events.condition(self._values_at, engages) if engages else None,
            place=constraint.line.place,
        )

    def _frictions(self) -> Iterator[solver.Friction]:
        """Yields the typed frictions, and then one for each sign."""
        law = self._law
        constraints = [constraint.name for constraint in law.statements_of(Constraint)]
        for friction in law.statements_of(Friction):
            normal = friction.normal
            is_contact = isinstance(normal, Name) and normal.name in constraints
            contact = constraints.index(term_text(normal)) if is_contact else None
            yield solver.Friction(name=friction.name, contact=contact, place=friction.line.place)
        for call in self.signs:
            line = next(each.line for each in law.formulas if call in walk(each.tree))
            yield solver.Friction(name=term_text(call), place=line.place)

    def _energy(self, instant: Instant) -> float:
        """Returns Jacobi's integral, whose changes the solver's accounts add up."""
        outputs = self._physics.outputs_at(instant.time, state_of(instant))
        return float(outputs[TOTAL_ENERGY] - outputs.get(CARRIED_ENERGY, 0))

    def _values_at(self, instant: Instant) -> Evaluation:
        solved = partial(self._solved_at, instant)
        return Evaluation(self._physics, instant.time, state_of(instant), solved)

    def _solved_at(self, instant: Instant) -> Solved:
        """Returns the forces and accelerations at an instant whose multipliers are known."""
        terms = self.terms(instant)
        multipliers = np.asarray(instant.multipliers)
        directions = terms.jacobian if terms.directions is None else terms.directions
        forces = (terms.forcing + (directions * multipliers[:, None]).sum(axis=0)).T
        matrix = self.terms.mass_matrix(terms)
        # Adding equations that hold anyway gives inertia to a coordinate that is only tied.
        for row, constraint in enumerate(self._law.statements_of(Constraint)):
            if constraint.always_holds:
                gradient = terms.jacobian[row].T
                weighted = gradient * np.abs(matrix).max() / np.square(gradient).max()
                matrix = matrix + weighted[..., :, None] * gradient[..., None, :]
                forces = forces - weighted * terms.biases[row][..., None]
        accelerations = np.linalg.solve(matrix, forces[..., None])[..., 0].T
        return self._by_name(instant.time, state_of(instant), multipliers, accelerations)

    def history(self, times: Array, states: Array) -> ForceHistory:
        """Returns the forces along a run. States without the solver's rows get the first ones."""
        start = np.array(self.motion.problem.start)
        missing = np.repeat(start[len(states) :, None], len(times), axis=1)
        return self.motion.along(times, np.vstack([states, missing]))

    def solved_along(self, times: Array, history: ForceHistory) -> Solved:
        """Returns the forces and accelerations of a history."""
        state = np.concatenate([history.positions, history.velocities, history.extras])
        return self._by_name(times, state, history.multipliers, history.accelerations)

    def _by_name(self, times: Array, state: Array, multipliers: Array, rates: Array) -> Solved:
        """Returns the multipliers, the highest derivatives, and what each sign amounts to."""
        highest = map(spelled, self._physics.way.highest_derivatives)
        solved = {
            name: rates[column] for name, column in zip(highest, self.terms.columns, strict=True)
        }
        solved |= dict(zip(self._law.multipliers, multipliers, strict=False))
        if self.signs:
            terms = self.terms.at(times, state)
            rows = slice(-len(self.signs), None)
            normals = np.asarray(terms.normals)[rows, 0]
            with np.errstate(all="ignore"):
                signs = np.where(
                    normals > 0, -multipliers[rows] / normals, np.sign(terms.speeds[rows])
                )
            solved |= {
                name.name: sign
                for name, sign in zip(self._names_of_signs.values(), signs, strict=True)
            }
        return solved

    def with_true_signs(self, tree: Node) -> Node:
        """Returns a formula in which a sign that sticks has whatever value holds the body."""
        has_signs = self.signs and any(isinstance(node, Call) for node in walk(tree))
        return substituted(tree, self._names_of_signs) if has_signs else tree
