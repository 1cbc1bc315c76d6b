"""The records in which a system gives quantities at places where its run has not been."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._text.phrases import Phrase

Height = Callable[[Array], Array]
"""Returns a quantity at each value of one coordinate. It is not finite where there is none."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Potential:
    """A run as the motion of one coordinate in a potential that does not change."""

    coordinate: Variable
    height: Height
    """The potential energy as a function of the coordinate."""
    energy: Variable
    """The level. It exceeds the potential by the kinetic energy of the coordinate's motion."""
    is_conserved: bool
    """Whether the level stays where it is."""
    origin: Sequence[Phrase] = ()
    """The sentences that say what the curve and the level are, unless they are plain energies."""
    curve_name: str = "energy.potential"
    """The key of the curve's words in the legend."""
    level_name: str = "energy.total"
    """The same for the level."""
    axis_name: str = "quantity.energy"
    """The key of the title of the upright axis."""
    averaged: Height | None = None
    """The potential that the slow motion feels under a fast shaking. No level is drawn then."""


@dataclass(frozen=True, eq=False)
class Relation:
    """How a variable follows from other variables at the same instant."""

    inputs: Sequence[str]
    """The names of those variables, with any primes."""
    compute: Callable[[Mapping[str, Array]], Array | float]
    """From the values of the inputs by their names, this returns the variable's."""
