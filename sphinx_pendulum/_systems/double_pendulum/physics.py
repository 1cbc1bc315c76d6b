"""The double pendulum: two point masses on rigid, massless rods.

::

    o  pivot, at the origin; y points up
    |\\
    | \\ l1        θ₁ and θ₂ are both measured from straight down,
    |θ₁(m1)       positive towards +x.
        |\\
        | \\ l2
        |θ₂(m2)

With M = m₁ + m₂ and Δ = θ₁ − θ₂, Lagrange's equations are::

    M l₁² α₁ + m₂ l₁ l₂ cos Δ α₂ = Q₁ − m₂ l₁ l₂ ω₂² sin Δ − M g l₁ sin θ₁
    m₂ l₁ l₂ cos Δ α₁ + m₂ l₂² α₂ = Q₂ + m₂ l₁ l₂ ω₁² sin Δ − m₂ g l₂ sin θ₂

where joint friction gives Q₁ = −c ω₁ + c (ω₂ − ω₁) and Q₂ = −c (ω₂ − ω₁).
"""

from __future__ import annotations

import math
from types import ModuleType
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.integrate import Problem, solve, solve_check
from sphinx_pendulum._numerics.run import Array, Run, first_parting, sample_times
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.double_pendulum.options import Setup

STATE = ("theta1", "theta2", "omega1", "omega2")


def equations(setup: Setup, maths: ModuleType = math) -> Rates:
    """The rates of the state, followed with friction by the rate of the energy lost."""
    sin, cos = maths.sin, maths.cos
    ratio, c = setup.l2 / setup.l1, setup.damping
    lower = setup.m2 / (setup.m1 + setup.m2)
    upper = setup.m1 / (setup.m1 + setup.m2)
    gravity, coupling, inverse_ratio = setup.g / setup.l1, lower * ratio, 1 / ratio
    friction1 = c / ((setup.m1 + setup.m2) * setup.l1**2)
    friction2 = c / (setup.m2 * setup.l1 * setup.l2)

    def rates(t: Any, theta1: Any, theta2: Any, omega1: Any, omega2: Any, lost: Any = 0) -> State:
        delta = theta1 - theta2
        sine, cosine = sin(delta), cos(delta)
        torque1 = -coupling * omega2 * omega2 * sine - gravity * sin(theta1)
        torque2 = omega1 * omega1 * sine - gravity * sin(theta2)
        if c:
            bend = omega2 - omega1
            torque1 += friction1 * (bend - omega1)
            torque2 -= friction2 * bend
        alpha1 = (torque1 - lower * cosine * torque2) / (upper + lower * sine * sine)
        alpha2 = (torque2 - cosine * alpha1) * inverse_ratio
        if c:
            return omega1, omega2, alpha1, alpha2, c * (omega1 * omega1 + bend * bend)
        return omega1, omega2, alpha1, alpha2

    return rates


def positions(setup: Setup, theta1: Array, theta2: Array) -> tuple[Array, Array, Array, Array]:
    x1, y1 = setup.l1 * np.sin(theta1), -setup.l1 * np.cos(theta1)
    return x1, y1, x1 + setup.l2 * np.sin(theta2), y1 - setup.l2 * np.cos(theta2)


def energies(setup: Setup, state: State | Array) -> tuple[Any, Any]:
    """Kinetic and potential energy. The potential is zero when both rods hang straight down."""
    theta1, theta2, omega1, omega2 = state[:4]
    v1, v2, total = setup.l1 * omega1, setup.l2 * omega2, setup.m1 + setup.m2
    kinetic = total * v1**2 / 2 + setup.m2 * (v2**2 / 2 + v1 * v2 * np.cos(theta1 - theta2))
    rise1, rise2 = 2 * setup.l1 * np.sin(theta1 / 2) ** 2, 2 * setup.l2 * np.sin(theta2 / 2) ** 2
    return kinetic, setup.g * (total * rise1 + setup.m2 * rise2)


def release(setup: Setup) -> State:
    return setup.theta1, setup.theta2, setup.omega1, setup.omega2


def energy_scale(setup: Setup) -> float:
    """What drift is relative to. Not the starting energy, whose zero is arbitrary."""
    weight = (setup.m1 + setup.m2) * setup.g * (setup.l1 + setup.l2)
    return weight or float(energies(setup, release(setup))[0]) or 1.0


def pose_problem(setup: Setup, duration: float) -> Problem:
    reach = setup.l1 + setup.l2
    pace = max(math.sqrt(setup.g / reach), abs(setup.omega1), abs(setup.omega2), 1e-6)
    start, scales = list(release(setup)), [1.0, 1.0, pace, pace]
    if setup.damping:
        start.append(0.0)
        scales.append(energy_scale(setup) + float(sum(energies(setup, start))))
    return Problem(equations(setup), equations(setup, np), start, scales, duration, 0.5 / pace)


def simulate(setup: Setup, timing: Timing) -> Run:
    problem = pose_problem(setup, timing.duration)
    solution = solve(problem, timing.integrator, timing.step)
    reach = setup.l1 + setup.l2
    omega1, omega2, alpha1, alpha2 = problem.array_rates(0, *solution.states)[:4]
    acceleration = setup.l1 * np.hypot(alpha1, omega1**2) + setup.l2 * np.hypot(alpha2, omega2**2)
    times = sample_times(solution.times, acceleration / reach)
    states = solution.at(times)
    lost = states[4] if setup.damping else np.zeros_like(times)
    balance = sum(energies(setup, states)) + lost

    *_, x, y = positions(setup, *states[:2])
    *_, fine_x, fine_y = positions(setup, *solve_check(problem).at(times)[:2])
    return Run(
        times,
        dict(zip(STATE, states[:4], strict=True)) | {"dissipated": lost},
        energy_drift=float(np.abs(balance - balance[0]).max() / energy_scale(setup)),
        reliable_until=first_parting(times, np.hypot(x - fine_x, y - fine_y) / reach),
    )


def quantities(setup: Setup, run: Run) -> dict[str, Array]:
    """Everything known at each sample, in the order of the CSV columns."""
    state = [run.series[name] for name in STATE]
    kinetic, potential = energies(setup, state)
    return {
        **dict(zip(STATE, state, strict=True)),
        **dict(zip(("x1", "y1", "x2", "y2"), positions(setup, *state[:2]), strict=True)),
        "kinetic": kinetic,
        "potential": potential,
        "total": kinetic + potential,
        "dissipated": run.series["dissipated"],
    }
