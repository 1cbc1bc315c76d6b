"""Writes a variable as a function of one or two others, by following its formulas."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Node, names_in, spelled
from sphinx_pendulum._model.potential import Relation
from sphinx_pendulum._model.result import Result

_CONSERVED_WITHIN = 1e-6
"""A variable counts as a constant if it changes by less than this share of itself."""


class Relations:
    """All that is known of how the variables of one run follow from each other."""

    def __init__(self, result: Result[Any]) -> None:
        spec = result.spec
        self._variables = result.variables
        of_system = spec.system.relations or _built_in_relations
        self._relations = dict(of_system(result))
        constants = {
            name: value
            for name, value in (spec.constants | {"duration": result.duration}).items()
            if name not in self._variables
        }
        for definition, tree in spec.formulas:
            self._relations[definition.name] = relation_of(tree, constants)

    def inputs_of(self, name: str, given: Collection[str] = ()) -> list[str]:
        """Returns the variables on which one depends: any ``given``, and those with no formula."""
        inputs = []
        seen = {name}
        pending = [name]
        while pending:
            current = pending.pop()
            if current in given or current not in self._relations:
                inputs.append(current)
                continue
            pending += [used for used in self._relations[current].inputs if used not in seen]
            seen.update(pending)
        return self._in_order(inputs)

    def named_inputs_of(self, name: str) -> list[str]:
        """Returns the variables that a variable's own formula names."""
        return self._in_order(self._relations[name].inputs if name in self._relations else [])

    def _in_order(self, names: Sequence[str]) -> list[str]:
        order = {name: number for number, name in enumerate(self._variables)}
        return sorted(names, key=lambda name: (order.get(name, len(order)), name))

    def function_of_one(self, name: str, coordinate: str) -> Callable[[Array], Array] | None:
        """Returns a variable as a function of the coordinate alone, or None if it is none.

        Its formula may use named quantities that the run conserves, such as an angular momentum.
        """
        if name == coordinate or name not in self._relations:
            return None
        if self.inputs_of(name, [coordinate]) == [coordinate]:
            return self.function(name, [coordinate])
        conserved = {
            other: float(self._variables[other].values[0])
            for other in self._relations
            if other not in (name, coordinate) and self._is_conserved(other, coordinate)
        }
        inputs = self.inputs_of(name, [coordinate, *conserved])
        if [used for used in inputs if used not in conserved] != [coordinate]:
            return None
        return self.function(name, [coordinate], conserved)

    def _is_conserved(self, name: str, coordinate: str) -> bool:
        """Returns whether a formula that is not of the coordinate alone keeps its value."""
        if name not in self._variables or self.inputs_of(name, [coordinate]) == [coordinate]:
            return False
        values = self._variables[name].values
        return bool(np.ptp(values) <= _CONSERVED_WITHIN * np.abs(values).max())

    def function(
        self, name: str, arguments: Sequence[str], fixed: Mapping[str, float] | None = None
    ) -> Callable[..., Array]:
        """Returns the function that computes a variable from an array for each argument."""

        def compute(*arrays: Array) -> Array:
            arrays = tuple(np.broadcast_arrays(*arrays))
            known: dict[str, Any] = {**(fixed or {}), **dict(zip(arguments, arrays, strict=True))}
            with np.errstate(all="ignore"):
                values = np.broadcast_to(self._value(name, known), arrays[0].shape)
                return np.where(np.abs(values) < 1e150, values, np.nan)

        return compute

    def _value(self, name: str, known: dict[str, Any]) -> Any:
        if name not in known:
            relation = self._relations[name]
            inputs = {used: self._value(used, known) for used in relation.inputs}
            known[name] = relation.compute(inputs)
        return known[name]


def relation_of(tree: Node, constants: Mapping[str, float]) -> Relation:
    """Returns the relation that a formula states. Its other names are those constants."""
    inputs = [spelled(used) for used in names_in(tree) if used.name not in constants]

    def compute(values: Mapping[str, Array]) -> Any:
        known: dict[str, Array | float] = {**constants, **values}
        # The only names that are missing are the rates of constants.
        return evaluate(tree, lambda used: known.get(spelled(used), 0.0))

    return Relation([*dict.fromkeys(inputs)], compute)


def _built_in_relations(result: Result[Any]) -> dict[str, Relation]:
    """Returns the potential energy as a function of the coordinates, if those are variables."""
    model = result.model
    if model.streaming or model.switching or "potential" not in result.variables:
        return {}
    # Numbers that all differ tell which variable is which component of the state.
    state = 0.1 + np.sqrt(np.arange(2.0, len(model.law.start) + 2))
    variables = model.variables_at(np.zeros(1), state[:, None])
    names = {float(variables[name].values[0]): name for name in reversed([*variables])}
    coordinates = [names.get(float(value), "") for value in state[: model.law.coordinates]]
    if not coordinates or not all(coordinates):
        return {}
    return {"potential": Relation(coordinates, partial(_potential_at, result, coordinates))}


def _potential_at(
    result: Result[Any], coordinates: Sequence[str], values: Mapping[str, Array]
) -> Array:
    """Returns the potential energy of a model that stands still at those coordinates."""
    rows = np.broadcast_arrays(*(values[name] for name in coordinates))
    states = np.zeros((len(result.model.law.start), rows[0].size))
    states[: len(rows)] = np.reshape(rows, (len(rows), -1))
    variables = result.model.variables_at(np.zeros(rows[0].size), states)
    return variables["potential"].values.reshape(rows[0].shape)
