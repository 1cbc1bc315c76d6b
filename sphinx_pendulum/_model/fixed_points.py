"""The states at which a system of two components stays put."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.run import Array

_SEEDS, _ROUNDS = 9, 40
_MOST = 16
"""More fixed points than this form a line, or are too many to tell apart."""


def flow(model: Model, points: Array) -> Array:
    """The rates of both components at many states."""
    accounts = np.zeros((len(model.start) - 2, points.shape[1]))
    return model.rates_at(0, np.vstack([points, accounts]))[:2]


def fixed_points(model: Model, low: Array, high: Array) -> list[tuple[Array, str]]:
    """The fixed points in a box, each ``stable``, ``unstable`` or a ``centre``, by Newton's method.

    One whose linearised law does not decide is left out.
    """
    size = (high - low)[:, None]

    def linearised(shares: Array) -> tuple[Array, Array]:
        """In shares of the sides, so that both components count alike."""
        nudges = 1e-6 * np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]])
        around = (shares[:, None] + nudges[:, :, None]).reshape(2, -1)
        rates = (flow(model, low[:, None] + size * around) / size).reshape(2, 5, -1)
        return rates[:, 0], (rates[:, 1::2] - rates[:, 2::2]) / 2e-6

    shares = np.reshape(np.meshgrid(*[np.linspace(0.02, 0.98, _SEEDS)] * 2), (2, -1))
    with np.errstate(all="ignore"):
        for _ in range(_ROUNDS):
            (f, g), ((a, b), (c, d)) = linearised(shares)
            move = np.array([d * f - b * g, a * g - c * f]) / (a * d - b * c)
            shares = shares - move.clip(-0.2, 0.2)
        largest = np.abs([a, b, c, d]).max(axis=0)
        is_found = (np.abs(move).max(axis=0) < 1e-11) & (np.abs(a * d - b * c) > 1e-8 * largest**2)
    is_found &= (np.abs(shares - 0.5) <= 0.5 + 1e-9).all(axis=0)
    found: dict[tuple[float, ...], tuple[Array, str]] = {}
    for n in np.flatnonzero(is_found):
        rates = np.linalg.eigvals([[a[n], b[n]], [c[n], d[n]]])
        growth = rates.real.max() / np.abs(rates).max()
        kind = "centre" if abs(growth) < 1e-7 else "stable" if growth < 0 else "unstable"
        found[tuple(shares[:, n].round(5))] = low + size[:, 0] * shares[:, n], kind
    return [*found.values()] if len(found) <= _MOST else []
