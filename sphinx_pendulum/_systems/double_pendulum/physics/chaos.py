"""Further runs that show chaos: a fan, a twin and a Poincaré section."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics.batch import solve_batch
from sphinx_pendulum._numerics.integrate import FIXED_STEP_METHODS, Solution, solve, solve_adaptive
from sphinx_pendulum._numerics.run import ROWS_PER_SECOND, Array, even_times, first_parting
from sphinx_pendulum._numerics.sensitivity import exponential_fit
from sphinx_pendulum._numerics.tableaux import DOP853, Tableau
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.double_pendulum.physics import model

Findings = tuple[dict[str, Array], dict[str, float]]

MOST_FAN_SECONDS = 20_000
_LONGEST_FAN = 120
_MOST_FAN_STEPS = 30_000
_MOST_FAN_STATES = 4_000_000
_SECTION_PERIODS = 350
_SECTION_STEPS = 90_000
_SECTION_TOLERANCE = 1e-10


def check_fan(setup: Setup, duration: float) -> None:
    if setup.fan > 1 and (setup.fan * duration > MOST_FAN_SECONDS or duration > _LONGEST_FAN):
        raise SetupError(
            f"fan: {setup.fan} pendulums for {duration:g} s would make too large a figure. Allowed:"
            f" {_LONGEST_FAN} s, and {MOST_FAN_SECONDS} s over all pendulums. Use a smaller fan or"
            " a shorter duration."
        )


def fan_workload(setup: Setup, timing: Timing, trial: Solution) -> float:
    _fan_method(setup, timing, _fan_rate(setup, trial))
    return setup.fan * timing.duration / MOST_FAN_SECONDS


def _fan_rate(setup: Setup, first: Solution) -> int:
    """Steps a second, from the hardest moment of the ``first`` pendulum and from the spread."""
    steps = np.diff(first.times)[1:-1]
    longest = (steps.min() if len(steps) else 1) * 4.2 * min(setup.spread / 1e-5, 1) ** 0.125
    return ROWS_PER_SECOND * math.ceil(1 / (ROWS_PER_SECOND * float(longest)))


def _fan_method(setup: Setup, timing: Timing, rate: int) -> tuple[Tableau, float]:
    """The method and its step, if the budget allows them."""
    tableau, h = DOP853, 1 / rate
    if timing.integrator != "auto":
        tableau, h = FIXED_STEP_METHODS[timing.integrator], timing.step
    needed = timing.duration * max(rate, 1 / h)
    if needed > (allowed := min(_MOST_FAN_STEPS, _MOST_FAN_STATES // setup.fan)):
        raise SetupError(
            f"fan: {setup.fan} pendulums for {timing.duration:g} s would take too long: each needs"
            f" {needed:.0f} steps, and the limit is {allowed}. Use a smaller fan, a shorter"
            " duration or a wider spread."
        )
    return tableau, h


def fan(setup: Setup, timing: Timing, first: Solution) -> Findings:
    """The step is halved until the energy drifts a hundred times less than the spread.

    The energy's error stands for the integrator's.
    """
    starts = np.repeat(np.array(first.problem.start)[:, None], setup.fan, axis=1)
    starts[0] += setup.spread * np.arange(setup.fan)
    rate = _fan_rate(setup, first)
    while True:
        tableau, h = _fan_method(setup, timing, rate)
        times = even_times(timing.duration, rate)
        states = solve_batch(first.problem, starts, tableau, h, times)
        drift = model.drift(setup, states) if np.isfinite(states).all() else math.inf
        if timing.integrator != "auto" or drift < min(max(setup.spread / 100, 1e-11), 1e-6):
            break
        rate *= 2
    if drift > 1e3:
        raise SetupError(
            f"step: with a fixed step of {h:g} s this fan blows up. Use a smaller one."
        )
    *_, x, y = model.positions(setup, *states[:2])
    width = np.hypot(x - x[0], y - y[0]).max(axis=0) / (setup.l1 + setup.l2)
    parting = first_parting(times, width / 10)
    facts = {"fan_drift": drift} | ({} if parting is None else {"fan_parts": parting})
    return {"fan": states, "fan_times": times}, facts


def twin(setup: Setup, timing: Timing, times: Array, states: Array) -> Findings:
    problem = model.pose_problem(
        replace(setup, theta1=setup.theta1 + setup.spread), timing.duration
    )
    other = solve(problem, timing.integrator, timing.step).at(times)
    difference = (other - states)[:4]
    difference[:2] = (difference[:2] + math.pi) % math.tau - math.pi
    separation = np.linalg.norm(difference / np.array(problem.scales[:4])[:, None], axis=0)
    # Below this, what is left is the integrator's error.
    separation = np.maximum(separation, 1e-13)
    fit = exponential_fit(times, separation, model.pace(setup))
    facts = dict(zip(("growth_rate", "growth_start", "growth_end"), fit or (), strict=False))
    return {"twin": other[:2], "separation": separation}, facts


def section(setup: Setup, shown: Solution) -> Findings:
    """θ₂ and ω₂ whenever the upper rod passes straight down towards +x, in a longer run."""
    affordable = _SECTION_STEPS * shown.problem.duration / len(shown.times)
    duration = min(_SECTION_PERIODS * math.tau / model.pace(setup), affordable)
    solution = solve_adaptive(
        replace(shown.problem, duration=duration), _SECTION_TOLERANCE, 10 * _SECTION_STEPS
    )
    turns = np.floor(solution.states[0] / math.tau)
    before = np.flatnonzero(np.diff(turns) > 0)
    target = math.tau * turns[before + 1]
    early, late = solution.times[before], solution.times[before + 1]
    states: Array = np.empty((4, 0))
    for _ in range(40 if len(before) else 0):
        middle = (early + late) / 2
        states = solution.at(middle)
        passed = states[0] >= target
        early, late = np.where(passed, early, middle), np.where(passed, middle, late)
    series = {"section_times": late, "section_theta2": states[1], "section_omega2": states[3]}
    return series, {"section_time": duration}
