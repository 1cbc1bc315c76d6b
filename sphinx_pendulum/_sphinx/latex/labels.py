"""Lets LaTeX set a picture's labels where our own font lacks their script."""

from __future__ import annotations

import cmath
import math

from sphinx_pendulum._render.pdf.file import POINTS_PER_UNIT
from sphinx_pendulum._render.pdf.labels import PlacedLabel
from sphinx_pendulum._render.pdf.text import widest
from sphinx_pendulum._scene.shapes import FONT_SIZE
from sphinx_pendulum._sphinx.latex.formulas import label_as_latex
from sphinx_pendulum._sphinx.latex.still import macro_call

_ALIGNMENTS = {"start": "l", "middle": "c", "end": "r"}
"""Maps the text anchors of SVG to LaTeX's letters for them."""


def label_code(label: PlacedLabel, picture_height: float, engine: str) -> str:
    r"""Returns the call of ``\pendulumlabel`` that sets one label over its picture."""
    # A scene's y runs down from the top, and TeX's up from the bottom.
    x = f"{POINTS_PER_UNIT * label.at.real:.2f}bp"
    y = f"{POINTS_PER_UNIT * (picture_height - label.at.imag):.2f}bp"
    angle = f"{-math.degrees(cmath.phase(label.direction)):.1f}"
    alignment = _ALIGNMENTS[label.anchor]
    scale = POINTS_PER_UNIT * abs(label.direction)
    font_size = f"{scale * FONT_SIZE:.2f}bp"
    most_width = f"{scale * widest(label.text):.2f}bp"
    colour = ",".join(f"{channel:.3f}" for channel in label.colour)
    text = label_as_latex(" ".join(label.text.split()), engine)
    call = macro_call("pendulumlabel", x, y, angle, alignment, font_size, most_width, colour, text)
    return f"{call}%\n"
