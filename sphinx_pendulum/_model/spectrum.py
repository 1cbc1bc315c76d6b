"""The amplitude spectrum of a variable, and its peaks."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._numerics.run import Array

MOST_PEAKS = 4
_LOWEST_PEAK = 0.04
"""As a share of the highest. The window's own side lobes reach 0.027."""
_LOWEST_BESIDE_DRIFT = 0.15
"""A slow drift has higher side lobes."""
_FAINTEST_SHOWN = 0.01
_PADDING = 8


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A sine of amplitude A that lasts the whole run gives a peak of height A."""

    frequencies: Array
    """In rad/s, up to a little beyond the last that matters."""
    amplitudes: Array
    peaks: list[tuple[float, float]]
    """The frequency and the amplitude of the highest ones, by rising frequency."""
    resolution: float
    """Peaks closer than this merge."""


def spectrum(times: Array, values: Array) -> Spectrum:
    """The mean is taken off first, and a Hann window applied."""
    duration, count = float(times[-1]), min(len(times), 1 << 17)
    even, window = np.interp(np.linspace(0, duration, count), times, values), np.hanning(count)
    size = _PADDING << math.ceil(math.log2(count))
    swing = even - np.average(even, weights=window)
    swing *= np.ptp(values) > 1e-9 * np.abs(values).max()
    amplitudes = 2 * np.abs(np.fft.rfft(swing * window, size)) / window.sum()
    spacing, resolution = math.tau * (count - 1) / (duration * size), 2 * math.tau / duration
    frequencies: Array = np.arange(len(amplitudes), dtype=np.float64) * spacing
    highest = amplitudes.max()
    before, here, after = amplitudes[:-2], amplitudes[1:-1], amplitudes[2:]
    is_drift = frequencies[amplitudes.argmax()] < resolution
    lowest = highest * (_LOWEST_BESIDE_DRIFT if is_drift else _LOWEST_PEAK)
    is_peak = (here > before) & (here >= after) & (here > lowest)
    # What does not swing twice in the run has no frequency to speak of.
    found = np.flatnonzero(is_peak & (frequencies[1:-1] >= 0.9 * resolution))
    found = np.sort(found[np.argsort(-here[found], kind="stable")[:MOST_PEAKS]])
    # The top of a parabola through three points.
    shifts = (before - after)[found] / (2 * (before - 2 * here + after)[found])
    peaks = zip((spacing * (found + 1 + shifts)).tolist(), here[found].tolist(), strict=True)
    merged: list[tuple[float, float]] = []
    for peak in peaks:
        # Two tones that close push each other's peaks aside, so neither place is true.
        if merged and peak[0] - merged[-1][0] < 0.75 * resolution:
            middle = float(np.average([peak[0], merged[-1][0]], weights=[peak[1], merged.pop()[1]]))
            peak = middle, float(np.interp(middle, frequencies, amplitudes))
        merged.append(peak)
    last = (
        frequencies[np.flatnonzero(amplitudes >= _FAINTEST_SHOWN * highest)[-1]] if highest else 0
    )
    shown = frequencies <= max(1.3 * last, 4 * resolution)
    return Spectrum(frequencies[shown], amplitudes[shown], merged, resolution)
