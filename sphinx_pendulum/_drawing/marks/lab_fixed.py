"""The marks for what keeps its place or its direction in the lab, in a frame that moves.

They need a picture that sees the x–y plane face on. There the lab moves as a rigid sheet, so a
shape is painted as the lab sees it, and one group carries and turns it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.frame_motion import FrameMotion
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Level, Mark
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.marks.guide import wall_obstacle
from sphinx_pendulum._drawing.marks.points import Anchor
from sphinx_pendulum._drawing.marks.polygon import Polygon
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.obstacles import MovingBody, MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Shape
from sphinx_pendulum._scene.tracks import fit_track

_POINTS_FOR_EXTENT = 120
_TIMES_FOR_EXTENT = 600
_LONGEST_HATCHING = 6000
"""A longer floor has its strokes further apart, so that the figure stays small."""


@dataclass(frozen=True, eq=False)
class SeenFromFrame(Mark):
    """A mark of the lab, which is carried and turned as a whole."""

    mark: Mark
    lab: Layer
    """The layer that the mark belongs to, as the lab sees it."""
    frame: FrameMotion

    needs_room_for_wall = True

    @property
    def level(self) -> Level:  # type: ignore[override]
        """That of the mark."""
        return self.mark.level

    @property
    def is_apparatus(self) -> bool:  # type: ignore[override]
        """Whether the mark is a part of the moving system."""
        return self.mark.is_apparatus

    def extent(self, layer: Layer, camera: Camera) -> Iterator[Points]:
        for points in self.mark.extent(self.lab, camera):
            if points.ndim > 1 and points.shape[-1] == 1:
                stride = len(points) // _POINTS_FOR_EXTENT + 1
                some_points = np.vstack([points[::stride], points[-1:]])
                some_times = np.linspace(0, self.frame.times[-1], _TIMES_FOR_EXTENT)
                yield self.frame.at_times(some_times).place(Place.in_plane(some_points)).xy
            else:
                yield self.frame.place(Place.in_plane(points)).xy

    def least_margin(self) -> complex:
        return self.mark.least_margin()

    def paint(self, context: PaintContext) -> list[Shape]:
        in_lab = self._in_lab(context)
        shapes = self.mark.paint(in_lab)
        if not shapes:
            return []
        if carrier := self.mark.carrier(in_lab):
            path = in_lab.path(carrier)
            shapes = [stock_shapes.follow(context.times, path, shapes, context.tolerance / 2)]
        return [_moving_as_lab(shapes, self.frame, context)]

    def labels(self, context: PaintContext) -> Iterator[LabelRequest]:
        for request in self.mark.labels(self._in_lab(context)):
            named = request.named_points
            yield replace(
                request,
                paths=[self._moved(path, context) for path in request.paths],
                named_points=None if named is None else self._moved(named, context),
            )

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        for obstacle in self.mark.obstacles(self._in_lab(context)):
            if isinstance(obstacle, MovingSegment):
                starts = self._moved(obstacle.starts, context)
                yield replace(obstacle, starts=starts, ends=self._moved(obstacle.ends, context))
            elif isinstance(obstacle, MovingBody):
                centres = self._moved(obstacle.centres, context)
                yield replace(obstacle, centres=centres, angle=obstacle.angle - self.frame.angle)

    def rules_out_ghosts(self) -> bool:
        return True

    def _in_lab(self, context: PaintContext) -> PaintContext:
        # Overlaid runs have frames of their own, and so share nothing.
        in_lab = replace(context, layer=self.lab, panel_layers=())
        is_area = isinstance(self.mark, Curve | Polygon) and self.mark.fill == "solid"
        # An area in one run's colour would lie under all the others too.
        return replace(in_lab, is_shared=False) if is_area else in_lab

    def _moved(self, points: Points, context: PaintContext) -> Points:
        """Returns where the frame sees points of the lab's picture."""
        zero = context.framing.viewport(0j)
        from_origin = points - context.path(Place(self.frame.origin))
        return np.asarray(zero + from_origin * np.exp(1j * self.frame.angle))


@dataclass(frozen=True, eq=False)
class AnchorWall(Anchor):
    """The piece of wall that holds an anchor, without the anchor's ring."""

    is_apparatus = False

    def paint(self, context: PaintContext) -> list[Shape]:
        return super().paint(context)[:-1]


@dataclass(frozen=True, eq=False)
class MovingFloor(Mark):
    """The lab's endless floor, which passes through the picture."""

    foot: Place
    """A point of the floor that the picture must hold, in the lab's coordinates."""
    frame: FrameMotion

    level = Level.PATHS
    needs_room_for_wall = True

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.frame.place(self.foot))]

    def paint(self, context: PaintContext) -> list[Shape]:
        left, right = self._ends(context)
        y = float(context.locate(self.foot)[0].imag)
        dash = self.look.dash(stock_shapes.WALL_WIDTH)
        stretch = max((right - left) / _LONGEST_HATCHING, 1)
        floor = stock_shapes.hatching(
            complex(left, y), complex(right, y), self.look.colour, dash, sparseness=stretch
        )
        moving = _moving_as_lab([floor], self.frame, context)
        return [Group([moving], clip=context.far_corner, hook="floor")]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        foot = context.path(self.frame.place(self.foot))
        along = abs(context.far_corner) * np.exp(1j * self.frame.angle)
        return [replace(wall_obstacle(foot - along, foot + along), kind="floor")]

    def rules_out_ghosts(self) -> bool:
        return True

    def _ends(self, context: PaintContext) -> tuple[float, float]:
        """Returns the least and the greatest x of the lab's picture that ever comes into view."""
        corner = context.far_corner
        corners = np.array([[0], [corner.real], [corner], [1j * corner.imag]])
        from_origin = (corners - context.framing.viewport(0j)) * np.exp(-1j * self.frame.angle)
        in_lab = context.path(Place(self.frame.origin)) + from_origin
        return float(in_lab.real.min()), float(in_lab.real.max())


def _moving_as_lab(shapes: Sequence[Shape], frame: FrameMotion, context: PaintContext) -> Group:
    """Returns shapes of the lab's picture, moving as the frame sees them."""
    times = context.times
    zero = complex(context.framing.viewport(0j))
    origin = context.path(Place(frame.origin))
    if not frame.rate:
        return stock_shapes.follow(times, zero - origin, shapes, context.tolerance / 2)
    lever = abs(context.far_corner) + abs(zero)
    angle = fit_track(times, np.degrees(frame.angle), np.degrees(context.tolerance / lever))
    from_origin = stock_shapes.follow(times, -origin, shapes, context.tolerance / 2)
    return Group([from_origin], x=zero.real, y=zero.imag, angle=angle)
