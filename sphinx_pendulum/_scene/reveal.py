"""Works out how much of a trace to show at each time, so that its tip follows the run.

A browser ends a line after a given length, and browsers do not measure alike. So each sample
allows a range of lengths: those at which the tip is close to it by both the exact and the
coarsest measure. The keyframes only have to stay within these ranges.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sphinx_pendulum._scene.bands import Band
from sphinx_pendulum._scene.curves import Curve, Fit, Points
from sphinx_pendulum._scene.lengths import Lengths, coarse_lengths, exact_lengths
from sphinx_pendulum._scene.shapes import Trace
from sphinx_pendulum._scene.traces import Part, fit_trace, with_short_steps
from sphinx_pendulum._scene.tracks import Array, Track, fit_between

_TIP_ERROR = 0.9
"""What the samples may spend of the promised pixel. The time between them takes the rest."""
_ACROSS = 0.52
"""The share of that by which the curve may miss the run."""
_DRIFT = 0.8
"""The share by which the measures may differ over one piece."""
_LONGEST_STEP = 2.5
"""Between two ranges. The coarse measure can change by much over a longer one."""
_SLACK = 2
"""Keeps dash offsets above zero, where the start of the pattern would show."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A curve that is short enough for all browsers to agree on its length."""

    curve: Curve
    ahead: float
    """The length still to come when the tip is at its start."""


@dataclass(frozen=True, eq=False)
class Reveal:
    parts: list[tuple[Part, list[Piece]]]
    remaining: Track
    """The length still to come."""
    overlap: float
    """A dot must reach this far both ways along the line, or it could vanish between pieces."""


def reveal(trace: Trace, duration: float, zoom: float) -> Reveal | None:
    """None if the trace never moves."""
    tolerance = _TIP_ERROR / zoom
    trace, fit, parts = fit_trace(trace, duration, _ACROSS * tolerance)
    if not parts:
        return None
    exact, coarse = exact_lengths(fit), coarse_lengths(fit, zoom)
    knots = np.arange(len(fit.knots))
    at_knots = exact.up_to(knots)
    drift = np.maximum.accumulate(at_knots - coarse.up_to(knots))
    cuts = [_cuts(part, drift, _DRIFT * tolerance) for part in parts]
    drifts = [drift[last] - drift[first] for cut in cuts for first, last in pairwise(cut)]
    overlap = math.ceil(10 * (max(drifts) / 2 + 0.15)) / 10

    # The cubics that bridge a jump are not drawn, and so have no length.
    is_drawn, begins = np.zeros(len(knots), dtype=bool), knots.copy()
    for first, last in (ends for cut in cuts for ends in pairwise(cut)):
        is_drawn[first:last], begins[first:last] = True, first
    starts = np.append(0, np.cumsum(np.diff(at_knots) * is_drawn[:-1]))
    written = np.round(starts, 1)

    def as_measured(lengths: Array) -> tuple[Array, Array]:
        """The lengths that lead to the same places by the exact and by the coarse measure."""
        true = np.interp(lengths, starts, at_knots)
        places = exact.place_at(true)
        rows = places.astype(np.intp)
        lengths = lengths + (written - starts)[begins[rows]]
        short = true - coarse.up_to(places) - drift[begins[rows]]
        return lengths, lengths - short * is_drawn[rows]

    trace, moved = with_short_steps(trace, _LONGEST_STEP, most_pieces=16)
    true = np.interp(np.arange(len(trace.times)), moved, exact.up_to(fit.places))
    lengths = np.interp(true, at_knots, starts)
    behind, ahead = _room(fit, exact, true, trace.points, tolerance)
    if trace.marker and trace.jumps:
        # Close to a jump the dot shows on both sides, and the further one must be near too.
        gaps, reach = lengths[[*trace.jumps]], tolerance + overlap + _LONGEST_STEP
        is_close = gaps.searchsorted(lengths - reach) < gaps.searchsorted(lengths + reach)
        behind, ahead = behind - overlap * is_close, ahead - overlap * is_close
    low = np.maximum(*as_measured(lengths - behind))
    lost = lengths + ahead - np.minimum(*as_measured(lengths + ahead))
    # The measures agree again at the start of a piece, which may lie between two samples.
    high = lengths + ahead - np.maximum(lost, np.append(0, lost[:-1]))
    end = round(starts[-1] - drifts[-1] / 2, 1)
    low, high = np.maximum(low, -0.1), np.minimum(high, end + 0.1)
    # Keyframes are written in tenths, so they need some room whatever happens.
    middle, half = (low + high) / 2, np.maximum((high - low) / 2, 0.1)

    total = round(starts[-1]) + _SLACK
    # A trace may cover only a part of the run.
    phases = np.concatenate([[0], trace.times / duration, [1]])
    least, most = (np.pad(total - middle + side * half, 1, "edge") for side in (-1, 1))
    band = Band(phases, least, most, total, round(total - end, 1))
    pieces = [[Piece(fit.curve(a, b), total - written[a]) for a, b in pairwise(c)] for c in cuts]
    return Reveal([*zip(parts, pieces, strict=True)], fit_between(band), overlap)


def _cuts(part: Part, drift: Array, most: float) -> list[int]:
    """The knots between which the measures drift apart by ``most`` at most."""
    cuts = [part.first]
    while (first := cuts[-1]) < part.last:
        last = int(drift.searchsorted(drift[first] + most)) - 1
        cuts.append(min(max(last, first + 1), part.last))
    return cuts


def _room(fit: Fit, exact: Lengths, true: Array, points: Points, tolerance: float) -> list[Array]:
    """How far the tip may be behind and ahead of the nearest place to each point."""
    before, here, after = (
        fit.at(exact.place_at(true + step)) - points for step in (-tolerance, 0, tolerance)
    )
    span = np.abs(after - before)
    heading = (after - before).conj() / (span + 1e-12)
    along = (here * heading).real
    across = np.maximum(np.abs((here * heading).imag), np.abs((after * heading).imag))
    room = np.sqrt(np.maximum(tolerance**2 - across**2, 0))
    # In a tight bend, the curve may lead straight away from the point.
    is_gentle, surely = span > 1.9 * tolerance, tolerance - np.abs(here)
    return [np.maximum(is_gentle * (room + side * along), surely) for side in (1, -1)]
