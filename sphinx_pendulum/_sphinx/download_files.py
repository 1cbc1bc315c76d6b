"""Writes the files that the option ``download`` asks for."""

from __future__ import annotations

from docutils import nodes
from sphinx.builders import Builder
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from sphinx_pendulum._figure import Figure
from sphinx_pendulum._render.html.downloads import downloads
from sphinx_pendulum._render.markup import to_html
from sphinx_pendulum._sphinx.figure_index import Entry
from sphinx_pendulum._sphinx.files import DOWNLOADS, write_output

_logger = logging.getLogger(__name__)


def write_downloads(builder: Builder, node: nodes.Node, entry: Entry, figure: Figure) -> str:
    """Returns the HTML that links to them."""
    page = builder.get_target_uri(builder.env.docname)
    page = builder.env.docname if page.startswith("#") else page
    base = builder.config.html_baseurl.rstrip("/")
    known, links, addresses = len(figure.warnings), {}, {}
    for suffix in entry.downloads:
        name = entry.files[f".{suffix}"]
        write_output(builder.outdir, f"{DOWNLOADS}/{name}", figure.chunks(suffix))
        links[suffix] = relative_uri(page, f"{DOWNLOADS}/{name}")
        addresses[suffix] = f"{base}/{DOWNLOADS}/{name}" if base else name
    for warning in figure.warnings[known:]:
        _logger.warning("%s", warning, location=node, type="pendulum", subtype=warning.kind)
    return to_html(downloads(figure, links, addresses))
