"""Turns the bytes of a file of measurements into a table of numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._data.cells import (
    UNIT,
    TextColumn,
    is_gap,
    is_number,
    is_word,
    split,
    without_look_alikes,
)
from sphinx_pendulum._data.headings import NO_HEADING, Heading, find_header
from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._files import decode
from sphinx_pendulum._options.source import LARGEST_DATA

MOST_ROWS = 500_000
MOST_BYTES = LARGEST_DATA
MOST_COLUMNS = 1000
MOST_CELLS = 10_000_000
_LONGEST_LINE = 100_000
_MOST_TITLES = 1000
_MOST_NUMERIC_TITLES = 3
_MOST_BREAKS = 20
_SAMPLE = 200

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_COMMENT = re.compile(r' *"?(?:#(?!N/A|NV\b|[A-Z¡/0]+[!?])|%|//)')
_REMARK = re.compile(r"(?<=\d)[ \t]+[#%] +[^\W\d].*")
_MONITOR_CLOCK = re.compile(r"^\d\d:\d\d:\d\d[.:]\d{3} -> ", re.MULTILINE)
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"[^"]*$')
_CLOSING_QUOTE = re.compile(r'[^"]*"(?:$|[,;\t])')
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_LABELLED = re.compile(
    r"\b([^\W\d]\w{0,40}(?: [^\W\d]\w{0,40}){0,2}(?: ?[(\[][^)\]]{0,20}[)\]])?) ?[:=]\s*"
    rf"((?:[^\s,;|]|,(?=\d))+(?: {UNIT.pattern}(?![^\s,;|]| ?[:=]))?)"
)

_Line = tuple[int, str]
_Row = tuple[int, list[str]]
_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Table:
    headings: tuple[Heading, ...]
    """One for each column of the file, so that authors can count them."""
    values: NDArray[np.float64]
    """By column and row. NaN stands for a gap or for text."""
    lines: NDArray[np.intp]
    """The line of each row, from 1."""
    skipped: tuple[int, ...]
    """Lines left out once the numbers have begun, blank lines and comments aside."""
    unreadable: Mapping[int, str]
    """By column, from 0: the error to raise if that column is used."""


def read_table(content: bytes) -> Table:
    everything = _lines(_text(content))
    declared = re.fullmatch(r'"?sep=([^\w"])"?[,;\t]*', everything[0][1], re.IGNORECASE)
    everything = _without_labels(everything[bool(declared) :])
    lines = [line for line in everything if not _COMMENT.match(line[1])]
    separator = declared[1] if declared else _separator([text for _, text in _sample(lines)])
    rows = _split(lines, separator)
    width, numeric = _shape([cells for _, cells in _sample(rows)])
    rows, skipped = _body(rows, width, numeric)

    full = [cells for _, cells in _sample(rows) if len(cells) == width]
    filled = [any(cells[column] for cells in full) for column in range(width)]
    above = [line for line in everything if line[0] < rows[0][0]][-50:]
    if indexed := separator in " ," and _is_index(rows):
        # R and pandas give their row numbers no heading, nor always a place for one.
        index, headings = find_header([text for _, text in above], separator, filled[1:])
        indexed = 0 < len(headings) == width - 1 and above[index][1][0] in ' "'
        headings.insert(0, NO_HEADING)
    if not indexed:
        index, headings = find_header([text for _, text in above], separator, filled)

    if headings:
        # A first row that is spoilt must not pass for a title.
        below = _split([line for line in above[index:] if not _COMMENT.match(line[1])], separator)
        skipped += [n for n, cells in below if n > above[index][0] and any(map(is_number, cells))]
    skipped += _drop_cut_rows(rows, width, bool(headings), separator)
    if separator == ",":
        _check_commas(rows, len(headings), dict(everything))
    width = _even_out(rows, width, len(headings), separator)
    return _table(rows, width, headings, separator, sorted(skipped))


def _text(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise _too_large(f"{MOST_BYTES // 10**6} MB")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SetupError(
            "this is a spreadsheet or a zip archive, not text. Open it and save as CSV."
        )
    # A logger that is switched off leaves zeros at the end of its file.
    text = decode(content).rstrip("\0\x1a")
    start = text[:4096]
    if len(_CONTROL.findall(start)) > max(len(start) // 20, 3) or start.startswith("%PDF-"):
        raise SetupError("this is not a text file. Export the measurements as CSV.")
    # Windows doubles the line ends of some programs, hence the 2.
    if text.count("\n") > 2 * (MOST_ROWS + _MOST_TITLES):
        raise _too_large(f"{MOST_ROWS} rows")
    text = without_look_alikes(text).replace("\0", "\ufffd")
    return _MONITOR_CLOCK.sub("", text) if " -> " in text else text


def _too_large(limit: str) -> SetupError:
    return SetupError(f"the file has more than {limit}, which is the limit. Save a part of it.")


def _lines(text: str) -> list[_Line]:
    """Those that are not blank, with their numbers."""
    texts = text.split("\n")
    if len(longest := max(texts, key=len)) > _LONGEST_LINE:
        raise SetupError(
            f"line {texts.index(longest) + 1}: it has more than {_LONGEST_LINE} characters."
            " Save the measurements with one line for each time."
        )
    for index in range(len(texts) if '"' in text else 0):
        # A quoted cell may hold line breaks.
        for end in range(index + 1, min(index + _MOST_BREAKS, len(texts))):
            if not (texts[index].count('"') % 2 and _OPEN_QUOTE.search(texts[index])):
                break
            if '"' in texts[end]:
                joined = " ".join(texts[index : end + 1])
                if not _CLOSING_QUOTE.match(texts[end]) or len(joined) > _LONGEST_LINE:
                    break
                texts[index : end + 1] = [joined] + [""] * (end - index)
    lines = [(n, line) for n, line in enumerate(texts, 1) if line.strip(' \t\f,;"')]
    if not lines:
        raise SetupError("the file is empty. Save the measurements in it as CSV.")
    if len(lines) > MOST_ROWS + _MOST_TITLES:
        raise _too_large(f"{MOST_ROWS} rows")
    return lines


def _sample(items: Sequence[_T]) -> Sequence[_T]:
    return items[:: len(items) // _SAMPLE + 1]


def _without_labels(lines: list[_Line]) -> list[_Line]:
    """Makes a header and rows of a serial log such as ``t:20, angle:1.5``."""

    def parts(text: str) -> tuple[tuple[str, ...], ...]:
        return tuple(zip(*_LABELLED.findall(text), strict=True)) or ((), ())

    sample = _sample(lines)
    found = Counter(parts(text[:1000])[0] for _, text in sample)
    labels = max(found, key=found.__getitem__, default=())
    if len(labels) < 2 or found[labels] <= max(len(sample) // 2, 1):
        return lines
    rows = [(0, "\t".join(labels))]
    for number, text in lines:
        names, cells = parts(text)
        if names == labels:
            rows.append((number, "\t".join(cells)))
        elif len(rows) > 1 and not _COMMENT.match(text):
            rows.append((number, "other"))
    return rows


def _separator(sample: Sequence[str]) -> str:
    """The one that leaves the most digits in cells that are numbers."""

    def digits(separator: str) -> float:
        rows = (split(_REMARK.sub("", text), separator)[:50] for text in sample)
        return sum(
            _weight(row) * sum(map(str.isdigit, "".join(filter(is_number, row))))
            for row in rows
            if len(row) > 1
        )

    scores = {separator: digits(separator) for separator in "\t;|, "}
    # Tabs are white space too, and spaces would also find the number in a cell "Run 1".
    if scores["\t"] > 0.7 * scores[" "]:
        del scores[" "]
    best = max(scores, key=scores.__getitem__)
    if best == "," and digits(", ") >= scores[","]:
        both = (text for text in sample if re.search(r"\d,\d+, ", text) and "." not in text)
        return ", " if 2 * len(list(both)) >= len(sample) else ","
    return best


def _weight(cells: list[str]) -> float:
    """A title such as "Length, 0.5" says little about the table."""
    return 0.05 if cells and is_word(cells[0]) else 1


def _split(lines: Sequence[_Line], separator: str) -> list[_Row]:
    rows, count = [], 0
    for number, text in lines:
        cells = split(_REMARK.sub("", text) if "# " in text or "% " in text else text, separator)
        if len(cells) > MOST_COLUMNS:
            raise SetupError(
                f"line {number}: it has {len(cells)} columns, and the limit is {MOST_COLUMNS}."
                " Save one line for each time, with only the columns that you need."
            )
        if (count := count + len(cells)) > MOST_CELLS:
            raise _too_large(f"{MOST_CELLS} cells")
        rows.append((number, cells))
    return rows


def _no_numbers() -> SetupError:
    return SetupError(
        "the file has no rows of numbers. It needs one line for each time, with commas,"
        " semicolons, tabs or spaces between the numbers."
    )


def _shape(sample: Sequence[list[str]]) -> tuple[int, list[int]]:
    """How many cells a usual row has, and which of them hold numbers."""

    def weight(cells: list[str]) -> float:
        return sum(map(is_number, cells)) * _weight(cells)

    runs = (list(run) for _, run in groupby(sample, lambda cells: weight(cells) > 0))
    block = max(runs, key=lambda run: sum(map(weight, run)), default=[])
    widths: dict[int, float] = {}
    for cells in block:
        widths[len(cells)] = widths.get(len(cells), 0) + weight(cells)
    width = max(widths, key=widths.__getitem__, default=0)
    columns = zip(*(cells for cells in block if len(cells) == width), strict=True)
    numeric = [
        index
        for index, column in enumerate(columns)
        if sum(map(is_number, column)) >= max(sum(map(is_word, column)), 1)
    ]
    if not numeric:
        raise _no_numbers()
    return width, numeric


def _body(rows: Sequence[_Row], width: int, numeric: list[int]) -> tuple[list[_Row], list[int]]:
    """The rows of numbers, and the lines among or below them that are something else."""

    def is_row(cells: list[str]) -> bool:
        if len(cells) > numeric[0] and is_number(cells[numeric[0]]):
            return len(cells) == width or sum(map(is_word, cells[numeric[0] :])) * 2 < len(cells)
        given = [cells[n] for n in numeric if n < len(cells) and not is_gap(cells[n])]
        if not given:
            return len(cells) == width and all(map(is_gap, cells))
        return not is_word(given[0]) and any(map(is_number, given))

    kept = [is_row(cells) for _, cells in rows]
    numbered = (n for n, row in enumerate(rows) if kept[n] and any(map(is_number, row[1])))
    first = list(islice(numbered, 2 * _MOST_NUMERIC_TITLES + 2))
    if not first:
        raise _no_numbers()
    start = first[0]
    # A few lines of numbers are titles if a new header follows, and then more rows.
    titles = [cells for _, cells in rows[:start]]
    for count in range(1, min(_MOST_NUMERIC_TITLES, len(first) // 2) + 1):
        for _, cells in rows[first[count - 1] + 1 : first[count]][-3:]:
            is_header = len(cells) >= width - 1 and sum(map(is_word, cells)) >= len(numeric)
            if is_header and len(cells) > numeric[-1] and cells not in titles:
                start = first[count]
    if start + 1 < len(rows) and _are_column_numbers(rows[start][1], rows[start + 1][1]):
        start += kept[start + 1]
    body = [row for row, keep in zip(rows[start:], kept[start:], strict=True) if keep]
    if len(body) > MOST_ROWS:
        raise _too_large(f"{MOST_ROWS} rows")
    return body, [rows[n][0] for n in range(start, len(rows)) if not kept[n]]


def _are_column_numbers(cells: list[str], below: list[str]) -> bool:
    """The header that pandas writes for columns without names."""
    counted = [str(number) for number in range(len(cells))]
    return len(cells) > 1 and (cells, *below[:1]) in ((["", *counted[:-1]], "0"), (counted, "0.0"))


def _is_index(rows: Sequence[_Row]) -> bool:
    first = "".join(cells[0] for _, cells in rows[:10])
    return len(rows) > 1 and ("0123456789".startswith(first) or "12345678910".startswith(first))


def _drop_cut_rows(rows: list[_Row], width: int, has_header: bool, separator: str) -> list[int]:
    """A log may begin and end in the middle of a line."""

    def is_cut(cells: list[str]) -> bool:
        return len(cells) < width and (
            separator == " " or sum(len(other) <= len(cells) for _, other in rows) == 1
        )

    dropped = []
    if len(rows) > 1 and is_cut(rows[-1][1]):
        dropped.append(rows.pop()[0])
    if len(rows) > 1 and not has_header and is_cut(rows[0][1]):
        dropped.append(rows.pop(0)[0])
    return dropped


def _check_commas(rows: Sequence[_Row], headings: int, texts: Mapping[int, str]) -> None:
    """Refuses rows like ``0,5,1,2``, in which only some commas may separate columns."""
    lengths = {len(cells) for _, cells in rows}
    if lengths == {headings}:
        return
    longest, sample = max(lengths), [cells for _, cells in _sample(rows)]
    if any(is_number(cell) and re.search("[.,]", cell) for row in sample for cell in row):
        usual = headings or min(lengths)
        odd = (n for n, cells in rows if any(cells[usual:]) and _THOUSANDS.search(texts[n]))
    elif headings:
        odd = (n for n, cells in rows if any(cells[headings:]) or len(cells) < longest)
    else:
        columns = list(zip(*sample, strict=False))
        unsigned = [all(cell[:1].isdigit() for cell in column) for column in columns]
        in_pairs = len(columns) > 2 and len(columns) % 2 == 0 and all(unsigned[1::2])
        repeats = any(unsigned[1:2]) and len(set(columns[0])) < 0.7 * len(sample)
        padded = any(re.fullmatch(r"0\d+|-0", cell) for row in sample for cell in row)
        odd = (n for n, _ in rows if in_pairs or repeats or padded or len(lengths) > 1)
    for number in odd:
        if '"' not in texts[number] and re.search(r"\d,\d", texts[number]):
            raise SetupError(
                f"line {number}: in {quoted(texts[number])}, a comma may separate columns or mark"
                " decimals or thousands. Save the file with semicolons between the columns. If"
                " every comma does separate, give each column a heading, and each row all cells."
            )


def _even_out(rows: Sequence[_Row], usual: int, headings: int, separator: str) -> int:
    """Gives all rows one length, and returns it."""
    width = max(usual, headings)
    if width * len(rows) > MOST_CELLS:
        raise _too_large(f"{MOST_CELLS} cells")
    for number, cells in rows:
        if len(cells) == width:
            continue
        if separator == " ":
            raise SetupError(
                f"line {number}: {quoted(' '.join(cells))} has {len(cells)} cells where other rows"
                f" have {width}, and spaces do not show which column is which. Write nan in each"
                " gap, or save the file with commas or tabs."
            )
        if any(map(is_number, cells[width:])):
            raise SetupError(
                f"line {number}: {quoted(separator.join(cells))} has {len(cells)} cells, but the"
                f" table has {width} columns. Look for a decimal comma, a thousands separator or"
                " two rows on one line, or give every column a heading."
            )
        cells[:] = cells[:width] + [""] * (width - len(cells))
    return width


def _table(
    rows: Sequence[_Row], width: int, headings: list[Heading], separator: str, skipped: list[int]
) -> Table:
    columns = [TextColumn([cells[index] for _, cells in rows]) for index in range(width)]
    # A separator at the end of each line makes no column.
    while len(columns) > max(len(headings), 1) and not any(columns[-1].cells):
        columns.pop()
    headings = headings + [NO_HEADING] * (len(columns) - len(headings))
    marks = {mark for column in columns for mark in column.marks}
    unreadable = {}
    for index, column in enumerate(columns):
        if problem := column.problem(index + 1, marks, separator):
            unreadable[index] = f"line {rows[problem[0]][0]}: {problem[1]}"
        headings[index] = replace(headings[index], unit=column.unit or headings[index].unit)
    values = np.array([column.values() for column in columns])
    lines = np.array([number for number, _ in rows], dtype=np.intp)
    return Table(tuple(headings), values, lines, tuple(skipped), unreadable)
