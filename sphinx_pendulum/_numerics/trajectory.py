"""Holds states over time, and finds their jumps, which are the discontinuities.

A jump is stored as two samples, one on each side of it, whose times are neighbouring floats. So the
times always rise, and anyone who has only the times can still find the jumps.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Flags

SAME_INSTANT = 1e-15
"""Two times that differ by less than this share of a run's length are the two sides of a jump."""


@dataclass(frozen=True, eq=False)
class Trajectory:
    """The states of a motion at rising times."""

    times: Array
    states: Array
    """The array has a row for each component of the state, and its last index is time."""


def jump_gaps(times: Array) -> Flags:
    """Returns for each gap between two samples whether it is a jump."""
    return np.asarray(np.diff(times) <= SAME_INSTANT * np.abs(times[-1:]))


def beside_jumps(times: Array) -> Flags:
    """Returns for each sample whether it is one of the two sides of a jump."""
    is_jump = jump_gaps(times)
    return np.asarray(np.append(is_jump, False) | np.append(False, is_jump))


def smooth_pieces(times: Array) -> list[slice]:
    """Returns a slice for each stretch of samples that has no jump within it."""
    edges = [0, *(np.flatnonzero(jump_gaps(times)) + 1).tolist(), len(times)]
    return [slice(first, end) for first, end in pairwise(edges)]
