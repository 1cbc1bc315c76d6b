"""Finds whether a motion repeats, and with what period.

Take the plane through the starting state that is perpendicular to the direction in which the state
first moves. A pass is a crossing of that plane in the same direction, so the motion makes one pass
for each loop. A return is a pass close to the starting state. The returns suggest periods, each of
which is tested by comparing the later cycles with the first.

A deviation between two cycles is always relative to the range of the component in which it lies. A
jump is a discontinuity of the state, and the model's ``law`` is its equations of motion.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._numerics.differences import derivative, interpolator
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.trajectory import jump_gaps, smooth_pieces
from sphinx_pendulum._simulation.accuracy import reliable_part
from sphinx_pendulum._simulation.scales import starts_in_equilibrium

_REPEATS_WITHIN = 1e-4
"""Later cycles may typically deviate from the first by this much, for an exact period."""
_SETTLED_WITHIN = 2e-3
"""They may typically deviate by this much in a motion that is settling on a limit cycle."""
_NEARLY_WITHIN = 0.02
"""They may deviate by this much at any one time."""
_MOST_LOOPS = 4
"""A near period counts only if the number of passes before the first return is less than this times
the number of returns in the run. Any motion with two frequencies comes close to its start in the
end, but only after many loops, and that is not called a period."""
_MOST_COMPONENTS = 200
"""A state with more components than this is not examined."""
_MOST_RETURNS_PER_CYCLE = 4
"""A cycle may come close to its start this many times, of which the last closes it."""
_MOST_COMPARED = 500
"""At most this many later samples are compared with the first cycle."""
_STENCIL = 6
"""Values between samples come from a polynomial through this many of them."""
_NEAR_JUMP = 1e-3
"""Within this share of a period from a jump, another cycle may be on the other side of it."""
_BISECTIONS = 45
"""The time of a return is found by halving the gap between two samples this many times."""
_MESSAGE_KEYS = {"exact": "period", "nearly": "period-nearly", "settled": "dynamics.settles"}


@dataclass(frozen=True)
class Period:
    """The time after which a motion repeats, and in what sense it does."""

    length: float
    kind: Literal["exact", "nearly", "settled"]
    """A motion repeats exactly, only nearly, or once it has settled on a limit cycle."""

    @property
    def message(self) -> str:
        """The key, in the translation catalogs, of the sentence that states the period."""
        return _MESSAGE_KEYS[self.kind]


def period(model: Model, run: Run) -> Period | None:
    """Returns the period, judged from the time in which the run is accurate, or None.

    A driven motion has no period of its own, and gives None.
    """
    run = reliable_part(run)
    if not _may_repeat(model, run):
        return None
    cycle = _shortest_period(model, run.times, run.states, _REPEATS_WITHIN)
    if cycle and model.switching and model.switching.has_memory:
        # One return proves nothing, since an event may have changed the law on the way.
        return cycle if 2 * cycle.length <= run.times[-1] else None
    return cycle


def limit_cycle_period(model: Model, run: Run) -> Period | None:
    """Returns the period of a limit cycle on which the motion settles, or None.

    It searches the last half of the run, and then the last two thirds. That stretch must be at
    least two periods long.
    """
    run = reliable_part(run)
    if not _may_repeat(model, run):
        return None
    for skipped_share in (1 / 2, 1 / 3):
        first = int(np.searchsorted(run.times, skipped_share * run.times[-1]))
        times = run.times[first:] - run.times[first]
        states = run.states[:, first:]
        hardly_moves = np.ptp(states, axis=1) < 0.1 * model.law.sizes
        has_died_away = hardly_moves[: model.law.dimension].all()
        if has_died_away or len(times) <= _STENCIL:
            continue
        cycle = _shortest_period(model, times, states, _SETTLED_WITHIN)
        if cycle and cycle.kind == "exact" and 2 * cycle.length <= times[-1]:
            return Period(cycle.length, "settled")
    return None


def period_of_formulas(times: Array, rows_at: Callable[[Array], Array]) -> Period | None:
    """Returns the period of a motion that is given by formulas of time, or None.

    ``rows_at`` returns a row of values for each coordinate, at any times.
    """
    places = rows_at(times)
    ranges = np.ptp(places, axis=1)
    moves = ranges > 1e-12 * np.abs(places).max()
    if not moves.any() or len(times) <= _STENCIL:
        return None
    states = np.vstack([places[moves], [derivative(times, row) for row in places[moves]]])
    # The search needs a model, but uses only its typical magnitudes and its rates at the start.
    starting_rates = [derivative(times[:8], row[:8])[0] for row in states]
    law = InitialValueProblem(
        start=states[:, 0].tolist(),
        rates=lambda t, *state: starting_rates,
        scales=np.maximum(np.ptp(states, axis=1), 1e-6 * np.abs(states).max(axis=1)).tolist(),
    )
    stand_in = Model(law=law, variables=lambda times, states: ())
    cycle = _shortest_period(stand_in, times, states, _REPEATS_WITHIN)
    if not cycle or 2 * cycle.length <= times[-1]:
        return cycle
    # The run holds fewer than two cycles. Under equations of motion, a state that returns must
    # repeat, but a formula need not: a single pulse also ends as it began. So the formulas are
    # evaluated one period later, too.
    deviations = np.abs(rows_at(times + cycle.length) - places)[moves].T / ranges[moves]
    return cycle if deviations.max() < _NEARLY_WITHIN else None


def _may_repeat(model: Model, run: Run) -> bool:
    """Returns whether the run is undriven, moves, and has few components and enough samples."""
    if model.drive_period or model.law.dimension > _MOST_COMPONENTS or len(run.times) <= _STENCIL:
        return False
    return not starts_in_equilibrium(model, float(run.times[-1]))


def _shortest_period(model: Model, times: Array, states: Array, within: float) -> Period | None:
    """Returns the shortest time after which all later states repeat the earlier ones, or None.

    It tries cycles of one return, then of two, and so on. ``within`` is the typical deviation up to
    which a period counts as exact.
    """
    times, states = _starting_between_jumps(times, states)
    if len(times) <= _STENCIL:
        return None
    count = model.law.dimension
    # The rates need the whole state, as long as ``start``, which may end with components that
    # accumulate energies. Only the first ``count`` components are the motion, and are compared.
    starting_rates = model.law.rates_at(0, states[: len(model.law.start), 0].copy())[:count]
    states = states[:count]
    ranges = _ranges(model, states)
    if ranges is None:
        return None
    offsets = model.difference(states, states[:, :1]) / ranges
    # This is proportional to the signed distance from the plane.
    beyond_plane = starting_rates / ranges[:, 0] @ offsets
    distances = np.abs(offsets).max(axis=0)
    # Each pass is the number of the sample just before the state goes through the plane.
    passes = np.flatnonzero((beyond_plane[:-1] < 0) & (beyond_plane[1:] >= 0) & ~jump_gaps(times))
    returns = passes[np.minimum(distances[passes], distances[passes + 1]) < 5 * _NEARLY_WITHIN]

    near_period = None
    least_deviation = math.inf
    for returns_per_cycle in range(1, min(len(returns), _MOST_RETURNS_PER_CYCLE) + 1):
        cycles = len(returns) // returns_per_cycle
        last_return = returns[cycles * returns_per_cycle - 1]
        length = min(_time_of_zero(times, beyond_plane, last_return), times[-1]) / cycles
        deviations = _deviations_from_first_cycle(model, times, states, ranges, length)
        if not len(deviations):
            continue
        # Interpolation is poor at a kink, so the worst quarter of the deviations is ignored here.
        typical_deviation = float(np.quantile(deviations, 0.75))
        if deviations.max() < _NEARLY_WITHIN:
            # If a shorter cycle closes almost as well, this one is only a multiple of it.
            if typical_deviation < min(within, least_deviation / 30):
                return Period(length, "exact")
            loops = np.searchsorted(passes, returns[0])
            if returns_per_cycle == 1 and loops < _MOST_LOOPS * cycles:
                near_period = Period(length, "nearly")
        least_deviation = min(least_deviation, typical_deviation)
    return near_period


def _starting_between_jumps(times: Array, states: Array) -> tuple[Array, Array]:
    """Returns the times and states from the middle of an early smooth piece on, if there are jumps.

    A start at a jump would never be passed again. The new times begin at 0.
    """
    pieces = smooth_pieces(times)
    if len(pieces) == 1:
        return times, states
    longer = max(pieces[:2], key=lambda piece: times[piece][-1] - times[piece][0])
    first = (longer.start + longer.stop) // 2
    return times[first:] - times[first], states[:, first:]


def _ranges(model: Model, states: Array) -> Array | None:
    """Returns a column with the range of each component, or None if nothing moves."""
    sizes = model.law.sizes[: len(states)]
    angles = list(model.angles)
    ranges = np.ptp(states, axis=1)
    ranges[angles] = ranges[angles].clip(max=np.pi)
    widest = (ranges / sizes).max()
    if widest < 1e-9:
        return None
    # A component that hardly moves gets a wider range, or its noise would count as a deviation.
    return np.asarray(np.maximum(ranges, 0.1 * widest * sizes)[:, None])


def _deviations_from_first_cycle(
    model: Model, times: Array, states: Array, ranges: Array, length: float
) -> Array:
    """Returns how far later samples are from the same phase of a first cycle of that length."""
    later = np.unique(np.searchsorted(times, np.linspace(length, times[-1], _MOST_COMPARED)))
    later = later[~_is_near_jump(times, _NEAR_JUMP * length)[later]]
    if not len(later):
        return np.empty(0)
    in_first_cycle = interpolator(times, times[later] % length, _STENCIL)
    expected = np.array([in_first_cycle(row) for row in states])
    return np.asarray(np.abs(model.difference(states[:, later], expected) / ranges).max(axis=0))


def _is_near_jump(times: Array, within: float) -> Flags:
    """Returns for each sample whether a jump lies that close to it."""
    jumps = times[1:][jump_gaps(times)]
    return np.asarray(
        np.searchsorted(jumps, times - within) < np.searchsorted(jumps, times + within)
    )


def _time_of_zero(times: Array, values: Array, before: int) -> float:
    """Returns when the values rise through 0, between the sample ``before`` and the next.

    It bisects a polynomial through the samples around, of which none lies beyond a jump.
    """
    piece = next(piece for piece in smooth_pieces(times) if before < piece.stop)
    first = max(min(before + 1 - _STENCIL // 2, piece.stop - _STENCIL), piece.start)
    around = slice(first, min(first + _STENCIL, piece.stop))
    gap = times[before + 1] - times[before]
    powers = np.vander((times[around] - times[before]) / gap)
    factors = np.linalg.lstsq(powers, values[around], rcond=None)[0].tolist()
    low = 0.0
    high = 1.0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        value = sum(factor * middle**power for power, factor in enumerate(reversed(factors)))
        if value < 0:
            low = middle
        else:
            high = middle
    return float(times[before] + gap * high)
