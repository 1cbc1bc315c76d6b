"""Applies a long chain of small matrices to a vector, with few calls to numpy."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array

_BLOCK = 16
"""So many matrices are multiplied together. Their product is still far from overflowing."""


def block_products(matrices: Array) -> Array:
    """Returns the running products within each block of the chain, by block and place in it.

    The last block is filled up with identities.
    """
    count, size, _ = matrices.shape
    filling = np.broadcast_to(np.eye(size), (-count % _BLOCK, size, size))
    products: Array = np.concatenate([matrices, filling]).reshape(-1, _BLOCK, size, size)
    for place in range(1, _BLOCK):
        products[:, place] = products[:, place] @ products[:, place - 1]
    return products


def images(products: Array, starts: Array) -> Array:
    """Returns the vector after each matrix, by block and place, from the start of each block."""
    return np.asarray((products @ starts[:, None, :, None])[..., 0])
