"""Reads another value for a body's parameter, as ``set``, ``vary`` and ``scan`` give it."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from dataclasses import dataclass

from sphinx_pendulum._body.values import read_body_value, read_start_value
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Node, names_in
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.dimensions import Dimension
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._spelling import keyword, tidy
from sphinx_pendulum._units.unit import Unit


class Amount(float):
    """A number that an option gives to a parameter, already converted from its unit."""

    measure: Unit | None = None
    """The unit that it was typed in, if any."""


class FittedAmount(Amount):
    """A value that a fit tries or has found."""


@dataclass(frozen=True)
class ParameterKind:
    """The kind of option that a parameter is. It reads an ``Amount``, or the tree of a formula."""

    name: str
    measure: Unit | None
    """The unit that the body declared the parameter in, if any."""
    constants: Collection[str]
    """The names that its formula may use."""
    names: Collection[str]
    """All the names that the figure declares."""
    units: BaseUnits
    """The length and the time in which the figure counts."""

    @property
    def allowed(self) -> str:
        example = f" such as 2 {self.measure.text}" if self.measure else ""
        return f"a number{example}, or a formula of other parameters"

    @property
    def dimension(self) -> Dimension:
        """Tells labels and texts to print the parameter in its declared unit."""
        unit = self.measure or Unit()
        return Dimension("a number", unit.text, declared_unit=unit)

    def read(self, text: str) -> Amount | Node:
        """Returns a number, or the tree of a formula that uses other parameters."""
        if self.name == "g" and keyword(text) in GRAVITY.words:
            text = f"{GRAVITY.read(text)} m/s²"
        # As in every option, a lone comma between digits is a decimal one.
        text = re.sub(r"^(-?\d+),(?!\d{3}\b)(\d+[^,]*)$", r"\1.\2", tidy(text))
        read = read_body_value if self.name in self.constants else read_start_value
        try:
            tree, unit = read(text, self.name, self.names, self.units)
        except SetupError as error:
            raise Unreadable(f"cannot be used: {error}") from None
        used_names = names_in(tree)
        if any(used.primes or used.name not in self.constants for used in used_names):
            raise Unreadable("uses a name that is not a parameter.")
        if used_names:
            return tree
        amount = Amount(evaluate(tree, lambda _: math.nan))
        amount.measure = unit
        if not math.isfinite(amount):
            raise Unreadable("is not a finite number.")
        self._check_unit(amount, text)
        return amount

    def _check_unit(self, amount: Amount, text: str) -> None:
        """Refuses a unit of another dimension, and a bare number that could be in two units."""
        declared = self.measure
        if declared is None:
            return
        if amount.measure:
            if not amount.measure.converts_to(declared):
                raise Unreadable(
                    f"has the unit {amount.measure.text}, but {self.name} is in {declared.text}."
                )
            return
        is_plainly_radians = declared.base.startswith("rad") and re.search("pi|π|°", text)
        if declared.factor != 1 and amount and not is_plainly_radians:
            space = "" if declared.text.startswith("°") else " "
            raise Unreadable(
                f"can mean {text}{space}{declared.text} or {text} {declared.base}."
                " Write the one you mean."
            )
