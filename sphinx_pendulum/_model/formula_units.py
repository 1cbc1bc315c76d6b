"""Converts a formula to its declared unit, and advises where that unit is only a label."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._units.released import typed_unit
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._formulas.tree import Node


def unit_of_formula(text: str, tree: Node, unit_of_name: Callable[[str], str]) -> Unit:
    """Returns the unit ``text`` for the formula ``tree``. It is a mere label unless it converts."""
    # Every figure loads this module, and most have no formula.
    from sphinx_pendulum._dimensions.declared import declared_unit
    from sphinx_pendulum._dimensions.names import Names, of_unit
    from sphinx_pendulum._formulas.tree import names_in

    names = Names({used.name: of_unit(unit_of_name(used.name)) for used in names_in(tree)})
    return declared_unit(text, names.rule.of(tree))


def unconverted_units(variables: Variables) -> Iterator[Problem]:
    """Yields advice for each variable whose unit could convert, but is only a label."""
    for name, variable in variables.items():
        advice = advice_on_label(name, variable.unit)
        if advice:
            yield advice


def advice_on_label(subject: str, unit: Unit) -> Problem | None:
    """Returns advice if the unit of a formula could convert, but is only a label."""
    known = typed_unit(unit.text)
    if known is None or known.factor == 1 or unit.factor != 1:
        return None
    return Problem(
        f"{subject} [{unit.text}] is labelled but not converted, since its formula may already"
        f" count in that unit. If it gives {known.base or 'a plain ratio'}, multiply it by"
        f" {known.per_si:g}.",
        kind="advice",
    )
