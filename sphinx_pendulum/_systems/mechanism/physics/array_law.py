"""The law of motion of a mechanism of any size, computed on arrays.

The state is one array. It holds all positions, then all velocities, then the energies that are
named in ``ACCOUNTS``. If links can snap, it ends with the time at which each spring or string did
so, or 0. Positions and velocities are ordered by axis and then by point. Anchors are points like
any other, with an inverse mass of 0 and a given acceleration.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import Contacts, check_overlap
from sphinx_pendulum._systems.mechanism.physics.elastic_links import ElasticLinks
from sphinx_pendulum._systems.mechanism.physics.pairs import dot
from sphinx_pendulum._systems.mechanism.physics.rods import Rods

ACCOUNTS = ("lost_to_damping", "lost_to_collisions", "work", "lost_to_snaps")
"""The energies that the state adds up from the start. The last changes only at a snap."""

_SAMPLES_AT_ONCE = 64
"""The energy of the links is found for this many samples at a time, to limit the memory used."""


class ArrayLaw:
    """The parts of a mechanism as arrays, and the law by which they move."""

    def __init__(self, setup: Setup) -> None:
        assembly = setup.assembly
        points = assembly.points
        self.assembly = assembly
        self.drag = setup.drag
        self.g = setup.g
        self.point_count = len(points)

        self.mass = points["m"].copy()
        self._is_mass = (self.mass > 0).astype(float)
        self.inverse_mass = self._is_mass / np.where(self.mass > 0, self.mass, 1)
        self.weight = np.outer([0, -setup.g, 0], self.mass)
        """The force of gravity, by axis and point."""
        self.shake = points["shake"].T.copy()
        """The amplitude of the shaking, by axis and point."""
        self.frequency = points["frequency"].copy()
        """The angular frequency with which each point is shaken."""
        self.is_shaken = bool((self.shake * self.frequency).any())

        self.rods = Rods(assembly, self.inverse_mass)
        self.contacts = Contacts(setup)
        self.elastic = ElasticLinks(assembly.links[assembly.links["kind"] != "rod"], len(points))

        self.first_account = 6 * self.point_count
        """The index in the state at which the ``ACCOUNTS`` begin."""
        first_snap_time = self.first_account + len(ACCOUNTS)
        snap_count = self.elastic.count if self.elastic.can_snap else 0
        self.state_size = first_snap_time + snap_count
        self._snap_times = slice(first_snap_time, self.state_size)
        self._velocities = slice(3 * self.point_count, self.first_account)
        self._zero_tail = np.zeros(len(ACCOUNTS) + snap_count)
        """The accounts and the snap times at the start, and their rates while nothing is lost."""

    def account_index(self, name: str) -> int:
        """Returns the index in the state of one of the ``ACCOUNTS``."""
        return self.first_account + ACCOUNTS.index(name)

    def split(self, state: Array) -> tuple[Array, Array]:
        """Returns views of the positions and the velocities, each indexed by axis and point."""
        motion = state[: self.first_account].reshape(2, 3, self.point_count)
        return motion[0], motion[1]

    def start(self) -> Array:
        """Returns a new array with the state at t = 0."""
        points = self.assembly.points
        velocities = points["v"].T + self.shake * self.frequency
        state: Array = np.concatenate([points["at"].T.ravel(), velocities.ravel(), self._zero_tail])
        if self.rods.count:
            # Rods drag their masses along with an anchor that is already moving.
            self.rods.project(*self.split(state))
        return state

    def rates(self, t: float, state: Array) -> tuple[Array]:
        """Returns the state's derivative by time, in a tuple as the integrators take it."""
        accelerations, powers, _ = self.evaluate(t, state)
        tail: Array = self._zero_tail
        if any(powers):
            tail = np.concatenate((powers, tail[len(powers) :]))
        return (np.concatenate((state[self._velocities], accelerations.ravel(), tail)),)

    def accelerations(self, t: float, state: Array) -> Array:
        """Returns the accelerations, by axis and point."""
        return self.evaluate(t, state)[0]

    def evaluate(self, t: float, state: Array) -> tuple[Array, tuple[float, ...], Array | None]:
        """Returns the accelerations, the rates of the first three ``ACCOUNTS``, and the rods' load.

        The last is each rod's tension divided by its length, or None if there are no rods.
        """
        positions, velocities = self.split(state)
        if self.elastic.count:
            snap_times = state[self._snap_times]
            forces, damping_power = self.elastic.forces(positions, velocities, snap_times)
            forces += self.weight
        else:
            forces = self.weight.copy()
            damping_power = 0.0
        if self.drag:
            resistance = velocities * (self.drag * self._is_mass)
            forces -= resistance
            damping_power += float(np.vdot(resistance, velocities))
        collision_power = 0.0
        if self.contacts.exist:
            collision_power = self.contacts.add_forces(positions, velocities, forces)

        accelerations = forces * self.inverse_mass
        if self.is_shaken:
            accelerations -= self.shake * (self.frequency**2 * np.sin(self.frequency * t))
        multipliers = None
        if self.rods.count:
            rod_forces, multipliers = self.rods.forces(positions, velocities, accelerations)
            accelerations += rod_forces * self.inverse_mass
            forces += rod_forces

        driving_power = 0.0
        if self.is_shaken:
            # Whatever shakes the anchors works against the forces on them.
            driving_power = float(dot(forces, velocities).dot(self._is_mass - 1))
        return accelerations, (damping_power, collision_power, driving_power), multipliers

    def observe(self, t: float, state: Array) -> Array:
        """Returns the energy stored in contacts and then each rod's tension, for a sample.

        It raises ``Breakdown`` if a mass is crushed.
        """
        contact_energy: float = 0
        if self.contacts.exist:
            positions, _ = self.split(state)
            contact_energy, max_overlap = self.contacts.energy_and_max_overlap(positions)
            check_overlap(max_overlap)
        multipliers = self.evaluate(t, state)[2] if self.rods.count else None
        tensions = [] if multipliers is None else multipliers * self.rods.length
        return np.append(contact_energy, tensions)

    def place_anchors(self, t: float, state: Array, with_velocities: bool = False) -> None:
        """Puts the shaken anchors of a state exactly where they are at that time."""
        positions, velocities = self.split(state)
        shaken = np.flatnonzero(self.frequency)
        amplitude = self.shake[:, shaken]
        frequency = self.frequency[shaken]
        centre = self.assembly.points["at"][shaken].T
        positions[:, shaken] = centre + amplitude * np.sin(frequency * t)
        if with_velocities:
            velocities[:, shaken] = amplitude * (frequency * np.cos(frequency * t))

    def safe_step(self, state: Array) -> float:
        """Returns the longest step that cannot jump over a collision of two balls."""
        return self.contacts.longest_step(*self.split(state))

    def max_overstretch(self, t: float, state: Array) -> float:
        """Returns the largest share by which a link exceeds its snapping length. It snaps at 0."""
        positions, _ = self.split(state)
        return float(self.elastic.overstretches(positions, state[self._snap_times]).max())

    def snap(self, t: float, state: Array) -> tuple[Array]:
        """Returns the state after the links that have reached their limit have snapped."""
        state = state.copy()
        positions, _ = self.split(state)
        is_snapping = self.elastic.overstretches(positions, state[self._snap_times]) > -1e-12
        released = self._link_energies(state[:, None])[0, is_snapping].sum()
        state[self.account_index("lost_to_snaps")] += released
        state[self._snap_times][is_snapping] = t
        return (state,)

    def potential(self, states: Array) -> Array:
        """Returns the energy of height and of stretch, for states that are columns."""
        heights = states[self.point_count : 2 * self.point_count]
        potential = -self.weight[1] @ heights
        if self.elastic.count:
            for first in range(0, states.shape[1], _SAMPLES_AT_ONCE):
                block = slice(first, first + _SAMPLES_AT_ONCE)
                potential[block] += self._link_energies(states[:, block]).sum(axis=1)
        return np.asarray(potential)

    def active_axes(self) -> list[int]:
        """Returns the axes along which anything can move, or x alone if there are none."""
        points = self.assembly.points
        activity = np.ptp(points["at"], axis=0) + np.abs(self.weight).sum(axis=1)
        activity += np.abs(points["v"]).sum(axis=0) + np.abs(points["shake"]).sum(axis=0)
        return [int(axis) for axis in np.flatnonzero(activity)] or [0]

    def highest_frequency(self) -> float:
        """Returns a bound on the angular frequencies and decay rates of the springs and drives."""
        spring_frequency = math.sqrt(self._eigenvalue_bound(self.elastic.stiffness))
        decay = self._eigenvalue_bound(self.elastic.damping) + self.drag * self.inverse_mass.max()
        return float(max(spring_frequency, decay / 2, self.frequency.max()))

    def _eigenvalue_bound(self, coefficients: Array) -> float:
        """Returns Gershgorin's bound for the links' stiffnesses or dampings over the masses."""
        at_a = np.bincount(self.elastic.pairs.a, coefficients, self.point_count)
        at_b = np.bincount(self.elastic.pairs.b, coefficients, self.point_count)
        return float(np.max(2 * (at_a + at_b) * self.inverse_mass))

    def _link_energies(self, states: Array) -> Array:
        """Returns the energy in the springs and strings, by sample and link."""
        positions = states[: 3 * self.point_count].reshape(3, self.point_count, -1)
        return self.elastic.energies(positions, states[self._snap_times])
