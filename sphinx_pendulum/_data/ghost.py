"""Makes the ghost of a run: the measured motion, which is drawn beside the model's.

A pose is the set of the model's coordinates at one time, and a row is one measurement.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._data.comparison import Comparison, comparisons
from sphinx_pendulum._data.pose import measured_pose
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._simulation.scales import typical_frequency

_POSES_PER_SECOND = 60
"""Rows are averaged down to this many for each second of playback. More would only add keyframes
for their noise."""
_POSES_ALWAYS_KEPT = 300
"""A run may have this many poses however briefly it plays."""
_WIDEST_GAP = 1.3
"""The widest gap between rows, in radians of the motion's phase, in which the pose is known."""
_LARGEST_RATIO = 30
"""There is no ghost if it would reach this many times further than the model, which would then be a
speck in the picture."""


@dataclass(frozen=True, eq=False)
class Ghost:
    """A run of measured poses, which can only be drawn."""

    result: Result[Any]
    """A result whose states are the measured poses. Its velocities are still the model's."""
    is_known: Flags
    """Whether the measurements fix the pose, at each of the run's times."""


def ghost_of(result: Result[Any]) -> Ghost | None:
    """Returns the measured motion, or None if too little of it is known or it cannot be drawn."""
    measured = comparisons(result)
    if not measured or _dwarfs_the_model(measured.values()):
        return None
    times = result.times
    most_poses = max(_POSES_PER_SECOND * times[-1] / result.speed, _POSES_ALWAYS_KEPT)
    values = {}
    is_value_known = {}
    for name, comparison in measured.items():
        values[name], is_value_known[name] = _resampled(comparison, times, times[-1] / most_poses)

    pose = measured_pose(result, values)
    if pose is None:
        return None
    is_known = np.all([is_value_known[name] for name in pose.fixed_by], axis=0)
    last_row_time = max(measured[name].times[-1] for name in pose.fixed_by)
    if is_known[times <= last_row_time].mean() < 0.5:
        return None
    return Ghost(result.along(Trajectory(times, pose.states)), is_known)


def _dwarfs_the_model(measured: Collection[Comparison]) -> bool:
    """Returns whether the measured positions reach very much further than the model's."""
    positions = [
        comparison for comparison in measured if comparison.variable.unit.quantity == "position"
    ]
    measured_reach = max((np.abs(position.values).max() for position in positions), default=0)
    model_reach = max((np.abs(position.variable.values).max() for position in positions), default=0)
    # A picture of a model at rest is about a metre wide.
    return bool(measured_reach > _LARGEST_RATIO * (model_reach or 1))


def _resampled(comparison: Comparison, run_times: Array, spacing: float) -> tuple[Array, Flags]:
    """Returns the measured values at the run's times, and whether rows are near enough to each.

    Rows are first averaged in bins that are ``spacing`` seconds wide.
    """
    _, bins, counts = np.unique(
        np.floor(comparison.times / spacing + 0.499), return_inverse=True, return_counts=True
    )
    row_times = np.bincount(bins, comparison.times) / counts
    row_values = np.bincount(bins, comparison.values) / counts
    times = run_times.clip(comparison.times[0], comparison.times[-1])
    straight = np.interp(times, row_times, row_values)
    if len(row_times) < 4:
        return straight, np.zeros(len(times), bool)

    frequency = typical_frequency(run_times, comparison.variable.values[None])
    row_before = (row_times.searchsorted(times) - 1).clip(0, len(row_times) - 2)
    gaps = np.diff(row_times)[row_before]
    is_in_narrow_gap = gaps * frequency <= max(_WIDEST_GAP, 2 * spacing * frequency)
    is_within_rows = np.abs(times - run_times) <= spacing
    is_known = is_in_narrow_gap & is_within_rows
    smooth = interpolator(row_times, times)(row_values)
    return np.where(is_known, smooth, straight), is_known
