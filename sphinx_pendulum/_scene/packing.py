"""Finds a clear place for one more thing among upright boxes, in a picture of limited size."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._scene.geometry import bounding_corners

_STEPS = 19
"""The number of places that are tried along each side."""
_GRAIN = 4
"""Boxes that differ by less than this many units of the picture count as one."""


@dataclass(frozen=True, eq=False)
class Boxes:
    """Upright boxes, with points and sizes as x + iy."""

    centres: Points
    halves: Points
    """Half the width and half the height of each."""

    @staticmethod
    def around(centres: Points | complex, half: complex) -> Boxes:
        """Returns boxes of one size around the points."""
        distinct = np.unique(_GRAIN * np.round(np.ravel(centres) / _GRAIN)).astype(complex)
        return Boxes(distinct, np.full(len(distinct), half, complex))

    def __add__(self, other: Boxes) -> Boxes:
        return Boxes(np.append(self.centres, other.centres), np.append(self.halves, other.halves))

    @property
    def corners(self) -> tuple[complex, complex]:
        """The lowest and the highest corner of the rectangle around them all."""
        edges = np.append(self.centres - self.halves, self.centres + self.halves)
        low, high = bounding_corners(edges).tolist()
        return low, high

    def clear_place(self, half: complex, room: complex, side: complex) -> complex | None:
        """Returns the centre for a new box, such that all fit into ``room``, or None if none does.

        It keeps the whole low, and lies near the corner that ``side`` points to.
        """
        low, high = self.corners
        if high.real - low.real > room.real or high.imag - low.imag > room.imag:
            return None
        x = np.linspace(low.real - half.real - 1, high.real + half.real + 1, _STEPS)
        y = np.linspace(low.imag - half.imag - 1, high.imag + half.imag + 1, _STEPS)
        places = (x + 1j * y[:, None]).ravel()
        widths = np.maximum(places.real + half.real, high.real)
        widths -= np.minimum(places.real - half.real, low.real)
        heights = np.maximum(places.imag + half.imag, high.imag)
        heights -= np.minimum(places.imag - half.imag, low.imag)

        offsets = places[:, None] - self.centres
        reach = self.halves + half
        overlaps = (np.abs(offsets.real) < reach.real) & (np.abs(offsets.imag) < reach.imag)
        suits = ~overlaps.any(axis=1) & (widths <= room.real) & (heights <= room.imag)
        if not suits.any():
            return None
        size = high - low
        corner = (low + high) / 2 + complex(side.real * size.real, side.imag * size.imag) / 2
        costs = heights + 0.4 * widths + 0.3 * np.abs(places - corner)
        return complex(places[suits][costs[suits].argmin()])
