"""The physics of the pendulum: one rigid body on a pivot, which may be shaken up and down.

::

    o  pivot, at the height y = s sin(Ωt + φ₀)
    |\\
    | \\ a        θ is measured from straight down, positive towards +x.
    |θ (m)

The centre of mass is at a from the pivot, and J is the inertia about that centre. With the friction
c, a driving torque of amplitude A, and I = J + m a², the equation of motion is::

    I θ″ = −m (g + y″) a sin θ − c θ′ + A sin(Ωt + φ₀)

Energies are those that someone riding on the pivot sees, so the shaking counts as work.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._model.model import Chaos, Equilibrium, ErrorScales, Model
from sphinx_pendulum._model.variables import (
    DEGREES,
    DEGREES_PER_SECOND,
    METRES,
    NEWTONS,
    Variable,
    energies,
)
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._systems.pendulum.options import Setup
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.time_scale import time_scale


class _Coefficients(NamedTuple):
    """The numbers in the equation for θ″. Each torque is divided by the inertia."""

    gravity: float
    """This is m g a / I."""
    friction: float
    """This is c / I."""
    drive: float
    """This is A / I."""
    shaking: float
    """This is m a s Ω² / I."""
    frequency: float
    """This is Ω."""
    phase: float
    """This is φ₀."""
    inertia: float
    """This is I."""
    damping: float
    """This is c."""


def model(setup: Setup, duration: float) -> Model:
    """Returns the model whose state is θ, ω, the energy lost to friction and the drive's work."""
    inertia = setup.arm.joint_inertia
    drive_frequency = setup.drive_frequency if setup.is_driven else 0.0
    frequency_from_torque = math.sqrt(abs(setup.drive) / inertia)
    least_frequency = 1e-6 / time_scale(duration)
    typical_frequency = max(
        setup.natural, abs(setup.omega), drive_frequency, frequency_from_torque, least_frequency
    )
    if setup.is_driven:
        typical_angle = 1.0
        drive_period = math.tau / drive_frequency if drive_frequency else math.inf
    else:
        # A tiny swing must be as exact as a wide one.
        amplitude = math.hypot(setup.theta, setup.omega / typical_frequency)
        typical_angle = min(amplitude, 1) or 1
        drive_period = None
    typical_omega = typical_angle * typical_frequency
    typical_energy = inertia * typical_omega**2
    longest_stable_step = 3 * inertia / (setup.damping + 1e-300)
    law = InitialValueProblem(
        start=[setup.theta, setup.omega, 0.0, 0.0],
        rates=_equations(_coefficients(setup), np),
        float_rates=_equations(_coefficients(setup), math),
        coordinates=1,
        scales=[typical_angle, typical_omega, typical_energy, typical_energy],
        control=StepControl(longest_step=min(0.5 / typical_frequency, longest_stable_step)),
    )
    return Model(
        law=law,
        variables=partial(_variables, setup),
        angles=(0,),
        drive_period=drive_period,
        portrait=("theta", "omega"),
        error_scales=ErrorScales(points=_on_unit_circle, size=1),
        equilibrium=Equilibrium(position=(0,), free=() if setup.shake else None),
        chaos=Chaos(typical_frequency=typical_frequency if setup.is_driven else None),
    )


def batch(setups: Sequence[Setup]) -> InitialValueProblem:
    """Returns one problem that runs all the setups at once. Its state is only θ and ω."""
    columns = np.transpose([_coefficients(setup) for setup in setups])
    # A number on which all setups agree stays a float, which saves work.
    coefficients = tuple(column if np.ptp(column) else float(column[0]) for column in columns)
    starts = np.transpose([(setup.theta, setup.omega) for setup in setups])
    return InitialValueProblem(start=[*starts], rates=_equations(coefficients, np))


def driving() -> Driving:
    """Returns how the system is driven, for the plot ``response``."""
    return Driving(batch=batch, wave=_wave, frequency_option="drive-frequency")


def _wave(setup: Setup) -> Wave:
    """Returns the driving torque or, if there is none, the height of the pivot."""
    symbol = "A" if setup.drive or not setup.shake else "s"
    return Wave.sine(symbol, setup.drive or setup.shake, setup.drive_frequency, setup.drive_phase)


def pivot_motion(setup: Setup, times: Array, order: int = 0) -> Array:
    """Returns the pivot's height, or its derivative of that order by time."""
    phase = setup.drive_frequency * times + setup.drive_phase + order * math.pi / 2
    return np.asarray(setup.shake * setup.drive_frequency**order * np.sin(phase))


def pivot_force(setup: Setup, times: Array, states: Array) -> tuple[Array, Array]:
    """Returns the pivot's force on the body: its parts towards the pivot and towards growing θ."""
    theta, omega = states[:2]
    alpha = _alpha(setup, times, states)
    apparent_gravity = setup.g + pivot_motion(setup, times, 2)
    along = setup.m * (setup.com * omega**2 + apparent_gravity * np.cos(theta))
    across = setup.m * (setup.com * alpha + apparent_gravity * np.sin(theta))
    return along, across


def potential(setup: Setup, theta: Any) -> Any:
    """Returns the potential energy at one or many angles. It is zero straight down."""
    return setup.barrier * np.sin(theta / 2) ** 2


def _coefficients(setup: Setup) -> _Coefficients:
    """Returns the numbers in the equation for θ″ of one setup."""
    inertia = setup.arm.joint_inertia
    return _Coefficients(
        gravity=setup.barrier / 2 / inertia,
        friction=setup.damping / inertia,
        drive=setup.drive / inertia,
        shaking=setup.m * setup.com * setup.shake * setup.drive_frequency**2 / inertia,
        frequency=setup.drive_frequency,
        phase=setup.drive_phase,
        inertia=inertia,
        damping=setup.damping,
    )


def _equations(coefficients: Sequence[Any], maths: ModuleType) -> Rates:
    """Returns the rates of the state, for floats if ``maths`` is math, or for arrays if numpy.

    The coefficients are in the order of ``_Coefficients``. The state may end after θ and ω.
    """
    sin = maths.sin
    gravity, friction, drive, shaking, frequency, phase, inertia, damping = coefficients

    def rates(t: Any, theta: Any, omega: Any, lost: Any = None, work: Any = None) -> State:
        sine = sin(theta)
        forcing = (drive + shaking * sine) * sin(frequency * t + phase)
        alpha = forcing - gravity * sine - friction * omega
        if lost is None:
            return omega, alpha
        return omega, alpha, damping * omega * omega, inertia * forcing * omega

    return rates


def _alpha(setup: Setup, times: Array, states: Array) -> Array:
    """Returns θ″ at each sample."""
    _, alpha = _equations(_coefficients(setup), np)(times, *states[:2])
    return np.asarray(alpha)


def _on_unit_circle(states: Array) -> Array:
    """Returns the angle as a point, so that a full turn between two runs is no error."""
    return np.array([np.sin(states[:1]), np.cos(states[:1])])


def _variables(setup: Setup, times: Array, states: Array) -> Iterator[Variable]:
    """Yields the angle and its rate, the place of the arm's end, the energies and the tension."""
    theta, omega, lost, work = states
    alpha = partial(_alpha, setup, times, states)
    title = Phrase("axis.theta", theta="$θ$")
    yield Variable("theta", "$θ$", DEGREES, theta, title, wraps=True, rates=(omega, alpha))
    title = Phrase("axis.omega", omega="$ω$")
    yield Variable("omega", "$ω$", DEGREES_PER_SECOND, omega, title, rates=(alpha,))

    x = setup.l * np.sin(theta)
    y = pivot_motion(setup, times) - setup.l * np.cos(theta)
    yield Variable("x", "$x$", METRES, x, Phrase("axis.position-of", symbol="$x$"))
    yield Variable("y", "$y$", METRES, y, Phrase("axis.position-of", symbol="$y$"))

    kinetic = setup.arm.joint_inertia * omega**2 / 2
    yield from energies(kinetic, potential(setup, theta), dissipated=lost, work=work)

    def tension() -> Array:
        return pivot_force(setup, times, states)[0]

    yield Variable("tension", "$T$", NEWTONS, tension, Phrase("simple.axis-tension"))
