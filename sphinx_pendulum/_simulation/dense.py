"""The solver that keeps every step of an integration, and samples the motion afterwards.

It needs equations of motion (the model's ``law``) that can be evaluated for many states at once.
Its run is checked against a finer run, a more accurate second integration, to find when the two
diverge. The budget is the number of steps that a run may take. A jump is a discontinuity of the
state, and a nudge is a tiny perturbation of it.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import AdaptiveSteps, Run
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.initial_value_problem import EVALUATIONS_PER_STEP
from sphinx_pendulum._numerics.loops import stiffness_named
from sphinx_pendulum._numerics.sample_times import FEWEST_SAMPLES, refined_times, sample_times
from sphinx_pendulum._numerics.sensitivity import (
    Lyapunov,
    finite_time_lyapunov,
    keeps_growing,
    nudge_growth,
)
from sphinx_pendulum._numerics.solution import Solution
from sphinx_pendulum._numerics.solving import (
    TOLERANCE,
    solve,
    solve_adaptive,
    solve_check,
    solve_start,
)
from sphinx_pendulum._numerics.step_jacobians import finer_states, step_jacobians
from sphinx_pendulum._numerics.trajectory import Trajectory, beside_jumps
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.accuracy import (
    RELIABLE_WITHIN,
    distance,
    energy_drift,
    first_parting,
    system_size,
)
from sphinx_pendulum._simulation.fan import fan_workload
from sphinx_pendulum._simulation.first_run import FirstRun
from sphinx_pendulum._simulation.scales import starts_in_equilibrium, with_scales
from sphinx_pendulum._units.time_scale import time_scale

_SOONEST_STOP = 1e-9
"""A stop within this share of the duration cannot be told from one at the start."""
_TRIAL_SAMPLES_PER_STEP = 6
"""By default, a run for a fit has this many samples for each step of the integrator."""
_TRIAL_SAMPLES_OF_A_FORMULA = 20_000
"""It has at least this many in all if the motion is given by a formula, and not integrated."""


class DenseSolver:
    """Integrates one model for one duration, by the integrator that the author has chosen."""

    def __init__(self, model: Model, timing: Timing) -> None:
        self.model = model
        self.timing = timing

    def check(self) -> None:
        """Does nothing, since the cost of such a run is known only after its first steps."""

    def workload(self) -> float:
        """Returns the share of the step budget that the run will take, judged by its start.

        Raises ``SetupError`` if the run would exceed the budget.
        """
        law = self.model.law
        duration = self.timing.duration
        if law.ending:
            # The start does not tell when the motion will stop.
            trial = solve_adaptive(law, duration, TOLERANCE)
            return min(len(trial.times) / law.step_limit, 1)
        trial = solve_start(law, duration)
        reached = float(trial.times[-1])
        steps = len(trial.times) - 1
        with stiffness_named(law, reached, trial.states[:, -1].tolist(), reached / steps):
            share = budget.share_needed(steps, reached, duration, law.step_limit)
        if not self._probes_for_samples:
            _times_by_curvature(self.model, trial, duration)  # It raises if there are too many.
        return max(share, fan_workload(self.model, self.timing, _shortest_step(trial)))

    def first_run(self) -> FirstRun:
        """Returns the run that is shown, with the means to check it."""
        solution = self._solution()
        times = self._sample_times(solution)
        states = solution.at(times)
        # The solver may have tightened its settings, which the finer run needs too.
        model = with_scales(replace(self.model, law=solution.problem), times, states)
        solution = replace(solution, problem=model.law)
        is_adaptive = self.timing.integrator == "auto"
        adaptive = solution if is_adaptive else solve_check(solution)
        jacobians = _jacobians(model, adaptive)
        run = Run(
            times,
            states,
            solution.occurrences(),
            energy_drift(model, times, states),
            method=AdaptiveSteps(len(adaptive.times) - 1, _shortest_step(adaptive)),
            lyapunov=None if jacobians is None else _lyapunov(model, adaptive, jacobians),
        )
        size = system_size(model, states)

        def find_parting() -> float | None:
            if not len(solution.jump_times) and starts_in_equilibrium(model, float(times[-1])):
                # The exact solution stays at its start, but rounding could push this run and a
                # finer one off the equilibrium in the same way.
                truth = states[:, :1]
            elif not is_adaptive:
                truth = adaptive.at(times)
            elif jacobians is not None and _can_skip_check_run(model, solution, jacobians, size):
                return None
            else:
                truth = solve_check(solution).at(times)
            # At the very instant of a jump, the other run may be on the other side of it.
            compared = ~beside_jumps(times)
            return first_parting(times[compared], distance(model, states, truth)[compared] / size)

        return FirstRun(model, run, find_parting, partial(adaptive.at, times))

    def trial_run(self, tolerance: float, samples: int | None) -> tuple[Trajectory, float]:
        """Returns an unchecked run for a fit, and its estimated cost in microseconds.

        The run ignores any event that would end it. It has that many evenly spaced ``samples``, or
        if that is None, a number that suits its steps.
        """
        law = self.model.law.without_ending()
        timing = self.timing
        if timing.integrator == "auto":
            solution = solve_adaptive(law, timing.duration, tolerance)
        else:
            solution = solve(law, timing.duration, timing.integrator, timing.step)
        fewest = FEWEST_SAMPLES if self.model.is_integrated else _TRIAL_SAMPLES_OF_A_FORMULA
        count = samples or max(_TRIAL_SAMPLES_PER_STEP * len(solution.times), fewest)
        times = np.union1d(np.linspace(0, timing.duration, count), solution.jump_times)
        return Trajectory(times, solution.at(times)), self._work_of_a_step * len(solution.times)

    @property
    def work_of_a_refusal(self) -> float:
        """About how many microseconds it takes to find that a run exceeds the budget."""
        return 2 * budget.TRIAL_SHARE * self.model.law.step_limit * self._work_of_a_step

    @property
    def _work_of_a_step(self) -> float:
        """The estimated cost of one adaptive step, in microseconds."""
        law = self.model.law
        return EVALUATIONS_PER_STEP * max(law.control.cost, 10 if law.is_vector else 3)

    def _solution(self) -> Solution:
        """Returns the solution, or raises ``SetupError`` if the motion stops as it starts."""
        law = self.model.law
        timing = self.timing
        solution = solve(law, timing.duration, timing.integrator, timing.step)
        if not solution.has_stopped:
            return solution
        if timing.integrator == "auto" and self._stops_by_error(solution):
            return solve(law.without_ending(), timing.duration, timing.integrator, timing.step)
        time, ending = solution.log[-1]
        if time < _SOONEST_STOP * timing.duration:
            text = (
                "this holds from the start, or within a billionth of the duration, so nothing would"
                " be seen to move. Change it or the start, or use a far shorter duration."
            )
            raise SetupError(Problem(text, place=ending.place))
        return solution

    def _stops_by_error(self, solution: Solution) -> bool:
        """Returns whether the run has stopped only because of the integrator's error.

        A component that decays towards 0 can be carried through 0 by that error, and so meet a
        condition such as x < 0. This is suspected if a component ends near the tolerance, relative
        to its peak. It is confirmed if a finer run stops at another time, or never.
        """
        law = self.model.law
        sizes = np.abs(solution.states[: law.dimension])
        last = sizes[:, -2:].max(axis=1)
        # A component that is exactly 0 has not decayed: it belongs to a body that is held at rest.
        if not ((last > 0) & (last < 100 * TOLERANCE * sizes.max(axis=1))).any():
            return False
        try:
            finer = solve(law, self.timing.duration, "auto", self.timing.step, TOLERANCE / 1000)
        except SetupError:
            return False
        time = solution.times[-1]
        return not (finer.has_stopped and abs(finer.times[-1] - time) <= 0.02 * time)

    @property
    def _probes_for_samples(self) -> bool:
        """Whether sample times are chosen by measuring the interpolation error.

        Otherwise they are chosen from the accelerations.
        """
        return bool(self.model.sampled_rows or self.model.law.may_jump)

    def _sample_times(self, solution: Solution) -> Array:
        model = self.model
        duration = float(solution.times[-1])
        if not self._probes_for_samples:
            return _times_by_curvature(model, solution, duration)

        def rows_at(times: Array) -> Array:
            states = solution.at(times)
            if model.sampled_rows:
                return model.sampled_rows(times, states)
            return states[: model.law.dimension]

        allowed = budget.affordable(budget.SAMPLES, model.law.control.cost)
        return refined_times(duration, rows_at, allowed, solution.jump_times)


def _jacobians(model: Model, solution: Solution) -> Array | None:
    """Returns the Jacobian of each step, or None if the motion is not to be tested for chaos."""
    if not model.chaos.typical_frequency:
        return None
    jacobians = step_jacobians(solution, model.law.dimension)
    # At the edge of a function's domain, a nudged state has no rates.
    return jacobians if np.isfinite(jacobians).all() else None


def _lyapunov(model: Model, solution: Solution, jacobians: Array) -> Lyapunov:
    """Returns the run's finite-time Lyapunov exponent.

    For a built-in system without a drive, it also tests whether a nudge grows steadily.
    """
    lyapunov = finite_time_lyapunov(solution, jacobians)
    if model.law.unknown_scales or model.drive_period:
        return lyapunov
    # Steady growth confirms chaos in such a system, without the need for a longer run.
    return replace(lyapunov, grows_steadily=keeps_growing(solution.times, nudge_growth(jacobians)))


def _can_skip_check_run(model: Model, solution: Solution, jacobians: Array, size: float) -> bool:
    """Returns whether a finer run is sure to stay so close that it need not be made."""
    if len(solution.jump_times):
        return False
    count = model.law.dimension
    finer = finer_states(solution, jacobians)
    apart = np.abs(finer - solution.states[:count]).T / model.law.sizes[:count]
    # The states are compared too, since an angle that is off by whole turns gives the same
    # position.
    return bool(
        apart.max() < 10 * RELIABLE_WITHIN
        and distance(model, solution.states, finer).max() < RELIABLE_WITHIN / 3 * size
    )


def _shortest_step(solution: Solution) -> float:
    """Returns the shortest step but the first and the last, which are short for other reasons."""
    second = time_scale(float(solution.times[-1]))
    return float(np.diff(solution.times)[1:-1].min(initial=second))


def _times_by_curvature(model: Model, solution: Solution, duration: float) -> Array:
    """Returns sample times that are closer where the coordinates bend more sharply."""
    law = model.law
    count = law.coordinates or law.dimension
    places = solution.states[:count]
    rates = law.rates_at(solution.times, solution.states)
    speeds = rates[:count]
    if law.coordinates:
        accelerations = rates[count : 2 * count]
        sizes = np.full(count, np.abs(places - places.mean(axis=1, keepdims=True)).max())
    else:
        accelerations = np.gradient(speeds, solution.times, axis=1)
        sizes = np.ptp(places, axis=1) / 2
    if solution.times[-1] < duration:
        # Only the start of the run was integrated, and the motion has not yet reached its full
        # size.
        sizes = np.maximum(sizes, law.sizes[:count])
    sizes[[*model.angles]] = sizes[[*model.angles]].clip(max=1)
    sizes = np.maximum(sizes, 1e-6 * law.sizes[:count])[:, None]
    # In an oscillation, speed² / amplitude equals the peak acceleration just where the acceleration
    # itself is 0. Including it keeps the samples close there too.
    bend = np.hypot(accelerations, speeds**2 / sizes) / sizes
    return sample_times(solution.times, bend.max(axis=0), duration)
