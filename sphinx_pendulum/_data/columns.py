"""Finds which column of a table holds which variable.

It goes by the option ``columns``, whose entries are the ``requests``, and by the headings.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._data.table.headings import Heading
from sphinx_pendulum._data.table.reader import Table
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._options.data import ColumnRequest
from sphinx_pendulum._spelling import keyword, primes_kept, tidy
from sphinx_pendulum._units.parser import find_unit

_TIME_WORDS = ("t", "time", "zeit", "temps", "tiempo", "timestamp", "seconds")
_MOST_LISTED = 12
"""A message lists at most this many columns or variables."""
_LONGEST_LABEL = 29
"""A message names a column by its number if its heading has more characters than this."""
_MOST_DIGITS = 8
"""A longer string of digits is taken for a heading, and not for a column's number."""


@dataclass(frozen=True)
class ColumnMatch:
    """Where a table holds a variable."""

    index: int
    """The column, counted from 0."""
    unit: str
    """The unit as typed in ``columns`` or in the heading. It is empty if there is none."""


def match_columns(
    table: Table, known: Variables, requests: Sequence[ColumnRequest]
) -> dict[str, ColumnMatch]:
    """Returns the column of the time and of each measured variable, by the variable's name.

    The time is found by its heading unless it is requested. Other variables are found by their
    headings only if the ``requests`` name nothing but the time.
    """
    matches = _requested_columns(table, known, requests)
    taken = {match.index for match in matches.values()}
    wants_others = matches.keys() <= {"t"}
    for name, indices in _columns_by_heading(table, known, taken).items():
        if name not in matches and (name == "t" or wants_others):
            index = _only_column(indices, table, name)
            matches[name] = ColumnMatch(index, table.headings[index].unit)
    if "t" not in matches or len(matches) == 1:
        raise _missing_column(table, known, matches)
    return matches


def column_label(index: int, table: Table) -> str:
    """Returns how the option ``columns`` would name a column: by its heading, or by its number."""
    name = table.headings[index].name
    is_plain = name.replace(" ", "_").isidentifier() and len(name) <= _LONGEST_LABEL
    is_unique = [keyword(heading.name) for heading in table.headings].count(keyword(name)) == 1
    return name if is_plain and is_unique else str(index + 1)


def _requested_columns(
    table: Table, known: Variables, requests: Sequence[ColumnRequest]
) -> dict[str, ColumnMatch]:
    """Returns the columns that the option ``columns`` names."""
    matches: dict[str, ColumnMatch] = {}
    for request in requests:
        try:
            name = _variable_name(request.variable, known)
            index = _index_of(request.column, table)
        except SetupError as error:
            raise SetupError(*(fault.about("columns") for fault in error.records)) from None
        if name in matches:
            raise SetupError(f"columns: {name} is given twice. Keep one.")
        matches[name] = ColumnMatch(index, request.unit or table.headings[index].unit)
    return matches


def _variable_name(typed: str, known: Variables) -> str:
    """Returns the name of the variable that a word means, or raises ``SetupError``."""
    if typed == "t" or (typed not in known and keyword(typed) in _TIME_WORDS):
        return "t"
    return known.find(typed).name


def _describes_time(heading: Heading) -> bool:
    """Returns whether it is a word with its symbol, such as "Zeit t" or "Laufzeit t / s"."""
    words = re.findall(r"[^\W_]+", heading.name)
    if len(words) < 2:
        return False
    if all(keyword(word) in _TIME_WORDS for word in words):
        return True
    unit = find_unit(heading.unit)
    is_step = keyword(words[0]) in ("d", "δ", "delta")
    return words[-1] == "t" and unit is not None and unit.base == "s" and not is_step


def _is_empty(table: Table, index: int) -> bool:
    return bool(np.isnan(table.values[index]).all()) and index not in table.unreadable


def _columns_by_heading(table: Table, known: Variables, taken: set[int]) -> dict[str, list[int]]:
    """Returns, for each variable, the columns whose headings name it and are not ``taken``."""
    names = [heading.name for heading in table.headings]
    free = [
        index for index in range(len(names)) if index not in taken and not _is_empty(table, index)
    ]
    columns: dict[str, list[int]] = {}
    for index in free:
        name = names[index]
        # Beside a column t, a column T is something else, such as a temperature.
        is_other_case = name not in known and name.lower() in names and name.lower() in known
        if name and not is_other_case:
            with suppress(SetupError):
                columns.setdefault(_variable_name(name, known), []).append(index)
    described_times = [index for index in free if _describes_time(table.headings[index])]
    if described_times:
        columns.setdefault("t", described_times)
    return columns


def _only_column(indices: Sequence[int], table: Table, name: str) -> int:
    """Returns the first of the columns that can be ``name``, if the others are copies of it."""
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
    """Returns the column that an author names by its number or by its heading."""
    headings = table.headings
    wanted = tidy(primes_kept(typed))
    if wanted.isascii() and wanted.isdigit() and len(wanted) <= _MOST_DIGITS:
        if 1 <= int(wanted) <= len(headings):
            return int(wanted) - 1
        raise SetupError(f"there is no column {wanted}. Allowed: 1 to {len(headings)}.")
    # The exact spelling comes before one in another letter case.
    indices = _with_heading(wanted, table, tidy) or _with_heading(wanted, table, keyword)
    if indices:
        return _only_column(indices, table, quoted(wanted))
    printable = (heading.name for heading in headings if heading.name.isprintable())
    raise SetupError(
        f"no column has the heading {quoted(wanted)}.{did_you_mean(wanted, printable)}"
        f" {_list_of_columns(table)}"
    )


def _with_heading(wanted: str, table: Table, spell: Callable[[str], str]) -> list[int]:
    """Returns the columns whose heading, with or without its unit, is spelled like ``wanted``."""
    return [
        index
        for index, heading in enumerate(table.headings)
        if spell(wanted) in (spell(primes_kept(heading.text)), spell(primes_kept(heading.name)))
    ]


def _list_of_columns(table: Table) -> str:
    """Returns a sentence that lists the table's headings."""
    headings = table.headings
    if not any(heading.text for heading in headings):
        return f"The file has {len(headings)} columns and no headings."
    shown = [f"{number} {quoted(heading.text)}" for number, heading in enumerate(headings, 1)]
    return f"The columns are {first_few(shown, _MOST_LISTED)}."


def _missing_column(table: Table, known: Variables, matches: dict[str, ColumnMatch]) -> SetupError:
    """Returns the error for a table in which the time, or else every variable, was not found."""
    for index, heading in enumerate(table.headings):
        if heading.name in known and heading.name not in matches and _is_empty(table, index):
            return SetupError(
                f"column {index + 1} ({quoted(heading.text)}) holds no numbers. Write each as in"
                " -1.25, or name another column with the option columns."
            )
    names = [name for name, variable in known.items() if name != "t" and variable.is_column]
    names = names or ["x"]
    if "t" in matches:
        time_number = matches["t"].index + 1
        missing = f"one of {', '.join(names[:_MOST_LISTED])}"
    else:
        time_number = 1
        missing = "the time"
    next_number = time_number % len(table.headings) + 1
    return SetupError(
        f"no column is known to hold {missing}. {_list_of_columns(table)} Say which is which, as in"
        f" :columns: t = {time_number}; {names[0]} = {next_number}."
    )
