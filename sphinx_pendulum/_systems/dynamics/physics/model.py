"""An author's law as a model for the core."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.model import Model, Stop
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.dynamics.language.law import Part
from sphinx_pendulum._systems.dynamics.options import Setup, check_gravity
from sphinx_pendulum._systems.dynamics.physics.diagnosis import check_start, diagnose
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import JUMPS, KINKS, Symmetries
from sphinx_pendulum._systems.dynamics.physics.variables import energy_scale, variables

_FEWEST_STEPS, _FEWEST_WITH_A_PULSE = 40, 400
"""A step that is too long could miss a push that comes after a time of rest."""


def model(setup: Setup, duration: float) -> Model:
    check_gravity(setup)
    physics = Physics(setup)
    check_start(physics)
    law, symmetries = physics.law, Symmetries(physics)
    common: dict[str, Any] = {
        "variables": partial(variables, symmetries),
        "units": setup.units,
        "shown": partial(_shown, physics),
        "stop": Stop(partial(_stops, physics), law.stop.line.place) if law.stop else None,
    }
    if not law.coordinates:
        return Model(
            start=[0.0],
            rates=lambda t, nothing: (0.0,),
            is_integrated=False,
            drive_period=math.inf,
            **common,
        )
    program, powers = physics.derivation.rates, physics.derivation.powers
    period, count = symmetries.drive_period, len(law.coordinates)
    has_jumps = program.uses(*JUMPS)
    may_be_chaotic = len(law.state) + bool(period) > 2 and not (has_jumps or symmetries.is_linear)
    fewest = _FEWEST_WITH_A_PULSE if math.isinf(period) or has_jumps else _FEWEST_STEPS
    return Model(
        start=[*physics.start, *[0.0] * len(powers)],
        rates=program.on_arrays(physics.constants),
        float_rates=program.on_floats(physics.constants),
        coordinates=count if len(law.state) == 2 * count else 0,
        accounts=len(powers),
        finds_scales=True,
        cost=program.cost,
        longest_step=min(period / 4 if 0 < period < math.inf else duration / fewest, duration),
        is_rough=has_jumps or program.uses(*KINKS),
        diagnose=partial(diagnose, physics),
        angles=[law.state.index(name) for name in symmetries.angles],
        energy_scale=partial(energy_scale, physics),
        drive_period=period,
        free=() if period else None,
        pace=1 / duration if may_be_chaotic else 0,
        portrait=_portrait(physics),
        **common,
    )


def batch(setups: Sequence[Setup]) -> Problem:
    each = [*map(Physics, setups)]
    state, derivation = each[0].law.state, each[0].derivation
    columns = {name: np.array([one.constants[name] for one in each]) for name in each[0].constants}
    constants = {name: one if np.ptp(one) else float(one[0]) for name, one in columns.items()}
    program = derivation.rates_of([f"{name}'" for name in state], ["t", *state])
    return Problem(
        start=[*np.transpose([one.start for one in each])], rates=program.on_arrays(constants)
    )


def _portrait(physics: Physics) -> tuple[str, str]:
    """The first coordinate with its rate, or with the second."""
    first, *others = physics.law.coordinates
    return first, others[0] if others and physics.law.orders[first] == 1 else f"{first}'"


def _stops(physics: Physics, times: Any, *state: Any) -> Any:
    assert physics.law.stop
    return np.nan_to_num(physics.at(times, state).of(physics.law.stop.tree)) != 0


def _shown(physics: Physics, times: Array, states: Array) -> Array:
    law, values = physics.law, physics.at(times, states)
    trees = [
        *map(Name, law.definitions),
        *(t for p in law.of_kind("arrow") for t in p.keys["vector"]),
    ]
    rows = [values.each(tree) for tree in trees if law.depends_on(tree)]
    for part in law.of_kind("curve"):
        if law.depends_on(*part.keys["at"]):
            rows += [*curve_places(values, part, np.array([0.13, 0.42, 0.79])).reshape(9, -1)]
    return np.array([*states[: max(len(law.state), 1)], *rows])


def curve_places(values: Evaluation, part: Part, shares: Array) -> Array:
    """Indexed by axis, share and time."""
    first, last = (float(values.of(end)) for end in part.keys["s"])
    along = {part.words["along"]: first + (last - first) * shares[:, None]}
    shape = len(shares), len(values.times)
    return np.array([np.broadcast_to(values.of(tree, along), shape) for tree in part.vector("at")])
