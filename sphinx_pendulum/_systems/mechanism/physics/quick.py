"""Runs a small mechanism on single numbers, which is faster than on arrays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._model.model import Quick
from sphinx_pendulum._numerics.problem import Breakdown, Event, Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.stepper import State
from sphinx_pendulum._numerics.terms import is_constant
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.dynamics import (
    ACCOUNTS,
    CRUSHED,
    DEEPEST_DENT,
    Dynamics,
)
from sphinx_pendulum._systems.mechanism.physics.unrolled import UnrolledLaw, components


def quick(setup: Setup, dynamics: Dynamics, scales: Array, is_rough: bool) -> Quick:
    axes, start = dynamics.active_axes(), dynamics.start()
    law, contacts, first = UnrolledLaw([setup], axes), dynamics.contacts, 6 * dynamics.count
    law.add_elastic_links(dynamics.can_snap)
    law.add_contacts(contacts)
    law.add_rods()
    # Only the accounts that can change are a part of the state.
    kept = [n for n, power in law.powers.items() if not is_constant(power, 0)]
    kept += ["lost_to_snaps"] * dynamics.can_snap
    snaps = range(first + len(ACCOUNTS), len(start))
    moving = components(dynamics, axes)
    chosen = np.array([*moving, *(first + ACCOUNTS.index(name) for name in kept), *snaps])
    others = [*kept, *(f"snap {number}" for number in range(len(snaps)))]
    arguments = [*law.arguments, *others]
    rates = law.program(
        [*law.rates(), *(law.powers[name] for name in kept), *[0.0] * len(snaps)], arguments
    )
    observed = law.program([law.deepest, law.stored, *law.tensions], arguments).on_floats({})
    projected = law.program([*law.projected(), *map(law.recorder.input, others)], arguments)

    def whole(t: float, state: Sequence[float]) -> Array:
        found = start.copy()
        found[chosen] = state
        if dynamics.shaken:
            dynamics.place_anchors(t, found, with_velocities=True)
        return found

    def sample(t: float, state: Sequence[float]) -> Array:
        deepest, *rows = observed(t, *state)
        if deepest > DEEPEST_DENT:
            raise Breakdown(CRUSHED)
        return (
            np.append(whole(t, state), rows)
            if dynamics.rods.count or contacts.exist
            else whole(t, state)
        )

    def on_whole(function: Callable[[float, Array], Any]) -> Callable[..., Any]:
        return lambda t, *state: function(t, whole(t, state))

    def snap(t: float, state: Array) -> State:
        return [*dynamics.snap(t, state)[0][chosen].tolist()]

    def safe_step(*state: float) -> float:
        return dynamics.safe_step(whole(0, state))

    problem = Problem(
        start=start[chosen].tolist(),
        rates=rates.on_arrays({}),
        float_rates=rates.on_floats({}),
        coordinates=len(moving) // 2,
        scales=scales[chosen].tolist(),
        cost=rates.cost + 0.6 * len(chosen),
        is_rough=is_rough,
        event=Event(on_whole(dynamics.overstretch), on_whole(snap)) if dynamics.can_snap else None,
        correct=projected.on_floats({}) if dynamics.rods.count else None,
        safe_step=safe_step if len(contacts.balls) > 1 else None,
        diagnose=on_whole(dynamics.diagnose),
    )
    return Quick(problem, whole, sample)
