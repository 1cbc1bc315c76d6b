"""Tells numbers, gaps and words apart, and reads a column of cells as numbers.

A number may have a decimal point or comma, thousands separators and a unit. A gap is a missing
value, such as an empty cell, ``nan`` or ``#DIV/0!``.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sphinx_pendulum._arrays import Array

_SIMPLE_UNIT = (
    r"(?:[kcmμµun]?(?:s|m|g|N|J|V|A|W|Hz|rad)|[°º%]|(?i:deg(?:ree)?s?|grad|radians?|sec(?:ond)?s?"
    r"|min|met(?:er|re)s?|px|rev|rpm))(?:\^?-?[1-3]|⁻?[¹²³])?"
)
UNIT = re.compile(rf"(?:1(?=/)|{_SIMPLE_UNIT})(?:[/·* ]{_SIMPLE_UNIT}){{0,3}}")
"""Matches enough to tell a unit from a name. Whether it suits its column is checked elsewhere."""

_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"
_PLAIN_NUMBER = rf"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+){_EXPONENT}"
_NUMBER_WITH_THOUSANDS = (
    r"[+-]?[1-9][0-9]{0,2}"
    r"(?:(?:[ '’][0-9]{3})+(?:[.,][0-9]+)?|(?:,[0-9]{3})+\.[0-9]+|(?:\.[0-9]{3})+,[0-9]+)"
)
_NUMBER = re.compile(
    rf"(?:{_PLAIN_NUMBER}|{_NUMBER_WITH_THOUSANDS})(?: ?(?P<unit>{UNIT.pattern}))?"
)
_GAP = re.compile(
    r"[-?.*_]*|[+-]?(?:nan|inf(?:inity)?|∞)|n/?a|n\.a\.|null|none|ovf|missing|<na>"
    r"|#(?:n/a|nv|[^\W\d]+(?:/0)?[!?]|¡.+!)|err:\d+",
    re.IGNORECASE,
)
_LIKE_A_NUMBER = re.compile(r"^\W*\d|^.[.,]\d|\d[.,]\d")
"""Matches a cell that starts like a number or holds a decimal, even if it is not a valid number."""

# The remaining patterns search a whole column, in which line feeds surround each cell.
_NOT_A_PLAIN_NUMBER = re.compile(rf"\n(?!{_PLAIN_NUMBER}\n)(.+)")
_THREE_DIGITS = re.compile(r"\n[+-]?\d{3}\n")
"""Matches a cell that is a whole number of three digits."""
_SURELY_DECIMAL = {
    mark: re.compile(rf"\n(?![+-]?[1-9]\d{{0,2}}[{mark}]\d{{3}}\n)[+-]?\d*[{mark}]")
    for mark in ".,"
}
"""Matches a point or a comma that cannot be a thousands separator, as the one in 1,234 can."""


def is_number(cell: str) -> bool:
    """Returns whether the cell is a number, with or without a unit."""
    return _NUMBER.fullmatch(cell) is not None


def is_gap(cell: str) -> bool:
    """Returns whether the cell stands for a missing value."""
    return _GAP.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    """Returns whether the cell is text, and not a gap, a number or a malformed number."""
    return not is_gap(cell) and not _LIKE_A_NUMBER.search(cell)


@dataclass(frozen=True)
class CellFault:
    """One reason why some cells of a column cannot be read."""

    rows: Sequence[int]
    """The rows of those cells, from 0."""
    cause: str
    """The end of a sentence about one such cell, followed by the remedy."""


class TextColumn:
    """The cells of one column, from which its numbers, its unit and its faults are read."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        self.unit = ""
        """The unit that most cells have after their number, if any."""
        self._bad_rows: list[int] = []
        """The rows whose cell is no number, or has another unit."""
        self._text = _joined(cells)
        """The bare numbers, one on each line. Searching this is far faster than a loop."""

        other_cells = set(_NOT_A_PLAIN_NUMBER.findall(self._text))
        if not all(map(is_gap, other_cells)):
            self._text = _joined(self._extract_numbers())
        elif other_cells:
            self._text = _joined(["" if cell in other_cells else cell for cell in cells])

        self.decimal_marks = {mark for mark in ".," if _has_decimal_mark(self._text, mark)}
        """Those of the point and the comma that surely mark decimals somewhere in the column."""

    def values(self) -> Array:
        """Returns the number in each cell, or NaN where there is no finite one."""
        numbers = self._text.replace(",", ".").split("\n")[1:-1]
        values = np.array([float(number or "nan") for number in numbers])
        values[np.isinf(values)] = np.nan
        return values

    def faults(self, file_marks: set[str], separator: str) -> list[CellFault]:
        """Returns all that is wrong. ``file_marks`` are the ``decimal_marks`` of all columns."""
        word_rows = [row for row in self._bad_rows if not is_number(self.cells[row])]
        other_unit_rows = [row for row in self._bad_rows if is_number(self.cells[row])]
        faults = [
            CellFault(word_rows, "is not a number. Correct it, or leave the cell empty."),
            CellFault(other_unit_rows, "has another unit than the rest. Use one unit in a column."),
        ]
        mark = self._doubtful_mark(file_marks, separator)
        if mark:
            faults += self._faults_of_mark(mark)
        return [fault for fault in faults if fault.rows]

    def _extract_numbers(self) -> list[str]:
        """Returns each cell's bare number or "", and notes the column's unit and its bad rows."""
        # A column of notes repeats a few texts many times.
        parsed = list(map(lru_cache(1000)(_number_and_unit), self.cells))
        unit_counts = Counter(unit for number, unit in parsed if number)
        usual_unit = max(unit_counts, key=unit_counts.__getitem__, default="")
        good_units = ("", usual_unit)
        bad_rows = [
            row
            for row, (number, unit) in enumerate(parsed)
            if number is None or unit not in good_units
        ]
        if len(bad_rows) > unit_counts.total():
            # This is a column of text, which has no numbers and so no faults.
            return [""] * len(parsed)
        self.unit = usual_unit
        self._bad_rows = bad_rows
        return [number if number and unit in good_units else "" for number, unit in parsed]

    def _doubtful_mark(self, file_marks: set[str], separator: str) -> str:
        """Returns the point or the comma if it is not safe to read as a decimal mark, else ""."""
        used_marks = [mark for mark in ".," if mark in self._text]
        if not used_marks:
            return ""
        if len(used_marks) == 2:
            # Doubt the mark that is never surely decimal. If that does not decide, doubt the rarer.
            return min(
                used_marks, key=lambda mark: (mark in self.decimal_marks, self._text.count(mark))
            )

        mark = used_marks[0]
        if mark in self.decimal_marks or file_marks == {mark}:
            return ""
        if separator == "," and mark == ".":
            return ""
        # With nothing else to go by, 1.234 is decimal, and so is 1,234 between semicolons,
        # unless it stands beside a number like 987.
        is_customary = mark == "." or separator == ";"
        if not file_marks and is_customary and not _THREE_DIGITS.search(self._text):
            return ""
        return mark

    def _faults_of_mark(self, mark: str) -> list[CellFault]:
        """Returns the faults of the cells that have a doubtful point or comma."""
        name = "point" if mark == "." else "comma"
        numbers = self._text.split("\n")[1:-1]
        marked_rows = [row for row, number in enumerate(numbers) if mark in number]
        decimal_rows = [
            row for row in marked_rows if _has_decimal_mark(f"\n{numbers[row]}\n", mark)
        ]
        return [
            CellFault(
                decimal_rows,
                f"has a decimal {name}, unlike other numbers there. Use one decimal mark.",
            ),
            CellFault(
                marked_rows,
                f"can be read in two ways: the {name} may mark decimals or thousands. Save the"
                " file with one decimal mark and no thousands separators, or with one more"
                " decimal place.",
            ),
        ]


def _joined(cells: Iterable[str]) -> str:
    """Returns the cells as one text, with a line feed before and after each."""
    return "\n".join(["", *cells, ""])


def _has_decimal_mark(text: str, mark: str) -> bool:
    """Returns whether ``mark`` is sure to be a decimal mark in some line of ``text``."""
    return mark in text and _SURELY_DECIMAL[mark].search(text) is not None


def _number_and_unit(cell: str) -> tuple[str | None, str]:
    """Returns a cell's number without thousands separators, and its unit.

    The number is "" for a gap, and None for anything else that is no number.
    """
    match = _NUMBER.fullmatch(cell)
    if not match:
        return ("" if is_gap(cell) else None), ""
    unit = match["unit"] or ""
    number = cell.removesuffix(unit).replace(" ", "").replace("'", "").replace("’", "")
    if "," in number and "." in number:
        thousands_separator = min(".,", key=number.index)
        number = number.replace(thousands_separator, "")
    return number, unit
