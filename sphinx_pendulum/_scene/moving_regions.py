"""Draws a filled region that changes its shape in a plot, as whole pictures shown in turn.

A still shows the region at several instants, each with its time beside it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.appearing import appearing
from sphinx_pendulum._scene.geometry import distances_along, gap_to_box, is_in_box, nearest_in_box
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.plot_area import PlotArea
from sphinx_pendulum._scene.plots import MovingRegion
from sphinx_pendulum._scene.shapes import Flipbook, Group, Label, Lines, Shape, Style, Text
from sphinx_pendulum._scene.thinning import simplified
from sphinx_pendulum._scene.ticks import round_step_up_to

_BEST_FRAME_RATE = 30
_LOWEST_FRAME_RATE = 12
_MOST_POINTS = 15_000
"""All pictures of a region may have this many points together."""
_POINTS_PER_PICTURE = 6
"""The markup around a picture takes as much room as this many points."""
_FINENESS = 2
"""In the animation, points are whole numbers on a grid this many times finer than the picture's."""
_TOLERANCES = (0.25, 0.6)
"""How far the outline may be off: at best, and if the figure would otherwise be too large."""
_TOLERANCE_IN_A_STILL = 0.05
_OPACITY = 0.5
_STROBE_OPACITY = 0.22
_OUTSIDE = 3
"""What lies beyond the plot is moved to this distance from it, where it is cut off."""
_COPIES_ON_A_POSTER = 5
_CELL = 5
"""Two outlines meet if they pass through the same square of this size."""
_MOST_LABELLED = 8
_TEXT_HEIGHT = 13


@dataclass(frozen=True)
class RegionPainter:
    """Makes the pictures of one region in one plot."""

    region: MovingRegion
    area: PlotArea
    turn: float | None
    """A whole turn in the unit of the x axis, if that wraps."""
    duration: float
    is_alone: bool
    """Whether it is the plot's only region. Only then does a still give the times of its copies."""

    @property
    def _style(self) -> Style:
        return Style(self.region.colour, self.region.colour, 0.8)

    def shapes(self) -> Group:
        """Returns the dashed outline of the start, the copies of a strobe, and the flip book.

        Raises ``SetupError`` if they are too large.
        """
        outlines = self._outlines(0, _TOLERANCE_IN_A_STILL)
        start = Lines(outlines, Style(self.region.colour, dash=(3, 2)))
        copies = [
            appearing([self._filled(time, _STROBE_OPACITY)], time, self.duration, "strobe")
            for time in self.region.strobe_times
        ]
        return Group([start, *copies, self._flipbook()], hook="cloud")

    def _outlines(self, time: float, tolerance: float) -> list[Points]:
        """Returns the rim in the picture, once for each turn of an angle in which it shows."""
        rim = self.region.rim_at(time)
        shifts = [0.0]
        if self.turn:
            first, last = np.round(np.array([rim.real.min(), rim.real.max()]) / self.turn)
            shifts = (self.turn * np.arange(first, last + 1)).tolist()
        top_left, bottom_right = self.area.corners
        margin = _OUTSIDE * (1 + 1j)
        outlines = []
        for shift in shifts:
            points = self.area.points(rim.real - shift, rim.imag)
            points = nearest_in_box(points, top_left - margin, bottom_right + margin)
            outlines.append(simplified(points, tolerance))
        return outlines

    def _filled(self, time: float, opacity: float) -> Group:
        outlines = self._outlines(time, _TOLERANCE_IN_A_STILL)
        return Group([Lines(outlines, self._style)], opacity=opacity)

    def _flipbook(self) -> Group:
        frames, tolerance, points = self._affordable()
        style = replace(self._style, width=_FINENESS * self._style.width)

        def on_grid(time: float) -> list[Lines]:
            outlines = [np.round(_FINENESS * each[:-1]) for each in self._outlines(time, tolerance)]
            return [Lines(outlines, style)]

        flipbook = Flipbook(frames, on_grid, _FINENESS, 2 * math.ceil(points))
        return Group([flipbook], opacity=_OPACITY, as_still=self._still)

    def _affordable(self) -> tuple[int, float, float]:
        """Returns the number of pictures, their tolerance, and the mean number of their points."""
        seconds = self.region.seconds
        best = math.ceil(_BEST_FRAME_RATE * seconds) + 1
        trial_times = np.linspace(0, self.duration, 13).tolist()
        for tolerance in _TOLERANCES:
            counts = [sum(map(len, self._outlines(time, tolerance))) for time in trial_times]
            points = float(np.mean(counts)) + _POINTS_PER_PICTURE
            frames = min(int(_MOST_POINTS / points), best)
            if frames == best:
                break
        if frames < _LOWEST_FRAME_RATE * seconds:
            raise SetupError(
                f"cloud: {seconds:g} s on the screen would make too large a figure. Allowed for so"
                f" long a rim: {math.floor(10 * frames / _LOWEST_FRAME_RATE) / 10:g} s. Use a"
                " higher speed, a shorter duration or a smaller region."
            )
        return max(frames, 2), tolerance, points

    def _still(self, times: Sequence[float]) -> list[Shape]:
        """Returns the region at those times, or at telling ones if there are none."""
        strobe_times = self.region.strobe_times
        if times or not strobe_times:
            times = sorted(set(times)) or self._telling_times()
            opacities = np.linspace(_OPACITY, _STROBE_OPACITY, len(times)).round(2).tolist()[::-1]
            shapes: list[Shape] = [*map(self._filled, times, opacities)]
        else:
            times = strobe_times
            shapes = []
        if self.is_alone and len(times) <= _MOST_LABELLED:
            shapes += self._clocks(times)
        return shapes

    def _traced(self, time: float) -> Points:
        """Returns points along the outline at a time, a few units apart, without those cut off."""
        pieces = []
        for outline in self._outlines(time, 1):
            lengths = distances_along(outline)
            pieces.append(np.interp(np.arange(0, lengths[-1] + 1, _CELL / 2), lengths, outline))
        points = np.concatenate(pieces)
        return np.asarray(points[is_in_box(points, *self.area.corners)])

    def _telling_times(self) -> list[float]:
        """Returns the start, the end, and round instants between at which it covers neither."""
        duration = self.duration
        step = round_step_up_to(duration / 12)
        candidates = (step * np.arange(1, math.ceil(duration / step - 0.5))).tolist()
        cells = {
            time: set(np.round(self._traced(time) / _CELL).tolist())
            for time in (0, *candidates, duration)
        }
        chosen = [0, duration]
        while self.is_alone and len(chosen) < _COPIES_ON_A_POSTER:
            taken = set().union(*(cells[time] for time in chosen))
            apart = [
                time for time in candidates if len(cells[time] & taken) < 0.02 * len(cells[time])
            ]
            if not apart:
                break
            chosen.append(max(apart, key=lambda time: min(abs(time - other) for other in chosen)))
        return sorted(chosen)

    def _clocks(self, times: Sequence[float]) -> list[Shape]:
        """Returns the time of each copy, beside it and as far from the others as can be."""
        traced = [self._traced(time) for time in times]
        obstacles = [points[:: len(points) // 400 + 1] for points in traced]
        texts: list[Shape] = []
        for index, time in enumerate(times):
            own = obstacles[index]
            others = np.concatenate([own[:0], *obstacles[:index], *obstacles[index + 1 :]])
            label = self.region.clock(time)
            middle = self._room_for(label, own, others)
            if middle is not None:
                texts.append(Text(middle + 4.5j, label, "middle", self.region.colour))
                along = np.linspace(-0.5, 0.5, 12) * text_width(label)
                obstacles.append((middle + along + [[-6j], [0], [6j]]).ravel())
        return texts

    def _room_for(self, label: Label, own: Points, others: Points) -> complex | None:
        """Returns the middle of a label that touches its own outline and no other, if one can."""
        top_left, bottom_right = self.area.corners
        half = complex(text_width(label), _TEXT_HEIGHT) / 2
        directions = np.array([1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
        offsets = (half.real + 4) * directions.real + 1j * (half.imag + 4) * directions.imag
        middles = (own[:: len(own) // 40 + 1, None] + offsets).ravel()
        for inset in (middles - half - top_left, bottom_right - half - middles):
            middles[(inset.real < 0) | (inset.imag < 0)] = np.nan

        def clearance(points: Points) -> Array:
            return np.asarray(gap_to_box(middles[:, None] - points, half).min(axis=1, initial=30))

        from_others = clearance(others)
        is_free = (clearance(own) >= 2) & (from_others >= 3)
        if not is_free.any():
            return None
        # Paths and the flow are busiest in the middle of the plot.
        outwards = np.abs(middles - (top_left + bottom_right) / 2)
        return complex(middles[np.where(is_free, from_others + outwards / 20, -1).argmax()])
