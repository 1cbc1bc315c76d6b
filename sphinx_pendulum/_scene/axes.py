"""Axes with round ticks."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._scene.tracks import Array

_DEGREE_STEPS = (15, 30, 45, 90, 180, 360, 720)


@dataclass(frozen=True)
class Axis:
    title: Label
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]

    def share(self, values: Array | float) -> Array:
        """0 at the low end and 1 at the high end."""
        return np.asarray((values - self.low) / (self.high - self.low))


def axis_for(title: Label, *data: Array, degrees: bool = False, most: int = 6) -> Axis:
    """An axis that holds all of ``data`` with a little room, and at most ``most`` ticks."""
    low, high = min(float(d.min()) for d in data), max(float(d.max()) for d in data)
    size = max(abs(low), abs(high))
    if high - low <= max(1e-4 * size, 1e-12):
        low, high = (low - 0.1 * size, high + 0.1 * size) if size > 1e-12 else (-1, 1)
    room = 0.05 * (high - low)
    return axis_between(title, low - room, high + room, degrees=degrees, most=most)


def axis_between(
    title: Label, low: float, high: float, *, degrees: bool = False, most: int = 6
) -> Axis:
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    steps = [factor * power for factor in (1, 2, 5, 10, 20, 50)]
    if degrees and 60 < high - low < 3600:
        steps = [*map(float, _DEGREE_STEPS), 1800]
    for step in steps:
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        ticks = tuple((k * step, tick_label(k * step)) for k in multiples)
        # Long labels need more room each, or they would run into each other.
        longest = max((len(label) for _, label in ticks), default=0)
        if len(ticks) <= most and (len(ticks) * (longest + 2) <= 6 * most or len(ticks) <= 2):
            break
    return Axis(title, low, high, ticks)


def tick_label(value: float) -> str:
    text = f"{value:.6g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
    return text.replace("-", "−")
