"""Paints what ``show: axes`` and ``show: grid`` add to a picture that is drawn to scale.

Values are in the figure's unit of length, as the camera projects them, with y up.
"""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

import numpy as np

from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.scale_keys import ruler_axis
from sphinx_pendulum._scene.layout import Box
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style, Text
from sphinx_pendulum._scene.ticks import Ticks, ticks_between
from sphinx_pendulum._units.readable import ShownUnit, readable_unit

# These lengths are in units of the picture.
_MARGIN = 40
"""The margin that a picture needs for the labels of the ticks."""
_WIDE_MARGIN = 48
_LEAST_SPACING = 36
_LEAST_SPACING_IN_Y = 14
_TICK_LENGTH = 3
_OVERHANG = 14
"""How far the lines reach beyond what the picture must hold."""
_HEAD = np.array([0, -8 + 3j, -8 - 3j])
"""The corners of the head of an axis that points along x."""


def with_room_for_ticks(
    framing: Framing, box: Box, drawing: Drawing, aids: Collection[str]
) -> Framing:
    """Returns the framing of a plane in that box, with margins that hold the ticks' labels."""
    # The text of a wide picture is enlarged where a phone shrinks the picture.
    margin = _WIDE_MARGIN if box.is_wide else _MARGIN
    framing = replace(framing, margin=max(framing.margin, margin))
    # More room makes the picture smaller, which may change the ticks.
    for _ in range(3):
        sized = framing.in_box(box)
        plane = _Plane.of(sized, drawing)
        reach = sized.text_scale * max(plane.overhanging_widths(), default=0)
        if reach <= sized.viewport(plane.crossing(aids)).real:
            break
        side_room = min(_OVERHANG + reach + 2 - framing.margin, box.width / 5)
        framing = replace(framing, side_room=max(framing.side_room, side_room))
    return sized


def coordinate_shapes(context: PaintContext, aids: Collection[str]) -> list[Shape]:
    """Returns the grid and the axes of a plane, as far as ``aids`` names them.

    The axes cross at the origin, or else in the lower left corner. Without axes, the ticks stand
    along those edges of the grid.
    """
    plane = _Plane.of(context.framing, context.layer.drawing)
    low = plane.low
    high = plane.high
    x_ticks, y_ticks = plane.ticks()
    crossing = plane.crossing(aids)

    shapes: list[Shape] = []
    if "grid" in aids:
        lines = [(complex(x, low.imag), complex(x, high.imag)) for x in plane.places(x_ticks)]
        lines += [(complex(low.real, y), complex(high.real, y)) for y in plane.places(y_ticks)]
        strokes = list(context.framing.viewport(np.array(lines)))
        shapes.append(Group([Lines(strokes, Style("grid"))], hook="grid"))
    axes = plane.axes(crossing, has_heads="axes" in aids)
    axes += plane.tick_shapes(crossing, x_ticks, y_ticks)
    return [*shapes, Group(axes, hook="axes")]


def lane_grid(context: PaintContext) -> list[Shape]:
    """Returns a line across a lane above each tick of its ruler."""
    framing = context.framing
    axis = ruler_axis(context.layer.drawing.ruler_reach, context.scale)
    tops = [framing.viewport(value).real for value, _ in axis.ticks]
    strokes = [(top, top + 1j * framing.height) for top in tops]
    return [Group([Lines(strokes, Style("grid"))], hook="grid")]


@dataclass(frozen=True)
class _Plane:
    """The rectangle of the plane that the axes span."""

    framing: Framing
    drawing: Drawing
    low: complex
    high: complex

    @staticmethod
    def of(framing: Framing, drawing: Drawing) -> _Plane:
        """Returns the chosen region, or else a little more than what the picture must hold."""
        low, high = framing.bounds
        if framing.region:
            return _Plane(framing, drawing, low, high)
        overhang = (1 + 1j) * _OVERHANG / framing.viewport.scale
        low -= overhang
        if drawing.floor is not None:
            low = complex(low.real, max(low.imag, drawing.floor))
        return _Plane(framing, drawing, low, high + overhang)

    def crossing(self, aids: Collection[str]) -> complex:
        """Returns the point through which the lines with the ticks run."""
        if "axes" not in aids or self.framing.region:
            return self.low
        return complex(
            0 if self.low.real <= 0 <= self.high.real else self.low.real,
            0 if self.low.imag <= 0 <= self.high.imag else self.low.imag,
        )

    @property
    def unit(self) -> ShownUnit:
        """The unit in which the ticks count."""
        ends = (self.low.real, self.low.imag, self.high.real, self.high.imag)
        return readable_unit(max(map(abs, ends)), self.drawing.length_unit)

    def places(self, ticks: Ticks) -> list[float]:
        """Returns the coordinate of each tick, in the figure's unit of length."""
        return [value * self.unit.size for value in ticks.values]

    def ticks(self) -> tuple[Ticks, Ticks]:
        """Returns the ticks of x and of y. They share the finest round step that can be read.

        In a flat picture y may have a finer one, so as to have more ticks than that at 0.
        """
        low = self.low / self.unit.size
        high = self.high / self.unit.size
        units = self.framing.viewport.scale * self.unit.size / self.framing.text_scale
        power = math.floor(math.log10(_LEAST_SPACING_IN_Y / units))
        steps = [Decimal(factor).scaleb(power) for factor in (1, 2, 5, 10, 20, 50, 100)]
        for step in steps:
            x_ticks = ticks_between(low.real, high.real, step)
            widest = max(map(text_width, x_ticks.labels), default=0)
            if float(step) * units >= max(_LEAST_SPACING, widest + 10):
                break
        y_ticks = ticks_between(low.imag, high.imag, step)
        if len(y_ticks.multiples) < 2:
            finest = next(step for step in steps if float(step) * units >= _LEAST_SPACING_IN_Y)
            y_ticks = ticks_between(low.imag, high.imag, finest)
        return x_ticks, y_ticks

    def overhanging_widths(self) -> list[float]:
        """Returns how far the labels of the ticks may reach to the left of the y axis."""
        x_ticks, y_ticks = self.ticks()
        of_x = [text_width(label) / 2 for label in self._labels(x_ticks, 0)[:1]]
        return [*of_x, *(7 + text_width(label) for label in self._labels(y_ticks, 1))]

    def axes(self, crossing: complex, has_heads: bool) -> list[Shape]:
        """Returns the two axes through that point, with their names."""
        viewport = self.framing.viewport
        size = self.framing.text_scale
        beyond = 12 if has_heads else 0
        left = viewport(complex(self.low.real, crossing.imag))
        right = viewport(complex(self.high.real, crossing.imag)) + beyond
        bottom = viewport(complex(crossing.real, self.low.imag))
        top = viewport(complex(crossing.real, self.high.imag)) - 1j * beyond
        shapes: list[Shape] = [Lines([(left, right), (bottom, top)], Style("axis"))]
        if has_heads:
            shapes.append(Lines([right + _HEAD, top - 1j * _HEAD], Style(fill="axis")))
        x_title = self._title(0)
        if not has_heads and right.imag + 37 * size <= self.framing.height:
            shapes.append(self._text(right, 34j, x_title, "end"))
        elif right.real + size * (5 + text_width(x_title)) < self.framing.width:
            shapes.append(self._text(right, 5 - 5j, x_title, "start"))
        else:
            at_edge = complex(self.framing.width - 2, right.imag - 5)
            shapes.append(self._text(at_edge, -4j, x_title, "end"))
        shapes.append(self._text(top, 9 + 3j if has_heads else -6j, self._title(1), "start"))
        return shapes

    def tick_shapes(self, crossing: complex, x_ticks: Ticks, y_ticks: Ticks) -> list[Shape]:
        """Returns the ticks of the axes through that point, and their labels."""
        viewport = self.framing.viewport
        # The labels of x stand clear of a floor's hatching.
        drop = 7j if self.drawing.floor == crossing.imag else 0
        strokes = []
        labels: list[Shape] = []
        for x, label in zip(self.places(x_ticks), self._labels(x_ticks, 0), strict=True):
            point = viewport(complex(x, crossing.imag))
            strokes.append((point - _TICK_LENGTH * 1j, point + _TICK_LENGTH * 1j))
            is_on_y_axis = x == crossing.real and crossing.imag > self.low.imag
            if is_on_y_axis:
                labels.append(self._text(point + drop, -5 + 17j, label, "end"))
            else:
                labels.append(self._text(point + drop, 17j, label, "middle"))
        for y, label in zip(self.places(y_ticks), self._labels(y_ticks, 1), strict=True):
            point = viewport(complex(crossing.real, y))
            strokes.append((point - _TICK_LENGTH, point + _TICK_LENGTH))
            is_on_x_axis = y == crossing.imag and crossing.real > self.low.real
            if not is_on_x_axis:
                labels.append(self._text(point, -6 + 5j, label, "end"))
        return [Lines(strokes, Style("axis")), *labels]

    def _labels(self, ticks: Ticks, side: int) -> list[str]:
        """Returns the labels along one side, where the coordinate may run against the picture."""
        if self.framing.camera.axes[side].sum() > 0:
            return ticks.labels
        negated = range(-ticks.multiples.start, -ticks.multiples.stop, -1)
        return Ticks(negated, ticks.step, "plain").labels

    def _title(self, side: int) -> str:
        """Returns the name and the unit of the coordinate that runs across (0) or up (1)."""
        name = "xyz"[int(np.abs(self.framing.camera.axes[side]).argmax())]
        unit = self.unit.text
        return f"${name}$ ({unit})" if unit else f"${name}$"

    def _text(
        self, at: complex, offset: complex, label: str, anchor: Literal["start", "middle", "end"]
    ) -> Group:
        """Returns a text at an offset from a point. Both keep their size in a narrow panel."""
        text = Text(offset, label, anchor, "axis")
        sized = Group([text], keeps_size=self.framing.text_scale > 1)
        return Group([sized], x=at.real, y=at.imag)
