"""The variables that an author defines by formulas."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import find, symbol
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name, Node, names_in
from sphinx_pendulum._model.variables import Unit, Variable, Variables
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._options import units
from sphinx_pendulum._options.define import Definition

_QUANTITIES = {
    "angle": units.ANGLE,
    "angular-speed": units.ANGULAR_SPEED,
    "position": units.LENGTH,
    "velocity": units.SPEED,
    "force": units.FORCE,
    "energy": units.ENERGY,
    "time": units.TIME,
    "mass": units.MASS,
    "stiffness": units.STIFFNESS,
    "ratio": units.RATIO,
}

Formulas = list[tuple[Definition, Node]]
"""In an order in which each needs only those before it."""


def read_formulas(
    definitions: Sequence[Definition], known: Collection[str], plot_names: Collection[str]
) -> Formulas:
    """``known`` are the names of the run's variables and of the setup's numbers."""
    names, trees, problems = {*known, *(one.name for one in definitions)}, {}, []
    for one in definitions:
        if find(one.name, known) or one.name in plot_names:
            problems.append(f"define: the name {quoted(one.name)} is taken. Choose another.")
            continue
        try:
            trees[one.name] = (one, parse(one.formula, names))
        except SetupError as error:
            problems.append(f"define: {one.name}: {error}")
    if problems:
        raise SetupError(*problems)
    ordered: Formulas = []
    while trees:
        ready = [
            name
            for name, (_, tree) in trees.items()
            if not any(used.name in trees for used in names_in(tree))
        ]
        if not ready:
            raise SetupError(
                f"define: the definition of {', '.join(trees)} goes round in a circle. Write each"
                " name in terms of other ones."
            )
        ordered += [trees.pop(name) for name in ready]
    return ordered


def with_definitions(
    variables: Variables, formulas: Formulas, numbers: Mapping[str, float]
) -> Variables:
    found, times = dict(variables), variables["t"].values

    def value_of(used: Name) -> Array | float:
        if used.name not in found:
            return 0.0 if used.primes else numbers[used.name]
        name, values = used.name, found[used.name].values
        for _ in range(used.primes):
            name += "'"
            values = found[name].values if name in found else derivative(times, values)
        return values

    for definition, tree in formulas:
        values = np.broadcast_to(evaluate(tree, value_of), times.shape).astype(float)
        if not (sound := np.abs(values) < HUGE).all():
            time = f"{times[sound.argmin()]:.3g} {variables['t'].unit.text}".strip()
            raise SetupError(
                f"define: {definition.name} = {quoted(definition.formula)} has no finite value at"
                f" t = {time}. Look for a division by zero, or a root or"
                " logarithm of a negative number; if(condition, a, b) can leave those out."
            )
        used = [found[one.name] for one in names_in(tree) if one.name in found]
        end = min((one.end for one in used if one.end), key=lambda end: end[0], default=None)
        variable = Variable(
            definition.name, symbol(definition.name), unit_named(definition.unit), values
        )
        found[definition.name] = replace(variable, end=end)
    return Variables(found.values())


def unit_named(text: str) -> Unit:
    """A unit that options know converts; any other only labels the axis."""
    for quantity, dimension in _QUANTITIES.items():
        if text in (*dimension.factors, *dimension.radian_units):
            shown = text.replace("degrees", "°").replace("degree", "°").replace("deg", "°")
            return Unit(shown, quantity, 1 / units.read_quantity(f"1 {text}", dimension))
    return Unit(text)
