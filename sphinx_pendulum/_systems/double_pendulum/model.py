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
    if setup.damping:
        start.append(0.0)
        scales.append(energy_scale + float(kinetic + potential))
    # A step at the edge of stability would still follow the motion, but not a nudge to it.
    lightness = (2 / setup.l1 + 1 / setup.l2) ** 2 / setup.m1 + 1 / setup.m2 / setup.l2**2
    return Model(
        start=start,
        rates=equations(setup, np),
        float_rates=equations(setup),
        coordinates=2,
        scales=scales,
        longest_step=min(0.5 / pace, 4 / (setup.damping * lightness + 1e-300)),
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
        section=lambda states: np.floor(states[0] / math.tau),
    )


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


def _positions(setup: Setup, states: Array) -> tuple[Array, Array, Array, Array]:
    theta1, theta2 = states[:2]
    x1, y1 = setup.l1 * np.sin(theta1), -setup.l1 * np.cos(theta1)
    return x1, y1, x1 + setup.l2 * np.sin(theta2), y1 - setup.l2 * np.cos(theta2)


def _energies(setup: Setup, state: State | Array) -> tuple[Any, Any]:
    """Kinetic and potential energy. The potential is zero when both rods hang straight down."""
    theta1, theta2, omega1, omega2 = state[:4]
    v1, v2, total = setup.l1 * omega1, setup.l2 * omega2, setup.m1 + setup.m2
    kinetic = total * v1**2 / 2 + setup.m2 * (v2**2 / 2 + v1 * v2 * np.cos(theta1 - theta2))
    rise1, rise2 = 2 * setup.l1 * np.sin(theta1 / 2) ** 2, 2 * setup.l2 * np.sin(theta2 / 2) ** 2
    return kinetic, setup.g * (total * rise1 + setup.m2 * rise2)


def rod_forces(setup: Setup, state: Array) -> tuple[Any, Any]:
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
    lost = states[4] if setup.damping else np.zeros_like(states[0])
    yield from energies(*_energies(setup, states), dissipated=lost)
