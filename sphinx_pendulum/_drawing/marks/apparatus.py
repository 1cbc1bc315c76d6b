"""The marks for what carries and guides bodies in a plane: inclines, tracks, pulleys and ropes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing import flexible_lines
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.marks.bodies import Body
from sphinx_pendulum._drawing.marks.guide import wall_obstacle
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.polygon import Polygon
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import HALF_WALL, WALL_WIDTH
from sphinx_pendulum._scene.thinning import needed_in_all_forms

# These lengths are in units of the picture.
_ROPE_WIDTH = 1.8
_STRAP_WIDTH = 3.4

_DEEPEST_SAG = 0.14
"""The deepest sag of a slack rope, as a share of the distance between its ends."""
_SHADE = 0.16
"""The opacity of the shaded quarters of a wheel."""
_PIECES_FOR_LABELS = 32


@dataclass(frozen=True, eq=False)
class Support(Polygon):
    """A fixed incline or table, which is grey with a firm edge."""

    def paint(self, context: PaintContext) -> list[Shape]:
        colour = self.line_colour("rod", context)
        # Where overlaid runs have different ones, none may hide another.
        is_opaque = colour in ("rod", self.look.colour)
        fill = stock_shapes.pale(self.look.colour or "ghost") if is_opaque else None
        style = Style(colour, fill, WALL_WIDTH, self.look.dash(WALL_WIDTH))
        return [Group([Lines([self._outline(context)[:, 0]], style)], hook="incline")]


@dataclass(frozen=True, eq=False)
class Rail(AnnotationMark):
    """A fixed, curved surface. It is hatched on the right of the way along its points."""

    points: Place
    """The points in their order, indexed by axis, point and sample."""
    is_set_back: bool = False
    """Whether the points are the path of a point mass, and it is drawn where the bob touches it."""

    level = Level.PATHS
    needs_room_for_wall = True

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.points)]

    def paint(self, context: PaintContext) -> list[Shape]:
        points = self._face(context)[:, None]
        line = points[needed_in_all_forms(points, flexible_lines.TOLERANCE), 0]
        colour = self.line_colour("rod", context)
        own_colour = "" if colour == "rod" else colour
        hatched = stock_shapes.hatched_curve(line, own_colour, self.look.dash(WALL_WIDTH))
        return [replace(hatched, hook="track")]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        points = self._face(context)
        chosen = np.linspace(0, len(points) - 1, _PIECES_FOR_LABELS + 1).round().astype(int)
        for start, end in pairwise(points[chosen, None]):
            yield replace(wall_obstacle(start, end), kind="floor")

    def _face(self, context: PaintContext) -> Points:
        """Returns the points of the surface in the picture."""
        points = context.locate(self.points)[:, 0]
        if not self.is_set_back:
            return points
        radius = min(map(context.framing.bob_radius, context.layer.bob_sizes))
        return np.asarray(points + 1j * (radius + 1) * np.exp(1j * np.angle(np.gradient(points))))


@dataclass(frozen=True, eq=False)
class Wheel(Body):
    """A disc or a hoop. Two shaded quarters show how a disc turns, even under arrows."""

    def _filled(self, half_size: complex, context: PaintContext) -> list[Shape]:
        shapes = super()._filled(half_size, context)
        if self.shape != "disc" or not np.ptp(self.angle):
            return shapes
        quarter = np.append(0, half_size.real * np.exp(0.5j * np.pi * np.linspace(0, 1, 10)))
        shaded = Lines([quarter, -quarter], Style(fill=context.colour(self.colour, self.look)))
        return [shapes[0], Group([shaded], opacity=_SHADE)]


@dataclass(frozen=True, eq=False)
class Pulley(Wheel):
    """A disc on an axle, which counts as no body of its own when motions are compared."""

    def body_place(self) -> Place | None:
        return None

    def has_ghosts(self, carrier_moves: bool) -> bool:
        return carrier_moves


@dataclass(frozen=True, eq=False)
class Bracket(Mark):
    """A rigid strap from an axle or an anchor to what holds it."""

    at: Place
    foot: complex
    """The way to the strap's other end, as x + iy in metres."""
    has_wall: bool = False
    """Whether that end is on a piece of wall of its own."""

    level = Level.BODIES
    is_apparatus = True
    needs_room_for_wall = True

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.at.moved_by(self.foot))]

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        foot = context.scale * self.foot.conjugate()
        shapes: list[Shape] = [Lines([(0, foot)], Style("rod", width=_STRAP_WIDTH))]
        if self.has_wall:
            shapes.append(stock_shapes.hatching(foot - self._half_wall, foot + self._half_wall))
        return [*shapes, Circle(0, 2.8, Style("rod", "paper", 1.5), hook="pivot")]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        feet = context.path(self.at.moved_by(self.foot))
        yield MovingSegment(context.path(self.at), feet, _STRAP_WIDTH / 2)
        if self.has_wall:
            yield wall_obstacle(feet - self._half_wall, feet + self._half_wall)

    @property
    def _half_wall(self) -> complex:
        return -1j * HALF_WALL * self.foot.conjugate() / abs(self.foot)


@dataclass(frozen=True, eq=False)
class Stretch(Link):
    """A piece of rope between two bodies or pulleys. Its ``length`` changes as the rope runs."""

    deepest_sag: float = math.inf
    """How far it can sag before it lies on a surface, in metres."""
    outwards: float = 0
    """It is 1 or −1 if it bulges to the right or the left when it is upright, clear of a pulley."""

    is_in_flipbook = False

    def _style(self, context: PaintContext) -> Style:
        return replace(super()._style(context), width=_ROPE_WIDTH)

    def _sag(self, context: PaintContext) -> Array:
        # A rope's true sag would soon cross its neighbours, so it is only hinted at.
        lengths = np.abs(context.path(self.end) - context.path(self.start))
        deepest = np.minimum(_DEEPEST_SAG * lengths, context.scale * self.deepest_sag)
        return np.asarray(np.minimum(super()._sag(context), deepest.clip(2)))

    def _lean(self, span: Points) -> Array:
        return span.real - 0.3 * self.outwards * span.imag


@dataclass(frozen=True, eq=False)
class Bend(Mark):
    """The piece of a rope that always lies on a pulley."""

    at: Place
    """The axle."""
    rim: Sequence[complex]
    """The points of the piece from there, as x + iy in metres."""

    level = Level.BODIES
    is_apparatus = True

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        colour = context.link_colour("axis", self.look)
        style = Style(colour, width=_ROPE_WIDTH, dash=self.look.dash(_ROPE_WIDTH))
        return [Lines([[context.scale * point.conjugate() for point in self.rim]], style)]
