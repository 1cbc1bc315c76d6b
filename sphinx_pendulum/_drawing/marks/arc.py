"""The mark that shows the angle of a rod."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.label_shapes import LABEL_GAP, beside, body_at, half_text_size
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._scene import arrow_shapes, stock_shapes
from sphinx_pendulum._scene.obstacles import MovingSegment
from sphinx_pendulum._scene.shapes import Lines, Shape, Style
from sphinx_pendulum._text.phrases import Phrase, Words

_RADIUS_SHARE = 0.36
"""The radius of an arc, as a share of the length of its rod."""
_SMALLEST_RADIUS = 16
_LARGEST_RADIUS = 48
_MARGIN = 28 + 24j
_TOLERANCE = 0.6
"""How far keyframes may put the centre from its true place, in units of the picture."""


@dataclass(frozen=True, eq=False)
class Arc(Mark):
    """A named arc from a dashed vertical to a rod."""

    at: Place
    """The centre, which is the pivot of the rod."""
    angle: Number = 0
    """The rod's angle in radians, from straight down towards +x."""
    rod_length: float = 1
    """The rod's length in metres, which sets the radius."""
    name: Words = r"$\theta$"
    colour: str = "bob1"

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        sine = np.sin(self.angle)
        # Past the horizontal, the arc reaches sideways by its whole radius.
        sideways = np.sign(sine) * np.where(np.cos(self.angle) < 0, 1, abs(sine))
        return [camera.project(self.at) + _RADIUS_SHARE * self.rod_length * (sideways - 1j)]

    def least_margin(self) -> complex:
        return _MARGIN

    def paint(self, context: PaintContext) -> list[Shape]:
        radius = self._radius(context)
        # It begins at the edge of a bob, which may have its name inside.
        body = body_at(self.at, context)
        top = min(body.least_reach, radius) if body else 0
        vertical = Lines([(1j * top, 1j * (radius + LABEL_GAP))], Style("axis", dash=(3, 3)))
        clockwise = -context.per_sample(self.angle)
        style = Style(self._colour(context), width=1.4)
        arc = arrow_shapes.angle_arc(context.times, clockwise, radius, style, 0.5, start=1j)
        return [
            stock_shapes.follow(context.times, context.path(self.at), [vertical, arc], _TOLERANCE)
        ]

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        angle = context.per_sample(self.angle)
        down = 1j
        along_rod = down * np.exp(-1j * angle)
        bisector = np.exp(1j * np.angle(along_rod + down))
        text = context.say.of(Phrase.authored(self.look.label) if self.look.label else self.name)
        half = half_text_size(text, context)
        centre = context.path(self.at)
        radius = self._radius(context)
        in_arc = [beside(radius * bisector, bisector, half, gap) for gap in (1, 10, 20)]

        # Where the arc is too narrow for its name, that glides to the far side of the vertical.
        # It stands high there, to leave room for the symbol of a force along the rod.
        clearance = half.real + 6
        opening = np.abs(along_rod - down) * (radius + half.imag)
        wideness = np.clip((opening - 2 * clearance) / 10, 0, 1)
        depth = max(radius - 2 * half.imag, 0.6 * radius)
        beyond_vertical = 1j * depth + np.where(along_rod.real < 0, clearance, -clearance)
        gliding = beyond_vertical + wideness * (in_arc[0] - beyond_vertical)
        # If it never gets wide, the name stays on one side and gives way to the rod.
        rod_x = (radius + half.imag) * along_rod.real / along_rod.imag.clip(0.7)
        sides = [np.minimum(rod_x, 0) - clearance, np.maximum(rod_x, 0) + clearance]
        if along_rod[0].real < 0:
            sides.reverse()
        at_sides = [x + 1j * radius for x in sides]
        offsets = [gliding, *in_arc, *at_sides] if wideness.max() > 0.5 else [*at_sides, *in_arc]
        offsets.append((radius - half.imag - 6) * bisector)
        paths = [centre + offset for offset in offsets]
        return [LabelRequest(text, paths, self._colour(context))]

    def obstacles(self, context: PaintContext) -> Iterable[MovingSegment]:
        centre = context.path(self.at)
        foot = centre + 1j * (self._radius(context) + LABEL_GAP)
        return [MovingSegment(centre, foot, 0.5, "faint")]

    def rules_out_ghosts(self) -> bool:
        return True

    def _colour(self, context: PaintContext) -> str:
        return self.look.colour or context.colour(self.colour)

    def _radius(self, context: PaintContext) -> float:
        """Returns the radius in units of the picture."""
        radius = _RADIUS_SHARE * self.rod_length * context.scale
        return min(max(radius, _SMALLEST_RADIUS), _LARGEST_RADIUS)
