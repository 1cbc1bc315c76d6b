"""Turns the formulas of the option ``define`` into variables of a run."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem, SetupError, collect_errors, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.namespace import Namespace, find
from sphinx_pendulum._formulas.own_functions import Signature, TypedFunction, with_functions
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name, Node, names_in
from sphinx_pendulum._model.variables import Variable, Variables
from sphinx_pendulum._numerics.differences import IMAGINARY_STEP, complex_step_derivative
from sphinx_pendulum._numerics.initial_value_problem import HUGE
from sphinx_pendulum._options.define import Definition

Formulas = list[tuple[Definition, Node]]
"""The definitions with their parsed formulas, ordered so that each uses only those before it."""


def read_formulas(
    definitions: Sequence[Definition], known: Namespace, plot_names: Collection[str]
) -> Formulas:
    """Returns the parsed definitions of variables, or raises ``SetupError`` with all mistakes.

    ``known`` has the run's variables, the setup's numbers and the functions of a body.
    """
    problems: list[Problem] = []
    of_variables = []
    functions = {}
    for definition in definitions:
        name = definition.name
        if find(name, known) or name in plot_names or name in known.functions:
            problems.append(Problem(f"define: the name {quoted(name)} is taken. Choose another."))
        elif definition.arguments:
            signature = Signature(name, definition.arguments)
            functions[name] = TypedFunction(signature, definition.formula, definition.is_latex)
        else:
            of_variables.append(definition)
    with_variables = known.with_names(definition.name for definition in of_variables)
    names, errors = with_functions(with_variables, functions)
    for name, error in errors.items():
        problems += [problem.about(f"define: {name}") for problem in error.records]
    formulas: Formulas = []
    for definition in of_variables:
        with collect_errors(problems, f"define: {definition.name}"):
            tree = parse(definition.formula, replace(names, is_latex=definition.is_latex))
            formulas.append((definition, tree))
    if problems:
        raise SetupError(*problems)
    return _in_order(formulas)


def _in_order(formulas: Formulas) -> Formulas:
    """Returns the formulas with each after those that it uses, and otherwise as they were typed."""
    waiting = {definition.name: (definition, tree) for definition, tree in formulas}
    ordered: Formulas = []
    while waiting:
        ready = [
            name
            for name, (_, tree) in waiting.items()
            if not any(used.name in waiting for used in names_in(tree))
        ]
        if not ready:
            raise SetupError(
                f"define: the definition of {', '.join(waiting)} goes round in a circle. Write each"
                " name in terms of other ones."
            )
        ordered += [waiting.pop(name) for name in ready]
    return ordered


def with_definitions(
    variables: Variables,
    formulas: Formulas,
    numbers: Mapping[str, float],
    blanks: Mapping[str, Variable],
) -> Variables:
    """Returns the variables, and after them those that the formulas define.

    ``numbers`` are the constants of the setup, and ``blanks`` the ``defined_variables``.
    """
    by_name = dict(variables)
    time = variables["t"]
    times = time.values

    def value_of(used: Name) -> Array | float:
        if used.name not in by_name:
            return 0.0 if used.primes else numbers[used.name]
        variable = by_name[used.name]
        for _ in range(used.primes):
            variable = variables.rate_of(variable)
        return variable.values

    def stepped_value_of(used: Name) -> Any:
        """Returns the value at the time t + i ``IMAGINARY_STEP``, to first order.

        A formula of such values has its time derivative in its imaginary part.
        """
        return value_of(used) + 1j * IMAGINARY_STEP * value_of(Name(used.name, used.primes + 1))

    def rate(tree: Node, values: Array) -> Array:
        return complex_step_derivative(times, values, evaluate(tree, stepped_value_of))

    for definition, tree in formulas:
        values = np.broadcast_to(evaluate(tree, value_of), times.shape).astype(float)
        _check_finite(definition, values, time)
        inputs = [by_name[used.name] for used in names_in(tree) if used.name in by_name]
        ends = [variable.end for variable in inputs if variable.end]
        by_name[definition.name] = replace(
            blanks[definition.name],
            source=values,
            end=min(ends, key=lambda end: end[0], default=None),
            rates=[partial(rate, tree, values)],
        )
    return Variables(by_name.values())


def _check_finite(definition: Definition, values: Array, time: Variable) -> None:
    is_finite = np.abs(values) < HUGE
    if not is_finite.all():
        instant = f"{time.values[is_finite.argmin()]:.3g} {time.unit.text}".strip()
        raise SetupError(
            f"define: {definition.name} = {quoted(definition.formula)} has no finite value at"
            f" t = {instant}. Look for a division by zero, or a root or"
            " logarithm of a negative number; if(condition, a, b) can leave those out."
        )
