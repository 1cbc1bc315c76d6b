"""Works out how much of a trace to show at each time, so that its tip follows the run.

A browser ends a line after a given length, and browsers do not measure alike. So each sample
allows a range of lengths: those at which the tip is within a pixel of it by both the exact and the
coarsest measure. The keyframes only have to stay within these ranges.

The *drift* is how far the coarse measure has fallen behind the exact one. It grows along a curve,
so a long curve is drawn as several *pieces*, at the start of which both measures begin anew.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._scene.arc_lengths import coarse_lengths, exact_lengths
from sphinx_pendulum._scene.bands import Band
from sphinx_pendulum._scene.bezier import Curve, FittedPath
from sphinx_pendulum._scene.shapes import Trace
from sphinx_pendulum._scene.traces import TracePart, fit_trace, with_short_steps
from sphinx_pendulum._scene.tracks import Track, fit_in_band

_TIP_PIXELS = 0.9
"""How far the tip may be off at a sample. The time between samples takes the rest of a pixel."""
_CURVE_SHARE = 0.52
"""The share of that by which the curve may miss the run."""
_DRIFT_SHARE = 0.8
"""The share of it by which the two measures may differ over one piece."""
_LONGEST_STEP = 2.5
"""The longest distance between two samples. The coarse measure can change by much over more."""
_SLACK = 2
"""This much length is always still to come. Below zero, the start of the dashes would show."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A curve that is short enough for all browsers to agree on its length."""

    curve: Curve
    ahead: float
    """The length of the trace that is still to come when the tip is at this piece's start."""


@dataclass(frozen=True, eq=False)
class Reveal:
    """The plan by which a browser draws a trace as time passes."""

    parts: list[tuple[TracePart, list[Piece]]]
    """Each part of the trace, with the pieces in which it is drawn."""
    remaining: Track
    """The length that is still to come, over time."""
    overlap: float
    """A dot must reach this far both ways along the line, or it could vanish between pieces."""


def reveal(trace: Trace, duration: float, zoom: float) -> Reveal | None:
    """Returns the plan for a trace at up to ``zoom`` pixels per unit, or None if it never moves."""
    tolerance = _TIP_PIXELS / zoom
    trace, path, parts = fit_trace(trace, duration, _CURVE_SHARE * tolerance)
    if not parts:
        return None
    line = _MeasuredLine(path, parts, zoom, most_drift=_DRIFT_SHARE * tolerance)
    overlap = math.ceil(10 * (max(line.piece_drifts) / 2 + 0.15)) / 10

    trace, old_samples = with_short_steps(trace, _LONGEST_STEP, most_pieces=16)
    sample_lengths = line.exact.up_to(path.places)
    path_lengths = np.interp(np.arange(len(trace.times)), old_samples, sample_lengths)
    low, high = _allowed_lengths(line, trace, path_lengths, tolerance, overlap)

    drawn_length = line.drawn_at_knots[-1]
    final_length = round(drawn_length - line.piece_drifts[-1] / 2, 1)
    low = np.maximum(low, -0.1)
    high = np.minimum(high, final_length + 0.1)
    total = round(drawn_length) + _SLACK
    remaining = total - (low + high) / 2
    # Keyframes are written in tenths, so they need some room whatever happens.
    half_width = np.maximum((high - low) / 2, 0.1)
    # A trace may cover only a part of the run, so its first and last bounds are extended.
    band = Band(
        phases=np.concatenate([[0], trace.times / duration, [1]]),
        low=np.pad(remaining - half_width, 1, "edge"),
        high=np.pad(remaining + half_width, 1, "edge"),
        first=total,
        last=round(total - final_length, 1),
    )

    parts_with_pieces = []
    for part, spans in zip(parts, line.pieces_by_part, strict=True):
        pieces = [
            Piece(path.curve(first, last), total - line.written_at_knots[first])
            for first, last in spans
        ]
        parts_with_pieces.append((part, pieces))
    return Reveal(parts_with_pieces, fit_in_band(band), overlap)


class _MeasuredLine:
    """A fitted path that is cut into pieces, with its lengths by each measure.

    A *path length* is exact, and counts all cubics from the start. A *drawn length* leaves out
    those that are not drawn, such as the ones that bridge a jump.
    """

    def __init__(
        self, path: FittedPath, parts: Sequence[TracePart], zoom: float, most_drift: float
    ) -> None:
        self.path = path
        self.exact = exact_lengths(path)
        self.coarse = coarse_lengths(path, zoom)
        knots = np.arange(len(path.knots))
        self.length_at_knots = self.exact.up_to(knots)
        self.drift_at_knots = np.maximum.accumulate(self.length_at_knots - self.coarse.up_to(knots))
        self.pieces_by_part = [self._cut_into_pieces(part, most_drift) for part in parts]

        self.piece_drifts = []
        # These two say of each cubic whether it is drawn, and at which knot its piece starts.
        self.is_drawn = np.zeros(len(knots), dtype=bool)
        self.piece_starts = knots.copy()
        for pieces in self.pieces_by_part:
            for first, last in pieces:
                self.piece_drifts.append(self.drift_at_knots[last] - self.drift_at_knots[first])
                self.is_drawn[first:last] = True
                self.piece_starts[first:last] = first
        drawn_cubics = np.where(self.is_drawn[:-1], np.diff(self.length_at_knots), 0)
        self.drawn_at_knots = np.append(0, np.cumsum(drawn_cubics))
        self.written_at_knots = np.round(self.drawn_at_knots, 1)

    def _cut_into_pieces(self, part: TracePart, most_drift: float) -> list[tuple[int, int]]:
        """Returns the first and last knot of each piece, over which the drift grows by little."""
        drift = self.drift_at_knots
        cuts = [part.first]
        while cuts[-1] < part.last:
            first = cuts[-1]
            furthest = int(drift.searchsorted(drift[first] + most_drift)) - 1
            cuts.append(min(max(furthest, first + 1), part.last))
        return list(pairwise(cuts))

    def as_measured(self, drawn_lengths: Array) -> tuple[Array, Array]:
        """Returns the lengths that take an exact and a coarse browser to those drawn lengths."""
        path_lengths = np.interp(drawn_lengths, self.drawn_at_knots, self.length_at_knots)
        places = self.exact.place_at(path_lengths)
        cubics = places.astype(np.intp)
        piece_starts = self.piece_starts[cubics]
        rounding = self.written_at_knots - self.drawn_at_knots
        by_exact_measure = drawn_lengths + rounding[piece_starts]
        drift = path_lengths - self.coarse.up_to(places) - self.drift_at_knots[piece_starts]
        return by_exact_measure, by_exact_measure - np.where(self.is_drawn[cubics], drift, 0)

    def leeway(self, path_lengths: Array, points: Points, tolerance: float) -> tuple[Array, Array]:
        """Returns how far the tip may be behind, and how far ahead of, each of those lengths.

        Over that stretch, the path stays within ``tolerance`` of the length's point.
        """
        before, here, after = (
            self.path.at(self.exact.place_at(path_lengths + step)) - points
            for step in (-tolerance, 0, tolerance)
        )
        chord = np.abs(after - before)
        # A product with this turns the path's direction into the x axis.
        turn = (after - before).conj() / (chord + 1e-12)
        along = (here * turn).real
        across = np.maximum(np.abs((here * turn).imag), np.abs((after * turn).imag))
        half_range = np.sqrt(np.maximum(tolerance**2 - across**2, 0))
        # In a tight bend, the curve may lead straight away from the point.
        is_gentle = chord > 1.9 * tolerance
        in_any_direction = tolerance - np.abs(here)
        behind = np.maximum(np.where(is_gentle, half_range + along, 0), in_any_direction)
        ahead = np.maximum(np.where(is_gentle, half_range - along, 0), in_any_direction)
        return behind, ahead


def _allowed_lengths(
    line: _MeasuredLine, trace: Trace, path_lengths: Array, tolerance: float, overlap: float
) -> tuple[Array, Array]:
    """Returns the least and the greatest length that a browser may be told at each sample."""
    lengths = np.interp(path_lengths, line.length_at_knots, line.drawn_at_knots)
    behind, ahead = line.leeway(path_lengths, trace.points, tolerance)
    if trace.marker and trace.jumps:
        # Close to a jump the dot shows on both sides, and the further one must be near too.
        jumps = lengths[[*trace.jumps]]
        reach = tolerance + overlap + _LONGEST_STEP
        is_near_jump = jumps.searchsorted(lengths - reach) < jumps.searchsorted(lengths + reach)
        behind[is_near_jump] -= overlap
        ahead[is_near_jump] -= overlap
    low = np.maximum(*line.as_measured(lengths - behind))
    furthest = lengths + ahead
    shortfall = furthest - np.minimum(*line.as_measured(furthest))
    # The measures agree again at the start of a piece, which may lie between two samples.
    previous_shortfall = np.append(0, shortfall[:-1])
    return low, furthest - np.maximum(shortfall, previous_shortfall)
