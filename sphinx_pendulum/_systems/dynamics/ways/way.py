"""The base class of the ways of stating a law of motion, and the helpers that they share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.names import MOST_PRIMES
from sphinx_pendulum._formulas.tex import name_tex, tex_terms
from sphinx_pendulum._formulas.tree import Call, Name, Node, names_in
from sphinx_pendulum._systems.dynamics.language.law import Faults, Law, Statement
from sphinx_pendulum._systems.dynamics.symbolic.records import LAGRANGIAN, Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.signs import signs_of_velocities
from sphinx_pendulum._text.phrases import Words
from sphinx_pendulum._text.prose import Equation

if TYPE_CHECKING:
    # SymPy is slow to import, and a law whose derivation is in the cache does not need it.
    from sphinx_pendulum._systems.dynamics.symbolic.derivation import Derivation

Explanation = Iterator[Words | Equation]
"""The paragraphs and displayed equations that explain a law to the reader."""


class Way(ABC):
    """A law together with all that depends on how the author has stated it.

    The members follow a law through its life: it is recognised, checked, derived, run and
    explained. A subclass must give the abstract ones, and the others have defaults.
    """

    description: ClassVar[str]
    """What messages call this way, as in "with a Lagrangian, a spring is only drawn"."""
    differentiations: ClassVar[int] = 2
    """How often the derivation differentiates the law's formulas, which decides its cost."""
    parts_act: ClassVar[bool] = False
    """Whether masses have inertia and weight, and springs pull. If not, they are only drawn."""
    energy_scale_message: ClassVar[str] = "largest-energy"
    """The key of the message that says what the drift of the energy is relative to."""
    generating_output: ClassVar[str] = LAGRANGIAN
    """The result of the derivation from which a cyclic coordinate is absent."""
    gives_rates: ClassVar[bool] = False
    """Whether the terms for the solver of constraints are divided by the mass matrix already."""

    def __init__(self, law: Law) -> None:
        self.law = law

    # What the law consists of.

    @staticmethod
    @abstractmethod
    def fits(law: Law) -> bool:
        """Returns whether the law has the lines that this way needs."""

    @property
    @abstractmethod
    def law_formulas(self) -> list[Formula]:
        """The formulas from which the motion is derived."""

    @cached_property
    def orders(self) -> dict[str, int]:
        """The order of each coordinate's differential equation."""
        return dict.fromkeys(self.law.coordinates, 2)

    @property
    def positions(self) -> list[str]:
        """The coordinates without any momenta."""
        return list(self.law.momenta or self.law.coordinates)

    @cached_property
    def highest_derivatives(self) -> list[Name]:
        """The derivative of each coordinate that the law is solved for, such as x″."""
        return [Name(name, order) for name, order in self.orders.items()]

    @cached_property
    def state(self) -> list[str]:
        """The names of the coordinates, followed by the rates of those of second order."""
        rates = [f"{name}'" for name, order in self.orders.items() if order == 2]
        return [*self.orders, *rates]

    @cached_property
    def names_in_law(self) -> set[str]:
        """The names on which the motion depends, directly or through definitions."""
        return self.law.used_by(*(formula.tree for formula in self.law_formulas))

    @cached_property
    def uses_gravity(self) -> bool:
        """Whether the value of ``g`` matters to the figure."""
        trees = [formula.tree for formula in (*self.law.all_formulas, *self.law.annotated_names)]
        return self.parts_act or "g" in self.law.used_by(*trees)

    @cached_property
    def annotated_rates(self) -> tuple[Name, ...]:
        """The higher rates, such as ``bob.x''``, that annotation uses and the law gives exactly.

        A first rate needs no derivation, since every variable has its own.
        """
        law = self.law
        rates = []
        for formula in law.annotated_names:
            (used,) = names_in(formula.tree)
            if used.name in law.definitions and 1 < used.primes <= MOST_PRIMES:
                orders = law.depends_on(used).items()
                if all(order <= self.orders.get(name, 0) for name, order in orders):
                    rates.append(used)
        return tuple(rates)

    @property
    def statements_in_law(self) -> list[Statement]:
        """The statements that add to the derived equations, such as forces."""
        return [statement for statement in self.law.statements if statement.enters_law]

    @property
    def formulas_of_forces(self) -> list[Formula]:
        """The formulas in which a ``sign`` may be dry friction."""
        return []

    @cached_property
    def signs(self) -> list[Call]:
        """The calls of ``sign`` that may stick."""
        trees = [formula.tree for formula in self.formulas_of_forces]
        return signs_of_velocities(self.law, trees, self.orders)

    @property
    def may_be_constrained(self) -> bool:
        """Whether the derivation must also give the terms that the solver for constraints takes."""
        return self.law.has_events or bool(self.signs)

    @property
    def generating_function(self) -> Name | None:
        """The named formula from which the forces are derived: a Lagrangian or a potential."""
        return None

    @property
    def forced_coordinates(self) -> set[str]:
        """The coordinates on which a force may act that does not come from a Lagrangian."""
        return set()

    @property
    def claimed_energy(self) -> Name | None:
        """The formula that the author calls the energy, if the law itself does not give one."""
        return None

    @property
    def typed_energy(self) -> Name | None:
        """The author's formula whose value is the total energy, if there is one."""
        return self.claimed_energy

    def in_law(self, name: Name | None) -> list[Formula]:
        """Returns a named formula as entries for ``law_formulas``: one, or none if it is absent."""
        return [Formula(name, self.law.line_of(name))] if name else []

    # Checks, in the order in which they are made. Each may rely on those before it.

    def conflicts(self) -> Faults:
        """Yields the lines that cannot be a part of a law that is stated in this way."""
        for statement in self.statements_in_law:
            yield from statement.faults(self.law)
        yield from self.unused_potential()

    def unused_potential(self) -> Faults:
        """Yields the line ``potential = …`` if the law takes no notice of it."""
        potential = self.law.reserved_name("potential")
        if potential and potential.name not in self.names_in_law:
            remedy = "Use it in that law, or give it another name."
            yield self.law.line_of(potential), self.second_law("a potential", remedy)

    def second_law(self, what: str, remedy: str) -> str:
        """Returns the message for a line that would compete with the law."""
        return f"{what} would be a second law of motion, beside {self.description}. {remedy}"

    @abstractmethod
    def gaps(self) -> Faults:
        """Yields the reasons why the law does not determine the motion of every coordinate."""

    def derivative_limits(self) -> Iterator[tuple[Formula, Mapping[str, int]]]:
        """Yields formulas of the law, each with the highest derivatives that it may use."""
        yield from ()

    def part_faults(self, part: Part) -> Faults:
        """Yields what is wrong with a part's keys. By default, those that only a law could use."""
        idle = [key for key in part.trees if key != "m" and _is_only_for_law(part, key)]
        if idle:
            yield part.line, self._does_nothing(part, idle[0])

    def advice(self) -> Iterator[Problem]:
        """Yields advice for each ``m`` that has no effect, but does no harm either."""
        for part in self.law.parts:
            if "m" in part.trees and _is_only_for_law(part, "m"):
                yield part.line.advice(self._does_nothing(part, "m"))

    def _does_nothing(self, part: Part, key: str) -> str:
        return (
            f"{key} would do nothing: with {self.description}, a {part.kind} is only drawn."
            " Remove it."
        )

    def intended_role(self, name: str) -> str:
        """Returns the line that an unused definition was probably meant for, as ``potential``.

        It is empty if there is no reason to think that the definition was meant for the law.
        """
        return ""

    # The derivation and the run.

    @abstractmethod
    def derive(self, derivation: Derivation) -> None:
        """Records how to compute the highest derivatives, and the energies if there are any."""

    def constants_from_start(self, value_at_start: Callable[[Node], float]) -> dict[str, float]:
        """Returns constants that the derivation uses, and that follow from the starting state."""
        return {}

    def line_to_blame(self, coordinate: str) -> Line:
        """Returns the line that most likely governs a coordinate whose motion cannot go on."""
        if self.generating_function:
            return self.law.line_of(self.generating_function)
        for formula in self.law_formulas:
            if coordinate in self.law.depends_on(formula.tree):
                return formula.line
        return self.law.coordinates[coordinate]

    def why_singular(self, coordinate: str) -> str:
        """Returns the clause that says that the law leaves a coordinate's motion open."""
        return f"no mass moves with {coordinate} alone"

    # The explanation.

    def textbook_numbers(self, constants: Mapping[str, float]) -> dict[str, float]:
        """Returns those of a run's constants that the tidied equations show as numbers."""
        return {}

    def textbook(self, numbers: Mapping[str, float], start: Mapping[str, float]) -> Textbook[Node]:
        """Returns the derived equations, tidied for print. This is slow, so it is cached."""
        return Textbook()

    @abstractmethod
    def explain(self, textbook: Textbook[TexTerms]) -> Explanation:
        """Yields the law as the full explanation shows it."""

    def explain_cyclic(self, textbook: Textbook[TexTerms], cyclic: Sequence[str]) -> Explanation:
        """Yields the sentence that names the cyclic coordinates, and the momentum of each."""
        yield from ()


def _is_only_for_law(part: Part, key: str) -> bool:
    """Returns whether a key has no effect on the picture."""
    if part.is_top:
        # Its mass and its inertia give its angular momentum, whatever the law is.
        return False
    if key == "m":
        # The m of a mass also sets how large it is drawn, unless it has a radius.
        return part.kind == "body" or "radius" in part.trees
    return key == "inertia" or part.kind in ("spring", "damper")


def no_equation(coordinate: str) -> str:
    """Returns the message for a coordinate about which the law says nothing."""
    return (
        f"the coordinate {coordinate} has no equation. Give one, as in {coordinate}'' ="
        f" -{coordinate}, or a lagrangian, or masses that it moves. A constant belongs in let, and"
        " a starting speed is written x' = 2."
    )


def displayed(left: TexTerms, right: TexTerms) -> Equation:
    """Returns the displayed equation with those sides. It may break between any two terms."""
    return Equation((*left[:-1], f"{left[-1]} = {right[0]}", *right[1:]))


def displayed_definition(name: str, tree: Node) -> Equation:
    """Returns the displayed equation that gives a name its formula."""
    return displayed([name_tex(name)], tex_terms(tree))


def explain_definitions(law: Law, trees: Sequence[Node], skipped: str = "") -> Explanation:
    """Yields "where" and the definitions that those formulas use, if there are any."""
    definitions = law.definitions_used_by(*trees)
    definitions.pop(skipped, None)
    if definitions:
        yield "dynamics.where"
    for name, formula in definitions.items():
        yield displayed_definition(name, formula.tree)
