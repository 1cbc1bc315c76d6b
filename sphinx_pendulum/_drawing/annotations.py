"""The shapes of arrows, arcs, labels and rulers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.framing import ARC_SHARE
from sphinx_pendulum._drawing.marks import Anchor, Arc, Arrow, Bob, Label
from sphinx_pendulum._scene import parts
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import room_ahead
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style, Text
from sphinx_pendulum._scene.tracks import Array, fit
from sphinx_pendulum._text.phrases import Words

RULER_HEIGHT = 26
_LABEL_ERROR = 1.5
_LABEL_GAP = 14
_ARROW_MARGIN = 6


def row_height(canvas: Canvas) -> float:
    """Of each raised arrow. Where runs share a panel, the legend names the arrows instead."""
    return 10 if canvas.is_shared else 33


def arrow(mark: Arrow, canvas: Canvas) -> list[Shape]:
    """From the origin."""
    lengths, angle = _lengths(mark, canvas), -np.degrees(canvas.each(mark.direction))
    heading = np.exp(1j * np.radians(angle)) * np.where(lengths < 0, -1, 1)
    room = room_ahead(canvas.place(mark.at), heading, canvas.corner, _ARROW_MARGIN)
    shape = parts.arrow(canvas.times, lengths, mark.colour, 2 * canvas.error, room)
    return [Group([shape], angle=fit(canvas.times, angle, 0.4))]


def raised_arrows(arrows: Sequence[Arrow], top: float, canvas: Canvas) -> list[Shape]:
    """In rows from ``top`` upwards, moved to the right where the panel's edge is too near."""
    names = [canvas.say.of(mark.name) for mark in arrows]
    reach = max(np.abs(_lengths(mark, canvas)).max() for mark in arrows)
    reach = reach if canvas.is_shared else max(reach, max(map(text_width, names)) / 2)
    shift = max(0, reach + 2 - canvas.place(arrows[0].at).real.min())
    stem = (top * 1j, (top - 4) * 1j, complex(shift, top - 4), complex(shift, top - 9))
    shapes: list[Shape] = [Lines([stem], Style("axis"))]
    for row, (mark, name) in enumerate(zip(arrows, names, strict=True)):
        content: list[Shape] = [
            parts.arrow(canvas.times, _lengths(mark, canvas), mark.colour, canvas.error),
            Circle(0, 2.5, Style(fill=mark.colour)),
            *([] if canvas.is_shared else [Text(-9j, name, "middle", mark.colour)]),
        ]
        shapes.append(Group(content, x=shift, y=top - 11 - row * row_height(canvas)))
    return shapes


def _lengths(mark: Arrow, canvas: Canvas) -> Array:
    return canvas.each(mark.size * canvas.framing.metres_per[mark.unit] * canvas.scale)


def arc(mark: Arc, canvas: Canvas) -> list[Shape]:
    angle, joint, colour = (
        canvas.each(mark.angle),
        canvas.place(mark.at),
        canvas.colour(mark.colour),
    )
    radius = min(max(ARC_SHARE * mark.length * canvas.scale, 16), 44)
    vertical = Lines([(0, 1j * (radius + _LABEL_GAP))], Style("axis", dash=(3, 3)))
    bow = parts.angle_arc(canvas.times, angle, radius, colour)
    along = 1j * np.exp(-1j * angle)
    halfway = (along + 1j) / np.sqrt(np.abs(along + 1j) ** 2 + 0.02)
    # Where the arc is too narrow for its name, that stands beyond the vertical.
    narrow = np.exp(-((np.abs(along - 1j) / 0.55) ** 4))
    beside = 16j * along * narrow * np.tanh(12 * np.sin(angle))
    at = joint + (radius + _LABEL_GAP) * halfway + beside
    return [
        parts.follow(canvas.times, joint, [vertical, bow], 0.6),
        _text(at, mark.name, colour, canvas),
    ]


def label(mark: Label, canvas: Canvas) -> list[Shape]:
    gap = _LABEL_GAP + 4.0 * isinstance(mark.at, Anchor)
    if isinstance(mark.at, Bob):
        gap += canvas.framing.radius(mark.at) * canvas.nearness(mark.at).max()
    return [_text(canvas.place(mark.at) + gap * np.conj(mark.side), mark.text, "text", canvas)]


def _text(at: Points, words: Words, colour: str, canvas: Canvas) -> Group:
    """Centred on ``at``, and kept inside the picture."""
    text = canvas.say.of(words)
    half, corner = text_width(text) / 2 + 2, canvas.corner
    inside = at.real.clip(half, corner.real - half) + 1j * at.imag.clip(10, corner.imag - 10)
    return parts.follow(
        canvas.times, inside, [Text(5j, text, "middle", colour, True)], _LABEL_ERROR
    )


def ruler(reach: float, y: float, canvas: Canvas) -> list[Shape]:
    """From x = −``reach`` to ``reach``, in metres."""
    axis = Scale("", "tight").axis([np.array([-reach, reach])], 5)

    def at(x: float) -> complex:
        return complex(canvas.framing.frame(x).real, y)

    ticks = [(at(value), text) for value, text in axis.ticks]
    return [
        Lines([(at(-reach), at(reach)), *((tick, tick + 4j) for tick, _ in ticks)], Style("axis")),
        *(Text(tick + 19j, text, "middle") for tick, text in ticks),
        Text(complex(12, y + 19), "x (m)"),
    ]
