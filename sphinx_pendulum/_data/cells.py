"""Splits a line into cells, and reads a column of cells as numbers."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._errors import quoted

_SIMPLE_UNIT = (
    r"(?:[kcmμµun]?(?:s|m|g|N|J|V|A|W|Hz|rad)|[°º%]|(?i:deg(?:ree)?s?|grad|radians?|sec(?:ond)?s?"
    r"|min|met(?:er|re)s?|px|rev|rpm))(?:\^?-?[1-3]|⁻?[¹²³])?"
)
UNIT = re.compile(rf"(?:1(?=/)|{_SIMPLE_UNIT})(?:[/·* ]{_SIMPLE_UNIT}){{0,3}}")
"""Enough to tell a unit from a name. Whether it suits its column is checked elsewhere."""

_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"
_PLAIN = rf"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+){_EXPONENT}"
_GROUPED = (
    r"[+-]?[1-9][0-9]{0,2}"
    r"(?:(?:[ '’][0-9]{3})+(?:[.,][0-9]+)?|(?:,[0-9]{3})+\.[0-9]+|(?:\.[0-9]{3})+,[0-9]+)"
)
_NUMBER = re.compile(rf"(?:{_PLAIN}|{_GROUPED})(?: ?(?P<unit>{UNIT.pattern}))?")
_NOT_PLAIN = re.compile(rf"\n(?!{_PLAIN}\n)(.+)")
_GAP = re.compile(
    r"[-?.*_]*|[+-]?(?:nan|inf(?:inity)?|∞)|n/?a|n\.a\.|null|none|ovf|missing|<na>"
    r"|#(?:n/a|nv|[^\W\d]+(?:/0)?[!?]|¡.+!)|err:\d+",
    re.IGNORECASE,
)
# A mark that cannot be a thousands separator, as the one in 1,234 can.
_DECIMAL = {
    mark: re.compile(rf"\n(?![+-]?[1-9]\d{{0,2}}[{mark}]\d{{3}}\n)[+-]?\d*[{mark}]")
    for mark in ".,"
}
_FULL_WIDTH = re.compile("[\\uff01-\\uff5e]")
_LOOK_ALIKES = {"-": "−–—‐‑‒﹣", " ": "\u00a0\u2007\u2009\u202f", "": "\u200b\u200e\u200f\ufeff"}


def without_look_alikes(text: str) -> str:
    """With ASCII's digits, minus signs and spaces."""
    if text.isascii():
        return text
    text = _FULL_WIDTH.sub(lambda found: chr(ord(found[0]) - 0xFEE0), text)
    for usual, others in _LOOK_ALIKES.items():
        for other in others:
            text = text.replace(other, usual)
    return text


def split(line: str, separator: str) -> list[str]:
    """A space stands for any run of white space."""
    if '"' in line:
        if separator == " ":
            line = " ".join(line.split())
        elif separator == ", ":
            line, separator = line.replace(", ", ";"), ";"
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    elif separator == " ":
        return line.split()
    else:
        cells = line.split(separator)
    return list(map(str.strip, cells))


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_gap(cell: str) -> bool:
    return _GAP.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    """Text, and not a number that went wrong."""
    return not is_gap(cell) and not re.search(r"^\W*\d|^.[.,]\d|\d[.,]\d", cell)


class TextColumn:
    """Cells are kept as one text, since searching that is far faster than a loop over them."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells, self.unit = cells, ""
        self.garbled: list[int] = []
        self.text = "\n".join(["", *cells, ""])
        others = set(_NOT_PLAIN.findall(self.text))
        if not all(map(is_gap, others)):
            self.text = "\n".join(["", *self._plain_cells(), ""])
        elif others:
            self.text = "\n".join(["", *["" if cell in others else cell for cell in cells], ""])
        self.marks = {mark for mark in ".," if mark in self.text and self._decimal(mark) >= 0}

    def _plain_cells(self) -> list[str]:
        parts = list(map(lru_cache(1000)(_number_and_unit), self.cells))
        units = Counter(unit for number, unit in parts if number)
        self.unit = max(units, key=units.__getitem__, default="")
        self.garbled = [
            row
            for row, (number, unit) in enumerate(parts)
            if number is None or unit not in ("", self.unit)
        ]
        if len(self.garbled) > sum(units.values()):
            self.garbled, self.unit = [], ""
            return [""] * len(parts)
        return [number if number and unit in ("", self.unit) else "" for number, unit in parts]

    def _decimal(self, mark: str) -> int:
        """Where ``mark`` is first sure to be a decimal mark, or -1."""
        found = _DECIMAL[mark].search(self.text)
        return found.end() if found else -1

    def values(self) -> NDArray[np.float64]:
        cells = self.text.replace(",", ".").split("\n")[1:-1]
        values = np.array([float(cell or "nan") for cell in cells])
        values[np.isinf(values)] = np.nan
        return values

    def problem(self, number: int, marks: set[str], separator: str) -> tuple[int, str] | None:
        """The row and the message. ``marks`` are the decimal marks that the file surely uses."""

        def about(row: int, cause: str) -> tuple[int, str]:
            return row, f"{quoted(self.cells[row])} in column {number} {cause}"

        if self.garbled:
            row = self.garbled[0]
            if is_number(self.cells[row]):
                return about(row, "has another unit than the rest. Use one unit in a column.")
            return about(row, "is not a number. Correct it, or leave the cell empty.")
        used = [mark for mark in ".," if mark in self.text]
        if not used or self.marks == {*used} != {".", ","}:
            return None
        mark = min(used, key=lambda mark: (mark in self.marks, self.text.count(mark)))
        name = "point" if mark == "." else "comma"
        if mark in self.marks:
            return about(
                self.text.count("\n", 1, self._decimal(mark)),
                f"has a decimal {name}, unlike other numbers there. Use one decimal mark.",
            )
        if len(used) == 1:
            # With nothing else to go by, 1.234 is decimal, and so is 1,234 between semicolons,
            # unless it stands beside a number like 987.
            usual = mark == "." or separator == ";"
            if marks == {mark} or (separator == "," and mark == "."):
                return None
            if not marks and usual and not re.search(r"\n[+-]?\d{3}\n", self.text):
                return None
        return about(
            self.text.count("\n", 1, self.text.index(mark)),
            f"can be read in two ways: the {name} may mark decimals or thousands. Save the file"
            " with one decimal mark and no thousands separators, or with one more decimal place.",
        )


def _number_and_unit(cell: str) -> tuple[str | None, str]:
    """The number has no thousands separators. It is "" for a gap, and None for anything else."""
    found = _NUMBER.fullmatch(cell)
    if not found:
        return ("" if is_gap(cell) else None), ""
    unit = found["unit"] or ""
    number = cell.removesuffix(unit).replace(" ", "").replace("'", "").replace("’", "")
    if "," in number and "." in number:
        number = number.replace(min(".,", key=number.index), "")
    return number, unit
