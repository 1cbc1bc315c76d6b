"""Swaps each placeholder for what the builder at hand can show."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from sphinx_pendulum._figure import Figure
from sphinx_pendulum._model.derivations import kept_in
from sphinx_pendulum._pipeline.build import build
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._render.pdf.labels import without_foreign_labels
from sphinx_pendulum._scene.shapes import Scene, in_language
from sphinx_pendulum._sphinx import latex
from sphinx_pendulum._sphinx.author_texts import is_translated, translated_request
from sphinx_pendulum._sphinx.base_directive import add_to_legend, notice
from sphinx_pendulum._sphinx.builders import prints_html, shows_animation, shows_svg_still
from sphinx_pendulum._sphinx.cache import Cache
from sphinx_pendulum._sphinx.download_files import write_downloads
from sphinx_pendulum._sphinx.figure_index import Entry, figure_index
from sphinx_pendulum._sphinx.files import DIAGRAMS, IMAGES, PICTURE, write_output
from sphinx_pendulum._sphinx.latex_labels import label_code
from sphinx_pendulum._sphinx.latex_room import Room, make_room
from sphinx_pendulum._sphinx.latex_scripts import font_warning
from sphinx_pendulum._sphinx.latex_symbols import inline
from sphinx_pendulum._sphinx.nodes import Markup, Placeholder
from sphinx_pendulum._sphinx.prose_nodes import blocks, sections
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
            return  # The placeholder's texts are what it collects.
        self.is_latex = self.builder.format == "latex"
        resolve_numbers(self.document, self.env, self.is_latex)
        for node in list(self.document.findall(Placeholder)):
            if self.is_latex:
                self._print(node)
            elif "problems" in node:
                node.parent.replace(node, self._notice(node))
            elif shows_animation(self.builder):
                node.parent.replace(node, self._animation(node))
            else:
                node.parent.replace(node, self._still(node))

    def _notice(self, node: Placeholder) -> nodes.Element:
        return notice(node["system"], [inline(text, self.is_latex) for text in node["problems"]])

    def _entry(self, node: Placeholder) -> Entry:
        entry: Entry = figure_index(self.env)[node["docname"]][node["entry"]]
        return entry

    def _figure(self, node: Placeholder, room: Room | None = None) -> Figure:
        """For this builder, from the stored request and the cached runs."""
        request = translated_request(node)
        caption = node.parent.next_node(nodes.caption)
        view = replace(request.view, caption=caption and caption.astext())
        view = latex.view_in(room, view) if room else view
        cache = Cache(self.env.doctreedir)
        with kept_in(cache.derivation):
            return build(replace(request, view=view), cache.run)

    def _animation(self, node: Placeholder) -> nodes.Element:
        is_stale = is_translated(node)
        picture, prose = fragments(self._figure(node)) if is_stale else node["html"]
        if self._entry(node).downloads:
            prose += write_downloads(self.builder, node, self._entry(node), self._figure(node))
        add_to_legend(node.parent, [Markup(html=prose)] if prose else [])
        return Markup(html=picture)

    def _latex_picture(
        self, node: Placeholder, figure: Figure, scene: Scene, ending: str
    ) -> latex.Still:
        scene, labels = without_foreign_labels(scene, figure.language)
        file = f"pendulum-{self._entry(node).files[ending]}.pdf"
        write_output(self.builder.outdir, file, figure.chunks("pdf", scene))
        code = (label_code(label, scene.height, self.config.latex_engine) for label in labels)
        return latex.Still(file=file, labels="".join(code))

    def _svg_picture(self, node: Placeholder, figure: Figure, scene: Scene, ending: str) -> str:
        """Writes it, and returns its address from the page being written."""
        path = f"{IMAGES}/{self._entry(node).files[ending]}.svg"
        write_output(self.builder.outdir, path, figure.chunks("svg", scene))
        page = self.builder.get_target_uri(self.env.docname)
        return relative_uri(self.env.docname if page.startswith("#") else page, path)

    def _image(
        self, node: Placeholder, figure: Figure, scene: Scene, alt: str, ending: str
    ) -> nodes.Element:
        if self.is_latex:
            return self._latex_picture(node, figure, scene, ending)
        if not shows_svg_still(self.builder):
            return nodes.paragraph("", alt)
        uri = self._svg_picture(node, figure, scene, ending)
        image = nodes.image(uri=uri, alt=alt, candidates={"?": uri})
        if ending == DIAGRAMS:
            image["align"] = "center"
        return image

    def _explanation(
        self, node: Placeholder, figure: Figure
    ) -> tuple[list[nodes.Element], list[nodes.Element]]:
        """The summary, and the sections that follow it."""
        language, panel_set = figure.language, figure.whole

        def diagrams() -> list[nodes.Element]:
            if not panel_set.diagrams:
                return []
            alt = " ".join(in_language(one.description, language) for one in panel_set.diagrams)
            return [self._image(node, figure, grid(panel_set.diagrams), alt, DIAGRAMS)]

        text = panel_set.explanations[language]
        summary = blocks([*text.summary, *text.details], self.is_latex)
        return summary, sections(text.sections, self.is_latex, diagrams)

    def _still(self, node: Placeholder) -> nodes.Element:
        figure, frame = self._figure(node), node.parent
        summary, after = self._explanation(node, figure)
        if prints_html(self.builder) and "width" in frame:
            summary, after = [], summary + after  # A narrow legend would run on for pages.
        add_to_legend(frame, summary)
        frame.parent.insert(frame.parent.index(frame) + 1, after)
        return self._image(node, figure, figure.on_paper, figure.alt, PICTURE)

    def _print(self, node: Placeholder) -> None:
        room = make_room(node.parent, latex.allows_long_tables(self.config))
        if "problems" in node:
            frame = node.parent
            frame.parent.insert(frame.parent.index(frame) + 1, self._notice(node))
            latex.place(frame, room, latex.Still(file=""), "", [], [])
            return
        figure = self._figure(node, room)
        summary, after = self._explanation(node, figure)
        summary += latex.live_link(node, self.config, figure.say("live")[figure.language])
        picture = self._latex_picture(node, figure, figure.on_paper, PICTURE)
        if warning := font_warning([picture, *summary, *after], self.config):
            _logger.warning("%s", warning, location=node, type="pendulum", subtype=warning.kind)
        latex.place(node.parent, room, picture, figure.alt, summary, after)
