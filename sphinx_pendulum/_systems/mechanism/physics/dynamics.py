"""The forces in a mechanism, and its energy.

Anchors are points like any other, with no inverse mass and a given acceleration. The state is
one array: all positions, all velocities, then the energies in ``ACCOUNTS``.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import Contacts
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot
from sphinx_pendulum._systems.mechanism.physics.rods import Rods

ACCOUNTS = ("lost_to_damping", "lost_to_collisions", "work")


def elastic_tension(links: Any, length: Array, rate: Array | None) -> Array:
    """``links`` has ``k``, ``length``, ``damping`` and ``slack``, the least tension."""
    stretch = length - links["length"]
    tension = links["k"] * stretch
    if rate is not None:
        tension += links["damping"] * rate * (stretch > links["slack"])
    return np.asarray(np.maximum(tension, links["slack"]))


def elastic_table(links: Any) -> dict[str, Array]:
    table = {name: np.array(links[name]) for name in ("k", "length", "damping", "snap")}
    return table | {"slack": np.where(links["kind"] == "string", 0, -np.inf)}


class Dynamics:
    """It changes as links snap, so each run needs its own."""

    def __init__(self, setup: Setup) -> None:
        self.assembly = assembly = setup.assembly
        points, self.drag = assembly.points, setup.drag
        self.count, self.mass = len(points), points["m"].copy()
        self.free = (self.mass > 0) * 1.0
        self.inverse_mass = self.free / np.where(self.mass > 0, self.mass, 1)
        self.weight = np.outer([0, -setup.g, 0], self.mass)
        self.shake, self.frequency = points["shake"].T.copy(), points["frequency"].copy()
        self.shaken = bool((self.shake * self.frequency).any())
        self.rods, self.contacts = Rods(assembly, self.inverse_mass), Contacts(setup)
        self.elastic = np.flatnonzero(assembly.links["kind"] != "rod")
        links = assembly.links[self.elastic]
        self.pairs, self.table = Pairs(links["a"], links["b"], self.count), elastic_table(links)
        self.damped = bool(links["damping"].any())
        self.can_snap = bool(np.isfinite(links["snap"]).any())
        self.has_strings = bool((links["kind"] == "string").any())
        self.snap_times = np.full(len(assembly.links), np.inf)
        self.lost_to_snaps = 0.0
        self.pull: Array = np.zeros(self.rods.count)

    def split(self, state: Array) -> tuple[Array, Array]:
        """Views of the positions and the velocities."""
        both = state[: -len(ACCOUNTS)].reshape(2, 3, self.count)
        return both[0], both[1]

    def start(self) -> Array:
        """Rods drag their masses along with an anchor that is already moving."""
        points = self.assembly.points
        velocities = points["v"].T + self.shake * self.frequency
        state: Array = np.concatenate(
            [points["at"].T.ravel(), velocities.ravel(), np.zeros(len(ACCOUNTS))]
        )
        if self.rods.count:
            self.rods.project(*self.split(state))
        return state

    def rates(self, t: float, state: Array) -> tuple[Array]:
        positions, velocities = self.split(state)
        accelerations, powers = self.accelerate(t, positions, velocities)
        return (np.concatenate((velocities.ravel(), accelerations.ravel(), powers)),)

    def accelerate(
        self, t: float, positions: Array, velocities: Array
    ) -> tuple[Array, tuple[float, ...]]:
        """Also returns the rate of each of ``ACCOUNTS``."""
        damping = collisions = work = 0.0
        if len(self.elastic):
            forces, damping = self._elastic_forces(positions, velocities)
            forces += self.weight
        else:
            forces = self.weight.copy()
        if self.drag:
            resistance = velocities * (self.drag * self.free)
            forces -= resistance
            damping += float(np.vdot(resistance, velocities))
        if self.contacts.exist:
            collisions = self.contacts.add_forces(positions, velocities, forces)
        accelerations = forces * self.inverse_mass
        if self.shaken:
            accelerations -= self.shake * (self.frequency**2 * np.sin(self.frequency * t))
        if self.rods.count:
            of_rods, self.pull = self.rods.forces(positions, velocities, accelerations)
            accelerations += of_rods * self.inverse_mass
            forces += of_rods
        if self.shaken:
            work = float(dot(forces, velocities).dot(self.free - 1))
        return accelerations, (damping, collisions, work)

    def lengths(self, positions: Array) -> Array:
        apart = self.pairs.across(positions)
        return np.sqrt(dot(apart, apart))

    def snap(self, which: Any, time: Any, positions: Array) -> None:
        self.lost_to_snaps += float(self._stored(positions)[which].sum())
        self.snap_times[self.elastic[which]] = time
        self.table["k"][which] = self.table["damping"][which] = 0
        self.table["snap"][which] = np.inf

    def energies(self, positions: Array, velocities: Array) -> tuple[float, float]:
        potential = -float(self.weight[1].dot(positions[1]))
        if len(self.elastic):
            potential += float(self._stored(positions).sum())
        if self.contacts.exist:
            potential += self.contacts.energy(positions)
        return float(dot(velocities, velocities).dot(self.mass)) / 2, potential

    def fastest_rate(self) -> float:
        """An upper bound on the angular frequencies and decay rates of springs and drives."""

        def at_points(values: Array) -> float:
            sums = sum(np.bincount(end, values, self.count) for end in (self.pairs.a, self.pairs.b))
            return float(np.max(2 * sums * self.inverse_mass))

        decay = at_points(self.table["damping"]) + self.drag * self.inverse_mass.max()
        return float(max(math.sqrt(at_points(self.table["k"])), decay / 2, self.frequency.max()))

    def _stored(self, positions: Array) -> Array:
        stretch = np.maximum(self.lengths(positions) - self.table["length"], self.table["slack"])
        return np.asarray(self.table["k"] * stretch**2 / 2)

    def _elastic_forces(self, positions: Array, velocities: Array) -> tuple[Array, float]:
        apart = self.pairs.across(positions)
        length = np.sqrt(dot(apart, apart) + 1e-300)
        tension, power = elastic_tension(self.table, length, None), 0.0
        if self.damped:
            rate = dot(apart, self.pairs.across(velocities)) / length
            damped = elastic_tension(self.table, length, rate)
            tension, power = damped, float((damped - tension).dot(rate))
        return self.pairs.push(apart * (-tension / length)), power
