"""Finds the header among the lines above a table, and the unit in each heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sphinx_pendulum._data.table.cells import UNIT, is_gap, is_number
from sphinx_pendulum._data.table.separators import split_cells
from sphinx_pendulum._spelling import primes_kept, tidy

_LONGEST_HEADING = 200
"""The most characters in which a unit is looked for, since the patterns are slow on long texts."""

_COMMENT_MARK = re.compile(r"\A *(?:[#%]+|//) *(?:(?i:columns?|fields) ?: *)?")

_UNIT_IN_BRACKETS = re.compile(r"(.*?)(?:\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\])([^()\[\]/]*)")
"""Matches ``x (m)`` and ``x [m]``. The groups are what is before, in (), in [] and after."""

_UNIT_AFTER_SLASH = re.compile(r"([^/(\[]+)/(.+)")
_UNIT_AFTER_IN_OR_COMMA = re.compile(r"(.+?)(?: in|,) (.+)")

_DERIVATIVE = re.compile(r"[dΔ∂].*/ ?[dΔ∂](?!eg|m\b)[^/]*")
"""Matches a name such as ``dx/dt``, whose slash begins no unit."""

_RUN_LABEL = re.compile(r"^(?:Latest|(?:Run|Data Set) \d+): ?| Run ?#?\d+$")
"""Matches what Logger Pro and Capstone add to every heading."""

_TIME = re.compile(r"(?i:t|time|zeit|temps|tiempo|tempo)(?![^\W_])")
"""Matches the start of a heading that names the time, in several languages."""


@dataclass(frozen=True)
class Heading:
    """The heading of one column."""

    text: str
    """The whole heading as in the file, tidied, or "" if there is none."""
    name: str
    """The heading without its unit."""
    unit: str
    """The unit as typed and not checked, or "" if there is none."""


NO_HEADING = Heading("", "", "")
"""The heading of a column that has none."""


class _HeaderRank(NamedTuple):
    """The signs that a line is the header, the strongest first. The highest rank wins."""

    names_quantities: bool
    """Whether it names the time or gives a unit, and does not look like a title."""
    covers_all_columns: bool
    """Whether it has a cell for every column that holds anything."""
    has_row_of_units: bool
    """Whether a row of units follows it."""
    has_no_numbers: bool
    is_no_comment: bool


def read_heading(cell: str) -> Heading:
    """Returns the heading in a cell such as ``t (s)``, ``t / s`` or ``t in s``."""
    if len(cell) > _LONGEST_HEADING:
        return Heading(tidy(cell), tidy(cell), "")
    text = tidy(primes_kept(cell))
    name, unit = _name_and_unit(_RUN_LABEL.sub("", text))
    if unit == "t":
        # x(t) is a function of time.
        unit = ""
    return Heading(text, name.strip(), unit.strip())


def find_header(
    lines: Sequence[str], separator: str, is_filled: Sequence[bool]
) -> tuple[int, list[Heading]]:
    """Returns the index of the header among ``lines`` and its headings, or -1 and none.

    ``is_filled`` tells for each of the table's columns whether it holds anything.
    """
    rows = [_header_cells(_COMMENT_MARK.sub("", line), separator, is_filled) for line in lines]
    width = _used_length(is_filled)
    best_rank: _HeaderRank | None = None
    best_index = -1
    best_headings: list[Heading] = []
    for index, cells in enumerate(rows):
        names = [cell for cell in cells if not is_gap(cell.strip("=+"))]
        is_comment = bool(_COMMENT_MARK.match(lines[index]))
        if len(names) < min(sum(is_filled), 2) or all(map(is_number, names)):
            continue
        if len(cells) != width and (is_comment or separator == " "):
            continue

        headings = [read_heading(cell) for cell in cells]
        units = _units_below(rows, index)
        if all(heading.unit for heading in headings):
            units = []
        for column, unit in enumerate(units):
            if unit:
                headings[column] = replace(headings[column], unit=unit)

        is_like_a_title = any(name[0].isdigit() or name.endswith(":") for name in names)
        has_quantity = bool(units) or any(map(_is_time_or_has_unit, headings))
        rank = _HeaderRank(
            names_quantities=has_quantity and not is_like_a_title,
            covers_all_columns=len(cells) >= width,
            has_row_of_units=bool(units),
            has_no_numbers=not any(map(is_number, names)),
            is_no_comment=not is_comment,
        )
        # Of equal lines, the one nearest to the numbers wins.
        if best_rank is None or rank >= best_rank:
            best_rank = rank
            best_index = index
            best_headings = headings
    return best_index, best_headings


def _name_and_unit(text: str) -> tuple[str, str]:
    """Returns the two parts of a heading. The unit is "" if there is none."""
    slash = _UNIT_AFTER_SLASH.fullmatch(text)
    brackets = _UNIT_IN_BRACKETS.fullmatch(text)
    # In "a / m/(s s)", the brackets are only a part of the unit.
    unit_begins_at_slash = slash and UNIT.fullmatch(slash[2].partition("(")[0].strip(" /"))
    if brackets and not unit_begins_at_slash:
        before, in_round, in_square, after = brackets.groups("")
        name = before.rstrip(" /,").removesuffix(" in") + after
        return name, (in_round or in_square).removeprefix("in ")

    words = _UNIT_AFTER_IN_OR_COMMA.fullmatch(text)
    if words and UNIT.fullmatch(words[2]):
        return words[1], words[2]

    if slash and not _DERIVATIVE.fullmatch(text) and not UNIT.fullmatch(text):
        name, unit = slash.groups()
        denominator, _, rest = unit.partition("/")
        if _DERIVATIVE.fullmatch(f"{name}/{denominator}"):
            return f"{name}/{denominator}", rest
        return name, unit
    return text, ""


def _is_time_or_has_unit(heading: Heading) -> bool:
    return bool(_TIME.match(heading.name) or UNIT.fullmatch(heading.unit))


def _header_cells(line: str, separator: str, is_filled: Sequence[bool]) -> list[str]:
    """Returns the cells of a possible header, which need not be separated as the numbers are."""
    cells = split_cells(line, separator)
    if separator != " " and len(cells) == len(is_filled):
        return _trimmed(cells)

    splittings = []
    if separator == " " or len(cells) == 1:
        splittings = [split_cells(line, other) for other in "\t;,"]
        splittings.append(re.split(r"\s\s+", line.strip()))
        splittings.append(_with_units_joined(split_cells(line, " ")))
    elif separator == "\t" and cells[0]:
        # Tabs are doubled to line the columns up.
        splittings = [cells]

    for splitting in splittings:
        names = [cell for cell in splitting if cell]
        if len(names) == sum(is_filled):
            return [
                names.pop(0) if filled else "" for filled in is_filled[: _used_length(is_filled)]
            ]
    return _trimmed(splittings[-1] if separator == " " else cells)


def _with_units_joined(words: Sequence[str]) -> list[str]:
    """Returns the headings in the words of a line such as ``t (s) x in m``."""
    cells: list[str] = []
    for word in words:
        if cells and _continues_heading(cells[-1], word):
            cells[-1] += " " + word
        else:
            cells.append(word)
    return cells


def _continues_heading(heading: str, word: str) -> bool:
    """Returns whether the word is the unit of the heading before it, or a part of that unit."""
    if not 0 < len(heading) < _LONGEST_HEADING:
        return False
    has_open_bracket = sum(map(heading.count, "([")) > sum(map(heading.count, ")]"))
    awaits_unit = heading.endswith(("/", " in"))
    begins_unit = word.startswith(("(", "[", "/")) or word == "in"
    return has_open_bracket or awaits_unit or (begins_unit and heading[0].isalpha())


def _used_length(items: Sequence[object]) -> int:
    """Returns the length of a sequence without the empty or false items at its end."""
    return max((index + 1 for index, item in enumerate(items) if item), default=0)


def _trimmed(cells: list[str]) -> list[str]:
    """Returns the cells without the empty ones at the end."""
    return cells[: _used_length(cells)]


def _units_below(rows: Sequence[Sequence[str]], index: int) -> list[str]:
    """Returns each column's unit if a row of units follows the row at ``index``, or else none."""
    # A rule of dashes may stand between the two.
    following = (row for row in rows[index + 1 : index + 3] if not all(map(is_gap, row)))
    cells = next(following, [])
    names = rows[index]
    given = [cell for cell in cells if _bare_unit(cell)]
    recognised = [cell for cell in given if cell[0] in "([" or UNIT.fullmatch(_bare_unit(cell))]
    are_mostly_units = 0 < len(given) <= 2 * len(recognised)
    fit_the_names = len(cells) <= len(names) and len(given) <= sum(map(bool, names))
    if are_mostly_units and fit_the_names and not any(map(_TIME.match, given)):
        return [_bare_unit(cell) for cell in cells]
    return []


def _bare_unit(cell: str) -> str:
    """Returns the unit in a cell such as ``(m)`` or ``in m``, or "" for a gap."""
    if cell[:1] + cell[-1:] in ("()", "[]"):
        cell = cell[1:-1]
    unit = tidy(cell)
    return "" if is_gap(unit) else unit.removeprefix("in ")
