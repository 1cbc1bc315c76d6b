"""Draws a filled region that changes its shape in a plot, as whole pictures shown in turn.

A still shows the region at several instants, each with its time beside it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.arrays import Points
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.plots import MovingRegion
from sphinx_pendulum._scene.records import appearing
from sphinx_pendulum._scene.shapes import Flipbook, Group, Label, Lines, Shape, Style, Text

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
class Area:
    """The area between the axes of a plot."""

    locate: Callable[[Points], Points]
    """Returns where values x + iy on the axes lie in the picture."""
    top_left: complex
    bottom_right: complex
    turn: float | None
    """A whole turn in the unit of the x axis, if that wraps."""


def region_shapes(region: MovingRegion, area: Area, duration: float, count: int) -> Group:
    """Returns the shapes of one of ``count`` regions. Raises ``SetupError`` if they are too large.

    Only a region that is alone in its plot has the times of its copies written in a still.
    """
    return _RegionPainter(region, area, duration, count == 1).shapes()


class _RegionPainter:
    """Makes the pictures of one region in one plot."""

    def __init__(self, region: MovingRegion, area: Area, duration: float, is_alone: bool) -> None:
        self._region = region
        self._area = area
        self._duration = duration
        self._is_alone = is_alone
        self._style = Style(region.colour, region.colour, 0.8)

    def shapes(self) -> Group:
        """Returns the dashed outline of the start, the copies of a strobe, and the flip book."""
        outlines = self._outlines(0, _TOLERANCE_IN_A_STILL)
        start = Lines(outlines, Style(self._region.colour, dash=(3, 2)))
        copies = [
            appearing([self._filled(time, _STROBE_OPACITY)], time, self._duration, "strobe")
            for time in self._region.strobe_times
        ]
        return Group([start, *copies, self._flipbook()], hook="cloud")

    def _outlines(self, time: float, tolerance: float) -> list[Points]:
        """Returns the rim in the picture, once for each turn of an angle in which it shows."""
        area = self._area
        rim = self._region.rim_at(time)
        shifts = [0.0]
        if area.turn:
            first, last = np.round(np.array([rim.real.min(), rim.real.max()]) / area.turn)
            shifts = (area.turn * np.arange(first, last + 1)).tolist()
        low = area.top_left - _OUTSIDE * (1 + 1j)
        high = area.bottom_right + _OUTSIDE * (1 + 1j)
        outlines = []
        for shift in shifts:
            points = area.locate(rim - shift)
            points = points.real.clip(low.real, high.real) + 1j * points.imag.clip(
                low.imag, high.imag
            )
            outlines.append(simplified(points, tolerance))
        return outlines

    def _filled(self, time: float, opacity: float) -> Group:
        outlines = self._outlines(time, _TOLERANCE_IN_A_STILL)
        return Group([Lines(outlines, self._style)], opacity=opacity)

    def _flipbook(self) -> Group:
        frames, tolerance, points = self._affordable()
        style = replace(self._style, width=_FINENESS * self._style.width)

        def picture(time: float) -> list[Shape]:
            outlines = [np.round(_FINENESS * each[:-1]) for each in self._outlines(time, tolerance)]
            return [Lines(outlines, style)]

        flipbook = Flipbook(frames, picture, 2 * math.ceil(points))
        scaled = Group([flipbook], scale_x=1 / _FINENESS, scale_y=1 / _FINENESS)
        return Group([scaled], opacity=_OPACITY, as_still=self._still)

    def _affordable(self) -> tuple[int, float, float]:
        """Returns the number of pictures, their tolerance, and the mean number of their points."""
        seconds = self._region.seconds
        best = math.ceil(_BEST_FRAME_RATE * seconds) + 1
        trial_times = np.linspace(0, self._duration, 13).tolist()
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
        strobe_times = self._region.strobe_times
        if times or not strobe_times:
            times = sorted(set(times)) or self._telling_times()
            opacities = np.linspace(_OPACITY, _STROBE_OPACITY, len(times)).round(2).tolist()[::-1]
            shapes: list[Shape] = [*map(self._filled, times, opacities)]
        else:
            times = strobe_times
            shapes = []
        if self._is_alone and len(times) <= _MOST_LABELLED:
            shapes += self._clocks(times)
        return shapes

    def _traced(self, time: float) -> Points:
        """Returns points along the outline at a time, a few units apart, without those cut off."""
        area = self._area
        pieces = []
        for outline in self._outlines(time, 1):
            lengths = np.append(0, np.cumsum(np.abs(np.diff(outline))))
            pieces.append(np.interp(np.arange(0, lengths[-1] + 1, _CELL / 2), lengths, outline))
        points = np.concatenate(pieces)
        is_across = (points.real >= area.top_left.real) & (points.real <= area.bottom_right.real)
        is_up = (points.imag >= area.top_left.imag) & (points.imag <= area.bottom_right.imag)
        return np.asarray(points[is_across & is_up])

    def _telling_times(self) -> list[float]:
        """Returns the start, the end, and round instants between at which it covers neither."""
        duration = self._duration
        power = 10 ** math.floor(math.log10(duration / 12))
        step = max(
            factor * power for factor in (1, 2, 5) if factor * power <= duration / 12 * 1.001
        )
        candidates = (step * np.arange(1, math.ceil(duration / step - 0.5))).tolist()
        cells = {
            time: set(np.round(self._traced(time) / _CELL).tolist())
            for time in (0, *candidates, duration)
        }
        chosen = [0, duration]
        while self._is_alone and len(chosen) < _COPIES_ON_A_POSTER:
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
            label = self._region.clock(time)
            middle = self._room_for(label, own, others)
            if middle is not None:
                texts.append(Text(middle + 4.5j, label, "middle", self._region.colour))
                along = np.linspace(-0.5, 0.5, 12) * text_width(label)
                obstacles.append((middle + along + [[-6j], [0], [6j]]).ravel())
        return texts

    def _room_for(self, label: Label, own: Points, others: Points) -> complex | None:
        """Returns the middle of a label that touches its own outline and no other, if one can."""
        area = self._area
        half = complex(text_width(label), _TEXT_HEIGHT) / 2
        directions = np.array([1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
        offsets = (half.real + 4) * directions.real + 1j * (half.imag + 4) * directions.imag
        middles = (own[:: len(own) // 40 + 1, None] + offsets).ravel()
        for inset in (middles - half - area.top_left, area.bottom_right - half - middles):
            middles[(inset.real < 0) | (inset.imag < 0)] = np.nan

        def clearance(points: Points) -> Points:
            apart = middles[:, None] - points
            gaps = np.maximum(np.abs(apart.real) - half.real, np.abs(apart.imag) - half.imag)
            return np.asarray(gaps.min(axis=1, initial=30))

        from_others = clearance(others).real
        is_free = (clearance(own).real >= 2) & (from_others >= 3)
        if not is_free.any():
            return None
        # Paths and the flow are busiest in the middle of the plot.
        outwards = np.abs(middles - (area.top_left + area.bottom_right) / 2)
        return complex(middles[np.where(is_free, from_others + outwards / 20, -1).argmax()])


def simplified(points: Points, tolerance: float) -> Points:
    """Returns some points of a line, with its ends, so that it strays by about the tolerance.

    An arc of the length s that turns by the angle a strays from its chord by s a/8.
    """
    points = points[np.append(True, np.diff(points) != 0)]
    if len(points) < 3:
        return np.asarray(points)
    steps = np.diff(points)
    turns = np.abs(np.angle(steps[1:] / steps[:-1]))
    lengths = (np.abs(steps[1:]) + np.abs(steps[:-1])) / 2
    chords = np.floor(np.cumsum(np.sqrt(turns * lengths / (8 * tolerance))))
    is_kept = np.concatenate([[True], (np.diff(chords, prepend=0) > 0) | (turns > 0.6), [True]])
    # That estimate misses a sharp bend between straight stretches, so the worst points are added.
    for _ in range(8):
        kept = np.flatnonzero(is_kept)
        chord = np.minimum(np.cumsum(is_kept) - 1, len(kept) - 2)
        first = points[kept[chord]]
        span = points[kept[chord + 1]] - first
        share = ((points - first) / np.where(span == 0, 1, span)).real.clip(0, 1)
        errors = np.abs(points - first - share * span)
        is_worst = (errors > 1.5 * tolerance) & (
            errors == np.maximum.reduceat(errors, kept[:-1])[chord]
        )
        if not is_worst.any():
            break
        is_kept |= is_worst
    return np.asarray(points[is_kept])
