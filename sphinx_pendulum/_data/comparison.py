"""How far the measurements lie from a run, and when the two part."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sphinx_pendulum._model.measurements import Column
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable, Variables, shorter_way
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._numerics.run import Array

_PARTED = 0.1
"""A difference, as a share of the range of the measurements."""
_IN_A_ROW = 3
"""Fewer rows that are far off are outliers."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """One measured variable beside the model's."""

    variable: Variable
    times: Array
    values: Array
    """As measured, but an angle goes on past ±180° as the model's does."""
    residuals: Array
    """Measured less model. For an angle that wraps, the shorter way round."""

    @property
    def rms(self) -> float:
        return root_mean_square(self.residuals)

    @property
    def spread(self) -> float:
        """The typical size of the measured motion."""
        return min(float(self.values.std()), 1 if self.variable.wraps else math.inf)

    @cached_property
    def scatter(self) -> float:
        """The part of the residuals that changes at random from row to row, outliers aside."""
        bends = np.abs(np.diff(self.residuals, 2))
        return 1.4826 * float(np.median(bends)) / math.sqrt(6) if len(bends) else 0

    @property
    def allowed(self) -> float:
        """A larger difference means that the two have parted."""
        reach = min(float(np.ptp(self.values)), math.pi if self.variable.wraps else math.inf)
        return float(f"{min(max(_PARTED * reach, 4 * self.scatter), reach / 2):.2g}")

    @cached_property
    def parts_at(self) -> float | None:
        """The time of the first few consecutive rows that are far off, if many later ones are."""
        count = len(self.times)
        beyond = np.append(0, np.cumsum(np.abs(self.residuals) > self.allowed))
        rows = np.arange(max(count - _IN_A_ROW + 1, 0))
        ahead = np.minimum(rows + max(count // 10, _IN_A_ROW), count)
        is_parted = beyond[rows + _IN_A_ROW] - beyond[rows] == _IN_A_ROW
        is_parted &= beyond[ahead] - beyond[rows] >= (ahead - rows) / 4
        return float(self.times[is_parted.argmax()]) if self.allowed and is_parted.any() else None


def root_mean_square(values: Array) -> float:
    return math.sqrt(np.mean(values * values))


def compare(column: Column, variable: Variable, modelled: Array) -> Comparison:
    """``modelled`` are the variable's values at the column's times."""
    values = column.values
    # An angle that does not wrap in the model may still have been stored within one turn.
    jumps = variable.unit.quantity == "angle" and (np.abs(np.diff(values)) > 1.5 * math.pi).any()
    if (variable.wraps or jumps) and np.ptp(values) < 1.05 * math.tau:
        values = np.unwrap(values).astype(np.float64)
    if not variable.wraps:
        return Comparison(variable, column.times, values, values - modelled)
    values = values - math.tau * np.round((values[0] - modelled[0]) / math.tau)
    return Comparison(variable, column.times, values, shorter_way(values - modelled))


def compare_all(columns: Mapping[str, Column], variables: Variables) -> dict[str, Comparison]:
    """Compares each column with its variable, as far as the run goes."""
    times, found = variables["t"].values, {}
    for name, whole in columns.items():
        if len((column := whole.until(times[-1])).times):
            variable = variables.find(name)
            modelled = interpolator(times, column.times)(variable.values)
            found[name] = compare(column, variable, modelled)
    return found


_made: WeakKeyDictionary[Result[Any], dict[str, Comparison]] = WeakKeyDictionary()


def comparisons(result: Result[Any]) -> dict[str, Comparison]:
    """By variable. Empty without data."""
    if result not in _made:
        measured = result.spec.measured
        _made[result] = compare_all(measured.columns, result.variables) if measured else {}
    return _made[result]


def first_to_part(found: Mapping[str, Comparison]) -> Comparison | None:
    """Places and angles decide, if any were measured: a speed is off much sooner."""
    places = [one for one in found.values() if one.variable.unit.quantity in ("position", "angle")]
    parted = [one for one in places or found.values() if one.parts_at is not None]
    return min(parted, key=lambda one: one.parts_at or 0, default=None)
