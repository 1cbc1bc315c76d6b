"""A figure as its author wrote it, together with the text of the files that it names."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.vary import MOST_RUNS, Variations
from sphinx_pendulum._spelling import as_typed, keyword

if TYPE_CHECKING:
    from sphinx_pendulum._options.files import BodyFile, DataFile

LONGEST_BODY = 1_000_000
"""The most characters that a body may have."""

FileFinder = Callable[[str], Path]
"""Returns the path of a file from the name that the author typed."""


@dataclass(frozen=True)
class Source:
    """A directive before its options and its body have been interpreted."""

    system: str
    """The name of the directive, such as ``double-pendulum``."""
    options: tuple[tuple[str, object], ...] = ()
    """The name and value of each option, as typed or as passed from Python."""
    body: str = ""
    """The lines below the options."""
    place: str = ""
    """A text that tells this figure from others, so that each gets its own random start."""
    body_file: str = ""
    """The file in which the body stands, for messages."""
    body_line: int = 1
    """The line on which the body begins, for messages."""
    varied_files: tuple[BodyFile, ...] = ()
    """The bodies that ``vary: file = …`` names."""
    is_myst: bool = False
    """Whether the directive was typed in Markdown."""
    data_file: DataFile | None = None
    """The file of measurements, once ``with_data_read`` has read it."""
    advice: tuple[Problem, ...] = ()
    """The advice about the files that have been read: one for each that was not Unicode."""

    @property
    def typed(self) -> dict[str, str]:
        """The text of each option, by the standard spelling of its name."""
        return {keyword(str(name)): as_typed(value) for name, value in self.options}

    def with_data_read(self, find: FileFinder = Path) -> Source:
        """Returns the source with the file that the option ``data`` names, if it names one."""
        names = self._texts_of("data")
        name = unquoted(names[0]) if names else ""
        if not name:
            return self
        from sphinx_pendulum._options.files import read_data_file

        data_file, advice = read_data_file(name, find(name))
        return replace(self, data_file=data_file, advice=self.advice + advice)

    def with_file_read(self, find: FileFinder = Path) -> Source:
        """Returns the source with the body that ``file`` names, or those that ``vary`` names."""
        names = self._texts_of("file")
        varied_names = self._varied_file_names()
        if not names and not varied_names:
            return self
        if self.body.strip() or len(names) > 1 or (names and varied_names):
            first_name = names[0] if names else varied_names[0]
            raise SetupError(f"file: {quoted(first_name)} would replace the parts given. Keep one.")

        from sphinx_pendulum._options.files import read_body_file

        files = []
        advice = self.advice
        for name in names or varied_names:
            file, file_advice = read_body_file(name, find(unquoted(name)))
            files.append(file)
            advice += file_advice
        if varied_names:
            return replace(self, varied_files=tuple(files), advice=advice)
        other_options = tuple(
            (name, value) for name, value in self.options if keyword(str(name)) != "file"
        )
        return replace(self._with_body(files[0]), options=other_options, advice=advice)

    def with_varied_file(self, name: str | None) -> Source:
        """Returns the source with that one of the ``varied_files`` as its body, if one is named."""
        if name is None:
            return self
        for file in self.varied_files:
            if file.name == name:
                return self._with_body(file)
        raise SetupError(f"vary: only a directive can name a file such as {quoted(name)}.")

    def _with_body(self, file: BodyFile) -> Source:
        return replace(self, body=file.text, body_file=file.path, body_line=1)

    def _texts_of(self, option: str) -> list[str]:
        """Returns each text that was given for the option, under any spelling of its name."""
        return [as_typed(value) for name, value in self.options if keyword(str(name)) == option]

    def _varied_file_names(self) -> tuple[str, ...]:
        """Returns the names in ``vary: file = …``, up to the most runs that a figure can have."""
        # A mistake in vary is reported when the options are read.
        with suppress(Unreadable):
            for text in self._texts_of("vary"):
                for variation in Variations().read(text):
                    if keyword(variation.option) == "file":
                        return variation.values[: max(MOST_RUNS.values())]
        return ()


def unquoted(name: str) -> str:
    """Returns the name of a file without the spaces and quotes around it."""
    return name.strip().strip("\"'")
