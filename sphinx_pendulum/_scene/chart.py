"""Draws one tier of a plot's panel: its title, its legend, its axes and what lies between them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._scene.axes import Axis
from sphinx_pendulum._scene.clipping import clamped, wrap_angles
from sphinx_pendulum._scene.event_marks import WORDS_HEIGHT, event_lines, event_words
from sphinx_pendulum._scene.function_lines import across_axes
from sphinx_pendulum._scene.legend import Key, legend
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, paragraph, text_width
from sphinx_pendulum._scene.plot_area import PlotArea
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.series_shapes import (
    MARKER_RADIUS,
    names_of_dots,
    series_shape,
    strobe_and_step_dots,
    widen_hidden_lines,
)
from sphinx_pendulum._scene.shapes import Lines, Shape, Style, Text

_TICK_LENGTH = 4
_LEAST_HEIGHT_UNDER_WORDS = 90


class Chart:
    """A title and a legend, and under them the area between two axes."""

    def __init__(self, plot: Plot, x: Axis, y: Axis, corner: complex, size: complex) -> None:
        """``corner`` has the left edge of the area and the top of the tier.

        ``size`` has the width of the panel and the height of the tier.
        """
        self.plot = plot
        field = plot.field(x, y) if plot.field else ()
        self.field_arrows = [series for series in field if not series.dots]
        self.field_marks = [series for series in field if series.dots]

        self.panel_width = size.real
        _, last_x_label = x.ticks[-1]
        right = self.panel_width - max(10, text_width(last_x_label) / 2 + 2)
        self.y_title = paragraph(Text(complex(4, corner.imag + 15), y.title), self.panel_width - 8)
        self.legend, top = self._place_legend(self.y_title[-1])
        bottom = max(corner.imag + size.imag - 6, top + 0.55 * size.imag)
        self.area = PlotArea(x, y, corner.real, right, top, bottom)

    @property
    def x_title(self) -> list[Text]:
        """The lines of the title under the x axis."""
        middle = (self.area.left + self.area.right) / 2
        title = Text(complex(middle, self.area.bottom + 37), self.area.x.title, "middle")
        return list(paragraph(title, 2 * min(middle, self.panel_width - middle)))

    def make_room_for_words(self) -> None:
        """Lowers the top of the area for the words of events. A low area keeps its height."""
        top = self.area.top + WORDS_HEIGHT
        bottom = max(self.area.bottom, top + min(self.area.height, _LEAST_HEIGHT_UNDER_WORDS))
        self.area = replace(self.area, top=top, bottom=bottom)

    def shrink_to(self, size: complex) -> None:
        """Makes the area that small. It keeps its top and its middle, and its title follows."""
        area = self.area
        indent = (area.width - size.real) / 2
        self.area = replace(
            area, left=area.left + indent, right=area.right - indent, bottom=area.top + size.imag
        )
        if not self.legend and len(self.y_title) == 1:
            (title,) = self.y_title
            spare = self.panel_width - 8 - text_width(title.label)
            self.y_title = [replace(title, at=title.at + min(indent, spare))]

    def draw(self, full_turn: float | None, duration: float, with_x_labels: bool) -> list[Shape]:
        """Returns the shapes of the tier. If ``full_turn`` is given, x is an angle that wraps."""
        area = self.area
        data = [*self.plot.measured, *self.plot.series]
        if full_turn is not None:
            data = [wrap_angles(series, full_turn) for series in data]
        dots = strobe_and_step_dots(area, data, duration)
        is_cut = bool(self.plot.x.limits or self.plot.y.limits)
        data = [*across_axes(data, area.x, area.y)]
        backdrop = [*across_axes(self.plot.backdrop, area.x, area.y), *self.field_arrows]
        if is_cut:
            data = [self._clamped(series) for series in data]
            backdrop = [self._clamped(series) for series in backdrop]
        has_grid = self.plot.has_grid and self.plot.shape != "map" and not self.field_arrows

        shapes: list[Shape] = []
        if backdrop:
            shapes.append(area.clipped([series_shape(area, series) for series in backdrop]))
        shapes += self._axes(has_grid, with_x_labels)
        shapes += self._regions(full_turn, duration)
        shapes += self._events()
        shapes += self.y_title
        shapes += self.legend
        lines = widen_hidden_lines(
            [series_shape(area, series) for series in data + self.field_marks]
        )
        if is_cut:
            # A line along a chosen end shows whole, and so does a dot at an end that is free.
            margin_x = 1 if self.plot.x.limits else MARKER_RADIUS + 1
            margin_y = 1 if self.plot.y.limits else MARKER_RADIUS + 1
            lines = [area.clipped(lines, complex(margin_x, margin_y))]
        return [*shapes, *lines, *dots, *names_of_dots(area, data, self.panel_width)]

    def _regions(self, full_turn: float | None, duration: float) -> list[Shape]:
        """Returns the filled regions that move, cut off at the edges of the area."""
        regions = self.plot.regions
        if not regions:
            return []
        # Most plots have none, and the command should not load the code for them.
        from sphinx_pendulum._scene.moving_regions import RegionPainter

        is_alone = len(regions) == 1
        painters = (
            RegionPainter(each, self.area, full_turn, duration, is_alone) for each in regions
        )
        return [self.area.clipped([painter.shapes() for painter in painters])]

    def _events(self) -> list[Shape]:
        """Returns the marks of the events that lie within the area, with their words."""
        area = self.area
        placed = [
            (float(area.points(event.x, area.y.low).real), event)
            for event in self.plot.events
            if area.x.holds(np.array(event.x))
        ]
        shapes = event_lines(placed, area.top, area.bottom, area.width)
        if self.plot.has_legend:
            shapes += event_words(placed, area.top, area.left, self.panel_width - 2)
        return shapes

    def _clamped(self, series: Series) -> Series:
        """Returns the series with nothing of it far outside the area, where it is cut off."""
        area = self.area
        beyond = 4 * MARKER_RADIUS
        return clamped(series, area.x, area.y, complex(beyond / area.width, beyond / area.height))

    def _keys(self) -> list[Key]:
        """Returns the entries of the legend."""
        plot = self.plot
        if not plot.has_legend:
            return [Key(None, plot.remark)] if plot.remark else []
        first_listed = (*plot.backdrop, *self.field_arrows, *plot.series)
        last_listed = (*plot.measured, *self.field_marks)
        keys = [series.key for series in first_listed if series.label]
        keys += [
            Key(Style(region.colour), region.label, is_dot=True)
            for region in plot.regions
            if region.label
        ]
        keys += plot.keys
        keys += [series.key for series in last_listed if series.label]
        if plot.remark:
            keys.append(Key(None, plot.remark))
        return keys

    def _place_legend(self, title: Text) -> tuple[list[Shape], float]:
        """Returns the legend, and the top of the area under it.

        It follows that last line of the title if it fits there, and otherwise goes under it.
        """
        keys = self._keys()
        top = title.at.imag + 11
        indent = text_width(title.label) + 20
        shapes, height = legend(
            keys, title.at + complex(indent, -15), self.panel_width - indent - 8
        )
        if height <= LINE_HEIGHT and indent <= self.panel_width - 60:
            return shapes, top
        shapes, height = legend(keys, title.at + 4j, self.panel_width - 8)
        return shapes, top + height

    def _axes(self, with_grid: bool, with_x_labels: bool) -> list[Shape]:
        """Returns the grid, the two axes with their ticks, and the labels of the ticks."""
        area = self.area
        corner = complex(area.left, area.bottom)
        up = -1j * area.height
        across = area.width
        grid = []
        ticks = []
        x_labels = []
        y_labels = []
        for value, label in area.x.ticks:
            point = complex(area.points(value, area.y.low))
            grid.append((point, point + up))
            ticks.append((point, point + _TICK_LENGTH * 1j))
            x_labels.append(Text(point + 19j, label, "middle"))
        for value, label in area.y.ticks:
            point = complex(area.points(area.x.low, value))
            grid.append((point, point + across))
            ticks.append((point, point - _TICK_LENGTH))
            y_labels.append(Text(point - 7 + 5j, label, "end"))

        shapes: list[Shape] = [
            Lines(grid if with_grid else [], Style("grid")),
            Lines([(corner + up, corner, corner + across), *ticks], Style("axis")),
            *y_labels,
        ]
        if with_x_labels:
            shapes += x_labels + self.x_title
        return shapes
