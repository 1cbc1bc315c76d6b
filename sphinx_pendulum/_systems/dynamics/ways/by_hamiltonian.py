"""A law that is stated by a line such as ``hamiltonian = p^2/(2 m) + 1/2 k x^2``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tex import name_tex, tex_terms
from sphinx_pendulum._formulas.tree import Call, Name, Node
from sphinx_pendulum._systems.dynamics.language.law import Faults, Law
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.symbolic.records import TOTAL_ENERGY, Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.way import (
    Explanation,
    Way,
    displayed,
    explain_definitions,
)
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation

_EQUATIONS_TEX = (
    r"\dot{q} = \frac{\partial H}{\partial p}, \qquad \dot{p} = -\frac{\partial H}{\partial q}"
)


class ByHamiltonian(Way):
    """The author types the Hamiltonian, and any parts are only drawn.

    The momenta count among the law's coordinates, and all of those are of first order.
    """

    description = "a Hamiltonian"
    differentiations = 1
    energy_scale_message = "dynamics.energy-scale"
    generating_output = TOTAL_ENERGY
    gives_rates = True

    @staticmethod
    def fits(law: Law) -> bool:
        return bool(law.hamiltonian)

    @cached_property
    def generating_function(self) -> Name:
        return Name(self.law.hamiltonian)

    @property
    def typed_energy(self) -> Name:
        return self.generating_function

    @property
    def _forces(self) -> list[Force]:
        return self.law.statements_of(Force)

    @property
    def law_formulas(self) -> list[Formula]:
        of_forces = [formula for force in self._forces for formula in force.formulas]
        return [*of_forces, *self.in_law(self.generating_function)]

    @cached_property
    def orders(self) -> dict[str, int]:
        return dict.fromkeys(self.law.coordinates, 1)

    @property
    def forced_coordinates(self) -> set[str]:
        return {force.coordinate for force in self._forces}

    def conflicts(self) -> Faults:
        for statement in self.statements_in_law:
            if isinstance(statement, Force):
                yield from statement.faults(self.law)
                yield from self._force_faults(statement)
            else:
                yield (
                    statement.line,
                    f"a {statement.word} needs Lagrange's equations, so it cannot go with a"
                    " Hamiltonian. Give a Lagrangian instead, or use force or when.",
                )
        yield from self.unused_potential()

    def _force_faults(self, force: Force) -> Faults:
        law = self.law
        for coordinate, momentum in law.momenta.items():
            if force.coordinate == momentum:
                remedy = f'Write "force {coordinate} = …", which adds to {momentum}\'.'
                yield force.line, f"a force acts on a coordinate, not on a momentum. {remedy}"
        for node in law.nodes_in(force.value):
            if isinstance(node, Call) and node.function == "sign" and self._has_speed(node):
                remedy = "Give a Lagrangian or equations instead."
                yield force.line, f"dry friction cannot stick under a Hamiltonian. {remedy}"

    def _has_speed(self, tree: Node) -> bool:
        """Returns whether a formula depends on a momentum or a velocity."""
        used = self.law.depends_on(tree)
        return any(used.values()) or any(momentum in used for momentum in self.law.momenta.values())

    def gaps(self) -> Faults:
        law = self.law
        used = law.depends_on(self.generating_function)
        for coordinate, momentum in law.momenta.items():
            if used.get(coordinate):
                yield (
                    law.line_of(self.generating_function),
                    f"a Hamiltonian is written in momenta, but this uses {coordinate}'. Write it"
                    f" with {momentum}, or give a lagrangian.",
                )
            elif momentum not in used:
                yield (
                    law.coordinates[coordinate],
                    f"the coordinate {coordinate} cannot move: the Hamiltonian has no {momentum}."
                    " Add its kinetic energy. A constant belongs in let, and the momentum of x is"
                    " called p_x.",
                )
            elif start := law.starts.get(f"{coordinate}'"):
                remedy = f"Give its momentum instead, as in: start {momentum} = 1"
                yield start.line, f"{coordinate}' follows from the Hamiltonian. {remedy}"

    def derivative_limits(self) -> Iterator[tuple[Formula, Mapping[str, int]]]:
        without_rates = dict.fromkeys(self.orders, 0)
        for force in self._forces:
            yield force.formulas[0], without_rates | dict.fromkeys(self.law.momenta, 1)
        for formula in self.in_law(self.generating_function):
            yield formula, without_rates

    # The imports in the next two methods load SymPy, which a cached law does not need.

    def derive(self, derivation: Derivation) -> None:
        from sphinx_pendulum._systems.dynamics.symbolic.hamilton import derive_hamilton_equations

        derive_hamilton_equations(derivation, self.generating_function)

    def textbook(self, numbers: Mapping[str, float], start: Mapping[str, float]) -> Textbook[Node]:
        from sphinx_pendulum._systems.dynamics.symbolic.hamilton import hamilton_textbook

        return hamilton_textbook(self.law, self.generating_function, start)

    def explain(self, textbook: Textbook[TexTerms]) -> Explanation:
        law = self.law
        count = len(law.momenta)
        yield Phrase(
            "dynamics.hamiltonian",
            count=count,
            coordinates=", ".join(map(symbol, law.momenta)),
            momenta=", ".join(map(symbol, law.momenta.values())),
        )
        yield displayed(["H"], tex_terms(law.definitions[law.hamiltonian].tree))
        yield from explain_definitions(law, [self.generating_function], skipped=law.hamiltonian)
        yield "dynamics.hamilton-forced" if self._forces else "dynamics.hamilton"
        yield Equation((_EQUATIONS_TEX + (" + Q" if self._forces else ""),))
        yield "dynamics.hamilton-derived" if textbook.equations else "dynamics.too-long"
        for left, right in textbook.equations:
            yield displayed(left, right)
        is_constant = "t" not in law.depends_on(self.generating_function)
        if is_constant and not self._forces and not law.has_events:
            yield "dynamics.hamilton-constant"

    def explain_cyclic(self, textbook: Textbook[TexTerms], cyclic: Sequence[str]) -> Explanation:
        names = ", ".join(map(symbol, cyclic))
        yield Phrase("dynamics.hamilton-cyclic", count=len(cyclic), names=names)
        for name in cyclic:
            yield displayed([name_tex(self.law.momenta[name])], [r"\mathrm{const}"])
