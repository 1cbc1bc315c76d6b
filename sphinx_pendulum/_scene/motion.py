"""The panel that shows a motion: its legend, the system, energy bars and a progress line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene.axes import tick_label
from sphinx_pendulum._scene.layout import FOOTER, PANEL, PIXEL_ERROR
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.parts import Key, legend
from sphinx_pendulum._scene.shapes import (
    MOTIONS,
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
_BAR_SPACING = 84


@dataclass(frozen=True, eq=False)
class Bar:
    """One column of the energy bars."""

    times: Array
    heights: Array
    """As a share of the tallest."""
    colour: str


def motion_panel(
    picture: Sequence[Shape],
    picture_height: float,
    keys: Sequence[Key],
    bars: Sequence[tuple[Label, Sequence[Bar]]],
    duration: float,
    reliable_until: float | None,
    description: Label,
    zoom: float = 1,
) -> Scene:
    shapes, top = legend(keys, 4 + 1j, PANEL - 8)
    shapes.append(Group(picture, y=top))
    height = top + picture_height
    if bars:
        shapes.append(_bars(bars, height + 12 + _BAR_HEIGHT, zoom))
        height += _BAR_HEIGHT + 34
    shapes.append(_progress_line(duration, reliable_until, height + FOOTER / 2 + 4))
    return Scene(PANEL, height + FOOTER, shapes, duration, description, zoom)


def count_keyframes(shapes: Sequence[Shape]) -> int:
    books = sum(shape.frames * shape.numbers for shape in shapes if isinstance(shape, Flipbook))
    groups = [shape for shape in shapes if isinstance(shape, Group)]
    values = (getattr(group, motion) for group in groups for motion in MOTIONS)
    own = sum(len(value.values) for value in values if isinstance(value, Track))
    return books + own + sum(count_keyframes(group.children) for group in groups)


def _bars(columns: Sequence[tuple[Label, Sequence[Bar]]], base: float, zoom: float) -> Group:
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
    shapes.append(Lines([(-reach, reach)], Style("axis")))
    return Group(shapes, x=PANEL / 2, y=base)


def _progress_line(duration: float, reliable_until: float | None, y: float) -> Group:
    """Fills as time passes. It is dashed where the path is unsure."""
    end_label = f"{tick_label(duration)} s"
    start, end = complex(24, y), complex(PANEL - 14 - text_width(end_label), y)
    shapes: list[Shape] = [Text(start - 9 + 5j, "0", "end"), Text(end + 9 + 5j, end_label)]
    if reliable_until is None:
        shapes.append(Lines([(start, end)], Style("axis")))
    else:
        unsure = start + (end - start) * reliable_until / duration
        shapes.append(Lines([(start, unsure), (unsure - 6j, unsure + 6j)], Style("axis")))
        shapes.append(Lines([(unsure, end)], Style("axis", dash=(2, 4))))
    filled = Lines([(0, end - start)], Style("midway", width=4))
    shapes.append(Group([filled], x=start.real, y=y, scale_x=keyed([(0, 0), (1, 1)])))
    return Group(shapes, hook="progress")
