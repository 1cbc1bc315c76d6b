"""Notices a column that was read in radians, but seems to be in degrees."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._model.measurements import Column, Measurements
from sphinx_pendulum._model.variables import Variable, Variables

_DEGREES = {"angle": "deg", "angular-speed": "deg/s"}
_RADIAN = math.degrees(1)


def degrees_warning(measured: Measurements, variables: Variables) -> str | None:
    bare = {name: one for name, one in measured.columns.items() if not one.has_unit}
    angular = {name: unit for name in bare if (unit := _unit_in_degrees(variables.find(name)))}
    doubted = [name for name in angular if _looks_like_degrees(bare[name], variables.find(name))]
    if not doubted:
        return None
    units = {name: f" [{unit}]" for name, unit in angular.items()}
    remedy = "; ".join(f"{n}{units.get(n, '')} = {c.place}" for n, c in measured.columns.items())
    return (
        f"data: {doubted[0]} in {quoted(measured.file)} reaches"
        f" {np.abs(bare[doubted[0]].values).max():.3g} and has no unit, so it is read in radians,"
        f" but it looks like degrees. If it is, write :columns: {remedy}."
        f" If not, write {remedy.replace('[deg', '[rad')}."
    )


def _unit_in_degrees(variable: Variable) -> str:
    return "deg" if variable.wraps else _DEGREES.get(variable.unit.quantity, "")


def _looks_like_degrees(column: Column, variable: Variable) -> bool:
    """Either it would be nearer to the model's size in degrees, or it turns absurdly fast."""
    reach, modelled = float(np.ptp(column.values)), float(np.ptp(variable.values))
    if _RADIAN / 2 * modelled < reach < 2 * _RADIAN * modelled:
        return True
    if _unit_in_degrees(variable) != "deg":
        return reach > max(3 * math.sqrt(_RADIAN) * modelled, 100)
    if reach < 1.05 * math.tau and np.abs(column.values).max() < 1.05 * math.tau:
        return False
    steps = np.abs(np.diff(column.values, append=column.values[-1]))
    return reach > math.sqrt(_RADIAN) * modelled or float(np.quantile(steps, 0.75)) > math.pi / 2
