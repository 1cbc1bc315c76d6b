"""Follows a gas of hard balls exactly, from one collision to the next.

Soft contacts would need a hundred steps for each of thousands of collisions to keep the energy.
"""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.loops import Steps
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.pairs import dot

_ROUNDING = 1e-15
"""The start of the run that checks the first differs from it by this share."""
_IMMEDIATE = 0.1
"""A hit follows another immediately if it comes within this share of a soft collision's time."""
_COLLISIONS_PER_REPORT = 256


def is_hard_gas(setup: Setup, law: ArrayLaw) -> bool:
    """Returns whether the mechanism is a gas whose balls fly freely between collisions."""
    assembly = setup.assembly
    has_gas = any(part.kind == "gas" for part in assembly.parts)
    flies_freely = not (len(assembly.links) or setup.drag or law.is_shaken)
    overlaps = law.contacts.barrier_overlaps(assembly.points["at"].T)
    starts_in_touch = (overlaps > -1e-6 * assembly.size).any()
    # Under gravity, balls that lose energy come to lie in touch, and collide without end.
    comes_to_rest = setup.g and (starts_in_touch or setup.bounce < 1)
    return has_gas and flies_freely and not comes_to_rest


def exact_motion(setup: Setup, law: ArrayLaw, times: Array, is_check: bool) -> Steps:
    """Yields the time and the state at each of ``times``, and after each collision.

    The only error is rounding, so the run that checks another starts off by that much.
    """
    state = law.start()
    if is_check:
        state *= 1 + _ROUNDING * np.cos(np.arange(len(state)))
    gas = _Gas(law, state, setup.bounce)
    duration = float(times[-1])
    most_collisions = int(budget.WORK / (200 + law.point_count / 2))
    collisions = 0
    for time in times.tolist():
        ball = int(gas.next_hit_times.argmin())
        while gas.next_hit_times[ball] <= time:
            gas.fly_until(float(gas.next_hit_times[ball]))
            gas.collide(ball)
            collisions += 1
            if collisions % _COLLISIONS_PER_REPORT == 0:
                budget.check_projected_steps(collisions, gas.time, duration, most_collisions)
                progress.report(gas.time, duration)
            if 0 < gas.time < time:
                yield gas.time, (state.copy(),)
            ball = int(gas.next_hit_times.argmin())
        gas.fly_until(time)
        yield time, (state.copy(),)


class _Gas:
    """The balls in flight, each with its next collision. They change the given state in place."""

    def __init__(self, law: ArrayLaw, state: Array, bounce: float) -> None:
        self.time = 0.0
        self.next_hit_times = np.full(law.point_count, np.inf)
        self._partners = np.zeros(law.point_count, int)
        """What each ball hits next: the index of a ball, or −1 minus the index of a barrier."""
        self._last_hit_times = np.full(law.point_count, -np.inf)
        self._bounce = bounce
        self._contacts = law.contacts
        self._gravity = law.weight * law.inverse_mass
        self._state = state
        self._positions, self._velocities = law.split(state)
        self._loss_index = law.account_index("lost_to_collisions")
        for ball in law.assembly.masses:
            self._predict(ball)

    def fly_until(self, time: float) -> None:
        """Moves all balls on to that time, before which none may collide."""
        span = time - self.time
        self.time = time
        self._positions += span * (self._velocities + span / 2 * self._gravity)
        self._velocities += span * self._gravity

    def collide(self, ball: int) -> None:
        """Carries out the ball's next collision, which is due now, and predicts those after it."""
        partner = int(self._partners[ball])
        other = ball if partner < 0 else partner
        colliding = [ball, other]
        since_last_hit = self.time - self._last_hit_times[colliding].max()
        self._last_hit_times[colliding] = self.time
        # Hits that follow immediately are elastic, or a cluster would collide without end.
        is_immediate = since_last_hit < _IMMEDIATE * self._contacts.collision_time
        bounce = 1 if is_immediate else self._bounce
        if partner < 0:
            self._hit_barrier(ball, -1 - partner, bounce)
        else:
            self._hit_ball(ball, other, bounce)

        was_heading_for_them = (self._partners == ball) | (self._partners == other)
        outdated = np.flatnonzero(was_heading_for_them & (self.next_hit_times < np.inf))
        for affected in sorted({ball, other, *outdated.tolist()}):
            self._predict(affected)

    def _hit_barrier(self, ball: int, barrier: int, bounce: float) -> None:
        """Reflects a ball off the floor or a wall, and books the energy that is lost."""
        axis = self._contacts.barrier_axes[barrier]
        speed = self._velocities[axis, ball]
        self._state[self._loss_index] += (1 - bounce**2) * self._contacts.mass[ball] * speed**2 / 2
        self._velocities[axis, ball] *= -bounce

    def _hit_ball(self, a: int, b: int, bounce: float) -> None:
        """Exchanges momentum between two balls, and books the energy that is lost."""
        mass = self._contacts.mass
        # The normal is not of unit length, which the division by its square makes up for.
        normal = self._positions[:, b] - self._positions[:, a]
        closing = normal @ (self._velocities[:, a] - self._velocities[:, b])
        share = closing / (normal @ normal) / (mass[a] + mass[b])
        self._state[self._loss_index] += (1 - bounce**2) * mass[a] * mass[b] * share * closing / 2
        kick_per_mass = normal * (1 + bounce) * share
        self._velocities[:, a] -= mass[b] * kick_per_mass
        self._velocities[:, b] += mass[a] * kick_per_mass

    def _predict(self, ball: int) -> None:
        """Notes when the ball next collides, and with what, if nothing else changes."""
        candidates = [
            (self._time_to_barrier(ball, barrier), -1 - barrier)
            for barrier in range(len(self._contacts.barrier_axes))
        ]
        # Gravity acts on all alike, so two balls approach each other in a straight line. They
        # touch at the first root t of |v|² t² − 2 closing t + gap = 0.
        radius = self._contacts.radius
        separations = self._positions - self._positions[:, ball, None]
        velocities = self._velocities - self._velocities[:, ball, None]
        closing = -dot(separations, velocities)
        gap = dot(separations, separations) - (radius + radius[ball]) ** 2
        discriminant = closing * closing - dot(velocities, velocities) * gap
        in_path = np.flatnonzero((closing > 0) & (discriminant > 0) & (radius * radius[ball] > 0))
        if len(in_path):
            waits = gap[in_path] / (closing[in_path] + np.sqrt(discriminant[in_path]))
            candidates.append((float(waits.min()), int(in_path[waits.argmin()])))
        wait, partner = min(candidates, default=(math.inf, -1))
        self._partners[ball] = partner
        self.next_hit_times[ball] = self.time + max(wait, 0)

    def _time_to_barrier(self, ball: int, barrier: int) -> float:
        """Returns how long the ball takes to reach the barrier, or infinity if it never does."""
        axis = self._contacts.barrier_axes[barrier]
        side = self._contacts.sides[barrier, ball]
        gap = max(side * self._positions[axis, ball] - self._contacts.limits[barrier, ball], 0)
        # Both of these count towards the barrier.
        speed = -side * self._velocities[axis, ball]
        acceleration = -side * self._gravity[axis, ball]
        discriminant = speed * speed + 2 * acceleration * gap
        if discriminant < 0 or (speed <= 0 and acceleration <= 0):
            return math.inf
        # These are two forms of one root. Each avoids a difference of nearly equal numbers.
        root = math.sqrt(discriminant)
        if speed > 0:
            return float(2 * gap / (speed + root))
        return float((root - speed) / acceleration)
