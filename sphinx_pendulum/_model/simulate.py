"""Integrates a model, samples it and checks it against a finer run."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model import simulate_large, studies
from sphinx_pendulum._model.accuracy import (
    RELIABLE_WITHIN,
    distance,
    energy_drift,
    first_parting,
    size_of,
)
from sphinx_pendulum._model.model import LargeModel, Model
from sphinx_pendulum._model.scales import with_scales
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.run import Array, Run, refined_times, sample_times
from sphinx_pendulum._numerics.sensitivity import finer_states, growth_of_nudges, step_jacobians
from sphinx_pendulum._numerics.solution import (
    FIXED_STEP_METHODS,
    Solution,
    solve,
    solve_check,
    solve_start,
)
from sphinx_pendulum._options.shared import Timing


def check(model: Model, timing: Timing) -> None:
    """Raises ``SetupError`` for what can be refused without integrating."""
    is_for_second_order = isinstance(FIXED_STEP_METHODS.get(timing.integrator), str)
    if is_for_second_order and model.is_integrated and not model.coordinates:
        raise SetupError(
            f"integrator: {timing.integrator} needs a law of second order, with positions and"
            " their accelerations. Use auto, rk4 or euler."
        )
    if timing.integrator != "auto" and not model.is_integrated:
        raise SetupError(
            f"integrator: {timing.integrator} has no effect, because this motion is given and"
            " nothing is integrated. Remove it."
        )
    studies.check_fan(model, timing.duration)
    if isinstance(model, LargeModel):
        simulate_large.check(model, timing)


def workload(model: Model, timing: Timing) -> float:
    """The share of the step budget that the run will take, judged by its start.

    Raises ``SetupError`` if the run would exceed the budget.
    """
    if isinstance(model, LargeModel):
        return simulate_large.workload(model, timing.duration)
    trial = solve_start(model, timing.duration)
    steps, reached = len(trial.times) - 1, float(trial.times[-1])
    share = budget.share_needed(steps, reached, timing.duration, model.step_limit)
    if not model.shown:
        _sample_times(model, trial, timing.duration)
    return max(share, studies.fan_workload(model, timing, _shortest_step(trial)))


def simulate(model: Model, timing: Timing) -> Run:
    if isinstance(model, LargeModel):
        return simulate_large.simulate(model, timing)
    solution = solve(model, timing.duration, timing.integrator, timing.step)
    times = _sample_times(model, solution, timing.duration)
    is_adaptive = timing.integrator == "auto"
    states = solution.at(times)
    model = with_scales(model, times, states)
    solution = replace(solution, problem=model)
    adaptive = solution if is_adaptive else solve_check(solution)
    facts = {"steps": len(adaptive.times) - 1.0, "shortest_step": _shortest_step(adaptive)}
    size, surely_holds = size_of(model, states), False
    # At the edge of a function's domain, a nudged state has no rates.
    if model.pace and np.isfinite(jacobians := step_jacobians(adaptive, model.dimension)).all():
        facts |= growth_of_nudges(adaptive, jacobians)
        surely_holds = is_adaptive and _surely_holds(model, solution, jacobians, size)
    if starts_in_equilibrium(model, timing.duration):
        # The true path stays put, while rounding tips both runs over alike.
        truth = states[:, :1]
    elif surely_holds:
        truth = states
    else:
        truth = (solve_check(solution) if is_adaptive else adaptive).at(times)
    until = first_parting(times, distance(model, states, truth) / size)
    return Run(times, states, energy_drift(model, times, states), until, facts)


def _surely_holds(model: Model, solution: Solution, jacobians: Array, size: float) -> bool:
    """Whether a finer run stays so close that it need not be made step by step."""
    finer = finer_states(solution, jacobians)
    apart = np.abs(finer - solution.states[: model.dimension]).T / model.sizes[: model.dimension]
    # Positions alone could hide an error of whole turns.
    return bool(
        apart.max() < 10 * RELIABLE_WITHIN
        and distance(model, solution.states, finer).max() < RELIABLE_WITHIN / 3 * size
    )


def starts_in_equilibrium(model: Model, duration: float) -> bool:
    if model.drive_period:
        return False
    rates = model.rates_at(0, np.array(model.start, dtype=float)) / model.sizes
    return bool(np.abs(rates).max() <= 1e-14 * max(model.pace, 1 / duration))


def _shortest_step(solution: Solution) -> float:
    """The first and the last step are short for other reasons than the motion."""
    return float(np.diff(solution.times)[1:-1].min(initial=1))


def _sample_times(model: Model, solution: Solution, duration: float) -> Array:
    if shown := model.shown:
        allowed = budget.affordable(budget.SAMPLES, model.cost)
        return refined_times(duration, lambda times: shown(times, solution.at(times)), allowed)
    count = model.coordinates or model.dimension
    places, rates = solution.states[:count], model.rates_at(solution.times, solution.states)
    speeds = rates[:count]
    if model.coordinates:
        accelerations = rates[count : 2 * count]
        sizes = np.full(count, np.abs(places - places.mean(axis=1, keepdims=True)).max())
    else:
        accelerations = np.gradient(speeds, solution.times, axis=1)
        sizes = np.ptp(places, axis=1) / 2
    if solution.times[-1] < duration:
        # In a trial the motion has not yet reached its size.
        sizes = np.maximum(sizes, model.sizes[:count])
    sizes[[*model.angles]] = sizes[[*model.angles]].clip(max=1)
    sizes = np.maximum(sizes, 1e-6 * model.sizes[:count])[:, None]
    # With its speed counted, a swing shows its bend also at steps where it does not accelerate.
    bend = np.hypot(accelerations, speeds**2 / sizes) / sizes
    return sample_times(solution.times, bend.max(axis=0), duration)
