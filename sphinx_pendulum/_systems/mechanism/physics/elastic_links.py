"""The tensions and the energy of springs, strings and dampers.

A string is a spring that cannot push, and a damper is one without stiffness.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._systems.mechanism.language.assembly import StructuredArray
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot


class HookesLaw:
    """The constants of one or many springs and strings, and the tension that follows from them."""

    def __init__(self, links: StructuredArray) -> None:
        self.stiffness = np.array(links["k"])
        self.rest_length = np.array(links["length"])
        self.damping = np.array(links["damping"])
        self.least_tension = np.where(links["kind"] == "string", 0, -np.inf)
        """It is 0 for a string and −∞ for a spring, and so also the least stretch that counts."""

    def tension(self, length: Array, stretch_rate: Array | None = None) -> Array:
        """Returns the tension, which includes the damping if a rate is given."""
        stretch = length - self.rest_length
        tension = self.stiffness * stretch
        if stretch_rate is not None:
            is_taut = stretch > self.least_tension
            tension += self.damping * stretch_rate * is_taut
        return np.asarray(np.maximum(tension, self.least_tension))


class ElasticLinks(HookesLaw):
    """All springs and strings of a mechanism, with the points that they join.

    Where a method takes ``snap_times``, they say when each link snapped, and are 0 for one that
    still holds. If no link can snap, there are none.
    """

    def __init__(self, links: StructuredArray, point_count: int) -> None:
        super().__init__(links)
        self.count = len(links)
        self.pairs = Pairs(links["a"], links["b"], point_count)
        self.are_damped = bool(links["damping"].any())
        self.can_snap = bool(np.isfinite(links["snap"]).any())
        self.has_strings = bool((links["kind"] == "string").any())
        self._snap_length = np.array(links["snap"])
        self._are_plain_springs = not (self.are_damped or self.can_snap or self.has_strings)
        self._force_at_no_length = self.stiffness * self.rest_length

    def forces(self, positions: Array, velocities: Array, snap_times: Array) -> tuple[Array, float]:
        """Returns the links' force on each point, and the power that their damping dissipates."""
        along = self.pairs.differences(positions)
        length = np.sqrt(dot(along, along) + 1e-300)
        if self._are_plain_springs:
            # This is the usual case of a long chain or a mesh, so it makes few calls to numpy.
            push_per_length = self._force_at_no_length / length - self.stiffness
            return self.pairs.net_forces(along * push_per_length), 0.0
        tension = self.tension(length)
        if self.can_snap:
            is_intact = snap_times == 0
            tension = tension * is_intact
        power = 0.0
        if self.are_damped:
            stretch_rate = dot(along, self.pairs.differences(velocities)) / length
            damped_tension = self.tension(length, stretch_rate)
            if self.can_snap:
                damped_tension = damped_tension * is_intact
            power = float((damped_tension - tension).dot(stretch_rate))
            tension = damped_tension
        return self.pairs.net_forces(along * (-tension / length)), power

    def overstretches(self, positions: Array, snap_times: Array) -> Array:
        """Returns how far each link is beyond its snapping length, as a share of that length.

        It is −1 for a link that has snapped or never will.
        """
        along = self.pairs.differences(positions)
        is_intact = snap_times == 0
        return np.asarray(is_intact * np.sqrt(dot(along, along)) / self._snap_length - 1)

    def energies(self, positions: Array, snap_times: Array) -> Array:
        """Returns the energies by sample and link, from arrays whose last axis is the sample."""
        along = positions[:, self.pairs.b] - positions[:, self.pairs.a]
        stretch = np.sqrt(dot(along, along)).T - self.rest_length
        energies = self.stiffness * np.maximum(stretch, self.least_tension) ** 2 / 2
        if self.can_snap:
            energies = energies * (snap_times.T == 0)
        return np.asarray(energies)
