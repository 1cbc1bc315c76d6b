"""Reads the files that a directive names: a body, and measurements."""

from __future__ import annotations

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sphinx_pendulum._decoding import decode
from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._options.source import LONGEST_BODY, unquoted

LARGEST_DATA = 100_000_000
"""The most bytes that a file of measurements may have."""

_MOST_BYTES_PER_CHARACTER = 4

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""The first bytes of a zip archive, such as .xlsx and .ods, and of an .xls file."""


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


def read_body_file(name: str, path: Path) -> tuple[BodyFile, tuple[Problem, ...]]:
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
    advice = decoded.advice(f"file: {quoted(unquoted(name))}")
    return BodyFile(name, str(path), decoded.text), advice


def read_data_file(name: str, path: Path) -> tuple[DataFile, tuple[Problem, ...]]:
    """Returns the file, and any advice about its encoding."""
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
