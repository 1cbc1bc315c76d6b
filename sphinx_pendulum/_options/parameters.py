"""The parameters that a body declares with ``let``, and the options that reach them."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from sphinx_pendulum._errors import FigureWarning, SetupError, quoted
from sphinx_pendulum._formulas.angles import angle_warnings, angles_in
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import name_problem, with_primes
from sphinx_pendulum._formulas.tree import (
    Call,
    Name,
    Negation,
    Node,
    Number,
    names_in,
    spelled,
    terms,
    walk,
)
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.lines import EQUALS, Line, split
from sphinx_pendulum._options.measures import DEGREES, Measure, number_node, read_value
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


Assigned = dict[str, tuple[Line, str]]
"""By name: its line, and the text of its value."""
Changes = tuple[tuple[str, float | Node], ...]
"""What options give to parameters."""


def assign(line: Line, text: str, found: Assigned, takes_rates: bool = False) -> None:
    """Adds assignments such as ``a = 1, b = 2`` to ``found``. They replace a preset's."""
    for one in split(text.rstrip(",; "), rf"[,;](?=[^,;=]*{EQUALS})"):
        name, *values = split(one, EQUALS)
        if len(values) != 1 or not name.strip():
            raise SetupError(
                f"{quoted(one.strip())} is not of the form name = value. Put commas between"
                ' several, as in "a = 1, b = 2".'
            )
        name = with_primes(name)
        if problem := name_problem(name.rstrip("'") if takes_rates else name):
            raise SetupError(problem)
        if name in found and not found[name][0].is_of_preset:
            raise SetupError(f"{name} has a value already, from {found[name][0].place}. Keep one.")
        found[name] = line, values[0]


def read_assigned(
    typed: Assigned, names: Collection[str], units: BaseUnits, problems: list[str]
) -> dict[str, Formula]:
    """The values that can be read. The others add to ``problems``."""
    found = {}
    for name, (line, text) in typed.items():
        with line.noting(problems):
            tree, measure = read_value(text, name, names, units)
            found[name] = Formula(tree, line, measure)
    return found


def changes_in(values: Values) -> Changes:
    """``g`` may be an option as well as a parameter."""
    return tuple(
        (n, v) for n, v in sorted(values.items()) if isinstance(v, Node | Amount) or n == "g"
    )


def changed(declared: Mapping[str, Formula], changes: Changes) -> dict[str, Formula]:
    found = dict(declared)
    for name, value in changes:
        if name in found:
            tree = number_node(value) if isinstance(value, float) else value
            found[name] = Formula(tree, found[name].line, getattr(value, "measure", None))
    return found


def evaluated(formulas: Mapping[str, Formula], known: Mapping[str, float]) -> dict[str, float]:
    """The ``known`` values, and those of the formulas."""
    found = dict(known)
    for name in in_order(formulas, lambda tree: map(spelled, names_in(tree))):
        one = formulas[name]
        if late := [used for used in map(spelled, names_in(one.tree)) if used not in found]:
            raise one.line.mistake(
                f"{late[0]} is not known before the motion starts. Give a number."
            )
        found[name] = float(evaluate(one.tree, lambda used: found[spelled(used)]))
        if not abs(found[name]) < 1e100:
            raise one.line.mistake(
                f"{name} has no finite value. Look for a division by zero, or a root or logarithm"
                " of a negative number."
            )
    return found


def measure_of(formula: Formula, declared: Mapping[str, Formula]) -> Measure | None:
    """The unit as typed, or that of the parameter that it equals, or degrees for an arc sine."""
    tree = formula.tree.operand if isinstance(formula.tree, Negation) else formula.tree
    if isinstance(tree, Call) and tree.function in ("asin", "acos", "atan", "atan2"):
        return DEGREES
    other = declared.get(tree.name) if isinstance(tree, Name) and not tree.primes else None
    return formula.measure or (other.measure if other else None)


def degrees_warnings(
    values: Mapping[str, Formula], trees: Sequence[Node], angles: Sequence[Node]
) -> Iterator[FigureWarning]:
    """For a bare value above π that ``trees`` use only in sines, or as one of ``angles``."""
    nodes = [node for tree in trees for node in walk(tree)]
    parts = [term for angle in (*angles_in(*trees), *angles) for term in terms(angle)]
    for name, one in values.items():
        bare = one.tree.operand if isinstance(one.tree, Negation) else one.tree
        is_angle = 0 < parts.count(Name(name)) >= nodes.count(Name(name))
        if is_angle and isinstance(bare, Number) and not one.measure:
            yield from (
                one.line.warning(f"{name}: {w}") for w in angle_warnings(Call("sin", (bare,)))
            )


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
    """All the names that the figure declares."""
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
