"""The mark for the common centre of mass of a figure's parts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.marks.trail import TrailOwner
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style

_RADIUS = 4.5


@dataclass(frozen=True, eq=False)
class CentreOfMass(TrailOwner):
    """A ring with two opposite quarters filled."""

    def usual_colour(self) -> str:
        return "rod"

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.at)]

    def paint(self, context: PaintContext) -> list[Shape]:
        colour = context.link_colour(self.usual_colour(), self.look)
        radius = _RADIUS * context.framing.text_scale**0.7
        quarter = np.append(0, radius * np.exp(0.5j * np.pi * np.linspace(0, 1, 6)))
        ring = Circle(0, radius, Style(colour, "paper", 1.1))
        return [
            Group([ring, Lines([quarter, -quarter], Style(fill=colour))], hook="centre-of-mass")
        ]

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        path = context.path(self.at)
        return [MovingSegment(path, path, _RADIUS + 1)]

    def has_ghosts(self, carrier_moves: bool) -> bool:
        return carrier_moves
