"""The parameters that a body declares with ``let``, and the options that reach them."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import with_primes
from sphinx_pendulum._formulas.tree import Node, names_in
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.lines import EQUALS, Line, split
from sphinx_pendulum._options.measures import Measure, read_value
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._options.units import Dimension, Unreadable
from sphinx_pendulum._spelling import keyword, tidy


@dataclass(frozen=True)
class Formula:
    """What a name stands for, and where the author said so."""

    tree: Node
    line: Line
    measure: Measure | None = None
    unit: str = ""
    """For an axis, as in ``p [kg m/s] = m v``."""


class Amount(float):
    """A value from an option, in SI, with the unit that it was typed in."""

    measure: Measure | None = None


def assignments(text: str) -> Iterator[tuple[str, str]]:
    """Each name and value of ``a = 1, b = 2``."""
    for one in split(text.rstrip(",; "), rf"[,;](?=[^,;=]*{EQUALS})"):
        name, *values = split(one, EQUALS)
        if len(values) != 1 or not name.strip():
            raise SetupError(
                f"{quoted(one.strip())} is not of the form name = value. Put commas between"
                ' several, as in "a = 1, b = 2".'
            )
        yield with_primes(name), values[0]


def in_order(formulas: Mapping[str, Formula], uses: Callable[[Node], Iterable[str]]) -> list[str]:
    """Their names, each after those that it ``uses``."""
    graph = {name: [n for n in uses(one.tree) if n in formulas] for name, one in formulas.items()}
    try:
        return [*TopologicalSorter(graph).static_order()]
    except CycleError as error:
        circle = error.args[1][::-1]
        raise formulas[circle[0]].line.mistake(
            f"the definition of {circle[0]} goes round in a circle: {' needs '.join(circle[:9])}."
            " Write one of them in terms of other names."
        ) from None


@dataclass(frozen=True)
class _TypedUnit(Dimension):
    factor: float = 1

    def to_bare(self, si: float) -> float:
        return si / self.factor


@dataclass(frozen=True)
class ParameterKind:
    """Reads another value for a parameter: an ``Amount``, or the tree of a formula."""

    name: str
    measure: Measure | None
    constants: Collection[str]
    """The names that its formula may use."""
    names: Collection[str]
    """All of the figure."""
    units: BaseUnits

    @property
    def allowed(self) -> str:
        example = f" such as 2 {self.measure.text}" if self.measure else ""
        return f"a number{example}, or a formula of other parameters"

    @property
    def dimension(self) -> Dimension:
        measure = self.measure or Measure("", "")
        return _TypedUnit("a number", measure.text, {}, factor=measure.factor)

    def read(self, text: str) -> Amount | Node:
        if self.name == "g" and keyword(text) in GRAVITY.words:
            text = f"{GRAVITY.read(text)} m/s²"
        # As in every option, a lone comma between digits is a decimal one.
        text = re.sub(r"^(-?\d+),(?!\d{3}\b)(\d+[^,]*)$", r"\1.\2", tidy(text))
        try:
            tree, measure = read_value(text, self.name, self.names, self.units)
        except SetupError as error:
            raise Unreadable(f"cannot be used: {error}") from None
        if used := names_in(tree):
            if any(one.primes or one.name not in self.constants for one in used):
                raise Unreadable("uses a name that is not a parameter.")
            return tree
        amount, own = Amount(evaluate(tree, lambda _: math.nan)), self.measure
        amount.measure = measure
        if not math.isfinite(amount):
            raise Unreadable("is not a finite number.")
        if own and measure and own.base != measure.base:
            raise Unreadable(f"has the unit {measure.text}, but {self.name} is in {own.text}.")
        is_radians = own and own.base.startswith("rad") and re.search("pi|π|°", text)
        if own and own.factor != 1 and amount and not measure and not is_radians:
            raise Unreadable(
                f"can mean {text} {own.text} or {text} {own.base}. Write the one you mean.".replace(
                    " °", "°"
                )
            )
        return amount
