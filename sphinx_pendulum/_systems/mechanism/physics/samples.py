"""Reads the motion of points and links from the samples of a mechanism's run."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.array_law import ACCOUNTS
from sphinx_pendulum._systems.mechanism.physics.elastic_links import HookesLaw


class Samples:
    """Views of a run's states. Each method returns a value for each sample.

    Each column of the states is a state of the ``ArrayLaw``. If there are rods or contacts, the
    energy stored in the contacts and the tension of each rod follow it.
    """

    def __init__(self, assembly: Assembly, states: Array) -> None:
        self.assembly = assembly
        self._states = states
        point_count = len(assembly.points)
        first_account = 6 * point_count
        motion = states[:first_account].reshape(2, 3, point_count, -1)
        self.positions: Array = motion[0]
        """The positions, by axis, point and sample."""
        self.velocities: Array = motion[1]
        """The velocities, by axis, point and sample."""
        self.accounts = dict(zip(ACCOUNTS, states[first_account:], strict=False))
        """The energies that were lost or put in since the start, by their names."""
        links = assembly.links
        self.snap_times = np.full(len(links), np.inf)
        """The time at which each link snaps, which is infinite for one that holds."""
        if np.isfinite(links["snap"]).any():
            is_elastic = links["kind"] != "rod"
            first = first_account + len(ACCOUNTS)
            at_end = states[first : first + is_elastic.sum(), -1]
            self.snap_times[is_elastic] = np.where(at_end > 0, at_end, np.inf)

    def speed(self, point: int) -> Array:
        """Returns the speed of a point."""
        return np.asarray(np.linalg.norm(self.velocities[:, point], axis=0))

    def length(self, link: int) -> Array:
        """Returns the distance between the ends of a link."""
        return np.asarray(np.linalg.norm(self._difference(self.positions, link), axis=0))

    def angle(self, a: int, b: int) -> Array:
        """Returns the angle from straight down of the line from point a to b, without jumps."""
        x, y, _ = self.positions[:, b] - self.positions[:, a]
        return np.asarray(np.unwrap(np.arctan2(x, -y)))

    def omega(self, a: int, b: int) -> Array:
        """Returns the angular velocity of the line from point a to b, in the plane of x and y."""
        x, y, _ = self.positions[:, b] - self.positions[:, a]
        vx, vy, _ = self.velocities[:, b] - self.velocities[:, a]
        return np.asarray((x * vy - y * vx) / (x * x + y * y + 1e-300))

    def energy(self, point: int, g: float) -> Array:
        """Returns a mass's kinetic energy plus that of its height above its lowest place."""
        mass = self.assembly.points["m"][point]
        height = self.positions[1, point] - self.positions[1, point].min()
        return np.asarray(mass * (self.speed(point) ** 2 / 2 + g * height))

    def contact_energy(self) -> Array:
        """Returns the energy stored in the contacts, of a mechanism that has any."""
        rod_count = np.count_nonzero(self.assembly.links["kind"] == "rod")
        return np.asarray(self._states[-1 - rod_count])

    def tension(self, link: int, times: Array) -> Array:
        """Returns the tension of a link, which is negative where it pushes and 0 after a snap."""
        links = self.assembly.links
        if links["kind"][link] == "rod":
            rods_from_here = np.count_nonzero(links["kind"][link:] == "rod")
            return np.asarray(self._states[-rods_from_here])
        length = self.length(link)
        products = self._difference(self.positions, link) * self._difference(self.velocities, link)
        stretch_rate = products.sum(axis=0) / np.maximum(length, 1e-300)
        tension = HookesLaw(links[link]).tension(length, stretch_rate)
        return np.where(times <= self.snap_times[link], tension, 0)

    def _difference(self, vectors: Array, link: int) -> Array:
        """Returns the vector at a link's end b minus that at its end a."""
        a, b = self.assembly.links[["a", "b"]][link].tolist()
        return np.asarray(vectors[:, b] - vectors[:, a])
