"""Decides where arrows begin, so that they reach out of their bodies and do not cover each other.

Lengths are in units of the picture, and points are x + iy with y running down.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points, latest_where
from sphinx_pendulum._scene.obstacles import MovingBody

SMALL_BODY = 20
"""The radius up to which a round body is too small to show the tails of arrows."""

_SHORTEST_VISIBLE = 3
_THIN_BODY = 10
"""Half the width up to which a body is a bar. An arrow along one would start far from its place."""
_SIDESTEPS = (0, 1, -1, 2, -2, 3, -3)
"""How many strides an arrow may step off its line, the best first."""
_LONGEST_OVERLAP = 6
_COMPARED_SAMPLES = 60
_MOST_ARROWS_TO_PART = 40


@dataclass(frozen=True, eq=False)
class ArrowPose:
    """How a straight arrow lies in the picture at each sample."""

    origins: Points
    """The point at which it acts."""
    angles: Array
    """The direction of its line in radians, clockwise from the right and without jumps."""
    lengths: Array
    """Its length, which is negative where it points back along that line."""
    inset: Array | float = 0
    """The distance from the origin to the tail, in the direction in which it points."""
    sidestep: float = 0
    """How far it is drawn to the right of its line."""
    stride: float = 7
    """How far it steps aside at a time, to keep clear of another."""

    @cached_property
    def is_visible(self) -> Flags:
        """Whether it is long enough to be seen as an arrow."""
        return np.asarray(np.abs(self.lengths) >= _SHORTEST_VISIBLE)

    @cached_property
    def signs(self) -> Array:
        """The signs of the lengths. Mere noise around 0 takes the sign that came before it."""
        last_clear = latest_where(np.abs(self.lengths) > 0.01)
        return np.where(self.lengths[last_clear] < 0, -1.0, 1.0)

    @cached_property
    def headings(self) -> Points:
        """The unit vector in which it points."""
        return np.asarray(self.signs * np.exp(1j * self.angles))

    @cached_property
    def tails(self) -> Points:
        """The point at which it begins."""
        return self.origins + self.headings * (self.inset + 1j * self.sidestep * self.signs)

    @cached_property
    def tips(self) -> Points:
        """The point at which it ends."""
        return np.asarray(self.tails + self.headings * np.abs(self.lengths))


def from_edge(pose: ArrowPose, body: MovingBody) -> ArrowPose:
    """Returns the arrow moved along its line, so that it begins at the edge of the body."""
    return replace(pose, inset=body.distance_to_edge(pose.origins, pose.headings))


def reaching_out(pose: ArrowPose, body: MovingBody, prefers_centre: bool) -> ArrowPose:
    """Returns the arrow from the centre of a large body if it gets out, and else from the edge.

    With ``prefers_centre``, a small body is treated as a large one.
    """
    if body.half and body.least_reach <= _THIN_BODY:
        return pose
    moved = from_edge(pose, body)
    is_small = not body.half and body.least_reach <= SMALL_BODY and not prefers_centre
    gets_out = np.any(np.abs(pose.lengths) > moved.inset + 8)
    return moved if is_small or not gets_out else pose


def side_by_side(poses: Sequence[ArrowPose], is_pinned: Sequence[bool]) -> list[ArrowPose]:
    """Returns the arrows, with each that would often lie on another moved a little off its line."""
    parted = list(poses)
    if len(poses) > _MOST_ARROWS_TO_PART:
        return parted
    settled = [pose for pose, pinned in zip(poses, is_pinned, strict=True) if pinned]
    for index, pose in enumerate(poses):
        if is_pinned[index]:
            continue
        steps = (pose.sidestep + pose.stride * strides for strides in _SIDESTEPS)
        choices = (replace(pose, sidestep=step) for step in steps)
        free = (choice for choice in choices if not any(_covers(choice, s) for s in settled))
        parted[index] = next(free, pose)
        settled.append(parted[index])
    return parted


def _covers(pose: ArrowPose, other: ArrowPose) -> bool:
    """Returns whether two arrows lie along each other for more than a fifth of the run."""
    samples = slice(None, None, 1 + len(pose.lengths) // _COMPARED_SAMPLES)
    to_own_frame = pose.headings[samples].conj()
    tail = (other.tails[samples] - pose.tails[samples]) * to_own_frame
    tip = (other.tips[samples] - pose.tails[samples]) * to_own_frame
    near_end = np.minimum(tail.real, tip.real).clip(0)
    far_end = np.minimum(np.maximum(tail.real, tip.real), np.abs(pose.lengths[samples]))
    is_parallel = np.abs((tip - tail).imag) < 0.15 * np.abs(tip - tail)
    is_on_line = np.minimum(np.abs(tail.imag), np.abs(tip.imag)) < 4
    return bool(np.mean(is_parallel & is_on_line & (far_end - near_end > _LONGEST_OVERLAP)) > 1 / 5)
