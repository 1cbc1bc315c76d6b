"""Registers everything with Sphinx."""

from __future__ import annotations

from sphinx.application import Sphinx
from sphinx.config import ENUM
from sphinx.util.typing import ExtensionMetadata

from sphinx_pendulum._sphinx import assets, config, figure_index, files, latex
from sphinx_pendulum._sphinx.cache import fingerprint
from sphinx_pendulum._sphinx.directive import SphinxFigureDirective
from sphinx_pendulum._sphinx.nodes import Markup, visit_markup
from sphinx_pendulum._sphinx.role import NumberRole
from sphinx_pendulum._sphinx.transform import ResolvePlaceholders
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._version import __version__


def setup(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx("7.4")
    app.add_config_value("pendulum_defaults", {}, "env", types=[dict])
    app.add_config_value("pendulum_presets", {}, "env", types=[dict])
    app.add_config_value("pendulum_html_builder", "html", "", types=ENUM("html", "dirhtml"))
    for name in SYSTEMS:
        app.add_directive(name, type("Directive", (SphinxFigureDirective,), {"system": name}))
    app.add_role("pendulum", NumberRole())
    app.add_node(Markup, html=(visit_markup, None))
    app.add_node(latex.Still, latex=(latex.visit_still, None))
    app.add_post_transform(ResolvePlaceholders)
    app.connect("env-get-outdated", config.refresh_site)
    app.connect("env-purge-doc", figure_index.purge)
    app.connect("env-merge-info", figure_index.merge)
    app.connect("env-updated", files.name_files)  # The next two need the names.
    app.connect("env-updated", figure_index.stale_pages)
    app.connect("env-updated", files.remove_orphans)
    app.connect("env-updated", assets.write_stylesheet)
    app.connect("env-updated", latex.add_package)
    app.connect("html-page-context", assets.link_stylesheet)
    app.connect("build-finished", figure_index.finish)
    return {
        "version": __version__,
        # Sphinx reads everything again when this changes; "version" alone rebuilds nothing.
        "env_version": int(fingerprint()[:12], 16),
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
