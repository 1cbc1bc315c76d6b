"""The mark for the path that a moving place leaves behind."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.shapes import Shape, Style
from sphinx_pendulum._scene.tangles import is_tangled


@dataclass(frozen=True, eq=False)
class TrailOwner(Mark):
    """A mark that gives its colour to the trail of its place."""

    at: Place

    def usual_colour(self) -> str:
        """Returns the colour that it has unless an author or a comparison gives it another."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Trail(Mark):
    """The path of a place so far, in the colour of the body that is there.

    A lone trail that stays and gets tangled is coloured by time instead, since nothing else tells
    its strands apart. It has no extent, since it follows a mark that has one.
    """

    at: Place
    fade: float = math.inf
    """How many seconds a point of the path stays visible."""
    known_as: tuple[str, ...] = field(default=("trail",), kw_only=True)

    level = Level.TRAILS

    def paint(self, context: PaintContext) -> list[Shape]:
        if len(context.times) == 1:
            return []
        path = context.path(self.at)
        owner = self._owner(context.layer)
        look = replace(self.look, colour=self.look.colour or (owner.look.colour if owner else ""))
        colour = context.colour(owner.usual_colour() if owner else "bob1", look)
        is_alone = not context.layer.style and len(context.layer.marks_of(Trail)) == 1
        stays = self.fade >= context.times[-1]
        is_larger_than_a_dot = max(np.ptp(path.real), np.ptp(path.imag)) >= 10
        if is_alone and not look.colour and stays and is_larger_than_a_dot and is_tangled(path):
            colour = "time"
        style = replace(context.layer.style or Style(), stroke=colour)
        if look.line:
            style = replace(style, dash=look.dash(1), still_dash=())
        return [stock_shapes.trail(context.times, path, self.fade, style, context.rim)]

    def _owner(self, layer: Layer) -> TrailOwner | None:
        """Returns the body at the trail's place, or else one that moves just as that does."""
        bodies: Sequence[TrailOwner] = layer.marks_of(TrailOwner)
        attached = [body for body in bodies if body.at is self.at]
        alike = (body for body in bodies if np.array_equal(body.at.xyz, self.at.xyz))
        return attached[0] if attached else next(alike, None)
