"""A still scene as a vector PDF."""

from __future__ import annotations

import cmath
import io
import math
import unicodedata
from collections.abc import Iterable

import pydyf

from sphinx_pendulum._render.markup import compact, compact_list
from sphinx_pendulum._render.palette import channels
from sphinx_pendulum._render.pdf.text import Typesetter, spelling, widest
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
from sphinx_pendulum._scene.tracks import value_at

POINTS_PER_UNIT = 0.6
"""Two panels fill the width of a page, and their text is about 9 pt."""

_QUARTER_CIRCLE = 4 * (math.sqrt(2) - 1) / 3


def pdf_file(scene: Scene, language: str, title: str) -> tuple[bytes, set[str]]:
    """The file, and the characters that it could not show."""
    width, height = POINTS_PER_UNIT * scene.width, POINTS_PER_UNIT * scene.height
    pen = _Pen(language)
    pen.put("cm", POINTS_PER_UNIT, 0, 0, -POINTS_PER_UNIT, 0, height)
    pen.put("j", 1)
    pen.draw(scene.shapes, 1)
    document = pydyf.PDF()
    content = pydyf.Stream(pen.operators, compress=True)
    document.add_object(content)
    opacities = {
        f"A{p}": pydyf.Dictionary({"CA": p / 100, "ca": p / 100}) for p in sorted(pen.percents)
    }
    resources = {
        "Font": pen.typesetter.embed(document),
        "ExtGState": pydyf.Dictionary(opacities),
    }
    page = {
        "Type": "/Page",
        "Parent": document.pages.reference,
        "MediaBox": pydyf.Array([0, 0, width, height]),
        "Contents": content.reference,
        "Resources": pydyf.Dictionary(resources),
    }
    document.add_page(pydyf.Dictionary(page))
    document.info["Title"] = f"<feff{title.encode('utf-16-be', 'replace').hex()}>"
    output = io.BytesIO()
    document.write(output, version=b"1.4")
    return output.getvalue(), pen.missing


def matrix_of(group: Group) -> tuple[complex, complex, complex]:
    """Where a still group puts a unit across, a unit down and its origin."""
    turn = cmath.rect(1, math.radians(value_at(group.angle, 0)))
    across, down = turn * value_at(group.scale_x, 0), 1j * turn * value_at(group.scale_y, 0)
    return across, down, complex(value_at(group.x, 0), value_at(group.y, 0))


class _Pen:
    def __init__(self, language: str) -> None:
        self.language = language
        self.operators: list[str] = []
        self.dash_start = 0.0
        self.percents: set[int] = set()
        self.missing: set[str] = set()
        self.typesetter = Typesetter()

    def put(self, operator: str, *operands: float, decimals: int = 4) -> None:
        self.operators.append(" ".join([*(compact(one, decimals) for one in operands), operator]))

    def draw(self, shapes: Iterable[Shape], opacity: float) -> None:
        for shape in shapes:
            self.put("q")
            match shape:
                case Lines(strokes, style):
                    self._style(style)
                    for stroke in strokes:
                        for index, point in enumerate(stroke):
                            self._through("l" if index else "m", point)
                    self._paint(style)
                case Spline(curve, style):
                    self._style(style)
                    self._through("m", at := curve.start)
                    for cubic, straight in zip(curve.cubics.tolist(), curve.straight, strict=True):
                        points = [at + point for point in cubic[2 * straight :]]
                        self._through("l" if straight else "c", *points)
                        at += cubic[2]
                    self._paint(style)
                case Circle(centre, radius, style):
                    self._style(style)
                    self._through("m", centre + radius)
                    for quarter in range(4):
                        arc = (1 + _QUARTER_CIRCLE * 1j, _QUARTER_CIRCLE + 1j, 1j)
                        self._through(
                            "c", *(centre + radius * 1j**quarter * point for point in arc)
                        )
                    self._paint(style)
                case Dots(points, radius, colour):
                    self._style(Style(colour, width=2 * radius))
                    self.put("J", 1)
                    for point in points:
                        self._through("m", point)
                        self._through("l", point + 0.01)
                    self.put("S")
                case Text():
                    self._text(shape)
                case Group():
                    self._group(shape, opacity)
            self.put("Q")

    def _through(self, operator: str, *points: complex) -> None:
        parts = (part for point in points for part in (point.real, point.imag))
        # A matrix scales its own rounding.
        self.put(operator, *parts, decimals=4 if operator == "cm" else 2)

    def _style(self, style: Style) -> None:
        if style.stroke:
            self.put("RG", *channels(style.stroke))
            self.put("w", style.width)
            start = self.dash_start % sum(style.dash) if style.dash else 0
            self.operators.append(f"[{compact_list(style.dash, 2, ' ')}] {start:.2f} d")
        if style.fill:
            self.put("rg", *channels(style.fill))

    def _paint(self, style: Style) -> None:
        self.put("b" if style.fill and style.stroke else "f" if style.fill else "S")

    def _group(self, group: Group, opacity: float) -> None:
        self._through("cm", *matrix_of(group))
        if group.opacity != 1:
            opacity *= value_at(group.opacity, 0)
            self.percents.add(round(100 * opacity))
            self.operators.append(f"/A{round(100 * opacity)} gs")
        if group.clip:
            self.put("re W n", 0, 0, group.clip.real, group.clip.imag)
        outer = self.dash_start
        self.dash_start = value_at(group.dash, 0) or outer
        self.draw(group.children, opacity)
        self.dash_start = outer

    def _text(self, text: Text) -> None:
        characters = unicodedata.normalize("NFC", in_language(text.label, self.language))
        self.missing |= {character for character in characters if not spelling(character)}
        line = self.typesetter.line(characters)
        width = min(line.width, widest(characters))
        start = text.at - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        self.put("rg", *channels(text.colour))
        self.put("BT")
        self._through("Tm", width / line.width if width else 1, -1j, start)
        self.operators.append(line.operators)
        self.put("ET")
