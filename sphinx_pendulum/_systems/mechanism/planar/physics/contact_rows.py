"""The contacts and their frictions, as rows of the solver's equations.

There can be many, so all are worked out at once. In this module the axis of a batch comes first.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.law import Instant
from sphinx_pendulum._systems.mechanism.planar.physics.contacts import Contact
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import Coordinates, State
from sphinx_pendulum._systems.mechanism.planar.physics.surfaces import Patch, Touch
from sphinx_pendulum._systems.mechanism.planar.plane import Vector

_UNUSED = Patch(normal=1j, distance=0.0)
"""This keeps the place of a track among the patches."""


class RowArrays(NamedTuple):
    """The solver's terms for some rows."""

    jacobian: Array
    speeds: Array
    biases: Array


class ContactRows:
    """The rows whose multipliers are the normal forces and the frictions."""

    def __init__(self, contacts: Sequence[Contact], coordinates: Coordinates) -> None:
        self._contacts = contacts
        self.rubbing = np.flatnonzero([contact.has_friction for contact in contacts])
        """The row of the contact at which each friction acts."""
        surfaces = [contact.surface for contact in contacts]
        patches = [each if isinstance(each, Patch) else _UNUSED for each in surfaces]
        self._patches = Patch.stacked(patches)
        self._on_tracks = [row for row, patch in enumerate(patches) if patch is _UNUSED]
        self._differences = np.zeros((len(contacts), coordinates.count), dtype=complex)
        """This takes the coordinates to the vector between each contact's two centres."""
        levers = np.zeros(self._differences.shape)
        for row, contact in enumerate(contacts):
            for name, sign in ((contact.body.name, 1), (contact.other, -1)):
                if name in coordinates.of_centres:
                    index = coordinates.of_centres[name]
                    self._differences[row, index : index + 2] = (sign, 1j * sign)
            if contact.body.inertia:
                levers[row, coordinates.of_turns[contact.body.name]] = contact.body.radius
        self._levers = levers[self.rubbing]
        self._real_differences = self._differences.T.copy().view(float)
        zeros = np.zeros(coordinates.count)
        centres = coordinates.state(0.0, zeros, zeros).centres
        self._offsets = np.array(
            [centres[each.body.name] - centres[each.other] for each in contacts]
        )

    def _relative(self, coordinates: Array) -> Vector:
        """Returns for each contact the part's coordinates or their rates, less the surface's."""
        # A product with the complex matrix would start threads, which is far slower.
        return (coordinates.T @ self._real_differences).view(complex)

    def touches(self, instant: Instant, state: State, are_closed: Sequence[bool]) -> Touch:
        """Returns how each part stands to its surface."""
        touches = self._patches.touch(self._relative(instant.positions) + self._offsets)
        for row in self._on_tracks:
            own = self._contacts[row].touch(state, are_closed[row])
            for values, value in zip(touches, own, strict=True):
                values[..., row] = value
        return touches

    def terms(self, instant: Instant, touches: Touch) -> tuple[RowArrays, RowArrays]:
        """Returns the terms of the contacts, and those of the frictions."""
        # Turned like this, the real part of a vector lies along the tangent, and the imaginary part
        # along the normal.
        turning: Vector = 1j * touches.normal.conj()
        jacobian = turning[..., None] * self._differences
        velocities = turning * self._relative(instant.velocities)
        turning_rates = touches.bend * velocities.real
        contacts = RowArrays(jacobian.imag, velocities.imag, -turning_rates * velocities.real)
        rubbing = self.rubbing
        frictions = RowArrays(
            jacobian.real.take(rubbing, -2) + self._levers,
            velocities.real.take(rubbing, -1) + instant.velocities.T @ self._levers.T,
            (turning_rates * velocities.imag).take(rubbing, -1),
        )
        return contacts, frictions
