"""The records that hold what the lines of a body say, with every formula as a tree."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, TypeVar

from sphinx_pendulum._body.annotation import mentioned_names
from sphinx_pendulum._body.keys import Scope
from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.namespace import OwnFunction, is_latex
from sphinx_pendulum._formulas.tree import Comparison, Name, Node, Operation, names_in, walk

POINTS = ("mass", "body", "anchor")
"""The kinds of part that have a name and a position."""

COLON = r"(?<!\\):(?!=)"
"""The pattern of the colon in a statement. In LaTeX, ``\\:`` is a space."""

Faults = Iterator[tuple[Line, str]]
"""What a check yields: each line that is wrong, with the message about it."""


@dataclass(frozen=True)
class Equation:
    """An equation of motion, such as ``m x'' = -k x``."""

    left: Node
    right: Node
    line: Line

    @property
    def sides(self) -> list[Formula]:
        """The left and the right side, each with the equation's line."""
        return [Formula(self.left, self.line), Formula(self.right, self.line)]


@dataclass(frozen=True)
class Statement(ABC):
    """A line that begins with a word of its own, such as ``force`` or ``stop``.

    A subclass says how its line is written, which formulas it holds and what can be wrong with it.
    """

    word: ClassVar[str]
    """The first word of the line."""
    enters_law: ClassVar[bool] = False
    """Whether it adds to the equations that are derived, as a force does."""
    needs_colon: ClassVar[bool] = False
    """Whether a line is this statement just if it has a colon, whatever else its word may mean."""
    if_repeated: ClassVar[str] = ""
    """The message for a second such line. It is empty if there may be many."""

    line: Line

    @classmethod
    def is_meant(cls, line: Line, may_be_name: bool) -> bool:
        """Returns whether a line that begins with the word is this statement, and no equation.

        ``may_be_name`` says that the author seems to use the word as a name of their own.
        """
        return not may_be_name

    @classmethod
    @abstractmethod
    def pieces(cls, line: Line) -> Sequence[object]:
        """Returns the names and formulas as typed. Raises ``SetupError`` if the form is wrong."""

    @classmethod
    @abstractmethod
    def read(cls, line: Line, scope: Scope) -> Statement:
        """Returns the statement, whose formulas may use the names of that scope."""

    @property
    @abstractmethod
    def formulas(self) -> list[Formula]:
        """The formulas that are evaluated during the motion."""

    @property
    def law_formulas(self) -> list[Formula]:
        """Those of the formulas that enter the derived equations."""
        return self.formulas if self.enters_law else []

    @property
    def assigned(self) -> list[Name]:
        """The names to which the statement gives new values during the motion."""
        return []

    @abstractmethod
    def faults(self, law: Law) -> Faults:
        """Yields what does not fit the rest of the law."""


_S = TypeVar("_S", bound=Statement)


@dataclass(frozen=True, eq=False)
class Law:
    """A body once it is read. All dictionaries keep the order of the text."""

    lines: tuple[Line, ...]
    names: frozenset[str]
    """Every name that a formula may use."""
    parameters: Mapping[str, Formula]
    """The constants from ``let``, and ``g`` unless the author gave that another meaning."""
    starts: Mapping[str, Formula]
    """The starting values that were typed, by a name such as ``x`` or ``x'``."""
    coordinates: Mapping[str, Line]
    """The line that declares each coordinate."""
    definitions: Mapping[str, Formula]
    """The named formulas, followed by each point's ``NAME.x`` and so on."""
    equations: Sequence[Equation]
    statements: Sequence[Statement]
    parts: Sequence[Part]
    annotation: tuple[Line, ...] = ()
    """The lines that are only drawn. They are parsed later, with the variables of the run."""
    functions: Mapping[str, OwnFunction] = field(default_factory=dict)
    """The author's functions. The law's own formulas have them written out."""
    limits_of_sums: tuple[tuple[str, float], ...] = ()
    """Each parameter that says how many terms a sum has, with the value that it was read with."""
    multipliers: Mapping[str, Line] = field(default_factory=dict)
    """The line of each constraint, and then of each friction, by the name of its force."""
    hamiltonian: str = ""
    """The name of the formula that is the Hamiltonian, if that gives the law."""
    momenta: Mapping[str, str] = field(default_factory=dict)
    """Under a Hamiltonian, the name of each momentum by its coordinate. They count as coordinates
    too, and come after the true ones."""
    _dependencies: dict[str, dict[str, int]] = field(default_factory=dict)
    """The result of ``depends_on`` for each definition that was asked about."""

    def reserved_name(self, word: str) -> Name | None:
        """Returns the name of the formula called ``lagrangian``, say, in any letter case."""
        default = Name("L") if word == "lagrangian" and self._is_l_the_lagrangian else None
        return next((Name(name) for name in self.definitions if name.lower() == word), default)

    @cached_property
    def _is_l_the_lagrangian(self) -> bool:
        """Whether ``L = …`` gives the law, and is not an angular momentum or a side result.

        Parts with masses are a law too, so beside them only a body in LaTeX means L as the law.
        """
        if "L" not in self.definitions or self.equations or not self.coordinates:
            return False
        used = self.definitions_used_by(Name("L"))
        potential = self.reserved_name("potential")
        if potential and potential.name not in used:
            return False
        named = [formula for name, formula in used.items() if name in self.named_formulas]
        if self.of_kind("mass", "body") and not any(is_latex(each.line.text) for each in named):
            return False
        # An angular momentum is linear in the velocities.
        return any(
            isinstance(node, Operation) and node.operators == ("^",) and self._has_primes(node)
            for formula in named
            for node in walk(formula.tree)
        )

    def _has_primes(self, tree: Node) -> bool:
        """Returns whether a formula, or a definition that it uses, has a rate."""
        return any(isinstance(node, Name) and node.primes for node in self.nodes_in(tree))

    def line_of(self, name: Name) -> Line:
        """Returns the line that defines a named formula."""
        return self.definitions[name.name].line

    def statements_of(self, kind: type[_S]) -> list[_S]:
        """Returns the statements of one kind, such as all forces."""
        return [statement for statement in self.statements if isinstance(statement, kind)]

    def of_kind(self, *kinds: str) -> list[Part]:
        """Returns the parts of those kinds."""
        return [part for part in self.parts if part.kind in kinds]

    @property
    def has_picture(self) -> bool:
        """Whether there is anything to draw."""
        return bool(self.parts or self.annotation)

    @cached_property
    def motion_key(self) -> Hashable:
        """All that the motion depends on, which is neither annotation nor how a part looks."""
        left_out = {*self.annotation, *(part.line for part in self.parts)}
        lines = tuple(line for line in self.lines if line not in left_out)
        parts = tuple(
            (part, part.words.get("shape"), part.words.get("along")) for part in self.parts
        )
        return lines, parts, (*self.coordinates, *self.limits_of_sums)

    @cached_property
    def annotated_names(self) -> list[Formula]:
        """Each use that the annotation makes of one of the law's names, with its primes."""
        uses = {}
        for word, line in mentioned_names(self.annotation):
            name = word.rstrip("'")
            if name in self.names:
                uses[word] = Formula(Name(name, len(word) - len(name)), line)
        return list(uses.values())

    @cached_property
    def points(self) -> dict[str, Part]:
        """The masses, bodies and anchors, by their names."""
        return {part.names[0]: part for part in self.of_kind(*POINTS)}

    @cached_property
    def varying_parameters(self) -> list[str]:
        """The parameters that an event sets, and those whose formulas depend on them."""
        varying = {name.name for statement in self.statements for name in statement.assigned}
        varying &= self.parameters.keys()
        count = 0
        while len(varying) > count:
            count = len(varying)
            for name, formula in self.parameters.items():
                if any(used.name in varying for used in names_in(formula.tree)):
                    varying.add(name)
        return [name for name in self.parameters if name in varying]

    @cached_property
    def has_events(self) -> bool:
        """Whether there is a constraint, a friction or a ``when``."""
        return bool(self.multipliers) or any(statement.assigned for statement in self.statements)

    @cached_property
    def named_formulas(self) -> dict[str, Formula]:
        """The definitions that the author named, without those of the points' positions."""
        return {name: formula for name, formula in self.definitions.items() if "." not in name}

    @cached_property
    def formulas(self) -> Sequence[Formula]:
        """Every formula that is evaluated during the motion."""
        return [
            *self.named_formulas.values(),
            *(formula for statement in self.statements for formula in statement.formulas),
            *(side for equation in self.equations for side in equation.sides),
            *(formula for part in self.parts for formula in part.formulas),
        ]

    @cached_property
    def all_formulas(self) -> Sequence[Formula]:
        """The ``formulas``, followed by those of the parameters and the starting values."""
        return [*self.formulas, *self.parameters.values(), *self.starts.values()]

    def depends_on(self, *trees: Node) -> dict[str, int]:
        """Returns the coordinates in those formulas, each with its highest derivative.

        Definitions count as written out. If the time occurs, ``t`` is listed with 0, and so is a
        parameter that an event changes. A multiplier depends on all accelerations.
        """
        orders: dict[str, int] = {}
        for tree in trees:
            for used in names_in(tree):
                for name, order in self._dependencies_of(used.name).items():
                    reached = order + used.primes if name in self.coordinates else 0
                    orders[name] = max(orders.get(name, 0), reached)
        return orders

    def _dependencies_of(self, name: str) -> Mapping[str, int]:
        if name in self.multipliers:
            return dict.fromkeys(self.coordinates, 2)
        if name not in self.definitions:
            varies = name in self.coordinates or name == "t" or name in self.varying_parameters
            return {name: 0} if varies else {}
        if name not in self._dependencies:
            self._dependencies[name] = self.depends_on(self.definitions[name].tree)
        return self._dependencies[name]

    def has_rates(self, *trees: Node) -> bool:
        """Returns whether those formulas depend on the derivative of any coordinate."""
        return any(self.depends_on(*trees).values())

    def used_by(self, *trees: Node) -> set[str]:
        """Returns the names in those formulas, and in the definitions that they use."""
        names: set[str] = set()
        pending = list(trees)
        while pending:
            new = {used.name for used in names_in(pending.pop())} - names
            names |= new
            pending += [self.definitions[name].tree for name in new if name in self.definitions]
        return names

    def definitions_used_by(self, *trees: Node) -> dict[str, Formula]:
        """Returns the definitions that those formulas use, directly or through others."""
        used = self.used_by(*trees)
        return {name: formula for name, formula in self.definitions.items() if name in used}

    def nodes_in(self, *trees: Node) -> Iterator[Node]:
        """Yields all nodes of those formulas, and then of the definitions that they use."""
        definitions = [formula.tree for formula in self.definitions_used_by(*trees).values()]
        for tree in (*trees, *definitions):
            yield from walk(tree)

    def is_inequality(self, condition: Node) -> bool:
        """Returns whether a condition compares something, and never with ``==``.

        An equality holds for an instant, which the integrator would step over.
        """
        comparisons = [node for node in self.nodes_in(condition) if isinstance(node, Comparison)]
        return bool(comparisons) and not any("==" in each.operators for each in comparisons)
