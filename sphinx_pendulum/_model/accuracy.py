"""The two measures of a run's accuracy: the drift of its energy, and how long its path holds."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._numerics.run import Array

RELIABLE_WITHIN = 0.01
"""A path is reliable while a finer run stays this close, relative to the system's size."""


def energy_drift(model: Model, times: Array, states: Array, least: float = 0) -> float | None:
    """The largest error in the energy balance, or None for a model without an energy."""
    found = model.variables_at(times, states)
    if "total" not in found:
        return None
    balance = found["total"].values
    for name, sign in (("dissipated", 1), ("work", -1)):
        balance = balance + sign * found[name].values if name in found else balance
    # The total may be 0 by the choice of where the potential is.
    largest = max(float(np.abs(found[n].values).max()) for n in ("total", "kinetic") if n in found)
    own = model.energy_scale(times, states) if callable(model.energy_scale) else model.energy_scale
    scale = own or max(largest, least) or 1.0
    return float(np.abs(balance - balance[..., :1]).max() / scale)


def size_of(model: Model, states: Array) -> float:
    """What the distance between runs is relative to."""
    places = model.places(states)
    reach = np.ptp(places, axis=-1).max() if model.points else np.abs(places).max()
    # A lone point that rests has only its rounding for a reach.
    least = 1e-4 * model.sizes[0] if model.points else 0
    return model.size or max(float(reach), least) or 1.0


def distance(model: Model, first: Array, second: Array) -> Array:
    """At each time, how far apart the two runs put the point that differs most."""
    with np.errstate(all="ignore"):
        apart = model.places(first) - model.places(second)
        found = np.sqrt((apart * apart).sum(axis=0).max(axis=0))
    # A run that has no value there has parted from the other.
    return np.asarray(np.nan_to_num(found, nan=HUGE, posinf=HUGE))


def first_parting(times: Array, apart: Array, within: float = RELIABLE_WITHIN) -> float | None:
    """When ``apart`` first passes ``within``."""
    beyond = np.flatnonzero(apart > within)
    if not len(beyond):
        return None
    around = slice(max(beyond[0] - 1, 0), beyond[0] + 1)
    return float(np.interp(within, apart[around], times[around]))


def is_visibly_wrong(drift: float | None) -> bool:
    """Then the picture shows the integrator, and notes about the physics would mislead."""
    return (drift or 0) > 1e-2


def is_bounded(model: Model, times: Array, states: Array) -> bool:
    """Whether the motion keeps its size. Neighbours in one that grows part without any chaos."""
    growing = [n for n in range(model.coordinates, model.dimension) if n not in model.angles]
    sizes = np.abs(states[growing])
    early = sizes[:, times <= times[-1] / 2].max(axis=1) + 1e-6 * model.sizes[growing]
    return bool((sizes.max(axis=1) <= 10 * early).all())
