"""The law of motion of a few masses, recorded as steps on single numbers.

It is the same law as ``ArrayLaw``, but for a small mechanism numpy's calls cost ten times more than
their arithmetic. The code here computes nothing: its arithmetic on terms adds steps to a recorder,
which become a function without loops. The state has only the masses, the last one first, along the
axes on which anything happens.

One law can serve several setups that differ only in their numbers. A point or a link is therefore
an array with a row for each setup.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from sphinx_pendulum._numerics.linear import solve_definite
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.terms import Recorder
from sphinx_pendulum._systems.mechanism.language.assembly import StructuredArray
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ACCOUNTS, ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.contacts import Contacts

Scalar = Any
"""A recorded term, a float, or an array with a value for each setup. They mix in arithmetic."""
Vector = list[Scalar]
"""The components of a vector along the active axes."""
Ends = tuple[int, int]
"""The indices of the points a and b that a link or a contact joins."""


def moving_components(law: ArrayLaw, axes: Sequence[int]) -> list[int]:
    """Returns the index in the whole state of each component of the unrolled state."""
    masses = law.assembly.masses[::-1]
    positions = [axis * law.point_count + mass for mass in masses for axis in axes]
    velocities = [index + 3 * law.point_count for index in positions]
    return positions + velocities


def snap_input(number: int) -> str:
    """Returns the name of the input that says when that spring or string snapped, or is 0."""
    return f"snap {number}"


class _Rod(NamedTuple):
    """One rod in the current pose."""

    ends: Ends
    length: Scalar
    along: Vector
    """The vector d from a to b."""
    residual: Scalar
    """The error of its constraint, (d² − length²)/2."""


class UnrolledLaw:
    """Records the accelerations of the points.

    They begin as those of gravity and drag, and each ``add_`` method adds a kind of force. The rods
    must come last, since their tensions answer all other forces.
    """

    def __init__(self, setups: Sequence[Setup], axes: Sequence[int]) -> None:
        self.recorder = Recorder()
        self._axes = axes
        self._masses = setups[0].assembly.masses[::-1]
        self.arguments = ["t", *self._input_names("x"), *self._input_names("v")]
        """The names of the inputs that stand for the time and the state."""
        self.powers: dict[str, Scalar] = dict.fromkeys(ACCOUNTS, 0.0)
        """The rate of each energy account."""
        self.rod_tensions: list[Scalar] = []
        self.contact_energy: Scalar = 0.0
        """The elastic energy that is stored in all contacts."""
        self.max_overlap: Scalar = 0.0
        """The deepest overlap of any contact, as a share of the smallest radius."""

        self._links = np.array([setup.assembly.links for setup in setups]).T
        self._positions: list[Vector] = []
        self._velocities: list[Vector] = []
        self._accelerations: list[Vector] = []
        self._inverse_masses: list[Scalar] = []
        g = _constant(setup.g for setup in setups)
        drag = _constant(setup.drag for setup in setups)
        points = np.array([setup.assembly.points for setup in setups]).T
        for index, point in enumerate(points):
            if point["m"].any():
                self._add_mass(index, _constant(point["m"]), g, drag)
            else:
                self._add_anchor(point)

    def rates(self) -> list[Scalar]:
        """Returns the derivative by time of each component of the state."""
        return self._as_state(self._velocities, self._accelerations)

    def program(self, outputs: Iterable[Scalar], arguments: Sequence[str]) -> Program:
        """Returns the program that computes the outputs from the inputs with those names."""
        step_numbers = [self.recorder.number_of(output) for output in outputs]
        return Program(self.recorder.steps, arguments, step_numbers)

    def add_elastic_links(self, can_snap: bool = False) -> None:
        """Adds the springs and strings. With ``can_snap``, each needs its ``snap_input``."""
        apply = self.recorder.apply
        links = [link for link in self._links if link["kind"][0] != "rod"]
        for number, link in enumerate(links):
            ends = _ends(link)
            along = _difference(self._positions, ends)
            length = apply("sqrt", _dot(along, along) + 1e-300)
            stretch = length - _constant(link["length"])
            stretch_rate = _dot(along, _difference(self._velocities, ends)) / length
            elastic = _constant(link["k"]) * stretch
            tension = elastic + _constant(link["damping"]) * stretch_rate
            if link["kind"][0] == "string":
                elastic = apply("max", elastic, 0)
                tension = apply("max", tension * apply(">", stretch, 0), 0)
            # Recorded steps cannot branch, so a condition is a factor of 0 or 1.
            is_intact: Scalar = 1
            if can_snap:
                is_intact = apply("==", self.recorder.input(snap_input(number)), 0)
            if link["damping"].any():
                self.powers["lost_to_damping"] += is_intact * (tension - elastic) * stretch_rate
            self._add_tension(ends, along, is_intact * tension / length)

    def add_contacts(self, contacts: Contacts) -> None:
        """Adds the forces between balls, and those of the floor and the walls."""
        pairs = zip(contacts.pairs.a.tolist(), contacts.pairs.b.tolist(), strict=True)
        for pair, ends in enumerate(pairs):
            along = _difference(self._positions, ends)
            distance = self.recorder.apply("sqrt", _dot(along, along))
            closing = -_dot(along, _difference(self._velocities, ends)) / distance
            overlap = contacts.touching_distance[pair] - distance
            force = self._contact_force(contacts, overlap, closing, contacts.reduced_mass[pair])
            self._add_tension(ends, along, -force / distance)
        for barrier, axis in enumerate(contacts.barrier_axes):
            if axis not in self._axes:
                continue
            component = self._axes.index(axis)
            for mass in self._masses:
                side = float(contacts.sides[barrier, mass])
                overlap = contacts.limits[barrier, mass] - side * self._positions[mass][component]
                closing = -side * self._velocities[mass][component]
                force = self._contact_force(contacts, overlap, closing, contacts.mass[mass])
                self._accelerations[mass][component] += side * self._inverse_masses[mass] * force

    def add_rods(self, stabilising_rate: float = 0) -> None:
        """Adds the tensions that keep the rods' lengths.

        By Baumgarte's method, an error in a length dies away at the ``stabilising_rate``.
        """
        rods = self._rods()
        right_side = []
        for rod in rods:
            turning = _difference(self._velocities, rod.ends)
            acceleration = _difference(self._accelerations, rod.ends)
            feedback = 2 * _dot(rod.along, turning) + stabilising_rate * rod.residual
            feedback = stabilising_rate * feedback
            right_side.append(_dot(rod.along, acceleration) + _dot(turning, turning) + feedback)
        for rod, multiplier in zip(rods, self._multipliers(rods, right_side), strict=True):
            self._add_tension(rod.ends, rod.along, multiplier)
            self.rod_tensions.append(multiplier * rod.length)

    def projected(self) -> list[Scalar]:
        """Returns the state, put back on the rods by one step of Newton's method."""
        rods = self._rods()
        stretching = [_dot(rod.along, _difference(self._velocities, rod.ends)) for rod in rods]
        positions = self._corrected(self._positions, rods, [rod.residual for rod in rods])
        velocities = self._corrected(self._velocities, rods, stretching)
        return self._as_state(positions, velocities)

    def _input_names(self, letter: str) -> list[str]:
        """Returns the names of the inputs for all positions (x) or all velocities (v)."""
        return [f"{letter} {mass} {axis}" for mass in self._masses for axis in self._axes]

    def _add_mass(self, index: int, mass: Scalar, g: Scalar, drag: Scalar) -> None:
        """Adds a point whose position and velocity are inputs, under gravity and drag."""
        inverse_mass = 1 / mass
        position = [self.recorder.input(f"x {index} {axis}") for axis in self._axes]
        velocity = [self.recorder.input(f"v {index} {axis}") for axis in self._axes]
        acceleration = []
        for axis, speed in zip(self._axes, velocity, strict=True):
            gravity = g if axis == 1 else 0.0
            acceleration.append(-drag * inverse_mass * speed - gravity)
        self.powers["lost_to_damping"] += drag * _dot(velocity, velocity)
        self._positions.append(position)
        self._velocities.append(velocity)
        self._accelerations.append(acceleration)
        self._inverse_masses.append(inverse_mass)

    def _add_anchor(self, point: StructuredArray) -> None:
        """Adds a point whose motion is a given function of time."""
        frequency = _constant(point["frequency"])
        centre = [_constant(point["at"][:, axis]) for axis in self._axes]
        shake = [_constant(point["shake"][:, axis]) for axis in self._axes]
        phase = frequency * self.recorder.input("t")
        sine = self.recorder.apply("sin", phase)
        cosine = self.recorder.apply("cos", phase)
        self._positions.append(
            [middle + amplitude * sine for middle, amplitude in zip(centre, shake, strict=True)]
        )
        self._velocities.append([amplitude * frequency * cosine for amplitude in shake])
        self._accelerations.append([-amplitude * frequency**2 * sine for amplitude in shake])
        self._inverse_masses.append(0.0)

    def _contact_force(
        self, contacts: Contacts, overlap: Scalar, closing_speed: Scalar, reduced_mass: float
    ) -> Scalar:
        """Returns the force that parts one contact, and books its energies and its overlap."""
        apply = self.recorder.apply
        overlap = apply("max", overlap, 0)
        root = apply("sqrt", overlap)
        elastic = contacts.hardness * reduced_mass * overlap * root
        viscous = contacts.damping * reduced_mass * apply("sqrt", root) * closing_speed
        self.powers["lost_to_collisions"] += viscous * closing_speed
        self.contact_energy += 0.4 * elastic * overlap
        self.max_overlap = apply("max", self.max_overlap, overlap / contacts.smallest_radius)
        return elastic + viscous

    def _add_tension(self, ends: Ends, along: Vector, tension_per_length: Scalar) -> None:
        """Accelerates two points towards each other, and books the work that an anchor does."""
        for end, sign in zip(ends, (1, -1), strict=True):
            factor = sign * self._inverse_masses[end] * tension_per_length
            self._accelerations[end] = _plus_multiple(self._accelerations[end], factor, along)
            if end not in self._masses:
                power_on_anchor = sign * tension_per_length * _dot(along, self._velocities[end])
                self.powers["work"] -= power_on_anchor

    def _corrected(
        self, vectors: Sequence[Vector], rods: Sequence[_Rod], residuals: Sequence[Scalar]
    ) -> list[Vector]:
        """Returns positions or velocities, changed along the rods so as to cancel the residuals."""
        corrected = list(vectors)
        for rod, multiplier in zip(rods, self._multipliers(rods, residuals), strict=True):
            for end, sign in zip(rod.ends, (1, -1), strict=True):
                factor = sign * self._inverse_masses[end] * multiplier
                corrected[end] = _plus_multiple(corrected[end], factor, rod.along)
        return corrected

    def _as_state(self, first: Sequence[Vector], second: Sequence[Vector]) -> list[Scalar]:
        """Returns the masses' components of two lists of vectors, in the order of the state."""
        state = []
        for vectors in (first, second):
            for mass in self._masses:
                state += vectors[mass]
        return state

    def _rods(self) -> list[_Rod]:
        """Returns each rod in the current pose."""
        rods = []
        for link in self._links:
            if link["kind"][0] == "rod":
                ends = _ends(link)
                length = _constant(link["length"])
                along = _difference(self._positions, ends)
                rods.append(_Rod(ends, length, along, (_dot(along, along) - length**2) / 2))
        return rods

    def _multipliers(self, rods: Sequence[_Rod], right_side: Sequence[Scalar]) -> list[Scalar]:
        """Returns the λ that solve Σⱼ Cᵢⱼ (dᵢ·dⱼ) λⱼ = ``right_side``, for the couplings C."""
        matrix = [
            [self._coupling(row, column) * _dot(row.along, column.along) for column in rods]
            for row in rods
        ]
        return solve_definite(self.recorder, matrix, right_side)

    def _coupling(self, first: _Rod, second: _Rod) -> Scalar:
        """Returns the sum of the inverse masses that two rods share, negative at unlike ends."""
        return sum(
            self._inverse_masses[point] * (1 if end == other_end else -1)
            for end, point in enumerate(first.ends)
            for other_end, other_point in enumerate(second.ends)
            if point == other_point
        )


def _constant(values: Iterable[float]) -> Scalar:
    """Returns a value for each setup as an array, or as one float if they agree, to save work."""
    column = np.array([*values], dtype=float)
    return column if np.ptp(column) else float(column[0])


def _ends(link: StructuredArray) -> Ends:
    """Returns the points that a link joins, which are the same in every setup."""
    return int(link["a"][0]), int(link["b"][0])


def _dot(a: Vector, b: Vector) -> Scalar:
    """Returns the scalar product of two vectors."""
    return sum(x * y for x, y in zip(a, b, strict=True))


def _difference(vectors: Sequence[Vector], ends: Ends) -> Vector:
    """Returns the vector at b minus the vector at a."""
    a, b = ends
    return [at_b - at_a for at_a, at_b in zip(vectors[a], vectors[b], strict=True)]


def _plus_multiple(vector: Vector, factor: Scalar, direction: Vector) -> Vector:
    """Returns ``vector`` plus ``factor`` times ``direction``."""
    return [x + factor * step for x, step in zip(vector, direction, strict=True)]
