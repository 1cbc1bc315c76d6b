"""Gives the dimensions of a setup's constants: its options, its parameters and its starts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from sphinx_pendulum._dimensions.inferred import PURE, Inferred
from sphinx_pendulum._dimensions.names import GRAVITY, Defined, Meaning, of_unit
from sphinx_pendulum._formulas.tree import names_in
from sphinx_pendulum._options.dimensions import RATIO
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._body.parameters import Formula
    from sphinx_pendulum._model.run_spec import RunSpec

_GRAVITY_ON_EARTH = (9.7, 10)
"""A bare g in this range is an acceleration. Another may be a damping or a coupling."""


@runtime_checkable
class SetupWithFormulas(Protocol):
    """The setup of a system whose body declares parameters."""

    @property
    def formulas(self) -> Mapping[str, Formula]:
        """The formula of each parameter, after the options have changed it."""


def meaning_of_value(formula: Formula, measure: Unit | None, is_parameter: bool = True) -> Meaning:
    """Returns what gives a parameter or a start its dimension: its unit, or else its formula."""
    if measure and measure.exponents is not None:
        return Inferred(measure.exponents, has_parameter=is_parameter)
    return Defined(formula.tree, is_parameter) if names_in(formula.tree) else None


def is_gravity_on_earth(value: float) -> bool:
    """Returns whether a ``g`` that was typed without a unit is plainly meant in m/s²."""
    low, high = _GRAVITY_ON_EARTH
    return low <= value <= high


def declared_measure(spec: RunSpec, name: str) -> Unit | None:
    """Returns the unit that the body has declared a parameter or a start in, if any."""
    option = spec.parameters.get(name)
    unit = option.dimension.declared_unit if option and option.dimension else None
    return unit if unit and unit.text else None


def constant_meanings(spec: RunSpec) -> dict[str, Meaning]:
    """Returns the meaning of each constant that ``define`` and the annotation may use."""
    meanings: dict[str, Meaning] = {"duration": of_unit("s", is_parameter=True)}
    for name, option in spec.system.setup_options.items():
        if option.dimension is RATIO:
            meanings[name] = Inferred(PURE, has_parameter=True)
        elif option.dimension:
            meanings[name] = of_unit(option.dimension.unit, is_parameter=True)
    if not isinstance(spec.setup, SetupWithFormulas):
        return meanings
    for name, formula in spec.setup.formulas.items():
        meanings[name] = meaning_of_value(formula, declared_measure(spec, name) or formula.measure)
    is_gravity = "g" in spec.system.setup_options or is_gravity_on_earth(spec.constants.get("g", 0))
    if is_gravity and meanings.get("g") is None:
        meanings["g"] = GRAVITY
    return meanings
