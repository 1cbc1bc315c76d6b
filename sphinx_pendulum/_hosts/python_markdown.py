"""The extension of Python-Markdown with which the MkDocs plugin turns blocks into figures.

Each block first becomes a marker. It is drawn only if the parser meets that marker where a
paragraph could stand. In indented code or in a comment, the marker becomes the block's text again.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from html import escape
from types import SimpleNamespace
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown

from sphinx_pendulum._hosts.blocks import Block
from sphinx_pendulum._hosts.fences import fenced_blocks

_MARKER = re.compile(r"sphinxpendulumblock(\d+)marker")
_MARKER_LINE = re.compile(rf"^ *{_MARKER.pattern} *$", re.MULTILINE)

Draw = Callable[[Markdown, list[str]], Block[tuple[str, str]]]
"""Returns the picture and the explanation of a block, given a page's blocks up to that one."""


class FigureExtension(Extension):
    """Draws each block. If ``is_numbered``, pymdownx's ``figure-caption`` sets the captions."""

    def __init__(self, draw: Draw, is_numbered: bool) -> None:
        super().__init__()
        self.draw = draw
        self.is_numbered = is_numbered

    def extendMarkdown(self, md: Markdown) -> None:
        """Registers the four steps with one parser."""
        page = _Page(md, self)
        # This is after snippets are included, and before any other extension reads a fence.
        md.preprocessors.register(SimpleNamespace(run=page.mark), "pendulum", 31.5)
        md.parser.blockprocessors.register(page, "pendulum", 12)
        md.treeprocessors.register(SimpleNamespace(run=page.explain), "pendulum", 25)
        md.postprocessors.register(SimpleNamespace(run=page.unmark), "pendulum", 25)


class _Page:
    """The blocks of the page that one parser is converting."""

    def __init__(self, md: Markdown, extension: FigureExtension) -> None:
        self.md = md
        self.extension = extension
        self.texts: list[str] = []
        self.explanations: dict[Element, str] = {}

    def mark(self, lines: list[str]) -> list[str]:
        """Returns the lines with a marker in place of each block."""
        if "relpath" not in self.md.treeprocessors:
            return lines  # Another plugin is converting text that belongs to no page.
        blocks = list(fenced_blocks(lines))
        self.texts = [block.text for block in blocks]
        lines = list(lines)
        for number, block in reversed(list(enumerate(blocks))):
            lines[block.start : block.end] = [f"{block.prefix}sphinxpendulumblock{number}marker"]
        return lines

    def test(self, parent: Element, paragraph: str) -> bool:
        """Returns whether the paragraph has a marker on a line of its own."""
        return bool(_MARKER_LINE.search(paragraph))

    def run(self, parent: Element, paragraphs: list[str]) -> None:
        """Adds the figure of the first marker, and leaves the text around it to the parser."""
        before, number, after = _MARKER_LINE.split(paragraphs.pop(0), maxsplit=1)
        self.md.parser.parseBlocks(parent, [before.rstrip()])
        paragraphs.insert(0, after.lstrip("\n"))
        block = self.extension.draw(self.md, self.texts[: int(number) + 1])
        picture, explanation = block.output or (block.notice_html, "")
        # Given a list item, pymdownx would move the item's text into the caption.
        holder = Element("div")
        figure = SubElement(holder, "figure", block.html_attributes)
        self._add_html(figure, picture)
        self.explanations[figure] = explanation
        prose = f"{block.caption}\n\n{block.legend}".strip()
        self.md.parser.state.set("figure")  # In a list, a caption would not become a paragraph.
        if block.caption and self.extension.is_numbered:
            self.md.parser.parseChunk(holder, f"/// figure-caption\n{prose}\n///")
        elif prose:
            self.md.parser.parseChunk(SubElement(figure, "figcaption"), prose)
        self.md.parser.state.reset()
        parent.extend(holder)

    def explain(self, root: Element) -> None:
        """Puts each explanation last, after any caption that the author wrote below the block."""
        while self.explanations:
            figure, explanation = self.explanations.popitem()
            if explanation:
                last = figure[-1]
                self._add_html(last if last.tag == "figcaption" else figure, explanation)

    def unmark(self, html: str) -> str:
        """Returns the HTML with the text of each block that was not drawn."""
        return _MARKER.sub(lambda marker: escape(self.texts[int(marker[1])]), html)

    def _add_html(self, parent: Element, html: str) -> None:
        """Appends finished HTML, which Markdown and Material's search then leave alone."""
        # The search ends an exclusion at the next closing tag of that name, so a div would not do.
        section = SubElement(parent, "section", {"data-search-exclude": ""})
        section.text = self.md.htmlStash.store(html)
