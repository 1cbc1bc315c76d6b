"""Notices a column that was read in radians, but seems to be in degrees."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._data.column_units import columns_option
from sphinx_pendulum._data.comparison import Comparison
from sphinx_pendulum._errors import quoted
from sphinx_pendulum._model.measurements import Column, Measurements
from sphinx_pendulum._model.variables import Variable, Variables

_UNITS_IN_DEGREES = {"angle": "deg", "angular-speed": "deg/s"}
"""The unit in degrees, for each quantity that has one."""
_DEGREES_PER_RADIAN = math.degrees(1)
_HALFWAY_RATIO = math.sqrt(_DEGREES_PER_RADIAN)
"""A column that is this many times the model's size fits as badly in radians as in degrees."""
_FULL_TURN = 1.05 * math.tau
"""A full turn in radians, with room for noise."""
_FEWEST_CROSSINGS = 6
"""With fewer passages through zero, a change of the period cannot be told from anything else."""


def degrees_warning(measured: Measurements, variables: Variables) -> str | None:
    """Returns a message if a column without a unit seems to be in degrees, and otherwise None."""
    for name in bare_angles(measured.columns, variables):
        if _looks_like_degrees(measured.columns[name], variables.find(name)):
            return degrees_message(name, "it looks like degrees", measured, variables)
    return None


def bare_angles(columns: Mapping[str, Column], variables: Variables) -> list[str]:
    """Returns the names of the angles and angular speeds that were measured without a unit."""
    bare = (name for name, column in columns.items() if not column.has_unit)
    return [name for name in bare if _unit_in_degrees(variables.find(name))]


def degrees_message(name: str, doubt: str, measured: Measurements, variables: Variables) -> str:
    """Returns the message about a column that may be in degrees, with the option for either unit.

    ``doubt`` is the clause that says why, such as "it looks like degrees".
    """
    angles = bare_angles(measured.columns, variables)
    in_degrees = {angle: _unit_in_degrees(variables.find(angle)) for angle in angles}
    in_radians = {angle: unit.replace("deg", "rad") for angle, unit in in_degrees.items()}
    return (
        f"data: {name} in {quoted(measured.file)} reaches"
        f" {np.abs(measured.columns[name].values).max():.3g} and has no unit, so it is read in"
        f" radians, but {doubt}."
        f" If it is, write :columns: {columns_option(measured, in_degrees)}."
        f" If not, write {columns_option(measured, in_radians)}."
    )


def has_size_in_degrees(column: Column, variable: Variable) -> bool:
    """Returns whether the column would swing about as far as the model, if it were in degrees."""
    modelled = _DEGREES_PER_RADIAN * float(np.ptp(variable.values))
    return modelled / 2 < float(np.ptp(column.values)) < 2 * modelled


def has_periods_of_radians(fitted: Comparison, times: Array) -> bool:
    """Returns whether a fitted angle's period follows its amplitude as a pendulum's in radians.

    That many degrees would keep their period, and so miss the rows by more than this fit does.
    ``times`` are those of the model's samples.
    """
    angles = fitted.variable.values
    before = np.flatnonzero(angles[:-1] * angles[1:] < 0)
    if fitted.has_pattern or len(before) < _FEWEST_CROSSINGS:
        return False
    crossings = times[before] - angles[before] * np.diff(times)[before] / np.diff(angles)[before]
    amplitudes = np.maximum.reduceat(np.abs(angles), before + 1)
    speeds = amplitudes * math.pi / np.diff(crossings).mean()

    def miss(half_periods: Array) -> float:
        """Returns the rms residual of the best swing whose half periods are in that proportion."""
        phases = np.cumsum(half_periods) - half_periods
        line = np.polyfit(phases, crossings, 1, w=speeds)
        return math.sqrt(np.mean((speeds * (crossings - np.polyval(line, phases))) ** 2) / 2)

    in_degrees = miss(np.ones(len(amplitudes)))
    # This is the series for the period of a pendulum.
    in_radians = miss(1 + amplitudes**2 / 16 + 11 * amplitudes**4 / 3072)
    return in_degrees > max(2 * fitted.rms, 4 * in_radians)


def _unit_in_degrees(variable: Variable) -> str:
    """Returns deg for an angle, deg/s for an angular speed, and "" for any other variable."""
    return "deg" if variable.wraps else _UNITS_IN_DEGREES.get(variable.unit.quantity, "")


def _looks_like_degrees(column: Column, variable: Variable) -> bool:
    """Returns whether the column is nearer the model's size in degrees, or turns absurdly fast."""
    if has_size_in_degrees(column, variable):
        return True
    measured_span = float(np.ptp(column.values))
    modelled_span = float(np.ptp(variable.values))
    is_speed = _unit_in_degrees(variable) != "deg"
    if is_speed:
        return measured_span > max(3 * _HALFWAY_RATIO * modelled_span, 100)
    if measured_span < _FULL_TURN and np.abs(column.values).max() < _FULL_TURN:
        return False
    steps = np.abs(np.diff(column.values, append=column.values[-1]))
    turns_too_fast = float(np.quantile(steps, 0.75)) > math.pi / 2
    return measured_span > _HALFWAY_RATIO * modelled_span or turns_too_fast
