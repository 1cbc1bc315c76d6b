"""Takes the measurements out of a table: converted, without gaps, and with the time from 0.

The option ``window`` selects a range of the file's times. A fault in the table, such as an
unreadable cell, is an error only if it lies in a row and a column that the figure uses.
"""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._data.column_units import conversion
from sphinx_pendulum._data.columns import ColumnMatch, column_label, match_columns
from sphinx_pendulum._data.table.reader import Table
from sphinx_pendulum._errors import TIME_UNIT, SetupError, quoted, roughly
from sphinx_pendulum._model.measurements import Calibration, Column, Measurements
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.initial_value_problem import HUGE
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.files import DataFile
from sphinx_pendulum._options.quantities import read_quantity

_RowMask = Flags
"""Whether something holds, for each row of the table."""

_TIME_DIGITS = 13
"""How many digits of a time survive the subtraction of the first time."""


def read_measurements(file: DataFile, table: Table, spec: RunSpec, duration: float) -> Measurements:
    """Returns the rows in the figure's window. Faults count only in the rows up to ``duration``."""
    known = spec.known_variables
    matches = match_columns(table, known, spec.view.columns or ())
    # The time comes first. A rate such as x' is no variable of its own, and comes last.
    names = sorted(matches, key=[*known, *matches].index)
    columns = {name: _column(table, matches[name], known.find(name), spec) for name in names}
    typed_times = columns.pop("t").values
    has_value = np.isfinite([column.values for column in columns.values()]).any(axis=0)

    first, last = _window_ends(spec.view.window or ("", ""), spec.model.units)
    times_from_first = typed_times[has_value & (first <= typed_times)]
    end_of_run = last
    if len(times_from_first):
        end_of_run = min(last, times_from_first[0] + duration * (1 + 1e-9))
    times = _without_strays(typed_times, first, end_of_run)

    in_use = _between(times, first, end_of_run)
    table.check([matches[name].index for name in names], in_use)
    for name in names:
        _check_range(table, matches[name].index, name, in_use)
    is_complete = np.isfinite(times) & has_value
    if not is_complete.any():
        raise SetupError("no row has both a time and a value. Check the option columns.")
    _check_order(times[is_complete & in_use], table.lines[is_complete & in_use])

    in_window = is_complete & (first <= times) & (times <= last)
    has_window = bool(spec.view.window)
    if not in_window.any() or not np.ptp(times[in_window]):
        raise _too_few_instants(times[is_complete], has_window)

    # The rows after the end of the run are only counted, and may come in any order.
    rows = np.flatnonzero(in_window)[np.argsort(times[in_window], kind="stable")]
    offset = float(times[rows[0]])
    # Rounding removes the error of the subtraction: in floats, 5.01 − 5 is not quite 0.01.
    decimals = _TIME_DIGITS - math.ceil(math.log10(np.abs(times[rows]).max()))
    elapsed = np.round(times[rows] - offset, decimals)
    return Measurements(
        PurePath(file.name).name,
        file.digest,
        elapsed,
        _without_gaps(columns, rows, elapsed),
        _count_skipped(table, in_window, has_window),
        offset,
        has_time_unit=bool(matches["t"].unit),
    )


def _column(table: Table, match: ColumnMatch, variable: Variable, spec: RunSpec) -> Column:
    """Returns a converted value for each row, or NaN where there is none. It has no times yet."""
    values = table.readable(match.index)
    number = match.index + 1
    title = f"column {number} ({variable.name})"
    if np.isnan(values).all():
        table.check([match.index], np.ones(len(values), bool))
        raise SetupError(f"{title} holds no numbers. Name another with the option columns.")
    values[np.abs(values) > HUGE] = np.nan
    column = Column(np.empty(0), values, column_label(match.index, table), bool(match.unit))
    try:
        factor, is_doubtful = conversion(match.unit, variable.stated_unit, spec.model.units)
    except SetupError as error:
        if spec.fit and Calibration(variable.name, "scale") in spec.fit.calibrations:
            return replace(column, has_unit=False, own_unit=match.unit)
        remedy = f"To give another, write :columns: {variable.name} [unit] = {number}."
        if variable.name != "t":
            remedy += f" For an instrument's own unit, add {variable.name}.scale to fit."
        faults = (replace(fault, text=f"{title} {fault.text} {remedy}") for fault in error.records)
        raise SetupError(*faults) from None
    return replace(column, values=values * factor, own_unit=match.unit if is_doubtful else "")


def _without_gaps(
    columns: dict[str, Column], rows: NDArray[np.intp], times: Array
) -> dict[str, Column]:
    """Returns the columns at those rows and times, without NaNs. An empty one is left out."""
    kept = {}
    for name, column in columns.items():
        values = column.values[rows]
        has_value = np.isfinite(values)
        if has_value.any():
            kept[name] = replace(column, times=times[has_value], values=values[has_value])
    return kept


def _count_skipped(table: Table, in_window: _RowMask, has_window: bool) -> int:
    """Returns how many lines gave no measurement. Those outside a window do not count."""
    skipped = np.append(table.lines[~in_window], table.skipped)
    if has_window:
        used = table.lines[in_window]
        skipped = skipped[(used[0] < skipped) & (skipped < used[-1])]
    return len(skipped)


def _without_strays(times: Array, first: float, last: float) -> Array:
    """Returns the times, with NaN for each stray one.

    A time is stray if the rows before and after it both lie on one side of the range from ``first``
    to ``last``, and it does not.
    """
    rows = np.flatnonzero(np.isfinite(times))
    known = times[rows]
    before = np.append(-math.inf, known[:-1])
    after = np.append(known[1:], math.inf)
    belongs_later = (before > last) & (after > last) & (known <= last)
    belongs_earlier = (before < first) & (after < first) & (known >= first)
    cleaned = times.copy()
    cleaned[rows[belongs_later | belongs_earlier]] = np.nan
    return cleaned


def _between(times: Array, first: float, last: float) -> _RowMask:
    """Returns which rows may lie in that range. A row with no time is placed by its neighbours."""
    known = np.flatnonzero(np.isfinite(times))
    padded = np.concatenate([[-math.inf], times[known], [math.inf]])
    rows = np.arange(len(times))
    at_least = padded[known.searchsorted(rows, "right")]
    at_most = padded[known.searchsorted(rows, "left") + 1]
    return np.asarray((first <= at_most) & (at_least <= last))


def _window_ends(window: tuple[str, str], units: BaseUnits) -> tuple[float, float]:
    """Returns the first and the last time of a window, widened a little against rounding."""

    def read(text: str, open_end: float) -> float:
        try:
            return read_quantity(text, units.time_dimension) if text else open_end
        except Unreadable as reason:
            raise SetupError(f"window: {quoted(text)} {reason}") from None

    first = read(window[0], -math.inf)
    last = read(window[1], math.inf)
    if first >= last:
        raise SetupError(f"window: {quoted(window[0])} is not before its end. Swap the two.")
    return first - 1e-14 * abs(first), last + 1e-14 * abs(last)


def _check_range(table: Table, index: int, name: str, in_use: _RowMask) -> None:
    """Refuses an absurdly large number in a row that is in use."""
    values = table.values[index]
    is_huge = in_use & (np.abs(values) > HUGE)
    if is_huge.any():
        raise SetupError(
            f"line {table.lines[is_huge.argmax()]}: {values[is_huge][0]:g} in column {index + 1}"
            f" ({name}) is out of range. Empty that cell."
        )


def _check_order(times: Array, lines: NDArray[np.intp]) -> None:
    """Refuses a time that is earlier than the one before it."""
    steps_back = np.flatnonzero(np.diff(times) < 0)
    if len(steps_back):
        row = steps_back[0] + 1
        raise SetupError(
            f"line {lines[row]}: the time goes back from {times[row - 1]:.9g}{TIME_UNIT} to"
            f" {times[row]:.9g}{TIME_UNIT}. Keep one run in a file, sorted by time, and check that"
            " the right column is t."
        )


def _too_few_instants(times: Array, has_window: bool) -> SetupError:
    remedy = "Use a window within those." if has_window else "Check the column of t."
    return SetupError(
        "fewer than two instants are left. The file's times go from"
        f" {roughly(times.min(), 9)}{TIME_UNIT} to {roughly(times.max(), 9)}{TIME_UNIT}. {remedy}"
    )
