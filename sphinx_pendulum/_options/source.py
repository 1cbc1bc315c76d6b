"""A figure as its author wrote it, together with the text of the files that it names."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from sphinx_pendulum._decoding import decode
from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.vary import MOST_RUNS, Variations
from sphinx_pendulum._spelling import as_typed, keyword

LONGEST_BODY = 1_000_000
"""The most characters that a body may have."""

LARGEST_DATA = 100_000_000
"""The most bytes that a file of measurements may have."""

_MOST_BYTES_PER_CHARACTER = 4

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""The first bytes of a zip archive, such as .xlsx and .ods, and of an .xls file."""

FileFinder = Callable[[str], Path]
"""Returns the path of a file from the name that the author typed."""


@dataclass(frozen=True)
class DataFile:
    """The file of measurements that the option ``data`` names."""

    name: str
    """The name as the author typed it."""
    digest: str
    """A hash of the file, which stands for the content in comparisons and cache keys."""
    content: str = field(repr=False, compare=False)
    """The text of the file."""


class BodyFile(NamedTuple):
    """A file that holds the body of a directive."""

    name: str
    """The name as the author typed it."""
    path: str
    """The path at which the file was found."""
    text: str
    """The text of the file."""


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
        name = _unquoted(names[0]) if names else ""
        if not name:
            return self
        data_file, advice = _read_data_file(name, find(name))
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

        files = []
        advice = self.advice
        for name in names or varied_names:
            file, file_advice = _read_body_file(name, find(_unquoted(name)))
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


def _unquoted(name: str) -> str:
    return name.strip().strip("\"'")


def _read_body_file(name: str, path: Path) -> tuple[BodyFile, tuple[Problem, ...]]:
    """Returns the file, and any advice about its encoding."""
    try:
        if _size_of_file(path) > LONGEST_BODY * _MOST_BYTES_PER_CHARACTER:
            raise ValueError("the file is too large")
        decoded = decode(path.read_bytes())
    except (OSError, ValueError):
        raise SetupError(
            f"file: {quoted(name)} cannot be read at {path}. Name a text file of up to"
            f" {LONGEST_BODY} characters."
        ) from None
    advice = decoded.advice(f"file: {quoted(_unquoted(name))}")
    return BodyFile(name, str(path), decoded.text), advice


def _read_data_file(name: str, path: Path) -> tuple[DataFile, tuple[Problem, ...]]:
    """Returns the file, and any advice about its encoding."""
    # Most figures have no data, and this import loads OpenSSL.
    from hashlib import sha256

    subject = f"data: {quoted(name)}"
    try:
        size = _size_of_file(path)
        if size > LARGEST_DATA:
            raise SetupError(
                f"{subject} has {size / 1e6:.0f} MB, and the limit is"
                f" {LARGEST_DATA / 1e6:.0f} MB. Save only the rows and columns that you need."
            )
        content = path.read_bytes()
        if content.startswith(_WORKBOOK_SIGNATURES):
            raise SetupError(
                f"{subject}: this is a spreadsheet or a zip archive, not text."
                " Open it and save as CSV."
            )
        decoded = decode(_without_padding(content))
    except SetupError:
        raise
    except (OSError, ValueError):
        raise SetupError(f"{subject} cannot be read at {path}. Name a CSV file.") from None
    return DataFile(name, sha256(content).hexdigest(), decoded.text), decoded.advice(subject)


def _size_of_file(path: Path) -> int:
    """Returns the size in bytes. Raises ``OSError`` for a folder, a pipe or a device."""
    if not path.is_file():
        raise OSError(f"{path} is not a regular file")
    return path.stat().st_size


def _without_padding(content: bytes) -> bytes:
    """Returns the content without the zeros that a logger leaves when it is switched off."""
    length = len(content.rstrip(b"\0"))
    # In UTF-16, the first of those zeros may be half of the last character.
    return content[: length + length % 2]
