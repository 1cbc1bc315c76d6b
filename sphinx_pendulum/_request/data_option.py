"""Reads the option ``data``: gives each run its measurements, and a duration and plots to suit."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sphinx_pendulum._data.rows import read_measurements
from sphinx_pendulum._data.table.reader import read_table
from sphinx_pendulum._errors import TIME_UNIT, SetupError, quoted, roughly
from sphinx_pendulum._model.measurements import Column
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.files import DataFile
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._options.shared import DURATION
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._units.time_scale import is_usual_duration

_MOST_PLOTTED = 2
"""The most measured variables that are plotted if the author names no plots."""


def with_data(specs: Sequence[RunSpec], file: DataFile, given: Collection[str]) -> list[RunSpec]:
    """Returns the runs with the measurements from that file.

    ``given`` names the options that the directive itself sets.
    """
    for spec in specs:
        # This raises any mistake in the model now, so that it is not blamed on the file.
        _ = spec.starting_variables
    try:
        measured_specs = _with_measurements(specs, file, is_duration_given="duration" in given)
    except SetupError as error:
        unit = specs[0].model.units.time
        problems = (problem.about(f"data: {quoted(file.name)}") for problem in error.records)
        raise SetupError(*(replace(problem, time_unit=unit) for problem in problems)) from None
    plots_of = _given_plots if "plots" in given else _default_plots
    return [replace(spec, view=replace(spec.view, plots=plots_of(spec))) for spec in measured_specs]


def measured_start(spec: RunSpec) -> dict[str, str]:
    """Returns the angles and angular speeds that were measured at t = 0, as typed options."""
    calibrations = spec.fit.calibrations if spec.fit else ()
    of_unknown_scale = {
        calibration.variable for calibration in calibrations if calibration.part == "scale"
    }
    start = {}
    for name, column in _measured_columns(spec).items():
        if name not in spec.number_options or column.times[0] != 0 or name in of_unknown_scale:
            continue
        dimension = spec.number_options[name].dimension
        if dimension and dimension.radian_units:
            start[name] = f"{column.values[0]:.9g} {dimension.radian_units[0]}"
    return start


def _with_measurements(
    specs: Sequence[RunSpec], file: DataFile, is_duration_given: bool
) -> list[RunSpec]:
    """Returns the runs with their measurements. By default they last as long as those do."""
    table = read_table(file.content)
    end = max(spec.timing.duration for spec in specs) if is_duration_given else math.inf
    specs = [replace(spec, measured=read_measurements(file, table, spec, end)) for spec in specs]
    if is_duration_given:
        return specs
    duration = _measured_duration(specs)
    return [replace(spec, timing=replace(spec.timing, duration=duration)) for spec in specs]


def _measured_duration(specs: Sequence[RunSpec]) -> float:
    """Returns the time of the last row. Raises ``SetupError`` if its unit is in doubt."""
    measured = [spec.measured for spec in specs if spec.measured]
    span = max(float(rows.times[-1]) for rows in measured)
    if not DURATION.low <= span <= DURATION.high:
        raise SetupError(
            f"the data last {roughly(span, 6)}{TIME_UNIT}. Allowed: {DURATION.low:g}{TIME_UNIT} to"
            f" {DURATION.high:g}{TIME_UNIT}."
        )
    # Loggers often count in milliseconds, and do not say so.
    is_in_doubt = specs[0].model.units.time == "s" and not measured[0].has_time_unit
    if is_in_doubt and not is_usual_duration(span):
        raise SetupError(
            f"the data last {roughly(span, 6)}{TIME_UNIT} if they count in seconds, but the time"
            " has no unit. Give it, as in :columns: t [ms] = 1 or :columns: t [s] = 1."
        )
    return span


def _measured_columns(spec: RunSpec) -> Mapping[str, Column]:
    """Returns the run's measurements by the names of their variables, or none without data."""
    return spec.measured.columns if spec.measured else {}


def _default_plots(spec: RunSpec) -> tuple[PlotRequest, ...]:
    """Returns plots of the first measured variable and of others in its unit."""
    known = spec.known_variables
    measured = list(_measured_columns(spec))
    first = known.find(measured[0]).unit
    names = [name for name in measured if known.find(name).unit == first][:_MOST_PLOTTED]
    if spec.fit:
        return PlotRequest(lines=tuple(names)), PlotRequest("residuals")
    return tuple(PlotRequest(lines=(name,)) for name in names)


def _given_plots(spec: RunSpec) -> tuple[PlotRequest, ...]:
    """Returns the author's plots, in which the word "residuals" alone now names a plot."""
    variables = spec.known_variables
    measured = _measured_columns(spec)
    plots = []
    for plot in spec.view.plots:
        if plot.name == "residuals":
            for name in plot.lines:
                if variables.find(name).name not in measured:
                    raise SetupError(
                        f"plots: {name} has no residuals, because it is not in the data."
                        f" Allowed: {', '.join(measured)}."
                    )
        is_single_line = len(plot.lines) == 1 and not plot.name and not plot.against
        # The author's own variable of that name comes first.
        unknown_words = [keyword(name) for name in plot.lines if name not in variables]
        if is_single_line and unknown_words == ["residuals"]:
            plots.append(PlotRequest("residuals"))
        else:
            plots.append(plot)
    return tuple(plots)
