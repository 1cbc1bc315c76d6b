"""Gives the value of any formula of a law, at one state or at many."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Name, Node, spelled
from sphinx_pendulum._numerics.differences import (
    IMAGINARY_STEP,
    complex_step_derivative,
    derivative,
)
from sphinx_pendulum._numerics.stepper import Rates
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.programs import programs_of
from sphinx_pendulum._systems.dynamics.symbolic.records import (
    given_name,
    mass_matrix_name,
    term_name,
)

if TYPE_CHECKING:
    from sphinx_pendulum._constraints.history import ForceHistory
    from sphinx_pendulum._model.result import Result
    from sphinx_pendulum._systems.dynamics.physics.constrained.motion import ConstrainedPhysics

FloatOrArray = Any
"""One number, or an array with a value for each time."""
States = Array | Sequence[FloatOrArray]
"""A number or a row for each component of the state. Accounts may follow, and are ignored.

In a constrained law, the parameters that events change follow, and then the solver's own rows."""
Solved = dict[str, FloatOrArray]
"""What only the solver knows of a constrained law, by name: multipliers and accelerations."""


class Physics:
    """A law with the numbers of one setup."""

    def __init__(self, setup: Setup, duration: float = 1) -> None:
        """Raises ``SetupError`` if the start conflicts with a constraint."""
        self.setup = setup
        self.duration = duration
        """The length of the run. Whether a sign sticks depends on it, and so do tolerances."""
        self.law = setup.law
        self.way = setup.way
        self.programs = programs_of(setup)
        self.start = [setup.parameters[name] for name in self.way.state]
        """The starting state."""
        self.starting_extras = [setup.parameters[name] for name in self.law.varying_parameters]
        """The starting value of each parameter that an event changes."""
        # A formula with a rate runs the derived steps, which need some value for every constant.
        self._set_constants(self.way.constants_from_start(lambda tree: math.nan))
        if self.law.multipliers:
            # Most laws have no constraints, and start sooner without this import.
            from sphinx_pendulum._systems.dynamics.physics.constrained.start import solved_start

            self.start = solved_start(self)
        self._set_constants(self.way.constants_from_start(self._value_at_start))

    @staticmethod
    def of(result: Result[Setup]) -> Physics:
        """Returns the physics of a run."""
        physics = Physics(result.setup, result.spec.timing.duration)
        if not result.model.switching:
            # This spares the trial run that tells whether a sign sticks.
            physics.constrained = None
        return physics

    @cached_property
    def constrained(self) -> ConstrainedPhysics | None:
        """The law as the solver for constraints takes it, if it needs that solver."""
        has_signs = self.setup.lets_signs_stick and self.programs.rows(len(self.way.signs))
        if not (self.law.has_events or has_signs):
            return None
        from sphinx_pendulum._systems.dynamics.physics.constrained.motion import ConstrainedPhysics
        from sphinx_pendulum._systems.dynamics.physics.constrained.signs import ever_sticks

        return ConstrainedPhysics(self) if self.law.has_events or ever_sticks(self) else None

    def needs_solver(self, tree: Node) -> bool:
        """Returns whether a formula depends on a highest derivative, as a multiplier does."""
        return bool(self.law.depends_on(tree).items() & self.way.orders.items())

    def _set_constants(self, from_start: Mapping[str, float]) -> None:
        parameters = {name: self.setup.parameters[name] for name in self.law.parameters}
        self.constants = {**parameters, **from_start}
        """The parameters, and the constants that follow from the start, as a spring's length."""
        self._compute_outputs: Rates | None = None

    def _value_at_start(self, tree: Node) -> float:
        return float(self.at_start.of(tree))

    @property
    def at_start(self) -> Evaluation:
        """The values of the formulas at t = 0."""
        return self.at(0.0, np.array(self.start))

    def at(self, times: FloatOrArray, states: States) -> Evaluation:
        """Returns the values of the formulas at one time and state, or at many."""
        return Evaluation(self, times, states)

    def outputs_at(self, times: FloatOrArray, states: States) -> dict[str, FloatOrArray]:
        """Returns all results of the derivation, by their names. ``states`` has no accounts."""
        if self._compute_outputs is None:
            self._compute_outputs = self.programs.everything.on_arrays(self.constants)
        return dict(
            zip(self.programs.free_outputs, self._compute_outputs(times, *states), strict=True)
        )


class Evaluation:
    """The values of a law's formulas at some times and states, each computed on first use."""

    def __init__(
        self,
        physics: Physics,
        times: FloatOrArray,
        states: States,
        solve: Callable[[], Solved] | None = None,
    ) -> None:
        """``solve`` gives the forces of a constrained law, if the states do not tell them."""
        self.physics = physics
        self.times = times
        self._whole_states = states
        self._solve = solve
        names = [*physics.way.state, *physics.law.varying_parameters]
        self._states = [np.asarray(row) for row in states[: len(names)]]
        # A parameter that events change has its starting value, unless the states give it.
        given_extras = len(self._states) - len(physics.start)
        self._states += map(np.asarray, physics.starting_extras[given_extras:])
        self._values: dict[str, FloatOrArray] = {"t": times, **physics.constants}
        self._values |= dict(zip(names, self._states, strict=True))

    def of(self, tree: Node, local: Mapping[str, Array] | None = None) -> FloatOrArray:
        """Returns the value of a formula, which is a float if the formula is constant.

        ``local`` gives the values of further names, such as the one that runs along a curve.
        """

        def value_of(name: Name) -> FloatOrArray:
            return local[name.name] if local and name.name in local else self._of_name(name)

        # Without the solver's rows it is not known what sticks, and a sign is a plain function.
        is_in_run = self._solve or len(self._whole_states) > len(self._states)
        if self.physics.way.signs and is_in_run and self.physics.constrained:
            tree = self.physics.constrained.with_true_signs(tree)
        return evaluate(tree, value_of)

    def over_time(self, tree: Node) -> Array:
        """Returns the value of a formula at each time, even if it is constant."""
        return np.broadcast_to(self.of(tree), np.shape(self.times))

    def curve_places(self, curve: Part, shares: Array) -> Array:
        """Returns the points at those shares of a curve's range, by axis, share and time."""
        first, last = (float(self.of(end)) for end in curve.trees["s"])
        along = {curve.words["along"]: first + (last - first) * shares[:, None]}
        shape = len(shares), np.size(self.times)
        xyz = [self.of(tree, along) for tree in curve.vector("at")]
        return np.array([np.broadcast_to(component, shape) for component in xyz])

    def output(self, name: str) -> Array:
        """Returns a result of the derivation, such as the total energy, at each time."""
        return np.broadcast_to(self._outputs[name], np.shape(self.times))

    def rate(self, quantity: Callable[[Evaluation], Array]) -> Array:
        """Returns the exact derivative by time of a quantity that an evaluation gives."""
        return complex_step_derivative(self.times, quantity(self), quantity(self._stepped))

    def mass_matrix(self) -> Array:
        """Returns the coefficients of the highest derivatives, by equation, coordinate and time."""
        indices = range(len(self.physics.law.coordinates))
        return np.array(
            [[self.output(mass_matrix_name(row, column)) for column in indices] for row in indices]
        )

    def jacobian(self) -> Array:
        """Returns the force that each multiplier of 1 exerts, by row, coordinate and time."""
        rows = range(len(self.physics.law.multipliers))
        columns = range(len(self.physics.law.coordinates))
        return np.array(
            [
                [self.output(term_name("jacobian", row, column)) for column in columns]
                for row in rows
            ]
        )

    @cached_property
    def history(self) -> ForceHistory:
        """What the solver says of these samples of a constrained law. Its last axis is time."""
        times, *rows = np.broadcast_arrays(np.atleast_1d(self.times), *self._whole_states)
        return self._constrained.history(times, np.array(rows))

    @property
    def _constrained(self) -> ConstrainedPhysics:
        if not self.physics.constrained:
            raise TypeError("This law has no constraints.")
        return self.physics.constrained

    @cached_property
    def _solved(self) -> Solved:
        if self._solve:
            return self._solve()
        solved = self._constrained.solved_along(np.atleast_1d(self.times), self.history)
        return {name: row.reshape(np.shape(self.times)) for name, row in solved.items()}

    def _solved_a_step_later(self) -> Solved:
        """Returns the forces an imaginary step later. Their rates come from the samples."""
        step = 1j * IMAGINARY_STEP
        return {
            name: row + step * derivative(self.times, row) for name, row in self._solved.items()
        }

    @cached_property
    def _stepped(self) -> Evaluation:
        """The evaluation an imaginary step further along the motion."""
        step = 1j * IMAGINARY_STEP
        rates = [self._of_name(Name(name, 1)) for name in self.physics.way.state]
        rates += [0.0 for _ in self.physics.starting_extras]
        states = [row + step * rate for row, rate in zip(self._states, rates, strict=True)]
        solve = self._solved_a_step_later if self.physics.constrained else None
        return Evaluation(self.physics, self.times + step, states, solve)

    def _of_name(self, used: Name) -> FloatOrArray:
        name = spelled(used)
        if name not in self._values:
            definition = self.physics.law.definitions.get(name)
            self._values[name] = self.of(definition.tree) if definition else self._derived(used)
        return self._values[name]

    def _derived(self, used: Name) -> FloatOrArray:
        """Returns a highest derivative, a multiplier, or the rate of a named formula."""
        physics = self.physics
        name = spelled(used)
        if used.name not in physics.law.definitions:
            return self._solved[name] if physics.constrained else self._outputs[name]
        if given_name(name) not in physics.programs.outputs or not physics.constrained:
            return self._outputs[name]
        highest = [spelled(each) for each in physics.way.highest_derivatives]
        program = physics.programs.computing([given_name(name)], highest)
        compute = program.on_arrays(physics.constants)
        return compute(self.times, *self._states, *(self._solved[each] for each in highest))[0]

    @cached_property
    def _outputs(self) -> dict[str, FloatOrArray]:
        return self.physics.outputs_at(self.times, self._states)
