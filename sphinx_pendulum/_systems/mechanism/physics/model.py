"""A mechanism as a model for the core."""

from __future__ import annotations

import math
from functools import cache, partial

import numpy as np

from sphinx_pendulum._model.model import LargeModel
from sphinx_pendulum._numerics.problem import Event
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import top_speed
from sphinx_pendulum._systems.mechanism.physics.dynamics import ACCOUNTS, Dynamics
from sphinx_pendulum._systems.mechanism.physics.hard_balls import are_hard, flights
from sphinx_pendulum._systems.mechanism.physics.quick import quick
from sphinx_pendulum._systems.mechanism.physics.reduced import drive_period, obstacle, reduced
from sphinx_pendulum._systems.mechanism.physics.resting import preload
from sphinx_pendulum._systems.mechanism.physics.start import check_start
from sphinx_pendulum._systems.mechanism.physics.variables import variables

_ADAPTIVE_UP_TO = 8
"""Masses. Up to that many also get their normal modes."""


def model(setup: Setup, duration: float) -> LargeModel:
    dynamics, assembly = Dynamics(setup), setup.assembly
    check_start(dynamics)
    is_hard = are_hard(setup, dynamics)
    if dynamics.contacts.exist and not is_hard:
        preload(dynamics)
    contacts, rods, count = dynamics.contacts, dynamics.rods, dynamics.count
    start, speed, fastest = dynamics.start(), top_speed(setup), dynamics.fastest_rate()
    scales = np.ones(len(start))
    scales[: 6 * count] = np.repeat([assembly.size, speed], 3 * count)
    scales[6 * count :][: len(ACCOUNTS)] = speed**2 * dynamics.mass.sum()
    cost = 25 + 0.04 * (count + len(dynamics.elastic)) + 0.15 * len(contacts.balls)
    cost += rods.cost
    collision_time = contacts.duration if contacts.exist else math.inf
    # Rare, brief collisions favour an adaptive step for longer.
    is_adaptive = rods.count or len(assembly.masses) <= _ADAPTIVE_UP_TO * (1 + contacts.exist)
    correct = dynamics.place_anchors if dynamics.shaken and not is_adaptive else None
    is_rough = contacts.exist or dynamics.has_strings
    is_small = len(assembly.masses) <= _ADAPTIVE_UP_TO and not (rods.closing or is_hard)
    stored = dynamics.potential(start[:, None])[0]
    return LargeModel(
        start=start.tolist(),
        rates=dynamics.rates,
        coordinates=3 * count,
        scales=scales.tolist(),
        variables=partial(variables, dynamics),
        points=lambda states: states[: 3 * count].reshape(3, count, -1),
        size=assembly.size if count > 1 else 0,
        drive_period=drive_period(dynamics),
        settles=bool(setup.drag or dynamics.damped) and not obstacle(dynamics),
        reduced=cache(partial(reduced, setup, dynamics)),
        free=_free_coordinates(dynamics),
        is_rough=is_rough,
        quick=cache(partial(quick, setup, dynamics, scales, is_rough)) if is_small else None,
        diagnose=dynamics.diagnose,
        exact=partial(flights, setup, dynamics) if is_hard else None,
        event=Event(dynamics.overstretch, dynamics.snap) if dynamics.can_snap else None,
        correct=dynamics.hold_rods if rods.count else correct,
        safe_step=dynamics.safe_step if contacts.exist else None,
        observe=dynamics.observe if rods.count or contacts.exist else None,
        cost=cost,
        fastest=fastest,
        verlet_step=0 if is_adaptive else min(0.3 / max(fastest, 120), collision_time / 12),
        collision_time=collision_time,
        least_energy=(1e-6 if contacts.exist else 1e-9)
        * (abs(stored) - dynamics.weight.sum() * assembly.size),
    )


def _free_coordinates(dynamics: Dynamics) -> list[int]:
    """Those of the masses along each axis on which anything happens. A contact has no modes."""
    masses = dynamics.assembly.masses
    if len(masses) > _ADAPTIVE_UP_TO or dynamics.contacts.exist or dynamics.can_snap:
        return []
    return [axis * dynamics.count + mass for axis in dynamics.active_axes() for mass in masses]
