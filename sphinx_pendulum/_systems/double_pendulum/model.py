"""The physics of the double pendulum: two rigid arms, by default point masses on massless rods.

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

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Chaos, Equilibrium, ErrorScales, Model, Section
from sphinx_pendulum._model.variables import DEGREES, DEGREES_PER_SECOND, METRES, Variable, energies
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.time_scale import time_scale


def model(setup: Setup, duration: float) -> Model:
    """Returns the model whose state is θ₁, θ₂, ω₁, ω₂ and, with friction, the energy lost."""
    reach = setup.l1 + setup.l2
    least_frequency = 1e-6 / time_scale(duration)
    typical_frequency = max(
        math.sqrt(setup.g / reach), abs(setup.omega1), abs(setup.omega2), least_frequency
    )
    start = [setup.theta1, setup.theta2, setup.omega1, setup.omega2]
    scales = [1, 1, typical_frequency, typical_frequency]
    kinetic, potential = _energies(setup, start)
    # The starting energy would be a poor scale, since its zero is arbitrary.
    energy_scale = (setup.m1 + setup.m2) * setup.g * reach or float(kinetic) or 1.0
    if setup.has_friction:
        start.append(0.0)
        scales.append(energy_scale + float(kinetic + potential))
    a, b, c = setup.inertias
    decay_rate = (setup.damping1 * c + setup.damping2 * (a + 2 * b + c)) / setup.determinant
    # A step at the edge of stability would still follow the motion, but not a nudge to it.
    longest_stable_step = 3 / (decay_rate + 1e-300)
    law = InitialValueProblem(
        start=start,
        rates=equations(setup, np),
        float_rates=equations(setup),
        coordinates=2,
        scales=scales,
        control=StepControl(longest_step=min(0.5 / typical_frequency, longest_stable_step)),
    )
    error_scales = ErrorScales(
        points=partial(_lower_end, setup), size=reach, energy=lambda times, states: energy_scale
    )
    # The section is where the upper rod passes straight down, towards +x.
    section = Section(lambda states: np.floor(states[0] / math.tau))
    return Model(
        law=law,
        variables=partial(_variables, setup),
        angles=(0, 1),
        portrait=("theta2", "omega2"),
        error_scales=error_scales,
        equilibrium=Equilibrium(position=(0, 0)),
        chaos=Chaos(
            typical_frequency=typical_frequency, section=section, spread=setup.spread, fan=setup.fan
        ),
    )


def equations(setup: Setup, maths: ModuleType = math) -> Rates:
    """Returns the rates of the state, for floats if ``maths`` is math, or for arrays if numpy.

    Lagrange's first equation is divided by A and his second by B, so that they read::

        α₁ + (B/A) cos Δ α₂ = forcing₁
        cos Δ α₁ + (C/B) α₂ = forcing₂
    """
    sin = maths.sin
    cos = maths.cos
    a, b, c = setup.inertias
    b_over_a = b / a
    b_over_c = b / c
    coupling = b * b / (a * c)
    # This is 1 − coupling, in a form in which no digits cancel.
    complement = setup.determinant / (a * c)
    gravity1 = setup.g * (setup.moments[0] / a)
    gravity2 = setup.g / setup.l1
    has_friction = setup.has_friction
    c1 = setup.damping1
    c2 = setup.damping2

    def rates(t: Any, theta1: Any, theta2: Any, omega1: Any, omega2: Any, lost: Any = 0) -> State:
        delta = theta1 - theta2
        sine = sin(delta)
        cosine = cos(delta)
        forcing1 = -b_over_a * omega2 * omega2 * sine - gravity1 * sin(theta1)
        forcing2 = omega1 * omega1 * sine - gravity2 * sin(theta2)
        if has_friction:
            bend_rate = omega2 - omega1
            forcing1 += (c2 * bend_rate - c1 * omega1) / a
            forcing2 -= c2 / b * bend_rate
        alpha1 = (forcing1 - coupling * cosine * forcing2) / (complement + coupling * sine * sine)
        alpha2 = (forcing2 - cosine * alpha1) * b_over_c
        if has_friction:
            lost_power = c1 * omega1 * omega1 + c2 * bend_rate * bend_rate
            return omega1, omega2, alpha1, alpha2, lost_power
        return omega1, omega2, alpha1, alpha2

    return rates


def rod_forces(setup: Setup, state: Array) -> tuple[Any, Any]:
    """Returns what each joint exerts on the arm below it, as x + iy in that arm's own frame.

    The real part is the tension. The imaginary part acts across the rod, towards growing θ,
    and for point masses is zero without friction.
    """
    theta1, theta2, omega1, omega2 = state[:4]
    alpha1, alpha2 = _alphas(setup, state)
    direction1 = -1j * np.exp(1j * theta1)
    direction2 = -1j * np.exp(1j * theta2)
    upper_acceleration_per_length = (1j * alpha1 - omega1**2) * direction1
    centre1_acceleration = setup.com1 * upper_acceleration_per_length
    joint_acceleration = setup.l1 * upper_acceleration_per_length
    centre2_acceleration = joint_acceleration + setup.com2 * (1j * alpha2 - omega2**2) * direction2
    force2 = setup.m2 * (centre2_acceleration + 1j * setup.g)
    force1 = setup.m1 * (centre1_acceleration + 1j * setup.g) + force2
    return -np.conj(force1 / direction1), -np.conj(force2 / direction2)


def _alphas(setup: Setup, states: Array) -> State:
    """Returns the angular accelerations of the two arms."""
    return equations(setup, np)(0, *states[:4])[2:4]


def _positions(setup: Setup, states: Array) -> tuple[Array, Array, Array, Array]:
    """Returns x₁, y₁, x₂ and y₂, the places of the ends of the two arms."""
    theta1, theta2 = states[:2]
    x1 = setup.l1 * np.sin(theta1)
    y1 = -setup.l1 * np.cos(theta1)
    x2 = x1 + setup.l2 * np.sin(theta2)
    y2 = y1 - setup.l2 * np.cos(theta2)
    return x1, y1, x2, y2


def _lower_end(setup: Setup, states: Array) -> Array:
    """Returns the end of the lower arm, by which runs are compared, by axis, point and time."""
    _, _, x2, y2 = _positions(setup, states)
    return np.array([[x2], [y2]])


def _energies(setup: Setup, state: State | Array) -> tuple[Any, Any]:
    """Returns the kinetic and the potential energy. The latter is zero when both arms hang down."""
    theta1, theta2, omega1, omega2 = state[:4]
    a, b, c = setup.inertias
    moment1, moment2 = setup.moments
    kinetic = (a * omega1**2 + c * omega2**2) / 2 + b * omega1 * omega2 * np.cos(theta1 - theta2)
    potential = (
        2 * setup.g * (moment1 * np.sin(theta1 / 2) ** 2 + moment2 * np.sin(theta2 / 2) ** 2)
    )
    return kinetic, potential


def _variables(setup: Setup, times: Array, states: Array) -> Iterator[Variable]:
    """Yields the angles and their rates, the places of the arms' ends, and the energies."""
    thetas = states[:2]
    omegas = states[2:4]

    def alpha(arm: int) -> Array:
        return np.asarray(_alphas(setup, states)[arm])

    for arm, (name, symbol) in enumerate([("theta1", "$θ₁$"), ("theta2", "$θ₂$")]):
        title = Phrase("axis.theta", theta=symbol)
        rates = (omegas[arm], partial(alpha, arm))
        yield Variable(name, symbol, DEGREES, thetas[arm], title, wraps=True, rates=rates)
    for arm, (name, symbol) in enumerate([("omega1", "$ω₁$"), ("omega2", "$ω₂$")]):
        title = Phrase("axis.omega", omega=symbol)
        rate = partial(alpha, arm)
        yield Variable(name, symbol, DEGREES_PER_SECOND, omegas[arm], title, rates=[rate])
    symbols = {"x1": "$x₁$", "y1": "$y₁$", "x2": "$x₂$", "y2": "$y₂$"}
    for (name, symbol), values in zip(symbols.items(), _positions(setup, states), strict=True):
        yield Variable(name, symbol, METRES, values, Phrase("axis.position-of", symbol=symbol))
    lost = states[4] if setup.has_friction else np.zeros_like(states[0])
    yield from energies(*_energies(setup, states), dissipated=lost)
