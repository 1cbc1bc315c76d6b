"""Runs a double pendulum and measures it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from sphinx_pendulum._numerics.integrate import (
    TOLERANCE,
    Solution,
    solve,
    solve_adaptive,
    solve_check,
    try_out,
)
from sphinx_pendulum._numerics.run import Array, Run, first_parting, sample_times
from sphinx_pendulum._numerics.sensitivity import growth_of_nudges
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.double_pendulum.physics import chaos, model

EXTRAS = ("divergence", "poincare", "small-angle")
_STORED = (*model.STATE, "dissipated")


def workload(setup: Setup, timing: Timing) -> float:
    trial, share = try_out(model.pose_problem(setup, timing.duration))
    _sample_times(setup, trial)
    return share if setup.fan == 1 else max(share, chaos.fan_workload(setup, timing, trial))


def simulate(setup: Setup, timing: Timing, extras: Sequence[str]) -> Run:
    problem = model.pose_problem(setup, timing.duration)
    solution = solve(problem, timing.integrator, timing.step)
    times, reach = _sample_times(setup, solution), setup.l1 + setup.l2
    states, check = solution.at(times), solve_check(solution)
    *_, x, y = model.positions(setup, *states[:2])
    *_, fine_x, fine_y = model.positions(setup, *check.at(times)[:2])
    if model.at_equilibrium(setup):
        # The true path stays put. Rounding would tip both runs over alike.
        fine_x, fine_y = x[:1], y[:1]

    series = dict(zip(_STORED, model.with_losses(states), strict=True))
    adaptive = solution if timing.integrator == "auto" else check
    facts = growth_of_nudges(adaptive, len(model.STATE))
    findings = []
    if setup.fan > 1:
        findings.append(chaos.fan(setup, timing, adaptive))
    if "divergence" in extras:
        findings.append(chaos.twin(setup, timing, times, states))
    if "poincare" in extras:
        findings.append(chaos.section(setup, adaptive))
    if "small-angle" in extras:
        linear = solve_adaptive(model.linear_problem(setup, timing.duration), 100 * TOLERANCE)
        findings.append(({"linear": linear.at(times)[:2]}, {}))
    for more_series, more_facts in findings:
        series, facts = series | more_series, facts | more_facts
    drift = max(model.drift(setup, states), facts.pop("fan_drift", 0))
    return Run(
        times, series, drift, first_parting(times, np.hypot(x - fine_x, y - fine_y) / reach), facts
    )


def _sample_times(setup: Setup, solution: Solution) -> Array:
    problem = solution.problem
    omega1, omega2, alpha1, alpha2 = problem.array_rates(0, *solution.states)[:4]
    acceleration = setup.l1 * np.hypot(alpha1, omega1**2) + setup.l2 * np.hypot(alpha2, omega2**2)
    return sample_times(solution.times, acceleration / (setup.l1 + setup.l2), problem.duration)


def quantities(setup: Setup, run: Run) -> dict[str, Array]:
    return model.quantities(setup, [run.series[name] for name in _STORED])


def tables(setup: Setup, run: Run) -> list[Mapping[str, Array]]:
    """One for each pendulum of a fan."""
    found: list[Mapping[str, Array]] = [{"t": run.times, **quantities(setup, run)}]
    for member in range(1, setup.fan):
        state = model.with_losses(run.series["fan"][:, member])
        found.append({"t": run.series["fan_times"], **model.quantities(setup, state)})
    return found
