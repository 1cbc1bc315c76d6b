"""Takes the measurements out of a table: in SI, without gaps, and with the time from 0."""

from __future__ import annotations

import math
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._data.columns import Match, matched, place_of
from sphinx_pendulum._data.table import Table
from sphinx_pendulum._data.units import si_factor
from sphinx_pendulum._errors import SetupError, quoted, roughly
from sphinx_pendulum._model.measurements import Column, Measurements
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.source import DataFile
from sphinx_pendulum._options.units import TIME, Dimension, Unreadable, read_quantity


def measurements(file: DataFile, table: Table, spec: RunSpec) -> Measurements:
    known, units = spec.known_variables, spec.model.units
    matches = matched(table, known, spec.view.columns or ())
    # A rate such as x' is no variable of its own, and comes last.
    names = sorted(matches, key=[*known, *matches].index)
    times, *others = (_in_si(table, matches[name], known.find(name), units) for name in names)
    has_value = np.isfinite(others).any(axis=0)
    if not (used := np.isfinite(times) & has_value).any():
        raise SetupError("no row has both a time and a value. Check the option columns.")
    first, last = _ends(spec.view.window or ("", ""), units)
    _check_order(times[used], table.lines[used])
    span = times[used][[0, -1]]
    used &= (first <= times) & (times <= last)
    if not used.any() or not np.ptp(times[used]):
        remedy = "Use a window within those." if spec.view.window else "Check the column of t."
        raise SetupError(
            f"fewer than two instants are left. The file's times go from {roughly(span[0], 9)} s"
            f" to {roughly(span[1], 9)} s. {remedy}"
        )
    lines = np.append(table.lines[~used], table.skipped)
    if spec.view.window:
        lines = lines[(table.lines[used][0] < lines) & (lines < table.lines[used][-1])]
    offset, columns = float(times[used][0]), {}
    # 5.01 − 5 is not quite 0.01.
    times = np.round(times - offset, 13 - math.ceil(math.log10(np.abs(times[used]).max())))
    for name, values in zip(names[1:], others, strict=True):
        if (kept := used & np.isfinite(values)).any():
            place = place_of(matches[name].index, table)
            columns[name] = Column(times[kept], values[kept], place, bool(matches[name].unit))
    return Measurements(
        PurePath(file.name).name, file.digest, times[used], columns, len(lines), offset
    )


def _in_si(table: Table, match: Match, variable: Variable, units: BaseUnits) -> Array:
    if match.index in table.unreadable:
        raise SetupError(table.unreadable[match.index])
    values, column = table.values[match.index], f"column {match.index + 1} ({variable.name})"
    if np.isnan(values).all():
        raise SetupError(f"{column} holds no numbers. Name another with the option columns.")
    if (is_huge := np.abs(values) > HUGE).any():
        raise SetupError(
            f"line {table.lines[is_huge.argmax()]}: {values[is_huge][0]:g} in {column} is out of"
            " range. Empty that cell."
        )
    try:
        return np.asarray(values * si_factor(match.unit, variable.unit, units))
    except SetupError as error:
        raise SetupError(
            f"{column} {error} To give another, write"
            f" :columns: {variable.name} [unit] = {match.index + 1}."
        ) from None


def _ends(window: tuple[str, str], units: BaseUnits) -> tuple[float, float]:
    dimension = TIME if units.time == "s" else Dimension("a time", units.time, {units.time: "1"})
    ends = [-math.inf, math.inf]
    for side, text in enumerate(window):
        try:
            ends[side] = read_quantity(text, dimension) if text else ends[side]
        except Unreadable as reason:
            raise SetupError(f"window: {quoted(text)} {reason}") from None
    if ends[0] >= ends[1]:
        raise SetupError(f"window: {quoted(window[0])} is not before its end. Swap the two.")
    return ends[0] - 1e-14 * abs(ends[0]), ends[1] + 1e-14 * abs(ends[1])


def _check_order(times: Array, lines: NDArray[np.intp]) -> None:
    if len(back := np.flatnonzero(np.diff(times) < 0)):
        row = back[0] + 1
        raise SetupError(
            f"line {lines[row]}: the time goes back from {times[row - 1]:.9g} s to"
            f" {times[row]:.9g} s. Keep one run in a file, sorted by time, and check that the"
            " right column is t."
        )
