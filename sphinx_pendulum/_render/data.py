"""A run's numbers as CSV and JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.run import ROWS_PER_SECOND, Array


def csv_text(tables: Sequence[Mapping[str, Array]]) -> str:
    """Each table has a column ``t``. Of several, a last column holds the number."""
    names = list(dict.fromkeys(name for table in tables for name in table))
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(names + ["run"] * (len(tables) > 1))
    for number, table in enumerate(tables, 1):
        hundredths = table["t"] * ROWS_PER_SECOND
        rows = np.flatnonzero(np.abs(hundredths - np.round(hundredths)) < 1e-7)
        cells = {name: (values[rows] + 0.0).tolist() for name, values in table.items()}
        cells["t"] = [row / ROWS_PER_SECOND for row in range(len(rows))]
        columns = [cells.get(name, [""] * len(rows)) for name in names]
        writer.writerows(zip(*columns, *[[number] * len(rows)] * (len(tables) > 1), strict=True))
    return output.getvalue()


def json_text(record: Mapping[str, Any]) -> str:
    return json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
