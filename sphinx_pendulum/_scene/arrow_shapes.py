"""The shapes of straight arrows, curved arrows and the arcs of angles.

Points are x + iy and lengths are in units of the picture, with y running down. A shape that moves
takes a value for each of the ``times``, and a ``tolerance`` by which its keyframes may miss them.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._scene.bands import PHASE_DECIMALS, Band
from sphinx_pendulum._scene.geometry import shorter_way
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import (
    Track,
    Value,
    fit_in_band,
    fit_loosely,
    fit_track,
    switched,
)

CURVED_ARROW_TIP = math.radians(160)
"""Where an anticlockwise curved arrow ends, as an angle anticlockwise from the right."""

_SHAFT_LENGTH = 10
"""The length at which a shaft is drawn, before it is stretched."""
_HEAD_ASPECT = 0.38
"""Half the width of a head over its length."""


def head_length(width: float) -> float:
    """Returns the length of the head that suits a shaft of that width."""
    return 5 + 2.4 * width


def head(colour: str | None, width: float) -> Lines:
    """Returns the head for a shaft of that width. It points along x, with its tip at the origin."""
    corner = head_length(width) * complex(-1, _HEAD_ASPECT)
    return Lines([(0, corner, corner.conjugate())], Style(fill=colour))


def arrow(
    times: Array, lengths: Array, style: Style, tolerance: float, room: Array | float = np.inf
) -> Group:
    """Returns an arrow from the origin along x, which points back where its length is negative.

    Its tip is at the true length. The head shrinks with an arrow that is shorter than it, down to
    nothing. An arrow that is longer than its ``room`` ends there, and has no head.
    """
    has_head = np.abs(lengths) <= room
    lengths = np.clip(lengths, -room, room)
    full_head = head_length(style.width)
    tip = fit_loosely(times, lengths, tolerance)
    size = _head_size(tip, full_head, len(times))
    triangle = head(style.stroke, style.width)
    moving_head = Group(
        [triangle], x=tip, scale_x=size, scale_y=size, opacity=switched(times, has_head)
    )

    line = Lines([(0, _SHAFT_LENGTH)], replace(style, keeps_width=bool(style.dash)))
    stretch: Value
    if isinstance(tip, Track):
        stretch = _shaft_stretch(times, lengths, full_head)
    else:
        stretch = math.copysign(max(abs(tip) - 0.7 * full_head, 0), tip) / _SHAFT_LENGTH
    shaft = Group([line], scale_x=stretch)
    return Group([shaft, moving_head], opacity=switched(times, ~_is_absent(lengths)), hook="arrow")


def _is_absent(lengths: Array) -> Flags:
    """Returns where an arrow stays at a length of 0. The error of keyframes would leave a speck."""
    stays_nil = (lengths[:-1] == 0) & (lengths[1:] == 0)
    return np.asarray(np.append(stays_nil, False) | np.append(False, stays_nil))


def curved_arrow(times: Array, sweeps: Array, radius: float, style: Style) -> Group:
    """Returns an arrow along a circle around the origin, which spans ``sweeps`` in radians.

    It turns anticlockwise where they are positive. Its head stands still and its tail grows.
    """
    full_head = head_length(style.width)
    longest = max(radius * float(np.abs(sweeps).max()), 2 * full_head)
    overlap = 0.7 * full_head
    tip = radius * np.exp(-1j * CURVED_ARROW_TIP)
    backwards = tip * np.exp(1j * np.linspace(overlap / radius, longest / radius, 25))
    lengths = fit_track(times, radius * sweeps, 1)

    # The line's pattern is followed by a gap as long as itself, and slides to uncover the line.
    pattern: tuple[float, ...] = (longest, longest)
    if style.dash:
        dashes = style.dash * int(longest / sum(style.dash))
        pattern = (*dashes[:-1], 2 * longest - sum(dashes[:-1]))
    uncovered = (radius * np.abs(sweeps) - overlap).clip(0)
    line = Group(
        [Lines([backwards], replace(style, dash=pattern))],
        dash=fit_track(times, longest - uncovered, 1),
    )

    size = _head_size(lengths, full_head, len(times))
    size = replace(size, values=np.abs(size.values)) if isinstance(size, Track) else abs(size)
    chord = tip * (1 - np.exp(1j * full_head / radius))
    triangle = Group([head(style.stroke, style.width)], scale_x=size, scale_y=size)
    placed_head = Group([triangle], x=tip.real, y=tip.imag, angle=math.degrees(np.angle(chord)))
    sense = switched(times, np.where(sweeps < 0, -1, 1))
    return Group([line, placed_head], scale_x=sense, hook="arrow")


def angle_arc(
    times: Array, opening: Array, radius: float, style: Style, tolerance: float, start: complex = 1
) -> Shape:
    """Returns an arc that turns clockwise by ``opening`` from the unit vector ``start``.

    It goes the shorter way round. One that changes is two half circles with a pattern half a turn
    long, which slides so that it ends at the opening. Only the half on that side is visible.
    """
    shorter = shorter_way(opening)
    if radius * np.ptp(shorter) < tolerance:
        return Lines([start * radius * np.exp(1j * np.linspace(0, shorter[0], 25))], style)
    half_turn = math.pi * radius
    half_circle = start * radius * np.exp(1j * np.linspace(0, math.pi, 33))
    sliding = replace(style, dash=_half_turn_pattern(style.dash, half_turn))
    # Near 0, the error of the keyframes could uncover a speck at the far end of a half.
    least = 2 * tolerance / radius
    halves = [
        Group([Lines([half_circle], sliding)], opacity=switched(times, shorter > least)),
        Group([Lines([-half_circle], sliding)], opacity=switched(times, shorter < -least)),
    ]
    return Group(halves, dash=fit_track(times, half_turn - radius * opening, tolerance))


def _half_turn_pattern(dash: tuple[float, ...], half_turn: float) -> tuple[float, ...]:
    """Returns dashes that fill the length of half a turn, followed by a gap of that length."""
    if not dash:
        return half_turn, half_turn
    on, off = dash
    count = round((half_turn - on) / (on + off))
    stretch = half_turn / (count * (on + off) + on)
    return (*(on * stretch, off * stretch) * count, on * stretch, half_turn)


def _shaft_stretch(times: Array, lengths: Array, full_head: float) -> Track:
    """Returns the factor for the shaft. To save keyframes, it ends anywhere under the head."""
    sizes = np.abs(lengths)
    least = np.maximum(sizes - 0.9 * full_head, -1)
    most = np.maximum(sizes - 0.25 * full_head, 0.6 * sizes + 1)
    low, high = np.where(lengths < 0, [-most, -least], [least, most]) / _SHAFT_LENGTH
    first, last = np.round((low + high)[[0, -1]] / 2, 1)
    return fit_in_band(Band(times / times[-1], low, high, first, last))


def _head_size(length: Value, full_head: float, samples: int) -> Value:
    """Returns the signed factor, from −1 to 1, that keeps a head no longer than its arrow.

    It has a keyframe wherever the length passes that of a full head, and so is exact.
    """
    if not isinstance(length, Track):
        return float(np.clip(length / full_head, -1, 1))
    shares = length.values / full_head
    phases = np.linspace(0, 1, len(shares)) if length.phases is None else length.phases
    # The corners are counted in keyframes, since the two of a jump have one phase.
    keyframes = np.arange(len(shares), dtype=float)
    corners = [keyframes]
    for level in (-1, 1):
        excess = shares - level
        steps = np.flatnonzero(excess[:-1] * excess[1:] < 0)
        share_of_step = excess[steps] / (excess[steps] - excess[steps + 1])
        corners.append(steps + share_of_step)
    all_corners = np.unique(np.concatenate(corners))
    all_phases = np.interp(all_corners, keyframes, phases)
    sizes = np.round(np.interp(all_corners, keyframes, shares).clip(-1, 1), 1)
    if not np.ptp(sizes):
        return float(sizes[0])
    is_needed = np.ones(len(sizes), bool)
    is_needed[1:-1] = (sizes[1:-1] != sizes[:-2]) | (sizes[1:-1] != sizes[2:])
    decimals = max(math.ceil(math.log10(samples)), 3) if np.diff(phases).all() else PHASE_DECIMALS
    return Track(sizes[is_needed], 1, np.round(all_phases[is_needed], decimals))
