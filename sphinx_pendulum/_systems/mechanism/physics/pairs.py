"""Arithmetic on many pairs of points at once, and the search for points near each other.

An array of vectors has a row for each of the three axes, and a column for each point or pair.
"""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array, Indices

_MOST_DENSE_ENTRIES = 4000
"""Up to this size of the incidence matrix, a product with it is the fastest way to use it."""
_NEIGHBOURING_COLUMNS = ((0, 0), (0, 1), (1, -1), (1, 0), (1, 1))
"""The offsets in x and y of a cell's own column and of half of those around it. The other half
would find each pair a second time."""


def dot(a: Array, b: Array) -> Array:
    """Returns the scalar product of each column of ``a`` with the same column of ``b``."""
    products: Array = np.add.reduce(a * b)
    return products


class Pairs:
    """A list of pairs of points, in which pair n goes from the point ``a[n]`` to ``b[n]``."""

    def __init__(self, a: Indices, b: Indices, point_count: int) -> None:
        self.a = a.copy()
        self.b = b.copy()
        self._point_count = point_count
        # A short list uses one matrix product, since numpy's calls cost more than their arithmetic.
        is_short = len(a) * point_count <= _MOST_DENSE_ENTRIES
        self._incidence = self.incidence() if is_short else None
        # Where each pair follows on from the last, one look-up serves both ends.
        self._is_chain = len(a) > 2 and (b[:-1] == a[1:]).all()
        self._chain = np.append(a, b[-1:])
        row_starts = point_count * np.arange(3)[:, None]
        self._flat_a = (row_starts + a).ravel()
        self._flat_b = (row_starts + b).ravel()

    def incidence(self) -> Array:
        """Returns the matrix, indexed by point and pair, that is −1 at each a and 1 at each b."""
        matrix = np.zeros((self._point_count, len(self.a)))
        columns = np.arange(len(self.a))
        matrix[self.a, columns] = -1
        matrix[self.b, columns] = 1
        return matrix

    def unordered(self) -> list[tuple[int, int]]:
        """Returns the two points of each pair, with the lower index first."""
        lower = np.minimum(self.a, self.b).tolist()
        higher = np.maximum(self.a, self.b).tolist()
        return list(zip(lower, higher, strict=True))

    def differences(self, vectors: Array) -> Array:
        """Returns the vector at b minus the vector at a, for each pair."""
        if self._incidence is not None:
            differences: Array = vectors.dot(self._incidence)
            return differences
        if self._is_chain:
            in_order = vectors.take(self._chain, axis=1)
            return in_order[:, 1:] - in_order[:, :-1]
        return vectors.take(self.b, axis=1) - vectors.take(self.a, axis=1)

    def net_forces(self, forces: Array) -> Array:
        """Returns the sum at each point, if ``forces`` act on each b and their opposites on a."""
        if self._incidence is not None:
            sums: Array = forces.dot(self._incidence.T)
            return sums
        flat = forces.ravel()
        size = 3 * self._point_count
        total = np.bincount(self._flat_b, flat, size) - np.bincount(self._flat_a, flat, size)
        return np.asarray(total, dtype=float).reshape(3, -1)


def near_pairs(positions: Array, reach: float) -> tuple[Indices, Indices]:
    """Returns the two points of each pair that is closer than ``reach``.

    The points are sorted into a grid of cubic cells, which takes about linear time.
    """
    cells = np.floor((positions - positions.min(axis=1, keepdims=True)) / reach).astype(np.int64)
    # One integer names each cell, such that neighbours along z follow each other when sorted.
    strides = np.array([1 << 42, 1 << 21, 1])
    keys = strides @ (cells % (1 << 20))
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    ranks = np.arange(len(order))
    firsts = []
    seconds = []
    for offset in _NEIGHBOURING_COLUMNS:
        # The candidates in one column fill three cells, and so one range of ranks.
        middle = keys + strides[:2] @ offset
        begin = np.searchsorted(keys, middle - 1) if any(offset) else ranks + 1
        counts = np.searchsorted(keys, middle + 1, side="right") - begin
        listed_before = counts.cumsum() - counts
        firsts.append(ranks.repeat(counts))
        seconds.append(np.arange(counts.sum()) + (begin - listed_before).repeat(counts))
    a = order[np.concatenate(firsts)]
    b = order[np.concatenate(seconds)]
    separations = positions[:, a] - positions[:, b]
    is_near = dot(separations, separations) < reach**2
    return a[is_near], b[is_near]
