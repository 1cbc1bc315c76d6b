"""Gives the stylesheet to those pages that have a figure."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder

from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._render.stylesheet import stylesheet
from sphinx_pendulum._sphinx.nodes import Markup

_STYLESHEET = "sphinx-pendulum.css"


def shows_animation(builder: Builder) -> bool:
    """E-books are HTML too, but inline SVG is not valid in them."""
    is_book = builder.name.startswith("epub") or hasattr(builder, "build_epub")
    return (
        builder.format == "html"
        and "image/svg+xml" in builder.supported_image_types
        and not is_book
    )


def write_stylesheet(app: Sphinx) -> None:
    if shows_animation(app.builder):
        folder = Path(app.builder.outdir, "_static")
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / _STYLESHEET, stylesheet().encode())


def link_stylesheet(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.Node | None
) -> None:
    if doctree is not None and doctree.next_node(Markup) is not None:
        app.add_css_file(_STYLESHEET)
