"""Reads numbers off a plot as a reader would: from where its lines stand against its ticks."""

import re
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene import shapes
from sphinx_pendulum._tex.plain import plain_text
from sphinx_pendulum._units.parser import known_unit

_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@dataclass
class Line:
    x: np.ndarray
    y: np.ndarray
    times: np.ndarray | None = None
    """For a line that grows with the motion."""


@dataclass
class Chart:
    """On a logarithmic axis the values are powers of ten."""

    growing: list[Line]
    fixed: list[Line]
    dots: list[Line]
    texts: list[str]
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    behind: list[Line]
    """The lines and dots of its backdrop."""

    @property
    def y_unit(self):
        """The size in SI of the unit in the title of the y axis, or 1 if that has none."""
        units = (re.search(r" \((\S+)\)", text) for text in self.texts if "Time" not in text)
        return next((known_unit(unit[1]).factor for unit in units if unit), 1)


def charts(figure, language="en"):
    """Each pair of axes in a figure, in order."""
    found = []
    for panel in (panel for panel in figure.whole.panels if panel.is_plot):
        grids = [n for n, shape in enumerate(panel.shapes) if _is(shape, "grid")]
        behind = [one for one in panel.shapes[: grids[0]] if getattr(one, "clip", 0)]
        tiers = [panel.shapes[a:b] for a, b in zip(grids, [*grids[1:], None], strict=True)]
        across = _scale(tiers[-1], "middle", lambda at: at.real)
        found += [_chart(tier, across, language, behind) for tier in tiers]
    return found


def _is(shape, colour):
    return isinstance(shape, shapes.Lines) and shape.style.stroke == colour


def _tick_value(label):
    text = label.replace("−", "-")
    if text != (plain := text.translate(_SUPERSCRIPTS)):
        return float(plain.removeprefix("10"))
    return float(text)


def _scale(tier, anchor, coordinate):
    ticks = []
    for text in tier:
        if (
            isinstance(text, shapes.Text)
            and text.anchor == anchor
            and isinstance(text.label, str)
            and not text.halo
        ):
            # A label's baseline lies 5 below the middle of its digits.
            try:
                ticks.append((coordinate(text.at - 5j), _tick_value(text.label)))
            except ValueError:
                continue
    return np.poly1d(np.polyfit(*np.transpose(ticks), 1))


def _chart(tier, across, language, behind):
    up = _scale(tier, "end", lambda at: at.imag)
    top_left, _, bottom_right = tier[1].strokes[0]

    def line(points, times=None):
        return Line(across(np.real(points)), up(np.imag(points)), times)

    last_text = max(
        n for n, one in enumerate(tier) if isinstance(one, shapes.Text) and not one.halo
    )
    data, corners = tier[last_text + 1 :], line([top_left, bottom_right])
    if data and getattr(data[0], "clip", 0):
        # The option range cuts the lines off.
        data = data[0].children[0].children
    return Chart(
        [line(one.points, one.times) for one in data if isinstance(one, shapes.Trace)],
        [line(s) for one in data if isinstance(one, shapes.Lines) for s in one.strokes],
        [line(one.points) for one in data if isinstance(one, shapes.Dots)],
        [
            plain_text(shapes.in_language(one.label, language))
            for one in tier
            if isinstance(one, shapes.Text)
        ],
        tuple(corners.x),
        tuple(corners.y[::-1]),
        [
            line(one.points if isinstance(one, shapes.Dots) else one.strokes[0])
            for group in behind
            for one in group.children[0].children
            if not isinstance(one, shapes.Group)
        ],
    )
