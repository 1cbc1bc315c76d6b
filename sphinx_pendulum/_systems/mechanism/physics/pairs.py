"""Pairs of points, and the search for those that are near each other. Vectors are columns."""

from __future__ import annotations

import itertools

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._numerics.run import Array

Indices = NDArray[np.intp]
_DENSE_UP_TO = 4000


def dot(a: Array, b: Array) -> Array:
    return np.add.reduce(a * b)  # type: ignore[no-any-return]


class Pairs:
    """Small sets use one matrix product, since numpy's calls cost more than their arithmetic."""

    def __init__(self, a: Indices, b: Indices, points: int) -> None:
        self.a, self.b, self.points = a.copy(), b.copy(), points
        self._matrix = self.incidence() if len(a) * points <= _DENSE_UP_TO else None
        # Where each link follows on from the last, one look-up serves both ends.
        self._is_chain = len(a) > 2 and (b[:-1] == a[1:]).all()
        self._path = np.append(a, b[-1:])
        rows = points * np.arange(3)[:, None]
        self._to_a, self._to_b = (rows + a).ravel(), (rows + b).ravel()

    def incidence(self) -> Array:
        matrix, columns = np.zeros((self.points, len(self.a))), np.arange(len(self.a))
        matrix[self.a, columns], matrix[self.b, columns] = -1, 1
        return matrix

    def across(self, vectors: Array) -> Array:
        """From a to b."""
        if self._matrix is not None:
            return vectors.dot(self._matrix)  # type: ignore[no-any-return]
        if self._is_chain:
            path = vectors.take(self._path, axis=1)
            return path[:, 1:] - path[:, :-1]
        return vectors.take(self.b, axis=1) - vectors.take(self.a, axis=1)

    def push(self, forces: Array) -> Array:
        """The sum at each point of ``forces`` on b and their opposites on a."""
        if self._matrix is not None:
            return forces.dot(self._matrix.T)  # type: ignore[no-any-return]
        flat, size = forces.ravel(), 3 * self.points
        total = np.bincount(self._to_b, flat, size) - np.bincount(self._to_a, flat, size)
        return np.asarray(total, dtype=float).reshape(3, -1)


def near_pairs(positions: Array, reach: float) -> tuple[Indices, Indices]:
    """Each pair closer than ``reach``, found through a grid of cells in about linear time."""
    cells = np.floor((positions - positions.min(axis=1, keepdims=True)) / reach).astype(np.int64)
    strides = np.array([1 << 42, 1 << 21, 1])
    keys = strides @ (cells % (1 << 20))
    order = np.argsort(keys, kind="stable")
    keys, own = keys[order], np.arange(len(order))
    firsts, seconds = [], []
    # Half of the neighbouring columns; the three cells of each are adjacent in the order.
    for offset in itertools.islice(itertools.product((-1, 0, 1), repeat=2), 4, None):
        middle = keys + strides[:2] @ offset
        begin = np.searchsorted(keys, middle - 1) if any(offset) else own + 1
        counts = np.searchsorted(keys, middle + 1, side="right") - begin
        firsts.append(own.repeat(counts))
        seconds.append(np.arange(counts.sum()) + (begin + counts - counts.cumsum()).repeat(counts))
    a, b = order[np.concatenate(firsts)], order[np.concatenate(seconds)]
    apart = positions[:, a] - positions[:, b]
    close = dot(apart, apart) < reach**2
    return a[close], b[close]
