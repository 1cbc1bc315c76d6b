"""Keeps a series near the area of a plot whose axes are too short for it, or whose angle wraps.

A renderer cuts the series off at the edge of the area. But a line that ran far beyond the edge
would still cost curves and keyframes, so it is held to a rectangle a little outside.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import compress

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._scene.axes import Axis
from sphinx_pendulum._scene.plots import Series


def clamped(series: Series, x: Axis, y: Axis, margin: complex) -> Series:
    """Returns the series as it is between the axes, and at most ``margin`` beyond them.

    ``margin`` has a share of the length of each axis, as x + iy. Dots beyond the axes are dropped.
    """
    if series.cells is not None or series.directions is not None:
        return series
    if series.dots:
        is_inside = x.holds(series.x) & y.holds(series.y)
        names = list(compress(series.names, is_inside))
        return replace(series, x=series.x[is_inside], y=series.y[is_inside], names=names)

    x_ends = _widened(x, margin.real)
    y_ends = _widened(y, margin.imag)
    samples = np.arange(len(series.x))
    crossings = np.concatenate(
        [_crossings(series.x, end) for end in x_ends]
        + [_crossings(series.y, end) for end in y_ends]
    )
    # No line is drawn across a jump.
    crossings = crossings[~np.isin(np.ceil(crossings), series.jumps)]
    knots = np.union1d(samples, crossings)
    return replace(
        series,
        x=np.interp(knots, samples, series.x).clip(*x_ends),
        y=np.interp(knots, samples, series.y).clip(*y_ends),
        times=None if series.times is None else np.interp(knots, samples, series.times),
        jumps=np.searchsorted(knots, series.jumps).tolist(),
    )


def wrap_angles(series: Series, turn: float = 360) -> Series:
    """Returns the series with its x kept within half a turn of 0.

    A growing line runs to one edge, and jumps to the other. A fixed line is left as it is.
    """
    whole_turns = np.floor(series.x / turn + 0.5)
    wrapped_x = series.x - turn * whole_turns
    if series.times is None:
        return replace(series, x=wrapped_x) if series.dots else series

    # These are the samples on both sides of each crossing of an edge.
    after = np.flatnonzero(np.diff(whole_turns)) + 1
    before = after - 1
    edges = turn / 2 * np.sign(whole_turns[after] - whole_turns[before])
    crossed_x = turn * whole_turns[before] + edges
    shares = (crossed_x - series.x[before]) / (series.x[after] - series.x[before])

    def with_crossings(values: Array) -> Array:
        """Returns the values with two more at each crossing, one for each edge."""
        crossings = values[before] + shares * (values[after] - values[before])
        return np.insert(values, after.repeat(2), crossings.repeat(2))

    return replace(
        series,
        x=np.insert(wrapped_x, after.repeat(2), np.column_stack([edges, -edges]).ravel()),
        y=with_crossings(series.y),
        times=with_crossings(series.times),
        jumps=(after + 2 * np.arange(len(after)) + 1).tolist(),
    )


def _widened(axis: Axis, share: float) -> tuple[float, float]:
    """Returns the ends of an axis, each moved out by that share of its length."""
    margin = share * (axis.high - axis.low)
    return axis.low - margin, axis.high + margin


def _crossings(values: Array, level: float) -> Array:
    """Returns the fractional index of each place at which the line crosses the level."""
    before = np.flatnonzero(np.diff(values > level))
    return np.asarray(before + (level - values[before]) / (values[before + 1] - values[before]))
