"""What leaves a law as it is: a turn of an angle, a shift of a coordinate, a period of time.

The derivation is not simplified, so cos² + sin² hides these. They are found by trying states.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sphinx_pendulum._formulas.angles import angles_in
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

JUMPS = ("sign", "if", "<", "<=", ">", ">=", "!=")
KINKS = ("abs", "min", "max")
_TRIES = 12


def trial_states(start: Sequence[float]) -> Array:
    """Some states around the start, which are the same in every build."""
    sizes = np.abs(start).reshape(-1, 1)
    offsets = np.sin(np.arange(1.0, sizes.size * _TRIES + 1) ** 2).reshape(-1, _TRIES)
    return np.asarray(
        np.reshape(start, (-1, 1))
        + 0.4 * np.where(sizes, sizes, sizes.max(initial=0) or 1) * offsets
    )


def _agree(first: Array, second: Array) -> bool:
    """Whether they are equal but for rounding, wherever both have a value."""
    if not (finite := np.isfinite([first, second]).all(axis=(0, 1))).any():
        return False
    first, second = first[:, finite], second[:, finite]
    sizes = np.abs(first).max(axis=1, keepdims=True)
    return bool((np.abs(first - second) <= 1e-9 * sizes + 1e-12 * sizes.max()).all())


class Symmetries:
    def __init__(self, physics: Physics) -> None:
        self.physics, self.law, self.states = physics, physics.law, trial_states(physics.start)
        self.times = 3 * np.cos(np.arange(_TRIES)) ** 2 + 0.1
        self._rates = physics.derivation.rates.on_arrays(physics.constants)

    def rates(self, times: Array, states: Array) -> Array:
        found = self._rates(times, *states, *[0.0] * len(self.physics.derivation.powers))
        return np.array(np.broadcast_arrays(times, *found[: len(states)])[1:])

    def _shifted(self, name: str, amount: float) -> Array:
        return np.asarray(self.states + amount * (np.array(self.law.state) == name)[:, None])

    @cached_property
    def angles(self) -> list[str]:
        """The coordinates that mean the same after a full turn."""
        turning = angles_in(*(tree for tree, _ in self.law.trees()))
        turning += [part.get("angle") for part in self.law.of_kind("body")]
        inside = self.law.depends_on(*turning)

        def is_candidate(name: str) -> bool:
            measure = self.physics.setup.measure(name)
            return name in inside or bool(measure and measure.base == "rad")

        def seen(states: Array) -> Array:
            values = self.physics.at(self.times, states)
            places = [
                values.each(Name(f"{name}.{axis}")) for name in self.law.points for axis in "xyz"
            ]
            return np.array([*self.rates(self.times, states), *places])

        candidates = filter(is_candidate, self.law.coordinates)
        return [
            n for n in candidates if _agree(seen(self.states), seen(self._shifted(n, math.tau)))
        ]

    @cached_property
    def cyclic(self) -> list[str]:
        """The coordinates on which the Lagrangian does not depend, and no force acts."""
        derivation, forced = self.physics.derivation, {name for name, _ in self.law.forces}
        if "the lagrangian" not in derivation.outputs:
            return []
        program = derivation.rates_of(["the lagrangian"], derivation.arguments)

        def lagrangian(states: Array) -> Array:
            return self.physics.at(self.times, states).derived("the lagrangian")[None]

        def is_absent(name: str) -> bool:
            # A wall may lie beyond every state that is tried.
            if name not in program.inputs or program.uses(*JUMPS, *KINKS):
                return name not in program.inputs
            shifts = (0.37, np.abs(self.states).max())
            return all(
                _agree(lagrangian(self.states), lagrangian(self._shifted(name, s))) for s in shifts
            )

        return [name for name in self.law.coordinates if name not in forced and is_absent(name)]

    @cached_property
    def is_linear(self) -> bool:
        first, second = self.states, np.roll(self.states, 1, axis=1)
        both = (self.rates(self.times, first) + self.rates(self.times, second)) / 2
        is_smooth = not self.physics.derivation.rates.uses(*JUMPS, *KINKS)
        return is_smooth and _agree(both, self.rates(self.times, (first + second) / 2))

    @cached_property
    def drive_period(self) -> float:
        """0 if the time does not matter, and infinite if it matters and nothing repeats."""
        derivation = self.physics.derivation
        motion = derivation.rates_of([f"{name}'" for name in self.law.state], derivation.arguments)
        if "t" not in motion.inputs:
            return 0
        if (phases := _phases(motion)) is None:
            return math.inf

        def repeats(shift: float) -> bool:
            return _agree(*(self.rates(self.times + later, self.states) for later in (0, shift)))

        at = Program(derivation.steps, derivation.arguments, phases).on_arrays(
            self.physics.constants
        )
        state = [*self.states[:, 0], *[0.0] * len(derivation.powers)]
        frequencies = np.subtract(at(1, *state), at(0, *state))
        if repeats(0.7123) and repeats(math.e):
            return 0
        periods = {
            common_period(frequencies.tolist()),
            *(common_period([one]) for one in frequencies.tolist()),
        }
        tried = sorted(
            period / part for period in periods for part in (1, 2) if 0 < period < math.inf
        )
        return next(filter(repeats, tried[:24]), math.inf)


def _phases(program: Program) -> list[int] | None:
    """The steps whose sines and cosines hold the time, or None if it also enters otherwise."""
    timed, phases = set[int](), list[int]()
    for number, (operation, *operands) in program.steps.items():
        if operation == "input" and operands == ["t"]:
            timed.add(number)
        elif operation not in ("input", "number") and timed.intersection(operands):
            if operation in ("sin", "cos"):
                phases += operands
            else:
                timed.add(number)
    return None if timed.intersection(program.outputs) else phases
