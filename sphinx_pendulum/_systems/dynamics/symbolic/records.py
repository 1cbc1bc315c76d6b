"""What goes into a derivation and what comes out of it. This module does not import SymPy.

A derivation gives its results by name. A highest derivative, and the rate of a named formula, has
the name that the author would type, such as ``x''``. The other names are below. Each contains a
space, so that no name of an author's can clash with it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from sphinx_pendulum._formulas.tree import Node

LAGRANGIAN = "the lagrangian"
"""The value of the Lagrangian."""
TOTAL_ENERGY = "total energy"
"""The kinetic plus the potential energy, or what the author calls the energy."""
POTENTIAL_ENERGY = "potential energy"
"""Minus the terms of the Lagrangian that are left when all velocities are 0."""
CARRIED_ENERGY = "carried energy"
"""The total energy minus Jacobi's integral. It is not zero if a position depends on t."""
POWER_IN = "power in"
"""The rate at which drives, and forces that do not depend on a velocity, add energy."""
POWER_OUT = "power out"
"""The rate at which forces that depend on a velocity take energy away."""
SMOOTH_POWER_IN = "smooth power in"
"""The power that comes in, without that of any constraint, friction or sign that may stick."""
SMOOTH_POWER_OUT = "smooth power out"
"""The same for the power that goes out."""


def term_name(kind: str, *indices: int) -> str:
    """Returns the name of one entry in a term of a constrained law, such as ``jacobian 0 1``."""
    return " ".join([kind, *map(str, indices)])


def given_name(rate: str) -> str:
    """Returns the name of a named formula's rate that takes the highest derivatives as inputs."""
    return f"given {rate}"


def momentum_name(coordinate: str) -> str:
    """Returns the name of the result that is a coordinate's generalised momentum."""
    return f"momentum {coordinate}"


def mass_matrix_name(row: int, column: int) -> str:
    """Returns the name of the result that is one entry of the mass matrix."""
    return f"matrix {row} {column}"


@dataclass(frozen=True)
class Top:
    """How a symmetric body turns about its centre of mass."""

    transverse_inertia: Node
    """The moment of inertia across the axis, I₁."""
    axial_inertia: Node
    """The moment of inertia along the axis, I₃."""
    axis: Sequence[Node]
    """The three components of a vector along the axis, of any length."""
    spin: Node
    """Euler's angle ψ."""


@dataclass(frozen=True)
class Lagrangian:
    """A Lagrangian in the form L = Σ ½ m x′² + the energy of the tops' turning + remainder."""

    inertias: Sequence[tuple[Node, Node]]
    """Each m and x of the sum: a mass and a position, or a moment of inertia and an angle."""
    remainder: Node
    """The other terms, which may be the whole Lagrangian."""
    has_weights: bool = False
    """Whether the remainder's terms with g were put together from the heights of parts."""
    dampers: Sequence[tuple[Node, Node]] = ()
    """Each c and length l of Rayleigh's function Σ ½ c l′², which adds forces to the equations."""
    tops: Sequence[Top] = ()


TexTerms = Sequence[str]
"""A formula in TeX, cut where a line may break."""

_Form = TypeVar("_Form")
_OtherForm = TypeVar("_OtherForm")


@dataclass
class Textbook(Generic[_Form]):
    """A law as a textbook would print it, as trees or as TeX. What is too long is left out."""

    lagrangian: _Form | None = None
    roots: list[str] = field(default_factory=list)
    """The author's names of square roots that the Lagrangian uses, as r for √(x² + y²)."""
    momenta: dict[str, _Form] = field(default_factory=dict)
    """The generalised momentum of each coordinate."""
    equations: list[tuple[_Form, _Form]] = field(default_factory=list)
    """The two sides of each coordinate's equation of motion. Either all are there, or none."""

    def converted(self, convert: Callable[[_Form], _OtherForm]) -> Textbook[_OtherForm]:
        """Returns the same law with every formula in another form."""
        return Textbook(
            None if self.lagrangian is None else convert(self.lagrangian),
            self.roots,
            {name: convert(momentum) for name, momentum in self.momenta.items()},
            [(convert(left), convert(right)) for left, right in self.equations],
        )
