"""A law that is stated by a line such as ``lagrangian = 1/2 m x'^2 - 1/2 k x^2``."""

from __future__ import annotations

from functools import cached_property

from sphinx_pendulum._formulas.tex import tex_terms
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._systems.dynamics.language.law import Faults, Law
from sphinx_pendulum._systems.dynamics.symbolic.records import Lagrangian, Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.lagrange_way import LAGRANGIAN_TEX, LagrangeWay
from sphinx_pendulum._systems.dynamics.ways.way import Explanation, displayed, explain_definitions


class ByLagrangian(LagrangeWay):
    """The author types the whole Lagrangian, and any parts are only drawn."""

    description = "a Lagrangian"
    introduction = "dynamics.lagrangian-lagrangian"

    @staticmethod
    def fits(law: Law) -> bool:
        return law.reserved_name("lagrangian") is not None

    @cached_property
    def generating_function(self) -> Name:
        return self.law.reserved_name("lagrangian") or Name("lagrangian")

    @property
    def lagrangian(self) -> Lagrangian:
        return Lagrangian(inertias=[], remainder=self.generating_function)

    def gaps(self) -> Faults:
        orders = self.law.depends_on(self.generating_function)
        for name, line in self.law.coordinates.items():
            if not orders.get(name) and name not in self.tied_coordinates:
                yield (
                    line,
                    f"the coordinate {name} moves no mass: the Lagrangian has no {name}'. Add its"
                    " kinetic energy, or declare it with let.",
                )

    def explain_lagrangian(self, textbook: Textbook[TexTerms]) -> Explanation:
        name = self.generating_function.name
        yield displayed([LAGRANGIAN_TEX], tex_terms(self.law.definitions[name].tree))
        yield from explain_definitions(self.law, [self.generating_function], skipped=name)
