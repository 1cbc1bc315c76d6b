"""The mark for a text that stands at a place of the author's choice."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.points import Point
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place


@dataclass(frozen=True, eq=False)
class Note(AnnotationMark):
    """The label of the mark's ``look``, with its centre at a place."""

    at: Place
    side: complex = 0
    """If not 0, something is drawn at the place, and the text prefers this side of it."""

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.at] if self.look.label else []

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.at)] if self.look.label else []

    def rules_out_ghosts(self) -> bool:
        return False

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        text = self.text(context)
        if not text:
            return ()
        if not self.side:
            return [LabelRequest(text, [context.path(self.at)], self.text_colour)]
        points = (point for point in context.layer.marks_of(Point) if point.at is self.at)
        label = Label(self.at, side=self.side, point=next(points, None), look=self.look)
        return label.labels(context)
