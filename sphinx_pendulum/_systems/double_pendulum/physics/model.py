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
from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from sphinx_pendulum._numerics.integrate import Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates, State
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


def with_losses(states: Array) -> list[Array]:
    """The state, then the energy lost, which is integrated only with friction."""
    return [*states[:4], states[4] if len(states) > 4 else np.zeros_like(states[0])]


def drift(setup: Setup, states: Array) -> float:
    """The last index of ``states`` is time."""
    balance = sum(energies(setup, states)) + with_losses(states)[4]
    return float(np.abs(balance - balance[..., :1]).max() / energy_scale(setup))


def at_equilibrium(setup: Setup) -> bool:
    vertical = abs(math.sin(setup.theta1)) + abs(math.sin(setup.theta2)) < 1e-14
    return not (setup.omega1 or setup.omega2) and (vertical or not setup.g)


def pace(setup: Setup) -> float:
    """A typical angular speed."""
    return max(
        math.sqrt(setup.g / (setup.l1 + setup.l2)), abs(setup.omega1), abs(setup.omega2), 1e-6
    )


def pose_problem(setup: Setup, duration: float) -> Problem:
    speed = pace(setup)
    start, scales = list(release(setup)), [1.0, 1.0, speed, speed]
    if setup.damping:
        start.append(0.0)
        scales.append(energy_scale(setup) + float(sum(energies(setup, start))))
    # A step at the edge of stability would still follow the motion, but not a nudge to it.
    decay = setup.damping * (
        (2 / setup.l1 + 1 / setup.l2) ** 2 / setup.m1 + 1 / setup.m2 / setup.l2**2
    )
    longest = min(0.5 / speed, 4 / (decay + 1e-300))
    return Problem(equations(setup), equations(setup, np), start, scales, duration, longest)


def linear_problem(setup: Setup, duration: float) -> Problem:
    """The small-angle equations: sin θ = θ, cos Δ = 1, and no terms in ω²."""
    exact = pose_problem(setup, duration)
    tiny = 1e-9
    matrix = np.array(exact.array_rates(0, *(tiny * np.eye(4)))[2:4]) / tiny
    (a, b, c, d), (e, f, g, h) = matrix.tolist()

    def rates(t: Any, theta1: Any, theta2: Any, omega1: Any, omega2: Any) -> State:
        alpha1 = a * theta1 + b * theta2 + c * omega1 + d * omega2
        return omega1, omega2, alpha1, e * theta1 + f * theta2 + g * omega1 + h * omega2

    return replace(
        exact, rates=rates, array_rates=rates, start=release(setup), scales=exact.scales[:4]
    )


def rod_forces(setup: Setup, state: Sequence[Array]) -> tuple[Any, Any]:
    """What each rod exerts on the bob at its end, as x + iy in the rod's own frame.

    The real part is the tension. The imaginary part acts across the rod, towards growing θ,
    and is zero without friction.
    """
    theta1, theta2, omega1, omega2 = state[:4]
    alpha1, alpha2 = equations(setup, np)(0, *state[:4])[2:4]
    along1, along2 = -1j * np.exp(1j * theta1), -1j * np.exp(1j * theta2)
    upper = setup.l1 * (1j * alpha1 - omega1**2) * along1
    lower = upper + setup.l2 * (1j * alpha2 - omega2**2) * along2
    second = setup.m2 * (lower + 1j * setup.g)
    first = setup.m1 * (upper + 1j * setup.g) + second
    return -np.conj(first / along1), -np.conj(second / along2)


def quantities(setup: Setup, state: Sequence[Array]) -> dict[str, Array]:
    """Everything known of a state that ends with the energy lost, in the order of the CSV."""
    kinetic, potential = energies(setup, state)
    return {
        **dict(zip(STATE, state, strict=False)),
        **dict(zip(("x1", "y1", "x2", "y2"), positions(setup, *state[:2]), strict=True)),
        "kinetic": kinetic,
        "potential": potential,
        "total": kinetic + potential,
        "dissipated": state[4],
    }
