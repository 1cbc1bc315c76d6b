"""The mark for a torque or a rotation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.label_shapes import beside, body_at, half_text_size
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._scene.arrow_shapes import CURVED_ARROW_TIP, curved_arrow
from sphinx_pendulum._scene.obstacles import MovingSegment
from sphinx_pendulum._scene.shapes import Group, Shape, Style
from sphinx_pendulum._scene.tracks import fit_track
from sphinx_pendulum._tex.plain import plain_text
from sphinx_pendulum._text.phrases import Phrase

# These lengths are in units of the picture.
_WIDTH = 2
_SMALLEST_RADIUS = 22
_SPACING = 11
"""The distance from a body, and from another curved arrow around the same place."""
_LONGEST = 130
_MARGIN = 46 + 46j

_FLATTEST = 0.45
"""The least ratio of the axes of the ellipse, so that a circle seen edge-on shows its sense."""
_WIDEST_SWEEP = np.radians(250)
_LABEL_SHARES = (0.3, 0.1, 0.5, 0.7, 0.9, -0.15)
"""Where the label may stand, the best first, as shares of the way from the tip to the tail."""
_COLOUR_OF_LETTER = {"ω": "velocity", "Ω": "velocity", "α": "acceleration"}


@dataclass(frozen=True, eq=False)
class Turn(Mark):
    """A curved arrow around a place. Its length is in proportion to its value."""

    at: Place
    value: Number = 1
    """The amount. A positive one turns anticlockwise, as seen from the tip of the axis."""
    axis: Array | None = None
    """The direction of the axis, indexed by coordinate and sample. None stands for +z."""
    symbol: str = ""
    """The text beside it, unless its ``look`` has a label."""
    largest: float = 0
    """The amount that gets the longest arrow. It is found from ``value`` if it is left at 0."""
    colour: str = ""
    """Its colour, if its symbol is not to decide that."""

    carrier_tolerance = 2

    def __post_init__(self) -> None:
        # A copy for one instant keeps this field, and so the scale of the whole run.
        if not self.largest:
            object.__setattr__(self, "largest", float(np.abs(self.value).max()) or 1.0)

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.at)]

    def least_margin(self) -> complex:
        return _MARGIN

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        times = context.times
        style = Style(self._colour, width=_WIDTH, dash=self.look.dash(_WIDTH))
        arrow = curved_arrow(times, self._sweeps(context), self._radius(context), style)
        angle, flattening = self._ellipse(context)
        return [
            Group(
                [arrow],
                angle=fit_track(times, np.degrees(angle), 2),
                scale_y=fit_track(times, flattening, 0.03),
            )
        ]

    def labels(self, context: PaintContext) -> Iterator[LabelRequest]:
        words = self.look.label or self.symbol
        if not words:
            return
        text = context.say.of(Phrase.authored(words))
        half = half_text_size(text, context)
        centre = context.path(self.at)
        paths = []
        for share in _LABEL_SHARES:
            on_circle = self._on_arrow(share, context)
            outwards = np.exp(1j * np.angle(on_circle - centre))
            paths.append(beside(on_circle, outwards, half, 6))
        is_visible = np.abs(self._sweeps(context)) * self._radius(context) > 1.5
        yield LabelRequest(text, paths, self._colour, is_shown=is_visible, named_points=centre)

    def obstacles(self, context: PaintContext) -> Iterator[MovingSegment]:
        corners = [self._on_arrow(share, context) for share in np.linspace(0, 1, 7)]
        for start, end in pairwise(corners):
            yield MovingSegment(start, end, 3, "arrow")

    def rules_out_ghosts(self) -> bool:
        return True

    @property
    def _colour(self) -> str:
        """Its colour, which is that of a force unless its symbol tells of a motion."""
        letter = plain_text(self.look.label or self.symbol)[:1]
        return self.look.colour or self.colour or _COLOUR_OF_LETTER.get(letter, "force")

    def _sweeps(self, context: PaintContext) -> Array:
        """Returns the signed angle that the arrow spans at each sample, in radians."""
        widest = min(_WIDEST_SWEEP, _LONGEST / self._radius(context))
        sweeps = context.per_sample(widest * self.value / self.largest)
        if self.axis is None:
            return sweeps
        return np.where(self.axis.any(axis=0), sweeps, 0)

    def _radius(self, context: PaintContext) -> float:
        """Returns the radius, which clears a body and any earlier curved arrow at this place."""
        body = body_at(self.at, context)
        radius = max(body.least_reach + _SPACING if body else 0, _SMALLEST_RADIUS)
        path = context.path(self.at)
        for other in context.layer.marks_of(Turn):
            if other is self:
                break
            if np.abs(context.path(other.at) - path).max() < 1:
                radius += _SPACING
        return radius

    def _ellipse(self, context: PaintContext) -> tuple[Array, Array]:
        """Returns how the circle is seen: turned clockwise by an angle, after flattening in y.

        The flattening is negative where the axis points away from the reader.
        """
        axis = np.array([[0.0], [0], [1]]) if self.axis is None else self.axis
        right, up, towards_eye = (
            context.camera.axes @ axis / (np.linalg.norm(axis, axis=0) + 1e-300)
        )
        is_tilted = np.hypot(right, up) > 1e-6
        # The short diameter lies along the axis.
        angle = np.unwrap(np.where(is_tilted, np.arctan2(right, up), 0))
        flattening = np.where(towards_eye < -1e-9, -1, 1) * np.abs(towards_eye).clip(_FLATTEST)
        return context.per_sample(angle), context.per_sample(flattening)

    def _on_arrow(self, share: float, context: PaintContext) -> Points:
        """Returns where the point at that share of the way from the tip is seen, at each sample."""
        sweeps = self._sweeps(context)
        unmirrored = CURVED_ARROW_TIP - share * np.abs(sweeps)
        angle = np.where(sweeps < 0, np.pi - unmirrored, unmirrored)
        tilt, flattening = self._ellipse(context)
        flattened = np.cos(angle) - 1j * flattening * np.sin(angle)
        offsets = self._radius(context) * flattened * np.exp(1j * tilt)
        return np.asarray(context.path(self.at) + offsets)
