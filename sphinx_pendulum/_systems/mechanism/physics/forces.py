"""Finds the separate forces on each mass over a finished run, to be drawn as arrows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._numerics.trajectory import Array
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.resting import preload
from sphinx_pendulum._systems.mechanism.physics.samples import Samples


class Force(NamedTuple):
    """One force on one mass."""

    mass: int
    """The index of the point on which it acts."""
    kind: str
    """This is the kind of a link, or else ``drag`` or ``contact``."""
    vector: Array
    """The force in newtons, indexed by axis and sample."""
    link: int | None = None
    """The index of the link that exerts it, if one does."""


def forces(setup: Setup, samples: Samples, times: Array) -> Iterator[Force]:
    """Yields each force but the weights."""
    assembly = setup.assembly
    for link, (a, b, kind) in enumerate(assembly.links[["a", "b", "kind"]].tolist()):
        along = samples.positions[:, b] - samples.positions[:, a]
        direction = along / (samples.length(link) + 1e-300)
        force_on_a = direction * samples.tension(link, times)
        for end, sign in ((a, 1), (b, -1)):
            if assembly.points["m"][end]:
                yield Force(end, kind, sign * force_on_a, link)
    if setup.drag:
        for mass in assembly.masses:
            yield Force(mass, "drag", -setup.drag * samples.velocities[:, mass])
    if assembly.has_contacts:
        contact_forces = _contact_forces(setup, samples)
        for mass in assembly.masses:
            if contact_forces[:, mass].any():
                yield Force(mass, "contact", contact_forces[:, mass])


def _contact_forces(setup: Setup, samples: Samples) -> Array:
    """Returns the sum of the contact forces, by axis, point and sample."""
    law = ArrayLaw(setup)
    preload(law)
    sums = np.zeros_like(samples.positions)
    for sample in range(sums.shape[-1]):
        positions = samples.positions[..., sample]
        velocities = samples.velocities[..., sample]
        law.contacts.add_forces(positions, velocities, sums[..., sample])
    return sums
