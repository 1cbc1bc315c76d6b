"""The forces in a mechanism, and its energy.

Anchors are points like any other, with no inverse mass and a given acceleration. The state is
one array: all positions, all velocities, the energies in ``ACCOUNTS``, and, where links can snap,
the time at which each spring or string did so, or 0.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.problem import Breakdown
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import Contacts
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot
from sphinx_pendulum._systems.mechanism.physics.rods import Rods

ACCOUNTS = ("lost_to_damping", "lost_to_collisions", "work", "lost_to_snaps")
_ROD_ERROR, _NEARLY_SINGULAR = 1e-9, 1e-4
DEEPEST_DENT = 0.8
"""As a share of the smallest radius."""
CRUSHED = (
    "a mass is crushed into another, the floor or a wall. Use masses that differ less, larger"
    " radii or a shorter duration."
)
_SAMPLES_AT_ONCE = 64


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
    """The parts of a mechanism as arrays, and the law by which they move."""

    def __init__(self, setup: Setup) -> None:
        self.assembly = assembly = setup.assembly
        points, self.drag, self.g = assembly.points, setup.drag, setup.g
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
        self._only_plain_springs = not (self.damped or self.can_snap or self.has_strings)
        self._rest_force = self.table["k"] * self.table["length"]
        first = 6 * self.count + len(ACCOUNTS)
        self._snap_times = slice(first, first + len(links) * self.can_snap)
        self._unchanging = np.zeros(self._snap_times.stop - 6 * self.count)
        """The rates of the accounts and of the snap times, while nothing is lost."""

    def split(self, state: Array) -> tuple[Array, Array]:
        """Views of the positions and the velocities."""
        both = state[: 6 * self.count].reshape(2, 3, self.count)
        return both[0], both[1]

    def start(self) -> Array:
        """Rods drag their masses along with an anchor that is already moving."""
        points = self.assembly.points
        velocities = points["v"].T + self.shake * self.frequency
        state: Array = np.concatenate(
            [
                points["at"].T.ravel(),
                velocities.ravel(),
                np.zeros(self._snap_times.stop - 6 * self.count),
            ]
        )
        if self.rods.count:
            self.rods.project(*self.split(state))
        return state

    def rates(self, t: float, state: Array) -> tuple[Array]:
        accelerations, powers, _ = self.accelerate(t, state)
        rest = np.concatenate((powers, self._unchanging[3:])) if any(powers) else self._unchanging
        return (
            np.concatenate((state[3 * self.count : 6 * self.count], accelerations.ravel(), rest)),
        )

    def accelerate(self, t: float, state: Array) -> tuple[Array, tuple[float, ...], Array | None]:
        """Also the rates of the first three ``ACCOUNTS``, and each rod's tension per length."""
        positions, velocities = self.split(state)
        damping = collisions = work = 0.0
        if len(self.elastic):
            forces, damping = self._elastic_forces(state, positions, velocities)
            forces += self.weight
        else:
            forces = self.weight.copy()
        if self.drag:
            resistance = velocities * (self.drag * self.free)
            forces -= resistance
            damping += float(np.vdot(resistance, velocities))
        if self.contacts.exist:
            collisions = self.contacts.add_forces(positions, velocities, forces)
        accelerations, pull = forces * self.inverse_mass, None
        if self.shaken:
            accelerations -= self.shake * (self.frequency**2 * np.sin(self.frequency * t))
        if self.rods.count:
            of_rods, pull = self.rods.forces(positions, velocities, accelerations)
            accelerations += of_rods * self.inverse_mass
            forces += of_rods
        if self.shaken:
            work = float(dot(forces, velocities).dot(self.free - 1))
        return accelerations, (damping, collisions, work), pull

    def observe(self, t: float, state: Array) -> Array:
        """The energy stored in contacts, then the tension of each rod."""
        stored, deepest = (
            self.contacts.dents(self.split(state)[0]) if self.contacts.exist else (0, 0)
        )
        if deepest > DEEPEST_DENT:
            raise Breakdown(CRUSHED)
        pull = self.accelerate(t, state)[2] if self.rods.count else None
        return np.append(stored, [] if pull is None else pull * self.rods.length)

    def hold_rods(self, t: float, state: Array) -> None:
        if not self.rods.project(*self.split(state)) < _ROD_ERROR:
            raise Breakdown(self._jammed(state))

    def diagnose(self, t: float, state: Array) -> str:
        """Says why the step size has collapsed."""
        positions = self.split(state)[0]
        if self.rods.count and self.rods.weakest(positions)[0] < _NEARLY_SINGULAR:
            return f"after {t:.3g} s {self._jammed(state)}"
        with np.errstate(all="ignore"):
            point = int(
                np.nan_to_num(np.abs(self.accelerate(t, state)[0]), nan=np.inf).max(axis=0).argmax()
            )
        links = self.assembly.links
        held = self._named(np.flatnonzero((links["a"] == point) | (links["b"] == point)))
        return (
            f"after {t:.3g} s the mass {self.assembly.names[point]}{f', on {held},' * bool(held)}"
            " moves too abruptly to follow. Use masses that differ less, or softer links."
        )

    def _jammed(self, state: Array) -> str:
        involved = self.rods.indices[self.rods.weakest(self.split(state)[0])[1]]
        return (
            f"the rods {self._named(involved)} cannot keep their lengths: they jam or are pulled"
            " straight. Change the geometry, or replace a rod by a stiff spring."
        )

    def _named(self, links: Any) -> str:
        names, ends = self.assembly.names, self.assembly.links[["a", "b"]][links].tolist()
        return ", ".join([f"{names[a]}-{names[b]}" for a, b in ends[:4]] + ["…"] * (len(ends) > 4))

    def place_anchors(self, t: float, state: Array, with_velocities: bool = False) -> None:
        """Verlet's method would let a shaken anchor wander off."""
        moving = np.flatnonzero(self.frequency)
        path = self.shake[:, moving] * np.sin(self.frequency[moving] * t)
        self.split(state)[0][:, moving] = self.assembly.points["at"][moving].T + path
        if with_velocities:
            speeds = self.frequency[moving] * np.cos(self.frequency[moving] * t)
            self.split(state)[1][:, moving] = self.shake[:, moving] * speeds

    def safe_step(self, state: Array) -> float:
        return self.contacts.longest_step(*self.split(state))

    def overstretch(self, t: float, state: Array) -> float:
        """How far the link that is nearest to snapping is beyond its limit, as a share of it."""
        return float(self._overstretches(state).max())

    def snap(self, t: float, state: Array) -> tuple[Array]:
        state, snapping = state.copy(), self._overstretches(state) > -1e-12
        state[self._snap_times.start - 1] += self._stored(state[:, None])[0, snapping].sum()
        state[self._snap_times][snapping] = t
        return (state,)

    def potential(self, states: Array) -> Array:
        """The energy of height and of stretch, at each sample."""
        potential = -self.weight[1] @ states[self.count : 2 * self.count]
        for first in range(0, states.shape[1] * bool(len(self.elastic)), _SAMPLES_AT_ONCE):
            some = slice(first, first + _SAMPLES_AT_ONCE)
            potential[some] += self._stored(states[:, some]).sum(axis=1)
        return np.asarray(potential)

    def active_axes(self) -> list[int]:
        """The axes along which anything can move."""
        points = self.assembly.points
        active = np.ptp(points["at"], axis=0) + np.abs(self.weight).sum(axis=1)
        active += np.abs(points["v"]).sum(axis=0) + np.abs(points["shake"]).sum(axis=0)
        return [*map(int, np.flatnonzero(active))] or [0]

    def fastest_rate(self) -> float:
        """An upper bound on the angular frequencies and decay rates of springs and drives."""

        def at_points(values: Array) -> float:
            sums = sum(np.bincount(end, values, self.count) for end in (self.pairs.a, self.pairs.b))
            return float(np.max(2 * sums * self.inverse_mass))

        decay = at_points(self.table["damping"]) + self.drag * self.inverse_mass.max()
        return float(max(math.sqrt(at_points(self.table["k"])), decay / 2, self.frequency.max()))

    def _overstretches(self, state: Array) -> Array:
        apart = self.pairs.across(self.split(state)[0])
        whole = state[self._snap_times] == 0
        return np.asarray(whole * np.sqrt(dot(apart, apart)) / self.table["snap"] - 1)

    def _stored(self, states: Array) -> Array:
        """Indexed by sample and link."""
        positions = states[: 3 * self.count].reshape(3, self.count, -1)
        apart = positions[:, self.pairs.b] - positions[:, self.pairs.a]
        stretch = np.sqrt(dot(apart, apart)).T - self.table["length"]
        stored = self.table["k"] * np.maximum(stretch, self.table["slack"]) ** 2 / 2
        return np.asarray(stored * (states[self._snap_times].T == 0) if self.can_snap else stored)

    def _elastic_forces(
        self, state: Array, positions: Array, velocities: Array
    ) -> tuple[Array, float]:
        apart = self.pairs.across(positions)
        length = np.sqrt(dot(apart, apart) + 1e-300)
        if self._only_plain_springs:
            # The usual case of a long chain or a mesh, in as few of numpy's calls as possible.
            return self.pairs.push(apart * (self._rest_force / length - self.table["k"])), 0.0
        tension, power = elastic_tension(self.table, length, None), 0.0
        whole = state[self._snap_times] == 0 if self.can_snap else True
        tension = tension * whole if self.can_snap else tension
        if self.damped:
            rate = dot(apart, self.pairs.across(velocities)) / length
            damped = elastic_tension(self.table, length, rate) * whole
            tension, power = damped, float((damped - tension).dot(rate))
        return self.pairs.push(apart * (-tension / length)), power
