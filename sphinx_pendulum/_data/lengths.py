"""Notices a column that was read in metres, but seems to be in pixels or millimetres."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._data.column_units import columns_option
from sphinx_pendulum._errors import Problem, listed, quoted, roughly
from sphinx_pendulum._model.measurements import Column, Measurements
from sphinx_pendulum._model.variables import Variable, Variables
from sphinx_pendulum._units.released import released_unit, typed_unit

_LENGTH_UNITS = ("m", "m/s", "m/s²")
"""The SI units of a length and of its rates."""
_SMALLEST_READING = 1
"""A column whose numbers stay below this is not suspected of being in pixels or millimetres."""
_DOUBTFUL_RATIO = 20
"""A column that is this many times the model's size gets a message."""
_MILLIMETRE_RATIO = 300
"""A column that is this many times the model's size is taken for millimetres, not centimetres."""
_AT_REST_RATIO = 1e6
"""A model that is this many times smaller than the column is at rest, but for rounding."""


def lengths_warning(measured: Measurements, variables: Variables, is_guess: bool) -> Problem | None:
    """Returns a warning or advice if columns without a unit are far larger than the model.

    ``is_guess`` says that the model need not be near the data, as at the start of a fit.
    """
    si_units = {}
    ratios = {}
    for name, column in measured.columns.items():
        variable = variables.find(name)
        si_unit = _si_unit(variable)
        if not column.has_unit and si_unit is not None:
            si_units[name] = si_unit
            ratios[name] = _times_larger(column, variable)
    too_large = {name: ratio for name, ratio in ratios.items() if ratio > _DOUBTFUL_RATIO}
    if not too_large:
        return None
    text = _message(measured, too_large, si_units)
    for name, ratio in too_large.items():
        is_length = bool(si_units[name])
        # A poor guess at a count or a voltage is no sign of a wrong unit.
        if is_guess and not is_length:
            continue
        if _is_sure(ratio, variables.find(name), is_guess or not is_length):
            return Problem(text)
    return Problem(text, kind="advice")


def _message(measured: Measurements, ratios: dict[str, float], si_units: dict[str, str]) -> str:
    """Returns the message about the columns that are ``ratios`` times the model's size."""
    names = [*ratios]
    lengths = [name for name, si_unit in si_units.items() if si_unit]
    if set(names) & set(lengths):
        looks = "They look like pixels, millimetres or centimetres"
    else:
        looks = "They may be in pixels, millimetres or some other unit"
    prefix = "c" if min(ratios.values()) < _MILLIMETRE_RATIO else "m"
    likely_units = {name: prefix + (si_units[name] or "m") for name in (*names, *lengths)}
    reach = max(float(np.abs(measured.columns[name].values).max()) for name in names)
    calibrations = " ".join(f"{name}.zero {name}.scale" for name in names)
    return (
        f"data: in {quoted(measured.file)}, the numbers of {listed(names)} have no unit and reach"
        f" {roughly(reach, 3)}, far more than the model's. {looks}. Give their unit, as in"
        f" :columns: {columns_option(measured, likely_units)}. For pixels, add {calibrations} to"
        " fit."
    )


def _is_sure(ratio: float, variable: Variable, is_guess: bool) -> bool:
    """Returns whether a column that is ``ratio`` times the model's size must have another unit."""
    if ratio > _AT_REST_RATIO:
        return False
    if not is_guess:
        return True
    # An author may guess a speed or a force badly, but knows where the motion began.
    sizes = np.abs(variable.values)
    is_like_a_unit = ratio > _MILLIMETRE_RATIO or math.isclose(ratio, 100, rel_tol=0.34)
    return is_like_a_unit and bool(sizes[0] > sizes.max() / 2)


def _si_unit(variable: Variable) -> str | None:
    """Returns the SI unit of a length or its rates, "" if it may be one, and None otherwise."""
    if not variable.stated_unit.text:
        return None if variable.wraps else ""
    unit = typed_unit(variable.unit.text)
    if unit is None or unit.base not in _LENGTH_UNITS:
        return None
    # A variable that is only labelled ft or AU does not have its values in metres.
    counts_in_si = math.isclose(unit.factor, variable.unit.factor) or released_unit(unit.text)
    return unit.base if counts_in_si else None


def _times_larger(column: Column, variable: Variable) -> float:
    """Returns the size of the column over the model's, or 0 if its numbers are small."""
    # The quantiles keep a few outliers from suggesting another unit.
    low, high = np.quantile(column.values, [0.05, 0.95])
    reach = float(max(-low, high))
    if reach < _SMALLEST_READING:
        return 0
    modelled_reach = float(np.abs(variable.values).max())
    if not modelled_reach:
        return math.inf
    # Positions in metres from a distant origin are large too, but their range is like the model's.
    moves_further = high - low > _DOUBTFUL_RATIO / 2 * np.ptp(variable.values)
    return reach / modelled_reach if moves_further else 0
