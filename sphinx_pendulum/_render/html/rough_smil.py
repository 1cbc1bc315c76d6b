"""Makes the SMIL copy of a large figure's keyframes smaller, at the price of up to two pixels.

A page holds each track twice. The player reads the CSS, and SMIL plays only where it cannot.
"""

from __future__ import annotations

import zlib

import numpy as np

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.markup import compact_list
from sphinx_pendulum._scene.shapes import tracks_in
from sphinx_pendulum._scene.tracks import Track

_LARGE_BYTES = 50_000
"""A figure is large if its two exact copies of the keyframes would take more than this, gzipped."""
_MOST_BYTES_PER_KEYFRAME = 3


def is_large(figure: FigureContent) -> bool:
    """Returns whether the figure is large enough for its SMIL to be rough."""
    panels = (panel for panel_set in figure.choices for panel in panel_set.panels)
    tracks = [track for panel in panels for track in tracks_in(panel.shapes)]
    if 2 * _MOST_BYTES_PER_KEYFRAME * sum(len(track.values) for track in tracks) < _LARGE_BYTES:
        return False
    texts = (compact_list(track.values, track.decimals, ",") for track in tracks)
    return 2 * len(zlib.compress("".join(texts).encode())) > _LARGE_BYTES


def rough_form(track: Track) -> Track:
    """Returns the rough form of a track, or the track itself if it has none."""
    rough = track.rough() if track.rough else track
    # Even a constant needs its SMIL element, which the player's CSS expects.
    return rough if isinstance(rough, Track) else Track(np.full(2, rough), track.decimals)
