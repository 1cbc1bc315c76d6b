"""Draws the shapes of a scene as SVG elements."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._render.markup import classes, compact, condition
from sphinx_pendulum._render.svg.elements import Node, circle, make, text
from sphinx_pendulum._render.svg.paths import curve_data, dots_data, lines_data
from sphinx_pendulum._render.svg.smil import attribute
from sphinx_pendulum._scene.reveal import reveal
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
from sphinx_pendulum._scene.traces import fading, marker_colour
from sphinx_pendulum._scene.tracks import Track, Value, value_at

_FRAME_SPACING = 2000
"""Wider than any sheet."""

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
            "stroke_dasharray": " ".join(map(compact, style.dash)) or None,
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
        if size := group.clip:
            nodes = [make("svg", children=nodes, width=size.real, height=size.imag)]
        if group.keeps_size:
            nodes = [make("g", children=nodes, class_="pendulum-ink")]
        values = {motion: getattr(group, motion) for motion in MOTIONS}
        is_placed = all(not isinstance(values[axis], Track) and values[axis] for axis in "xy")
        place = f"{compact(values.pop('x'))} {compact(values.pop('y'))}" if is_placed else ""
        for motion, value in reversed(values.items()):
            if value != MOTIONS[motion]:
                nodes = [self._moved(nodes, motion, value)]
        if place:
            nodes = [make("g", children=nodes, transform=f"translate({place})")]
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
        """One inherited dash offset, the length still to come, reveals all pieces in turn.

        A piece that starts ``ahead`` before the end of the trace has a first dash that long,
        so it is drawn just as far as the whole has come. The marker is a second copy whose
        only dash is a dot at that same place.
        """
        duration, hook = self.scene.duration, classes([trace.hook])
        tip = self.colour(marker_colour(trace))
        if not (plan := reveal(trace, duration, self.scene.zoom)):
            dot = [circle(trace.points[0], trace.marker, fill=tip)] if trace.marker else []
            return make("g", children=dot, class_=hook)
        gap = 10 ** len(str(round(2 * value_at(plan.remaining, 0))))
        lines, dots, dot_length = [], [], compact(2 * plan.overlap)
        for part, pieces in plan.parts:
            paths, stroke = [], self._paint(part.spline.style)["stroke"]
            for piece in pieces:
                data, dashes = curve_data(piece.curve), f"{compact(piece.ahead, 1)} {gap}"
                paths.append(make("path", data, stroke=stroke, stroke_dasharray=dashes))
                if trace.marker:
                    dashes = f"0 {compact(piece.ahead - plan.overlap, 1)} {dot_length} {gap}"
                    dots.append(make("path", data, stroke_dasharray=dashes))
            if trace.fade < duration:
                paths = [self._moved(paths, "opacity", fading(trace, part, duration))]
            lines += paths
        if trace.marker:
            paint = {"stroke": tip, "stroke_width": 2 * trace.marker - 0.5}
            lines.append(make("g", children=dots, **paint, stroke_linecap="round"))
        growing = self._moved(lines, "dash", plan.remaining)
        return make("g", children=[growing], class_=hook, stroke_width=trace.style.width)
