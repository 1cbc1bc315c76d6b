"""A directive as a parser hands it over, and the step from there to a ``Source``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._options.source import FileFinder, Source
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._systems import find_system

_OPTION_LINE = re.compile(r":([^\s:]+):(?!`)")
"""Matches the start of an option, but not that of a role."""


@dataclass(frozen=True)
class TypedDirective:
    """The parts of a directive, none of which has been checked."""

    system: str
    """The name of the directive, such as ``double-pendulum``."""
    argument: str
    """The text after the name, which should name a preset."""
    options: Sequence[tuple[str, str]]
    """The name and the text of each option."""
    content: Sequence[str]
    """The lines below the options. They are a body or, for a system that takes none, prose."""
    file: str
    """The file in which the content stands, for messages."""
    content_line: int
    """The line on which the content begins, for messages."""
    is_myst: bool
    """Whether the directive was typed in Markdown."""

    def option_text(self, name: str) -> str:
        """Returns an option as it was typed, which works even if the others cannot be read."""
        return next((text for typed, text in self.options if keyword(typed) == name), "")

    def caption_and_legend(self) -> tuple[str, str]:
        """Returns the caption and the prose after it, both still in the author's markup.

        The caption is the option, or else the first paragraph of content that is prose.
        """
        prose = "" if find_system(self.system).takes_body else "\n".join(self.content).strip()
        if caption := self.option_text("caption"):
            return caption, prose
        caption, *legend = re.split(r"\n\s*\n", prose, maxsplit=1)
        return caption, "".join(legend)

    def source(self, place: str, find_file: FileFinder) -> Source:
        """Returns what the author typed, together with the content of any file that it names.

        ``place`` tells this figure from the site's others, and seeds its random start.
        """
        self._refuse_misplaced_options()
        preset = [("preset", self.argument)] if self.argument else []
        source = Source(self.system, (*preset, *self.options), "", place, is_myst=self.is_myst)
        source = source.with_data_read(find_file)
        if not find_system(self.system).takes_body:
            return source
        self._refuse_body_as_argument()
        body = "\n".join(self.content)
        source = replace(source, body=body, body_file=self.file, body_line=self.content_line)
        return source.with_file_read(find_file)

    def _refuse_misplaced_options(self) -> None:
        """Raises ``SetupError`` for an option that the parser took as the argument or the body."""
        known_options = find_system(self.system).options
        for line in [*self.argument.splitlines(), *self.content[:1]]:
            match = _OPTION_LINE.match(line)
            if match and keyword(match[1]) in known_options:
                raise SetupError(
                    f"{quoted(line)} is not read as an option. Options follow the directive"
                    " with no blank line, and have a space before their value."
                )

    def _refuse_body_as_argument(self) -> None:
        """Raises ``SetupError`` for a body that follows the directive with no blank line."""
        if "=" in self.argument or "\n" in self.argument:
            raise SetupError(
                f"{quoted(self.argument.splitlines()[0])} is read as the name of a preset. Put"
                " a blank line before the body, and any options before that."
            )
