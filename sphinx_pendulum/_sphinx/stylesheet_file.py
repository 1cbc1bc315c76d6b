"""Writes the stylesheet into an HTML site, and links it from the pages that have a figure."""

from __future__ import annotations

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._render.html.slides import slide_stylesheet
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._sphinx.builders import makes_slides, shows_animation
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.nodes import Markup
from sphinx_pendulum._sphinx.output_files import write_output

_FILE_NAME = "sphinx-pendulum.css"


def write_stylesheet(app: Sphinx, env: BuildEnvironment) -> None:
    """Writes the stylesheet into ``_static``, if any page will link to it."""
    if shows_animation(app.builder) and (figure_index(env) or _is_wanted_on_every_page(app)):
        css = slide_stylesheet() if makes_slides(app.builder) else stylesheet()
        write_output(app.outdir, f"_static/{_FILE_NAME}", css.encode())


def link_stylesheet(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.Node | None
) -> None:
    """Adds the stylesheet to the page that is being written, if that page needs it."""
    has_figure = doctree is not None and doctree.next_node(Markup) is not None
    is_wanted_anyway = _is_wanted_on_every_page(app) and shows_animation(app.builder)
    if not has_figure and not is_wanted_anyway:
        return
    if makes_slides(app.builder):
        # That builder has copied its list of stylesheets by now.
        context["css_files"].append(f"_static/{_FILE_NAME}")
    else:
        app.add_css_file(_FILE_NAME)


def _is_wanted_on_every_page(app: Sphinx) -> bool:
    """Returns whether an extension shows one page's content on another, as in a tooltip."""
    return app.registry.html_assets_policy == "always"
