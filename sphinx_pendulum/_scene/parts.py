"""Pieces that the pictures of all systems share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._scene.axes import tick_label
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, text_width, wrap
from sphinx_pendulum._scene.shapes import Circle, Group, Label, Lines, Shape, Style, Text, Trace
from sphinx_pendulum._scene.tracks import Array, fit, switched

_HEAD = 9
_NO_ARROW = 1e-5
"""Below this length, the direction of an arrow is the noise of the integration."""


@dataclass(frozen=True)
class Key:
    """An entry of a legend: a line, a dot, or a bar that shows a scale."""

    style: Style | None
    label: Label
    length: float = 18
    is_scale: bool = False
    is_dot: bool = False


def bob(centre: complex, radius: float, colour: str) -> Circle:
    # The rim lifts the bob off a trail of a similar colour.
    return Circle(centre, radius, Style("paper", colour, 1.5), hook="bob")


def pivot(centre: complex) -> Circle:
    return Circle(centre, 4, Style("rod", "paper", 2), hook="pivot")


def paragraph(text: Text, width: float) -> list[Text]:
    lines = enumerate(wrap(text.label, width))
    return [replace(text, at=text.at + LINE_HEIGHT * 1j * row, label=line) for row, line in lines]


def legend(keys: Sequence[Key], corner: complex, width: float) -> tuple[list[Shape], float]:
    """Keys in as many rows as they need, and the height of those rows."""
    shapes: list[Shape] = []
    x, y = 0.0, 0.0
    for key in keys:
        sample = key.length + 6 if key.style else 0
        if x and x + sample + text_width(key.label) > width:
            x, y = 0, y + LINE_HEIGHT
        at = corner + complex(x, y + 10)
        if key.style and key.is_scale:
            ends = [(end - 4j, end + 4j) for end in (at, at + key.length)]
            shapes.append(Lines([(at, at + key.length), *ends], replace(key.style, width=1.3)))
        elif key.style and key.is_dot:
            paint = key.style if key.style.fill else Style(fill=key.style.stroke)
            shapes.append(Circle(at + key.length / 2, 4.5 if key.style.fill else 5, paint))
        elif key.style:
            bold = replace(key.style, width=max(key.style.width, 2.5))
            shapes.append(Lines([(at, at + key.length)], bold))
        lines = paragraph(Text(at + sample + 5j, key.label), width - sample)
        shapes += lines
        y += LINE_HEIGHT * (len(lines) - 1)
        x += sample + text_width(key.label) + 12
    return shapes, y + LINE_HEIGHT if keys else 0


def scale_key(scale: float, unit: str, colour: str = "axis") -> Key:
    """A round amount and its length, at ``scale`` units of the picture for each ``unit``."""
    power = 10.0 ** math.floor(math.log10(45 / scale))
    amount = max(factor * power for factor in (1, 2, 5) if factor * power * scale <= 45.001)
    return Key(Style(colour), f"{tick_label(amount)} {unit}".strip(), amount * scale, is_scale=True)


def coil(
    times: Array, lengths: Array, turns: int, radius: float, colour: str, tolerance: float
) -> Group:
    """A zigzag from the origin along x."""
    zigzag = np.linspace(8, 92, 4 * turns + 1) + 1j * radius * np.resize(
        [0, 1, 0, -1], 4 * turns + 1
    )
    points = np.concatenate([[0, zigzag[0]], zigzag[1::2], [zigzag[-1], 100]])
    wire = Lines([points], Style(colour, width=1.6, keeps_width=True))
    return Group([wire], scale_x=fit(times, lengths / 100, tolerance / 100), hook="coil")


def hatching(start: complex, end: complex) -> Lines:
    """A wall or a floor, solid on the right of the way from ``start`` to ``end``."""
    slant = 6 * (end - start) / abs(end - start) * (1j - 0.8)
    feet = np.linspace(start, end, round(abs(end - start) / 8) + 1)[1:]
    return Lines([(start, end), *((foot, foot + slant) for foot in feet)], Style("axis", width=1.2))


def follow(times: Array, points: Points, children: Sequence[Shape], tolerance: float) -> Group:
    """Carries ``children`` along ``points``, upright."""
    x, y = (fit(times, part, tolerance / math.sqrt(2)) for part in (points.real, points.imag))
    return Group(children, x=x, y=y)


def arrow(
    times: Array, lengths: Array, colour: str, tolerance: float, room: Array | float = np.inf
) -> Group:
    """From the origin along x. Its tip is true, and its head shows the way however short it is.

    One that is longer than its ``room`` ends there, with no head.
    """
    size = np.clip((room - np.abs(lengths)) / _HEAD + 1, 0, 1)
    way = np.sign(lengths) * (np.abs(lengths) > _NO_ARROW)
    lengths = np.clip(lengths, -room, room)
    outline = Lines([(0, -_HEAD + 4.5j, -_HEAD - 4.5j)], Style(fill=colour))
    head = Group([outline], scale_x=fit(times, size, 0.2))
    # The shaft ends inside the head, and has no corners that would cost keyframes.
    shaft = fit(times, (lengths - size * 6 * np.tanh(lengths / 6)) / 10, 0.2)
    parts = [
        Group([Lines([(0, 10)], Style(colour, width=3))], scale_x=shaft),
        Group([head], x=fit(times, lengths, tolerance), scale_x=switched(times, way)),
    ]
    return Group(parts, hook="arrow")


def angle_arc(times: Array, angle: Array, radius: float, colour: str) -> Group:
    """From straight down to ``angle``, in radians, the shorter way round.

    Each half of a circle has a dash half a turn long, which ends at the angle.
    """
    half, side = math.pi * radius, np.sin(angle) > 0
    right = 1j * radius * np.exp(-1j * np.linspace(0, math.pi, 33))
    style = Style(colour, width=2, dash=(half, half))
    halves = [
        Group([Lines([right], style)], opacity=switched(times, side)),
        Group([Lines([-right], style)], opacity=switched(times, ~side)),
    ]
    return Group(halves, dash=fit(times, half - radius * angle, 0.5))


def trail(times: Array, points: Points, fade: float, style: Style | None, wider: float) -> Trace:
    style = replace(style or Style("time"), width=(1.1 if fade > 10 else 2) + 0.75 * wider)
    return Trace(times, points, style, fade=fade, hook="trail")


def ghost_step(times: Array, points: Points) -> float:
    """A round time in which a moving point gets about a quarter through its first swing."""
    travelled = np.abs(points - points[0])
    if travelled.max() < 20:
        return 0
    far = np.argmax(travelled > min(0.9 * travelled.max(), 130))
    return float(f"{times[far] / 4:.1g}")
