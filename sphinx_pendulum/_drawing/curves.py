"""The shapes of curves. One that moves keeps its form if it can, or else is a flip book."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.marks import Body, Curve
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene import parts
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.shapes import Flipbook, Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Array, Track, Value, fit

_MOST_PIECES, _LOOKS = 1536, 24
_ERROR = 0.3
"""In units of the picture."""
_FINE = 3
"""A flip book's points are whole numbers on a grid that many times finer than the picture's."""
_FRAME_RATES, _MOVE_IN_A_FRAME, _MOST_NUMBERS = (12, 60), 1.5, 400_000


def curve(mark: Curve, canvas: Canvas, speed: float) -> Shape:
    style, duration = Style(canvas.link_colour("axis"), width=2), float(canvas.times[-1])
    # Uneven, so that they do not all meet one phase of a repeating motion.
    looks = duration * np.linspace(0, 1, _LOOKS if mark.moves else 1) ** 1.3
    shares = np.linspace(0, 1, _MOST_PIECES + 1, dtype=np.float64)
    seen = _seen(mark, canvas, shares, looks)
    kept = _needed(seen)
    shares, seen = shares[kept], seen[kept]
    if np.abs(seen - seen[:, :1]).max() < _ERROR:
        return Group([Lines([seen[:, 0]], style)], hook="curve")
    form = _widest_form(seen)
    if (
        np.abs(_basis(form) @ np.linalg.lstsq(_basis(form), seen, rcond=1e-3)[0] - seen).max()
        < _ERROR
    ):
        return _stretched(mark, canvas, shares, form, style)
    style = replace(style, stroke=canvas.colour("bob1"))
    return Group([_flipbook(mark, canvas, shares, looks, style, speed)], hook="curve")


def body_in_space(mark: Body, canvas: Canvas) -> Shape:
    """Its outline, since a filled shape would hide what is in front of it."""
    outline = mark.outline()

    def places(shares: Array, times: Array) -> Array:
        samples = np.searchsorted(canvas.times, times).clip(0, outline.shape[2] - 1)
        return np.asarray(
            outline[:, np.round(shares * (len(outline[0]) - 1)).astype(int)][..., samples]
        )

    shares = np.linspace(0, 1, len(outline[0]), dtype=np.float64)
    moving = Curve(places, moves=True)
    form = _widest_form(_seen(moving, canvas, shares, canvas.times[:1]))
    return _stretched(moving, canvas, shares, form, Style(canvas.colour(mark.colour), width=4))


def _seen(mark: Curve, canvas: Canvas, shares: Array, times: Array) -> Points:
    """In units of the picture, indexed by share and time."""
    places = mark.places(shares, times).reshape(3, -1)
    return np.reshape(canvas.framing.frame(canvas.framing.flat(places)), (len(shares), -1))


def _needed(seen: Points) -> list[int]:
    """The points without which a straight piece would stray from the curve at some time."""
    kept, pending = [0], [(0, len(seen) - 1)]
    while pending:
        first, last = pending.pop()
        along = np.linspace(0, 1, last - first + 1)[:, None]
        off = seen[first : last + 1] - seen[first] - along * (seen[last] - seen[first])
        if np.abs(off).max() > _ERROR:
            middle = (first + last) // 2
            pending += [(middle, last), (first, middle)]
        else:
            kept.append(last)
    return kept


def _widest_form(seen: Points) -> Points:
    """The curve about its middle, at the time at which it is least like a straight line."""
    centred = seen - seen.mean(axis=0)
    thickness = (np.abs(centred) ** 2).sum(axis=0) - np.abs((centred**2).sum(axis=0))
    is_line = thickness.max() < 1e-6 * (np.abs(centred) ** 2).sum(axis=0).max()
    return np.asarray(centred[:, (np.abs(centred).max(axis=0) if is_line else thickness).argmax()])


def _basis(form: Points) -> Points:
    """Any linear map of the plane takes z to p z + q z̄. A straight line needs no q."""
    size = np.abs(form).max() or 1
    is_line = np.abs((form**2).sum()) > (1 - 1e-6) * (np.abs(form) ** 2).sum()
    return np.transpose([np.ones(len(form)), form / size, form.conj() / size * (not is_line)])


def _stretched(mark: Curve, canvas: Canvas, shares: Array, form: Points, style: Style) -> Shape:
    """Turned, stretched along both axes, turned again and moved."""
    times, size, solver = canvas.times, np.abs(form).max() or 1, np.linalg.pinv(_basis(form))
    chunks = np.array_split(times, len(times) // 2000 + 1)
    middle, p, q = np.hstack([solver @ _seen(mark, canvas, shares, some) for some in chunks])
    ahead = _phase(times, p)
    behind = _phase(times, q) if np.abs(q).max() > _ERROR / 4 else ahead
    reach = np.degrees(_ERROR / max((np.abs(p) + np.abs(q)).max(), 1))
    line = Lines([form], replace(style, keeps_width=True))
    turned = Group([line], angle=fit(times, (ahead - behind) / 2, reach))
    wide, high = (
        _never_zero(fit(times, (np.abs(p) + sign * np.abs(q)) / size, _ERROR / size))
        for sign in (1, -1)
    )
    angle = fit(times, (ahead + behind) / 2, reach)
    shape = Group([turned], angle=angle, scale_x=wide, scale_y=high)
    return replace(parts.follow(times, middle, [shape], _ERROR), hook="curve")


def _phase(times: Array, values: Points) -> Array:
    """In degrees. Where a value is too small to have a direction, that of its neighbours."""
    clear = np.abs(values) >= min(0.02, np.abs(values).max())
    return np.asarray(
        np.interp(times, times[clear], np.degrees(np.unwrap(np.angle(values[clear]))))
    )


def _never_zero(scale: Value) -> Value:
    """Browsers draw nothing at a scale of 0, where a line should remain."""
    if not isinstance(scale, Track):
        return scale or 1e-3
    values = np.where(scale.values == 0, 1e-3, scale.values)
    return replace(scale, values=values, decimals=max(scale.decimals, 3))


def _flipbook(
    mark: Curve, canvas: Canvas, shares: Array, looks: Array, style: Style, speed: float
) -> Flipbook:
    def picture(time: float) -> list[Shape]:
        points = np.round(_FINE * _seen(mark, canvas, shares, np.array([time]))[:, 0])
        line = Lines([points], replace(style, width=_FINE * style.width))
        return [Group([line], scale_x=1 / _FINE, scale_y=1 / _FINE)]

    seconds, (slowest, fastest) = float(canvas.times[-1]) / speed, _FRAME_RATES
    soon = np.maximum(looks - speed / fastest, 0)
    move = np.abs(_seen(mark, canvas, shares, looks) - _seen(mark, canvas, shares, soon)).max()
    rate = np.clip(fastest * move / _MOVE_IN_A_FRAME, slowest, fastest)
    affordable = _MOST_NUMBERS // (2 * len(shares) + 20)
    if affordable < slowest * seconds:
        raise SetupError(
            f"duration: {seconds:g} s on the screen would make too large a figure. Allowed for"
            f" this curve: {affordable / slowest:.3g} s. Use a shorter duration or a higher speed."
        )
    return Flipbook(min(math.ceil(rate * seconds) + 1, affordable), picture, 2 * len(shares))
