"""Further runs beside the one shown: a fan, a twin, a Poincaré section, the linear motion."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model import driven
from sphinx_pendulum._model.accuracy import distance, energy_drift, first_parting, size_of
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.modes import jacobian
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.loops import fixed_steps
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.run import ROWS_PER_SECOND, Array, Run, even_times
from sphinx_pendulum._numerics.sensitivity import exponential_fit
from sphinx_pendulum._numerics.solution import (
    FIXED_STEP_METHODS,
    TOLERANCE,
    sampled,
    solve,
    solve_adaptive,
    step_times,
)
from sphinx_pendulum._numerics.stepper import Method, State
from sphinx_pendulum._numerics.tableaux import DOP853
from sphinx_pendulum._options.shared import Timing

MOST_FAN_SECONDS = 20_000
_LONGEST_FAN = 120
_MOST_FAN_STEPS = 30_000
_MOST_FAN_STATES = 4_000_000
_FAN_HAS_PARTED = 0.1
"""Its width, relative to the system's size."""
_SECTION_PERIODS = 350
_SECTION_STEPS, _SECTION_WORK = 90_000, 250_000
_SECTION_TOLERANCE = 1e-10


class Study(Protocol):
    def __call__(self, model: Model, timing: Timing, run: Run) -> Run:
        """``run`` is the one shown."""


CHAOS_PLOTS = ("divergence", "poincare", "bifurcation")


def needed(model: Model, wanted: Collection[str]) -> list[str]:
    """The studies for those plots and things shown, and any that the model always gets."""
    asks = model.pace or model.settles or any(name in wanted for name in CHAOS_PLOTS)
    asks = asks and not model.stop
    always = {"fan": model.fan > 1, "settling": asks and 0 < model.drive_period < math.inf}
    return [name for name in STUDIES if name in wanted or always.get(name)]


def check(model: Model, wanted: Collection[str]) -> None:
    """Raises ``SetupError`` for a plot that this model cannot have."""
    for name in (name for name in CHAOS_PLOTS if name in wanted):
        if not model.is_integrated:
            raise SetupError(f"plots: {name} needs a law of motion. Remove the plot.")
        if model.stop and name != "divergence":
            raise SetupError(f"plots: {name} needs long runs. Remove it, or remove stop when.")
        try:
            model.for_batches()
        except SetupError as error:
            raise SetupError(f"plots: {name} {error}") from None
    has_section = model.section or (model.finds_scales and model.pace and not model.drive_period)
    if "poincare" in wanted and not has_section and not 0 < model.drive_period < math.inf:
        raise SetupError(
            "plots: poincare needs a drive with a frequency that stays the same. Add one, or"
            " remove the plot."
        )


def check_fan(model: Model, duration: float) -> None:
    if model.fan > 1 and (model.fan * duration > MOST_FAN_SECONDS or duration > _LONGEST_FAN):
        raise SetupError(
            f"fan: {model.fan} pendulums for {duration:g} s would make too large a figure. Allowed:"
            f" {_LONGEST_FAN} s, and {MOST_FAN_SECONDS} s over all pendulums. Use a smaller fan or"
            " a shorter duration."
        )


def fan_workload(model: Model, timing: Timing, shortest_step: float) -> float:
    if model.fan == 1:
        return 0
    _fan_method(model, timing, _fan_rate(model, shortest_step))
    return model.fan * timing.duration / MOST_FAN_SECONDS


def _fan_rate(model: Model, shortest_step: float) -> int:
    """Steps a second, from the hardest moment of the first run and from the spread."""
    longest = shortest_step * 4.2 * min(model.spread / 1e-5, 1) ** 0.125
    return ROWS_PER_SECOND * math.ceil(1 / (ROWS_PER_SECOND * float(longest)))


def _fan_method(model: Model, timing: Timing, rate: int) -> tuple[Method, float]:
    """The method and its step. Raises ``SetupError`` if they would exceed the budget."""
    method, step = FIXED_STEP_METHODS.get(timing.integrator, DOP853), timing.step
    step = 1 / rate if method is DOP853 else step
    needed = timing.duration * max(rate, 1 / step)
    if needed > (allowed := min(_MOST_FAN_STEPS, _MOST_FAN_STATES // model.fan)):
        raise SetupError(
            f"fan: {model.fan} pendulums for {timing.duration:g} s would take too long: each needs"
            f" {needed:.0f} steps, and the limit is {allowed}. Use a smaller fan, a shorter"
            " duration or a wider spread."
        )
    return method, step


def fan(model: Model, timing: Timing, run: Run) -> Run:
    """All members at once; the states are indexed by component, member and time.

    The energy's error stands for the integrator's: the step is halved until the energy drifts a
    hundred times less than the spread.
    """
    starts = model.nudged_starts(np.arange(model.fan, dtype=float))
    batch = Problem(
        start=starts,  # type: ignore[arg-type]
        rates=lambda t, states: (np.array(model.rates(t, *states)),),
        coordinates=model.coordinates,
        is_vector=True,
    )
    rate = _fan_rate(model, run.facts["shortest_step"])
    while True:
        method, step = _fan_method(model, timing, rate)
        times = even_times(timing.duration, rate)
        steps = fixed_steps(batch, method, step_times(timing.duration, step))
        with np.errstate(all="ignore"):
            states = np.stack([one for _, (one,) in sampled(batch, method, steps, times)], axis=-1)
            drift = energy_drift(model, times, states)
        if method is not DOP853 or (drift or 0) < min(max(model.spread / 100, 1e-11), 1e-6):
            break
        rate *= 2
    if not (drift or 0) < 1e3:
        raise SetupError(
            f"step: with a fixed step of {step:g} s this fan blows up. Use a smaller one."
        )
    width = distance(model, states, states[:, :1]).max(axis=0) / size_of(model, run.states)
    parting = first_parting(times, width, _FAN_HAS_PARTED)
    return Run(times, states, drift, facts={} if parting is None else {"fan_parts": parting})


def twin(model: Model, timing: Timing, run: Run) -> Run:
    """A run that starts one spread further. A last row holds its distance from the first."""

    def from_start(start: Sequence[float]) -> Array:
        own = replace(small, start=start)
        return solve(own, timing.duration, timing.integrator, timing.step).at(run.times)

    small = model.for_batches()
    states = from_start(small.nudged_starts(np.ones(1))[:, 0].tolist())
    apart = _separation(small, run.states if small is model else from_start(small.start), states)
    # Where there can be no chaos, a fit would only mistake a fast drift for it.
    fit = exponential_fit(run.times, apart, small.pace) if small.pace else None
    names = ("growth_rate", "growth_start", "growth_end")
    facts = dict(zip(names, fit or (), strict=False))
    return Run(run.times, np.vstack([states, apart]), facts=facts)


def _separation(model: Model, first: Array, second: Array) -> Array:
    """The distance between states, each component relative to its scale."""
    scaled = model.difference(first, second) / model.sizes[: model.dimension, None]
    # Below this, what is left is the integrator's error.
    return np.asarray(np.maximum(np.linalg.norm(scaled, axis=0), 1e-13))


def section(model: Model, timing: Timing, run: Run) -> Run:
    """The states at which a longer run crosses the model's section, or else once a drive period."""
    if not model.section:
        return driven.stroboscopic_section(model.for_batches())
    allowed = budget.affordable(_SECTION_STEPS, model.cost, _SECTION_WORK)
    affordable = allowed * timing.duration / (run.facts["steps"] + 1)
    duration = min(_SECTION_PERIODS * math.tau / model.pace, affordable)
    solution = solve_adaptive(model, duration, _SECTION_TOLERANCE, 10 * _SECTION_STEPS)
    times = solution.crossings(model.section)
    return Run(times, solution.at(times), facts={"section_time": duration})


def linear(model: Model, timing: Timing, run: Run) -> Run:
    """The motion from the same start by the law linearised about the resting position."""
    assert model.rest is not None
    rest = np.zeros(len(model.start))
    rest[: model.coordinates] = model.rest
    matrix = jacobian(model, rest, range(len(rest)))

    def rates(t: Any, state: Array) -> State:
        resting = rest if state.ndim == 1 else rest[:, None].repeat(len(t), axis=1)
        drive = model.rates_at(t, resting) if model.drive_period else 0
        return (matrix @ (state - resting) + drive,)

    linearised = replace(model, rates=rates, float_rates=None, is_vector=True)
    solution = solve_adaptive(linearised, timing.duration, 1e4 * TOLERANCE, model.step_limit)
    return Run(run.times, solution.at(run.times))


STUDIES: dict[str, Study] = {
    "fan": fan,
    "divergence": twin,
    "poincare": section,
    "small-angle": linear,
    "settling": driven.settling,
}
"""By the plot, or the thing shown, that needs them."""
