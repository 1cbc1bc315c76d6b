"""The total angular momentum of a run about one point, and the variables that are made of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.unit import Unit

NAME = "angular_momentum"
"""The name of the variable. Those of its components end in ``_x``, ``_y`` and ``_z``."""
_NOISE = 1e-7
"""A component below this share of the largest term is only the error of the computation."""


@dataclass(frozen=True, eq=False)
class AngularMomentum:
    """A vector over a run. Arrays are indexed by axis and sample."""

    vector: Array
    centre: Array
    """The point about which it is taken. If that moves, the velocities are relative to it."""
    about: Phrase
    """The words for that point, such as "about the pivot"."""
    is_in_space: bool = False
    """Whether the picture is in space even if the vector stays on one axis."""

    @staticmethod
    def about_pivot(amounts: Array, heights: Array | float = 0) -> AngularMomentum:
        """Returns that of a motion in the x–y plane, about a pivot above or below the origin."""
        zeros = np.zeros_like(amounts)
        centre = np.array([zeros, zeros + heights, zeros])
        vector = np.array([zeros, zeros, amounts])
        return AngularMomentum(vector, centre, Phrase("angular-momentum.about-pivot"))

    @property
    def fixed_axis(self) -> int | None:
        """The axis on which the vector always lies, if it belongs to a motion in a plane."""
        axes = np.flatnonzero(self.vector.any(axis=1)).tolist() or [2]
        return axes[0] if len(axes) == 1 and not self.is_in_space else None

    @property
    def amounts(self) -> Array:
        """The component on the ``fixed_axis``, which has a sign, or else the magnitude."""
        axis = self.fixed_axis
        if axis is None:
            return np.asarray(np.linalg.norm(self.vector, axis=0))
        return np.asarray(self.vector[axis])


def about_point(name: Words | None) -> Phrase:
    """Returns the words for the point with that name, or for the origin."""
    if name is None:
        return Phrase("angular-momentum.about-origin")
    return Phrase("angular-momentum.about-point", name=name)


def total_of(
    masses: Iterable[tuple[Array | float, Array, Array]], spins: Iterable[Array], count: int
) -> Array:
    """Returns Σ m r × v + Σ spins at ``count`` samples. Each of the masses is m, r and v."""
    total = np.zeros((3, count))
    largest = 0.0
    for mass, place, velocity in masses:
        total += mass * np.cross(place, velocity, axis=0)
        largest = max(largest, np.abs(mass * place).max() * np.abs(velocity).max())
    for spin in spins:
        total += spin
        largest = max(largest, np.abs(spin).max())
    return np.where(np.abs(total).max(axis=1, keepdims=True) > _NOISE * largest, total, 0)


def unit_in(units: BaseUnits) -> Unit:
    """Returns the unit of an angular momentum. It has no name in a figure with its own units."""
    return known_unit("kg·m²/s") if units == SI else Unit()


def variables_of(compute: Callable[[], AngularMomentum], units: BaseUnits) -> Iterator[Variable]:
    """Yields the amount and the three components, which are computed when one is read."""
    momentum = cache(compute)
    unit = unit_in(units)

    def component(axis: int) -> Array:
        return np.asarray(momentum().vector[axis])

    yield Variable(NAME, "$L$", unit, lambda: momentum().amounts, is_column=False)
    for axis, letter in enumerate("xyz"):
        source = partial(component, axis)
        yield Variable(f"{NAME}_{letter}", f"$L_{letter}$", unit, source, is_column=False)
