"""The symmetries of a constrained law, as far as the form of its formulas makes them certain."""

from __future__ import annotations

import math
from functools import cached_property

from sphinx_pendulum._formulas.tree import Node, spelled
from sphinx_pendulum._numerics.dependence import frequencies_in
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.language.statements import When
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import LawTerms
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._systems.dynamics.symbolic.records import momentum_name


class ConstrainedSymmetries(Symmetries):
    """Trying states proves nothing here, since a contact or an event may lie beyond them all."""

    @property
    def _event_trees(self) -> list[Node]:
        """The conditions and the assigned values, which are not among the derived terms."""
        law = self.physics.law
        trees = [formula.tree for when in law.statements_of(When) for formula in when.formulas]
        return trees + [each.engages for each in law.statements_of(Constraint) if each.engages]

    def _frequencies(self, name: str) -> frozenset[float] | None:
        """Returns the frequencies with which the whole law repeats in a name, as it grows."""
        physics = self.physics
        law = physics.law
        assigned = {each.name for when in law.statements_of(When) for each in when.assigned}
        if name in assigned or name in law.depends_on(*self._event_trees):
            return None
        return frequencies_in(LawTerms(physics).program, physics.constants, name)

    def _has_same_law_after_turn(self, coordinate: str) -> bool:
        frequencies = self._frequencies(coordinate)
        return frequencies is not None and all(each.is_integer() for each in frequencies)

    def _is_absent(self, coordinate: str, lagrangian: Program) -> bool:
        physics = self.physics
        law = physics.law
        assigned = {spelled(name) for when in law.statements_of(When) for name in when.assigned}
        momentum = physics.programs.computing([momentum_name(coordinate)])
        # An event keeps a momentum only if it sets nothing that the momentum depends on.
        if momentum.inputs & {*assigned, *law.varying_parameters}:
            return False
        return frequencies_in(lagrangian, physics.constants, coordinate) == frozenset()

    @cached_property
    def is_linear(self) -> bool:
        return False

    @cached_property
    def drive_period(self) -> float:
        if "t" in self.physics.law.depends_on(*self._event_trees):
            return math.inf
        return period_of_terms(self.physics)


def period_of_terms(physics: Physics) -> float:
    """Returns the ``drive_period`` that a law would have without its events."""
    frequencies = frequencies_in(LawTerms(physics).program, physics.constants, "t")
    if frequencies is None:
        return math.inf
    return common_period(frequencies) if frequencies else 0
