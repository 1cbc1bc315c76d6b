"""Cuts a trace, which is a line that grows with time, into curves that a renderer can draw.

A curve has one colour and one opacity. So a trace that changes its colour with time, or that fades
behind its tip, is cut into several parts. It is also cut wherever it jumps.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Indices
from sphinx_pendulum._scene.bezier import FittedPath, fit_path, union
from sphinx_pendulum._scene.shapes import TIME_COLOURS, Group, Shape, Spline, Style, Trace
from sphinx_pendulum._scene.tracks import Track, fit_track, keyed, negated

_PARTS_PER_FADE = 8
"""The least number of parts in what is visible of a fading trace."""
_DASHED_TOLERANCE = 0.3
"""How far a dashed trace may be off, in units of the picture."""


@dataclass(frozen=True, eq=False)
class TracePart:
    """A stretch of a trace that has one colour and fades as one."""

    spline: Spline
    first: int
    """The number of the fitted path's knot at which it starts."""
    last: int
    """The number of the knot at which it ends."""
    begins: float
    """The time at which the tip of the trace enters it."""


class FittedTrace(NamedTuple):
    """A trace as curves."""

    trace: Trace
    """The trace, with the further samples to which the path's knots refer."""
    path: FittedPath
    parts: list[TracePart]
    """What is drawn of the path. Jumps are left out, and so are stretches that do not move."""


def fit_trace(trace: Trace, duration: float, tolerance: float) -> FittedTrace:
    """Returns curves within ``tolerance`` of a trace, for a run of that duration."""
    if not np.isfinite(trace.points).all():
        raise ArithmeticError("a number that is not finite cannot be drawn")
    # A curve is held to the path at the samples only, so these must not be far apart.
    trace, _ = with_short_steps(trace, longest=8, most_pieces=4)
    cuts = _cuts(trace, duration)
    path = fit_path(trace.times, trace.points, cuts, tolerance)
    jumps = set(trace.jumps)
    parts = []
    for first, last in pairwise(np.searchsorted(path.knots, cuts).tolist()):
        curve = path.curve(first, last)
        if path.knots[last] in jumps or not curve.cubics.any():
            continue
        start_time, end_time = trace.times[path.knots[[first, last]]]
        colour = _colour_at(trace, (start_time + end_time) / 2 / duration)
        spline = Spline(curve, replace(trace.style, stroke=colour))
        parts.append(TracePart(spline, first, last, float(start_time)))
    return FittedTrace(trace, path, parts)


def without_growing_dashes(trace: Trace, duration: float) -> list[Shape]:
    """Returns what shows a dashed trace, since a line grows by a dash and can have no other.

    A line that runs to the right is uncovered by a moving window. Any other is there from the
    start. The marker moves along both, on a trace of no width.
    """
    parts = fit_trace(trace, duration, _DASHED_TOLERANCE).parts
    line = Group([part.spline for part in parts])
    x = trace.points.real
    if (np.diff(x) >= 0).all():
        far_corner = complex(x[-1], trace.points.imag.max() + trace.style.width)
        # The window slides in from the left, while the line moves back within it to stand still.
        shift = fit_track(trace.times, x - x[-1], _DASHED_TOLERANCE)
        window = Group([replace(line, x=negated(shift))], clip=far_corner)
        line = Group([window], x=shift)
    return [line, replace(trace, style=Style(trace.style.stroke, width=0))]


def fading(trace: Trace, part: TracePart, duration: float) -> Track:
    """Returns the opacity of a part, which is gone when its oldest point is ``fade`` old."""
    gone_at = part.begins + trace.fade
    fades_from = gone_at - 0.75 * trace.fade
    return keyed([(fades_from / duration, 1), (gone_at / duration, 0)])


def marker_colour(trace: Trace) -> str:
    """Returns the colour of the dot at the tip: that of the line, if it has a single one."""
    stroke = trace.style.stroke
    return "rod" if stroke is None or stroke == "time" else stroke


def with_short_steps(trace: Trace, longest: float, most_pieces: int) -> tuple[Trace, Indices]:
    """Returns the trace with its long steps divided, and the new index of each old sample."""
    pieces = np.ceil(np.abs(np.diff(trace.points)) / longest).clip(1, most_pieces)
    jumps = np.array(trace.jumps, dtype=np.intp)
    pieces[jumps - 1] = 1
    new_indices = np.append(0, np.cumsum(pieces.astype(np.intp)))
    all_indices = np.arange(new_indices[-1] + 1)
    divided = replace(
        trace,
        times=np.interp(all_indices, new_indices, trace.times),
        points=np.interp(all_indices, new_indices, trace.points + 0j),
        jumps=new_indices[jumps].tolist(),
    )
    return divided, new_indices


def _cuts(trace: Trace, duration: float) -> Indices:
    """Returns the samples at which parts begin or end: at even times, and beside each jump."""
    colours = TIME_COLOURS if trace.style.stroke == "time" else 1
    parts_per_colour = max(1, math.ceil(_PARTS_PER_FADE * duration / trace.fade / colours))
    count = colours * parts_per_colour
    cut_times = [duration * number / count for number in range(count)]
    jumps = np.array(trace.jumps, dtype=np.intp)
    cuts = np.concatenate([np.searchsorted(trace.times, cut_times), jumps - 1, jumps])
    last_sample = len(trace.times) - 1
    return union([0, last_sample], cuts.clip(0, last_sample))


def _colour_at(trace: Trace, phase: float) -> str | None:
    """Returns the colour of the line that is drawn at that share of the run."""
    if trace.style.stroke != "time":
        return trace.style.stroke
    return f"time{min(int(phase * TIME_COLOURS), TIME_COLOURS - 1)}"
