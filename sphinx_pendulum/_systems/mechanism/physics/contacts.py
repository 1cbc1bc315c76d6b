"""Balls that press on each other and on the floor.

The force is Hertz's, K δ^(3/2) for an overlap δ, since a linear one spoils Newton's cradle.
Damping in proportion to δ^(1/4) makes the share of speed that survives the same at any speed.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot, near_pairs

_DENT = 0.04
"""The overlap in a hit at the top speed, as a share of the smallest radius."""
_POINT_ON_FLOOR = 0.08
"""The radius that sets the floor's stiffness when no mass has one, as a share of the size."""
_ALL_PAIRS_UP_TO = 12
_LEAST_BOUNCE = 1e-4


def top_speed(setup: Setup) -> float:
    """About the fastest that one mass can meet another."""
    assembly = setup.assembly
    points, links = assembly.points, assembly.links
    heights = points["at"][:, 1]
    fall = (
        assembly.size
        if assembly.floor is None
        else max(heights.max() - assembly.floor, assembly.size)
    )
    apart = np.linalg.norm(points["at"][links["a"]] - points["at"][links["b"]], axis=1)
    stretch = np.maximum(apart - links["length"], np.where(links["kind"] == "string", 0, -np.inf))
    stored = (links["k"] * stretch**2).max(initial=0) / points["m"][assembly.masses].min()
    shaken = 4 * np.linalg.norm(points["shake"], axis=1) * points["frequency"]
    thrown = max(np.linalg.norm(points["v"], axis=1).max(), shaken.max())
    return math.sqrt(2 * thrown**2 + 2 * setup.g * fall + stored) or 1.0


class Contacts:
    def __init__(self, setup: Setup) -> None:
        assembly = setup.assembly
        self.mass, self.radius = assembly.points["m"].copy(), assembly.points["radius"].copy()
        self.balls = np.flatnonzero(self.radius)
        self.exist = assembly.has_contacts
        self.resting_height = None
        if assembly.floor is not None:
            self.resting_height = np.where(self.mass > 0, assembly.floor + self.radius, -np.inf)
        smallest = self.radius[self.balls].min(initial=math.inf)
        self.smallest = float(smallest if len(self.balls) else _POINT_ON_FLOOR * assembly.size)
        speed, dent = top_speed(setup), _DENT * self.smallest
        self.duration = 2.94 * dent / speed
        """Of the shortest hit."""
        self.hardness = 1.25 * speed**2 / dent**2.5
        """K over the reduced mass."""
        logarithm = math.log(max(setup.bounce, _LEAST_BOUNCE))
        self.loss = -logarithm * math.sqrt(5 * self.hardness / (logarithm**2 + math.pi**2))
        self._skin = float(self.radius.max())
        self._list_pairs(assembly.points["at"].T)

    def _refresh(self, positions: Array) -> None:
        """Lists near pairs anew once a ball has used up its share of the margin."""
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            moved = positions - self._listed_at
            if dot(moved, moved).max() > (self._skin / 4) ** 2:
                self._list_pairs(positions)

    def longest_step(self, positions: Array, velocities: Array) -> float:
        """So that no step takes a ball deep into another, or out of its list of near pairs."""
        if len(self.balls) < 2:
            return math.inf
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            return self.smallest / (8 * math.sqrt(dot(velocities, velocities).max()) + 1e-300)
        apart, closing = self.pairs.across(positions), self.pairs.across(velocities)
        room = np.maximum(np.sqrt(dot(apart, apart)) - self.reach, 0) + _DENT * self.smallest / 8
        return float((room / (np.sqrt(dot(closing, closing)) + 1e-300)).min())

    def add_forces(self, positions: Array, velocities: Array, forces: Array) -> float:
        """Returns the power that they dissipate."""
        self._refresh(positions)
        power = 0.0
        if len(self.reach):
            apart = self.pairs.across(positions)
            distance = np.sqrt(dot(apart, apart))
            overlap = self.reach - distance
            if overlap.max() > 0:
                closing = (
                    -dot(apart, self.pairs.across(velocities)) / distance if self.loss else distance
                )
                push, power = self._push(overlap, closing, self.reduced_mass)
                forces += self.pairs.push(apart * (push / distance))
        if self.resting_height is not None:
            overlap = self.resting_height - positions[1]
            if overlap.max() > 0:
                push, more = self._push(overlap, -velocities[1], self.mass)
                forces[1] += push
                power += more
        return power

    def dents(self, positions: Array) -> tuple[float, float]:
        """The energy stored in them, and the deepest as a share of the smallest radius."""
        self._refresh(positions)
        apart = self.pairs.across(positions)
        dents = [(np.maximum(self.reach - np.sqrt(dot(apart, apart)), 0), self.reduced_mass)]
        if self.resting_height is not None:
            dents.append((np.maximum(self.resting_height - positions[1], 0), self.mass))
        energy = sum(0.4 * self.hardness * float(mass @ dent**2.5) for dent, mass in dents)
        return energy, max(float(dent.max(initial=0)) for dent, _ in dents) / self.smallest

    def _push(self, overlap: Array, closing: Array, mass: Array) -> tuple[Array, float]:
        overlap = np.maximum(overlap, 0)
        root = np.sqrt(overlap)
        push = self.hardness * mass * overlap * root
        if not self.loss:
            return push, 0.0
        damping = self.loss * mass * np.sqrt(root) * closing
        return push + damping, float(damping.dot(closing))

    def _list_pairs(self, positions: Array) -> None:
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            first, second = near_pairs(positions[:, self.balls], 3 * self._skin)
        else:
            first, second = np.triu_indices(len(self.balls), 1)
        a, b = self.balls[first], self.balls[second]
        self.pairs, self._listed_at = Pairs(a, b, len(self.mass)), positions.copy()
        self.reach = self.radius[a] + self.radius[b]
        self.reduced_mass = self.mass[a] * self.mass[b] / (self.mass[a] + self.mass[b])
