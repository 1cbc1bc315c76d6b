"""The shapes of masses, anchors and rigid arms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.layers import marks_in
from sphinx_pendulum._drawing.marks import Anchor, Arms, Arrow, Block, Bob, Body, Link
from sphinx_pendulum._scene import parts
from sphinx_pendulum._scene.fans import fit_in_blocks
from sphinx_pendulum._scene.layout import PIXEL_ERROR
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import fit, fit_jointed, switched

_FAN_ERROR = 1.0
"""In pixels. Half a pixel for each of a hundred pendulums would make the page too large."""
_COMPANION_BOB = 0.65
_HALF_BAR = 6
_OUTLINE = 2.5
"""How far the outline of a measured body lies around it."""


def _outline(canvas: Canvas) -> Style:
    return canvas.layer.style or Style()


def bob(mark: Bob, canvas: Canvas, hook: str = "bob") -> list[Shape]:
    """Around the origin."""
    radius = canvas.framing.radius(mark) + canvas.rim
    disc = replace(parts.bob(0, radius, canvas.colour(mark.colour)), hook=hook)
    if canvas.layer.is_measured:
        disc = Circle(0, radius + _OUTLINE, _outline(canvas))
    elif canvas.layer.is_companion:
        disc = Circle(0, _COMPANION_BOB * radius, Style(fill=canvas.colour(mark.colour)))
    size = fit(canvas.times, canvas.nearness(mark), 0.3 / radius)
    return [Group([disc], scale_x=size, scale_y=size)]


def block(mark: Block, canvas: Canvas) -> list[Shape]:
    """Around the origin."""
    half = canvas.scale * mark.size / 2
    corners = half.real * np.array([-1, 1, 1, -1]) + half.imag * 1j * np.array([-1, -1, 1, 1])
    if canvas.layer.is_measured:
        return [_body_outline("box", half, _outline(canvas))]
    return [Group([Lines([corners], Style(fill=canvas.colour(mark.colour)))], hook="bob")]


def body(mark: Body, canvas: Canvas) -> list[Shape]:
    """Around the origin. A disc has two light quarters, which show how it turns."""
    half, colour = canvas.scale * mark.size / 2 + canvas.rim * (1 + 1j), canvas.colour(mark.colour)
    corners = np.array([half, -half.conjugate(), -half, half.conjugate()])
    centre = Circle(0, 3, Style(fill="paper"))
    shapes: list[Shape] = [Lines([corners], Style(fill=colour)), centre]
    if mark.shape == "bar":
        cap = (_HALF_BAR + canvas.rim) * np.exp(1j * np.linspace(0, np.pi, 9)) + 1j * half.imag
        shapes = [Lines([np.concatenate([-cap, cap])], Style("paper", colour)), centre]
    elif mark.shape == "disc":
        quarter = np.append(0, 0.82 * half.real * np.exp(1j * np.linspace(0, np.pi / 2, 9)))
        light = Group([Lines([quarter, -quarter], Style(fill="paper"))], opacity=0.75)
        shapes = [Circle(0, half.real, Style(fill=colour)), light]
    if canvas.layer.is_measured:
        shapes = [_body_outline(mark.shape, half, _outline(canvas))]
    tolerance = np.degrees(canvas.error / max(abs(half), 4))
    angle = fit(canvas.times, -np.degrees(canvas.each(mark.angle)), tolerance)
    return [Group(shapes, angle=angle, hook="body")]


def _body_outline(shape: str, half: complex, style: Style) -> Shape:
    """Around the origin. ``half`` is half of the body's width and height."""
    if shape == "disc":
        return Circle(0, half.real + _OUTLINE, style)
    wider = half + _OUTLINE * (1 + 1j)
    side = np.array([wider, -wider.conjugate()])
    if shape == "bar":
        side = (_HALF_BAR + _OUTLINE) * np.exp(1j * np.linspace(0, np.pi, 9)) + 1j * half.imag
    return Lines([np.concatenate([side, -side, side[:1]])], style)


def anchor(mark: Anchor, canvas: Canvas) -> list[Shape]:
    """Around the origin, on a wall that faces the way in which its links mostly run."""
    ends = [(link.start, link.end) for link in marks_in([canvas.layer], Link)]
    others = [b if a is mark else a for a, b in ends if a is mark or b is mark]
    if not others or mark.is_pulley or not canvas.framing.camera.is_flat:
        return [parts.pivot(0)]
    towards = np.mean([canvas.place(other) - canvas.place(mark) for other in others])
    facing = 1j ** round(np.angle(towards) / (np.pi / 2))
    return [parts.hatching(-16j * facing - 3 * facing, 16j * facing - 3 * facing), parts.pivot(0)]


def shadows(bobs: Sequence[Bob], canvas: Canvas) -> list[Shape]:
    framing, shapes = canvas.framing, list[Shape]()
    for mark in bobs:
        disc = Circle(0, framing.radius(mark), Style(fill="axis"))
        path = framing.frame(framing.camera.shadows(mark.at))
        shapes.append(
            parts.follow(canvas.times, path, [Group([disc], scale_y=0.4, opacity=0.45)], 1)
        )
    return shapes


def bobs_in_front(bobs: Sequence[Bob], canvas: Canvas) -> list[Shape]:
    """Shapes cannot change their order, so a bob is drawn again while it covers a later one."""
    places = np.array([canvas.place(mark) for mark in bobs])
    nearness = np.array([canvas.nearness(mark) for mark in bobs])
    radii, shapes = np.array([canvas.framing.radius(mark) for mark in bobs]), list[Shape]()
    for n, mark in enumerate(bobs[:-1]):
        later = slice(n + 1, None)
        touching = np.abs(places[later] - places[n]) < (radii[later, None] + radii[n]) * nearness[n]
        behind = nearness[later] < nearness[n]
        covers = (touching & behind).any(axis=0) & ~(touching & ~behind).any(axis=0)
        if covers.any():
            copy = parts.follow(canvas.times, places[n], bob(mark, canvas, hook=""), canvas.error)
            shapes.append(Group([copy], opacity=switched(canvas.times, covers)))
    return shapes


def arms(mark: Arms, canvas: Canvas) -> list[Shape]:
    """Around the pivot. Rods turn as nested groups, so they stay rigid between keyframes."""
    layer, lengths = canvas.layer, [canvas.scale * length for length in mark.lengths]
    run = canvas.times, [-np.degrees(canvas.each(angle)) for angle in mark.angles], lengths
    if layer.is_in_fan and layer.is_companion:
        error = _FAN_ERROR / canvas.zoom
        turns = fit_in_blocks(*run, error) or fit_jointed(*run, error, grain=2)
    else:
        turns = fit_jointed(*run, PIXEL_ERROR / canvas.zoom)
    bends = [turns[0], *(replace(b, values=b.values - a.values) for a, b in pairwise(turns))]
    radii = [canvas.framing.radius(Bob(0, mass)) + canvas.rim for mass in mark.masses]
    lower: list[Shape] = []
    for rod in reversed(range(len(lengths))):
        own = (_body if mark.centres else _arm)(mark, rod, radii, canvas)
        lower = [Group([*own, *lower], y=lengths[rod - 1] if rod else 0, angle=bends[rod])]
    return lower


def _arm(mark: Arms, rod: int, radii: Sequence[float], canvas: Canvas) -> list[Shape]:
    """One rod and its bob, hanging straight down from the origin."""
    lengths = [canvas.scale * length for length in mark.lengths]
    end, style = 1j * lengths[rod], canvas.layer.style
    if canvas.layer.is_measured:
        ring = Circle(end, radii[rod] + _OUTLINE, _outline(canvas))
        start = 1j * min(radii[rod - 1] + _OUTLINE, lengths[rod]) if rod else 0
        return [Lines([(start, end - 1j * min(ring.radius, lengths[rod]))], ring.style), ring]
    if canvas.layer.is_companion and style:
        size = radii[rod] if canvas.covers else _COMPANION_BOB * radii[rod]
        tip = Circle(end, size, Style(fill=style.stroke))
        return [Lines([(0, end)], style), *([tip] if rod == len(lengths) - 1 else [])]
    # A thin rod lets the arrows along it stand out, also without colour.
    width = 1 if any(marks_in([canvas.layer], Arrow)) else 2.5
    start = 1j * min(radii[rod - 1], lengths[rod]) if rod else 0
    return [
        Lines([(start, end)], Style(canvas.link_colour("rod"), width=width + canvas.rim)),
        *([] if rod else [parts.pivot(0)]),
        parts.bob(end, radii[rod], canvas.colour(f"bob{rod % 2 + 1}")),
    ]


def _body(mark: Arms, rod: int, radii: Sequence[float], canvas: Canvas) -> list[Shape]:
    """As ``_arm``, for a bar, or for a bob that has a size or is not at the end."""
    if canvas.layer.is_measured and mark.are_bars:
        half_length = canvas.scale * max(mark.lengths[rod], mark.centres[rod]) / 2
        return [Group([_body_outline("bar", 1j * half_length, _outline(canvas))], y=half_length)]
    if canvas.layer.is_companion:
        return _arm(mark, rod, radii, canvas)
    centre, colour = 1j * canvas.scale * mark.centres[rod], canvas.colour(f"bob{rod % 2 + 1}")
    end = 1j * canvas.scale * max(mark.lengths[rod], mark.centres[rod])
    if mark.are_bars:
        cap = (_HALF_BAR + canvas.rim) * np.exp(1j * np.linspace(0, np.pi, 9))
        outline = Lines([np.concatenate([-cap, end + cap])], Style("paper", colour))
        dot = Circle(centre, 3, Style(fill="paper"), hook="bob")
        return [outline, dot, parts.pivot(0) if not rod else Circle(0, 3, Style("paper", "rod"))]
    disc = canvas.scale * mark.discs[rod]
    return [
        Lines([(0, end)], Style(canvas.link_colour("rod"), width=2.5 + canvas.rim)),
        *([Circle(centre, disc, Style(colour, width=2))] if disc > radii[rod] else []),
        Circle(0, 3, Style(fill="rod")) if rod else parts.pivot(0),
        parts.bob(centre, radii[rod], colour),
    ]
