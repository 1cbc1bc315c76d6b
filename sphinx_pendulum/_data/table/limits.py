"""The limits on the size of a table, which keep a wrong file from stalling a build."""

from __future__ import annotations

from sphinx_pendulum._errors import SetupError

MOST_ROWS = 500_000
"""The most rows of numbers."""

MOST_TITLES = 1000
"""The most lines that a file may have beyond ``MOST_ROWS``."""

MOST_COLUMNS = 1000
"""The most cells in one line."""

MOST_CELLS = 10_000_000
"""The most cells in the whole file."""

LONGEST_LINE = 100_000
"""The most characters in one line."""


def too_many_rows() -> SetupError:
    """Returns the error for a file with more than ``MOST_ROWS`` rows."""
    return _too_large(f"{MOST_ROWS} rows")


def too_many_cells() -> SetupError:
    """Returns the error for a file with more than ``MOST_CELLS`` cells."""
    return _too_large(f"{MOST_CELLS} cells")


def _too_large(limit: str) -> SetupError:
    return SetupError(f"the file has more than {limit}, which is the limit. Save a part of it.")
