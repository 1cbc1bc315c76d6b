"""Derives a law, or takes its derivation from the cache, and makes programs of the steps."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.tree import names_in
from sphinx_pendulum._model.study import Cache, no_cache
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.terms import Step
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.symbolic.records import (
    POWER_IN,
    POWER_OUT,
    given_name,
    term_name,
)
from sphinx_pendulum._systems.dynamics.ways.way import Way

_ACCOUNTS = {POWER_IN: "work so far", POWER_OUT: "loss so far"}
"""For each power, the name of the component of the state that integrates it."""
_EMPTY_DERIVATION = json.dumps({"steps": [], "outputs": {}})


class Programs:
    """The recorded steps of a law, and the programs that compute some or all of their results."""

    def __init__(self, derivation: str, state: Sequence[str], extras: Sequence[str]) -> None:
        stored = json.loads(derivation)
        self._steps: list[Step] = stored["steps"]
        self._state = [*state, *extras]
        """The extras are the parameters that events change."""
        self.outputs: dict[str, int] = stored["outputs"]
        """The number of the step that gives each result, by the result's name."""
        self.free_outputs = [name for name in self.outputs if not name.startswith(given_name(""))]
        """The results that do not take the highest derivatives as inputs."""
        self.powers = [name for name in _ACCOUNTS if not self.is_zero(name)]
        """The powers that are not always 0. The integral of each follows the law's own state."""
        self._accounts = [_ACCOUNTS[name] for name in self.powers]
        self._rates_of_state = [f"{name}'" for name in state]
        self._compiled: dict[tuple[tuple[str, ...], ...], Program] = {}

    def rows(self, most: int) -> list[int]:
        """Returns the numbers of the constraints, frictions and signs that have a derived row."""
        return [row for row in range(most) if term_name("speed", row) in self.outputs]

    def is_zero(self, output: str) -> bool:
        """Returns whether a result is missing, or is 0 in every state."""
        if output not in self.outputs:
            return True
        return list(self._steps[self.outputs[output]]) == ["number", 0]

    def computing(self, outputs: Sequence[str], more_inputs: Sequence[str] = ()) -> Program:
        """Returns the program for those results. It takes t, the state and ``more_inputs``.

        A term of a constrained law that was not recorded is 0.
        """
        key = tuple(outputs), tuple(more_inputs)
        if key not in self._compiled:
            self._compiled[key] = self._compile(outputs, more_inputs)
        return self._compiled[key]

    def _compile(self, outputs: Sequence[str], more_inputs: Sequence[str]) -> Program:
        # A velocity is the rate of one component and is itself another, so it is passed through.
        steps = [*self._steps, *(("input", name) for name in self._state), ("number", 0.0)]
        passed = {name: number for number, name in enumerate(self._state, len(self._steps))}
        numbers = self.outputs | passed
        wanted = [numbers.get(name, len(steps) - 1) for name in outputs]
        return Program(steps, ["t", *self._state, *more_inputs], wanted)

    @cached_property
    def rates(self) -> Program:
        """The program that is integrated: the rates of the state, followed by the powers."""
        return self.computing([*self._rates_of_state, *self.powers], self._accounts)

    @cached_property
    def motion(self) -> Program:
        """The program for the rates of the state alone."""
        return self.computing(self._rates_of_state)

    @cached_property
    def everything(self) -> Program:
        """The program for all the ``free_outputs``, in their order."""
        return self.computing(self.free_outputs)


def programs_of(setup: Setup) -> Programs:
    """Returns the programs of a setup's law. Setups with the same law share them."""
    derivation = setup.derivation or with_derivation(setup, no_cache).derivation
    return _shared_programs(derivation, tuple(setup.way.state), tuple(setup.law.varying_parameters))


def with_derivation(setup: Setup, cache: Cache) -> Setup:
    """Returns the setup with the derivation of its law, from the cache if that has it."""
    law = setup.law
    has_rates = any(used.primes for formula in law.formulas for used in names_in(formula.tree))
    annotated_rates = setup.way.annotated_rates
    if not law.coordinates and not has_rates and not annotated_rates:
        return replace(setup, derivation=_EMPTY_DERIVATION)
    key = "law", law.motion_key, annotated_rates, setup.units
    derivation = cache(key, lambda: _derive(setup.way))
    return replace(setup, derivation=derivation)


@lru_cache(64)
def _derive(way: Way) -> str:
    """Returns the derivation as JSON."""
    # This loads SymPy, which is slow, and which a cached law does not need.
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation

    try:
        derivation = Derivation(way.law, way.highest_derivatives)
        way.derive(derivation)
        derivation.add_rates_of_definitions(way.annotated_rates, way.may_be_constrained)
    except RecursionError:
        raise SetupError("body: the formulas are nested too deeply. Use fewer steps.") from None
    return derivation.as_json()


_shared_programs = lru_cache(64)(Programs)
