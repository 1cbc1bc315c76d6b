"""One rigid body on a pivot, which may be shaken up and down.

::

    o  pivot, at the height y = s sin(Ωt + φ₀)
    |\\
    | \\ a        θ is measured from straight down, positive towards +x.
    |θ (m)

With I = J + m a²::

    I θ″ = −m (g + y″) a sin θ − c θ′ + A sin(Ωt + φ₀)

Energies are those that someone riding on the pivot sees, so the shaking counts as work.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.variables import (
    DEGREES,
    DEGREES_PER_SECOND,
    METRES,
    NEWTONS,
    Variable,
    energies,
)
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._systems.pendulum.options import Setup
from sphinx_pendulum._text.phrases import Phrase


def model(setup: Setup, duration: float) -> Model:
    inertia, frequency = setup.arm.joint_inertia, setup.drive_frequency * setup.is_driven
    pace = max(
        setup.natural, abs(setup.omega), frequency, math.sqrt(abs(setup.drive) / inertia), 1e-6
    )
    # A tiny swing must be as exact as a wide one.
    swing = 1 if setup.is_driven else min(math.hypot(setup.theta, setup.omega / pace), 1) or 1
    energy = inertia * (swing * pace) ** 2
    drive_period = math.tau / frequency if frequency else math.inf
    return Model(
        start=[setup.theta, setup.omega, 0.0, 0.0],
        rates=_equations(setup, np),
        float_rates=_equations(setup, math),
        coordinates=1,
        scales=[swing, swing * pace, energy, energy],
        longest_step=min(0.5 / pace, 3 * inertia / (setup.damping + 1e-300)),
        variables=partial(_variables, setup),
        angles=(0,),
        points=lambda states: np.array([np.sin(states[:1]), np.cos(states[:1])]),
        size=1,
        drive_period=drive_period if setup.is_driven else 0,
        rest=(0,),
        portrait=("theta", "omega"),
        free=() if setup.shake else None,
        pace=pace if setup.is_driven else 0,
    )


def _coefficients(setup: Setup) -> tuple[float, ...]:
    """Those of ``_acceleration``."""
    inertia, frequency = setup.arm.joint_inertia, setup.drive_frequency
    shaking = setup.m * setup.com * setup.shake * frequency**2
    torques = (setup.barrier / 2, setup.damping, setup.drive, shaking)
    return *(torque / inertia for torque in torques), frequency, setup.drive_phase


def _acceleration(coefficients: Sequence[Any], sin: Any, t: Any, theta: Any, omega: Any) -> State:
    """θ″, and the part of it that the drive and the shaking give."""
    gravity, friction, drive, shaking, frequency, phase = coefficients
    sine = sin(theta)
    driving = (drive + shaking * sine) * sin(frequency * t + phase)
    return driving - gravity * sine - friction * omega, driving


def _equations(setup: Setup, maths: ModuleType) -> Rates:
    coefficients, inertia, c = _coefficients(setup), setup.arm.joint_inertia, setup.damping

    def rates(t: Any, theta: Any, omega: Any, lost: Any, work: Any) -> State:
        alpha, driving = _acceleration(coefficients, maths.sin, t, theta, omega)
        return omega, alpha, c * omega * omega, inertia * driving * omega

    return rates


def batch(setups: Sequence[Setup]) -> Problem:
    columns = np.transpose([*map(_coefficients, setups)])
    shared = [column if np.ptp(column) else float(column[0]) for column in columns]
    return Problem(
        start=[*np.transpose([(setup.theta, setup.omega) for setup in setups])],
        rates=lambda t, theta, omega: (omega, _acceleration(shared, np.sin, t, theta, omega)[0]),
    )


def pivot_motion(setup: Setup, times: Array, order: int = 0) -> Array:
    """The pivot's height, or that derivative of it."""
    phase = setup.drive_frequency * times + setup.drive_phase + order * math.pi / 2
    return np.asarray(setup.shake * setup.drive_frequency**order * np.sin(phase))


def pivot_force(setup: Setup, times: Array, states: Array) -> tuple[Array, Array]:
    """What the pivot exerts on the body: towards the pivot, and across, towards growing θ."""
    theta, omega = states[:2]
    alpha = _acceleration(_coefficients(setup), np.sin, times, theta, omega)[0]
    gravity = setup.g + pivot_motion(setup, times, 2)
    along = setup.com * omega**2 + gravity * np.cos(theta)
    return setup.m * along, setup.m * (setup.com * alpha + gravity * np.sin(theta))


def potential(setup: Setup, theta: Any) -> Any:
    return setup.barrier * np.sin(theta / 2) ** 2


def kinetic(setup: Setup, omega: Any) -> Any:
    return setup.arm.joint_inertia * omega**2 / 2


def _variables(setup: Setup, times: Array, states: Array) -> Iterator[Variable]:
    theta, omega, lost, work = states
    yield Variable("theta", "θ", DEGREES, theta, Phrase("axis.theta", theta="θ"), wraps=True)
    yield Variable("omega", "ω", DEGREES_PER_SECOND, omega, Phrase("axis.omega", omega="ω"))
    end = setup.l * np.sin(theta), pivot_motion(setup, times) - setup.l * np.cos(theta)
    for name, values in zip("xy", end, strict=True):
        yield Variable(name, name, METRES, values, Phrase("axis.position-of", symbol=name))
    yield from energies(kinetic(setup, omega), potential(setup, theta), dissipated=lost, work=work)
    yield Variable(
        "tension",
        "T",
        NEWTONS,
        lambda: pivot_force(setup, times, states)[0],
        Phrase("simple.axis-tension"),
    )
