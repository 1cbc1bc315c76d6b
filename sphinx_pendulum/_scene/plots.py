"""Plots that grow in step with the motion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._scene.axes import Axis, Scale
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import NARROW, PlotShape
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, text_width
from sphinx_pendulum._scene.overlaps import covers
from sphinx_pendulum._scene.parts import Key, legend, paragraph
from sphinx_pendulum._scene.shapes import (
    Circle,
    Dots,
    Group,
    Label,
    Lines,
    Scene,
    Shape,
    Style,
    Text,
    Trace,
)
from sphinx_pendulum._scene.tracks import Array

_MARKER = 4.5
_TICK = 4
_MANY_DOTS, _DOT_GRID = 2000, 2
"""More dots are put on a grid with that many lines to a unit, where those that meet are one."""
_FEW_DOTS, _THINNING = 400, 1.1
"""The second is in radii: of more than a few dots in a square of that size, one is drawn."""
_WIDER_UNDER_EACH = 2.4
_TICK_SPACING = 44 + 32j
"""The least, across and up."""
_NARROW_HEIGHT = 240
_FIELD_ARROW = np.array([-6, 6, 2.5 + 2j, 6, 2.5 - 2j])
_LINE_DASHES = ((), (5, 3), (1.5, 2.5), (8, 3, 1.5, 3))


@dataclass(frozen=True, eq=False)
class Series:
    """One line or scatter of a plot, in the units of its axes."""

    x: Array
    y: Array
    style: Style
    label: Label = ""
    times: Array | None = None
    """With times it grows with the motion. Without, it is there from the start."""
    dots: float = 0
    """The radius of the points of a scatter."""
    is_thinned: bool = False
    """Whether one dot may stand for all that it nearly covers."""
    compared: bool = True
    """Whether it is kept when several runs share the plot."""
    jumps: Sequence[int] = ()
    """The indices of points that are not joined to the one before."""
    names: Sequence[str] = ()
    """A text above each point of a scatter."""
    directions: Points | None = None
    """For a field: a short arrow at each point, along that x + iy in the units of the axes."""
    cells: NDArray[np.bool_] | None = None
    """In place of x and y: which cells of a grid over the whole plot are filled, top row first."""

    def is_like(self, other: Series) -> bool:
        pairs = zip((self.x, self.y, self.cells), (other.x, other.y, other.cells), strict=True)
        return all(a is b or np.array_equal(np.asarray(a), np.asarray(b)) for a, b in pairs)


@dataclass(frozen=True)
class Plot:
    """Axes and what is drawn on them, before it has a size."""

    x: Scale
    y: Scale
    series: Sequence[Series]
    description: Label
    compared_title: Label = ""
    """The y title when only the compared series are left."""
    lower: Plot | None = None
    """A second plot over the same x, under this one."""
    remark: Label = ""
    """What a reader would otherwise take for granted, such as that it shows the run beside it."""
    backdrop: Sequence[Series] = ()
    """What lies behind the runs, cut off at the axes. It keeps its colours in a comparison."""
    field: Callable[[Axis, Axis], Sequence[Series]] | None = None
    """More backdrop, which fills whatever the axes come to hold. Runs share one that is equal."""
    needs_backdrop: bool = False
    """Whether it means nothing to runs whose backdrops differ."""
    measured: Sequence[Series] = ()
    """Dots, or their line of zero, under the other series. Runs that share the plot share these."""
    is_square: bool = False
    """For a path in a plane, as opposed to a curve over time or frequency."""

    @property
    def shape(self) -> PlotShape:
        if any(one.cells is not None for one in self.backdrop):
            return "map"
        return "tall" if self.lower else "square" if self.is_square else "wide"


def compare(plots: Sequence[Plot], keys: Sequence[Key]) -> Plot:
    """The same plot of several runs. Each run has a colour, and each of its lines a dash."""
    series, dashes = [], {}
    for plot, key in zip(plots, keys, strict=True):
        kept = [one for one in plot.series if one.compared]
        names = [one.label for one in kept if one.label and not one.dots]
        for number, one in enumerate(kept):
            style = key.style or one.style
            if len(names) > 1 and one.label in names:
                dash = _LINE_DASHES[names.index(one.label) % len(_LINE_DASHES)]
                style, dashes[dash] = replace(style, dash=dash, still_dash=()), one.label
            series.append(replace(one, style=style, label="" if number else key.label))
    none = np.empty(0)
    series += [Series(none, none, Style("rod", dash=dash), name) for dash, name in dashes.items()]
    first, lowers = plots[0], [plot.lower for plot in plots if plot.lower]
    lower = compare(lowers, [replace(key, label="") for key in keys]) if lowers else None
    y = replace(first.y, title=first.compared_title or first.y.title)
    x, y = _holding([plot.x for plot in plots]), _holding([y, *(plot.y for plot in plots)])
    backdrop = first.backdrop if share_backdrop(plots) else ()
    field = first.field if all(plot.field == first.field for plot in plots) else None
    first = replace(first, measured=[one for one in first.measured if one.compared])
    return replace(first, series=series, x=x, y=y, lower=lower, backdrop=backdrop, field=field)


def share_backdrop(plots: Sequence[Plot]) -> bool:
    first = plots[0].backdrop
    return all(
        len(plot.backdrop) == len(first) and all(map(Series.is_like, plot.backdrop, first))
        for plot in plots[1:]
    )


def plot_panel(
    plot: Plot, width: float, height: float, duration: float, scale_of: Sequence[Plot] = ()
) -> Scene:
    """The axes also hold the plots in ``scale_of``. A long legend makes the panel higher."""
    tiers = [[plot, *scale_of]]
    if plot.lower:
        tiers.append([other.lower for other in tiers[0] if other.lower])
    data = [[one for other in tier for one in (*other.series, *other.measured)] for tier in tiers]
    x = _holding([other.x for other in tiers[0]]).axis(
        [one.x for tier in data for one in tier], int((width - 50) / _TICK_SPACING.real)
    )
    heights = [share * (height - 36) for share in ((0.6, 0.4) if plot.lower else (1,))]
    ys = [
        _holding([other.y for other in tier]).axis(
            [one.y for one in d], min(max(int((h - 30) / _TICK_SPACING.imag) + 1, 3), 7)
        )
        for tier, d, h in zip(tiers, data, heights, strict=True)
    ]
    left = max([30, *(text_width(label) + 12 for y in ys for _, label in y.ticks)])
    shapes: list[Shape] = []
    top = 0.0
    for (shown, *_), y, room in zip(tiers, ys, heights, strict=True):
        field = shown.field(x, y) if shown.field else ()
        backdrop = [*shown.backdrop, *(one for one in field if not one.dots)]
        marks = [one for one in field if one.dots]
        keys = [
            _key(one) for one in (*backdrop, *shown.series, *shown.measured, *marks) if one.label
        ]
        keys += [Key(None, shown.remark)] if shown.remark else []
        chart = _Chart(x, y, keys, complex(left, top), complex(width, room))
        series = [
            wrapped(one, plot.x.turn) if plot.x.kind == "turn" else one
            for one in (*shown.measured, *shown.series)
        ]
        shapes += [chart.behind(backdrop)] if backdrop else []
        shapes += chart.frame(y is ys[-1], shown.shape != "map" and not field)
        shapes += chart.shapes([*series, *marks])
        shapes += chart.names(series)
        top = chart.bottom + 6
    narrow = None
    if width > NARROW:
        narrow = plot_panel(
            plot, NARROW, min(max(height, _NARROW_HEIGHT), NARROW), duration, scale_of
        )
    height = round(top + 17 + LINE_HEIGHT * len(chart.x_title))
    return Scene(width, height, shapes, duration, plot.description, is_plot=True, narrow=narrow)


def _holding(scales: Sequence[Scale]) -> Scale:
    """The first, with all that any of them must hold."""
    return replace(scales[0], holds=tuple(value for scale in scales for value in scale.holds))


def _key(series: Series) -> Key:
    fill = series.style.fill
    is_dot = bool(series.dots or fill or series.cells is not None)
    if series.dots and fill:
        return Key(series.style, series.label, 10, is_dot=True)
    if series.style.stroke == "time":
        return Key(replace(series.style, stroke="midway"), series.label)
    return Key(Style(fill) if fill else series.style, series.label, is_dot=is_dot)


class _Chart:
    def __init__(
        self, x: Axis, y: Axis, keys: Sequence[Key], corner: complex, size: complex
    ) -> None:
        self.x, self.y, self.left, self.width = x, y, corner.real, size.real
        self.heading = paragraph(Text(complex(4, corner.imag + 15), y.title), self.width - 8)
        last_label = [text_width(label) / 2 + 2 for _, label in x.ticks[-1:]]
        self.right = self.width - max([10, *last_label])
        title = self.heading[-1]
        after_title = complex(text_width(title.label) + 20, -15)
        self.legend, rows = legend(keys, title.at + after_title, self.width - after_title.real - 8)
        self.top = title.at.imag + 11
        if rows > LINE_HEIGHT or after_title.real > self.width - 60:
            self.legend, rows = legend(keys, title.at + 4j, self.width - 8)
            self.top += rows
        self.bottom = max(corner.imag + size.imag - 6, self.top + 0.55 * size.imag)
        middle = (self.left + self.right) / 2
        x_title = Text(complex(middle, self.bottom + 37), x.title, "middle")
        self.x_title = paragraph(x_title, 2 * (self.width - middle))

    def place(self, x: Array | float, y: Array | float) -> Points:
        across = self.left + (self.right - self.left) * self.x.share(x)
        return across + 1j * (self.bottom - (self.bottom - self.top) * self.y.share(y))

    def behind(self, series: Sequence[Series]) -> Group:
        corner, size = complex(self.left, self.top), complex(self.right, self.bottom)
        content = Group([*map(self._shape, series)], x=-corner.real, y=-corner.imag)
        return Group([content], x=corner.real, y=corner.imag, clip=size - corner)

    def _cells(self, filled: NDArray[np.bool_], style: Style) -> Group:
        """A line for each stretch of a row, in whole numbers, which are short to write."""
        rows, columns = np.nonzero(np.diff(filled, prepend=False, append=False))
        strokes = (columns + 1j * rows).reshape(-1, 2).tolist()
        wide, high = np.divide((self.right - self.left, self.bottom - self.top), filled.shape[::-1])
        # Rows overlap a little, or seams would show.
        lines = Lines(strokes, replace(style, width=1.3))
        return Group([lines], x=self.left, y=self.top + high / 2, scale_x=wide, scale_y=high)

    def _arrows(self, points: Points, directions: Points, style: Style) -> Lines:
        across = directions.real * (self.right - self.left) / (self.x.high - self.x.low)
        up = directions.imag * (self.top - self.bottom) / (self.y.high - self.y.low)
        headings = np.exp(1j * np.arctan2(up, across))
        return Lines(list(np.round(points[:, None] + headings[:, None] * _FIELD_ARROW, 1)), style)

    def shapes(self, series: Sequence[Series]) -> list[Shape]:
        """A line that later ones would hide is wider, so that its edges show."""
        shapes = [*map(self._shape, series)]
        traces = {n: one for n, one in enumerate(shapes) if isinstance(one, Trace)}
        counts = covers([(one.times, one.points) for one in traces.values()])
        for (n, trace), count in zip(traces.items(), counts, strict=True):
            more = _WIDER_UNDER_EACH * count
            style = replace(trace.style, width=trace.style.width + more)
            shapes[n] = replace(trace, style=style, marker=trace.marker + 0.75 * more)
        return shapes

    def _shape(self, series: Series) -> Shape:
        if series.cells is not None:
            return self._cells(series.cells, series.style)
        points = self.place(series.x, series.y)
        if series.directions is not None:
            return self._arrows(points, series.directions, series.style)
        if series.dots and series.style.fill:
            return Group([Circle(point, series.dots, series.style) for point in points.tolist()])
        if series.dots:
            if series.is_thinned and len(points) > _FEW_DOTS:
                cells = np.round(points / (_THINNING * series.dots))
                points = points[np.sort(np.unique(cells, return_index=True)[1])]
            if len(points) > _MANY_DOTS:
                points = np.unique(np.round(_DOT_GRID * points)) / _DOT_GRID
            return Dots(points, series.dots, series.style.stroke or "rod")
        if series.times is None:
            return Lines([points], series.style)
        return Trace(series.times, points, series.style, series.jumps, marker=_MARKER)

    def names(self, series: Sequence[Series]) -> list[Shape]:
        """Of two names that would stand above each other, only the higher is written."""
        named = [
            (complex(point), name, one.style.stroke or "text")
            for one in series
            for point, name in zip(self.place(one.x, one.y), one.names, strict=False)
        ]
        texts: list[Text] = []
        for point, name, colour in sorted(named, key=lambda entry: entry[0].imag):
            half = text_width(name) / 2
            across = min(max(point.real, self.left + half + 2), self.width - half)
            at = complex(across, point.imag - 8)
            if not any(
                abs((at - text.at).real) < half + text_width(text.label) / 2 + 3 for text in texts
            ):
                texts.append(Text(at, name, "middle", colour, halo=True))
        return list(texts)

    def frame(self, with_x_labels: bool, with_grid: bool) -> list[Shape]:
        corner = complex(self.left, self.bottom)
        up, across = 1j * (self.top - self.bottom), self.right - self.left
        xs = [(complex(self.place(value, self.y.low)), label) for value, label in self.x.ticks]
        ys = [(complex(self.place(self.x.low, value)), label) for value, label in self.y.ticks]
        grid = [(at, at + up) for at, _ in xs] + [(at, at + across) for at, _ in ys]
        ticks = [(at, at + _TICK * 1j) for at, _ in xs] + [(at, at - _TICK) for at, _ in ys]
        x_labels = [*(Text(at + 19j, label, "middle") for at, label in xs), *self.x_title]
        return [
            Lines(grid * with_grid, Style("grid")),
            Lines([(corner + up, corner, corner + across), *ticks], Style("axis")),
            *(Text(at - 7 + 5j, label, "end") for at, label in ys),
            *(x_labels if with_x_labels else ()),
            *self.heading,
            *self.legend,
        ]


def wrapped(series: Series, turn: float = 360) -> Series:
    """With x kept within half a turn of 0: a line runs to one edge and on from the other."""
    turns, half = np.floor(series.x / turn + 0.5), turn / 2
    if series.times is None and not series.dots:
        return series
    if series.times is None:
        return replace(series, x=series.x - turn * turns)
    after = np.flatnonzero(np.diff(turns)) + 1
    direction = np.sign(turns[after] - turns[after - 1])
    edge = turn * turns[after - 1] + half * direction
    share = (edge - series.x[after - 1]) / (series.x[after] - series.x[after - 1])

    def with_crossings(values: Array) -> Array:
        crossing = values[after - 1] + share * (values[after] - values[after - 1])
        return np.insert(values, after.repeat(2), crossing.repeat(2))

    edges = np.column_stack([half * direction, -half * direction]).ravel()
    return replace(
        series,
        x=np.insert(series.x - turn * turns, after.repeat(2), edges),
        y=with_crossings(series.y),
        times=with_crossings(series.times),
        jumps=(after + 2 * np.arange(len(after)) + 1).tolist(),
    )
