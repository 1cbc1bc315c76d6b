"""Measures the steady amplitude and phase lag of a driven system, over the option ``scan``.

The amplitude is half the distance from the lowest value in a cycle to the highest. The lag is how
far the part of the motion at the drive's frequency follows the drive's sinusoid, in radians.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.long_runs import affordable_batch_steps
from sphinx_pendulum._analysis.steady_states import FEWEST_STEPS, MOST_STEPS, SteadyStates
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._model.driving import Driving
from sphinx_pendulum._model.run_spec import RunSpec, Scan
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._numerics.trajectory import Trajectory

_MOST_COMPONENTS = 16
"""The state may have this many components, since the batch has a copy for each."""
_SHARE_FOR_TRANSIENTS = 0.4
"""The transients may take this share of the steps that a batch is allowed."""
_BRANCHES_DIFFER = 0.01
"""Two amplitudes belong to different branches if they differ by this share."""
_LEAST_FUNDAMENTAL = 0.3
"""A lag is given only if this share of the amplitude is at the drive's frequency."""
_AT_REST = 1e-8
"""An amplitude below this share of the variable's starting or steady size is only rounding."""
_MOST_LEAD = 0.75 * math.pi
"""A curve of lags begins no further below 0 than this."""


@dataclass(frozen=True, eq=False)
class Curve:
    """A variable's amplitude and lag at each value of the scan. Each is NaN if there is none."""

    amplitude: Array
    lag: Array


@dataclass(frozen=True, eq=False)
class VariableResponse:
    """The response of one variable."""

    up: Curve
    """What a slow sweep towards higher values meets."""
    down: Curve
    """What a slow sweep towards lower values meets."""
    own_amplitude: float
    """The amplitude in which the figure's run settles from its start, or NaN."""
    own_lag: float

    @property
    def is_two_valued(self) -> Any:
        """For each value of the scan, whether the two sweeps find different amplitudes."""
        both = np.array([self.up.amplitude, self.down.amplitude])
        differ = np.ptp(both, axis=0) > _BRANCHES_DIFFER * both.max(axis=0)
        return differ | (np.isnan(both).sum(axis=0) == 1)

    @property
    def highest(self) -> Array:
        """The larger amplitude of the two sweeps, at each value of the scan."""
        return np.asarray(np.fmax(self.up.amplitude, self.down.amplitude))


@dataclass(frozen=True, eq=False)
class Response(Study):
    """The steady response of some variables."""

    values: Array
    """The values of the scan in SI, without those at which the drive is missing or too slow."""
    of_variables: dict[str, VariableResponse]
    wave: str
    """The formula of the sinusoid from which lags count, or "" if there is not exactly one."""
    is_own_measured: bool
    """Whether the figure's own run has a drive that could be followed."""


def responding_names(spec: RunSpec, typed: Sequence[str]) -> list[str]:
    """Returns the names of the variables in one plot. The default is the first coordinate."""
    variables = spec.known_variables
    return [variables.find(name).name for name in typed or spec.model.for_batches().portrait[:1]]


def drive_period(spec: RunSpec, driving: Driving, setup: Any) -> float:
    """Returns the period of a setup's drive. It is 0 with none, and infinite if none repeats."""
    if driving.period:
        return driving.period(setup, spec.timing.duration) or 0
    return spec.system.model(setup, spec.timing.duration).drive_period or 0


def survey(spec: RunSpec) -> tuple[Hashable, Callable[[], Response]]:
    """Returns the cache key of a run's response, and the function that measures it."""
    scan = spec.scan
    if scan is None or spec.system.driving is None:
        raise ValueError("a response needs a scan and a drive")
    plots = [plot for plot in spec.view.plots if plot.name == "response"]
    names = [name for plot in plots for name in responding_names(spec, plot.lines)]
    key = scan.setups, spec.setup, tuple(names), spec.view.define, spec.timing.duration
    return key, partial(_measure, spec, scan, spec.system.driving(), list(dict.fromkeys(names)))


def _measure(spec: RunSpec, scan: Scan, driving: Driving, names: Sequence[str]) -> Response:
    """Returns the response. The run's own setup is the last column of the batch."""
    setups = [*scan.setups, spec.setup]
    periods = np.array([drive_period(spec, driving, setup) for setup in setups])
    is_driven = (periods > 0) & (periods < math.inf)
    if is_driven[:-1].sum() < 2:
        raise SetupError(
            "plots: response needs a drive that repeats, with a fixed frequency above 0. Add one,"
            " or remove the plot."
        )
    setups = [setup for setup, driven in zip(setups, is_driven, strict=True) if driven]
    values = np.array(scan.values)[is_driven[:-1]]
    model = spec.model.for_batches()
    allowed = int(_SHARE_FOR_TRANSIENTS * affordable_batch_steps(model.law))
    _check_size(model.law.dimension, allowed)
    with np.errstate(all="ignore"):
        search = SteadyStates(
            driving.batch(setups), periods[is_driven], model.angles, model.law.control.is_rough
        )
        columns = np.flatnonzero(~search.is_too_slow[: len(values)])
        if len(columns) < 2:
            _check_smooth(search)
            raise SetupError(
                "plots: response would take too long: one period of the drive needs more than"
                f" {MOST_STEPS} steps. Scan a faster drive, or use a less stiff system."
            )
        steady = search.from_start(allowed)
        rising = search.swept(steady, columns)
        falling = search.swept(steady, columns[::-1])
        reader = _CycleReader(spec, driving, setups, names)
        up = reader.read(*search.cycles(rising))
        down = up.copy()
        differs = ~np.isclose(rising, falling, rtol=1e-3, atol=0, equal_nan=True).all(axis=0)
        if differs.any():
            cycles = search.cycles(np.where(differs, falling, np.nan))
            down[..., differs] = reader.read(*cycles)[..., differs]
    if np.isnan([up[:, 0], down[:, 0]])[..., ~search.is_too_slow].any():
        _check_smooth(search)
    is_own_measured = bool(is_driven[-1] and not search.is_too_slow[-1])
    of_variables = {}
    for number, name in enumerate(names):
        own = up[number, :, -1] if is_own_measured else np.full(2, np.nan)
        upward, downward = (Curve(*sweep[number][:, columns]) for sweep in (up, down))
        of_variable = VariableResponse(upward, downward, *own.tolist())
        nearest = int(np.abs(values[columns] - (scan.own_value or 0)).argmin())
        of_variables[name] = _with_joined_lags(of_variable, nearest)
    wave = driving.wave(setups[-1])
    return Response(values[columns], of_variables, wave.formula if wave else "", is_own_measured)


def _check_smooth(search: SteadyStates) -> None:
    """Raises ``SetupError`` if a jump of the law may be why some steady state was not found."""
    if search.has_met_a_jump:
        raise SetupError(
            "plots: response needs a smooth law, and this one jumps with the motion, as sign(x)"
            " does. Remove the plot, or smooth the force, as with tanh."
        )


def _check_size(components: int, allowed: int) -> None:
    """Raises ``SetupError`` for a law that is too large for its response to be measured."""
    if components > _MOST_COMPONENTS:
        raise SetupError(
            f"plots: response takes up to {_MOST_COMPONENTS} positions and velocities, and this"
            f" system has {components}. Use a smaller one."
        )
    if allowed < 8 * FEWEST_STEPS:
        raise SetupError("plots: response would take too long for this law. Use a shorter one.")


class _CycleReader:
    """Reads the amplitudes and lags of some variables from the steady cycles of a batch."""

    def __init__(
        self, spec: RunSpec, driving: Driving, setups: Sequence[Any], names: Sequence[str]
    ) -> None:
        self._spec = spec
        self._driving = driving
        self._setups = setups
        self._names = names
        model = spec.model.for_batches()
        self._start = model.law.start[0]
        # The first component needs no model of each setup, and those are slow to make.
        self._is_first_component = [*names] == [*model.portrait[:1]]
        self._rows_in_a_sample = len(spec.model.start_as_sample())

    def read(self, times: Array, states: Array) -> Array:
        """Returns the amplitude and the lag, indexed by variable, those two, and column."""
        readings = np.full((len(self._names), 2, len(self._setups)), np.nan)
        for column in np.flatnonzero(np.isfinite(states).all(axis=(0, 2))).tolist():
            setup = self._setups[column]
            wave = self._driving.wave(setup)
            drive = wave.at(times[column]) if wave else None
            rows = self._rows(setup, times[column], states[:, column])
            size = abs(self._start) if self._is_first_component else 0
            readings[:, :, column] = [_amplitude_and_lag(row, drive, size) for row in rows]
        return readings

    def _rows(self, setup: Any, times: Array, states: Array) -> list[Array]:
        """Returns each variable's values over one cycle."""
        if self._is_first_component:
            return [states[0]]
        if self._driving.whole_states:
            states = self._driving.whole_states(setup, times, states)
        # A sample's further rows, such as the work done so far, are not followed.
        whole = np.full((self._rows_in_a_sample, len(times)), np.nan)
        whole[: len(states)] = states
        spec = replace(self._spec, setup=setup)
        model = spec.model
        variables = spec.variables_at(model, Trajectory(times, whole), spec.timing.duration)
        rows = [variables.find(name).values for name in self._names]
        for name, row in zip(self._names, rows, strict=True):
            if name == "t" or not np.isfinite(row).all():
                raise SetupError(
                    f"plots: the response of {quoted(name)} cannot be measured. Name a position,"
                    " a velocity or a formula of those."
                )
        return rows


def _amplitude_and_lag(row: Array, drive: Array | None, size: float) -> tuple[float, float]:
    """Returns those two for a variable's values over one cycle. The lag is NaN if it has none."""
    amplitude = (_top(row) + _top(-row)) / 2
    if amplitude <= _AT_REST * max(size, float(np.abs(row).max())):
        return 0, math.nan
    if drive is None:
        return amplitude, math.nan
    spectrum = np.fft.rfft(drive)
    harmonic = int(np.abs(spectrum).argmax())
    part = np.fft.rfft(row)[harmonic] * 2 / len(row)
    # A drive such as cos²(ωt) repeats twice as often as its sinusoid, which then has no phase.
    is_sinusoid = abs(spectrum[harmonic]) * 2 / len(row) > 0.99 and harmonic == 1
    if not is_sinusoid or abs(part) < _LEAST_FUNDAMENTAL * amplitude:
        return amplitude, math.nan
    return amplitude, float(np.angle(spectrum[harmonic] / part))


def _top(cycle: Array) -> float:
    """Returns the highest value of a cycle, from the parabola through three samples."""
    index = int(cycle.argmax())
    before, here, after = cycle.take([index - 1, index, index + 1], mode="wrap")
    bend = before - 2 * here + after
    return float(here - (before - after) ** 2 / (8 * bend) if bend < 0 else here)


def _with_joined_lags(response: VariableResponse, nearest: int) -> VariableResponse:
    """Returns the response with whole turns added to its lags, so that their curves do not leap.

    ``nearest`` is the index of the scanned value that is closest to the run's own.
    """
    up = _unwrapped(response.up.lag)
    down = _unwrapped(response.down.lag)
    down = np.where(np.isnan(up), down, _within_half_turn(down, up))
    beside_own = np.nan_to_num(up[nearest], nan=math.pi - _MOST_LEAD)
    return VariableResponse(
        replace(response.up, lag=up),
        replace(response.down, lag=down),
        response.own_amplitude,
        float(_within_half_turn(response.own_lag, beside_own)),
    )


def _unwrapped(lags: Array) -> Array:
    """Returns the lags with whole turns added, so that each is close to the one before."""
    known = np.isfinite(lags)
    joined = lags.copy()
    joined[known] = np.unwrap(_within_half_turn(lags[known], math.pi - _MOST_LEAD))
    return joined


def _within_half_turn(angles: Any, middle: Any) -> Array:
    """Returns the angles with whole turns added, so that they are closest to ``middle``."""
    return np.asarray(angles - math.tau * np.round((angles - middle) / math.tau))
