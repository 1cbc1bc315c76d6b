"""The option ``scan`` as it stands on the level axis of a plot."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._text.numbers import Value, equals, quantity_in


@dataclass(frozen=True, eq=False)
class ScannedOption:
    """The option that is scanned, with its values in the unit that authors type."""

    name: str
    symbol: str
    unit: str
    to_bare: Callable[[float], float]
    """This converts a value from SI to that unit."""
    values: Array
    own_value: float | None
    """The value in the figure's own run, if that is a single number."""

    @property
    def title(self) -> str:
        """The title of the axis."""
        symbol = with_dollars(self.symbol)
        return f"{symbol} ({self.unit})" if self.unit else symbol

    @property
    def holds_own_value(self) -> bool:
        """Whether the run's own value lies within the scan."""
        return self.own_value is not None and self.values[0] <= self.own_value <= self.values[-1]

    def value(self, si: float) -> Value:
        """Returns a value of the option, with three digits for the reader."""
        return Value(float(si), quantity_in(self.to_bare(si), self.unit, 3))

    def stated(self, si: float) -> str:
        """Returns a text such as "Ω = 2 rad/s"."""
        return equals(with_dollars(self.symbol), self.value(si).text)


def scanned_option(result: Result[Any]) -> ScannedOption:
    """Returns the option that the figure scans. Reading the request has made sure of one."""
    scan = result.spec.scan
    if scan is None:
        raise ValueError("this plot needs a scan")
    option = result.spec.number_options[scan.option]
    dimension = option.dimension
    if dimension is None:
        raise ValueError("only a number can be scanned")
    values = np.array([dimension.to_bare(value) for value in scan.values])
    own_value = None if scan.own_value is None else dimension.to_bare(scan.own_value)
    return ScannedOption(
        scan.option, option.symbol, dimension.unit, dimension.to_bare, values, own_value
    )
