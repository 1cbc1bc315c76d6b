"""Draws the shapes of a scene as SVG elements."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from sphinx_pendulum._render.markup import classes, element, number, numbers
from sphinx_pendulum._render.smil import attribute
from sphinx_pendulum._render.switches import when
from sphinx_pendulum._scene.curves import Curve, Points
from sphinx_pendulum._scene.shapes import (
    FONT_SIZE,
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

ROOT_ATTRIBUTES: dict[str, Any] = {
    "fill": "none",
    "stroke_linejoin": "round",
    "font_family": "Helvetica,Arial,sans-serif",
    "font_size": FONT_SIZE,
}
_CURVE_ERROR = 0.75
_TIP_ERROR = 1.0
_FRAME_SPACING = 2000
"""Wider than any sheet."""
_SLACK = 2
"""Keeps dash offsets above zero, where the start of the pattern would show."""

Animator = Callable[[Element, str, Track], None]
"""Makes an element follow a track."""


@dataclass(frozen=True)
class Painter:
    scene: Scene
    colour: Callable[[str], str]
    animate: Animator
    languages: Sequence[str]

    def draw(self, shapes: Iterable[Shape]) -> list[Element]:
        return [node for shape in shapes for node in self._shape(shape)]

    def _shape(self, shape: Shape) -> list[Element]:
        match shape:
            case Lines(strokes, style):
                closing = "z" if style.fill else ""
                data = "".join(_polyline(stroke) + closing for stroke in strokes)
                return [element("path", **self._paint(style), d=data)] if data else []
            case Spline(curve, style):
                return [element("path", **self._paint(style), d=_path_data(curve))]
            case Circle(centre, radius, style, hook):
                place = {"cx": centre.real or None, "cy": centre.imag or None, "r": radius}
                return [element("circle", class_=classes([hook]), **place, **self._paint(style))]
            case Dots(points, radius, colour):
                data = "".join(f"M{_coordinates([point], 1)}h.01" for point in points)
                paint = self._paint(Style(colour, width=2 * radius))
                return [element("path", **paint, stroke_linecap="round", d=data)] if data else []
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

    def _text(self, text: Text) -> list[Element]:
        texts = [in_language(text.label, language) for language in self.languages]
        nodes = [
            element(
                "text",
                content,
                x=number(text.at.real, 1),
                y=number(text.at.imag, 1),
                text_anchor=None if text.anchor == "start" else text.anchor,
                paint_order="stroke" if text.halo else None,
                **self._paint(Style("paper" if text.halo else None, text.colour, 3)),
            )
            for content in (texts if len(set(texts)) > 1 else texts[:1])
        ]
        return (
            [when(node, language=place) for place, node in enumerate(nodes)] if nodes[1:] else nodes
        )

    def _group(self, group: Group) -> Element:
        nodes = self.draw(group.children)
        for motion, neutral in reversed(MOTIONS.items()):
            if (value := getattr(group, motion)) != neutral:
                nodes = [self._moved(nodes, motion, value)]
        if group.hook or len(nodes) != 1:
            return element("g", *nodes, class_=classes([group.hook]))
        return nodes[0]

    def _moved(self, nodes: Sequence[Element], motion: str, value: Value) -> Element:
        # The attribute holds the true start, for readers that ignore SMIL.
        group = element("g", *nodes)
        group.set(*attribute(motion, value_at(value, 0)))
        if isinstance(value, Track):
            self.animate(group, motion, value)
        return group

    def _flipbook(self, book: Flipbook) -> Element:
        """The pictures lie on a strip that jumps past the view, so one track plays them all."""
        times = np.linspace(0, self.scene.duration, book.frames)
        frames = [
            Group(book.picture(t), x=_FRAME_SPACING * n) for n, t in enumerate(times.tolist())
        ]
        changes = np.round((np.arange(book.frames - 1) + 0.5) / (book.frames - 1), 6)
        phases = np.concatenate([[0], changes.repeat(2), [1]])
        shifts = -_FRAME_SPACING * np.arange(book.frames, dtype=float).repeat(2)
        return self._moved(self.draw(frames), "x", Track(shifts, 0, phases))

    def _trace(self, trace: Trace) -> Element:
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
            dot = element("circle", cx=start.real, cy=start.imag, r=trace.marker, fill=tip)
            return element("g", dot if trace.marker else None, class_=classes([trace.hook]))
        starts = np.cumsum([0, *(part.curve.lengths[-1] for part in parts)])
        total = round(starts[-1]) + _SLACK
        times = np.concatenate([[0], *(part.curve.times for part in parts), [duration]])
        drawn = [part.curve.lengths + start for part, start in zip(parts, starts, strict=False)]
        offset = fit(times, total - np.concatenate([[0], *drawn, starts[-1:]]), _TIP_ERROR)
        gap = 3 * total
        lines = []
        for part, ahead in zip(parts, total - starts, strict=False):
            dashes, stroke = f"{ahead:.1f} {gap}", self._paint(part.style)["stroke"]
            line = element("path", stroke=stroke, stroke_dasharray=dashes, d=_path_data(part.curve))
            if trace.fade < duration:
                line = self._moved([line], "opacity", fading(trace, part, duration))
            lines.append(line)
        if trace.marker:
            dots = [
                element("path", stroke_dasharray=f"0 {total - start - 0.4:.1f} .8 {gap}", d=data)
                for start, data in _joined([part.curve for part in parts])
            ]
            width = 2 * trace.marker - 0.5
            lines.append(
                element("g", *dots, stroke=tip, stroke_width=width, stroke_linecap="round")
            )
        return element(
            "g",
            self._moved(lines, "dash", offset),
            class_=classes([trace.hook]),
            stroke_width=trace.style.width,
        )


def _coordinates(points: Sequence[complex] | Points, decimals: int = 2) -> str:
    flat = np.ascontiguousarray(points, dtype=complex).ravel().view(float)
    return numbers(flat, decimals, " ").replace(" -", "-")


def _polyline(points: Sequence[complex] | Points) -> str:
    """Relative steps are short and repeat, so they compress."""
    rounded = np.round(np.asarray(points, dtype=complex), 2)
    return (
        f"M{_coordinates(rounded[:1])}l{_coordinates(rounded[1:] - rounded[:-1])}"
        if len(rounded) > 1
        else ""
    )


def _path_data(curve: Curve) -> str:
    return f"M{_coordinates([curve.start], 1)}c{_coordinates(curve.cubics, 1)}"


def _joined(curves: Sequence[Curve]) -> list[tuple[float, str]]:
    """(length before, path data) of few paths, since each is restyled in every frame."""
    paths: list[tuple[float, str]] = []
    length, end = 0.0, complex("inf")
    for curve in curves:
        if (
            abs(curve.start - end) < 0.01
            and length + curve.lengths[-1] < paths[-1][0] + 2 * LONGEST_CURVE
        ):
            paths[-1] = (paths[-1][0], f"{paths[-1][1]}c{_coordinates(curve.cubics, 1)}")
        else:
            paths.append((length, _path_data(curve)))
        length, end = length + curve.lengths[-1], curve.start + curve.cubics[:, 2].sum()
    return paths
