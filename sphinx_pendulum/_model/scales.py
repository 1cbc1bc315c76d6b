"""Takes the scales of a model from its run, for a law of which nothing is known before."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.run import Array

_SCALES_IN_A_RANGE = 2.5
_STILL = 1e-9
"""A component whose range is below this share of the largest does not move."""


def with_scales(model: Model, times: Array, states: Array) -> Model:
    """The model with the scales and the pace of this run and, if undriven, a Poincaré section."""
    if not model.finds_scales:
        return model
    motion, count = states[: model.dimension], model.coordinates or model.dimension
    ranges = np.ptp(motion, axis=1)
    sizes = np.maximum(ranges / _SCALES_IN_A_RANGE, 1e-3 * np.abs(motion).max(axis=1))
    sizes[[*model.angles]] = sizes[[*model.angles]].clip(max=1)
    moves = ranges > _STILL * np.abs(motion).max()
    sizes = np.where(sizes > _STILL * sizes.max(), sizes, sizes.max() or 1)
    means = motion[:, 1:] @ np.diff(times) / times[-1]
    pace = max(typical_frequency(times, motion), 1 / float(times[-1]))
    last = int(np.flatnonzero(moves[:count]).max(initial=0))
    return replace(
        model,
        scales=[*sizes.tolist(), *[1.0] * (len(model.start) - len(sizes))],
        points=lambda states: (states[:count].T / sizes[:count]).T[None],
        size=_SCALES_IN_A_RANGE,
        nudge=[float(sizes[0])],
        pace=pace if model.pace else 0,
        section=None if model.drive_period else lambda states: 1.0 * (states[last] > means[last]),
        section_level=(last, float(means[last])),
    )


def typical_frequency(times: Array, rows: Array) -> float:
    """The angular frequency of the fastest row: its rms rate over its standard deviation."""
    rows, spans = rows[np.ptp(rows, axis=1) > _STILL * np.abs(rows).max()], np.diff(times)
    variances = (rows[:, 1:] - (rows[:, 1:] @ spans / times[-1])[:, None]) ** 2 @ spans
    squared_rates = (np.diff(rows) / spans) ** 2 @ spans
    return float(np.sqrt(squared_rates / variances.clip(1e-300)).max(initial=0))
