"""Draws the shapes of a scene as SVG elements."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._render.markup import classes, number
from sphinx_pendulum._render.svg.elements import Node, circle, make, text
from sphinx_pendulum._render.svg.paths import curve_data, dots_data, lines_data
from sphinx_pendulum._render.svg.smil import attribute
from sphinx_pendulum._render.switches import condition
from sphinx_pendulum._scene.curves import Curve
from sphinx_pendulum._scene.shapes import (
    MOTIONS,
    Circle,
    Dots,
    Flipbook,
    Group,
    Lines,
    Scene,
    Shape,
    Spline,
    Style,
    Text,
    Trace,
    in_language,
)
from sphinx_pendulum._scene.traces import LONGEST_CURVE, fading, marker_colour, splines
from sphinx_pendulum._scene.tracks import Track, Value, fit, value_at

_CURVE_ERROR = 0.75
_TIP_ERROR = 1.0
_FRAME_SPACING = 2000
"""Wider than any sheet."""
_SLACK = 2
"""Keeps dash offsets above zero, where the start of the pattern would show."""

Animator = Callable[[Node, str, Track], None]
"""Makes an element follow a track."""


@dataclass(frozen=True)
class Painter:
    scene: Scene
    colour: Callable[[str], str]
    animate: Animator
    languages: Sequence[str]

    def draw(self, shapes: Iterable[Shape]) -> list[Node]:
        return [node for shape in shapes for node in self._shape(shape)]

    def _shape(self, shape: Shape) -> list[Node]:
        match shape:
            case Lines(strokes, style):
                # A line that is stretched has its rounding stretched too.
                data = lines_data(strokes, 2 if style.keeps_width else 1, closed=bool(style.fill))
                return [make("path", data, **self._paint(style))] if data else []
            case Spline(curve, style):
                return [make("path", curve_data(curve), **self._paint(style))]
            case Circle(centre, radius, style, hook):
                return [circle(centre, radius, class_=classes([hook]), **self._paint(style))]
            case Dots(points, radius, colour):
                data, paint = dots_data(points), self._paint(Style(colour, width=2 * radius))
                return [make("path", data, **paint, stroke_linecap="round")] if data else []
            case Text():
                return self._text(shape)
            case Group():
                return [self._group(shape)]
            case Flipbook():
                return [self._flipbook(shape)]
            case Trace():
                return [self._trace(shape)]

    def _paint(self, style: Style) -> dict[str, Any]:
        return {
            "fill": style.fill and self.colour(style.fill),
            "stroke": style.stroke and self.colour(style.stroke),
            "stroke_width": style.width if style.stroke and style.width != 1 else None,
            "vector_effect": "non-scaling-stroke" if style.keeps_width else None,
            "stroke_dasharray": " ".join(map(number, style.dash)) or None,
        }

    def _text(self, shape: Text) -> list[Node]:
        contents = [in_language(shape.label, language) for language in self.languages]
        differs = len(set(contents)) > 1
        return [
            text(
                content,
                shape.at,
                class_=condition(language=place) if differs else None,
                display="none" if place else None,
                text_anchor=None if shape.anchor == "start" else shape.anchor,
                paint_order="stroke" if shape.halo else None,
                **self._paint(Style("paper" if shape.halo else None, shape.colour, 3)),
            )
            for place, content in enumerate(contents if differs else contents[:1])
        ]

    def _group(self, group: Group) -> Node:
        nodes = self.draw(group.children)
        for motion, neutral in reversed(MOTIONS.items()):
            if (value := getattr(group, motion)) != neutral:
                nodes = [self._moved(nodes, motion, value)]
        if group.hook or len(nodes) != 1:
            return make("g", children=nodes, class_=classes([group.hook]))
        return nodes[0]

    def _moved(self, nodes: Sequence[Node], motion: str, value: Value) -> Node:
        # The attribute holds the true start, for readers that ignore SMIL.
        name, start = attribute(motion, value_at(value, 0))
        group = make("g", children=nodes, **{name: start})
        if isinstance(value, Track):
            self.animate(group, motion, value)
        return group

    def _flipbook(self, book: Flipbook) -> Node:
        """The pictures lie on a strip that jumps past the view, so one track plays them all."""
        times = np.linspace(0, self.scene.duration, book.frames)
        frames = [
            Group(book.picture(t), x=_FRAME_SPACING * n) for n, t in enumerate(times.tolist())
        ]
        changes = np.round((np.arange(book.frames - 1) + 0.5) / (book.frames - 1), 6)
        phases = np.concatenate([[0], changes.repeat(2), [1]])
        shifts = -_FRAME_SPACING * np.arange(book.frames, dtype=float).repeat(2)
        return self._moved(self.draw(frames), "x", Track(shifts, 0, phases))

    def _trace(self, trace: Trace) -> Node:
        """One inherited dash offset, the length still to come, reveals all parts in turn.

        A part that starts ``ahead`` before the end of the trace has a first dash that long,
        so it is drawn just as far as the whole has come. The marker is a second copy whose
        only dash is a dot at that same place.
        """
        duration = self.scene.duration
        parts = splines(trace, duration, _CURVE_ERROR)
        tip = self.colour(marker_colour(trace))
        if not parts:
            start = trace.points[0]
            dot = circle(start, trace.marker, fill=tip)
            return make("g", children=[dot] if trace.marker else [], class_=classes([trace.hook]))
        starts = np.cumsum([0, *(part.curve.lengths[-1] for part in parts)])
        total = round(starts[-1]) + _SLACK
        times = np.concatenate([[0], *(part.curve.times for part in parts), [duration]])
        drawn = [part.curve.lengths + start for part, start in zip(parts, starts, strict=False)]
        offset = fit(times, total - np.concatenate([[0], *drawn, starts[-1:]]), _TIP_ERROR)
        gap = 3 * total
        lines = []
        for part, ahead in zip(parts, total - starts, strict=False):
            dashes, stroke = f"{ahead:.1f} {gap}", self._paint(part.style)["stroke"]
            line = make("path", curve_data(part.curve), stroke=stroke, stroke_dasharray=dashes)
            if trace.fade < duration:
                line = self._moved([line], "opacity", fading(trace, part, duration))
            lines.append(line)
        if trace.marker:
            dots = [
                make("path", data, stroke_dasharray=f"0 {total - start - 0.4:.1f} .8 {gap}")
                for start, data in _joined([part.curve for part in parts])
            ]
            width = 2 * trace.marker - 0.5
            lines.append(
                make("g", children=dots, stroke=tip, stroke_width=width, stroke_linecap="round")
            )
        return make(
            "g",
            children=[self._moved(lines, "dash", offset)],
            class_=classes([trace.hook]),
            stroke_width=trace.style.width,
        )


def _joined(curves: Sequence[Curve]) -> list[tuple[float, str]]:
    """(length before, path data) of few paths, since each is restyled in every frame."""
    paths: list[tuple[float, str]] = []
    length, end = 0.0, complex("inf")
    for curve in curves:
        if (
            abs(curve.start - end) < 0.01
            and length + curve.lengths[-1] < paths[-1][0] + 2 * LONGEST_CURVE
        ):
            paths[-1] = (
                paths[-1][0],
                f"{paths[-1][1]}{curve_data(curve).lstrip('M0123456789 .-')}",
            )
        else:
            paths.append((length, curve_data(curve)))
        length, end = length + curve.lengths[-1], curve.start + curve.cubics[:, 2].sum()
    return paths
