"""Draws the shapes of a scene as SVG elements, both for files and for pages."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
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
from sphinx_pendulum._scene.traces import fading, marker_colour, without_growing_dashes
from sphinx_pendulum._scene.tracks import Track, Value, value_at

_FRAME_SPACING = 2000
"""The distance between the pictures of a flipbook, which is wider than any sheet."""
_FRAMES_PER_GROUP = 16
"""This many pictures share one transform, and have the rest of their place in their coordinates.

Each transform costs a browser time in every frame. Larger coordinates would lose their decimals.
"""

Animator = Callable[[Node, str, Track], None]
"""Makes a motion of an element, such as ``x`` or ``angle``, follow a track of values."""


@dataclass(frozen=True)
class Painter:
    """Turns shapes into elements. How those get their colours and move is up to its caller."""

    scene: Scene
    """The scene that the shapes belong to, which gives their duration and zoom."""
    colour: Callable[[str], str]
    """Returns the CSS colour of a role, such as ``rod``."""
    animate: Animator
    """Makes an element move."""
    languages: Sequence[str]
    """The languages of the labels. The first shows until the reader picks another."""

    def draw(self, shapes: Iterable[Shape]) -> list[Node]:
        """Returns the elements of the shapes, from back to front."""
        return [node for shape in _joined(shapes) for node in self._draw_shape(shape)]

    def _draw_shape(self, shape: Shape) -> list[Node]:
        match shape:
            case Lines(strokes, style):
                # Such a line is scaled up, which magnifies its rounding, so it gets more digits.
                decimals = 2 if style.keeps_width else 1
                data = lines_data(strokes, decimals, closed=bool(style.fill))
                return [make("path", data, **self._attributes(style))] if data else []
            case Spline(curve, style):
                return [make("path", curve_data(curve), **self._attributes(style))]
            case Circle(centre, radius, style, hook):
                return [circle(centre, radius, class_=classes([hook]), **self._attributes(style))]
            case Dots(points, radius, colour):
                data = dots_data(points)
                attributes = self._attributes(Style(colour, width=2 * radius))
                return [make("path", data, **attributes, stroke_linecap="round")] if data else []
            case Text():
                return self._draw_text(shape)
            case Group():
                return [self._draw_group(shape)]
            case Flipbook():
                return [self._draw_flipbook(shape)]
            case Trace() if shape.style.dash:
                return self.draw(without_growing_dashes(shape, self.scene.duration))
            case Trace():
                return [self._draw_trace(shape)]

    def _attributes(self, style: Style) -> dict[str, Any]:
        """Returns the SVG attributes of a style, with None for those that keep their default."""
        return {
            "fill": style.fill and self.colour(style.fill),
            "stroke": style.stroke and self.colour(style.stroke),
            "stroke_width": style.width if style.stroke and style.width != 1 else None,
            "vector_effect": "non-scaling-stroke" if style.keeps_width else None,
            "stroke_dasharray": " ".join(map(compact, style.dash)) or None,
        }

    def _draw_text(self, shape: Text) -> list[Node]:
        """Returns a text for each language, or a single one if they all read the same."""
        contents = [in_language(shape.label, language) for language in self.languages]
        if len(set(contents)) == 1:
            contents = contents[:1]
        halo_colour = "paper" if shape.halo else None
        style = Style(stroke=halo_colour, fill=shape.colour, width=3)
        return [
            text(
                content,
                shape.at,
                class_=condition(language=index) if len(contents) > 1 else None,
                display="none" if index > 0 else None,
                text_anchor=None if shape.anchor == "start" else shape.anchor,
                paint_order="stroke" if shape.halo else None,
                **self._attributes(style),
            )
            for index, content in enumerate(contents)
        ]

    def _draw_group(self, group: Group) -> Node:
        """Returns the group's children inside one ``<g>`` for each of its motions."""
        nodes = self.draw(group.children)
        if group.clip:
            # A nested <svg> clips without an id, so figures on one page never clash.
            nodes = [make("svg", children=nodes, width=group.clip.real, height=group.clip.imag)]
        if group.keeps_size:
            # The stylesheet scales this class up as much as a narrow panel shrinks the picture.
            nodes = [make("g", children=nodes, class_="pendulum-ink")]

        values = {motion: getattr(group, motion) for motion in MOTIONS}
        # A fixed x and a fixed y share one element.
        translation = ""
        if all(not isinstance(value, Track) and value != 0 for value in (group.x, group.y)):
            translation = f"translate({compact(values.pop('x'))} {compact(values.pop('y'))})"
        for motion, value in reversed(values.items()):
            if value != MOTIONS[motion]:
                nodes = [self._with_motion(nodes, motion, value)]
        if translation:
            nodes = [make("g", children=nodes, transform=translation)]

        if group.hook or len(nodes) != 1:
            return make("g", children=nodes, class_=classes([group.hook]))
        return nodes[0]

    def _with_motion(self, nodes: Sequence[Node], motion: str, value: Value) -> Node:
        """Returns a ``<g>`` around the nodes that gives a motion a constant value or a track."""
        # The attribute holds the true start, for readers that ignore SMIL.
        name, start = attribute(motion, value_at(value, 0))
        group = make("g", children=nodes, **{name: start})
        if isinstance(value, Track):
            self.animate(group, motion, value)
        return group

    def _draw_flipbook(self, flipbook: Flipbook) -> Node:
        """Returns the pictures on a strip that jumps past the view, so one track plays them all."""
        count = flipbook.frames
        times = np.linspace(0, self.scene.duration, count).tolist()
        spacing = _FRAME_SPACING * flipbook.fineness
        groups = []
        for first in range(0, count, _FRAMES_PER_GROUP):
            shapes = [
                _shifted(shape, spacing * index)
                for index, time in enumerate(times[first : first + _FRAMES_PER_GROUP])
                for shape in flipbook.on_grid(time)
            ]
            groups.append(Group(shapes, x=spacing * first))
        # The strip jumps halfway between the times of two pictures.
        jump_phases = np.round((np.arange(count - 1) + 0.5) / (count - 1), 6)
        phases = np.concatenate([[0], jump_phases.repeat(2), [1]])
        shifts = -spacing * np.arange(count, dtype=float).repeat(2)
        strip = Group(groups, x=Track(shifts, 0, phases))
        scale = 1 / flipbook.fineness
        return self._draw_group(Group([strip], scale_x=scale, scale_y=scale))

    def _draw_trace(self, trace: Trace) -> Node:
        """Returns a line that grows with time, with a marker at its tip if it has one.

        The line is cut into parts, which fade as a whole, and each part into pieces, one path each.
        All pieces inherit one dash offset: the length that is not yet drawn. A piece's first dash
        is as long as the way from its start to the end of the line, so they appear in turn.
        The marker is a second copy of the line, whose only dash is a dot at the tip.
        """
        duration = self.scene.duration
        hook = classes([trace.hook])
        tip_colour = self.colour(marker_colour(trace))
        plan = reveal(trace, duration, self.scene.zoom)
        if not plan:
            # The tip never moves, so there is no line.
            dot = [circle(trace.points[0], trace.marker, fill=tip_colour)] if trace.marker else []
            return make("g", children=dot, class_=hook)

        # The gap is a power of ten beyond twice the whole length, so no dash comes round again.
        gap = 10 ** len(str(round(2 * value_at(plan.remaining, 0))))
        dot_length = compact(2 * plan.overlap)
        children = []
        marker_paths = []
        for part, pieces in plan.parts:
            stroke = self._attributes(part.spline.style)["stroke"]
            paths = []
            for piece in pieces:
                data = curve_data(piece.curve)
                dashes = f"{compact(piece.ahead, 1)} {gap}"
                paths.append(make("path", data, stroke=stroke, stroke_dasharray=dashes))
                if trace.marker:
                    dashes = f"0 {compact(piece.ahead - plan.overlap, 1)} {dot_length} {gap}"
                    marker_paths.append(make("path", data, stroke_dasharray=dashes))
            if trace.fade < duration:
                paths = [self._with_motion(paths, "opacity", fading(trace, part, duration))]
            if trace.style.width:
                children += paths
        if trace.marker:
            marker = make(
                "g",
                children=marker_paths,
                stroke=tip_colour,
                stroke_width=2 * trace.marker - 0.5,
                stroke_linecap="round",
            )
            children.append(marker)
        growing = self._with_motion(children, "dash", plan.remaining)
        return make("g", children=[growing], class_=hook, stroke_width=trace.style.width)


def _shifted(shape: Lines | Dots, x: float) -> Lines | Dots:
    """Returns the shape with that much added to each x."""
    if isinstance(shape, Dots):
        return replace(shape, points=shape.points + x)
    return replace(shape, strokes=[np.asarray(stroke) + x for stroke in shape.strokes])


def _joined(shapes: Iterable[Shape]) -> list[Shape]:
    """Returns the shapes, with one group for neighbours that move along the very same tracks."""
    joined: list[Shape] = []
    for shape in shapes:
        last = joined[-1] if joined else None
        if isinstance(shape, Group) and isinstance(last, Group) and _move_alike(last, shape):
            joined[-1] = replace(last, children=[*last.children, *shape.children])
        else:
            joined.append(shape)
    return joined


def _move_alike(first: Group, second: Group) -> bool:
    """Returns whether two groups do nothing but follow the same tracks."""
    if any(group.hook or group.clip or group.keeps_size for group in (first, second)):
        return False
    is_moving = isinstance(first.x, Track) or isinstance(first.y, Track)
    is_same = all(getattr(first, motion) == getattr(second, motion) for motion in MOTIONS)
    return is_moving and is_same and first.opacity == 1
