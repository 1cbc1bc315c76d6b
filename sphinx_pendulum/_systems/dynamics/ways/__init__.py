"""The ways in which an author can state a law of motion, with one class for each.

``way`` holds the base class, which lists all that differs between the ways. ``consistency`` checks
what all of them have in common. To add a way, write a subclass and list it in ``WAYS``.
"""

from __future__ import annotations

from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.ways.by_equations import ByEquations
from sphinx_pendulum._systems.dynamics.ways.by_hamiltonian import ByHamiltonian
from sphinx_pendulum._systems.dynamics.ways.by_lagrangian import ByLagrangian
from sphinx_pendulum._systems.dynamics.ways.by_parts import ByParts
from sphinx_pendulum._systems.dynamics.ways.by_time import ByTime
from sphinx_pendulum._systems.dynamics.ways.way import Way

WAYS: tuple[type[Way], ...] = (ByHamiltonian, ByEquations, ByLagrangian, ByParts, ByTime)
"""A law is stated in the first of these that fits it. The last one fits every law."""


def way_of(law: Law) -> Way:
    """Returns the way in which a law is stated."""
    return next(way(law) for way in WAYS if way.fits(law))
