"""Computes the terms of a constrained law from the recorded steps of its derivation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.law import Instant, Terms
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.symbolic import records
from sphinx_pendulum._systems.dynamics.symbolic.records import mass_matrix_name, term_name

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

_ZERO = ""
"""No result has this name, so it stands for an entry that is 0."""


class LawTerms:
    """The terms of one law with its constants.

    Unless all its coordinates are of second order, the solver takes the whole state as velocities.
    """

    def __init__(self, physics: Physics) -> None:
        self._physics = physics
        way = physics.way
        self.positions = list(way.orders) if len(way.state) == 2 * len(way.orders) else []
        self.velocities = way.state[len(self.positions) :]
        self.rows = physics.programs.rows(len(physics.law.multipliers) + len(way.signs))
        """The number under which each of the solver's rows was derived."""
        self.sign_rows = self.rows[len(physics.law.multipliers) :]
        self._constraint_count = len(physics.law.statements_of(Constraint))
        self.inertias = self._constant_inertias()
        """The diagonal of the mass matrix, if that is constant and there is nothing beside it."""
        names = self._names()
        flat = [name for array in names.values() for name in array.ravel().tolist()]
        ends = np.cumsum([array.size for array in names.values()])
        self._fields = [
            (field, slice(int(end) - array.size, int(end)), array.shape)
            for (field, array), end in zip(names.items(), ends, strict=True)
        ]
        self.program = physics.programs.computing(flat)
        self._on_floats = self.program.on_floats(physics.constants)
        self._on_arrays = self.program.on_arrays(physics.constants)

    def _constant_inertias(self) -> list[float] | None:
        physics = self._physics
        if physics.way.gives_rates:
            # Their derivation has divided by the mass matrix already.
            return [1.0] * len(self.velocities)
        program = physics.programs.computing(self._mass_matrix_names().ravel().tolist())
        known = program.constant_steps(physics.constants)
        if not all(number in known for number in program.outputs):
            return None
        matrix = np.reshape(
            [known[number] for number in program.outputs], (len(self.positions), -1)
        )
        diagonal = np.diag(matrix)
        return diagonal.tolist() if (matrix == np.diag(diagonal)).all() else None

    def has_constant_forces(self) -> bool:
        """Returns whether only the speeds and the gaps change, and only with the state."""
        if "t" in self.program.inputs or self._physics.starting_extras:
            return False
        known = self.program.constant_steps(self._physics.constants)
        return all(
            field in ("speeds", "gaps") or known.keys() >= {*self.program.outputs[entries]}
            for field, entries, _ in self._fields
        )

    def _mass_matrix_names(self) -> NDArray[np.str_]:
        indices = range(len(self.positions))
        return np.array([[mass_matrix_name(row, column) for column in indices] for row in indices])

    def _names(self) -> dict[str, NDArray[np.str_]]:
        """Returns for each field of ``Terms`` the names of its entries, in its shape."""
        frictions = self.rows[self._constraint_count :]
        factors = range(1 + self._constraint_count)
        normals = [[term_name("normal", row, index) for index in factors] for row in frictions]
        forcing = self._by_velocity("forcing")
        fields: dict[str, Any] = {
            # The rate of a position among the velocities is another component of the state.
            "forcing": [
                term or f"{name}'" for term, name in zip(forcing, self.velocities, strict=True)
            ],
            "jacobian": self._matrix(["jacobian"] * len(self.rows)),
            "speeds": [term_name("speed", row) for row in self.rows],
            "biases": [term_name("bias", row) for row in self.rows],
            "gaps": [term_name("gap", row) for row in range(self._constraint_count)],
            "static": [term_name("static", row) for row in frictions],
            "kinetic": [term_name("kinetic", row) for row in frictions],
            "power_in": records.SMOOTH_POWER_IN,
            "power_out": records.SMOOTH_POWER_OUT,
        }
        if frictions:
            fields["normals"] = normals
        if self.sign_rows:
            kinds = ["direction" if row in self.sign_rows else "jacobian" for row in self.rows]
            fields["directions"] = self._matrix(kinds)
        elif self._physics.law.equations:
            fields["power_in"] = records.POWER_IN
        if self.inertias is None:
            fields["mass_matrix"] = self._mass_matrix_names()
        return {field: np.array(names, dtype=str) for field, names in fields.items()}

    def _matrix(self, kinds: Sequence[str]) -> NDArray[np.str_]:
        names = [self._by_velocity(kind, row) for kind, row in zip(kinds, self.rows, strict=True)]
        return np.array(names, dtype=str).reshape(len(self.rows), len(self.velocities))

    def _by_velocity(self, kind: str, *row: int) -> list[str]:
        """Returns the name of a term's entry for each velocity. It was derived by coordinate."""
        names = [_ZERO] * len(self.velocities)
        for index, column in enumerate(self.columns):
            names[column] = term_name(kind, *row, index)
        return names

    @property
    def start(self) -> Array:
        """The state at t = 0, followed by the parameters that events change."""
        return np.array([*self._physics.start, *self._physics.starting_extras])

    @property
    def columns(self) -> list[int]:
        """For each coordinate, the index of the velocity whose rate is its highest derivative."""
        orders = self._physics.way.orders
        return [self.velocities.index(name + "'" * (order - 1)) for name, order in orders.items()]

    def __call__(self, instant: Instant) -> Terms:
        """Returns the terms at an instant, or at a batch of them."""
        return self.at(instant.time, state_of(instant))

    def at(self, time: Any, state: Array) -> Terms:
        """Returns the terms for a state that is followed by the parameters which events change."""
        values = self._values(time, state)
        batch_shape = state.shape[1:]
        fields = {
            field: values[entries].reshape(shape + batch_shape)
            for field, entries, shape in self._fields
        }
        return Terms(**fields)

    def _values(self, time: Any, state: Array) -> Array:
        if state.ndim == 1:
            try:
                return np.array(self._on_floats(float(time), *state.tolist()))
            except (ArithmeticError, ValueError):
                # On arrays, what is undefined comes out as nan.
                return np.array(self._on_arrays(time, *state), dtype=float)
        values = np.empty((len(self.program.outputs), *state.shape[1:]))
        for row, value in zip(values, self._on_arrays(time, *state), strict=True):
            row[...] = value
        return values

    def mass_matrix(self, terms: Terms) -> Array:
        """Returns the mass matrix. For a batch, the axis of that comes first."""
        if terms.mass_matrix is None:
            return np.diag(self.inertias or [])
        return np.moveaxis(terms.mass_matrix, (0, 1), (-2, -1))

    def weights(self, terms: Terms) -> Array:
        """Returns a factor for each velocity at one instant, which gives all the same unit."""
        weights = np.sqrt(np.abs(np.nan_to_num(np.diag(self.mass_matrix(terms)))))
        return np.where(weights > 0, weights, weights.max() or 1)


def state_of(instant: Instant) -> Array:
    """Returns the law's state at an instant, followed by the parameters that events change."""
    return np.concatenate([instant.positions, instant.velocities, instant.extras])
