"""Swaps each placeholder for what the builder at hand can show."""

from __future__ import annotations

from dataclasses import replace
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.builders import Builder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from sphinx_pendulum._api.build import build
from sphinx_pendulum._api.request import read_request
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._render.downloads import downloads
from sphinx_pendulum._render.html import fragments
from sphinx_pendulum._render.markup import to_html
from sphinx_pendulum._render.svg_file import svg_file
from sphinx_pendulum._sphinx.assets import is_ebook, shows_animation
from sphinx_pendulum._sphinx.cache import RunCache
from sphinx_pendulum._sphinx.config import site_of
from sphinx_pendulum._sphinx.files import DOWNLOADS, IMAGES, write_output
from sphinx_pendulum._sphinx.markup import add_to_legend, notice
from sphinx_pendulum._sphinx.nodes import Markup, Placeholder
from sphinx_pendulum._sphinx.prose_nodes import inline, paragraphs

_logger = logging.getLogger(__name__)
_TALLEST_WITH_LEGEND = 740
"""A taller picture leaves no room in its float for the explanation."""


def _builder_of(transform: SphinxPostTransform) -> Builder:
    # Sphinx 9 deprecates every public way from a transform to the builder's output folder.
    app = getattr(transform.env, "_app", None) or transform.env.app
    builder: Builder = app.builder
    return builder


class ResolvePlaceholders(SphinxPostTransform):
    default_priority = 450  # after "only" has dropped what is not wanted

    def run(self, **kwargs: Any) -> None:
        self.builder = _builder_of(self)
        if self.builder.name == "gettext":
            return  # The placeholder itself offers the alt text for translation.
        for node in list(self.document.findall(Placeholder)):
            if "problems" in node:
                latex = self.builder.format == "latex"
                problems = [inline(problem, latex) for problem in node["problems"]]
                content: nodes.Element = notice(node["written"].system, problems)
            elif shows_animation(self.builder):
                content = self._animation(node)
            else:
                content = self._still(node)
            node.parent.replace(node, content)

    def _figure(self, node: Placeholder) -> Figure:
        """Drawn again from the cached runs, with the caption and alt text as translated."""
        request = read_request(node["written"], site_of(self.env))
        caption = node.parent.next_node(nodes.caption)
        view = replace(request.view, alt=node["alt"], caption=caption and caption.astext())
        return build(replace(request, view=view), RunCache(self.env.doctreedir))

    def _animation(self, node: Placeholder) -> nodes.Element:
        picture, prose = node["html"] or fragments(self._figure(node)._exhibit)
        if node["download"]:
            prose += self._downloads(node)
        add_to_legend(node.parent, [Markup(html=prose)] if prose else [])
        return Markup(html=picture)

    def _downloads(self, node: Placeholder) -> str:
        figure, links, addresses = self._figure(node), {}, {}
        base = self.config.html_baseurl.rstrip("/")
        for suffix in node["download"]:
            name = f"{node['stem']}.{suffix}"
            links[suffix] = self._write(node, figure, f"{DOWNLOADS}/{name}")
            addresses[suffix] = f"{base}/{DOWNLOADS}/{name}" if base else name
        return to_html(downloads(figure._exhibit, links, addresses))

    def _write(self, node: Placeholder, figure: Figure, path: str, content: str = "") -> str:
        """Writes a file of the figure and returns its address from the page being written."""
        known = len(figure.warnings)
        data = content.encode() or figure._content(path.rpartition(".")[2])
        write_output(self.builder.outdir, path, data)
        for caution in figure.warnings[known:]:
            _logger.warning("%s", caution, location=node, type="pendulum", subtype=caution.kind)
        if self.builder.format == "latex":
            return path
        page = self.builder.get_target_uri(self.env.docname)
        return relative_uri(self.env.docname if page.startswith("#") else page, path)

    def _still(self, node: Placeholder) -> nodes.Element:
        figure, frame = self._figure(node), node.parent
        exhibit, latex = figure._exhibit, self.builder.format == "latex"
        prose = paragraphs(exhibit.stage.explanations[exhibit.language].summary, latex)
        if not latex and not is_ebook(self.builder):
            add_to_legend(frame, prose)
            return nodes.paragraph("", exhibit.alt)
        paper = exhibit.on_paper
        if latex:
            uri = self._write(node, figure, f"pendulum-{node['stem']}.pdf")
            prose += self._live_link(node, exhibit.say("live")[exhibit.language])
        else:
            uri = self._write(
                node, figure, f"{IMAGES}/{node['stem']}.svg", svg_file(paper, exhibit)
            )
        image = nodes.image(uri=uri, alt=exhibit.alt, candidates={"?": uri})
        if latex and frame.get("align") in ("left", "right"):
            # LaTeX wraps text around such a figure, which needs a width and must stay short.
            frame.setdefault("width", "50%")
            image["width"] = "100%"
        elif latex and "width" in frame:
            image["width"] = frame.attributes.pop("width")
        if latex and (paper.height > _TALLEST_WITH_LEGEND or "width" in frame):
            frame.parent.insert(frame.parent.index(frame) + 1, prose)
        else:
            add_to_legend(frame, prose)
        return image

    def _live_link(self, node: Placeholder, lead: str) -> list[nodes.Element]:
        config = self.config
        if not config.html_baseurl:
            return []
        suffixes = (config.html_link_suffix, config.html_file_suffix, ".html")
        page = quote(node["docname"]) + next(suffix for suffix in suffixes if suffix is not None)
        anchor = "".join(f"#{name}" for name in node.parent["ids"][-1:])
        url = f"{config.html_baseurl.rstrip('/')}/{page}{anchor}"
        link = nodes.reference("", url, refuri=url)
        return [nodes.paragraph("", "", nodes.strong("", lead), nodes.Text(" "), link)]
