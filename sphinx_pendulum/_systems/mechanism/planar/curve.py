"""The curve of a track: its points, its direction and its bends."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._systems.mechanism.planar.derivatives import compiled
from sphinx_pendulum._systems.mechanism.planar.pieces import joints, piece_at
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, Real, Vector, clipped, dot

MOST_PIECES = 24
"""The most smooth pieces into which ``if``, ``abs`` and the like may cut a track."""

_INTERVALS = 800
_SHARPEST_TURN = 0.5
"""From one of its points to the next, a curve may turn by so many radians."""
_MISMATCH = 1e-9
"""Two pieces meet if they differ by this share of the curve's length, and by this many radians."""


class Frame(NamedTuple):
    """A place on a curve."""

    point: Vector
    tangent: Vector
    """The unit vector towards growing s."""
    stretch: Real
    """The length of the curve for each unit of s."""
    curvature: Real
    """It is positive where the curve bends to its left."""


class Curve:
    """A curve in the plane, given by formulas of a parameter s.

    It consists of smooth *pieces*, numbered from 0, at whose joints only the curvature may jump.
    On a closed curve, s and those numbers go on counting round and round.
    """

    def __init__(self, trees: Sequence[Node], first: float, last: float, letter: str) -> None:
        """Raises ``SetupError`` if it has a corner or a gap. Messages call s by that ``letter``."""
        self.first = first
        self.last = last
        self.letter = letter
        self._bounds = np.array([first, *joints(trees, first, last), last])
        self.piece_count = len(self._bounds) - 1
        if self.piece_count > MOST_PIECES:
            raise SetupError(
                f"at: the track has {self.piece_count} pieces, and the limit is {MOST_PIECES}."
                " Shorten the range."
            )
        programs = [
            compiled([piece_at(tree, (low + high) / 2) for tree in trees], derivatives=2)
            for low, high in pairwise(self._bounds)
        ]
        self._on_floats = [program.on_floats({}) for program in programs]
        self._on_arrays = [program.on_arrays({}) for program in programs]
        self.is_closed = False
        """Whether its end joins its beginning smoothly."""
        self.values = np.linspace(first, last, _INTERVALS + 1)
        """The values of s at its ``points``."""
        with np.errstate(all="ignore"):
            frames = self.frame(self.values)
            self._check_defined(frames)
            self.points = frames.point
            """Its points at evenly spaced values of s, from the first to the last."""
            self.tangents = frames.tangent
            self.curvatures = frames.curvature
            chords = np.abs(np.diff(self.points))
            self.spacing = float(chords.max())
            """The greatest distance between two of those points."""
            self.length = float(chords.sum())
            self._check_smooth(frames)
        self._squares = np.abs(self.points - self.points[0]) ** 2
        self._factors = 2 * np.conj(self.points - self.points[0])
        self.is_closed = self._meet(self.frame(first), self.frame(last))

    def piece_of(self, s: Real) -> Real:
        """Returns the number of the piece on which s lies."""
        laps = np.floor((s - self.first) / (self.last - self.first)) if self.is_closed else 0
        in_lap = s - laps * (self.last - self.first)
        return np.searchsorted(self._bounds[1:-1], in_lap, "right") + laps * self.piece_count

    def bounds(self, piece: Real) -> tuple[Real, Real]:
        """Returns the first and the last s of a piece."""
        whole = int(piece) if isinstance(piece, float) else np.asarray(piece, dtype=int)
        laps, index = divmod(whole, self.piece_count)
        shift = laps * (self.last - self.first)
        return self._bounds[index] + shift, self._bounds[index + 1] + shift

    def frame(self, s: Real, piece: Real = None) -> Frame:
        """Returns the place at s, on its own piece or on the smooth continuation of a given one.

        Beyond its ends, an open curve goes on as a parabola.
        """
        if piece is None:
            piece = self.piece_of(s) if self.piece_count > 1 or self.is_closed else 0
        if self.is_closed:
            inside = s = s - piece // self.piece_count * (self.last - self.first)
        else:
            inside = clipped(s, self.first, self.last)
        x, y, dx, dy, ddx, ddy = self._derivatives(inside, piece % self.piece_count)
        beyond = s - inside
        second = ddx + 1j * ddy
        first = dx + 1j * dy + beyond * second
        point = x + 1j * y + beyond * (first - beyond * second / 2)
        stretch = abs(first) + TINY
        tangent = first / stretch
        return Frame(point, tangent, stretch, dot(1j * tangent, second) / stretch / stretch)

    def _derivatives(self, s: Real, index: Real) -> Real:
        """Returns x and y, their first derivatives and their second, on the piece of that index."""
        if isinstance(s, float):
            try:
                return self._on_floats[int(index)](float(s))
            except (ArithmeticError, ValueError):
                return [math.nan] * 6
        indices = np.broadcast_to(index, s.shape)
        if (indices == indices.flat[0]).all():
            return self._on_arrays[int(indices.flat[0])](s)
        values = np.empty((6, *s.shape))
        for each in np.unique(indices):
            is_on_it = indices == each
            for row, value in zip(values, self._on_arrays[int(each)](s[is_on_it]), strict=True):
                row[is_on_it] = value
        return values

    def foot(self, point: Vector, near: Real, piece: Real = None, rounds: int = 2) -> Real:
        """Returns the s at which the curve is closest to a point, by Newton's method."""
        widest = 8 * (self.last - self.first) / _INTERVALS
        s = near
        for _ in range(rounds):
            frame = self.frame(s, piece)
            apart = point - frame.point
            # This vanishes at the centre of a bend, where all its points are equally close.
            narrowing = abs(1 - frame.curvature * dot(1j * frame.tangent, apart)) + 1e-14
            step = dot(frame.tangent, apart) / (frame.stretch * narrowing)
            s = s + clipped(step, -widest, widest)
        return s

    def closest(self, point: Vector) -> Real:
        """Returns the index of the one of its ``points`` that is closest to a point."""
        # This is the squared distance, less a term that is the same for all of them.
        products = np.multiply.outer(point - self.points[0], self._factors).real
        return (self._squares - products).argmin(axis=-1)

    def nearest(self, point: Vector) -> Real:
        """Returns the s of the place that is closest to a point, of all between the ends."""
        s = self.foot(point, self.values[self.closest(point)], rounds=3)
        return s if self.is_closed else clipped(s, self.first, self.last)

    def _meet(self, first: Frame, second: Frame) -> bool:
        """Returns whether two places are the same, with the same direction."""
        distance = abs(first.point - second.point) / self.length
        return bool(distance < _MISMATCH and abs(first.tangent - second.tangent) < _MISMATCH)

    def _check_defined(self, frames: Frame) -> None:
        """Refuses a curve that has no point or no direction somewhere."""
        is_finite = np.isfinite(frames.point) & np.isfinite(frames.stretch)
        if is_finite.all() and frames.stretch.min() <= 1e-9 * frames.stretch.max() + TINY:
            place = self._place(self.values[frames.stretch.argmin()])
            raise SetupError(
                f"at: the point stands still at {place}, so the track has no direction there."
                " Leave that value out of the range."
            )
        is_finite &= np.isfinite(frames.curvature)
        if not is_finite.all():
            place = self._place(self.values[is_finite.argmin()])
            raise SetupError(
                f"at: the track has no finite point or slope at {place}. Shorten the range, or"
                " write an arc with sin and cos."
            )

    def _check_smooth(self, frames: Frame) -> None:
        """Refuses a curve with a corner or a gap, or with more bends than its points resolve."""
        for piece, joint in enumerate(self._bounds[1:-1]):
            before = self.frame(joint, piece)
            after = self.frame(joint, piece + 1)
            if not self._meet(before, after):
                gap = abs(after.point - before.point)
                corner = math.degrees(abs(np.angle(after.tangent / before.tangent)))
                is_corner = gap < _MISMATCH * self.length
                fault = f"a corner of {corner:.3g}°" if is_corner else f"a gap of {gap:.3g} m"
                raise SetupError(
                    f"at: the track has {fault} at {self._place(joint)}. Make its pieces meet with"
                    " the same slope, or use two tracks."
                )
        # A chord that does not follow the tangents at its ends hides a bend or a pole.
        chords = np.diff(frames.point)
        turns = np.abs(np.angle([chords / frames.tangent[:-1], chords / frames.tangent[1:]]))
        if turns.sum(axis=0).max() > _SHARPEST_TURN:
            place = self._place(self.values[turns.sum(axis=0).argmax()])
            raise SetupError(
                f"at: the track bends too sharply for its length near {place}. Round the bend, or"
                " shorten the range."
            )

    def _place(self, s: float) -> str:
        """Returns a value of s as a message names it, without what is only rounding."""
        is_nil = abs(s) < 1e-12 * (self.last - self.first)
        return f"{self.letter} = {0 if is_nil else s:.3g}"
