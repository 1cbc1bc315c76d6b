"""Follows a symmetric body through a run: its axis, its spin and its own angular momentum.

Vectors are indexed by axis and sample.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.ways.by_parts import top_of

_UPRIGHT = 1e-9
"""An axis that leans by less than this angle has no azimuth of its own."""


def rates_of(values: Evaluation, trees: Sequence[Node]) -> Array:
    """Returns a row for the rate of each formula."""
    return np.array([values.rate(methodcaller("over_time", tree)) for tree in trees])


@dataclass(frozen=True, eq=False)
class TopMotion:
    """One body with an axis, at the samples of an evaluation."""

    values: Evaluation
    part: Part

    @cached_property
    def _typed_axis(self) -> Array:
        """The axis with the length that its formulas give. Raises ``SetupError`` if that is 0."""
        axis = np.array([self.values.over_time(tree) for tree in self.part.trees["axis"]])
        # An axis that shrinks to nothing and grows again is reversed from one sample to the next.
        lengths = np.linalg.norm(axis, axis=0)
        is_lost = lengths == 0
        is_reversed = (axis[:, 1:] * axis[:, :-1]).sum(axis=0) < -0.999 * lengths[1:] * lengths[:-1]
        is_lost[1:] |= is_reversed & (lengths[1:] < 0.1 * lengths.max())
        if is_lost.any():
            moment = at_time(self.values.physics, self.values.times[is_lost.argmax()])
            raise self.part.line.mistake(
                f"{moment} axis is (0, 0, 0), and has no direction. Keep its length above 0."
            )
        return axis

    @cached_property
    def direction(self) -> Array:
        """The unit vector n along the axis."""
        return np.asarray(self._typed_axis / np.linalg.norm(self._typed_axis, axis=0))

    @cached_property
    def _leaning(self) -> NDArray[np.intp]:
        """The numbers of the samples at which the axis is not upright."""
        return np.flatnonzero(np.hypot(*self.direction[::2]) > _UPRIGHT)

    def _bridged(self, while_leaning: Array) -> Array:
        """Returns a value at each sample, from the neighbours' where the axis is upright."""
        samples = np.arange(self.direction.shape[1])
        if not len(self._leaning):
            return np.zeros(len(samples))
        return np.interp(samples, self._leaning, while_leaning)

    @property
    def line_of_nodes(self) -> Array:
        """The level unit vector from which ψ is counted. It is +x while φ is 0."""
        x, _, z = self.direction[:, self._leaning]
        # An axis that swings through the vertical keeps its φ, and its θ changes sign.
        azimuth = self._bridged(np.unwrap(np.arctan2(x, z), period=np.pi))
        return np.array([np.cos(azimuth), 0 * azimuth, -np.sin(azimuth)])

    def angular_velocity(self, rates: Array) -> tuple[Array, Array]:
        """Returns n × n′ and ω₃, from the rates of the three formulas of the axis and the spin."""
        per_length = rates[:3] / np.linalg.norm(self._typed_axis, axis=0)
        transverse = np.cross(self.direction, per_length, axis=0)
        x, y, z = self.direction[:, self._leaning]
        precession = transverse[1, self._leaning] / (x * x + z * z)
        return transverse, rates[3] + self._bridged(precession * y)

    @property
    def formulas(self) -> list[Node]:
        """The three formulas of the axis, and that of the spin."""
        return [*self.part.trees["axis"], self.part.turn]

    @cached_property
    def _own_angular_velocity(self) -> tuple[Array, Array]:
        return self.angular_velocity(rates_of(self.values, self.formulas))

    @property
    def axial_rate(self) -> Array:
        """The angular velocity along the axis, ω₃."""
        return self._own_angular_velocity[1]

    @property
    def inertias(self) -> tuple[Array, Array]:
        """The moments of inertia across the axis and along it."""
        top = top_of(self.part)
        over_time = self.values.over_time
        return over_time(top.transverse_inertia), over_time(top.axial_inertia)

    @property
    def angular_momentum(self) -> Array:
        """The angular momentum about the centre of mass, I₁ n × n′ + I₃ ω₃ n."""
        transverse, axial = self._own_angular_velocity
        across, along = self.inertias
        return np.asarray(across * transverse + along * axial * self.direction)
