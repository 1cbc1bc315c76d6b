"""Tells a variable's own variation from the errors of its computation.

An axis must show the first and must not magnify the second. The size of the variation cannot tell
them apart: a swing of 4 cm at 1000 m is real, while a momentum that wanders between 0 and 1e-11 is
not. So the variable is computed again from states that are off by as much as the integration may
be. Whatever that changes is noise.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._simulation.accuracy import is_visibly_wrong

_ADAPTIVE_ERROR = 1e-8
"""The most that an adaptive run is off, relative to the range of each component."""
_FIXED_STEP_ERROR = 1e-3
"""The error that is assumed for a run with a fixed step, in the same measure."""
_NEARLY_CONSTANT = 1e-4
"""A variation above this share of a variable's size shows, even if it is a fixed step's error."""
_ROUNDING = 2e-15
"""The relative error that a few operations on floats leave."""
_SUMMED_ROUNDING = 1e-12
"""What rounding adds up to in a component over a run, relative to the component's size."""
_SHARED_ERROR = 1e-9
"""The error of a large model's component, relative to the largest of its kind."""
_EXAGGERATION = 100
"""A shift is this much larger than the error, so that a jump which it sets off counts little."""
_ROUNDING_SPREAD = 20
"""The range of rounding errors over their mean."""
_GOLDEN_RATIO = 0.618
"""The fractional parts of its multiples are evenly scattered, like random numbers."""

_estimators: WeakKeyDictionary[Result[Any], _NoiseEstimator] = WeakKeyDictionary()
"""The estimator of each run is kept, since each choice of a picker plots all the other runs too."""


def noise_floor(result: Result[Any], variable: Variable) -> float:
    """Returns the range, in SI, over which that variable may wander although it is constant."""
    if variable.name == "t":
        return 0
    if result not in _estimators:
        _estimators[result] = _NoiseEstimator(result)
    return _estimators[result].noise(result, variable)


class _Shifted(NamedTuple):
    """A variable's values at every second sample, from the run's states and from shifted ones.

    There is one shift for each source of error. It has None if a formula is not defined there.
    """

    unshifted: Array | None
    shrunk: Array | None
    """With the states moved towards their mean, as by the integrator's error in the motion."""
    drifted: Array | None
    """With a ramp over time, as a component that should not move at all may creep."""
    rounded: Array | None
    """With the last digits changed."""


class _NoiseEstimator:
    """Estimates the noise of a run's variables from how they change when its states are shifted."""

    def __init__(self, result: Result[Any]) -> None:
        run = result.moving
        self.sample_count = len(run.times)
        self.is_adaptive = result.spec.timing.integrator == "auto"
        # A drift that is large enough to be reported must show in the plot.
        self.energy_drift = 0.0
        if run.energy_drift and not is_visibly_wrong(run.energy_drift):
            self.energy_drift = run.energy_drift
        self.largest_energy = 0.0
        if "total" in result.variables:
            self.largest_energy = float(np.abs(result["total"]).max())
        self._shifted_by_name: dict[str, _Shifted] = {}
        self._noise_by_name: dict[str, float] = {}

    def noise(self, result: Result[Any], variable: Variable) -> float:
        """Returns the variable's noise floor, which is estimated only once."""
        name = variable.name
        if name not in self._shifted_by_name:
            self._shifted_by_name |= _shifted_values(result, [name, *_likely_plotted(result)])
        if name not in self._noise_by_name:
            with np.errstate(all="ignore"):
                self._noise_by_name[name] = self._estimate(variable, self._shifted_by_name[name])
        return self._noise_by_name[name]

    def _estimate(self, variable: Variable, shifted: _Shifted) -> float:
        """Returns the noise that is certain, or the likely noise if that hides little."""
        values = variable.values[: self.sample_count]
        size = float(np.abs(values).max())
        unshifted = shifted.unshifted
        if unshifted is None:
            return _SUMMED_ROUNDING * size

        def changes(shifted_values: Array | None) -> Array:
            """Returns how much a shift changes the variable at each sample."""
            if shifted_values is None:
                return np.zeros_like(unshifted)
            return np.asarray(np.nan_to_num(np.abs(shifted_values - unshifted), posinf=0))

        # Rounding changes a value at most samples, which a jump at a threshold does not.
        mean_step = np.abs(np.diff(values, append=0)).mean()
        mean_rounding = min(changes(shifted.rounded).mean(), mean_step)
        is_part_of_energy = variable.name in ("kinetic", "potential")
        rounded_size = max(size, self.largest_energy) if is_part_of_energy else size
        certain_noise = max(
            _SUMMED_ROUNDING * rounded_size,
            _ROUNDING_SPREAD * mean_rounding,
            changes(shifted.drifted).max() / _EXAGGERATION,
        )

        # If the variable is conserved, this is the size of the terms that cancel in it.
        term_size = changes(shifted.shrunk).max() / (_EXAGGERATION * _ADAPTIVE_ERROR)
        # A derivative that is taken from the samples is much worse from half as many.
        differencing_error = np.ptp(np.nan_to_num(unshifted - values[::2])) / 4
        if self.is_adaptive:
            certain_noise = max(certain_noise, _ADAPTIVE_ERROR * term_size)
            relative_error = 10 * max(_ADAPTIVE_ERROR, self.energy_drift)
            most_hidden = max(_NEARLY_CONSTANT, 4 * self.energy_drift) * size
        else:
            relative_error = _FIXED_STEP_ERROR
            most_hidden = _NEARLY_CONSTANT * size
        likely_noise = max(relative_error * term_size, differencing_error)
        return float(max(certain_noise, min(likely_noise, most_hidden)))


def _likely_plotted(result: Result[Any]) -> list[str]:
    """Returns the names of the energies, and of the variables that the figure's plots name."""
    typed = (name for plot in result.view.plots for name in (*plot.lines, *plot.against))
    return [name for name in ("kinetic", "potential", "total", *typed) if name in result.variables]


def _shifted_values(result: Result[Any], names: Sequence[str]) -> dict[str, _Shifted]:
    """Returns the shifted values of those variables. All of a mesh's would take much memory."""
    by_shift = [_values_along(result, states, names) for states in _shifted_states(result)]
    return {name: _Shifted(*(values.get(name) for values in by_shift)) for name in names}


def _shifted_states(result: Result[Any]) -> Iterator[Trajectory]:
    """Yields the states for each field of ``_Shifted``, in their order."""
    run = result.moving
    times = run.times[::2]
    states = run.states[:, ::2]
    yield Trajectory(times, states)

    # The weights are uneven, so that the shifts of two components never cancel.
    weights = (0.3 + _GOLDEN_RATIO * np.arange(len(states))[:, None]) % 1 + 0.2
    shrinking = _EXAGGERATION * _ADAPTIVE_ERROR * weights
    yield Trajectory(times, states + shrinking * (states.mean(axis=1, keepdims=True) - states))

    errors = _errors_at_rest(result.model, times, states, weights)
    # An exact constant, such as the time of a snap that never comes, has no error.
    errors[np.ptp(run.states, axis=1) == 0] = 0
    drifting = _EXAGGERATION * weights * errors[:, None]
    yield Trajectory(times, states + drifting * np.linspace(-1, 1, len(times)))

    rounding = 1 - _ROUNDING * (_GOLDEN_RATIO * np.arange(len(times)) % 1)
    yield Trajectory(times * rounding, states * rounding)


def _values_along(
    result: Result[Any], trajectory: Trajectory, names: Sequence[str]
) -> dict[str, Array]:
    """Returns the variables' values at other states, or none if a formula is not defined there."""
    try:
        with np.errstate(all="ignore"):
            variables = result.variables_along(trajectory)
            return {name: variables.find(name).values.copy() for name in names}
    except SetupError:
        return {}


def _errors_at_rest(model: Model, times: Array, states: Array, weights: Array) -> Array:
    """Returns the error that each component has even if it should not move at all."""
    sizes = np.abs(states).max(axis=1)
    positions = slice(model.law.coordinates)
    velocities = slice(model.law.coordinates, 2 * model.law.coordinates)
    other_components = slice(2 * model.law.coordinates, None)
    if model.streaming:
        errors = np.empty(len(states))
        for kind in (positions, velocities, other_components):
            errors[kind] = _SHARED_ERROR * sizes[kind].max(initial=0)
        errors[velocities] += _ROUNDING * sizes[positions].max() * model.streaming.highest_frequency
        return errors
    # Forces that balance leave their rounding, which adds up to a speed and then to a position.
    shift = 1e-8
    duration = times[-1]
    with np.errstate(all="ignore"):
        rates = model.law.rates_at(times, states)
        rate_changes = np.abs(model.law.rates_at(times, states * (1 - shift * weights)) - rates)
    errors = np.nan_to_num(rate_changes, posinf=0).mean(axis=1) * _ROUNDING / shift * duration
    errors[positions] += errors[velocities] * duration
    errors += _SUMMED_ROUNDING * sizes
    return np.asarray(errors)
