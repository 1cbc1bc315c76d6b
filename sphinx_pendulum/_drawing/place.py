"""The one type that says where something is, whether it is flat or in space, fixed or moving."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Points

Number = float | Array
"""A number of a mark. It is a constant, or has one value for each sample of the run."""

PlaneVector = complex | NDArray[np.complexfloating[Any, Any]]
"""A vector in the x–y plane, as x + iy. It is a constant, or has one value for each sample."""


@dataclass(frozen=True, eq=False)
class Place:
    """A position over time, in metres. x runs right, y up and z towards the reader.

    Places are compared by identity: marks that are given the same object are attached to each
    other, as a rod is to its anchor.
    """

    xyz: Array
    """The coordinates, indexed by axis and sample. A fixed place needs only one sample.

    The points along a line are held as one place, indexed by axis, point and sample.
    """

    @staticmethod
    def in_plane(xy: PlaneVector | Array) -> Place:
        """Returns the place x + iy, with z = 0."""
        points = np.atleast_1d(xy)
        xyz = np.zeros((3, *points.shape))
        xyz[0] = points.real
        xyz[1] = points.imag
        return Place(xyz)

    @property
    def xy(self) -> Points:
        """The coordinates in the x–y plane, as x + iy."""
        return np.asarray(self.xyz[0] + 1j * self.xyz[1])

    @property
    def columns(self) -> Array:
        """The coordinates with a row for each axis, and a column for each point at each sample."""
        return self.xyz.reshape(3, -1)

    def moved_by(self, offset: PlaneVector) -> Place:
        """Returns the place that lies ``offset`` from this one, at the same z."""
        x, y, z = self.xyz
        moved_x = x + offset.real
        xyz = np.empty((3, *moved_x.shape))
        xyz[0] = moved_x
        xyz[1] = y + offset.imag
        xyz[2] = z
        return Place(xyz)


ORIGIN = Place.in_plane(0)
"""The fixed place x = y = z = 0."""
