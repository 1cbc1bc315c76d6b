"""Rods: the tensions that keep their lengths, and the removal of what error is left."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot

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
        if not self._redundant:
            try:
                return np.asarray(np.linalg.solve(self.coupling * along.T.dot(along), wanted))
            except np.linalg.LinAlgError:
                pass
        values, vectors = self._spectrum(along)
        kept = values > _REDUNDANT * values[-1]
        return np.asarray(vectors[:, kept] @ (wanted @ vectors[:, kept] / values[kept]))

    def _spectrum(self, along: Array) -> tuple[Array, Array]:
        """Scaled to a unit diagonal, so that a heavy mass is not mistaken for noise."""
        scaled = along * self._unit
        values, vectors = np.linalg.eigh(self.coupling * scaled.T.dot(scaled))
        return values, vectors * self._unit[:, None]
