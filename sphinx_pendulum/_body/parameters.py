"""The parameters that a body declares with ``let`` or ``start``, from their text to their values.

``assign`` collects the text of each value, and ``read_assigned`` turns it into a ``Formula``.
``changed`` puts in what options give instead, and ``evaluated`` works out the numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from sphinx_pendulum._body.lines import EQUALS, Line, split
from sphinx_pendulum._body.parameter_kind import Amount, FittedAmount
from sphinx_pendulum._body.values import read_body_value, read_start_value
from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._formulas.angles import angle_warnings, angles_in
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import name_problem, with_primes
from sphinx_pendulum._formulas.parser import in_plain_notation
from sphinx_pendulum._formulas.tree import (
    Call,
    Name,
    Node,
    Number,
    names_in,
    spelled,
    terms,
    walk,
    without_sign,
)
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.body_values import number_node
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.unit import Unit

_LARGEST_VALUE = 1e100
_MOST_NAMES_OF_A_CIRCLE = 9


@dataclass(frozen=True)
class Formula:
    """What a name stands for, and where the author said so."""

    tree: Node
    line: Line
    measure: Unit | None = None
    """The unit that a plain number was typed with. The tree holds the converted number."""
    unit: str = ""
    """The text in square brackets beside a named formula, as in ``p [kg m/s] = m v``."""
    is_fitted: bool = False
    """Whether a fit has found the value, which is then no mistake of the author's."""


Assigned = dict[str, tuple[Line, str]]
"""For each name, the line that assigns to it and the text of its value."""

Changes = tuple[tuple[str, float | Node], ...]
"""The name and the new value of each parameter that an option sets."""


def assign(line: Line, text: str, assigned: Assigned, takes_rates: bool = False) -> None:
    """Adds assignments such as ``a = 1, b = 2`` to ``assigned``. They replace a preset's.

    ``takes_rates`` allows names with primes, such as ``x'``.
    """
    for assignment in split(text.rstrip(",; "), rf"[,;](?=[^,;=]*{EQUALS})"):
        typed_name, *values = split(assignment, EQUALS)
        if len(values) != 1 or not typed_name.strip():
            raise SetupError(
                f"{quoted(assignment.strip())} is not of the form name = value. Put commas between"
                ' several, as in "a = 1, b = 2".'
            )
        earlier_names = {name.rstrip("'") for name in assigned}
        name = with_primes(in_plain_notation(typed_name, earlier_names))
        problem = name_problem(name.rstrip("'") if takes_rates else name)
        if problem:
            raise SetupError(problem)
        if name in assigned:
            earlier, _ = assigned[name]
            if not earlier.is_of_preset:
                raise SetupError(f"{name} has a value already, from {earlier.place}. Keep one.")
        assigned[name] = (line, values[0])


def read_assigned(
    assigned: Assigned,
    names: Collection[str],
    units: BaseUnits,
    problems: list[Problem],
    are_starts: bool = False,
) -> dict[str, Formula]:
    """Returns the formula of each value that can be read. The others add to ``problems``."""
    read = read_start_value if are_starts else read_body_value
    formulas = {}
    for name, (line, text) in assigned.items():
        with line.collect_errors(problems):
            tree, unit = read(text, name, names, units)
            formulas[name] = Formula(tree, line, unit)
    return formulas


def changes_in(values: Values) -> Changes:
    """Returns those values of options that are for parameters. ``g`` may be both."""
    return tuple(
        (name, value)
        for name, value in sorted(values.items())
        if isinstance(value, Node | Amount) or name == "g"
    )


def changed(declared: Mapping[str, Formula], changes: Changes) -> dict[str, Formula]:
    """Returns the declared formulas, with the values that options give in place of their own."""
    formulas = dict(declared)
    for name, value in changes:
        if name in formulas:
            formulas[name] = Formula(
                tree=number_node(value) if isinstance(value, float) else value,
                line=formulas[name].line,
                measure=value.measure if isinstance(value, Amount) else None,
                is_fitted=isinstance(value, FittedAmount),
            )
    return formulas


def evaluated(formulas: Mapping[str, Formula], known: Mapping[str, float]) -> dict[str, float]:
    """Returns the ``known`` values together with the value of each formula."""
    values = dict(known)
    for name in in_order(formulas, _spelled_names):
        formula = formulas[name]
        for used in _spelled_names(formula.tree):
            if used not in values:
                raise formula.line.mistake(
                    f"{used} is not known before the motion starts. Give a number."
                )
        values[name] = float(evaluate(formula.tree, lambda used: values[spelled(used)]))
        # Written this way round so that NaN fails too.
        if not abs(values[name]) < _LARGEST_VALUE:
            raise formula.line.mistake(
                f"{name} has no finite value. Look for a division by zero, or a root or logarithm"
                " of a negative number."
            )
    return values


def in_order(formulas: Mapping[str, Formula], uses: Callable[[Node], Iterable[str]]) -> list[str]:
    """Returns the names of the formulas, each after the names that its tree ``uses``."""
    needs = {
        name: [used for used in uses(formula.tree) if used in formulas]
        for name, formula in formulas.items()
    }
    try:
        return [*TopologicalSorter(needs).static_order()]
    except CycleError as error:
        circle = error.args[1][::-1]
        chain = " needs ".join(circle[:_MOST_NAMES_OF_A_CIRCLE])
        raise formulas[circle[0]].line.mistake(
            f"the definition of {circle[0]} goes round in a circle: {chain}."
            " Write one of them in terms of other names."
        ) from None


def measure_of(formula: Formula, declared: Mapping[str, Formula]) -> Unit | None:
    """Returns the unit in which to show a value, if there is one.

    That is the unit as typed, or that of the parameter that it equals, or degrees for an arc sine.
    """
    tree = without_sign(formula.tree)
    if isinstance(tree, Call) and tree.function in ("asin", "acos", "atan", "atan2"):
        return known_unit("°")
    if formula.measure:
        return formula.measure
    if isinstance(tree, Name) and not tree.primes and tree.name in declared:
        return declared[tree.name].measure
    return None


def degrees_warnings(
    formulas: Mapping[str, Formula], trees: Sequence[Node], angles: Sequence[Node]
) -> Iterator[Problem]:
    """Yields a warning for each bare number above π that is used only as an angle.

    ``trees`` are all formulas of the figure, and ``angles`` those of them that are angles. The
    argument of a sine or the like is an angle too.
    """
    all_nodes = [node for tree in trees for node in walk(tree)]
    angle_terms = [term for angle in (*angles_in(*trees), *angles) for term in terms(angle)]
    for name, formula in formulas.items():
        number = without_sign(formula.tree)
        if not isinstance(number, Number) or formula.measure or formula.is_fitted:
            continue
        uses_as_angle = angle_terms.count(Name(name))
        if uses_as_angle and uses_as_angle >= all_nodes.count(Name(name)):
            for warning in angle_warnings(Call("sin", (number,))):
                yield formula.line.warning(f"{name}: {warning.text}")


def _spelled_names(tree: Node) -> list[str]:
    """Returns the names in a formula, with their primes."""
    return [spelled(name) for name in names_in(tree)]
