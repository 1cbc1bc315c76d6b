"""Measures lengths along a path of cubic Bézier curves: exactly, and as coarsely as a browser may.

A cubic is a row of its two control points and its end, relative to its start. So each matrix here
turns cubics into something else by a product from the right.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._scene.bezier import FittedPath

_SKIA_FLATNESS = 0.5
"""Skia, which draws for most browsers, takes a cubic for its chord within this many pixels."""
_MOST_SHRINKING = 1.7
"""How many times smaller than its largest size a picture is still measured right."""
_PIECES = 128
"""The number of pieces into which the exact measure cuts each cubic."""
_U = (np.arange(_PIECES) + 0.5) / _PIECES
"""The parameter in the middle of each piece."""
_TO_VELOCITIES = 3 * np.array([(1 - _U) * (1 - 3 * _U), _U * (2 - 3 * _U), _U * _U])
"""Gives a cubic's derivative at each of those parameters."""
_TO_BULGES = np.array([[3, 0], [0, 3], [-1, -2]]) / 3
"""Gives how far each control point lies from its place on a straight line."""
_TO_FIRST_HALF = np.array([[4, 4, 3], [0, 2, 3], [0, 0, 1]]) / 8
_TO_SECOND_HALF = np.array([[-1, -3, -3], [1, 1, -3], [1, 3, 7]]) / 8


@dataclass(frozen=True, eq=False)
class LengthTable:
    """Places on a path, and the length from its start to each.

    A place is the number of a cubic plus a parameter: 2.5 is the middle of the third cubic.
    """

    places: Array
    lengths: Array

    def up_to(self, places: ArrayLike) -> Array:
        """Returns the length from the start to each of those places."""
        return np.asarray(np.interp(np.asarray(places, dtype=float), self.places, self.lengths))

    def place_at(self, lengths: Array) -> Array:
        """Returns the place that is reached after each of those lengths."""
        return np.asarray(np.interp(lengths, self.lengths, self.places))


def exact_lengths(path: FittedPath) -> LengthTable:
    """Returns the true lengths along the path, by the midpoint rule."""
    piece_lengths = np.abs(path.cubics @ _TO_VELOCITIES).ravel() / _PIECES
    places = np.arange(len(piece_lengths) + 1) / _PIECES
    return LengthTable(places, np.append(0, np.cumsum(piece_lengths)))


def coarse_lengths(path: FittedPath, zoom: float) -> LengthTable:
    """Returns the lengths as Skia finds them: it halves each cubic until flat, and adds the chords.

    ``zoom`` is the number of pixels per unit at the picture's largest size.
    """
    flatness = _SKIA_FLATNESS / max(1, zoom / _MOST_SHRINKING)
    cubics = path.cubics
    start_places = np.arange(len(cubics), dtype=float)
    share_of_cubic = 1.0
    end_places = [np.zeros(1)]
    chords = [np.zeros(1)]
    while len(cubics):
        is_flat = np.abs((cubics @ _TO_BULGES).view(float)).max(axis=1) <= flatness
        end_places.append(start_places[is_flat] + share_of_cubic)
        chords.append(np.abs(cubics[is_flat, 2]))

        bent_cubics = cubics[~is_flat]
        bent_starts = start_places[~is_flat]
        share_of_cubic /= 2
        cubics = np.concatenate([bent_cubics @ _TO_FIRST_HALF, bent_cubics @ _TO_SECOND_HALF])
        start_places = np.concatenate([bent_starts, bent_starts + share_of_cubic])
    places = np.concatenate(end_places)
    order = np.argsort(places)
    return LengthTable(places[order], np.cumsum(np.concatenate(chords)[order]))
