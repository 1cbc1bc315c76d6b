"""Finds which column of a table holds which variable."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._data.table import Table
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._options.data import ColumnRequest
from sphinx_pendulum._spelling import keyword, primes_kept, tidy

_TIME = ("t", "time", "zeit", "temps", "tiempo", "timestamp", "seconds")
_MOST_LISTED = 12


@dataclass(frozen=True)
class Match:
    """A variable's column, counted from 0, and the unit that it is in."""

    index: int
    unit: str


def matched(table: Table, known: Variables, asked: Sequence[ColumnRequest]) -> dict[str, Match]:
    """Headings count for the time, and for other variables if ``asked`` names none of those."""
    found: dict[str, Match] = {}
    for one in asked:
        try:
            name = "t" if _is_time(one.variable, known) else known.find(one.variable).name
            index = _index_of(one.column, table)
        except SetupError as error:
            raise SetupError(f"columns: {error}") from None
        if name in found:
            raise SetupError(f"columns: {name} is given twice. Keep one.")
        found[name] = Match(index, one.unit or table.headings[index].unit)
    taken = {one.index for one in found.values()}
    wants_others = not found.keys() - {"t"}
    for name, indices in _by_heading(table, known, taken).items():
        if name not in found and (name == "t" or wants_others):
            index = _only(indices, table, name)
            found[name] = Match(index, table.headings[index].unit)
    if "t" not in found or len(found) == 1:
        raise _unmatched(table, known, found)
    return found


def place_of(index: int, table: Table) -> str:
    """As the option ``columns`` would name it."""
    name = table.headings[index].name
    is_plain = name.replace(" ", "_").isidentifier() and len(name) < 30
    is_unique = [keyword(one.name) for one in table.headings].count(keyword(name)) == 1
    return name if is_plain and is_unique else str(index + 1)


def _is_time(name: str, known: Variables) -> bool:
    return name == "t" or (name not in known and keyword(name) in _TIME)


def _is_empty(table: Table, index: int) -> bool:
    return bool(np.isnan(table.values[index]).all()) and index not in table.unreadable


def _by_heading(table: Table, known: Variables, taken: set[int]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    names = [one.name for one in table.headings]
    for index, name in enumerate(names):
        if index in taken or _is_empty(table, index) or not name:
            continue
        # Beside a column t, a column T is something else, such as a temperature.
        is_other_case = name not in known and name.lower() in names and name.lower() in known
        with suppress(SetupError):
            if not is_other_case:
                variable = "t" if _is_time(name, known) else known.find(name).name
                found.setdefault(variable, []).append(index)
    return found


def _only(indices: Sequence[int], table: Table, name: str) -> int:
    first, *others = indices
    for other in others:
        is_copy = np.array_equal(table.values[first], table.values[other], equal_nan=True)
        if not is_copy or table.headings[first].unit != table.headings[other].unit:
            raise SetupError(
                f"the columns {first + 1} and {other + 1} can both be {name}. Name one by its"
                f" number, as in :columns: {name} = {first + 1}."
            )
    return first


def _index_of(typed: str, table: Table) -> int:
    headings, wanted = table.headings, tidy(primes_kept(typed))
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 9:
        if 1 <= int(wanted) <= len(headings):
            return int(wanted) - 1
        raise SetupError(f"there is no column {wanted}. Allowed: 1 to {len(headings)}.")
    for spell in (tidy, keyword):
        texts = ({spell(primes_kept(text)) for text in (one.text, one.name)} for one in headings)
        if indices := [index for index, own in enumerate(texts) if spell(wanted) in own]:
            return _only(indices, table, quoted(wanted))
    raise SetupError(
        f"no column has the heading {quoted(wanted)}."
        f"{did_you_mean(wanted, (one.name for one in headings if one.name.isprintable()))}"
        f" {_listed(table)}"
    )


def _listed(table: Table) -> str:
    headings = table.headings
    if not any(one.text for one in headings):
        return f"The file has {len(headings)} columns and no headings."
    shown = [f"{n} {quoted(one.text)}" for n, one in enumerate(headings, 1)]
    return f"The columns are {first_few(shown, _MOST_LISTED)}."


def _unmatched(table: Table, known: Variables, found: dict[str, Match]) -> SetupError:
    for index, heading in enumerate(table.headings):
        if heading.name in known and heading.name not in found and _is_empty(table, index):
            return SetupError(
                f"column {index + 1} ({quoted(heading.text)}) holds no numbers. Write each as in"
                " -1.25, or name another column with the option columns."
            )
    names = [name for name, one in known.items() if name != "t" and one.is_column] or ["x"]
    time = found["t"].index + 1 if "t" in found else 1
    missing = f"one of {', '.join(names[:_MOST_LISTED])}" if "t" in found else "the time"
    return SetupError(
        f"no column is known to hold {missing}. {_listed(table)} Say which is which, as in"
        f" :columns: t = {time}; {names[0]} = {time % len(table.headings) + 1}."
    )
