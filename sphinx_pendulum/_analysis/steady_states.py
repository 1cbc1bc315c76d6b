"""Finds the motions that repeat with each period of a drive, for many setups in one batch.

A setup is a *column* of the batch. The *map* takes a state to the state one period later, and a
steady state is a fixed point of it that attracts. Each motion is integrated until it has come close
to one, and Newton's method then removes what is left of the transient. The map's eigenvalues, the
Floquet multipliers, tell whether it attracts. States are indexed by component and column, and are
NaN where there is no steady one.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.variables import shorter_way
from sphinx_pendulum._numerics import progress
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.loops import rk4_steps

FEWEST_STEPS = 40
"""RK4 takes at least this many steps in a period."""
MOST_STEPS = 640
"""A drive so slow that a period needs more steps than this is not followed."""
_LONGEST_PHASE = 0.45
"""The fastest free motion advances by at most this many radians in a step."""
_NUDGE = 1e-6
"""Derivatives are differences over this share of each component's size."""
_CONVERGED = 1e-5
"""Newton's method ends with a correction below this share of each component's size."""
_MOST_CORRECTIONS = 6
_LEAST_DECAY = 2e-5
"""A transient that shrinks by less than this share in a period is taken to last for ever."""
_CLEAR_GROWTH = 1.0
"""A sweep gives up on a fixed point near which a transient grows by this share in a period."""
_CAPTURED = 0.1
"""A motion within this share of its size from a steady state is taken to end in it."""
_SAME_BRANCH = 0.3
"""The steady states of neighbouring columns are on one branch if they are as close as this."""
_LOOK_AHEAD = 40
"""A sweep tries to carry a branch on by this many columns at once."""
_MOST_ROUNDS = 40
"""A sweep tries to carry a branch on at most this many times."""
_HALVINGS = 16
_LEAST_JUMP = 0.05
"""The rates jump if this share of their largest change in a step is left after the halvings."""
_SOME_PHASE = 0.1
"""Jumps are sought at this share of the period, where a drive is unlikely to be 0."""


@dataclass(frozen=True, eq=False)
class _FixedPoints:
    """What Newton's method has found for each column."""

    states: Array
    decay: Array
    """The share by which the slowest transient shrinks in a period. It is negative if one grows."""
    first_correction: Array
    """The size of the first correction, which is about the distance from the guess."""
    is_linear: Flags
    """Whether the first correction was all that was needed."""

    @property
    def attract(self) -> Flags:
        """Whether each column has a fixed point that attracts."""
        return np.asarray(np.isfinite(self.states).all(axis=0) & (self.decay > _LEAST_DECAY))


def free_rates(batch: InitialValueProblem, states: Array, sizes: Array) -> NDArray[np.complex128]:
    """Returns the eigenvalues of the law at t = 0 and those states, with a row for each column."""
    rates = batch.rates_at(0.0, _with_nudges(states, sizes))
    return np.asarray(np.linalg.eigvals(_jacobians(rates, sizes)), dtype=complex)


def starting_sizes(starts: Array) -> Array:
    """Returns a size for each component, for want of a motion that would tell it."""
    return np.asarray(np.where(starts, np.abs(starts), np.abs(starts).max() or 1e-3))


def _with_nudges(states: Array, sizes: Array) -> Array:
    """Returns the states and a copy for each nudged component, by component, copy and column."""
    count = len(states)
    return states[:, None] + _NUDGE * sizes[:, None] * np.eye(count, count + 1, 1)[..., None]


def _jacobians(images: Array, sizes: Array) -> Array:
    """Returns a matrix for each column, in units of the sizes, from the images of nudged states."""
    differences = (images[:, 1:] - images[:, :1]) / (_NUDGE * sizes[:, None])
    return np.asarray(np.nan_to_num(differences, posinf=0, neginf=0).transpose(2, 0, 1))


class SteadyStates:
    """The search for the steady states of one batch. Floating-point errors must be ignored."""

    def __init__(
        self, batch: InitialValueProblem, periods: Array, angles: Sequence[int], may_jump: bool
    ) -> None:
        self._batch = batch
        self._periods = periods
        self._angles = list(angles)
        self._starts = np.array(batch.start, dtype=float)
        self._sizes = starting_sizes(self._starts)
        self._steps = np.full(len(periods), FEWEST_STEPS)
        self._steps_taken = 0
        self._adapt_steps(self._starts, np.full(len(periods), True))
        self.is_too_slow: Flags = self._steps > MOST_STEPS
        """Whether each column's drive is too slow to be followed."""
        self._may_jump = may_jump
        reach = _NUDGE * self._sizes
        self.has_met_a_jump = may_jump and self._jumps_along(
            np.array([self._starts - reach, self._starts + reach])
        )
        """Whether a motion has met a state at which the rates jump. The map's Jacobian misses
        what a jump does, so a steady state may exist where none is found."""

    def from_start(self, allowed: int) -> Array:
        """Returns the state in which each column settles from its start, within so many steps."""
        steady = np.full_like(self._starts, np.nan)
        states = self._starts
        waiting = ~self.is_too_slow
        count = 1
        while waiting.any():
            progress.report_share(self._steps_taken / allowed, "measuring the response")
            states = self._after_periods(states, count, waiting)
            waiting &= self._steps <= MOST_STEPS
            found = self._fixed_points(states, waiting, reach=_CAPTURED)
            is_reached = found.is_linear | (found.first_correction < _CAPTURED)
            settles = waiting & found.attract & is_reached
            steady[:, settles] = found.states[:, settles]
            # Where a linear law has no attracting state, waiting would not bring one.
            waiting &= ~settles & ~(found.is_linear & (found.first_correction > _CAPTURED))
            # A slow drive has left its transient many free cycles to fade, and must not use up the
            # steps of the others.
            waiting &= (
                self._steps_taken < np.where(self._steps > 2 * FEWEST_STEPS, 0.5, 1) * allowed
            )
            affordable = (allowed - self._steps_taken) // self._steps_for(waiting)
            count = max(min(3 * count, affordable), 1)
        return steady

    def swept(self, steady: Array, order: NDArray[np.intp]) -> Array:
        """Returns the steady states that a slow sweep through the columns in that order meets.

        It keeps to a branch for as long as that attracts. Then it goes on from ``steady``.
        """
        path = steady.copy()
        place = 0
        for _ in range(_MOST_ROUNDS):
            gaps = self._distance(path[:, order[1:]], path[:, order[:-1]], order[:-1])
            is_break = np.isfinite(path[0, order[:-1]]) & ~(gaps < _SAME_BRANCH / 2)
            breaks = np.flatnonzero(is_break[place:])
            if not breaks.size:
                return path
            place += int(breaks[0])
            progress.report_share(place / len(order), "sweeping the response")
            place += max(self._carry_on(path, order, place), 1)
        raise SetupError(
            "plots: the response has too many branches to follow. Use a narrower scan, a weaker"
            " drive or more damping."
        )

    def cycles(self, steady: Array) -> tuple[Array, Array]:
        """Returns the times and the states of one period, from steps of half the usual length.

        The states are indexed by component, column and time. A cycle that attracts only through the
        error of the longer steps is left out, as is one that the shorter steps do not find.
        """
        wanted = np.isfinite(steady[0])
        coarse = self._fixed_points(steady, wanted, corrections=1)
        fine = self._fixed_points(steady, wanted, fineness=2)
        is_true = fine.attract & (fine.decay > coarse.decay / 2)
        steps = 2 * self._steps_for(wanted)
        orbit = self._orbit(np.where(is_true, fine.states, np.nan), steps)
        samples = np.arange(0, steps, max(steps // 160, 1))
        return np.outer(self._periods, samples / steps), orbit[samples].transpose(1, 2, 0)

    def _carry_on(self, path: Array, order: NDArray[np.intp], place: int) -> int:
        """Continues the branch at that place of the sweep, and returns by how many columns."""
        last = order[place]
        ahead = order[place + 1 : place + 1 + _LOOK_AHEAD]
        # Slower drives would only make the steps shorter for all.
        ahead = ahead[np.logical_and.accumulate(self._steps[ahead] <= self._steps[ahead[0]])]
        if self._steps[ahead[0]] > MOST_STEPS:
            return 0
        before = order[max(place - 1, 0)]
        slope = self._difference(path[:, last], path[:, before])
        if not self._distance(path[:, last], path[:, before], last) < _SAME_BRANCH:
            slope[:] = 0
        guesses = path.copy()
        guesses[:, ahead] = path[:, [last]] + np.outer(slope, np.arange(1, len(ahead) + 1))
        found = self._fixed_points(guesses, np.isin(np.arange(path.shape[1]), ahead), in_turn=ahead)
        attract = found.attract
        for count, column in enumerate(ahead):
            state = found.states[:, column]
            is_near = self._distance(state, path[:, last], last) < _SAME_BRANCH
            is_known = self._distance(state, path[:, column], column) < _CAPTURED
            if not (attract[column] and (is_near or is_known)):
                return count
            if not is_known:
                self._sizes[:, column] = self._sizes[:, last]
            path[:, column] = state
            last = column
        return len(ahead)

    def _after_periods(self, states: Array, count: int, wanted: Flags) -> Array:
        """Returns the states that many periods later, and learns the sizes and steps from them."""
        steps = self._steps_for(wanted)
        for _ in range(count):
            orbit = self._orbit(states, steps)
            states = orbit[-1]
        has_blown_up = wanted & ~(np.abs(orbit) < 1e50).all(axis=(0, 1))
        # The steps may be to blame, so such a column starts again with shorter ones.
        self._steps[has_blown_up] = 2 * steps
        is_fine = wanted & ~has_blown_up
        if self._may_jump and not self.has_met_a_jump:
            self.has_met_a_jump = self._jumps_along(np.where(is_fine, orbit, np.nan))
        sizes = np.maximum(np.ptp(orbit, axis=0), 1e-3 * np.abs(orbit).max(axis=0))
        # A component that all but rests keeps a size, or rounding would pass for motion.
        sizes = np.maximum(sizes, np.maximum(1e-6 * sizes.max(axis=0), 1e-2 * self._sizes))
        self._sizes[:, is_fine] = sizes[:, is_fine]
        for sample in orbit[:: steps // 5]:
            self._adapt_steps(sample, is_fine)
        states = np.where(is_fine, states, self._starts)
        states[self._angles] = shorter_way(states[self._angles])
        return states

    def _jumps_along(self, orbit: Array) -> bool:
        """Returns whether the rates at a fixed time jump between two neighbouring states.

        Each gap is halved again and again, towards the larger change. Only a jump is left then.
        """
        early = orbit[:-1].swapaxes(0, 1)
        late = orbit[1:].swapaxes(0, 1)
        time = _SOME_PHASE * self._periods

        def change(first: Array, second: Array) -> Array:
            apart = self._batch.rates_at(time, first) - self._batch.rates_at(time, second)
            return np.asarray(np.abs(apart / self._sizes[:, None]).max(axis=0))

        largest_change = change(early, late).max(axis=0)
        for _ in range(_HALVINGS):
            middle = (early + late) / 2
            is_in_first_half = change(early, middle) > change(middle, late)
            early = np.where(is_in_first_half, early, middle)
            late = np.where(is_in_first_half, middle, late)
        return bool((change(early, late) > _LEAST_JUMP * largest_change).any())

    def _adapt_steps(self, states: Array, wanted: Flags) -> None:
        """Doubles the steps of those columns until they resolve the free motion near the states."""
        fastest = np.abs(free_rates(self._batch, states, self._sizes)).max(axis=1)
        needed = fastest * self._periods / _LONGEST_PHASE / FEWEST_STEPS
        doublings = np.ceil(np.log2(needed.clip(1, 1e3))).astype(int)
        self._steps[wanted] = np.maximum(self._steps, FEWEST_STEPS * 2**doublings)[wanted]

    def _steps_for(self, wanted: Flags) -> int:
        """Returns the steps in a period that suit those columns. Others may come out wrong."""
        return int(min(self._steps[wanted].max(initial=FEWEST_STEPS), MOST_STEPS))

    def _fixed_points(
        self,
        guesses: Array,
        wanted: Flags,
        fineness: int = 1,
        corrections: int = _MOST_CORRECTIONS,
        reach: float = 1,
        in_turn: NDArray[np.intp] | None = None,
    ) -> _FixedPoints:
        """Returns the fixed points of the map that Newton's method finds for those columns.

        Unless the map is linear, they must lie within about ``reach`` from the guesses. Of the
        columns ``in_turn``, those after the first that fails are given up.
        """
        states = guesses.copy()
        decay = np.full(len(wanted), -math.inf)
        first_correction = np.full(len(wanted), math.inf)
        is_linear = np.full(len(wanted), False)
        has_converged = np.full(len(wanted), False)
        last_correction = np.full(len(wanted), math.inf)
        waiting = wanted.copy()
        # Each correction must be for the same map.
        steps = fineness * self._steps_for(wanted)
        for number in range(corrections):
            if not waiting.any():
                break
            nudged = _with_nudges(states, self._sizes)
            (images,) = deque(self._one_period(nudged, steps), maxlen=1)
            waiting &= (np.abs(images) < 1e50).all(axis=(0, 1))
            jacobians = _jacobians(images, self._sizes)[waiting]
            misses = ((images[:, 0] - states) / self._sizes).T[waiting]
            # A coordinate on which nothing depends makes the matrix singular.
            inverses = np.linalg.pinv(np.eye(len(states)) - jacobians, 1e-7)
            correction = (inverses @ misses[..., None])[..., 0]
            size = np.maximum(np.abs(correction), np.abs(misses) / 10).max(axis=1)
            states[:, waiting] += correction.T * self._sizes[:, waiting]
            decay[waiting] = _slowest_decay(jacobians)
            this_correction = np.full(len(wanted), math.inf)
            this_correction[waiting] = size
            if number == 0:
                first_correction = this_correction
            # A state far from the guess is also far larger than the sizes that were seen so far.
            has_converged |= this_correction < _CONVERGED * first_correction.clip(1, 100)
            if number == 1:
                is_linear = has_converged.copy()
            if number:
                # Corrections that do not shrink lead nowhere, or to another branch.
                waiting &= (this_correction < last_correction) & (first_correction < reach)
            last_correction = this_correction
            waiting &= ~has_converged
            if in_turn is not None:
                waiting &= (this_correction > _CAPTURED) | (decay > -_CLEAR_GROWTH)
                may_attract = waiting | (has_converged & (decay > _LEAST_DECAY))
                waiting[in_turn] &= np.logical_and.accumulate(may_attract[in_turn])
        states[:, ~has_converged] = np.nan
        return _FixedPoints(states, decay, first_correction, is_linear)

    def _one_period(self, states: Array, steps: int) -> Iterator[Array]:
        """Yields the states after each step of one period."""
        self._steps_taken += steps
        return rk4_steps(self._batch, states, self._periods / steps, steps)

    def _orbit(self, states: Array, steps: int) -> Array:
        """Returns the states at the start and after each step of one period."""
        return np.array([states, *self._one_period(states, steps)])

    def _difference(self, first: Array, second: Array) -> Array:
        """Returns ``first`` minus ``second``, with angles taken the shorter way round."""
        apart = first - second
        apart[self._angles] = shorter_way(apart[self._angles])
        return apart

    def _distance(self, first: Array, second: Array, columns: NDArray[np.intp]) -> Array:
        """Returns how far states are apart, relative to the sizes of those columns."""
        apart = np.abs(self._difference(first, second)) / self._sizes[:, columns]
        return np.asarray(apart.max(axis=0))


def _slowest_decay(jacobians: Array) -> Array:
    """Returns for each map the share by which its slowest transient shrinks in a period.

    A multiplier of 1 only shifts the whole motion, and does not count unless all are 1.
    """
    multipliers = np.linalg.eigvals(jacobians)
    is_shift = np.abs(multipliers - 1) < _LEAST_DECAY / 4
    largest = np.where(is_shift, 0, np.abs(multipliers)).max(axis=1)
    return np.asarray(np.where(is_shift.all(axis=1), 0, 1 - largest))
