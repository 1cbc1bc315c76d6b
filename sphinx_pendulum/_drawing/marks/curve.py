"""The mark for a line in space that is given by a function, and may move."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing import flexible_lines
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Shape, Style
from sphinx_pendulum._scene.stock_shapes import OUTLINE_WIDTH, Fill, area
from sphinx_pendulum._scene.thinning import needed_in_all_forms

_MOST_PIECES = 1536
"""The most straight pieces of which a curve is painted."""
_PIECES_FOR_EXTENT = 240
_PIECES_FOR_LABELS = 24
_TIMES_FOR_EXTENT = 400


@dataclass(frozen=True, eq=False)
class Curve(Mark):
    """A line in space, such as a rail, a hoop or a wave."""

    points: Callable[[Array, Array], Place]
    """Takes shares of the way along it, from 0 to 1, and times. Returns each point at each time."""
    moves: bool = False
    fill: Fill = "none"
    """What is inside it, if it is closed."""

    level = Level.PATHS

    def since(self, start: float) -> Curve:
        return replace(self, points=lambda shares, times: self.points(shares, start + times))

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self._coarse_points(layer.times)]

    def rules_out_perspective(self) -> bool:
        # Without perspective, a turning hoop stays one shape that is stretched and turned.
        return self.moves

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self._coarse_points(layer.times))]

    def paint(self, context: PaintContext) -> list[Shape]:
        sharing = [layer for layer in context.overlaid if self._is_also_in(layer, context.layer)]
        if sharing[0] is not context.layer:
            return []
        probe_times = flexible_lines.probe_times(context) if self.moves else np.zeros(1)
        shares = np.linspace(0, 1, _MOST_PIECES + 1, dtype=np.float64)
        fine_forms = context.locate(self.points(shares, probe_times))
        needed = needed_in_all_forms(fine_forms, flexible_lines.TOLERANCE)
        needed_shares = shares[needed]
        forms = fine_forms[needed]

        def line_at(times: Array) -> Points:
            return context.locate(self.points(needed_shares, times))

        colour = context.link_colour("axis", self.look)
        if len(sharing) > 1:
            colour = self.look.colour or "axis"
        style = Style(colour, width=OUTLINE_WIDTH, dash=self.look.dash(OUTLINE_WIDTH))
        if np.abs(forms - forms[:, :1]).max() < flexible_lines.TOLERANCE:
            return [Group(area(forms[:, 0], style, self.fill), hook="curve")]
        form = flexible_lines.widest_form(forms)
        if not context.layer.body_places:
            # With no body in the picture, the curve is what the reader should watch.
            style = replace(style, stroke=context.colour("bob1", self.look))
        if flexible_lines.can_stretch_to(form, forms):
            return [flexible_lines.stretched_line(line_at, form, style, context.times, self.fill)]
        if context.layer.body_places:
            # A wave is no fixed guide, yet must not take a body's colour.
            style = replace(style, stroke=context.colour("rod", self.look))
        flipbook = flexible_lines.flipbook_line(line_at, style, context, self.fill)
        return [Group([flipbook], hook="curve")]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        times = context.times
        known_times = self._some_of(times)
        corners = context.locate(
            self.points(np.linspace(0, 1, _PIECES_FOR_LABELS + 1), known_times)
        )
        paths = [np.interp(times, known_times, corner) for corner in corners]
        for start, end in pairwise(paths):
            yield MovingSegment(start, end, kind="faint")

    def rules_out_ghosts(self) -> bool:
        return self.moves

    def _is_also_in(self, layer: Layer, own_layer: Layer) -> bool:
        """Returns whether the layer shows this curve, or a fixed one that coincides with it."""
        if layer is own_layer:
            return True
        if self.moves or layer.is_companion:
            return False
        own = self._coarse_points(own_layer.times).xyz
        fixed = (curve for curve in layer.marks_of(Curve) if not curve.moves)
        return any(np.array_equal(curve._coarse_points(layer.times).xyz, own) for curve in fixed)

    def _coarse_points(self, times: Array) -> Place:
        """Returns enough points, at enough of the times, to tell how far the curve reaches."""
        return self.points(np.linspace(0, 1, _PIECES_FOR_EXTENT + 1), self._some_of(times))

    def _some_of(self, times: Array) -> Array:
        """Returns enough of the times to follow its motion roughly."""
        return times[:: len(times) // _TIMES_FOR_EXTENT + 1] if self.moves else times[:1]
