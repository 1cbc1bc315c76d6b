"""Places the labels of a panel, so that no two of them ever overlap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._drawing.annotations import LABEL_GAP, arc_radius
from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.layers import marks_in
from sphinx_pendulum._drawing.marks import Anchor, Arc, Arms, Bob, Label
from sphinx_pendulum._scene import parts
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.overlaps import MovingBox, kept_apart
from sphinx_pendulum._scene.shapes import Group, Shape, Text
from sphinx_pendulum._scene.tracks import switched

_ERROR = 1.5
_HALF_HEIGHT = 7
_OTHER_SIDES = np.exp(0.25j * np.pi * np.array([0, 1, -1, 2, -2, 4, 3, -3]))


def labels(canvases: Sequence[Canvas]) -> list[Shape]:
    """Labels and the names of arcs. Each takes its least crowded side, and avoids the others."""
    marked = [
        (mark, canvas)
        for canvas in canvases
        for mark in canvas.layer.drawing.marks
        if isinstance(mark, Arc | Label)
    ]
    if not marked:
        return []
    times, ink = canvases[0].times, canvases[0].framing.ink
    texts, choices, inside = [], [], partial(_inside, canvas=canvases[0])
    for mark, canvas in marked:
        text = canvas.say.of(mark.name if isinstance(mark, Arc) else mark.text)
        colour = canvas.colour(mark.colour) if isinstance(mark, Arc) else "text"
        half = ink * complex(text_width(text) / 2, _HALF_HEIGHT)
        paths = _of_arc(mark, canvas) if isinstance(mark, Arc) else _of_label(mark, half, canvas)
        spare = half + _ERROR * (1.3 + 0.75j)
        texts.append(Group([Text(5j, text, "middle", colour, True)], keeps_size=ink > 1))
        choices.append(
            [inside(MovingBox(np.interp(times, canvas.times, at), spare)) for at in paths]
        )
    placed = kept_apart(times, choices, [*_masses(canvases[0])], inside)
    ends = [mark.until if isinstance(mark, Label) else np.inf for mark, _ in marked]
    return [
        replace(
            parts.follow(times, box.centres, [text], _ERROR),
            opacity=switched(times, shown & (times <= end)),
        )
        for text, (box, shown), end in zip(texts, placed, ends, strict=True)
    ]


def _of_arc(mark: Arc, canvas: Canvas) -> list[Points]:
    angle, joint = canvas.each(mark.angle), canvas.place(mark.at)
    along = 1j * np.exp(-1j * angle)
    halfway = (along + 1j) / np.sqrt(np.abs(along + 1j) ** 2 + 0.02)
    # Where the arc is too narrow for its name, that stands beyond the vertical.
    narrow = np.exp(-((np.abs(along - 1j) / 0.55) ** 4))
    beside = 16j * along * narrow * np.tanh(12 * np.sin(angle))
    radius = arc_radius(mark, canvas) + LABEL_GAP
    return [joint + (radius + more) * halfway + beside for more in (0, 10, -10, 20)]


def _of_label(mark: Label, half: complex, canvas: Canvas) -> list[Points]:
    gap = LABEL_GAP + 4.0 * isinstance(mark.at, Anchor) + half.imag - _HALF_HEIGHT
    if isinstance(mark.at, Bob):
        gap += canvas.framing.radius(mark.at) * canvas.nearness(mark.at).max()
    is_of_a_point = isinstance(mark.at, Bob | Anchor)
    sides = [np.conj(mark.side) * turn for turn in (_OTHER_SIDES if is_of_a_point else (1, -1))]
    # A long name needs more room to the side than above.
    longer = max(half.real - 1.5 * half.imag, 0)
    return [canvas.place(mark.at) + gap * side + longer * np.real(side) for side in sides]


def _inside(box: MovingBox, canvas: Canvas) -> MovingBox:
    """A label leaves a chosen view together with its mass."""
    if canvas.framing.region:
        return box
    at, low, high = box.centres, box.half + 2j, canvas.corner - box.half - 2j
    across, down = at.real.clip(low.real, high.real), at.imag.clip(low.imag, high.imag)
    return MovingBox(across + 1j * down, box.half)


def _masses(canvas: Canvas) -> Iterator[MovingBox]:
    bobs = [*marks_in([canvas.layer], Bob)]
    for arms in marks_in([canvas.layer], Arms):
        bobs += map(Bob, arms.joints()[1:], arms.masses)
    for bob in bobs:
        yield MovingBox(canvas.place(bob), 0.6 * canvas.framing.radius(bob) * (1 + 1j))
