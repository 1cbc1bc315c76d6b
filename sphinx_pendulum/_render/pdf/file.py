"""Writes a still scene as a vector PDF of one page.

A point is the complex number x + iy. The short words in quotes are the operators of PDF.
"""

from __future__ import annotations

import cmath
import io
import math
import unicodedata
from collections.abc import Iterable

import pydyf

from sphinx_pendulum._render.markup import compact, compact_list
from sphinx_pendulum._render.palette import channels
from sphinx_pendulum._render.pdf.text import Typesetter, letters_beyond_fonts, widest
from sphinx_pendulum._scene.bezier import Curve
from sphinx_pendulum._scene.lettering import SHARE_BEFORE_ANCHOR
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
"""The scale of the page. Two panels fill the width of a book, and their text is about 9 pt."""

_BEZIER_HANDLE = 4 * (math.sqrt(2) - 1) / 3
_QUARTER_CIRCLE = (1 + _BEZIER_HANDLE * 1j, _BEZIER_HANDLE + 1j, 1j)
"""The control points and the end of the Bézier curve that follows the unit circle from 1 to i."""


def pdf_file(scene: Scene, language: str, title: str) -> tuple[bytes, set[str]]:
    """Returns the file, and the characters that it could not show."""
    width = POINTS_PER_UNIT * scene.width
    height = POINTS_PER_UNIT * scene.height
    writer = _PageWriter(language)
    # A scene has its origin at the top and y down, and a page has it at the bottom and y up.
    writer.write("cm", POINTS_PER_UNIT, 0, 0, -POINTS_PER_UNIT, 0, height)
    writer.write("j", 1)  # Lines have round joins.
    writer.draw(scene.shapes, opacity=1, dash_offset=0)

    document = pydyf.PDF()
    content = pydyf.Stream(writer.operators, compress=True)
    document.add_object(content)
    opacities = {
        f"A{percent}": pydyf.Dictionary({"CA": percent / 100, "ca": percent / 100})
        for percent in sorted(writer.opacity_percents)
    }
    resources = {
        "Font": writer.typesetter.embed(document),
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
    return output.getvalue(), writer.missing_letters


def matrix_of(group: Group) -> tuple[complex, complex, complex]:
    """Returns where a still group puts a unit across, a unit down and its origin."""
    rotation = cmath.rect(1, math.radians(value_at(group.angle, 0)))
    across = rotation * value_at(group.scale_x, 0)
    down = 1j * rotation * value_at(group.scale_y, 0)
    origin = complex(value_at(group.x, 0), value_at(group.y, 0))
    return across, down, origin


class _PageWriter:
    """Collects the operators that draw shapes, and what those need from the page's resources."""

    def __init__(self, language: str) -> None:
        self._language = language
        self.operators: list[str] = []
        """The lines of the page's content stream."""
        self.opacity_percents: set[int] = set()
        """The opacities in use. Each needs a resource, named ``A50`` for 50 %."""
        self.missing_letters: set[str] = set()
        """The characters that the font could not show."""
        self.typesetter = Typesetter()

    def write(self, operator: str, *operands: float, decimals: int = 4) -> None:
        """Adds an operator, which follows its operands."""
        numbers = [compact(operand, decimals) for operand in operands]
        self.operators.append(" ".join([*numbers, operator]))

    def draw(self, shapes: Iterable[Shape], opacity: float, dash_offset: float) -> None:
        """Draws still shapes, with the opacity and the dash offset of the groups around them."""
        for shape in shapes:
            self.write("q")  # Saves the graphics state.
            match shape:
                case Lines(strokes, style):
                    self._set_style(style, dash_offset)
                    for stroke in strokes:
                        for index, point in enumerate(stroke):
                            self._write_points("l" if index else "m", point)
                    self._paint_path(style)
                case Spline(curve, style):
                    self._set_style(style, dash_offset)
                    self._add_curve(curve)
                    self._paint_path(style)
                case Circle(centre, radius, style):
                    self._set_style(style, dash_offset)
                    self._add_circle(centre, radius)
                    self._paint_path(style)
                case Dots(points, radius, colour):
                    # A dot is a very short line with round ends.
                    self._set_style(Style(colour, width=2 * radius), dash_offset)
                    self.write("J", 1)
                    for point in points:
                        self._write_points("m", point)
                        self._write_points("l", point + 0.01)
                    self.write("S")
                case Text():
                    self._draw_text(shape)
                case Group():
                    self._draw_group(shape, opacity, dash_offset)
            self.write("Q")  # Restores the graphics state.

    def _write_points(self, operator: str, *points: complex, decimals: int = 2) -> None:
        """Adds an operator whose operands are the x and the y of each point."""
        coordinates = (part for point in points for part in (point.real, point.imag))
        self.write(operator, *coordinates, decimals=decimals)

    def _add_curve(self, curve: Curve) -> None:
        """Adds a curve to the path. Each cubic gives three points relative to its start."""
        start = curve.start
        self._write_points("m", start)
        for cubic, is_straight in zip(curve.cubics.tolist(), curve.straight, strict=True):
            points = [start + offset for offset in cubic]
            if is_straight:
                self._write_points("l", points[-1])
            else:
                self._write_points("c", *points)
            start = points[-1]

    def _add_circle(self, centre: complex, radius: float) -> None:
        self._write_points("m", centre + radius)
        for quarter in range(4):
            points = [centre + radius * 1j**quarter * point for point in _QUARTER_CIRCLE]
            self._write_points("c", *points)

    def _set_style(self, style: Style, dash_offset: float) -> None:
        """Sets the colour, width and dashes of the stroke, and the colour of the fill."""
        if style.stroke:
            self.write("RG", *channels(style.stroke))
            self.write("w", style.width)
            offset = dash_offset % sum(style.dash) if style.dash else 0
            self.operators.append(f"[{compact_list(style.dash, 2, ' ')}] {offset:.2f} d")
        if style.fill:
            self.write("rg", *channels(style.fill))

    def _paint_path(self, style: Style) -> None:
        """Fills the path, strokes it, or does both."""
        if style.fill and style.stroke:
            self.write("b")
        elif style.fill:
            self.write("f")
        else:
            self.write("S")

    def _draw_group(self, group: Group, opacity: float, dash_offset: float) -> None:
        # A matrix scales its own rounding, so it needs more decimals than a point.
        self._write_points("cm", *matrix_of(group), decimals=4)
        if group.opacity != 1:
            opacity *= value_at(group.opacity, 0)
            percent = round(100 * opacity)
            self.opacity_percents.add(percent)
            self.operators.append(f"/A{percent} gs")
        if group.clip:
            self.write("re W n", 0, 0, group.clip.real, group.clip.imag)
        self.draw(group.children, opacity, value_at(group.dash, 0) or dash_offset)

    def _draw_text(self, text: Text) -> None:
        """Draws a label, squeezed if it would be wider than the layout allows."""
        label = unicodedata.normalize("NFC", in_language(text.label, self._language))
        self.missing_letters |= letters_beyond_fonts(label)
        line = self.typesetter.set_line(label)
        width = min(line.width, widest(label))
        squeeze = width / line.width if width else 1
        start = text.at - width * SHARE_BEFORE_ANCHOR[text.anchor]
        self.write("rg", *channels(text.colour))
        self.write("BT")
        # The letters are flipped, to stand upright where y points down.
        self._write_points("Tm", squeeze, -1j, start)
        self.operators.append(line.operators)
        self.write("ET")
