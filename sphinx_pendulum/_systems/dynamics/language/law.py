"""What the lines of a body say."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from sphinx_pendulum._formulas.tree import Name, Node, Number, names_in
from sphinx_pendulum._options.lines import Line
from sphinx_pendulum._options.parameters import Formula

Way = Literal["equations", "lagrangian", "parts", "time"]
POINTS = ("mass", "body", "anchor")


@dataclass(frozen=True)
class Equation:
    left: Node
    right: Node
    line: Line


@dataclass(frozen=True)
class Part:
    kind: str
    names: tuple[str, ...]
    line: Line
    keys: Mapping[str, tuple[Node, ...]]
    """A tree for each component of a value."""
    words: Mapping[str, str]
    """The keys that are no formulas. A curve's ``along`` is the name that runs along it."""

    def get(self, key: str, default: float = 0) -> Node:
        return self.keys.get(key, (Number(default),))[0]

    def vector(self, key: str) -> tuple[Node, ...]:
        return (*self.keys[key], Number(0))[:3]


@dataclass(frozen=True, eq=False)
class Law:
    """A body once it is read. All dictionaries keep the order of the text."""

    lines: tuple[Line, ...]
    names: frozenset[str]
    parameters: Mapping[str, Formula]
    starts: Mapping[str, Formula]
    """By a name such as ``x`` or ``x'``."""
    coordinates: Mapping[str, Line]
    definitions: Mapping[str, Formula]
    """The named formulas, then each point's ``NAME.x`` and so on."""
    equations: Sequence[Equation]
    forces: Sequence[tuple[str, Formula]]
    stop: Formula | None
    parts: Sequence[Part]
    _dependencies: dict[str, dict[str, int]] = field(default_factory=dict)

    @cached_property
    def way(self) -> Way:
        """How the author has stated the law. ``time`` is a motion given as a function of t."""
        if self.equations:
            return "equations"
        if self.special("lagrangian"):
            return "lagrangian"
        return "parts" if self.coordinates else "time"

    def special(self, word: str) -> Name | None:
        """The formula called ``lagrangian``, ``potential`` or ``energy``, in any letter case."""
        return next((Name(name) for name in self.definitions if name.lower() == word), None)

    def of_kind(self, *kinds: str) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    @cached_property
    def points(self) -> dict[str, Part]:
        return {part.names[0]: part for part in self.of_kind(*POINTS)}

    def depends_on(self, *trees: Node) -> dict[str, int]:
        """The coordinates in those formulas, each with its highest derivative. Also ``t``."""
        found: dict[str, int] = {}
        for used in (used for tree in trees for used in names_in(tree)):
            if used.name in self.definitions and used.name not in self._dependencies:
                self._dependencies[used.name] = self.depends_on(self.definitions[used.name].tree)
            varies = used.name in self.coordinates or used.name == "t"
            own = self._dependencies.get(used.name, {used.name: 0} if varies else {})
            for name, order in own.items():
                found[name] = max(found.get(name, 0), (order + used.primes) * (name != "t"))
        return found

    @cached_property
    def orders(self) -> dict[str, int]:
        """The order of each coordinate's equation."""
        if self.way != "equations":
            return dict.fromkeys(self.coordinates, 2)
        reach = self.depends_on(*(side for one in self.equations for side in (one.left, one.right)))
        return {name: reach.get(name, 0) for name in self.coordinates}

    @cached_property
    def state(self) -> list[str]:
        """The coordinates, then the rates of those of second order."""
        return [*self.orders, *(f"{name}'" for name, order in self.orders.items() if order == 2)]

    def trees(self) -> Iterator[tuple[Node, Line]]:
        """Every formula that is evaluated during the motion."""
        named = [one for name, one in self.definitions.items() if "." not in name]
        for one in (*named, *(force for _, force in self.forces), *filter(None, [self.stop])):
            yield one.tree, one.line
        for equation in self.equations:
            yield from ((side, equation.line) for side in (equation.left, equation.right))
        for part in self.parts:
            yield from ((tree, part.line) for trees in part.keys.values() for tree in trees)

    def law_trees(self) -> list[tuple[Node, Line]]:
        """The formulas from which the law of motion is derived."""
        found = [(s, one.line) for one in self.equations for s in (one.left, one.right)]
        found += [(force.tree, force.line) for _, force in self.forces]
        word = {"equations": "energy", "lagrangian": "lagrangian", "parts": "potential"}
        if special := self.special(word.get(self.way, "")):
            found.append((special, self.definitions[special.name].line))
        if self.way == "parts":
            held = {name for spring in self.of_kind("spring") for name in spring.names}
            for part in self.of_kind("mass", "body", "spring", "anchor"):
                if part.kind != "anchor" or part.names[0] in held:
                    found += [(tree, part.line) for trees in part.keys.values() for tree in trees]
        return found

    def used_by(self, *trees: Node) -> set[str]:
        """The names in those formulas, and in the definitions that they use."""
        found, pending = set[str](), [*trees]
        while pending:
            new = {used.name for used in names_in(pending.pop())} - found
            found |= new
            pending += [self.definitions[name].tree for name in new if name in self.definitions]
        return found

    @cached_property
    def uses_gravity(self) -> bool:
        others = (one.tree for one in (*self.parameters.values(), *self.starts.values()))
        return self.way == "parts" or "g" in self.used_by(*(t for t, _ in self.trees()), *others)
