"""Rods: the tensions that keep their lengths, and the removal of what error is left."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.linear import solve_definite
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates
from sphinx_pendulum._numerics.terms import Recorder
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot

_SINGULAR, _FIRM = 1e-8, 1e-4
"""Eigenvalues of the scaled matrix: of a pose that counts as singular, and of one that is clear."""
_FEWEST_ELIMINATED = 12
_REDUNDANT = 1e-11
"""Eigenvalues below this share of the largest belong to rods that repeat what others do."""


class Rods:
    def __init__(self, assembly: Assembly, inverse_mass: Array) -> None:
        self.indices = np.flatnonzero(assembly.links["kind"] == "rod")
        rods = assembly.links[self.indices]
        self.count, self.length = len(rods), rods["length"].copy()
        self.pairs, self.inverse_mass = Pairs(rods["a"], rods["b"], len(inverse_mass)), inverse_mass
        incidence = self.pairs.incidence()
        self.coupling = incidence.T @ (inverse_mass[:, None] * incidence)
        self._unit = 1 / (self.length * np.sqrt(np.diag(self.coupling)))
        self.self_stresses: Array = np.empty((self.count, 0))
        """Columns of tensions over lengths that balance each other at the start."""
        if self.count:
            values, vectors = self._spectrum(self.pairs.across(assembly.points["at"].T))
            self.self_stresses = vectors[:, values < _REDUNDANT * values[-1]]
        self._independent = np.count_nonzero(self.coupling) == self.count
        self._redundant = bool(self.self_stresses.size)
        self._rows, self._columns = np.nonzero(np.triu(self.coupling))
        self._weights = self.coupling[self._rows, self._columns]
        self.closing = _closing(rods, inverse_mass)
        """The rods that close a loop, through the anchors too. Only then can a pose be singular."""

    @cached_property
    def _fading(self) -> Any:
        return 1j * _SINGULAR * np.eye(self.count) if self.closing else 0

    @cached_property
    def _elimination(self) -> Rates | None:
        """Solves for sparsely joined rods in linear time. It also gives the smallest pivot."""
        is_small_linkage = bool(self.closing) and self.count < _FEWEST_ELIMINATED
        if self._redundant or is_small_linkage or len(self._rows) > 3 * self.count:
            return None
        recorder = Recorder()
        entries = [*zip(self._rows.tolist(), self._columns.tolist(), strict=True)]
        names = [*map(str, entries), *map(str, range(self.count))]
        matrix: list[list[Any]] = [[0.0] * self.count for _ in range(self.count)]
        for row, column in entries:
            matrix[row][column] = matrix[column][row] = recorder.input(str((row, column)))
        pivots: list[Any] = []
        found = solve_definite(
            recorder, matrix, [*map(recorder.input, names[len(entries) :])], pivots
        )
        # Only a rod that closes a loop can be redundant.
        closing = (pivots[n] * self._unit[n] ** 2 for n in self.closing)
        least: Any = reduce(partial(recorder.apply, "min"), closing, recorder.apply("abs", 1.0))
        program = Program(recorder.steps, names, [*map(recorder.number_of, [*found, least])])
        return program.on_floats({}) if program.cost < 0.02 * self.count**2 + 20 else None

    @property
    def cost(self) -> float:
        """About how many microseconds it takes to find their forces once."""
        dense = 0.02 * self.count**2 * (8 if self._redundant else 1)
        return min(dense, 0.5 * self.count) if self._elimination else dense

    def weakest(self, positions: Array) -> tuple[float, Any]:
        """How far the pose is from a singular one, and the rods that take part in that."""
        values, vectors = self._spectrum(self.pairs.across(positions))
        shares = np.abs(vectors[:, self.self_stresses.shape[1] % self.count] / self._unit)
        return float(values[self.self_stresses.shape[1] % self.count]), np.flatnonzero(
            shares > 0.2 * shares.max()
        )

    def forces(
        self, positions: Array, velocities: Array, accelerations: Array
    ) -> tuple[Array, Array]:
        """The rods' forces on the points, and each tension over its length."""
        along, turning = self.pairs.across(positions), self.pairs.across(velocities)
        stretching = np.add.reduce(along * self.pairs.across(accelerations) + turning * turning)
        pull = self._solve(along, stretching)
        return self.pairs.push(along * -pull), pull

    def project(self, positions: Array, velocities: Array) -> float:
        """Puts both back on the constraints, in place. Returns the relative error left."""
        for _ in range(6):
            along = self.pairs.across(positions)
            excess = (dot(along, along) - self.length**2) / 2
            error = float(np.abs(excess / self.length**2).max())
            if error < 1e-13:
                break
            positions -= self._correction(along, excess)
        velocities -= self._correction(along, dot(along, self.pairs.across(velocities)))
        return error

    def _correction(self, along: Array, excess: Array) -> Array:
        return self.inverse_mass * self.pairs.push(along * self._solve(along, excess))

    def _solve(self, along: Array, wanted: Array) -> Array:
        if self._independent:
            return wanted / (self.coupling.diagonal() * dot(along, along))
        if self._elimination:
            entries = dot(along.take(self._rows, axis=1), along.take(self._columns, axis=1))
            entries *= self._weights
            with suppress(ZeroDivisionError):
                found = self._elimination(*entries.tolist(), *wanted.tolist())
                if found[-1] > _FIRM:
                    return np.fromiter(found, float, self.count)
        if not self._redundant:
            # The real part of 1/(λ + iε) is 1/λ, except that it fades to 0 for λ below ε. So at
            # a singular pose the masses coast for an instant, which keeps their velocities smooth.
            scaled = along * self._unit
            matrix = self.coupling * scaled.T.dot(scaled) + self._fading
            return np.asarray(np.linalg.solve(matrix, wanted * self._unit).real * self._unit)
        values, vectors = self._spectrum(along)
        kept = values > _REDUNDANT * values[-1]
        return np.asarray(vectors[:, kept] @ (wanted @ vectors[:, kept] / values[kept]))

    def _spectrum(self, along: Array) -> tuple[Array, Array]:
        """Scaled to a unit diagonal, so that a heavy mass is not mistaken for noise."""
        scaled = along * self._unit
        values, vectors = np.linalg.eigh(self.coupling * scaled.T.dot(scaled))
        return values, vectors * self._unit[:, None]


def _closing(rods: Any, inverse_mass: Array) -> list[int]:
    groups, found = np.where(inverse_mass > 0, np.arange(len(inverse_mass)), -1), []
    for rod, (a, b) in enumerate(rods[["a", "b"]].tolist()):
        if groups[a] == groups[b]:
            found.append(rod)
        groups[groups == groups[a]] = groups[b]
    return found
