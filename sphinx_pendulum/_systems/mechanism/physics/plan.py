"""Chooses how to integrate a mechanism, and holds it to the budget, before any work is done."""

from __future__ import annotations

import math
from dataclasses import dataclass

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.run import FEWEST_SAMPLES, ROWS_PER_SECOND, Array, even_times
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.start import check_start

WORK = 20e6
"""For the first run, in units of about a microsecond. The finer run takes twice that."""
MOST_POSITIONS = 4_100_000
_ADAPTIVE_UP_TO = 8
_SMOOTH, _ROUGH = 1e-10, 1e-8


@dataclass(frozen=True, eq=False)
class Plan:
    method: str
    """``adaptive``, ``verlet``, or the author's integrator."""
    times: Array
    step: float
    tolerance: float
    allowed: int
    """Steps of the method."""
    check: Plan | None = None
    """How to make the finer run, if not by the same method."""


def make_plan(setup: Setup, timing: Timing) -> Plan:
    dynamics, duration = Dynamics(setup), timing.duration
    check_start(dynamics)
    contacts, rods, fastest = dynamics.contacts, dynamics.rods, dynamics.fastest_rate()
    rate = ROWS_PER_SECOND * math.ceil(FEWEST_SAMPLES / ROWS_PER_SECOND / duration)
    times = even_times(duration, rate)
    if len(times) * dynamics.count > MOST_POSITIONS:
        raise budget.too_much_work(
            duration, len(times) * dynamics.count, MOST_POSITIONS, "stored positions"
        )
    cost = 25 + 0.04 * (dynamics.count + len(dynamics.elastic)) + 0.15 * len(contacts.balls)
    cost += 0.02 * rods.count**2 * (8 if rods.self_stresses.size else 1)
    # Rare, brief collisions favour an adaptive step for longer.
    if rods.count or len(setup.assembly.masses) <= _ADAPTIVE_UP_TO * (2 if contacts.exist else 1):
        rough = contacts.exist or dynamics.has_strings
        step = 1 / max(rate, fastest if rough else 2 * fastest)
        plan = Plan("adaptive", times, step, _ROUGH if rough else _SMOOTH, int(WORK / (13 * cost)))
    else:
        step = min(0.3 / max(fastest, 120), contacts.duration / 12 if contacts.exist else 1)
        plan = Plan("verlet", times, 1 / (rate * math.ceil(1 / (rate * step))), 0, int(WORK / cost))
    if duration / plan.step > plan.allowed:
        raise budget.too_much_work(duration, duration / plan.step, plan.allowed, "steps")
    if timing.integrator == "auto":
        return plan
    budget.check_fixed_steps(duration, timing.step, int(WORK / (5 * cost)))
    if contacts.exist and timing.step > contacts.duration / 4:
        raise SetupError(
            f"step: {timing.step:g} s would jump over collisions. Allowed here: up to"
            f" {contacts.duration / 5:.1g} s, or the integrator auto."
        )
    return Plan(timing.integrator, times, timing.step, 0, 0, plan)
