"""What lets a reader measure a picture: the keys of its arrows, its scale bars and its ruler.

In each function ``layers`` are the runs in the panel, without their companions, and ``context`` is
that of the first. ``shrink`` is the factor by which this form of the panel scales the picture.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import ArrowQuantity
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._scene.legend import Key, scale_key
from sphinx_pendulum._scene.motion_panel import Strip
from sphinx_pendulum._scene.shapes import Lines, Shape, Style, Text

if TYPE_CHECKING:
    from sphinx_pendulum._scene.axes import Axis

_RULER_HEIGHT = 20
_LEAST_TICK_SPACING = 40


def legend_keys(layers: Sequence[Layer], context: PaintContext, shrink: float) -> list[Key]:
    """Returns the keys of the marks, then the scale bars for arrows and for lengths."""
    drawing = context.layer.drawing
    keys = []
    for mark in context.layer.marks:
        keys += [key for key in mark.legend_keys(context) if key not in keys]
    if drawing.has_scale and len(context.times) > 1:
        keys += _arrow_scale_bars(layers, context, shrink)
    if drawing.has_scale and context.camera.is_flat and not _ruler_reach(layers):
        keys.append(scale_key(shrink * context.scale, drawing.length_unit))
    return keys


def ruler(layers: Sequence[Layer], context: PaintContext, shrink: float) -> Strip:
    """Returns the ruler for x that stands under the picture, or an empty strip."""
    reach = _ruler_reach(layers)
    if not reach:
        return Strip([], 0)

    def point_at(x: float) -> complex:
        return complex(shrink * context.framing.viewport(x).real, -3)

    axis = ruler_axis(reach, shrink * context.scale)
    left = point_at(axis.low)
    right = point_at(axis.high)
    ticks = [(point_at(value), text) for value, text in axis.ticks]
    tick_lines = [(point, point + 4j) for point, _ in ticks]
    shapes: list[Shape] = [
        Lines([(left, right), *tick_lines], Style("axis")),
        *(Text(point + 19j, text, "middle") for point, text in ticks),
        Text(max(left.real - 22, 38) + 16j, axis.title, "end"),
    ]
    return Strip(shapes, _RULER_HEIGHT)


def ruler_axis(reach: float, scale: float) -> Axis:
    """Returns the axis of a ruler that reaches that far, at ``scale`` units for each metre."""
    from sphinx_pendulum._scene.axes import Scale

    most_ticks = max(int(2 * reach * scale / _LEAST_TICK_SPACING), 3)
    return Scale("$x$ (m)", "tight", noise=0, unit="m").axis(
        [np.array([-reach, reach])], most_ticks
    )


def _ruler_reach(layers: Sequence[Layer]) -> float:
    """Returns how far the ruler reaches in metres, or 0 unless all the layers want one."""
    return min(layer.drawing.ruler_reach for layer in layers)


def _arrow_scale_bars(layers: Sequence[Layer], context: PaintContext, shrink: float) -> list[Key]:
    """Returns a bar for each kind of arrow whose amounts the reader could not tell otherwise.

    A bare number would say nothing, and forces can be measured against a weight.
    """
    by_kind: dict[Hashable, list[ArrowQuantity]] = {}
    for layer in layers:
        for quantity in layer.arrow_quantities:
            if quantity.unit and np.any(quantity.size):
                by_kind.setdefault(quantity.kind, []).append(quantity)
    keys = []
    for quantities in by_kind.values():
        if any(quantity.is_steady for quantity in quantities):
            continue
        first = quantities[0]
        scale = first.scale if all(other.scale == first.scale for other in quantities) else 1
        length = shrink * context.scale * scale * context.framing.arrow_scale(first.unit)
        keys.append(scale_key(length, first.unit, first.colour))
    return keys
