"""The mark for a place that the picture must hold, though nothing is drawn for it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.place import Place


@dataclass(frozen=True, eq=False)
class Spot(Mark):
    """An invisible place, such as the tail of an arrow that starts at no body."""

    at: Place

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.at]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.at)]
