"""The records that describe a plot: its axes, and the lines and dots on them.

Values are in the units of the axes. A plot has no size yet; ``plot_panel`` draws it at one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._scene.axes import Axis, Scale
from sphinx_pendulum._scene.event_marks import EventMark
from sphinx_pendulum._scene.layout import PlotShape
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.shapes import Label, Style


@dataclass(frozen=True, eq=False)
class Series:
    """One thing in a plot. It is a line, unless ``dots``, ``directions`` or ``cells`` is set."""

    x: Array
    y: Array
    style: Style
    label: Label = ""
    """Its text in the legend. Without one it is not listed there."""
    times: Array | None = None
    """The time of each point of a line that grows with the motion. Others are there throughout."""
    dots: float = 0
    """If set, the points are drawn as dots of this radius."""
    is_thinned: bool = False
    """Whether one dot may stand for all that it nearly covers."""
    compared: bool = True
    """It is false for a guide, such as an envelope, which is thinner where runs share the plot."""
    is_only_for_one_run: bool = False
    """Whether it is left out where runs share the plot, unless it is a backdrop of them all."""
    jumps: Sequence[int] = ()
    """The indices of points that are not joined to the one before."""
    names: Sequence[str] = ()
    """A text to write above each dot."""
    directions: Points | None = None
    """If set, each point is a short arrow in that direction, x + iy in the units of the axes."""
    cells: Flags | None = None
    """If set, the filled cells of a grid over the whole plot, top row first, replace x and y."""
    function: Callable[[Array], Array] | None = None
    """If set, the line is this function of x over the whole axis, and its points are samples."""
    known_as: tuple[str, ...] = ()
    """The names by which the option ``style`` reaches it."""
    has_chosen_dash: bool = False
    """Whether the author has chosen its dash, which it then keeps where runs share the plot."""
    strobe_times: Sequence[float] = ()
    """The times at which a growing line leaves a ring behind."""
    step_times: Sequence[float] = ()
    """The times at which it leaves a small dot behind."""

    @property
    def key(self) -> Key:
        """The entry of a legend that looks like this series."""
        if self.dots and self.style.fill:
            return Key(self.style, self.label, length=10, is_dot=True)
        if self.style.stroke == "time":
            return Key(replace(self.style, stroke="midway"), self.label)
        if self.style.fill:
            return Key(Style(self.style.fill), self.label, is_dot=True)
        return Key(self.style, self.label, is_dot=bool(self.dots) or self.cells is not None)

    def has_same_points(self, other: Series) -> bool:
        """Returns whether the two lie in the same place, whatever their styles."""
        if self.function and other.function:
            x = np.append(self.x, other.x)
            rounding = 1e-9 * np.median(np.abs(self.y)) if len(self.y) else 0
            return np.allclose(self.function(x), other.function(x), 1e-7, rounding, equal_nan=True)
        pairs = ((self.x, other.x), (self.y, other.y), (self.cells, other.cells))
        return all(
            mine is theirs or np.array_equal(np.asarray(mine), np.asarray(theirs))
            for mine, theirs in pairs
        )


@dataclass(frozen=True, eq=False)
class MovingRegion:
    """A filled region whose shape changes with time."""

    rim_at: Callable[[float], Points]
    """Returns its closed outline at a time, as x + iy."""
    colour: str
    label: Label
    """Its text in the legend. Without one it is not listed there."""
    seconds: float
    """How long it plays on the screen, or 0 if the figure has only stills."""
    strobe_times: Sequence[float]
    """The times at which it leaves a copy behind."""
    clock: Callable[[float], Label]
    """Returns the text that gives the time of a copy."""


@dataclass(frozen=True)
class Plot:
    """Two axes and what is drawn on them."""

    x: Scale
    y: Scale
    series: Sequence[Series]
    """What the plot shows of the run. The axes grow to hold it."""
    description: Label
    """The text alternative, for a reader who cannot see the plot."""
    compared_title: Label = ""
    """The y title where runs share the plot, if some series are then left out."""
    keys: Sequence[Key] = ()
    """The entries of the legend that belong to no single series."""
    lower: Plot | None = None
    """A second plot over the same x, which is drawn under this one."""
    remark: Label = ""
    """A caveat at the end of the legend, such as that the plot shows a separate run."""
    backdrop: Sequence[Series] = ()
    """What lies behind the runs, cut off at the axes. Runs share one that is equal."""
    field: Callable[[Axis, Axis], Sequence[Series]] | None = None
    """Returns more backdrop, which fills the finished axes. Runs share one that is equal."""
    regions: Sequence[MovingRegion] = ()
    """What moves between the backdrop and the lines. The scales must hold it."""
    needs_backdrop: bool = False
    """Whether the backdrop is the subject, so that runs with different ones cannot share it."""
    measured: Sequence[Series] = ()
    """Measured dots, or their line of zero, under the series. Runs in one plot share these."""
    is_square: bool = False
    """Whether it shows a path in a plane, as opposed to a curve over time or frequency."""
    equal_lengths: tuple[float, float] | None = None
    """An amount on the x axis and one on the y axis that must be drawn equally long, if any."""
    has_legend: bool = True
    has_grid: bool = True
    events: Sequence[EventMark] = ()
    """The events that are marked on a plot against time."""

    @property
    def shape(self) -> PlotShape:
        """The kind of room that the plot needs."""
        if any(series.cells is not None for series in self.backdrop):
            return "map"
        if self.lower:
            return "tall"
        return "square" if self.is_square else "wide"
