"""Finds the potential of an author's law, and how its named formulas follow from each other.

``of_energy`` serves a law that has an energy, and ``of_equation`` one that is only an equation.
Most figures need neither, so they are loaded late.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.symbolic.records import momentum_name

if TYPE_CHECKING:
    from sphinx_pendulum._model.potential import Potential, Relation


def potential_of(result: Result[Setup]) -> Potential:
    """Returns the potential of the free coordinate. A ``SetupError`` says why there is none."""
    from sphinx_pendulum._systems.dynamics.potential import of_energy, of_equation

    physics = Physics.of(result)
    coordinates = physics.law.coordinates
    if not coordinates:
        raise SetupError(
            "needs a law of motion, and this motion is given over time. Plot a formula, as in"
            " U vs x with a range for x."
        )
    if any(momentum_name(name) in physics.programs.outputs for name in coordinates):
        return of_energy.effective_potential(result, physics)
    return of_equation.integrated_potential(result, physics)


def relations(result: Result[Setup]) -> dict[str, Relation]:
    """Returns how each named formula and each energy follows from other variables."""
    from sphinx_pendulum._systems.dynamics.potential.formulas import law_relations

    return law_relations(Physics.of(result))
