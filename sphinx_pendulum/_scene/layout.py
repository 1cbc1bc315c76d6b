"""The sizes and places of a figure's panels, in the units of their pictures.

Panels share a sheet, which a column of text shows at a little over a pixel for each unit. A wide
motion takes the whole width, with its plots under it; any other has its plots beside it. Where
there is no room for the sheet, the panels stand one under the other.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sphinx_pendulum._scene.shapes import FONT_SIZE, Scene

_GAP = 12
NARROW = 340
"""The usual width of a panel. Its text is still 12 px high on a screen 360 px wide."""
SHEET = 2 * NARROW + _GAP
NARROW_ZOOM = 1.25
"""Pixels per unit at the largest size at which the narrow form of a wider one is shown."""
STACKED_BELOW_PIXELS = 574
"""In less room the sheet's text would be under 12 px high."""
FOOTER = 24
"""The strip under a motion that holds the progress line."""
PIXEL_ERROR = 0.44
"""What keyframes may spend of the promised half pixel. Sampling takes the rest."""

_HEIGHT = 480
"""With the bar, a sheet of this height takes less than 560 px in a column of 740 px."""
_WIDE_BELOW, _WIDE_OVER_ONE_CURVE = 0.5, 0.62
"""The height of a motion over its width. A lone time plot gains much from the full width."""
_COLUMN_PIXELS, _LONE_PIXELS = 772, 480
_THIRD = (SHEET - 2 * _GAP) // 3
_SMALL_SQUARE = 256
_LONE_SQUARE, _LONE_CURVE_HEIGHT = (480, 420), 300
_NARROWEST, _LEAST_TEXT_PIXELS = 260, 12

PlotShape = Literal["wide", "square", "tall", "map"]
_BEST_HEIGHTS: dict[PlotShape, float] = {"wide": 250, "square": 310, "tall": 340, "map": 374}
_LEAST_HEIGHTS: dict[PlotShape, float] = {"wide": 170, "square": 200, "tall": 234, "map": 234}


@dataclass(frozen=True)
class Box:
    """The room for the picture of a motion, which takes the height that its content needs."""

    width: float = NARROW
    lowest: float = 170
    highest: float = 316
    zoom: float = 1
    """Pixels per unit at the largest size at which it is shown."""

    @property
    def is_wide(self) -> bool:
        return self.width > NARROW


@dataclass(frozen=True)
class Layout:
    """Chooses the sizes of one set of panels."""

    motions: int
    aspect: float
    """The height of what moves in a panel, over its width."""
    plots: Sequence[PlotShape]
    has_bars: bool
    pixel_width: float | None
    """Of the figure, if its author chose one."""
    stack_width: float | None
    """Of panels that are always stacked."""

    @property
    def box(self) -> Box:
        pixels, is_alone = self.pixel_width or 0, self.motions == 1 and not self.plots
        is_wide = self.aspect < (_WIDE_OVER_ONE_CURVE if self.plots == ["wide"] else _WIDE_BELOW)
        if width := self.stack_width:
            return Box(width, 0 if is_wide else 170, zoom=max(pixels, NARROW) / width)
        zoom = max(pixels, _COLUMN_PIXELS) / SHEET
        if self.motions > 1:
            in_threes = self.motions not in (2, 4) and not (is_wide or self.has_bars)
            width = _THIRD if in_threes else NARROW
            return Box(width, 0 if is_wide else 170, 260 if in_threes else 316, zoom)
        if is_wide:
            return Box(SHEET, 150, 252, zoom) if self.plots else Box(SHEET, 0, 340, zoom)
        if is_alone:
            return Box(zoom=(pixels or _LONE_PIXELS) / NARROW)
        if self.plots == ["map"]:
            return Box(NARROW, 350 - 90 * self.has_bars, 350, zoom)
        highest = 400 if len(self.plots) % 2 == 0 else 332
        return Box(NARROW, 216, min(highest, 306 if self.has_bars else 400), zoom)

    def plot_sizes(self, motion: Scene) -> list[tuple[float, float]]:
        """The width and height of each plot. None is larger than the motion."""
        if width := self.stack_width:
            return [(width, round(_BEST_HEIGHTS[shape] * width / NARROW)) for shape in self.plots]
        widths, room = list[float](), motion.height
        if motion.width == SHEET:
            room = _HEIGHT - _GAP - motion.height
        elif self.motions == 1:
            widths = [NARROW] * (2 - len(self.plots) % 2)
            room = (_HEIGHT - _GAP) / 2 if len(widths) == 2 else room
        else:
            # A plot fills the gap in the last row of motions.
            widths = [NARROW] * (motion.width == NARROW and self.motions % 2)
            room = _HEIGHT
        for first in range(len(widths), len(self.plots), 2):
            widths += _row_widths(self.plots[first : first + 2])
        area, sizes = self.motions * motion.width * motion.height, list[tuple[float, float]]()
        least = max((_LEAST_HEIGHTS[shape] for shape in self.plots), default=0)
        for shape, width in zip(self.plots, widths, strict=False):
            height = min(_BEST_HEIGHTS[shape], room, area / max(widths))
            is_in_a_row = motion.width == SHEET and width < SHEET
            sizes.append(
                (width, round(max(height, least if is_in_a_row else _LEAST_HEIGHTS[shape])))
            )
        return sizes

    @property
    def zoom_without_motion(self) -> float:
        if self.stack_width:
            return self.box.zoom
        return max(self.pixel_width or 0, _COLUMN_PIXELS) / SHEET

    def sizes_without_motion(self) -> list[tuple[float, float]]:
        """Of the plots, where they are the whole figure."""
        if width := self.stack_width:
            return [(width, round(_BEST_HEIGHTS[shape] * width / NARROW)) for shape in self.plots]
        if len(self.plots) == 1:
            return [_LONE_SQUARE if self.plots[0] == "square" else (SHEET, _LONE_CURVE_HEIGHT)]
        if self.plots == ["wide", "wide"]:
            return [(SHEET, (_HEIGHT - _GAP - FOOTER) // 2)] * 2
        sizes: list[tuple[float, float]] = []
        for first in range(0, len(self.plots), 2):
            row = self.plots[first : first + 2]
            best = _BEST_HEIGHTS if len(self.plots) == 2 or "square" in row else _LEAST_HEIGHTS
            widths = [NARROW, NARROW] if row[1:] else _row_widths(row)
            sizes += [
                (width, min(max(best[shape] for shape in row), 280 if self.plots[2:] else 340))
                for width in widths
            ]
        return sizes


def stack_width(room: float | None) -> float | None:
    """For a figure that has ``room`` pixels. None where the sheet fits, or may fit."""
    if not room or room >= STACKED_BELOW_PIXELS:
        return None
    return min(max(round(room * FONT_SIZE / _LEAST_TEXT_PIXELS), _NARROWEST), NARROW)


def _row_widths(shapes: Sequence[PlotShape]) -> list[float]:
    if len(shapes) == 1:
        return [SHEET if shapes[0] in ("wide", "tall") else NARROW]
    if shapes.count("square") != 1:
        return [NARROW, NARROW]
    rest = SHEET - _GAP - _SMALL_SQUARE
    return [_SMALL_SQUARE if shape == "square" else rest for shape in shapes]


def place(panels: Sequence[Scene], narrow: bool = False) -> tuple[list[complex], complex]:
    """The top left corner of each panel, and the size of all. Rows are centred."""
    columns = [[panel] for panel in panels]
    has_even_plots = len(panels) > 2 and len(panels) % 2 and panels[1].is_plot
    if has_even_plots and panels[0].width <= NARROW and not panels[0].is_plot:
        columns[1:3] = [list(panels[1:3])]
    rows: list[list[list[Scene]]] = []
    for column in columns:
        if narrow or not rows or _width([*rows[-1], column]) > SHEET:
            rows.append([])
        rows[-1].append(column)
    corners, top, width = [], 0.0, max(map(_width, rows))
    for row in rows:
        left, height = (width - _width(row)) / 2, max(map(_height, row))
        for column in row:
            y = top + (height - _height(column)) / 2
            for panel in column:
                corners.append(complex(left, y))
                y += panel.height + _GAP
            left += column[0].width + _GAP
        top += height + _GAP
    return corners, complex(width, top - _GAP)


def _width(row: Sequence[Sequence[Scene]]) -> float:
    return sum(column[0].width + _GAP for column in row) - _GAP


def _height(column: Sequence[Scene]) -> float:
    return sum(panel.height + _GAP for panel in column) - _GAP
