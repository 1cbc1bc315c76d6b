"""The physics of masses on springs, which move along one line.

::

    |--k--[m]          |--k--[m]--κ--[m]--κ--[m]--k--|

Each displacement x is measured from equilibrium, positive to the right. With the stiffness matrix K
and the friction c, the equation of motion is::

    m ẍ = −K x − c ẋ + A sin φ(t)

The drive acts on the first mass. Its frequency is dφ/dt, so a sweep from Ω₀ to Ω₁ over a time T
has φ = φ₀ + Ω₀ t + (Ω₁ − Ω₀) t² / 2T.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._model.model import Chaos, Equilibrium, Model
from sphinx_pendulum._model.variables import (
    METRES,
    METRES_PER_SECOND,
    NEWTONS,
    Variable,
    energies,
)
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.numbers import subscript
from sphinx_pendulum._text.phrases import Phrase


def model(setup: Setup, duration: float) -> Model:
    """Returns the model whose state is each x, each v, the energy lost and the drive's work."""
    x0 = np.atleast_1d(setup.x0)
    v0 = np.atleast_1d(setup.v0)
    natural_frequencies, _ = setup.modes()
    typical_frequency = max(float(natural_frequencies[-1]), 1 / duration)
    highest_frequency = max(typical_frequency, *setup.sweep) if setup.drive else typical_frequency

    # A resonance grows until it is steady or the run ends.
    swept = np.linspace(*setup.sweep, 200, dtype=np.float64)
    steady_response = np.abs(response(setup, swept)).max()
    response_at_end = duration / (2 * setup.m * typical_frequency)
    driven_amplitude = abs(setup.drive) * min(steady_response, response_at_end)
    free_amplitude = max(np.abs(x0).max(), np.abs(v0).max() / typical_frequency)
    amplitude = float(max(free_amplitude, driven_amplitude)) or 1.0
    speed = amplitude * highest_frequency
    energy = setup.m * speed**2

    is_row = setup.count > 1
    law = InitialValueProblem(
        start=[*x0.tolist(), *v0.tolist(), 0.0, 0.0],
        rates=_rates_of_row(setup, duration) if is_row else _rates_of_one_mass(setup, duration, np),
        float_rates=None if is_row else _rates_of_one_mass(setup, duration, math),
        is_vector=is_row,
        coordinates=setup.count,
        scales=[amplitude] * setup.count + [speed] * setup.count + [energy, energy],
        control=StepControl(longest_step=0.5 / highest_frequency),
    )
    return Model(
        law=law,
        variables=partial(_variables, setup, duration),
        drive_period=_drive_period(setup),
        portrait=[column(setup, "x"), column(setup, "v")],
        equilibrium=Equilibrium(position=[0] * setup.count),
        chaos=Chaos(nudge=[amplitude]),
    )


def batch(setups: Sequence[Setup]) -> InitialValueProblem:
    """Returns one problem that runs all the setups at once. Its state is each x and each v."""
    count = setups[0].count
    stiffness = np.stack([setup.stiffness() for setup in setups], axis=-1)
    mass = np.array([setup.m for setup in setups])
    damping = np.array([setup.damping for setup in setups])
    drive = np.array([setup.drive for setup in setups])
    frequency = np.array([setup.sweep[0] for setup in setups])
    phase = np.array([setup.drive_phase for setup in setups])

    def rates(t: Any, state: Array) -> State:
        x = state[:count]
        v = state[count:]
        force = -np.einsum("ijs,j...s->i...s", stiffness, x) - damping * v
        force[0] += drive * np.sin(frequency * t + phase)
        return (np.concatenate([v, force / mass]),)

    starts = np.transpose([np.append(setup.x0, setup.v0) for setup in setups])
    return InitialValueProblem(start=[*starts], rates=rates, is_vector=True)


def driving() -> Driving:
    """Returns how the system is driven, for the plot ``response``."""
    return Driving(batch=batch, wave=_wave, frequency_option="drive-frequency")


def _wave(setup: Setup) -> Wave:
    """Returns the driving force."""
    return Wave.sine("A", setup.drive, setup.sweep[0], setup.drive_phase)


def response(setup: Setup, frequencies: Array) -> NDArray[np.complex128]:
    """Returns the first mass's steady complex amplitude per newton, at each angular frequency.

    It is the sum over the normal modes, and infinite at a resonance without damping.
    """
    natural, shapes = setup.modes()
    participation = shapes[0] ** 2
    omega = frequencies[:, None]
    dynamic_stiffness = setup.m * (natural - omega) * (natural + omega) + 1j * setup.damping * omega
    is_resonant = np.abs(dynamic_stiffness) <= 1e-12 * setup.m * natural**2
    amplitude = (participation / np.where(is_resonant, 1, dynamic_stiffness)).sum(axis=1)
    is_unbounded = (is_resonant & (participation > 1e-20)).any(axis=1)
    return np.where(is_unbounded, complex(0, -np.inf), amplitude)


def envelope(setup: Setup) -> tuple[float, float] | None:
    """Returns the first amplitude and the decay rate of one free, underdamped mass, or None."""
    if setup.drive or setup.zeta >= 1 - 1e-9:
        return None
    if isinstance(setup.x0, tuple) or isinstance(setup.v0, tuple):
        return None
    decay_rate = setup.damping / (2 * setup.m)
    frequency = math.sqrt(setup.k / setup.m - decay_rate**2)
    amplitude = math.hypot(setup.x0, (setup.v0 + decay_rate * setup.x0) / frequency)
    return amplitude, decay_rate


def column(setup: Setup, name: str, mass: int = 0) -> str:
    """Returns the name of one mass's variable: ``x`` for a single mass, and ``x1`` in a row."""
    return f"{name}{mass + 1}" if setup.count > 1 else name


def plotted_masses(count: int) -> list[int]:
    """Returns the indices of the masses that plots show: the first, a middle one and the last."""
    return sorted({0, count // 2, count - 1})


def _drive_period(setup: Setup) -> float | None:
    """Returns the drive's period, which is infinite if it does not repeat, or None for no drive."""
    if not setup.drive:
        return None
    frequency = setup.sweep[0]
    if setup.is_sweep or not frequency:
        return math.inf
    return math.tau / frequency


def _driving_force(setup: Setup, duration: float, maths: ModuleType = np) -> Callable[[Any], Any]:
    """Returns the force A sin φ(t) on the first mass, as a function of the time."""
    first_frequency, last_frequency = setup.sweep
    change = last_frequency - first_frequency

    def force_at(t: Any) -> Any:
        mean_frequency = first_frequency + change * t / (2 * duration)
        return setup.drive * maths.sin(mean_frequency * t + setup.drive_phase)

    return force_at


def _rates_of_one_mass(setup: Setup, duration: float, maths: ModuleType) -> Rates:
    """Returns the rates of the state, for floats if ``maths`` is math, or for arrays if numpy."""
    m = setup.m
    k = setup.k
    c = setup.damping
    drive_at = _driving_force(setup, duration, maths)

    def rates(t: Any, x: Any, v: Any, lost: Any, work: Any) -> State:
        drive = drive_at(t) if setup.drive else 0.0
        return v, (drive - k * x - c * v) / m, c * v * v, drive * v

    return rates


def _rates_of_row(setup: Setup, duration: float) -> Rates:
    """Returns the rates for any number of masses, whose state is one array."""
    count = setup.count
    stiffness = setup.stiffness()
    drive_at = _driving_force(setup, duration)

    def rates(t: Any, state: Array) -> State:
        x = state[:count]
        v = state[count:-2]
        drive = drive_at(t) if setup.drive else 0.0
        force = -(stiffness @ x) - setup.damping * v
        force[0] += drive
        powers = [setup.damping * (v * v).sum(axis=0), drive * v[0]]
        return (np.concatenate([v, force / setup.m, powers]),)

    return rates


def _variables(setup: Setup, duration: float, times: Array, states: Array) -> Iterator[Variable]:
    """Yields each mass's position and velocity, the energies, and the forces on the first mass."""
    x = states[: setup.count]
    v = states[setup.count : -2]
    lost, work = states[-2:]
    stiffness = setup.stiffness()

    def acceleration_of(mass: int) -> Array:
        (rates,) = _rates_of_row(setup, duration)(times, states)
        return np.asarray(rates[setup.count + mass])

    for mass in range(setup.count):
        acceleration = partial(acceleration_of, mass)
        name, symbol, title = _names(setup, mass, "x", "position")
        yield Variable(name, symbol, METRES, x[mass], title, rates=[v[mass], acceleration])
        name, symbol, title = _names(setup, mass, "v", "velocity")
        yield Variable(name, symbol, METRES_PER_SECOND, v[mass], title, rates=[acceleration])

    kinetic = setup.m * (v * v).sum(axis=0) / 2
    potential = (x * (stiffness @ x)).sum(axis=0) / 2
    yield from energies(kinetic, potential, dissipated=lost, work=work)

    forces = {
        "spring": -stiffness[0] @ x,
        "damping": -setup.damping * v[0],
        "driving": _driving_force(setup, duration)(times),
    }
    for kind, force in forces.items():
        yield Variable(f"{kind}_force", Phrase(f"spring.arrow-{kind}"), NEWTONS, force)


def _names(setup: Setup, mass: int, letter: str, kind: str) -> tuple[str, str, Phrase]:
    """Returns the name, the symbol and the axis title of one mass's position or velocity."""
    name = column(setup, letter, mass)
    if setup.count == 1:
        return name, f"${letter}$", Phrase(f"axis.{kind}")
    symbol = f"${letter}{subscript(mass + 1)}$"
    return name, symbol, Phrase(f"axis.{kind}-of", symbol=symbol)
