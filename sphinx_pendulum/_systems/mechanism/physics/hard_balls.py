"""A gas of hard balls, followed exactly from one collision to the next.

Soft contacts would need a hundred steps for each of thousands of collisions to keep the energy.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.loops import Steps
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.dynamics import ACCOUNTS, Dynamics
from sphinx_pendulum._systems.mechanism.physics.pairs import dot

_ROUNDING = 1e-15
_AT_ONCE = 0.1
"""As a share of the time that a soft collision would take."""


def are_hard(setup: Setup, dynamics: Dynamics) -> bool:
    """Under gravity, balls that lose energy come to lie in touch, and collide without end."""
    assembly, contacts = setup.assembly, dynamics.contacts
    has_gas = any(part.kind == "gas" for part in assembly.parts)
    rests = (contacts.barrier_overlaps(assembly.points["at"].T) > -1e-6 * assembly.size).any()
    is_free = not (len(assembly.links) or setup.drag or dynamics.shaken)
    return has_gas and is_free and not (setup.g and (rests or setup.bounce < 1))


def flights(setup: Setup, dynamics: Dynamics, times: Array, is_check: bool) -> Steps:
    """The state at each of ``times`` and after each collision.

    The only error is rounding, so the check is a run whose start differs by that much.
    """
    state, duration = dynamics.start(), float(times[-1])
    if is_check:
        state *= 1 + _ROUNDING * np.cos(np.arange(len(state)))
    balls = _Balls(dynamics, state, setup.bounce)
    allowed = int(budget.WORK / (200 + dynamics.count / 2))
    count = 0
    for time in times.tolist():
        while (ball := int(balls.due.argmin())) >= 0 and balls.due[ball] <= time:
            balls.fly_until(float(balls.due[ball]))
            balls.collide(ball)
            if not (count := count + 1) % 256:
                budget.check_pace(count, balls.time, duration, allowed)
                progress.report(balls.time, duration)
            if 0 < balls.time < time:
                yield balls.time, (state.copy(),)
        balls.fly_until(time)
        yield time, (state.copy(),)


class _Balls:
    """Each knows when it next collides, and with what: a ball, or −1 − the number of a barrier."""

    def __init__(self, dynamics: Dynamics, state: Array, bounce: float) -> None:
        self.bounce, self.last_hits = bounce, np.full(dynamics.count, -np.inf)
        self.lost = state[6 * dynamics.count + ACCOUNTS.index("lost_to_collisions") :][:1]
        self.contacts, self.time = dynamics.contacts, 0.0
        self.positions, self.velocities = dynamics.split(state)
        self.gravity = dynamics.weight * dynamics.inverse_mass
        self.due, self.partners = np.full(dynamics.count, np.inf), np.zeros(dynamics.count, int)
        for ball in dynamics.assembly.masses:
            self._foresee(ball)

    def fly_until(self, time: float) -> None:
        span, self.time = time - self.time, time
        self.positions += span * (self.velocities + span / 2 * self.gravity)
        self.velocities += span * self.gravity

    def collide(self, ball: int) -> None:
        other, mass = int(self.partners[ball]), self.contacts.mass
        both = [ball, ball if other < 0 else other]
        # Hits that follow at once are elastic, or a cluster would collide without end.
        is_at_once = self.time - self.last_hits[both].max() < _AT_ONCE * self.contacts.duration
        bounce, self.last_hits[both] = 1 if is_at_once else self.bounce, self.time
        if other < 0:
            axis, other = self.contacts.axes[-1 - other], ball
            self.lost += (1 - bounce**2) * mass[ball] * self.velocities[axis, ball] ** 2 / 2
            self.velocities[axis, ball] *= -bounce
        else:
            normal = self.positions[:, other] - self.positions[:, ball]
            closing = normal @ (self.velocities[:, ball] - self.velocities[:, other])
            share = closing / (normal @ normal) / (mass[ball] + mass[other])
            self.lost += (1 - bounce**2) * mass[ball] * mass[other] * share * closing / 2
            kick = normal * (1 + bounce) * share
            self.velocities[:, ball] -= mass[other] * kick
            self.velocities[:, other] += mass[ball] * kick
        expecting = np.flatnonzero(
            ((self.partners == ball) | (self.partners == other)) & (self.due < np.inf)
        )
        for one in sorted({ball, other, *expecting.tolist()}):
            self._foresee(one)

    def _foresee(self, ball: int) -> None:
        """Gravity acts on all alike, so two balls approach each other in a straight line."""
        radius = self.contacts.radius
        apart, moving = (rows - rows[:, ball, None] for rows in (self.positions, self.velocities))
        closing, gap = -dot(apart, moving), dot(apart, apart) - (radius + radius[ball]) ** 2
        square = closing * closing - dot(moving, moving) * gap
        waits = [(self._wait_for_barrier(ball, n), -1 - n) for n in range(len(self.contacts.axes))]
        if len(met := np.flatnonzero((closing > 0) & (square > 0) & (radius * radius[ball] > 0))):
            until = gap[met] / (closing[met] + np.sqrt(square[met]))
            waits.append((float(until.min()), int(met[until.argmin()])))
        wait, self.partners[ball] = min(waits, default=(math.inf, -1))
        self.due[ball] = self.time + max(wait, 0)

    def _wait_for_barrier(self, ball: int, barrier: int) -> float:
        axis, side = self.contacts.axes[barrier], self.contacts.sides[barrier, ball]
        gap = max(side * self.positions[axis, ball] - self.contacts.limits[barrier, ball], 0)
        speed, pull = -side * self.velocities[axis, ball], -side * self.gravity[axis, ball]
        if (square := speed * speed + 2 * pull * gap) < 0 or (speed <= 0 and pull <= 0):
            return math.inf
        # Two forms of one root, each of which avoids a difference of nearly equal numbers.
        root = math.sqrt(square)
        return float(2 * gap / (speed + root) if speed > 0 else (root - speed) / pull)
