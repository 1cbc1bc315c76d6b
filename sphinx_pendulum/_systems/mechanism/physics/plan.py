"""Checks a mechanism and chooses how to integrate it, before any work is done."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._errors import SetupError, located
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.run import ROWS_PER_SECOND, Array
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.pairs import dot

WORK = 20e6
"""For the first run, in units of about a microsecond. The finer run takes twice that."""
MOST_POSITIONS = 4_100_000
_ADAPTIVE_UP_TO = 8
_FEWEST_SAMPLES = 400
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
    if problems := [*_overlaps(dynamics), *_rod_problems(dynamics)]:
        raise SetupError(*problems)
    contacts, rods, fastest = dynamics.contacts, dynamics.rods, dynamics.fastest_rate()
    rate = ROWS_PER_SECOND * math.ceil(_FEWEST_SAMPLES / ROWS_PER_SECOND / duration)
    times = np.append(np.arange(math.ceil(duration * rate - 1e-6)) / rate, duration)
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


def _overlaps(dynamics: Dynamics) -> list[str]:
    assembly, contacts = dynamics.assembly, dynamics.contacts
    positions, names, found = assembly.points["at"].T, assembly.names, []
    apart = contacts.pairs.across(positions)
    distance = np.sqrt(dot(apart, apart))
    for pair in np.flatnonzero(distance < contacts.reach * (1 - 1e-9))[:5]:
        a, b = sorted((contacts.pairs.a[pair], contacts.pairs.b[pair]))
        text = (
            f"the balls {names[a]} and {names[b]} overlap: they are {distance[pair]:.6g} m apart"
            f" and need {contacts.reach[pair]:.6g} m. Move one, or use a smaller radius."
        )
        found.append((b, text))
    if (lowest := contacts.resting_height) is not None:
        for point in np.flatnonzero(positions[1] < lowest - 1e-9 * contacts.smallest)[:5]:
            text = (
                f"{names[point]} starts in the floor. Raise it to y = {lowest[point]:.6g} m, or"
                " lower the floor."
            )
            found.append((point, text))
    return [
        located(assembly.parts[assembly.points["part"][point]].place, text) for point, text in found
    ]


def _rod_problems(dynamics: Dynamics) -> list[str]:
    assembly, rods = dynamics.assembly, dynamics.rods
    if not rods.count:
        return []
    links, given = assembly.links[rods.indices], assembly.points["v"].T
    along = rods.pairs.across(assembly.points["at"].T) / rods.length
    # Either reading will do: with the anchors at rest, or already shaking.
    readings = (given, given + dynamics.shake * dynamics.frequency)
    stretching = min(
        (dot(along, rods.pairs.across(v)) for v in readings), key=lambda s: np.abs(s).max()
    )
    positions, velocities = dynamics.split(dynamics.start())
    problems: list[str] = []
    for rod in np.flatnonzero(np.abs(stretching) > 1e-3 * np.abs(given).max())[:5]:
        a, b = links["a"][rod], links["b"][rod]
        mover = b if given[:, b].any() else a
        allowed = ", ".join(
            f"{component:.6g}" for component in np.round(velocities[:, mover], 9) + 0.0
        )
        text = (
            f"v of {assembly.names[mover]} would change the length of the rod {assembly.names[a]}"
            f" {assembly.names[b]} at {stretching[rod]:.3g} m/s. Make it act across the rod; the"
            f" nearest allowed is v=({allowed})."
        )
        problems.append(located(assembly.parts[assembly.points["part"][mover]].place, text))
    for motion in (velocities, dynamics.accelerate(0, positions, velocities)[0]):
        # Rods pulled straight can start to move sideways, but only with an infinite tension.
        swing = rods.pairs.across(motion)
        demand = np.abs(dot(swing, swing) @ rods.self_stresses)
        jammed = demand > 1e-6 * (dot(swing, swing) @ np.abs(rods.self_stresses)) + 1e-18
        if jammed.any() and not problems:
            rod = np.abs(rods.self_stresses[:, jammed.argmax()]).argmax()
            text = (
                "these rods are pulled straight, so their tension would be infinite. Let them sag"
                " (for a chain: harmonic=1 amplitude=-0.3), brace them, or use springs."
            )
            problems.append(located(assembly.parts[links["part"][rod]].place, text))
    return problems
