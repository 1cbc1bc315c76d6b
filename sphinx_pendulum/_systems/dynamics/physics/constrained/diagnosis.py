"""Says why a constrained motion cannot start or go on, where the law's formulas tell that."""

from __future__ import annotations

from collections.abc import Callable

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Call, walk
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.physics import diagnosis
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import LawTerms
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import JUMPS, KINKS

FOR_A_CORNER = (
    "A constraint must have no corner or step where a body touches it. Round that off, or give each"
    " face of a hollow its own constraint."
)


def piecewise_constraints(law: Law) -> list[Constraint]:
    """Returns the constraints that are put together from pieces, and so may have a corner."""
    found = []
    for constraint in law.statements_of(Constraint):
        definitions = law.definitions_used_by(constraint.gap).values()
        trees = [constraint.gap, *(formula.tree for formula in definitions)]
        calls = [node for tree in trees for node in walk(tree) if isinstance(node, Call)]
        if any(call.function in (*JUMPS, *KINKS) and law.depends_on(call) for call in calls):
            found.append(constraint)
    return found


def diagnose(
    physics: Physics, of_solver: Callable[..., Problem | str] | None, time: float, state: Array
) -> Problem | str:
    """Returns the likely reason why the integrator cannot get beyond that time and state."""
    law = physics.law
    if not of_solver or not (law.multipliers or physics.way.signs):
        return diagnosis.diagnose(physics, time, *state)
    values = physics.at(time, state)
    for constraint in piecewise_constraints(law):
        if values.history.statuses[list(law.multipliers).index(constraint.name)].any():
            moment = diagnosis.at_time(physics, time)
            text = f"{moment} the motion cannot go on along {constraint.name}. {FOR_A_CORNER}"
            return Problem(text, place=constraint.line.place)
    return of_solver(time, state)


def check_directions(physics: Physics, law_terms: LawTerms) -> None:
    """Raises ``SetupError`` if a constraint that holds at the start has no direction to push in."""
    terms = law_terms.at(0.0, law_terms.start)
    for row, constraint in enumerate(physics.law.statements_of(Constraint)):
        if not (constraint.engages or terms.gaps[row] or terms.jacobian[row].any()):
            raise constraint.line.mistake(
                f"at the start {constraint.name} has no direction, since all derivatives of its"
                " constraint are 0. Write that without a square, or start elsewhere."
            )
