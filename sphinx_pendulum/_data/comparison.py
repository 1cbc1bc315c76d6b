"""Compares measurements with a run: how far apart they are, and when they diverge for good.

Plots, text and fits all work from a ``Comparison``, of which there is one for each measured
variable. A row is one measurement of it. All values are in SI units and radians. An angle "wraps"
if it means the same after a full turn.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.measurements import Column
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable, Variables, shorter_way
from sphinx_pendulum._numerics.differences import interpolator

_FAR_OFF = 0.1
"""A row is far off if its residual exceeds this share of the range of the measurements."""
_LEAST_STREAK = 3
"""Fewer consecutive rows than this that are far off are outliers."""
_PATTERN = 1.5
"""Residuals whose rms is this many times their scatter are not random."""
_SIGMA_PER_MEDIAN = 1.4826
"""The standard deviation of normal noise is this many times the median of its absolute value."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """The measurements of one variable, and their differences from the model."""

    variable: Variable
    """The model's variable that was measured."""
    times: Array
    """The time of each row."""
    values: Array
    """The measured values. An angle goes on past ±180°, as the model's does."""
    residuals: Array
    """The measured values minus the model's. An angle that wraps takes the shorter way round."""

    @property
    def rms(self) -> float:
        """The root mean square of the residuals."""
        return math.sqrt(np.mean(self.residuals * self.residuals))

    @property
    def spread(self) -> float:
        """The standard deviation of the values, but at most 1 rad for an angle that wraps."""
        deviation = float(self.values.std())
        return min(deviation, 1) if self.variable.wraps else deviation

    @cached_property
    def scatter(self) -> float:
        """The standard deviation of the random part of the residuals, with outliers ignored."""
        # Second differences remove any smooth trend, and have 6 times the variance of the noise.
        second_differences = np.abs(np.diff(self.residuals, 2))
        if not len(second_differences):
            return 0
        return _SIGMA_PER_MEDIAN * float(np.median(second_differences)) / math.sqrt(6)

    @property
    def has_pattern(self) -> bool:
        """Whether the residuals are more than random scatter and rounding."""
        explained_by_chance = max(_PATTERN * self.scatter, 1e-5 * self.spread)
        return self.rms > explained_by_chance > 0

    @property
    def allowed(self) -> float:
        """The largest residual that is not far off. It has two digits, as the text quotes it."""
        measured_range = float(np.ptp(self.values))
        if self.variable.wraps:
            measured_range = min(measured_range, math.pi)
        above_noise = max(_FAR_OFF * measured_range, 4 * self.scatter)
        return float(f"{min(above_noise, measured_range / 2):.2g}")

    @cached_property
    def parts_at(self) -> float | None:
        """The time at which the model leaves the measurements, or None if it never does.

        That is the first row that begins a streak of rows that are far off, provided that a
        quarter of the rows in the next tenth of the data are far off too.
        """
        count = len(self.times)
        far_off_before = np.append(0, np.cumsum(np.abs(self.residuals) > self.allowed))
        rows = np.arange(max(count - _LEAST_STREAK + 1, 0))
        begins_streak = far_off_before[rows + _LEAST_STREAK] - far_off_before[rows] == _LEAST_STREAK
        window_ends = np.minimum(rows + max(count // 10, _LEAST_STREAK), count)
        stays_off = far_off_before[window_ends] - far_off_before[rows] >= (window_ends - rows) / 4
        has_parted = begins_streak & stays_off
        if not self.allowed or not has_parted.any():
            return None
        return float(self.times[has_parted.argmax()])


def unwrapped(values: Array, variable: Variable) -> Array:
    """Returns the measured values. An angle that was stored within one turn is made continuous."""
    # An angle that does not wrap in the model may still have been stored within one turn.
    is_angle = variable.unit.quantity == "angle"
    has_jumps = is_angle and (np.abs(np.diff(values)) > 1.5 * math.pi).any()
    if (variable.wraps or has_jumps) and np.ptp(values) < 1.05 * math.tau:
        return np.unwrap(values).astype(np.float64)
    return values


def compare(column: Column, variable: Variable, modelled: Array) -> Comparison:
    """Compares a column with ``modelled``, which are the variable's values at its times."""
    values = unwrapped(column.values, variable)
    if not variable.wraps:
        return Comparison(variable, column.times, values, values - modelled)
    turns_apart_at_start = np.round((values[0] - modelled[0]) / math.tau)
    values = values - math.tau * turns_apart_at_start
    return Comparison(variable, column.times, values, shorter_way(values - modelled))


def compare_all(columns: Mapping[str, Column], variables: Variables) -> dict[str, Comparison]:
    """Compares each column with the variable of its name, as far as the run goes."""
    times = variables["t"].values
    by_name = {}
    for name, whole_column in columns.items():
        column = whole_column.until(times[-1])
        if len(column.times):
            variable = variables.find(name)
            modelled = interpolator(times, column.times)(variable.values)
            by_name[name] = compare(column, variable, modelled)
    return by_name


_comparisons_by_result: WeakKeyDictionary[Result[Any], dict[str, Comparison]] = WeakKeyDictionary()
"""Several plots and the text ask for the same comparisons, so they last as long as their run."""


def comparisons(result: Result[Any]) -> dict[str, Comparison]:
    """Returns a run's comparisons by the names of their variables. Without data there are none."""
    measured = result.measured
    if not measured:
        return {}
    if result not in _comparisons_by_result:
        _comparisons_by_result[result] = compare_all(measured.columns, result.variables)
    return _comparisons_by_result[result]


def misfit(by_name: Mapping[str, Comparison]) -> float:
    """Returns the geometric mean of the variables' rms residuals, weighted by their rows.

    If each variable has normal noise of an unknown size, the likeliest fit makes this least.
    """
    logarithms = [
        math.log(max(comparison.rms, 1e-9 * comparison.spread, 1e-300))
        for comparison in by_name.values()
    ]
    row_counts = [len(comparison.times) for comparison in by_name.values()]
    return math.exp(np.average(logarithms, weights=row_counts))


def first_to_part(by_name: Mapping[str, Comparison]) -> Comparison | None:
    """Returns the comparison in which the model leaves the data first, or None if it never does.

    Positions and angles decide if any were measured, since a velocity is off much sooner.
    """
    coordinates = [
        comparison
        for comparison in by_name.values()
        if comparison.variable.unit.quantity in ("position", "angle")
    ]
    deciding = coordinates or by_name.values()
    parted = [comparison for comparison in deciding if comparison.parts_at is not None]
    return min(parted, key=lambda comparison: comparison.parts_at or 0, default=None)
