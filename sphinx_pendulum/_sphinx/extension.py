"""Registers everything with Sphinx."""

from __future__ import annotations

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from sphinx_pendulum._sphinx import assets, config
from sphinx_pendulum._sphinx.directive import SphinxFigureDirective
from sphinx_pendulum._sphinx.nodes import Markup, visit_markup
from sphinx_pendulum._sphinx.transform import ResolvePlaceholders
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._version import __version__


def setup(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx("7.4")
    app.add_config_value("pendulum_defaults", {}, "env", types=[dict])
    app.add_config_value("pendulum_presets", {}, "env", types=[dict])
    for name in SYSTEMS:
        app.add_directive(name, type("Directive", (SphinxFigureDirective,), {"system": name}))
    app.add_node(Markup, html=(visit_markup, None))
    app.add_post_transform(ResolvePlaceholders)
    app.connect("config-inited", config.report_problems)
    app.connect("builder-inited", assets.write_stylesheet)
    app.connect("html-page-context", assets.link_stylesheet)
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
