"""A drawing with too many parts for a track each, as whole pictures shown in turn."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.layers import Layer, marks_in
from sphinx_pendulum._drawing.marks import Anchor, Bob, Link
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.shapes import Dots, Flipbook, Group, Lines, Shape, Style

MOST_TRACKED = 100
"""Points and links."""
_MOST_NUMBERS = 2_400_000
_BEST_RATE, _LEAST_RATE = 30, 12
_FINE = 2
"""Points are whole numbers on a grid that many times finer than the picture's."""
_LINKS = {"rod": ("rod", 2.5), "spring": ("bob1", 1.1), "string": ("friction", 0.9)}


def is_flipbook(layer: Layer) -> bool:
    parts = sum(isinstance(mark, Bob | Anchor | Link) for mark in layer.drawing.marks)
    return layer.drawing.has_mesh or parts > MOST_TRACKED


def count_frames(layer: Layer, seconds: float) -> int:
    """For that long on the screen. Raises ``SetupError`` if the figure would be too large."""
    affordable = _MOST_NUMBERS // _numbers_per_frame(layer)
    if affordable < _LEAST_RATE * seconds:
        raise SetupError(
            f"duration: {seconds:g} s on the screen would make too large a figure. Allowed for"
            f" these parts: {affordable / _LEAST_RATE:.3g} s. Use a shorter duration, a higher"
            " speed or fewer parts."
        )
    return min(math.ceil(_BEST_RATE * seconds) + 1, affordable)


def flipbook(canvas: Canvas, speed: float) -> Flipbook:
    layer, times, framing = canvas.layer, canvas.times, canvas.framing
    points = [mark for mark in layer.drawing.marks if isinstance(mark, Bob | Anchor)]
    links, index = [*marks_in([layer], Link)], {id(point): n for n, point in enumerate(points)}
    ends = np.array([(index[id(one.start)], index[id(one.end)]) for one in links], int).reshape(
        -1, 2
    )
    kinds, lengths, snaps = (
        np.array([getattr(one, name) for one in links]) for name in ("kind", "length", "snaps_at")
    )
    paths = np.array([_in_space(point.at, len(times)) for point in points])
    dots: dict[tuple[float, str], list[int]] = {}
    for n, point in enumerate(points):
        if isinstance(point, Bob) and _is_dotted(point):
            dots.setdefault(
                (round(2 * framing.radius(point)) / 2, canvas.colour("bob2")), []
            ).append(n)
        elif isinstance(point, Anchor) and not point.is_minor:
            dots.setdefault((3.5, "rod"), []).append(n)

    def picture(time: float) -> list[Shape]:
        place = float(np.interp(time, times, np.arange(len(times))))
        before, after = paths[:, :, math.floor(place)], paths[:, :, math.ceil(place)]
        now = (before + place % 1 * (after - before)).T
        places = np.round(_FINE * framing.frame(framing.camera.project(now)))
        apart = np.linalg.norm(now[:, ends[:, 0]] - now[:, ends[:, 1]], axis=0)
        slack, shapes = (kinds == "string") & (apart < 0.97 * lengths), list[Shape]()
        for kind, (colour, width) in _LINKS.items():
            for limp in (False, True):
                if len(chosen := ends[(snaps > time) & (kinds == kind) & (slack == limp)]):
                    style = Style(canvas.colour(colour), width=_FINE * width, dash=(4, 4) * limp)
                    shapes.append(Lines([places[one] for one in _threads(*chosen.T)], style))
        shapes += [Dots(places[some], _FINE * r, colour) for (r, colour), some in dots.items()]
        return [Group(shapes, scale_x=1 / _FINE, scale_y=1 / _FINE)]

    frames = count_frames(layer, float(times[-1]) / speed)
    return Flipbook(frames, picture, _numbers_per_frame(layer))


def _in_space(at: NDArray[np.generic], samples: int) -> NDArray[np.generic]:
    rows = (
        at if np.ndim(at) == 2 else np.reshape([np.real(at), np.imag(at), 0 * np.real(at)], (3, -1))
    )
    return np.broadcast_to(rows, (3, samples))


def _threads(a: NDArray[np.intp], b: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """Links that follow on from each other, as lists of points."""
    breaks = np.flatnonzero(a[1:] != b[:-1]) + 1
    return np.split(
        np.insert(b, [0, *breaks], a[[0, *breaks]]), breaks + np.arange(1, len(breaks) + 1)
    )


def _is_dotted(bob: Bob) -> bool:
    """The beads of chains and meshes are only corners of their lines, unless they are balls."""
    return not bob.is_minor or bob.radius > 0


def _numbers_per_frame(layer: Layer) -> int:
    dotted = sum(map(_is_dotted, marks_in([layer], Bob)))
    return 2 * (len([*marks_in([layer], Link)]) + dotted) + 50
