"""Draws a plot at a given size, as a scene whose lines grow in step with the motion.

Lengths are in units of the picture, and points are x + iy with y running down. A plot with a second
one under it has two *tiers*, which share their x axis.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from sphinx_pendulum._scene.arrays import Array, Flags, Points
from sphinx_pendulum._scene.axes import Axis, Scale, merge_scales
from sphinx_pendulum._scene.clipping import clamped
from sphinx_pendulum._scene.coinciding_paths import count_covers
from sphinx_pendulum._scene.event_marks import WORDS_HEIGHT, event_lines, event_words
from sphinx_pendulum._scene.function_lines import across_axes
from sphinx_pendulum._scene.layout import NARROW
from sphinx_pendulum._scene.legend import Key, legend
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, paragraph, text_width
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.records import STEP_RADIUS, dots_over_time
from sphinx_pendulum._scene.shapes import (
    Circle,
    Dots,
    Group,
    Lines,
    Scene,
    Shape,
    Style,
    Text,
    Trace,
)

_MARKER_RADIUS = 4.5
"""The radius of the dot at the tip of a growing line."""
_RING_RADIUS = 2.7
"""The radius of the rings that a strobe leaves on a line."""
_TICK_LENGTH = 4
_X_TICK_SPACING = 44
"""The least distance between two ticks of an x axis."""
_Y_TICK_SPACING = 32
"""The least distance between two ticks of a y axis."""
_X_LABELS_HEIGHT = 36
"""The room under the lowest tier for the labels and the title of the x axis."""
_LEAST_NARROW_HEIGHT = 240
_LEAST_HEIGHT_UNDER_WORDS = 90
_MANY_DOTS = 2000
"""More dots than this are put on a grid, where those that meet are drawn as one."""
_DOT_GRID = 2
"""The number of that grid's lines in a unit."""
_FEW_DOTS = 400
"""A series with no more dots than this is never thinned."""
_THINNING_CELL = 1.1
"""A thinned series keeps one dot in each square of this size, in radii of its dots."""
_WIDENING_PER_COVER = 2.4
"""A line is this much wider for each later line that would hide it."""
_THINNEST_SHARE = 0.25
"""For equal scales, an axis with a chosen range shrinks to no less than this share of its room."""
_FIELD_ARROW = np.array([-6, 6, 2.5 + 2j, 6, 2.5 - 2j])
"""The stroke of a small arrow through the origin, which points along x."""


def plot_panel(
    plot: Plot, width: float, height: float, duration: float, peers: Sequence[Plot] = ()
) -> Scene:
    """Returns the plot drawn at that size, though a long legend makes it higher.

    The axes also hold the plots in ``peers``, which are not drawn. A panel that is too wide for a
    phone gets a narrow form too.
    """
    # Each tier lists the plot that is drawn, and then its peers.
    tiers = [[plot, *peers]]
    if plot.lower:
        tiers.append([upper.lower for upper in tiers[0] if upper.lower])
    charts = _charts(tiers, width, height)
    if plot.equal_lengths:
        charts = [_with_equal_scales(charts[0], plot.equal_lengths, peers, height)]

    full_turn = plot.x.turn if plot.x.kind == "turn" else None
    shapes: list[Shape] = []
    for chart in charts:
        shapes += chart.draw(full_turn, duration, with_x_labels=chart is charts[-1])
    lowest = charts[-1]
    drawn_height = round(lowest.bottom + 23 + LINE_HEIGHT * len(lowest.x_title))

    narrow = None
    if width > NARROW:
        narrow_height = min(max(height, _LEAST_NARROW_HEIGHT), NARROW)
        narrow = plot_panel(plot, NARROW, narrow_height, duration, peers)
    return Scene(
        width, drawn_height, shapes, duration, plot.description, is_plot=True, narrow=narrow
    )


def _charts(
    tiers: Sequence[Sequence[Plot]], width: float, height: float, area: complex = 0
) -> list[_Chart]:
    """Returns a chart for each tier of a panel. ``area`` is the size between the axes, if set."""
    shares = (1,) if len(tiers) == 1 else (0.6, 0.4)
    tier_heights = [share * (height - _X_LABELS_HEIGHT) for share in shares]
    y_axes = [
        _y_axis(tier, area.imag + 30 if area else room)
        for tier, room in zip(tiers, tier_heights, strict=True)
    ]
    y_labels = [label for y_axis in y_axes for _, label in y_axis.ticks]
    left = max([30, *(text_width(label) + 12 for label in y_labels)])
    x_axis = _x_axis(tiers, area.real or width - left - 20)
    _, first_x_label = x_axis.ticks[0]
    left = max(left, text_width(first_x_label) / 2)

    charts = []
    top = 0.0
    for tier, y_axis, room in zip(tiers, y_axes, tier_heights, strict=True):
        charts.append(_Chart(tier[0], x_axis, y_axis, complex(left, top), complex(width, room)))
        # The area stays in its place when a picker shows a run without events.
        if tier[0].has_legend and any(plot.events for plot in tier):
            charts[-1].make_room_for_words()
        top = charts[-1].bottom + 6
    return charts


def _with_equal_scales(
    chart: _Chart, lengths: tuple[float, float], peers: Sequence[Plot], height: float
) -> _Chart:
    """Returns the chart again, with those amounts on its two axes drawn equally long.

    An axis that has too much room gets shorter and, if its range is free, reaches further. The
    chart stays as it is if the author's ranges would leave too thin a strip.
    """
    plot = chart.plot
    room = complex(chart.right - chart.left, chart.bottom - chart.top)
    needed = chart.equal_area(lengths)
    shares = (needed.real / room.real, needed.imag / room.imag)
    for scale, share in zip((plot.x, plot.y), shares, strict=True):
        if scale.limits and share < _THINNEST_SHARE:
            return chart
    area_width = needed.real if plot.x.limits else max(needed.real, min(room.real, room.imag))
    area_height = needed.imag if plot.y.limits else max(needed.imag, room.imag / 2)
    plot = replace(
        plot,
        x=_reaching_further(plot.x, chart.x, area_width / needed.real),
        y=_reaching_further(plot.y, chart.y, area_height / needed.imag),
    )
    area = complex(area_width, area_height)
    (chart,) = _charts([[plot, *peers]], chart.panel_width, height, area)
    # The new ticks may have changed the margins a little.
    chart.shrink_to(chart.equal_area(lengths))
    return chart


def _reaching_further(scale: Scale, axis: Axis, factor: float) -> Scale:
    """Returns a scale for an axis with the same middle, and that many times the range."""
    middle = (axis.low + axis.high) / 2
    reach = factor * (axis.high - axis.low) / 2
    return replace(scale, kind="tight", holds=(middle - reach, middle + reach))


def wrap_angles(series: Series, turn: float = 360) -> Series:
    """Returns the series with its x kept within half a turn of 0.

    A growing line runs to one edge, and jumps to the other. A fixed line is left as it is.
    """
    whole_turns = np.floor(series.x / turn + 0.5)
    wrapped_x = series.x - turn * whole_turns
    if series.times is None:
        return replace(series, x=wrapped_x) if series.dots else series

    # These are the samples on both sides of each crossing of an edge.
    after = np.flatnonzero(np.diff(whole_turns)) + 1
    before = after - 1
    edges = turn / 2 * np.sign(whole_turns[after] - whole_turns[before])
    crossed_x = turn * whole_turns[before] + edges
    shares = (crossed_x - series.x[before]) / (series.x[after] - series.x[before])

    def with_crossings(values: Array) -> Array:
        """Returns the values with two more at each crossing, one for each edge."""
        crossings = values[before] + shares * (values[after] - values[before])
        return np.insert(values, after.repeat(2), crossings.repeat(2))

    return replace(
        series,
        x=np.insert(wrapped_x, after.repeat(2), np.column_stack([edges, -edges]).ravel()),
        y=with_crossings(series.y),
        times=with_crossings(series.times),
        jumps=(after + 2 * np.arange(len(after)) + 1).tolist(),
    )


def _data_of(plots: Sequence[Plot]) -> list[Series]:
    """Returns the series that the axes must hold. A backdrop is cut off instead."""
    return [series for plot in plots for series in (*plot.series, *plot.measured)]


def _y_axis(plots: Sequence[Plot], height: float) -> Axis:
    """Returns a y axis that holds all those plots, for a tier of that height."""
    most_ticks = min(max(int((height - 30) / _Y_TICK_SPACING) + 1, 3), 7)
    scale = merge_scales([plot.y for plot in plots])
    return scale.axis([series.y for series in _data_of(plots)], most_ticks, is_level=False)


def _x_axis(tiers: Sequence[Sequence[Plot]], length: float) -> Axis:
    """Returns an x axis of about that length that holds the plots of all tiers."""
    scale = merge_scales([plot.x for plot in tiers[0]])
    values = [series.x for tier in tiers for series in _data_of(tier)]
    return scale.axis(values, int(length / _X_TICK_SPACING))


class _Chart:
    """One tier of a panel: a title and a legend, and under them the area between two axes.

    ``left``, ``right``, ``top`` and ``bottom`` are the edges of that area.
    """

    def __init__(self, plot: Plot, x: Axis, y: Axis, corner: complex, size: complex) -> None:
        """``corner`` has the left edge of the area and the top of the tier.

        ``size`` has the width of the panel and the height of the tier.
        """
        self.plot = plot
        self.x = x
        self.y = y
        field = plot.field(x, y) if plot.field else ()
        self.field_arrows = [series for series in field if not series.dots]
        self.field_marks = [series for series in field if series.dots]

        self.panel_width = size.real
        self.left = corner.real
        _, last_x_label = x.ticks[-1]
        self.right = self.panel_width - max(10, text_width(last_x_label) / 2 + 2)
        self.y_title = paragraph(Text(complex(4, corner.imag + 15), y.title), self.panel_width - 8)
        self.legend, self.top = self._place_legend(self.y_title[-1])
        self.bottom = max(corner.imag + size.imag - 6, self.top + 0.55 * size.imag)

    @property
    def x_title(self) -> list[Text]:
        """The lines of the title under the x axis."""
        middle = (self.left + self.right) / 2
        title = Text(complex(middle, self.bottom + 37), self.x.title, "middle")
        return list(paragraph(title, 2 * min(middle, self.panel_width - middle)))

    def make_room_for_words(self) -> None:
        """Lowers the top of the area for the words of events. A low area keeps its height."""
        height = self.bottom - self.top
        self.top += WORDS_HEIGHT
        self.bottom = max(self.bottom, self.top + min(height, _LEAST_HEIGHT_UNDER_WORDS))

    def equal_area(self, lengths: tuple[float, float]) -> complex:
        """Returns the largest size of the area at which those amounts are equally long."""
        across = (self.x.high - self.x.low) / lengths[0]
        up = (self.y.high - self.y.low) / lengths[1]
        scale = min((self.right - self.left) / across, (self.bottom - self.top) / up)
        return scale * complex(across, up)

    def shrink_to(self, area: complex) -> None:
        """Makes the area that small. It keeps its top and its middle, and its title follows."""
        indent = (self.right - self.left - area.real) / 2
        self.left += indent
        self.right -= indent
        self.bottom = self.top + area.imag
        if not self.legend and len(self.y_title) == 1:
            (title,) = self.y_title
            spare = self.panel_width - 8 - text_width(title.label)
            self.y_title = [replace(title, at=title.at + min(indent, spare))]

    def draw(self, full_turn: float | None, duration: float, with_x_labels: bool) -> list[Shape]:
        """Returns the shapes of the tier. If ``full_turn`` is given, x is an angle that wraps."""
        data = [*self.plot.measured, *self.plot.series]
        if full_turn is not None:
            data = [wrap_angles(series, full_turn) for series in data]
        dots = self._dots_over_time(data, duration)
        is_cut = bool(self.plot.x.limits or self.plot.y.limits)
        data = [*across_axes(data, self.x, self.y)]
        backdrop = [*across_axes(self.plot.backdrop, self.x, self.y), *self.field_arrows]
        if is_cut:
            data = [self._clamped(series) for series in data]
            backdrop = [self._clamped(series) for series in backdrop]
        has_grid = self.plot.has_grid and self.plot.shape != "map" and not self.field_arrows

        shapes: list[Shape] = []
        if backdrop:
            shapes.append(self._clipped([self._shape(series) for series in backdrop]))
        shapes += self._axes(has_grid, with_x_labels)
        shapes += self._regions(full_turn, duration)
        shapes += self._events()
        shapes += self.y_title
        shapes += self.legend
        lines = _widen_hidden_lines([self._shape(series) for series in data + self.field_marks])
        if is_cut:
            # A line along a chosen end shows whole, and so does a dot at an end that is free.
            margin_x = 1 if self.plot.x.limits else _MARKER_RADIUS + 1
            margin_y = 1 if self.plot.y.limits else _MARKER_RADIUS + 1
            lines = [self._clipped(lines, complex(margin_x, margin_y))]
        return [*shapes, *lines, *dots, *self._names_of_dots(data)]

    def _regions(self, full_turn: float | None, duration: float) -> list[Shape]:
        """Returns the filled regions that move, cut off at the edges of the area."""
        regions = self.plot.regions
        if not regions:
            return []
        # Most plots have none, and the command should not load the code for them.
        from sphinx_pendulum._scene.moving_regions import Area, region_shapes

        area = Area(
            lambda values: self._points(values.real, values.imag),
            complex(self.left, self.top),
            complex(self.right, self.bottom),
            full_turn,
        )
        return [
            self._clipped([region_shapes(each, area, duration, len(regions)) for each in regions])
        ]

    def _events(self) -> list[Shape]:
        """Returns the marks of the events that lie within the area, with their words."""
        placed = [
            (float(self._points(event.x, self.y.low).real), event)
            for event in self.plot.events
            if self.x.holds(np.array(event.x))
        ]
        shapes = event_lines(placed, self.top, self.bottom, self.right - self.left)
        if self.plot.has_legend:
            shapes += event_words(placed, self.top, self.left, self.panel_width - 2)
        return shapes

    def _clamped(self, series: Series) -> Series:
        """Returns the series with nothing of it far outside the area, where it is cut off."""
        beyond = 4 * _MARKER_RADIUS
        return clamped(
            series,
            self.x,
            self.y,
            complex(beyond / (self.right - self.left), beyond / (self.bottom - self.top)),
        )

    def _dots_over_time(self, data: Sequence[Series], duration: float) -> list[Shape]:
        """Returns the rings of a strobe and the dots of the steps that lie within the area."""
        dots: list[tuple[float, Shape]] = []
        for series in data:
            if series.times is None:
                continue
            colour = "rod" if series.style.stroke == "time" else series.style.stroke
            for times, radius, style in (
                (series.step_times, STEP_RADIUS, Style(fill=colour)),
                (series.strobe_times, _RING_RADIUS, Style(colour, "paper", 1.5)),
            ):
                reached = [time for time in times if time <= series.times[-1] * (1 + 1e-9)]
                x = np.interp(reached, series.times, series.x)
                y = np.interp(reached, series.times, series.y)
                is_inside = self.x.holds(x) & self.y.holds(y)
                points = self._points(x, y).tolist()
                for time, point in compress(zip(reached, points, strict=True), is_inside):
                    dots.append((time, Circle(point, radius, style)))
        return dots_over_time(dots, duration, hook="dots")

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

    def _points(self, x: Array | float, y: Array | float) -> Points:
        """Returns where values on the axes lie in the picture."""
        across = self.left + (self.right - self.left) * self.x.share(x)
        down = self.bottom - (self.bottom - self.top) * self.y.share(y)
        return across + 1j * down

    def _axes(self, with_grid: bool, with_x_labels: bool) -> list[Shape]:
        """Returns the grid, the two axes with their ticks, and the labels of the ticks."""
        corner = complex(self.left, self.bottom)
        up = 1j * (self.top - self.bottom)
        across = self.right - self.left
        grid = []
        ticks = []
        x_labels = []
        y_labels = []
        for value, label in self.x.ticks:
            point = complex(self._points(value, self.y.low))
            grid.append((point, point + up))
            ticks.append((point, point + _TICK_LENGTH * 1j))
            x_labels.append(Text(point + 19j, label, "middle"))
        for value, label in self.y.ticks:
            point = complex(self._points(self.x.low, value))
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

    def _clipped(self, shapes: Sequence[Shape], margin: complex = 0) -> Group:
        """Returns the shapes, cut off that far beyond the edges of the area."""
        corner = complex(self.left, self.top) - margin
        size = complex(self.right, self.bottom) + margin - corner
        # A group is clipped from its own origin, so the content moves back by as much.
        content = Group(shapes, x=-corner.real, y=-corner.imag)
        return Group([content], x=corner.real, y=corner.imag, clip=size)

    def _shape(self, series: Series) -> Shape:
        """Returns the shape that shows one series."""
        if series.cells is not None:
            return self._cells(series.cells, series.style)
        points = self._points(series.x, series.y)
        if series.directions is not None:
            return self._arrows(points, series.directions, series.style)
        if series.dots:
            return _dots(points, series)
        if series.times is None:
            return Lines([points], series.style)
        return Trace(series.times, points, series.style, series.jumps, marker=_MARKER_RADIUS)

    def _cells(self, is_filled: Flags, style: Style) -> Group:
        """Returns a grid's filled cells, as a thick line for each stretch of them in a row.

        The lines are in whole cells, which are short to write, and a group scales them.
        """
        rows, columns = np.nonzero(np.diff(is_filled, prepend=False, append=False))
        strokes = (columns + 1j * rows).reshape(-1, 2).tolist()
        row_count, column_count = is_filled.shape
        cell_width = (self.right - self.left) / column_count
        cell_height = (self.bottom - self.top) / row_count
        # The rows overlap a little, or seams would show.
        lines = Lines(strokes, replace(style, width=1.3))
        first_row = self.top + cell_height / 2
        return Group([lines], x=self.left, y=first_row, scale_x=cell_width, scale_y=cell_height)

    def _arrows(self, points: Points, directions: Points, style: Style) -> Lines:
        """Returns an arrow at each point. The directions are in the units of the axes."""
        across = directions.real * (self.right - self.left) / (self.x.high - self.x.low)
        down = directions.imag * (self.top - self.bottom) / (self.y.high - self.y.low)
        headings = np.exp(1j * np.arctan2(down, across))
        strokes = points[:, None] + headings[:, None] * _FIELD_ARROW
        return Lines(list(np.round(strokes, 1)), style)

    def _names_of_dots(self, all_series: Sequence[Series]) -> list[Text]:
        """Returns the names above dots. Of two in one column, only the higher is written."""
        named_points = [
            (complex(point), name, series.style.stroke or "text")
            for series in all_series
            if series.names
            for point, name in zip(self._points(series.x, series.y), series.names, strict=True)
        ]
        texts: list[Text] = []
        for point, name, colour in sorted(named_points, key=lambda named: named[0].imag):
            half_width = text_width(name) / 2
            x = min(max(point.real, self.left + half_width + 2), self.panel_width - half_width)
            is_under_another = any(
                abs(x - text.at.real) < half_width + text_width(text.label) / 2 + 3
                for text in texts
            )
            if not is_under_another:
                texts.append(Text(complex(x, point.imag - 8), name, "middle", colour, halo=True))
        return texts


def _dots(points: Points, series: Series) -> Shape:
    """Returns the dots of a series at those points, without those that would not show."""
    radius = series.dots
    if series.is_thinned and len(points) > _FEW_DOTS:
        cells = np.round(points / (_THINNING_CELL * radius))
        _, first_in_each_cell = np.unique(cells, return_index=True)
        points = points[np.sort(first_in_each_cell)]
    if series.style.fill:
        return Group([Circle(point, radius, series.style) for point in points.tolist()])
    if len(points) > _MANY_DOTS:
        points = np.unique(np.round(_DOT_GRID * points)) / _DOT_GRID
    return Dots(points, radius, series.style.stroke or "rod")


def _widen_hidden_lines(shapes: Sequence[Shape]) -> list[Shape]:
    """Returns the shapes, with each growing line that later ones would hide made wide enough."""
    traces = {index: shape for index, shape in enumerate(shapes) if isinstance(shape, Trace)}
    cover_counts = count_covers([(trace.times, trace.points) for trace in traces.values()])
    widened = list(shapes)
    for (index, trace), count in zip(traces.items(), cover_counts, strict=True):
        extra_width = _WIDENING_PER_COVER * count
        style = replace(trace.style, width=trace.style.width + extra_width)
        widened[index] = replace(trace, style=style, marker=trace.marker + 0.75 * extra_width)
    return widened
