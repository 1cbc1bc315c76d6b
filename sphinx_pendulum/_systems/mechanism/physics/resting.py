"""Keeps masses that start in contact at rest.

A contact pushes only once it overlaps, so a ball laid on the floor would sink in and bounce. Each
contact that carries a load at the start is given the overlap for that load from the outset.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.pairs import dot

_TOUCHING = 1e-9
"""A contact rests if its gap, over the mechanism's size, and its speed in m/s are below this."""
_MOST_ROUNDS = 600


def preload(law: ArrayLaw) -> None:
    """Changes the law's contacts so that nothing which rests at the start accelerates into them.

    The arrays here list every contact: first each wall or floor with each point, then ball pairs.
    """
    contacts = law.contacts
    pairs = contacts.pairs
    state = law.start()
    positions, velocities = law.split(state)
    separations = pairs.differences(positions)
    normals = separations / np.sqrt(dot(separations, separations))

    def parting_components(vectors: Array) -> Array:
        """Returns how fast velocities or accelerations open each contact."""
        at_barriers = contacts.sides * vectors[contacts.barrier_axes]
        return np.append(at_barriers, dot(normals, pairs.differences(vectors)))

    pair_gaps = dot(normals, separations) - contacts.touching_distance
    gaps = np.append(-contacts.barrier_overlaps(positions), pair_gaps)
    is_touching = gaps <= _TOUCHING * law.assembly.size
    is_resting = is_touching & (np.abs(parting_components(velocities)) <= _TOUCHING)
    if not is_resting.any():
        return

    unloaded_limits = contacts.limits
    unloaded_distance = contacts.touching_distance
    first_pair = unloaded_limits.size
    # Contacts between balls affect each other, so the iteration is under-relaxed for them.
    relaxation = 0.6 if is_resting[first_pair:].any() else 1
    # A load is the force of a contact divided by its reduced mass.
    loads: Array = np.zeros(len(gaps))
    preloads: Array = np.zeros(len(gaps))
    for _ in range(_MOST_ROUNDS):
        parting = parting_components(law.accelerations(0, state))
        new_loads = np.maximum(loads - relaxation * is_resting * parting, 0)
        if np.abs(new_loads - loads).max() <= 1e-12 * new_loads.max():
            break
        loads = new_loads
        # This inverts Hertz's law, load = hardness × overlap^(3/2), and closes any starting gap.
        preloads = np.where(loads > 0, (loads / contacts.hardness) ** (2 / 3) + gaps, 0)
        contacts.limits = unloaded_limits + preloads[:first_pair].reshape(unloaded_limits.shape)
        contacts.touching_distance = unloaded_distance + preloads[first_pair:]
    of_pairs = zip(pairs.unordered(), preloads[first_pair:].tolist(), strict=True)
    contacts.preloads = {ends: overlap for ends, overlap in of_pairs if overlap}
