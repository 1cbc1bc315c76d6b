"""Gives the stylesheet to those pages that have a figure."""

from __future__ import annotations

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._sphinx.builders import shows_animation
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.files import write_output
from sphinx_pendulum._sphinx.nodes import Markup

_STYLESHEET = "sphinx-pendulum.css"


def write_stylesheet(app: Sphinx, env: BuildEnvironment) -> None:
    if shows_animation(app.builder) and figure_index(env):
        write_output(app.outdir, f"_static/{_STYLESHEET}", stylesheet().encode())


def link_stylesheet(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.Node | None
) -> None:
    if doctree is not None and doctree.next_node(Markup) is not None:
        app.add_css_file(_STYLESHEET)
