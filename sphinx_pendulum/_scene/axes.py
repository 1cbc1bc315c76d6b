"""Axes with round ticks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class Scale:
    """An axis before it has seen its data."""

    title: Label
    kind: Literal["linear", "tight", "from-zero", "degrees", "tight-degrees", "turn", "powers"] = (
        "linear"
    )
    """``tight`` leaves no room, ``turn`` wraps an angle, and ``powers`` takes exponents of ten."""
    holds: tuple[float, ...] = ()
    """Values that it must reach even where the data do not."""
    turn: float = 360
    """A whole one, in the unit of an axis that wraps."""

    def axis(self, data: Sequence[Array], most_ticks: int) -> Axis:
        values = np.concatenate([*data, self.holds])
        if self.kind == "turn":
            turns = np.floor(values / self.turn + 0.5)
            if len(values) and np.ptp(turns):
                return self._between(-self.turn / 2, self.turn / 2, most_ticks)
            values = values - self.turn * turns
        low, high = (float(values.min()), float(values.max())) if len(values) else (0, 0)
        size = max(abs(low), abs(high))
        if self.kind == "powers":
            return self._between(math.floor(low - 0.05), math.ceil(high + 0.05), most_ticks)
        if high - low <= max(1e-4 * size, 1e-12):
            low, high = (low - 0.1 * size, high + 0.1 * size) if size > 1e-12 else (-1, 1)
        if self.kind == "from-zero":
            return self._between(0, 1.08 * high, most_ticks)
        room = 0 if self.kind.startswith("tight") else 0.05 * (high - low)
        return self._between(low - room, high + room, most_ticks)

    def _between(self, low: float, high: float, most: int) -> Axis:
        power = 1 if self.kind == "powers" else 10.0 ** math.floor(math.log10((high - low) / most))
        steps = [factor * power for factor in (1, 2, 5, 10, 20, 50)]
        if self.kind in ("degrees", "tight-degrees", "turn") and 60 < high - low < 3600:
            steps = [*map(float, _DEGREE_STEPS), 1800]
        write = _power_label if self.kind == "powers" else tick_label
        for step in steps:
            multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
            ticks = tuple((k * step, write(k * step)) for k in multiples)
            # Long labels need more room each, or they would run into each other.
            longest = max((len(label) for _, label in ticks), default=0)
            if len(ticks) <= 2 or len(ticks) * max(longest + 1, 6) <= 6 * most:
                break
        return Axis(self.title, low, high, ticks)


def _power_label(power: float) -> str:
    return "10" + str(round(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def tick_label(value: float) -> str:
    text = f"{value:.6g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
    return text.replace("-", "−")
