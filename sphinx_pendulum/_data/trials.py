"""Runs the model with the parameters that a fit tries, and keeps count of the work.

A trial is one such run, and its ``numbers`` are the values of the parameters. A calibration is an
instrument's zero or scale, which may be fitted too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._data.calibration import compare_reading, first_guess
from sphinx_pendulum._data.comparison import Comparison
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.measurements import Calibration, Column
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.variables import Variable, Variables
from sphinx_pendulum._numerics import progress
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._simulation.driver import solver_for

WORK = 60e6
"""The work that all trials of a fit may take. A unit of work is about a microsecond."""
_SPARE_WORK = 0.25
"""A search that only checks an answer may take this further share of ``WORK``."""
_SETUP_WORK = 1500
"""The work of making the model of one trial."""
_ROW_WORK = 0.05
"""The work of comparing one row with a trial."""
_TOLERANCE = 1e-10
"""The integrator's tolerance in a precise trial."""
_ROUGH_TOLERANCE = 1e-7
"""The integrator's tolerance in a rough trial."""
_ROUGH_ROWS = 2000
"""The most rows of a column that a rough trial looks at."""


class TooMuchWork(Exception):
    """The fit has used up ``WORK``."""


class Trials:
    """Compares trial runs with the measurements, up to an end time that the fit moves forward.

    The numbers of a trial are the model's parameters, from which ``spec_of`` makes the description
    of a run, and then a value for each of the ``calibrations``.

    ``whole`` are the measured columns up to ``whole_end``, where the fit ends. ``columns`` are the
    rows of those that trials now look at, up to ``end``. ``work`` is what trials have cost so far.
    """

    def __init__(
        self,
        spec_of: Callable[[Array], RunSpec],
        measured: Mapping[str, Column],
        end: float,
        calibrations: Sequence[Calibration],
    ) -> None:
        self.spec_of = spec_of
        self.whole_end = end
        self.calibrations = calibrations
        columns = {name: column.until(end) for name, column in measured.items()}
        # A constant column is left out, since residuals are divided by a column's standard
        # deviation.
        self.whole = {
            name: column
            for name, column in columns.items()
            if len(column.times) and np.ptp(column.values)
        }
        self.work = 0.0
        self.look_until(end)

    @contextmanager
    def on_the_side(self) -> Iterator[None]:
        """Gives a block its own small budget, and leaves it quietly when that is used up."""
        work_before = self.work
        self.work = (1 - _SPARE_WORK) * WORK
        with suppress(TooMuchWork):
            yield
        self.work = work_before

    def look_until(self, end: float, is_rough: bool = False) -> None:
        """Makes the next trials run until ``end``.

        Rough trials take longer steps, and let evenly spread rows stand for all.
        """
        self._tolerance = _ROUGH_TOLERANCE if is_rough else _TOLERANCE
        # The compiled formulas need Python's own floats, and the state takes the time's type.
        self.end = float(end)
        self.columns: dict[str, Column] = {}
        self._sample_count: int | None = None
        self._interpolated_from: Array = np.empty(0)
        self._interpolators: dict[str, Callable[[Array], Array]] = {}
        for name, whole in self.whole.items():
            column = whole.until(end)
            row_count = len(column.times)
            if not row_count:
                continue
            stride = row_count // _ROUGH_ROWS + 1 if is_rough else 1
            self.columns[name] = replace(
                column, times=column.times[::stride], values=column.values[::stride]
            )

    def variables(self, numbers: Array) -> Variables:
        """Returns the variables of a trial run, or raises ``SetupError`` if there is no motion."""
        if self.work > WORK:
            raise TooMuchWork
        self.work += _SETUP_WORK
        progress.report(self.end, self.whole_end, "fitting")
        spec = self.spec_of(numbers[: len(numbers) - len(self.calibrations)])
        solver = solver_for(spec.model, replace(spec.timing, duration=self.end))
        try:
            trajectory, work = solver.trial_run(self._tolerance, self._sample_count)
        except SetupError:
            self.work += solver.work_of_a_refusal
            raise
        self.work += work
        # All trials use the same number of samples. Otherwise a change in the interpolation error
        # would look like an effect of the parameters.
        self._sample_count = self._sample_count or len(trajectory.times)
        return spec.variables_at(spec.model, trajectory, spec.timing.duration)

    def compare(self, numbers: Array) -> dict[str, Comparison]:
        """Returns how a trial run with those numbers compares with each measured column."""
        of_instruments = numbers[len(numbers) - len(self.calibrations) :]
        calibrated = dict(zip(self.calibrations, of_instruments.tolist(), strict=True))
        return {
            variable.name: compare_reading(column, variable, modelled, calibrated)
            for column, variable, modelled in self._at_rows(numbers)
        }

    def guess_calibrations(self, of_model: Array) -> Array:
        """Returns the model's numbers, and after them a start for each zero and scale."""
        if not self.calibrations:
            return of_model
        guesses: dict[Calibration, float] = {}
        numbers = np.append(of_model, np.ones(len(self.calibrations)))
        for column, variable, modelled in self._at_rows(numbers):
            guesses |= first_guess(column, variable, modelled, self.calibrations)
        return np.append(of_model, [guesses[calibration] for calibration in self.calibrations])

    def _at_rows(self, numbers: Array) -> Iterator[tuple[Column, Variable, Array]]:
        """Yields each column with its variable, and the model's values at its times."""
        variables = self.variables(numbers)
        times = variables["t"].values
        if not np.array_equal(times, self._interpolated_from):
            self._interpolators = {
                name: interpolator(times, column.times) for name, column in self.columns.items()
            }
            self._interpolated_from = times
        for name, column in self.columns.items():
            variable = variables.find(name)
            self.work += _ROW_WORK * len(column.times)
            yield column, variable, self._interpolators[name](variable.values)
