"""A run's numbers as CSV and JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._numerics.run import ROWS_PER_SECOND, Array

Table = Mapping[str, Array]
"""Columns by name. The first is ``t``."""

_CELLS_AT_ONCE = 200_000
_BYTES_PER_CELL = 19


def csv_chunks(tables: Sequence[Table]) -> Iterator[bytes]:
    """A few rows at a time, so that memory does not grow with the file.

    Of several tables, a last column holds the number.
    """
    names = _column_names(tables)
    yield _csv_rows([names + ["run"] * (len(tables) > 1)])
    at_once = max(_CELLS_AT_ONCE // len(names), 1)
    for number, table in enumerate(tables, 1):
        rows = _rows(table)
        for first in range(0, len(rows), at_once):
            chosen = rows[first : first + at_once]
            cells = {name: (values[chosen] + 0.0).tolist() for name, values in table.items()}
            cells["t"] = [(first + row) / ROWS_PER_SECOND for row in range(len(chosen))]
            columns = [cells.get(name, [""] * len(chosen)) for name in names]
            columns += [[number] * len(chosen)] * (len(tables) > 1)
            yield _csv_rows(zip(*columns, strict=True))


def csv_size(tables: Sequence[Table]) -> int:
    """An estimate in bytes."""
    return _BYTES_PER_CELL * sum(len(table) * len(_rows(table)) for table in tables)


def _column_names(tables: Sequence[Table]) -> list[str]:
    return list(dict.fromkeys(name for table in tables for name in table))


def _rows(table: Table) -> NDArray[np.intp]:
    """The samples that fall on a whole hundredth of a second."""
    hundredths = table["t"] * ROWS_PER_SECOND
    return np.flatnonzero(np.abs(hundredths - np.round(hundredths)) < 1e-7)


def _csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(rows)
    return output.getvalue().encode()


def json_text(record: Mapping[str, Any]) -> str:
    return json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
