"""Draws shapes into pixels, with Matplotlib's Agg renderer. A point is the complex x + iy."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, TransformedPath
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._render.palette import channels
from sphinx_pendulum._render.raster.label_outlines import label_outline, missing_letters
from sphinx_pendulum._scene.bezier import Curve
from sphinx_pendulum._scene.shapes import (
    Circle,
    Dots,
    Group,
    Lines,
    Scene,
    Shape,
    Spline,
    Style,
    Text,
    in_language,
)
from sphinx_pendulum._scene.tracks import Track, Value

_WIDTH = 1280
"""The width of every bitmap, in pixels."""

_DPI = 72
"""The resolution at which Agg's line widths, which are in points, are pixels."""

_INVISIBLE = (0, 0, 0, 1e-6)
"""A colour that changes no pixel. Agg would take an opacity of 0 for no colour at all."""

_cached_channels = cache(channels)


@dataclass(frozen=True)
class GraphicsState:
    """What the groups around a shape do to it."""

    origin: complex
    """The pixel on which the point (0, 0) falls."""
    across: complex
    """The step in pixels for one unit of x."""
    down: complex
    """The step in pixels for one unit of y."""
    opacity: float = 1
    """The product of the groups' opacities."""
    dash_offset: float = 0
    """The distance into its pattern of dashes at which a line begins."""
    clip: Bbox | None = None
    """The box of pixels outside which nothing is drawn."""
    turned_clip: TransformedPath | None = None
    """The outline of a further box, which is not upright, outside which nothing shows."""

    def to_pixel(self, point: complex) -> complex:
        """Returns the pixel on which a point falls."""
        return self.origin + point.real * self.across + point.imag * self.down

    def inside(self, group: Group, phase: float) -> GraphicsState | None:
        """Returns the state for a group's children, or None if the group does not show.

        ``phase`` is the share of the run that has passed.
        """
        opacity = _value_at_phase(group.opacity, phase)
        scale_x = _value_at_phase(group.scale_x, phase)
        scale_y = _value_at_phase(group.scale_y, phase)
        if opacity <= 0.01 or abs(scale_x * scale_y) < 1e-12:
            return None
        position = complex(_value_at_phase(group.x, phase), _value_at_phase(group.y, phase))
        angle = math.radians(_value_at_phase(group.angle, phase))
        cos = math.cos(angle)
        sin = math.sin(angle)
        inner = GraphicsState(
            origin=self.to_pixel(position),
            across=scale_x * (cos * self.across + sin * self.down),
            down=scale_y * (cos * self.down - sin * self.across),
            opacity=self.opacity * min(opacity, 1),
            dash_offset=_value_at_phase(group.dash, phase) or self.dash_offset,
            clip=self.clip,
            turned_clip=self.turned_clip,
        )
        if not group.clip:
            return inner
        if inner.across.imag or inner.down.real:
            around = (0, group.clip.real, group.clip, 1j * group.clip.imag, 0)
            outline = Path(_xy_pairs(np.array([*map(inner.to_pixel, around)])), closed=True)
            return replace(inner, turned_clip=TransformedPath(outline, IdentityTransform()))
        corners = np.array([inner.origin, inner.to_pixel(group.clip)])
        box = Bbox(np.sort(_xy_pairs(corners), axis=0))
        if self.clip:
            box = Bbox.intersection(box, self.clip) or box
        return replace(inner, clip=box)

    def line_scale(self, direction: complex = 0) -> float:
        """Returns the pixels per unit of width for a line in that direction, or on average."""
        area = abs((self.across.conjugate() * self.down).imag)
        if not direction:
            return math.sqrt(area)
        along = direction / abs(direction)
        return area / abs(along.real * self.across + along.imag * self.down)

    def transform(self) -> Affine2D:
        """Returns ``to_pixel`` as Matplotlib's transform."""
        matrix = [
            [self.across.real, self.down.real, self.origin.real],
            [self.across.imag, self.down.imag, self.origin.imag],
            [0, 0, 1],
        ]
        return Affine2D(np.array(matrix, float))


class Bitmap:
    """White pixels in the proportions of a scene, on which its shapes can be drawn.

    A scene that would be higher than ``greatest_height`` pixels shrinks to fit.
    """

    def __init__(self, scene: Scene, language: str, greatest_height: int) -> None:
        self._language = language
        self._scale = min(_WIDTH / scene.width, greatest_height / scene.height)
        # The height is even, because H.264 keeps one colour for each square of four pixels.
        height = min(2 * math.ceil(self._scale * scene.height / 2), greatest_height)
        self._renderer = RendererAgg(_WIDTH, height, _DPI)
        self.pixels: NDArray[np.uint8] = np.asarray(self._renderer.buffer_rgba())
        """The rows of pixels, each pixel with its red, green, blue and opacity."""
        self.pixels.fill(255)
        # Agg counts pixels upwards.
        top_left = complex((_WIDTH - self._scale * scene.width) / 2, height)
        self.initial_state = GraphicsState(top_left, self._scale, -1j * self._scale)
        """The state for shapes that are in no group."""
        self.missing_letters: set[str] = set()
        """The characters that no font could show."""

    def draw(self, shapes: Iterable[Shape], state: GraphicsState) -> None:
        """Draws shapes that stand still."""
        for shape in shapes:
            match shape:
                case Lines(strokes, style):
                    self.draw_lines(strokes, style, state)
                case Spline(curve, style):
                    self._draw_path(_curve_path(curve), style, state)
                case Circle(centre, radius, style):
                    self._draw_path(_circle_path(centre, radius), style, state)
                case Dots(points, radius, colour):
                    # A dot is a very short line with round ends.
                    ends = np.stack([points, points + 0.01], axis=1)
                    self.draw_lines(ends, Style(colour, width=2 * radius), state, round_ends=True)
                case Text():
                    self._draw_text(shape, state)
                case Group():
                    inner = state.inside(shape, 0)
                    if inner:
                        self.draw(shape.children, inner)

    def draw_lines(
        self,
        strokes: Sequence[Sequence[complex] | Points] | Points,
        style: Style,
        state: GraphicsState,
        round_ends: bool = False,
    ) -> None:
        """Draws a line through the points of each stroke, and closes it if the style fills it."""
        lengths: NDArray[np.int_]
        if isinstance(strokes, np.ndarray):
            points = strokes.ravel()
            lengths = np.full(len(strokes), strokes.shape[1])
        else:
            strokes = [stroke for stroke in strokes if len(stroke)]
            if style.fill:
                strokes = [[*stroke, stroke[0]] for stroke in strokes]
            points = np.concatenate([[], *strokes])
            lengths = np.array([len(stroke) for stroke in strokes])
        if len(points) < 2:
            return
        ends = np.cumsum(lengths)
        codes = np.full(len(points), Path.LINETO)
        if style.fill:
            codes[ends - 1] = Path.CLOSEPOLY
        codes[ends - lengths] = Path.MOVETO
        path = Path(_xy_pairs(points), codes)
        path.should_simplify = False
        direction = complex(points[1] - points[0])
        self._draw_path(path, style, state, direction, round_ends)

    def _draw_text(self, text: Text, state: GraphicsState) -> None:
        label = in_language(text.label, self._language)
        self.missing_letters |= missing_letters(label)
        path = label_outline(label, text.anchor)
        state = replace(state, origin=state.to_pixel(text.at))
        if text.halo:
            self._draw_path(path, Style("paper", width=3), state)
        self._draw_path(path, Style(fill=text.colour), state)

    def _draw_path(
        self,
        path: Path,
        style: Style,
        state: GraphicsState,
        direction: complex = 0,
        round_ends: bool = False,
    ) -> None:
        """Fills and strokes a path. ``direction`` decides a line's width in a stretched group."""
        scale = self._scale if style.keeps_width else state.line_scale(direction)
        context = GraphicsContextBase()
        context.set_snap(False)
        context.set_clip_rectangle(state.clip)
        context.set_clip_path(state.turned_clip)
        context.set_linewidth(scale * style.width if style.stroke else 0)
        if style.stroke:
            context.set_foreground((*_cached_channels(style.stroke), state.opacity), isRGBA=True)
            context.set_capstyle("round" if round_ends else "butt")
            if style.dash:
                offset = state.dash_offset % sum(style.dash)
                context.set_dashes(scale * offset, [scale * length for length in style.dash])
        fill = (*_cached_channels(style.fill), state.opacity) if style.fill else None
        if style.dash and state.dash_offset and not fill:
            # Agg cuts a line that has no fill at the bitmap's edge, and so shifts its dashes.
            fill = _INVISIBLE
        self._renderer.draw_path(context, path, state.transform(), fill)


def _value_at_phase(value: Value, phase: float) -> float:
    """Returns a constant, or a track's value at that phase. A long track takes no longer."""
    if not isinstance(value, Track):
        return value
    if value.phases is not None:
        return value.at(phase)
    position = phase * (len(value.values) - 1)
    before = value.values[math.floor(position)]
    after = value.values[math.ceil(position)]
    return float(before + position % 1 * (after - before))


def _curve_path(curve: Curve) -> Path:
    """Returns the path of a curve, whose cubics each give three points relative to their start."""
    steps = curve.cubics[:, 2]
    starts = curve.start + np.cumsum(steps) - steps
    points = np.append(curve.start, starts[:, None] + curve.cubics)
    codes = [Path.MOVETO] + [Path.CURVE4] * (len(points) - 1)
    return Path(_xy_pairs(points), codes)


@lru_cache(maxsize=256)
def _circle_path(centre: complex, radius: float) -> Path:
    return Path.circle((centre.real, centre.imag), radius)


def _xy_pairs(points: Points) -> Array:
    return np.stack([points.real, points.imag], axis=1)
