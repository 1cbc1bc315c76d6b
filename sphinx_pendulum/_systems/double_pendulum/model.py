"""The double pendulum: two rigid arms, by default point masses on massless rods.

::

    o  pivot, at the origin; y points up
    |\\
    | \\ l1        θ₁ and θ₂ are both measured from straight down,
    |θ₁(m1)       positive towards +x.
        |\\
        | \\ l2
        |θ₂(m2)

Each arm has its centre of mass at a from its joint, and the inertia J about that centre. For point
masses a = l and J = 0. With A = J₁ + m₁ a₁² + m₂ l₁², B = m₂ l₁ a₂, C = J₂ + m₂ a₂²,
μ₁ = m₁ a₁ + m₂ l₁, μ₂ = m₂ a₂ and Δ = θ₁ − θ₂, Lagrange's equations are::

    A α₁ + B cos Δ α₂ = Q₁ − B ω₂² sin Δ − μ₁ g sin θ₁
    B cos Δ α₁ + C α₂ = Q₂ + B ω₁² sin Δ − μ₂ g sin θ₂

where joint friction gives Q₁ = −c₁ ω₁ + c₂ (ω₂ − ω₁) and Q₂ = −c₂ (ω₂ − ω₁).
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.variables import DEGREES, DEGREES_PER_SECOND, METRES, Variable, energies
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._text.phrases import Phrase


def model(setup: Setup, duration: float) -> Model:
    reach = setup.l1 + setup.l2
    pace = max(math.sqrt(setup.g / reach), abs(setup.omega1), abs(setup.omega2), 1e-6)
    start, scales = [setup.theta1, setup.theta2, setup.omega1, setup.omega2], [1, 1, pace, pace]
    kinetic, potential = _energies(setup, start)
    # Not the starting energy, whose zero is arbitrary.
    energy_scale = (setup.m1 + setup.m2) * setup.g * reach or float(kinetic) or 1.0
    if setup.has_friction:
        start.append(0.0)
        scales.append(energy_scale + float(kinetic + potential))
    # A step at the edge of stability would still follow the motion, but not a nudge to it.
    (a, b, c), c1, c2 = setup.inertias, setup.damping1, setup.damping2
    decay = (c1 * c + c2 * (a + 2 * b + c)) / setup.determinant
    return Model(
        start=start,
        rates=equations(setup, np),
        float_rates=equations(setup),
        coordinates=2,
        scales=scales,
        longest_step=min(0.5 / pace, 3 / (decay + 1e-300)),
        variables=partial(_variables, setup),
        angles=(0, 1),
        points=lambda states: np.array(_positions(setup, states)[2:])[:, None],
        size=reach,
        energy_scale=energy_scale,
        rest=(0, 0),
        pace=pace,
        fan=setup.fan,
        spread=setup.spread,
        # The upper rod passes straight down, towards +x.
        portrait=("theta2", "omega2"),
        section=lambda states: np.floor(states[0] / math.tau),
    )


def equations(setup: Setup, maths: ModuleType = math) -> Rates:
    """The rates of the state, followed with friction by the rate of the energy lost."""
    sin, cos = maths.sin, maths.cos
    (a, b, c), has_friction = setup.inertias, setup.has_friction
    coupling, inverse_ratio = b / a, b / c
    lower, upper = b * b / (a * c), setup.determinant / (a * c)
    gravity1, gravity2 = setup.g * (setup.moments[0] / a), setup.g / setup.l1
    c1, c2 = setup.damping1, setup.damping2

    def rates(t: Any, theta1: Any, theta2: Any, omega1: Any, omega2: Any, lost: Any = 0) -> State:
        delta = theta1 - theta2
        sine, cosine = sin(delta), cos(delta)
        torque1 = -coupling * omega2 * omega2 * sine - gravity1 * sin(theta1)
        torque2 = omega1 * omega1 * sine - gravity2 * sin(theta2)
        if has_friction:
            bend = omega2 - omega1
            torque1 += (c2 * bend - c1 * omega1) / a
            torque2 -= c2 / b * bend
        alpha1 = (torque1 - lower * cosine * torque2) / (upper + lower * sine * sine)
        alpha2 = (torque2 - cosine * alpha1) * inverse_ratio
        if has_friction:
            return omega1, omega2, alpha1, alpha2, c1 * omega1 * omega1 + c2 * bend * bend
        return omega1, omega2, alpha1, alpha2

    return rates


def _positions(setup: Setup, states: Array) -> tuple[Array, Array, Array, Array]:
    theta1, theta2 = states[:2]
    x1, y1 = setup.l1 * np.sin(theta1), -setup.l1 * np.cos(theta1)
    return x1, y1, x1 + setup.l2 * np.sin(theta2), y1 - setup.l2 * np.cos(theta2)


def _energies(setup: Setup, state: State | Array) -> tuple[Any, Any]:
    """Kinetic and potential energy. The potential is zero when both rods hang straight down."""
    theta1, theta2, omega1, omega2 = state[:4]
    (a, b, c), (first, second) = setup.inertias, setup.moments
    kinetic = (a * omega1**2 + c * omega2**2) / 2 + b * omega1 * omega2 * np.cos(theta1 - theta2)
    rises = first * np.sin(theta1 / 2) ** 2 + second * np.sin(theta2 / 2) ** 2
    return kinetic, 2 * setup.g * rises


def rod_forces(setup: Setup, state: Array) -> tuple[Any, Any]:
    """What each joint exerts on the arm below it, as x + iy in that arm's own frame.

    The real part is the tension. The imaginary part acts across the rod, towards growing θ,
    and for point masses is zero without friction.
    """
    theta1, theta2, omega1, omega2 = state[:4]
    alpha1, alpha2 = equations(setup, np)(0, *state[:4])[2:4]
    along1, along2 = -1j * np.exp(1j * theta1), -1j * np.exp(1j * theta2)
    upper = (1j * alpha1 - omega1**2) * along1
    lower = setup.l1 * upper + setup.com2 * (1j * alpha2 - omega2**2) * along2
    second = setup.m2 * (lower + 1j * setup.g)
    first = setup.m1 * (setup.com1 * upper + 1j * setup.g) + second
    return -np.conj(first / along1), -np.conj(second / along2)


def _variables(setup: Setup, times: Array, states: Array) -> Iterator[Variable]:
    for rod, symbol in enumerate(("θ₁", "θ₂")):
        title = Phrase("axis.theta", theta=symbol)
        yield Variable(f"theta{rod + 1}", symbol, DEGREES, states[rod], title, wraps=True)
    for rod, symbol in enumerate(("ω₁", "ω₂")):
        title = Phrase("axis.omega", omega=symbol)
        yield Variable(f"omega{rod + 1}", symbol, DEGREES_PER_SECOND, states[2 + rod], title)
    symbols = {"x1": "x₁", "y1": "y₁", "x2": "x₂", "y2": "y₂"}
    for (name, symbol), values in zip(symbols.items(), _positions(setup, states), strict=True):
        yield Variable(name, symbol, METRES, values, Phrase("axis.position-of", symbol=symbol))
    lost = states[4] if setup.has_friction else np.zeros_like(states[0])
    yield from energies(*_energies(setup, states), dissipated=lost)
