"""The types of the arrays that scenes are made from."""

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
