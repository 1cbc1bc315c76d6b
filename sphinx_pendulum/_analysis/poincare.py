"""Computes the points of a Poincaré section, from runs much longer than the one shown.

They are the states at which a run crosses a surface or, with a drive, the states once a period.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._analysis.long_runs import (
    LONG_RUN_STEPS,
    affordable_duration,
    affordable_periods,
    once_a_period,
    rk4_steps_in_a_period,
)
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.solving import solve_adaptive
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.shared import Timing

_TYPICAL_PERIODS = 350
"""An undriven run goes on for this many of its typical periods, if the budget allows."""
_TOLERANCE = 1e-10
"""The integrator's tolerance in the undriven run."""
_DRIVEN_RUNS = 160
"""With a drive, this many runs from nearby starts are integrated together."""
_DRIVE_PERIODS = 120
"""Each of them lasts this many periods of the drive, if the budget allows."""


@dataclass(frozen=True, eq=False)
class PoincareSection(Study):
    """The points of a Poincaré section."""

    points: Trajectory
    """Its states are those of ``Model.for_batches``."""
    duration: float
    """How long each run was integrated."""
    skipped_periods: int | None = None
    """For a driven motion, this many periods at the start are left out."""

    def facts(self) -> dict[str, float]:
        facts = {"section_time": self.duration}
        if self.skipped_periods is not None:
            facts["section_skips"] = float(self.skipped_periods)
        return facts


def poincare_section(model: Model, timing: Timing, run: Run) -> PoincareSection | None:
    """Returns the section with the model's surface, or else once in each period of its drive."""
    section = model.chaos.section
    frequency = model.chaos.typical_frequency
    if section and frequency:
        duration = min(_TYPICAL_PERIODS * math.tau / frequency, affordable_duration(model.law, run))
        solution = solve_adaptive(model.law, duration, _TOLERANCE, 10 * LONG_RUN_STEPS)
        times = solution.crossings(section.crossings)
        return PoincareSection(Trajectory(times, solution.at(times)), duration)
    if period := model.repeating_drive_period:
        return _stroboscopic_section(model.for_batches(), period)
    return None


def _stroboscopic_section(model: Model, period: float) -> PoincareSection:
    """Returns the states once a period, for many runs with nearly the same start.

    If the motion is chaotic, these spread far apart. The first half of each run is left out.
    """
    starts = model.nudged_starts(np.linspace(0, 1, _DRIVEN_RUNS, dtype=np.float64))
    steps = rk4_steps_in_a_period(model.law, period)
    count = affordable_periods(model.law, _DRIVE_PERIODS, steps, "poincare")
    skipped = count // 2
    states = once_a_period(replace(model.law, start=[*starts]), period, steps, count)[:, skipped:]
    times = period * np.arange(skipped + 1, count + 1, dtype=float)
    points = Trajectory(times.repeat(_DRIVEN_RUNS), states.reshape(len(starts), -1))
    return PoincareSection(points, float(times[-1]), skipped)
