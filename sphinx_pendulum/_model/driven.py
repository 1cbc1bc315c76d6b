"""What a driven system settles into, seen once in each period of its drive."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.accuracy import is_bounded
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics import budget, progress
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.run import Array, Run
from sphinx_pendulum._numerics.sensitivity import classify, growth_of_nudges, step_jacobians
from sphinx_pendulum._numerics.solution import solve_adaptive, solve_start
from sphinx_pendulum._numerics.tableaux import RK4
from sphinx_pendulum._options.shared import Timing

if TYPE_CHECKING:
    from sphinx_pendulum._model.result import RunSpec

_SETTLING_PERIODS, _FEWEST_PERIODS = 400, 40
_SETTLING_STEPS, _SETTLING_TOLERANCE = 25_000, 1e-9
_SETTLING_WORK = _BATCH_WORK = 60_000
"""A number of steps times the model's cost."""
_LONGEST_CYCLE = 32
_REPEATS_WITHIN = 1e-5
"""Relative to each component's scale."""
_SECTION_RUNS, _SECTION_PERIODS = 160, 120
_SCAN_PERIODS, _SCAN_KEPT, _MAXIMA = 320, 1 / 8, 40
_BATCH_STEPS, _FEWEST_STEPS = 20_000, 48
"""Steps of RK4: the most in all, and the fewest in one drive period."""


def settling(model: Model, timing: Timing, run: Run) -> Run:
    """A long run. Its facts tell whether its second half repeats, or is chaotic."""
    small = model.for_batches()
    if small is model:
        steps = run.facts["steps"] * model.drive_period / timing.duration
    else:
        steps = _adaptive_steps_in_a_period(small)
    model, allowed = small, budget.affordable(_SETTLING_STEPS, small.cost, _SETTLING_WORK)
    count = min(int(allowed / (steps + 1)), _SETTLING_PERIODS)
    no_verdict = Run(np.zeros(1), model.start_as_sample())
    if count < _FEWEST_PERIODS:
        return no_verdict
    times = model.drive_period * np.arange(count // 2, count + 1, dtype=float)
    try:
        solution = solve_adaptive(model, float(times[-1]), _SETTLING_TOLERANCE, 6 * allowed)
    except SetupError:
        return no_verdict
    if not is_bounded(model, solution.times, solution.states):
        return no_verdict
    first, states = int(np.searchsorted(solution.times, times[0])), solution.at(times)
    late = replace(solution, times=solution.times[first:], states=solution.states[:, first:])
    jacobians, span = step_jacobians(late, model.dimension), late.times[-1] - late.times[0]
    if not np.isfinite(jacobians).all():
        return no_verdict
    exponent = growth_of_nudges(replace(late, times=late.times - late.times[0]), jacobians)
    pace = model.pace or math.tau / model.drive_period
    facts = {
        "settling_periods": float(count),
        "repeats_every": float(_cycle(model, states)),
        "settled_lyapunov": exponent["lyapunov"],
        "is_chaotic": float(classify(exponent["lyapunov"], span, pace) == "chaotic"),
    }
    return Run(times, states, facts=facts)


def _cycle(model: Model, states: Array) -> int:
    """After how many samples the last ones repeat; 0 if they do not."""
    last, closest = states[:, -2 * _LONGEST_CYCLE :], math.inf
    for count in range(1, last.shape[1] // 2 + 1):
        apart = model.difference(last[:, count:], last[:, :-count])
        miss = float(np.abs(apart.T / model.sizes[: model.dimension]).max())
        if miss < _REPEATS_WITHIN:
            # If a shorter cycle nearly closes, the motion may still be on its way to that one.
            return count if closest > 100 * _REPEATS_WITHIN else 0
        closest = min(closest, miss)
    return 0


def stroboscopic_section(model: Model) -> Run:
    """The states of many close starts, once a period. Chaos spreads them over the attractor."""
    starts = model.nudged_starts(np.linspace(0, 1, _SECTION_RUNS, dtype=np.float64))
    steps = _steps_in_a_period(model)
    count = _affordable(model, _SECTION_PERIODS, steps, "poincare")
    batch = replace(model, start=starts)  # type: ignore[arg-type]
    states = _strobed(batch, model.drive_period, steps, count)[:, count // 2 :]
    times = model.drive_period * np.arange(count // 2 + 1, count + 1, dtype=float)
    facts = {"section_time": float(times[-1]), "section_skips": float(count // 2)}
    return Run(times.repeat(_SECTION_RUNS), states.reshape(len(starts), -1), facts=facts)


@dataclass(frozen=True)
class Bifurcation:
    """The survey over a scan: the first component, for each late drive period and each setup."""

    batch: Callable[[Sequence[Any]], Problem]
    """From setups, the problem in which each component is an array with a value for each."""

    def __call__(self, spec: RunSpec) -> tuple[Hashable, Callable[[], Run]]:
        assert spec.scan
        is_timed = spec.model.finds_scales and spec.timing.duration
        return (spec.scan.setups, is_timed), partial(self._compute, spec, spec.scan.setups)

    def _compute(self, spec: RunSpec, setups: Sequence[Any]) -> Run:
        models = [spec.system.model(setup, spec.timing.duration) for setup in setups]
        if not (driven := [model for model in models if model.drive_period]):
            if models[0].finds_scales:
                return self._maxima([models[end] for end in (0, len(models) // 2, -1)], spec)
            raise SetupError("plots: bifurcation needs a drive. Add one, or scan it.")
        if any(math.isinf(model.drive_period) for model in driven):
            raise SetupError(
                "plots: bifurcation needs a drive that repeats, with a fixed frequency above 0."
            )
        # A scan of the drive may pass through zero.
        periods = np.array([model.drive_period or driven[0].drive_period for model in models])
        ends = [driven[end].for_batches() for end in (0, -1)]
        steps = max(map(_steps_in_a_period, ends))
        count = _affordable(ends[0], _SCAN_PERIODS, steps, "bifurcation")
        states = _strobed(self.batch(setups), periods, steps, count, 1)[0]
        kept = math.ceil(_SCAN_KEPT * count)
        facts = {"scan_skips": float(count - kept)}
        return Run(np.arange(count - kept + 1, count + 1, dtype=float), states[-kept:], facts=facts)

    def _maxima(self, some: Sequence[Model], spec: RunSpec) -> Run:
        """With no drive to count by: the late maxima, or the last value where there are none."""
        assert spec.scan
        trials = (solve_start(model, 10 * spec.timing.duration) for model in some)
        size = min(float(trial.times[-1]) / len(trial.times) for trial in trials)
        count = budget.affordable(_BATCH_STEPS, some[0].cost, _BATCH_WORK)
        late = _strobed(self.batch(spec.scan.setups), size, 1, count, 1)[0, -count // 4 :]
        before, here, after = late[:-2], late[1:-1], late[2:]
        is_peak = (here > before) & (here >= after) & (np.ptp(late, axis=0) > 1e-6 * np.ptp(late))
        with np.errstate(all="ignore"):
            tops = here - (before - after) ** 2 / (8 * (before - 2 * here + after))
        columns = [
            np.resize(top[peak][::-1] if peak.any() else last, _MAXIMA)
            for top, peak, last in zip(tops.T, is_peak.T, late[-1], strict=True)
        ]
        facts = {"scan_time": size * (count - count // 4)}
        return Run(np.arange(_MAXIMA, dtype=float), np.transpose(columns), facts=facts)


def _adaptive_steps_in_a_period(model: Model) -> float:
    trial = solve_start(model, 200 * model.drive_period)
    return len(trial.times) * model.drive_period / float(trial.times[-1])


def _steps_in_a_period(model: Model) -> int:
    """For RK4, from the steps of the adaptive method, whose error is some 10⁵ times smaller."""
    return max(_FEWEST_STEPS, math.ceil(1.3 * _adaptive_steps_in_a_period(model)))


def _affordable(model: Model, wanted: int, steps: int, plot: str) -> int:
    allowed = budget.affordable(_BATCH_STEPS, model.cost, _BATCH_WORK)
    if allowed // steps < _FEWEST_PERIODS:
        raise SetupError(
            f"plots: {plot} would take too long: one period of the drive needs {steps} steps, and"
            f" the limit is {allowed // _FEWEST_PERIODS}. Use a faster or a weaker drive, or a"
            " smaller system."
        )
    return min(wanted, allowed // steps)


def _strobed(batch: Problem, period: Any, steps: int, count: int, kept: int | None = None) -> Array:
    """The first ``kept`` components after each period, indexed by component, period and run."""
    (step, state), found = batch.begin(RK4), []
    # One time for all is much faster, where they share it.
    size = (period if np.ptp(period) else float(np.max(period))) / steps
    with np.errstate(all="ignore"):
        for done in range(count):
            progress.report(done * np.max(period), count * np.max(period))
            for number in range(steps):
                state = step(batch.rates, number * size, size, state)[0]
            found.append((state[0] if batch.is_vector else state)[:kept])
    if not np.isfinite(state).all():
        raise SetupError(
            "plots: the long runs of this plot blow up. Use a weaker drive or a narrower scan."
        )
    return np.swapaxes(found, 0, 1)
