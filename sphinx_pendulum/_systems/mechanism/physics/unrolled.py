"""The law of dynamics.py for a few masses, as steps on single numbers.

For a small mechanism numpy's calls cost ten times more than their arithmetic. The state here has
only the masses, the last one first, along the axes on which anything happens.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.linear import solve_definite
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.terms import Recorder
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import Contacts
from sphinx_pendulum._systems.mechanism.physics.dynamics import ACCOUNTS, Dynamics

Vector = list[Any]


def components(dynamics: Dynamics, axes: Sequence[int]) -> list[int]:
    """The places of those positions and velocities in the whole state."""
    masses, count = dynamics.assembly.masses[::-1], dynamics.count
    return [(half + axis) * count + mass for half in (0, 3) for mass in masses for axis in axes]


def _shared(values: Iterable[float]) -> Any:
    """A number of each setup: a float if they agree, which saves work."""
    column = np.array([*values], dtype=float)
    return column if np.ptp(column) else float(column[0])


def _dot(a: Vector, b: Vector) -> Any:
    return sum(x * y for x, y in zip(a, b, strict=True))


class UnrolledLaw:
    """Records the accelerations of the points, for setups that differ only in their numbers."""

    def __init__(self, setups: Sequence[Setup], axes: Sequence[int]) -> None:
        self.recorder = recorder = Recorder()
        self.axes, self.masses = axes, setups[0].assembly.masses[::-1]
        self.arguments = [
            "t",
            *(f"{k} {m} {axis}" for k in "xv" for m in self.masses for axis in axes),
        ]
        self.links = np.array([setup.assembly.links for setup in setups]).T
        self.powers: dict[str, Any] = dict.fromkeys(ACCOUNTS, 0.0)
        self.tensions: list[Any] = []
        """Of the rods."""
        self.stored: Any = 0.0
        self.deepest: Any = 0.0
        """Of the dents."""
        self.positions: list[Vector] = []
        self.velocities: list[Vector] = []
        self.accelerations: list[Vector] = []
        self.inverse_masses: list[Any] = []
        g, drag = _shared(one.g for one in setups), _shared(one.drag for one in setups)
        for n, point in enumerate(np.array([setup.assembly.points for setup in setups]).T):
            if point["m"].any():
                inverse = 1 / _shared(point["m"])
                x, v = ([recorder.input(f"{kind} {n} {axis}") for axis in axes] for kind in "xv")
                a = [
                    -drag * inverse * speed - g * (axis == 1)
                    for axis, speed in zip(axes, v, strict=True)
                ]
                self.powers["lost_to_damping"] += drag * _dot(v, v)
            else:
                inverse, (x, v, a) = 0.0, self._anchor(point)
            self.positions.append(x)
            self.velocities.append(v)
            self.accelerations.append(a)
            self.inverse_masses.append(inverse)

    def _anchor(self, point: Any) -> tuple[Vector, Vector, Vector]:
        frequency = _shared(point["frequency"])
        shake = [_shared(point["shake"][:, i]) for i in self.axes]
        phase = frequency * self.recorder.input("t")
        sin, cos = self.recorder.apply("sin", phase), self.recorder.apply("cos", phase)
        places = (_shared(point["at"][:, axis]) for axis in self.axes)
        x = [at + s * sin for at, s in zip(places, shake, strict=True)]
        return x, [s * frequency * cos for s in shake], [-s * frequency**2 * sin for s in shake]

    def rates(self) -> Vector:
        return self._of_masses(self.velocities, self.accelerations)

    def program(self, outputs: Iterable[Any], arguments: Sequence[str]) -> Program:
        numbers = [*map(self.recorder.number_of, outputs)]
        return Program(self.recorder.steps, arguments, numbers)

    def add_elastic_links(self, can_snap: bool = False) -> None:
        """With ``can_snap``, the input ``snap 0`` is when the first one snapped, or 0."""
        apply = self.recorder.apply
        for number, link in enumerate(link for link in self.links if link["kind"][0] != "rod"):
            ends = _ends(link)
            along = _across(self.positions, ends)
            length = apply("sqrt", _dot(along, along) + 1e-300)
            stretch = length - _shared(link["length"])
            rate = _dot(along, _across(self.velocities, ends)) / length
            elastic = _shared(link["k"]) * stretch
            tension = elastic + _shared(link["damping"]) * rate
            if link["kind"][0] == "string":
                elastic = apply("max", elastic, 0)
                tension = apply("max", tension * apply(">", stretch, 0), 0)
            whole = apply("==", self.recorder.input(f"snap {number}"), 0) if can_snap else 1
            if link["damping"].any():
                self.powers["lost_to_damping"] += whole * (tension - elastic) * rate
            self._pull(self.accelerations, ends, along, whole * tension / length)

    def add_contacts(self, contacts: Contacts) -> None:
        pairs = zip(contacts.pairs.a.tolist(), contacts.pairs.b.tolist(), strict=True)
        for ends, reach, mass in zip(pairs, contacts.reach, contacts.reduced_mass, strict=True):
            along = _across(self.positions, ends)
            distance = self.recorder.apply("sqrt", _dot(along, along))
            closing = -_dot(along, _across(self.velocities, ends)) / distance
            push = self._hertz(contacts, reach - distance, closing, mass)
            self._pull(self.accelerations, ends, along, -push / distance)
        for axis, sides, limits in zip(contacts.axes, contacts.sides, contacts.limits, strict=True):
            for point in self.masses if axis in self.axes else ():
                side, place = float(sides[point]), self.axes.index(axis)
                overlap = limits[point] - side * self.positions[point][place]
                push = self._hertz(
                    contacts, overlap, -side * self.velocities[point][place], contacts.mass[point]
                )
                self.accelerations[point][place] += side * self.inverse_masses[point] * push

    def _hertz(self, contacts: Contacts, overlap: Any, closing: Any, mass: float) -> Any:
        apply = self.recorder.apply
        root = apply("sqrt", overlap := apply("max", overlap, 0))
        elastic = contacts.hardness * mass * overlap * root
        damping = contacts.loss * mass * apply("sqrt", root) * closing
        self.powers["lost_to_collisions"] += damping * closing
        self.stored += 0.4 * elastic * overlap
        self.deepest = apply("max", self.deepest, overlap / contacts.smallest)
        return elastic + damping

    def add_rods(self, pace: float = 0) -> None:
        """Baumgarte's terms make an error in a length die away at ``pace``."""
        wanted = []
        for rod, along, excess in self._rods():
            turning, pulled = (
                _across(rows, _ends(rod)) for rows in (self.velocities, self.accelerations)
            )
            error = pace * (2 * _dot(along, turning) + pace * excess)
            wanted.append(_dot(along, pulled) + _dot(turning, turning) + error)
        for (rod, along, _), pull in zip(self._rods(), self._solved(wanted), strict=True):
            self._pull(self.accelerations, _ends(rod), along, pull)
            self.tensions.append(pull * _shared(rod["length"]))

    def projected(self) -> Vector:
        """The positions and velocities, put back on the rods by one step of Newton's method."""
        rods, positions, velocities = self._rods(), [*self.positions], [*self.velocities]
        stretching = [_dot(along, _across(velocities, _ends(rod))) for rod, along, _ in rods]
        for rows, wanted in (
            (positions, [excess for *_, excess in rods]),
            (velocities, stretching),
        ):
            for (rod, along, _), pull in zip(rods, self._solved(wanted), strict=True):
                self._pull(rows, _ends(rod), along, pull)
        return self._of_masses(positions, velocities)

    def _of_masses(self, *tables: Sequence[Vector]) -> Vector:
        return [x for rows in tables for mass in self.masses for x in rows[mass]]

    def _rods(self) -> list[tuple[Any, Vector, Any]]:
        """Each with the way along it, and half the error of its squared length."""
        found = []
        for rod in (link for link in self.links if link["kind"][0] == "rod"):
            along = _across(self.positions, _ends(rod))
            found.append((rod, along, (_dot(along, along) - _shared(rod["length"]) ** 2) / 2))
        return found

    def _solved(self, wanted: Vector) -> Vector:
        rods = self._rods()
        matrix = [[self._coupling(a, b) * _dot(u, w) for b, w, _ in rods] for a, u, _ in rods]
        return solve_definite(self.recorder, matrix, wanted)

    def _coupling(self, first: Any, second: Any) -> Any:
        ends = [(a, b) for a in "ab" for b in "ab" if first[a][0] == second[b][0]]
        return sum(self.inverse_masses[first[a][0]] * (1 if a == b else -1) for a, b in ends)

    def _pull(
        self, rows: list[Vector], ends: Sequence[int], along: Vector, per_length: Any
    ) -> None:
        for end, sign in zip(ends, (1, -1), strict=True):
            share = sign * self.inverse_masses[end] * per_length
            rows[end] = [own + share * part for own, part in zip(rows[end], along, strict=True)]
            if rows is self.accelerations and end not in self.masses:
                self.powers["work"] -= sign * per_length * _dot(along, self.velocities[end])


def _ends(link: Any) -> tuple[int, int]:
    return int(link["a"][0]), int(link["b"][0])


def _across(vectors: Sequence[Vector], ends: Sequence[int]) -> Vector:
    return [b - a for a, b in zip(vectors[ends[0]], vectors[ends[1]], strict=True)]
