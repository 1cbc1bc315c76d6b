"""Differentiates samples."""

from __future__ import annotations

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
