"""Writes a track's keyframes as a CSS easing, so that the player can pause and seek it.

All tracks with the same kind of motion share one animation in the stylesheet, which goes from 0
to 1. A track's own values are the stops of its ``linear()`` easing, which may be any numbers.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._render.markup import compact_list
from sphinx_pendulum._render.svg.elements import Node
from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.tracks import Track

_PHASE_ROUNDING = 2.5 * 10.0**-PHASE_DECIMALS
"""Phases that differ by less than this are equal but for rounding."""


def add_css_animation(node: Node, motion: str, track: Track) -> None:
    """Lets CSS move an element along a track. Its first child must be the same motion in SMIL."""
    # Once CSS has the element, SMIL would only cost time.
    node.elements[0]["end"] = "animationstart+1ms"
    node["class"] = f"pendulum-track pendulum-{motion.replace('_', '-')}"
    node["style"] = f"animation-timing-function:linear({_stops(track)})"


def _stops(track: Track) -> str:
    """Returns the arguments of ``linear()``: each value, with its time where that is needed."""
    stops = compact_list(track.values, track.decimals, ",").split(",")
    phases = track.phases
    if phases is not None:
        indices = _stops_that_need_a_time(phases)
        percentages = compact_list(100 * phases[indices], PHASE_DECIMALS - 2, ",").split(",")
        for index, percentage in zip(indices.tolist(), percentages, strict=True):
            stops[index] += f" {percentage}%"
    return ",".join(stops)


def _stops_that_need_a_time(phases: Array) -> NDArray[np.intp]:
    """Returns the indices at which the spacing changes. CSS spreads the other stops evenly."""
    indices = np.arange(len(phases))
    changes_spacing = np.abs(np.diff(phases, 2)) > _PHASE_ROUNDING
    needs_time = np.pad(changes_spacing, 1, constant_values=True)
    # Steps that differ by next to nothing can still add up.
    phases_in_css = np.interp(indices, indices[needs_time], phases[needs_time])
    if np.abs(phases_in_css - phases).max() > _PHASE_ROUNDING:
        return indices
    return np.flatnonzero(needs_time)
