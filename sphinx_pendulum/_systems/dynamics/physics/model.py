"""Makes the ``Model`` of an author's law, which the core integrates and measures."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.tree import Name, Node
from sphinx_pendulum._model.model import Chaos, Equilibrium, ErrorScales, Model
from sphinx_pendulum._model.study import Cache
from sphinx_pendulum._numerics.dependence import frequencies_in
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.initial_value_problem import (
    Canonical,
    InitialValueProblem,
    StepControl,
    UnknownScales,
)
from sphinx_pendulum._numerics.noise import starting_scales
from sphinx_pendulum._systems.dynamics.language.degrees import degree
from sphinx_pendulum._systems.dynamics.language.statements import StopWhen
from sphinx_pendulum._systems.dynamics.options import Setup, check_gravity
from sphinx_pendulum._systems.dynamics.physics.diagnosis import check_start, diagnose
from sphinx_pendulum._systems.dynamics.physics.energies import energy_scale
from sphinx_pendulum._systems.dynamics.physics.evaluation import FloatOrArray, Physics
from sphinx_pendulum._systems.dynamics.physics.programs import with_derivation
from sphinx_pendulum._systems.dynamics.physics.symmetries import (
    JUMPS,
    KINKS,
    Symmetries,
    symmetries_of,
)
from sphinx_pendulum._systems.dynamics.physics.variables import variables

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.physics.constrained.motion import ConstrainedPhysics

_FEWEST_STEPS = 40
"""The fewest steps in a run whose law has no periodic drive."""
_FEWEST_STEPS_WITH_A_PULSE = 400
"""More steps for a law that may push after a time of rest, which a long step could miss."""
_SHARES_ALONG_A_CURVE = np.array([0.13, 0.42, 0.79])
"""Where a moving curve is watched. The shares are uneven, so that they miss a wave's nodes."""


def derived(setup: Setup, cache: Cache) -> Setup:
    """Returns the setup with its derivation, and with the starts that its constraints give."""
    setup = with_derivation(setup, cache)
    if not setup.law.multipliers:
        return setup
    starts = dict(zip(setup.way.state, Physics(setup).start, strict=True))
    return replace(setup, solved_starts=starts)


def model(setup: Setup, duration: float) -> Model:
    """Returns the model of a setup. Raises ``SetupError`` if its motion cannot start."""
    check_gravity(setup)
    physics = Physics(setup, duration)
    check_start(physics)
    symmetries = symmetries_of(physics)
    if physics.constrained:
        return _with_momenta(_constrained_motion(symmetries, physics.constrained), physics)
    if not physics.law.coordinates:
        return _given_motion(symmetries)
    integrated = _with_momenta(_integrated_motion(symmetries, duration), physics)
    return _with_symmetries(integrated, symmetries, duration)


def _with_momenta(model: Model, physics: Physics) -> Model:
    """Returns the model with its law marked as canonical, if that comes from a Hamiltonian."""
    if not physics.law.momenta:
        return model
    return model.with_law(canonical=_canonical_form(physics))


def _canonical_form(physics: Physics) -> Canonical:
    """Returns the number of a Hamiltonian's coordinates, and why it does not separate.

    The symplectic methods need the form T(p) + V(q, t).
    """
    momenta = physics.law.momenta
    for coordinate, momentum in momenta.items():
        for name, forbidden in ((coordinate, momenta), (momentum, momenta.values())):
            rate = physics.programs.computing([f"{name}'"])
            for other in forbidden:
                if frequencies_in(rate, physics.constants, other) != frozenset():
                    return Canonical(len(momenta), f"{name}' depends on {other}")
    return Canonical(len(momenta))


def _given_motion(symmetries: Symmetries) -> Model:
    """Returns the model of a motion that is a function of time. Its state is a placeholder."""
    physics = symmetries.physics
    return Model(
        law=InitialValueProblem(
            start=[0.0], rates=lambda t, placeholder: (0.0,), events=_events(physics)
        ),
        variables=partial(variables, symmetries),
        units=physics.setup.units,
        drive_period=math.inf,
        is_integrated=False,
        sampled_rows=partial(shown_rows, physics),
    )


def _integrated_motion(symmetries: Symmetries, duration: float) -> Model:
    """Returns the model of a law with coordinates, still without its symmetries."""
    physics = symmetries.physics
    program = physics.programs.rates
    accounts = [0.0 for _ in physics.programs.powers]
    is_of_second_order = all(order == 2 for order in physics.way.orders.values())
    unknown_scales = UnknownScales(partial(program.rounding_errors, physics.constants))
    law = InitialValueProblem(
        start=[*physics.start, *accounts],
        rates=program.on_arrays(physics.constants),
        float_rates=program.on_floats(physics.constants),
        coordinates=len(physics.law.coordinates) if is_of_second_order else 0,
        accounts=len(accounts),
        events=_events(physics),
        unknown_scales=unknown_scales,
        control=StepControl(
            longest_step=_longest_step(symmetries.drive_period, duration, program.uses(*JUMPS)),
            cost=program.cost,
            is_rough=program.uses(*JUMPS, *KINKS),
            diagnose=partial(diagnose, physics),
        ),
    )
    unknown_scales = replace(unknown_scales, least=starting_scales(law, duration))
    return Model(
        law=replace(law, unknown_scales=unknown_scales),
        variables=partial(variables, symmetries),
        units=physics.setup.units,
        portrait=_portrait(physics),
        sampled_rows=partial(shown_rows, physics),
        confirmed_on=partial(_confirmed_on, physics),
        error_scales=ErrorScales(energy=partial(energy_scale, physics)),
    )


def _constrained_motion(symmetries: Symmetries, constrained: ConstrainedPhysics) -> Model:
    """Returns the model of a law with constraints, friction or events."""
    # Most laws have none, and start sooner without this import.
    from sphinx_pendulum._systems.dynamics.physics.constrained.model import (
        constrained_law,
        with_switching,
    )
    from sphinx_pendulum._systems.dynamics.physics.constrained.symmetries import period_of_terms

    physics = symmetries.physics
    longest_step = physics.duration
    # These steps are costly, so they are kept short only for a drive that a long one could miss.
    if _has_shaped_drive(physics):
        longest_step = _longest_step(period_of_terms(physics), physics.duration, may_jump=False)
    plain = Model(
        law=constrained_law(physics, constrained, longest_step),
        variables=partial(variables, symmetries),
        units=physics.setup.units,
        portrait=_portrait(physics),
        sampled_rows=partial(shown_rows, physics),
        error_scales=ErrorScales(energy=partial(energy_scale, physics)),
    )
    return with_switching(plain, symmetries)


def _has_shaped_drive(physics: Physics) -> bool:
    """Returns whether the law depends on the time in another way than a polynomial does."""
    law = physics.law

    def is_clock(node: Node) -> bool:
        return isinstance(node, Name) and "t" in law.depends_on(node)

    trees = [formula.tree for formula in physics.way.law_formulas]
    trees += [formula.tree for formula in law.definitions_used_by(*trees).values()]
    return any(degree(law, tree, is_clock) == math.inf for tree in trees)


def _longest_step(period: float, duration: float, may_jump: bool) -> float:
    """Returns the longest step that cannot pass over what a drive of that period does."""
    if 0 < period < math.inf:
        return min(period / 4, duration)
    may_pulse = math.isinf(period) or may_jump
    return duration / (_FEWEST_STEPS_WITH_A_PULSE if may_pulse else _FEWEST_STEPS)


def _confirmed_on(physics: Physics, model: Model, times: Array, states: Array) -> Model:
    """Returns the model with only those symmetries that also hold on a run."""
    return _with_symmetries(model, Symmetries(physics, (times, states)), float(times[-1]))


def _with_symmetries(model: Model, symmetries: Symmetries, duration: float) -> Model:
    """Returns the model with all that depends on the law's angles, its drive and its linearity."""
    state = symmetries.physics.way.state
    period = symmetries.drive_period
    has_jumps = symmetries.physics.programs.rates.uses(*JUMPS)
    # Chaos needs three dimensions, and the phase of a drive counts as one.
    dimensions = len(state) + 1 if period else len(state)
    is_tested_for_chaos = dimensions > 2 and not has_jumps and not symmetries.is_linear
    return replace(
        model,
        variables=partial(variables, symmetries),
        angles=[state.index(name) for name in symmetries.angles],
        drive_period=period or None,
        equilibrium=Equilibrium(free=() if period else None),
        # The run will tell the true frequency.
        chaos=Chaos(typical_frequency=1 / duration if is_tested_for_chaos else None),
    )


def batch(setups: Sequence[Setup]) -> InitialValueProblem:
    """Returns one problem that runs many setups of the same law side by side."""
    if len({setup.law.limits_of_sums for setup in setups}) > 1:
        raise SetupError(
            "scan: the number of terms of a sum cannot be scanned. Compare a few with vary."
        )
    runs = [Physics(setup) for setup in setups]
    constants: dict[str, FloatOrArray] = {}
    for name in runs[0].constants:
        values = np.array([run.constants[name] for run in runs])
        constants[name] = values if np.ptp(values) else float(values[0])
    return InitialValueProblem(
        start=list(np.transpose([run.start for run in runs])),
        rates=runs[0].programs.motion.on_arrays(constants),
    )


def _portrait(physics: Physics) -> tuple[str, str]:
    """Returns the axes of the phase portrait: the first coordinate, and its rate or the second."""
    first, *others = physics.law.coordinates
    if physics.law.momenta:
        return first, physics.law.momenta[first]
    if others and physics.way.orders[first] == 1:
        return first, others[0]
    return first, f"{first}'"


def _events(physics: Physics) -> list[Event]:
    """Returns the events that the law's statements ask for."""
    return [
        Event("stop when", "stops", partial(_side, physics, stop.condition), place=stop.line.place)
        for stop in physics.law.statements_of(StopWhen)
    ]


def _side(
    physics: Physics, condition: Node, times: FloatOrArray, *state: FloatOrArray
) -> FloatOrArray:
    """Returns 1 where a condition holds, and −1 where it does not or has no value."""
    return np.where(np.nan_to_num(physics.at(times, state).of(condition)) != 0, 1.0, -1.0)


def shown_rows(physics: Physics, times: Array, states: Array) -> Array:
    """Returns a row for all that moves in the figure, which the samples must follow closely."""
    law = physics.law
    values = physics.at(times, states)
    trees: list[Node] = [Name(name) for name in (*law.definitions, *law.multipliers)]
    trees += [tree for part in law.of_kind("body") if part.is_top for tree in part.pose]
    rows = list(states[: max(len(physics.way.state), 1)])
    rows += [values.over_time(tree) for tree in trees if law.depends_on(tree)]
    for curve in law.of_kind("curve"):
        if law.depends_on(*curve.trees["at"]):
            rows += list(np.concatenate(values.curve_places(curve, _SHARES_ALONG_A_CURVE)))
    return np.array(rows)
