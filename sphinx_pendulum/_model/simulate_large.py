"""Integrates a large model, keeping only its samples."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.accuracy import (
    RELIABLE_WITHIN,
    distance,
    energy_drift,
    first_parting,
    size_of,
)
from sphinx_pendulum._model.model import LargeModel, Quick
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.loops import Steps, adaptive_steps, fixed_steps
from sphinx_pendulum._numerics.problem import Breakdown
from sphinx_pendulum._numerics.run import FEWEST_SAMPLES, ROWS_PER_SECOND, Array, Run, even_times
from sphinx_pendulum._numerics.solution import (
    FIXED_STEP_METHODS,
    sampled,
    solve_adaptive,
    solve_check,
    step_times,
    until,
)
from sphinx_pendulum._numerics.stepper import Method, State
from sphinx_pendulum._options.shared import Timing

MOST_POSITIONS = 4_100_000
"""Points times samples."""
_SMOOTH_TOLERANCE, _ROUGH_TOLERANCE, _FREE_TOLERANCE = 1e-10, 1e-8, 1e-12
_COARSE_TOLERANCE, _COARSE_STRIDE = 1e-6, 8
_ACCEPTED_DRIFT = 1e-4
_REFINING = 0.15
"""The share of the budget that Verlet's steps may grow to in pursuit of that drift."""
_COMPARED_AT_ONCE = 16


def check(model: LargeModel, timing: Timing) -> None:
    duration = timing.duration
    positions = len(_grid(duration)) * _point_count(model)
    budget.check_steps(duration, positions, MOST_POSITIONS, "stored positions")
    if model.exact and timing.integrator == "auto":
        return
    if model.verlet_step:
        budget.check_steps(
            duration, duration / _verlet_step(model, duration), budget.WORK // model.cost
        )
    else:
        rate = max(_rate(duration), model.fastest * (1 if model.is_rough else 2))
        budget.check_steps(duration, duration * rate, model.step_limit)
    if timing.integrator == "auto":
        return
    budget.check_fixed_steps(duration, timing.step, int(budget.WORK / (5 * model.cost)))
    if timing.step > model.collision_time / 4:
        raise SetupError(
            f"step: {timing.step:g} s would jump over collisions. Allowed here: up to"
            f" {model.collision_time / 5:.1g} s, or the integrator auto."
        )


def workload(model: LargeModel, duration: float) -> float:
    if model.exact:
        steps = sum(1 for _ in until(model.exact(_grid(duration), False), budget.TRIAL * duration))
        return min(steps / budget.TRIAL / budget.ADAPTIVE_STEPS, 1)
    if model.verlet_step:
        return duration / _verlet_step(model, duration) * model.cost / budget.WORK
    trial = until(_adaptive(model, _grid(duration)), budget.TRIAL * duration)
    times = [t for t, _ in _guarded(trial, _states(model, model.quick and model.quick()))]
    return budget.share_needed(len(times) - 1, times[-1], duration, model.step_limit)


def simulate(model: LargeModel, timing: Timing) -> Run:
    run, reliable_until = first_run(model, timing)
    return replace(run, reliable_until=reliable_until())


def first_run(model: LargeModel, timing: Timing) -> tuple[Run, Callable[[], float | None]]:
    """The run, and a function that finds its reliable time by a finer run."""
    grid, quick = _grid(timing.duration), model.quick() if model.quick else None
    step, finer_by = _verlet_step(model, timing.duration) if model.verlet_step else 0, 1.0
    may_be_sure = False
    if timing.integrator != "auto":
        method = FIXED_STEP_METHODS[timing.integrator]
        run = _record(model, grid, _fixed(model, grid, method, timing.step), timing.step)
    elif model.exact:
        run = replace(_record(model, grid, model.exact(grid, False)), facts={"is_exact": 1.0})
    elif step:
        run, step = _refined_verlet(model, grid, step)
    elif model.is_rough or model.event:
        run, finer_by = _refined_adaptive(model, grid, quick)
    elif quick:
        return _with_free_steps(model, quick, grid)
    else:
        run, may_be_sure = _record(model, grid, _adaptive(model, grid)), True

    def reliable_until() -> float | None:
        if may_be_sure and _surely_holds(model, run, grid):
            return None
        if model.exact:
            finer = model.exact(grid, True)
        elif step:
            finer = _fixed(model, grid, "verlet", step / 2)
        else:
            finer = _finer_adaptive(model, grid, finer_by)
        return _reliable_until(model, run, finer, quick)

    return run, reliable_until


def _rate(duration: float) -> int:
    return ROWS_PER_SECOND * math.ceil(FEWEST_SAMPLES / ROWS_PER_SECOND / duration)


def _grid(duration: float) -> Array:
    return even_times(duration, _rate(duration))


def _point_count(model: LargeModel) -> int:
    return len(model.places(np.array(model.start)[:, None])[0])


def _verlet_step(model: LargeModel, duration: float) -> float:
    """A whole number of these lies between two samples."""
    return 1 / (_rate(duration) * math.ceil(1 / (_rate(duration) * model.verlet_step)))


def _adaptive(model: LargeModel, stops: Array, finer_by: float = 1) -> Steps:
    """A step ends at every sample, which costs less than a partial step to it."""
    tolerance = _ROUGH_TOLERANCE if model.is_rough else _SMOOTH_TOLERANCE
    tolerance, allowed = tolerance / finer_by, model.step_limit * (8 if finer_by > 1 else 1)
    problem = model.quick().problem if model.quick else model
    return adaptive_steps(problem, float(stops[-1]), tolerance, allowed, stops[1:].tolist())


def _with_free_steps(
    model: LargeModel, quick: Quick, grid: Array
) -> tuple[Run, Callable[[], float | None]]:
    """A smooth motion needs far fewer steps than samples, and those are found all at once."""
    solution = solve_adaptive(quick.problem, float(grid[-1]), _FREE_TOLERANCE)
    times = np.union1d(grid, solution.times[1:][np.diff(solution.times) < grid[1]])
    run = _record(
        model, grid, zip(times.tolist(), solution.at(times).T.tolist(), strict=True), quick=quick
    )

    def reliable_until() -> float | None:
        finer = zip(grid.tolist(), solve_check(solution).at(grid).T.tolist(), strict=True)
        return _reliable_until(model, run, finer, quick)

    return run, reliable_until


def _finer_adaptive(model: LargeModel, grid: Array, finer_by: float) -> Steps:
    """Three steps for every two: at order 8 that is 25 times less error."""
    ends = np.append(grid[:-1:2], grid[-1])
    thirds = ends[:-1, None] + np.outer(np.diff(ends), [0, 1 / 3, 2 / 3])
    return _adaptive(model, np.append(thirds, ends[-1]), 100 * finer_by)


def _surely_holds(model: LargeModel, run: Run, grid: Array) -> bool:
    """If even a much coarser run stays close, the finer one would, and it need not be made."""
    stops = np.append(grid[_COARSE_STRIDE:-1:_COARSE_STRIDE], grid[-1]).tolist()
    coarser = adaptive_steps(model, stops[-1], _COARSE_TOLERANCE, stops=stops)
    with suppress(SetupError):
        return _reliable_until(model, run, coarser, None, RELIABLE_WITHIN / 10) is None
    return False


def _fixed(model: LargeModel, grid: Array, method: Method, step: float) -> Steps:
    return sampled(model, method, fixed_steps(model, method, step_times(grid[-1], step)), grid)


def _refined_adaptive(model: LargeModel, grid: Array, quick: Quick | None) -> tuple[Run, float]:
    """Each collision costs a little energy, so a run with many may need a finer tolerance."""
    run = _record(model, grid, _adaptive(model, grid), quick=quick)
    if (excess := (run.energy_drift or 0) / _ACCEPTED_DRIFT) <= 1:
        return run, 1
    finer_by = min(10 * excess, 1000)
    with suppress(SetupError):
        return _record(model, grid, _adaptive(model, grid, finer_by), quick=quick), finer_by
    return run, 1


def _refined_verlet(model: LargeModel, grid: Array, step: float) -> tuple[Run, float]:
    """Shortens the step until the drift is small, as far as the budget allows."""
    while True:
        run = _record(model, grid, _fixed(model, grid, "verlet", step))
        excess = (run.energy_drift or 0) / _ACCEPTED_DRIFT
        affordable = int(_REFINING * budget.WORK / model.cost * step / grid[-1])
        if excess <= 1 or (parts := min(math.ceil(1.2 * excess**0.5), 4, affordable)) < 2:
            return replace(run, facts={"verlet_step": step}), step
        step /= parts


def _states(
    model: LargeModel, quick: Quick | None, observing: bool = False
) -> Callable[[float, State], Array]:
    """A function that converts a step's state into the model's state, or into its sample."""
    if quick:
        return quick.sample if observing else quick.whole
    return lambda t, state: model.sample(t, state[0]) if observing else state[0]


def _guarded(
    steps: Steps, convert: Callable[[float, State], Array], fixed_step: float = 0
) -> Iterator[tuple[float, Array]]:
    """Turns a breakdown into a message. ``fixed_step`` is the author's, which is then to blame."""
    t = 0.0
    try:
        for t, state in steps:
            if not np.abs(state).max() < 1e30:
                raise Breakdown(
                    "this run blows up. Use softer links, a gentler start or a shorter duration."
                )
            yield t, convert(t, state)
    except Breakdown as reason:
        if fixed_step:
            raise budget.blown_up(fixed_step, t) from None
        raise SetupError(f"after {t:.3g} s {reason}") from None


def _record(
    model: LargeModel, grid: Array, steps: Steps, fixed_step: float = 0, quick: Quick | None = None
) -> Run:
    wanted = set(grid.tolist())
    spare = MOST_POSITIONS // _point_count(model) - len(wanted)

    def kept() -> Steps:
        """Steps between the samples stay while they add visible detail and there is room."""
        room, last = spare, 0.0
        for t, state in steps:
            if t in wanted or ((room := room - 1) >= 0 and t - last >= 0.02 * grid[1]):
                yield (last := t), state

    with np.errstate(all="ignore"):
        times, samples = zip(
            *_guarded(kept(), _states(model, quick, True), fixed_step), strict=True
        )
    states = np.stack(samples, axis=1)
    del samples
    drift = energy_drift(model, np.array(times), states, model.least_energy)
    return Run(np.array(times), states, drift)


def _reliable_until(
    model: LargeModel, run: Run, finer: Steps, quick: Quick | None, within: float = RELIABLE_WITHIN
) -> float | None:
    """The finer run stops soon after it has parted from the first."""
    sample_at = {time: index for index, time in enumerate(run.times.tolist())}
    size, compared, distances = size_of(model, run.states), list[int](), list[float]()
    waiting = []
    with np.errstate(all="ignore"):
        for t, state in _guarded(
            (step for step in finer if step[0] in sample_at), _states(model, quick)
        ):
            compared.append(sample_at[t])
            waiting.append(state)
            if len(waiting) == _COMPARED_AT_ONCE or t == run.times[-1]:
                first = run.states[:, compared[-len(waiting) :]]
                distances += (distance(model, first, np.transpose(waiting)) / size).tolist()
                waiting.clear()
                if max(distances[-_COMPARED_AT_ONCE:]) > within:
                    break
    return first_parting(run.times[compared], np.array(distances), within)
