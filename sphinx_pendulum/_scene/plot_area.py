"""The rectangle between the axes of a plot, which maps their values to the picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._scene.axes import Axis
from sphinx_pendulum._scene.shapes import Group, Shape


@dataclass(frozen=True)
class PlotArea:
    """Two axes and the edges between which they lie, in units of the picture with y down."""

    x: Axis
    y: Axis
    left: float
    right: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        """The length of the x axis."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """The length of the y axis."""
        return self.bottom - self.top

    @property
    def corners(self) -> tuple[complex, complex]:
        """The top left and the bottom right corner."""
        return complex(self.left, self.top), complex(self.right, self.bottom)

    def points(self, x: Array | float, y: Array | float) -> Points:
        """Returns where values on the axes lie in the picture."""
        across = self.left + self.width * self.x.share(x)
        down = self.bottom - self.height * self.y.share(y)
        return across + 1j * down

    def clipped(self, shapes: Sequence[Shape], margin: complex = 0) -> Group:
        """Returns the shapes, cut off that far beyond the edges."""
        top_left, bottom_right = self.corners
        corner = top_left - margin
        # A group is clipped from its own origin, so the content moves back by as much.
        content = Group(shapes, x=-corner.real, y=-corner.imag)
        return Group([content], x=corner.real, y=corner.imag, clip=bottom_right + margin - corner)

    def size_for_equal(self, lengths: tuple[float, float]) -> complex:
        """Returns the largest size within its own at which an x and a y amount are equally long."""
        across = (self.x.high - self.x.low) / lengths[0]
        up = (self.y.high - self.y.low) / lengths[1]
        return min(self.width / across, self.height / up) * complex(across, up)
