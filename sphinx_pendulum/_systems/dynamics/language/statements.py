"""The statements that begin with a word of their own, with one class for each.

``let`` and ``start`` are not among them, since they declare the names that all other lines use.
``constraint`` and ``friction`` have a module of their own.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._body.keys import Scope
from sphinx_pendulum._body.lines import EQUALS, Line, piece, split
from sphinx_pendulum._body.parameters import Assigned, Formula, assign
from sphinx_pendulum._body.values import read_body_value, read_start_value
from sphinx_pendulum._errors import SetupError, did_you_mean, quoted
from sphinx_pendulum._formulas.names import WORD, canonical, with_primes
from sphinx_pendulum._formulas.namespace import as_namespace
from sphinx_pendulum._formulas.parser import in_plain_notation, parse
from sphinx_pendulum._formulas.tree import Name, Node, spelled
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, Friction
from sphinx_pendulum._systems.dynamics.language.law import COLON, Faults, Law, Statement
from sphinx_pendulum._units.unit import Unit

_NEEDS_INEQUALITY = "when needs a condition with < or >, as in: when t > 2: k = 0"


@dataclass(frozen=True)
class Force(Statement):
    """``force x = -c x'`` adds a generalised force on one coordinate to Lagrange's equations."""

    word = "force"
    enters_law = True

    coordinate: str
    value: Node

    @classmethod
    def is_meant(cls, line: Line, may_be_name: bool) -> bool:
        left = split(line.text, EQUALS)[0]
        return not may_be_name or bool(re.fullmatch(rf"(?i)force +{WORD}", left))

    @classmethod
    def pieces(cls, line: Line) -> tuple[str, str]:
        sides = split(line.text, EQUALS)
        coordinate = sides[0][len(cls.word) :]
        if len(sides) != 2 or not re.fullmatch(rf" *{WORD}", in_plain_notation(coordinate)):
            raise SetupError("force needs a coordinate and a formula. Write: force x = -c x'")
        return coordinate, sides[1]

    @classmethod
    def read(cls, line: Line, scope: Scope) -> Force:
        names = scope.names
        coordinate, value = cls.pieces(line)
        name = with_primes(in_plain_notation(coordinate, names))
        return cls(line, name, parse(value, as_namespace(names).for_line(line.text)))

    @property
    def formulas(self) -> list[Formula]:
        return [Formula(self.value, self.line)]

    def faults(self, law: Law) -> Faults:
        if self.coordinate not in law.coordinates:
            hint = did_you_mean(self.coordinate, law.coordinates)
            known = ", ".join(law.coordinates)
            yield self.line, f"{quoted(self.coordinate)} is not a coordinate.{hint} Known: {known}."


@dataclass(frozen=True)
class StopWhen(Statement):
    """``stop when y < 0`` ends the motion as soon as its condition holds."""

    word = "stop"
    if_repeated = "there is a stop already. Join them: stop when y < 0 or x > 5"

    condition: Node

    @classmethod
    def pieces(cls, line: Line) -> tuple[str]:
        opening = re.match(r"(?i)stop +(?:when|if)\b", line.text)
        if not opening:
            raise SetupError("stop needs a condition. Write: stop when y < 0")
        return (piece(line.text, opening.end()),)

    @classmethod
    def read(cls, line: Line, scope: Scope) -> StopWhen:
        (condition,) = cls.pieces(line)
        return cls(line, parse(condition, scope.names))

    @property
    def formulas(self) -> list[Formula]:
        return [Formula(self.condition, self.line)]

    def faults(self, law: Law) -> Faults:
        if not law.is_inequality(self.condition):
            yield self.line, "stop needs a condition with < or >, as in: stop when y < 0"


@dataclass(frozen=True)
class When(Statement):
    """``when y < 0: y' = -e y'`` sets new values each time that its condition becomes true."""

    word = "when"
    needs_colon = True

    name: str
    """The condition as it was typed, under which the event is logged."""
    condition: Node
    assignments: tuple[tuple[Name, Formula], ...]
    """Each coordinate, velocity or parameter, with its new value."""

    @classmethod
    def pieces(cls, line: Line) -> tuple[str, Assigned]:
        head, *rest = split(line.text, COLON)
        condition = piece(head, len(cls.word))
        if len(rest) != 1 or not condition.strip() or not rest[0].strip():
            raise SetupError(
                "when needs a condition, a colon and new values. Write: when y < 0: y' = -0.8 y'"
            )
        if len(split(condition, EQUALS)) > 1:
            raise SetupError(_NEEDS_INEQUALITY)
        if rest[0].strip().lower() == "stop":
            raise SetupError(f"when cannot end the motion. Write: stop when {condition.strip()}")
        assigned: Assigned = {}
        assign(Line(line.text, line.place), rest[0], assigned, takes_rates=True)
        return condition, assigned

    @classmethod
    def read(cls, line: Line, scope: Scope) -> When:
        condition, assigned = cls.pieces(line)
        assignments = []
        for target, (_, text) in assigned.items():
            tree, measure = _read_new_value(text, target, scope)
            name = Name(target.rstrip("'"), target.count("'"))
            assignments.append((name, Formula(tree, line, measure)))
        name_in_log = " ".join(in_plain_notation(condition, scope.names).split())
        return cls(line, name_in_log, parse(condition, scope.names), tuple(assignments))

    @property
    def assigned(self) -> list[Name]:
        return [name for name, _ in self.assignments]

    @property
    def formulas(self) -> list[Formula]:
        return [Formula(self.condition, self.line), *(value for _, value in self.assignments)]

    def faults(self, law: Law) -> Faults:
        if not law.is_inequality(self.condition):
            yield self.line, _NEEDS_INEQUALITY
        if not law.coordinates:
            yield self.line, "this needs a coordinate. Declare one, as in: start x = 1"
            return
        known = [*law.coordinates, *law.parameters]
        for name in self.assigned:
            if name.name not in known or (name.primes and name.name in law.parameters):
                yield (
                    self.line,
                    f"{quoted(spelled(name))} is not a coordinate, a velocity or a parameter."
                    f"{did_you_mean(name.name, known)} Declare it with start or let.",
                )


def _read_new_value(text: str, target: str, scope: Scope) -> tuple[Node, Unit | None]:
    """Returns what an event assigns, read as in ``start`` or ``let``, with any unit that it has."""
    if target in map(canonical, re.findall(WORD, text)):
        # In "g = 2 g", the g is the old value and no gram.
        return parse(text, scope.names), None
    is_coordinate = target.rstrip("'") in as_namespace(scope.names).varying
    read = read_start_value if is_coordinate else read_body_value
    return read(text, target, scope.names, scope.units)


STATEMENTS: dict[str, type[Statement]] = {
    kind.word: kind for kind in (Force, StopWhen, Constraint, Friction, When)
}
"""Every kind of statement, by its first word."""
