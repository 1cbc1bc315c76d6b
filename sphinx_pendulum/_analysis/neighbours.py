"""Integrates runs that start close to the one shown, to see how fast they diverge from it.

A nudge is a tiny change of the state, and the twin is a run from a nudged start. A second, longer
run checks whether apparent chaos lasts. A component's scale is its typical magnitude.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._analysis.long_runs import affordable_duration
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.sensitivity import (
    ExponentialGrowth,
    classify,
    exponential_fit,
    generic_direction,
    keeps_growing,
    nudge_growth,
    verdict,
)
from sphinx_pendulum._numerics.solving import solve, solve_adaptive
from sphinx_pendulum._numerics.step_jacobians import step_jacobians
from sphinx_pendulum._numerics.trajectory import Trajectory, beside_jumps
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.accuracy import is_bounded

_LEAST_SEPARATION = 1e-13
"""A smaller separation is only the integrator's error, and is raised to this."""
_LASTING_GROWTHS = (36, 150)
"""The longer run lasts until a nudge would have grown by e to these powers, at the Lyapunov
exponent of the run shown. The second is tried if the first finds no chaos, since a motion may be
regular for a while."""
_LASTING_APART = 1e-3
"""The longer run starts this far from the run shown, relative to each component's scale."""
_LASTING_TOLERANCE = 1e-9
"""The integrator's tolerance in the longer run."""


@dataclass(frozen=True, eq=False)
class Twin(Study):
    """A run that starts one nudge away from the run that is shown."""

    trajectory: Trajectory
    """Its states are those of ``Model.for_batches``, at the times of the run that is shown."""
    separation: Array
    """This is the distance between the two states, each component relative to its scale."""
    growth: ExponentialGrowth | None
    """The exponential curve that the separation follows, or None if it follows none."""

    def facts(self) -> dict[str, float]:
        if not (growth := self.growth):
            return {}
        return {"growth_rate": growth.rate, "growth_start": growth.start, "growth_end": growth.end}


def integrate_twin(model: Model, timing: Timing, run: Run) -> Twin:
    """Returns the twin of the run, with how fast the two part."""
    batched = model.for_batches()
    law = batched.law

    def states_from(start: Sequence[float]) -> Array:
        nudged = replace(law, start=start)
        return solve(nudged, float(run.times[-1]), timing.integrator, timing.step).at(run.times)

    states = states_from(batched.nudged_starts(np.ones(1))[:, 0].tolist())
    own_states = run.states if batched is model else states_from(law.start)
    apart = batched.difference(own_states, states) / law.sizes[: law.dimension, None]
    separation = np.maximum(np.linalg.norm(apart, axis=0), _LEAST_SEPARATION)
    # At a discontinuity, one run jumps slightly before the other. That is no real separation, so
    # those samples are interpolated over.
    is_smooth = ~beside_jumps(run.times)
    separation = np.interp(run.times, run.times[is_smooth], separation[is_smooth])
    # Where there can be no chaos, a fit would only mistake a fast drift for it.
    frequency = batched.chaos.typical_frequency
    growth = exponential_fit(run.times, separation, frequency) if frequency else None
    return Twin(Trajectory(run.times, states), separation, growth)


@dataclass(frozen=True)
class LastingChaos(Study):
    """Whether a nudge goes on growing fast in a longer run."""

    is_chaotic: bool

    def facts(self) -> dict[str, float]:
        return {"is_chaotic": float(self.is_chaotic)}


def looks_chaotic(model: Model, run: Run) -> bool:
    """Returns whether a nudge grows so fast in the run that a longer one should check for chaos."""
    frequency = model.chaos.typical_frequency
    if not run.lyapunov or run.lyapunov.grows_steadily or not frequency:
        return False
    duration = float(run.times[-1])
    if model.law.unknown_scales:
        return classify(run.lyapunov.exponent, duration, frequency) == "chaotic"
    return verdict(run.lyapunov, duration, frequency) == "chaotic"


def lasting_chaos(model: Model, timing: Timing, run: Run) -> LastingChaos | None:
    """Returns whether the fast growth of a nudge goes on, or None if the run has no exponent.

    Fast growth may also come from a single close encounter or unstable equilibrium. So a longer run
    checks it, from a start just far enough away to miss any such point that the run is aimed at.
    """
    if not run.lyapunov:
        return None
    law = model.law
    count = law.dimension
    start = np.array(law.start, dtype=float)
    start[:count] += _LASTING_APART * law.sizes[:count] * generic_direction(count)
    nearby = replace(law, start=start.tolist())
    longest = affordable_duration(law, run)
    durations = {min(growth / run.lyapunov.exponent, longest) for growth in _LASTING_GROWTHS}
    for duration in sorted(durations):
        try:
            solution = solve_adaptive(nearby, duration, _LASTING_TOLERANCE, 2 * law.step_limit)
        except SetupError:
            break
        lasts = keeps_growing(solution.times, nudge_growth(step_jacobians(solution, count)))
        if lasts and is_bounded(model, solution.times, solution.states):
            return LastingChaos(is_chaotic=True)
    return LastingChaos(is_chaotic=False)
