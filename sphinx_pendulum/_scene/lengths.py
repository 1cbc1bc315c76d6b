"""Measures the length of cubics, exactly and as a browser may."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sphinx_pendulum._scene.curves import Fit
from sphinx_pendulum._scene.tracks import Array

_FLAT = 0.5
"""Skia, which draws for most browsers, takes a cubic this many pixels from its chord for it."""
_SHRINKS_BY = 1.7
"""How many times smaller than its largest size a picture is still measured right."""
_PIECES = 128
_U = (np.arange(_PIECES) + 0.5) / _PIECES
_SLOPES = 3 * np.array([(1 - _U) * (1 - 3 * _U), _U * (2 - 3 * _U), _U * _U])
_OFF_CHORD = np.array([[3, 0], [0, 3], [-1, -2]]) / 3
_FIRST_HALF = np.array([[4, 4, 3], [0, 2, 3], [0, 0, 1]]) / 8
_SECOND_HALF = np.array([[-1, -3, -3], [1, 1, -3], [1, 3, 7]]) / 8


@dataclass(frozen=True, eq=False)
class Lengths:
    """A table of places on a fit, and the length up to each."""

    places: Array
    lengths: Array

    def up_to(self, places: ArrayLike) -> Array:
        return np.asarray(np.interp(np.asarray(places, dtype=float), self.places, self.lengths))

    def place_at(self, lengths: Array) -> Array:
        return np.asarray(np.interp(lengths, self.lengths, self.places))


def exact_lengths(fit: Fit) -> Lengths:
    pieces = np.abs(fit.cubics @ _SLOPES).ravel() / _PIECES
    return Lengths(np.arange(len(pieces) + 1) / _PIECES, np.append(0, np.cumsum(pieces)))


def coarse_lengths(fit: Fit, zoom: float) -> Lengths:
    """As Skia does it: halves each cubic until it is flat, and adds up the chords."""
    flat = _FLAT / max(1, zoom / _SHRINKS_BY)
    cubics, begins, span = fit.cubics, np.arange(len(fit.cubics), dtype=float), 1.0
    ends, chords = [np.zeros(1)], [np.zeros(1)]
    while len(cubics):
        is_flat = np.abs((cubics @ _OFF_CHORD).view(float)).max(axis=1) <= flat
        ends.append(begins[is_flat] + span)
        chords.append(np.abs(cubics[is_flat, 2]))
        cubics, begins, span = cubics[~is_flat], begins[~is_flat], span / 2
        cubics = np.concatenate([cubics @ _FIRST_HALF, cubics @ _SECOND_HALF])
        begins = np.concatenate([begins, begins + span])
    places = np.concatenate(ends)
    order = np.argsort(places)
    return Lengths(places[order], np.cumsum(np.concatenate(chords)[order]))
