"""Carries dimensions from a run's names to the variables that formulas define."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._dimensions.declared import declared_unit
from sphinx_pendulum._dimensions.familiar import si_unit
from sphinx_pendulum._dimensions.inferred import Certainty, Inferred
from sphinx_pendulum._dimensions.names import TIME, Defined, Names
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._formulas.tree import Name, Node, names_in, spelled
from sphinx_pendulum._model.constant_dimensions import constant_meanings
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._model.run_spec import RunSpec

_NAME_OF_A_TORQUE = r"(?:tau|[tT]orque|[MNQ])(?:[\d_]\w*)?"


def with_dimension(variable: Variable, inferred: Inferred | None) -> Variable:
    """Returns the variable with that dimension, and with its SI unit if it has no unit yet."""
    variable = replace(variable, dimension=inferred)
    if variable.unit.text or inferred is None or inferred.certainty < Certainty.LIKELY:
        return variable
    # In x = t cos(t), it is far more likely that a factor of 1 is hidden than that x is a time.
    if not inferred.has_parameter and not any(inferred.exponents._replace(time=0)):
        return variable
    unit = si_unit(inferred.exponents)
    if unit.text == "J" and re.fullmatch(_NAME_OF_A_TORQUE, variable.name):
        unit = replace(unit, text="N·m")
    unit = replace(unit, quantity=variable.unit.quantity)
    return replace(variable, unit=unit, is_unit_inferred=True) if unit.text else variable


def run_names(spec: RunSpec, trees: Iterable[Node] = ()) -> Names:
    """Returns the dimensions of a run's constants, of ``define`` and of the names in those trees.

    In a figure with units of its own, no name has a dimension.
    """
    if spec.model.units != SI:
        return Names({})
    meanings = constant_meanings(spec)
    # A large mechanism has too many variables to look at all.
    for tree in (*trees, *(tree for _, tree in spec.formulas)):
        for used in names_in(tree):
            for name in (used.name, spelled(used)):
                if name in spec.starting_variables:
                    meanings[name] = _dimension_of(spec.starting_variables[name])
    meanings["t"] = TIME
    for definition, tree in spec.formulas:
        meanings[definition.name] = Defined(tree, unit=definition.unit)
    return Names(meanings)


def _dimension_of(variable: Variable) -> Inferred | None:
    """Returns a variable's dimension. A unit that is only a label says nothing of it."""
    exponents = variable.unit.exponents
    return variable.dimension or (None if exponents is None else Inferred(exponents))


def defined_variables(spec: RunSpec) -> dict[str, Variable]:
    """Returns the variables of ``define`` with their symbols and units, but without values."""
    names = run_names(spec)
    units = spec.model.units
    variables = {}
    for definition, tree in spec.formulas:
        name = definition.name
        unit = declared_unit(definition.unit, names.rule.of(tree))
        # A figure's own units of length and time are not converted.
        if units.length and units != SI and unit.quantity not in ("angle", "ratio"):
            unit = Unit(unit.text)
        variable = Variable(name, math_symbol(name), unit, np.zeros(1))
        variables[name] = with_dimension(variable, names.of(Name(name)))
    return variables
