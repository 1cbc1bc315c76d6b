"""Chooses the sizes and places of a figure's panels, in the units of their pictures.

Panels share a *sheet*, which a column of text shows at a little over a pixel for each unit. A wide
motion takes the whole width, with its plots under it; any other has its plots beside it. Where
there is no room for the sheet, the panels are *stacked*: they stand one under the other.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sphinx_pendulum._scene.shapes import FONT_SIZE, Scene

_GAP = 12
"""The space between two panels."""
NARROW = 340
"""The usual width of a panel. Its text is still 12 px high on a screen 360 px wide."""
HALF_NARROW = (NARROW - _GAP) // 2
"""The width of each of two free-body diagrams that share the room of one panel."""
SHEET = 2 * NARROW + _GAP
"""The width of the sheet."""
NARROW_ZOOM = 1.25
"""The most pixels per unit at which the narrow form of a wider panel is shown."""
STACKED_BELOW_PIXELS = 574
"""In less room than this, the sheet's text would be under 12 px high."""
FOOTER = 24
"""The height of the strip under a motion that holds the progress line."""
PIXEL_ERROR = 0.44
"""How many pixels keyframes may be off. Sampling takes the rest of the promised half pixel."""
ROUGH_PIXEL_ERROR = 1.94
"""The same for the SMIL copy in a page's large figure, for which two pixels are promised."""

_SHEET_HEIGHT = 480
"""With the player's bar, a sheet this high takes less than 560 px in a column of 740 px."""
_WIDE_ASPECT = 0.5
"""A motion whose height is less than this share of its width takes the whole sheet."""
_WIDE_ASPECT_OVER_ONE_CURVE = 0.62
"""The same for a motion with a single plot over time, which gains much from the full width."""
_WIDE_ASPECT_BESIDE_SQUARE = 0.36
"""The same for a motion that would else stand beside a free-body diagram or one square plot."""
_TALL_ASPECT = 0.8
"""A motion that is higher than this share of its width gets more height above its diagrams."""
_COLUMN_PIXELS = 772
"""The widest that a sheet is shown, unless the author chooses a width."""
_LONE_MOTION_PIXELS = 480
"""The same for a narrow motion that has no plots."""
_LEAST_TEXT_PIXELS = 12
_NARROWEST_STACK = 260
_THIRD_OF_SHEET = (SHEET - 2 * _GAP) // 3
_SMALL_SQUARE_WIDTH = 256
"""The width of a square plot that shares its row with a plot of another shape."""
_LONE_SQUARE_SIZE = (480, 420)
"""The size of a square plot that is the whole figure."""
_LONE_CURVE_SIZE = (SHEET, 300)
"""The size of any other plot that is the whole figure."""

PlotShape = Literal["wide", "square", "tall", "map"]
"""What a plot shows: curves over time, a path in a plane, two tiers of curves, or a grid."""
_BEST_HEIGHTS: dict[PlotShape, float] = {"wide": 250, "square": 310, "tall": 340, "map": 374}
_LEAST_HEIGHTS: dict[PlotShape, float] = {"wide": 170, "square": 200, "tall": 234, "map": 234}

Size = tuple[float, float]
"""A width and a height."""
_Column = Sequence[Scene]
"""Panels that stand above each other within one row."""


@dataclass(frozen=True)
class Box:
    """The room for the picture of a motion, which takes the height that its content needs."""

    width: float = NARROW
    lowest: float = 170
    """The least height of the picture."""
    highest: float = 316
    """The greatest height of the picture."""
    zoom: float = 1
    """The pixels per unit at the largest size at which it is shown."""

    @property
    def is_wide(self) -> bool:
        """Whether it is too wide for a phone, and so needs a narrow form too."""
        return self.width > NARROW


@dataclass(frozen=True)
class Layout:
    """Chooses the sizes of one set of panels."""

    motions: int
    """The number of panels that show a motion."""
    aspect: float
    """The height of what moves in a panel, over its width."""
    plots: Sequence[PlotShape]
    has_bars: bool
    """Whether the motions have energy bars."""
    pixel_width: float | None
    """The width of the figure, if its author chose one."""
    stack_width: float | None
    """The width of each panel, if the panels are always stacked."""
    free_bodies: int = 0
    """The number of free-body diagrams, which follow the motions."""
    are_slim: bool = False
    """Whether there are two of those, and they need only the width of one."""
    free_body_height: float = 0
    """The height of their pictures."""
    has_stills: bool = False
    """Whether the motions and the diagrams come again for each of several instants."""

    @property
    def box(self) -> Box:
        """The room for the picture of each motion."""
        is_flat = self.aspect < self._wide_aspect
        lowest = 0 if is_flat else 170
        if self.stack_width:
            return Box(self.stack_width, lowest, zoom=self.zoom)
        if self.free_bodies and (self.motions == 1 or self.has_stills):
            return self._box_with_free_bodies()
        if self.motions > 1:
            if self.motions in (2, 4) or is_flat or self.has_bars:
                return Box(NARROW, lowest, highest=316, zoom=self.zoom)
            return Box(_THIRD_OF_SHEET, lowest, highest=260, zoom=self.zoom)
        if is_flat and self.plots:
            return Box(SHEET, lowest=150, highest=252, zoom=self.zoom)
        if is_flat:
            return Box(SHEET, lowest=0, highest=340, zoom=self.zoom)
        if not self.plots:
            return Box(zoom=(self.pixel_width or _LONE_MOTION_PIXELS) / NARROW)
        return self._box_beside_plots()

    @property
    def _wide_aspect(self) -> float:
        """The aspect below which a motion counts as flat."""
        if list(self.plots) == ["wide"]:
            return _WIDE_ASPECT_OVER_ONE_CURVE
        if list(self.plots) == ["square"] and self.motions == 1:
            return _WIDE_ASPECT_BESIDE_SQUARE
        return _WIDE_ASPECT

    @property
    def zoom(self) -> float:
        """The pixels per unit at the largest size at which the sheet or the stack is shown."""
        chosen_pixels = self.pixel_width or 0
        if self.stack_width:
            return max(chosen_pixels, NARROW) / self.stack_width
        return max(chosen_pixels, _COLUMN_PIXELS) / SHEET

    def free_body_box(self, motion: Scene) -> Box:
        """Returns the room for each free-body diagram. One beside the motion is no lower."""
        is_alone = self.motions == 1 or self.has_stills
        is_beside = is_alone and motion.width == NARROW and not self.stack_width
        # With several stills, a diagram has a footer for its time too.
        height = motion.height - FOOTER if self.has_stills else motion.height
        width = HALF_NARROW if self.are_slim and is_beside else min(motion.width, NARROW)
        return Box(width, lowest=height if is_beside else 0, zoom=self.zoom)

    def plot_sizes(self, motion: Scene) -> list[Size]:
        """Returns the size of each plot, given a drawn motion. No plot outweighs the motions."""
        if not self.plots:
            return []
        if self.stack_width:
            return self._stacked_sizes(self.stack_width)
        widths, room = self._room_beside(motion)
        for first in range(len(widths), len(self.plots), 2):
            widths += _row_widths(self.plots[first : first + 2])
        area_of_motions = self.motions * motion.width * motion.height
        highest = min(room, area_of_motions / max(widths))
        sizes: list[Size] = []
        for shape, width in zip(self.plots, widths, strict=True):
            least_height = _LEAST_HEIGHTS[shape]
            if motion.width == SHEET and width < SHEET:
                # Plots in a row under the motion are equally high.
                least_height = max(_LEAST_HEIGHTS[other] for other in self.plots)
            height = max(min(_BEST_HEIGHTS[shape], highest), least_height)
            sizes.append((width, round(height)))
        return sizes

    def sizes_without_motion(self) -> list[Size]:
        """Returns the size of each plot, where the plots are the whole figure."""
        if self.stack_width:
            return self._stacked_sizes(self.stack_width)
        if len(self.plots) == 1:
            return [_LONE_SQUARE_SIZE if self.plots[0] == "square" else _LONE_CURVE_SIZE]
        if list(self.plots) == ["wide", "wide"]:
            size = (SHEET, (_SHEET_HEIGHT - _GAP - FOOTER) // 2)
            return [size, size]
        has_one_row = len(self.plots) == 2
        highest = 340 if has_one_row else 280
        sizes: list[Size] = []
        for first in range(0, len(self.plots), 2):
            row = self.plots[first : first + 2]
            heights = _BEST_HEIGHTS if has_one_row or "square" in row else _LEAST_HEIGHTS
            height = min(max(heights[shape] for shape in row), highest)
            widths = [NARROW, NARROW] if len(row) == 2 else _row_widths(row)
            sizes += [(width, height) for width in widths]
        return sizes

    def _box_with_free_bodies(self) -> Box:
        """Returns the room for a motion that has diagrams beside it, or else a row below it."""
        has_neighbour = self.free_bodies % 2 == 1 or self.are_slim
        is_flat = self.aspect < _WIDE_ASPECT_BESIDE_SQUARE
        if self.has_stills or (has_neighbour and not is_flat):
            lowest = max(self.free_body_height - FOOTER, 170)
            return Box(NARROW, lowest, highest=254 if self.plots else 356, zoom=self.zoom)
        highest = 300 if self.aspect < _TALL_ASPECT else 400
        return Box(SHEET, lowest=0, highest=highest, zoom=self.zoom)

    def _box_beside_plots(self) -> Box:
        """Returns the room for a single motion that has one plot beside it, or a column of two."""
        if list(self.plots) == ["map"]:
            return Box(NARROW, lowest=260 if self.has_bars else 350, highest=350, zoom=self.zoom)
        if self.has_bars:
            highest = 306
        elif len(self.plots) % 2 == 0:
            highest = 400
        else:
            highest = 332
        return Box(NARROW, lowest=216, highest=highest, zoom=self.zoom)

    def _room_beside(self, motion: Scene) -> tuple[list[float], float]:
        """Returns the widths of the plots that stand beside a motion, and how high any plot may be.

        The other plots go under the motions, two to a row.
        """
        if self.free_bodies:
            diagrams = self.free_bodies * (self.free_body_box(motion).width + _GAP)
            filled = (self.motions * (motion.width + _GAP) + diagrams) % (SHEET + _GAP)
            return [NARROW] if filled == NARROW + _GAP else [], _SHEET_HEIGHT
        if motion.width == SHEET:
            return [], _SHEET_HEIGHT - _GAP - motion.height
        if self.motions == 1 and len(self.plots) % 2 == 0:
            return [NARROW, NARROW], (_SHEET_HEIGHT - _GAP) / 2
        if self.motions == 1:
            return [NARROW], motion.height
        has_gap_in_last_row = motion.width == NARROW and self.motions % 2 == 1
        if has_gap_in_last_row:
            return [NARROW], _SHEET_HEIGHT
        return [], _SHEET_HEIGHT

    def _stacked_sizes(self, width: float) -> list[Size]:
        """Returns the size of each plot in a stack of that width."""
        return [(width, round(_BEST_HEIGHTS[shape] * width / NARROW)) for shape in self.plots]


def stack_width(room: float | None) -> float | None:
    """Returns the width of stacked panels in ``room`` pixels, or None if the sheet may fit."""
    if not room or room >= STACKED_BELOW_PIXELS:
        return None
    widest_readable = round(room * FONT_SIZE / _LEAST_TEXT_PIXELS)
    return min(max(widest_readable, _NARROWEST_STACK), NARROW)


def place(panels: Sequence[Scene], narrow: bool = False) -> tuple[list[complex], complex]:
    """Returns the top left corner of each panel as x + iy, and the size of them all.

    The panels fill centred rows on the sheet. With ``narrow``, each has a row of its own.
    """
    rows: list[list[_Column]] = []
    for column in _columns(panels):
        if narrow or not rows or _row_width([*rows[-1], column]) > SHEET:
            rows.append([])
        rows[-1].append(column)

    width = max(_row_width(row) for row in rows)
    corners = []
    row_top = 0.0
    for row in rows:
        row_height = max(_column_height(column) for column in row)
        left = (width - _row_width(row)) / 2
        for column in row:
            top = row_top + (row_height - _column_height(column)) / 2
            for panel in column:
                corners.append(complex(left, top))
                top += panel.height + _GAP
            left += column[0].width + _GAP
        row_top += row_height + _GAP
    return corners, complex(width, row_top - _GAP)


def _columns(panels: Sequence[Scene]) -> list[_Column]:
    """Returns a column for each panel, except that two plots may share one beside the motion."""
    columns: list[_Column] = [[panel] for panel in panels]
    first, *others = panels
    is_narrow_motion = not first.is_plot and first.width <= NARROW
    if is_narrow_motion and others and others[0].is_plot and len(others) % 2 == 0:
        columns[1:3] = [others[:2]]
    return columns


def _row_widths(shapes: Sequence[PlotShape]) -> list[float]:
    """Returns the widths of the one or two plots in a row."""
    if len(shapes) == 1:
        return [SHEET if shapes[0] in ("wide", "tall") else NARROW]
    if shapes.count("square") != 1:
        return [NARROW, NARROW]
    rest_of_row = SHEET - _GAP - _SMALL_SQUARE_WIDTH
    return [_SMALL_SQUARE_WIDTH if shape == "square" else rest_of_row for shape in shapes]


def _row_width(row: Sequence[_Column]) -> float:
    return sum(column[0].width + _GAP for column in row) - _GAP


def _column_height(column: _Column) -> float:
    return sum(panel.height + _GAP for panel in column) - _GAP
