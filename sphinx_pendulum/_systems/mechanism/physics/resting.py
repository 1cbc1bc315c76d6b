"""Lets masses that start in touch rest there.

A contact pushes only once it is dented, so a ball laid on the floor would sink in and ring. Each
contact that carries a load at the start is given the dent for that load from the outset.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.pairs import dot

_TOUCHING = 1e-9
_MOST_ROUNDS = 600


def preload(dynamics: Dynamics) -> None:
    """Raises each push until nothing accelerates into its contact."""
    contacts, state = dynamics.contacts, dynamics.start()
    (positions, velocities), pairs = dynamics.split(state), contacts.pairs
    normals = pairs.across(positions) / np.sqrt(
        dot(pairs.across(positions), pairs.across(positions))
    )
    gaps = np.append(
        -contacts.barrier_overlaps(positions),
        dot(normals, pairs.across(positions)) - contacts.reach,
    )

    def parting(vectors: Array) -> Array:
        return np.append(
            contacts.sides * vectors[contacts.axes], dot(normals, pairs.across(vectors))
        )

    rests = (gaps <= _TOUCHING * dynamics.assembly.size) & (
        np.abs(parting(velocities)) <= _TOUCHING
    )
    if not rests.any():
        return
    limits, reach, count = contacts.limits, contacts.reach, contacts.limits.size
    # Each push is over its contact's reduced mass.
    pushes: Array = np.zeros(len(gaps))
    dents: Array = np.zeros(len(gaps))
    for _ in range(_MOST_ROUNDS):
        # Balls that share their loads would overshoot with a whole correction.
        share = 0.6 if rests[count:].any() else 1
        raised = np.maximum(pushes - share * rests * parting(dynamics.accelerate(0, state)[0]), 0)
        if np.abs(raised - pushes).max() <= 1e-12 * raised.max():
            break
        pushes = raised
        dents = np.where(pushes > 0, (pushes / contacts.hardness) ** (2 / 3) + gaps, 0)
        contacts.limits = limits + dents[:count].reshape(limits.shape)
        contacts.reach = reach + dents[count:]
    ends = zip(
        np.minimum(pairs.a, pairs.b).tolist(), np.maximum(pairs.a, pairs.b).tolist(), strict=True
    )
    contacts.preloads = {
        pair: dent for pair, dent in zip(ends, dents[count:].tolist(), strict=True) if dent
    }
