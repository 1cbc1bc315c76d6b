"""Gives the value of any formula of a law, at one state or at many."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Name, Node, names_in, spelled
from sphinx_pendulum._model.derivations import derived
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.terms import Step
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics import mechanics

_ACCOUNTS = {"power in": "work so far", "power out": "loss so far"}


class Derivation:
    """The recorded steps of a law, and the programs that are made of them."""

    def __init__(self, text: str, state: Sequence[str]) -> None:
        stored = json.loads(text)
        self.steps: list[Step] = stored["steps"]
        self.outputs: dict[str, int] = stored["outputs"]
        self.powers = [name for name in _ACCOUNTS if not self.is_zero(name)]
        """The powers that are not always 0. The integral of each is a component of the state."""
        self.state = state
        self.arguments = ["t", *state, *(_ACCOUNTS[name] for name in self.powers)]

    def is_zero(self, output: str) -> bool:
        return output not in self.outputs or list(self.steps[self.outputs[output]]) == ["number", 0]

    @cached_property
    def rates(self) -> Program:
        return self.rates_of([*(f"{name}'" for name in self.state), *self.powers], self.arguments)

    def rates_of(self, names: Sequence[str], arguments: Sequence[str]) -> Program:
        """A rate that is itself a part of the state is passed through."""
        steps = [*self.steps, *(("input", name) for name in self.state)]
        numbers = self.outputs | {n: len(self.steps) + i for i, n in enumerate(self.state)}
        return Program(steps, arguments, [numbers[name] for name in names])

    @cached_property
    def everything(self) -> Program:
        return Program(self.steps, ["t", *self.state], [*self.outputs.values()])


def derivation_of(setup: Setup) -> Derivation:
    law = setup.law
    has_rates = any(used.primes for tree, _ in law.trees() for used in names_in(tree))
    text = '{"steps": [], "outputs": {}}'
    if law.coordinates or has_rates:
        text = derived(("law", setup.lines, setup.units), lambda: _derive(law))
    return _loaded(text, tuple(law.state))


@lru_cache(64)
def _derive(law: Law) -> str:
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import derive

    try:
        return derive(law)
    except RecursionError:
        raise SetupError("body: the formulas are nested too deeply. Use fewer steps.") from None


_loaded = lru_cache(64)(Derivation)


class Physics:
    """A law with the numbers of one setup."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.law = setup, setup.law
        self.constants = {name: setup.parameters[name] for name in self.law.parameters}
        self.start = [setup.parameters[name] for name in self.law.state]
        self.derivation = derivation_of(setup)
        self.of_springs: dict[str, float] = {}
        for spring in mechanics.springs(self.law):
            span = [float(self.at_start.of(one)) for one in spring.span]
            side = -1.0 if span and span[0] < 0 else 1.0
            self.of_springs |= {
                spring.side.name: side,
                spring.placed.name: math.hypot(*span),
            }
        self.constants |= self.of_springs

    @property
    def at_start(self) -> Evaluation:
        return self.at(0.0, np.array(self.start))

    def at(self, times: Any, states: Any) -> Evaluation:
        return Evaluation(self, times, states)

    @cached_property
    def everything(self) -> Any:
        return self.derivation.everything.on_arrays(self.constants)


class Evaluation:
    """The values of a law's formulas at some times and states, each computed on first use."""

    def __init__(self, physics: Physics, times: Any, states: Any) -> None:
        self.physics, self.times = physics, times
        self._state = [np.asarray(row, dtype=float) for row in states[: len(physics.law.state)]]
        self._known: dict[str, Any] = {"t": times, **physics.constants}
        self._known |= dict(zip(physics.law.state, self._state, strict=True))

    def of(self, tree: Node, more: Mapping[str, Array] | None = None) -> Any:
        """A float if it is constant."""
        return evaluate(
            tree, lambda used: more[used.name] if more and used.name in more else self._named(used)
        )

    def each(self, tree: Node) -> Array:
        """One value for each time."""
        return np.broadcast_to(self.of(tree), np.shape(self.times))

    def derived(self, output: str) -> Array:
        return np.broadcast_to(self._outputs[output], np.shape(self.times))

    def matrix(self) -> Array:
        """The coefficients of the highest derivatives in the equations, at one state."""
        count = range(len(self.physics.law.coordinates))
        return np.array(
            [[self.derived(f"matrix {row} {column}") for column in count] for row in count]
        )

    def _named(self, used: Name) -> Any:
        if (name := spelled(used)) not in self._known:
            definition = self.physics.law.definitions.get(name)
            self._known[name] = self.of(definition.tree) if definition else self._outputs[name]
        return self._known[name]

    @cached_property
    def _outputs(self) -> dict[str, Any]:
        values = self.physics.everything(self.times, *self._state)
        return dict(zip(self.physics.derivation.outputs, values, strict=True))
