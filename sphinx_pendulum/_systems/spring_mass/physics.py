"""Masses on springs, along one line.

::

    |--k--[m]          |--k--[m]--κ--[m]--κ--[m]--k--|

Each displacement x is measured from equilibrium, positive to the right::

    m ẍ = −K x − c ẋ + A sin φ(t)

The drive acts on the first mass. Its frequency is dφ/dt, so a sweep from Ω₀ to Ω₁ over a time T
has φ = Ω₀ t + (Ω₁ − Ω₀) t² / 2T.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._numerics.integrate import Problem, Solution, solve, solve_check, try_out
from sphinx_pendulum._numerics.run import Array, Run, first_parting, sample_times
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.spring_mass.options import Setup


def driving_force(setup: Setup, duration: float, t: Any, maths: ModuleType = np) -> Any:
    start, end = setup.sweep
    return setup.drive * maths.sin((start + (end - start) * t / (2 * duration)) * t)


def response(setup: Setup, frequencies: Array) -> NDArray[np.complex128]:
    """The first mass's steady complex amplitude per newton. Undamped resonance gives infinity."""
    natural, shapes = setup.modes()
    omega = frequencies[:, None]
    stiffness = setup.m * (natural - omega) * (natural + omega) + 1j * setup.damping * omega
    singular = np.abs(stiffness) <= 1e-12 * setup.m * natural**2
    total = (shapes[0] ** 2 / np.where(singular, 1, stiffness)).sum(axis=1)
    return np.where((singular & (shapes[0] ** 2 > 1e-20)).any(axis=1), complex(0, -np.inf), total)


def envelope(setup: Setup) -> tuple[float, float] | None:
    """The start and the decay rate of the envelope of one free, underdamped mass."""
    if (
        setup.drive
        or setup.zeta >= 1 - 1e-9
        or isinstance(setup.x0, tuple)
        or isinstance(setup.v0, tuple)
    ):
        return None
    decay = setup.damping / (2 * setup.m)
    frequency = math.sqrt(setup.k / setup.m - decay**2)
    return math.hypot(setup.x0, (setup.v0 + decay * setup.x0) / frequency), decay


def _one_mass(setup: Setup, duration: float, maths: ModuleType) -> Rates:
    m, k, c = setup.m, setup.k, setup.damping

    def rates(t: Any, x: Any, v: Any, lost: Any, work: Any) -> State:
        drive = driving_force(setup, duration, t, maths) if setup.drive else 0.0
        return v, (drive - k * x - c * v) / m, c * v * v, drive * v

    return rates


def _row_of_masses(setup: Setup, duration: float) -> Rates:
    count, stiffness = setup.count, setup.stiffness()

    def rates(t: Any, state: Array) -> State:
        x, v, drive = state[:count], state[count:-2], driving_force(setup, duration, t)
        force = -(stiffness @ x) - setup.damping * v
        force[0] += drive
        powers = [setup.damping * (v * v).sum(axis=0), drive * v[0]]
        return (np.concatenate([v, force / setup.m, powers]),)

    return rates


def pose_problem(setup: Setup, duration: float) -> Problem:
    """The state is each x, each v, the energy lost and the drive's work."""
    x0, v0 = np.atleast_1d(setup.x0), np.atleast_1d(setup.v0)
    pace = max(float(setup.modes()[0][-1]), 1 / duration)
    steady = np.abs(response(setup, np.linspace(*setup.sweep, 200, dtype=np.float64))).max()
    driven = abs(setup.drive) * min(steady, duration / (2 * setup.m * pace))
    size = float(max(np.abs(x0).max(), np.abs(v0).max() / pace, driven)) or 1.0
    fastest = max(pace, *setup.sweep) if setup.drive else pace
    speed = size * fastest
    scales = [size] * setup.count + [speed] * setup.count + [setup.m * speed**2] * 2
    start = [*x0.tolist(), *v0.tolist(), 0.0, 0.0]
    if setup.count == 1:
        rates = (_one_mass(setup, duration, maths) for maths in (math, np))
        return Problem(next(rates), next(rates), start, scales, duration, 0.5 / fastest)
    row = _row_of_masses(setup, duration)
    return Problem(row, row, start, scales, duration, 0.5 / fastest, is_vector=True)


def workload(setup: Setup, timing: Timing) -> float:
    trial, share = try_out(pose_problem(setup, timing.duration))
    _sample_times(setup, trial)
    return share


def simulate(setup: Setup, timing: Timing, extras: Sequence[str]) -> Run:
    problem, count = pose_problem(setup, timing.duration), setup.count
    solution = solve(problem, timing.integrator, timing.step)
    times, size = _sample_times(setup, solution), np.abs(solution.states[:count]).max() or 1.0
    states = solution.at(times)
    x, v, lost, work = states[:count], states[count:-2], states[-2], states[-1]
    total = sum(_energies(setup, x, v))
    balance = total + lost - work
    apart = np.abs(x - solve_check(solution).at(times)[:count]).max(axis=0)
    return Run(
        times,
        {"x": x, "v": v, "dissipated": lost, "work": work},
        energy_drift=float(np.abs(balance - balance[0]).max() / (np.max(total) or 1)),
        reliable_until=first_parting(times, apart / size),
    )


def _sample_times(setup: Setup, solution: Solution) -> Array:
    problem, x, v = solution.problem, *np.split(solution.states[:-2], 2)
    force = np.abs(setup.stiffness() @ x + setup.damping * v).max(axis=0) + abs(setup.drive)
    # What the acceleration will be at the turning point: steps may fall where it is zero.
    swing = np.abs(v).max(axis=0) * 0.5 / problem.longest_step
    # In a trial, a driven mass has not yet reached its size.
    expected = problem.scales[0] if solution.times[-1] < problem.duration else 0
    size = max(np.abs(x).max(), expected) or 1.0
    return sample_times(solution.times, np.maximum(force / setup.m, swing) / size, problem.duration)


def _energies(setup: Setup, x: Array, v: Array) -> tuple[Any, Any]:
    return setup.m * (v * v).sum(axis=0) / 2, (x * (setup.stiffness() @ x)).sum(axis=0) / 2


def column(setup: Setup, name: str, mass: int = 0) -> str:
    return f"{name}{mass + 1}" if setup.count > 1 else name


def quantities(setup: Setup, run: Run) -> dict[str, Array]:
    """In the order of the CSV. The forces are those on the first mass."""
    x, v = run.series["x"], run.series["v"]
    kinetic, potential = _energies(setup, x, v)
    return {
        **{column(setup, n, i): run.series[n][i] for i in range(setup.count) for n in ("x", "v")},
        "kinetic": kinetic,
        "potential": potential,
        "total": kinetic + potential,
        "dissipated": run.series["dissipated"],
        "work": run.series["work"],
        "spring_force": -setup.stiffness()[0] @ x,
        "damping_force": -setup.damping * v[0],
        "driving_force": driving_force(setup, float(run.times[-1]), run.times),
    }
