"""Computes a bifurcation diagram: what the motion settles into, as one parameter is scanned.

A setup is the system with one value of that parameter. All setups are integrated together as a
batch, in which each component of the state is an array.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.long_runs import (
    affordable_batch_steps,
    affordable_periods,
    once_a_period,
    rk4_steps_in_a_period,
)
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.solving import solve_start

_DRIVE_PERIODS = 320
"""A driven motion is integrated for this many periods of its drive, if the budget allows."""
_KEPT_SHARE = 1 / 8
"""Only this last share of the periods is shown."""
_MAXIMA = 40
"""Without a drive, each setup gets this many values. If it has fewer maxima, they are repeated."""


@dataclass(frozen=True, eq=False)
class BifurcationDiagram(Study):
    """Late values of the first component, for each setup of a scan."""

    values: Array
    """The array has a row for each late period or maximum, and a column for each setup."""
    skipped_periods: int | None = None
    """With a drive, the values are taken once a period, after this many."""
    skipped_time: float | None = None
    """With no drive, the values are the maxima after this time."""

    def facts(self) -> dict[str, float]:
        facts = {"scan_skips": self.skipped_periods, "scan_time": self.skipped_time}
        return {name: float(number) for name, number in facts.items() if number is not None}


@dataclass(frozen=True)
class BifurcationSurvey:
    """Makes the ``BifurcationDiagram`` of a system, with all setups in one batch."""

    batch: Callable[[Sequence[Any]], InitialValueProblem]
    """From setups, this returns the problem in which each component has a value for each."""

    def __call__(self, spec: RunSpec) -> tuple[Hashable, Callable[[], BifurcationDiagram]]:
        """Returns the diagram's cache key, and the function that computes it."""
        setups = spec.scan.setups if spec.scan else ()
        # Only for an author's own equations does the result depend on the duration.
        duration = spec.timing.duration if spec.model.law.unknown_scales else None
        return (setups, duration), partial(self._diagram, spec, setups)

    def _diagram(self, spec: RunSpec, setups: Sequence[Any]) -> BifurcationDiagram:
        """Returns the diagram: values once a period if there is a drive, and otherwise maxima."""
        models = [spec.system.model(setup, spec.timing.duration) for setup in setups]
        driven = [(model, model.drive_period) for model in models if model.drive_period]
        if not driven:
            if not models[0].law.unknown_scales:
                raise SetupError("plots: bifurcation needs a drive. Add one, or scan it.")
            return self._late_maxima(models, setups, spec.timing.duration)
        if any(math.isinf(period) for _, period in driven):
            raise SetupError(
                "plots: bifurcation needs a drive that repeats, with a fixed frequency above 0."
            )
        # A setup in which the drive is zero has no period, and borrows that of the first driven
        # one.
        periods = np.array([model.drive_period or driven[0][1] for model in models])
        ends = [(model.for_batches().law, period) for model, period in (driven[0], driven[-1])]
        steps = max(rk4_steps_in_a_period(law, period) for law, period in ends)
        count = affordable_periods(ends[0][0], _DRIVE_PERIODS, steps, "bifurcation")
        values = once_a_period(self.batch(setups), periods, steps, count, components=1)[0]
        kept = math.ceil(_KEPT_SHARE * count)
        return BifurcationDiagram(values[-kept:], skipped_periods=count - kept)

    def _late_maxima(
        self, models: Sequence[Model], setups: Sequence[Any], duration: float
    ) -> BifurcationDiagram:
        """Returns the late maxima of undriven runs, or the last value of a run that has none."""
        tried = [models[number] for number in (0, len(models) // 2, -1)]
        trials = (solve_start(model.law, 10 * duration) for model in tried)
        step = min(float(trial.times[-1]) / len(trial.times) for trial in trials)
        count = affordable_batch_steps(models[0].law)
        late = once_a_period(self.batch(setups), step, 1, count, components=1)[0, -count // 4 :]
        before = late[:-2]
        here = late[1:-1]
        after = late[2:]
        is_peak = (here > before) & (here >= after) & (np.ptp(late, axis=0) > 1e-6 * np.ptp(late))
        with np.errstate(all="ignore"):
            # This is the top of the parabola through the three values.
            tops = here - (before - after) ** 2 / (8 * (before - 2 * here + after))
        columns = [
            np.resize(top[peak][::-1] if peak.any() else last, _MAXIMA)
            for top, peak, last in zip(tops.T, is_peak.T, late[-1], strict=True)
        ]
        return BifurcationDiagram(np.transpose(columns), skipped_time=step * (count - count // 4))
