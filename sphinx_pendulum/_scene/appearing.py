"""Shapes that appear at an instant and then stay, such as the copies of a strobe."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import numpy as np

from sphinx_pendulum._scene.shapes import Group, Shape
from sphinx_pendulum._scene.tracks import Track

STEP_RADIUS = 2.2
"""The radius of the dot for one step of an integrator."""
_LATEST_PHASE = 0.99999
"""What appears at the very end does so a moment early, since a jump needs a keyframe after it."""


def appearing(shapes: Sequence[Shape], time: float, duration: float, hook: str = "") -> Group:
    """Returns a group of the shapes that is hidden until that time."""
    phase = min(math.floor(1e5 * time / duration) / 1e5, _LATEST_PHASE)
    if not phase:
        return Group(shapes, hook=hook)
    opacity = Track(np.array([0.0, 0, 1, 1]), 0, np.array([0, phase, phase, 1]))
    return Group(shapes, opacity=opacity, hook=hook, is_record=True)


def dots_over_time(dots: Iterable[tuple[float, Shape]], duration: float, hook: str) -> list[Shape]:
    """Returns a group in which each dot appears at its time, or nothing if there are no dots."""
    by_time: dict[float, list[Shape]] = {}
    for time, dot in dots:
        by_time.setdefault(time, []).append(dot)
    groups = [appearing(shapes, time, duration) for time, shapes in by_time.items()]
    return [Group(groups, hook=hook)] if groups else []
