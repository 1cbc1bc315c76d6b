"""Balls that press on each other, on the floor and on walls.

The force is Hertz's, K δ^(3/2) for an overlap δ, since a linear one spoils Newton's cradle.
Damping in proportion to δ^(1/4) makes the share of speed that survives the same at any speed.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options import Setup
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
    # Among many balls, some come to move much faster than any did at the start.
    crowd = 1.5 if any(part.kind == "gas" for part in assembly.parts) else 1
    thrown = crowd * max(np.linalg.norm(points["v"], axis=1).max(), shaken.max())
    return math.sqrt(2 * thrown**2 + 2 * setup.g * fall + stored) or 1.0


class Contacts:
    def __init__(self, setup: Setup) -> None:
        assembly = setup.assembly
        self.mass, self.radius = assembly.points["m"].copy(), assembly.points["radius"].copy()
        self.balls = np.flatnonzero(self.radius)
        self.exist = assembly.has_contacts
        barriers = [(axis, at, False) for axis, at, _ in assembly.walls]
        barriers += [] if assembly.floor is None else [(1, assembly.floor, True)]
        self.axes = [axis for axis, _, _ in barriers]
        """Across each barrier. The next two have a row for each, and a column for each point."""
        starts = assembly.points["at"].T
        sides = [
            np.where(is_floor | (starts[axis] >= at), 1.0, -1.0) for axis, at, is_floor in barriers
        ]
        self.sides = np.reshape(sides, (-1, len(self.mass)))
        places = np.reshape([at for _, at, _ in barriers], (-1, 1))
        self.limits = np.where(self.mass > 0, self.sides * places + self.radius, -np.inf)
        """The position times the side, where the point touches."""
        self._onto_axes = np.eye(3)[:, self.axes]
        self.preloads: dict[tuple[int, int], float] = {}
        """The dents with which balls rest on each other at the start."""
        smallest = self.radius[self.balls].min(initial=math.inf)
        self.smallest = float(smallest if len(self.balls) else _POINT_ON_FLOOR * assembly.size)
        speed, dent = top_speed(setup), _DENT * self.smallest
        self.duration = 2.94 * dent / speed
        """How long the shortest collision lasts."""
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
        if self.axes and (overlap := self.barrier_overlaps(positions)).max() > 0:
            closing = -self.sides * velocities[self.axes] if self.loss else overlap
            push, more = self._push(overlap, closing, self.mass)
            forces += self._onto_axes.dot(self.sides * push)
            power += more
        return power

    def barrier_overlaps(self, positions: Array) -> Array:
        overlaps: Array = self.limits - self.sides * positions.take(self.axes, axis=0)
        return overlaps

    def dents(self, positions: Array) -> tuple[float, float]:
        """The energy stored in them, and the deepest as a share of the smallest radius."""
        self._refresh(positions)
        apart = self.pairs.across(positions)
        dents = [(np.maximum(self.reach - np.sqrt(dot(apart, apart)), 0), self.reduced_mass)]
        dents += [(row, self.mass) for row in np.maximum(self.barrier_overlaps(positions), 0)]
        energy = sum(0.4 * self.hardness * float(mass @ dent**2.5) for dent, mass in dents)
        return energy, max(float(dent.max(initial=0)) for dent, _ in dents) / self.smallest

    def _push(self, overlap: Array, closing: Array, mass: Array) -> tuple[Array, float]:
        overlap = np.maximum(overlap, 0)
        root = np.sqrt(overlap)
        push = self.hardness * mass * overlap * root
        if not self.loss:
            return push, 0.0
        damping = self.loss * mass * np.sqrt(root) * closing
        return push + damping, float(np.vdot(damping, closing))

    def _list_pairs(self, positions: Array) -> None:
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            first, second = near_pairs(positions[:, self.balls], 3 * self._skin)
        else:
            first, second = np.triu_indices(len(self.balls), 1)
        a, b = self.balls[first], self.balls[second]
        self.pairs, self._listed_at = Pairs(a, b, len(self.mass)), positions.copy()
        self.reach = self.radius[a] + self.radius[b]
        if self.preloads:
            ends = zip(np.minimum(a, b).tolist(), np.maximum(a, b).tolist(), strict=True)
            self.reach += [self.preloads.get(pair, 0) for pair in ends]
        self.reduced_mass = self.mass[a] * self.mass[b] / (self.mass[a] + self.mass[b])
