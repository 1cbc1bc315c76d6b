"""Draws the frames of a video: a moving scene at one time after another."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.raster.bitmap import Bitmap, GraphicsState
from sphinx_pendulum._scene.lettering import LINE_HEIGHT, characters_and_formulas, text_width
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
from sphinx_pendulum._scene.traces import fading, fit_trace, marker_colour, without_growing_dashes
from sphinx_pendulum._scene.tracks import Track, Value, value_at

_GREATEST_HEIGHT = 2160
"""The most rows of pixels. Windows plays no higher video."""

_LONGEST_PIECE = 100
"""The most samples of a lasting trace that are drawn again for each frame."""


@dataclass(frozen=True)
class _TracePiece:
    """A stretch of a trace, which is a line that grows with time."""

    times: Array
    """The time at which the trace reaches each of the points."""
    points: Points
    """The corners of the line."""
    style: Style
    """The colour and width of this stretch."""
    opacity: Value
    """The opacity, which is a track if the trace fades."""


class FrameDrawer:
    """Draws panels into ``bitmap``, with a clock below them.

    What no longer changes is kept in a backdrop, so a late frame is as quick as the first.
    """

    def __init__(self, panels: Sequence[Scene], language: str) -> None:
        layers = [_split_panel(panel) for panel in panels]
        background = grid([background for background, _ in layers])
        self._foreground = grid([foreground for _, foreground in layers])
        with_clock = replace(background, height=background.height + LINE_HEIGHT + 4)
        self._backdrop = Bitmap(with_clock, language, _GREATEST_HEIGHT)
        self._backdrop.draw(background.shapes, self._backdrop.initial_state)
        self.bitmap = Bitmap(with_clock, language, _GREATEST_HEIGHT)
        """The frame that was drawn last."""
        self._pending_pieces: dict[Trace, deque[_TracePiece]] = {}
        """The pieces of each trace that have neither faded away nor joined the backdrop."""
        self._dashed_traces: dict[Trace, list[Shape]] = {}
        """The shapes that stand for each dashed trace."""

    @property
    def missing_letters(self) -> set[str]:
        """The characters that no font could show so far."""
        return self.bitmap.missing_letters | self._backdrop.missing_letters

    def draw(self, time: float, clock_text: str) -> None:
        """Draws the frame at that time, which must not be earlier than the last one."""
        np.copyto(self.bitmap.pixels, self._backdrop.pixels)
        self._draw_shapes(self._foreground.shapes, self.bitmap.initial_state, time, is_fixed=True)
        self._draw_clock(clock_text)

    def _draw_clock(self, text: str) -> None:
        scene = self._foreground
        position = complex((scene.width - text_width(text)) / 2, scene.height + 12)
        # Outlines are cached. Single letters come again, but a whole reading never does.
        for unit in characters_and_formulas(text):
            if not unit.isspace():
                self.bitmap.draw([Text(position, unit)], self.bitmap.initial_state)
            position += text_width(unit)

    def _draw_shapes(
        self, shapes: Sequence[Shape], state: GraphicsState, time: float, is_fixed: bool
    ) -> None:
        """Draws the shapes at that time. ``is_fixed`` says that no group around them moves."""
        duration = self._foreground.duration
        for shape in shapes:
            if isinstance(shape, Group):
                inner = state.inside(shape, time / duration)
                if inner:
                    self._draw_shapes(shape.children, inner, time, is_fixed and not _moves(shape))
            elif isinstance(shape, Trace) and shape.style.dash:
                if shape not in self._dashed_traces:
                    self._dashed_traces[shape] = without_growing_dashes(shape, duration)
                self._draw_shapes(self._dashed_traces[shape], state, time, is_fixed)
            elif isinstance(shape, Trace):
                self._draw_trace(shape, state, time, is_fixed)
            elif isinstance(shape, Flipbook):
                self.bitmap.draw(shape.picture(time), state)
            else:
                self.bitmap.draw([shape], state)

    def _draw_trace(self, trace: Trace, state: GraphicsState, time: float, is_fixed: bool) -> None:
        """Draws a trace as far as it has come, and adds its lasting pieces to the backdrop."""
        duration = self._foreground.duration
        if trace not in self._pending_pieces:
            self._pending_pieces[trace] = deque(_pieces_of(trace, duration))
        pieces = self._pending_pieces[trace]
        stays_unchanged = is_fixed and trace.fade >= duration
        finished_count = 0
        for piece in pieces:
            if piece.times[0] >= time:
                break
            opacity = state.opacity * value_at(piece.opacity, time / duration)
            if not opacity:
                finished_count += 1
                continue
            bitmaps = [self.bitmap]
            points = piece.points
            if piece.times[-1] > time:
                points = np.append(points[piece.times < time], np.interp(time, piece.times, points))
            elif stays_unchanged:
                bitmaps.append(self._backdrop)
                finished_count += 1
            faded = replace(state, opacity=opacity)
            for bitmap in bitmaps:
                # Round ends hide the seams, but would show as beads in a faint line.
                bitmap.draw_lines([points], piece.style, faded, round_ends=opacity == 1)
        for _ in range(finished_count):
            pieces.popleft()

        if trace.marker:
            tip = complex(np.interp(time, trace.times, trace.points))
            dot = Circle(0, trace.marker, Style(fill=marker_colour(trace)))
            self.bitmap.draw([dot], replace(state, origin=state.to_pixel(tip)))


def _pieces_of(trace: Trace, duration: float) -> Iterator[_TracePiece]:
    """Yields a trace in pieces. They follow the parts of the SVG, so colours and fading agree."""
    trace, fit, parts = fit_trace(trace, duration, tolerance=1)
    for part in parts:
        first, last = fit.knots[[part.first, part.last]].tolist()
        opacity: Value = 1
        piece_length = _LONGEST_PIECE
        if trace.fade < duration:
            opacity = fading(trace, part, duration)
            piece_length = last - first
        for start in range(first, last, piece_length):
            samples = slice(start, min(start + piece_length, last) + 1)
            yield _TracePiece(
                trace.times[samples], trace.points[samples], part.spline.style, opacity
            )


def _split_panel(panel: Scene) -> tuple[Scene, Scene]:
    """Returns the panel twice: with only its background, and with only its foreground."""
    background, foreground = _split_shapes(panel.shapes)
    return replace(panel, shapes=background), replace(panel, shapes=foreground)


def _split_shapes(shapes: Sequence[Shape]) -> tuple[Sequence[Shape], Sequence[Shape]]:
    """Returns the shapes that lie under the first moving one, and the rest."""
    for index, shape in enumerate(shapes):
        if isinstance(shape, Group) and not _moves(shape):
            background, foreground = _split_shapes(shape.children)
            if foreground:
                return (
                    [*shapes[:index], replace(shape, children=background)],
                    [replace(shape, children=foreground), *shapes[index + 1 :]],
                )
        elif isinstance(shape, Group | Trace | Flipbook):
            return shapes[:index], shapes[index:]
    return shapes, []


def _moves(group: Group) -> bool:
    """Returns whether the group's own place, size, opacity or dashes change with time."""
    return any(isinstance(getattr(group, motion), Track) for motion in MOTIONS)
