"""The period of a motion that repeats."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._numerics.run import Array, Run

REPEATS_WITHIN = 0.02
"""How far any later cycle may stray from the first, relative to the range of the motion."""
_MOST_COMPONENTS = 200
_MOST_CANDIDATES = 4
_MOST_COMPARED = 500
_STENCIL = 6


def period(model: Model, run: Run) -> float | None:
    """None for a motion that is driven, or that does not repeat within the run.

    The state returns when it passes again through the plane across its starting direction.
    """
    count = model.dimension
    if model.drive_period or count > _MOST_COMPONENTS:
        return None
    times, states = run.times, run.states[:count]
    ranges = np.ptp(states, axis=1)
    ranges[[*model.angles]] = ranges[[*model.angles]].clip(max=np.pi)
    if (widest := (ranges / model.sizes[:count]).max()) < 1e-9:
        return None
    # A component that hardly moves holds only noise.
    ranges = np.maximum(ranges, 0.1 * widest * model.sizes[:count])[:, None]
    offsets = model.difference(states, states[:, :1]) / ranges
    heading = model.rates_at(0, np.array(model.start, dtype=float))[:count] / ranges[:, 0]
    along, away = heading @ offsets, np.abs(offsets).max(axis=0)
    passes = np.flatnonzero((along[:-1] < 0) & (along[1:] >= 0))
    returns = passes[np.minimum(away[passes], away[passes + 1]) < 5 * REPEATS_WITHIN]
    for cycle in range(1, min(len(returns), _MOST_CANDIDATES) + 1):
        cycles = len(returns) // cycle
        found = _zero_near(times, along, returns[cycles * cycle - 1]) / cycles
        some = slice(None, None, len(times) // _MOST_COMPARED + 1)
        first_cycle = np.array([np.interp(times[some] % found, times, row) for row in states])
        if np.abs(model.difference(states[:, some], first_cycle) / ranges).max() < REPEATS_WITHIN:
            return found
    return None


def period_of_rows(times: Array, rows: Array) -> float | None:
    """For a motion that is given as a function of time, and has no law."""
    heading = [derivative(times[:8], row[:8])[0] for row in rows]
    own = Model(
        start=rows[:, 0].tolist(),
        rates=lambda t, *state: heading,
        scales=[float(np.abs(rows).max()) or 1.0] * len(rows),
        variables=lambda times, states: (),
    )
    return period(own, Run(times, rows))


def limit_cycle_period(model: Model, run: Run) -> float | None:
    """From the second half of the run, which must hold it twice."""
    half = int(np.searchsorted(run.times, run.times[-1] / 2))
    times, states = run.times[half:] - run.times[half], run.states[:, half:]
    if len(times) < 8 or (np.ptp(states, axis=1) < 0.1 * model.sizes)[: model.dimension].all():
        return None
    found = period(replace(model, start=states[:, 0].tolist()), Run(times, states))
    if not found or 2 * found > times[-1]:
        return None
    # A slow decay also nearly repeats, but goes on shrinking.
    cycles = [states[: model.dimension, (times // found) == n] for n in (0, times[-1] // found - 1)]
    first, last = (np.ptp(cycle, axis=1) for cycle in cycles)
    return found if (np.abs(first - last) <= 1e-3 * first.clip(1e-3 * first.max())).all() else None


def _zero_near(times: Array, values: Array, before: int) -> float:
    """Between the sample ``before`` and the next, from a polynomial through those around."""
    first = min(max(before + 1 - _STENCIL // 2, 0), len(times) - _STENCIL)
    around, step = slice(first, first + _STENCIL), times[before + 1] - times[before]
    powers = np.vander((times[around] - times[before]) / step)
    curve, low, high = np.linalg.lstsq(powers, values[around], rcond=None)[0].tolist(), 0.0, 1.0
    for _ in range(45):
        middle = (low + high) / 2
        value = sum(factor * middle**power for power, factor in enumerate(reversed(curve)))
        low, high = (middle, high) if value < 0 else (low, middle)
    return float(times[before] + step * high)
