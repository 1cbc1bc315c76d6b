"""The shapes of rods, springs and strings."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.marks import Link, place_of
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.frame import room_ahead
from sphinx_pendulum._scene.parts import coil, follow
from sphinx_pendulum._scene.shapes import Group, Lines, Style
from sphinx_pendulum._scene.tracks import Array, fit, switched

_ERROR = 0.7
"""The ends of a link lie under its masses."""
_ALONG = np.linspace(0, 1, 41)
_SAG = 100 * _ALONG + 11j * np.sin(np.pi * _ALONG) + 2j * np.sin(3 * np.pi * _ALONG)


def link(mark: Link, canvas: Canvas) -> Group:
    times = canvas.times
    # After a snap it is hidden, and holds still so that it costs no keyframes.
    held = np.minimum(np.arange(len(times)), np.searchsorted(times, mark.snaps_at))
    start = canvas.place(mark.start)[held]
    span = canvas.place(mark.end)[held] - start
    lengths, colour = np.abs(span), canvas.link_colour("rod")
    angle = _without_jumps(times, np.degrees(np.unwrap(np.angle(span))), lengths)

    def straight(style: Style) -> Group:
        line = Lines([(0, 100)], replace(style, keeps_width=True))
        return Group([line], scale_x=fit(times, lengths / 100, _ERROR / 100), hook=mark.kind)

    if mark.kind == "rod":
        parts = [straight(Style(colour, width=2.5))]
    elif mark.kind == "spring":
        usual = float(lengths.mean())
        radius = min(usual / 5, max(usual / 17, 6), 9)
        parts = [coil(times, lengths, int(np.clip(usual / 15, 1, 12)), radius, colour, _ERROR)]
    else:
        thread = Style(canvas.link_colour("friction"), width=1.3, keeps_width=True)
        sag = _sag(mark, canvas)[held]
        slack = sag > 1
        parts = [replace(straight(thread), opacity=switched(times, ~slack))]
        if slack.any():
            # In each slack spell it keeps to the side that is mostly below.
            spell = np.cumsum(np.diff(slack, prepend=slack[0]))
            side = np.where(np.bincount(spell, span.real)[spell] >= 0, 1, -1)
            room = _room_to_sag(start, span, side * 1j * np.exp(1j * np.radians(angle)), canvas)
            depth = fit(times, side * np.minimum(sag, room).clip(1) / 10, 0.15)
            limp = replace(parts[0], children=[Lines([_SAG], thread)], scale_y=depth, hook="slack")
            parts.append(replace(limp, opacity=switched(times, slack)))
    longest = max(float(lengths.max()), 1.0)
    turned = Group(parts, angle=fit(times, angle, np.degrees(_ERROR / longest)))
    whole = follow(times, start, [turned], _ERROR)
    return replace(whole, opacity=switched(times, times <= mark.snaps_at))


def _sag(mark: Link, canvas: Canvas) -> Array:
    """Of a parabola of the string's length, which folds double when its ends meet."""
    across = np.abs(place_of(mark.end) - place_of(mark.start))
    apart = canvas.each(np.linalg.norm(across, axis=0) if across.ndim == 2 else across)
    spare = np.maximum(mark.length - apart, 0)
    return np.asarray(canvas.scale * np.sqrt(3 * apart * spare / 8 + spare**2 / 4))


def _room_to_sag(start: Points, span: Points, heading: Points, canvas: Canvas) -> Array:
    """The deepest sag that stays in the picture, and above its floor."""
    shape, corner, floor = _SAG[4:-1:4, None], canvas.corner, canvas.layer.drawing.floor
    if floor is not None and canvas.framing.camera.is_flat:
        corner = complex(corner.real, canvas.framing.frame(1j * floor).imag)
    rooms = room_ahead(start + span * shape.real / 100, heading, corner, margin=4)
    return np.asarray((10 * rooms / shape.imag).min(axis=0))


def _without_jumps(times: Array, angle: Array, lengths: Array) -> Array:
    """Spreads the sudden turn of a link whose ends pass each other over the time they are close."""
    clear = lengths > 4
    return np.asarray(np.interp(times, times[clear], angle[clear])) if clear.any() else 0 * angle
