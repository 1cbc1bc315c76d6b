"""Draws shapes into pixels, with Matplotlib's Agg renderer."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray

from sphinx_pendulum._render.palette import channels
from sphinx_pendulum._render.raster.text import outline, unshown
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.shapes import (
    MOTIONS,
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

WIDTH = 1280
"""In pixels."""

_colour = cache(channels)


@dataclass(frozen=True)
class Pen:
    """What the groups around a shape do to it. A point (x, y) goes to this many pixels:

    ``origin + x * across + y * down``
    """

    origin: complex
    across: complex
    down: complex
    opacity: float = 1
    dash: float = 0
    clip: Bbox | None = None

    def place(self, point: complex) -> complex:
        return self.origin + point.real * self.across + point.imag * self.down

    def inside(self, group: Group, phase: float) -> Pen | None:
        """None if the group does not show."""
        x, y, angle, scale_x, scale_y, opacity, dash = (
            _value(getattr(group, name), phase) for name in MOTIONS
        )
        if opacity <= 0.01 or abs(scale_x * scale_y) < 1e-12:
            return None
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        pen = Pen(
            self.place(complex(x, y)),
            scale_x * (cos * self.across + sin * self.down),
            scale_y * (cos * self.down - sin * self.across),
            self.opacity * min(opacity, 1),
            dash or self.dash,
            self.clip,
        )
        if not group.clip:
            return pen
        corners = np.array([pen.origin, pen.place(group.clip)])
        box = Bbox(np.sort(_pairs(corners), axis=0))
        return replace(pen, clip=(self.clip and Bbox.intersection(box, self.clip)) or box)

    def stretch(self, direction: complex = 0) -> float:
        """How much wider a line of that direction becomes; with none, on average."""
        area = abs((self.across.conjugate() * self.down).imag)
        if not direction:
            return math.sqrt(area)
        along = direction / abs(direction)
        return area / abs(along.real * self.across + along.imag * self.down)


class Canvas:
    """White paper, ``WIDTH`` wide. A scene higher than ``highest`` shrinks to fit."""

    def __init__(self, scene: Scene, language: str, highest: int) -> None:
        self.scale = min(WIDTH / scene.width, highest / scene.height)
        # H.264 keeps one colour for each square of four pixels.
        height = min(2 * math.ceil(self.scale * scene.height / 2), highest)
        self._agg = RendererAgg(WIDTH, height, 72)
        self.pixels: NDArray[np.uint8] = np.asarray(self._agg.buffer_rgba())
        """Rows of red, green, blue and opacity."""
        self.pixels.fill(255)
        # Agg counts pixels upwards.
        corner = complex((WIDTH - self.scale * scene.width) / 2, height)
        self.pen = Pen(corner, self.scale, -1j * self.scale)
        self.language = language
        self.missing: set[str] = set()
        """The characters that no font could show."""

    def draw(self, shapes: Iterable[Shape], pen: Pen) -> None:
        """For shapes that stand still."""
        for shape in shapes:
            match shape:
                case Lines(strokes, style):
                    self.lines(strokes, style, pen)
                case Spline(curve, style):
                    starts = curve.start + np.cumsum(curve.cubics[:, 2]) - curve.cubics[:, 2]
                    points = np.append(curve.start, starts[:, None] + curve.cubics)
                    codes = [Path.MOVETO, *[Path.CURVE4] * (len(points) - 1)]
                    self._paint(Path(_pairs(points), codes), style, pen)
                case Circle(centre, radius, style):
                    self._paint(_circle(centre, radius), style, pen)
                case Dots(points, radius, colour):
                    ends = np.stack([points, points + 0.01], axis=1)
                    self.lines(ends, Style(colour, width=2 * radius), pen, round_ends=True)
                case Text():
                    self._text(shape, pen)
                case Group():
                    if inner := pen.inside(shape, 0):
                        self.draw(shape.children, inner)

    def lines(
        self,
        strokes: Sequence[Sequence[complex] | Points] | Points,
        style: Style,
        pen: Pen,
        round_ends: bool = False,
    ) -> None:
        lengths: NDArray[np.int_]
        if isinstance(strokes, np.ndarray):
            points, lengths = strokes.ravel(), np.full(len(strokes), strokes.shape[1])
        else:
            kept = [[*one, one[0]] if style.fill else one for one in strokes if len(one)]
            points, lengths = np.concatenate([[], *kept]), np.array([*map(len, kept)])
        if len(points) < 2:
            return
        codes, ends = np.full(len(points), Path.LINETO), np.cumsum(lengths)
        if style.fill:
            codes[ends - 1] = Path.CLOSEPOLY
        codes[ends - lengths] = Path.MOVETO
        path = Path(_pairs(points), codes)
        path.should_simplify = False
        self._paint(path, style, pen, complex(points[1] - points[0]), round_ends)

    def _text(self, text: Text, pen: Pen) -> None:
        label = in_language(text.label, self.language)
        self.missing |= unshown(label)
        path, pen = outline(label, text.anchor), replace(pen, origin=pen.place(text.at))
        if text.halo:
            self._paint(path, Style("paper", width=3), pen)
        self._paint(path, Style(fill=text.colour), pen)

    def _paint(
        self, path: Path, style: Style, pen: Pen, direction: complex = 0, round_ends: bool = False
    ) -> None:
        stretch = self.scale if style.keeps_width else pen.stretch(direction)
        context = GraphicsContextBase()
        context.set_snap(False)
        context.set_clip_rectangle(pen.clip)
        context.set_linewidth(stretch * style.width if style.stroke else 0)
        if style.stroke:
            context.set_foreground((*_colour(style.stroke), pen.opacity), isRGBA=True)
            context.set_capstyle("round" if round_ends else "butt")
            if style.dash:
                start = pen.dash % sum(style.dash)
                context.set_dashes(stretch * start, [stretch * one for one in style.dash])
        columns = (pen.across, pen.down, pen.origin)
        matrix = np.array([[c.real for c in columns], [c.imag for c in columns], [0, 0, 1]], float)
        fill = (*_colour(style.fill), pen.opacity) if style.fill else None
        self._agg.draw_path(context, path, Affine2D(matrix), fill)


def _value(value: Value, phase: float) -> float:
    """As ``value_at``, but no slower for a long track."""
    if not isinstance(value, Track):
        return value
    if value.phases is not None:
        return value.at(phase)
    place = phase * (len(value.values) - 1)
    before, after = value.values[math.floor(place)], value.values[math.ceil(place)]
    return float(before + place % 1 * (after - before))


@lru_cache(maxsize=256)
def _circle(centre: complex, radius: float) -> Path:
    return Path.circle((centre.real, centre.imag), radius)


def _pairs(points: Points) -> NDArray[np.float64]:
    return np.stack([points.real, points.imag], axis=1)
