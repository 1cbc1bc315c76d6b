"""Gives the stylesheet to those pages that have a figure."""

from __future__ import annotations

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.files import write_output
from sphinx_pendulum._sphinx.nodes import Markup

_STYLESHEET = "sphinx-pendulum.css"


def is_ebook(builder: Builder) -> bool:
    return hasattr(builder, "build_epub")


def shows_animation(builder: Builder) -> bool:
    """E-books are HTML too, but inline SVG is not valid in them."""
    takes_svg = "image/svg+xml" in builder.supported_image_types
    return builder.format == "html" and takes_svg and not is_ebook(builder)


def write_stylesheet(app: Sphinx, env: BuildEnvironment) -> None:
    if shows_animation(app.builder) and figure_index(env):
        write_output(app.outdir, f"_static/{_STYLESHEET}", stylesheet().encode())


def link_stylesheet(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.Node | None
) -> None:
    if doctree is not None and doctree.next_node(Markup) is not None:
        app.add_css_file(_STYLESHEET)
