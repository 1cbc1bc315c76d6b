"""Cuts a trace into curves of one colour each."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._scene.curves import arc_lengths, fit_curves, union
from sphinx_pendulum._scene.shapes import TIME_COLOURS, Spline, Trace
from sphinx_pendulum._scene.tracks import Track, keyed

_PARTS_PER_FADE = 8
# Browsers measure a curve slightly short, so a long one would let the tip run ahead.
LONGEST_CURVE = 2500


def splines(trace: Trace, duration: float, tolerance: float) -> list[Spline]:
    times, points = trace.times, trace.points
    if len(times) < 2:
        return []
    lengths = arc_lengths(points)
    jumps = np.array(trace.jumps, dtype=np.intp)
    ends = np.concatenate([np.searchsorted(times, _cut_times(trace, duration)), jumps - 1, jumps])
    cuts = union([0, len(times) - 1], ends.clip(0, len(times) - 1))
    more = [
        np.linspace(first, last, math.ceil((lengths[last] - lengths[first]) / LONGEST_CURVE) + 1)
        for first, last in pairwise(cuts)
    ]
    cuts = union(cuts, *more)
    curves = fit_curves(times, points, cuts, tolerance)
    gaps = set(trace.jumps)
    return [
        Spline(curve, replace(trace.style, stroke=_colour(trace, curve.times.mean() / duration)))
        for curve, (_, last) in zip(curves, pairwise(cuts.tolist()), strict=True)
        if last not in gaps and curve.lengths[-1] > 0.05
    ]


def fading(trace: Trace, spline: Spline, duration: float) -> Track:
    """The opacity of a part, which is gone when its oldest point is ``fade`` old."""
    gone = float(spline.curve.times[0]) + trace.fade
    return keyed([((gone - 0.75 * trace.fade) / duration, 1), (gone / duration, 0)])


def marker_colour(trace: Trace) -> str:
    return "rod" if trace.style.stroke in ("time", None) else str(trace.style.stroke)


def _cut_times(trace: Trace, duration: float) -> list[float]:
    colours = TIME_COLOURS if trace.style.stroke == "time" else 1
    per_colour = max(1, math.ceil(_PARTS_PER_FADE * duration / trace.fade / colours))
    count = colours * per_colour
    return [duration * part / count for part in range(count)]


def _colour(trace: Trace, phase: float) -> str | None:
    if trace.style.stroke != "time":
        return trace.style.stroke
    return f"time{min(int(phase * TIME_COLOURS), TIME_COLOURS - 1)}"
