"""All that a mark needs to know to paint itself: its layer, its panel and the language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._scene.layout import PIXEL_ERROR, ROUGH_PIXEL_ERROR
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators

_Found = TypeVar("_Found")

OUTLINE_GAP = 2.5
"""How far the outline of a measured body lies outside the body, in units of the picture."""
_RIM_FOR_EACH_COVER = 3.2
"""How much larger a layer is drawn for each later one that hides it, in units of the picture."""


@dataclass(frozen=True, eq=False)
class PaintContext:
    """A layer in its panel. Lengths are in units of the picture, with y down."""

    layer: Layer
    framing: Framing
    zoom: float
    """The pixels for each unit, at the largest size at which the panel is shown."""
    speed: float
    """The seconds of the run that pass in one second on the screen."""
    say: Translators
    """Puts words into each of the figure's languages."""
    is_shared: bool
    """Whether other runs lie in the same panel."""
    covers: int = 0
    """How many later layers would hide this one for much of the run."""
    panel_layers: Sequence[Layer] = ()
    """All the layers that lie over each other in the panel, from the back. A lane has none."""

    @property
    def overlaid(self) -> Sequence[Layer]:
        """The layers that share their supports with this one, which is among them."""
        return self.panel_layers if self.layer in self.panel_layers else [self.layer]

    @property
    def times(self) -> Array:
        """The time of each sample."""
        return self.layer.times

    @property
    def camera(self) -> Camera:
        """The camera of the panel."""
        return self.framing.camera

    @property
    def tolerance(self) -> float:
        """How far keyframes may put a mass from its true place."""
        return PIXEL_ERROR / self.zoom

    @property
    def rough_tolerance(self) -> float:
        """How far the rough form of those keyframes may put it."""
        return ROUGH_PIXEL_ERROR / self.zoom

    @property
    def scale(self) -> float:
        """The length of one metre."""
        return self.framing.viewport.scale

    @property
    def far_corner(self) -> complex:
        """The lower right corner of the picture."""
        return complex(self.framing.width, self.framing.height)

    @property
    def rim(self) -> float:
        """How much larger masses and lines are drawn, to show from under later layers."""
        return _RIM_FOR_EACH_COVER * self.covers

    @property
    def outline_style(self) -> Style:
        """The style of the outlines that show a measured motion."""
        return self.layer.style or Style()

    def per_sample(self, number: Number) -> Array:
        """Returns one value for each sample, even of a constant."""
        return np.broadcast_to(number, self.times.shape)

    def locate(self, place: Place) -> Points:
        """Returns where a place lies in the picture, indexed as its coordinates are."""
        return np.asarray(self.framing.viewport(self.camera.project(place)))

    def path(self, place: Place) -> Points:
        """Returns where a place lies in the picture at each sample, even if it is fixed."""
        return np.broadcast_to(self.locate(place), self.times.shape)

    def magnification(self, place: Place) -> Array:
        """Returns how much perspective enlarges things at that place, at each sample."""
        return self.per_sample(1.0 if self.camera.is_flat else self.camera.magnification(place))

    def colour(self, own: str, look: Look | None = None) -> str:
        """Returns the colour of a mass: the author's, or else its layer's, or else its own.

        Where layers must be told apart, their colour comes before the author's.
        """
        style = self.layer.style
        of_layer = style.stroke if style else None
        chosen = look.colour if look else ""
        if self.is_shared or self.layer.is_companion:
            return of_layer or chosen or own
        return chosen or of_layer or own

    def link_colour(self, own: str, look: Look | None = None) -> str:
        """Returns the colour of a line: the layer's, only if it must be told from another's."""
        if self.is_shared or self.layer.is_companion:
            return self.colour(own, look)
        return (look.colour if look else "") or own


def once_per_context(find: Callable[[PaintContext], _Found]) -> Callable[[PaintContext], _Found]:
    """Returns the function, with each answer kept for as long as its context exists."""
    answers: WeakKeyDictionary[PaintContext, _Found] = WeakKeyDictionary()

    @wraps(find)
    def remembering(context: PaintContext) -> _Found:
        if context not in answers:
            answers[context] = find(context)
        return answers[context]

    return remembering
