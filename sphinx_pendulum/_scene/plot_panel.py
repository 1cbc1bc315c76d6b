"""Draws a plot at a given size, as a scene whose lines grow in step with the motion.

Lengths are in units of the picture, and points are x + iy with y running down. A plot with a second
one under it has two *tiers*, which share their x axis.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._scene.axes import Axis, Scale, merge_scales
from sphinx_pendulum._scene.chart import Chart
from sphinx_pendulum._scene.layout import NARROW
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, text_width
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Scene, Shape

_X_TICK_SPACING = 44
"""The least distance between two ticks of an x axis."""
_Y_TICK_SPACING = 32
"""The least distance between two ticks of a y axis."""
_X_LABELS_HEIGHT = 36
"""The room under the lowest tier for the labels and the title of the x axis."""
_LEAST_NARROW_HEIGHT = 240
_THINNEST_SHARE = 0.25
"""For equal scales, an axis with a chosen range shrinks to no less than this share of its room."""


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
    drawn_height = round(lowest.area.bottom + 23 + LINE_HEIGHT * len(lowest.x_title))

    narrow = None
    if width > NARROW:
        narrow_height = min(max(height, _LEAST_NARROW_HEIGHT), NARROW)
        narrow = plot_panel(plot, NARROW, narrow_height, duration, peers)
    return Scene(
        width, drawn_height, shapes, duration, plot.description, is_plot=True, narrow=narrow
    )


def _charts(
    tiers: Sequence[Sequence[Plot]], width: float, height: float, area: complex = 0
) -> list[Chart]:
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
        charts.append(Chart(tier[0], x_axis, y_axis, complex(left, top), complex(width, room)))
        # The area stays in its place when a picker shows a run without events.
        if tier[0].has_legend and any(plot.events for plot in tier):
            charts[-1].make_room_for_words()
        top = charts[-1].area.bottom + 6
    return charts


def _with_equal_scales(
    chart: Chart, lengths: tuple[float, float], peers: Sequence[Plot], height: float
) -> Chart:
    """Returns the chart again, with those amounts on its two axes drawn equally long.

    An axis that has too much room gets shorter and, if its range is free, reaches further. The
    chart stays as it is if the author's ranges would leave too thin a strip.
    """
    plot = chart.plot
    room = complex(chart.area.width, chart.area.height)
    needed = chart.area.size_for_equal(lengths)
    shares = (needed.real / room.real, needed.imag / room.imag)
    for scale, share in zip((plot.x, plot.y), shares, strict=True):
        if scale.limits and share < _THINNEST_SHARE:
            return chart
    area_width = needed.real if plot.x.limits else max(needed.real, min(room.real, room.imag))
    area_height = needed.imag if plot.y.limits else max(needed.imag, room.imag / 2)
    plot = replace(
        plot,
        x=_reaching_further(plot.x, chart.area.x, area_width / needed.real),
        y=_reaching_further(plot.y, chart.area.y, area_height / needed.imag),
    )
    area = complex(area_width, area_height)
    (chart,) = _charts([[plot, *peers]], chart.panel_width, height, area)
    # The new ticks may have changed the margins a little.
    chart.shrink_to(chart.area.size_for_equal(lengths))
    return chart


def _reaching_further(scale: Scale, axis: Axis, factor: float) -> Scale:
    """Returns a scale for an axis with the same middle, and that many times the range."""
    middle = (axis.low + axis.high) / 2
    reach = factor * (axis.high - axis.low) / 2
    return replace(scale, kind="tight", holds=(middle - reach, middle + reach))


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
