"""Samples a series that is given as a function, over the whole of a finished axis."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from sphinx_pendulum._scene.axes import Axis
from sphinx_pendulum._scene.clipping import clamped
from sphinx_pendulum._scene.plots import Series
from sphinx_pendulum._scene.thinning import needed_points

_SAMPLES = 1200
_TOLERANCE = 3e-4
"""A line may lie off its true place by this share of the axes."""
_FAR = 1e6
"""A value is cut off at this many lengths of its axis, so that nothing overflows."""


def across_axes(all_series: Iterable[Series], x: Axis, y: Axis) -> Iterator[Series]:
    """Yields the series, with each that has a function replaced by its unbroken stretches."""
    for series in all_series:
        if not series.function:
            yield series
            continue
        across = np.linspace(x.low, x.high, _SAMPLES)
        with np.errstate(all="ignore"):
            up = y.share(series.function(across)).clip(-_FAR, _FAR)
        # From above the area to below it in one step is a pole, and no line.
        sides = np.where(up > 1, 1, 0) - np.where(up < 0, 1, 0)
        is_break = (sides[1:] * sides[:-1] < 0) | np.isnan(np.diff(up))
        for stretch in np.split(np.arange(_SAMPLES), np.flatnonzero(is_break) + 1):
            if len(stretch) > 1:
                heights = y.low + (y.high - y.low) * up[stretch]
                line = clamped(replace(series, x=across[stretch], y=heights), x, y, 0.03 + 0.03j)
                is_kept = needed_points(x.share(line.x) + 1j * y.share(line.y), _TOLERANCE)
                yield replace(line, x=line.x[is_kept], y=line.y[is_kept])
