"""Finds the title and the unit of an axis on which one or more variables are drawn."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable, shared_unit
from sphinx_pendulum._plots.noise_floor import noise_floor
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.unit import Unit

_USUAL_TITLES = {
    ("angle", "°"): "axis.angle",
    ("energy", "J"): "axis.energy",
}
"""The keys of ready-made titles, by quantity and unit."""


@dataclass(frozen=True)
class SharedAxis:
    """An axis that one or more variables are drawn on."""

    title: Label
    unit: Unit | None
    """The unit of the axis. It is None if the variables differ in kind, and each keeps its own."""
    full_turn: float
    """A whole turn in that unit if the variables are angles that wrap, and otherwise 0."""

    @property
    def is_in_degrees(self) -> bool:
        """Whether the axis shows angles in degrees."""
        return self.unit is not None and self.unit.text == "°"

    @property
    def scale(self) -> Scale:
        """The scale on which an angle goes on past half a turn."""
        return Scale(self.title, "degrees" if self.is_in_degrees else "linear", unit=self.unit_text)

    @property
    def unit_text(self) -> str:
        """The unit as the title gives it, or "" if the variables differ in theirs."""
        return self.unit.text if self.unit else ""

    @property
    def wrapping_scale(self) -> Scale:
        """The scale on which an angle that wraps leaves at one end and returns at the other."""
        if not self.full_turn:
            return self.scale
        return replace(self.scale, kind="turn", turn=self.full_turn)

    def factor(self, variable: Variable) -> float:
        """Returns the factor from SI to the unit in which this axis shows the variable."""
        return (self.unit or variable.unit).per_si

    def values_of(self, variable: Variable) -> Array:
        """Returns the variable's values in the unit in which this axis shows it."""
        return variable.values * self.factor(variable)

    def noise(self, result: Result[Any], variables: Sequence[Variable]) -> float:
        """Returns the range on this axis below which those variables only show their errors."""
        return max(noise_floor(result, variable) * self.factor(variable) for variable in variables)

    def title_from(self, words: Words, say: Translators) -> Label:
        """Returns another title for this axis: those words, followed by its unit."""
        return _with_unit(words, self.unit or Unit(), say)

    def legend_label(self, variable: Variable, say: Translators) -> Label:
        """Returns the variable's symbol, with its unit unless the axis has one for all."""
        if self.unit:
            return say.of(variable.symbol)
        return _with_unit(variable.symbol, variable.unit, say)


def axis_for(variables: Sequence[Variable], say: Translators) -> SharedAxis:
    """Returns the axis for those variables. One that has no unit takes that of the others."""
    unit = shared_unit(variables)
    if unit is None:
        titles = (_with_unit(variable.symbol, variable.unit, say) for variable in variables)
        return SharedAxis(say.join(", ", *titles), unit=None, full_turn=0)
    all_wrap = all(variable.wraps for variable in variables)
    full_turn = round(math.tau * unit.per_si, 12) if all_wrap else 0
    return SharedAxis(_title(variables, unit, say), unit, full_turn)


def _title(variables: Sequence[Variable], unit: Unit, say: Translators) -> Label:
    """Returns the title for variables in one unit. It names their quantity if it can."""
    if len(variables) == 1:
        (variable,) = variables
        if variable.title:
            return say.of(variable.title)
        return _with_unit(variable.symbol, unit, say)
    usual_title = _USUAL_TITLES.get((unit.quantity, unit.text))
    if usual_title:
        return say(usual_title)
    quantity_key = f"quantity.{unit.quantity}"
    if say.knows(quantity_key):
        return _with_unit(Phrase(quantity_key), unit, say)
    symbols = Phrase.joined(", ", *(variable.symbol for variable in variables))
    return _with_unit(symbols, unit, say)


def _with_unit(words: Words, unit: Unit, say: Translators) -> Label:
    """Returns the words, followed by the unit in brackets if there is one."""
    return say.join(" ", words, f"({unit.text})") if unit.text else say.of(words)
