"""Differentiates and interpolates samples."""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations

import numpy as np

from sphinx_pendulum._numerics.run import Array

_STENCIL = 5


def derivative(times: Array, values: Array) -> Array:
    """At each sample, the slope of the polynomial through the five samples around it."""
    if len(times) < _STENCIL:
        return np.asarray(np.gradient(values, times) if len(times) > 1 else 0 * values)
    here = np.arange(len(times))
    around = (here - _STENCIL // 2).clip(0, len(times) - _STENCIL) + np.arange(_STENCIL)[:, None]
    offsets, slope = times[around] - times, np.zeros(len(times))
    # Lagrange's form. The sample itself has the offset 0 and drops out of each product.
    offsets[around == here] = np.inf
    with np.errstate(all="ignore"):
        for k in range(_STENCIL):
            others = np.prod(1 / (1 - offsets[k] / np.delete(offsets, k, axis=0)), axis=0)
            slope += np.nan_to_num(others) * (values[around[k]] - values) / offsets[k]
    return slope


def interpolator(times: Array, wanted: Array) -> Callable[[Array], Array]:
    """From values at ``times``, those at ``wanted``: by the cubic through the four around each."""
    count = min(len(times), 4)
    first = (np.searchsorted(times, wanted) - 2).clip(0, len(times) - count)
    around = first + np.arange(count)[:, None]
    nodes, weights = times[around], np.ones(around.shape)
    for own, other in permutations(range(count), 2):
        weights[own] *= (wanted - nodes[other]) / (nodes[own] - nodes[other])
    return lambda values: np.asarray((weights * values[around]).sum(axis=0))
