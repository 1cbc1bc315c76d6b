"""Converts a column of measurements from the unit in its heading.

A "released" unit is one that version 0.2.0 knew. Documents that were written for that version must
keep their meaning, so some conversions depend on whether a unit is released.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._model.measurements import Measurements
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import find_unit, known_unit
from sphinx_pendulum._units.released import (
    RELEASED_UNITS,
    is_released_heading,
    released_unit,
    typed_unit,
)
from sphinx_pendulum._units.unit import Unit

_NO_UNIT = ("", "-", "1")
"""The texts by which a heading says that its column has no unit."""
_ANGULAR_SPEED = Exponents(angle=1, time=-1)
_SI_UNITS = {
    "time": "s",
    "angle": "rad",
    "angular-speed": "rad/s",
    "position": "m",
    "velocity": "m/s",
    "force": "N",
    "energy": "J",
}
"""The unit of each quantity, for a variable whose own text names no known unit."""


class Conversion(NamedTuple):
    """How the numbers of a column become those of its variable."""

    factor: float
    """What the numbers are multiplied by."""
    is_doubtful: bool = False
    """Whether the heading can also be read in another way, so that the author gets advice."""


def conversion(typed: str, wanted: Unit, units: BaseUnits) -> Conversion:
    """Returns how to convert a column in the unit ``typed``, for a variable shown in ``wanted``.

    A column without a unit needs no conversion. Raises ``SetupError`` if the unit does not fit, in
    words that follow the column's name.
    """
    if typed in _NO_UNIT:
        return Conversion(1)
    exact = typed_unit(typed)
    if typed == wanted.text or (exact and exact.text == wanted.text):
        return Conversion(1 / wanted.per_si)
    if not wanted.text and wanted.quantity not in _SI_UNITS:
        return _without_dimension(typed, units)
    target = _target(wanted, units)
    # Many programs write 1/s for rad/s.
    if exact and exact.text == "s⁻¹" and target and target.exponents == _ANGULAR_SPEED:
        return Conversion(1)
    for reading in _readings(typed):
        unit = units.converted(reading)
        if unit and target and unit.converts_to(target) and _agrees_with_label(unit, wanted):
            is_doubtful = exact is not None and exact != reading and exact.converts_to(target)
            return Conversion(unit.factor, is_doubtful)
    own = units.own_unit(typed)
    if own and target and own.converts_to(target):
        return Conversion(own.factor)
    raise SetupError(f"has the unit {quoted(typed)}. Allowed: {_allowed(wanted, target, units)}.")


def unit_advice(measured: Measurements) -> Iterator[Problem]:
    """Yields advice for each column whose conversion is doubtful."""
    for name, column in measured.columns.items():
        if column.has_unit and column.own_unit:
            unit = _readings(column.own_unit)[0]
            if is_released_heading(column.own_unit):
                fault = f"is read as {unit.text}. If that is meant, write it so"
            else:
                fault = (
                    f"is not converted, since {name} has no unit. If the numbers are right as they"
                    f" are, write :columns: {columns_option(measured, {name: '1'})}. If not, give"
                    f" {name} a unit"
                )
            yield Problem(
                f"data: in {quoted(measured.file)}, the unit {quoted(column.own_unit)} of {name}"
                f" {fault}.",
                kind="advice",
            )


def columns_option(measured: Measurements, units: Mapping[str, str]) -> str:
    """Returns a value of ``columns`` that keeps all columns, and gives some of them ``units``."""
    return "; ".join(
        f"{name} [{units[name]}] = {column.place}" if name in units else f"{name} = {column.place}"
        for name, column in measured.columns.items()
    )


def _readings(typed: str) -> list[Unit]:
    """Returns the units that a heading can mean, the likeliest first.

    Spreadsheets add capitals, so ``Mm`` is more likely millimetres than megametres.
    """
    exact = typed_unit(typed)
    in_small_letters = typed_unit(typed.lower())
    is_released = exact is not None and released_unit(exact.text) is not None
    readings = [exact] if exact else []
    if in_small_letters and released_unit(in_small_letters.text) and not is_released:
        readings.insert(0, in_small_letters)
    return readings


def _without_dimension(typed: str, units: BaseUnits) -> Conversion:
    """Returns the conversion for a variable that has no unit, and so accepts a column in any.

    The author's equations may be written in the column's unit. So only the units that version 0.2.0
    converted here are converted, and the others keep their numbers.
    """
    readings = _readings(typed)
    if not readings:
        return Conversion(1)
    unit = readings[0]
    if units != SI and unit.base != "rad":
        return Conversion(1)
    if is_released_heading(typed):
        return Conversion(unit.factor)
    return Conversion(1, is_doubtful=unit.factor != 1)


def _target(wanted: Unit, units: BaseUnits) -> Unit | None:
    """Returns a unit with the dimension of the variable, or None if that is not known."""
    unit = units.own_unit(wanted.text) or typed_unit(wanted.text)
    return unit or find_unit(_SI_UNITS.get(wanted.quantity, ""))


def _agrees_with_label(unit: Unit, wanted: Unit) -> bool:
    """Returns whether a column in ``unit`` may be converted to SI for this variable.

    It may not if the variable is only labelled with a unit such as ft, since its values may then be
    in that unit and not in SI. Version 0.2.0 converted to SI all the same, so that is kept for the
    units that it knew.
    """
    label = typed_unit(wanted.text)
    if label is None or label.factor == 1 or wanted.factor != 1 or wanted.quantity:
        return True
    return bool(released_unit(label.text) and released_unit(unit.text))


def _allowed(wanted: Unit, target: Unit | None, units: BaseUnits) -> str:
    """Returns the units that a message offers for the variable."""
    if target is None or units != SI or not _agrees_with_label(target, wanted):
        return wanted.text or "no unit"
    usual = [text for text in RELEASED_UNITS if known_unit(text).base == target.base]
    return f"{', '.join(usual or [target.base])}, or another unit of that kind"
