"""Turns the series of a plot into shapes in its area: lines, dots, arrows and cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from sphinx_pendulum._arrays import Flags, Points
from sphinx_pendulum._scene.appearing import STEP_RADIUS, dots_over_time
from sphinx_pendulum._scene.coinciding_paths import count_covers
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.plot_area import PlotArea
from sphinx_pendulum._scene.plots import Series
from sphinx_pendulum._scene.shapes import Circle, Dots, Group, Lines, Shape, Style, Text, Trace

MARKER_RADIUS = 4.5
"""The radius of the dot at the tip of a growing line."""
_RING_RADIUS = 2.7
"""The radius of the rings that a strobe leaves on a line."""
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
_FIELD_ARROW = np.array([-6, 6, 2.5 + 2j, 6, 2.5 - 2j])
"""The stroke of a small arrow through the origin, which points along x."""


def series_shape(area: PlotArea, series: Series) -> Shape:
    """Returns the shape that shows one series."""
    if series.cells is not None:
        return _cells(area, series.cells, series.style)
    points = area.points(series.x, series.y)
    if series.directions is not None:
        return _arrows(area, points, series.directions, series.style)
    if series.dots:
        return _dots(points, series)
    if series.times is None:
        return Lines([points], series.style)
    return Trace(series.times, points, series.style, series.jumps, marker=MARKER_RADIUS)


def _cells(area: PlotArea, is_filled: Flags, style: Style) -> Group:
    """Returns a grid's filled cells, as a thick line for each stretch of them in a row.

    The lines are in whole cells, which are short to write, and a group scales them.
    """
    rows, columns = np.nonzero(np.diff(is_filled, prepend=False, append=False))
    strokes = (columns + 1j * rows).reshape(-1, 2).tolist()
    row_count, column_count = is_filled.shape
    cell_width = area.width / column_count
    cell_height = area.height / row_count
    # The rows overlap a little, or seams would show.
    lines = Lines(strokes, replace(style, width=1.3))
    first_row = area.top + cell_height / 2
    return Group([lines], x=area.left, y=first_row, scale_x=cell_width, scale_y=cell_height)


def _arrows(area: PlotArea, points: Points, directions: Points, style: Style) -> Lines:
    """Returns an arrow at each point. The directions are in the units of the axes."""
    across = directions.real * area.width / (area.x.high - area.x.low)
    down = -directions.imag * area.height / (area.y.high - area.y.low)
    headings = np.exp(1j * np.arctan2(down, across))
    strokes = points[:, None] + headings[:, None] * _FIELD_ARROW
    return Lines(list(np.round(strokes, 1)), style)


def strobe_and_step_dots(area: PlotArea, data: Sequence[Series], duration: float) -> list[Shape]:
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
            is_inside = area.x.holds(x) & area.y.holds(y)
            points = area.points(x, y).tolist()
            for time, point in compress(zip(reached, points, strict=True), is_inside):
                dots.append((time, Circle(point, radius, style)))
    return dots_over_time(dots, duration, hook="dots")


def names_of_dots(area: PlotArea, all_series: Sequence[Series], panel_width: float) -> list[Text]:
    """Returns the names above dots. Of two in one column, only the higher is written."""
    named_points = [
        (complex(point), name, series.style.stroke or "text")
        for series in all_series
        if series.names
        for point, name in zip(area.points(series.x, series.y), series.names, strict=True)
    ]
    texts: list[Text] = []
    for point, name, colour in sorted(named_points, key=lambda named: named[0].imag):
        half_width = text_width(name) / 2
        x = min(max(point.real, area.left + half_width + 2), panel_width - half_width)
        is_under_another = any(
            abs(x - text.at.real) < half_width + text_width(text.label) / 2 + 3 for text in texts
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


def widen_hidden_lines(shapes: Sequence[Shape]) -> list[Shape]:
    """Returns the shapes, with each growing line that later ones would hide made wide enough."""
    traces = {index: shape for index, shape in enumerate(shapes) if isinstance(shape, Trace)}
    cover_counts = count_covers([(trace.times, trace.points) for trace in traces.values()])
    widened = list(shapes)
    for (index, trace), count in zip(traces.items(), cover_counts, strict=True):
        extra_width = _WIDENING_PER_COVER * count
        style = replace(trace.style, width=trace.style.width + extra_width)
        widened[index] = replace(trace, style=style, marker=trace.marker + 0.75 * extra_width)
    return widened
