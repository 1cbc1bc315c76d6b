"""Gives the stylesheet to those pages that have a figure."""

from __future__ import annotations

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._render.html.slides import slide_stylesheet
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._sphinx.builders import shows_animation
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.files import write_output
from sphinx_pendulum._sphinx.nodes import Markup

_STYLESHEET = "sphinx-pendulum.css"


def write_stylesheet(app: Sphinx, env: BuildEnvironment) -> None:
    if shows_animation(app.builder) and (figure_index(env) or _is_on_every_page(app)):
        text = slide_stylesheet() if _makes_slides(app.builder) else stylesheet()
        write_output(app.outdir, f"_static/{_STYLESHEET}", text.encode())


def link_stylesheet(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.Node | None
) -> None:
    has_figure = doctree is not None and doctree.next_node(Markup) is not None
    if not has_figure and not (_is_on_every_page(app) and shows_animation(app.builder)):
        return
    if _makes_slides(app.builder):
        # That builder has copied its list of stylesheets by now.
        context["css_files"].append(f"_static/{_STYLESHEET}")
    else:
        app.add_css_file(_STYLESHEET)


def _is_on_every_page(app: Sphinx) -> bool:
    """As extensions ask that show one page's content on another, such as in a tooltip."""
    return app.registry.html_assets_policy == "always"


def _makes_slides(builder: Builder) -> bool:
    return hasattr(builder, "revealjs_context")
