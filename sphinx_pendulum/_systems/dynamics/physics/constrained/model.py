"""Makes the ``Model`` of a law with constraints, friction or events."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from sphinx_pendulum._model.model import Equilibrium, Model, Switching
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, Friction
from sphinx_pendulum._systems.dynamics.physics.constrained.diagnosis import (
    check_directions,
    diagnose,
)
from sphinx_pendulum._systems.dynamics.physics.constrained.events import longest_step_for_clocks
from sphinx_pendulum._systems.dynamics.physics.constrained.motion import ConstrainedPhysics
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries


def constrained_law(
    physics: Physics, constrained: ConstrainedPhysics, longest_step: float
) -> InitialValueProblem:
    """Returns the problem to integrate. Raises ``SetupError`` if its motion cannot start."""
    check_coefficients(physics.at_start)
    _check_parameters(physics)
    check_directions(physics, constrained.terms)
    problem = constrained.motion.problem
    longest_step = min(longest_step, problem.control.longest_step, longest_step_for_clocks(physics))
    # The sizes are only guessed from the start, which may be a tiny nudge.
    control = replace(
        problem.control,
        longest_step=longest_step,
        scales_may_grow=True,
        diagnose=partial(diagnose, physics, problem.control.diagnose),
    )
    return replace(problem, control=control)


def with_switching(model: Model, symmetries: Symmetries) -> Model:
    """Returns the model with its angles and its drive. It is not tested for modes or chaos."""
    physics = symmetries.physics
    law = physics.law
    engages = any(constraint.engages for constraint in law.statements_of(Constraint))
    free_law = None
    if not law.has_events:
        rates = physics.programs.motion.on_arrays(physics.constants)
        free_law = InitialValueProblem(start=physics.start, rates=rates)
    return replace(
        model,
        angles=[physics.way.state.index(name) for name in symmetries.angles],
        drive_period=symmetries.drive_period or None,
        equilibrium=Equilibrium(free=()),
        switching=Switching(has_memory=engages or bool(law.varying_parameters), free_law=free_law),
    )


def _check_parameters(physics: Physics) -> None:
    """Raises ``SetupError`` if an option ties a constant to a parameter that an event changes."""
    law = physics.law
    for name in law.parameters:
        formula = physics.setup.formulas[name]
        varying = law.used_by(formula.tree).intersection(law.varying_parameters)
        if varying and name not in law.varying_parameters:
            raise formula.line.mistake(
                f"an option makes {name} depend on {min(varying)}, which when changes. Write that"
                " formula in this line instead."
            )


def check_coefficients(values: Evaluation) -> None:
    """Raises ``SetupError`` for a coefficient of restitution or friction that cannot be."""
    law = values.physics.law
    for constraint in law.statements_of(Constraint):
        bounce = float(values.of(constraint.bounce)) if constraint.bounce else 0
        if not 0 <= bounce <= 1:
            raise constraint.line.mistake(f"bounce is {bounce:g}. Allowed: 0 to 1.")
    for friction in law.statements_of(Friction):
        static = values.over_time(friction.static)
        kinetic = values.over_time(friction.kinetic)
        if kinetic.min() < 0:
            raise friction.line.mistake(
                f"the coefficient of friction is {kinetic.min():g}. Allowed: 0 or more."
            )
        if (kinetic > static).any():
            worst = (kinetic - static).argmax()
            raise friction.line.mistake(
                f"kinetic is {kinetic.flat[worst]:g}, which is more than static, "
                f"{static.flat[worst]:g}. Make it smaller, or swap them."
            )
