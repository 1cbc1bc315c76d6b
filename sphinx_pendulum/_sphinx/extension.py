"""Registers the settings, directives, role, nodes and event handlers with Sphinx."""

from __future__ import annotations

from sphinx.application import Sphinx
from sphinx.config import ENUM
from sphinx.util.typing import ExtensionMetadata

from sphinx_pendulum._pipeline.cache import fingerprint
from sphinx_pendulum._sphinx.config import refresh_site
from sphinx_pendulum._sphinx.directive import SphinxFigureDirective
from sphinx_pendulum._sphinx.figure_index import forget_page, merge_pages, prune_cache
from sphinx_pendulum._sphinx.file_names import name_files
from sphinx_pendulum._sphinx.latex.still import Still, add_latex_package, visit_still
from sphinx_pendulum._sphinx.nodes import Markup, visit_markup
from sphinx_pendulum._sphinx.output_files import remove_orphans
from sphinx_pendulum._sphinx.role import NumberRole
from sphinx_pendulum._sphinx.stale_pages import find_stale_pages, record_written_pages
from sphinx_pendulum._sphinx.stylesheet_file import link_stylesheet, write_stylesheet
from sphinx_pendulum._sphinx.transform import ResolvePlaceholders
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._version import __version__


def setup(app: Sphinx) -> ExtensionMetadata:
    """Adds the extension to a Sphinx application, and returns its metadata."""
    app.require_sphinx("7.4")
    app.add_config_value("pendulum_defaults", {}, "env", types=[dict])
    app.add_config_value("pendulum_presets", {}, "env", types=[dict])
    app.add_config_value("pendulum_strict", False, "env", types=[bool])
    app.add_config_value("pendulum_html_builder", "html", "", types=ENUM("html", "dirhtml"))

    for name in SYSTEMS:
        app.add_directive(name, type("Directive", (SphinxFigureDirective,), {"system": name}))
    app.add_role("pendulum", NumberRole())
    app.add_node(Markup, html=(visit_markup, None))
    app.add_node(Still, latex=(visit_still, None))
    app.add_post_transform(ResolvePlaceholders)

    app.connect("env-get-outdated", refresh_site)
    app.connect("env-purge-doc", forget_page)
    app.connect("env-merge-info", merge_pages)
    app.connect("env-updated", name_files)  # The next two need the names.
    app.connect("env-updated", find_stale_pages)
    app.connect("env-updated", remove_orphans)
    app.connect("env-updated", write_stylesheet)
    app.connect("env-updated", add_latex_package)
    app.connect("html-page-context", link_stylesheet)
    app.connect("build-finished", prune_cache)
    app.connect("build-finished", record_written_pages)
    return {
        "version": __version__,
        # Sphinx reads everything again when this changes; "version" alone rebuilds nothing.
        "env_version": int(fingerprint()[:12], 16),
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
