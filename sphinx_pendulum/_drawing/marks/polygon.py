"""The mark for a closed figure with straight edges."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing import flexible_lines
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Level
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Shape, Style
from sphinx_pendulum._scene.stock_shapes import Fill, area, follow

_WIDTH = 1.3


@dataclass(frozen=True, eq=False)
class Polygon(AnnotationMark):
    """A polygon whose corners may move, with its label inside it."""

    corners: Place
    """The corners in their order, indexed by axis, corner and sample."""
    fill: Fill = "solid"

    level = Level.PATHS

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.corners]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.corners)]

    def paint(self, context: PaintContext) -> list[Shape]:
        colour = self.line_colour("axis", context)
        style = Style(colour, width=_WIDTH, dash=self.look.dash(_WIDTH))
        return [Group([self._shape(style, context)], hook="polygon")]

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        text = self.text(context)
        if not text:
            return ()
        corners = self._outline(context)[:-1]
        middle = corners.mean(axis=0)
        paths = [middle, *(middle + 0.4 * (corner - middle) for corner in corners[:6])]
        return [LabelRequest(text, paths, self.text_colour)]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        outline = self._outline(context)
        return [MovingSegment(outline[edge], outline[edge + 1]) for edge in range(len(outline) - 1)]

    def _outline(self, context: PaintContext) -> Points:
        """Returns the corners in the picture and then the first again, by corner and sample."""
        corners = context.locate(self.corners)
        closed = np.concatenate([corners, corners[:1]])
        return np.broadcast_to(closed, (len(closed), len(context.times)))

    def _shape(self, style: Style, context: PaintContext) -> Shape:
        """Returns the polygon in the cheapest form that is true to its motion."""
        times = context.times
        outline = self._outline(context)

        def outline_at(wanted: Array) -> Points:
            return np.array([np.interp(wanted, times, corner) for corner in outline])

        relative = outline - outline[0]
        if np.abs(relative - relative[:, :1]).max() < flexible_lines.TOLERANCE:
            shapes = area(relative[:, 0], style, self.fill)
            return follow(times, outline[0], shapes, flexible_lines.TOLERANCE)
        form = flexible_lines.widest_form(outline)
        if flexible_lines.can_stretch_to(form, outline):
            stretched = flexible_lines.stretched_line(
                outline_at, form, style, times, fill=self.fill
            )
            return replace(stretched, hook="")
        return flexible_lines.flipbook_line(outline_at, style, context, fill=self.fill)
