"""Computes the amplitude spectrum of a variable, and finds its peaks."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array

_MOST_PEAKS = 4
"""At most this many peaks are reported."""
_LOWEST_PEAK = 0.04
"""A peak must reach this share of the highest. The window's own side lobes reach 0.027."""
_LOWEST_BESIDE_DRIFT = 0.15
"""It must reach this share if the highest is a slow drift, whose side lobes are higher."""
_FAINTEST_SHOWN = 0.01
"""The spectrum ends a little beyond the last amplitude that reaches this share of the highest."""
_PADDING = 8
"""Zeros make the signal at least this many times as long, which draws its peaks smoothly."""
_MOST_SAMPLES = 1 << 20
"""The evenly resampled signal has at most this many samples."""

Peak = tuple[float, float]
"""A peak is its angular frequency and its amplitude."""


@dataclass(frozen=True, eq=False)
class Spectrum:
    """An amplitude spectrum. A sine of amplitude A that lasts the whole run peaks at A."""

    frequencies: Array
    """These angular frequencies reach a little beyond the last that matters."""
    amplitudes: Array
    peaks: list[Peak]
    """These are the highest peaks, by rising frequency."""
    resolution: float
    """Peaks whose angular frequencies are closer than this merge."""


def spectrum(times: Array, values: Array, noise: float = 0) -> Spectrum:
    """Returns the spectrum of the values less their mean, under a Hann window.

    It is 0 throughout if the range of the values is no more than ``noise``.
    """
    duration = float(times[-1])
    signal = _evenly_sampled(times, values)
    count = len(signal)
    window = np.hanning(count)
    oscillation = signal - np.average(signal, weights=window)
    if np.ptp(values) <= noise:
        oscillation = np.zeros(count)
    padded_count = min(_PADDING * 2 ** math.ceil(math.log2(count)), 4 * _MOST_SAMPLES)
    amplitudes = 2 * np.abs(np.fft.rfft(oscillation * window, padded_count)) / window.sum()
    spacing = math.tau * (count - 1) / (duration * padded_count)
    frequencies: Array = np.arange(len(amplitudes), dtype=np.float64) * spacing
    resolution = 2 * math.tau / duration

    peaks = _highest_peaks(frequencies, amplitudes, resolution)
    peaks = _with_close_peaks_merged(peaks, frequencies, amplitudes, resolution)
    highest = amplitudes.max()
    last_frequency = 0.0
    if highest:
        last_frequency = frequencies[amplitudes >= _FAINTEST_SHOWN * highest][-1]
    is_shown = frequencies <= max(1.3 * last_frequency, 4 * resolution)
    return Spectrum(frequencies[is_shown], amplitudes[is_shown], peaks, resolution)


def _evenly_sampled(times: Array, values: Array) -> Array:
    """Returns the values at evenly spaced times, from the start to the end."""
    duration = float(times[-1])
    # The samples are close where the motion is fast. The even ones must be about as close, to avoid
    # aliasing.
    short_gap = max(float(np.quantile(np.diff(times), 0.1)), 1e-9 * duration)
    count = int(np.clip(duration / short_gap, len(times), min(8 * len(times), _MOST_SAMPLES)))
    return np.asarray(np.interp(np.linspace(0, duration, count), times, values))


def _highest_peaks(frequencies: Array, amplitudes: Array, resolution: float) -> list[Peak]:
    """Returns the highest local maxima that are not side lobes, by rising frequency."""
    before = amplitudes[:-2]
    middle = amplitudes[1:-1]
    after = amplitudes[2:]
    is_drift = frequencies[amplitudes.argmax()] < resolution
    lowest = amplitudes.max() * (_LOWEST_BESIDE_DRIFT if is_drift else _LOWEST_PEAK)
    is_peak = (middle > before) & (middle >= after) & (middle > lowest)
    # A peak must complete about two cycles in the run for its frequency to mean anything.
    candidates = np.flatnonzero(is_peak & (frequencies[1:-1] >= 0.9 * resolution))
    by_falling_height = candidates[np.argsort(-middle[candidates], kind="stable")]
    chosen = np.sort(by_falling_height[:_MOST_PEAKS])
    # Each frequency is shifted to the top of a parabola through three points.
    shifts = (before - after)[chosen] / (2 * (before - 2 * middle + after)[chosen])
    spacing = frequencies[1]
    peak_frequencies = spacing * (chosen + 1 + shifts)
    return list(zip(peak_frequencies.tolist(), middle[chosen].tolist(), strict=True))


def _with_close_peaks_merged(
    peaks: list[Peak], frequencies: Array, amplitudes: Array, resolution: float
) -> list[Peak]:
    """Returns the peaks, with one at the weighted mean in place of two that are barely resolved.

    Two tones that close push each other's peaks aside, so neither place is true.
    """
    merged: list[Peak] = []
    for frequency, amplitude in peaks:
        if merged and frequency - merged[-1][0] < 0.75 * resolution:
            lower_frequency, lower_amplitude = merged.pop()
            weights = [amplitude, lower_amplitude]
            mean = float(np.average([frequency, lower_frequency], weights=weights))
            merged.append((mean, float(np.interp(mean, frequencies, amplitudes))))
        else:
            merged.append((frequency, amplitude))
    return merged
