"""Paints a line that may change its form, in the cheapest way that is true to it.

A fixed line is one shape. A line whose forms are all linear images of one form, such as a turning
hoop, is that shape stretched and turned. Any other is a flip book.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.shapes import Flipbook, Group, Lines, Style
from sphinx_pendulum._scene.stock_shapes import Fill, area, follow
from sphinx_pendulum._scene.tracks import Track, Value, fit_track

LineAtTimes = Callable[[Array], Points]
"""Takes times, and returns points along a line in units of the picture, by point and time."""

TOLERANCE = 0.3
"""How far a painted line may lie from the true one, in units of the picture."""
_SAMPLES_AT_ONCE = 2000
"""The line is evaluated for this many times at once, which limits the memory."""
_PROBES = 24
_FINENESS = 3
"""A flip book's points are whole numbers on a grid this many times finer than the picture's."""
_LOWEST_FRAME_RATE = 12
_HIGHEST_FRAME_RATE = 60
_MOVE_IN_A_FRAME = 1.5
"""How far a point should move from one picture to the next, in units of the picture."""
_MOST_NUMBERS = 400_000
"""The most coordinates that all the pictures of a flip book may hold together."""


def probe_times(context: PaintContext) -> Array:
    """Returns the instants at which a moving line is examined, to choose how to paint it."""
    # They are uneven, so that they do not all meet one phase of a repeating motion.
    return float(context.times[-1]) * np.linspace(0, 1, _PROBES) ** 1.3


def widest_form(forms: Points) -> Points:
    """Returns the one of the ``forms`` that is least like a straight line, about its middle."""
    centred = forms - forms.mean(axis=0)
    spreads = (np.abs(centred) ** 2).sum(axis=0)
    thicknesses = spreads - np.abs((centred**2).sum(axis=0))
    is_always_straight = thicknesses.max() < 1e-6 * spreads.max()
    widths = np.abs(centred).max(axis=0) if is_always_straight else thicknesses
    return np.asarray(centred[:, widths.argmax()])


def can_stretch_to(form: Points, forms: Points) -> bool:
    """Returns whether moving, turning and stretching ``form`` gives each of the ``forms``."""
    basis = _linear_basis(form)
    coefficients = np.linalg.lstsq(basis, forms, rcond=1e-3)[0]
    return bool(np.abs(basis @ coefficients - forms).max() < TOLERANCE)


def stretched_line(
    line_at: LineAtTimes, form: Points, style: Style, times: Array, fill: Fill = "none"
) -> Group:
    """Returns ``form`` turned, stretched along both axes, turned again and moved onto the line.

    At each time the line is middle + p z + q z̄, where z is the form at size 1. That map stretches
    by |p| ± |q|, between turns by half the difference and half the sum of the phases of p and q.
    """
    size = np.abs(form).max() or 1
    solver = np.linalg.pinv(_linear_basis(form))
    chunks = np.array_split(times, len(times) // _SAMPLES_AT_ONCE + 1)
    middle, p, q = np.hstack([solver @ line_at(chunk) for chunk in chunks])

    p_phase = _phase(times, p)
    q_phase = _phase(times, q) if np.abs(q).max() > TOLERANCE / 4 else p_phase
    long_axis = np.abs(p) + np.abs(q)
    short_axis = np.abs(p) - np.abs(q)
    angle_tolerance = np.degrees(TOLERANCE / max(long_axis.max(), 1))

    lines = area(form, replace(style, keeps_width=True), fill)
    turned = Group(lines, angle=fit_track(times, (p_phase - q_phase) / 2, angle_tolerance))
    stretched = Group(
        [turned],
        angle=fit_track(times, (p_phase + q_phase) / 2, angle_tolerance),
        scale_x=never_zero(fit_track(times, long_axis / size, TOLERANCE / size)),
        scale_y=never_zero(fit_track(times, short_axis / size, TOLERANCE / size)),
    )
    return replace(follow(times, middle, [stretched], TOLERANCE), hook="curve")


def flipbook_line(
    line_at: LineAtTimes, style: Style, context: PaintContext, fill: Fill
) -> Flipbook:
    """Returns the line as a flip book, at a rate that suits its speed.

    Raises ``SetupError`` if the figure would be too large.
    """

    fine_dash = tuple(_FINENESS * length for length in style.dash)
    fine_style = replace(style, width=_FINENESS * style.width, dash=fine_dash)

    def on_grid(time: float) -> list[Lines]:
        points = np.round(_FINENESS * line_at(np.array([time]))[:, 0])
        return area(points, fine_style, fill, _FINENESS)

    times = probe_times(context)
    forms = line_at(times)
    one_frame_earlier = np.maximum(times - context.speed / _HIGHEST_FRAME_RATE, 0)
    largest_move = np.abs(forms - line_at(one_frame_earlier)).max()
    wanted_rate = _HIGHEST_FRAME_RATE * largest_move / _MOVE_IN_A_FRAME
    rate = np.clip(wanted_rate, _LOWEST_FRAME_RATE, _HIGHEST_FRAME_RATE)

    seconds = float(context.times[-1]) / context.speed
    numbers_per_frame = 2 * len(forms)
    if fill == "hatched":
        strokes, _ = area(widest_form(forms), style, fill)
        numbers_per_frame += 4 * len(strokes.strokes)
    affordable = _MOST_NUMBERS // (numbers_per_frame + 20)
    if affordable < _LOWEST_FRAME_RATE * seconds:
        raise SetupError(
            f"duration: {seconds:g} s on the screen would make too large a figure. Allowed for"
            f" this curve: {affordable / _LOWEST_FRAME_RATE:.3g} s. Use a shorter duration or a"
            " higher speed."
        )
    frames = min(math.ceil(rate * seconds) + 1, affordable)
    return Flipbook(frames, on_grid, _FINENESS, numbers_per_frame)


def _linear_basis(form: Points) -> Points:
    """Returns the columns 1, z and z̄, whose sums are all the moved linear images of the form z."""
    size = np.abs(form).max() or 1
    is_straight = np.abs((form**2).sum()) > (1 - 1e-6) * (np.abs(form) ** 2).sum()
    # For a straight line z̄ is a multiple of z, and would leave the fit without one answer.
    mirrored = np.zeros_like(form) if is_straight else form.conj() / size
    return np.transpose([np.ones(len(form)), form / size, mirrored])


def _phase(times: Array, values: Points) -> Array:
    """Returns the phases in degrees. A value too small to have one takes that of its neighbours."""
    is_clear = np.abs(values) >= min(0.02, np.abs(values).max())
    phases = np.degrees(np.unwrap(np.angle(values[is_clear])))
    return np.asarray(np.interp(times, times[is_clear], phases))


def never_zero(scale: Value) -> Value:
    """Returns the scale with a tiny value in place of 0, at which browsers would draw nothing."""
    if not isinstance(scale, Track):
        return scale or 1e-3
    values = np.where(scale.values == 0, 1e-3, scale.values)
    return replace(scale, values=values, decimals=max(scale.decimals, 3))
