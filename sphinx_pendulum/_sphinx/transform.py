"""Swaps each placeholder for what the builder at hand can show."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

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
from sphinx_pendulum._render.sheet import sheet
from sphinx_pendulum._scene.shapes import Scene, in_language
from sphinx_pendulum._sphinx.assets import is_ebook, shows_animation
from sphinx_pendulum._sphinx.cache import Cache
from sphinx_pendulum._sphinx.config import site_of
from sphinx_pendulum._sphinx.files import DIAGRAMS, DOWNLOADS, IMAGES, write_output
from sphinx_pendulum._sphinx.latex import fit_to_page, live_link
from sphinx_pendulum._sphinx.markup import add_to_legend, notice
from sphinx_pendulum._sphinx.nodes import Markup, Placeholder
from sphinx_pendulum._sphinx.prose_nodes import blocks, inline, sections
from sphinx_pendulum._sphinx.role import resolve_numbers

_logger = logging.getLogger(__name__)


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
        resolve_numbers(self.document, self.env, self.builder.format == "latex")
        for node in list(self.document.findall(Placeholder)):
            if "problems" in node:
                latex = self.builder.format == "latex"
                problems = [inline(problem, latex) for problem in node["problems"]]
                content: nodes.Element = notice(node["system"], problems)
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
        return build(replace(request, view=view), Cache(self.env.doctreedir).run)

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

    def _write(
        self, node: Placeholder, figure: Figure, path: str, scene: Scene | None = None
    ) -> str:
        """Writes a file of the figure and returns its address from the page being written."""
        known = len(figure.warnings)
        write_output(self.builder.outdir, path, figure._content(path.rpartition(".")[2], scene))
        for caution in figure.warnings[known:]:
            _logger.warning("%s", caution, location=node, type="pendulum", subtype=caution.kind)
        if self.builder.format == "latex":
            return path
        page = self.builder.get_target_uri(self.env.docname)
        return relative_uri(self.env.docname if page.startswith("#") else page, path)

    def _still(self, node: Placeholder) -> nodes.Element:
        figure, frame = self._figure(node), node.parent
        exhibit, latex = figure._exhibit, self.builder.format == "latex"
        language, stage = exhibit.language, exhibit.whole

        def picture(scene: Scene, alt: str, suffix: str = "") -> nodes.Element:
            stem = node["stem"] + suffix
            if not latex and not is_ebook(self.builder):
                return nodes.paragraph("", alt)
            path = f"pendulum-{stem}.pdf" if latex else f"{IMAGES}/{stem}.svg"
            uri = self._write(node, figure, path, scene)
            return nodes.image(uri=uri, alt=alt, candidates={"?": uri}, align="center")

        def diagrams() -> list[nodes.Element]:
            alt = " ".join(in_language(one.description, language) for one in stage.diagrams)
            return [picture(sheet(stage.diagrams), alt, DIAGRAMS)] if stage.diagrams else []

        image = picture(exhibit.on_paper, exhibit.alt)
        image.attributes.pop("align", None)
        summary = blocks(stage.explanations[language].summary, latex)
        after = sections(stage.explanations[language].sections, latex, diagrams)
        if latex:
            summary += live_link(node, self.config, exhibit.say("live")[language])
            return fit_to_page(frame, image, exhibit.on_paper, summary, after)
        add_to_legend(frame, summary)
        frame.parent.insert(frame.parent.index(frame) + 1, after)
        return image
