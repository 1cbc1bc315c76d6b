"""Gives the runs of a request their measurements, and the duration and plots that suit those."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from sphinx_pendulum._errors import SetupError, quoted, roughly
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._options.shared import DURATION
from sphinx_pendulum._options.source import DataFile
from sphinx_pendulum._spelling import keyword

_MOST_PLOTTED = 2


def with_data(
    specs: Sequence[RunSpec], file: DataFile | None, given: Collection[str]
) -> list[RunSpec]:
    """``given`` names the options that the directive itself sets."""
    if not file:
        if specs[0].view.data is not None:
            raise SetupError("data: name the file in the directive itself, as in :data: lab.csv.")
        if idle := [name for name in ("columns", "window", "fit") if name in given]:
            raise SetupError(f"{idle[0]} has no effect without data. Add data, or remove it.")
        return list(specs)
    # Most figures have no data, and the command should not load a reader for them.
    from sphinx_pendulum._data.rows import measurements
    from sphinx_pendulum._data.table import read_table

    for spec in specs:
        assert spec.starting_variables  # A mistake in the model is none of the file's.
    try:
        table = read_table(file.content)
        specs = [replace(spec, measured=measurements(file, table, spec)) for spec in specs]
        if "duration" not in given:
            duration = _duration(specs)
            specs = [replace(one, timing=replace(one.timing, duration=duration)) for one in specs]
    except SetupError as error:
        reworded = specs[0].model.units.reworded
        raise SetupError(
            *(f"data: {quoted(file.name)}: {reworded(p)}" for p in error.problems)
        ) from None
    return [
        replace(one, view=replace(one.view, plots=_plots(one, "plots" in given))) for one in specs
    ]


def first_row(spec: RunSpec) -> dict[str, str]:
    """The starting angles and speeds that were measured, as options."""
    columns = spec.measured.columns if spec.measured else {}
    return {
        name: f"{column.values[0]:.9g} {dimension.radian_units[0]}"
        for name, column in columns.items()
        if name in spec.number_options and not column.times[0]
        if (dimension := spec.number_options[name].dimension) and dimension.radian_units
    }


def _duration(specs: Sequence[RunSpec]) -> float:
    span = max(float(spec.measured.times[-1]) for spec in specs if spec.measured)
    if not DURATION.low <= span <= DURATION.high:
        raise SetupError(
            f"the data last {roughly(span, 6)} s, but a run takes {DURATION.low:g} s to"
            f" {DURATION.high:g} s. Choose a part with window, or give the unit of the time, as"
            " in :columns: t [ms] = 1."
        )
    return span


def _plots(spec: RunSpec, are_given: bool) -> tuple[PlotRequest, ...]:
    """The plots of a figure with data. By default they show what was measured."""
    assert spec.measured
    known, measured = spec.known_variables, spec.measured.columns
    if not are_given:
        first = known.find(next(iter(measured))).unit
        names = [name for name in measured if known.find(name).unit == first][:_MOST_PLOTTED]
        if spec.fit:
            return PlotRequest(lines=tuple(names)), PlotRequest("residuals")
        return tuple(PlotRequest(lines=(name,)) for name in names)
    plots = []
    for plot in spec.view.plots:
        # The author's own variable of that name comes first.
        is_word = [keyword(name) for name in plot.lines if name not in known] == ["residuals"]
        is_alone = not (plot.name or plot.lines[1:] or plot.against)
        plots.append(PlotRequest("residuals") if is_word and is_alone else plot)
        for name in plot.lines if plot.name == "residuals" else ():
            if known.find(name).name not in measured:
                raise SetupError(
                    f"plots: {name} has no residuals, because it is not in the data."
                    f" Allowed: {', '.join(measured)}."
                )
    return tuple(plots)
