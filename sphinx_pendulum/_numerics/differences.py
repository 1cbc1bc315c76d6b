"""Differentiates and interpolates samples that are unevenly spaced in time.

A jump is a discontinuity of the values. It is stored as two samples at the same instant, one for
each side. No polynomial uses samples from both sides of a jump.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.trajectory import smooth_pieces

IMAGINARY_STEP = 1e-30
"""The step h of the complex-step derivative, f′(x) = Im f(x + ih) / h. Nothing is subtracted, so a
tiny h loses no digits."""
_STENCIL = 5
"""A slope is taken from this many neighbouring samples, which are called its stencil."""
_OFF_CENTRE_PENALTY = 20
"""A stencil that is off centre is taken only if it is that many times smoother."""


def derivative(times: Array, values: Array) -> Array:
    """Returns the slope at each sample, from a polynomial through five samples around it.

    Beside a kink or a jump these are taken from the smooth side, so the slope does not ring.
    """
    slopes = [_smooth_derivative(times[piece], values[piece]) for piece in smooth_pieces(times)]
    return np.concatenate(slopes)


def _smooth_derivative(times: Array, values: Array) -> Array:
    """Returns the slope at each sample, for samples with no jump between them."""
    if len(times) <= 1:
        return 0 * values
    if len(times) < _STENCIL:
        return np.asarray(np.gradient(values, times))
    sample_numbers = np.arange(len(times))
    around = _smooth_stencils(times, values) + np.arange(_STENCIL)[:, None]
    offsets = times[around] - times
    slope = np.zeros(len(times))
    # This is the slope of Lagrange's polynomial. An infinite offset makes the sample itself drop
    # out of each product.
    offsets[around == sample_numbers] = np.inf
    with np.errstate(all="ignore"):
        for node in range(_STENCIL):
            other_offsets = np.delete(offsets, node, axis=0)
            weight = np.prod(1 / (1 - offsets[node] / other_offsets), axis=0)
            slope += np.nan_to_num(weight) * (values[around[node]] - values) / offsets[node]
    return slope


def _smooth_stencils(times: Array, values: Array) -> NDArray[np.intp]:
    """Returns, for each sample, the first of the five samples from which to take its slope."""
    # The highest divided difference of a stencil is large if a kink lies within it.
    roughness = values
    with np.errstate(all="ignore"):
        for order in range(1, _STENCIL):
            roughness = np.diff(roughness) / (times[order:] - times[:-order])
    # The centred stencil comes first, so that it wins a tie.
    shifts = np.array([2, 1, 3, 0, 4])[:, None]
    firsts = (np.arange(len(times)) - shifts).clip(0, len(times) - _STENCIL)
    costs = np.abs(roughness)[firsts] * np.where(shifts == 2, 1, _OFF_CENTRE_PENALTY)
    return np.asarray(firsts[costs.argmin(axis=0), np.arange(len(times))])


def complex_step_derivative(times: Array, values: Array, stepped: ArrayLike) -> Array:
    """Returns a formula's time derivative by the complex-step method.

    ``values`` are the formula's values at ``times``, and ``stepped`` are those at the complex times
    t + i ``IMAGINARY_STEP``. Finite differences of the samples are used instead where the
    derivative is practically infinite, as for √t at 0. They are also used at the first or last
    sample if the two results disagree there: at a kink, the complex step may give the slope of the
    side that lies outside the run.
    """
    rate = np.broadcast_to(np.imag(stepped) / IMAGINARY_STEP, times.shape)
    sampled = derivative(times, values)
    largest_value = np.abs(values).max()
    is_trusted = np.abs(rate) * times[-1] <= 1e9 * largest_value
    if len(times) >= _STENCIL:
        ends = [0, -1]
        tolerance = 0.01 * np.abs(sampled).max() + 1e-6 * largest_value / (times[-1] or 1)
        is_trusted[ends] &= np.abs(rate - sampled)[ends] <= tolerance
    return np.where(is_trusted, rate, sampled)


def interpolator(times: Array, wanted: Array, count: int = 4) -> Callable[[Array], Array]:
    """Returns a function from values at ``times`` to those at ``wanted``.

    It uses the polynomial through the ``count`` samples around each, on its own side of any jump.
    """
    edges = np.array([0, *(piece.stop for piece in smooth_pieces(times))])
    piece_numbers = np.searchsorted(times[edges[1:-1]], wanted, "right")
    piece_begins = edges[piece_numbers]
    piece_ends = edges[piece_numbers + 1]
    count = min(len(times), count)
    first = np.minimum(np.searchsorted(times, wanted) - count // 2, piece_ends - count)
    around = np.maximum(first, piece_begins) + np.arange(count)[:, None]
    # A short piece has fewer samples, and the places that are left over get no weight.
    is_used = around < piece_ends
    around = np.minimum(around, piece_ends - 1)
    nodes = times[around]
    weights = is_used.astype(float)
    with np.errstate(all="ignore"):
        for own, other in permutations(range(count), 2):
            factor = (wanted - nodes[other]) / (nodes[own] - nodes[other])
            weights[own] *= np.where(is_used[own] & is_used[other], factor, 1)
    return lambda values: np.asarray((weights * values[around]).sum(axis=0))
