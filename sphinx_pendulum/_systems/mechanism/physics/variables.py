"""Makes the variables of a mechanism's run, such as ``bob.x`` and ``top-bob.tension``."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.variables import (
    DEGREES,
    DEGREES_PER_SECOND,
    JOULES,
    METRES,
    METRES_PER_SECOND,
    NEWTONS,
    Source,
    Variable,
    energies,
)
from sphinx_pendulum._systems.mechanism.labels import link_label, point_label
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.part_variables import (
    ANGLE_NOTE,
    ENERGY_NOTE,
    TENSION_NOTE,
    part_variable,
)
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.samples import Samples
from sphinx_pendulum._text.phrases import Phrase

LOSSES = ("lost_to_damping", "lost_to_collisions", "lost_to_snaps")
"""The energy accounts that add up to ``dissipated``."""


def variables(law: ArrayLaw, times: Array, states: Array) -> Iterator[Variable]:
    """Yields all variables of a run, with the columns of the CSV in their order."""
    samples = Samples(law.assembly, states)

    @cache
    def accelerations() -> Array:
        """Returns the accelerations by axis, point and sample. They are slow to compute."""
        at_samples = zip(times.tolist(), states[: law.state_size].T.copy(), strict=True)
        return np.stack([law.accelerations(t, state) for t, state in at_samples], axis=-1)

    def acceleration(axis: int, point: int) -> Array:
        return np.asarray(accelerations()[axis, point])

    is_spatial = samples.positions[2].any()
    note = Phrase("mechanism.plots.reading" if is_spatial else "mechanism.plots.flat")
    positions = []
    velocities = []
    for point in np.argsort(law.assembly.points["part"], kind="stable").tolist():
        is_mass = bool(law.mass[point])
        component = partial(component_variable, law.assembly, point, is_column=is_mass, note=note)
        for axis, letter in enumerate("xyz"):
            position = samples.positions[axis, point]
            velocity = samples.velocities[axis, point]
            higher_rates: list[Source] = [partial(acceleration, axis, point)] if is_mass else []
            positions.append(component(letter, position, rates=[velocity, *higher_rates]))
            velocities.append(component(f"v{letter}", velocity, rates=higher_rates))

    yield from positions
    yield from _energy_variables(law, samples, states)
    yield from velocities
    yield from _speeds_and_own_energies(law, samples)
    yield from _link_variables(samples, times, is_flat=2 not in law.active_axes())


def component_variable(
    assembly: Assembly, point: int, quantity: str, values: Array, **fields: Any
) -> Variable:
    """Returns one component of a point's position or velocity, such as ``x`` or ``vx``."""
    unit = METRES_PER_SECOND if quantity.startswith("v") else METRES
    label = point_label(assembly, point)
    return part_variable(assembly.names[point], label, quantity, unit, values, **fields)


def _energy_variables(law: ArrayLaw, samples: Samples, states: Array) -> list[Variable]:
    """Returns the energies of the whole mechanism. The potential is 0 at its lowest."""
    kinetic = np.einsum("p,apt,apt->t", law.mass, samples.velocities, samples.velocities) / 2
    potential = law.potential(states)
    if law.contacts.exist:
        potential += samples.contact_energy()
    accounts = samples.accounts
    dissipated = sum(accounts[name] for name in LOSSES)
    # Naming the work here puts its column before those of the separate losses.
    flows = {"dissipated": dissipated, "work": accounts["work"], **accounts}
    return energies(kinetic, potential - potential.min(), **flows)


def _speeds_and_own_energies(law: ArrayLaw, samples: Samples) -> Iterator[Variable]:
    """Yields the speed of each point, and the energy of each mass."""
    for point, name in enumerate(law.assembly.names):
        label = point_label(law.assembly, point)
        speed = partial(samples.speed, point)
        yield part_variable(name, label, "speed", METRES_PER_SECOND, speed, is_column=False)
        if law.mass[point]:
            energy = partial(samples.energy, point, law.g)
            yield part_variable(
                name, label, "energy", JOULES, energy, is_column=False, note=ENERGY_NOTE
            )


def _link_variables(samples: Samples, times: Array, is_flat: bool) -> Iterator[Variable]:
    """Yields each link's variables, under both orders of its ends. Angles need a flat motion."""
    assembly = samples.assembly
    all_ends = assembly.links[["a", "b"]].tolist()
    # Of two links between the same points, the first comes last here, and so keeps the name.
    for link, ends in reversed(list(enumerate(all_ends))):
        snap_time = float(samples.snap_times[link])
        end = (snap_time, Phrase("mechanism.snap")) if snap_time < math.inf else None
        for a, b in (ends, ends[::-1]):
            name = f"{assembly.names[a]}-{assembly.names[b]}"
            label = link_label(assembly, link, (a, b))
            variable = partial(part_variable, name, label, is_column=False, end=end)
            yield variable("length", METRES, partial(samples.length, link))
            tension = partial(samples.tension, link, times)
            yield variable("tension", NEWTONS, tension, note=TENSION_NOTE)
            if is_flat:
                angle = partial(samples.angle, a, b)
                yield variable("angle", DEGREES, angle, note=ANGLE_NOTE, wraps=True)
                omega = partial(samples.omega, a, b)
                yield variable("omega", DEGREES_PER_SECOND, omega, note=ANGLE_NOTE)
