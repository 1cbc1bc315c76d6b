"""Freezes a scene: at one instant, or as a poster of the whole run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._scene.shapes import (
    MOTIONS,
    Circle,
    Flipbook,
    Group,
    Label,
    Lines,
    Scene,
    Shape,
    Style,
    Text,
    Trace,
)
from sphinx_pendulum._scene.traces import fading, fit_trace, marker_colour
from sphinx_pendulum._scene.tracks import value_at

_CURVE_ERROR, _CURVE_PIXELS = 0.25, 0.7
"""In units, for paper, and in pixels, for a large picture on a screen."""
_GHOSTS = (0.5, 0.4, 0.32, 0.25)
"""The opacity of each ghost."""
_TRAIL_BEHIND_GHOSTS = 0.4


def instant(scene: Scene, time: float, label: Label, also_marked: Sequence[float] = ()) -> Scene:
    """``label`` replaces the progress line of a motion."""
    freezer = _Freezer(scene, time, time, (*also_marked, time), label)
    narrow = scene.narrow and instant(scene.narrow, time, label, also_marked)
    return replace(scene, shapes=list(freezer.shapes(scene.shapes)), is_still=True, narrow=narrow)


def poster(scene: Scene, label: Label) -> Scene:
    """One pose, ghosts of those that follow it, and every line drawn to its end."""
    time = scene.poster_time
    freezer = _Freezer(scene, time, scene.duration, (time,), label, is_poster=True)
    return replace(scene, shapes=list(freezer.shapes(scene.shapes)), is_still=True, narrow=None)


@dataclass(frozen=True)
class _Freezer:
    scene: Scene
    time: float
    drawn_until: float
    marked: Sequence[float]
    label: Label
    is_poster: bool = False

    def shapes(self, shapes: Sequence[Shape]) -> Iterator[Shape]:
        for shape in shapes:
            if isinstance(shape, Trace):
                yield from self._trace(shape)
            elif isinstance(shape, Group):
                yield from self._group(shape)
            elif isinstance(shape, Flipbook):
                yield from shape.picture(self.time)
            elif isinstance(shape, Lines):
                yield replace(shape, style=_on_paper(shape.style))
            elif isinstance(shape, Text):
                # E-books allow SVG 1.1 only, which cannot paint a halo behind text.
                yield replace(shape, halo=False)
            else:
                yield shape

    def _group(self, group: Group) -> Iterator[Shape]:
        scene = self.scene
        if group.hook == "progress":
            yield Text(
                complex(value_at(group.x, 0), value_at(group.y, 0) + 5), self.label, "middle"
            )
            return
        if self.is_poster and group.ghosts and scene.ghost_step:
            for number, opacity in reversed(list(enumerate(_GHOSTS, 1))):
                if (time := self.time + number * scene.ghost_step) <= scene.duration:
                    later = replace(self, time=time, is_poster=False)
                    yield Group(list(later.shapes([group])), opacity=opacity)
        values = {
            name: value_at(getattr(group, name), self.time / scene.duration) for name in MOTIONS
        }
        if values["opacity"] <= 0.01 or not (values["scale_x"] and values["scale_y"]):
            return
        children = list(self.shapes(group.children))
        if values | {"angle": 0} == MOTIONS and not group.hook and _keep_width(children):
            # The group around them may stretch them, and can do so only to plain lines.
            turn = np.exp(1j * np.radians(values["angle"]))
            lines = (child for child in children if isinstance(child, Lines))
            yield from (
                replace(one, strokes=[turn * np.array(s) for s in one.strokes]) for one in lines
            )
            return
        if _keep_width(children):
            stretch = complex(values["scale_x"], values["scale_y"])
            values |= {"scale_x": 1, "scale_y": 1}
            children = [
                _stretched(child, stretch) for child in children if isinstance(child, Lines)
            ]
        yield replace(group, children=children, ghosts=False, **values)  # type: ignore[arg-type]

    def _trace(self, trace: Trace) -> Iterator[Shape]:
        count = int(np.searchsorted(trace.times, self.drawn_until, side="right"))
        so_far = replace(
            trace,
            times=np.append(trace.times[:count], self.drawn_until),
            points=np.append(trace.points[:count], _point_at(trace, self.drawn_until)),
            jumps=[jump for jump in trace.jumps if jump < count],
            style=_on_paper(trace.style),
            fade=np.inf if self.is_poster else trace.fade,
        )
        parts: list[Shape] = []
        duration = self.scene.duration
        tolerance = min(_CURVE_ERROR, _CURVE_PIXELS / self.scene.zoom)
        for part in fit_trace(so_far, duration, tolerance)[2]:
            if so_far.fade >= duration:
                parts.append(part.spline)
            elif opacity := fading(trace, part, duration).at(self.time / duration):
                parts.append(Group([part.spline], opacity=opacity))
        behind_ghosts = self.is_poster and trace.hook == "trail" and self.scene.ghost_step
        yield Group(parts, opacity=_TRAIL_BEHIND_GHOSTS if behind_ghosts else 1, hook=trace.hook)
        for time in self.marked if trace.marker else ():
            yield Circle(_point_at(trace, time), trace.marker, Style(fill=marker_colour(trace)))


def _keep_width(shapes: Sequence[Shape]) -> bool:
    return bool(shapes) and all(isinstance(one, Lines) and one.style.keeps_width for one in shapes)


def _point_at(trace: Trace, time: float) -> complex:
    return complex(np.interp(time, trace.times, trace.points))


def _on_paper(style: Style) -> Style:
    return replace(style, dash=style.still_dash or style.dash)


def _stretched(lines: Lines, factors: complex) -> Lines:
    strokes = [factors.real * np.real(s) + 1j * factors.imag * np.imag(s) for s in lines.strokes]
    return Lines(strokes, replace(lines.style, keeps_width=False))
