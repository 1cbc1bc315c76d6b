"""Fits tracks whose error may be large at some times, as that of a hidden label may."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._scene.arrays import Array
from sphinx_pendulum._scene.bands import Band
from sphinx_pendulum._scene.tracks import Value, fit_in_band, fit_track

_LEAST_FOR_WHOLE_NUMBERS = 0.7
"""With less tolerance than this, rounding to whole numbers would leave too little of it."""


def fit_loosely(times: Array, values: Array, tolerances: Array | float) -> Value:
    """Returns a small track that keeps to the tolerance of each sample, or else a constant."""
    least = float(np.min(tolerances))
    is_strict = least < _LEAST_FOR_WHOLE_NUMBERS and not np.ptp(tolerances)
    if is_strict or least < 0.1 or np.ptp(values) < least:
        return fit_track(times, values, least)
    # A band is fitted in tenths, so one that is ten times as narrow gives whole numbers.
    factor = 10 if least >= _LEAST_FOR_WHOLE_NUMBERS else 1
    first, last = np.round(values[[0, -1]] / factor, 1)
    low = (values - tolerances) / factor
    high = (values + tolerances) / factor
    track = fit_in_band(Band(times / times[-1], low, high, first, last))
    if not np.ptp(track.values):
        return factor * float(track.values[0])
    if factor == 1:
        return track
    return replace(track, values=np.round(factor * track.values), decimals=0)
