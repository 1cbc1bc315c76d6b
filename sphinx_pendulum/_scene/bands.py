"""Finds few keyframes, with few digits, whose straight lines stay between two bounds.

A keyframe is a value at a *phase*, which is a share of the run from 0 to 1.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array, Indices

PHASE_DECIMALS = 8
"""The most decimals with which a phase is written."""
_ROUND_GRIDS = [factor * 10**power for power in range(2, PHASE_DECIMALS) for factor in (2, 5, 10)]
"""The numbers of steps that make phases with few digits, from coarse to fine."""
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Band:
    """A lower and an upper bound, which run straight between their values at some phases."""

    phases: Array
    low: Array
    high: Array
    first: float
    """The value that the first keyframe must have."""
    last: float
    """The value that the last keyframe must have."""

    def even_keyframes(self, steps: int, grains: Sequence[float]) -> Array | float:
        """Returns the values of evenly spaced keyframes, if that many steps will do.

        Otherwise it returns their error, in half widths of the band. Each value is a multiple of
        the first of the ``grains`` that has a multiple within its room.
        """
        knots = np.arange(steps + 1) / steps
        floor = np.interp(knots, self.phases, self.low)
        ceiling = np.interp(knots, self.phases, self.high)
        values = (floor + ceiling) / 2
        width = ceiling - floor
        for pinned in (values, floor, ceiling):
            pinned[0] = self.first
            pinned[-1] = self.last
        first_samples = np.searchsorted(self.phases, knots[:-1])
        for attempt in range(4):
            shown = np.interp(self.phases, knots, values)
            # A line keeps its bounds if neither end moves further than the whole line may.
            least = np.maximum(floor, values + _greatest_beside(self.low - shown, first_samples))
            most = np.minimum(ceiling, values - _greatest_beside(shown - self.high, first_samples))
            values = np.minimum(np.maximum((least + most) / 2, floor), ceiling)
            lacking_room = least - most
            if attempt > 0 and lacking_room.max() <= _ROUNDING:
                rounded = _round_within(values, least, most, grains)
                if rounded is not None:
                    return rounded
            error = 1 + float(((lacking_room + grains[-1] / 2) / width).max())
            is_hopeless = error > (2 if attempt == 0 else 1.15)
            if is_hopeless:
                break
        return error

    def uneven_keyframes(self) -> tuple[Array, Array]:
        """Returns the phases of keyframes, and their values in tenths.

        From each keyframe, the next line goes as far as any slope keeps it within the bounds.
        Where the bounds jump, there are two keyframes at one phase.
        """
        middles = (self.low + self.high) / 2
        is_sudden = np.diff(self.phases) < _ROUNDING
        is_large = np.abs(np.diff(middles)) > (self.high - self.low)[1:] / 8
        starts = np.flatnonzero(is_sudden & is_large) + 1
        if not len(starts):
            return self._smooth_keyframes()
        ends = np.round(middles, 1)
        ends[[0, -1]] = self.first, self.last
        pieces = (
            Band(self.phases[run], self.low[run], self.high[run], ends[run[0]], ends[run[-1]])
            for run in np.split(np.arange(len(ends)), starts)
        )
        phases, values = np.hstack([piece._smooth_keyframes() for piece in pieces])
        return np.round(phases, PHASE_DECIMALS), values

    def _smooth_keyframes(self) -> tuple[Array, Array]:
        """Returns the same for bounds that do not jump."""
        if self.phases[-1] - self.phases[0] < _ROUNDING:
            return self.phases[:1], np.array([self.last])
        # The loop looks at one point at a time, for which lists are faster than arrays.
        grid, lows, highs = (array.tolist() for array in self._at_round_phases())
        lows[-1] = self.last
        highs[-1] = self.last
        phases = [grid[0]]
        values = [self.first]
        start = 0
        while start < len(grid) - 1:
            start, value = _longest_line(grid, lows, highs, start, values[-1])
            phases.append(grid[start])
            values.append(value)
        return np.array(phases), np.array(values)

    def _at_round_phases(self) -> tuple[Array, Array, Array]:
        """Returns phases with few digits, and a lower and an upper bound at each.

        These bounds are a little narrower, so that lines which keep them keep the given ones too.
        The grid is the coarsest that leaves most of the band's width.
        """
        phases = self.phases
        width = self.high - self.low
        for steps in _ROUND_GRIDS:
            nearest = np.round(phases * steps)
            is_new = np.append(True, nearest[1:] > nearest[:-1])
            inner = nearest[is_new][1:-1] / steps
            grid = np.concatenate([phases[:1], inner, phases[-1:]])
            floor = np.interp(grid, phases, self.low)
            too_low = self.low - np.interp(phases, grid, floor)
            if steps < _ROUND_GRIDS[-1] and (np.abs(too_low) > width).any():
                continue
            ceiling = np.interp(grid, phases, self.high)
            too_high = np.interp(phases, grid, ceiling) - self.high
            first_samples = np.searchsorted(phases, grid[:-1])
            floor += _greatest_beside(too_low, first_samples).clip(0)
            ceiling -= _greatest_beside(too_high, first_samples).clip(0)
            width_left = (ceiling - floor) / np.interp(grid, phases, width)
            if width_left.min() > 0.2 and width_left.mean() > 0.88:
                break
        return grid, np.minimum(floor, ceiling), np.maximum(floor, ceiling)


def _greatest_beside(samples: Array, first_samples: Indices) -> Array:
    """Returns, for each keyframe, the greatest of the samples on the two lines that meet there.

    ``first_samples`` has the index at which each line begins.
    """
    by_line = np.maximum.reduceat(samples, first_samples)
    return np.concatenate([by_line[:1], np.maximum(by_line[:-1], by_line[1:]), by_line[-1:]])


def _round_within(
    values: Array, least: Array, most: Array, grains: Sequence[float]
) -> Array | None:
    """Returns each value rounded to the first grain that keeps its bounds, or None if none does."""
    rounded = np.full(len(values), np.nan)
    for grain in reversed(grains):
        nearest = grain * np.rint(values / grain)
        is_within = (least - _ROUNDING <= nearest) & (nearest <= most + _ROUNDING)
        np.copyto(rounded, nearest, where=is_within)
    return None if np.isnan(rounded).any() else rounded


def _longest_line(
    phases: list[float], lows: list[float], highs: list[float], start: int, start_value: float
) -> tuple[int, float]:
    """Returns the index and the value at the end of the longest line that keeps the bounds."""
    start_phase = phases[start]
    least_slope = -math.inf
    greatest_slope = math.inf
    end = start
    for index in range(start + 1, len(phases)):
        span = phases[index] - start_phase
        slope_to_low = (lows[index] - start_value) / span
        slope_to_high = (highs[index] - start_value) / span
        if slope_to_low > greatest_slope or slope_to_high < least_slope:
            break
        if slope_to_low > least_slope:
            least_slope = slope_to_low
        if slope_to_high < greatest_slope:
            greatest_slope = slope_to_high
        end = index

    # On the outside of the bend, the next line gets furthest.
    bends_upwards = slope_to_low > greatest_slope
    # The line is shortened until it can end at a value with few digits.
    for index in range(end, start, -1):
        span = phases[index] - start_phase
        low = start_value + least_slope * span
        high = start_value + greatest_slope * span
        value = _roundest_between(low, high, prefers_low=bends_upwards)
        if value is not None:
            return index, value
    return start + 1, round((lows[start + 1] + highs[start + 1]) / 2, 1)


def _roundest_between(low: float, high: float, prefers_low: bool) -> float | None:
    """Returns a whole number within the range, or else a tenth, or None if it holds neither."""
    for scale in (1, 10):
        least = math.ceil(low * scale - 1e-6)
        most = math.floor(high * scale + 1e-6)
        if least <= most:
            return (least if prefers_low else most) / scale
    return None
