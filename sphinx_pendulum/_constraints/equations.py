"""Solves for the multipliers and the accelerations at an instant, once the mode is known.

With M the mass matrix, W the Jacobian and λ the multipliers:

    v′ = M⁻¹ forcing + M⁻¹ Wᵀ λ          W v′ + bias = 0          for each row that holds
                                         λ = ∓ μ · |normal|       for each friction at its limit

An impact has the same form, with impulses for λ and speeds for accelerations. In this module the
axis of a batch comes first, as numpy's linear algebra wants it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.law import ConstrainedLaw, Instant, Terms
from sphinx_pendulum._constraints.mode import Mode, Rows
from sphinx_pendulum._errors import SetupError

DEPENDENT = 1e-11
"""A singular value below this share of the largest counts as 0."""
_ROUNDING = 1e-13
"""A sum that is below this share of its terms is only their rounding."""


def times_vector(matrix: Array, vector: Array) -> Array:
    """Returns the product of a matrix and a vector, or of each pair in a batch."""
    return np.asarray((matrix @ vector[..., None])[..., 0])


class Mechanics:
    """A law with what is the same at all its instants."""

    def __init__(self, law: ConstrainedLaw, duration: float) -> None:
        self.law = law
        self.duration = duration
        count = len(law.positions)
        self.position_sizes = np.array(law.sizes[:count], dtype=float)
        self.velocity_sizes = np.array(law.sizes[count : count + len(law.velocities)], dtype=float)
        self.inertias = None if law.inertias is None else np.array(law.inertias, dtype=float)
        self.contact_normals = np.zeros((len(law.frictions), 1 + len(law.rows)))
        for number, friction in enumerate(law.frictions):
            if friction.contact is not None:
                self.contact_normals[number, 1 + friction.contact] = 1
        self.permanent_rows = [
            row
            for row, constraint in enumerate(law.constraints)
            if constraint.kind != "one-sided" and not constraint.engages
        ]
        self.lacks_inertia = False
        """Whether the mass matrix is singular. ``prepare`` finds that out."""
        self.typical_energy = 1.0

    def prepare(self, start: Instant) -> None:
        """Examines the mass matrix at the start. Raises ``SetupError`` if no motion follows."""
        terms = self.law.terms(start)
        sizes = np.outer(self.velocity_sizes, self.velocity_sizes)
        matrix = terms.mass_matrix if self.inertias is None else np.diag(self.inertias)
        self.typical_energy = float(np.abs(np.diag(matrix * sizes)).sum()) or 1.0
        self.lacks_inertia = _is_singular(np.asarray(matrix))
        if self.lacks_inertia and _is_singular(Equations(self, start).tied_mass()[0]):
            raise SetupError(
                "body: something can move here that has no inertia, so its acceleration is not"
                " determined. Give it a mass, or tie it to one by a constraint with =."
            )


def _is_singular(mass_matrix: Array) -> bool:
    """Returns whether a mass matrix is singular, in whatever units its coordinates are."""
    scales = np.sqrt(np.abs(np.diag(mass_matrix)))
    scales[scales == 0] = 1
    singular_values = np.linalg.svd(mass_matrix / np.outer(scales, scales), compute_uv=False)
    return bool(singular_values[-1] <= DEPENDENT * singular_values[0])


@dataclass(frozen=True, eq=False)
class Load:
    """What the rows must answer: forces at an instant, or the velocities before an impact."""

    unchecked: Array
    """The acceleration that each row would have with no multipliers, or its speed."""
    normals: Array
    """Each friction's normal force: a constant term, and then a factor for each multiplier."""


class Equations:
    """The equations of a law at one instant, or at a batch of instants."""

    def __init__(self, mechanics: Mechanics, instant: Instant) -> None:
        self.mechanics = mechanics
        self.instant = instant
        self.terms: Terms = mechanics.law.terms(instant)
        self.jacobian = self._batch_first(self.terms.jacobian, 2)
        self.speeds = self._batch_first(self.terms.speeds, 1)
        self.biases = self._batch_first(self.terms.biases, 1)
        self.static = self._batch_first(self.terms.static, 1)
        self.kinetic = self._batch_first(self.terms.kinetic, 1)

    def _batch_first(self, values: Any, axes: int) -> Array:
        """Returns an array of so many axes, with the axis of a batch in front if it has one."""
        array = np.asarray(values, dtype=float)
        if array.ndim == axes:
            return array
        return array.T if axes == 1 else array.transpose(2, 0, 1)

    @property
    def gaps(self) -> Array:
        """The gap of each constraint."""
        return self._batch_first(self.terms.gaps, 1)

    @property
    def reaches(self) -> Array:
        """How far each constraint is inside the ends of its surface."""
        if self.terms.reaches is None:
            return np.full_like(self.gaps, np.inf)
        return self._batch_first(self.terms.reaches, 1)

    def tied_mass(self) -> tuple[Array, Array]:
        """Returns the mass matrix and the forcing, in a form in which the matrix can be inverted.

        If it is singular, k Wᵀ (W v′ + bias) is added to the equation for each row that always
        holds. That is 0, so it changes neither the motion nor the multipliers.
        """
        mechanics = self.mechanics
        forcing = self._batch_first(self.terms.forcing, 1)
        if mechanics.inertias is None:
            matrix = self._batch_first(self.terms.mass_matrix, 2)
        else:
            matrix = np.diag(mechanics.inertias)
        if not mechanics.lacks_inertia:
            return matrix, forcing
        rows = mechanics.permanent_rows
        jacobian = self.jacobian[..., rows, :]
        weights = mechanics.typical_energy / self.speed_scales[..., rows, None] ** 2
        weighted = (weights * jacobian).swapaxes(-1, -2)
        return matrix + weighted @ jacobian, forcing - times_vector(
            weighted, self.biases[..., rows]
        )

    @cached_property
    def _divided_by_mass(self) -> tuple[Array, Array]:
        pushes = self.jacobian
        if self.terms.directions is not None:
            pushes = self._batch_first(self.terms.directions, 2)
        inertias = self.mechanics.inertias
        if inertias is not None and not self.mechanics.lacks_inertia:
            forcing = self._batch_first(self.terms.forcing, 1)
            return forcing / inertias, (pushes / inertias).swapaxes(-1, -2)
        matrix, forcing = self.tied_mass()
        both = np.concatenate([forcing[..., None], pushes.swapaxes(-1, -2)], axis=-1)
        solved = _solved(matrix, both)
        return solved[..., 0], solved[..., 1:]

    @property
    def free_accelerations(self) -> Array:
        """The accelerations if no row exerted a force: M⁻¹ forcing."""
        return self._divided_by_mass[0]

    @property
    def responses(self) -> Array:
        """A column for each row, with the accelerations that a multiplier of 1 causes: M⁻¹ Wᵀ."""
        return self._divided_by_mass[1]

    @cached_property
    def load(self) -> Load:
        """The forces that the rows must answer."""
        unchecked = times_vector(self.jacobian, self.free_accelerations) + self.biases
        if self.terms.normals is None:
            return Load(unchecked, self.mechanics.contact_normals)
        stated = self._batch_first(self.terms.normals, 2)
        frictions = np.zeros((*stated.shape[:-1], stated.shape[-2]))
        return Load(unchecked, np.concatenate([stated, frictions], axis=-1))

    def linear_system(self, mode: Mode, load: Load) -> tuple[Array, Array]:
        """Returns the matrix and the right side for the multipliers of ``mode.carrying``."""
        rows = mode.carrying
        count = len(mode.held)
        batch_shape = self.instant.batch_shape
        matrix = np.empty((*batch_shape, len(rows), len(rows)))
        right = np.empty((*batch_shape, len(rows)))
        # On such small arrays, take is several times faster than indexing.
        matrix[..., :count, :] = self.jacobian.take(mode.held, -2) @ self.responses.take(rows, -1)
        right[..., :count] = -load.unchecked.take(mode.held, -1)
        if count < len(rows):
            frictions = mode.limited_frictions
            coefficients = mode.limited_signs * np.where(
                mode.limited_slip, self.kinetic.take(frictions, -1), self.static.take(frictions, -1)
            )
            normals = coefficients[..., None] * load.normals.take(frictions, -2)
            matrix[..., count:, :] = normals.take(1 + rows, -1) + np.eye(len(rows))[count:]
            right[..., count:] = -normals[..., 0]
        return matrix, right

    def least_multipliers(self, mode: Mode, load: Load) -> tuple[Array, Array]:
        """Returns the smallest multipliers that fit a mode best, and how far each row is missed.

        The second array is 0 if the mode's equations can be met. It is scaled by ``root_masses``.
        """
        matrix, right = self.linear_system(mode, load)
        columns = self.root_masses[..., mode.carrying]
        rows = columns.copy()
        rows[..., len(mode.held) :] **= -1
        scaled = rows[..., :, None] * matrix * columns[..., None, :]
        solution = times_vector(_pseudo_inverse(scaled), rows * right)
        missed = rows * right - times_vector(scaled, solution)
        return self._of_all_rows(mode, columns * solution), self._of_all_rows(mode, missed)

    def multipliers(self, mode: Mode) -> Array:
        """Returns the multiplier of each row."""
        if mode.is_redundant:
            return self.least_multipliers(mode, self.load)[0]
        matrix, right = self.linear_system(mode, self.load)
        return self._of_all_rows(mode, _solved(matrix, right[..., None])[..., 0])

    def _of_all_rows(self, mode: Mode, of_carrying: Array) -> Array:
        values = np.zeros(self.speeds.shape)
        values.T[mode.carrying] = of_carrying.T
        return values

    def accelerations(self, multipliers: Array) -> Array:
        """Returns v′. Where the forces cancel it is exactly 0, so that a body at rest stays."""
        free = self.free_accelerations
        total = free + times_vector(self.responses, multipliers)
        size = np.abs(free) + times_vector(np.abs(self.responses), np.abs(multipliers))
        return np.where(np.abs(total) < _ROUNDING * size, 0.0, total)

    def answered(self, load: Load, multipliers: Array) -> Array:
        """Returns each row's acceleration under these multipliers, or its speed after an impact."""
        return load.unchecked + times_vector(
            self.jacobian, times_vector(self.responses, multipliers)
        )

    def normal_forces(self, load: Load, multipliers: Array) -> Array:
        """Returns each friction's normal force, with its sign."""
        return np.asarray(load.normals[..., 0] + times_vector(load.normals[..., 1:], multipliers))

    def cancelling(self, rows: Rows, errors: Array) -> Array:
        """Returns the smallest impulses of those rows that cancel their speeds, or their gaps."""
        mode = Mode.holding(rows.tolist(), len(self.speeds))
        all_errors = np.zeros(len(self.speeds))
        all_errors[rows] = errors[rows]
        return self.least_multipliers(mode, Load(all_errors, self.mechanics.contact_normals))[0]

    @cached_property
    def root_masses(self) -> Array:
        """The square root of the mass that each row's force has to move, if no other row acts.

        A multiplier over this and an acceleration times this have one unit for all rows.
        """
        mobilities = np.abs((self.jacobian * self.responses.swapaxes(-1, -2)).sum(axis=-1))
        return np.asarray(np.where(mobilities > 0, mobilities, 1) ** -0.5)

    @cached_property
    def gap_scales(self) -> Array:
        """A typical size of each constraint's gap."""
        count = len(self.mechanics.law.constraints)
        if not len(self.instant.positions):
            return np.ones_like(self.gaps)
        sizes = self.mechanics.position_sizes + np.abs(self.instant.positions.T)
        return self._through_rows(sizes)[..., :count]

    @cached_property
    def speed_scales(self) -> Array:
        """A typical size of each row's speed."""
        return self._through_rows(self.mechanics.velocity_sizes + np.abs(self.instant.velocities.T))

    @cached_property
    def force_scale(self) -> Array:
        """A typical force, in the unit that ``root_masses`` gives. It has an axis of length 1."""
        least = self.mechanics.velocity_sizes / self.mechanics.duration
        accelerations = self._through_rows(np.abs(self.free_accelerations) + least)
        return np.asarray((accelerations * self.root_masses).max(axis=-1, keepdims=True, initial=0))

    def _through_rows(self, sizes: Array) -> Array:
        scales = times_vector(np.abs(self.jacobian), sizes)
        return np.where(scales > 0, scales, np.finfo(float).tiny ** 0.25)

    def unit_rows(self, rows: Rows) -> Array:
        """Returns those rows of the Jacobian, free of units and with a length of 1."""
        scaled = self.jacobian[..., rows, :] * self.mechanics.velocity_sizes
        lengths = np.linalg.norm(scaled, axis=-1, keepdims=True)
        return np.asarray(scaled / np.where(lengths > 0, lengths, 1))

    def rank(self, rows: Rows) -> int:
        """Returns how many of those rows are independent, at a single instant."""
        if not len(rows):
            return 0
        return int((np.linalg.svd(self.unit_rows(rows), compute_uv=False) > DEPENDENT**0.5).sum())


def _solved(matrix: Array, right: Array) -> Array:
    """Returns the solution of a linear system, or the best fit if it is singular."""
    try:
        return np.asarray(np.linalg.solve(matrix, right))
    except np.linalg.LinAlgError:
        return _pseudo_inverse(matrix) @ right


def _pseudo_inverse(matrix: Array) -> Array:
    """Returns the pseudo-inverse. It has no value if the matrix has none."""
    if not np.isfinite(matrix).all():
        return np.full_like(matrix, np.nan)
    return np.asarray(np.linalg.pinv(matrix, DEPENDENT))
