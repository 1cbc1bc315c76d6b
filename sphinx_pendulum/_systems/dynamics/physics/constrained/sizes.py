"""Estimates the typical magnitudes of a constrained motion from its start, in any units."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.angles import angles_in
from sphinx_pendulum._formulas.tree import Name, spelled
from sphinx_pendulum._systems.dynamics.language.statements import When
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import LawTerms

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

_SHARE_OF_RUN = 0.03
"""A motion is taken to keep its direction for this share of the duration."""
_PROBED_SHARES = np.array([0, 0.013, 0.11, 0.37, 0.71, 0.97])
"""At these shares of the duration, the forces on the starting state are tried."""
_LEAST_ANGLE = 0.1


def typical_sizes(physics: Physics, terms: LawTerms) -> list[float]:
    """Returns a size above 0 for each position, each velocity and each parameter that changes."""
    start = terms.start
    positions, velocities, extras = np.split(
        _stated_sizes(physics, start), [len(terms.positions), len(physics.start)]
    )
    duration = physics.duration
    time = _SHARE_OF_RUN * duration
    with np.errstate(all="ignore"):
        at_start = terms.at(0.0, start)
        weights = terms.weights(at_start)
        states = np.repeat(start[:, None], len(_PROBED_SHARES), axis=1)
        forcing = terms.at(duration * _PROBED_SHARES, states).forcing
        accelerations = _finite(np.abs(forcing)).max(axis=1) / weights**2
        if not terms.positions:
            sizes = _filled(velocities, accelerations * time)
            return [*sizes.tolist(), *np.where(extras, extras, 1).tolist()]
        # A body that is thrown turns back after about v² / a.
        flights = _finite(np.minimum(velocities * time, velocities**2 / accelerations))
        positions = np.maximum(positions, flights)
        jacobian = at_start.jacobian[: len(at_start.gaps)] / weights
        distances = _finite(np.abs(at_start.gaps) / np.linalg.norm(jacobian, axis=1))
    if len(distances):
        nearest = distances[distances > 0].min(initial=np.inf)
        positions = np.maximum(positions, _finite(nearest / weights) * jacobian.any(axis=0))
    is_coupled = not physics.way.gives_rates
    positions = _shared(positions, weights) if is_coupled else positions
    positions = _filled(positions, accelerations * time**2)
    velocities = np.max([velocities, np.sqrt(positions * accelerations), positions / duration], 0)
    velocities = _shared(velocities, weights) if is_coupled else velocities
    return [*positions.tolist(), *velocities.tolist(), *np.where(extras, extras, 1).tolist()]


def _stated_sizes(physics: Physics, start: Array) -> Array:
    """Returns the size of each start, or of a larger value that an event would set it to."""
    law = physics.law
    sizes = dict(zip([*physics.way.state, *law.varying_parameters], np.abs(start), strict=True))
    for when in law.statements_of(When):
        for name, value in when.assignments:
            if not physics.needs_solver(value.tree):
                size = _finite(np.abs(physics.at_start.of(value.tree)))
                sizes[spelled(name)] = max(sizes[spelled(name)], size)
    angles = angles_in(*(formula.tree for formula in law.formulas))
    angles += [body.turn for body in law.of_kind("body")]
    for coordinate in law.coordinates:
        if Name(coordinate) in angles:
            sizes[coordinate] = max(sizes[coordinate], _LEAST_ANGLE)
    return np.array([*sizes.values()], dtype=float)


def _finite(values: Array) -> Array:
    return np.asarray(np.nan_to_num(values, posinf=0))


def _shared(sizes: Array, weights: Array) -> Array:
    """Returns the sizes, each raised to where it holds as much energy as the largest does."""
    return np.asarray(np.maximum(sizes, np.minimum((sizes * weights).max() / weights, sizes.max())))


def _filled(sizes: Array, fallbacks: Array) -> Array:
    """Returns the sizes, with a fallback or else the largest size in place of each 0."""
    sizes = np.where(sizes, sizes, fallbacks)
    return np.where(sizes, sizes, sizes.max() or 1)
