"""The records of an author's measurements, of the fit that is asked for, and of its outcome.

The window is the range of the data file's times that the figure uses.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._units.unit import Unit


@dataclass(frozen=True, eq=False)
class Column:
    """The measurements of one variable, in SI and radians, without the gaps."""

    times: Array
    """The time of each value, counted from the first row in the window."""
    values: Array
    place: str
    """The column's heading or number, as the option ``columns`` would name it."""
    has_unit: bool
    """Whether its unit is known, so that the values are sure to be in SI."""
    own_unit: str = ""
    """An instrument's unit, such as px, in which the values stay until a fit finds its scale."""

    def until(self, end: float) -> Column:
        """Returns the measurements up to that time, allowing for its rounding."""
        count = self.times.searchsorted(end * (1 + 1e-9), "right")
        return replace(self, times=self.times[:count], values=self.values[:count])


@dataclass(frozen=True, eq=False)
class Measurements:
    """The rows of a data file that lie in the window."""

    file: str
    """The name of the file. It has no folder, since readers see it."""
    digest: str
    """A hash of the file, which stands for its content in cache keys."""
    times: Array
    """The time of each row, counted from the first."""
    columns: Mapping[str, Column]
    """The columns by the names of their variables, in the order that the model has those."""
    skipped: int
    """The number of rows that lack a time or a value."""
    offset: float
    """The file's own time at t = 0."""
    has_time_unit: bool = True
    """Whether the file or the option ``columns`` gives the unit of the times."""

    def until(self, end: float) -> Measurements:
        """Returns a copy whose columns end there. A column that begins later is left out."""
        cut = {name: column.until(end) for name, column in self.columns.items()}
        with_rows = {name: column for name, column in cut.items() if len(column.times)}
        return replace(self, columns=with_rows)


@dataclass(frozen=True)
class Calibration:
    """One unknown of an instrument that reads zero + scale × variable."""

    variable: str
    """The name of the variable that the instrument measures."""
    part: Literal["zero", "scale"]
    """Which of the two unknowns this is."""

    @property
    def name(self) -> str:
        """The name that the option ``fit`` has for it, such as ``x.zero``."""
        return f"{self.variable}.{self.part}"


@dataclass(frozen=True, eq=False)
class FitRequest:
    """The parameters that a fit adjusts, and all else that is needed to rebuild the model."""

    names: tuple[str, ...]
    """The names of the options and parameters to adjust."""
    calibrations: tuple[Calibration, ...]
    """The zeros and scales of instruments to adjust."""
    values: Values
    """The values of the run's options, from which the search starts."""
    given: frozenset[str]
    """The names of the options that the author has set, and of those that are fitted."""
    source: Source
    """The directive, for its body. The data file is left out."""


@dataclass(frozen=True)
class Estimate:
    """A fitted number and its standard error. Both have an entry for each value of a list."""

    symbol: str
    """The parameter's symbol, as readers see it."""
    unit: Unit
    """The unit in which readers see the number. ``value`` and ``error`` are in SI."""
    value: tuple[float, ...]
    error: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Fit:
    """What a fit has found."""

    estimates: Mapping[str, Estimate]
    """The fitted numbers, by the names that the author gave to the option ``fit``."""
    measured: Measurements
    """The measurements, with any fitted zero and scale applied."""
    doubts: tuple[Problem, ...]
    """The fit's warnings and its advice."""
