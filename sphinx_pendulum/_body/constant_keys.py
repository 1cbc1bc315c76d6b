"""The type of key whose value is evaluated and checked as it is read.

A plain number with its unit is read as in any option. Only what cannot be read that way is taken
for a formula of the parameters.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from typing import Any

from sphinx_pendulum._body.keys import KeyFormula, Scope
from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.values import read_body_value, without_latex
from sphinx_pendulum._body.vectors import Vector, split_vector
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.mistakes import counted_in
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.namespace import as_namespace, is_latex
from sphinx_pendulum._formulas.tree import Call, Node, Pi, names_in, walk
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.fields import Option, read_options
from sphinx_pendulum._options.kinds import Frequency, Kind, Quantity, Whole

_UNITS_OF_FORMULAS = {"angle": " rad", "omega": " rad/s"}
"""The unit of a formula, for the keys at which a bare number counts in degrees."""


@dataclass(frozen=True)
class Constant:
    """A key whose value is known before the motion starts."""

    kind: Kind
    """The kind of option that reads the value and checks its limits."""
    read_as: str = ""
    """The key that decides whether ``2 m`` is a quantity or a product, if not this one itself."""

    @property
    def allowed(self) -> str:
        """What a message says that the value may be."""
        return self.kind.allowed

    def read(self, key: str, typed: str, line: Line, scope: Scope) -> Any:
        """Returns the value in SI. Raises ``SetupError`` with the message an option would give."""
        kind = _KindWithFormulas(self.kind, key, self.read_as or key, line, scope)
        option = Option(kind, "", "")
        values, problems = read_options([(key, typed.strip())], {key: option})
        if problems:
            raise SetupError(*problems)
        return values[key]


@dataclass(frozen=True)
class _KindWithFormulas:
    """A kind of option that also takes a formula wherever ``kind`` takes a number."""

    kind: Kind
    key: str
    read_as: str
    line: Line
    scope: Scope

    @property
    def allowed(self) -> str:
        return self.kind.allowed

    def read(self, text: str) -> Any:
        """Returns the value of a plain number or of a formula, or raises ``Unreadable``."""
        if not isinstance(self.kind, Vector | Quantity | Whole | Frequency):
            return self.kind.read(text)
        words = {canonical(word) for word in re.findall(WORD, text)}
        if words.isdisjoint(self.scope.declared):
            try:
                return self.kind.read(text)
            except Unreadable:
                if not self._may_be_formula(text, words):
                    raise
        if isinstance(self.kind, Vector):
            return self._read_vector(self.kind, text)
        return self._read_number(text)

    def _may_be_formula(self, text: str, words: set[str]) -> bool:
        """Returns whether a text that names no parameter still looks like a formula."""
        known_words = {*FUNCTIONS, *as_namespace(self.scope.names).functions, "sum", "pi", "g"}
        if words & known_words or is_latex(text) or re.search(r"[*+^√]|\d -|\d/ ?\(", text):
            return True
        # Where there are parameters, a word without a number is most likely a misspelt one.
        has_number = re.search(r"(?<!\w)\d", text)
        return bool(self.scope.declared and words and not has_number)

    def _read_vector(self, kind: Vector, text: str) -> tuple[Any, ...]:
        """Returns the value of each component, any of which may be a formula."""
        components, suffix = split_vector(text, kind.sizes, has_formulas=True)
        item = replace(self, kind=kind.item)
        return tuple(item.read(_with_suffix(text.strip(), suffix)) for text in components)

    def _read_number(self, text: str) -> Any:
        """Returns the value of one formula, once ``kind`` has checked its limits."""
        formula = text
        unit = _UNITS_OF_FORMULAS.get(self.key, "")
        if isinstance(self.kind, Frequency) and (typed_unit := re.search(r" (Hz|rad/s)$", text)):
            formula = text[: typed_unit.start()]
            unit = typed_unit[0]
        values = self.scope.values
        names = replace(as_namespace(self.scope.names), names=values, constants=values)
        try:
            tree, measure = read_body_value(formula, self.read_as, names, self.scope.units)
        except SetupError as error:
            reasons = (str(counted_in("value", problem)) for problem in error.records)
            raise Unreadable(f"cannot be read: {' '.join(reasons)}") from None
        if measure:
            # It is a plain number after all, whose unit is spelled like a parameter.
            return self.kind.read(without_latex(text))
        value = self._evaluate(tree)
        if isinstance(self.kind, Frequency) and not unit:
            unit = f" {self._frequency_unit(tree, text)}"
        if isinstance(self.kind, Whole) and math.isfinite(value):
            value = round(value, 9)
        try:
            return self.kind.read(f"{value!r}{unit}")
        except Unreadable as reason:
            raise Unreadable(f"comes to {value:.6g}, which {reason}") from None

    def _evaluate(self, tree: Node) -> float:
        """Returns the value of a formula, and records the formula and its warnings in the scope."""
        if any(name.primes for name in names_in(tree)):
            raise Unreadable("has a rate, but a parameter does not change.")
        unit = self.kind.dimension.unit if isinstance(self.kind, Quantity | Frequency) else ""
        self.scope.key_formulas.append(KeyFormula(self.key, Formula(tree, self.line), unit))
        # Within a sine, the check takes the whole formula for an angle.
        warnings = angle_warnings(Call("sin", (tree,)) if self.key == "angle" else tree)
        self.scope.warnings.extend(self.line.warning(warning.text) for warning in warnings)
        return float(evaluate(tree, lambda name: self.scope.values[name.name]))

    def _frequency_unit(self, tree: Node, text: str) -> str:
        """Returns Hz or rad/s, whichever the parameters in a formula were declared in."""
        units = self._units_of_parameters(tree) & {"1/s", "rad/s"}
        # "2 pi f" may be in rad/s already, so it needs a unit of its own.
        if len(units) != 1 or Pi() in walk(tree):
            raise Unreadable(f"has no clear unit. Write {text} rad/s or {text} Hz.")
        return "Hz" if units == {"1/s"} else "rad/s"

    def _units_of_parameters(self, tree: Node) -> set[str]:
        """Returns the SI units of the parameters that a formula depends on."""
        units = set()
        for name in names_in(tree):
            parameter = self.scope.declared.get(name.name)
            if parameter and parameter.measure:
                units.add(parameter.measure.base)
            elif parameter:
                units |= self._units_of_parameters(parameter.tree)
        return units


def _with_suffix(component: str, suffix: str) -> str:
    """Returns a vector's component with what follows the brackets, which acts on all of it."""
    is_compound = re.search(r"(?<!\d[eE])[-+^]", component[1:])
    is_negative_base = component.startswith("-") and re.match(r" *(\^|\*\*|[²³])", suffix)
    if suffix and (is_compound or is_negative_base):
        return f"({component}){suffix}"
    return component + suffix
