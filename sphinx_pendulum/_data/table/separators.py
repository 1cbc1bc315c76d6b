"""Finds what separates the columns of a file, and splits its lines into cells.

A separator is one character, or a comma with a space where numbers have decimal commas. A space
stands for any run of white space.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence

from sphinx_pendulum._data.table import limits
from sphinx_pendulum._data.table.cells import is_number
from sphinx_pendulum._data.table.layout import Row, row_weight
from sphinx_pendulum._data.table.text_lines import NumberedLine, sample_of
from sphinx_pendulum._errors import SetupError

_DECLARATION = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)
"""Matches Excel's line ``sep=;``. The group is the separator."""

_REMARK = re.compile(r"(?<=\d)[ \t]+[#%] +[^\W\d].*")
"""Matches a comment after the last number of a line."""

_MOST_SCORED_COLUMNS = 50
"""Only this many cells of a line count when separators are compared."""


def declared_separator(first_line: str) -> str | None:
    """Returns the separator that Excel's line ``sep=;`` declares, or None for any other line."""
    declaration = _DECLARATION.fullmatch(first_line)
    return declaration[1] if declaration else None


def find_separator(lines: Sequence[NumberedLine]) -> str:
    """Returns the separator that leaves the most digits in cells that are numbers."""
    sample = [text for _, text in sample_of(lines)]
    scores = {separator: _digits_in_numbers(sample, separator) for separator in "\t;|, "}
    # Splitting at white space splits at tabs too, and scores a little more from cells such as "Run
    # 1". So tabs are preferred if they score nearly as well.
    if scores["\t"] > 0.7 * scores[" "]:
        del scores[" "]
    best = max(scores, key=scores.__getitem__)
    if best == "," and _digits_in_numbers(sample, ", ") >= scores[","]:
        with_decimal_commas = [
            text for text in sample if re.search(r"\d,\d+, ", text) and "." not in text
        ]
        if 2 * len(with_decimal_commas) >= len(sample):
            return ", "
    return best


def split_lines(lines: Sequence[NumberedLine], separator: str) -> list[Row]:
    """Returns the cells of each line, without remarks. Raises ``SetupError`` for too many."""
    rows = []
    cell_count = 0
    for number, text in lines:
        if "# " in text or "% " in text:
            text = _REMARK.sub("", text)
        cells = split_cells(text, separator)
        if len(cells) > limits.MOST_COLUMNS:
            raise SetupError(
                f"line {number}: it has {len(cells)} columns, and the limit is"
                f" {limits.MOST_COLUMNS}. Save one line for each time, with only the columns that"
                " you need."
            )
        cell_count += len(cells)
        if cell_count > limits.MOST_CELLS:
            raise limits.too_many_cells()
        rows.append((number, cells))
    return rows


def split_cells(line: str, separator: str) -> list[str]:
    """Returns the cells of one line, without the quotes and spaces around them."""
    if '"' in line:
        # The csv module takes one single character as its delimiter.
        if separator == " ":
            line = " ".join(line.split())
        elif separator == ", ":
            line = line.replace(", ", ";")
            separator = ";"
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    elif separator == " ":
        return line.split()
    else:
        cells = line.split(separator)
    return list(map(str.strip, cells))


def _digits_in_numbers(texts: Sequence[str], separator: str) -> float:
    """Returns how many digits end up in cells that are numbers. Titles count for little."""
    score = 0.0
    for text in texts:
        cells = split_cells(_REMARK.sub("", text), separator)[:_MOST_SCORED_COLUMNS]
        if len(cells) > 1:
            numbers = "".join(filter(is_number, cells))
            score += row_weight(cells) * sum(map(str.isdigit, numbers))
    return score
