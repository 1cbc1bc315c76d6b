"""Turns the text of a file of measurements into a ``Table`` of numbers.

A fault in a cell or a row is kept with the table. It is an error only if a figure uses it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._data.table import limits
from sphinx_pendulum._data.table.cells import CellFault, TextColumn, is_number
from sphinx_pendulum._data.table.headings import NO_HEADING, Heading, find_header
from sphinx_pendulum._data.table.layout import (
    Row,
    check_commas,
    drop_cut_rows,
    find_row_layout,
    misshapen_rows,
    rows_of_numbers,
)
from sphinx_pendulum._data.table.separators import declared_separator, find_separator, split_lines
from sphinx_pendulum._data.table.text_lines import (
    NumberedLine,
    numbered_lines,
    sample_of,
    with_labels_as_header,
    without_comments,
)
from sphinx_pendulum._errors import SetupError, quoted

_MOST_MISSHAPEN = 0.25
"""If a larger share of the rows has the wrong length, the file as a whole is at fault."""

_FARTHEST_HEADER = 50
"""The number of lines above the first row in which the header is looked for."""


@dataclass(frozen=True)
class FaultyColumn:
    """A column with cells that are an error if they are used."""

    cells: Sequence[str]
    """The text of the cell in each row."""
    faults: Sequence[CellFault]
    """What is wrong, and in which rows."""


@dataclass(frozen=True, eq=False)
class Table:
    """The numbers in a file of measurements. Rows and columns count from 0."""

    headings: tuple[Heading, ...]
    """One heading for each column of the file, even an empty one, so that authors can count."""
    values: Array
    """The numbers by column and row. NaN stands for a gap or for text."""
    lines: NDArray[np.intp]
    """The line of each row in the file, from 1."""
    skipped: tuple[int, ...]
    """The lines left out once the numbers have begun, blank lines and comments aside."""
    unreadable: Mapping[int, FaultyColumn]
    """The columns that have faults, by their index."""
    misshapen: Mapping[int, str]
    """The message for each row of the wrong length, by its index. Such a row has no values."""

    def readable(self, column: int) -> Array:
        """Returns the values of a column, with NaN for each cell that is at fault."""
        values: Array = self.values[column].copy()
        if column in self.unreadable:
            for fault in self.unreadable[column].faults:
                values[fault.rows] = np.nan
        return values

    def check(self, columns: Iterable[int], in_use: Flags) -> None:
        """Raises ``SetupError`` for a fault in those columns, in a row that is ``in_use``."""
        for row, message in self.misshapen.items():
            if in_use[row]:
                raise SetupError(message)
        for column in columns:
            if column not in self.unreadable:
                continue
            for fault in self.unreadable[column].faults:
                for row in fault.rows:
                    if in_use[row]:
                        cell = quoted(self.unreadable[column].cells[row])
                        raise SetupError(
                            f"line {self.lines[row]}: {cell} in column {column + 1} {fault.cause}"
                        )


def read_table(text: str) -> Table:
    """Returns the table in a file's text, whose lines end in line feeds.

    Raises ``SetupError`` if there is no table, or if it can be read in several ways.
    """
    all_lines = numbered_lines(text)
    separator = declared_separator(all_lines[0][1])
    if separator:
        del all_lines[0]
    all_lines = with_labels_as_header(all_lines)
    content_lines = without_comments(all_lines)
    separator = separator or find_separator(content_lines)

    rows = split_lines(content_lines, separator)
    layout = find_row_layout(rows)
    rows, skipped = rows_of_numbers(rows, layout)
    if len(rows) > limits.MOST_ROWS:
        raise limits.too_many_rows()

    first_line = rows[0][0]
    lines_above = [line for line in all_lines if line[0] < first_line][-_FARTHEST_HEADER:]
    header_index, headings = _header(lines_above, rows, layout.width, separator)
    if headings:
        # A damaged first row of numbers is counted as skipped, and not ignored like a title.
        rows_between = split_lines(without_comments(lines_above[header_index + 1 :]), separator)
        skipped += [line for line, cells in rows_between if any(map(is_number, cells))]
    skipped += drop_cut_rows(rows, layout.width, bool(headings), separator)

    width = max(layout.width, len(headings))
    misshapen = misshapen_rows(rows, width, separator)
    few_are_misshapen = len(misshapen) <= _MOST_MISSHAPEN * len(rows)
    if separator == ",":
        rows_to_check = rows
        if few_are_misshapen:
            rows_to_check = [row for index, row in enumerate(rows) if index not in misshapen]
        check_commas(rows_to_check, len(headings), dict(all_lines))
    if not few_are_misshapen:
        raise SetupError(next(iter(misshapen.values())))
    _even_out(rows, width, misshapen)
    return _table_of_rows(rows, headings, separator, sorted(skipped), misshapen)


def _header(
    lines_above: Sequence[NumberedLine], rows: Sequence[Row], width: int, separator: str
) -> tuple[int, list[Heading]]:
    """Returns the index of the header in ``lines_above`` and its headings, which may be none."""
    texts = [text for _, text in lines_above]
    usual_rows = [cells for _, cells in sample_of(rows) if len(cells) == width]
    is_filled = [any(cells[column] for cells in usual_rows) for column in range(width)]
    if separator in (" ", ",") and _begin_with_row_numbers(rows):
        # R and pandas give their row numbers no heading, nor always a place for one.
        index, headings = find_header(texts, separator, is_filled[1:])
        if headings and len(headings) == width - 1 and texts[index][0] in ' "':
            return index, [NO_HEADING, *headings]
    return find_header(texts, separator, is_filled)


def _begin_with_row_numbers(rows: Sequence[Row]) -> bool:
    """Returns whether the first column counts the rows, from 0 or from 1."""
    digits = "".join(cells[0] for _, cells in rows[:10])
    return len(rows) > 1 and ("0123456789".startswith(digits) or "12345678910".startswith(digits))


def _even_out(rows: Sequence[Row], width: int, misshapen: Container[int]) -> None:
    """Gives every row ``width`` cells in place, and empties those of the misshapen rows."""
    if width * len(rows) > limits.MOST_CELLS:
        raise limits.too_many_cells()
    for index, (_, cells) in enumerate(rows):
        if index in misshapen:
            cells.clear()
        if len(cells) != width:
            cells[:] = cells[:width] + [""] * (width - len(cells))


def _table_of_rows(
    rows: Sequence[Row],
    headings: list[Heading],
    separator: str,
    skipped: list[int],
    misshapen: Mapping[int, str],
) -> Table:
    """Reads the numbers in rows of equal length, column by column."""
    width = len(rows[0][1])
    columns = [TextColumn([cells[index] for _, cells in rows]) for index in range(width)]
    # A separator at the end of each line makes no column.
    while len(columns) > max(len(headings), 1) and not any(columns[-1].cells):
        columns.pop()
    headings = headings + [NO_HEADING] * (len(columns) - len(headings))

    decimal_marks = {mark for column in columns for mark in column.decimal_marks}
    unreadable = {}
    for index, column in enumerate(columns):
        faults = column.faults(decimal_marks, separator)
        if faults:
            unreadable[index] = FaultyColumn(column.cells, faults)
        if column.unit:
            headings[index] = replace(headings[index], unit=column.unit)

    values = np.array([column.values() for column in columns])
    lines = np.array([line for line, _ in rows], dtype=np.intp)
    return Table(tuple(headings), values, lines, tuple(skipped), unreadable, misshapen)
