"""Replaces each figure's placeholder with what the builder at hand can show.

A web page gets the animation. LaTeX gets a still, which is a static picture, as a PDF file. An
e-book or printed HTML gets one as an SVG file. Any other builder gets the text alternative. All of
them get the explanation.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.transforms.post_transforms import SphinxPostTransform

from sphinx_pendulum._figure import Figure
from sphinx_pendulum._pipeline.build import rebuild
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._render.pdf.labels import without_foreign_labels
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._sphinx.author_texts import is_translated, translated_request
from sphinx_pendulum._sphinx.base_directive import add_to_legend, error_notice
from sphinx_pendulum._sphinx.builders import prints_html, shows_animation, shows_svg_still
from sphinx_pendulum._sphinx.download_files import write_downloads
from sphinx_pendulum._sphinx.figure_index import IMAGES_FOLDER, Entry, cache_of, figure_index
from sphinx_pendulum._sphinx.file_names import DIAGRAMS_ENDING, STILL_ENDING
from sphinx_pendulum._sphinx.latex.labels import label_code
from sphinx_pendulum._sphinx.latex.live_link import link_to_live_figure
from sphinx_pendulum._sphinx.latex.placement import place_figure
from sphinx_pendulum._sphinx.latex.room import Room, allows_long_tables, make_room
from sphinx_pendulum._sphinx.latex.scripts import font_warning
from sphinx_pendulum._sphinx.latex.still import Still
from sphinx_pendulum._sphinx.latex.symbols import inline
from sphinx_pendulum._sphinx.log import warn
from sphinx_pendulum._sphinx.nodes import Markup, Placeholder
from sphinx_pendulum._sphinx.output_files import url_from_page, write_output
from sphinx_pendulum._sphinx.prose_nodes import block_nodes, section_nodes
from sphinx_pendulum._sphinx.role import resolve_numbers


class ResolvePlaceholders(SphinxPostTransform):
    """Finishes the figures and the role's numbers in a page that is about to be written."""

    default_priority = 450  # By then, the directive "only" has dropped what is not wanted.

    def run(self, **kwargs: Any) -> None:
        """Replaces every placeholder of the page."""
        if self._builder.name == "gettext":
            return  # It collects the texts from the placeholders.
        resolve_numbers(self.document, self.env, self._is_latex)
        for placeholder in list(self.document.findall(Placeholder)):
            if self._is_latex:
                self._show_in_latex(placeholder)
            elif "problems" in placeholder:
                placeholder.parent.replace(placeholder, self._notice(placeholder))
            elif shows_animation(self._builder):
                self._show_animation(placeholder)
            else:
                self._show_still(placeholder)

    @cached_property
    def _builder(self) -> Builder:
        # Sphinx 9 deprecates every public way from a transform to the builder's output folder.
        app = getattr(self.env, "_app", None) or self.env.app
        builder: Builder = app.builder
        return builder

    @property
    def _is_latex(self) -> bool:
        return self._builder.format == "latex"

    def _show_animation(self, placeholder: Placeholder) -> None:
        """Puts in the HTML that the directive made, and writes the files to download."""
        if is_translated(placeholder):
            picture, explanation = fragments(self._build_figure(placeholder))
        else:
            picture, explanation = placeholder["html"]
        entry = self._entry(placeholder)
        if entry.downloads:
            figure = self._build_figure(placeholder)
            explanation += write_downloads(self._builder, placeholder, entry, figure)
        figure_node = placeholder.parent
        if explanation:
            add_to_legend(figure_node, [Markup(html=explanation)])
        figure_node.replace(placeholder, Markup(html=picture))

    def _show_still(self, placeholder: Placeholder) -> None:
        """Puts in an image or its text alternative, and the explanation as standard nodes."""
        figure = self._build_figure(placeholder)
        figure_node = placeholder.parent
        summary, sections = self._explanation(placeholder, figure)
        if prints_html(self._builder) and "width" in figure_node:
            # A narrow legend would run on for pages.
            _insert_after(figure_node, summary + sections)
        else:
            add_to_legend(figure_node, summary)
            _insert_after(figure_node, sections)
        picture = self._picture(placeholder, figure, figure.on_paper, figure.alt, STILL_ENDING)
        figure_node.replace(placeholder, picture)

    def _show_in_latex(self, placeholder: Placeholder) -> None:
        """Replaces the whole figure node with a still that fits its place, and the explanation."""
        figure_node = placeholder.parent
        room = make_room(figure_node, allows_long_tables(self.config))
        if "problems" in placeholder:
            _insert_after(figure_node, [self._notice(placeholder)])
            # The caption and the label stay, so that references still work.
            place_figure(figure_node, room, Still(file=""), alt="", summary=[], sections=[])
            return
        figure = self._build_figure(placeholder, room)
        summary, sections = self._explanation(placeholder, figure)
        lead = figure.say("live")[figure.language]
        summary += link_to_live_figure(placeholder, self.config, lead)
        picture = self._pdf_picture(placeholder, figure, figure.on_paper, STILL_ENDING)
        warning = font_warning([picture, *summary, *sections], self.config)
        if warning:
            warn(warning, warning.kind, placeholder)
        place_figure(figure_node, room, picture, figure.alt, summary, sections)

    def _notice(self, placeholder: Placeholder) -> nodes.Element:
        problems = [inline(text, self._is_latex) for text in placeholder["problems"]]
        return error_notice(placeholder["system"], problems)

    def _entry(self, placeholder: Placeholder) -> Entry:
        entry: Entry = figure_index(self.env)[placeholder["docname"]][placeholder["entry"]]
        return entry

    def _build_figure(self, placeholder: Placeholder, room: Room | None = None) -> Figure:
        """Builds the figure again from its request and its cached runs.

        ``room`` is the space that the figure has on a LaTeX page, to which its view is adapted.
        """
        request = translated_request(placeholder)
        caption = placeholder.parent.next_node(nodes.caption)
        view = replace(request.view, caption=None if caption is None else caption.astext())
        if room:
            view = room.adapt(view)
        return rebuild(replace(request, view=view), cache_of(self.env))

    def _explanation(
        self, placeholder: Placeholder, figure: Figure
    ) -> tuple[list[nodes.Element], list[nodes.Element]]:
        """Returns the nodes of the summary, and those of the sections of a full explanation."""
        diagrams = figure.for_paper.diagrams

        def draw_diagrams() -> list[nodes.Element]:
            if not diagrams:
                return []
            alt = figure.diagrams_alt
            return [self._picture(placeholder, figure, grid(diagrams), alt, DIAGRAMS_ENDING)]

        explanation = figure.for_paper.explanations[figure.language]
        summary = block_nodes([*explanation.summary, *explanation.details], self._is_latex)
        sections = section_nodes(explanation.sections, self._is_latex, draw_diagrams)
        return summary, sections

    def _picture(
        self, placeholder: Placeholder, figure: Figure, scene: Scene, alt: str, ending: str
    ) -> nodes.Element:
        """Returns a node that shows a still scene in this builder. ``ending`` picks its file."""
        if self._is_latex:
            return self._pdf_picture(placeholder, figure, scene, ending)
        if shows_svg_still(self._builder):
            return self._svg_picture(placeholder, figure, scene, alt, ending)
        return nodes.paragraph("", alt)

    def _pdf_picture(
        self, placeholder: Placeholder, figure: Figure, scene: Scene, ending: str
    ) -> Still:
        """Writes a scene as a PDF file, and returns its node.

        Labels that the PDF's font cannot show are left out of the file, and typeset by LaTeX.
        """
        scene, labels = without_foreign_labels(scene, figure.language)
        file_name = f"pendulum-{self._entry(placeholder).files[ending]}.pdf"
        write_output(self._builder.outdir, file_name, figure.chunks("pdf", scene), placeholder)
        codes = [label_code(label, scene.height, self.config.latex_engine) for label in labels]
        return Still(file=file_name, labels="".join(codes))

    def _svg_picture(
        self, placeholder: Placeholder, figure: Figure, scene: Scene, alt: str, ending: str
    ) -> nodes.image:
        """Writes a scene as an SVG file, and returns its node."""
        entry = self._entry(placeholder)
        path = f"{IMAGES_FOLDER}/{entry.files[ending]}.svg"
        # An e-book resolves each page twice, and one warning is enough.
        if ending not in entry.unwritten:
            chunks = figure.chunks("svg", scene)
            if not write_output(self._builder.outdir, path, chunks, placeholder):
                entry.unwritten.add(ending)
        url = url_from_page(self._builder, path)
        # The candidate "?" tells Sphinx that it need not copy the file.
        image = nodes.image(uri=url, alt=alt, candidates={"?": url})
        if ending == DIAGRAMS_ENDING:
            image["align"] = "center"
        return image


def _insert_after(node: nodes.Element, content: list[nodes.Element]) -> None:
    node.parent.insert(node.parent.index(node) + 1, content)
