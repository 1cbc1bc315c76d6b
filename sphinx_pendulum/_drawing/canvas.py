"""All that it takes to turn one layer's marks into shapes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.marks import Anchor, Bob, Number, Place, place_of
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import PIXEL_ERROR
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._text.catalog import Translators

_RIM = 3.2


@dataclass(frozen=True, eq=False)
class Canvas:
    """A layer in its panel."""

    layer: Layer
    framing: Framing
    zoom: float
    """Pixels per unit, at the largest size at which the panel is shown."""
    say: Translators
    is_shared: bool
    """Whether other runs lie in the same panel."""
    covers: int = 0
    """How many later layers would hide this one for much of the run."""

    @property
    def times(self) -> Array:
        return self.layer.times

    @property
    def error(self) -> float:
        """How far keyframes may put a mass from its true place, in units of the picture."""
        return PIXEL_ERROR / self.zoom

    @property
    def scale(self) -> float:
        return self.framing.frame.scale

    @property
    def corner(self) -> complex:
        """The far corner of the picture."""
        return complex(self.framing.width, self.framing.height)

    @property
    def rim(self) -> float:
        """How much larger its masses and lines are drawn, to show from under later layers."""
        return _RIM * self.covers

    def each(self, number: Number) -> Array:
        """One value for each sample."""
        return np.broadcast_to(number, self.times.shape)

    def place(self, point: Bob | Anchor | Place) -> Points:
        """In units of the picture, at each sample."""
        at = self.framing.frame(self.framing.flat(place_of(point)))
        return np.broadcast_to(at, self.times.shape)

    def nearness(self, point: Bob | Anchor) -> Array:
        camera = self.framing.camera
        return self.each(1.0 if camera.is_flat else camera.nearness(point.at))

    def colour(self, own: str) -> str:
        """Of a mass. A run of a comparison has one colour for all."""
        return (self.layer.style and self.layer.style.stroke) or own

    def link_colour(self, own: str) -> str:
        """Links take the run's colour only where they must be told from another run's."""
        return self.colour(own) if self.is_shared or self.layer.is_companion else own
