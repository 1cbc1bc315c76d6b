"""Tells a tangled path, whose strands only colour can tell apart, from one that repeats."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._scene.geometry import distances_along

_CELLS_ACROSS = 100
"""A path is measured on a grid with this many cells across it."""
_CELLS_OF_A_TANGLE = 900
"""A path through more cells than this is a tangle. A circle passes through about 400."""


def is_tangled(path: Points) -> bool:
    """Returns whether the path keeps covering new ground, as a repeated orbit does not."""
    cell = max(np.ptp(path.real), np.ptp(path.imag)) / _CELLS_ACROSS
    if not 0 < cell < np.inf:
        return False
    travelled = distances_along(path)
    count = min(round(travelled[-1] / cell), 20 * _CELLS_OF_A_TANGLE)
    evenly_spaced = np.interp(np.linspace(0, travelled[-1], count + 1), travelled, path)
    return len(set(np.round(evenly_spaced / cell).tolist())) > _CELLS_OF_A_TANGLE
