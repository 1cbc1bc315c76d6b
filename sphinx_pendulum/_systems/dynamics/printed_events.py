"""Prints a law's constraints, frictions and events in the full explanation."""

from __future__ import annotations

from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tex import name_tex, tex
from sphinx_pendulum._formulas.tree import Call, Comparison, Name, Negation, Number, product_of
from sphinx_pendulum._systems.dynamics.language.constraints import (
    Constraint,
    Friction,
    multipliers_of,
)
from sphinx_pendulum._systems.dynamics.language.statements import When
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.ways.way import Explanation, explain_definitions
from sphinx_pendulum._text.numbers import number
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation


def explain_events(physics: Physics) -> Explanation:
    """Yields the constraints, the frictions and the lines with ``when``, as they were typed."""
    law = physics.law
    if physics.constrained and physics.constrained.signs:
        yield "dynamics.sign-sticks"
    yield from _constraints(physics)
    for friction in law.statements_of(Friction):
        yield from _friction(friction)
    whens = law.statements_of(When)
    if whens:
        yield "dynamics.when"
    for when in whens:
        assignments = [
            rf"{name_tex(name.name, name.primes)} \to {tex(value.tree)}"
            for name, value in when.assignments
        ]
        listed = [f"{assignment},\\;" for assignment in assignments[:-1]]
        yield Equation((rf"{tex(when.condition)}:\quad", *listed, assignments[-1]))
    statements = [*multipliers_of(law), *whens]
    yield from explain_definitions(
        law, [formula.tree for each in statements for formula in each.formulas]
    )


def _constraints(physics: Physics) -> Explanation:
    """Yields each constraint's relation, and then which ones let go, bounce or take hold later."""
    constraints = physics.law.statements_of(Constraint)
    if not constraints:
        return
    names = ", ".join(symbol(constraint.name) for constraint in constraints)
    yield Phrase("dynamics.constraints", count=len(constraints), names=names)
    for constraint in constraints:
        relation = r"\ge" if constraint.is_one_sided else "="
        yield Equation((tex(constraint.left), f"{relation} {tex(constraint.right)}"))
    if any(constraint.is_one_sided for constraint in constraints):
        yield "dynamics.one-sided"
    for constraint in constraints:
        name = symbol(constraint.name)
        if constraint.bounce:
            bounce = float(physics.at_start.of(constraint.bounce))
            yield Phrase("dynamics.bounce", name=name, bounce=number(bounce, 4))
        if constraint.engages:
            yield Phrase("dynamics.engages", name=name)
            yield Equation((tex(constraint.engages),))


def _friction(friction: Friction) -> Explanation:
    force = Name(friction.name)
    normal = Call("abs", (friction.normal,))
    limit = Comparison(("<=",), (Call("abs", (force,)), product_of(friction.static, normal)))
    yield Phrase("dynamics.friction-sticks", name=symbol(friction.name))
    yield Equation((rf"{tex(friction.slip)} = {tex(Number(0))},\quad", tex(limit)))
    yield "dynamics.friction-slips"
    slipping = Negation(product_of(friction.kinetic, normal, Call("sign", (friction.slip,))))
    yield Equation((f"{tex(force)} = {tex(slipping)}",))
