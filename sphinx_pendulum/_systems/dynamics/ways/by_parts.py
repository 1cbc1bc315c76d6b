"""A law that is stated by its parts: masses whose positions depend on the coordinates, and springs.

The Lagrangian is the kinetic energy of the masses and bodies, minus the potential of their
weights, of the springs and of any line ``potential = …``. Dampers add forces to its equations.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import (
    Call,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    difference,
    product_of,
    sum_of,
    terms,
)
from sphinx_pendulum._systems.dynamics.language.law import Faults, Law
from sphinx_pendulum._systems.dynamics.symbolic.records import Lagrangian, Textbook, TexTerms, Top
from sphinx_pendulum._systems.dynamics.ways.lagrange_way import LAGRANGIAN_TEX, LagrangeWay
from sphinx_pendulum._systems.dynamics.ways.way import (
    Explanation,
    displayed,
    explain_definitions,
    no_equation,
)

_INERTIA_DIVISORS = {"hoop": 1, "disc": 2, "bar": 12, "box": 12, "wedge": 18}
_NO_AXIAL_INERTIA = (
    "spin: this body has no inertia about its axis, as a thin bar has none, so nothing decides its"
    " spin. Use shape=disc, or give inertia=(I1, I3) with I3 above 0."
)


class ByParts(LagrangeWay):
    """The author says where the masses are, and the Lagrangian is put together from that."""

    description = "parts"
    introduction = "dynamics.lagrangian-parts"
    parts_act = True

    @staticmethod
    def fits(law: Law) -> bool:
        return bool(law.coordinates)

    @property
    def _massive_parts(self) -> list[Part]:
        return self.law.of_kind("mass", "body")

    @cached_property
    def _springs(self) -> list[_Spring]:
        springs = []
        for number, part in enumerate(self.law.of_kind("spring")):
            span = self._span(part)
            springs.append(_Spring(part, span, Name(f"side {number}"), Name(f"length {number}")))
        return springs

    def _span(self, link: Part) -> list[Node]:
        """Returns the vector between a link's ends, without the axes on which they never differ."""
        first, second = (self.law.points[name].vector("at") for name in link.names)
        return [difference(b, a) for a, b in zip(first, second, strict=True) if a != b]

    def _dampers(self) -> Iterator[tuple[Node, Node]]:
        """Yields each damper's coefficient and length. Along a single axis that has a sign."""
        for part in self.law.of_kind("damper"):
            span = self._span(part)
            length = span[0] if len(span) == 1 else Call("sqrt", (_sum_of_squares(span),))
            yield part.tree("damping"), length

    @property
    def generating_function(self) -> Name | None:
        return self.law.reserved_name("potential")

    @property
    def law_formulas(self) -> list[Formula]:
        formulas = super().law_formulas
        ends = {name for link in self.law.of_kind("spring", "damper") for name in link.names}
        for part in self.law.of_kind("mass", "body", "spring", "damper", "anchor"):
            if part.kind != "anchor" or part.names[0] in ends:
                formulas += part.formulas
        return formulas

    @property
    def lagrangian(self) -> Lagrangian:
        return Lagrangian(
            list(self._inertias()),
            Negation(self._potential()),
            has_weights=True,
            dampers=list(self._dampers()),
            tops=[top_of(part) for part in self._massive_parts if part.is_top],
        )

    def _inertias(self) -> Iterator[tuple[Node, Node]]:
        """Yields each mass or moment of inertia, with the position or angle that it belongs to."""
        for part in self._massive_parts:
            for axis in "xyz":
                yield part.tree("m", 1), Name(f"{part.names[0]}.{axis}")
            if part.kind == "body" and not part.is_top:
                yield moment_of_inertia(part), Name(f"{part.names[0]}.angle")

    def _potential(self) -> Node:
        energies = []
        for part in self._massive_parts:
            mass = part.tree("m", 1)
            # The weight of what cannot rise would only shift the energy.
            if self.law.depends_on(part.trees["at"][1], mass):
                energies.append(product_of(mass, Name("g"), Name(f"{part.names[0]}.y")))
        energies += [spring.energy for spring in self._springs]
        if self.generating_function:
            energies.append(self.generating_function)
        return sum_of(energies)

    def gaps(self) -> Faults:
        law = self.law
        moving = law.depends_on(*(tree for part in self._massive_parts for tree in part.pose))
        for name, line in law.coordinates.items():
            if name not in moving and not (self._massive_parts and name in self.tied_coordinates):
                yield line, self._moves_nothing(name)
        if "g" not in law.parameters and law.depends_on(Name("g")):
            line = law.coordinates.get("g") or law.definitions["g"].line
            yield line, "g must be a constant here. Set it to 0, and give a potential instead."

    def _moves_nothing(self, name: str) -> str:
        """Returns the message for a coordinate on which no mass's position depends."""
        if self._massive_parts:
            has_top = any(part.is_top for part in self._massive_parts)
            keys = "at, axis or spin" if has_top else "at or angle"
            return f"the coordinate {name} moves no mass. Use it in {keys}, or make it a let."
        if "L" in self.law.definitions:
            return f'the coordinate {name} has no equation. If L is the law, add "lagrangian = L".'
        return no_equation(name)

    def part_faults(self, part: Part) -> Faults:
        if part.kind == "spring" and "k" not in part.trees:
            yield part.line, "k is missing. Give the spring's stiffness, as in k=40."
        if part.is_top and top_of(part).axial_inertia == Number(0):
            poses = [tree for each in self._massive_parts for tree in each.pose]
            others = self.law.depends_on(*(tree for tree in poses if tree is not part.turn))
            if set(self.law.depends_on(part.turn)) - {"t", *others, *self.tied_coordinates}:
                yield part.line, _NO_AXIAL_INERTIA
        if part.kind == "damper" and "damping" not in part.trees:
            yield part.line, "damping is missing. Give the force for each m/s, as in damping=0.5."

    def advice(self) -> Iterator[Problem]:
        """Yields advice if a Hamiltonian in q and p has given way to the parts, which use both."""
        name = self.law.reserved_name("hamiltonian")
        if name and self.law.depends_on(name) and not self.law.has_rates(name):
            yield self.law.line_of(name).advice(
                "this is not the law, since the masses move with every coordinate and so give a law"
                " themselves. If it should be, place no mass by a momentum. Plot that instead."
            )

    def intended_role(self, name: str) -> str:
        if force := super().intended_role(name):
            return force
        has_rates = [self.law.has_rates(term) for term in terms(self.law.definitions[name].tree)]
        # An L with rates in all its terms is rather an angular momentum.
        if name == "L" and any(has_rates) and not all(has_rates):
            return "lagrangian"
        if name in ("V", "U") and not any(has_rates):
            return "potential"
        misspelt = get_close_matches(name.lower(), ["lagrangian", "potential"], n=1, cutoff=0.8)
        return misspelt[0] if misspelt else ""

    def constants_from_start(self, value_at_start: Callable[[Node], float]) -> dict[str, float]:
        constants = {}
        for spring in self._springs:
            span = [value_at_start(component) for component in spring.span]
            constants[spring.direction.name] = -1.0 if span and span[0] < 0 else 1.0
            constants[spring.starting_length.name] = math.hypot(*span)
        return constants

    def textbook_numbers(self, constants: Mapping[str, float]) -> dict[str, float]:
        # The author has no names for the springs' constants.
        numbers = {name: constants[name] for name in constants if name not in self.law.parameters}
        if constants.get("g") == 0:
            numbers["g"] = 0.0
        return numbers

    def explain_lagrangian(self, textbook: Textbook[TexTerms]) -> Explanation:
        if textbook.lagrangian:
            yield displayed([LAGRANGIAN_TEX], textbook.lagrangian)
            yield from explain_definitions(self.law, [Name(name) for name in textbook.roots])
        moving = [part for part in self._massive_parts if self.law.depends_on(*part.trees["at"])]
        if any("m" not in part.trees for part in moving):
            yield "dynamics.unit-mass"


@dataclass(frozen=True)
class _Spring:
    """A spring's geometry, as formulas."""

    part: Part
    span: Sequence[Node]
    """The vector from one end to the other, without the axes on which they never differ."""
    direction: Name
    """The constant that is −1 if the span's first component starts negative, and else 1."""
    starting_length: Name
    """The constant that is the natural length if the author gives none."""

    @property
    def length(self) -> Node:
        """The present length. Along a single axis it has a sign, so Hooke's law stays linear."""
        if len(self.span) == 1:
            return product_of(self.direction, self.span[0])
        return Call("sqrt", (_sum_of_squares(self.span),))

    @property
    def energy(self) -> Node:
        """The stored energy, ½ k (length − natural length)²."""
        natural = self.part.tree("length") if "length" in self.part.trees else self.starting_length
        # With no natural length there is no root, whose derivative fails where the ends meet.
        stretch = self.span if natural == Number(0) else [difference(self.length, natural)]
        return product_of(Number(0.5), self.part.tree("k"), _sum_of_squares(stretch))


def moment_of_inertia(body: Part) -> Node:
    """Returns a body's ``inertia`` about its centre of mass, or else that of its shape.

    About the middle of the shape, that is m r² for a hoop, m r²/2 for a disc, m l²/12 for a bar,
    m (a² + b²)/12 for a box and m (a² + b²)/18 for a wedge. If the centre of mass lies at a
    distance d from there, the parallel-axis theorem takes m d² off.
    """
    if "inertia" in body.trees:
        return body.tree("inertia")
    shape = body.words.get("shape", "bar")
    sizes = body.trees["size"]
    if shape in ("box", "wedge"):
        sizes = (sizes[0], sizes[-1])
    mass = body.tree("m", 1)
    divisor = Number(_INERTIA_DIVISORS[shape])
    about_middle = Operation(("*", "/"), (mass, _sum_of_squares(sizes), divisor))
    if "com" not in body.trees:
        return about_middle
    return difference(about_middle, product_of(mass, _sum_of_squares(body.trees["com"])))


def top_of(body: Part) -> Top:
    """Returns how a body with an axis turns. Its moments of inertia are about its centre of mass.

    By default they are m r²/4 and m r²/2 for a disc, and m l²/12 and 0 for a bar.
    """
    if "inertia" in body.trees:
        transverse, axial = body.trees["inertia"]
    elif body.words.get("shape") == "disc":
        axial = moment_of_inertia(body)
        transverse = Operation(("/",), (axial, Number(2)))
    else:
        transverse = moment_of_inertia(body)
        axial = Number(0)
    return Top(transverse, axial, body.trees["axis"], body.turn)


def _sum_of_squares(components: Sequence[Node]) -> Node:
    return sum_of([Operation(("^",), (component, Number(2))) for component in components])
