"""Lets LaTeX set the labels whose script the shipped font lacks, over the picture."""

from __future__ import annotations

import cmath
import math

from docutils import nodes
from sphinx.util.texescape import escape

from sphinx_pendulum._render.pdf.file import POINTS_PER_UNIT
from sphinx_pendulum._render.pdf.labels import PlacedLabel
from sphinx_pendulum._render.pdf.text import widest
from sphinx_pendulum._scene.shapes import FONT_SIZE
from sphinx_pendulum._sphinx.latex_symbols import inline


def label_code(label: PlacedLabel, height: float, engine: str) -> str:
    """``height`` is the picture's, since TeX measures from the bottom."""
    scale = POINTS_PER_UNIT * abs(label.direction)
    arguments = (
        f"{POINTS_PER_UNIT * label.at.real:.2f}bp",
        f"{POINTS_PER_UNIT * (height - label.at.imag):.2f}bp",
        f"{-math.degrees(cmath.phase(label.direction)):.1f}",
        {"start": "l", "middle": "c", "end": "r"}[label.anchor],
        f"{scale * FONT_SIZE:.2f}bp",
        f"{scale * widest(label.text):.2f}bp",
        ",".join(f"{channel:.3f}" for channel in label.colour),
        "".join(_code(node, engine) for node in inline(" ".join(label.text.split()), latex=True)),
    )
    return r"\pendulumlabel" + "".join(f"{{{one}}}" for one in arguments) + "%\n"


def _code(node: nodes.Node, engine: str) -> str:
    if isinstance(node, nodes.Text):
        return escape(node.astext(), engine)
    return rf"\({node.astext()}\)" if isinstance(node, nodes.math) else node.astext()
