"""Finds the rows of numbers among the lines of a file, and those with the wrong length.

The lines come split into cells. A gap is a cell that stands for a missing value, and a word is a
cell of text.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from sphinx_pendulum._data.table.cells import UNIT, is_gap, is_number, is_word
from sphinx_pendulum._data.table.text_lines import sample_of
from sphinx_pendulum._errors import SetupError, quoted

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""

_MOST_SETTINGS_ROWS = 3
"""The most rows of numbers that can be a small table of settings above the real one."""

_MOST_SUMMARY_ROWS = 5
"""The most rows at the end of a file that are searched for a label such as "Total"."""

_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
"""Matches a number such as 1,234, whose comma may separate thousands."""
_SUMMARY_LABEL = re.compile(
    r"(?i:total|sum|summe|somme|suma|gesamt|mean|average|mittelwert|moyenne|media|promedio):?"
)


@dataclass(frozen=True)
class RowLayout:
    """What a usual row of the table looks like. Columns count from 0."""

    width: int
    """The number of its cells."""
    numeric_columns: list[int]
    """The columns that hold numbers, and no more words than numbers."""
    full_columns: list[int]
    """Those numeric columns that have a number in most rows."""


def row_weight(cells: list[str]) -> float:
    """Returns how much a row says about the table. A title such as "Length, 0.5" says little."""
    return 0.05 if cells and is_word(cells[0]) else 1


def find_row_layout(rows: Sequence[Row]) -> RowLayout:
    """Returns the layout of the block of adjacent rows that has the most numbers."""

    def score(cells: list[str]) -> float:
        return sum(map(is_number, cells)) * row_weight(cells)

    sample = [cells for _, cells in sample_of(rows)]
    blocks = (list(block) for _, block in groupby(sample, lambda cells: score(cells) > 0))
    best_block = max(blocks, key=lambda block: sum(map(score, block)), default=[])

    score_by_width: dict[int, float] = defaultdict(float)
    for cells in best_block:
        score_by_width[len(cells)] += score(cells)
    width = max(score_by_width, key=score_by_width.__getitem__, default=0)

    usual_rows = [cells for cells in best_block if len(cells) == width]
    numeric_columns = []
    full_columns = []
    for index, column in enumerate(zip(*usual_rows, strict=True)):
        number_count = sum(map(is_number, column))
        if number_count >= max(sum(map(is_word, column)), 1):
            numeric_columns.append(index)
            if 2 * number_count > len(column):
                full_columns.append(index)
    if not numeric_columns:
        raise _no_numbers()
    return RowLayout(width, numeric_columns, full_columns)


def rows_of_numbers(rows: Sequence[Row], layout: RowLayout) -> tuple[list[Row], list[int]]:
    """Returns the rows of numbers, and the lines among or below them that are something else."""
    is_kept = [_is_row_of_numbers(cells, layout) for _, cells in rows]
    # A spreadsheet's last rows may have their labels in a column of text, and look like any other.
    for index in range(len(rows))[-_MOST_SUMMARY_ROWS:]:
        if _is_summary(rows[index][1]):
            is_kept[index] = False

    start = _first_row(rows, is_kept, layout)
    last = max(index for index, kept in enumerate(is_kept) if kept)
    for index in range(start, last):
        cells = rows[index][1]
        if is_kept[index] or len(cells) != layout.width or _is_summary(cells):
            continue
        if sum(map(is_number, cells)) > 1:
            # Amid the rows, a word is a gap. It spoils nothing if its column is not in use.
            cells[:] = ["" if is_word(cell) else cell for cell in cells]
            is_kept[index] = True

    indices = range(start, len(rows))
    kept_rows = [rows[index] for index in indices if is_kept[index]]
    skipped_lines = [rows[index][0] for index in indices if not is_kept[index]]
    return kept_rows, skipped_lines


def drop_cut_rows(rows: list[Row], width: int, has_header: bool, separator: str) -> list[int]:
    """Drops an incomplete first or last row, as a logger may leave, and returns their lines."""

    def is_cut(cells: list[str]) -> bool:
        if len(cells) >= width:
            return False
        # With other separators, a row may be short because its last value is missing. So a row
        # counts as cut only if no other is as short.
        return separator == " " or sum(len(other) <= len(cells) for _, other in rows) == 1

    dropped_lines = []
    if len(rows) > 1 and is_cut(rows[-1][1]):
        dropped_lines.append(rows.pop()[0])
    if len(rows) > 1 and not has_header and is_cut(rows[0][1]):
        dropped_lines.append(rows.pop(0)[0])
    return dropped_lines


def check_commas(rows: Sequence[Row], heading_count: int, line_texts: Mapping[int, str]) -> None:
    """Refuses rows like ``0,5,1,2``, in which only some commas may separate columns."""
    for line in _lines_with_doubtful_commas(rows, heading_count, line_texts):
        text = line_texts[line]
        if '"' not in text and re.search(r"\d,\d", text):
            raise SetupError(
                f"line {line}: in {quoted(text)}, a comma may separate columns or mark"
                " decimals or thousands. Save the file with semicolons between the columns. If"
                " every comma does separate, give each column a heading, and each row all cells."
            )


def misshapen_rows(rows: Sequence[Row], width: int, separator: str) -> dict[int, str]:
    """Returns a message for each row whose cells cannot be put into ``width`` columns."""
    messages = {}
    for index, (line, cells) in enumerate(rows):
        if len(cells) == width:
            continue
        extra_cells = [cell for cell in cells[width:] if not is_gap(cell)]
        ends_in_note = (
            extra_cells and is_word(extra_cells[0]) and not UNIT.fullmatch(extra_cells[0])
        )
        if ends_in_note and not any(map(is_word, cells[:width])):
            continue
        if separator == " ":
            messages[index] = (
                f"line {line}: {quoted(' '.join(cells))} has {len(cells)} cells where other rows"
                f" have {width}, and spaces do not show which column is which. Write nan in each"
                " gap, or save the file with commas or tabs."
            )
        elif any(map(is_number, extra_cells)):
            messages[index] = (
                f"line {line}: {quoted(separator.join(cells))} has {len(cells)} cells, but the"
                f" table has {width} columns. Look for a decimal comma, a thousands separator or"
                " two rows on one line, or give every column a heading."
            )
    return messages


def _no_numbers() -> SetupError:
    return SetupError(
        "the file has no rows of numbers. It needs one line for each time, with commas,"
        " semicolons, tabs or spaces between the numbers."
    )


def _is_row_of_numbers(cells: list[str], layout: RowLayout) -> bool:
    """Returns whether the cells are measurements or gaps, rather than a title or a note."""
    has_usual_width = len(cells) == layout.width
    first_numeric = layout.numeric_columns[0]
    full_columns = layout.full_columns
    if has_usual_width and len(full_columns) > 1 and full_columns[0] > first_numeric:
        # An instrument may list its settings to the left of the first rows.
        if all(is_number(cells[column]) for column in full_columns):
            return True
        if all(is_word(cells[column]) for column in full_columns):
            return False

    if len(cells) > first_numeric and is_number(cells[first_numeric]):
        return has_usual_width or 2 * sum(map(is_word, cells[first_numeric:])) < len(cells)

    given = [
        cells[column]
        for column in layout.numeric_columns
        if column < len(cells) and not is_gap(cells[column])
    ]
    if not given:
        return has_usual_width and all(map(is_gap, cells))
    return not is_word(given[0]) and any(map(is_number, given))


def _first_row(rows: Sequence[Row], is_kept: Sequence[bool], layout: RowLayout) -> int:
    """Returns the index of the row at which the measurements begin."""
    with_numbers = (
        index
        for index, (_, cells) in enumerate(rows)
        if is_kept[index] and any(map(is_number, cells))
    )
    candidates = list(islice(with_numbers, 2 * _MOST_SETTINGS_ROWS + 2))
    if not candidates:
        raise _no_numbers()
    start = candidates[0]

    # A few lines of numbers are settings if a new header follows, and then more rows.
    titles = [cells for _, cells in rows[:start]]
    for count in range(1, min(_MOST_SETTINGS_ROWS, len(candidates) // 2) + 1):
        rows_between = rows[candidates[count - 1] + 1 : candidates[count]]
        if any(
            _could_be_header(cells, layout) and cells not in titles
            for _, cells in rows_between[-3:]
        ):
            start = candidates[count]

    has_next_row = start + 1 < len(rows) and is_kept[start + 1]
    if has_next_row and _are_column_numbers(rows[start][1], rows[start + 1][1]):
        start += 1
    return start


def _could_be_header(cells: list[str], layout: RowLayout) -> bool:
    """Returns whether the cells are wide enough, with a word for each column of numbers."""
    is_wide_enough = len(cells) >= layout.width - 1 and len(cells) > layout.numeric_columns[-1]
    return is_wide_enough and sum(map(is_word, cells)) >= len(layout.numeric_columns)


def _is_summary(cells: list[str]) -> bool:
    """Returns whether the row begins with a label such as "Total" or "Mean"."""
    return bool(cells and _SUMMARY_LABEL.fullmatch(cells[0]))


def _are_column_numbers(cells: list[str], cells_below: list[str]) -> bool:
    """Returns whether the cells are the header that pandas writes for columns without names."""
    if len(cells) < 2:
        return False
    numbers = [str(number) for number in range(len(cells))]
    is_above_index = cells == ["", *numbers[:-1]] and cells_below[:1] == ["0"]
    is_above_times = cells == numbers and cells_below[:1] == ["0.0"]
    return is_above_index or is_above_times


def _lines_with_doubtful_commas(
    rows: Sequence[Row], heading_count: int, line_texts: Mapping[int, str]
) -> Iterator[int]:
    """Yields the lines in which splitting at every comma may have cut a number in two."""
    lengths = {len(cells) for _, cells in rows}
    if lengths == {heading_count}:
        return
    longest = max(lengths)
    sample = [cells for _, cells in sample_of(rows)]
    has_decimals = any(
        is_number(cell) and re.search("[.,]", cell) for cells in sample for cell in cells
    )
    if has_decimals:
        # The decimal marks have survived, so a stray comma can only mark thousands.
        width = heading_count or min(lengths)
        for line, cells in rows:
            if any(cells[width:]) and _THOUSANDS.search(line_texts[line]):
                yield line
    elif heading_count:
        for line, cells in rows:
            if any(cells[heading_count:]) or len(cells) < longest:
                yield line
    elif len(lengths) > 1 or _look_like_split_decimals(sample):
        for line, _ in rows:
            yield line


def _look_like_split_decimals(sample: Sequence[list[str]]) -> bool:
    """Returns whether rows of integers may be the whole and the decimal parts of numbers."""
    columns = list(zip(*sample, strict=False))
    is_unsigned = [all(cell[:1].isdigit() for cell in column) for column in columns]
    come_in_pairs = len(columns) > 2 and len(columns) % 2 == 0 and all(is_unsigned[1::2])
    # The whole seconds of a time stay the same for several rows.
    first_repeats = any(is_unsigned[1:2]) and len(set(columns[0])) < 0.7 * len(sample)
    has_odd_zeros = any(re.fullmatch(r"0\d+|-0", cell) for cells in sample for cell in cells)
    return come_in_pairs or first_repeats or has_odd_zeros
