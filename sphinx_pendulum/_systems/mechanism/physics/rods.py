"""Keeps rods at their lengths: finds their tensions, and removes the error that a step leaves.

Let dᵢ be the vector along rod i, and λᵢ its tension divided by its length. Keeping each dᵢ·dᵢ
constant takes the multipliers λ that solve the linear system::

    Σⱼ Cᵢⱼ (dᵢ·dⱼ) λⱼ = dᵢ·d̈ᵢ + ḋᵢ·ḋᵢ

Here d̈ is what the other forces alone would give, and the constant coupling C holds the inverse
masses of the points that two rods share. The same matrix projects a state back onto the rods.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Indices
from sphinx_pendulum._numerics.linear import solve_definite
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.stepper import Rates
from sphinx_pendulum._numerics.terms import Recorder, Term
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly, StructuredArray
from sphinx_pendulum._systems.mechanism.physics.pairs import Pairs, dot

_SINGULAR = 1e-8
"""A pose is singular if the matrix, scaled to a unit diagonal, has an eigenvalue below this."""
_SAFE_PIVOT = 1e-4
"""An elimination is trusted if the pivots of the scaled matrix are above this."""
_REDUNDANT = 1e-11
"""Eigenvalues below this share of the largest belong to rods that repeat what others do."""
_FEWEST_ELIMINATED = 12
"""A linkage with a loop and fewer rods than this is always solved as a dense system."""
_MOST_NEWTON_STEPS = 6
_PROJECTION_TOLERANCE = 1e-13
"""A projection ends when the relative error of each length is below this."""


class Rods:
    """All rods of a mechanism, as constraints on its points."""

    def __init__(self, assembly: Assembly, inverse_mass: Array) -> None:
        self.indices = np.flatnonzero(assembly.links["kind"] == "rod")
        """The index of each rod among all links."""
        rods = assembly.links[self.indices]
        self.count = len(rods)
        self.length = rods["length"].copy()
        self.pairs = Pairs(rods["a"], rods["b"], len(inverse_mass))
        self.loop_closers = _loop_closers(rods, inverse_mass)
        """The rods that close a loop, through the anchors too. Only then can a pose be singular."""
        self._inverse_mass = inverse_mass

        incidence = self.pairs.incidence()
        self._coupling = incidence.T @ (inverse_mass[:, None] * incidence)
        self._are_independent = np.count_nonzero(self._coupling) == self.count
        self._rows, self._columns = np.nonzero(np.triu(self._coupling))
        self._nonzero_couplings = self._coupling[self._rows, self._columns]
        self._scale = 1 / (self.length * np.sqrt(np.diag(self._coupling)))
        """These factors on the rows and the columns give the matrix a unit diagonal."""

        self.self_stresses: Array = np.empty((self.count, 0))
        """Each column is a set of multipliers whose forces balance each other at the start."""
        if self.count:
            along = self.pairs.differences(assembly.points["at"].T)
            eigenvalues, eigenvectors = self._eigensystem(along)
            self.self_stresses = eigenvectors[:, eigenvalues < _REDUNDANT * eigenvalues[-1]]
        self._are_redundant = bool(self.self_stresses.size)

    @property
    def cost(self) -> float:
        """About how many microseconds it takes to find the forces once."""
        dense_cost = 0.02 * self.count**2
        if self._are_redundant:
            dense_cost *= 8
        return min(dense_cost, 0.5 * self.count) if self._sparse_solver else dense_cost

    def nearest_singularity(self, positions: Array) -> tuple[float, Indices]:
        """Returns how far the pose is from a singular one, and the rods that take part in that.

        The distance is the least eigenvalue, apart from those that are zero from the start.
        """
        eigenvalues, eigenvectors = self._eigensystem(self.pairs.differences(positions))
        least = self.self_stresses.shape[1] % self.count
        shares = np.abs(eigenvectors[:, least] / self._scale)
        return float(eigenvalues[least]), np.flatnonzero(shares > 0.2 * shares.max())

    def forces(
        self, positions: Array, velocities: Array, accelerations: Array
    ) -> tuple[Array, Array]:
        """Returns the rods' force on each point, and each rod's tension divided by its length.

        The ``accelerations`` are those that the points would have without the rods.
        """
        along = self.pairs.differences(positions)
        turning = self.pairs.differences(velocities)
        right_side = np.add.reduce(
            along * self.pairs.differences(accelerations) + turning * turning
        )
        multipliers = self._solve(along, right_side)
        return self.pairs.net_forces(along * -multipliers), multipliers

    def project(self, positions: Array, velocities: Array) -> float:
        """Puts both arrays back on the constraints, and returns the relative error that is left."""
        for _ in range(_MOST_NEWTON_STEPS):
            along = self.pairs.differences(positions)
            residuals = (dot(along, along) - self.length**2) / 2
            error = float(np.abs(residuals / self.length**2).max())
            if error < _PROJECTION_TOLERANCE:
                break
            positions -= self._correction(along, residuals)
        velocities -= self._correction(along, dot(along, self.pairs.differences(velocities)))
        return error

    def _correction(self, along: Array, residuals: Array) -> Array:
        """Returns what to subtract at each point to cancel the residuals, to first order."""
        return self._inverse_mass * self.pairs.net_forces(along * self._solve(along, residuals))

    def _solve(self, along: Array, right_side: Array) -> Array:
        """Returns the multipliers, by the cheapest method that is safe in this pose."""
        if self._are_independent:
            return right_side / (self._coupling.diagonal() * dot(along, along))
        if self._sparse_solver:
            entries = dot(along.take(self._rows, axis=1), along.take(self._columns, axis=1))
            entries *= self._nonzero_couplings
            with suppress(ZeroDivisionError):
                outputs = self._sparse_solver(*entries.tolist(), *right_side.tolist())
                least_pivot = outputs[-1]
                if least_pivot > _SAFE_PIVOT:
                    return np.fromiter(outputs, float, self.count)
        if not self._are_redundant:
            matrix = self._scaled_matrix(along) + self._regularisation
            return np.asarray(np.linalg.solve(matrix, right_side * self._scale).real * self._scale)
        # Redundant rods leave the tensions open, and the pseudo-inverse picks the smallest.
        eigenvalues, eigenvectors = self._eigensystem(along)
        kept = eigenvalues > _REDUNDANT * eigenvalues[-1]
        basis = eigenvectors[:, kept]
        return np.asarray(basis @ (right_side @ basis / eigenvalues[kept]))

    @cached_property
    def _regularisation(self) -> NDArray[np.complex128] | int:
        """The term iε that is added to the diagonal of a matrix that can become singular.

        For an eigenvalue μ, the real part of 1/(μ + iε) is 1/μ, but it fades to 0 below ε. So at a
        singular pose the masses coast for an instant, which keeps their velocities smooth.
        """
        if not self.loop_closers:
            return 0
        return np.asarray(1j * _SINGULAR * np.eye(self.count))

    @cached_property
    def _sparse_solver(self) -> Rates | None:
        """A function that solves for sparsely joined rods in linear time, if that is faster.

        It takes the nonzero entries of the upper triangle and then the right side. It returns the
        multipliers and then the least scaled pivot.
        """
        is_small_linkage = bool(self.loop_closers) and self.count < _FEWEST_ELIMINATED
        if self._are_redundant or is_small_linkage or len(self._rows) > 3 * self.count:
            return None
        recorder = Recorder()
        entry_names = []
        matrix: list[list[Term | float]] = [[0.0] * self.count for _ in range(self.count)]
        for row, column in zip(self._rows.tolist(), self._columns.tolist(), strict=True):
            name = str((row, column))
            entry_names.append(name)
            matrix[row][column] = matrix[column][row] = recorder.input(name)
        right_names = [str(rod) for rod in range(self.count)]
        right_side = [recorder.input(name) for name in right_names]

        pivots: list[Term] = []
        multipliers = solve_definite(recorder, matrix, right_side, pivots)
        # Only a rod that closes a loop can have a pivot that vanishes.
        least_pivot = recorder.apply("abs", 1.0)
        for rod in self.loop_closers:
            least_pivot = recorder.apply("min", least_pivot, pivots[rod] * self._scale[rod] ** 2)

        outputs = [recorder.number_of(term) for term in [*multipliers, least_pivot]]
        program = Program(recorder.steps, entry_names + right_names, outputs)
        dense_cost = 0.02 * self.count**2 + 20
        return program.on_floats({}) if program.cost < dense_cost else None

    def _scaled_matrix(self, along: Array) -> Array:
        """Returns the matrix with a unit diagonal, in which no heavy mass looks like noise."""
        scaled = along * self._scale
        matrix: Array = self._coupling * scaled.T.dot(scaled)
        return matrix

    def _eigensystem(self, along: Array) -> tuple[Array, Array]:
        """Returns the scaled matrix's rising eigenvalues, and its eigenvectors as multipliers."""
        eigenvalues, eigenvectors = np.linalg.eigh(self._scaled_matrix(along))
        return eigenvalues, eigenvectors * self._scale[:, None]


def _loop_closers(rods: StructuredArray, inverse_mass: Array) -> list[int]:
    """Returns the rods whose ends earlier rods have joined. All anchors count as one point."""
    groups = np.where(inverse_mass > 0, np.arange(len(inverse_mass)), -1)
    closers = []
    for rod, (a, b) in enumerate(rods[["a", "b"]].tolist()):
        if groups[a] == groups[b]:
            closers.append(rod)
        groups[groups == groups[a]] = groups[b]
    return closers
