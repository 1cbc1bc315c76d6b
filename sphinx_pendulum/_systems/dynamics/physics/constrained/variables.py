"""Makes the variables that only a constrained law has: its multipliers and its flows of energy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import methodcaller

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.carried_units import with_dimension
from sphinx_pendulum._model.variables import NEWTONS, Variable
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.language.statements import When
from sphinx_pendulum._systems.dynamics.physics.constrained.model import check_coefficients
from sphinx_pendulum._systems.dynamics.physics.dimensions import law_names
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.symbolic import records
from sphinx_pendulum._units.unit import Unit


def own_variables(values: Evaluation) -> Iterator[Variable]:
    """Yields the multipliers, and the parameters that events change."""
    check_coefficients(values)
    setup = values.physics.setup
    names = law_names(setup)
    for name in (*setup.law.multipliers, *setup.law.varying_parameters):
        measure = setup.measure(name) if name in setup.law.parameters else None
        plain = Variable(
            name,
            math_symbol(name),
            measure or Unit(),
            partial(values.over_time, Name(name)),
            rates=[partial(values.rate, methodcaller("over_time", Name(name)))],
        )
        variable = with_dimension(plain, names.of(Name(name)))
        if variable.unit.text == "J" and name in setup.law.multipliers:
            # The multiplier of a constraint on an angle is a torque.
            variable = replace(variable, unit=replace(variable.unit, text="N·m"))
        elif variable.unit.text == "N":
            variable = replace(variable, unit=NEWTONS, is_unit_inferred=False)
        yield variable


def energy_flows(values: Evaluation, total: Array) -> dict[str, Array]:
    """Returns the losses and the work since the start, as far as the law can have them."""
    physics = values.physics
    law = physics.law
    programs = physics.programs
    rows = programs.rows(len(law.multipliers) + len(physics.way.signs))
    if law.equations and rows:
        # The author's energy need not belong to the equations, so no friction's power is known.
        return {"work": total - physics.at_start.output(records.TOTAL_ENERGY)}
    history = values.history
    has_triggers = bool(law.statements_of(When))
    constraints = law.statements_of(Constraint)
    can_lose = len(rows) > sum(constraint.always_holds for constraint in constraints)
    flows = {}
    if can_lose or has_triggers or not programs.is_zero(records.SMOOTH_POWER_OUT):
        flows["dissipated"] = history.dissipated
        flows["lost_to_damping"] = history.damping_loss
        flows["lost_to_friction"] = history.friction_loss
        flows["lost_to_collisions"] = history.impact_loss
    drives = [records.SMOOTH_POWER_IN, *(records.term_name("speed at rest", row) for row in rows)]
    if has_triggers or not all(map(programs.is_zero, drives)):
        flows["work"] = history.work
    return flows
