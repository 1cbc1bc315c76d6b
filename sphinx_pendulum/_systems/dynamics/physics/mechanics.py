"""The inertias and the potential of a law that is given by its parts, as trees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sphinx_pendulum._formulas.tree import Call, Name, Node, Number, Operation
from sphinx_pendulum._systems.dynamics.language.law import Law, Part


@dataclass(frozen=True)
class Spring:
    """Its ``side`` and any length that was left out are constants, found from the start."""

    part: Part
    span: tuple[Node, ...]
    """From one end to the other, without the axes on which they never differ."""
    side: Name
    placed: Name

    @property
    def distance(self) -> Node:
        """Along a single axis it has a sign, so that Hooke's law stays linear."""
        if len(self.span) == 1:
            return _product(self.side, self.span[0])
        return Call("sqrt", (_squares(self.span),))

    @property
    def energy(self) -> Node:
        length = self.part.keys.get("length", (self.placed,))[0]
        stretch = (Operation(("-",), (self.distance, length)),)
        return _product(
            Number(0.5), self.part.get("k"), _squares(self.span if length == Number(0) else stretch)
        )


def _product(*factors: Node) -> Node:
    return Operation(("*",) * (len(factors) - 1), factors)


def _sum(terms: tuple[Node, ...]) -> Node:
    return Operation(("+",) * (len(terms) - 1), terms) if terms[1:] else (*terms, Number(0))[0]


def _squares(parts: tuple[Node, ...]) -> Node:
    return _sum(tuple(Operation(("^",), (one, Number(2))) for one in parts))


def springs(law: Law) -> Iterator[Spring]:
    for number, part in enumerate(law.of_kind("spring") if law.way == "parts" else ()):
        pairs = zip(*(law.points[name].vector("at") for name in part.names), strict=True)
        span = tuple(Operation(("-",), (b, a)) for a, b in pairs if a != b)
        yield Spring(part, span, Name(f"side {number}"), Name(f"length {number}"))


def inertias(law: Law) -> Iterator[tuple[Node, Node]]:
    """Each mass or moment of inertia, with a position or an angle whose change it resists."""
    for part in law.of_kind("mass", "body") if law.way == "parts" else ():
        name, mass = part.names[0], part.get("m", 1)
        yield from ((mass, Name(f"{name}.{axis}")) for axis in "xyz")
        if part.kind == "body":
            shape, size = part.words.get("shape", "bar"), part.keys["size"]
            sides = _squares((size * 2)[:2] if shape == "box" else size)
            uniform = Operation(("*", "/"), (mass, sides, Number(2 if shape == "disc" else 12)))
            yield part.keys.get("inertia", (uniform,))[0], Name(f"{name}.angle")


def potential(law: Law) -> Node:
    weights = (
        _product(part.get("m", 1), Name("g"), Name(f"{part.names[0]}.y"))
        for part in law.of_kind("mass", "body")
        # The weight of what cannot rise would only shift the energy.
        if law.depends_on(part.keys["at"][1], part.get("m", 1))
    )
    own = filter(None, [law.special("potential")])
    return _sum((*weights, *(spring.energy for spring in springs(law)), *own))
