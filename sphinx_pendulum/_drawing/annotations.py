"""The shapes of arrows, arcs and rulers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.framing import ARC_SHARE
from sphinx_pendulum._drawing.marks import Arc, Arrow
from sphinx_pendulum._scene import parts
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.frame import room_ahead
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.motion import Strip
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style, Text
from sphinx_pendulum._scene.tracks import Array, fit

LABEL_GAP = 14
_ARROW_MARGIN = 6


def row_height(canvas: Canvas) -> float:
    """The height of a raised arrow's row. In a shared panel it has no name, and needs less."""
    return 10 if canvas.is_shared else 27


def arrow(mark: Arrow, canvas: Canvas) -> list[Shape]:
    """An arrow that starts at the origin."""
    lengths, angle = _lengths(mark, canvas), -np.degrees(canvas.each(canvas.framing.arrow(mark)[1]))
    heading = np.exp(1j * np.radians(angle)) * np.where(lengths < 0, -1, 1)
    room = room_ahead(canvas.place(mark.at), heading, canvas.corner, _ARROW_MARGIN)
    # In a chosen view an arrow is cut at the edge like everything else.
    room = np.full_like(room, np.inf) if canvas.framing.region else room
    shape = parts.arrow(canvas.times, lengths, mark.colour, 2 * canvas.error, room)
    return [Group([shape], angle=fit(canvas.times, angle, 0.4))]


def raised_arrows(arrows: Sequence[Arrow], top: float, canvas: Canvas) -> list[Shape]:
    """In rows from ``top`` upwards, moved to the right where the panel's edge is too near."""
    names = [canvas.say.of(mark.name) for mark in arrows]
    reach = max(np.abs(_lengths(mark, canvas)).max() for mark in arrows)
    reach = reach if canvas.is_shared else max(reach, max(map(text_width, names)) / 2)
    shift = max(0, reach + 2 - canvas.place(arrows[0].at).real.min() / canvas.framing.ink)
    stem = (0, -4j, shift - 4j, shift - 7j)
    shapes: list[Shape] = [Lines([stem], Style("axis"))]
    for row, (mark, name) in enumerate(zip(arrows, names, strict=True)):
        content: list[Shape] = [
            Lines([(-4j, 4j)], Style("axis")),
            parts.arrow(canvas.times, _lengths(mark, canvas), mark.colour, canvas.error),
            *([] if canvas.is_shared else [Text(-8j, name, "middle", mark.colour)]),
        ]
        shapes.append(Group(content, x=shift, y=-11 - row * row_height(canvas)))
    return [Group(shapes, y=top, keeps_size=canvas.framing.ink > 1)]


def _lengths(mark: Arrow, canvas: Canvas) -> Array:
    return canvas.each(
        canvas.framing.arrow(mark)[0] * canvas.framing.metres_per[mark.unit] * canvas.scale
    )


def arc_radius(mark: Arc, canvas: Canvas) -> float:
    return min(max(ARC_SHARE * mark.length * canvas.scale, 16), 44)


def arc(mark: Arc, canvas: Canvas) -> Shape:
    """Without its name, which is one of the labels."""
    radius, colour = arc_radius(mark, canvas), canvas.colour(mark.colour)
    vertical = Lines([(0, 1j * (radius + LABEL_GAP))], Style("axis", dash=(3, 3)))
    bow = parts.angle_arc(canvas.times, canvas.each(mark.angle), radius, colour)
    return parts.follow(canvas.times, canvas.place(mark.at), [vertical, bow], 0.6)


def ruler(reach: float, canvas: Canvas, scale: float) -> Strip:
    """From x = −``reach`` to ``reach``, in metres, under a picture that is scaled by ``scale``."""

    def at(x: float) -> complex:
        return complex(scale * canvas.framing.frame(x).real, -3)

    most_ticks = max(int(abs(at(reach) - at(-reach)) / 40), 3)
    axis = Scale("", "tight").axis([np.array([-reach, reach])], most_ticks)
    ticks = [(at(value), text) for value, text in axis.ticks]
    shapes: list[Shape] = [
        Lines([(at(-reach), at(reach)), *((tick, tick + 4j) for tick, _ in ticks)], Style("axis")),
        *(Text(tick + 19j, text, "middle") for tick, text in ticks),
        Text(max(at(-reach).real - 22, 38) + 16j, "x (m)", "end"),
    ]
    return Strip(shapes, 20)
