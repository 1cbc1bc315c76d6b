"""The marks for a straight guide between two places, and for a label beside such a line."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Level
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._drawing.straight_lines import GUIDE_DASH, Span, line_along_x, paths_beside
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Shape, Style


@dataclass(frozen=True, eq=False)
class SideLabel(AnnotationMark):
    """The label of the mark's ``look``, if it has one, beside the line between two places."""

    start: Place
    end: Place
    clearance: float = 1
    """How far what is drawn along the line reaches to each side, in units of the picture."""
    side: int = 0
    """It is 1 for a label on the left of the way from the start to the end, and −1 on the right."""

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        text = self.text(context)
        if not text:
            return ()
        span = self.span(context)
        paths = paths_beside(span, text, context, self.clearance, self.side)
        return [LabelRequest(text, paths, self.text_colour, named_points=span.at(0.5))]

    def rules_out_ghosts(self) -> bool:
        return False

    def span(self, context: PaintContext) -> Span:
        """Returns the line in units of the picture."""
        return Span.between(context.path(self.start), context.path(self.end))


@dataclass(frozen=True, eq=False)
class Segment(SideLabel):
    """A thin, dashed line between two places that may move."""

    level = Level.TRAILS

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.start, self.end]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.start), camera.project(self.end)]

    def straight_ends(self, context: PaintContext) -> tuple[Place, Place]:
        return self.start, self.end

    def paint(self, context: PaintContext) -> list[Shape]:
        width = 1.4 if self.look.colour or self.look.line == "solid" else 1
        colour = self.line_colour("axis", context)
        style = Style(colour, width=width, dash=self.look.dash(width, GUIDE_DASH))
        span = self.span(context)
        line = line_along_x(context.times, span.lengths, style)
        return [replace(span.carrying([line], context.times), hook="line")]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        ends = context.path(self.start), context.path(self.end)
        return [MovingSegment(*ends, kind="solid" if self.look.line == "solid" else "faint")]
