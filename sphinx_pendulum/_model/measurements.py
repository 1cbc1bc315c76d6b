"""What a run is compared with, and what a fit to that has found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._options.fields import Option, Values
from sphinx_pendulum._options.source import Source


@dataclass(frozen=True, eq=False)
class Column:
    """The measurements of one variable, in SI and radians, without the gaps."""

    times: Array
    values: Array
    place: str
    """Its heading or number, as the option ``columns`` would name it."""
    has_unit: bool

    def until(self, end: float) -> Column:
        count = self.times.searchsorted(end * (1 + 1e-9), "right")
        return Column(self.times[:count], self.values[:count], self.place, self.has_unit)


@dataclass(frozen=True, eq=False)
class Measurements:
    """The rows of a data file that lie in the window."""

    file: str
    """Without its folder, since readers see it."""
    digest: str
    times: Array
    """Of each row, counted from the first."""
    columns: Mapping[str, Column]
    """By variable, in the order of the model's."""
    skipped: int
    """Rows without a time or without a value."""
    offset: float
    """The file's own time at t = 0."""


@dataclass(frozen=True, eq=False)
class FitRequest:
    """The numbers to adjust, with all else that a setup is made from."""

    names: tuple[str, ...]
    values: Values
    given: frozenset[str]
    source: Source


@dataclass(frozen=True)
class Estimate:
    """A fitted number and its standard error. Both have an entry for each value of a list."""

    option: Option
    value: tuple[float, ...]
    error: tuple[float, ...]
