"""Relates what an instrument read to the model's variable: reading = zero + scale × variable.

A fit can find the zero and the scale, which authors call ``x.zero`` and ``x.scale``.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._data.comparison import Comparison, compare, unwrapped
from sphinx_pendulum._data.swings import measured_period
from sphinx_pendulum._model.measurements import Calibration, Column
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._units.unit import Unit

Calibrated = Mapping[Calibration, float]
"""The value of each zero and scale that is fitted."""

_FEWEST_ROWS_FOR_A_GUESS = 5
"""The first guess uses the rows of the first oscillation, but at least this many."""


def compare_reading(
    column: Column, variable: Variable, modelled: Array, calibrated: Calibrated
) -> Comparison:
    """Returns the comparison of the column with what the instrument would read of the model."""
    zero, scale = _zero_and_scale(variable, calibrated)
    return compare(column, _as_read(column, variable, [*calibrated]), zero + scale * modelled)


def in_model_units(column: Column, variable: Variable, calibrated: Calibrated) -> Column:
    """Returns the column with the instrument's zero and scale taken out."""
    zero, scale = _zero_and_scale(variable, calibrated)
    if Calibration(variable.name, "scale") not in calibrated:
        return replace(column, values=column.values - zero)
    as_read = _as_read(column, variable, [*calibrated])
    values = unwrapped(column.values, as_read) - zero
    if as_read.wraps:
        values -= math.tau * round(values[0] / math.tau)
    return replace(column, values=values / scale, has_unit=True, own_unit="")


def first_guess(
    column: Column, variable: Variable, modelled: Array, fitted: Sequence[Calibration]
) -> dict[Calibration, float]:
    """Returns starting values for the zero and the scale, from the first oscillation of the data.

    They are chosen so that the model, as the instrument would read it, lies over the readings.
    """
    comparison = compare(column, _as_read(column, variable, fitted), modelled)
    first_swing = int(comparison.times.searchsorted(measured_period(comparison)))
    count = max(first_swing, _FEWEST_ROWS_FOR_A_GUESS)
    readings = unwrapped(column.values, comparison.variable)[:count]
    model = modelled[:count]
    scale = 1.0
    if Calibration(variable.name, "scale") in fitted:
        both_move = np.ptp(readings) and np.ptp(model) > 1e-9 * np.abs(model).max()
        if both_move and not column.has_unit:
            scale = float(readings.std() / model.std())
        # The scale may be negative: an image's y runs downwards, and a sensor may face either way.
        if (readings - readings.mean()) @ (model - model.mean()) < 0:
            scale = -scale
    offsets = readings - scale * model
    # The mean of angles is the direction of the mean of their unit vectors.
    zero = np.angle(np.exp(1j * offsets).mean()) if comparison.variable.wraps else offsets.mean()
    return {
        Calibration(variable.name, "zero"): float(zero),
        Calibration(variable.name, "scale"): scale,
    }


def unit_of(
    calibration: Calibration, column: Column, variable: Variable, fitted: Sequence[Calibration]
) -> Unit:
    """Returns the unit in which a zero or a scale is shown."""
    if calibration.part == "zero":
        return _as_read(column, variable, fitted).unit
    if column.has_unit or not column.own_unit:
        return Unit()
    below = f"({variable.unit.text})" if "/" in variable.unit.text else variable.unit.text
    text = f"{column.own_unit}/{below}" if below else column.own_unit
    return Unit(text, exact_factor=1 / variable.unit.exact_factor)


def _zero_and_scale(variable: Variable, calibrated: Calibrated) -> tuple[float, float]:
    """Returns the variable's fitted zero and scale, with 0 and 1 for those that are not fitted."""
    zero = calibrated.get(Calibration(variable.name, "zero"), 0)
    scale = calibrated.get(Calibration(variable.name, "scale"), 1)
    return zero, scale


def _as_read(column: Column, variable: Variable, fitted: Sequence[Calibration]) -> Variable:
    """Returns the variable in the instrument's unit. Counts or volts do not wrap at 2π."""
    if column.has_unit or Calibration(variable.name, "scale") not in fitted:
        return variable
    return replace(variable, unit=Unit(column.own_unit), wraps=False)
