"""Moves a shape along a path that is smooth but for some jumps, such as that of a label."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._scene.shapes import Group, Shape
from sphinx_pendulum._scene.tracks import Track, Value, fit_loosely, share_per_axis, switched

_SMALLEST_JUMP = 3


def jumps_of(times: Array, points: Points) -> Points:
    """Returns the jump in the step after each sample, in whole units of the picture.

    A jump is the part of a step that the speeds in the steps around it do not account for.
    """
    if len(times) < 4:
        return np.zeros_like(points)
    steps = np.diff(points)
    instant = 1e-12 * times[-1]
    durations = np.diff(times).clip(instant)
    speeds = np.pad(steps / durations, 1, mode="reflect")
    around = np.array([speeds[:-2], speeds[1:-1], speeds[2:]])
    usual_speeds = np.sort(around.real, axis=0)[1] + 1j * np.sort(around.imag, axis=0)[1]
    # A step that has an event on each side has no speeds around it to be compared with.
    is_event = np.pad(durations <= instant, 1, mode="reflect")
    is_alone = is_event[:-2] & is_event[2:] & ~is_event[1:-1]
    usual_speeds = np.where(is_alone, speeds[1:-1], usual_speeds)
    excess = steps - usual_speeds * durations
    return np.append(np.where(np.abs(excess) > _SMALLEST_JUMP, np.round(excess), 0), 0)


def follow_with_jumps(times: Array, points: Points, shape: Shape, tolerances: Array) -> Group:
    """Returns the shape moving along the points, to within the tolerance of each sample.

    The jumps get a group of their own, so that they are sudden and the rest needs few keyframes.
    """
    offsets = np.append(0, np.cumsum(jumps_of(times, points)[:-1]))
    is_new = np.append(True, np.diff(offsets) != 0)
    # One track gives the instants for both x and y, so that the shape never stops at a corner.
    counter = switched(times, np.cumsum(is_new))
    if isinstance(counter, Track):
        held = offsets[is_new].repeat(2)
        across, down = (
            Track(way, 0, counter.phases) if way.any() else 0 for way in (held.real, held.imag)
        )
        shape = Group([shape], x=across, y=down)
    smooth = points - offsets
    per_axis = tolerances * share_per_axis(smooth, float(tolerances.min()))
    x = _still_or_moving(times, smooth.real, per_axis)
    y = _still_or_moving(times, smooth.imag, per_axis)
    return Group([shape], x=x, y=y)


def _still_or_moving(times: Array, values: Array, tolerances: Array) -> Value:
    """Returns a constant if one keeps every tolerance, since each track costs in every frame."""
    least = float((values - tolerances).max())
    most = float((values + tolerances).min())
    return (least + most) / 2 if least <= most else fit_loosely(times, values, tolerances)
