"""Lets the value of a key be a formula of the parameters.

A plain number with its unit is read as in any option. Only what that cannot read is a formula.
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sphinx_pendulum._errors import FigureWarning, SetupError
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.tree import Call, Node, Pi, names_in, walk
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._options.kinds import Frequency, Kind, Quantity, Whole
from sphinx_pendulum._options.lines import Line, masked, split
from sphinx_pendulum._options.measures import read_value
from sphinx_pendulum._options.parameters import Formula
from sphinx_pendulum._options.parts import Vector
from sphinx_pendulum._options.units import Unreadable


@dataclass(frozen=True)
class Scope:
    """The parameters of one run. It collects the formulas that are read, and their warnings."""

    values: Mapping[str, float]
    """The value of each parameter, and of ``g``."""
    declared: Mapping[str, Formula]
    trees: list[Node] = field(default_factory=list)
    angles: list[Node] = field(default_factory=list)
    warnings: list[FigureWarning] = field(default_factory=list)

    def bases(self, tree: Node) -> set[str]:
        """The SI units of the parameters that it depends on."""
        used = [self.declared[one.name] for one in names_in(tree) if one.name in self.declared]
        own = ({one.measure.base} if one.measure else self.bases(one.tree) for one in used)
        return set[str]().union(*own)


@dataclass(frozen=True)
class WithFormulas:
    kind: Kind
    key: str
    scope: Scope
    line: Line

    @property
    def allowed(self) -> str:
        return self.kind.allowed

    def read(self, text: str) -> Any:
        kind, words = self.kind, {*map(canonical, re.findall(WORD, text))}
        if not isinstance(kind, Vector | Quantity | Whole | Frequency):
            return kind.read(text)
        if not words & self.scope.declared.keys():
            try:
                return kind.read(text)
            except Unreadable:
                if not self._may_be_formula(text, words):
                    raise
        return self._vector(kind, text) if isinstance(kind, Vector) else self._number(text)

    def _may_be_formula(self, text: str, words: set[str]) -> bool:
        """Where there are parameters, a lone word is most likely a misspelt one."""
        if words & {*FUNCTIONS, "pi", "g"} or re.search(r"[*+^√]|\d -|\d/ ?\(", text):
            return True
        return bool(self.scope.declared and words and not re.search(r"(?<!\w)\d", text))

    def _vector(self, kind: Vector, text: str) -> tuple[Any, ...]:
        parts = [text]
        if match := re.fullmatch(r"[(\[](\?*)[)\]](.*)", masked(text)):
            inner, unit = text[slice(*match.span(1))], text[match.start(2) :]
            listed = split(inner, ";" if ";" in masked(inner) else ",")
            if ";" not in inner and re.search(r"\d,\d", masked(inner)) and ", " in masked(inner):
                raise Unreadable("may hold a decimal comma. In a formula, write a point.")
            parts = [one.strip() + unit for one in listed] if listed[1:] else parts
        if len(parts) not in kind.sizes:
            raise Unreadable(f"has {len(parts)} value{'s' * (len(parts) != 1)}.")
        return tuple(map(WithFormulas(kind.item, self.key, self.scope, self.line).read, parts))

    def _number(self, text: str) -> Any:
        unit = re.search(r" (Hz|rad/s)$", text) if isinstance(self.kind, Frequency) else None
        try:
            tree, measure = read_value(
                text[: unit and unit.start()], self.key, self.scope.values, SI
            )
        except SetupError as error:
            reason = str(error).replace(" of the formula ", " of the value ")
            raise Unreadable(f"cannot be read: {reason}") from None
        if measure:
            return self.kind.read(text)
        if any(one.primes for one in names_in(tree)):
            raise Unreadable("has a rate, but a parameter does not change.")
        value = float(evaluate(tree, lambda used: self.scope.values[used.name]))
        self.scope.trees.append(tree)
        self.scope.angles.extend([tree] * (self.key == "angle"))
        as_angle = Call("sin", (tree,)) if self.key == "angle" else tree
        self.scope.warnings.extend(map(self.line.warning, angle_warnings(as_angle)))
        suffix = " rad" if self.key == "angle" else ""
        if isinstance(self.kind, Frequency):
            suffix = f" {unit[1] if unit else self._frequency_unit(tree, text)}"
        if isinstance(self.kind, Whole) and math.isfinite(value):
            value = round(value, 9)
        try:
            return self.kind.read(f"{value!r}{suffix}")
        except Unreadable as reason:
            raise Unreadable(f"comes to {value:.6g}, which {reason}") from None

    def _frequency_unit(self, tree: Node, text: str) -> str:
        """The unit of its parameters. ``2 pi f`` may be in rad/s already, so it needs its own."""
        bases = self.scope.bases(tree) & {"1/s", "rad/s"}
        if len(bases) != 1 or Pi() in walk(tree):
            raise Unreadable(f"has no clear unit. Write {text} rad/s or {text} Hz.")
        return "Hz" if bases == {"1/s"} else "rad/s"
