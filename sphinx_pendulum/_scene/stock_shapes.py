"""Ready-made shapes for the pictures of all systems, such as a bob, a coil and a wall.

Points are x + iy and lengths are in units of the picture, with y running down. A shape that moves
takes a value for each of the ``times``, and a ``tolerance`` by which its keyframes may miss them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._scene.geometry import distances_along
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style, Trace
from sphinx_pendulum._scene.tracks import fit_track, fit_with_rough_form, share_per_axis

Fill = Literal["solid", "hatched", "none"]

OUTLINE_WIDTH = 1.6
"""The width of the line around a body."""
PIVOT_RADIUS = 3.5
WALL_WIDTH = 1.4
"""The width of the line along the face of a wall or a floor."""
HALF_WALL = 18
"""Half the length of the piece of wall that holds an anchor or an axle."""
HATCH_DEPTH = 6
"""How far the hatching of a wall reaches behind its face."""
PALE = "pale "
"""What stands before a colour in the name of its pale form."""
FAINT = "faint "
"""What stands before a colour in the name of its faint form."""

_SMALLEST_OUTLINED_RADIUS = 3.2
"""A smaller bob has no room inside an outline, and is solid."""
_HATCH_SPACING = 7
"""The distance between the strokes of hatching, along a wall or along x."""
_HATCH_WIDTH = 0.8
_FURTHEST_STROKE = 300
"""Strokes of hatching beyond this many from the origin lie outside any picture."""
_COIL_PITCH = 10
"""The length of one turn at which a coil is drawn, before it is stretched."""
_COIL_LOOP = 3.4
"""How far the wire swings back and forth along that coil. Above pitch / 2π it makes loops."""
_POINTS_PER_TURN = 16


def pale(colour: str) -> str:
    """Returns the colour that fills a body of that colour. Text and arrows show on it."""
    return PALE + colour


def faint(colour: str) -> str:
    """Returns a weaker form of a colour, which has the contrast for a line but not for text."""
    return FAINT + colour


def body_style(colour: str, dash: tuple[float, ...] = ()) -> Style:
    """Returns the style of a body of that colour, which is pale with a firm outline."""
    return Style(colour, pale(colour), OUTLINE_WIDTH, dash)


def bob(centre: complex, radius: float, colour: str, dash: tuple[float, ...] = ()) -> Circle:
    """Returns the disc of a mass."""
    if radius < _SMALLEST_OUTLINED_RADIUS:
        return Circle(centre, radius, Style(colour, colour, 0.5), hook="bob")
    return Circle(centre, radius, body_style(colour, dash), hook="bob")


def pivot(centre: complex, colour: str = "rod") -> Circle:
    """Returns the small ring about which something turns."""
    return Circle(centre, PIVOT_RADIUS, Style(colour, "paper", 1.5), hook="pivot")


def coil(
    times: Array, lengths: Array, turns: int, radius: float, style: Style, tolerance: float
) -> Group:
    """Returns a spring with straight ends, which reaches from the origin along x.

    It is a helix seen a little from one end, so that each turn makes a loop.
    """
    along = np.arange((turns + 0.5) * _POINTS_PER_TURN + 1) / _POINTS_PER_TURN
    phases = math.tau * along
    loops = _COIL_PITCH * along + _COIL_LOOP * (1 - np.cos(phases)) - 1j * radius * np.sin(phases)
    straight_end = 4 + turns
    drawn_length = loops[-1].real + 2 * straight_end
    points = np.concatenate([[0], straight_end + loops, [drawn_length]])
    wire = Lines([points], replace(style, keeps_width=True))
    stretch = fit_track(times, lengths / drawn_length, tolerance / drawn_length)
    return Group([wire], scale_x=stretch, hook="coil")


def hatching(
    start: complex,
    end: complex,
    colour: str = "",
    dash: tuple[float, ...] = (),
    sparseness: float = 1,
) -> Group:
    """Returns a wall or a floor, hatched on the right of the way from ``start`` to ``end``.

    Without a ``colour`` it is grey. ``sparseness`` multiplies the distance between its strokes.
    """
    length = abs(end - start)
    heading = (end - start) / length
    slanted_stroke = HATCH_DEPTH * heading * (1j - 0.8)
    # The strokes are counted from the origin, so that those of overlapping walls coincide.
    first = 4 + (-4 - (start * heading.conjugate()).real) % _HATCH_SPACING
    feet = start + heading * np.arange(first, length + 0.01, sparseness * _HATCH_SPACING)
    strokes = [(foot, foot + slanted_stroke) for foot in feet]
    return _hatched((start, end), strokes, colour, dash)


def hatched_curve(points: Points, colour: str = "", dash: tuple[float, ...] = ()) -> Group:
    """Returns the same for a surface that runs through the points."""
    steps = np.diff(points)
    distances = distances_along(points)
    along = np.arange(4, distances[-1], _HATCH_SPACING)[: 4 * _FURTHEST_STROKE]
    headings = np.exp(1j * np.angle(steps[np.searchsorted(distances, along) - 1]))
    feet = np.interp(along, distances, points)
    strokes = list(np.transpose([feet, feet + HATCH_DEPTH * headings * (1j - 0.8)]))
    return _hatched(points, strokes, colour, dash)


def _hatched(
    face: Sequence[complex] | Points,
    strokes: Sequence[Sequence[complex] | Points],
    colour: str,
    dash: tuple[float, ...],
) -> Group:
    edge = Lines([face], Style(colour or "rod", width=WALL_WIDTH, dash=dash))
    return Group([Lines(strokes, Style(colour or "axis", width=_HATCH_WIDTH)), edge])


def area(points: Points, style: Style, fill: Fill, fineness: float = 1) -> list[Lines]:
    """Returns the line through the points, and what fills it in the colour of that line.

    ``fineness`` is how many units of the points and of the style make one of the picture.
    """
    colour = style.stroke or "axis"
    if fill == "none":
        return [Lines([points], style)]
    if fill == "solid":
        return [Lines([points], replace(style, fill=pale(colour)))]
    strokes = _strokes_inside(points, fineness * _HATCH_SPACING * 1.2)
    thin = Style(colour, width=fineness * _HATCH_WIDTH, keeps_width=style.keeps_width)
    closed = points if points[0] == points[-1] else np.append(points, points[0])
    return [Lines(strokes, thin), Lines([closed], style)]


def _strokes_inside(corners: Points, spacing: float) -> list[Points]:
    """Returns the pieces of the lines x + y = n ``spacing`` that lie inside a polygon."""
    levels = (corners.real + corners.imag) / spacing
    next_levels = np.roll(levels, -1)
    edges = np.roll(corners, -1) - corners
    first = math.ceil(max(levels.min(), -_FURTHEST_STROKE))
    last = math.floor(min(levels.max(), _FURTHEST_STROKE))
    strokes: list[Points] = []
    for level in range(first, last + 1):
        crosses = (levels < level) != (next_levels < level)
        shares = (level - levels[crosses]) / (next_levels - levels)[crosses]
        strokes += list(np.sort(corners[crosses] + shares * edges[crosses]).reshape(-1, 2))
    return strokes


def follow(
    times: Array, points: Points, children: Sequence[Shape], tolerance: float, rough: float = 0
) -> Group:
    """Returns a group that carries ``children`` along the points, without turning them.

    ``rough`` is the tolerance of the tracks' rough forms, if they are to have any.
    """
    share = share_per_axis(points, tolerance)
    return Group(
        children,
        x=fit_with_rough_form(times, points.real, share * tolerance, share * rough),
        y=fit_with_rough_form(times, points.imag, share * tolerance, share * rough),
    )


def trail(times: Array, points: Points, fade: float, style: Style, wider: float) -> Trace:
    """Returns the line that a body leaves behind it, which lasts for ``fade`` seconds.

    ``wider`` is how much the body has been enlarged to show from under other runs, and widens the
    line too.
    """
    # A trail that lasts long piles up, so it is thinner.
    width = 1.1 if fade > 10 else 2
    return Trace(times, points, replace(style, width=width + 0.75 * wider), fade=fade, hook="trail")
