"""Cuts a trace into curves of one colour each."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._scene.curves import Fit, Indices, fit_path, union
from sphinx_pendulum._scene.shapes import TIME_COLOURS, Spline, Trace
from sphinx_pendulum._scene.tracks import Track, keyed

_PARTS_PER_FADE = 8


@dataclass(frozen=True, eq=False)
class Part:
    """A stretch of a trace that has one colour and fades as one."""

    spline: Spline
    first: int
    last: int
    """The numbers of the knots at its ends."""
    begins: float


def fit_trace(trace: Trace, duration: float, tolerance: float) -> tuple[Trace, Fit, list[Part]]:
    """The trace with the samples that the fit refers to, the fit, and the parts to draw."""
    if not np.isfinite(trace.points).all():
        raise ArithmeticError("a number that is not finite cannot be drawn")
    # A curve is held to the path at the samples only.
    trace, _ = with_short_steps(trace, longest=8, most_pieces=4)
    times, jumps = trace.times, np.array(trace.jumps, dtype=np.intp)
    ends = np.concatenate([np.searchsorted(times, _cut_times(trace, duration)), jumps - 1, jumps])
    cuts = union([0, len(times) - 1], ends.clip(0, len(times) - 1))
    fit = fit_path(times, trace.points, cuts, tolerance)
    gaps, parts = set(trace.jumps), []
    for first, last in pairwise(np.searchsorted(fit.knots, cuts).tolist()):
        curve, (begins, finishes) = fit.curve(first, last), times[fit.knots[[first, last]]]
        if fit.knots[last] not in gaps and curve.cubics.any():
            style = replace(trace.style, stroke=_colour(trace, (begins + finishes) / 2 / duration))
            parts.append(Part(Spline(curve, style), first, last, float(begins)))
    return trace, fit, parts


def fading(trace: Trace, part: Part, duration: float) -> Track:
    """The opacity of a part, which is gone when its oldest point is ``fade`` old."""
    gone = part.begins + trace.fade
    return keyed([((gone - 0.75 * trace.fade) / duration, 1), (gone / duration, 0)])


def marker_colour(trace: Trace) -> str:
    return "rod" if trace.style.stroke in ("time", None) else str(trace.style.stroke)


def with_short_steps(trace: Trace, longest: float, most_pieces: int) -> tuple[Trace, Indices]:
    """With more samples along long steps. Also gives the new index of each old sample."""
    pieces = np.ceil(np.abs(np.diff(trace.points)) / longest).clip(1, most_pieces)
    jumps = np.array(trace.jumps, dtype=np.intp)
    pieces[jumps - 1] = 1
    moved = np.append(0, np.cumsum(pieces.astype(np.intp)))
    every = np.arange(moved[-1] + 1)
    times, points = np.interp(every, moved, trace.times), np.interp(every, moved, trace.points + 0j)
    return replace(trace, times=times, points=points, jumps=moved[jumps].tolist()), moved


def _cut_times(trace: Trace, duration: float) -> list[float]:
    colours = TIME_COLOURS if trace.style.stroke == "time" else 1
    per_colour = max(1, math.ceil(_PARTS_PER_FADE * duration / trace.fade / colours))
    count = colours * per_colour
    return [duration * part / count for part in range(count)]


def _colour(trace: Trace, phase: float) -> str | None:
    if trace.style.stroke != "time":
        return trace.style.stroke
    return f"time{min(int(phase * TIME_COLOURS), TIME_COLOURS - 1)}"
