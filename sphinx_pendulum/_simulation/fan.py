"""Integrates a fan: many runs with nearly the same start, which show how chaos pulls them apart.

The runs are the fan's members. The model's ``spread`` sets the difference between the starts of
neighbouring members. All take the same fixed steps, so that numpy advances them at once.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._errors import TIME_UNIT, SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.loops import fixed_steps
from sphinx_pendulum._numerics.sample_times import even_times, row_count, row_rate
from sphinx_pendulum._numerics.solution import sampled
from sphinx_pendulum._numerics.solving import FIXED_STEP_METHODS, step_times
from sphinx_pendulum._numerics.stepper import Method
from sphinx_pendulum._numerics.tableaux import DOP853
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.accuracy import (
    distance,
    energy_drift,
    first_parting,
    system_size,
)

_MOST_FAN_ROWS = 2_000_000
"""The tables of all members may have this many rows together."""
_MOST_ROWS_OF_A_MEMBER = 12_000
"""The table of each may have this many."""
_MOST_FAN_STEPS = 30_000
"""Each member may take this many steps."""
_MOST_FAN_STATES = 4_000_000
"""All members together may take this many steps."""
_FAN_HAS_PARTED = 0.1
"""The members are visibly apart once the fan's width is this share of the system's size."""


@dataclass(frozen=True, eq=False)
class Fan(Study):
    """Many runs, whose starts differ from one to the next by the same small amount."""

    trajectory: Trajectory
    """Its states are indexed by component, member and time."""
    energy_drift: float | None
    """This is the largest relative drift of any member's energy, if the model has an energy."""
    parts_at: float | None
    """From this time on, the members are visibly apart."""

    def facts(self) -> dict[str, float]:
        """Returns the time at which the fan parts, if it does."""
        return {} if self.parts_at is None else {"fan_parts": self.parts_at}

    def energy_drift_shown(self) -> float | None:
        """Returns the drift of the members' energy, since the figure shows them all."""
        return self.energy_drift


def fan_members(result: Result[Any]) -> list[Result[Any]]:
    """Returns the runs of the result's fan without the first, which is the result itself."""
    fan = result.studies.get(Fan)
    if not fan:
        return []
    members = fan.trajectory.states.swapaxes(0, 1)[1:]
    return [result.along(Trajectory(fan.trajectory.times, states)) for states in members]


def check_fan(model: Model, duration: float) -> None:
    """Raises ``SetupError`` if the model's fan would make too large a figure."""
    members = model.chaos.fan
    rows = row_count(duration)
    is_too_large = members * rows > _MOST_FAN_ROWS or rows > _MOST_ROWS_OF_A_MEMBER
    if members > 1 and is_too_large:
        raise SetupError(
            f"fan: {members} pendulums for {duration:g}{TIME_UNIT} would make too large a figure:"
            f" each has {rows} rows. Allowed: {_MOST_ROWS_OF_A_MEMBER}, and {_MOST_FAN_ROWS} over"
            " all pendulums. Use a smaller fan or a shorter duration."
        )


def fan_workload(model: Model, timing: Timing, shortest_step: float) -> float:
    """Returns the share of a run's budget that the fan needs, or raises ``SetupError``.

    ``shortest_step`` is the shortest that the adaptive method took for the first member.
    """
    if model.chaos.fan == 1:
        return 0
    rate = _step_rate(model, timing.duration, shortest_step)
    _method, step = _method_and_step(timing, rate)
    _check_steps(model, timing.duration, rate, step)
    return model.chaos.fan * row_count(timing.duration) / _MOST_FAN_ROWS


def _step_rate(model: Model, duration: float, shortest_step: float) -> float:
    """Returns how many fixed steps the fan takes in a unit of time.

    ``shortest_step`` is the shortest adaptive step of the first member. The result is a multiple of
    the ``row_rate``, so that a step ends at each row of the table.
    """
    # A narrower spread needs a smaller error, which falls with the eighth power of the step.
    longest_step = shortest_step * 4.2 * min(model.chaos.spread / 1e-5, 1) ** 0.125
    rows = row_rate(duration)
    return rows * math.ceil(1 / (rows * float(longest_step)))


def _method_and_step(timing: Timing, rate: float) -> tuple[Method, float]:
    """Returns the author's method and step, or else DOP853 with ``rate`` steps in a second."""
    if timing.integrator in FIXED_STEP_METHODS:
        return FIXED_STEP_METHODS[timing.integrator], timing.step
    return DOP853, 1 / rate


def _check_steps(model: Model, duration: float, rate: float, step: float) -> None:
    """Raises ``SetupError`` if steps of that length, or samples at that rate, are too many."""
    members = model.chaos.fan
    needed = duration * max(rate, 1 / step)
    allowed = min(_MOST_FAN_STEPS, _MOST_FAN_STATES // members)
    if needed > allowed:
        raise SetupError(
            f"fan: {members} pendulums for {duration:g}{TIME_UNIT} would take too long:"
            f" each needs {needed:.0f} steps, and the limit is {allowed}. Use a smaller fan, a"
            " shorter duration or a wider spread."
        )


def integrate_fan(model: Model, timing: Timing, run: Run) -> Fan:
    """Returns the fan whose first member is ``run``, or raises ``SetupError``.

    The relative drift of the energy serves as an estimate of the integrator's error. Unless the
    author has chosen the step, it is halved until that drift is a hundredth of the spread. This
    target is kept between 1e-11 and 1e-6.
    """
    starts = model.nudged_starts(np.arange(model.chaos.fan, dtype=float))
    batch = InitialValueProblem(
        start=starts,  # type: ignore[arg-type]
        rates=lambda t, states: (np.array(model.law.rates(t, *states)),),
        coordinates=model.law.coordinates,
        is_vector=True,
    )
    tolerated_drift = min(max(model.chaos.spread / 100, 1e-11), 1e-6)
    rate = _step_rate(model, timing.duration, run.adaptive_steps.shortest)
    while True:
        method, step = _method_and_step(timing, rate)
        _check_steps(model, timing.duration, rate, step)
        times = even_times(timing.duration, rate)
        steps = fixed_steps(batch, method, step_times(timing.duration, step))
        with np.errstate(all="ignore"):
            samples = sampled(batch, method, steps, times)
            states = np.stack([members for _time, (members,) in samples], axis=-1)
            drift = energy_drift(model, times, states)
        if method is not DOP853 or (drift or 0) < tolerated_drift:
            break
        rate *= 2
    # The test is written so that a drift of nan fails it.
    if not (drift or 0) < 1e3:
        raise SetupError(
            f"step: with a fixed step of {step:g}{TIME_UNIT} this fan blows up. Use a smaller one."
        )
    width = distance(model, states, states[:, :1]).max(axis=0) / system_size(model, run.states)
    return Fan(Trajectory(times, states), drift, first_parting(times, width, _FAN_HAS_PARTED))
