"""Draws the figures among a document's code blocks, for the Lua filter to put in place.

The question and the answer are Pandoc documents, since older versions give Lua no other JSON.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._hosts.blocks import Message, draw_block
from sphinx_pendulum._hosts.pandoc import nodes
from sphinx_pendulum._hosts.pandoc.fences import Fence, fences_of
from sphinx_pendulum._hosts.pandoc.formats import WEB_FORMATS, Output, figure_parts, output_of
from sphinx_pendulum._hosts.pandoc.nodes import Node
from sphinx_pendulum._hosts.project_setup import FILTER, advice_if_outdated
from sphinx_pendulum._hosts.static_figure import (
    BUILD_FOLDER,
    can_write_png,
)
from sphinx_pendulum._pipeline.cache import FolderCache
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._systems import SYSTEMS

_NOT_A_CODE_BLOCK = (
    'Pandoc does not read this as a code block. Begin it with "```{0}" alone on its line, name any'
    ' preset in ":preset: NAME" below that, and end it with "```".'
)


def answer(question: Node) -> Node:
    """Returns a document with a division for each code block, and messages in its metadata."""
    settings = {key: value["c"] for key, value in question["meta"].items()}
    advice = advice_if_outdated(Path(settings["filter"]), FILTER)
    pages = [Path(os.path.relpath(page["c"], settings["root"])) for page in settings["pages"]]
    os.chdir(settings["root"])
    document = _Document(settings["format"], SiteConfig(settings["language"]), pages)
    document.fences = [fence for page in pages for fence in fences_of(page)]
    blocks = [document.replacement(*block["c"]) for block in question["blocks"]]
    for fence in document.fences:
        document.refuse(fence, _NOT_A_CODE_BLOCK.format(fence.system))

    advice += [str(message) for message in document.messages if message.level == "advice"]
    warnings = [str(message) for message in document.messages if message.level != "advice"]
    is_styled = document.format in WEB_FORMATS and document.counts
    texts = {"advice": advice, "warnings": warnings, "styles": [stylesheet()] if is_styled else []}
    meta = {
        key: nodes.node("MetaList", [nodes.node("MetaString", text) for text in values])
        for key, values in texts.items()
    }
    return {**question, "meta": meta, "blocks": blocks}


@dataclass
class _Document:
    """The state of one document while its code blocks are gone through."""

    format: str
    site: SiteConfig
    pages: list[Path]
    fences: list[Fence] = field(default_factory=list)
    """The figures in the source that no code block has been matched with yet."""
    counts: Counter[Path] = field(default_factory=Counter)
    """How many figures each page has had so far."""
    messages: list[Message] = field(default_factory=list)

    def replacement(self, attributes: tuple[str, list[str], list[list[str]]], text: str) -> Node:
        """Returns the parts of a code block's figure, or an empty division if it is none."""
        identifier, classes, pairs = attributes
        names = [name.strip("{}").lower() for name in classes]
        system = next((name for name in names if name in SYSTEMS), None)
        if system is None:
            return nodes.div()
        fence = self._take_fence(system, text)
        misplaced = [f"{key}={value}" for key, value in pairs if key != "data-pos"]
        for option in misplaced + re.findall(r"\A#\|.*", text):
            self.refuse(fence, f'{quoted(option)} is not read. Write ":name: value" in the block.')

        ticks = "`" * (3 + text.count("`"))
        block = draw_block(
            f"{ticks}{{{system}}} {fence.argument}\n{text}\n{ticks}",
            self._write,
            page=fence.page,
            line=fence.line,
            place=f"{fence.page.with_suffix('').as_posix()}#{self.counts[fence.page]}",
            cache=FolderCache(BUILD_FOLDER / "cache"),
            site=self.site,
            variant=(self.format, can_write_png()),
        )
        self.counts[fence.page] += 1
        self.messages += block.messages
        own_classes = [name for name in classes if name.strip("{}").lower() != system]
        block.name = block.name or identifier
        return figure_parts(block, own_classes, self.format)

    def refuse(self, fence: Fence, text: str) -> None:
        """Reports a mistake in how a block is typed."""
        place = f"{fence.page}:{fence.line}"
        self.messages.append(Message("error", place, f"{fence.system}: {text}"))

    def _take_fence(self, system: str, text: str) -> Fence:
        for fence in self.fences:
            if fence.holds(system, text):
                self.fences.remove(fence)
                return fence
        # The block came through a pipe or from a program, so its lines count from its own start.
        page = self.pages[0] if self.pages else Path("input")
        return Fence(page.with_name(f"{page.name} (figure {self.counts.total() + 1})"), 1, system)

    def _write(self, figure: Figure) -> Output:
        return output_of(figure, self.format)
