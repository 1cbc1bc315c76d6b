"""Steps a mechanism through time. Each method yields (time, state) at least at the given times."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.integrate import combined_error, next_step
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import vector_stepper
from sphinx_pendulum._numerics.tableaux import DOP853, Tableau
from sphinx_pendulum._systems.mechanism.physics.dynamics import ACCOUNTS, Dynamics

March = Iterator[tuple[float, Array]]
_ROD_ERROR = 1e-9


def adaptive(
    dynamics: Dynamics, times: Array, tolerance: float, speed: float, allowed: int
) -> March:
    """Order 8. It yields every step, so a collision is seen in detail."""
    size, state = dynamics.assembly.size, dynamics.start()
    scales = [size, speed, speed**2 * dynamics.mass.sum()]
    weights = 1 / (tolerance * np.repeat(scales, [3 * dynamics.count] * 2 + [len(ACCOUNTS)]))
    step, contacts = vector_stepper(DOP853), dynamics.contacts
    is_rough = contacts.exist or dynamics.has_strings
    t, h, attempts = 0.0, 1e-4, 0
    yield t, state
    for target in times[1:].tolist():
        while t < target:
            attempts += 1
            budget.check_pace(attempts, t, float(times[-1]), allowed)
            if contacts.exist:
                contacts.refresh(dynamics.split(state)[0])
                h = min(h, contacts.longest_step(*dynamics.split(state)))
            parts = math.ceil((target - t) / h) if h > 1e-14 else 1 << 40
            length = (target - t) / parts
            (following,), *estimates = step(dynamics.rates, t, length, (state,))
            high, low = (float(np.square(weights * estimate).sum()) for (estimate,) in estimates)
            # The combined estimate trusts the motion to be smooth, and overlooks a kink.
            error = length * (math.sqrt(high) / 30 if is_rough else combined_error(high, low))
            h = next_step(length, error if error < math.inf else math.inf)
            if error <= 1:
                taken, state = _until_snap(dynamics, DOP853, t, length, state, following)
                t = target if parts == 1 and taken == length else t + taken
                _hold_rods(dynamics, state, t)
                yield t, state


def fixed(dynamics: Dynamics, times: Array, tableau: Tableau, h: float) -> March:
    """The author's method and step. Samples between steps do not disturb it."""
    step, state, taken = vector_stepper(tableau), dynamics.start(), 0

    def advanced(state: Array, t: float, length: float) -> Array:
        dynamics.contacts.refresh(dynamics.split(state)[0])
        return np.asarray(step(dynamics.rates, t, length, (state,))[0][0])

    for time in times.tolist():
        while taken < math.floor(time / h + 1e-9):
            t, left = taken * h, h
            while left > 0:
                done, state = _until_snap(
                    dynamics, tableau, t, left, state, advanced(state, t, left)
                )
                t, left = t + done, left - done
            taken += 1
            _hold_rods(dynamics, state, t, h)
        sample = (
            advanced(state, taken * h, time - taken * h) if time - taken * h > 1e-9 * h else state
        )
        _hold_rods(dynamics, sample, time, h)
        yield time, sample


def verlet(dynamics: Dynamics, times: Array, longest: float) -> March:
    """Velocity Verlet: one evaluation a step, and no trouble with the kinks of many strings."""
    state = dynamics.start()
    positions, velocities = dynamics.split(state)
    anchors = np.flatnonzero(dynamics.frequency)
    rest = positions[:, anchors]
    shake = dynamics.shake[:, anchors]
    frequency = dynamics.frequency[anchors]
    feels_speed = dynamics.damped or dynamics.drag or dynamics.shaken or dynamics.contacts.loss
    accelerations, powers = dynamics.accelerate(0, positions, velocities)
    yield 0.0, state
    for begin, end in pairwise(times.tolist()):
        count = math.ceil((end - begin) / longest - 1e-9)
        h = (end - begin) / count
        for number in range(1, count + 1):
            t, kick = begin + number * h, accelerations * (h / 2)
            velocities += kick
            positions += h * velocities
            if dynamics.shaken:
                positions[:, anchors] = rest + shake * np.sin(frequency * t)
            if dynamics.can_snap:
                _snap_late(dynamics, t, h, positions, velocities)
            dynamics.contacts.refresh(positions)
            # The speed at the end of the step is foreseen, which keeps damping at order 2.
            before, foreseen = powers, velocities + kick if feels_speed else velocities
            accelerations, powers = dynamics.accelerate(t, positions, foreseen)
            velocities += accelerations * (h / 2)
            if feels_speed:
                state[-len(ACCOUNTS) :] += np.add(before, powers) * (h / 2)
        yield end, state


def _until_snap(
    dynamics: Dynamics, tableau: Tableau, t: float, h: float, state: Array, following: Array
) -> tuple[float, Array]:
    """Shortens a step to the instant at which a link snaps, if one does, and snaps it."""

    def excess(of: Array) -> Array:
        return dynamics.lengths(dynamics.split(of)[0]) / dynamics.table["snap"] - 1

    if not dynamics.can_snap or not excess(following).max() >= 0:
        return h, following
    early = 0.0
    for _ in range(36):
        middle = (early + h) / 2
        ((trial,), *_) = vector_stepper(tableau)(dynamics.rates, t, middle, (state,))
        if excess(trial).max() >= 0:
            h, following = middle, trial
        else:
            early = middle
    dynamics.snap(excess(following) > -1e-12, t + h, dynamics.split(following)[0])
    return h, following


def _snap_late(dynamics: Dynamics, t: float, h: float, positions: Array, velocities: Array) -> None:
    """Snaps at the end of a step, and dates it within the step."""
    now, limit = dynamics.lengths(positions), dynamics.table["snap"]
    if (over := now >= limit).any():
        growth = (now - dynamics.lengths(positions - h * velocities))[over]
        dynamics.snap(
            over, t - h * np.clip((now - limit)[over] / (growth + 1e-300), 0, 1), positions
        )


def _hold_rods(dynamics: Dynamics, state: Array, t: float, fixed_step: float = 0) -> None:
    if fixed_step and not np.abs(state).max() < 1e30:
        raise budget.blown_up(fixed_step, t)
    if dynamics.rods.count and not dynamics.rods.project(*dynamics.split(state)) < _ROD_ERROR:
        if fixed_step:
            raise budget.blown_up(fixed_step, t)
        raise SetupError(
            f"after {t:.3g} s the rods cannot keep their lengths: they jam or are pulled straight."
            " Change the geometry, or replace a rod by a stiff spring."
        )
