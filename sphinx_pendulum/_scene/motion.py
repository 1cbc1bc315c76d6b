"""The panel that shows a motion: its legend, the system, energy bars and a progress line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._scene.axes import tick_label
from sphinx_pendulum._scene.layout import FOOTER, NARROW, PIXEL_ERROR, Box
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.parts import Key, legend
from sphinx_pendulum._scene.shapes import (
    MOTIONS,
    SLOT,
    Flipbook,
    Group,
    Label,
    Lines,
    Scene,
    Shape,
    Style,
    Text,
)
from sphinx_pendulum._scene.tracks import Array, Track, fit, keyed

_BAR_HEIGHT = 56
_BARS_HEIGHT = _BAR_HEIGHT + 34
_BAR_SPACING = 76
BARS_WIDTH = 3 * _BAR_SPACING + 8
"""Of the energy bars, which stand beside a wide picture and under any other."""


@dataclass(frozen=True, eq=False)
class Bar:
    """One column of the energy bars."""

    times: Array
    heights: Array
    """As a share of the tallest."""
    colour: str


@dataclass(frozen=True)
class Clock:
    duration: float
    unit: str = ""
    reliable_until: float | None = None


@dataclass(frozen=True)
class Strip:
    """A picture, or one lane of it."""

    shapes: Sequence[Shape]
    height: float
    headroom: float = 0
    """Above it, for things that keep their size."""


@dataclass(frozen=True)
class Picture:
    """Moving shapes, and what goes with them. The narrow form of a panel shrinks it."""

    strips: Sequence[Strip]
    width: float
    keys: Callable[[float], Sequence[Key]]
    """What the legend must explain, when the picture is scaled by some factor."""
    ruler: Callable[[float], Strip]
    """Likewise, what stands under it."""
    ghost_step: float
    """On paper, the time between the faint poses of a lone body; 0 for none."""


def motion_panel(
    picture: Picture,
    box: Box,
    keys: Sequence[Key],
    bars: Sequence[tuple[Label, Sequence[Bar]]],
    clock: Clock,
    description: Label,
) -> Scene:
    columns = _bars(bars, box.zoom)

    def form(width: float, scale: float) -> Scene:
        is_beside = bool(columns) and width > NARROW
        x = (width - BARS_WIDTH * is_beside - scale * picture.width) / 2
        left = width - BARS_WIDTH if is_beside else x
        shapes, top = legend([*keys, *picture.keys(scale)], left + 4 + 1j, width - left - 8)
        y, hook = 0 if is_beside else top, SLOT if box.is_wide else ""
        ruler, lowest = picture.ruler(scale), box.lowest if width == box.width else 0
        filled = y + ruler.height + sum(one.headroom + one.height for one in picture.strips)
        y += (spare := max(lowest - filled, 0) / 2)
        for strip in picture.strips:
            y += strip.headroom
            shapes.append(Group(strip.shapes, x=x, y=y, scale_x=scale, scale_y=scale, hook=hook))
            y += scale * strip.height
        shapes += [Group(ruler.shapes, x=x, y=y)] if ruler.shapes else []
        y += ruler.height + spare
        if is_beside:
            y = max(y, top + _BARS_HEIGHT)
            shapes.append(Group(columns, x=width - BARS_WIDTH / 2, y=y - 24, hook=hook))
        elif columns:
            y += _BARS_HEIGHT
            shapes.append(Group(columns, x=width / 2, y=y - 22, hook=hook))
        shapes.append(_progress_line(clock, complex(width / 2, y + FOOTER / 2)))
        return Scene(width, round(y + FOOTER), shapes, clock.duration, description, box.zoom)

    if not box.is_wide:
        return form(box.width, 1)
    narrow = form(NARROW, NARROW / picture.width)
    emptied = [
        replace(one, children=()) if isinstance(one, Group) and one.hook == SLOT else one
        for one in narrow.shapes
    ]
    return replace(form(box.width, 1), narrow=replace(narrow, shapes=emptied))


def count_keyframes(shapes: Sequence[Shape]) -> int:
    books = sum(shape.frames * shape.numbers for shape in shapes if isinstance(shape, Flipbook))
    groups = [shape for shape in shapes if isinstance(shape, Group)]
    values = (getattr(group, motion) for group in groups for motion in MOTIONS)
    own = sum(len(value.values) for value in values if isinstance(value, Track))
    return books + own + sum(count_keyframes(group.children) for group in groups)


def _bars(columns: Sequence[tuple[Label, Sequence[Bar]]], zoom: float) -> list[Shape]:
    """The origin is the middle of their base."""
    reach = _BAR_SPACING * len(columns) / 2
    shapes: list[Shape] = []
    for column, (label, bars) in enumerate(columns):
        middle = _BAR_SPACING * (column + 0.5) - reach
        width = min(30, 64 / len(bars))
        for place, bar in enumerate(bars):
            left = middle + width * (place - len(bars) / 2)
            corners = np.array([0, width - 1, width - 1 - 10j, -10j]) + left + 0.5
            tall = fit(bar.times, bar.heights * _BAR_HEIGHT / 10, PIXEL_ERROR / zoom / 10)
            shapes.append(
                Group([Lines([corners], Style(fill=bar.colour))], scale_y=tall, hook="column")
            )
        shapes.append(Text(middle + 17j, label, "middle"))
    return [*shapes, Lines([(-reach, reach)], Style("axis"))] if columns else []


def with_footer(plot: Scene, clock: Clock | None) -> Scene:
    """For a figure of plots alone. Without a clock, it only gets as high as its neighbour."""
    middle = complex(plot.width / 2, plot.height + FOOTER / 2)
    shapes = [*plot.shapes, *([_progress_line(clock, middle)] if clock else [])]
    narrow = plot.narrow and with_footer(plot.narrow, clock)
    return replace(plot, height=plot.height + FOOTER, shapes=shapes, narrow=narrow)


def _progress_line(clock: Clock, middle: complex) -> Group:
    """Fills as time passes. It is dashed where the path is unsure."""
    duration, reliable_until = clock.duration, clock.reliable_until
    end_label = f"{tick_label(duration)} {clock.unit}".strip()
    start, end = 24 - middle.real, middle.real - 14 - text_width(end_label)
    shapes: list[Shape] = [Text(start - 9 + 5j, "0", "end"), Text(end + 9 + 5j, end_label)]
    if reliable_until is None:
        shapes.append(Lines([(start, end)], Style("axis")))
    else:
        unsure = start + (end - start) * reliable_until / duration
        shapes.append(Lines([(start, unsure), (unsure - 6j, unsure + 6j)], Style("axis")))
        shapes.append(Lines([(unsure, end)], Style("axis", dash=(2, 4))))
    filled = Lines([(0, end - start)], Style("midway", width=4))
    shapes.append(Group([filled], x=start, scale_x=keyed([(0, 0), (1, 1)])))
    return Group(shapes, x=middle.real, y=middle.imag, hook="progress")
