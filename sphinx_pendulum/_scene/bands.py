"""Finds few keyframes, with few digits, whose straight lines stay between two bounds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_Array = NDArray[np.float64]

PHASE_DECIMALS = 8
_GRIDS = [factor * 10**power for power in range(2, PHASE_DECIMALS) for factor in (2, 5, 10)]
"""Numbers of steps that make phases with few digits."""


@dataclass(frozen=True, eq=False)
class Band:
    """Bounds at phases from 0 to 1, joined by straight lines."""

    phases: _Array
    low: _Array
    high: _Array
    first: float
    last: float
    """The values that the keyframes at both ends must have."""

    def even(self, steps: int, grains: Sequence[float]) -> _Array | float:
        """Evenly spaced keyframes if that many steps will do, or else their error in half widths.

        Each is a multiple of the first of the ``grains`` that has one within its room.
        """
        phases, knots = self.phases, np.arange(steps + 1) / steps
        floor, ceiling = np.interp(knots, phases, self.low), np.interp(knots, phases, self.high)
        values, width = (floor + ceiling) / 2, ceiling - floor
        for ends in (values, floor, ceiling):
            ends[0], ends[-1] = self.first, self.last
        heads = np.searchsorted(phases, knots[:-1])
        for attempt in range(4):
            shown = np.interp(phases, knots, values)
            # A line keeps its bounds if neither end moves further than the whole line may.
            down = _at_both_ends(np.maximum.reduceat(self.low - shown, heads))
            up = -_at_both_ends(np.maximum.reduceat(shown - self.high, heads))
            least, most = np.maximum(floor, values + down), np.minimum(ceiling, values + up)
            values = np.minimum(np.maximum((least + most) / 2, floor), ceiling)
            lacking = least - most
            if attempt and lacking.max() <= 1e-9:
                rounded = np.full(steps + 1, np.nan)
                for grain in reversed(grains):
                    near = grain * np.rint(values / grain)
                    np.copyto(rounded, near, where=(least - 1e-9 <= near) & (near <= most + 1e-9))
                if not np.isnan(rounded).any():
                    return rounded
            error = 1 + float(((lacking + grains[-1] / 2) / width).max())
            if error > (1.15 if attempt else 2):
                break
        return error

    def uneven(self) -> tuple[_Array, _Array]:
        """Phases and values, in tenths. Each line goes as far as any slope keeps the bounds."""
        xs, lows, highs = (part.tolist() for part in self._on_a_grid())
        lows[-1] = highs[-1] = self.last
        phases, values, index = [0.0], [self.first], 0
        while (start := index) < len(xs) - 1:
            x, y, least, most = xs[start], values[-1], -math.inf, math.inf
            for ahead in range(start + 1, len(xs)):
                span = xs[ahead] - x
                lower, upper = (lows[ahead] - y) / span, (highs[ahead] - y) / span
                if lower > most or upper < least:
                    break
                if lower > least:
                    least = lower
                if upper < most:
                    most = upper
                index = ahead
            while True:
                span = xs[index] - x
                # On the outside of the bend, the next line gets furthest.
                value = _roundest(y + least * span, y + most * span, lowest=lower > most)
                if value is not None or index == start + 1:
                    break
                index -= 1
            phases.append(xs[index])
            values.append(round((lows[index] + highs[index]) / 2, 1) if value is None else value)
        return np.array(phases), np.array(values)

    def _on_a_grid(self) -> tuple[_Array, _Array, _Array]:
        """Narrower bounds at round phases. Lines that keep them keep the given ones too."""
        phases, width = self.phases, self.high - self.low
        for steps in _GRIDS:
            nearest = np.round(phases * steps)
            grid = nearest[np.append(True, nearest[1:] > nearest[:-1])] / steps
            floor = np.interp(grid, phases, self.low)
            missed = self.low - np.interp(phases, grid, floor)
            if steps < _GRIDS[-1] and (np.abs(missed) > width).any():
                continue
            ceiling = np.interp(grid, phases, self.high)
            heads = np.searchsorted(phases, grid[:-1])
            floor += _at_both_ends(np.maximum.reduceat(missed, heads)).clip(0)
            missed = np.interp(phases, grid, ceiling) - self.high
            ceiling -= _at_both_ends(np.maximum.reduceat(missed, heads)).clip(0)
            room = (ceiling - floor) / np.interp(grid, phases, width)
            if room.min() > 0.2 and room.mean() > 0.88:
                break
        return grid, np.minimum(floor, ceiling), np.maximum(floor, ceiling)


def _at_both_ends(values: _Array) -> _Array:
    """From a value for each line, the greater of the two that meet at each keyframe."""
    return np.concatenate([values[:1], np.maximum(values[:-1], values[1:]), values[-1:]])


def _roundest(low: float, high: float, lowest: bool) -> float | None:
    for scale in (1, 10):
        least, most = math.ceil(low * scale - 1e-6), math.floor(high * scale + 1e-6)
        if least <= most:
            return (least if lowest else most) / scale
    return None
