"""Pieces that the pictures of all systems share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.axes import tick_label
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import FOOTER, PANEL
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import Circle, Group, Label, Lines, Shape, Style, Text, Trace
from sphinx_pendulum._scene.tracks import Array, keyed

_ROW = 19
_MOST_FADES = 500


@dataclass(frozen=True)
class Key:
    style: Style
    label: Label


def bob(centre: complex, radius: float, colour: str) -> Circle:
    # The rim lifts the bob off a trail of a similar colour.
    return Circle(centre, radius, Style("paper", colour, 1.5), hook="bob")


def pivot(centre: complex) -> Circle:
    return Circle(centre, 4, Style("rod", "paper", 2), hook="pivot")


def legend(keys: Sequence[Key], corner: complex, width: float) -> tuple[list[Shape], float]:
    """Keys in as many rows as they need, and the height of those rows."""
    shapes: list[Shape] = []
    x, y = 0.0, 0.0
    for key in keys:
        needed = 24 + text_width(key.label)
        if x and x + needed > width:
            x, y = 0, y + _ROW
        at = corner + complex(x, y + 10)
        shapes.append(Lines([(at + 1, at + 18)], replace(key.style, width=key.style.width + 1)))
        shapes.append(Text(at + 24 + 5j, key.label))
        x += needed + 12
    return shapes, y + _ROW if keys else 0


def progress_line(duration: float, reliable_until: float | None, height: float) -> Group:
    """Fills as time passes. It is dashed where the path is unsure."""
    end_label = f"{tick_label(duration)} s"
    y = 1j * (height - FOOTER / 2 + 4)
    start, end = 24 + y, PANEL - 14 - text_width(end_label) + y
    shapes: list[Shape] = [Text(start - 9 + 5j, "0", "end"), Text(end + 9 + 5j, end_label)]
    if reliable_until is None:
        shapes.append(Lines([(start, end)], Style("axis")))
    else:
        unsure = start + (end - start) * reliable_until / duration
        shapes.append(Lines([(start, unsure), (unsure - 6j, unsure + 6j)], Style("axis")))
        shapes.append(Lines([(unsure, end)], Style("axis", dash=(2, 4))))
    filled = Lines([(0, end - start)], Style("midway", width=4))
    shapes.append(Group([filled], x=start.real, y=start.imag, scale_x=keyed([(0, 0), (1, 1)])))
    return Group(shapes, hook="progress")


def trail(times: Array, points: Points, fade: float = np.inf, colour: str = "time") -> Trace:
    if times[-1] > _MOST_FADES * fade:
        raise SetupError(
            f"trail: {fade:g} s is too short for a duration of {times[-1]:g} s."
            f" Allowed here: {times[-1] / _MOST_FADES:g} s or more, grow or none."
        )
    return Trace(
        times, points, Style(colour, width=1.1 if fade > 10 else 2), fade=fade, hook="trail"
    )


def ghost_step(times: Array, points: Points) -> float:
    """A round time in which a moving point gets about a quarter through its first swing."""
    travelled = np.abs(points - points[0])
    if travelled.max() < 20:
        return 0
    far = np.argmax(travelled > min(0.9 * travelled.max(), 130))
    return float(f"{times[far] / 4:.1g}")
