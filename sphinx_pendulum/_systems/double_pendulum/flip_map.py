"""Finds when an arm of the double pendulum first goes over the top, for each release from rest."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics import progress
from sphinx_pendulum._numerics.stepper import State, stepper
from sphinx_pendulum._numerics.tableaux import RK4
from sphinx_pendulum._systems.double_pendulum.model import equations, model
from sphinx_pendulum._systems.double_pendulum.options import Setup

_CELLS = 200
"""The map has this many starting angles for each arm."""
_SLOW_PERIODS = 4
"""Each release is followed for about this many periods of the slow normal mode."""
_PHASE_PER_STEP = 0.03
"""The fast normal mode advances by at most this many radians in one step."""
_MOST_STEPS = 2100
_STEPS_PER_REPORT = 50


@dataclass(frozen=True, eq=False)
class FlipMap(Study):
    """The time until the first flip, for each release from rest."""

    times: Array
    """The array is indexed by θ₂ and θ₁. It is infinite where no arm flips before the horizon."""
    horizon: float
    """Each release was followed for this many seconds."""

    def facts(self) -> dict[str, float]:
        """Returns the numbers of the study that the figure reports, by their names."""
        return {"flips_horizon": self.horizon}


def survey(spec: RunSpec) -> tuple[Hashable, Callable[[], FlipMap]]:
    """Returns the key under which the plot's map is cached, and the function that computes it.

    The key leaves out the start, so that figures with the same arms share one map.
    """
    setup = replace(
        spec.setup, theta1=0.0, theta2=0.0, omega1=0.0, omega2=0.0, fan=1, spread=Setup.spread
    )
    return setup, partial(flip_times, setup)


def flip_times(setup: Setup) -> FlipMap:
    """Returns the map for the arms of that setup."""
    horizon, steps = _horizon_and_steps(setup)
    angles = math.tau * ((np.arange(_CELLS) + 0.5) / _CELLS - 0.5)
    # Only half of the map is computed. The other half is this one turned about the origin.
    theta1, theta2 = (grid.ravel() for grid in np.meshgrid(angles, angles[: _CELLS // 2]))
    times = np.full(len(theta1), np.inf)

    # Only a release with enough energy to lift an arm to the top is followed.
    moment1, moment2 = setup.moments
    energy_over_2g = moment1 * np.sin(theta1 / 2) ** 2 + moment2 * np.sin(theta2 / 2) ** 2
    running = np.flatnonzero(energy_over_2g > min(moment1, moment2))
    at_rest = np.zeros(len(running))
    # Single precision is several times as fast, and its rounding is below RK4's own error.
    state = [*np.array([theta1[running], theta2[running], at_rest, at_rest], dtype=np.float32)]

    step = stepper(RK4, 4)
    rates = equations(setup, np)

    def rates_without_loss(t: float, *components: Array) -> State:
        return rates(t, *components)[:4]

    for number in range(1, steps + 1):
        state = [*step(rates_without_loss, 0, horizon / steps, state)[0]]
        time = number * horizon / steps
        has_flipped = np.maximum(abs(state[0]), abs(state[1])) > math.pi
        if has_flipped.any():
            times[running[has_flipped]] = time
            running = running[~has_flipped]
            state = [component[~has_flipped] for component in state]
        if number % _STEPS_PER_REPORT == 0:
            progress.report(time, horizon)
    both_halves = np.concatenate([times, times[::-1]]).reshape(_CELLS, _CELLS)
    return FlipMap(both_halves, horizon)


def _horizon_and_steps(setup: Setup) -> tuple[float, int]:
    """Returns how long the releases are followed, as a round number, and in how many steps."""
    slow_frequency = setup.normal_mode("slow")[0]
    fast_frequency = setup.normal_mode("fast")[0]
    step_size = min(_PHASE_PER_STEP / fast_frequency, model(setup, 1).law.control.longest_step / 2)
    horizon = min(_SLOW_PERIODS * math.tau / slow_frequency, _MOST_STEPS * step_size)
    power_of_ten = 10.0 ** math.floor(math.log10(horizon))
    horizon = power_of_ten * math.floor(horizon / power_of_ten)
    return horizon, math.ceil(horizon / step_size)
