"""The statements ``constraint`` and ``friction``, each of which names a Lagrange multiplier."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from sphinx_pendulum._body.keys import Formulas, Scope
from sphinx_pendulum._body.lines import Line, head_and_keys, masked, piece, split
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.place_keys import PlaceKey
from sphinx_pendulum._errors import SetupError, allowed_words, did_you_mean, quoted
from sphinx_pendulum._formulas.names import canonical, name_problem
from sphinx_pendulum._formulas.namespace import as_namespace
from sphinx_pendulum._formulas.parser import in_plain_notation, parse
from sphinx_pendulum._formulas.tree import Call, Name, Node, Number, difference
from sphinx_pendulum._systems.dynamics.language.degrees import degree, derivatives
from sphinx_pendulum._systems.dynamics.language.law import COLON, Faults, Law, Statement

_AT_LEAST = r">=|[>≥⩾]|\\ge(?:q|qslant)?(?![a-zA-Z])"
_AT_MOST = r"<=|[<≤⩽]|\\le(?:q|qslant)?(?![a-zA-Z])"
_RELATION = rf"!=|{_AT_LEAST}|{_AT_MOST}|==?"
_NUMBER = Formulas()


class Pieces(NamedTuple):
    """The text of a statement, cut up. Each piece keeps its columns."""

    name: str
    formulas: tuple[str, ...]
    """The two sides of a constraint, the larger one first, or the slip of a friction."""
    keys: Mapping[str, str]
    is_one_sided: bool = False


@dataclass(frozen=True)
class Multiplier(Statement):
    """A statement whose force is whatever keeps a relation, and has a name of the author's."""

    enters_law = True
    needs_colon = True
    example: ClassVar[str]
    """A whole line, for messages."""
    keys: ClassVar[tuple[str, ...]]

    name: str
    on: str
    """The mass or body on which the force is drawn, or "" if the author does not say."""
    at: tuple[Node, ...]
    """The x, y and z of the place at which it is drawn. It is empty if the author does not say."""

    @classmethod
    @abstractmethod
    def pieces(cls, line: Line) -> Pieces:
        """Returns the name, formulas and keys as typed. Raises ``SetupError`` for a wrong form."""

    @property
    @abstractmethod
    def relation(self) -> Node:
        """The formula whose derivatives give the direction of the force: a gap or a slip."""

    @property
    def formulas(self) -> list[Formula]:
        return [*self.law_formulas, *(Formula(tree, self.line) for tree in self.at)]

    @classmethod
    def _name_and_rest(cls, line: Line) -> tuple[str, str]:
        """Returns the multiplier's name, and the text after the colon."""
        head, *rest = split(line.text, COLON)
        typed = in_plain_notation(head[len(cls.word) :])
        if len(rest) != 1 or not typed.strip() or not rest[0].strip():
            raise SetupError(
                f"{cls.word} needs a name, a colon and a formula. Write: {cls.example}"
            )
        if problem := name_problem(typed):
            raise SetupError(problem)
        return canonical(typed), rest[0]

    @classmethod
    def _formula_and_keys(cls, text: str) -> tuple[str, dict[str, str]]:
        """Returns what stands before the first key, and the text of each key."""
        formula, pairs = head_and_keys(text)
        keys = {}
        for typed, value in pairs:
            key = canonical(typed).lower()
            if key not in cls.keys:
                hint = allowed_words(key, cls.keys)
                raise SetupError(f"{quoted(typed)} is not a key of {cls.word}.{hint}")
            if key in keys:
                raise SetupError(f"{key} is given twice. Keep one.")
            keys[key] = value
        return formula, keys

    @staticmethod
    def _read_place(keys: Mapping[str, str], scope: Scope) -> tuple[str, tuple[Node, ...]]:
        """Returns the values of the keys ``on`` and ``at``."""
        if "on" in keys and not keys["on"].strip():
            raise SetupError("on: the name is missing. Give that of a mass or a body.")
        at = PlaceKey().read("at", keys["at"], scope)[1] if "at" in keys else ()
        return canonical(keys.get("on", "")), at

    def faults(self, law: Law) -> Faults:
        orders = law.depends_on(self.relation)
        velocities = derivatives(law, dict.fromkeys(law.coordinates, 1))
        if max(orders.values(), default=0) > 1:
            yield self.line, f"a {self.word} cannot use an acceleration. Write: {self.example}"
        elif degree(law, self.relation, velocities) > 1:
            yield self.line, f"a {self.word} must be linear in the velocities, as x' - R phi' is."
        yield from self._place_faults(law)

    def _place_faults(self, law: Law) -> Faults:
        """Yields a fault if the key ``on`` names no part that the force can act on."""
        if not self.on:
            return
        names = [part.name for part in law.of_kind("mass", "body")]
        if self.on not in names:
            known = f"{did_you_mean(self.on, names)} Known: {', '.join(names) or 'none'}."
            yield self.line, f"on: {quoted(self.on)} is not a mass or a body.{known}"
            return
        part = law.points[self.on]
        moving = law.depends_on(*part.pose)
        if not moving.keys() & law.depends_on(self.relation).keys() & law.coordinates.keys():
            yield (
                self.line,
                f"on: {self.name} does not act on {self.on}, since no coordinate here moves that."
                " Name another part.",
            )


@dataclass(frozen=True)
class Constraint(Multiplier):
    """``constraint N: y >= 0`` keeps an equation or an inequality."""

    word = "constraint"
    example = "constraint N: y >= 0"
    keys = ("bounce", "when", "on", "at")

    left: Node
    right: Node
    """The smaller side of an inequality, even if that was typed on the left."""
    is_one_sided: bool
    bounce: Node | None
    engages: Node | None
    """The condition from which on the constraint holds, if it does not hold from the start."""

    @classmethod
    def pieces(cls, line: Line) -> Pieces:
        name, text = cls._name_and_rest(line)
        sign = re.search(_RELATION, masked(text))
        left = piece(text, 0, sign.start()) if sign else ""
        words = left.split()
        # In "y bounce=1", the only "=" belongs to a key.
        is_key = sign and sign[0] == "=" and len(words) > 1 and words[-1] in cls.keys
        if not sign or sign[0] == "!=" or is_key:
            raise SetupError(
                f"constraint needs =, >= or <= between two sides. Write: {cls.example}"
            )
        right, keys = cls._formula_and_keys(piece(text, sign.end()))
        if re.search(_RELATION, masked(right)):
            raise SetupError("a constraint has one relation. Give each its own line and name.")
        is_one_sided = not sign[0].startswith("=")
        if "bounce" in keys and not is_one_sided:
            raise SetupError("bounce needs a constraint that can let go. Use >=, or remove bounce.")
        if "when" in keys and is_one_sided:
            raise SetupError(
                "when needs a constraint with =, since one with >= takes hold by itself. Remove it."
            )
        sides = (right, left) if re.fullmatch(_AT_MOST, sign[0]) else (left, right)
        return Pieces(name, sides, keys, is_one_sided)

    @classmethod
    def read(cls, line: Line, scope: Scope) -> Constraint:
        name, sides, keys, is_one_sided = cls.pieces(line)
        names = as_namespace(scope.names).for_line(" ".join(sides))
        left, right = (parse(side, names) for side in sides)
        bounce = _NUMBER.read("bounce", keys["bounce"], scope)[0] if "bounce" in keys else None
        engages = parse(keys["when"], scope.names) if "when" in keys else None
        on, at = cls._read_place(keys, scope)
        return cls(line, name, on, at, left, right, is_one_sided, bounce, engages)

    @property
    def gap(self) -> Node:
        """The left side minus the right."""
        return self.left if self.right == Number(0) else difference(self.left, self.right)

    @property
    def relation(self) -> Node:
        return self.gap

    @property
    def always_holds(self) -> bool:
        """Whether it holds from the start, and never lets go."""
        return not self.is_one_sided and self.engages is None

    @property
    def law_formulas(self) -> list[Formula]:
        return [Formula(self.left, self.line), Formula(self.right, self.line)]

    @property
    def formulas(self) -> list[Formula]:
        keys = [tree for tree in (self.bounce, self.engages) if tree]
        return [*super().formulas, *(Formula(tree, self.line) for tree in keys)]

    def faults(self, law: Law) -> Faults:
        if law.depends_on(self.gap).keys().isdisjoint(law.coordinates):
            known = ", ".join(law.coordinates)
            yield self.line, f"the constraint has no coordinate. Use one of {known}."
            return
        if self.is_one_sided and law.has_rates(self.gap):
            yield self.line, "a constraint on velocities must have =. Use that, or friction."
            return
        yield from super().faults(law)
        if self.bounce and (varying := law.depends_on(self.bounce)):
            yield self.line, f"bounce depends on {min(varying)}, but cannot change. Use a constant."
        if self.engages and not law.is_inequality(self.engages):
            yield self.line, "when needs a condition with < or >, as in when=x > 0"


@dataclass(frozen=True)
class Friction(Multiplier):
    """``friction f: x' normal=N mu=0.3`` is Coulomb's friction against a slip."""

    word = "friction"
    example = "friction f: x'  normal=N  mu=0.3"
    keys = ("normal", "mu", "static", "kinetic", "on", "at")

    slip: Node
    normal: Node
    """The normal force, whose sign does not matter."""
    static: Node
    kinetic: Node

    @classmethod
    def pieces(cls, line: Line) -> Pieces:
        name, text = cls._name_and_rest(line)
        slip, keys = cls._formula_and_keys(text)
        if not slip.strip() or re.search(_RELATION, masked(slip)):
            raise SetupError(f"friction needs a velocity after its colon. Write: {cls.example}")
        if "normal" not in keys:
            raise SetupError("normal is missing. Give the normal force, as in normal=m g.")
        has_either = "static" in keys or "kinetic" in keys
        if "mu" in keys and has_either:
            raise SetupError("mu sets both static and kinetic. Give either mu, or those.")
        if "mu" not in keys and not has_either:
            raise SetupError("mu is missing. Give mu=0.3, or static=0.5 and kinetic=0.3.")
        return Pieces(name, (slip,), keys)

    @classmethod
    def read(cls, line: Line, scope: Scope) -> Friction:
        name, (slip,), keys, _ = cls.pieces(line)
        normal = _read_normal(keys["normal"], scope)
        if isinstance(normal, Call) and normal.function == "abs":
            (normal,) = normal.operands
        typed = [key for key in ("static", "mu", "kinetic") if key in keys]
        coefficients = [_NUMBER.read(key, keys[key], scope)[0] for key in typed]
        on, at = cls._read_place(keys, scope)
        static = coefficients[0]
        kinetic = coefficients[-1]
        return cls(line, name, on, at, parse(slip, scope.names), normal, static, kinetic)

    @property
    def relation(self) -> Node:
        return self.slip

    @property
    def law_formulas(self) -> list[Formula]:
        trees = (self.slip, self.normal, self.static, self.kinetic)
        return [Formula(tree, self.line) for tree in trees]

    def faults(self, law: Law) -> Faults:
        if not law.has_rates(self.slip):
            yield self.line, f"the slip must be a velocity, such as x'. Write: {self.example}"
            return
        yield from super().faults(law)
        constraints = [Name(constraint.name) for constraint in law.statements_of(Constraint)]
        used = law.used_by(self.normal) & law.multipliers.keys()
        if frictions := used - {name.name for name in constraints}:
            yield self.line, f"normal cannot use {min(frictions)}, which is a friction itself."
        elif degree(law, self.normal, lambda node: node in constraints) > 1:
            yield (
                self.line,
                f"normal must be linear in {', '.join(sorted(used))}. Write a constraint whose"
                " multiplier is the normal force itself.",
            )
        elif degree(law, self.normal, lambda node: _is_acceleration(law, node)):
            yield self.line, "normal cannot use an acceleration. Use a constraint's multiplier."
        if max(law.depends_on(self.static, self.kinetic).values(), default=0) > 1:
            yield self.line, "a coefficient of friction cannot use an acceleration. Remove that."


def _read_normal(text: str, scope: Scope) -> Node:
    """Returns a normal force. Only a force can be its unit, so ``2 g`` is a product."""
    try:
        return Formulas("N").read("normal", text, scope)[0]
    except SetupError:
        if "N" in text or not re.search(r"[\d ][gm]$", text):
            raise
        return parse(text, scope.names)


def _is_acceleration(law: Law, node: Node) -> bool:
    is_rate = isinstance(node, Name) and node.primes > 0
    return is_rate and max(law.depends_on(node).values(), default=0) > 1


def words_in_constraints(lines: Collection[Line]) -> dict[str, Line]:
    """Returns each word in the relations of those lines, with the first line that has it."""
    words: dict[str, Line] = {}
    for line in lines:
        for side in Constraint.pieces(line).formulas:
            for word in re.findall(r"[^\W\d]\w*", in_plain_notation(side)):
                words.setdefault(canonical(word), line)
    return words


def multipliers_of(law: Law) -> list[Multiplier]:
    """Returns the constraints and then the frictions, which is the order of the solver's rows."""
    return [*law.statements_of(Constraint), *law.statements_of(Friction)]
