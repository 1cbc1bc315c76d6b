"""Plots that grow in step with the motion."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene.axes import Axis, axis_between, axis_for
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import PANEL
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.parts import Key, legend
from sphinx_pendulum._scene.shapes import Label, Lines, Scene, Shape, Style, Text, Trace
from sphinx_pendulum._scene.tracks import Array

_MARKER = 4.5
_TICK = 4


@dataclass(frozen=True, eq=False)
class Series:
    times: Array
    x: Array
    y: Array
    style: Style
    label: Label = ""
    jumps: Sequence[int] = ()


class Chart:
    """A frame with two axes and a legend, into which data is placed."""

    def __init__(self, x: Axis, y: Axis, keys: Sequence[Key] = (), height: float = PANEL) -> None:
        self.x, self.y, self.height = x, y, height
        self.left = max([36, *(text_width(label) + 12 for _, label in y.ticks)])
        self.right = PANEL - max([12, *(text_width(label) / 2 + 2 for _, label in x.ticks[-1:])])
        self._legend, legend_height = legend(keys, complex(self.left, 24), PANEL - self.left)
        self.top, self.bottom = 28 + legend_height, height - 46

    def place(self, x: Array | float, y: Array | float) -> Points:
        across = self.left + (self.right - self.left) * self.x.share(x)
        return across + 1j * (self.bottom - (self.bottom - self.top) * self.y.share(y))

    def trace(self, series: Series) -> Trace:
        points = self.place(series.x, series.y)
        return Trace(series.times, points, series.style, series.jumps, marker=_MARKER)

    def scene(self, content: Sequence[Shape], duration: float, description: Label) -> Scene:
        shapes = [*self._axes(), *self._legend, *content]
        return Scene(PANEL, self.height, shapes, duration, description, is_plot=True)

    def _axes(self) -> list[Shape]:
        corner = complex(self.left, self.bottom)
        up, across = 1j * (self.top - self.bottom), self.right - self.left
        xs = [
            (complex(self.place(v, self.y.low)).real + corner.imag * 1j, t) for v, t in self.x.ticks
        ]
        ys = [
            (corner.real + complex(self.place(self.x.low, v)).imag * 1j, t) for v, t in self.y.ticks
        ]
        grid = [(at, at + up) for at, _ in xs] + [(at, at + across) for at, _ in ys]
        ticks = [(at, at + _TICK * 1j) for at, _ in xs] + [(at, at - _TICK) for at, _ in ys]
        return [
            Lines(grid, Style("grid")),
            Lines([(corner + up, corner, corner + across), *ticks], Style("axis")),
            *(Text(at + 19j, label, "middle") for at, label in xs),
            *(Text(at - 7 + 5j, label, "end") for at, label in ys),
            Text(corner + across / 2 + 39j, self.x.title, "middle"),
            Text(4 + 16j, self.y.title),
        ]


def plot(x: Axis, y: Axis, series: Sequence[Series], description: Label) -> Scene:
    chart = Chart(x, y, [Key(one.style, one.label) for one in series if one.label])
    return chart.scene([chart.trace(one) for one in series], series[0].times[-1], description)


def time_plot(
    time_title: Label,
    title: Label,
    series: Sequence[Series],
    description: Label,
    degrees: bool = False,
) -> Scene:
    x = axis_between(time_title, 0, series[0].times[-1])
    y = axis_for(title, *(one.y for one in series), degrees=degrees, most=7)
    return plot(x, y, series, description)


def wrapped(series: Series) -> Series:
    """With x, in degrees, kept within ±180°: the line runs to one edge and on from the other."""
    turns = np.floor((series.x + 180) / 360)
    after = np.flatnonzero(np.diff(turns)) + 1
    direction = np.sign(turns[after] - turns[after - 1])
    edge = 360 * turns[after - 1] + 180 * direction
    share = (edge - series.x[after - 1]) / (series.x[after] - series.x[after - 1])

    def with_crossings(values: Array) -> Array:
        crossing = values[after - 1] + share * (values[after] - values[after - 1])
        return np.insert(values, after.repeat(2), crossing.repeat(2))

    edges = np.column_stack([180 * direction, -180 * direction]).ravel()
    x = np.insert(series.x - 360 * turns, after.repeat(2), edges)
    jumps = (after + 2 * np.arange(len(after)) + 1).tolist()
    times, y = with_crossings(series.times), with_crossings(series.y)
    return Series(times, x, y, series.style, series.label, jumps)
