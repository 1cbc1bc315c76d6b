"""The mark for fixed straight lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Lines, Shape, Style


@dataclass(frozen=True, eq=False)
class Guide(Mark):
    """Fixed straight lines that are plain, dashed, or hatched as walls."""

    lines: Sequence[tuple[Place, Place]]
    """The start and the end of each line."""
    kind: Literal["line", "dashed", "wall"] = "line"
    """A wall is solid on the right of the way from its start to its end."""

    level = Level.PATHS

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self._ends())]

    def paint(self, context: PaintContext) -> list[Shape]:
        lines = context.locate(self._ends()).reshape(-1, 2)
        if self.kind == "wall":
            dash = self.look.dash(stock_shapes.WALL_WIDTH)
            # A wall that is seen end-on has no side to hatch.
            seen = [(start, end) for start, end in lines if start != end]
            return [stock_shapes.hatching(*ends, self.look.colour, dash) for ends in seen]
        dash = self.look.dash(1, (4, 3) if self.kind == "dashed" else ())
        return [Lines(list(lines), Style(self.look.colour or "axis", width=0.9, dash=dash))]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        for start, end in self.lines:
            starts = context.path(start)
            ends = context.path(end)
            if self.kind == "wall":
                yield wall_obstacle(starts, ends)
            else:
                yield MovingSegment(
                    starts, ends, kind="faint" if self.kind == "dashed" else "solid"
                )

    def _ends(self) -> Place:
        """Returns the start and the end of each line in turn, as the points of one place."""
        return Place(np.stack([end.xyz for line in self.lines for end in line], axis=1))


def wall_obstacle(starts: Points, ends: Points) -> MovingSegment:
    """Returns the strip that a wall covers with its hatching, in units of the picture."""
    half_depth = stock_shapes.HATCH_DEPTH / 2
    inwards = half_depth * 1j * np.exp(1j * np.angle(ends - starts))
    return MovingSegment(starts + inwards, ends + inwards, half_depth + 1)
