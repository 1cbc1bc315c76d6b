"""The mark that shows the angle between two directions at a place."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.label_shapes import half_text_size
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Level
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._drawing.straight_lines import GUIDE_DASH, TOLERANCE, text_beside
from sphinx_pendulum._scene.arrow_shapes import angle_arc
from sphinx_pendulum._scene.geometry import directions, shorter_way
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import follow
from sphinx_pendulum._scene.tracks import fit_track

Side = Place | complex
"""A place that a side points at, or a fixed direction as x + iy."""

# These lengths are in units of the picture.
_SMALLEST_RADIUS = 20
_LARGEST_RADIUS = 56
_USUAL_ARC_LENGTH = 20
"""A narrower angle gets a larger radius, so that its arc is about this long."""
_GUIDE_BEYOND_ARC = 18
_FARTHEST_TEXT = 24
"""How far beyond the arc its text may stand."""
_SQUARE_SIDE = 9
_WIDTH = 1.2
_LARGEST_SHARE_OF_SIDE = 0.6
_GUIDE_SHARE = 0.4
"""The picture holds a guide up to this share of the length of the other side."""


@dataclass(frozen=True, eq=False)
class Angle(AnnotationMark):
    """An arc between two sides, the shorter way round. A lasting right angle is a small square.

    A side that is a fixed direction is drawn as a dashed guide.
    """

    at: Place
    """The vertex."""
    first: Side
    second: Side

    level = Level.TRAILS

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.at, *self._places]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        vertex = camera.project(self.at)
        sides = [np.abs(camera.project(place) - vertex).mean() for place in self._places]
        reach = _GUIDE_SHARE * min(sides, default=0)
        return [vertex, *(vertex + reach * side for side in self._fixed_directions)]

    def paint(self, context: PaintContext) -> list[Shape]:
        times = context.times
        start, opening = self._start_and_opening(context)
        radius = self._radius(context)
        colour = self.line_colour("rod", context)
        style = Style(colour, width=_WIDTH, dash=self.look.dash(_WIDTH))
        if self._is_square(opening):
            across = 1j * _SQUARE_SIDE * np.sign(np.sin(opening[0]))
            arc: Shape = Lines([(_SQUARE_SIDE, _SQUARE_SIDE + across, across)], style)
        else:
            arc = angle_arc(times, opening, radius, style, TOLERANCE)
        turn = fit_track(times, np.degrees(start), math.degrees(TOLERANCE / radius))
        guides = [
            Lines([(0, end)], Style("axis", dash=GUIDE_DASH)) for end in self._guides(context)
        ]
        shapes: list[Shape] = [*guides, Group([arc], angle=turn, hook="angle")]
        return [follow(times, context.path(self.at), shapes, TOLERANCE)]

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        text = self.text(context)
        if not text:
            return ()
        start, opening = self._start_and_opening(context)
        radius = 1.4 * _SQUARE_SIDE if self._is_square(opening) else self._radius(context)
        vertex = context.path(self.at)
        shorter = shorter_way(opening)
        bisector = np.exp(1j * (start + shorter / 2))
        half = half_text_size(text, context)
        # In a narrow angle the text moves outwards, to where it fits between the sides.
        half_across = np.abs(bisector.imag) * half.real + np.abs(bisector.real) * half.imag
        half_along = np.abs(bisector.real) * half.real + np.abs(bisector.imag) * half.imag
        fitting = half_across / np.tan(np.abs(shorter).clip(0.02, 3) / 2) - half_along
        farthest = radius + _FARTHEST_TEXT
        within = text_beside(
            vertex + fitting.clip(radius, farthest) * bisector, bisector, text, context
        )
        # Where even that is too narrow, it stands outside the first side.
        heading = np.exp(1j * start)
        away = np.where(shorter < 0, 1j, -1j) * heading
        outside = text_beside(vertex + radius * heading, away, text, context)
        best = np.where(fitting < farthest + _FARTHEST_TEXT / 2, within, outside)
        # With so many choices close by, it is not sent far away from its arc.
        paths = [best + step * bisector for step in (0, 3, 6, 3j, -3j, 9)]
        middle = vertex + radius * bisector
        return [LabelRequest(text, paths, self.text_colour, named_points=middle)]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        vertex = context.path(self.at)
        start, opening = self._start_and_opening(context)
        radius = _SQUARE_SIDE if self._is_square(opening) else self._radius(context)
        first, middle, last = (
            vertex + radius * np.exp(1j * (start + share * shorter_way(opening)))
            for share in (0, 0.5, 1)
        )
        guides = [
            MovingSegment(vertex, vertex + end, kind="faint") for end in self._guides(context)
        ]
        return [MovingSegment(first, middle), MovingSegment(middle, last), *guides]

    @property
    def turns(self) -> Array:
        """The turn from the first side to the second in the x–y plane, in radians."""
        first, second = (
            np.atleast_1d(side.xy - self.at.xy if isinstance(side, Place) else side)
            for side in (self.first, self.second)
        )
        return np.asarray(np.unwrap(np.angle(second * first.conj())))

    @property
    def _places(self) -> list[Place]:
        return [side for side in (self.first, self.second) if isinstance(side, Place)]

    @property
    def _fixed_directions(self) -> list[complex]:
        return [side for side in (self.first, self.second) if not isinstance(side, Place)]

    def _vectors(self, side: Side, context: PaintContext) -> Points:
        """Returns the vector along a side at each sample, in the picture."""
        if isinstance(side, Place):
            return np.asarray(context.path(side) - context.path(self.at))
        return np.broadcast_to(_as_seen(side, context.camera), context.times.shape)

    def _start_and_opening(self, context: PaintContext) -> tuple[Array, Array]:
        """Returns the direction of one side, and the turn from it to the other, without jumps."""
        first = directions(self._vectors(self.first, context))
        second = directions(self._vectors(self.second, context))
        # To start from the side that turns less saves keyframes.
        if np.ptp(second) < np.ptp(first):
            return second, first - second
        return first, second - first

    def _radius(self, context: PaintContext) -> float:
        """Returns the radius of the arc, in units of the picture."""
        _, opening = self._start_and_opening(context)
        widest = max(float(np.abs(shorter_way(opening)).max()), 1e-3)
        wanted = float(np.clip(_USUAL_ARC_LENGTH / widest, _SMALLEST_RADIUS + 8, _LARGEST_RADIUS))
        # A wide panel keeps more room for its texts, and the arc must stay close to its own.
        wanted *= context.framing.text_scale
        sides = [float(np.abs(self._vectors(place, context)).mean()) for place in self._places]
        room = _LARGEST_SHARE_OF_SIDE * min(sides, default=math.inf)
        return max(min(wanted, room), _SMALLEST_RADIUS)

    def _guides(self, context: PaintContext) -> list[complex]:
        """Returns the end of the guide along each fixed direction, from the vertex."""
        length = self._radius(context) + _GUIDE_BEYOND_ARC
        return [length * _as_seen(side, context.camera) for side in self._fixed_directions]

    @staticmethod
    def _is_square(opening: Array) -> bool:
        return bool(np.abs(np.cos(opening)).max() < 1e-6 and np.ptp(opening) < 1)


def _as_seen(direction: complex, camera: Camera) -> complex:
    """Returns the unit vector in the picture, with y down, of a direction in the x–y plane."""
    (seen,) = camera.project_vectors(np.array([[direction.real], [direction.imag], [0]]))
    # A direction that points at the eye is taken as one on the page.
    seen = seen if abs(seen) > 1e-6 else direction
    return complex(seen.conjugate() / abs(seen))
