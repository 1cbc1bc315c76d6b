"""Runs a mechanism and measures it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.integrate import FIXED_STEP_METHODS
from sphinx_pendulum._numerics.run import RELIABLE_WITHIN, Array, Run, first_parting
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics import marching
from sphinx_pendulum._systems.mechanism.physics.contacts import top_speed
from sphinx_pendulum._systems.mechanism.physics.dynamics import ACCOUNTS, Dynamics
from sphinx_pendulum._systems.mechanism.physics.pairs import dot
from sphinx_pendulum._systems.mechanism.physics.plan import MOST_POSITIONS, Plan, make_plan

LOSSES = ("lost_to_damping", "lost_to_collisions", "lost_to_snaps")
_ACCEPTED_DRIFT = 1e-4
_REFINING = 0.15
"""The share of the budget that a run may grow to in pursuit of that."""
_DEEPEST_DENT = 0.8


def workload(setup: Setup, timing: Timing) -> float:
    plan, duration = make_plan(setup, timing), timing.duration
    plan = plan.check or plan
    if plan.method == "verlet":
        return duration / plan.step / plan.allowed
    with np.errstate(all="ignore"):
        march = enumerate(t for t, _ in _march(Dynamics(setup), setup, plan))
        steps, reached = next((steps, t) for steps, t in march if t >= budget.TRIAL * duration)
    return budget.share_needed(steps, reached, duration, plan.allowed)


def simulate(setup: Setup, timing: Timing, extras: Sequence[str]) -> Run:
    plan = make_plan(setup, timing)
    with np.errstate(all="ignore"):
        run = _record(setup, plan)
        while plan.method == "verlet" and run.energy_drift > _ACCEPTED_DRIFT:
            parts = min(math.ceil(1.2 * math.sqrt(run.energy_drift / _ACCEPTED_DRIFT)), 4)
            parts = min(parts, int(_REFINING * plan.allowed * plan.step / timing.duration))
            if parts < 2:
                break
            plan = replace(plan, step=plan.step / parts)
            run = _record(setup, plan)
        return replace(run, reliable_until=_reliable_until(setup, plan.check or plan, run))


def _march(dynamics: Dynamics, setup: Setup, plan: Plan) -> marching.March:
    if plan.method == "adaptive":
        return marching.adaptive(
            dynamics, plan.times, plan.tolerance, top_speed(setup), plan.allowed
        )
    if plan.method == "verlet":
        return marching.verlet(dynamics, plan.times, plan.step)
    return marching.fixed(dynamics, plan.times, FIXED_STEP_METHODS[plan.method], plan.step)


def _record(setup: Setup, plan: Plan) -> Run:
    dynamics, wanted = Dynamics(setup), set(plan.times.tolist())
    spare = MOST_POSITIONS // dynamics.count - len(wanted)
    times, states, energies, tensions = list[float](), [], [], []
    for t, state in _march(dynamics, setup, plan):
        progress.report(t, float(plan.times[-1]))
        # Steps between the samples are kept while they add visible detail and there is room.
        if t not in wanted and ((spare := spare - 1) < 0 or t - times[-1] < 0.02 * plan.times[1]):
            continue
        positions, velocities = dynamics.split(state)
        if not np.abs(state).max() < 1e30:
            raise SetupError(
                f"this run blows up after {t:.3g} s. Use softer links, a gentler start or a"
                " shorter duration."
            )
        if dynamics.contacts.exist and dynamics.contacts.deepest(positions) > _DEEPEST_DENT:
            raise SetupError(
                f"after {t:.3g} s a mass is crushed into another or into the floor. Use masses that"
                " differ less, larger radii or a shorter duration."
            )
        if dynamics.rods.count:
            dynamics.accelerate(t, positions, velocities)
        times.append(t)
        states.append(state.copy())
        energies.append((*dynamics.energies(positions, velocities), dynamics.lost_to_snaps))
        tensions.append(dynamics.pull * dynamics.rods.length)
    table, (kinetic, potential, snaps) = np.array(states), np.array(energies).T
    motion = table[:, : -len(ACCOUNTS)].reshape(len(times), 2, 3, dynamics.count)
    series: dict[str, Array] = {
        "positions": motion[:, 0],
        "velocities": motion[:, 1],
        "rod_tensions": np.array(tensions),
        "snap_times": dynamics.snap_times,
        "kinetic": kinetic,
        "potential": potential - potential.min(),
        "lost_to_snaps": snaps,
        **dict(zip(ACCOUNTS, table[:, -len(ACCOUNTS) :].T, strict=True)),
    }
    balance = kinetic + series["potential"] + sum(series[loss] for loss in LOSSES) - series["work"]
    # A system at rest has no energy to speak of, and rounding must not pass for drift.
    least = 1e-9 * (np.abs(potential).max() - dynamics.weight.sum() * setup.assembly.size)
    scale = max((kinetic + series["potential"]).max(), least, 1e-200)
    facts = {"verlet_step": plan.step} if plan.method == "verlet" else {}
    return Run(
        np.array(times), series, float(np.abs(balance - balance[0]).max() / scale), None, facts
    )


def _reliable_until(setup: Setup, plan: Plan, run: Run) -> float | None:
    """The finer run takes shorter steps, and stops as soon as it has parted from the first."""
    times = plan.times
    if plan.method == "adaptive":
        # Three steps for every two: at order 8 that is 25 times less error.
        ends = np.unique(np.append(times[::2], times[-1]))
        times = np.append((ends[:-1, None] + np.outer(np.diff(ends), [0, 1 / 3, 2 / 3])), ends[-1])
    finer = replace(
        plan,
        times=times,
        step=plan.step / 2,
        tolerance=plan.tolerance / 100,
        allowed=8 * plan.allowed,
    )
    dynamics, positions = Dynamics(setup), run.series["positions"]
    sample_at = {time: index for index, time in enumerate(run.times.tolist())}
    size = (
        setup.assembly.size if dynamics.count > 1 else float(np.ptp(positions, axis=0).max()) or 1.0
    )
    compared, distances = [], []
    for t, state in _march(dynamics, setup, finer):
        progress.report(t, float(times[-1]))
        if t in sample_at:
            apart = dynamics.split(state)[0] - positions[sample_at[t]]
            compared.append(t)
            distances.append(math.sqrt(np.nan_to_num(dot(apart, apart).max(), nan=size**2)) / size)
            if distances[-1] > RELIABLE_WITHIN:
                break
    return first_parting(np.array(compared), np.array(distances))
