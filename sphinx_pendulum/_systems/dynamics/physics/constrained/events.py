"""Turns the conditions and the assignments of a law into what the solver takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._body.parameters import in_order
from sphinx_pendulum._constraints.law import Condition, Instant, Trigger
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Comparison, Name, Node, names_in, spelled, walk
from sphinx_pendulum._numerics.initial_value_problem import HUGE
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.language.statements import When
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import state_of
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics

_INSTANTS_TRIED = 20_001
"""A comparison with the time is tried at this many instants of the run."""

ValuesAt = Callable[[Instant], Evaluation]
"""Returns the values of the law's formulas at an instant."""


def condition(values_at: ValuesAt, tree: Node) -> Condition:
    """Returns the function that is 0 or more where a formula holds."""
    return lambda instant: _margin(values_at(instant), tree)


def _margin(values: Evaluation, tree: Node) -> Any:
    """Returns by how much a comparison holds, which lets its instant be found quickly.

    Any other condition gives 1 where it holds, and −1 where it does not or has no value.
    """
    match tree:
        case Name(name, primes=0) if name in values.physics.law.definitions:
            return _margin(values, values.physics.law.definitions[name].tree)
        case Comparison(("<" | "<=" | ">" | ">=" as operator,), (left, right)):
            with np.errstate(all="ignore"):
                margin = np.subtract(values.of(left), values.of(right))
            margin = np.nan_to_num(margin if operator[0] == ">" else -margin, nan=-1)
            return margin if operator.endswith("=") else np.nextafter(margin, -np.inf)
    return np.where(np.nan_to_num(values.of(tree)) != 0, 1.0, -1.0)


def trigger(values_at: ValuesAt, when: When) -> Trigger:
    """Returns the trigger for a line with ``when``."""
    return Trigger(
        name=when.name,
        condition=condition(values_at, when.condition),
        apply=partial(_applied, values_at, when),
        place=when.line.place,
    )


def _applied(values_at: ValuesAt, when: When, instant: Instant) -> Instant:
    """Returns the instant with the new values, which are all computed from the old ones."""
    values = values_at(instant)
    physics = values.physics
    varying = physics.law.varying_parameters
    state = dict(zip([*physics.way.state, *varying], state_of(instant).tolist(), strict=True))
    changes = {spelled(name): float(values.of(value.tree)) for name, value in when.assignments}
    known = physics.constants | state | changes
    formulas = {name: physics.setup.formulas[name] for name in varying}
    for name in in_order(formulas, lambda tree: (used.name for used in names_in(tree))):
        tree = formulas[name].tree
        if name not in changes and any(used.name in changes for used in names_in(tree)):
            changes[name] = float(evaluate(tree, lambda used: known[used.name]))
            known[name] = changes[name]
    for name, value in changes.items():
        if not abs(value) < HUGE:
            raise when.line.mistake(
                f"{at_time(physics, instant.time)} this gives {name} no finite value. Look for a"
                " division by zero, or a root or logarithm of a negative number."
            )
    ends = np.cumsum([len(instant.positions), len(instant.velocities)])
    positions, velocities, extras = np.split(np.array([*(state | changes).values()]), ends)
    return replace(instant, positions=positions, velocities=velocities, extras=extras)


def longest_step_for_clocks(physics: Physics) -> float:
    """Returns the longest step that cannot pass over a stretch in which a condition on t holds."""
    law = physics.law
    conditions = [when.condition for when in law.statements_of(When)]
    conditions += [each.engages for each in law.statements_of(Constraint) if each.engages]
    conditions += [formula.tree for formula in law.definitions_used_by(*conditions).values()]
    times = np.linspace(0, physics.duration, _INSTANTS_TRIED)
    values = physics.at(times, physics.start)
    longest = physics.duration
    for tree in conditions:
        is_switch = np.full(len(times) - 1, False)
        for node in walk(tree):
            is_clock = isinstance(node, Comparison) and "t" in law.depends_on(node)
            if is_clock and not physics.needs_solver(node):
                is_switch |= np.diff(np.nan_to_num(values.over_time(node))) != 0
        longest = np.diff(times[1:][is_switch]).min(initial=longest)
    return float(longest) / 2
