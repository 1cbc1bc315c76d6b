"""Runs the model with the numbers that a fit tries, and keeps count of the work."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sphinx_pendulum._data.comparison import Comparison, compare
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.measurements import Column, Measurements
from sphinx_pendulum._model.model import LargeModel, Model
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._model.simulate_large import first_run
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.differences import interpolator
from sphinx_pendulum._numerics.problem import EVALUATIONS_PER_STEP
from sphinx_pendulum._numerics.run import FEWEST_SAMPLES, Array, Run
from sphinx_pendulum._numerics.solution import solve, solve_adaptive
from sphinx_pendulum._options.shared import Timing

WORK = 60e6
"""What all trials of a fit may take, in about microseconds."""
_TOLERANCE, _ROUGH_TOLERANCE, _ROUGH_ROWS = 1e-10, 1e-7, 2000
_SETUP_WORK, _ROW_WORK = 1500, 0.05
_SAMPLES_PER_STEP, _SAMPLES_OF_A_FORMULA = 6, 20_000


class TooMuchWork(Exception):
    """The fit has used up ``WORK``."""


class Trials:
    """Compares trial runs with the measurements, up to a time that the fit moves on."""

    def __init__(self, spec_of: Callable[[Array], RunSpec], measured: Measurements, end: float):
        self.spec_of, self.whole_end = spec_of, end
        columns = {name: column.until(end) for name, column in measured.columns.items()}
        # A column that never changes has no scatter to be weighed by.
        self.whole = {n: one for n, one in columns.items() if len(one.times) and np.ptp(one.values)}
        self.work = 0.0
        self.look_until(end)

    def look_until(self, end: float, is_rough: bool = False) -> None:
        """Rough trials take longer steps, and let evenly spread rows stand for all."""
        self._tolerance = _ROUGH_TOLERANCE if is_rough else _TOLERANCE
        self.end, self.columns, self._samples = end, dict[str, Column](), 0
        self._interpolated_from: Array = np.empty(0)
        self._interpolators: dict[str, Callable[[Array], Array]] = {}
        for name, whole in self.whole.items():
            if count := len((column := whole.until(end)).times):
                rows = slice(None, None, count // _ROUGH_ROWS + 1 if is_rough else 1)
                self.columns[name] = replace(
                    column, times=column.times[rows], values=column.values[rows]
                )

    def variables(self, numbers: Array) -> Variables:
        """Raises ``SetupError`` if those numbers give no motion."""
        if self.work > WORK:
            raise TooMuchWork
        self.work += _SETUP_WORK
        progress.report(self.end, self.whole_end, "fitting")
        spec = self.spec_of(numbers)
        model, timing = spec.model, replace(spec.timing, duration=self.end)
        run = (
            self._large(model, timing)
            if isinstance(model, LargeModel)
            else self._run(model, timing)
        )
        return spec.variables_at(run.times, run.states)

    def compare(self, numbers: Array) -> dict[str, Comparison]:
        variables, found = self.variables(numbers), {}
        times = variables["t"].values
        if not np.array_equal(times, self._interpolated_from):
            self._interpolators = {n: interpolator(times, c.times) for n, c in self.columns.items()}
            self._interpolated_from = times
        for name, column in self.columns.items():
            variable = variables.find(name)
            found[name] = compare(column, variable, self._interpolators[name](variable.values))
            self.work += _ROW_WORK * len(column.times)
        return found

    def _run(self, model: Model, timing: Timing) -> Run:
        cost = EVALUATIONS_PER_STEP * max(model.cost, 10 if model.is_vector else 3)
        try:
            if timing.integrator == "auto":
                solution = solve_adaptive(model, self.end, self._tolerance)
            else:
                solution = solve(model, self.end, timing.integrator, timing.step)
        except SetupError:
            self.work += 2 * budget.TRIAL * model.step_limit * cost
            raise
        self.work += cost * len(solution.times)
        # All trials share their samples, or the error of interpolating would look like an effect.
        least = FEWEST_SAMPLES if model.is_integrated else _SAMPLES_OF_A_FORMULA
        self._samples = self._samples or max(_SAMPLES_PER_STEP * len(solution.times), least)
        times: Array = np.linspace(0, self.end, self._samples, dtype=np.float64)
        return Run(times, solution.at(times))

    def _large(self, model: LargeModel, timing: Timing) -> Run:
        try:
            run, _ = first_run(model, timing)
        except SetupError:
            self.work += 2 * budget.TRIAL * budget.WORK
            raise
        is_smooth = model.quick and not (model.is_rough or model.event)
        steps = self.end / model.verlet_step if model.verlet_step else len(run.times)
        self.work += (
            steps * model.cost * (1 if model.verlet_step or is_smooth else 4 if model.quick else 13)
        )
        return run
