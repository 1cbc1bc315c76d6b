"""Finds what leaves a law as it is: a turn of an angle, a shift of a coordinate, a period of time.

The law's steps tell where a variable is absent, or enters only through sines and cosines. They are
not simplified, so cos² + sin² may hide more, which is then found by trying states.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.angles import angles_in
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._numerics.dependence import frequencies_in
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.stepper import Rates
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._units.time_scale import time_scale

JUMPS = ("sign", "mod", "if", "<", "<=", ">", ">=", "!=")
"""The operations whose value can jump."""
KINKS = ("abs", "min", "max")
"""The operations whose slope can jump."""

_TRIAL_STATES = 12
_MOST_STATES_OF_A_RUN = 500
_TRIAL_TIMES = 2000
"""The number of instants at which a drive is compared with itself a period later."""
_MOST_TRIAL_PERIODS = 24
_SHARES_OF_A_TURN = (0.059, 0.382, 0.71)
"""The shifts by which a coordinate is tried. They are uneven, so that no harmonic hides."""


def trial_states(start: Sequence[float], sizes: Array | None = None) -> Array:
    """Returns some states around the start, as columns. They are the same in every build.

    Each component is varied in proportion to its entry in ``sizes``, or else to its start.
    """
    column = np.reshape(start, (-1, 1))
    sizes = np.abs(column) if sizes is None else sizes[:, None]
    # A component that starts at 0 is varied as much as the largest one.
    sizes = np.where(sizes, sizes, sizes.max(initial=0) or 1)
    counts = np.arange(1.0, len(start) * _TRIAL_STATES + 1)
    scatter = np.sin(counts**2).reshape(-1, _TRIAL_STATES)
    return np.asarray(column + 0.4 * sizes * scatter)


def _typical_sizes(physics: Physics, weights: Array, states: Array | None) -> Array:
    """Returns a size for each component of the state, in its own unit.

    One that starts at 0 takes its peak in the run's ``states``. Failing that, it follows its
    coordinate or its velocity, or else the largest component. The ``weights`` make them comparable.
    """
    sizes = np.abs(np.array(physics.start, dtype=float))
    if states is not None:
        sizes = np.where(sizes, sizes, np.abs(states[: len(sizes)]).max(axis=1))
    sizes *= weights
    coordinates = np.array([name.rstrip("'") for name in physics.way.state])
    of_partners = [sizes[coordinates == coordinate].max() for coordinate in coordinates]
    sizes = np.where(sizes, sizes, of_partners)
    return np.asarray(np.where(sizes, sizes, sizes.max(initial=0) or 1) / weights)


def _agree(first: Array, second: Array) -> bool:
    """Returns whether two tables are equal but for rounding, in the columns that have values."""
    has_values = np.isfinite([first, second]).all(axis=(0, 1))
    if not has_values.any():
        return False
    first = first[:, has_values]
    second = second[:, has_values]
    sizes = np.abs(first).max(axis=1, keepdims=True)
    return bool((np.abs(first - second) <= 1e-9 * sizes + 1e-12 * sizes.max()).all())


def symmetries_of(physics: Physics, run: tuple[Array, Array] | None = None) -> Symmetries:
    """Returns the symmetries of a law, which also hold on a run's times and states if given."""
    if not physics.constrained:
        return Symmetries(physics, run)
    # Most laws have no constraints, and start sooner without this import.
    from sphinx_pendulum._systems.dynamics.physics.constrained.symmetries import (
        ConstrainedSymmetries,
    )

    return ConstrainedSymmetries(physics, run)


class Symmetries:
    """A law's symmetries, tried on states around the start and on those of a run, if given."""

    def __init__(self, physics: Physics, run: tuple[Array, Array] | None = None) -> None:
        self.physics = physics
        self._law = physics.law
        second = time_scale(float(run[0][-1]) if run else physics.duration)
        # These turn each velocity into a distance, so that it compares with the positions.
        weights = np.array([second if name.endswith("'") else 1 for name in physics.way.state])
        self._weights = weights[:, None]
        sizes = _typical_sizes(physics, weights, run[1] if run else None)
        self._states = trial_states(physics.start, sizes)
        self._times = second * (3 * np.cos(np.arange(_TRIAL_STATES)) ** 2 + 0.1)
        if run:
            times, states = run
            stride = len(times) // _MOST_STATES_OF_A_RUN + 1
            self._times = np.append(self._times, times[::stride])
            self._states = np.hstack([self._states, states[: len(physics.start), ::stride]])

    @cached_property
    def _compute_rates(self) -> Rates:
        return self.physics.programs.rates.on_arrays(self.physics.constants)

    def _rates(self, times: Array, states: Array) -> Array:
        """Returns a row for the rate of each component of the state, weighted as that is."""
        accounts = [0.0 for _ in self.physics.programs.powers]
        rates = self._compute_rates(times, *states, *accounts)[: len(states)]
        _, *rows = np.broadcast_arrays(times, *rates)
        return np.asarray(np.array(rows) * self._weights)

    def _shifted(self, coordinate: str, amount: float) -> Array:
        """Returns the trial states with an amount added to one coordinate."""
        states = self._states.copy()
        states[self.physics.way.state.index(coordinate)] += amount
        return states

    @cached_property
    def angles(self) -> list[str]:
        """The coordinates that mean the same after a full turn."""
        law = self._law
        arguments = angles_in(*(formula.tree for formula in law.formulas))
        orientations = [body.turn for body in law.of_kind("body")]
        used_as_angles = law.depends_on(*arguments, *orientations)
        angles = []
        for name in law.coordinates:
            measure = self.physics.setup.measure(name)
            if name in used_as_angles or (measure and measure.base == "rad"):
                both = (self._states, self._shifted(name, math.tau))
                has_same_law = self._has_same_law_after_turn(name)
                if has_same_law and (not law.points or _agree(*map(self._places, both))):
                    angles.append(name)
        return angles

    def _has_same_law_after_turn(self, coordinate: str) -> bool:
        both = (self._states, self._shifted(coordinate, math.tau))
        return _agree(*(self._rates(self._times, states) for states in both))

    def _places(self, states: Array) -> Array:
        values = self.physics.at(self._times, states)
        names = [Name(f"{point}.{axis}") for point in self._law.points for axis in "xyz"]
        return np.array([*map(values.over_time, names)])

    @cached_property
    def cyclic(self) -> list[str]:
        """The coordinates on which no force acts, and no Lagrangian or Hamiltonian depends."""
        way = self.physics.way
        if way.generating_output not in self.physics.programs.outputs:
            return []
        lagrangian = self.physics.programs.computing([way.generating_output])
        forced = way.forced_coordinates
        free = [name for name in way.positions if name not in forced]
        return [name for name in free if self._is_absent(name, lagrangian)]

    @property
    def is_integrable(self) -> bool:
        """Whether the energy and the cyclic momenta rule chaos out, as for an orbit or a top."""
        way = self.physics.way
        if not self.cyclic or way.forced_coordinates:
            return False
        return len(self.cyclic) >= len(way.positions) - 1 and not self.drive_period

    def _is_absent(self, coordinate: str, lagrangian: Program) -> bool:
        """Returns whether the Lagrangian is independent of a coordinate."""
        frequencies = frequencies_in(lagrangian, self.physics.constants, coordinate)
        if frequencies is None:
            return False
        if not frequencies:
            return True
        # A wall may lie beyond every state that is tried.
        if lagrangian.uses(*JUMPS, *KINKS):
            return False
        turn = math.tau / min(frequencies)
        shifted = (self._shifted(coordinate, share * turn) for share in _SHARES_OF_A_TURN)
        return all(map(self._has_same_law, shifted))

    def _has_same_law(self, shifted: Array) -> bool:
        """Returns whether the Lagrangian and the rates are as they are in the trial states."""
        both = (self._states, shifted)
        output = self.physics.way.generating_output
        lagrangians = [self.physics.at(self._times, states).output(output) for states in both]
        if not _agree(*np.atleast_2d(*lagrangians)):
            return False
        return _agree(*(self._rates(self._times, states) for states in both))

    @cached_property
    def is_linear(self) -> bool:
        """Whether the rates halfway between two states are the mean of the rates at those two."""
        if self.physics.programs.rates.uses(*JUMPS, *KINKS):
            return False
        first = self._states
        second = np.roll(first, 1, axis=1)
        mean = (self._rates(self._times, first) + self._rates(self._times, second)) / 2
        return _agree(mean, self._rates(self._times, (first + second) / 2))

    @cached_property
    def drive_period(self) -> float:
        """The time after which the law repeats.

        It is 0 if the time does not matter, and infinite if it matters and nothing repeats.
        """
        motion = self.physics.programs.motion
        frequencies = frequencies_in(motion, self.physics.constants, "t")
        if frequencies is None:
            return math.inf
        if not frequencies:
            return 0
        # The law surely repeats after this, but terms may cancel so that it does so sooner.
        sure_period = common_period(frequencies)
        slowest_cycle = math.tau / min(frequencies)
        times = np.linspace(0, min(sure_period, 12 * slowest_cycle), _TRIAL_TIMES + 1)[1:]
        states = self._states[:, np.arange(_TRIAL_TIMES) % len(self._times)]
        rates = self._rates(times, states)

        def repeats_after(shift: float) -> bool:
            return _agree(rates, self._rates(times + shift, states))

        # A law that repeats after two arbitrary times does not depend on the time at all.
        if repeats_after(0.1123 * slowest_cycle) and repeats_after(slowest_cycle / math.e):
            # A switch may hide a drive in states, or at instants, that were not tried.
            return sure_period if motion.uses(*JUMPS, *KINKS) else 0
        periods = {sure_period, *(math.tau / frequency for frequency in frequencies)} - {math.inf}
        candidates = sorted([*periods, *(period / 2 for period in periods)])
        return next(filter(repeats_after, candidates[:_MOST_TRIAL_PERIODS]), sure_period)
