"""A law that is stated by its differential equations, such as ``m x'' = -k x``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tex import tex_terms
from sphinx_pendulum._formulas.tree import Name, spelled
from sphinx_pendulum._systems.dynamics.language.degrees import degree, derivatives
from sphinx_pendulum._systems.dynamics.language.law import Equation, Faults, Law
from sphinx_pendulum._systems.dynamics.symbolic.records import Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.way import (
    Explanation,
    Way,
    displayed,
    explain_definitions,
    no_equation,
)
from sphinx_pendulum._text.phrases import Phrase

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation

_REMEDIES = {
    "constraint": "Give a Lagrangian or only parts instead, or let it bounce with when.",
    "friction": "Put it into the equation as -mu g sign(x'), which sticks when it should.",
}
"""What to do instead of each statement that needs Lagrange's equations."""


class ByEquations(Way):
    """There is an equation of first or second order for each coordinate.

    The equations may be coupled, but must be linear in the highest derivatives.
    """

    description = "equations"
    differentiations = 1
    energy_scale_message = "dynamics.energy-scale"
    gives_rates = True

    @staticmethod
    def fits(law: Law) -> bool:
        return bool(law.equations)

    @property
    def _sides(self) -> list[Formula]:
        return [side for equation in self.law.equations for side in equation.sides]

    @property
    def law_formulas(self) -> list[Formula]:
        return [*self._sides, *self.in_law(self.claimed_energy)]

    @cached_property
    def orders(self) -> dict[str, int]:
        reached = self.law.depends_on(*(side.tree for side in self._sides))
        return {name: reached.get(name, 0) for name in self.law.coordinates}

    @property
    def formulas_of_forces(self) -> list[Formula]:
        return self._sides

    @property
    def claimed_energy(self) -> Name | None:
        return self.law.reserved_name("energy")

    def conflicts(self) -> Faults:
        if self._equation_without_rates():
            return  # The law may well be the other line, and ``gaps`` reports this one.
        if lagrangian := self.law.reserved_name("lagrangian"):
            message = self.second_law("a Lagrangian", "Keep one of the two.")
            yield self.law.line_of(lagrangian), message
        for statement in self.statements_in_law:
            remedy = _REMEDIES.get(statement.word, "Put it into the equation.")
            yield statement.line, self.second_law(f"a {statement.word}", remedy)
        yield from self.unused_potential()

    def gaps(self) -> Faults:
        if equation := self._equation_without_rates():
            yield equation.line, self._no_equation_of_motion(equation)
        elif wrong_orders := list(self._wrong_orders()):
            yield from wrong_orders
        else:
            yield from self._wrong_count()
            yield from self._wrong_degrees()

    def _equation_without_rates(self) -> Equation | None:
        for equation in self.law.equations:
            if not self.law.has_rates(equation.left, equation.right):
                return equation
        return None

    def _no_equation_of_motion(self, equation: Equation) -> str:
        name = equation.left.name if isinstance(equation.left, Name) else ""
        if name in self.law.parameters:
            remedy = f"{name} has its value from let. Keep one of the two."
        elif name in self.law.coordinates:
            remedy = f"If it defines {name}, take {name} out of start."
        else:
            remedy = "Solve it for a name."
        return f"this is no equation of motion, since it has no rate such as x'. {remedy}"

    def _wrong_orders(self) -> Faults:
        for name, order in self.orders.items():
            if order == 0:
                yield self.law.coordinates[name], no_equation(name)
            elif order > 2:
                yield (
                    self._first_line_with(name, order=3),
                    f"{name} has an equation of order {order}. Allowed: 1 or 2. Add a"
                    f" coordinate for {name}''.",
                )

    def _first_line_with(self, coordinate: str, order: int) -> Line:
        """Returns the first equation's line that has this or a higher derivative of it."""
        return next(
            side.line
            for side in self._sides
            if self.law.depends_on(side.tree).get(coordinate, 0) >= order
        )

    @property
    def _unknowns(self) -> str:
        """The highest derivatives, listed for a message."""
        return ", ".join(map(spelled, self.highest_derivatives))

    def _wrong_count(self) -> Faults:
        """Yields a fault unless there are as many equations as coordinates."""
        equations = self.law.equations
        if len(equations) == len(self.orders):
            return
        if len(equations) > len(self.orders):
            line = equations[-1].line
        else:
            left_sides = [equation.left for equation in equations]
            solved_for = {side.name for side in left_sides if isinstance(side, Name)}
            unsolved = [name for name in self.orders if name not in solved_for]
            line = self.law.coordinates[unsolved[-1]]
        counted = "1 equation" if len(equations) == 1 else f"{len(equations)} equations"
        remedy = "Write one equation for each coordinate."
        yield line, f"{counted} cannot give {self._unknowns}. {remedy}"

    def _wrong_degrees(self) -> Faults:
        """Yields the equations that are not linear in the highest derivatives, or have none."""
        is_highest = derivatives(self.law, self.orders)
        for equation in self.law.equations:
            power = max(degree(self.law, side.tree, is_highest) for side in equation.sides)
            if power > 1:
                remedy = "Solve it for one of them."
                if equation.left == Name("L"):
                    remedy += ' If it is a Lagrangian, write "lagrangian = …", since L is taken.'
                yield equation.line, f"the equation is not linear in {self._unknowns}. {remedy}"
            elif power == 0:
                remedy = "Differentiate it, or remove it."
                yield equation.line, f"the equation has none of {self._unknowns}. {remedy}"

    def derivative_limits(self) -> Iterator[tuple[Formula, Mapping[str, int]]]:
        # An energy is a function of the state.
        in_state = {name: order - 1 for name, order in self.orders.items()}
        for energy in self.in_law(self.claimed_energy):
            yield energy, in_state

    def derive(self, derivation: Derivation) -> None:
        convert = derivation.expressions.convert
        equations = self.law.equations
        residuals = [convert(equation.left) - convert(equation.right) for equation in equations]
        if self.may_be_constrained:
            # This loads SymPy, which a cached law does not need.
            from sphinx_pendulum._systems.dynamics.symbolic.rows import record_accelerations

            record_accelerations(derivation, residuals, self.signs)
        derivation.solve_residuals(residuals)
        if self.claimed_energy:
            derivation.add_energy(convert(self.claimed_energy))

    def line_to_blame(self, coordinate: str) -> Line:
        return self._first_line_with(coordinate, self.orders[coordinate])

    def why_singular(self, coordinate: str) -> str:
        highest = spelled(Name(coordinate, self.orders[coordinate]))
        return f"the equations do not determine {highest} alone"

    def explain(self, textbook: Textbook[TexTerms]) -> Explanation:
        yield Phrase("dynamics.equations", state=", ".join(map(symbol, self.state)))
        for equation in self.law.equations:
            yield displayed(tex_terms(equation.left), tex_terms(equation.right))
        yield from explain_definitions(self.law, [side.tree for side in self._sides])
