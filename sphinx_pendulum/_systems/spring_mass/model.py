"""Masses on springs, along one line.

::

    |--k--[m]          |--k--[m]--κ--[m]--κ--[m]--k--|

Each displacement x is measured from equilibrium, positive to the right::

    m ẍ = −K x − c ẋ + A sin φ(t)

The drive acts on the first mass. Its frequency is dφ/dt, so a sweep from Ω₀ to Ω₁ over a time T
has φ = φ₀ + Ω₀ t + (Ω₁ − Ω₀) t² / 2T.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.variables import METRES, METRES_PER_SECOND, NEWTONS, Variable, energies
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.numbers import subscript
from sphinx_pendulum._text.phrases import Phrase


def driving_force(setup: Setup, duration: float, t: Any, maths: ModuleType = np) -> Any:
    start, end = setup.sweep
    return setup.drive * maths.sin(
        (start + (end - start) * t / (2 * duration)) * t + setup.drive_phase
    )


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


def model(setup: Setup, duration: float) -> Model:
    """The state is each x, each v, the energy lost and the drive's work."""
    x0, v0 = np.atleast_1d(setup.x0), np.atleast_1d(setup.v0)
    pace = max(float(setup.modes()[0][-1]), 1 / duration)
    steady = np.abs(response(setup, np.linspace(*setup.sweep, 200, dtype=np.float64))).max()
    driven = abs(setup.drive) * min(steady, duration / (2 * setup.m * pace))
    size = float(max(np.abs(x0).max(), np.abs(v0).max() / pace, driven)) or 1.0
    fastest = max(pace, *setup.sweep) if setup.drive else pace
    speed, is_row = size * fastest, setup.count > 1
    period = math.tau / setup.sweep[0] if setup.sweep[0] and not setup.is_sweep else math.inf
    return Model(
        start=[*x0.tolist(), *v0.tolist(), 0.0, 0.0],
        rates=_row_of_masses(setup, duration) if is_row else _one_mass(setup, duration, np),
        float_rates=None if is_row else _one_mass(setup, duration, math),
        is_vector=is_row,
        coordinates=setup.count,
        scales=[size] * setup.count + [speed] * setup.count + [setup.m * speed**2] * 2,
        longest_step=0.5 / fastest,
        variables=partial(_variables, setup, duration),
        drive_period=period if setup.drive else 0,
        rest=[0] * setup.count,
        nudge=[size],
        portrait=[column(setup, name) for name in "xv"],
    )


def batch(setups: Sequence[Setup]) -> Problem:
    count, stiffness = setups[0].count, np.stack([one.stiffness() for one in setups], axis=-1)
    m, c, drive, frequency, phase = np.transpose(
        [(one.m, one.damping, one.drive, one.sweep[0], one.drive_phase) for one in setups]
    )

    def rates(t: Any, state: Array) -> State:
        force = -(stiffness * state[:count]).sum(axis=1) - c * state[count:]
        force[0] += drive * np.sin(frequency * t + phase)
        return (np.concatenate([state[count:], force / m]),)

    starts = np.transpose([np.append(one.x0, one.v0) for one in setups])
    return Problem(start=[*starts], rates=rates, is_vector=True)


def column(setup: Setup, name: str, mass: int = 0) -> str:
    return f"{name}{mass + 1}" if setup.count > 1 else name


def plotted_masses(count: int) -> list[int]:
    """The first, a middle and the last."""
    return sorted({0, count // 2, count - 1})


def _variables(setup: Setup, duration: float, times: Array, states: Array) -> Iterator[Variable]:
    """The forces are those on the first mass."""
    x, v, stiffness = states[: setup.count], states[setup.count : -2], setup.stiffness()
    kinds = ("x", "position", METRES, x), ("v", "velocity", METRES_PER_SECOND, v)
    for mass in range(setup.count):
        for letter, kind, unit, values in kinds:
            symbol, title = letter, Phrase(f"axis.{kind}")
            if setup.count > 1:
                symbol += subscript(mass + 1)
                title = Phrase(f"axis.{kind}-of", symbol=symbol)
            yield Variable(column(setup, letter, mass), symbol, unit, values[mass], title)
    kinetic, potential = setup.m * (v * v).sum(axis=0) / 2, (x * (stiffness @ x)).sum(axis=0) / 2
    yield from energies(kinetic, potential, dissipated=states[-2], work=states[-1])
    forces = {
        "spring": -stiffness[0] @ x,
        "damping": -setup.damping * v[0],
        "driving": driving_force(setup, duration, times),
    }
    for kind, force in forces.items():
        yield Variable(f"{kind}_force", Phrase(f"spring.arrow-{kind}"), NEWTONS, force)
