"""Paints the solid bodies of a picture in space, with what is nearer in front of them.

Shapes cannot change their order. So all else is painted first, then each solid, and after it a copy
of each thing that sometimes covers it. A copy shows only at those times. The copy of a straight
thing that passes through the solid is cut off where it enters.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.marks.points import Bob, Point
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._drawing.volumes import Cylinder, Volume
from sphinx_pendulum._scene.geometry import directions
from sphinx_pendulum._scene.shapes import Group, Shape, Trace
from sphinx_pendulum._scene.stock_shapes import PIVOT_RADIUS
from sphinx_pendulum._scene.tracks import fit_track, negated, switched

Paint = Callable[[Mark], list[Shape]]
"""Returns the shapes of a mark in their place in the picture."""

_POINTS_ON_A_LINE = 41
_POINTS_ON_A_PIECE = 9
_BISECTIONS = 5
_PIECES_OF_A_CURVE = 12
_MOST_PIECES_OF_A_TRAIL = 40
_MOST_SOLIDS_SORTED = 4
"""More solids than this keep the order of their mean depths, since each pair needs a copy."""
_WINDOW = 1000
"""How far the window of a cut reaches from it, in units of the picture."""


def solids_by_depth(context: PaintContext, paint: Paint) -> list[Shape]:
    """Returns the layer's solids from the back to the front, each with what covers it."""
    eye = context.camera.axes[2]
    volumes = {mark: volume for mark in context.layer.marks if (volume := mark.volume())}
    depths = {mark: context.per_sample(eye @ volume.centre) for mark, volume in volumes.items()}
    # A bar may pass through a disc, so it comes first and covers the disc as any line does.
    bars = [mark for mark in volumes if mark.straight_ends(context)]
    shapes: list[Shape] = []
    for solids in (bars, [mark for mark in volumes if mark not in bars]):
        others = [mark for mark in context.layer.marks if mark not in volumes]
        if solids is not bars:
            others = [*bars, *others]
        stacks = [
            [*paint(solid), *_Covers(volumes[solid], context, paint).of(others)] for solid in solids
        ]
        shapes += _far_to_near(stacks, np.array([depths[mark] for mark in solids]), context.times)
    return shapes


def _far_to_near(stacks: Sequence[list[Shape]], depths: Array, times: Array) -> Iterator[Shape]:
    """Yields each stack at every rank that it ever has, where it shows while it has that rank."""
    if not stacks:
        return
    if len(stacks) > _MOST_SOLIDS_SORTED:
        depths = depths.mean(axis=1, keepdims=True)
    # Rounding keeps solids of one depth from changing places at random.
    levels = np.round(depths / (np.abs(depths).max() or 1), 9)
    for at_rank in np.argsort(levels, axis=0, kind="stable"):
        for index in sorted(set(at_rank.tolist())):
            yield Group(stacks[index], opacity=switched(times, at_rank == index))


@dataclass(frozen=True, eq=False)
class _Covers:
    """Makes the copies that lie in front of one solid."""

    volume: Volume
    context: PaintContext
    paint: Paint

    def of(self, marks: Sequence[Mark]) -> Iterator[Shape]:
        """Yields the copies of those marks, in the order in which the marks are painted."""
        for mark in sorted(marks, key=lambda mark: mark.level.value):
            if ends := mark.straight_ends(self.context):
                yield from self._of_line(mark, *(self._columns(end) for end in ends))
            elif isinstance(mark, Point):
                yield from self._of_point(mark)
            elif isinstance(mark, Trail):
                yield from self._of_trail(mark)
            elif isinstance(mark, Curve) and mark.fill == "none":
                yield from self._of_curve(mark)

    def _columns(self, place: Place) -> Array:
        return np.broadcast_to(place.xyz, (3, len(self.context.times)))

    def _sides(self, points: Array) -> tuple[Flags, Flags]:
        """Returns whether each point covers the solid, and whether the solid hides it."""
        way = self.volume.way_to_surface(points, self.context.camera.axes[2])
        skin = 1e-6 * self.volume.reach
        return way <= skin, way > skin

    def _while(self, is_shown: Flags, shapes: Sequence[Shape]) -> Group:
        times = self.context.times
        return Group(shapes, opacity=switched(times, np.broadcast_to(is_shown, times.shape)))

    def _of_point(self, point: Point) -> Iterator[Shape]:
        context = self.context
        radius = point.drawn_radius(context) if isinstance(point, Bob) else PIVOT_RADIUS
        apart = np.abs(context.path(point.at) - context.path(Place(self.volume.centre)))
        is_near = apart < context.scale * self.volume.reach + radius
        places = self._columns(point.at)[:, None]
        is_shown = is_near & self.volume.is_behind(places, context.camera.axes[2])[0]
        if is_shown.any():
            yield self._while(is_shown, self.paint(point))

    def _of_line(self, mark: Mark, start: Array, end: Array) -> Iterator[Shape]:
        context = self.context
        span = end - start
        seen = context.path(Place(end)) - context.path(Place(start))

        def sides_at(shares: Array) -> tuple[Flags, Flags]:
            return self._sides(start[:, None] + shares * span[:, None])

        shares = self._shares_near_solid(context.path(Place(start)), seen)
        covers, is_hidden = sides_at(shares)
        is_shown = np.asarray(covers.any(axis=0))
        if not is_shown.any():
            return
        shapes = self.paint(mark)
        is_cut = is_shown & is_hidden.any(axis=0)
        if is_cut.any():
            covers_before = (covers & (is_hidden.cumsum(axis=0) == 0)).sum(axis=0)
            keeps_start = 2 * covers_before > covers.sum(axis=0)
            first = np.where(is_hidden, shares, 1).min(axis=0)
            last = np.where(is_hidden, shares, 0).max(axis=0)
            cut = np.where(keeps_start, first, last)
            step = np.where(keeps_start, -1, 1) * (shares[1] - shares[0])
            for _ in range(_BISECTIONS):
                step = step / 2
                cut = cut + step * sides_at((cut + step)[None])[1][0]
            points = context.path(Place(start + cut * span))
            if isinstance(bar := mark.volume(), Cylinder):
                # A bar enters in an ellipse, all of which shows.
                overhang = context.scale * bar.radius * np.abs(context.camera.axes[2] @ bar.axis)
                inwards = np.where(keeps_start, seen, -seen)
                points = points + overhang * np.exp(1j * np.angle(inwards))
            is_whole = is_shown & ~is_cut
            shapes = [_cut_off(shapes, context.times, points, seen, keeps_start, is_cut, is_whole)]
        yield self._while(is_shown, shapes)

    def _shares_near_solid(self, starts: Points, spans: Points) -> Array:
        """Returns even shares of the way along a line, over the part that may meet the solid."""
        lengths = np.maximum(np.abs(spans), 1e-9)
        to_centre = self.context.path(Place(self.volume.centre)) - starts
        middle = (to_centre * spans.conj()).real / lengths**2
        half = self.context.scale * self.volume.reach / lengths
        first = (middle - half).clip(0, 1)
        return np.linspace(first, (middle + half).clip(0, 1), _POINTS_ON_A_LINE)

    def _mostly_covers(self, points: Array) -> Flags:
        """Returns whether more of the points cover the solid than are hidden, at each sample."""
        covers, is_hidden = self._sides(points)
        return np.asarray(covers.sum(axis=0) > is_hidden.sum(axis=0))

    def _of_trail(self, trail: Trail) -> Iterator[Shape]:
        xyz = self._columns(trail.at)
        travelled = np.append(0, np.linalg.norm(np.diff(xyz), axis=0).cumsum())
        count = min(int(2 * travelled[-1] / self.volume.reach) + 1, _MOST_PIECES_OF_A_TRAIL)
        edges = np.searchsorted(travelled, np.linspace(0, travelled[-1], count + 1))
        samples = np.arange(len(travelled))
        for trace in (shape for shape in self.paint(trail) if isinstance(shape, Trace)):
            for first, last in pairwise(edges.tolist()):
                probes = np.linspace(first, last, _POINTS_ON_A_PIECE).astype(int)
                is_shown = self._mostly_covers(xyz[:, probes, None])
                if last > first and is_shown.any():
                    piece = replace(trace, points=trace.points[samples.clip(first, last)])
                    yield self._while(is_shown, [piece])

    def _of_curve(self, curve: Curve) -> Iterator[Shape]:
        times = self.context.times if curve.moves else self.context.times[:1]
        for first, last in pairwise(np.linspace(0, 1, _PIECES_OF_A_CURVE + 1).tolist()):
            probes = curve.points(np.linspace(first, last, _POINTS_ON_A_PIECE), times)
            is_shown = self._mostly_covers(probes.xyz)
            if is_shown.any():
                yield self._while(is_shown, self.paint(_piece_of(curve, first, last)))


def _piece_of(curve: Curve, first: float, last: float) -> Curve:
    """Returns the curve between two shares of the way along it."""
    return replace(
        curve, points=lambda shares, times: curve.points(first + (last - first) * shares, times)
    )


def _cut_off(
    shapes: Sequence[Shape],
    times: Array,
    points: Points,
    spans: Points,
    keeps_start: Flags,
    is_cut: Flags,
    is_whole: Flags,
) -> Group:
    """Returns a line's shapes in a window whose edge crosses the line at the ``points``.

    The window moves and turns, and its content does the reverse, so that it stays in place. The
    points count only while the line ``is_cut``. While it ``is_whole``, the window holds all of it.
    """

    def bridged(values: Array) -> Array:
        return np.interp(times, times[is_cut], values[is_cut])

    x = fit_track(times, bridged(points.real), 0.5)
    y = fit_track(times, bridged(points.imag), 0.5)
    angle = fit_track(times, bridged(np.degrees(directions(spans))), 10)
    half_turn = switched(times, 180 * np.round(bridged(keeps_start.astype(float))))
    back = switched(times, np.where(is_whole, -_WINDOW, 0))

    content = Group(shapes, x=negated(x), y=negated(y))
    content = Group([content], angle=negated(angle))
    content = Group([content], angle=negated(half_turn), x=negated(back), y=_WINDOW)
    window = Group([content], x=back, y=-_WINDOW, clip=2 * _WINDOW * (1 + 1j))
    return Group([Group([window], angle=half_turn)], x=x, y=y, angle=angle)
