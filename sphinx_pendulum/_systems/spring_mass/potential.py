"""The potential well of one mass on a spring."""

from __future__ import annotations

from sphinx_pendulum._analysis.energy_flows import energy_flows
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.potential import Potential
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.spring_mass.options import Setup


def potential_of(result: Result[Setup]) -> Potential:
    """Returns the spring's energy over the displacement. A row of masses raises ``SetupError``."""
    setup = result.setup
    if setup.count > 1:
        remedy = "contours of potential" if setup.count == 2 else "energy"
        raise SetupError(
            f"needs one free coordinate, and these masses have {setup.count}. Plot {remedy}."
        )
    stiffness = setup.stiffness()[0, 0]
    return Potential(
        coordinate=result.variables["x"],
        height=lambda x: stiffness * x**2 / 2,
        energy=result.variables["total"],
        is_conserved=not energy_flows(result),
    )
