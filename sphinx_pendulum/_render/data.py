"""A run's numbers as CSV and JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Mapping
from typing import Any

from sphinx_pendulum._numerics.run import ROWS_PER_SECOND, Array, Run


def csv_text(run: Run, quantities: Mapping[str, Array]) -> str:
    rows = run.rows()
    times = [row / ROWS_PER_SECOND for row in range(len(rows))]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["t", *quantities])
    writer.writerows(
        zip(times, *((q[rows] + 0.0).tolist() for q in quantities.values()), strict=True)
    )
    return output.getvalue()


def json_text(record: Mapping[str, Any]) -> str:
    return json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
