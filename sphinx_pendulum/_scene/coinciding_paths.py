"""Finds paths that would hide each other, so that the ones underneath can be drawn wider."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._arrays import Array, Points

_SAMPLES = 240
"""The number of instants at which paths are compared."""
_COINCIDING_DISTANCE = 2.5
"""Two points coincide within this distance, in units of the picture."""
_HIDDEN_SHARE = 0.4
"""A path is hidden if another coincides with more than this share of its length."""
_MOST_COVERS = 3


def count_covers(paths: Sequence[tuple[Array, Points]]) -> list[int]:
    """Returns for each path how many of the later ones would hide it, up to three.

    Each path is given as its times and its points.
    """
    end_time = min((times[-1] for times, _ in paths), default=0)
    common_times = np.linspace(0, end_time, _SAMPLES)
    resampled = [np.interp(common_times, times, points) for times, points in paths]
    counts = []
    for number, path in enumerate(resampled):
        covers = sum(_is_hidden_by(path, later) for later in resampled[number + 1 :])
        counts.append(min(covers, _MOST_COVERS))
    return counts


def _is_hidden_by(path: Points, other: Points) -> bool:
    """Returns whether the other path keeps with this one for much of its length.

    Only the time until they first part counts. Runs that merely come to rest at one place are
    easily told apart.
    """
    step_lengths = abs(np.diff(path))
    is_still_together = np.logical_and.accumulate(abs(path - other) < _COINCIDING_DISTANCE)
    return bool(step_lengths[is_still_together[1:]].sum() > _HIDDEN_SHARE * step_lengths.sum())
