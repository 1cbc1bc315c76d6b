"""The mark that shows the directions of a system of coordinates."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._drawing.straight_lines import TOLERANCE, Span, line_along_x, text_beside
from sphinx_pendulum._scene.geometry import directions
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import follow
from sphinx_pendulum._scene.tracks import fit_track

# These lengths are in units of the picture.
_LENGTH = 38
_HEAD_LENGTH = 8
_HEAD_HALF_WIDTH = 3
_END_ON_RADIUS = 4.5
_WIDTH = 1.1
_REACH = 0.16
"""The room that the picture makes for each arrow, as a share of the size of the whole drawing."""


@dataclass(frozen=True, eq=False)
class Axes(AnnotationMark):
    """Two or three short arrows at right angles, named by the texts of the label.

    An axis that is seen end-on is a ring, with a dot if it points at the reader, or else a cross.
    """

    at: Place
    angle: Number = 0
    """How far the first two axes are turned about z, anticlockwise and in radians."""

    needs_room_for_text = True

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.at]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        origin = camera.project(self.at)
        others = [mark for mark in layer.marks if not isinstance(mark, Axes)]
        extents = [points.ravel() for mark in others for points in mark.extent(layer, camera)]
        points = np.concatenate([origin, *extents])
        reach = _REACH * (max(np.ptp(points.real), np.ptp(points.imag)) or 1)
        tips = [origin + reach * camera.project_vectors(unit) for _, unit in self._axes(camera)]
        return [origin, *tips]

    def paint(self, context: PaintContext) -> list[Shape]:
        colour = self.line_colour("axis", context)
        arrows = []
        rings = []
        for _, unit in self._axes(context.camera):
            vectors = self._seen(unit, context)
            if _is_end_on(vectors):
                rings += _ring(colour, points_at_reader=(context.camera.axes[2] @ unit)[0] > 0)
            else:
                arrows.append(self._arrow(vectors, colour, context))
        axes = follow(context.times, context.path(self.at), [*arrows, *rings], TOLERANCE)
        return [replace(axes, hook="axes")]

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        origin = context.path(self.at)
        axes = [(name, self._seen(unit, context)) for name, unit in self._axes(context.camera)]
        for name, vectors in axes:
            if _is_end_on(vectors):
                heading = -np.exp(1j * directions(np.sum([seen for _, seen in axes], axis=0)))
                tip = origin + _END_ON_RADIUS * heading
            else:
                heading = np.exp(1j * directions(vectors))
                tip = origin + vectors
            if text := self.text(context, name):
                paths = [text_beside(tip, heading * turn, text, context) for turn in (1, 1j, -1j)]
                yield LabelRequest(text, paths, self.text_colour, named_points=tip)

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        origin = context.path(self.at)
        tips = [origin + self._seen(unit, context) for _, unit in self._axes(context.camera)]
        return [MovingSegment(origin, tip) for tip in tips]

    def _axes(self, camera: Camera) -> list[tuple[str, Array]]:
        """Returns the name of each axis and its unit vector, indexed by coordinate and sample."""
        cosine = np.atleast_1d(np.cos(self.angle))
        sine = np.atleast_1d(np.sin(self.angle))
        zero = np.zeros_like(sine)
        units = np.array([[cosine, sine, zero], [-sine, cosine, zero], [zero, zero, zero + 1]])
        faces_plane = camera.is_flat and camera.axes[2, 2] == 1
        names = (self.look.label or ("x; y" if faces_plane else "x; y; z")).split(";")
        # With one text, the second axis has no name.
        names += [""] * (2 - len(names))
        return [(name, unit) for name, unit in zip(names, units, strict=False)]

    def _seen(self, unit: Array, context: PaintContext) -> Points:
        """Returns an axis from its origin to its tip at each sample, in units of the picture."""
        seen = self.boldness(context) * _LENGTH * context.camera.project_vectors(unit).conj()
        return np.broadcast_to(seen, context.times.shape)

    def _arrow(self, vectors: Points, colour: str, context: PaintContext) -> Shape:
        times = context.times
        lengths = np.abs(vectors)
        corner = self.boldness(context) * complex(-_HEAD_LENGTH, _HEAD_HALF_WIDTH)
        triangle = Lines([(0, corner, corner.conjugate())], Style(fill=colour))
        head = Group([triangle], x=fit_track(times, lengths, TOLERANCE))
        style = Style(colour, width=self.boldness(context) * _WIDTH, dash=self.look.dash(_WIDTH))
        shaft = line_along_x(times, (lengths - _HEAD_LENGTH / 2).clip(0), style)
        span = Span(np.zeros_like(vectors), directions(vectors), lengths)
        return span.carrying([shaft, head], times)


def _is_end_on(vectors: Points) -> bool:
    """Returns whether an axis always looks too short for an arrow."""
    return bool(np.abs(vectors).max() < _HEAD_LENGTH)


def _ring(colour: str, points_at_reader: bool) -> list[Shape]:
    """Returns the sign for an axis that is seen end-on."""
    ring = Circle(0, _END_ON_RADIUS, Style(colour, "paper", _WIDTH))
    if points_at_reader:
        return [ring, Circle(0, 1.4, Style(fill=colour))]
    corner = _END_ON_RADIUS * (0.7 + 0.7j)
    return [ring, Lines([(corner, -corner), (1j * corner, -1j * corner)], Style(colour))]
