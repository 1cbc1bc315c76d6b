"""A motion that is given as a function of time, such as ``x = sin(3 t)``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._systems.dynamics.language.law import Faults, Law
from sphinx_pendulum._systems.dynamics.symbolic.records import Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.way import (
    Explanation,
    Way,
    displayed_definition,
    explain_definitions,
)

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation


class ByTime(Way):
    """There are no coordinates, so there is nothing to derive or to integrate."""

    description = "no coordinates"

    @staticmethod
    def fits(law: Law) -> bool:
        return True

    @property
    def law_formulas(self) -> list[Formula]:
        return []

    def gaps(self) -> Faults:
        yield from ()

    def derive(self, derivation: Derivation) -> None:
        pass

    def explain(self, textbook: Textbook[TexTerms]) -> Explanation:
        law = self.law
        yield "dynamics.given"
        if not law.points and not law.of_kind("curve"):
            for name, formula in law.definitions.items():
                yield displayed_definition(name, formula.tree)
            return
        for part in law.of_kind("mass", "body", "anchor", "curve"):
            for axis, tree in zip("xyz", part.trees["at"], strict=False):
                if law.depends_on(tree) and tree != Name(axis):
                    yield displayed_definition(".".join([*part.names, axis]), tree)
        positions = [tree for part in law.parts for tree in part.trees.get("at", ())]
        yield from explain_definitions(law, positions)
