"""Decides whether the unit in square brackets beside a formula converts it, or only labels it.

An author may have converted by hand, as in ``d [μm] = 1e6 x``, and converting that again would be
wrong. So most units convert only if the formula is plainly a quantity of their dimension in SI.
"""

from __future__ import annotations

from dataclasses import replace

from sphinx_pendulum._dimensions.inferred import Factors, Inferred
from sphinx_pendulum._options import dimensions
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.released import typed_unit
from sphinx_pendulum._units.unit import Unit

_QUANTITIES = {
    "angle": dimensions.ANGLE,
    "angular-speed": dimensions.ANGULAR_SPEED,
    "position": dimensions.LENGTH,
    "velocity": dimensions.SPEED,
    "force": dimensions.FORCE,
    "energy": dimensions.ENERGY,
    "time": dimensions.TIME,
    "mass": dimensions.MASS,
    "stiffness": dimensions.STIFFNESS,
    "ratio": dimensions.RATIO,
}
"""The quantities that can share an axis. Their usual units always convert."""

_SMALLEST_PLAIN_FACTOR = 100
"""If a unit differs from its SI unit by less than this factor, even a small number may be a
conversion, as in 3.28 x for feet."""


def declared_unit(text: str, formula: Inferred | None) -> Unit:
    """Returns the unit ``text`` for a formula of that dimension: a label, unless it converts."""
    for quantity, dimension in _QUANTITIES.items():
        if text in dimension.usual_units:
            unit = known_unit(text)
            return replace(unit, text=unit.text if "°" in unit.text else text, quantity=quantity)
    typed = typed_unit(text)
    if typed is None or typed.exponents is None:
        return Unit(text)
    if typed.factor == 1:
        return replace(typed, text=text)
    is_far_from_si = max(typed.factor, typed.per_si) >= _SMALLEST_PLAIN_FACTOR
    harmless = Factors.SMALL if is_far_from_si else Factors.NONE
    if not formula or formula.factors > harmless or not _fits(formula.exponents, typed.exponents):
        return Unit(text)
    return replace(typed, text=text, quantity=_quantity_of(typed))


def _quantity_of(unit: Unit) -> str:
    """Returns which of the ``_QUANTITIES`` a unit measures, or "" if it is none of them."""
    for quantity, dimension in _QUANTITIES.items():
        if known_unit(dimension.usual_units[0]).base == unit.base:
            return quantity
    return ""


def _fits(formula: Exponents, unit: Exponents) -> bool:
    """Returns whether a formula can be shown in a unit. A length times an angle is a length."""
    if unit.length:
        return formula.without_angle() == unit.without_angle()
    return formula.matches(unit)
