"""Plots that grow in step with the motion."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._scene.axes import Axis, Scale
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import PANEL
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, text_width
from sphinx_pendulum._scene.parts import Key, legend, paragraph
from sphinx_pendulum._scene.shapes import Dots, Label, Lines, Scene, Shape, Style, Text, Trace
from sphinx_pendulum._scene.tracks import Array

_MARKER = 4.5
_TICK = 4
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
    compared: bool = True
    """Whether it is kept when several runs share the plot."""
    jumps: Sequence[int] = ()
    """The indices of points that are not joined to the one before."""
    names: Sequence[str] = ()
    """A text above each point of a scatter."""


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
    return replace(first, series=series, y=y, lower=lower)


def plot_panel(plot: Plot, duration: float, scale_of: Sequence[Plot] = ()) -> Scene:
    """The axes also hold the plots in ``scale_of``."""
    tiers = [[plot, *scale_of]]
    if plot.lower:
        tiers.append([other.lower for other in tiers[0] if other.lower])
    data = [[one for other in tier for one in other.series] for tier in tiers]
    x = plot.x.axis([one.x for tier in data for one in tier], 6)
    most_ticks = 4 if plot.lower else 7
    ys = [
        tier[0].y.axis([one.y for one in d], most_ticks)
        for tier, d in zip(tiers, data, strict=True)
    ]
    left = max([36, *(text_width(label) + 12 for y in ys for _, label in y.ticks)])
    heights = (130, 80) if plot.lower else (PANEL - 76,)
    shapes: list[Shape] = []
    top = 0.0
    for (shown, *_), y, height in zip(tiers, ys, heights, strict=True):
        keys = [
            Key(one.style, one.label, is_dot=bool(one.dots)) for one in shown.series if one.label
        ]
        chart = _Chart(x, y, keys, complex(left, top), height)
        series = [wrapped(one) if plot.x.kind == "turn" else one for one in shown.series]
        shapes += [*chart.frame(with_x_labels=y is ys[-1]), *map(chart.shape, series)]
        shapes += chart.names(series)
        top = chart.bottom + 8
    return Scene(
        PANEL,
        top + 19 + LINE_HEIGHT * len(chart.x_title),
        shapes,
        duration,
        plot.description,
        is_plot=True,
    )


class _Chart:
    def __init__(
        self, x: Axis, y: Axis, keys: Sequence[Key], corner: complex, height: float
    ) -> None:
        self.x, self.y, self.left = x, y, corner.real
        self.heading = paragraph(Text(complex(4, corner.imag + 16), y.title), PANEL - 8)
        self.right = PANEL - max([12, *(text_width(label) / 2 + 2 for _, label in x.ticks[-1:])])
        self.legend, legend_height = legend(keys, self.heading[-1].at + 8j, PANEL - 8)
        self.top = self.heading[-1].at.imag + 14 + legend_height
        self.bottom = self.top + max(height - legend_height, 0.85 * height)
        middle = (self.left + self.right) / 2
        title = Text(complex(middle, self.bottom + 39), x.title, "middle")
        self.x_title = paragraph(title, 2 * (PANEL - middle))

    def place(self, x: Array | float, y: Array | float) -> Points:
        across = self.left + (self.right - self.left) * self.x.share(x)
        return across + 1j * (self.bottom - (self.bottom - self.top) * self.y.share(y))

    def shape(self, series: Series) -> Shape:
        points = self.place(series.x, series.y)
        if series.dots:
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
            at = complex(min(max(point.real, self.left + half + 2), PANEL - half), point.imag - 8)
            if not any(
                abs((at - text.at).real) < half + text_width(text.label) / 2 + 3 for text in texts
            ):
                texts.append(Text(at, name, "middle", colour, halo=True))
        return list(texts)

    def frame(self, with_x_labels: bool) -> list[Shape]:
        corner = complex(self.left, self.bottom)
        up, across = 1j * (self.top - self.bottom), self.right - self.left
        xs = [(complex(self.place(value, self.y.low)), label) for value, label in self.x.ticks]
        ys = [(complex(self.place(self.x.low, value)), label) for value, label in self.y.ticks]
        grid = [(at, at + up) for at, _ in xs] + [(at, at + across) for at, _ in ys]
        ticks = [(at, at + _TICK * 1j) for at, _ in xs] + [(at, at - _TICK) for at, _ in ys]
        x_labels = [*(Text(at + 19j, label, "middle") for at, label in xs), *self.x_title]
        return [
            Lines(grid, Style("grid")),
            Lines([(corner + up, corner, corner + across), *ticks], Style("axis")),
            *(Text(at - 7 + 5j, label, "end") for at, label in ys),
            *(x_labels if with_x_labels else ()),
            *self.heading,
            *self.legend,
        ]


def wrapped(series: Series) -> Series:
    """With x, in degrees, kept within ±180°: a line runs to one edge and on from the other."""
    turns = np.floor((series.x + 180) / 360)
    if series.times is None:
        return replace(series, x=series.x - 360 * turns)
    after = np.flatnonzero(np.diff(turns)) + 1
    direction = np.sign(turns[after] - turns[after - 1])
    edge = 360 * turns[after - 1] + 180 * direction
    share = (edge - series.x[after - 1]) / (series.x[after] - series.x[after - 1])

    def with_crossings(values: Array) -> Array:
        crossing = values[after - 1] + share * (values[after] - values[after - 1])
        return np.insert(values, after.repeat(2), crossing.repeat(2))

    edges = np.column_stack([180 * direction, -180 * direction]).ravel()
    return replace(
        series,
        x=np.insert(series.x - 360 * turns, after.repeat(2), edges),
        y=with_crossings(series.y),
        times=with_crossings(series.times),
        jumps=(after + 2 * np.arange(len(after)) + 1).tolist(),
    )
