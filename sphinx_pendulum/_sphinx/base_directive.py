"""The part of the directives that needs docutils only."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive
from docutils.parsers.rst.states import RSTState

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.request import Request
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._systems import SYSTEMS


class _EveryOption(dict[str, Callable[[str | None], str]]):
    """Lets all options through. The host would stop at the first bad one; we report them all."""

    def __missing__(self, name: str) -> Callable[[str | None], str]:
        return lambda value: "" if value is None else str(value)

    def __contains__(self, name: object) -> bool:
        return True

    def __bool__(self) -> bool:
        return True


class FigureDirective(Directive):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = _EveryOption()
    system: ClassVar[str]

    def source(self, place: str, find_file: Callable[[str], Path]) -> Source:
        self._check_stray_options()
        preset = [("preset", argument) for argument in self.arguments]
        is_myst = not isinstance(self.state, RSTState)
        source = Source(self.system, (*preset, *self.options.items()), "", place, is_myst=is_myst)
        source = source.with_data_read(find_file)
        if not SYSTEMS[self.system].takes_body:
            return source
        if any("=" in argument or "\n" in argument for argument in self.arguments):
            raise SetupError(
                f"{quoted(self.arguments[0].splitlines()[0])} is read as the name of a preset. Put"
                " a blank line before the body, and any options before that."
            )
        machine: Any = self.state_machine
        file, line = machine.get_source_and_line(self._body_line())
        source = replace(
            source, body="\n".join(self.content), body_file=str(file), body_line=line or 1
        )
        return source.with_file_read(find_file)

    def _check_stray_options(self) -> None:
        known = SYSTEMS[self.system].options
        for line in "\n".join([*self.arguments, *self.content[:1]]).splitlines():
            if (match := re.match(r":([^\s:]+):(?!`)", line)) and keyword(match[1]) in known:
                raise SetupError(
                    f"{quoted(line)} is not read as an option. Options follow the directive"
                    " with no blank line, and have a space before their value."
                )

    def _body_line(self) -> int:
        if isinstance(self.state, RSTState):
            return self.content_offset + 1
        return self.lineno + self.content_offset + 1  # MyST counts from the directive.

    def typed(self, name: str) -> str:
        """An option's text, which is wanted even when the rest cannot be read."""
        return next((text for key, text in self.options.items() if keyword(key) == name), "")

    def locate(self, node: nodes.Element) -> None:
        machine: Any = self.state_machine
        node.source, node.line = machine.get_source_and_line(self.lineno)

    def figure(self, content: nodes.Element, request: Request | None) -> nodes.figure:
        """The standard figure around ``content``, with its caption, legend and name."""
        figure = nodes.figure("", content, classes=["pendulum-figure"])
        self.locate(figure)
        caption = self.typed("caption")
        if request:
            view = request.view
            caption = caption or view.caption or ""
            figure["classes"] += filter(None, map(nodes.make_id, (view.class_ or "").split()))
            figure.attributes |= {k: v for k in ("width", "align") if (v := getattr(view, k))}
        figure += self._caption_and_legend(caption)
        if name := self.typed("name").strip():
            figure["names"].append(nodes.fully_normalize_name(name))
            self.state.document.note_explicit_target(figure, figure)
        return figure

    def _caption_and_legend(self, option: str) -> list[nodes.Element]:
        body = nodes.Element()
        if not SYSTEMS[self.system].takes_body:
            self.state.nested_parse(self.content, self.content_offset, body)
        rest = list(body.children)
        parts: list[nodes.Element] = []
        if option:
            inline, messages = self.state.inline_text(option, self.lineno)
            parts.append(nodes.caption(option, "", *inline))
            self.locate(parts[0])
            rest += messages
        elif rest and isinstance(first := rest[0], nodes.paragraph):
            # The raw source and the place are what make a caption translatable.
            parts.append(nodes.caption(first.rawsource, "", *first.children))
            parts[0].source, parts[0].line = first.source, first.line
            del rest[0]
        if rest:
            parts.append(nodes.legend("", *rest))
        return parts


def notice(system: str, problems: list[list[nodes.Node]]) -> nodes.error:
    """What readers see in place of a figure that could not be made."""
    items = [nodes.list_item("", nodes.paragraph("", "", *problem)) for problem in problems]
    heading = nodes.paragraph("", f"This {system} figure could not be drawn.")
    return nodes.error("", heading, nodes.bullet_list("", *items), classes=["pendulum-notice"])


def add_to_legend(figure: nodes.Element, content: list[nodes.Element]) -> None:
    if content and not isinstance(figure[-1], nodes.legend):
        figure += nodes.legend()
    if content and isinstance(legend := figure[-1], nodes.legend):
        legend += content
