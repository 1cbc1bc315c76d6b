"""The mark that shades the area which a moving line sweeps."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.flexible_lines import TOLERANCE
from sphinx_pendulum._drawing.label_shapes import beside, half_text_size
from sphinx_pendulum._drawing.mark import LabelRequest, Level
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._scene.geometry import distances_along
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import pale
from sphinx_pendulum._scene.thinning import needed_in_all_forms
from sphinx_pendulum._scene.tracks import Track, Value

MOST_SLICES = 600
"""The most triangles by which the areas of one sector may grow."""
_PROBES = 2049
"""The number of instants in an interval among which the edges of its slices are chosen."""
_LARGEST_PIVOT_STEP = 3
"""How far the slower end of the line may move within one slice, in units of the picture."""
_OVERLAP = 0.3
"""A slice covers this share of its width of the one before it, so that no seam shows."""
_WIDTH = 0.8
_PHASE_DECIMALS = 6


@dataclass(frozen=True, eq=False)
class Sector(AnnotationMark):
    """The areas that the line between two places sweeps. Each grows in its interval, and stays.

    The label has one text for all the areas, or one for each between semicolons.
    """

    start: Place
    end: Place
    intervals: Sequence[tuple[float, float]]
    """The times at which each area begins and is complete."""
    typed_at: str = ""
    """The place of its line in the author's text, for a message."""

    level = Level.PATHS

    def since(self, start: float) -> Sector:
        intervals = [(first - start, last - start) for first, last in self.intervals]
        return replace(self, intervals=intervals)

    def paint(self, context: PaintContext) -> list[Shape]:
        colour = self.look.colour or context.colour("bob1")
        style = Style(colour, pale(colour), _WIDTH, self.look.dash(_WIDTH))
        sweeps = [sweep for _, sweep in self._sweeps(context)]
        slices = sum(len(sweep.times) - 1 for sweep in sweeps)
        if slices > MOST_SLICES:
            message = (
                f"the line sweeps too far to be drawn. It needs {slices} slices, and the limit is"
                f" {MOST_SLICES}. Give shorter times, as in times=0 to 0.5."
            )
            raise SetupError(Problem(message, place=self.typed_at))
        return [shape for sweep in sweeps for shape in sweep.shapes(style, context.times[-1])]

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        if not self.look.label:
            return
        names = self.look.label.split(";")
        for number, sweep in self._sweeps(context):
            if text := self.text(context, names[number % len(names)]):
                centres = sweep.label_points(half_text_size(text, context))
                paths = [np.full(len(context.times), centre) for centre in centres]
                yield LabelRequest(
                    text,
                    paths,
                    self.text_colour,
                    is_shown=context.times >= (sweep.times[0] + 3 * sweep.times[-1]) / 4,
                )

    def _sweeps(self, context: PaintContext) -> Iterator[tuple[int, _Sweep]]:
        """Yields the number and the sweep of each interval that the layer's times reach."""
        paths = context.path(self.start), context.path(self.end)
        for number, (first, last) in enumerate(self.intervals):
            if first < last <= context.times[-1] and len(context.times) > 1:
                times = np.linspace(first, last, _PROBES)
                ends = [np.interp(times, context.times, path) for path in paths]
                yield number, _Sweep.sliced(times, *sorted(ends, key=_path_length))


@dataclass(frozen=True, eq=False)
class _Sweep:
    """The line at the instants that cut an area into slices, in units of the picture."""

    times: Array
    pivots: Points
    """The end of the line that moves less."""
    tips: Points

    @staticmethod
    def sliced(times: Array, pivots: Points, tips: Points) -> _Sweep:
        """Returns the sweep with only as many of those instants as straight edges need."""
        travelled = distances_along(pivots)
        pivot_steps = np.flatnonzero(np.diff(travelled // _LARGEST_PIVOT_STEP))
        needed = np.union1d(needed_in_all_forms(tips[:, None], TOLERANCE), pivot_steps)
        return _Sweep(times[needed], pivots[needed], tips[needed])

    def shapes(self, style: Style, duration: float) -> list[Shape]:
        """Returns the slices, which show while the area grows, and the whole that replaces them."""
        phases = self.times / duration
        # The whole must show at the end of its interval, which may be the end of the run.
        complete = phases[-1] - 2 * 10**-_PHASE_DECIMALS
        inside = Style(fill=style.fill)
        slices: list[Shape] = []
        for before, after in pairwise(range(len(phases))):
            growth = _ramp(phases[before], phases[after])
            overlap = _OVERLAP if before else 0
            corners = self.tips[before], self.tips[after], self.pivots[before]
            slices += _growing_triangle(*corners, growth, overlap, inside)
            if abs(self.pivots[after] - self.pivots[before]) > 0.05:
                # The triangle leaves a gap at a moving pivot, which closes when the slice is done.
                recent = slice(max(before - 1, 0), after + 1)
                behind = Lines([np.append(self.tips[recent], self.pivots[recent][::-1])], inside)
                slices.append(Group([behind], opacity=_ramp(phases[after], phases[after])))
        first_edge = Lines([(self.pivots[0], self.tips[0])], Style(style.stroke, width=style.width))
        growing = Group([*slices, first_edge], opacity=_ramp(phases[0], phases[0]), hook="sweep")
        whole = Group(
            [Lines([self._outline], style)], opacity=_ramp(complete, complete), hook="sector"
        )
        return [growing, whole]

    def label_points(self, half: complex) -> list[complex]:
        """Returns places for a text of that half size on the line that halves the area.

        The best comes first, which is beyond the rim if the area is too thin for the text.
        """
        radii = self.tips - self.pivots
        areas = np.append(0, np.abs((radii[:-1].conj() * radii[1:]).imag).cumsum())
        pivot, tip = (np.interp(areas[-1] / 2, areas, ends) for ends in (self.pivots, self.tips))
        heading = np.exp(1j * np.angle(tip - pivot))
        inside = [complex(pivot + share * (tip - pivot)) for share in (0.7, 0.58, 0.82)]
        outside = complex(beside(np.asarray(tip), heading, half, 2))
        width = 0.7 * areas[-1] / max(abs(tip - pivot), 1)
        needed = 2 * (abs(heading.imag) * half.real + abs(heading.real) * half.imag)
        return [*inside, outside] if width > needed else [outside, *inside]

    @property
    def _outline(self) -> Points:
        is_pivot_fixed = _path_length(self.pivots) < 0.05
        return np.concatenate([self.tips, self.pivots[:1] if is_pivot_fixed else self.pivots[::-1]])


def _path_length(points: Points) -> float:
    return float(np.abs(np.diff(points)).sum())


def _ramp(start: float, end: float) -> Value:
    """Returns a value that rises from 0 to 1 between two shares of the run, or jumps at one."""
    if end <= 0:
        return 1
    phases = np.round([0, start, end, 1], _PHASE_DECIMALS)
    return Track(np.array([0.0, 0, 1, 1]), decimals=0, phases=phases)


def _growing_triangle(
    start: complex, end: complex, apex: complex, growth: Value, overlap: float, style: Style
) -> list[Shape]:
    """Returns a triangle whose base grows from ``start`` to ``end``, while its apex stays.

    A stretch along x does that to a right triangle. The fixed map z → p z + q z̄ then takes this
    to its place: a turn, a stretch by |p| ± |q| along the axes, and another turn.
    """
    base = end - start
    height = apex - start
    if abs((base.conjugate() * height).imag) < 0.01:
        return []
    p = (base / abs(base) - 1j * height / abs(height)) / 2
    q = (base / abs(base) + 1j * height / abs(height)) / 2
    upright = Lines([(-overlap * abs(base), abs(base), 1j * abs(height))], style)
    turned = Group(
        [Group([upright], scale_x=growth)], angle=math.degrees(np.angle(p) - np.angle(q)) / 2
    )
    placed = Group(
        [turned],
        x=start.real,
        y=start.imag,
        angle=math.degrees(np.angle(p) + np.angle(q)) / 2,
        scale_x=abs(p) + abs(q),
        scale_y=abs(p) - abs(q),
    )
    return [placed]
