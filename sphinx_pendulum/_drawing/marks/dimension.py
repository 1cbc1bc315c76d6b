"""The mark that shows the distance between two places."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Level
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._drawing.straight_lines import TOLERANCE, Span, line_along_x, paths_beside
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import faint
from sphinx_pendulum._scene.tracks import fit_track

# These lengths are in units of the picture.
_HEAD_LENGTH = 8
_HEAD_HALF_WIDTH = 2.8
_OVERSHOOT = 4
"""How far an extension line reaches beyond the arrow."""
_WIDTH = 1


@dataclass(frozen=True, eq=False)
class Dimension(AnnotationMark):
    """A thin arrow with two heads between two places, with its label at the middle."""

    start: Place
    end: Place
    offset: Number = 0
    """How far the arrow lies to the left of the way from the start to the end, in metres.

    It keeps its side when the two pass each other. Extension lines lead to it.
    """

    @property
    def level(self) -> Level:  # type: ignore[override]
        """Extension lines start behind a mass, but a head that points at its centre must show."""
        return Level.TRAILS if np.any(self.offset) else Level.ANNOTATIONS

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.start, self.end]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        starts, ends, offsets = np.broadcast_arrays(
            camera.project(self.start), camera.project(self.end), self.offset
        )
        aside = 1j * offsets * Span.between(starts, ends).heading
        return [starts, ends, starts + aside, ends + aside]

    def paint(self, context: PaintContext) -> list[Shape]:
        times = context.times
        arrow = self._arrow(context)
        colour = self.line_colour("axis", context)
        boldness = self.boldness(context)
        corner = boldness * complex(_HEAD_LENGTH, _HEAD_HALF_WIDTH)
        # The heads shrink where they would overlap, and turn round with the length.
        head_scale = np.clip(arrow.lengths / (2.4 * corner.real), -1, 1)
        triangle = Lines([(0, corner, corner.conjugate())], Style(fill=colour))
        head = Group([triangle], scale_x=fit_track(times, head_scale, 0.1))
        extension = self._extension(context, colour)

        style = Style(colour, width=boldness * _WIDTH, dash=self.look.dash(_WIDTH))
        far_end = Group(
            [*extension, Group([head], scale_x=-1)], x=fit_track(times, arrow.lengths, TOLERANCE)
        )
        shapes = [line_along_x(times, arrow.lengths, style), *extension, head, far_end]
        reach = float(np.abs(self._offsets(context)).max())
        return [replace(arrow.carrying(shapes, times, reach), hook="dimension")]

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        text = self.text(context)
        if not text:
            return ()
        arrow = self._arrow(context)
        paths = paths_beside(arrow, text, context, side=float(np.mean(self.offset)))
        return [LabelRequest(text, paths, self.text_colour, named_points=arrow.at(0.5))]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        arrow = self._arrow(context)
        return [MovingSegment(arrow.starts, arrow.at(1))]

    def _offsets(self, context: PaintContext) -> Array:
        """Returns the offset at each sample, in units of the picture."""
        return context.per_sample(self.offset * context.scale)

    def _arrow(self, context: PaintContext) -> Span:
        """Returns the line between the tips of the heads."""
        span = Span.between(context.path(self.start), context.path(self.end))
        # With y down, a turn to the left is one by −90°.
        return replace(span, starts=span.starts - 1j * self._offsets(context) * span.heading)

    def _extension(self, context: PaintContext, colour: str) -> list[Shape]:
        """Returns the line from just beyond a tip back to its place, if there is an offset."""
        offsets = self._offsets(context)
        if not offsets.any():
            return []
        style = Style(faint(colour), width=0.7 * self.boldness(context))
        beyond = Lines([(0, -_OVERSHOOT * np.sign(offsets.mean()))], style)
        return [Group([line_along_x(context.times, offsets, style), beyond], angle=90)]
