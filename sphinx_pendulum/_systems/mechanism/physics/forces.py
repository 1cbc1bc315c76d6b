"""The forces on each mass over a run, one by one, to be drawn as arrows."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.resting import preload
from sphinx_pendulum._systems.mechanism.physics.variables import Samples


def forces(setup: Setup, samples: Samples, times: Array) -> Iterator[tuple[int, str, Array]]:
    """The mass, the kind of force, and its vector at each sample. Weights are left out."""
    assembly = setup.assembly
    for link, (a, b, kind) in enumerate(assembly.links[["a", "b", "kind"]].tolist()):
        along = (samples.positions[:, b] - samples.positions[:, a]) / (
            samples.length(link) + 1e-300
        )
        pull = along * samples.tension(link, times)
        yield from (
            (end, kind, sign * pull) for end, sign in ((a, 1), (b, -1)) if assembly.points["m"][end]
        )
    for mass in assembly.masses if setup.drag else ():
        yield mass, "drag", -setup.drag * samples.velocities[:, mass]
    if assembly.has_contacts:
        preload(dynamics := Dynamics(setup))
        pushes = np.zeros_like(samples.positions)
        for n in range(len(times)):
            dynamics.contacts.add_forces(
                samples.positions[..., n], samples.velocities[..., n], pushes[..., n]
            )
        yield from (
            (mass, "contact", pushes[:, mass]) for mass in assembly.masses if pushes[:, mass].any()
        )
