"""The part of the directives that needs only docutils, and that Sphinx and other hosts share.

It turns what the author typed into a ``Source``, and wraps the result in a standard ``figure`` node
with its caption, legend and name. A system is what one directive draws, such as a pendulum.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive
from docutils.parsers.rst.states import RSTState

from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.request import Request
from sphinx_pendulum._request.typed_directive import TypedDirective
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._systems import SYSTEMS


class _AnyOption(dict[str, Callable[[str | None], str]]):
    """An ``option_spec`` that accepts every option as text.

    docutils would stop at the first bad option. We read them ourselves, and report all mistakes.
    """

    def __missing__(self, name: str) -> Callable[[str | None], str]:
        return lambda value: "" if value is None else str(value)

    def __contains__(self, name: object) -> bool:
        return True

    def __bool__(self) -> bool:
        return True


class FigureDirective(Directive):
    """A directive that draws a system. Its one argument is the name of a preset."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = _AnyOption()
    system: ClassVar[str]
    """The name of the directive and of its system. Each is registered as its own subclass."""

    def read_source(self, place: str, find_file: Callable[[str], Path]) -> Source:
        """Returns what the author typed, together with the content of any file that it names.

        ``place`` tells this figure from the site's others, and seeds its random start.
        """
        file, line = self._file_and_line(self._body_line)
        typed = TypedDirective(
            system=self.system,
            argument="".join(self.arguments),
            options=list(self.options.items()),
            content=list(self.content),
            file=str(file),
            content_line=line or 1,
            is_myst=self._is_myst,
        )
        return typed.source(place, find_file)

    def option_text(self, name: str) -> str:
        """Returns an option as it was typed, which works even if the others cannot be read."""
        for typed_name, text in self.options.items():
            if keyword(typed_name) == name:
                return str(text)
        return ""

    def set_location(self, node: nodes.Element) -> None:
        """Gives a node the file and the line of this directive, for messages about it."""
        node.source, node.line = self._file_and_line(self.lineno)

    def wrap_in_figure(self, content: nodes.Element, request: Request | None) -> nodes.figure:
        """Returns a standard figure around ``content``, with its caption, legend and name.

        A figure that failed has no ``request``. It keeps its name, so that references still work.
        """
        figure = nodes.figure("", content, classes=["pendulum-figure"])
        self.set_location(figure)
        caption = self.option_text("caption")
        if request:
            view = request.view
            caption = caption or view.caption or ""
            class_names = (nodes.make_id(word) for word in (view.class_ or "").split())
            figure["classes"] += [name for name in class_names if name]
            if view.width:
                figure["width"] = view.width
            if view.align:
                figure["align"] = view.align
        figure += self._caption_and_legend(caption)
        name = self.option_text("name").strip()
        if name:
            figure["names"].append(nodes.fully_normalize_name(name))
            self.state.document.note_explicit_target(figure, figure)
        return figure

    @property
    def _is_myst(self) -> bool:
        return not isinstance(self.state, RSTState)

    @property
    def _body_line(self) -> int:
        """The number of the body's first line, as the parser counts it."""
        if self._is_myst:
            return self.lineno + self.content_offset + 1  # MyST counts from the directive.
        return self.content_offset + 1

    def _file_and_line(self, parser_line: int) -> tuple[str | None, int | None]:
        """Returns where a line really is, which may be in a file that was included."""
        state_machine: Any = self.state_machine  # The type stubs of docutils lack this method.
        file, line = state_machine.get_source_and_line(parser_line)
        return file, line

    def _caption_and_legend(self, caption_option: str) -> list[nodes.Element]:
        """Returns the caption and the legend, or whichever of them the figure has.

        The caption is the option, or else the first paragraph of a body that is prose.
        """
        body = nodes.Element()
        if not SYSTEMS[self.system].takes_body:
            self.state.nested_parse(self.content, self.content_offset, body)
        legend = list(body.children)
        first_block = legend[0] if legend else None
        parts: list[nodes.Element] = []
        if caption_option:
            inline_nodes, messages = self.state.inline_text(caption_option, self.lineno)
            caption = nodes.caption(caption_option, "", *inline_nodes)
            self.set_location(caption)
            parts.append(caption)
            legend += messages
        elif isinstance(first_block, nodes.paragraph):
            # The raw source and the location are what make a caption translatable.
            caption = nodes.caption(first_block.rawsource, "", *first_block.children)
            caption.source = first_block.source
            caption.line = first_block.line
            parts.append(caption)
            del legend[0]
        if legend:
            parts.append(nodes.legend("", *legend))
        return parts


def error_notice(system: str, problems: list[list[nodes.Node]]) -> nodes.error:
    """Returns the box that readers see in place of a figure that could not be made."""
    items = [nodes.list_item("", nodes.paragraph("", "", *problem)) for problem in problems]
    heading = nodes.paragraph("", f"This {system} figure could not be drawn.")
    return nodes.error("", heading, nodes.bullet_list("", *items), classes=["pendulum-notice"])


def add_to_legend(figure: nodes.Element, content: list[nodes.Element]) -> None:
    """Appends nodes to a figure's legend, which is made if there is none yet."""
    if not content:
        return
    last_child = figure[-1]
    if isinstance(last_child, nodes.legend):
        last_child.extend(content)
    else:
        figure += nodes.legend("", *content)
