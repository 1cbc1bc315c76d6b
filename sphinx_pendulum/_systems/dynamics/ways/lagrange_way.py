"""What the ways have in common whose motion follows from Lagrange's equations."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tex import name_tex
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, multipliers_of
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.symbolic.records import Lagrangian, Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.way import Explanation, Way, displayed
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation

LAGRANGIAN_TEX = r"\mathcal{L}"
"""The symbol of the Lagrangian."""
_EULER_LAGRANGE_TEX = (
    r"\frac{d}{dt} \frac{\partial \mathcal{L}}{\partial \dot{q}}"
    r" - \frac{\partial \mathcal{L}}{\partial q}"
)
_NAMES_OF_FORCES = ("F", "Q", "force", "torque")


class LagrangeWay(Way):
    """A way that gives a Lagrangian, to which statements such as ``force`` may add."""

    introduction: ClassVar[str]
    """The key of the message that tells the reader where the Lagrangian comes from."""

    @property
    @abstractmethod
    def lagrangian(self) -> Lagrangian:
        """The Lagrangian in the form that the derivation takes."""

    @abstractmethod
    def explain_lagrangian(self, textbook: Textbook[TexTerms]) -> Explanation:
        """Yields the Lagrangian as the full explanation shows it."""

    @property
    def law_formulas(self) -> list[Formula]:
        added = [formula for each in self.statements_in_law for formula in each.law_formulas]
        return [*added, *self.in_law(self.generating_function)]

    @property
    def formulas_of_forces(self) -> list[Formula]:
        return [formula for force in self.law.statements_of(Force) for formula in force.formulas]

    @property
    def tied_coordinates(self) -> set[str]:
        """The coordinates that need no inertia, since a constraint always ties them to others."""
        constraints = self.law.statements_of(Constraint)
        return set(self.law.depends_on(*(each.gap for each in constraints if each.always_holds)))

    def derivative_limits(self) -> Iterator[tuple[Formula, Mapping[str, int]]]:
        # The keys of a part may use the coordinates, and all other formulas also the velocities.
        lines_of_parts = {part.line for part in self.law.parts}
        for formula in self.law_formulas:
            if formula.line not in self.law.multipliers.values():
                highest = 0 if formula.line in lines_of_parts else 1
                yield formula, dict.fromkeys(self.orders, highest)

    @property
    def forced_coordinates(self) -> set[str]:
        forced = {force.coordinate for force in self.law.statements_of(Force)}
        relations = [each.relation for each in multipliers_of(self.law)]
        forced.update(self.law.depends_on(*relations))
        return forced.union(self.law.depends_on(*(length for _, length in self.lagrangian.dampers)))

    def intended_role(self, name: str) -> str:
        first_coordinate = next(iter(self.law.coordinates))
        return f"force {first_coordinate}" if name in _NAMES_OF_FORCES else ""

    # The imports in the next two methods load SymPy, which a cached law does not need.

    def derive(self, derivation: Derivation) -> None:
        from sphinx_pendulum._systems.dynamics.symbolic.lagrange import derive_lagrange_equations

        derive_lagrange_equations(derivation, self.lagrangian, self.signs)

    def textbook(self, numbers: Mapping[str, float], start: Mapping[str, float]) -> Textbook[Node]:
        from sphinx_pendulum._systems.dynamics.symbolic.textbook import textbook_of

        return textbook_of(self.law, self.lagrangian, self.names_in_law, numbers, start)

    def explain(self, textbook: Textbook[TexTerms]) -> Explanation:
        coordinates = ", ".join(map(symbol, self.law.coordinates))
        yield Phrase(self.introduction, coordinates=coordinates)
        yield from self.explain_lagrangian(textbook)
        yield "dynamics.euler-lagrange"
        has_forces = (
            self.law.statements_of(Force) or self.lagrangian.dampers or self.law.multipliers
        )
        yield displayed([_EULER_LAGRANGE_TEX], ["Q" if has_forces else "0"])
        if not textbook.equations:
            yield "dynamics.too-long"
            return
        yield Phrase("dynamics.derived", count=len(self.law.coordinates), coordinates=coordinates)
        for left, right in textbook.equations:
            yield displayed(left, right)

    def explain_cyclic(self, textbook: Textbook[TexTerms], cyclic: Sequence[str]) -> Explanation:
        yield Phrase("dynamics.cyclic", count=len(cyclic), names=", ".join(map(symbol, cyclic)))
        momenta = textbook.momenta
        for name in cyclic:
            derivative = rf"\frac{{\partial {LAGRANGIAN_TEX}}}{{\partial {name_tex(name, 1)}}}"
            definition = rf"p_{{{name_tex(name)}}} = {derivative}"
            yield (
                displayed([definition], momenta[name])
                if name in momenta
                else Equation((definition,))
            )
