"""Writes a figure's numbers as CSV and JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sphinx_pendulum._arrays import Array

RunColumns = Mapping[str, Array]
"""The columns of one run, by name. The first is ``t``."""

_CELLS_AT_ONCE = 200_000
_BYTES_PER_CELL = 19


def csv_chunks(runs: Sequence[RunColumns]) -> Iterator[bytes]:
    """Yields the CSV file in blocks of rows, so that memory does not grow with the file.

    Several runs follow each other, and a last column holds the number of the run.
    """
    names = list(dict.fromkeys(name for run in runs for name in run))
    has_run_column = len(runs) > 1
    header = [*names, "run"] if has_run_column else names
    yield _csv_rows([header])

    rows_at_once = max(_CELLS_AT_ONCE // len(names), 1)
    for run_number, run in enumerate(runs, 1):
        for first_row in range(0, len(run["t"]), rows_at_once):
            rows = slice(first_row, first_row + rows_at_once)
            # Adding zero turns −0 into 0.
            cells = {name: (values[rows] + 0.0).tolist() for name, values in run.items()}
            row_count = len(cells["t"])
            columns = [cells.get(name, [""] * row_count) for name in names]
            if has_run_column:
                columns.append([run_number] * row_count)
            yield _csv_rows(zip(*columns, strict=True))


def estimated_csv_size(runs: Sequence[RunColumns]) -> int:
    """Returns about how many bytes the CSV file will have."""
    return _BYTES_PER_CELL * sum(len(run) * len(run["t"]) for run in runs)


def json_text(record: Mapping[str, object]) -> str:
    """Returns the JSON file. A number that is not finite raises ``ValueError``."""
    return json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(rows)
    return output.getvalue().encode()
