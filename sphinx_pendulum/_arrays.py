"""Names the kinds of array in type annotations, and holds a search that several files share."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
"""Real numbers, often one for each sample of a run."""
Points = NDArray[np.complex128]
"""Points or vectors in a plane, each as x + iy."""
Indices = NDArray[np.intp]
"""Positions in another array."""
Flags = NDArray[np.bool_]
"""Truth values, often one for each sample of a run."""


def latest_where(flags: Flags) -> Indices:
    """Returns for each sample the latest so far whose flag is set, or else the first such."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), np.argmax(flags)))
