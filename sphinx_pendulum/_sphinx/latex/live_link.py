"""Links a figure on paper to the moving one on the author's website."""

from __future__ import annotations

from urllib.parse import quote

from docutils import nodes
from sphinx.config import Config

from sphinx_pendulum._sphinx.nodes import Placeholder


def link_to_live_figure(placeholder: Placeholder, config: Config, lead: str) -> list[nodes.Element]:
    """Returns a paragraph with ``lead`` and the figure's URL, or nothing if the site has none."""
    if not config.html_baseurl:
        return []
    url = f"{config.html_baseurl.rstrip('/')}/{_page_path(placeholder['docname'], config)}"
    figure_ids = placeholder.parent["ids"]
    if figure_ids:
        url += f"#{figure_ids[-1]}"
    link = nodes.reference("", url, refuri=url)
    return [nodes.paragraph("", "", nodes.strong("", lead), nodes.Text(" "), link)]


def _page_path(docname: str, config: Config) -> str:
    """Returns a page's path on the site. Another builder makes that, so it cannot be asked."""
    if config.pendulum_html_builder == "dirhtml":
        folder = f"/{docname}".removesuffix("/index") + "/"
        return quote(folder.removeprefix("/"))
    for suffix in (config.html_link_suffix, config.html_file_suffix):
        if suffix is not None:
            return f"{quote(docname)}{suffix}"
    return f"{quote(docname)}.html"
