"""Draws points and links that are too many for a track each, as whole pictures shown in turn."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Indices
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.points import Bob, Point
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._scene.shapes import Dots, Flipbook, Lines, Style
from sphinx_pendulum._scene.stock_shapes import OUTLINE_WIDTH, pale

MOST_TRACKED = 100
"""The most points and links that a drawing can have without becoming a flip book."""
_MOST_NUMBERS = 2_400_000
"""The most coordinates that all the pictures of a flip book may hold together."""
_BEST_FRAME_RATE = 30
_LOWEST_FRAME_RATE = 12
_FINENESS = 2
"""Points are whole numbers on a grid this many times finer than the picture's."""
_LINK_STYLES = {
    "rod": ("rod", 1.8),
    "spring": ("bob1", 1.1),
    "string": ("axis", 0.9),
    "damper": ("axis", 2.5),
}
"""The colour and the width of the straight line that stands for each kind of link."""
_SMALLEST_OUTLINED_DOT = 5
"""A dot with a smaller radius is solid, since an outline doubles the cost of painting it."""


def is_flipbook(layer: Layer) -> bool:
    """Returns whether the layer's points and links are drawn as a flip book."""
    if layer.drawing.has_mesh:
        return True
    return sum(mark.is_in_flipbook for mark in layer.marks) > MOST_TRACKED


def count_frames(layer: Layer, seconds: float) -> int:
    """Returns the number of pictures for that long on the screen.

    Raises ``SetupError`` if the figure would be too large.
    """
    affordable = _MOST_NUMBERS // _numbers_per_frame(layer)
    if affordable < _LOWEST_FRAME_RATE * seconds:
        raise SetupError(
            f"duration: {seconds:g} s on the screen would make too large a figure. Allowed for"
            f" these parts: {affordable / _LOWEST_FRAME_RATE:.3g} s. Use a shorter duration, a"
            " higher speed or fewer parts."
        )
    return min(math.ceil(_BEST_FRAME_RATE * seconds) + 1, affordable)


def flipbook(context: PaintContext) -> Flipbook:
    """Returns the flip book of the layer's points and links. Each link must join two points."""
    frames = count_frames(context.layer, float(context.times[-1]) / context.speed)
    return Flipbook(frames, _Network(context).on_grid, _FINENESS, _numbers_per_frame(context.layer))


class _Network:
    """The points and links of a layer as arrays, from which a picture is quickly made."""

    def __init__(self, context: PaintContext) -> None:
        points = context.layer.marks_of(Point)
        links = context.layer.marks_of(Link)
        index_of = {point.at: index for index, point in enumerate(points)}
        shape = (3, len(context.times))

        self._context = context
        self._paths = np.array([np.broadcast_to(point.at.xyz, shape) for point in points])
        """The coordinates, indexed by point, axis and sample."""
        self._starts = np.array([index_of[link.start] for link in links], int)
        self._ends = np.array([index_of[link.end] for link in links], int)
        self._kinds = np.array([link.kind for link in links], str)
        self._links: dict[tuple[str, Look], Flags] = {}
        """Which links are painted alike, by their kind and look."""
        for index, link in enumerate(links):
            key = (link.kind, Look(colour=link.look.colour, line=link.look.line))
            if key not in self._links:
                self._links[key] = np.zeros(len(links), bool)
            self._links[key][index] = True
        self._lengths = np.array([link.length for link in links])
        self._snap_times = np.array([link.snaps_at for link in links])
        self._dots: dict[tuple[float, str], list[int]] = {}
        """The indices of the points that have a dot, by its radius and colour."""
        for index, point in enumerate(points):
            if point.has_dot:
                self._dots.setdefault(point.dot(context), []).append(index)

    def on_grid(self, time: float) -> list[Lines | Dots]:
        """Returns the shapes at that time, on the flip book's finer grid."""
        context = self._context
        xyz = self._coordinates_at(time)
        points = np.round(_FINENESS * context.locate(Place(xyz)))
        distances = np.linalg.norm(xyz[:, self._starts] - xyz[:, self._ends], axis=0)
        is_slack = (self._kinds == "string") & (distances < 0.97 * self._lengths)
        holds = self._snap_times > time

        shapes: list[Lines | Dots] = []
        for (kind, look), is_alike in self._links.items():
            colour, width = _LINK_STYLES[kind]
            own_dash = tuple(_FINENESS * length for length in look.dash(width))
            for slack, dash in ((False, own_dash), (True, (4, 4))):
                chosen = holds & is_alike & (is_slack == slack)
                if chosen.any():
                    lines = _polylines(self._starts[chosen], self._ends[chosen])
                    style = Style(context.colour(colour, look), width=_FINENESS * width, dash=dash)
                    shapes.append(Lines([points[line] for line in lines], style))
        for (radius, colour), indices in self._dots.items():
            shapes.append(Dots(points[indices], _FINENESS * radius, colour))
            if radius >= _SMALLEST_OUTLINED_DOT:
                inside = _FINENESS * (radius - OUTLINE_WIDTH)
                shapes.append(Dots(points[indices], inside, pale(colour)))
        return shapes

    def _coordinates_at(self, time: float) -> Array:
        """Returns the coordinates between two samples, indexed by axis and point."""
        times = self._context.times
        sample = float(np.interp(time, times, np.arange(len(times))))
        before = self._paths[:, :, math.floor(sample)]
        after = self._paths[:, :, math.ceil(sample)]
        return np.asarray(before + sample % 1 * (after - before)).T


def _polylines(starts: Indices, ends: Indices) -> list[Indices]:
    """Joins links that follow on from each other, and returns the points of each joined line."""
    breaks = np.flatnonzero(starts[1:] != ends[:-1]) + 1
    first_links = [0, *breaks]
    points = np.insert(ends, first_links, starts[first_links])
    # Each earlier line has had one point inserted, which moves the later breaks along.
    return np.split(points, breaks + np.arange(1, len(breaks) + 1))


def _numbers_per_frame(layer: Layer) -> int:
    """Returns about how many coordinates describe one picture."""
    dots = sum(bob.has_dot for bob in layer.marks_of(Bob))
    return 2 * (len(layer.marks_of(Link)) + dots) + 50
