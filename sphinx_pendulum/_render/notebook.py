"""What a figure gives a notebook."""

from __future__ import annotations

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.html.page import fragment


def notebook_cell(figure: FigureContent) -> str:
    return fragment(figure)
