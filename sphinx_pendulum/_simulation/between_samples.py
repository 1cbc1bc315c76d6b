"""Gives a variable's value at any instant, as exactly as at the samples of its run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.solving import solve
from sphinx_pendulum._numerics.trajectory import Trajectory, smooth_pieces
from sphinx_pendulum._simulation.driver import solver_for

_CLOSE_SAMPLES = np.arange(-4, 5) / 40
"""The offsets of the samples around an instant, as shares of the run's own gap there. A derivative
that is taken from samples is far more exact from these."""
_SAME_TIME = 1e-12
"""An instant is that of a sample if they differ by less than this share of the run."""


class Instants:
    """Finds the values of one run at any times. At a jump they are those just after it."""

    def __init__(self, result: Result[Any]) -> None:
        self.result = result

    def value(self, name: str, time: float) -> float:
        """Returns a variable's value at a time between the start and the end of the motion."""
        result = self.result
        around = self._streamed_to(time) if result.model.streaming else self._close_around(time)
        # A variable may depend on the whole run, as a potential that counts from its lowest does.
        values = result.variables_along(around).find(name).values
        sample = np.searchsorted(around.times, time, "right") - 1
        return float(values[sample])

    @cached_property
    def _states_at(self) -> Callable[[Array], Array]:
        """The function that gives the states of the integration which made the run."""
        spec = self.result.spec
        law = spec.model.law if self.result.run.stop_time else spec.model.law.without_ending()
        return solve(law, spec.timing.duration, spec.timing.integrator, spec.timing.step).at

    def _close_around(self, time: float) -> Trajectory:
        """Returns the run with closely spaced samples around that time, on its side of any jump."""
        run = self.result.moving
        pieces = (run.times[piece] for piece in smooth_pieces(run.times))
        piece = [times for times in pieces if times[0] <= time][-1]
        if len(piece) < 2:
            return run
        after = min(int(np.searchsorted(piece, time, "right")), len(piece) - 1)
        close = time + _CLOSE_SAMPLES * (piece[after] - piece[after - 1])
        close = close[(piece[0] <= close) & (close <= piece[-1])]
        is_replaced = (close[0] <= run.times) & (run.times <= close[-1])
        return _with_samples(run, ~is_replaced, Trajectory(close, self._states_at(close)))

    def _streamed_to(self, time: float) -> Trajectory:
        """Returns the run with a sample at that time, which may need an integration up to it."""
        run = self.result.moving
        nearest = np.abs(run.times - time).argmin()
        if abs(run.times[nearest] - time) <= _SAME_TIME * run.times[-1]:
            times = run.times.copy()
            times[nearest] = time
            return Trajectory(times, run.states)
        spec = self.result.spec
        shorter = solver_for(spec.model, replace(spec.timing, duration=time)).first_run().run
        sample = Trajectory(np.array([time]), shorter.states[:, -1:])
        return _with_samples(run, run.times != time, sample)


def _with_samples(run: Trajectory, is_kept: Any, added: Trajectory) -> Trajectory:
    """Returns the samples of the run that are kept and the added ones, in the order of time."""
    times = np.append(run.times[is_kept], added.times)
    states = np.hstack([run.states[:, is_kept], added.states])
    order = np.argsort(times, kind="stable")
    return Trajectory(times[order], states[:, order])
