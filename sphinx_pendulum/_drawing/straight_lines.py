"""Paints straight lines whose ends move, and finds room for a label beside them.

Points are x + iy in units of the picture, and every array has one value for each sample.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.label_shapes import beside, half_text_size
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._scene.geometry import directions
from sphinx_pendulum._scene.shapes import Group, Label, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import follow
from sphinx_pendulum._scene.tracks import Track, fit_track

TOLERANCE = 0.3
"""How far keyframes may put a line from its true place."""
GUIDE_DASH = (4, 3)
"""The dashes and gaps of a guide."""
_TEXT_GAP = 3
"""The room between a line and the text beside it."""


@dataclass(frozen=True, eq=False)
class Span:
    """A moving line as a start, a direction and a length.

    A line whose ends pass each other gets a negative length, and does not swing round.
    """

    starts: Points
    angles: Array
    """The direction in radians, without jumps. The first length that is not 0 is positive."""
    lengths: Array

    @staticmethod
    def between(starts: Points, ends: Points) -> Span:
        """Returns the span from each of the starts to the end at the same sample."""
        starts, ends = np.broadcast_arrays(starts, ends)
        vectors = ends - starts
        angles = directions(vectors, period=np.pi)
        return Span(starts, angles, (vectors * np.exp(-1j * angles)).real)

    @property
    def heading(self) -> Points:
        """The unit vector in the direction of the ``angles``."""
        return np.asarray(np.exp(1j * self.angles))

    def at(self, share: float) -> Points:
        """Returns the point at that share of the way from the start to the end."""
        return np.asarray(self.starts + share * self.lengths * self.heading)

    def carrying(self, children: Sequence[Shape], times: Array, reach: float = 0) -> Group:
        """Returns shapes that move with the span, whose start is their origin, and x its direction.

        ``reach`` is how far they extend from there, if that is more than the span does.
        """
        lever = max(float(np.abs(self.lengths).max()), reach, 1)
        angle = fit_track(times, np.degrees(self.angles), np.degrees(TOLERANCE / lever))
        return follow(times, self.starts, [Group(children, angle=angle)], TOLERANCE)


def line_along_x(times: Array, lengths: Array, style: Style) -> Shape:
    """Returns a line from the origin along x, which points back where its length is negative."""
    longest = float(np.abs(lengths).max()) or 1
    scale = fit_track(times, lengths / longest, TOLERANCE / longest)
    if not isinstance(scale, Track):
        return Lines([(0, float(lengths[0]))], style)
    # Otherwise the dashes would stretch with the line.
    style = replace(style, keeps_width=bool(style.dash))
    return Group([Lines([(0, longest)], style)], scale_x=scale)


def text_beside(points: Points, outwards: Points, text: Label, context: PaintContext) -> Points:
    """Returns the centre of a text that just clears the points, along those unit vectors."""
    return beside(points, outwards, half_text_size(text, context), _TEXT_GAP)


def paths_beside(
    span: Span, text: Label, context: PaintContext, clearance: float = 1, side: float = 0
) -> list[Points]:
    """Returns the paths of a text beside a span, beginning with those at its middle.

    The text prefers the left of the span if ``side`` is positive, and the right if it is negative.
    Otherwise it prefers to stand above, or to the right on the page.
    """
    left = -1j * span.heading
    # With y down, 0.3 − i points up and a little to the right.
    is_left = (side or np.mean((left * np.conj(0.3 - 1j)).real)) >= 0
    preferred = left if is_left else -left
    return [
        text_beside(span.at(share) + clearance * outwards, outwards, text, context)
        for share in (0.5, 0.3, 0.7)
        for outwards in (preferred, -preferred)
    ]
