"""The forces of balls that press on each other and on barriers, which are the floor and the walls.

The force is Hertz's, K δ^(3/2) for an overlap δ, since a linear one spoils Newton's cradle.
Damping in proportion to δ^(1/4) makes the share of speed that survives the same at any speed.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.initial_value_problem import Breakdown
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot, near_pairs

_OVERLAP_AT_TOP_SPEED = 0.04
"""The overlap in a hit at the top speed, as a share of the smallest radius."""
_CRUSHING_OVERLAP = 0.8
"""An overlap beyond this share of the smallest radius ends the run."""
_STAND_IN_RADIUS = 0.08
"""The radius that sets the stiffness when no mass has one, as a share of the mechanism's size."""
_ALL_PAIRS_UP_TO = 12
"""Up to this many balls, every pair is tested. With more, only a list of near pairs is."""
_LEAST_BOUNCE = 1e-4
"""A smaller coefficient of restitution counts as this one, since its logarithm is needed."""


def top_speed(setup: Setup) -> float:
    """Returns an estimate of the highest speed at which one mass can meet another."""
    assembly = setup.assembly
    points = assembly.points
    links = assembly.links

    fall = assembly.size
    if assembly.floor is not None:
        fall = max(points["at"][:, 1].max() - assembly.floor, assembly.size)

    lengths = np.linalg.norm(points["at"][links["a"]] - points["at"][links["b"]], axis=1)
    least_stretch = np.where(links["kind"] == "string", 0, -np.inf)
    stretch = np.maximum(lengths - links["length"], least_stretch)
    least_mass = points["m"][assembly.masses].min()
    squared_from_springs = (links["k"] * stretch**2).max(initial=0) / least_mass

    from_shaking = 4 * np.linalg.norm(points["shake"], axis=1) * points["frequency"]
    thrown = max(np.linalg.norm(points["v"], axis=1).max(), from_shaking.max())
    if any(part.kind == "gas" for part in assembly.parts):
        # Among many balls, some come to move much faster than any did at the start.
        thrown *= 1.5
    return math.sqrt(2 * thrown**2 + 2 * setup.g * fall + squared_from_springs) or 1.0


def check_overlap(max_overlap: float) -> None:
    """Raises ``Breakdown`` if an overlap, as a share of the smallest radius, is too deep."""
    if max_overlap > _CRUSHING_OVERLAP:
        raise Breakdown(
            "a mass is crushed into another, the floor or a wall. Use masses that differ less,"
            " larger radii or a shorter duration."
        )


def _barriers(assembly: Assembly) -> tuple[list[int], Array, Array]:
    """Returns the axis that each barrier stands across, its place, and the side of each point.

    The walls come first. A point stays on the side of a wall where it starts, and above the floor.
    """
    starts = assembly.points["at"].T
    axes = []
    places = []
    sides = []
    for axis, place, _ in assembly.walls:
        axes.append(axis)
        places.append(place)
        sides.append(np.where(starts[axis] >= place, 1.0, -1.0))
    if assembly.floor is not None:
        axes.append(1)
        places.append(assembly.floor)
        sides.append(np.ones(len(assembly.points)))
    return axes, np.reshape(places, (-1, 1)), np.reshape(sides, (-1, len(assembly.points)))


class Contacts:
    """All places where a mechanism's masses can touch, and the forces there."""

    def __init__(self, setup: Setup) -> None:
        assembly = setup.assembly
        self.exist = assembly.has_contacts
        """Whether anything can touch at all."""
        self.mass = assembly.points["m"].copy()
        self.radius = assembly.points["radius"].copy()
        self.balls = np.flatnonzero(self.radius)
        """The indices of the points that have a radius."""

        axes, places, sides = _barriers(assembly)
        self.barrier_axes = axes
        """The axis that each barrier stands across."""
        self.sides = sides
        """By barrier and point, this is 1 where the point keeps to larger coordinates, or −1."""
        self.limits = np.where(self.mass > 0, sides * places + self.radius, -np.inf)
        """By barrier and point, this is the coordinate at which they touch, times the side."""
        self._barrier_normals = np.eye(3)[:, axes]

        self.smallest_radius = _STAND_IN_RADIUS * assembly.size
        if len(self.balls):
            self.smallest_radius = float(self.radius[self.balls].min())
        speed = top_speed(setup)
        overlap = _OVERLAP_AT_TOP_SPEED * self.smallest_radius
        self.collision_time = 2.94 * overlap / speed
        """The duration of the shortest collision, by Hertz's formula."""
        self.hardness = 1.25 * speed**2 / overlap**2.5
        """The stiffness K of a contact, divided by its reduced mass."""
        logarithm = math.log(max(setup.bounce, _LEAST_BOUNCE))
        self.damping = -logarithm * math.sqrt(5 * self.hardness / (logarithm**2 + math.pi**2))
        """The damping force, divided by the reduced mass, the closing speed and δ^(1/4)."""

        self.preloads: dict[tuple[int, int], float] = {}
        """The overlap with which two balls rest on each other at the start, by their indices."""
        self.pairs: Pairs
        """The pairs of balls that may touch before they are next listed."""
        self.touching_distance: Array
        """The distance between the centres of each pair at which its force begins."""
        self.reduced_mass: Array
        """The reduced mass of each pair."""
        self._largest_radius = float(self.radius.max())
        self._list_pairs(assembly.points["at"].T)

    def longest_step(self, positions: Array, velocities: Array) -> float:
        """Returns a step that takes no ball deep into another, or out of its list of near pairs."""
        if len(self.balls) < 2:
            return math.inf
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            max_speed = math.sqrt(dot(velocities, velocities).max())
            return self.smallest_radius / (8 * max_speed + 1e-300)
        separations = self.pairs.differences(positions)
        relative_velocities = self.pairs.differences(velocities)
        gaps = np.maximum(np.sqrt(dot(separations, separations)) - self.touching_distance, 0)
        room = gaps + _OVERLAP_AT_TOP_SPEED * self.smallest_radius / 8
        speeds = np.sqrt(dot(relative_velocities, relative_velocities))
        return float((room / (speeds + 1e-300)).min())

    def add_forces(self, positions: Array, velocities: Array, forces: Array) -> float:
        """Adds the contact forces to ``forces``, and returns the power that they dissipate."""
        self._refresh_pairs(positions)
        power = 0.0
        # Without damping, the closing speeds are not needed.
        closing: Array | None = None
        if len(self.touching_distance):
            separations = self.pairs.differences(positions)
            distances = np.sqrt(dot(separations, separations))
            overlaps = self.touching_distance - distances
            if overlaps.max() > 0:
                if self.damping:
                    closing = -dot(separations, self.pairs.differences(velocities)) / distances
                normal_forces, power = self._normal_forces(overlaps, closing, self.reduced_mass)
                forces += self.pairs.net_forces(separations * (normal_forces / distances))
        if self.barrier_axes:
            overlaps = self.barrier_overlaps(positions)
            if overlaps.max() > 0:
                if self.damping:
                    closing = -self.sides * velocities[self.barrier_axes]
                normal_forces, barrier_power = self._normal_forces(overlaps, closing, self.mass)
                forces += self._barrier_normals.dot(self.sides * normal_forces)
                power += barrier_power
        return power

    def barrier_overlaps(self, positions: Array) -> Array:
        """Returns the overlaps by barrier and point. A gap is a negative overlap."""
        overlaps: Array = self.limits - self.sides * positions.take(self.barrier_axes, axis=0)
        return overlaps

    def energy_and_max_overlap(self, positions: Array) -> tuple[float, float]:
        """Returns the elastic energy, and the deepest overlap divided by the smallest radius."""
        self._refresh_pairs(positions)
        separations = self.pairs.differences(positions)
        distances = np.sqrt(dot(separations, separations))
        groups = [(np.maximum(self.touching_distance - distances, 0), self.reduced_mass)]
        groups += [(row, self.mass) for row in np.maximum(self.barrier_overlaps(positions), 0)]
        energy = sum(0.4 * self.hardness * float(mass @ overlaps**2.5) for overlaps, mass in groups)
        max_overlap = max(float(overlaps.max(initial=0)) for overlaps, _ in groups)
        return energy, max_overlap / self.smallest_radius

    def _normal_forces(
        self, overlaps: Array, closing_speeds: Array | None, mass: Array
    ) -> tuple[Array, float]:
        """Returns the force that parts each contact, and the power that all of them dissipate."""
        overlaps = np.maximum(overlaps, 0)
        roots = np.sqrt(overlaps)
        elastic = self.hardness * mass * overlaps * roots
        if closing_speeds is None:
            return elastic, 0.0
        viscous = self.damping * mass * np.sqrt(roots) * closing_speeds
        return elastic + viscous, float(np.vdot(viscous, closing_speeds))

    def _refresh_pairs(self, positions: Array) -> None:
        """Lists the near pairs anew, once a ball has used up its share of their margin."""
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            moved = positions - self._positions_when_listed
            if dot(moved, moved).max() > (self._largest_radius / 4) ** 2:
                self._list_pairs(positions)

    def _list_pairs(self, positions: Array) -> None:
        """Sets ``pairs``, and the numbers of each pair, for balls at these positions."""
        if len(self.balls) > _ALL_PAIRS_UP_TO:
            first, second = near_pairs(positions[:, self.balls], 3 * self._largest_radius)
        else:
            first, second = np.triu_indices(len(self.balls), 1)
        a = self.balls[first]
        b = self.balls[second]
        self.pairs = Pairs(a, b, len(self.mass))
        self._positions_when_listed = positions.copy()
        self.touching_distance = self.radius[a] + self.radius[b]
        if self.preloads:
            self.touching_distance += [
                self.preloads.get(ends, 0) for ends in self.pairs.unordered()
            ]
        self.reduced_mass = self.mass[a] * self.mass[b] / (self.mass[a] + self.mass[b])
