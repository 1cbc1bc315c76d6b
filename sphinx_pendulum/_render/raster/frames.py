"""Draws a moving scene at one time after another."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.raster.canvas import Canvas, Pen
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, text_width
from sphinx_pendulum._scene.shapes import (
    MOTIONS,
    Circle,
    Flipbook,
    Group,
    Scene,
    Shape,
    Style,
    Text,
    Trace,
)
from sphinx_pendulum._scene.traces import fading, fit_trace, marker_colour
from sphinx_pendulum._scene.tracks import Array, Track, Value, value_at

_HIGHEST = 2160
"""In pixels. Windows plays no higher video."""
_PIECE = 100
"""The most samples of a lasting trace that are drawn again for each frame."""


@dataclass(frozen=True)
class _Piece:
    """A stretch of a trace."""

    times: Array
    points: Points
    style: Style
    opacity: Value


class Frames:
    """What no longer changes is kept in a backdrop, so a late frame is as quick as the first."""

    def __init__(self, panels: Sequence[Scene], language: str) -> None:
        halves = [_split(panel) for panel in panels]
        fixed, self._scene = (grid(half) for half in zip(*halves, strict=True))
        with_clock = replace(fixed, height=fixed.height + LINE_HEIGHT + 4)
        self._backdrop = Canvas(with_clock, language, _HIGHEST)
        self._backdrop.draw(fixed.shapes, self._backdrop.pen)
        self.canvas = Canvas(with_clock, language, _HIGHEST)
        self.canvas.missing = self._backdrop.missing
        self._pieces: dict[Trace, deque[_Piece]] = {}

    def draw(self, time: float, clock: str) -> None:
        """Onto ``canvas``. Time must not go back."""
        scene, canvas = self._scene, self.canvas
        np.copyto(canvas.pixels, self._backdrop.pixels)
        self._shapes(scene.shapes, canvas.pen, time, is_fixed=True)
        # Letter by letter, since their outlines are kept and a whole reading never comes again.
        at = complex((scene.width - text_width(clock)) / 2, scene.height + 12)
        for character in clock:
            canvas.draw([] if character.isspace() else [Text(at, character)], canvas.pen)
            at += text_width(character)

    def _shapes(self, shapes: Sequence[Shape], pen: Pen, time: float, is_fixed: bool) -> None:
        for shape in shapes:
            if isinstance(shape, Group):
                if inner := pen.inside(shape, time / self._scene.duration):
                    self._shapes(shape.children, inner, time, is_fixed and not _has_track(shape))
            elif isinstance(shape, Trace):
                self._trace(shape, pen, time, is_fixed)
            else:
                self.canvas.draw(
                    shape.picture(time) if isinstance(shape, Flipbook) else [shape], pen
                )

    def _trace(self, trace: Trace, pen: Pen, time: float, is_fixed: bool) -> None:
        duration = self._scene.duration
        if trace not in self._pieces:
            self._pieces[trace] = deque(_pieces(trace, duration))
        pieces, lasts, finished = self._pieces[trace], trace.fade >= duration, 0
        for piece in pieces:
            if piece.times[0] >= time:
                break
            opacity = pen.opacity * value_at(piece.opacity, time / duration)
            if not opacity:
                finished += 1
                continue
            canvases, points = [self.canvas], piece.points
            if piece.times[-1] > time:
                points = np.append(points[piece.times < time], np.interp(time, piece.times, points))
            elif lasts and is_fixed:
                canvases.append(self._backdrop)
                finished += 1
            for canvas in canvases:
                # Round ends hide the seams, but would show as beads in a faint line.
                canvas.lines([points], piece.style, replace(pen, opacity=opacity), opacity == 1)
        for _ in range(finished):
            pieces.popleft()
        if trace.marker:
            tip = complex(np.interp(time, trace.times, trace.points))
            dot = Circle(0, trace.marker, Style(fill=marker_colour(trace)))
            self.canvas.draw([dot], replace(pen, origin=pen.place(tip)))


def _pieces(trace: Trace, duration: float) -> Iterator[_Piece]:
    """The parts are those of the SVG, so that colours and fading agree."""
    trace, fit, parts = fit_trace(trace, duration, tolerance=1)
    for part in parts:
        first, last = fit.knots[[part.first, part.last]].tolist()
        style = replace(part.spline.style, dash=())
        fades = trace.fade < duration
        opacity, step = (fading(trace, part, duration), last - first) if fades else (1, _PIECE)
        for start in range(first, last, step):
            samples = slice(start, min(start + step, last) + 1)
            yield _Piece(trace.times[samples], trace.points[samples], style, opacity)


def _split(panel: Scene) -> tuple[Scene, Scene]:
    """What lies under the first moving shape, and the rest."""
    under, rest = _split_shapes(panel.shapes)
    return replace(panel, shapes=under), replace(panel, shapes=rest)


def _split_shapes(shapes: Sequence[Shape]) -> tuple[Sequence[Shape], Sequence[Shape]]:
    for place, shape in enumerate(shapes):
        if isinstance(shape, Group) and not _has_track(shape):
            under, rest = _split_shapes(shape.children)
            if rest:
                return (
                    [*shapes[:place], replace(shape, children=under)],
                    [replace(shape, children=rest), *shapes[place + 1 :]],
                )
        elif isinstance(shape, Group | Trace | Flipbook):
            return shapes[:place], shapes[place:]
    return shapes, []


def _has_track(group: Group) -> bool:
    return any(isinstance(getattr(group, name), Track) for name in MOTIONS)
