"""Finds the header among the lines above a table, and the unit in each heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._data.cells import UNIT, is_gap, is_number, split
from sphinx_pendulum._spelling import primes_kept, tidy

_LONGEST = 200
_MARK = re.compile(r"\A *(?:[#%]+|//) *(?:(?i:columns?|fields) ?: *)?")
_BRACKETS = re.compile(r"(.*?)(?:\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\])([^()\[\]/]*)")
_SLASH = re.compile(r"([^/(\[]+)/(.+)")
_RATE = re.compile(r"[dΔ∂].*/ ?[dΔ∂](?!eg|m\b)[^/]*")
_WORDS = re.compile(r"(.+?)(?: in|,) (.+)")
# What Logger Pro and Capstone add to every heading.
_RUN = re.compile(r"^(?:Latest|(?:Run|Data Set) \d+): ?| Run ?#?\d+$")
_TIME = re.compile(r"(?i:t|time|zeit|temps|tiempo|tempo)(?![^\W_])")


@dataclass(frozen=True)
class Heading:
    text: str
    """The whole heading as in the file, tidied; "" if there is none."""
    name: str
    """Without its unit."""
    unit: str
    """As typed, and not checked; "" if there is none."""


NO_HEADING = Heading("", "", "")


def heading(cell: str) -> Heading:
    if len(cell) > _LONGEST:
        return Heading(tidy(cell), tidy(cell), "")
    text = tidy(primes_kept(cell))
    name, unit = _RUN.sub("", text), ""
    slash, brackets, words = (form.fullmatch(name) for form in (_SLASH, _BRACKETS, _WORDS))
    if brackets and not (slash and UNIT.fullmatch(slash[2].partition("(")[0].strip(" /"))):
        name = brackets[1].rstrip(" /,").removesuffix(" in") + brackets[4]
        unit = (brackets[2] or brackets[3] or "").removeprefix("in ")
    elif words and UNIT.fullmatch(words[2]):
        name, unit = words[1], words[2]
    elif slash and not _RATE.fullmatch(name) and not UNIT.fullmatch(name):
        name, unit = slash[1], slash[2]
        if _RATE.fullmatch(rate := f"{name}/{unit.partition('/')[0]}"):
            name, unit = rate, unit.partition("/")[2]
    # x(t) is a function of time.
    return Heading(text, name.strip(), "" if unit == "t" else unit.strip())


def find_header(
    lines: Sequence[str], separator: str, filled: Sequence[bool]
) -> tuple[int, list[Heading]]:
    """Which of ``lines`` is the header, and its headings; none if they are all titles.

    ``filled`` tells which of the table's columns hold anything.
    """
    rows = [_cells(_MARK.sub("", line), separator, filled) for line in lines]
    width = _last(filled) + 1
    best: tuple[tuple[bool, ...], int, list[Heading]] = ((), -1, [])
    for index, cells in enumerate(rows):
        named = [cell for cell in cells if not is_gap(cell.strip("=+"))]
        fits, comment = len(cells) == width, bool(_MARK.match(lines[index]))
        if len(named) < min(sum(filled), 2) or all(map(is_number, named)):
            continue
        if not fits and (comment or separator == " "):
            continue
        headings = [heading(cell) for cell in cells]
        below = (row for row in rows[index + 1 : index + 3] if not all(map(is_gap, row)))
        units = next(below, [])
        if has_units := _are_units(units, cells) and not all(h.unit for h in headings):
            for column, unit in enumerate(map(_unit, units)):
                headings[column] = replace(headings[column], unit=unit or headings[column].unit)
        likely = not any(cell[0].isdigit() or cell[-1] == ":" for cell in named) and (
            has_units or any(_TIME.match(h.name) or UNIT.fullmatch(h.unit) for h in headings)
        )
        rank = (likely, len(cells) >= width, has_units, not any(map(is_number, named)), not comment)
        if rank >= best[0]:
            best = rank, index, headings
    return best[1:]


def _cells(line: str, separator: str, filled: Sequence[bool]) -> list[str]:
    """A header that was typed need not be separated as the numbers are."""
    own = split(line, separator)
    if separator != " " and len(own) == len(filled):
        return _trimmed(own)
    ways = [split(line, other) for other in "\t;,"] + [re.split(r"\s\s+", line.strip())]
    if separator == " " or len(own) == 1:
        ways.append(_with_units_joined(split(line, " ")))
    if separator != " ":
        # Tabs are doubled to line the columns up.
        ways = ways if len(own) == 1 else [own] if separator == "\t" and own[0] else []
    for way in ways:
        if len(named := [cell for cell in way if cell]) == sum(filled):
            return [named.pop(0) if used else "" for used in filled[: _last(filled) + 1]]
    return _trimmed(ways[-1] if separator == " " else own)


def _with_units_joined(words: Sequence[str]) -> list[str]:
    cells: list[str] = []
    for word in words:
        last = cells[-1] if cells and len(cells[-1]) < _LONGEST else ""
        is_open = sum(map(last.count, "([")) > sum(map(last.count, ")]"))
        begins_unit = word.startswith(("(", "[", "/")) or word == "in"
        if last and (is_open or last.endswith(("/", " in")) or (begins_unit and last[0].isalpha())):
            cells[-1] += " " + word
        else:
            cells.append(word)
    return cells


def _last(filled: Sequence[object]) -> int:
    return max((index for index, used in enumerate(filled) if used), default=-1)


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: _last(cells) + 1]


def _unit(cell: str) -> str:
    unit = tidy(cell[1:-1] if cell[:1] + cell[-1:] in ("()", "[]") else cell)
    return "" if is_gap(unit) else unit.removeprefix("in ")


def _are_units(cells: Sequence[str], names: Sequence[str]) -> bool:
    given = [cell for cell in cells if _unit(cell)]
    known = sum(cell[0] in "([" or bool(UNIT.fullmatch(_unit(cell))) for cell in given)
    return (
        0 < len(given) <= min(2 * known, sum(map(bool, names)))
        and len(cells) <= len(names)
        and not any(map(_TIME.match, given))
    )
