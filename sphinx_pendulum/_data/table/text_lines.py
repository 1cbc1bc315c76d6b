"""Cleans the text of a file of measurements, and cuts it into numbered lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from sphinx_pendulum._data.table import limits
from sphinx_pendulum._data.table.cells import UNIT
from sphinx_pendulum._errors import SetupError

NumberedLine = tuple[int, str]
"""The number of a line in the file, from 1, and its text."""

_Item = TypeVar("_Item")

_SAMPLE_SIZE = 200
"""The layout of a file is judged from at most this many of its lines."""
_MOST_LINES_IN_CELL = 20
"""A quoted cell may span this many lines."""

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")

_COMMENT = re.compile(r' *"?(?:#(?!N/A|NV\b|[A-Z¡/0]+[!?])|%|//)')
"""Matches the start of a comment, but not a spreadsheet's error code such as ``#DIV/0!``."""

_SERIAL_MONITOR_CLOCK = re.compile(r"^\d\d:\d\d:\d\d[.:]\d{3} -> ", re.MULTILINE)
"""Matches the time of day that Arduino's serial monitor puts before each line."""

_UNCLOSED_CELL = re.compile(r'(?:^|[,;\t])"[^"]*$')
"""Matches a line that ends inside a quoted cell."""
_REST_OF_CELL = re.compile(r'[^"]*"(?:$|[,;\t])')
"""Matches the start of a line, up to the quote that closes such a cell."""

_LABELLED_VALUE = re.compile(
    r"\b([^\W\d]\w{0,40}(?: [^\W\d]\w{0,40}){0,2}(?: ?[(\[][^)\]]{0,20}[)\]])?) ?[:=]\s*"
    rf"((?:[^\s,;|]|,(?=\d))+(?: {UNIT.pattern}(?![^\s,;|]| ?[:=]))?)"
)
"""Matches ``angle (deg): 1.5`` or ``x = 2 m``, with a group for the label and one for the value."""

_FULL_WIDTH = re.compile("[\\uff01-\\uff5e]")
_FULL_WIDTH_OFFSET = 0xFEE0
"""The distance in Unicode from an ASCII character to its East Asian full-width form."""

_LOOK_ALIKES = {"-": "−–—‐‑‒﹣", " ": "\u00a0\u2007\u2009\u202f", "": "\u200b\u200e\u200f\ufeff"}
"""The characters that look like a hyphen, a space or nothing."""


def numbered_lines(text: str) -> list[NumberedLine]:
    """Returns the lines that are not blank. Raises ``SetupError`` if they cannot be a table."""
    text = _cleaned(text)
    texts = text.split("\n")
    longest = max(texts, key=len)
    if len(longest) > limits.LONGEST_LINE:
        raise SetupError(
            f"line {texts.index(longest) + 1}: it has more than {limits.LONGEST_LINE} characters."
            " Save the measurements with one line for each time."
        )
    if '"' in text:
        _join_quoted_line_breaks(texts)
    lines = [(number, line) for number, line in enumerate(texts, 1) if line.strip(' \t\f,;"')]
    if not lines:
        raise SetupError("the file is empty. Save the measurements in it as CSV.")
    if len(lines) > limits.MOST_ROWS + limits.MOST_TITLES:
        raise limits.too_many_rows()
    return lines


def without_comments(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    """Returns the lines that do not begin with ``#``, ``%`` or ``//``."""
    return [line for line in lines if not _COMMENT.match(line[1])]


def with_labels_as_header(lines: list[NumberedLine]) -> list[NumberedLine]:
    """Returns a serial log such as ``t:20, angle:1.5`` as a header and rows, with tabs.

    The lines of any other file are returned as they are.
    """
    sample = sample_of(lines)
    label_counts = Counter(_labels_and_values(text[:1000])[0] for _, text in sample)
    usual_labels = max(label_counts, key=label_counts.__getitem__, default=())
    if len(usual_labels) < 2 or label_counts[usual_labels] <= max(len(sample) // 2, 1):
        return lines

    rows: list[NumberedLine] = []
    for number, text in lines:
        labels, values = _labels_and_values(text)
        if labels == usual_labels:
            rows.append((number, "\t".join(values)))
        elif rows and not _COMMENT.match(text):
            # Any word will do to have this line counted among those that are skipped.
            rows.append((number, "other"))
    return [(0, "\t".join(usual_labels)), *rows]


def sample_of(items: Sequence[_Item]) -> Sequence[_Item]:
    """Returns a few hundred of the lines or rows at most, evenly spread."""
    return items[:: len(items) // _SAMPLE_SIZE + 1]


def _cleaned(text: str) -> str:
    """Returns the text without what loggers and word processors add. Refuses a binary file."""
    # A file may end with a logger's zero, or with the end mark of DOS.
    text = text.rstrip("\0\x1a")
    start = text[:4096]
    control_count = len(_CONTROL_CHARACTER.findall(start))
    if control_count > max(len(start) // 20, 3) or start.startswith("%PDF-"):
        raise SetupError("this is not a text file. Export the measurements as CSV.")
    # Windows doubles the line ends of some programs, hence the 2.
    if text.count("\n") > 2 * (limits.MOST_ROWS + limits.MOST_TITLES):
        raise limits.too_many_rows()
    # Python 3.10's csv module refuses a zero character.
    text = _without_look_alikes(text).replace("\0", "\ufffd")
    if " -> " in text:
        text = _SERIAL_MONITOR_CLOCK.sub("", text)
    return text


def _without_look_alikes(text: str) -> str:
    """Returns the text with ASCII's digits, minus signs and spaces."""
    if text.isascii():
        return text
    text = _FULL_WIDTH.sub(lambda match: chr(ord(match[0]) - _FULL_WIDTH_OFFSET), text)
    for usual, look_alikes in _LOOK_ALIKES.items():
        for look_alike in look_alikes:
            text = text.replace(look_alike, usual)
    return text


def _join_quoted_line_breaks(texts: list[str]) -> None:
    """Joins the lines of each quoted cell in place. Blank lines keep the later lines' numbers."""
    for first in range(len(texts)):
        for last in range(first + 1, min(first + _MOST_LINES_IN_CELL, len(texts))):
            if not (texts[first].count('"') % 2 and _UNCLOSED_CELL.search(texts[first])):
                break
            if '"' not in texts[last]:
                continue
            joined = " ".join(texts[first : last + 1])
            if not _REST_OF_CELL.match(texts[last]) or len(joined) > limits.LONGEST_LINE:
                break
            texts[first : last + 1] = [joined] + [""] * (last - first)


def _labels_and_values(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the labels and the values in a line such as ``t:20, angle:1.5``."""
    pairs = _LABELLED_VALUE.findall(text)
    if not pairs:
        return (), ()
    labels, values = zip(*pairs, strict=True)
    return labels, values
