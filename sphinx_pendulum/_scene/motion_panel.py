"""Draws the panel that shows a motion: a legend, the picture, energy bars and a progress line.

Lengths are in units of the picture, and points are x + iy with y running down. A wide panel also
gets a narrow form for phones, in which the picture shrinks and the text keeps its size.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._scene.layout import FOOTER, NARROW, PIXEL_ERROR, Box
from sphinx_pendulum._scene.legend import Key, legend
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import SLOT, Group, Label, Lines, Scene, Shape, Style, Text
from sphinx_pendulum._scene.ticks import tick_label
from sphinx_pendulum._scene.tracks import fit_track, keyed
from sphinx_pendulum._units.readable import readable_unit

_ROOM_FOR_PROGRESS = 90
"""The label at the end of the progress line leaves at least this much of the panel's width."""
_TALLEST_BAR = 56
_UNSCALED_BAR = 10
"""The height at which a bar is drawn, before it is stretched."""
_BAR_SPACING = 76
"""The distance between the bars of one energy and those of the next."""
_BARS_HEIGHT = _TALLEST_BAR + 34
"""The height of the energy bars with their labels."""
BARS_WIDTH = 3 * _BAR_SPACING + 8
"""The width of the energy bars, which stand beside a wide picture and under any other."""


@dataclass(frozen=True, eq=False)
class Bar:
    """The bar of one energy in one run."""

    times: Array
    heights: Array
    """Its height at each time, as a share of the tallest that any bar gets."""
    colour: str


@dataclass(frozen=True)
class Clock:
    """What a progress line says about the time of a run."""

    duration: float
    unit: str = ""
    reliable_until: float | None = None
    """The time after which the computed motion is unsure, if there is one."""
    pace: Label = ""
    """A few words on how much faster or slower than life the run plays, if that needs saying."""
    start: float = 0
    """The time of the run at which the figure begins. The other times count from it."""


@dataclass(frozen=True)
class Strip:
    """Shapes that take the whole width of a picture: all of it, one lane of it, or its ruler."""

    shapes: Sequence[Shape]
    height: float


@dataclass(frozen=True)
class Picture:
    """The moving shapes of a panel, and what goes with them."""

    strips: Sequence[Strip]
    """The strips from the top to the bottom."""
    width: float
    keys: Callable[[float], Sequence[Key]]
    """Returns what the legend must explain, when the picture is scaled by some factor."""
    ruler: Callable[[float], Strip]
    """Returns what stands under the picture, when it is scaled by some factor."""


def motion_panel(
    picture: Picture,
    box: Box,
    keys: Sequence[Key],
    bars: Sequence[tuple[Label, Sequence[Bar]]],
    clock: Clock | None,
    description: Label,
    duration: float,
) -> Scene:
    """Returns the panel around a picture, as wide as the box and as high as its content needs.

    ``keys`` come before the picture's own in the legend. ``bars`` has the label of each energy and
    its bar in each run. Without a ``clock`` it has no progress line.
    """
    panel = _Panel(picture, box, keys, _energy_bars(bars, box.zoom), clock, description, duration)
    scene = panel.arranged(box.width, scale=1)
    if not box.is_wide:
        return scene
    narrow = panel.arranged(NARROW, scale=NARROW / picture.width)
    return replace(scene, narrow=_with_empty_slots(narrow))


def with_footer(plot: Scene, clock: Clock | None) -> Scene:
    """Returns a plot with a progress line under it, for a figure that shows no motion.

    Without a clock the footer is empty, which makes the plot as high as a neighbour that has one.
    """
    shapes = [*plot.shapes]
    if clock:
        shapes.append(_progress_line(clock, complex(plot.width / 2, plot.height + FOOTER / 2)))
    narrow = with_footer(plot.narrow, clock) if plot.narrow else None
    return replace(plot, height=plot.height + FOOTER, shapes=shapes, narrow=narrow)


@dataclass(frozen=True)
class _Panel:
    """The content of a panel, which its wide and its narrow form arrange differently."""

    picture: Picture
    box: Box
    keys: Sequence[Key]
    bars: Sequence[Shape]
    clock: Clock | None
    description: Label
    duration: float

    def arranged(self, width: float, scale: float) -> Scene:
        """Returns the panel at that width, with the picture scaled by that factor."""
        picture = self.picture
        # Beside a wide picture, the legend and the bars make a column of their own.
        has_side_column = bool(self.bars) and width > NARROW
        room = width - BARS_WIDTH if has_side_column else width
        left = (room - scale * picture.width) / 2
        legend_left = room if has_side_column else left
        keys = [*self.keys, *picture.keys(scale)]
        shapes, legend_height = legend(keys, legend_left + 4 + 1j, width - legend_left - 8)

        y = 0 if has_side_column else legend_height
        ruler = picture.ruler(scale)
        filled = y + ruler.height + sum(strip.height for strip in picture.strips)
        least_height = self.box.lowest if width == self.box.width else 0
        padding = max(least_height - filled, 0) / 2
        hook = SLOT if self.box.is_wide else ""

        y += padding
        for strip in picture.strips:
            shapes.append(Group(strip.shapes, x=left, y=y, scale_x=scale, scale_y=scale, hook=hook))
            y += scale * strip.height
        if ruler.shapes:
            shapes.append(Group(ruler.shapes, x=left, y=y))
        y += ruler.height + padding

        if has_side_column:
            y = max(y, legend_height + _BARS_HEIGHT)
            shapes.append(Group(self.bars, x=width - BARS_WIDTH / 2, y=y - 24, hook=hook))
        elif self.bars:
            y += _BARS_HEIGHT
            shapes.append(Group(self.bars, x=width / 2, y=y - 22, hook=hook))
        if self.clock:
            shapes.append(_progress_line(self.clock, complex(width / 2, y + FOOTER / 2)))
            y += FOOTER
        return Scene(width, round(y), shapes, self.duration, self.description, self.box.zoom)


def _with_empty_slots(narrow: Scene) -> Scene:
    """Returns a narrow form without the moving shapes, which it takes from the wide form."""
    shapes = [
        replace(shape, children=()) if isinstance(shape, Group) and shape.hook == SLOT else shape
        for shape in narrow.shapes
    ]
    return replace(narrow, shapes=shapes)


def _energy_bars(energies: Sequence[tuple[Label, Sequence[Bar]]], zoom: float) -> list[Shape]:
    """Returns the bars with their labels. The origin is the middle of the line they stand on."""
    if not energies:
        return []
    half_width = _BAR_SPACING * len(energies) / 2
    shapes: list[Shape] = []
    for energy_number, (label, bars) in enumerate(energies):
        middle = _BAR_SPACING * (energy_number + 0.5) - half_width
        bar_width = min(30, 64 / len(bars))
        for run_number, bar in enumerate(bars):
            left = middle + bar_width * (run_number - len(bars) / 2)
            shapes.append(_growing_bar(bar, left, bar_width, PIXEL_ERROR / zoom))
        shapes.append(Text(middle + 17j, label, "middle"))
    return [*shapes, Lines([(-half_width, half_width)], Style("axis"))]


def _growing_bar(bar: Bar, left: float, room: float, tolerance: float) -> Group:
    """Returns a rectangle that stands on y = 0, and leaves half a unit of its room on each side."""
    width = room - 1
    up = -1j * _UNSCALED_BAR
    corners = np.array([0, width, width + up, up]) + left + 0.5
    stretch = bar.heights * _TALLEST_BAR / _UNSCALED_BAR
    track = fit_track(bar.times, stretch, tolerance / _UNSCALED_BAR)
    return Group([Lines([corners], Style(fill=bar.colour))], scale_y=track, hook="column")


def _progress_line(clock: Clock, middle: complex) -> Group:
    """Returns a line across the panel that fills as time passes. Its unsure part is dashed."""
    unit = readable_unit(clock.duration, clock.unit)
    start_label = tick_label(clock.start / unit.size)
    last = (clock.start + clock.duration) / unit.size
    end_label: Label = f"{tick_label(last)} {unit.text}".strip()
    if isinstance(clock.pace, Mapping):
        with_pace = {language: f"{end_label}, {pace}" for language, pace in clock.pace.items()}
        if text_width(with_pace) < 2 * middle.real - _ROOM_FOR_PROGRESS:
            end_label = with_pace
    start = 24 + text_width(start_label) - text_width("0") - middle.real
    end = middle.real - 14 - text_width(end_label)
    shapes: list[Shape] = [Text(start - 9 + 5j, start_label, "end"), Text(end + 9 + 5j, end_label)]
    if clock.reliable_until is None:
        shapes.append(Lines([(start, end)], Style("axis")))
    else:
        limit = start + (end - start) * clock.reliable_until / clock.duration
        shapes.append(Lines([(start, limit), (limit - 6j, limit + 6j)], Style("axis")))
        shapes.append(Lines([(limit, end)], Style("axis", dash=(2, 4))))
    filling = Lines([(0, end - start)], Style("midway", width=4))
    shapes.append(Group([filling], x=start, scale_x=keyed([(0, 0), (1, 1)])))
    return Group(shapes, x=middle.real, y=middle.imag, hook="progress")
