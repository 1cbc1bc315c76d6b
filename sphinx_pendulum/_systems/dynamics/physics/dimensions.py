"""Gives the dimensions of a law's names, and that of its energy."""

from __future__ import annotations

from functools import lru_cache

from sphinx_pendulum._dimensions.inferred import ANGLE, ENERGY, LENGTH, Certainty, Inferred
from sphinx_pendulum._dimensions.names import GRAVITY, TIME, Defined, Meaning, Names
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.constant_dimensions import is_gravity_on_earth, meaning_of_value
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics.language.constraints import multipliers_of
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._units.exponents import Exponents


def law_names(setup: Setup) -> Names:
    """Returns the dimensions of the law's names. Under the option ``units`` they have none."""
    if setup.units != SI:
        return Names({})
    law = setup.law
    constants = {
        name: meaning_of_value(formula, setup.measure(name), name in law.parameters)
        for name, formula in setup.formulas.items()
    }
    has_bare_g = "g" in law.parameters and constants["g"] is None
    if has_bare_g and (setup.way.parts_act or is_gravity_on_earth(setup.parameters["g"])):
        constants["g"] = GRAVITY
    names = _names(law, tuple(constants.items()))
    if not law.multipliers:
        return names
    return _with_multipliers(law, tuple(constants.items()), energy_dimension(setup, names))


@lru_cache(16)
def _with_multipliers(
    law: Law, constants: tuple[tuple[str, Meaning], ...], energy: Inferred | None
) -> Names:
    """Returns the names with the multipliers. Each times its gap or slip's path is an energy."""
    meanings = dict(constants)
    for name, usual in _placed_coordinates(law).items():
        meanings[name] = meanings[name] or Inferred(usual, Certainty.LIKELY)
    names = _names(law, tuple(meanings.items()))
    for statement in multipliers_of(law):
        relation = names.rule.of(statement.relation)
        if energy and relation and not relation.is_number:
            if law.has_rates(statement.relation):
                relation = relation.rate(-1)
            # Whatever bare numbers a relation has, its terms are meant to have one dimension.
            certainty = min(energy.certainty, max(relation.certainty, Certainty.LIKELY))
            exponents = energy.dimension.times(relation.dimension, -1)
            meanings[statement.name] = Inferred(exponents, certainty, has_parameter=True)
    return _names(law, tuple(meanings.items()))


def _placed_coordinates(law: Law) -> dict[str, Exponents]:
    """Returns the dimension of each coordinate that is a part's x, y, z or angle as it stands."""
    dimensions = {}
    for name, formula in law.definitions.items():
        if "." in name and isinstance(formula.tree, Name) and formula.tree.name in law.coordinates:
            dimensions[formula.tree.name] = ANGLE if name.endswith(".angle") else LENGTH
    return dimensions


@lru_cache(16)
def _names(law: Law, constants: tuple[tuple[str, Meaning], ...]) -> Names:
    """Returns the names. They are cached, since a fit or a scan asks for each of its setups."""
    meanings: dict[str, Meaning] = {"t": TIME, **dict(constants)}
    for name, formula in law.definitions.items():
        if name in law.named_formulas:
            meanings[name] = Defined(formula.tree, unit=formula.unit)
        else:
            usual = ANGLE if name.endswith(".angle") else LENGTH
            meanings[name] = Defined(formula.tree, usual=usual)
    return Names(meanings)


def energy_dimension(setup: Setup, names: Names) -> Inferred | None:
    """Returns the dimension of the law's energies, which is that of its Lagrangian."""
    way = setup.way
    if way.parts_act:
        # A mass that was left out is 1 kg.
        return Inferred(ENERGY, Certainty.LIKELY) if setup.units == SI else None
    source = way.generating_function or way.claimed_energy
    return names.of(source) if source else None
