"""The motion of the real apparatus, where the measurements fix its pose."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._data.comparison import Comparison, comparisons
from sphinx_pendulum._data.pose import pose
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.scales import typical_frequency
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._numerics.run import Array, Run

_POSES_PER_SECOND, _FEWEST_POSES = 60, 300
"""Denser rows are averaged, since their noise would only cost keyframes."""
_WIDEST_GAP = 1.3
"""In radians of the motion's phase. What happened within a wider one is not known."""


@dataclass(frozen=True, eq=False)
class Ghost:
    """A run of measured poses, which can only be drawn."""

    result: Result[Any]
    is_known: NDArray[np.bool_]
    """At each time."""


def ghost_of(result: Result[Any]) -> Ghost | None:
    if not (found := comparisons(result)):
        return None
    times, tracks, known = result.times, {}, {}
    most = max(_POSES_PER_SECOND * times[-1] / result.view.speed, _FEWEST_POSES)
    for name, one in found.items():
        tracks[name], known[name] = _resampled(one, result, times[-1] / most)
    if not (posed := pose(result, tracks)):
        return None
    states, used = posed
    is_known = np.all([known[name] for name in used], axis=0)
    measured = times <= max(found[name].times[-1] for name in used)
    if is_known[measured].mean() < 0.5:
        return None
    return Ghost(Result(result.spec, Run(times, states)), is_known)


def _resampled(
    one: Comparison, result: Result[Any], spacing: float
) -> tuple[Array, NDArray[np.bool_]]:
    """The values at the run's times, and where they rest on rows that are near enough."""
    _, bins, counts = np.unique(
        np.floor(one.times / spacing + 0.499), return_inverse=True, return_counts=True
    )
    rows, values = (np.bincount(bins, part) / counts for part in (one.times, one.values))
    times = result.times.clip(one.times[0], one.times[-1])
    if len(rows) < 4:
        return np.interp(times, rows, values), np.zeros(len(times), bool)
    pace = typical_frequency(result.times, one.variable.values[None])
    gaps = np.diff(rows)[(rows.searchsorted(times) - 1).clip(0, len(rows) - 2)]
    is_known = (gaps * pace <= max(_WIDEST_GAP, 2 * spacing * pace)) & (
        np.abs(times - result.times) <= spacing
    )
    smooth = interpolator(rows, times)(values)
    return np.where(is_known, smooth, np.interp(times, rows, values)), is_known
