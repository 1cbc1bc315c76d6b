"""Writes the HTML with which a figure shows itself in a notebook.

Jupyter takes ``style`` and ``svg`` elements out of a notebook that is not trusted, and shows the
rest. So a cell holds an image and a hidden player. Its styles, where they survive, swap the two.
"""

from __future__ import annotations

from base64 import b64encode
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.html.page import fragment
from sphinx_pendulum._render.markup import element, to_html
from sphinx_pendulum._render.svg.file import svg_file

_LARGEST_ANIMATION = 50_000
"""The most bytes of a moving image. It is stored beside the player, so a larger one is a still."""

_STYLES_THAT_SWAP = (
    "<style>.pendulum-trusted[hidden]{display:block!important;content-visibility:visible}"
    ".pendulum-untrusted{display:none!important}</style>"
)
# Some sanitisers keep only one of the two attributes. Some themes hide a plain `hidden` for good.
_HIDING_ATTRIBUTES = 'hidden="until-found" style="display:none"'


def notebook_cell(figure: FigureContent) -> str:
    """Returns the HTML of a cell's output, for trusted and untrusted notebooks alike."""
    player = f'<div class="pendulum-trusted" {_HIDING_ATTRIBUTES}>{fragment(figure)}</div>'
    return f"<div>{_STYLES_THAT_SWAP}{to_html(_untrusted_view(figure))}{player}</div>"


def _untrusted_view(figure: FigureContent) -> Element:
    """Returns the figure as a plain image, with a note on how to get the player."""
    svg = svg_file(grid(figure.shown(figure.whole)), figure).encode()
    if len(svg) > _LARGEST_ANIMATION:
        svg = svg_file(figure.on_paper, figure).encode()
    note = figure.say("notebook.untrusted")[figure.language]
    return element(
        "div",
        element("img", src=f"data:image/svg+xml;base64,{b64encode(svg).decode()}", alt=figure.alt),
        element("p", figure.view.caption) if figure.view.caption else None,
        element("p", element("small", note)),
        class_="pendulum-untrusted",
        lang=figure.language,
    )
