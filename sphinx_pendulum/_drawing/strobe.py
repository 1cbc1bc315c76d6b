"""Paints what a run leaves behind: the copies of a strobe, and a dot for each fixed step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._drawing.flipbook import flipbook, is_flipbook
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.marks.arms import Arms
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.marks.turn import Turn
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._scene import stills, stock_shapes
from sphinx_pendulum._scene.appearing import STEP_RADIUS, appearing, dots_over_time
from sphinx_pendulum._scene.shapes import Circle, Flipbook, Group, Shape, Style

_CLEAR_OPACITY = 0.8
"""The opacity of the copies of bodies and arrows."""
_FAINT_OPACITY = 0.5
"""That of copies which cross each other: of links, arms and curves, and of all in a lane."""
_MOST_DOTTED_BODIES = 12
"""With more bodies than this, only those that leave a trail get a dot at each step."""


def left_behind(context: PaintContext, level: Level) -> list[Shape]:
    """Returns the dots of the steps and the copies of the strobe that lie on one level."""
    shapes = _step_dots(context) if level is Level.BODIES else []
    if level is _level_of_copies(context.layer):
        shapes += _strobe_copies(context)
    return shapes


def _level_of_copies(layer: Layer) -> Level:
    """Returns the level at whose back a strobe's copies lie, so that they cover no moving body."""
    has_plates = any(mark.level is Level.PLATES for mark in layer.marks)
    return Level.PLATES if has_plates else Level.BODIES


def _strobe_copies(context: PaintContext) -> list[Shape]:
    """Returns a still copy of all that moves for each of the layer's strobe times."""
    layer = context.layer
    if not layer.strobe_times:
        return []
    faint: list[Shape] = []
    clear: list[Shape] = []
    has_flipbook = is_flipbook(layer)
    if has_flipbook:
        faint.append(flipbook(context))
    for mark in sorted(layer.marks, key=lambda mark: mark.level.value):
        if has_flipbook and mark.is_in_flipbook:
            continue
        # Along a lane, the copies of a spring would all lie on each other.
        if isinstance(mark, Link) and layer.drawing.is_lane:
            continue
        is_line = isinstance(mark, Link | Curve | Arms)
        if is_line or mark.is_apparatus or mark.arrow_quantities() or isinstance(mark, Turn):
            shapes = faint if is_line or layer.drawing.is_lane else clear
            shapes += _moving_shapes(_painted(mark, context))
    moving = [
        Group(shapes, opacity=opacity)
        for shapes, opacity in ((faint, _FAINT_OPACITY), (clear, _CLEAR_OPACITY))
        if shapes
    ]
    duration = float(context.times[-1])
    return [
        appearing(stills.frozen(moving, time, duration), time, duration, hook="strobe")
        for time in layer.strobe_times
    ]


def _step_dots(context: PaintContext) -> list[Shape]:
    """Returns a dot where each moving body is at each of the layer's step times."""
    layer = context.layer
    if not layer.step_times:
        return []
    places = layer.body_places
    if len(places) > _MOST_DOTTED_BODIES:
        places = [trail.at for trail in layer.marks_of(Trail)]
    style = Style(fill=context.colour("rod"))
    dots: list[tuple[float, Shape]] = []
    for place in places:
        points = np.interp(layer.step_times, context.times, context.path(place))
        if np.abs(points - points[0]).max() > STEP_RADIUS:
            circles = (Circle(point, STEP_RADIUS, style) for point in points.tolist())
            dots += zip(layer.step_times, circles, strict=True)
    return dots_over_time(dots, float(context.times[-1]), hook="steps")


def _painted(mark: Mark, context: PaintContext) -> list[Shape]:
    """Returns the mark's shapes in their place in the picture."""
    shapes = mark.paint(context)
    carrier = mark.carrier(context)
    if carrier is None:
        return shapes
    return [stock_shapes.follow(context.times, context.path(carrier), shapes, context.tolerance)]


def _moving_shapes(shapes: Sequence[Shape]) -> Iterator[Shape]:
    """Yields the shapes without the parts that stand still, which need no copies."""
    for shape in shapes:
        if isinstance(shape, Flipbook):
            yield shape
        elif isinstance(shape, Group):
            if any(track is not shape.opacity for track in shape.tracks):
                yield shape
            elif children := list(_moving_shapes(shape.children)):
                yield replace(shape, children=children)
