"""Tells whether a Hamiltonian has the form T(p) + V(q, t), which the symplectic methods need."""

from __future__ import annotations

from sphinx_pendulum._numerics.dependence import frequencies_in
from sphinx_pendulum._numerics.initial_value_problem import Canonical
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics


def canonical_form(physics: Physics) -> Canonical:
    """Returns the number of a Hamiltonian's coordinates, and why it does not separate."""
    momenta = physics.law.momenta
    for coordinate, momentum in momenta.items():
        for name, forbidden in ((coordinate, momenta), (momentum, momenta.values())):
            rate = physics.programs.computing([f"{name}'"])
            for other in forbidden:
                if frequencies_in(rate, physics.constants, other) != frozenset():
                    return Canonical(len(momenta), f"{name}' depends on {other}")
    return Canonical(len(momenta))
