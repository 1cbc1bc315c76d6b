"""Computes the motion that the small-angle approximation predicts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.modes import jacobian
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.solving import TOLERANCE, solve_adaptive
from sphinx_pendulum._numerics.stepper import State
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.shared import Timing


@dataclass(frozen=True, eq=False)
class LinearisedMotion(Study):
    """The motion from the same start, by the law linearised about the resting position."""

    trajectory: Trajectory


def linearised_motion(model: Model, timing: Timing, run: Run) -> LinearisedMotion:
    """Returns that motion at the times of the run."""
    law = model.law
    rest = np.zeros(len(law.start))
    rest[: law.coordinates] = model.equilibrium.position or 0
    matrix = jacobian(model, rest, range(len(rest)))

    def rates(t: Any, state: Array) -> State:
        resting = rest if state.ndim == 1 else rest[:, None].repeat(len(t), axis=1)
        drive = law.rates_at(t, resting) if model.drive_period else 0
        return (matrix @ (state - resting) + drive,)

    linearised = replace(law, rates=rates, float_rates=None, is_vector=True)
    solution = solve_adaptive(linearised, timing.duration, 1e4 * TOLERANCE, law.step_limit)
    return LinearisedMotion(Trajectory(run.times, solution.at(run.times)))
